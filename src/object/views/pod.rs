use super::{ContainerStatus, Node, node_matches, view};
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time, Value};
use crate::object::{Key, Kind, Object, Quantity, condition, configuration};

view! {
    Pod: Object for POD {
        containers: &[Value] = spec.containers,
        init_containers: &[Value] = spec.initContainers,
        volumes: &[Value] = spec.volumes,
        restart_policy: &str = spec.restartPolicy,
        grace_period_seconds: i64 = spec.terminationGracePeriodSeconds,
        hostname: Option<&str> = spec.hostname,
        active_deadline_seconds: Option<i64> = spec.activeDeadlineSeconds,
        readiness_gates: &[Value] = spec.readinessGates,
        pull_secrets: &[Value] = spec.imagePullSecrets,
        operating_system: Option<&str> = spec.os.name,
        nominated_node: &str = status.nominatedNodeName,
        /// Why it has failed as a whole, such as `Evicted`.
        reason: &str = status.reason,
        message: &str = status.message,
        subdomain: &str = spec.subdomain,
        name_prefix: Option<&str> = metadata.generateName,
        uses_host_network: bool = spec.hostNetwork,
        /// Like `node`, to keep.
        node_name: Text = spec.nodeName,
        scheduler_name: &str = spec.schedulerName,
        scheduling_gates: &[Value] = spec.schedulingGates,
        priority: i64 = spec.priority,
        preemption_policy: &str = spec.preemptionPolicy,
        tolerations: &[Value] = spec.tolerations,
        node_selector: &Value = spec.nodeSelector,
        affinity: &Value = spec.affinity,
        required_nodes: &Value = spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution,
        preferred_nodes: &[Value] = spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution,
        pod_affinity: &Value = spec.affinity.podAffinity,
        pod_anti_affinity: &Value = spec.affinity.podAntiAffinity,
        spread_constraints: &[Value] = spec.topologySpreadConstraints,
        ip: &str = status.podIP,
        started: Option<Time> = status.startTime,
        container_statuses: &[Value] = status.containerStatuses,
        init_container_statuses: &[Value] = status.initContainerStatuses,
    }
}

/// Amounts by resource name, in thousandths.
pub type Resources = SortedMap<Text, i128>;

impl Pod {
    pub const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
    pub const PULL_FAILURES: [&str; 4] = [
        "ImagePullBackOff",
        "ErrImagePull",
        "ErrImageNeverPull",
        "InvalidImageName",
    ];

    /// An empty one, in the namespace of `beside`.
    pub fn named(beside: &Object, name: &str) -> Self {
        Self(Object::new(&beside.sibling(Kind::POD, name)))
    }

    /// The status of the first container that waits for more than its turn, or null.
    pub fn waiting_container(&self) -> &Value {
        self.statuses()
            .find(|container| container.is_held())
            .map_or(&Value::Null, |container| container.0)
    }

