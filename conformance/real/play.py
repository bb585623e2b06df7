"""Plays scenarios on a real control plane, for the program in src/bin/real.

Each line of standard input is a scenario as JSON. Each is answered with a line: its run, in the form that
`kubereel run -o json` prints. Nothing is compared here. With `--kubelet`, each node is a real kubelet.
"""

import json
import re
import signal
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import timeline
from cluster import PROGRAMS, Cluster, wait_until
from kubelets import Kubelets, isolate
from standins import StandIns

QUIET_SECONDS = 2
ACTORS = {"generic-garbage-collector": "garbage-collector", "system:apiserver": "kube-apiserver"}
SUBSTITUTION = re.compile(r"\$\((kubectl [^\n]*)\)")


def nodes_of(scenario: dict) -> list[dict]:
    nodes = scenario.get("nodes", 3)
    return [{"name": f"worker-{n + 1}"} for n in range(nodes)] if isinstance(nodes, int) else nodes


class Reference:
    """One cluster, wiped between scenarios, and replaced after one that leaves marks on its processes."""

    def __init__(self) -> None:
        self.cluster: Cluster | None = None

    def close(self) -> None:
        if self.cluster:
            self.cluster.stop()
            self.cluster = None

    def prepare(self, scenario: dict) -> None:
        if not self.cluster:
            self.cluster = Cluster()
            self.cluster.start()
            self.standins = StandIns(self.cluster)
            self.cluster.settle(2)
            self.baseline = set(self.cluster.objects)
        self.standins.paused = True
        while leftovers := set(self.cluster.objects) - self.baseline:
            for key in sorted(leftovers, key=lambda key: "/pods/" in key):
                self.cluster.erase(key)
            self.cluster.settle(1.2 if any("/jobs/" in key for key in leftovers) else 0.4)
        self.standins.paused = False
        self.standins.images = scenario.get("images", {})
        for node in nodes_of(scenario):
            self.standins.register(node)
        self.await_nodes()

    def await_nodes(self) -> None:
        self.cluster.settle(0.3)
        wait_until("the nodes", lambda: "node.kubernetes.io/not-ready" not in json.dumps(
            [node["spec"] for node in self.cluster.of_kind("Node")]))

    def play(self, scenario: dict) -> dict:
        self.prepare(scenario)
        cluster, steps = self.cluster, []
        audit_start = (cluster.dir / "audit.log").stat().st_size
        mark = len(cluster.writes)
        with tempfile.TemporaryDirectory() as folder:
            for step in scenario["steps"]:
                result = self.run(step["run"], scenario.get("files", {}), Path(folder))
                cluster.settle(step.get("quietSeconds", QUIET_SECONDS))
                writes = cluster.writes[mark:]
                mark += len(writes)
                steps.append({"run": step["run"], **result, "writes": writes})
        self.name_actors([write for step in steps for write in step["writes"]], audit_start)
        if re.search(r"sim stop|CustomResourceDefinition|APIService|WebhookConfiguration", json.dumps(scenario)):
            self.close()
        return {"steps": steps}

    def shell(self, line: str, folder: Path) -> subprocess.CompletedProcess:
        env = {"PATH": f"{PROGRAMS}:/usr/bin:/bin", "HOME": str(self.cluster.dir),
               "KUBECONFIG": str(self.cluster.dir / "kubectl.kubeconfig")}
        if not Path(env["KUBECONFIG"]).exists():
            self.cluster.kubeconfig("kubectl")
        return subprocess.run(["bash", "-c", line], cwd=folder, env=env, capture_output=True, text=True,
                              stdin=subprocess.DEVNULL, timeout=400)

    def run(self, line: str, files: dict[str, str], folder: Path) -> dict:
        if line.startswith("sim "):
            self.sim(*self.shell(f"echo {line[4:]}", folder).stdout.split())
            return {"exit": 0, "stdout": "", "stderr": ""}
        for name, text in files.items():
            if name in line:
                text = SUBSTITUTION.sub(lambda found: self.shell(found[1], folder).stdout.strip(), text)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text.encode())
        done = self.shell(line, folder)
        return {"exit": done.returncode, "stdout": done.stdout, "stderr": done.stderr}

    def sim(self, verb: str, target: str) -> None:
        kind, _, name = target.partition("/")
        match verb, kind:
            case "stop", "controller-manager":
                self.cluster.halt("kube-controller-manager")
            case "start", "controller-manager":
                self.cluster.start_controller_manager()
            case "stop", "node":
                self.standins.stopped_nodes.add(name)
            case "start", "node":
                self.standins.restart_node(name)
            case ("ready" | "unready"), "pod":
                uid = next(p["metadata"]["uid"] for p in self.cluster.of_kind("Pod") if p["metadata"]["name"] == name)
                (self.standins.unready_pods.add if verb == "unready" else self.standins.unready_pods.discard)(uid)
            case _:
                raise ValueError(f"unknown step: sim {verb} {target}")

    def name_actors(self, writes: list[dict], audit_start: int) -> None:
        """Credit each write to the first request that returned its version, else to the latest one under way."""
        with open(self.cluster.dir / "audit.log") as log:
            log.seek(audit_start)
            entries = [json.loads(line) for line in log if line.endswith("\n")]
        requests = [describe(entry) for entry in entries if "objectRef" in entry and entry["responseStatus"]["code"] < 300]
        requests.sort(key=lambda request: request["at"])
        for write in writes:
            meta, seen_at = write["object"]["metadata"], write["at"]
            near = [r for r in requests if r["at"] <= seen_at and is_about(r, write["object"]["kind"])
                    and r["name"] in (meta["name"], None) and r["namespace"] in (meta.get("namespace"), meta["name"], None)]
            exact = [r for r in near if r["version"] == meta["resourceVersion"]]
            likely = [r for r in near if r["removes" if write["type"] == "DELETED" else "blind"]]
            chosen = exact[:1] or likely[-1:] or near[-1:]
            write["actor"] = chosen[0]["actor"] if chosen else "kube-apiserver"


