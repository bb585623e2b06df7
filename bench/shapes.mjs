// Scenarios in which each of many objects concerns many others, so that a careless controller takes quadratic time.

const BY_NODE = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: "kubernetes.io/hostname" };
const ROLLED = "kubectl rollout status daemonset/web";

/** @param {string} app @param {object} spec */
const template = (app, spec) => ({ metadata: { labels: { app } }, spec: { containers: [{ name: "app", image: "app:1" }], ...spec } });

/** @param {string} kind @param {string} name @param {number} [replicas] @param {object} [podSpec] */
const workload = (kind, name, replicas, podSpec = {}) => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name },
  spec: { replicas, selector: { matchLabels: { app: name } }, template: template(name, podSpec) },
});

/** @param {string} name */
const service = (name) => ({ apiVersion: "v1", kind: "Service", metadata: { name }, spec: { selector: { app: name }, ports: [{ port: 80 }] } });

/** @param {object[]} objects @param {number} nodes @param {string[]} commands */
const scenario = (objects, nodes, ...commands) =>
  JSON.stringify({
    nodes: Math.max(3, nodes),
    files: { "app.json": objects.map((object) => JSON.stringify(object)).join("\n") },
    steps: ["kubectl apply -f app.json", ...commands].map((run) => ({ run, expect: [{ exit: 0 }] })),
  });

/** @param {number} replicas @param {number} nodes @param {object} podSpec */
const placed = (replicas, nodes, podSpec) =>
  scenario([workload("Deployment", "web", replicas, podSpec)], nodes, "kubectl rollout status deployment/web");

/** @param {number} completions @param {string} completionMode */
function job(completions, completionMode) {
  const spec = { completions, completionMode, parallelism: 10, template: template("work", { restartPolicy: "Never" }) };
  const wait = "kubectl wait job/work --for=condition=Complete --timeout=3000s";
  return scenario([{ apiVersion: "batch/v1", kind: "Job", metadata: { name: "work" }, spec }], 3, wait);
}

/** @param {number} count */
function services(count) {
  const names = Array.from({ length: count }, (_, number) => `a${number}`);
  return scenario(names.flatMap((name) => [workload("Deployment", name, 3), service(name)]), count / 20, "sleep 30");
}

const APART = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [BY_NODE] } } };
const SPREAD = { topologySpreadConstraints: [{ maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", ...BY_NODE }] };
const DAEMONS = [workload("DaemonSet", "web")];

/** @type {Record<string, { sizes: number[], scenario(size: number): string }>} */
export const SHAPES = {
  "Anti-affinity": { sizes: [100, 1000], scenario: (size) => placed(size, size, APART) },
  Spread: { sizes: [300, 3000], scenario: (size) => placed(size, size / 30, SPREAD) },
  DaemonSet: { sizes: [200, 2000], scenario: (size) => scenario(DAEMONS, size, ROLLED) },
  "DaemonSet rollout": {
    sizes: [100, 1000],
    scenario: (size) => scenario(DAEMONS, size, "kubectl set image daemonset/web app=app:2", ROLLED),
  },
  Services: { sizes: [100, 1000], scenario: services },
  Job: { sizes: [300, 3000], scenario: (size) => job(size, "NonIndexed") },
  "Indexed Job": { sizes: [300, 3000], scenario: (size) => job(size, "Indexed") },
};