    pub fn node(&self) -> &str {
        self.spec()["nodeName"].str()
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.phase(), "Succeeded" | "Failed")
    }

    /// What a ReplicaSet counts.
    pub fn is_active(&self) -> bool {
        !self.is_finished() && !self.is_terminating()
    }

    pub fn is_ready(&self) -> bool {
        condition::holds(self.status(), "Ready")
    }

    pub fn ready_since(&self) -> Option<Time> {
        Time::of(&condition::find(self.status(), "Ready")["lastTransitionTime"])
            .filter(|_| self.is_ready())
    }

    /// When it will have been Ready for `min_ready_seconds`.
    pub fn available_at(&self, min_ready_seconds: i64) -> Option<Time> {
        self.ready_since()
            .map(|since| since + seconds(min_ready_seconds))
    }

    pub fn is_available(&self, min_ready_seconds: i64, now: Time) -> bool {
        self.is_ready()
            && (min_ready_seconds == 0
                || self
                    .available_at(min_ready_seconds)
                    .is_some_and(|at| at <= now))
    }

    pub fn is_unschedulable(&self) -> bool {
        condition::find(self.status(), "PodScheduled")["reason"].str() == "Unschedulable"
    }

    pub fn claims(&self) -> impl Iterator<Item = Key> {
        self.volumes()
            .iter()
            .filter_map(|volume| self.claim_for(volume))
    }

    pub fn mounted_claims(&self) -> impl Iterator<Item = Key> {
        configuration::mounted_volumes(self.spec()).filter_map(|volume| self.claim_for(volume))
    }

    pub fn claim_for(&self, volume: &Value) -> Option<Key> {
        match volume.at("persistentVolumeClaim.claimName").as_str() {
            Some(name) => Some(self.sibling(Kind::CLAIM, name)),
            None if volume["ephemeral"].exists() => Some(self.sibling(
                Kind::CLAIM,
                &format!("{}-{}", self.name(), volume["name"].str()),
            )),
            None => None,
        }
    }

    /// Of an init container.
    pub fn is_sidecar(container: &Value) -> bool {
        container["restartPolicy"].str() == "Always"
    }

    /// The spec of a container or an init container, or null.
    pub fn container(&self, name: &str) -> &Value {
        configuration::containers_in(self.spec())
            .find(|container| container["name"].str() == name)
            .unwrap_or(&Value::Null)
    }

    /// Those of the init containers come first.
    pub fn all_container_statuses(&self) -> impl Iterator<Item = &Value> {
        self.init_container_statuses()
            .iter()
            .chain(self.container_statuses())
    }

    pub fn statuses(&self) -> impl Iterator<Item = ContainerStatus<'_>> {
        self.all_container_statuses().map(ContainerStatus)
    }

    pub fn restarts(&self) -> i64 {
        self.statuses().map(ContainerStatus::restarts).sum()
    }

    pub fn images(&self) -> impl Iterator<Item = &str> {
        configuration::containers_in(self.spec()).map(|container| container["image"].str())
    }

    pub fn host_ports(&self) -> impl Iterator<Item = &Value> {
        let sidecars = self
            .init_containers()
            .iter()
            .filter(|container| Self::is_sidecar(container));
        let ports = sidecars
            .chain(self.containers())
            .flat_map(|container| container["ports"].items());
        ports.filter(|port| port["hostPort"].int() > 0)
    }

    /// Each readiness gate that is not True, with the status of its condition.
    pub fn closed_gates(&self) -> impl Iterator<Item = (&str, &str)> {
        let gates = self
            .readiness_gates()
            .iter()
            .map(|gate| gate["conditionType"].str());
        gates
            .map(|gate| (gate, condition::find(self.status(), gate)["status"].str()))
            .filter(|(_, state)| *state != "True")
    }

    /// What the scheduler reserves: containers and sidecars together, or the largest init container if that is more.
    pub fn requests(&self) -> Resources {
        fn add(total: &mut Resources, amounts: &Value) {
            for (name, amount) in amounts.entries() {
                *total.entry(name.clone()).or_default() += Quantity::of(amount).millis();
            }
        }
        let (mut running, mut peak) = (Resources::new(), Resources::new());
        for container in self.init_containers() {
            let mut with_it = running.clone();
            add(&mut with_it, container.at("resources.requests"));
            for (name, amount) in &with_it {
                peak.insert(name.clone(), *amount.max(peak.get(name).unwrap_or(&0)));
            }
            if Self::is_sidecar(container) {
                running = with_it;
            }
        }
        self.containers()
            .iter()
            .for_each(|container| add(&mut running, container.at("resources.requests")));
        for (name, amount) in peak {
            let total = running.entry(name).or_default();
            *total = amount.max(*total);
        }
        for (name, amount) in self.spec().at("resources.requests").entries() {
            running.insert(name.clone(), Quantity::of(amount).millis());
        }
        add(&mut running, &self.spec()["overhead"]);
        running
    }

    pub fn tolerates(&self, taint: &Value) -> bool {
        self.tolerations().iter().any(|toleration| {
            let covers =
                |field: &str| toleration[field].is_empty() || toleration[field] == taint[field];
            covers("effect")
                && covers("key")
                && (toleration["operator"].str() == "Exists"
                    || toleration["value"].str() == taint["value"].str())
        })
    }

    pub fn is_repelled_by(&self, node: &Node) -> bool {
        node.taints()
            .iter()
            .any(|taint| taint["effect"].str() != "PreferNoSchedule" && !self.tolerates(taint))
    }

    pub fn chooses_nodes(&self) -> bool {
        !self.node_selector().is_empty() || self.required_nodes().exists()
    }

    /// By `nodeSelector` and required node affinity.
    pub fn selects(&self, node: &Object) -> bool {
        self.node_selector()
            .entries()
            .iter()
            .all(|(key, value)| node.labels()[&**key] == *value)
            && node_matches(self.required_nodes(), node)
    }

    /// The STATUS column of `kubectl get pods`.
    pub fn summary(&self) -> String {
        if self.is_terminating() && !self.is_finished() {
            return "Terminating".into();
        }
        let initialization = self.initialization();
        let of_containers = if initialization.is_none() || self.is_initialized() {
            self.state_of_containers()
        } else {
            None
        };
        let is_gated =
            condition::find(self.status(), "PodScheduled")["reason"].str() == "SchedulingGated";
        let of_pod = if is_gated {
            "SchedulingGated"
        } else {
            self.status()["reason"].str_or(self.phase())
        };
        of_containers
            .or(initialization)
            .unwrap_or_else(|| of_pod.into())
    }

    pub fn is_initialized(&self) -> bool {
        condition::holds(self.status(), "Initialized")
    }

    /// The position and status of the first init container that holds up those after it.
    pub fn unfinished_init_container(&self) -> Option<(usize, &Value)> {
        self.init_container_statuses()
            .iter()
            .enumerate()
            .find(|(_, status)| {
                let has_started = status["started"].is_true()
                    && Self::is_sidecar(self.container(status["name"].str()));
                status.at("state.terminated.exitCode").as_int() != Some(0) && !has_started
            })
    }

    fn initialization(&self) -> Option<String> {
        let (position, status) = self.unfinished_init_container()?;
        Some(
            match state_reason(status).filter(|reason| reason != "PodInitializing") {
                Some(reason) => format!("Init:{reason}"),
                None => format!("Init:{position}/{}", self.init_containers().len()),
            },
        )
    }

    /// The first container that waits or has ended speaks for the Pod, unless it has only done its work.
    fn state_of_containers(&self) -> Option<String> {
        let statuses = self.container_statuses();
        let reason = statuses.iter().find_map(state_reason)?;
        if reason != "Completed" {
            return Some(reason);
        }
        let has_running = statuses
            .iter()
            .any(|status| status["ready"].is_true() && status.at("state.running").exists());
        let failed = statuses
            .iter()
            .find(|status| status.at("state.terminated.exitCode").int() != 0);
        if has_running && self.is_ready() {
            Some("Running".into())
        } else if let Some(failed) = failed {
            state_reason(failed)
        } else {
            Some(if has_running {
                "NotReady".into()
            } else {
                reason
            })
        }
    }
}

