//! The kubelet's own check of a Pod that has bypassed the scheduler.

use super::Turn;
use crate::apiserver::ApiResult;
use crate::base::map;
use crate::object::{Key, Kind, Lookup, Node, Pod, Quantity, condition, ports_clash};
use crate::runtime::Context;
use crate::trace::KubeletWhy;

/// A Pod that is refused has failed for good.
pub fn admits(turn: &mut Turn<'_, '_>) -> ApiResult<bool> {
    let pod = turn.pod;
    let node = turn
        .cx
        .cache
        .get(&Key::new(Kind::NODE, "", pod.node()))
        .and_then(Node::of);
    let Some(node) = node.filter(|node| !node.is_stand_in()) else {
        return Ok(true);
    };
    let Some((reason, message)) = objection(turn, &node).filter(|_| !pod.is_terminating()) else {
        return Ok(true);
    };
    turn.decide(KubeletWhy::Rejected {
        reason: reason.as_str().into(),
    });
    turn.cx.warn(pod, &reason, message.clone());
    let mut status = pod.status().clone();
    status.extend(&map! {
        "phase" => "Failed", "reason" => reason, "message" => format!("Pod was rejected: {message}"),
        "startTime" => turn.now, "observedGeneration" => pod.generation(),
    });
    Context::unless_gone(turn.cx.patch_status(pod, status))?;
    Ok(false)
}

fn objection(turn: &Turn<'_, '_>, node: &Node) -> Option<(String, String)> {
    let pod = turn.pod;
    let predicate = |name: &str, why: &str| {
        Some((
            name.into(),
            format!("Predicate {name} failed: node(s) {why}"),
        ))
    };
    if pod
        .operating_system()
        .is_some_and(|system| system != node.labels()["kubernetes.io/os"].str())
    {
        return Some((
            "PodOSNotSupported".into(),
            "Failed to admit pod as the OS field doesn't match node OS".into(),
        ));
    } else if condition::holds(pod.status(), "PodScheduled") {
        // The scheduler has made the other checks.
        return None;
    }
    let is_admitted = |other: &Pod| match turn.machines.workers.get(&other.uid()) {
        Some(worker) => !worker.is_done,
        None => turn.machines.found_pods.contains_key(&other.uid()) && !other.is_finished(),
    };
    let on_node = turn.cx.cache.lookup(&Lookup::PodsOnNode(pod.node_name()));
    let others: Vec<Pod> = on_node.filter_map(Pod::of).filter(is_admitted).collect();
    let mut taken = others.iter().flat_map(Pod::host_ports);
    if let Some(shortage) = shortage(pod, &others, node) {
        Some(shortage)
    } else if !pod.selects(node) {
        predicate("NodeAffinity", "didn't match Pod's node affinity/selector")
    } else if taken.any(|used| pod.host_ports().any(|port| ports_clash(port, used))) {
        predicate(
            "NodePorts",
            "didn't have free ports for the requested pod ports",
        )
    } else if node
        .taints()
        .iter()
        .any(|taint| taint["effect"].str() == "NoExecute" && !pod.tolerates(taint))
    {
        predicate("TaintToleration", "had taints that the pod didn't tolerate")
    } else {
        None
    }
}

/// A resource that the node does not have at all is passed over, as one that belongs to the cluster.
fn shortage(pod: &Pod, others: &[Pod], node: &Node) -> Option<(String, String)> {
    let requests = pod.requests();
    let asked = requests
        .iter()
        .map(|(resource, amount)| (&**resource, *amount));
    for (resource, amount) in [("pods", 1000)].into_iter().chain(asked) {
        let capacity = &node.allocatable()[resource];
        let used: i128 = match resource {
            "pods" => others.len() as i128 * 1000,
            _ => others
                .iter()
                .filter_map(|other| other.requests().get(resource).copied())
                .sum(),
        };
        let room = Quantity::of(capacity).millis();
        if capacity.exists() && amount > 0 && used + amount > room {
            let [amount, used, room] = [amount, used, room].map(|millis| {
                if resource == "cpu" {
                    millis
                } else {
                    millis / 1000
                }
            });
            let message = format!(
                "Node didn't have enough resource: {resource}, requested: {amount}, used: {used}, capacity: {room}"
            );
            return Some((format!("OutOf{resource}"), message));
        }
    }
    None
}