class ReferenceWithKubelets(Reference):
    """A new cluster for each scenario, with a real kubelet for each node. It has no `sim` steps for nodes or Pods."""

    kubelets: Kubelets | None = None

    def prepare(self, scenario: dict) -> None:
        self.close()
        self.cluster = Cluster()
        self.cluster.start()
        StandIns(self.cluster, with_kubelet=False)
        self.kubelets = Kubelets(self.cluster, nodes_of(scenario), scenario.get("images", {}))
        self.await_nodes()
        self.cluster.settle(2)

    def play(self, scenario: dict) -> dict:
        run = super().play(scenario)
        return run | {"timeline": timeline.of(run)}

    def close(self) -> None:
        if self.kubelets:
            self.kubelets.close()
            self.kubelets = None
        super().close()


def is_about(request: dict, kind: str) -> bool:
    """A resource need not be named after its kind: that of PodMetrics is `pods`."""
    return request["kind"] == kind or request["resource"].startswith(kind.lower()[:-1])


def describe(entry: dict) -> dict:
    target, reply = entry["objectRef"], entry.get("responseObject") or {}
    meta = reply.get("metadata") or {}
    user = entry["user"]["username"].removeprefix("system:serviceaccount:kube-system:")
    deleting = entry["verb"].startswith("delete") or target.get("subresource") in ("eviction", "finalize")
    return {
        "actor": ACTORS.get(user, user),
        "at": datetime.fromisoformat(entry["requestReceivedTimestamp"]).timestamp(),
        "resource": target["resource"], "kind": reply.get("kind"), "namespace": target.get("namespace"),
        "name": target.get("name") or meta.get("name"), "version": meta.get("resourceVersion"),
        "blind": deleting or "resourceVersion" not in meta,
        "removes": not meta.get("finalizers") and not meta.get("deletionGracePeriodSeconds")
                   and (deleting or "deletionTimestamp" in meta),
    }


def main() -> None:
    # Being told to end must still stop the control plane.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    has_kubelets = "--kubelet" in sys.argv
    if has_kubelets:
        isolate()
    reference = ReferenceWithKubelets() if has_kubelets else Reference()
    try:
        for line in sys.stdin:
            print(json.dumps(reference.play(json.loads(line))), flush=True)
    finally:
        reference.close()


if __name__ == "__main__":
    main()
