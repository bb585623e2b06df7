// `cargo xtask bench`: prints the tables of docs/performance.md. `node bench/run.mjs PART…` runs only some parts.

import { measureLoading, measureSizes } from "./loading.mjs";
import { measureEdits, measureTasks, measureViews } from "./page.mjs";
import { measurePlans } from "./plan.mjs";
import { measureRuns } from "./runs.mjs";
import { printTable, whole } from "./tables.mjs";

/** @typedef {[measure: string, target: string, measured: string, isMet: boolean]} Row */

/** @param {number} ms */
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @type {Record<string, () => Promise<Row[]>>} */
const PARTS = {
  async loading() {
    const { paintedMs, galleryMs, lessonMs } = await measureLoading();
    return [
      ["At 1.6 Mbit/s and 150 ms: anything on screen", "under 1 s", seconds(paintedMs), paintedMs < 1000],
      ["The same: the gallery", "3.5 s", seconds(galleryMs), galleryMs <= 3500],
      ["The same: a lesson playing", "3.5 s", seconds(lessonMs), lessonMs <= 3500],
    ];
  },
  async tasks() {
    const longest = await measureTasks();
    return [["Longest task on the page's thread, in any workload", "under 50 ms", `${whole(longest)} ms`, longest < 50]];
  },
  async views() {
    const ratio = await measureViews();
    return [["A frame at 10,000 replicas beside one at 10, in any view", "at most 2 times", `${ratio.toFixed(1)} times`, ratio <= 2]];
  },
  async edits() {
    const { slow, all } = await measureEdits();
    return [["Lessons whose edit takes over 3 frames to paint", "none", `${slow} of ${all}`, slow === 0]];
  },
  async sizes() {
    const embedded = measureSizes();
    return [["An embedded lesson, gzip", "at most 350 kB", `${whole(embedded)} kB`, embedded <= 350]];
  },
  async plans() {
    const { hundredMs, growth } = measurePlans();
    return [
      ["`kubereel plan` on 100 apps, natively", "under 2 s", seconds(hundredMs), hundredMs < 2000],
      ["The same on 1,000", "at most 15 times", `${growth.toFixed(1)} times`, growth <= 15],
    ];
  },
  async runs() {
    const { growth, timesLess, timesLessAtFirst, memoryMB } = measureRuns();
    return [
      ["The engine's CPU time beside Webernetes, in later runs", "200 times less", `${whole(timesLess)} times less`, timesLess >= 200],
      ["The same, in the first run", "200 times less", `${whole(timesLessAtFirst)} times less`, timesLessAtFirst >= 200],
      ["The engine's memory for 10,000 replicas", "at most 500 MB", `${whole(memoryMB)} MB`, memoryMB <= 500],
      ["CPU time for ten times the size, in any workload", "at most 15 times", `${growth.toFixed(1)} times`, growth <= 15],
    ];
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const rows = [];
for (const name of names) {
  const measure = PARTS[name];
  if (!measure) throw new Error(`the parts are: ${Object.keys(PARTS).join(", ")}`);
  rows.push(...(await measure()));
}
printTable(
  ["Measure", "Target", "Measured", "Result"],
  rows.map(([measure, target, measured, isMet]) => [measure, target, measured, isMet ? "Met" : "**Missed**"]),
);
