// Changing a lesson, and bringing one's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems } from "./harness.mjs";
import { cards, openLesson, progress, replaceAll, retype, seek, until } from "./player.mjs";

test("changing replicas gives that many Pods, and Reset undoes it", async () => {
  const page = await openLesson("cascade-background");
  await retype(page, "replicas: 2", "replicas: 5");
  await until(cards(page, "Pod", ".good"), 5);
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await until(cards(page, "Pod", ".good"), 2);
  assertNoProblems(page);
});

test("broken YAML is underlined on its line while the last good run stays, until it is mended", async () => {
  const page = await openLesson("cascade-background");
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  await retype(page, "replicas: 3", "replicas: 4: 4");
  assert.match(await page.getByRole("alert").textContent(), /web\.yaml, line 6 this is not valid YAML/);
  assert.equal(await page.locator(".cm-line:has(.cm-lintRange)").textContent(), "  replicas: 4: 4");
  assert.equal(await cards(page, "Pod", ".good").count(), 3);
  await retype(page, "replicas: 4: 4", "replicas: 4");
  await until(cards(page, "Pod", ".good"), 4);
  assert.equal(await page.locator(".faults, .cm-lintRange").count(), 0);
  assertNoProblems(page);
});

test("a field that the API server refuses is underlined with a hint, and can be played anyway", async () => {
  const page = await openLesson("cascade-background");
  await retype(page, "replicas: 2", "replcas: 2");
  assert.match(await page.getByRole("alert").textContent(), /line 6 unknown field "spec\.replcas".*did you mean replicas\?/);
  assert.equal(await page.locator(".cm-line:has(.cm-lintRange)").textContent(), "  replcas: 2");
  await page.getByRole("button", { name: "Play it anyway" }).click();
  await page.locator(".row", { hasText: "400 Bad Request" }).waitFor();
});

test("steps and the cluster can be edited, and edits outlive a visit to another lesson", async () => {
  const page = await openLesson("cascade-background");
  await page.getByRole("button", { name: "steps", exact: true }).click();
  await replaceAll(page, "kubectl create deployment mine --image=broken\nkubectl gte pods");
  assert.match(await page.getByRole("alert").textContent(), /steps, line 2 error: unknown command "gte"/);
  await page.getByRole("button", { name: "cluster", exact: true }).click();
  await replaceAll(page, "images: {broken: pull-fails}");
  await cards(page, "Pod").getByText("ImagePullBackOff").waitFor();
  await page.getByLabel("Lesson").selectOption("cascade-orphan");
  await page.locator(".steps").getByText("--cascade=orphan").waitFor();
  await page.getByLabel("Lesson").selectOption("cascade-background");
  await page.locator(".cm-content").getByText("pull-fails").waitFor();
  await page.locator(".steps").getByText("mine").first().waitFor();
});

test("a pasted manifest gets its namespace, and a note for what is not modelled", async () => {
  const page = await openLesson("playground");
  await replaceAll(page, "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: deny, namespace: shop}\nspec: {podSelector: {}}");
  await page.locator(".steps").getByText("create namespace shop").waitFor();
  await seek(page, Infinity);
  assert.match(await page.locator(".notice").textContent(), /stores a NetworkPolicy but does not enforce it/);
});

test("a file that PowerShell saved opens, and its text stays text", async () => {
  const page = await openLesson("playground");
  const markup = "<img src=x onerror=alert(1)>";
  const text = `\ufefftitle: a\r\nsummary: ${markup}\r\nsteps:\r\n  - kubectl create configmap a '--from-literal=a=${markup}'\r\n`;
  await page.getByLabel("Open file").setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer: Buffer.from(text, "utf16le") });
  await page.locator(".summary").getByText(markup).waitFor();
  await seek(page, 2);
  assert.ok((await page.locator(".inspector").textContent()).includes(markup));
  assert.equal(await page.locator("img").count(), 0);
  assertNoProblems(page);
});

test("a long run shows progress and can be cancelled, and one past a limit is refused", async () => {
  const page = await openLesson("deployment-rolling-update");
  const before = await progress(page);
  await retype(page, "replicas: 3", "replicas: 25000");
  await page.getByText(/Running step 1: \d+ writes/).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("The run was cancelled.").waitFor();
  assert.deepEqual(await progress(page), before);
  await retype(page, "replicas: 25000", "replicas: 2000000000");
  assert.match(await page.getByRole("alert").textContent(), /over the limit of 30000 objects/);
  assertNoProblems(page);
});
