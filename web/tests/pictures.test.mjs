// The timeline, and what a reader can do with the graph.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems } from "./harness.mjs";
import { article, cards, download, openLesson, openScenario, press, progress, seek, until } from "./player.mjs";

const NEW = { isNew: true };
const MANY = `images: {bad: pull-fails}
steps:
${Array.from({ length: 61 }, (_, at) => `  - kubectl create deployment app-${at} --replicas=2 --image=${at === 56 ? "bad" : "nginx"}`).join("\n")}`;
const style = (locator, property) => locator.evaluate((it, property) => getComputedStyle(it)[property], property);

async function isInPane(card) {
  const [inner, outer] = [await card.boundingBox(), await card.page().locator(".graph").boundingBox()];
  return inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

test("dragging across the timeline seeks", async () => {
  const page = await openLesson("rollout-traffic", "&view=timeline", NEW);
  const [, length] = await progress(page);
  await page.getByText("never fewer than 2", { exact: true }).waitFor();
  await page.getByText("rolled out in 23s").waitFor();
  const bar = await page.locator(".timeline .rev-2 .ready").first().boundingBox();
  await page.mouse.move(bar.x, bar.y + 4);
  await page.mouse.down();
  await page.locator(".narration", { hasText: /readiness|Ready/ }).waitFor();
  const [position] = await progress(page);
  assert.ok(position > 10 && position < length - 10, `${position}`);
  await page.mouse.move(bar.x + bar.width, bar.y + 4, { steps: 4 });
  await page.getByText(`${length} / ${length}`).waitFor();
  assertNoProblems(page);
});

test("the element and the export have the timeline too", async () => {
  const post = await article('<kube-reel scenario="rollout-traffic" view="timeline"></kube-reel>');
  await post.getByText("rolled out in 23s").waitFor();
  await press(post, "Owners");
  await until(post.locator(".timeline"), 0);
  const page = await openLesson("rollout-compare");
  const { name, buffer } = await download(page, "Timeline: SVG");
  assert.equal(name, "rollout-compare-timeline.svg");
  assert.match(String(buffer), /RollingUpdate.*never fewer than 2.*Recreate.*none for 1s/s);
});

test("each revision has its colour, and dots flow only to the ready endpoints", async () => {
  const page = await openLesson("rollout-traffic", "&start=17", { ...NEW, reducedMotion: "no-preference" });
  await until(cards(page, "Pod"), 3);
  const outlines = await cards(page, "Pod").locator(".body").evaluateAll((all) => all.map((it) => getComputedStyle(it).stroke));
  assert.equal(new Set(outlines).size, 2);
  assert.deepEqual((await cards(page, "ReplicaSet").locator(".tag").allTextContents()).sort(), ["web:1", "web:2"]);
  assert.equal(await cards(page, "Pod", ".busy").locator(".containers .done").count(), 1);
  const [flowing, waiting] = [page.locator(".graph .traffic"), page.locator(".graph .selects")];
  assert.deepEqual([await flowing.count(), await waiting.count()], [2, 1]);
  assert.equal(await style(flowing.first(), "animationName"), "flow");
  await page.getByText("traffic (an illustration)").waitFor();
  await page.getByLabel("Lesson").selectOption("service-endpoints");
  await page.getByText(/^1 \//).waitFor();
  await seek(page, Infinity);
  await until(page.locator(".graph .traffic.failing"), 1);
  await cards(page, "Service").getByText("none serving").waitFor();
});

test("a request's effect lands on its card once the request has arrived", async () => {
  const page = await openLesson("first-pod", "&start=2", { ...NEW, reducedMotion: "no-preference" });
  await cards(page, "Pod", ".busy").waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.keyboard.press("ArrowRight");
  await page.getByText("4 / 6").waitFor();
  assert.equal(await cards(page, "Pod", ".good").count(), 0);
  await page.clock.runFor(600);
  await cards(page, "Pod", ".good").waitFor();
  assert.equal(await page.locator(".effect").textContent(), "Ready");
});

test("of 61 Deployments the stuck one leads, any can be found, and the rest unfold", async () => {
  const page = await openScenario(MANY);
  await page.locator(".graph").evaluate((pane) => pane.scrollTo(0, 0));
  assert.ok(await isInPane(cards(page, "Deployment", ".busy")));
  await page.getByRole("searchbox").fill("app-58");
  await until(cards(page, "Deployment"), 1);
  await until(cards(page, "Pod", ".found"), 2);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: /\+ \d+ more/ }).click();
  await until(cards(page, "Deployment"), 61);
  assertNoProblems(page);
});

test("the graph follows the messages", async () => {
  const page = await openScenario(MANY);
  await page.getByRole("button", { name: /create deployment app-40/ }).click();
  await page.keyboard.press("ArrowRight");
  await page.locator(".card.focus", { hasText: "app-40" }).waitFor();
  assert.ok(await isInPane(page.locator(".card.focus")));
});

test("the graph grows with its pane, zooms, and pans", async () => {
  const page = await openLesson("deployment-rolling-update", "&start=20", { ...NEW, viewport: { width: 1920, height: 1080 } });
  const height = async () => (await cards(page, "Deployment").locator(".body").boundingBox()).height;
  const fitting = await height();
  assert.ok(fitting > 60, `${fitting}`);
  for (let times = 0; times < 4; times++) await press(page, "Zoom in");
  assert.ok((await height()) > 2 * fitting);
  const scrolled = () => page.locator(".graph").evaluate((pane) => pane.scrollLeft);
  const [before, pane] = [await scrolled(), await page.locator(".graph").boundingBox()];
  await page.mouse.move(pane.x + 300, pane.y + 5);
  await page.mouse.down();
  await page.mouse.move(pane.x + 200, pane.y + 5, { steps: 4 });
  await page.mouse.up();
  assert.ok((await scrolled()) > before + 50);
  await press(page, "Fit the pane");
  assert.equal(Math.round(await height()), Math.round(fitting));
  await page.locator(".graph").hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.getByRole("button", { name: "Fit the pane" }).waitFor();
});

test("in Chinese, a scheduler's reason has its meaning, and a short lane has its key", async () => {
  const page = await openLesson("first-node", "&lang=zh-CN&start=end", NEW);
  assert.match(await page.locator(".narration").textContent(), /CPU 不足（.*Insufficient cpu/);
  const phone = await openLesson("deployment-create", "&lang=zh-CN", { ...NEW, viewport: { width: 390, height: 844 } });
  await phone.getByText("RS: ReplicaSet 控制器").waitFor();
});
