"""A container runtime that runs nothing. It speaks CRI to a real kubelet, and each container acts as its image is declared."""

import hashlib
import itertools
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import grpc
from cri_api.v1 import api_pb2 as cri
from cri_api.v1 import api_pb2_grpc as services
from google.protobuf.message import Message

FOR_EVER = float("inf")
KILLED = 137
WORDS = {
    "runs": {}, "succeeds": {"runsFor": 0.5, "exit": 0}, "fails": {"runsFor": 0.5, "exit": 1},
    "crashes": {"runsFor": 0.5, "exit": 1}, "never-ready": {"warmUp": FOR_EVER},
    "pull-fails": {"pull": "fails"}, "slow-to-stop": {"stopsIn": FOR_EVER},
}
serials = itertools.count(2)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def nanos(seconds: float) -> int:
    return int(seconds * 1e9)


@dataclass
class Container:
    sandbox: "Sandbox"
    config: cri.ContainerConfig
    acts: dict
    id: str = field(default_factory=lambda: digest(str(next(serials))))
    created: float = field(default_factory=time.time)
    started: float = 0
    ends: float = FOR_EVER
    exit: int | str = 0

    def state(self) -> int:
        return cri.CONTAINER_CREATED if not self.started else cri.CONTAINER_EXITED if time.time() >= self.ends else cri.CONTAINER_RUNNING

    def is_healthy(self) -> bool:
        age = time.time() - self.started
        return self.state() == cri.CONTAINER_RUNNING and self.acts.get("warmUp", 0) <= age < self.acts.get("failsAfter", FOR_EVER)

    def stop(self, grace: float) -> None:
        takes = self.acts.get("stopsIn", 0.5)
        if self.started and (ends := time.time() + min(takes, grace)) < self.ends:
            self.ends, self.exit = ends, 0 if takes <= grace else KILLED

    def facts(self) -> dict:
        config = self.config
        return {"id": self.id, "metadata": config.metadata, "image": cri.ImageSpec(image=config.image.user_specified_image),
                "image_ref": config.image.image, "state": self.state(), "created_at": nanos(self.created),
                "labels": config.labels, "annotations": config.annotations}


class Sandbox:
    def __init__(self, config: cri.PodSandboxConfig) -> None:
        serial = next(serials)
        self.config, self.created, self.ready = config, time.time(), True
        self.id, self.address = digest(str(serial)), f"10.244.{serial // 250}.{serial % 250 + 2}"

    def facts(self) -> dict:
        return {"id": self.id, "metadata": self.config.metadata, "created_at": nanos(self.created), "labels": self.config.labels,
                "annotations": self.config.annotations, "state": cri.SANDBOX_READY if self.ready else cri.SANDBOX_NOTREADY}


def serve_probes(container: Container, port: int) -> None:
    """The port is open only while the container is healthy, so other probes get "connection refused"."""
    while container.state() == cri.CONTAINER_RUNNING:
        if not container.is_healthy():
            time.sleep(0.02)
            continue
        with socket.create_server((container.sandbox.address, port)) as server:
            server.settimeout(0.05)
            while container.is_healthy():
                try:
                    with server.accept()[0] as link:
                        link.recv(4096)
                        link.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                except OSError:
                    pass


def probed_ports(spec: dict) -> set[int]:
    named = {port.get("name"): port["containerPort"] for port in spec.get("ports", [])}
    probes = [spec.get(kind, {}) for kind in ("startupProbe", "readinessProbe", "livenessProbe")]
    ports = [probe[way]["port"] for probe in probes for way in ("httpGet", "tcpSocket") if way in probe]
    return {named.get(port, port) for port in ports if isinstance(named.get(port, port), int)}


def matches(wanted: Message, facts: dict) -> bool:
    return (wanted.id in ("", facts["id"]) and (not wanted.HasField("state") or wanted.state.state == facts["state"])
            and all(facts["labels"].get(key) == value for key, value in wanted.label_selector.items()))


