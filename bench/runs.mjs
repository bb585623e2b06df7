// Measures Webernetes and the built engine in Node.js.

import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { fileURLToPath } from "node:url";
import { printTable, whole } from "./tables.mjs";
import { WORKLOADS } from "./workloads.mjs";

const PEER_REPLICAS = 100;
const LARGEST_ROLLOUT = 10_000;
/** A shared machine's speed changes from minute to minute, so all is measured in turn, this often. */
const ROUNDS = 3;
const LONGEST_MS = 600_000;

/** @typedef {{ coldMs: number, warmMs: number, memoryMB: number, writes: number }} Figures */

/** @param {string} script @param {(string | number)[]} words @returns {Figures} */
function measure(script, ...words) {
  console.error(`${script} ${words.join(" ")}`);
  const command = [fileURLToPath(new URL(script, import.meta.url)), ...words.map(String)];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8", timeout: LONGEST_MS }));
}

const measureAll = () => ({
  peer: measure("webernetes.mjs", PEER_REPLICAS),
  runs: Object.entries(WORKLOADS).flatMap(([name, { sizes }]) =>
    sizes.map((size) => ({ name, size, ...measure("kubereel.mjs", name, size) })),
  ),
});

export function measureRuns() {
  // Of each workload, the round with the quickest later run counts.
  const { peer, runs } = Array.from({ length: ROUNDS }, measureAll).reduce((best, next) => ({
    peer: next.peer.coldMs < best.peer.coldMs ? next.peer : best.peer,
    runs: best.runs.map((run, at) => {
      const other = next.runs[at] ?? run;
      return other.warmMs < run.warmMs ? other : run;
    }),
  }));

  const load = loadavg()[1]?.toFixed(1);
  console.log(`Node.js ${process.version} on ${cpus().length} × ${cpus()[0]?.model}, at a load of ${load}. Times are CPU time.`);

  const ours = runs.filter(({ name, size }) => name === "Deployment" && size === PEER_REPLICAS);
  printTable(
    [`${PEER_REPLICAS} replicas`, "ms", "Times less"],
    [
      ["Webernetes", whole(peer.coldMs), ""],
      ...ours.flatMap(({ coldMs, warmMs }) => [
        ["kubereel, first run", whole(coldMs), whole(peer.coldMs / coldMs)],
        ["kubereel, later runs", whole(warmMs), whole(peer.coldMs / warmMs)],
      ]),
    ],
  );

  printTable(
    ["Workload", "Size", "Writes", "First run, ms", "Later runs, ms", "Growth", "Memory, MB", "Growth"],
    runs.map((run, position) => {
      const smaller = runs[position - 1];
      /** @param {"warmMs" | "memoryMB"} figure */
      const grown = (figure) => [
        whole(run[figure]),
        smaller?.name === run.name ? `${(run[figure] / smaller[figure]).toFixed(1)}×` : "",
      ];
      return [run.name, whole(run.size), whole(run.writes), whole(run.coldMs), ...grown("warmMs"), ...grown("memoryMB")];
    }),
  );

  const largest = runs.find(({ name, size }) => name === "Deployment" && size === LARGEST_ROLLOUT);
  const growths = runs.flatMap((run, at) => (runs[at - 1]?.name === run.name ? [run.warmMs / (runs[at - 1]?.warmMs ?? NaN)] : []));
  return {
    growth: Math.max(...growths),
    timesLess: peer.coldMs / (ours[0]?.warmMs ?? NaN),
    timesLessAtFirst: peer.coldMs / (ours[0]?.coldMs ?? NaN),
    memoryMB: largest?.memoryMB ?? NaN,
  };
}
