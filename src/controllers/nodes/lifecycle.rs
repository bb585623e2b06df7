//! The node controller: notices silence, and turns a node's conditions into taints.
//!
//! Heartbeats are not written. The controller is told when they stopped, and sets a timer.

use std::cell::RefCell;
use std::rc::Rc;

use super::outage::Pace;
use super::{all_nodes, pods_on};
use crate::apiserver::{ApiResult, Patch};
use crate::base::time::seconds;
use crate::base::{SortedMap, SortedSet, Text, Time, map};
use crate::controllers::Machines;
use crate::object::{Key, Kind, Node, Pod, condition};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, ChangeKind, NodeWhy, Subresource, Why};

const GRACE_SECONDS: i64 = 50;
const PREFIX: &str = "node.kubernetes.io/";
/// The conditions that repel new Pods while they hold, and their taints.
const TROUBLES: [(&str, &str); 4] = [
    ("MemoryPressure", "memory-pressure"),
    ("DiskPressure", "disk-pressure"),
    ("PIDPressure", "pid-pressure"),
    ("NetworkUnavailable", "network-unavailable"),
];

pub struct NodeLifecycle {
    machines: Rc<RefCell<Machines>>,
    /// A controller that has just started gives every node the whole grace period.
    first_seen: SortedMap<Text, Time>,
    /// The nodes that it has found down, or declared so, and whose Pods it has yet to mark.
    unmarked: SortedSet<Text>,
    pace: Pace,
}

impl Controller for NodeLifecycle {
    fn actor(&self) -> Actor {
        Actor::NodeLifecycle
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind != Kind::NODE {
            return;
        }
        if event.change == ChangeKind::Added {
            self.first_seen
                .insert(event.object.name().into(), event.now);
            if Node::of(event.object).is_some_and(|node| node.is_down()) {
                self.unmarked.insert(event.object.name().into());
            }
        }
        event.queue(event.object.key());
        // Whether one lost node is emptied depends on how the others are.
        if event.old.is_some()
            && event.touches(|node| &condition::find(node.status(), "Ready")["status"])
        {
            event.queue_all(
                all_nodes(event.cache)
                    .filter(Node::is_down)
                    .map(|node| node.key()),
            );
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(node) = &cx.cache.get(key).and_then(Node::of) else {
            return Ok(());
        };
        let stopped = self
            .machines
            .borrow()
            .stopped_nodes
            .get(node.name())
            .copied();
        if let Some(stopped) = stopped.filter(|_| node.readiness() != "Unknown") {
            let deadline = self
                .first_seen
                .get(node.name())
                .map_or(stopped, |seen| stopped.max(*seen))
                + seconds(GRACE_SECONDS);
            if deadline <= cx.now {
                if !node.is_down() {
                    self.unmarked.insert(node.name().into());
                }
                return declare_lost(cx, node);
            }
            cx.requeue_at(deadline);
        }
        // A node that reports its own trouble has a kubelet to speak for its Pods.
        if node.is_down()
            && self.unmarked.contains(node.name())
            && cx.get_live(key).is_ok_and(|live: Node| live.is_down())
        {
            mark_pods_unready(cx, node)?;
            self.unmarked.remove(node.name());
        }
        self.retaint(cx, node)
    }
}

impl NodeLifecycle {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            first_seen: SortedMap::new(),
            unmarked: SortedSet::new(),
            pace: Pace::default(),
        }
    }

    /// Makes one change. The next follows from the news of it.
    fn retaint(&mut self, cx: &mut Context<'_>, node: &Node) -> ApiResult<()> {
        let mut taints = node.taints().to_vec();
        let (not_ready, unreachable) = (node.readiness() == "False", node.readiness() == "Unknown");
        let evicts = node.is_down() && self.pace.allows_eviction(cx, node);
        let troubles = TROUBLES
            .map(|(kind, name)| (name, "NoSchedule", condition::holds(node.status(), kind)));
        let managed = [
            ("unschedulable", "NoSchedule", node.is_cordoned()),
            ("not-ready", "NoSchedule", not_ready),
            ("unreachable", "NoSchedule", unreachable),
            ("not-ready", "NoExecute", not_ready && evicts),
            ("unreachable", "NoExecute", unreachable && evicts),
        ];
        for (name, effect, is_wanted) in managed.into_iter().chain(troubles) {
            let key = format!("{PREFIX}{name}");
            let taint = format!("{name}:{effect}").into();
            let found = taints
                .iter()
                .position(|taint| taint["key"].str() == key && taint["effect"].str() == effect);
            match found {
                None if is_wanted => {
                    taints.push(map! { "key" => key, "effect" => effect, "timeAdded" => cx.now });
                    cx.decide(Why::Node(NodeWhy::Taint { taint }));
                }
                Some(position) if !is_wanted => {
                    taints.remove(position);
                    cx.decide(Why::Node(NodeWhy::Untaint { taint }));
                }
                _ => continue,
            }
            let version = map! { "resourceVersion" => node.resource_version() };
            let patch =
                Patch::Merge(map! { "metadata" => version, "spec" => map! { "taints" => taints } });
            return Context::unless_gone(cx.api().patch(&node.key(), &patch, Subresource::None));
        }
        Ok(())
    }
}

fn declare_lost(cx: &mut Context<'_>, node: &Node) -> ApiResult<()> {
    let mut status = node.status().clone();
    for kind in ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure"] {
        let last = condition::find(node.status(), kind);
        let (reason, message) = match last.exists() {
            true => ("NodeStatusUnknown", "Kubelet stopped posting node status."),
            false => (
                "NodeStatusNeverUpdated",
                "Kubelet never posted node status.",
            ),
        };
        let unknown = condition::new(kind, "Unknown", reason, message, cx.now);
        condition::set(
            &mut status,
            unknown.with("lastHeartbeatTime", &last["lastHeartbeatTime"]),
        );
    }
    cx.decide(Why::Node(NodeWhy::Silent {
        seconds: GRACE_SECONDS,
    }));
    cx.update_status(node, status)?;
    cx.report(
        node,
        "NodeNotReady",
        format!("Node {} status is now: NodeNotReady", node.name()),
    );
    Ok(())
}

/// Their kubelet cannot, and Services would go on sending them traffic.
fn mark_pods_unready(cx: &mut Context<'_>, node: &Node) -> ApiResult<()> {
    let ready: Vec<Pod> = pods_on(cx.cache, node)
        .filter_map(Pod::of)
        .filter(Pod::is_ready)
        .collect();
    if !ready.is_empty() {
        cx.decide(Why::Node(NodeWhy::PodsUnready {
            pods: ready.len() as i64,
        }));
    }
    for pod in ready {
        let mut status = pod.status().clone();
        condition::set(
            &mut status,
            condition::new("Ready", "False", "", "", cx.now),
        );
        Context::unless_gone(cx.update_status(&pod, status))?;
        cx.warn(&pod, "NodeNotReady", "Node is not ready".into());
    }
    Ok(())
}