class Runtime(services.RuntimeServiceServicer, services.ImageServiceServicer):
    """`pod_of` finds a Pod by its UID: what an image does by default depends on its place in the Pod."""

    def __init__(self, path: Path, images: dict, pod_of: Callable[[str], dict]) -> None:
        self.images, self.pod_of, self.folder = images, pod_of, path.parent
        self.sandboxes: dict[str, Sandbox] = {}
        self.containers: dict[str, Container] = {}
        self.pulled: set[str] = set()
        self.server = grpc.server(ThreadPoolExecutor(64))
        services.add_RuntimeServiceServicer_to_server(self, self.server)
        services.add_ImageServiceServicer_to_server(self, self.server)
        self.server.add_insecure_port(f"unix://{path}")
        self.server.start()

    def close(self) -> None:
        for container in list(self.containers.values()):
            container.stop(0)
        self.server.stop(0)

    def declared(self, image: str, default: str = "runs") -> dict:
        acts = self.images.get(image, self.images.get(image.removesuffix(":latest"), default))
        return WORDS[acts] if isinstance(acts, str) else acts

    def find(self, table: dict, key: str, call: grpc.ServicerContext) -> Sandbox | Container:
        return table.get(key) or call.abort(grpc.StatusCode.NOT_FOUND, f"{key}: not found")

    def Version(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.VersionResponse(version="0.1.0", runtime_name="containerd", runtime_version="2.0.0", runtime_api_version="v1")

    def Status(self, request: Message, call: grpc.ServicerContext) -> Message:
        conditions = [cri.RuntimeCondition(type=kind, status=True) for kind in ("RuntimeReady", "NetworkReady")]
        return cri.StatusResponse(status=cri.RuntimeStatus(conditions=conditions))

    def RuntimeConfig(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.RuntimeConfigResponse(linux=cri.LinuxRuntimeConfiguration(cgroup_driver=cri.CGROUPFS))

    def RunPodSandbox(self, request: Message, call: grpc.ServicerContext) -> Message:
        sandbox = Sandbox(request.config)
        self.sandboxes[sandbox.id] = sandbox
        return cri.RunPodSandboxResponse(pod_sandbox_id=sandbox.id)

    def StopPodSandbox(self, request: Message, call: grpc.ServicerContext) -> Message:
        if sandbox := self.sandboxes.get(request.pod_sandbox_id):
            for container in [c for c in list(self.containers.values()) if c.sandbox is sandbox]:
                container.stop(0)
            sandbox.ready = False
        return cri.StopPodSandboxResponse()

    def RemovePodSandbox(self, request: Message, call: grpc.ServicerContext) -> Message:
        self.sandboxes.pop(request.pod_sandbox_id, None)
        return cri.RemovePodSandboxResponse()

    def PodSandboxStatus(self, request: Message, call: grpc.ServicerContext) -> Message:
        sandbox = self.find(self.sandboxes, request.pod_sandbox_id, call)
        linux = cri.LinuxPodSandboxStatus(namespaces=cri.Namespace(options=sandbox.config.linux.security_context.namespace_options))
        network = cri.PodSandboxNetworkStatus(ip=sandbox.address if sandbox.ready else "")
        return cri.PodSandboxStatusResponse(status=cri.PodSandboxStatus(**sandbox.facts(), network=network, linux=linux))

    def ListPodSandbox(self, request: Message, call: grpc.ServicerContext) -> Message:
        found = [sandbox.facts() for sandbox in list(self.sandboxes.values())]
        return cri.ListPodSandboxResponse(items=[cri.PodSandbox(**facts) for facts in found if matches(request.filter, facts)])

    def CreateContainer(self, request: Message, call: grpc.ServicerContext) -> Message:
        sandbox, config = self.find(self.sandboxes, request.pod_sandbox_id, call), request.config
        pod = self.pod_of(sandbox.config.metadata.uid)["spec"]
        spec = next(c for c in pod["containers"] + pod.get("initContainers", []) if c["name"] == config.metadata.name)
        lasts = (pod if spec in pod["containers"] else spec).get("restartPolicy") == "Always"
        acts = self.declared(spec["image"], "runs" if lasts else "succeeds")
        container = Container(sandbox, config, {"ports": probed_ports(spec)} | acts)
        self.containers[container.id] = container
        return cri.CreateContainerResponse(container_id=container.id)

    def StartContainer(self, request: Message, call: grpc.ServicerContext) -> Message:
        container = self.find(self.containers, request.container_id, call)
        container.started = time.time()
        container.ends, container.exit = container.started + container.acts.get("runsFor", FOR_EVER), container.acts.get("exit", 0)
        for port in container.acts["ports"]:
            threading.Thread(target=serve_probes, args=(container, port), daemon=True).start()
        return cri.StartContainerResponse()

    def StopContainer(self, request: Message, call: grpc.ServicerContext) -> Message:
        container = self.find(self.containers, request.container_id, call)
        container.stop(request.timeout)
        while container.state() == cri.CONTAINER_RUNNING:
            time.sleep(0.02)
        return cri.StopContainerResponse()

    def RemoveContainer(self, request: Message, call: grpc.ServicerContext) -> Message:
        self.containers.pop(request.container_id, None)
        return cri.RemoveContainerResponse()

    def ListContainers(self, request: Message, call: grpc.ServicerContext) -> Message:
        wanted = request.filter
        found = [(c.sandbox.id, c.facts()) for c in list(self.containers.values()) if wanted.pod_sandbox_id in ("", c.sandbox.id)]
        return cri.ListContainersResponse(
            containers=[cri.Container(pod_sandbox_id=sandbox, **facts) for sandbox, facts in found if matches(wanted, facts)])

    def ContainerStatus(self, request: Message, call: grpc.ServicerContext) -> Message:
        container = self.find(self.containers, request.container_id, call)
        status = cri.ContainerStatus(**container.facts(), started_at=nanos(container.started))
        if status.state == cri.CONTAINER_EXITED:
            out_of_memory = container.exit == "OOMKilled"
            status.finished_at, status.exit_code = nanos(container.ends), KILLED if out_of_memory else container.exit
            status.reason = "OOMKilled" if out_of_memory else "Error" if container.exit else "Completed"
        return cri.ContainerStatusResponse(status=status)

    def ExecSync(self, request: Message, call: grpc.ServicerContext) -> Message:
        """Exec probes and hooks: a command passes while the container is healthy."""
        return cri.ExecSyncResponse(exit_code=0 if self.find(self.containers, request.container_id, call).is_healthy() else 1)

    def ListContainerStats(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.ListContainerStatsResponse()

    def ListPodSandboxStats(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.ListPodSandboxStatsResponse()

    def ReopenContainerLog(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.ReopenContainerLogResponse()

    def image(self, name: str) -> cri.Image:
        return cri.Image(id=f"sha256:{digest(name)}", repo_tags=[name], size=1_000_000)

    def ListImages(self, request: Message, call: grpc.ServicerContext) -> Message:
        return cri.ListImagesResponse()

    def ImageStatus(self, request: Message, call: grpc.ServicerContext) -> Message:
        name = next((n for n in list(self.pulled) if request.image.image in (n, self.image(n).id)), None)
        return cri.ImageStatusResponse(image=self.image(name) if name else None)

    def PullImage(self, request: Message, call: grpc.ServicerContext) -> Message:
        name = request.image.image
        pull = self.declared(name).get("pull", 0)
        if pull == "fails":
            call.abort(grpc.StatusCode.NOT_FOUND, f'failed to pull and unpack image "{name}": not found')
        time.sleep(pull)
        self.pulled.add(name)
        return cri.PullImageResponse(image_ref=self.image(name).id)

    def ImageFsInfo(self, request: Message, call: grpc.ServicerContext) -> Message:
        usage = cri.FilesystemUsage(timestamp=nanos(time.time()), fs_id=cri.FilesystemIdentifier(mountpoint="/"),
                                    used_bytes=cri.UInt64Value(value=1), inodes_used=cri.UInt64Value(value=1))
        return cri.ImageFsInfoResponse(image_filesystems=[usage])
