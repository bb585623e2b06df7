//! What happens outside the API: how images behave, and which nodes and Pods are in trouble.

use crate::base::{SortedMap, SortedSet, Text, Time};
use crate::object::{Key, Pod, Quantity, Uid, condition};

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
        match (
            pod.phase(),
            pod.waiting_container().at("state.waiting.reason").str(),
        ) {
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
