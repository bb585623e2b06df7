//! The kubelets. No container runs: a Pod's image says how it behaves, and each stage takes half a second.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::apiserver::{ApiResult, DeleteOptions, Patch};
use crate::base::time::{millis, seconds};
use crate::base::{SortedMap, SortedSet, Table, Text, Time, Value, list, map};
use crate::object::{Key, Kind, Lookup, Object, Pod, Quantity, Uid, condition};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, ChangeKind, Part};

const STAGE: Duration = millis(500);
const REACTION: Duration = millis(10);
/// Real Pods do not start or stop in the same instant, and controllers see them one by one.
const STAGGER: Duration = millis(8);
const MOST_STAGGERED: u32 = 8;
/// Between reporting that a Pod has stopped and deleting it.
const CLEAN_UP: Duration = millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Runs,
    Succeeds,
    Fails,
    NeverReady,
    PullFails,
    Crashes,
    SlowToStop,
}

impl Behaviour {
    pub const NAMED: [(&str, Self); 7] = [
        ("runs", Self::Runs),
        ("succeeds", Self::Succeeds),
        ("fails", Self::Fails),
        ("never-ready", Self::NeverReady),
        ("pull-fails", Self::PullFails),
        ("crashes", Self::Crashes),
        ("slow-to-stop", Self::SlowToStop),
    ];

    /// As a Pod's status tells it. None if its containers have not started.
    pub fn shown_by(pod: &Pod) -> Option<Self> {
        match (pod.phase(), pod.waiting_container().at("state.waiting.reason").str()) {
            ("Succeeded", _) => Some(Self::Succeeds),
            ("Failed", _) => Some(Self::Fails),
            _ if pod.is_ready() => Some(Self::Runs),
            (_, reason) if Pod::PULL_FAILURES.contains(&reason) => Some(Self::PullFails),
            (_, "CrashLoopBackOff") => Some(Self::Crashes),
            // The node controller takes readiness from the Pods of a lost node, and leaves their containers' alone.
            ("Running", _) if condition::holds(pod.status(), "ContainersReady") => Some(Self::Runs),
            ("Running", _) => Some(Self::NeverReady),
            _ => None,
        }
    }
}

/// What is true on the nodes, whatever the API says.
#[derive(Default)]
pub struct Machines {
    pub images: SortedMap<Text, Behaviour>,
    /// When each sent its last heartbeat.
    pub stopped_nodes: SortedMap<Text, Time>,
    pub unready_pods: SortedSet<Uid>,
    /// The Pods of a snapshot, as it had them. Each stays so until it is deleted or gets another image.
    pub found_pods: SortedMap<Uid, Pod>,
    /// The CPU that each workload's Pods use together.
    pub loads: SortedMap<Key, Quantity>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Creating,
    Behaves(Behaviour),
    Stopped,
}

impl Stage {
    fn shown_by(pod: &Pod) -> Self {
        Behaviour::shown_by(pod).map_or(Self::Creating, Self::Behaves)
    }
}

fn images_of(pod: &Pod) -> impl Iterator<Item = &Value> {
    pod.spec()["initContainers"].items().iter().chain(pod.containers()).map(|container| &container["image"])
}

struct Sandbox {
    started: Time,
    told_to_stop: Option<Time>,
    reported: Option<Stage>,
    address: Option<Text>,
}

pub struct Kubelet {
    machines: Rc<RefCell<Machines>>,
    sandboxes: Table<Uid, Sandbox>,
    addresses_given: usize,
    /// When it last heard of a Pod, and of how many it had heard just before.
    burst: (Time, u32),
}

impl Controller for Kubelet {
    fn actor(&self) -> Actor {
        Actor::Kubelet
    }

