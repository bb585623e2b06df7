//! What happens to a node that falls silent or is deleted, and to its Pods.

mod eviction;
mod lifecycle;
mod outage;
mod pod_collector;

pub use eviction::TaintEviction;
pub use lifecycle::NodeLifecycle;
pub use pod_collector::PodCollector;

use crate::base::{Time, Value};
use crate::object::{Collection, Key, Kind, Lookup, Node, Object, Pod, condition};

fn all_nodes(cache: &Collection) -> impl Iterator<Item = Node> {
    cache.list(Kind::NODE, "").filter_map(Node::of)
}

fn node_of(cache: &Collection, pod: &Pod) -> Option<Node> {
    cache
        .get(&Key::new(Kind::NODE, "", pod.node()))
        .and_then(Node::of)
}

fn pods_on<'a>(cache: &'a Collection, node: &Object) -> impl Iterator<Item = &'a Object> + use<'a> {
    cache.lookup(&Lookup::PodsOnNode(node.name().into()))
}

/// The Pod's status, saying that it is not to blame for its end. A Job's failure policy can go by that.
fn disrupted(pod: &Pod, reason: &str, message: &str, now: Time) -> Value {
    let mut status = pod.status().clone();
    condition::set(
        &mut status,
        condition::new("DisruptionTarget", "True", reason, message, now),
    );
    status
}
