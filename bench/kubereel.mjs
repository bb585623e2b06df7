// Measures one workload on the built wasm, in a process of its own, and prints one line of JSON.
// Usage: node bench/kubereel.mjs WORKLOAD SIZE

import { loadEngine } from "./engine.mjs";
import { cpuMs } from "./cpu.mjs";
import { WORKLOADS } from "./workloads.mjs";

/** Runs are repeated for about this much CPU time, and the quickest counts. */
const REPEAT_FOR_MS = 3000;

const [name = "", size] = process.argv.slice(2);
const scenario = WORKLOADS[name]?.scenario(Number(size));
if (!scenario) throw new Error(`the workloads are: ${Object.keys(WORKLOADS).join(", ")}`);

const begun = cpuMs();
const engine = await loadEngine();
const first = engine.play(scenario);
const coldMs = cpuMs() - begun;
if (first.errors()) throw new Error(first.errors());
const [writes, memoryMB] = [first.writes(), engine.memoryBytes() / 1e6];
first.free();

let warmMs = Infinity;
for (let until = cpuMs() + REPEAT_FOR_MS, runs = 0; runs < 2 || cpuMs() < until; runs += 1) {
  const before = cpuMs();
  const reel = engine.play(scenario);
  warmMs = Math.min(warmMs, cpuMs() - before);
  reel.free();
}

console.log(JSON.stringify({ coldMs, warmMs, memoryMB, writes }));
