//! Why a node cannot take a Pod. The first filter that objects gives the reason.

use std::borrow::Cow;

use super::nodes::{NodeInfo, Nodes};
use super::storage::Storage;
use super::topology::Topology;
use crate::base::{Value, map};
use crate::object::{Collection, Pod, Resources, ports_clash};

pub struct Rejection {
    /// The first, and any others. Most have one, and most rejections are never read.
    reason: Cow<'static, str>,
    others: Vec<Cow<'static, str>>,
    /// Whether removing other Pods could make room.
    pub eviction_helps: bool,
    pub is_about_storage: bool,
}

impl Rejection {
    pub fn lasting(reason: &'static str) -> Self {
        Self {
            reason: reason.into(),
            others: Vec::new(),
            eviction_helps: false,
            is_about_storage: false,
        }
    }

    pub fn by_other_pods(reason: &'static str) -> Self {
        Self {
            eviction_helps: true,
            ..Self::lasting(reason)
        }
    }

    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        [&self.reason]
            .into_iter()
            .chain(&self.others)
            .map(|reason| &**reason)
    }
}

/// A Pod, with what the filters need of it worked out once.
pub struct Candidate<'a> {
    pub pod: &'a Pod,
    pub requests: Resources,
    pub storage: Storage<'a>,
    pub topology: Topology,
    host_ports: Vec<&'a Value>,
    /// Like most, it asks nothing of a node itself but room.
    is_plain: bool,
}

/// An affinity that names its nodes in every term, as a DaemonSet's does, rules the others out before any filter.
pub fn named_nodes(pod: &Pod) -> Option<Vec<&str>> {
    let terms = pod.required_nodes()["nodeSelectorTerms"].items();
    let mut names = Vec::new();
    for term in terms {
        let naming = term["matchFields"]
            .items()
            .iter()
            .find(|field| field["operator"].str() == "In")?;
        names.extend(naming["values"].strings());
    }
    (!terms.is_empty()).then_some(names)
}

impl<'a> Candidate<'a> {
    /// The error is a reason that holds for every node.
    pub fn new(cache: &'a Collection, nodes: &'a Nodes, pod: &'a Pod) -> Result<Self, String> {
        let (storage, topology) = (
            Storage::of(cache, nodes, pod)?,
            Topology::of(cache, nodes, pod),
        );
        let host_ports: Vec<_> = pod.host_ports().collect();
        let is_plain = !pod.chooses_nodes() && host_ports.is_empty() && storage.is_empty();
        Ok(Self {
            pod,
            requests: pod.requests(),
            storage,
            topology,
            host_ports,
            is_plain,
        })
    }

    pub fn rejection(&self, node: NodeInfo<'_>) -> Option<Rejection> {
        if self.is_plain && node.is_open && !node.is_stand_in {
            return self
                .shortage(node)
                .or_else(|| self.topology.rejection(node));
        }
        let pod = self.pod;
        let cordon =
            || map! { "key" => "node.kubernetes.io/unschedulable", "effect" => "NoSchedule" };
        let port_is_taken = || {
            node.pods()
                .flat_map(Pod::host_ports)
                .any(|used| self.host_ports.iter().any(|port| ports_clash(port, used)))
        };
        if named_nodes(pod).is_some_and(|names| !names.contains(&node.object.name())) {
            Some(Rejection::lasting(
                "node(s) didn't satisfy plugin(s) [NodeAffinity]",
            ))
        } else if node.object.is_cordoned() && !pod.tolerates(&cordon()) {
            Some(Rejection::lasting("node(s) were unschedulable"))
        } else if pod.is_repelled_by(node.object) {
            Some(Rejection::lasting("node(s) had untolerated taint(s)"))
        } else if node.is_stand_in {
            // Its labels and its room are unknown.
            self.shortage(node).filter(|_| self.is_plain)
        } else if !pod.selects(node.object) {
            Some(Rejection::lasting(
                "node(s) didn't match Pod's node affinity/selector",
            ))
        } else if !self.host_ports.is_empty() && port_is_taken() {
            Some(Rejection::by_other_pods(
                "node(s) didn't have free ports for the requested pod ports",
            ))
        } else {
            let storage = || {
                self.storage.plan(node).err().map(|it| Rejection {
                    is_about_storage: true,
                    ..it
                })
            };
            self.shortage(node)
                .or_else(storage)
                .or_else(|| self.topology.rejection(node))
        }
    }

    fn shortage(&self, node: NodeInfo<'_>) -> Option<Rejection> {
        let mut reasons: Vec<Cow<'static, str>> = Vec::new();
        let mut eviction_helps = true;
        if node.is_full {
            reasons.push("Too many pods".into());
        }
        for (resource, amount) in self
            .requests
            .iter()
            .filter(|(resource, amount)| **amount > node.free(resource).max(0))
        {
            reasons.push(format!("Insufficient {resource}").into());
            eviction_helps &= *amount <= node.allocatable(resource);
        }
        Some(Rejection {
            reason: reasons.pop()?,
            others: reasons,
            eviction_helps,
            is_about_storage: false,
        })
    }
}
