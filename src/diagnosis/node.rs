//! Nodes that are lost.

use super::finding::Finding;
use super::scene::Scene;
use super::{Cause, Cure};
use crate::object::{Node, OUT_OF_SERVICE, Object, condition};
use crate::syntax::quoted;
use crate::trace::Halted;

fn is_down(node: &Object) -> bool {
    Node::of(node).is_some_and(|node| node.is_down())
}

/// Down, or silent and not yet found to be.
pub fn is_out(scene: Scene<'_>, node: &Object) -> bool {
    is_down(node) || scene.is_halted(Halted::Kubelet(node.key().name))
}

/// Someone has vouched that it is off, so its Pods are removed without their kubelet.
pub fn is_retired(node: &Object) -> bool {
    is_down(node)
        && Node::of(node).is_some_and(|node| {
            node.taints()
                .iter()
                .any(|taint| taint["key"].str() == OUT_OF_SERVICE)
        })
}

/// Ends a finding at a node that is out.
pub fn blame<'a>(scene: Scene<'a>, finding: Finding<'a>, node: &Object) -> Finding<'a> {
    let name = quoted(node.name());
    let is_stopped = scene.is_halted(Halted::Kubelet(node.key().name));
    // In a scenario, a node that is down and not stopped has just been started.
    let is_returning = !is_stopped && !scene.has_snapshot();
    let start = is_stopped.then(|| Cure::StartNode.by(format!("sim start node/{name}")));
    let retire = format!("kubectl taint node {name} {OUT_OF_SERVICE}=nodeshutdown:NoExecute");
    let retire = (is_down(node) && !is_retired(node) && !is_returning)
        .then(|| Cure::OutOfService.by(retire));
    let finding = match is_down(node) {
        true => finding
            .then(node, Cause::Lost)
            .quoting(condition::find(node.status(), "Ready")["message"].str()),
        false => finding.then(node, Cause::Silent),
    };
    finding
        .stuck_if(!is_returning)
        .cured_by(start)
        .cured_by(retire)
}
