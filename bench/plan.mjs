// Measures `kubereel plan`, natively, on an upgrade of many apps.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { printTable, whole } from "./tables.mjs";

const PROGRAM = fileURLToPath(new URL("../target/release/kubereel", import.meta.url));
const ROUNDS = 3;
/** One app in so many is upgraded by Recreate, and so has an outage. */
const RECREATED = 10;

/**
 * A Deployment of three probed replicas, its Service and its ConfigMap.
 * @param {number} number @param {number} release
 */
function app(number, release) {
  const name = `app-${number}`;
  return `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: 3
  strategy: {type: ${number % RECREATED === 0 ? "Recreate" : "RollingUpdate"}}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers:
        - name: app
          image: ${name}:${release}
          envFrom: [{configMapRef: {name: ${name}}}]
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 5}
---
apiVersion: v1
kind: Service
metadata: {name: ${name}}
spec: {selector: {app: ${name}}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ${name}}
data: {RELEASE: "${release}"}
`;
}

/** The quickest of some runs, in milliseconds. @param {number} apps */
function measure(apps) {
  const folder = mkdtempSync(join(tmpdir(), "kubereel-bench-"));
  for (const release of [1, 2]) {
    mkdirSync(join(folder, `v${release}`));
    for (let number = 0; number < apps; number += 1) writeFileSync(join(folder, `v${release}`, `${number}.yaml`), app(number, release));
  }
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const { stdout, stderr } = spawnSync(PROGRAM, ["plan", "v1", "v2"], { cwd: folder, encoding: "utf8" });
    const expected = `v1 → v2: ${apps / RECREATED} outages\n${apps} apps changed\n`;
    if (!stdout?.startsWith(expected)) throw new Error(`plan went otherwise: ${stdout?.slice(0, 300)}${stderr}`);
    return performance.now() - start;
  });
  rmSync(folder, { recursive: true });
  return Math.min(...times);
}

export function measurePlans() {
  const [hundredMs, thousandMs] = [measure(100), measure(1000)];
  printTable(["Apps", "plan, ms"], [["100", whole(hundredMs)], ["1,000", whole(thousandMs)]]);
  return { hundredMs, growth: thousandMs / hundredMs };
}
