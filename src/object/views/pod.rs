use super::{node_matches, view};
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time, Value};
use crate::object::{Key, Kind, Object, Quantity, condition};

view!(Pod);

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

    /// The status of the first container that waits for more than its turn, or null.
    pub fn waiting_container(&self) -> &Value {
        let all = ["initContainerStatuses", "containerStatuses"]
            .into_iter()
            .flat_map(|list| self.status()[list].items());
        let mut held = all.filter(|it| {
            !["", "ContainerCreating", "PodInitializing"]
                .contains(&it.at("state.waiting.reason").str())
        });
        held.next().unwrap_or(&Value::Null)
    }

    pub fn node(&self) -> &str {
        self.spec()["nodeName"].str()
    }

    pub fn ip(&self) -> &str {
        self.status()["podIP"].str()
    }

    pub fn containers(&self) -> &[Value] {
        self.spec()["containers"].items()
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
        self.spec()["volumes"].items().iter().filter_map(|volume| {
            match volume.at("persistentVolumeClaim.claimName").as_str() {
                Some(name) => Some(self.sibling(Kind::CLAIM, name)),
                None if volume["ephemeral"].exists() => Some(self.sibling(
                    Kind::CLAIM,
                    &format!("{}-{}", self.name(), volume["name"].str()),
                )),
                None => None,
            }
        })
    }

    /// What the scheduler reserves: containers and sidecars together, or the largest init container if that is more.
    pub fn requests(&self) -> Resources {
        fn add(total: &mut Resources, amounts: &Value) {
            for (name, amount) in amounts.entries() {
                *total.entry(name.clone()).or_default() += Quantity::of(amount).millis();
            }
        }
        let (mut running, mut peak) = (Resources::new(), Resources::new());
        for container in self.spec()["initContainers"].items() {
            let mut with_it = running.clone();
            add(&mut with_it, container.at("resources.requests"));
            for (name, amount) in &with_it {
                peak.insert(name.clone(), *amount.max(peak.get(name).unwrap_or(&0)));
            }
            if container["restartPolicy"].str() == "Always" {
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
        self.spec()["tolerations"].items().iter().any(|toleration| {
            let covers =
                |field: &str| toleration[field].is_empty() || toleration[field] == taint[field];
            covers("effect")
                && covers("key")
                && (toleration["operator"].str() == "Exists"
                    || toleration["value"].str() == taint["value"].str())
        })
    }

    pub fn is_repelled_by(&self, node: &Object) -> bool {
        node.spec()["taints"]
            .items()
            .iter()
            .any(|taint| taint["effect"].str() != "PreferNoSchedule" && !self.tolerates(taint))
    }

    /// By `nodeSelector` and required node affinity.
    pub fn selects(&self, node: &Object) -> bool {
        self.spec()["nodeSelector"]
            .entries()
            .iter()
            .all(|(key, value)| node.labels()[&**key] == *value)
            && node_matches(
                self.spec()
                    .at("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"),
                node,
            )
    }

    /// The STATUS column of `kubectl get pods`.
    pub fn summary(&self) -> String {
        let states = self.status()["containerStatuses"]
            .items()
            .iter()
            .map(|container| &container["state"]);
        let reason = states
            .flat_map(|state| [state.at("waiting.reason"), state.at("terminated.reason")])
            .find(|reason| reason.exists());
        let gated =
            condition::find(self.status(), "PodScheduled")["reason"].str() == "SchedulingGated";
        match reason {
            _ if self.is_terminating() && !self.is_finished() => "Terminating".into(),
            _ if self.phase() == "Pending"
                && self.status()["initContainerStatuses"].exists()
                && !condition::holds(self.status(), "Initialized") =>
            {
                self.initialization()
            }
            // One container of several may have done its work.
            Some(reason) if !self.is_ready() => reason.str().into(),
            None if gated => "SchedulingGated".into(),
            _ => self.status()["reason"].str_or(self.phase()).into(),
        }
    }

    /// Only a snapshot's Pods report on their init containers.
    fn initialization(&self) -> String {
        let is_done = |it: &&Value| {
            it.at("state.terminated.exitCode").as_int() == Some(0) || it["ready"].is_true()
        };
        let statuses = &self.status()["initContainerStatuses"];
        let done = statuses.items().iter().take_while(is_done).count();
        match statuses[done]
            .at("state.terminated.reason")
            .str_or(statuses[done].at("state.waiting.reason").str())
        {
            "" | "PodInitializing" => format!(
                "Init:{done}/{}",
                self.spec()["initContainers"].items().len()
            ),
            reason => format!("Init:{reason}"),
        }
    }
}
