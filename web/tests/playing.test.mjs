// Watching a lesson in the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { LESSONS, cards, openLesson, playToTheEnd, progress, seek, until } from "./player.mjs";

for (const lesson of LESSONS) {
  test(`${lesson} plays to its end`, async () => {
    const page = await openLesson(lesson, "", { reducedMotion: "no-preference" });
    await page.getByRole("button", { name: "Pause" }).click();
    await playToTheEnd(page);
    assert.equal(await page.locator(".row.future, .faults").count(), 0);
    assertNoProblems(page);
  });
}

test("the picker offers every lesson, and Back returns to the one before", async () => {
  const page = await openLesson("deployment-create");
  const offered = await page.getByLabel("Lesson").locator("option").evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(offered.sort(), [...LESSONS].sort());
  await page.getByLabel("Lesson").selectOption("cascade-orphan");
  await page.locator(".steps").getByText("--cascade=orphan").waitFor();
  assert.match(page.url(), /scenario=cascade-orphan/);
  await page.goBack();
  await page.locator(".steps").getByText("vllm.yaml").waitFor();
  assert.equal(await page.getByLabel("Lesson").inputValue(), "deployment-create");
});

test("the first lesson's story has the eight messages from Deployment to Pod, in order", async () => {
  const page = await openLesson("deployment-create");
  const labels = await page.locator(".row .label").allTextContents();
  assert.deepEqual(labels.slice(1, 9).map((label) => label.replace(/vllm-demo-\S+/, "…")), [
    "Deployment vllm-demo added",
    "no ReplicaSet has this template",
    "POST ReplicaSet …",
    "201 ReplicaSet stored",
    "ReplicaSet … added",
    "0 active − 1 desired = −1",
    "POST Pod …",
    "201 Pod stored",
  ]);
});

test("scrubbing backwards shows the earlier objects and their earlier YAML", async () => {
  const page = await openLesson("cascade-background");
  await seek(page, Infinity);
  await until(cards(page, "Pod"), 0);
  await until(cards(page, "Pod", ".gone"), 2);
  await page.locator(".steps").getByText("--cascade=background").click();
  await until(cards(page, "Pod", ".good"), 2);
  await cards(page, "Deployment").click();
  assert.match(await page.locator(".inspector").textContent(), /readyReplicas: 2/);
  await seek(page, 2);
  await until(cards(page, "ReplicaSet"), 0);
  assert.doesNotMatch(await page.locator(".inspector").textContent(), /readyReplicas/);
});

test("a write comes with its diff, its sentence and its causes", async () => {
  const page = await openLesson("deployment-rolling-update");
  await seek(page, 28);
  await page.locator(".row", { hasText: /PUT ReplicaSet .* 3 → 2/ }).click();
  assert.match(await page.locator(".narration").textContent(), /Deployment controller scales ReplicaSet web-\w+ from 3 to 2/);
  assert.match(await page.locator(".code .removed").last().textContent(), /replicas: 3/);
  assert.match(await page.locator(".code .added").last().textContent(), /replicas: 2/);
  await page.locator(".causes").getByText("kubectl set image").click();
  assert.match(await page.locator(".row.current").textContent(), /\$ kubectl set image/);
});

test("the graph shows which reference blocks and which dangles", async () => {
  const page = await openLesson("cascade-foreground");
  await page.locator(".steps").getByText("configmap slow").click();
  assert.equal(await page.locator(".graph .edge.blocks").count(), 1);
  assert.match(await page.locator(".card", { hasText: "parent" }).textContent(), /Terminating.*foregroundDeletion/);
  await page.keyboard.press("]");
  await until(page.locator(".graph .edge.dangles"), 1);
});

test("the keyboard steps, jumps, plays and changes speed", async () => {
  const page = await openLesson("cascade-orphan");
  const after = async (key) => page.keyboard.press(key).then(() => progress(page));
  const [, length] = await progress(page);
  assert.equal((await after("ArrowRight"))[0], 2);
  assert.equal((await after("ArrowLeft"))[0], 1);
  assert.equal((await after("End"))[0], length);
  assert.equal((await after("Home"))[0], 1);
  await after("+");
  assert.equal(await page.getByLabel("Speed").inputValue(), "2");
  await after("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
});

test("more detail adds messages and keeps the place", async () => {
  const page = await openLesson("deployment-create");
  await seek(page, 9);
  const sentence = await page.locator(".narration").textContent();
  let [, length] = await progress(page);
  for (const name of ["Every write", "Everything"]) {
    await page.getByRole("button", { name }).click();
    assert.ok((await progress(page))[1] > length);
    assert.equal(await page.locator(".narration").textContent(), sentence);
    [, length] = await progress(page);
  }
});

test("cards glide to their new places", async () => {
  const page = await openLesson("deployment-rolling-update", "", { reducedMotion: "no-preference" });
  await seek(page, 22);
  const moved = page.evaluate(() => new Promise((resolve) => {
    addEventListener("transitionrun", (event) => event.propertyName === "transform" && resolve(event.target.dataset.kind));
  }));
  await seek(page, 23);
  assert.ok(["Deployment", "ReplicaSet", "Pod"].includes(await moved));
});

test("the language comes from the address, and the theme can be switched", async () => {
  const page = await openLesson("deployment-create", "&lang=zh-CN");
  await seek(page, 8);
  assert.match(await page.locator(".narration").textContent(), /ReplicaSet 控制器将创建 1 个 Pod/);
  await page.getByRole("button", { name: "English" }).click();
  assert.match(await page.locator(".narration").textContent(), /ReplicaSet controller will create 1 Pod/);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "Light or dark" }).click();
  assert.notEqual(await background(), light);
});

test("a scenario that does not exist is named", async () => {
  const page = await open("?scenario=nothing");
  assert.match(await page.getByRole("alert").textContent(), /scenarios\/nothing\.yaml could not be loaded.*404/);
});
