// The panes at each size of window, and what the page remembers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { cards, fixture, fromMenu, openLesson, openScenario, press, progress, retype, seek, send, togglePanel, until } from "./player.mjs";

const NEW = { isNew: true, reducedMotion: "reduce" };
const PHONE = { ...NEW, viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const panes = (page) => page.locator(".workspace .pane:visible").evaluateAll((all) => all.map((it) => it.classList[1].replace("-pane", "")));
const widthOf = async (page, selector) => (await page.locator(selector).boundingBox()).width;

/** Nothing covers its middle, and that is on the screen. */
async function assertInSight(locator) {
  await locator.waitFor();
  const isSeen = await locator.evaluate((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    const pane = (element) => element?.closest(".sequence, .graph, .inspector, .telling, .captions");
    return pane(document.elementFromPoint(x + width / 2, y + height / 2)) === pane(it);
  });
  assert.ok(isSeen, `${locator} is out of sight`);
}

test("a lesson opens on two pictures and one sentence, and panels stay as they were left", async () => {
  const page = await openLesson("deployment-create", "", NEW);
  assert.deepEqual(await panes(page), ["sequence", "owners"]);
  assert.match(await page.locator(".telling").textContent(), /^You only store a desired state.*server\.$/);
  await togglePanel(page, "Terminal");
  await page.getByLabel("Lesson").selectOption("first-pod");
  await page.reload();
  await page.locator(".count").waitFor();
  assert.deepEqual(await panes(page), ["steps", "sequence", "owners"]);
  assertNoProblems(page);
});

test("a draft or a scenario of one's own opens the panels", async () => {
  const all = ["editor", "steps", "sequence", "inspector", "owners"];
  assert.deepEqual(await panes(await openScenario("steps: [sleep 1]", NEW)), all);
  const page = await openLesson("first-pod", "", NEW);
  await togglePanel(page, "YAML");
  await retype(page, "name: hello", "name: mine");
  await cards(page, "Pod").getByText("mine").waitFor();
  await togglePanel(page, "YAML");
  await page.reload();
  await page.locator(".count").waitFor();
  assert.deepEqual(await panes(page), all);
});

test("what is not modelled is said even with the panels closed", async () => {
  const page = await openScenario("steps: [kubectl exec web -- ls]", NEW);
  await togglePanel(page, "Terminal");
  await page.locator(".transport-pane .notice", { hasText: "exec" }).waitFor();
});

test("panes are resized by mouse and by key, and maximised", async () => {
  const page = await openLesson("deployment-create", "", NEW);
  const [splitter, usual] = [page.getByRole("separator"), await widthOf(page, ".sequence-pane")];
  const { x, y } = await splitter.boundingBox();
  await page.mouse.move(x + 4, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 204, y + 100, { steps: 3 });
  await page.mouse.up();
  await page.reload();
  await page.locator(".count").waitFor();
  const dragged = await widthOf(page, ".sequence-pane");
  assert.ok(Math.abs(dragged - usual - 200) < 20, `${usual} to ${dragged}`);
  await page.keyboard.press("Tab");
  await splitter.press("ArrowLeft");
  assert.ok((await widthOf(page, ".sequence-pane")) < dragged - 30);
  await press(page.locator(".owners-pane"), "Maximise this pane");
  assert.deepEqual([await panes(page), await widthOf(page, ".owners-pane")], [["owners"], 1420]);
  await press(page, "Restore this pane");
  assert.deepEqual(await panes(page), ["sequence", "owners"]);
});

for (const [width, height] of [[390, 844], [820, 1180], [1024, 768], [844, 390]]) {
  test(`at ${width} by ${height} a lesson from far down the gallery plays in sight, and so does the next`, async () => {
    const page = await open("", { ...NEW, viewport: { width, height } });
    await page.locator(".lesson", { hasText: "A rollout with a bad image" }).click();
    for (let lessons = 0; lessons < 2; lessons++) {
      await page.getByText(/^1 \//).waitFor({ state: "attached" });
      await page.keyboard.press("]");
      await page.keyboard.press("ArrowRight");
      await page.locator(".aside").waitFor();
      for (const selector of [".row.current .band", ".narration"]) await assertInSight(page.locator(selector));
      assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollHeight]), [0, height]);
      await page.keyboard.press("End");
      await page.getByRole("link", { name: "Next" }).click();
    }
  });
}

test("on a phone, a tapped Pod's answer, a comparison's words and a dump's diagnosis are in sight", async () => {
  const page = await openLesson("repair-image", "&start=end", PHONE);
  await cards(page, "Pod", ".bad").tap();
  await assertInSight(page.locator(".diagnosis h3"));
  await assertInSight(cards(page, "Pod", ".bad"));
  await page.getByLabel("Lesson").selectOption("cascade-compare");
  await assertInSight(page.locator(".captions .focused"));
  await page.getByRole("link", { name: "kubereel" }).tap();
  await send(page, "drop", fixture("dumps/stuck-rollout.yaml"));
  await assertInSight(page.locator(".inspector h3").first());
});

test("on a phone, kubectl's table keeps every column", async () => {
  const page = await openLesson("deployment-create", "&start=end", PHONE);
  const printed = await page.locator(".row.current").textContent();
  assert.ok(!printed.includes("…") && ["AVAILABLE", "RESTARTS", "Running"].every((word) => printed.includes(word)), printed);
});

test("the theme, the language and the speed are remembered", async () => {
  const page = await openLesson("first-pod", "", NEW);
  await fromMenu(page, "Light or dark");
  await page.getByLabel("Speed").selectOption("2");
  await press(page, "中文");
  await page.goto(new URL("?scenario=first-node", page.url()).href);
  assert.equal(await page.getByLabel("速度").inputValue(), "2");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

test("after a click Space plays, and an arrow in the picker moves through the lesson", async () => {
  const page = await openLesson("deployment-create", "", NEW);
  await press(page, "Next message");
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await seek(page, 2);
  await page.getByLabel("Lesson").press("ArrowRight");
  assert.deepEqual([(await progress(page))[0], await page.getByLabel("Lesson").inputValue()], [3, "deployment-create"]);
  await page.getByRole("button", { name: "Previous message" }).press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await page.getByText("4 / 14").waitFor();
});

test("the note on Kubernetes closes on Escape and on a click outside", async () => {
  const page = await openLesson("first-pod", "", NEW);
  for (const close of [() => page.keyboard.press("Escape"), () => page.locator(".count").click()]) {
    await page.getByRole("button", { name: "matches Kubernetes" }).click();
    await page.getByText("Nothing is scripted").waitFor();
    await close();
    await page.getByText("Nothing is scripted").waitFor({ state: "hidden" });
  }
});

test("a comparison's inspector has the full height", async () => {
  const page = await openLesson("cascade-compare");
  const [inspector, variants] = await Promise.all([".inspector-pane", ".columns-pane"].map((it) => page.locator(it).boundingBox()));
  assert.equal(inspector.height, variants.height);
});

test("Run leaves the inspector on Stuck, with the focus", async () => {
  const page = await openLesson("repair-image", "&start=end");
  await press(page, "Stuck (1)");
  await page.getByRole("button", { name: "Run", exact: true }).first().press("Enter");
  await until(cards(page, "Pod", ".bad"), 0);
  assert.equal(await page.getByRole("button", { name: "Stuck?" }).getAttribute("aria-pressed"), "true");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Inspector");
});
