"""Real kubelets over the runtime of runtime.py, in namespaces of their own: they can change nothing of this machine."""

import json
import os
import subprocess
import sys

from cluster import PROGRAMS, Cluster, wait_until
from runtime import Runtime

NODE_ADDRESS = "192.0.2.1"
ISOLATE = f"""
ip link set lo up; ip address add {NODE_ADDRESS}/32 dev lo; ip route add local 10.244.0.0/16 dev lo
for path in /proc/sys $(findmnt -rno TARGET -t cgroup,cgroup2); do mount --bind -o ro "$path" "$path"; done
exec "$@"
"""
OWN_FOLDERS = 'mount -t tmpfs tmpfs /var/lib; mount -t tmpfs tmpfs /var/log; mount -t tmpfs tmpfs /usr/libexec; exec "$@"'
CONFIGURATION = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration",
    "enableServer": False, "healthzPort": 0, "oomScoreAdj": 0, "makeIPTablesUtilChains": False,
    "cgroupsPerQOS": False, "enforceNodeAllocatable": [], "failSwapOn": False, "failCgroupV1": False,
    "localStorageCapacityIsolation": False, "evictionHard": {"memory.available": "0%"}, "imageGCHighThresholdPercent": 100,
    "clusterDNS": ["10.96.0.10"], "clusterDomain": "cluster.local", "resolvConf": "",
    "authentication": {"webhook": {"enabled": False}}, "authorization": {"mode": "AlwaysAllow"},
    "featureGates": {"KubeletInUserNamespace": True},
}


def isolate() -> None:
    """Start this program again with a network that leads nowhere, and with read-only kernel settings."""
    if not os.environ.get("KUBEREEL_ISOLATED"):
        line = ["unshare", "--map-root-user", "--mount", "--net", "sh", "-ec", ISOLATE, "sh", sys.executable, "-B", *sys.argv]
        os.execvpe(line[0], line, os.environ | {"KUBEREEL_ISOLATED": "1"})


class Kubelets:
    def __init__(self, cluster: Cluster, nodes: list[dict], images: dict) -> None:
        self.cluster, self.runtimes = cluster, []
        (cluster.dir / "kubelet.json").write_text(json.dumps(CONFIGURATION))
        kubeconfig = cluster.kubeconfig("kubelet")
        for name in (node["name"] for node in nodes):
            endpoint = cluster.dir / f"{name}.sock"
            self.runtimes.append(Runtime(endpoint, images, self.pod_of))
            flags = ["--config=kubelet.json", f"--kubeconfig={kubeconfig}", f"--hostname-override={name}",
                     f"--node-ip={NODE_ADDRESS}", f"--container-runtime-endpoint=unix://{endpoint}"]
            with open(cluster.dir / f"{name}.log", "w") as log:
                cluster.processes[name] = subprocess.Popen(
                    ["unshare", "--mount", "sh", "-ec", OWN_FOLDERS, "sh", PROGRAMS / "kubelet", *flags],
                    cwd=cluster.dir, stdout=log, stderr=log)
        wait_until("the kubelets", lambda: len(cluster.of_kind("Node")) == len(nodes))

    def pod_of(self, uid: str) -> dict:
        return next(pod for pod in self.cluster.of_kind("Pod") if pod["metadata"]["uid"] == uid)

    def close(self) -> None:
        for runtime in self.runtimes:
            runtime.close()
