//! Why a node cannot take a Pod. The first filter that objects gives the reason.

use std::borrow::Cow;

use super::nodes::{Node, Nodes};
use super::storage::Storage;
use super::topology::Topology;
use crate::base::{Value, map};
use crate::object::{Collection, Pod, Resources};

pub struct Rejection {
    pub reasons: Vec<Cow<'static, str>>,
    /// Whether removing other Pods could make room.
    pub eviction_helps: bool,
    pub is_about_storage: bool,
}

impl Rejection {
    pub fn lasting(reason: &'static str) -> Self {
        Self {
            reasons: vec![reason.into()],
            eviction_helps: false,
            is_about_storage: false,
        }
    }

    pub fn by_other_pods(reason: &'static str) -> Self {
        Self {
            reasons: vec![reason.into()],
            eviction_helps: true,
            is_about_storage: false,
        }
    }
}

/// A Pod, with what the filters need of it worked out once.
pub struct Candidate<'a> {
    pub pod: &'a Pod,
    pub requests: Resources,
    pub storage: Storage<'a>,
    pub topology: Topology<'a>,
    host_ports: Vec<&'a Value>,
    /// Like most, it asks nothing of a node but room.
    pub is_plain: bool,
}

fn host_ports(pod: &Pod) -> impl Iterator<Item = &Value> {
    pod.containers()
        .iter()
        .flat_map(|container| container["ports"].items())
        .filter(|port| port["hostPort"].int() > 0)
}

/// An affinity that names its nodes in every term, as a DaemonSet's does, rules the others out before any filter.
fn is_among_named_nodes(pod: &Pod, node: &str) -> bool {
    let required = pod
        .spec()
        .at("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution");
    let admits = |term: &Value| {
        term["matchFields"]
            .items()
            .iter()
            .all(|it| it["operator"].str() != "In" || it["values"].contains(node))
    };
    required.is_null() || required["nodeSelectorTerms"].items().iter().any(admits)
}

fn clash(a: &Value, b: &Value) -> bool {
    let addresses = [a, b].map(|port| port["hostIP"].str_or("0.0.0.0"));
    a["hostPort"] == b["hostPort"]
        && a["protocol"] == b["protocol"]
        && (addresses[0] == addresses[1] || addresses.contains(&"0.0.0.0"))
}

impl<'a> Candidate<'a> {
    /// The error is a reason that holds for every node.
    pub fn new(cache: &'a Collection, nodes: &'a Nodes, pod: &'a Pod) -> Result<Self, String> {
        let (storage, topology) = (
            Storage::of(cache, nodes, pod)?,
            Topology::of(cache, nodes, pod),
        );
        let host_ports: Vec<_> = host_ports(pod).collect();
        let is_plain = ["affinity", "nodeSelector"]
            .iter()
            .all(|field| pod.spec()[*field].is_empty())
            && host_ports.is_empty()
            && pod.claims().next().is_none()
            && topology.is_free();
        Ok(Self {
            pod,
            requests: pod.requests(),
            storage,
            topology,
            host_ports,
            is_plain,
        })
    }

    pub fn rejection(&self, node: Node<'_>) -> Option<Rejection> {
        if self.is_plain && node.is_open {
            return self.shortage(node);
        }
        let (pod, spec) = (self.pod, node.object.spec());
        let cordon =
            || map! { "key" => "node.kubernetes.io/unschedulable", "effect" => "NoSchedule" };
        let port_is_taken = || {
            node.pods()
                .flat_map(host_ports)
                .any(|used| self.host_ports.iter().any(|port| clash(port, used)))
        };
        if !is_among_named_nodes(pod, node.object.name()) {
            Some(Rejection::lasting(
                "node(s) didn't satisfy plugin(s) [NodeAffinity]",
            ))
        } else if spec["unschedulable"].is_true() && !pod.tolerates(&cordon()) {
            Some(Rejection::lasting("node(s) were unschedulable"))
        } else if pod.is_repelled_by(node.object) {
            Some(Rejection::lasting("node(s) had untolerated taint(s)"))
        } else if node.object.is_stand_in() {
            // Its labels and its room are unknown.
            None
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

    fn shortage(&self, node: Node<'_>) -> Option<Rejection> {
        let mut shortage = Rejection {
            reasons: Vec::new(),
            eviction_helps: true,
            is_about_storage: false,
        };
        if node.is_full {
            shortage.reasons.push("Too many pods".into());
        }
        for (resource, amount) in self
            .requests
            .iter()
            .filter(|(resource, amount)| **amount > node.free(resource).max(0))
        {
            shortage
                .reasons
                .push(format!("Insufficient {resource}").into());
            shortage.eviction_helps &= *amount <= node.allocatable(resource);
        }
        (!shortage.reasons.is_empty()).then_some(shortage)
    }
}
