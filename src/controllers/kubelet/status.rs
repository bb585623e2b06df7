//! What a kubelet reports of a Pod: its phase, its conditions and each container's state.

use super::Turn;
use super::container::{Container, Ended, Role};
use super::stop::OVERDUE;
use super::worker::Worker;
use crate::apiserver::{ApiResult, Patch};
use crate::base::{Time, Value, list, map};
use crate::object::{Pod, condition};
use crate::runtime::Context;
use crate::trace::Subresource;

/// In the order in which they are listed, after those of others.
const CONDITIONS: [&str; 5] = [
    "PodReadyToStartContainers",
    "Initialized",
    "Ready",
    "ContainersReady",
    "PodScheduled",
];

/// Whether a condition holds, with its reason and its message.
type Verdict = (bool, &'static str, String);

fn terminated(ended: Ended) -> Value {
    let (code, reason) = (ended.exit.code(), ended.exit.reason());
    map! { "terminated" => map! { "exitCode" => code, "reason" => reason, "startedAt" => ended.started, "finishedAt" => ended.at } }
}

fn naming<'a>(lead: &str, containers: impl Iterator<Item = &'a Container>) -> Option<String> {
    let names: Vec<&str> = containers.map(|container| &*container.name).collect();
    (!names.is_empty()).then(|| format!("containers with {lead} status: [{}]", names.join(" ")))
}

impl Worker {
    /// Writes nothing if the status says so already.
    pub(super) fn report(&self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        let key = turn.pod.key();
        // Others write conditions too, and the cache may not show the latest.
        let mut client = turn.cx.api();
        client.audits_reads = false;
        let live = client.get(&key).ok().and_then(|object| Pod::of(&object));
        let Some(live) = live.filter(|live| live.uid() == turn.pod.uid() && !live.is_finished())
        else {
            return Ok(());
        };
        let is_held_unready = turn.machines.unready_pods.contains(&live.uid());
        let status = self.status(&live, is_held_unready, turn.now);
        let changes: Value = status
            .entries()
            .iter()
            .filter(|(field, value)| live.status().get(field) != Some(value))
            .cloned()
            .collect();
        if changes.is_empty() {
            return Ok(());
        }
        let patch = Patch::Merge(map! { "status" => changes });
        let reply = turn.cx.api().patch(&key, &patch, Subresource::Status);
        turn.cx.carry_on();
        Context::unless_gone(reply)
    }

    fn is_overdue(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.is_overdue)
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Container> {
        self.containers
            .iter()
            .filter(move |container| container.role == role)
    }

