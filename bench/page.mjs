// Measures the built site in Chromium, and prints the page's tables of docs/performance.md.

import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../web/tests/chromium.mjs";
import { DIST, SITE_PATH, startServer } from "../web/tests/server.mjs";
import { printTable, whole } from "./tables.mjs";
import { WORKLOADS } from "./workloads.mjs";

/** @typedef {import("playwright-core").Page} Page */

const FRAMES = 200;
const THREE_FRAMES_MS = 50;
/** The longest task varies most, so it is measured this often. */
const COMPUTATIONS = 3;
const SIZES = [10, 10_000];
const lessons = readdirSync(`${DIST}scenarios`).map((file) => file.replace(".yaml", ""));
const scenarios = new Map(SIZES.map((size) => [`${SITE_PATH}scenarios/${size}.yaml`, WORKLOADS.Deployment?.scenario(size) ?? ""]));
const [server, browser] = [await startServer(scenarios), await launchChromium()];
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

/** @param {string} query */
async function open(query) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(600_000);
  await page.goto(`http://127.0.0.1:${port}${SITE_PATH}?${query}`);
  await page.locator(".cm-content").waitFor();
  return page;
}

/** @param {Page} page @param {string} lesson */
async function choose(page, lesson) {
  await page.locator(".picker select").selectOption(lesson);
  await page.locator(".count").waitFor();
}

/** Adds a step at the end, and times how long it is until a frame has been drawn with the new length. @param {Page} page */
async function timeOfAnEdit(page) {
  await page.getByRole("button", { name: "steps", exact: true }).click();
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  const redrawn = await page.evaluateHandle(() => ({
    ms: new Promise((resolve) => {
      addEventListener("beforeinput", () => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(/** @type {Node} */ (document.querySelector(".count")), { subtree: true, characterData: true });
      }, { once: true, capture: true });
    }),
  }));
  await page.keyboard.insertText("kubectl get nodes");
  return Number(await redrawn.evaluate(({ ms }) => ms));
}

/** The main thread's CPU time for a frame: script, style, layout and paint. @param {Page} page @param {boolean} jumps */
async function frameCost(page, jumps) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
  const before = await busy();
  await page.evaluate(async ({ frames, jumps }) => {
    const slider = /** @type {HTMLInputElement} */ (document.querySelector("input[type=range]"));
    const length = Number(slider.max) + 1;
    for (let frame = 0; frame < frames; frame++) {
      // Steps of the golden ratio visit the whole run evenly.
      slider.valueAsNumber = Math.floor(jumps ? frame * 0.618034 * length : length / 3 + frame) % length;
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
  }, { frames: FRAMES, jumps });
  return ((await busy()) - before) * 1000 / FRAMES;
}

/** The main thread's longest task, in CPU time, while `work` lasts. @param {Page} page @param {() => Promise<void>} work */
async function longestTask(page, work) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await work();
  /** @type {{ traceEvents: { name: string, tid: number, tdur?: number, args: { name?: string } }[] }} */
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  return traceEvents.filter(({ name, tid }) => name === "RunTask" && main.includes(tid)).reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000;
}

/** Opens a workload in a new page. @param {number} size */
async function compute(size) {
  const page = await open("scenario=playground");
  // The picker offers only lessons.
  await page.locator(".picker select").evaluate((select, name) => select.append(new Option(name)), String(size));
  return { page, longest: await longestTask(page, () => choose(page, String(size))) };
}

const rows = [];
for (const size of SIZES) {
  const [frames, tasks] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let run = 0; run < COMPUTATIONS; run++) {
    const { page, longest } = await compute(size);
    tasks.push(longest);
    if (run === 0) frames.push(await frameCost(page, false), await frameCost(page, true));
    await page.close();
  }
  rows.push([whole(size), ...frames.map((ms) => ms.toFixed(1)), tasks.map(whole).join(", ")]);
}
printTable(["Replicas", "A frame when playing, ms", "When seeking, ms", "Longest task while computing, ms"], rows);

const [page, edits] = [await open("scenario=playground"), /** @type {[number, string][]} */ ([])];
for (const lesson of lessons) {
  await choose(page, lesson);
  edits.push([await timeOfAnEdit(page), lesson]);
}
edits.sort(([a], [b]) => a - b);
const ranks = /** @type {const} */ ([["Median", edits.length >> 1], ["Slowest", edits.length - 1]]);
printTable(["Edit to redrawn", "ms", "Lesson"], ranks.map(([rank, at]) => [rank, whole(edits[at]?.[0] ?? 0), edits[at]?.[1] ?? ""]));

console.log(`\n${edits.filter(([ms]) => ms <= THREE_FRAMES_MS).length} of ${edits.length} are within three frames.`);

/** @param {string[]} files */
const kilobytes = (...files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(DIST + file)).length, 0) / 1000;
const heaviest = Math.max(...lessons.map((name) => kilobytes(`scenarios/${name}.yaml`, `reels/${name}.reel`)));
printTable(["Download, gzip", "kB"], [
  ["The element with the viewer and the heaviest lesson", whole(heaviest + kilobytes("kubereel.js", "kubereel-viewer.js", "kubereel-viewer_bg.wasm"))],
  ["The element with the engine", whole(kilobytes("kubereel.js", "kubereel-web.js", "kubereel-web_bg.wasm"))],
  ["The editor, when it is opened", whole(kilobytes("editor.js"))],
]);

await browser.close();
server.close();
