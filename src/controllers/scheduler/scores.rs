//! Choosing among the nodes that fit. The concerns and their weights are the real scheduler's; the curves are simpler.

use super::filters::Candidate;
use super::nodes::Node;
use super::topology::PREFERRED;
use crate::base::{Random, Value};
use crate::object::term_matches;

pub fn best<'a>(candidate: &Candidate<'_>, nodes: &[Node<'a>], random: &mut Random) -> Option<Node<'a>> {
    let pod = candidate.pod;
    let controller = pod.controller().map(|owner| owner.uid());
    let preferred = pod.spec().at("affinity.nodeAffinity")[PREFERRED].items();
    let mut totals: Vec<i64> = nodes.iter().map(|node| room_left(candidate, *node)).collect();
    let mut add = |weight: i64, concern: &dyn Fn(Node<'_>) -> i64| {
        let raw: Vec<i64> = nodes.iter().map(|node| concern(*node)).collect();
        let (low, high) = (raw.iter().min().copied().unwrap_or(0), raw.iter().max().copied().unwrap_or(0));
        totals
            .iter_mut()
            .zip(raw)
            .for_each(|(total, score)| *total += weight * 100 * (score - low) / (high - low).max(1));
    };
    add(3, &|node| -(node.object.spec()["taints"].items().iter().filter(|taint| !pod.tolerates(taint)).count() as i64));
    add(2, &|node| {
        let holds = |rule: &&Value| term_matches(&rule["preference"], node.object);
        preferred.iter().filter(holds).map(|rule| rule["weight"].int()).sum()
    });
    add(2, &|node| candidate.topology.preference(node));
    // One controller's Pods are spread by default, but more weakly than any preference that was written down.
    add(1, &|node| controller.as_ref().map_or(0, |controller| -node.pods_of(controller)));
    let top = totals.iter().max()?;
    let tied: Vec<_> = nodes.iter().zip(&totals).filter(|(_, total)| *total == top).collect();
    Some(*tied[random.below(tied.len())].0)
}

/// In percent. A Pod that requests nothing still counts for a little.
fn room_left(candidate: &Candidate<'_>, node: Node<'_>) -> i64 {
    let share = |resource: &str| {
        let asked = candidate.requests.get(resource).copied().unwrap_or(0);
        (node.free(resource) - asked).max(0).saturating_mul(100) / node.allocatable(resource).max(1)
    };
    ((share("cpu") + share("memory")) / 2) as i64 - node.pods().len() as i64 / 2
}
