// Measures the page's own thread in Chromium: its longest task, a frame, and the time from an edit to its picture.

import { SITE_PATH } from "../web/tests/server.mjs";
import { lessons, withSite } from "./site.mjs";
import { printTable, whole } from "./tables.mjs";
import { WORKLOADS } from "./workloads.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Browser} Browser */

const FRAMES = 200;
const THREE_FRAMES_MS = 50;
/** Long enough for the page to free a large run. */
const SETTLING_MS = 3000;

/** Once the engine has played an edit, so that its download is not measured. @param {Browser} browser @param {string} address */
async function openPlayground(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(600_000);
  await page.addInitScript(() => localStorage.setItem("kubereel.panels", "editor terminal inspector"));
  await page.goto(`${address}?scenario=playground`);
  await page.locator(".cm-content").waitFor();
  await timeOfAnEdit(page);
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  return page;
}

/** @param {Page} page @param {string} lesson */
async function choose(page, lesson) {
  await page.locator(".picker select").selectOption(lesson);
  await page.locator(".count, .apps").waitFor();
  // A run of many apps opens on their table, which has no frames.
  if (await page.locator(".apps").isVisible()) await page.getByRole("button", { name: "Owners", exact: true }).click();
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
    const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport input[type=range]"));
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
  await page.context().browser()?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await work();
  /** @type {{ traceEvents: { name: string, tid: number, tdur?: number, args: { name?: string } }[] }} */
  const { traceEvents } = JSON.parse(String(await page.context().browser()?.stopTracing()));
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  return traceEvents.filter(({ name, tid }) => name === "RunTask" && main.includes(tid)).reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000;
}

/** @param {Page} page @param {string} name */
async function tasksOf(page, name) {
  // The picker offers only lessons.
  await page.locator(".picker select").evaluate((select, name) => select.append(new Option(name)), name);
  const opening = await longestTask(page, () => choose(page, name));
  const frames = [await frameCost(page, false), await frameCost(page, true)];
  const detail = await longestTask(page, async () => {
    for (const level of ["Every write", "Everything", "Story"]) await page.locator(".sequence-pane .tab", { hasText: level }).click();
  });
  const leaving = await longestTask(page, async () => {
    await choose(page, "playground");
    await page.waitForTimeout(SETTLING_MS);
  });
  return { frames, tasks: [opening, detail, leaving] };
}

/** Each workload at its largest size, after a small one to compare a frame with. Returns the longest task of all. */
export function measureTasks() {
  const largest = Object.entries(WORKLOADS).map(([name, { sizes }]) => ({ name, size: Math.max(...sizes) }));
  const workloads = [{ name: "Deployment", size: 10 }, ...largest];
  const texts = workloads.map(({ name, size }) => WORKLOADS[name]?.scenario(size) ?? "");
  const scenarios = new Map(texts.map((text, position) => [`${SITE_PATH}scenarios/${position}.yaml`, text]));
  return withSite([scenarios], async (browser, address) => {
    const rows = [];
    let longest = 0;
    for (const [position, { name, size }] of workloads.entries()) {
      const page = await openPlayground(browser, address);
      const { frames, tasks } = await tasksOf(page, String(position));
      await page.close();
      longest = Math.max(longest, ...tasks);
      rows.push([`${name}, ${whole(size)}`, ...frames.map((ms) => ms.toFixed(1)), ...tasks.map(whole)]);
    }
    printTable(["Workload, ms", "A frame when playing", "When seeking", "Longest task: opening", "Changing the detail", "Leaving"], rows);
    return longest;
  });
}

/** A frame in each view, at 10 replicas and at 10,000, behind a Service. Returns the greatest ratio. */
export function measureViews() {
  const texts = [10, 10_000].map((size) => `nodes: ${Math.max(3, size / 100)}
steps:
  - kubectl create deployment web --image=web:1 --replicas=${size} && kubectl expose deployment web --port=80
  - kubectl set image deployment/web web=web:2`);
  const scenarios = new Map(texts.map((text, position) => [`${SITE_PATH}scenarios/${position}.yaml`, text]));
  const views = ["Owners", "Timeline", "Nodes", "Events"];
  return withSite([scenarios], async (browser, address) => {
    /** @type {number[][]} */
    const costs = views.map(() => []);
    for (const position of texts.keys()) {
      const page = await openPlayground(browser, address);
      await page.locator(".picker select").evaluate((select, name) => select.append(new Option(name)), String(position));
      await choose(page, String(position));
      for (const [at, name] of views.entries()) {
        await page.locator(".owners-pane").getByRole("button", { name, exact: true }).click();
        costs[at]?.push(await frameCost(page, false));
      }
      await page.close();
    }
    const rows = costs.map(([few = 0, many = 0], at) => [views[at] ?? "", few.toFixed(1), many.toFixed(1), `${(many / few).toFixed(1)}×`]);
    printTable(["A frame, ms", "10 replicas", "10,000", "Ratio"], rows);
    return Math.max(...costs.map(([few = 0, many = 0]) => many / few));
  });
}

export function measureEdits() {
  return withSite([new Map()], async (browser, address) => {
    const page = await openPlayground(browser, address);
    /** @type {[number, string][]} */
    const edits = [];
    for (const lesson of lessons()) {
      await choose(page, lesson);
      edits.push([await timeOfAnEdit(page), lesson]);
    }
    edits.sort(([a], [b]) => a - b);
    const ranks = /** @type {const} */ ([["Median", edits.length >> 1], ["Slowest", edits.length - 1]]);
    printTable(["Edit to painted", "ms", "Lesson"], ranks.map(([rank, at]) => [rank, whole(edits[at]?.[0] ?? 0), edits[at]?.[1] ?? ""]));
    return { slow: edits.filter(([ms]) => ms > THREE_FRAMES_MS).length, all: edits.length };
  });
}