    fn phase(&self) -> &'static str {
        if !self.is_done {
            let has_begun = self.with_role(Role::Main).all(|main| main.run.is_some());
            if has_begun { "Running" } else { "Pending" }
        } else if !self.is_overdue() && self.with_role(Role::Main).all(Container::has_succeeded) {
            "Succeeded"
        } else {
            "Failed"
        }
    }

    fn status(&self, pod: &Pod, is_held_unready: bool, now: Time) -> Value {
        let is_ready = |container: &Container| match container.role {
            Role::Init => container.has_succeeded(),
            _ => !is_held_unready && container.is_ready(pod),
        };
        let (mut init, mut main) = (Vec::new(), Vec::new());
        for container in &self.containers {
            let list = if container.role == Role::Main {
                &mut main
            } else {
                &mut init
            };
            list.push(self.container_status(container, pod, is_ready(container)));
        }
        let has_failed_its_deadline = self.is_overdue() && self.is_done;
        map! {
            "phase" => self.phase(),
            "reason" => has_failed_its_deadline.then_some("DeadlineExceeded"),
            "message" => has_failed_its_deadline.then_some(OVERDUE),
            "observedGeneration" => pod.generation(),
            "startTime" => pod.started().unwrap_or(self.admitted),
            "conditions" => self.conditions(pod, &is_ready, now),
            "initContainerStatuses" => (!init.is_empty()).then_some(init),
            "containerStatuses" => main,
            "podIP" => self.address.as_ref(),
            "podIPs" => self.address.as_ref().map(|address| list![map! { "ip" => address }]),
        }
    }

    fn container_status(&self, container: &Container, pod: &Pod, is_ready: bool) -> Value {
        let fault = container.fault.as_ref().filter(|_| self.ending.is_none());
        let mut last = container.earlier;
        let state = match (&container.run, fault) {
            (Some(run), _) if !run.is_over => {
                map! { "running" => map! { "startedAt" => run.started } }
            }
            (_, Some(fault)) => {
                last = container.ended();
                map! { "waiting" => map! { "reason" => fault.reason, "message" => &fault.message } }
            }
            (Some(run), None) => run.ended().map(terminated).into(),
            (None, None) if self.is_done && self.is_initialized => {
                let message = "The container could not be located when the pod was terminated";
                map! { "terminated" => map! { "exitCode" => 137, "reason" => "ContainerStatusUnknown", "message" => message } }
            }
            (None, None) => {
                let reason = if pod.init_containers().is_empty() {
                    "ContainerCreating"
                } else {
                    "PodInitializing"
                };
                map! { "waiting" => map! { "reason" => reason } }
            }
        };
        map! {
            "name" => &container.name,
            "image" => container.run.as_ref().map_or(&container.image, |run| &run.image),
            "imageID" => "",
            "ready" => is_ready,
            "started" => container.has_started(),
            "restartCount" => container.restarts,
            "state" => state,
            "lastState" => last.map_or_else(Value::empty_map, terminated),
        }
    }

    fn conditions(
        &self,
        pod: &Pod,
        is_ready: &dyn Fn(&Container) -> bool,
        now: Time,
    ) -> Vec<Value> {
        let containers_ready = self.containers_ready(is_ready);
        let verdicts = [
            (self.address.is_some() && !self.is_done, "", String::new()),
            self.initialized(),
            with_gates(pod, containers_ready.clone()),
            containers_ready,
            (true, "", String::new()),
        ];
        let known = pod.conditions().items();
        let mut conditions: Vec<Value> = known
            .iter()
            .filter(|it| !CONDITIONS.contains(&it["type"].str()))
            .cloned()
            .collect();
        for (kind, (holds, reason, message)) in CONDITIONS.into_iter().zip(verdicts) {
            let (old, state) = (
                condition::find(pod.status(), kind),
                condition::spelled(holds),
            );
            let is_unchanged = old["status"].str() == state;
            let is_current = old["observedGeneration"].int() == pod.generation();
            if is_unchanged
                && is_current
                && old["reason"].str() == reason
                && old["message"].str() == message
            {
                conditions.push(old.clone());
                continue;
            }
            let mut new = condition::new(kind, state, reason, &message, now)
                .with("observedGeneration", pod.generation());
            if is_unchanged {
                new.set("lastTransitionTime", &old["lastTransitionTime"]);
            }
            conditions.push(new);
        }
        conditions
    }

    fn initialized(&self) -> Verdict {
        let is_incomplete = |container: &&Container| match container.role {
            Role::Init => !container.has_succeeded(),
            Role::Sidecar => !container.has_started(),
            Role::Main => false,
        };
        match naming("incomplete", self.containers.iter().filter(is_incomplete)) {
            Some(message) if !self.is_initialized => (false, "ContainersNotInitialized", message),
            _ if self.phase() == "Succeeded" => (true, "PodCompleted", String::new()),
            _ => (true, "", String::new()),
        }
    }

    fn containers_ready(&self, is_ready: &dyn Fn(&Container) -> bool) -> Verdict {
        let unready = self
            .containers
            .iter()
            .filter(|container| container.role != Role::Init && !is_ready(container));
        if self.phase() == "Succeeded" {
            (false, "PodCompleted", String::new())
        } else if self.is_done || self.is_overdue() {
            (false, "PodFailed", String::new())
        } else if let Some(message) = naming("unready", unready) {
            (false, "ContainersNotReady", message)
        } else {
            (true, "", String::new())
        }
    }
}

impl Container {
    pub fn is_ready(&self, pod: &Pod) -> bool {
        self.running().is_some_and(|run| {
            run.probers.is_ready() && !run.acts.is_never_ready_without_probe(self.spec(pod))
        })
    }
}

fn with_gates(pod: &Pod, containers_ready: Verdict) -> Verdict {
    let complaint = |(gate, state): (&str, &str)| match state {
        "" => format!("corresponding condition of pod readiness gate {gate:?} does not exist."),
        _ => format!("the status of pod readiness gate {gate:?} is not \"True\", but {state}"),
    };
    let closed: Vec<String> = pod.closed_gates().map(complaint).collect();
    if containers_ready.0 && !closed.is_empty() {
        (false, "ReadinessGatesNotReady", closed.join(", "))
    } else {
        containers_ready
    }
}
