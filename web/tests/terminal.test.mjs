// What if: typed commands, an object's actions, and variants side by side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems } from "./harness.mjs";
import { cards, download, openLesson, openScenario, progress, seek, steps, type, until } from "./player.mjs";

const CREATE = "kubectl create deployment web --image=nginx --replicas=2";
const WEB = `steps: [${CREATE}]`;
const column = (page, title) => page.getByRole("region", { name: title });

test("a command becomes a step, with its output, and comes back with the arrow keys", async () => {
  const page = await openScenario(WEB);
  await type(page, "kubectl scale deployment web --replicas=4");
  await until(cards(page, "Pod", ".good"), 4);
  await type(page, "kubectl gte pods");
  assert.match(await page.locator(".steps .stderr").textContent(), /unknown command "gte"/);
  const after = (key) => page.keyboard.press(key).then(() => page.getByLabel("Terminal").inputValue());
  await page.keyboard.type("begun");
  assert.deepEqual(
    [await after("ArrowUp"), await after("ArrowUp"), await after("ArrowUp"), await after("ArrowUp")],
    ["kubectl gte pods", "kubectl scale deployment web --replicas=4", CREATE, CREATE],
  );
  await after("ArrowDown");
  await after("ArrowDown");
  assert.equal(await after("ArrowDown"), "begun");
  assertNoProblems(page);
});

test("Tab completes verbs, live names and flags, and otherwise moves on", async () => {
  const page = await openScenario(WEB);
  const field = page.getByLabel("Terminal");
  await field.focus();
  for (const start of ["ku", "sc", "dep", "", "--rep"]) {
    await page.keyboard.type(start);
    await page.keyboard.press("Tab");
  }
  assert.equal(await field.inputValue(), "kubectl scale deployment/web --replicas=");
  await page.keyboard.press("Tab");
  assert.equal(await field.evaluate((it) => it === document.activeElement), false);
});

test("a command typed mid-rollout branches there, and undo brings the old future back", async () => {
  const page = await openScenario(`steps: [${CREATE}, kubectl set image deployment/web nginx=nginx:2, kubectl delete deployment web]`);
  const [before, [, length]] = [await steps(page), await progress(page)];
  await page.locator(".steps").getByText("set image").click();
  while (!/0 active − 1 desired/.test(await page.locator(".row.current").textContent())) {
    await seek(page, (await progress(page))[0] + 1);
  }
  const [position] = await progress(page);
  await type(page, "kubectl rollout pause deployment/web");
  assert.deepEqual(await steps(page), [...before.slice(0, 2), "kubectl rollout pause deployment/web"]);
  await page.getByText("This replaces 1 later step.").waitFor();
  const readiness = await cards(page, "ReplicaSet").locator(".badge").allTextContents();
  assert.ok(readiness.length === 2 && readiness.every((text) => !text.startsWith("0")), String(readiness));
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText(`${position} / ${length}`, { exact: true }).waitFor();
  assert.deepEqual(await steps(page), before);
  await page.getByRole("button", { name: "Redo" }).click();
  await page.locator(".steps").getByText("pause").first().waitFor();
});

test("a second command follows all of the first, however far its animation has come", async () => {
  const page = await openScenario(WEB, { reducedMotion: "no-preference" });
  await type(page, "kubectl scale deployment web --replicas=3");
  await type(page, "kubectl get deployment web");
  await page.locator(".steps .stdout", { hasText: "3/3" }).waitFor();
});

test("an object's actions are steps, and what was done by hand opens again from its file", async () => {
  const page = await openScenario(WEB);
  const act = async (card, name) => {
    if (card) await card.click();
    const count = (await steps(page)).length;
    await page.getByRole("group", { name: "Actions" }).getByRole("button", { name, exact: true }).click();
    await page.locator(".steps li").nth(count).waitFor();
  };
  await act(cards(page, "Deployment"), "Scale to 3");
  await until(cards(page, "Pod", ".good"), 3);
  await act(cards(page, "Pod", ".good").first(), "Make unready");
  await until(cards(page, "Pod", ".good"), 2);
  await act(null, "Make ready");
  await act(null, "Stop its node");
  await until(cards(page, "Pod", ".good"), 2);
  await type(page, `kubectl patch deployment web -p '{"metadata":{"finalizers":["example.com/hold"]}}'`);
  await act(cards(page, "Deployment"), "Delete");
  await act(null, "Remove finalizer example.com/hold");
  await until(cards(page, "Deployment"), 0);
  assert.equal(await page.locator(".steps .stderr, .notice.error").count(), 0);

  const [done, [, length], file] = [await steps(page), await progress(page), await download(page, "Scenario: YAML")];
  const fresh = await openLesson("playground");
  await fresh.getByLabel("Open file").setInputFiles({ ...file, mimeType: "text/yaml" });
  await fresh.getByText(`1 / ${length}`, { exact: true }).waitFor();
  assert.deepEqual(await steps(fresh), done);
  assertNoProblems(page);
});

test("three variants play under one transport", async () => {
  const page = await openLesson("cascade-compare");
  const [background, foreground, orphan] = ["background", "foreground", "orphan"].map((mode) => column(page, mode));
  assert.equal(await page.getByRole("slider").count(), 1);
  const [, length] = await progress(page);
  let differed = false;
  for (let position = 1; position <= length; position++) {
    await seek(page, position);
    differed ||= (await cards(background, "Deployment", ".gone").count()) > 0 && /foregroundDeletion/.test(await foreground.textContent());
  }
  assert.ok(differed);
  assert.deepEqual([await cards(background, "Pod").count(), await cards(foreground, "Pod").count()], [0, 0]);
  assert.ok((await cards(orphan, "Pod", ".good").count()) > 0);
  await page.getByRole("button", { name: "Sequence" }).click();
  await until(page.locator(".row.current"), 3);
  assertNoProblems(page);
});

test("any object offers its three deletions side by side, and a command then goes to all three", async () => {
  const page = await openScenario(WEB);
  await cards(page, "ReplicaSet").click();
  await page.getByRole("button", { name: "Compare the three ways to delete this" }).click();
  await until(page.locator(".column"), 3);
  await type(page, "kubectl scale deployment web --replicas=1");
  for (const mode of ["background", "foreground", "orphan"]) await until(cards(column(page, mode), "Pod", ".good"), 1);
  for (let times = 0; times < 2; times++) await page.getByRole("button", { name: "Undo" }).click();
  await until(page.locator(".column"), 0);
  assertNoProblems(page);
});