    fn works_alone(&self) -> bool {
        false
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::POD if seen.is_removal() => drop(self.sandboxes.swap_remove(&object.uid())),
            Kind::POD if object.spec()["nodeName"].exists() && has_new_orders(seen) => {
                let (last, count) = self.burst;
                // A burst lasts until its last Pod's turn, so that a later order does not overtake it.
                self.burst = (
                    seen.now,
                    if seen.now.since(last) < STAGGER * (count + 1) { (count + 1) % MOST_STAGGERED } else { 0 },
                );
                seen.queue_after(object.key(), REACTION + STAGGER * self.burst.1);
            }
            Kind::NODE if seen.change == ChangeKind::Added => {
                seen.queue_all(seen.cache.lookup(&Lookup::PodsOnNode(object.name().into())).map(Object::key));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let pod = match cx.cache.get(key) {
            Some(node) if node.kind == Kind::NODE => return report_return(cx, node),
            Some(pod) => Pod::from(pod),
            None => return Ok(()),
        };
        let machines = self.machines.borrow();
        if machines.stopped_nodes.contains_key(pod.node())
            || cx.cache.get(&Key::new(Kind::NODE, "", pod.node())).is_none()
        {
            return Ok(());
        }
        let found = machines.found_pods.get(&pod.uid());
        let address = found.map(|found| Text::from(found.ip())).filter(|address| !address.is_empty());
        let fresh = Sandbox { started: cx.now, told_to_stop: None, reported: found.map(Stage::shown_by), address };
        let sandbox = self.sandboxes.entry(pod.uid()).or_insert(fresh);
        let stage = sandbox.stage(cx, &pod, &machines);
        let is_ready = stage == Stage::Behaves(Behaviour::Runs);
        if sandbox.reported.replace(stage) == Some(stage) && (pod.is_ready() == is_ready || pod.is_terminating()) {
            return if stage == Stage::Stopped { remove(cx, &pod) } else { Ok(()) };
        }
        if stage != Stage::Creating && sandbox.address.is_none() {
            let host = self.addresses_given % 60_000;
            sandbox.address = Some(format!("10.244.{}.{}", host / 250, host % 250 + 2).into());
            self.addresses_given += 1;
        }
        if !pod.is_finished() {
            let status = status_at(stage, &pod, sandbox.address.as_ref(), cx.now);
            let patch = Patch::Strategic(map! { "metadata" => map! { "uid" => pod.uid() }, "status" => status });
            Context::unless_gone(cx.api().patch(key, &patch, Part::Status))?;
        }
        if stage == Stage::Stopped {
            cx.again_after(CLEAN_UP);
        }
        Ok(())
    }
}

fn has_new_orders(seen: &Seen<'_>) -> bool {
    let is_own_deletion = seen.old.is_some_and(|old| old.is_terminating() && Pod::from(old).is_finished());
    !is_own_deletion && (seen.touches(Object::spec) || seen.touches(|pod| &pod.meta()["deletionGracePeriodSeconds"]))
}

fn remove(cx: &mut Context<'_>, pod: &Pod) -> ApiResult<()> {
    if pod.meta()["deletionGracePeriodSeconds"].int() == 0 {
        return Ok(());
    }
    let at_once = DeleteOptions { propagation: None, grace_seconds: Some(0), uid: Some(pod.uid()) };
    Context::unless_gone(cx.api().delete(&pod.key(), &at_once))
}

impl Kubelet {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            sandboxes: Table::default(),
            addresses_given: 0,
            burst: (Time::default(), 0),
        }
    }
}

