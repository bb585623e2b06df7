// The way in, the exercises, and the way to the end of the course.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { HURRY, LESSONS, cards, openLesson, openScenario, press, progress, retype, seek, shared, type, until } from "./player.mjs";

const NEW = { isNew: true };
const HANDOUT = `title: Mine
steps: [kubectl create deployment web --image=nginx]
exercise:
  task: Have <b>two</b>.
  goals: [{title: two Pods, get: pods, count: 2}]
  solution: {run: [kubectl scale deployment web --replicas=2]}`;

test("the home page plays a run on its first screen, and each card has a picture", async () => {
  const page = await open("", { ...NEW, initScript: HURRY, viewport: { width: 1280, height: 720 } });
  await page.locator(".hero .card.rev-2.good").first().waitFor();
  const hero = await page.locator(".hero").boundingBox();
  assert.ok(hero.y + hero.height <= 720);
  await press(page.locator(".hero"), "Pause");
  await page.locator(".hero").getByRole("button", { name: "Play" }).waitFor();
  const drawn = await page.locator(".lesson img").evaluateAll((all) =>
    Promise.all(all.map(async (picture) => (await (await fetch(picture.src)).text()).includes("<rect"))),
  );
  assert.deepEqual(drawn, LESSONS.slice(1).map(() => true));
  assertNoProblems(page);
});

test("a term and a lane explain themselves, until Escape or a click elsewhere", async () => {
  const page = await openLesson("first-pod", "", NEW);
  const explanation = page.locator(".explanation");
  await press(page.locator(".telling"), "Pod");
  assert.match(await explanation.textContent(), /One running copy/);
  await press(page.locator(".telling"), "API server");
  await explanation.getByText("only door").waitFor();
  await page.keyboard.press("Escape");
  await until(explanation, 0);
  await press(page, "中文");
  await press(page.locator(".lanes"), "kubelet");
  assert.match(await explanation.textContent(), /每个节点上的代理.*相关课程/);
  await page.locator(".count").click();
  await until(explanation, 0);
  assertNoProblems(page);
});

test("Try this opens the editor on its line", async () => {
  const page = await openLesson("deployment-rolling-update", "&start=end", NEW);
  await press(page, "Try this");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" # here");
  await page.locator(".cm-line", { hasText: "maxSurge: 25% # here" }).waitFor();
});

test("an exercise is checked after each edit, and the gallery remembers that it was solved", async () => {
  const page = await openLesson("rollout-traffic", "&start=end", NEW);
  const goals = () => page.locator(".goals li").allTextContents();
  assert.deepEqual(await goals(), ["✓ never fewer than 2 serving", "✕ under 15 s took 23s"]);
  await press(page, "Start");
  await retype(page, "maxUnavailable", "maxUnavailable: 2");
  await page.getByText("at the lowest, 0").waitFor();
  await retype(page, "maxUnavailable", "maxUnavailable: 0");
  await retype(page, "maxSurge", "maxSurge: 2");
  await page.getByText("✓ Solved").waitFor();
  await page.getByRole("link", { name: "kubereel" }).click();
  await page.reload();
  await page.locator(".lesson", { hasText: "A rollout under traffic" }).getByText("★ solved").waitFor();
  await page.getByText(/1 of \d+ lessons watched, 1 of \d+ exercises solved/).waitFor();
  await page.getByRole("link", { name: "Continue the course" }).waitFor();
  assertNoProblems(page);
});

test("a broken cluster is repaired from the terminal", async () => {
  const page = await openLesson("repair-placement", "&start=end", NEW);
  await press(page, "Start");
  await type(page, "kubectl uncordon worker-2");
  await page.getByText("✓ Solved").waitFor();
  await press(page, "Undo");
  await page.getByText("Your turn").waitFor();
});

test("the hints come one by one, and then the solution, which keeps the reader's own try", async () => {
  const page = await openLesson("repair-service", "&start=end");
  await retype(page, "replicas: 2", "replicas: 4");
  await until(cards(page, "Pod"), 4);
  for (const count of [1, 2]) {
    await press(page, "Hint");
    await until(page.locator(".hints li"), count);
  }
  await press(page, "Solution");
  assert.equal(await page.locator(".solution .added").textContent(), "app: api\n");
  await press(page, "Apply it");
  await page.getByText("✓ Solved").waitFor();
  await press(page, "Versions");
  await page.getByRole("dialog").getByText("replicas: 4").first().waitFor();
});

test("a trainer's exercise travels in a link", async () => {
  const link = await shared(await openScenario(HANDOUT));
  const page = await open(link, { ...NEW, reducedMotion: "reduce" });
  await page.getByText("Have <b>two</b>.").waitFor();
  await type(page, "kubectl scale deployment web --replicas=2");
  await page.getByText("✓ Solved").waitFor();
  assertNoProblems(page);
});

test("a lesson waits for a prediction, and gives its verdict once the step has played", async () => {
  const page = await open("?scenario=first-controller", { ...NEW, initScript: HURRY });
  await page.getByText("How many are there afterwards?").waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await until(cards(page, "Pod", ".good"), 2);
  await press(page, "None");
  await page.getByText("You said: None. What happened: One").waitFor();
  await until(cards(page, "Pod", ".good"), 1);
});

test("the course has an end, which says what is still open", async () => {
  const page = await openLesson("repair-deletion", "&start=end", NEW);
  await press(page, "Finish the course");
  await page.getByRole("dialog").getByRole("link", { name: "Your first Pod" }).waitFor();
  await page.evaluate((names) => Object.assign(localStorage, { "kubereel.watched": names, "kubereel.solved": names }), LESSONS.join(" "));
  await page.reload();
  await press(page, "Finish the course");
  await page.getByText("You have watched every lesson and solved every exercise.").waitFor();
});

test("presenting plays a step at each press of a clicker, in large type", async () => {
  const page = await openLesson("cascade-orphan", "", { initScript: HURRY });
  const size = () => page.locator(".narration").evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  const usual = await size();
  await press(page, "Present");
  await page.waitForFunction(() => document.fullscreenElement);
  assert.ok((await size()) > 1.4 * usual);
  assert.equal(await page.locator("header, .editor-pane, .inspector-pane").filter({ visible: true }).count(), 0);
  const ends = [];
  for (const key of ["PageDown", "ArrowRight"]) {
    const [before] = await progress(page);
    await page.keyboard.press(key);
    await page.waitForFunction((before) => parseInt(document.querySelector(".count").textContent) > before && document.querySelector(".play").ariaLabel === "Play", before);
    ends.push((await progress(page))[0]);
  }
  await page.keyboard.press("PageUp");
  await page.getByText(`${ends[0]} /`).waitFor();
  await seek(page, ends[0] + 1);
  assert.match(await page.locator(".row.current").textContent(), /^\$ kubectl delete/);
  await seek(page, Infinity);
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.title.startsWith("Three ways"));
  await page.keyboard.press("Escape");
  await page.locator("header").waitFor();
  assertNoProblems(page);
});