/// Of a container that waits or has ended.
fn state_reason(status: &Value) -> Option<String> {
    let (waiting, ended) = (status.at("state.waiting"), status.at("state.terminated"));
    match (
        waiting["reason"].str_or(ended["reason"].str()),
        ended["signal"].int(),
    ) {
        ("", _) if ended.is_null() => None,
        ("", 0) => Some(format!("ExitCode:{}", ended["exitCode"].int())),
        ("", signal) => Some(format!("Signal:{signal}")),
        (reason, _) => Some(reason.into()),
    }
}

/// The port that a probe or a hook calls. None for a command. The error is a name that the container does not declare.
pub fn probed_port<'a>(handler: &'a Value, container: &Value) -> Option<Result<i64, &'a str>> {
    let port = ["httpGet", "tcpSocket", "grpc"]
        .iter()
        .map(|way| &handler[*way]["port"])
        .find(|port| port.exists())?;
    let named = || container["ports"].find("name", port.str())["containerPort"].as_int();
    Some(
        port.as_int()
            .or_else(named)
            .or_else(|| port.str().parse().ok())
            .ok_or(port.str()),
    )
}

/// Whether two containers' ports want the same port of a node.
pub fn ports_clash(a: &Value, b: &Value) -> bool {
    let addresses = [a, b].map(|port| port["hostIP"].str_or("0.0.0.0"));
    a["hostPort"] == b["hostPort"]
        && a["protocol"] == b["protocol"]
        && (addresses[0] == addresses[1] || addresses.contains(&"0.0.0.0"))
}

/// Empty for a Pod that has none, and for any other object.
pub fn node_name_of(object: &Object) -> &str {
    object.spec()["nodeName"].str()
}
