// By keyboard, by touch, with a screen reader, and without motion.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { assertNoProblems, open } from "./harness.mjs";
import { article, cards, fromMenu, inspect, openLesson, openScenario, press, progress, retype, seek, togglePanel, type, until } from "./player.mjs";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const STUCK = `title: Stuck
try: Anything.
images: {bad: pull-fails}
steps: [kubectl create deployment web --image=nginx, kubectl set image deployment/web nginx=bad]`;

async function assertAccessible(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(grave.flatMap(({ id, nodes }) => nodes.map((node) => `${where}: ${id}: ${node.target}: ${node.failureSummary}`)), []);
}

/** axe does not judge text in SVG. Each text is held against the filled shapes of its own group and of those around it. */
function faintDiagramText() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const layer of layers) {
      canvas.fillStyle = layer;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((it) => (it <= 10 ? it / 3294 : ((it / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const texts = [...document.querySelectorAll("svg text")].filter((text) => getComputedStyle(text).visibility === "visible");
  return texts.flatMap((text) => {
    const shapes = [text.closest(".row")?.querySelector(".band"), text.parentNode.querySelector("g:scope > rect:not(.halo)")];
    const ground = [getComputedStyle(text.closest(".pane")).backgroundColor, ...shapes.filter(Boolean).map((it) => getComputedStyle(it).fill)];
    const [low, high] = [luminance(ground), luminance([getComputedStyle(text).fill])].sort((a, b) => a - b);
    return high / low < 4.5 ? [`${text.textContent}: ${(high / low).toFixed(2)}`] : [];
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious among the apps in the ${colorScheme} theme`, async () => {
    const page = await open("", { colorScheme, reducedMotion: "reduce" });
    await press(page, "Try a sample shop");
    await page.getByText("Assumptions").click();
    await assertAccessible(page, "apps");
    await press(page, "cart");
    await assertAccessible(page, "one app");
  });

  test(`axe finds nothing serious in the ${colorScheme} theme`, async () => {
    const page = await openScenario(STUCK, { colorScheme });
    for (const name of ["Stuck (1)", "Timeline", "Nodes", "Events", "Owners"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await assertAccessible(page, name);
    }
    await type(page, "kubectl get nothing");
    await retype(page, "kubectl set image", "kubectl wrong");
    await page.locator(".faults").waitFor();
    await cards(page, "Deployment").click();
    for (const [name, choose] of Object.entries({ Why: inspect, History: inspect, YAML: inspect, Share: press, Export: fromMenu, Transcript: fromMenu })) {
      await choose(page, name);
      await assertAccessible(page, name);
      if (await page.getByRole("dialog").count()) await page.keyboard.press("Escape");
    }
    await page.getByLabel("Lesson").selectOption("cascade-compare");
    await seek(page, Infinity);
    await assertAccessible(page, "variants");
    await page.getByLabel("Lesson").selectOption("first-node");
    await seek(page, 4);
    await assertAccessible(page, "prediction");
    await seek(page, Infinity);
    for (const name of ["Hint", "Solution", "More"]) {
      await press(page, name);
      await assertAccessible(page, name);
    }
    await page.locator(".term").first().click();
    await assertAccessible(page, "glossary");
    await page.keyboard.press("Escape");
    await press(page, "Present");
    await assertAccessible(page, "presenting");
    await press(page, "Exit");
    await page.getByRole("link", { name: "kubereel" }).click();
    await page.locator(".hero .card").first().waitFor();
    await assertAccessible(page, "gallery");
    const post = await article(`<kube-reel scenario="cascade-foreground" start="end" theme="${colorScheme}"></kube-reel>`, {
      head: "<title>Post</title>",
      root: 'lang="en"',
      reducedMotion: "reduce",
    });
    await post.getByRole("button", { name: "Edit YAML" }).click();
    await post.locator(".cm-line").first().waitFor();
    await assertAccessible(post, "element");
  });

  test(`the diagrams' text has AA contrast in the ${colorScheme} theme`, async () => {
    const page = await openLesson("playground", "", { colorScheme });
    for (const lesson of ["cascade-foreground", "statefulset-update", "operator-hpa-fight", "leader-election", "rollout-traffic", "pod-crash-loop", "deployment-rollback"]) {
      await page.getByLabel("Lesson").selectOption(lesson);
      await page.locator(".row.current").waitFor();
      for (let position = 1, [, length] = await progress(page); position <= length; position += 3) {
        await seek(page, position);
        assert.deepEqual(await page.evaluate(faintDiagramText), [], lesson);
      }
    }
  });
}

test("the keyboard alone opens a lesson, asks about an object, acts on it, and types a command", async () => {
  const page = await open("", { reducedMotion: "reduce", isNew: true });
  async function reach(locator) {
    await locator.waitFor();
    for (let presses = 0; presses < 120; presses++) {
      if (await locator.evaluate((it) => it === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab does not reach ${locator}`);
  }
  const press = (locator) => reach(locator).then(() => page.keyboard.press("Enter"));
  await press(page.getByRole("link", { name: "Start the course" }));
  await page.locator(".count").waitFor();
  await page.keyboard.press("End");
  await press(cards(page, "Pod"));
  await press(page.getByRole("button", { name: "Delete", exact: true }));
  await until(cards(page, "Pod"), 0);
  await press(page.getByRole("button", { name: "Terminal" }));
  await reach(page.getByLabel("Terminal"));
  await page.keyboard.type("kubectl get nodes\n");
  await page.locator(".steps .stdout", { hasText: "worker-1" }).waitFor();
  await press(page.getByRole("button", { name: "Undo" }));
  await press(page.getByRole("button", { name: "Share" }));
  await page.getByRole("dialog").waitFor();
});

test("a finger does the same at 390 px, and nothing sticks out sideways", async () => {
  const page = await openScenario(STUCK, PHONE);
  const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await cards(page, "Deployment").tap();
  await page.getByRole("button", { name: "Run", exact: true }).first().tap();
  await until(cards(page, "Pod", ".bad"), 0);
  await togglePanel(page, "Terminal");
  await page.getByLabel("Terminal").tap();
  await page.keyboard.type("kubectl get dep");
  await page.getByRole("button", { name: "deployments" }).tap();
  await page.keyboard.press("Enter");
  await page.locator(".steps .stdout", { hasText: "1/1" }).waitFor();
  await fits();
  await togglePanel(page, "Inspector");
  await page.getByRole("button", { name: "Compare the three ways" }).tap();
  await page.getByRole("button", { name: "--cascade=orphan", exact: true }).tap();
  await cards(page.getByRole("region", { name: "orphan" }), "Pod", ".good").waitFor();
  await page.getByRole("button", { name: "Previous message" }).tap();
  await fromMenu(page, "Export");
  await page.getByRole("button", { name: "Close" }).tap();
  await fits();
  await page.getByRole("link", { name: "kubereel" }).tap();
  await page.locator(".gallery").waitFor();
  await fits();
  assertNoProblems(page);
});

test("narration is a live region, and with reduced motion nothing starts or moves by itself", async () => {
  const page = await openLesson("deployment-rolling-update");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  const region = page.locator(".narration[aria-live=polite]");
  const before = await region.textContent();
  await seek(page, 8);
  assert.notEqual(await region.textContent(), before);
  assert.equal(await page.evaluate(() => document.getAnimations().filter((it) => it.effect.target.closest(".graph, .sequence")).length), 0);
});
