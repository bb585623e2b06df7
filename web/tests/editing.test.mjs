// Changing a lesson, and bringing one's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems } from "./harness.mjs";
import { cards, openLesson, pasteOverAll, press, progress, replaceAll, retype, seek, shows, steps, until } from "./player.mjs";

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
  // A run counts as good only where the reader has paused.
  await page.waitForTimeout(1600);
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
  await page.locator(".summary").getByText(markup).waitFor({ state: "attached" });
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

test("the last good run is not one that was half typed, nor one that was played anyway", async () => {
  const page = await openLesson("cascade-background");
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("replicas: 1x", { delay: 100 });
  await page.getByText("Showing the last good run.").waitFor();
  await until(cards(page, "Pod", ".good"), 3);
  await press(page, "Play it anyway");
  await until(cards(page, "Pod", ".good"), 0);
  await retype(page, "replicas: 1x", "replicas: 2x");
  await page.getByText("Showing the last good run.").waitFor();
  await until(cards(page, "Pod", ".good"), 3);
});

const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

async function assertFaultInSight(page) {
  await page.locator(".faults").waitFor();
  await page.waitForFunction(() => {
    const [line, editor] = [".cm-line:has(.cm-lintRange, .cm-lintPoint)", ".cm-editor"].map((it) => document.querySelector(it)?.getBoundingClientRect());
    return line && line.top >= editor.top - 1 && line.bottom <= editor.bottom + 1;
  });
}

test("the faulty line stays in sight above the error panel, whose link leads back to it", async () => {
  const page = await openLesson("playground");
  await pasteOverAll(page, Array.from({ length: 30 }, (_, number) => configMap(`map-${number}`)).join("---\n"));
  await page.keyboard.type("  oops: a: b");
  await assertFaultInSight(page);
  await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  await page.locator(".faults").getByRole("button", { name: /line 150/ }).click();
  await assertFaultInSight(page);
});

test("a missing name and a missing separator are marked in the file", async () => {
  const page = await openLesson("playground");
  for (const [text, said] of [[configMap("a") + configMap("b"), /line 5.*---/], [configMap("a").replace("name", "namespace"), /line 3.*name/]]) {
    await pasteOverAll(page, text);
    await page.locator(".faults li", { hasText: said }).first().waitFor();
    await assertFaultInSight(page);
  }
});

test("an added file is no obstacle while it is empty, and can be renamed and removed", async () => {
  const page = await openLesson("playground");
  await press(page, "Add a file");
  await press(page, "playground.yaml");
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  await press(page, "extra-1.yaml");
  await pasteOverAll(page, configMap("added"));
  await page.getByLabel("File name").fill("mine.yaml");
  await page.keyboard.press("Enter");
  await page.locator(".steps").getByText("mine.yaml").waitFor();
  await press(page, "Remove file");
  await page.locator(".steps").getByText("mine.yaml").waitFor({ state: "detached" });
  assert.deepEqual(await steps(page), ["kubectl apply -f playground.yaml"]);
  await press(page, "Undo");
  await press(page, "mine.yaml");
  await shows(page, "name: added");
  assertNoProblems(page);
});