impl Sandbox {
    /// Where the Pod is now. Sets a timer for the next stage.
    fn stage(&mut self, cx: &mut Context<'_>, pod: &Pod, machines: &Machines) -> Stage {
        use Behaviour::{Crashes, Fails, NeverReady, Runs, SlowToStop, Succeeds};
        let restarts = pod.spec()["restartPolicy"].str();
        let named = pod.containers().iter().find_map(|container| machines.images.get(container["image"].str()));
        let behaviour = named.copied().unwrap_or(if restarts == "Always" { Runs } else { Succeeds });
        let now = cx.now;
        let mut is_before = |moment: Time| {
            if now < moment {
                cx.again_at(moment);
            }
            now < moment
        };
        if pod.is_terminating() {
            let needed =
                if behaviour == SlowToStop { seconds(pod.meta()["deletionGracePeriodSeconds"].int()) } else { STAGE };
            if !is_before(*self.told_to_stop.get_or_insert(now) + needed) {
                return Stage::Stopped;
            }
        }
        if let Some(found) = machines.found_pods.get(&pod.uid()).filter(|found| images_of(found).eq(images_of(pod))) {
            return match Stage::shown_by(found) {
                Stage::Behaves(Runs | NeverReady) if machines.unready_pods.contains(&pod.uid()) => {
                    Stage::Behaves(NeverReady)
                }
                Stage::Behaves(NeverReady) => Stage::Behaves(Runs),
                other => other,
            };
        }
        Stage::Behaves(match behaviour {
            _ if is_before(self.started + STAGE) => return Stage::Creating,
            Succeeds | Fails if is_before(self.started + STAGE * 2) => Runs,
            Fails if restarts != "Never" => Crashes,
            Succeeds if restarts == "Always" => Crashes,
            Runs | SlowToStop if machines.unready_pods.contains(&pod.uid()) => NeverReady,
            SlowToStop => Runs,
            other => other,
        })
    }
}

/// A kubelet that is back answers the conditions that the node controller set to Unknown.
fn report_return(cx: &mut Context<'_>, node: &Object) -> ApiResult<()> {
    let mut status = node.status().clone();
    for unknown in node.status()["conditions"].items().iter().filter(|it| it["status"].str() == "Unknown") {
        let (state, reason) = match unknown["type"].str() {
            "Ready" => ("True", "KubeletReady"),
            "MemoryPressure" => ("False", "KubeletHasSufficientMemory"),
            "DiskPressure" => ("False", "KubeletHasNoDiskPressure"),
            "PIDPressure" => ("False", "KubeletHasSufficientPID"),
            _ => continue,
        };
        let answer = condition::new(unknown["type"].str(), state, reason, "", cx.now);
        condition::set(&mut status, answer.with("lastHeartbeatTime", cx.now));
    }
    cx.update_status(node, status).map(drop)
}

fn status_at(stage: Stage, pod: &Pod, address: Option<&Text>, now: Time) -> Value {
    let waiting = |reason: &str| map! { "waiting" => map! { "reason" => reason } };
    let ended = |code: i64, reason: &str| {
        map! { "terminated" => map! { "exitCode" => code, "reason" => reason, "startedAt" => now, "finishedAt" => now } }
    };
    let (phase, state) = match stage {
        Stage::Creating => ("Pending", waiting("ContainerCreating")),
        Stage::Behaves(Behaviour::PullFails) => ("Pending", waiting("ImagePullBackOff")),
        Stage::Behaves(Behaviour::Crashes) => ("Running", waiting("CrashLoopBackOff")),
        Stage::Behaves(Behaviour::Succeeds) => ("Succeeded", ended(0, "Completed")),
        Stage::Stopped if pod.spec()["restartPolicy"].str() == "Always" => ("Succeeded", ended(0, "Completed")),
        Stage::Behaves(Behaviour::Fails) | Stage::Stopped => ("Failed", ended(1, "Error")),
        Stage::Behaves(_) => ("Running", map! { "running" => map! { "startedAt" => now } }),
    };
    let ready = stage == Stage::Behaves(Behaviour::Runs);
    let container = |container: &Value| {
        map! {
            "name" => &container["name"], "image" => &container["image"], "imageID" => "",
            "ready" => ready, "restartCount" => 0, "state" => &state,
        }
    };
    let conditions =
        ["Ready", "ContainersReady"].map(|kind| condition::new(kind, condition::spelled(ready), "", "", now));
    map! {
        "phase" => phase,
        "startTime" => Time::of(&pod.status()["startTime"]).unwrap_or(now),
        "conditions" => conditions.to_vec(),
        "containerStatuses" => pod.containers().iter().map(container).collect::<Value>(),
        "podIP" => address,
        "podIPs" => address.map(|address| list![map! { "ip" => address }]),
    }
}
