// Measures the Deployment workload on Webernetes, and prints one line of JSON.
// Usage: node bench/webernetes.mjs REPLICAS

import { register } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { cpuMs } from "./cpu.mjs";
import { IMAGES, nodesFor, workload } from "./workloads.mjs";

/** It is installed only for the benchmark, so the type checker must not look for it. */
const PACKAGE = "@ngrok/webernetes";
/** Turns without a watch event before simulated time moves on. */
const IDLE_TURNS = 5;
const IDLE_STEP_MS = 250;

// The package's imports have no file extensions, which plain Node.js rejects.
const RESOLVE_HOOK = `export async function resolve(specifier, context, next) {
  if (!specifier.startsWith(".") || specifier.endsWith(".js")) return next(specifier, context);
  return next(specifier + ".js", context).catch(() => next(specifier + "/index.js", context));
}`;

/**
 * @typedef {object} Stored
 * @property {{ name: string }} metadata
 * @property {{ containers: { image: string }[] }} spec
 * @property {{ conditions?: { type: string, status: string }[] }} [status]
 */

const replicas = Number(process.argv[2]);
register(`data:text/javascript,${encodeURIComponent(RESOLVE_HOOK)}`);
const { BaseImage, Cluster } = await import(PACKAGE);

const begun = cpuMs();
const cluster = new Cluster({ nodes: nodesFor(replicas) });
let watchEvents = 0;

// Each Pod has a readiness probe, so its image must answer.
for (const [name, version] of IMAGES.map((image) => image.split(":"))) {
  class Server extends BaseImage {
    static imageName = name;
    static imageVersion = version;
    defaultCommand = ["serve"];

    /** @param {{ listenHttp(port: number, answer: () => Promise<object>): void, waitUntilKilled(): Promise<number> }} process */
    exec(process) {
      process.listenHttp(8080, () => Promise.resolve({ status: 200, body: "" }));
      return process.waitUntilKilled();
    }
  }
  cluster.registerImage(Server);
}

/** @param {string} resource @param {string} namespace */
function watch(resource, namespace) {
  /** @type {Map<string, Stored>} */
  const objects = new Map();
  /** @param {string} type @param {Stored} object */
  const record = (type, object) => {
    watchEvents += 1;
    if (type === "delete") objects.delete(object.metadata.name);
    else objects.set(object.metadata.name, object);
  };
  /** @param {Error} error */
  const onError = (error) => {
    console.error(error);
    process.exit(1);
  };
  cluster.informer(resource, record, { namespace, onError });
  return () => [...objects.values()];
}

/** @param {Stored} pod */
const isReady = (pod) => pod.status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");

/**
 * The clock stays paused, and jumps only when the watches are quiet, so no simulated delay is ever waited for.
 * @param {Promise<unknown>} action @param {() => boolean} isDone
 */
async function drive(action, isDone) {
  let finished = false;
  void action.then(() => (finished = true));
  for (let idle = 0; !(finished && isDone()); ) {
    const before = watchEvents;
    cluster.clock.step(idle >= IDLE_TURNS ? IDLE_STEP_MS : 0);
    await nextTurn();
    idle = watchEvents === before && idle < IDLE_TURNS ? idle + 1 : 0;
  }
}

cluster.pause();
await drive(cluster.init(), () => true);
const systemPods = watch("pods", "kube-system");
await drive(Promise.resolve(), () => systemPods().length > 0 && systemPods().every(isReady));

const [pods, replicaSets] = [watch("pods", "default"), watch("replicasets", "default")];
// Both watches must connect first: on a paused clock they fail if writes overtake them.
for (let turn = 0; turn < IDLE_TURNS; turn += 1) {
  cluster.clock.step(0);
  await nextTurn();
}
for (const image of IMAGES) {
  const runsIt = (/** @type {Stored} */ pod) => pod.spec.containers[0]?.image === image && isReady(pod);
  const deployment = workload("Deployment", replicas, image);
  await drive(cluster.apply([deployment]), () => pods().length === replicas && pods().every(runsIt));
}
const deletion = { name: "web", namespace: "default", propagationPolicy: "Background" };
await drive(cluster.api.appsv1.deleteNamespacedDeployment(deletion), () => pods().length + replicaSets().length === 0);

console.log(JSON.stringify({ coldMs: cpuMs() - begun }));
process.exit(0);
