// The scenarios that are measured. Each checks its own result, so that a run that stops early cannot look fast.

/** @param {number} pods */
export const nodesFor = (pods) => Math.max(3, Math.ceil(pods / 100));

/** @param {string} run @param {string} [get] @param {number} [count] */
const step = (run, get, count) => ({ run, expect: [{ exit: 0 }, ...(get ? [{ get, count }] : [])] });

/** @param {object} scenario */
const asText = (scenario) =>
  Object.entries(scenario)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");

/**
 * Create, rolling update and background delete.
 * @param {string} kind @param {number} replicas @param {object} [more]
 */
function rollout(kind, replicas, more) {
  const labels = { app: "web" };
  const containers = [{ name: "web", image: "registry.k8s.io/pause:3.9" }];
  const template = { metadata: { labels }, spec: { containers } };
  const spec = { replicas, selector: { matchLabels: labels }, template, ...more };
  const target = `${kind.toLowerCase()}/web`;
  return asText({
    nodes: nodesFor(replicas),
    files: { "web.yaml": JSON.stringify({ apiVersion: "apps/v1", kind, metadata: { name: "web" }, spec }) },
    steps: [
      step(`kubectl apply -f web.yaml && kubectl rollout status ${target}`),
      step(`kubectl set image ${target} web=registry.k8s.io/pause:3.10 && kubectl rollout status ${target}`),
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

/** @type {Record<string, { sizes: number[], scenario(size: number): string }>} */
export const WORKLOADS = {
  Deployment: { sizes: [100, 1000, 10000], scenario: (size) => rollout("Deployment", size) },
  StatefulSet: { sizes: [100, 1000], scenario: (size) => rollout("StatefulSet", size, { serviceName: "web" }) },
  "Wide graph": { sizes: [1000, 10000], scenario: (size) => graph(size, () => 0) },
  "Deep graph": { sizes: [1000, 10000], scenario: (size) => graph(size, (number) => number - 1) },
};
