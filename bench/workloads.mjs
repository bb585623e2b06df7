// The scenarios that are measured. Each checks its own result, so that a run that stops early cannot look fast.

import { SHAPES } from "./shapes.mjs";

/** @param {number} pods */
export const nodesFor = (pods) => Math.max(3, Math.ceil(pods / 100));

/** @param {string} run @param {string} [get] @param {number} [count] */
const step = (run, get, count) => ({ run, expect: [{ exit: 0 }, ...(get ? [{ get, count }] : [])] });

/** @param {object} scenario */
const asText = (scenario) =>
  Object.entries(scenario)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");

export const IMAGES = /** @type {const} */ (["web:1", "web:2"]);

/** @param {string} kind @param {number} replicas @param {string} image */
export function workload(kind, replicas, image) {
  const labels = { app: "web" };
  const readinessProbe = { httpGet: { path: "/", port: 8080 } };
  const template = { metadata: { labels }, spec: { containers: [{ name: "web", image, readinessProbe }] } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  return { apiVersion: "apps/v1", kind, metadata: { name: "web", namespace: "default" }, spec };
}

/**
 * Create, rolling update and background delete.
 * @param {string} kind @param {number} replicas
 */
function rollout(kind, replicas) {
  const target = `${kind.toLowerCase()}/web`;
  return asText({
    nodes: nodesFor(replicas),
    files: { "web.yaml": JSON.stringify(workload(kind, replicas, IMAGES[0])) },
    steps: [
      step(`kubectl apply -f web.yaml && kubectl rollout status ${target}`),
      step(`kubectl set image ${target} web=${IMAGES[1]} && kubectl rollout status ${target}`),
      step(`kubectl delete ${target}`, "pods", 0),
    ],
  });
}

/** @param {number} number @param {number} [owner] */
function configMap(number, owner) {
  const uid = `$(kubectl get configmap map-${owner} -o jsonpath={.metadata.uid})`;
  const reference = { apiVersion: "v1", kind: "ConfigMap", name: `map-${owner}`, uid, blockOwnerDeletion: true };
  const metadata = { name: `map-${number}`, ownerReferences: owner === undefined ? [] : [reference] };
  return `kubectl create -f - <<EOF\n${JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata })}\nEOF`;
}

/**
 * ConfigMaps created one by one, and collected by a foreground deletion of the first.
 * @param {number} size @param {(number: number) => number} ownerOf
 */
function graph(size, ownerOf) {
  const dependents = Array.from({ length: size }, (_, before) => configMap(before + 1, ownerOf(before + 1)));
  const deletion = step("kubectl delete configmap map-0 --cascade=foreground", "configmaps", 1);
  return asText({ steps: [configMap(0), ...dependents, deletion] });
}

/**
 * What `kubectl get -o json` prints of a healthy cluster: a Deployment and its ReplicaSet for every ten Pods.
 * @param {number} pods
 */
function snapshot(pods) {
  const time = "2026-01-01T00:00:00Z";
  const conditions = [{ type: "Ready", status: "True", lastTransitionTime: time }];
  /** @type {object[]} */
  const items = [];
  /** @param {string} kind @param {string} name @param {object} metadata @param {object} spec @param {object} status */
  const add = (kind, name, metadata, spec, status) => {
    const apiVersion = ["Pod", "Node"].includes(kind) ? "v1" : "apps/v1";
    const uid = `00000000-0000-4000-8000-${String(items.length).padStart(12, "0")}`;
    const stored = { name, uid, creationTimestamp: time, resourceVersion: "1", generation: 1, ...metadata };
    items.push({ apiVersion, kind, metadata: stored, spec, status });
    return [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }];
  };
  const [nodes, allocatable] = [nodesFor(pods), { cpu: "16", memory: "64Gi", pods: "110" }];
  for (let node = 0; node < nodes; node += 1) add("Node", `node-${node}`, {}, {}, { allocatable, conditions });
  const containers = [{ name: "web", image: IMAGES[0] }];
  const counts = { observedGeneration: 1, replicas: 10, readyReplicas: 10, availableReplicas: 10 };
  /** @param {object} labels */
  const specFor = (labels) => ({
    replicas: 10,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  });
  for (let first = 0; first < pods; first += 10) {
    const [app, annotations] = [`web-${first}`, { "deployment.kubernetes.io/revision": "1" }];
    const labels = { app, "pod-template-hash": "5d755b8c49" };
    const deployment = add("Deployment", app, { annotations }, specFor({ app }), { ...counts, updatedReplicas: 10 });
    const [name, owned] = [`${app}-5d755b8c49`, { labels, annotations, ownerReferences: deployment }];
    const ownerReferences = add("ReplicaSet", name, owned, specFor(labels), { ...counts, fullyLabeledReplicas: 10 });
    for (let pod = first; pod < first + 10; pod += 1) {
      const spec = { containers, nodeName: `node-${pod % nodes}` };
      add("Pod", `${name}-${pod}`, { labels, ownerReferences }, spec, { phase: "Running", conditions });
    }
  }
  return asText({
    snapshot: "cluster.json",
    files: { "cluster.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }) },
    steps: [step("kubectl delete deployment web-0", "pods", pods - 10)],
  });
}

/** @type {Record<string, { sizes: number[], scenario(size: number): string }>} */
export const WORKLOADS = {
  Deployment: { sizes: [100, 1000, 10000], scenario: (size) => rollout("Deployment", size) },
  StatefulSet: { sizes: [100, 1000], scenario: (size) => rollout("StatefulSet", size) },
  "Wide graph": { sizes: [1000, 10000], scenario: (size) => graph(size, () => 0) },
  "Deep graph": { sizes: [1000, 10000], scenario: (size) => graph(size, (number) => number - 1) },
  Snapshot: { sizes: [1000, 10000], scenario: snapshot },
  ...SHAPES,
};
