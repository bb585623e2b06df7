//! Choosing among the nodes that fit. The concerns and their weights are the real scheduler's; the curves are simpler.

use super::filters::Candidate;
use super::nodes::{NodeInfo, SCORED, scorable};
use crate::base::{Random, Value};
use crate::object::term_matches;

pub fn best<'a>(
    candidate: &Candidate<'_>,
    nodes: &[NodeInfo<'a>],
    random: &mut Random,
) -> Option<NodeInfo<'a>> {
    let pod = candidate.pod;
    let controller = pod.controller().map(|owner| owner.uid());
    let preferred = pod.preferred_nodes();
    let asked =
        SCORED.map(|resource| scorable(candidate.requests.get(resource).copied().unwrap_or(0)));
    let mut totals: Vec<i64> = nodes.iter().map(|node| room_left(asked, *node)).collect();
    let mut scores = vec![0; nodes.len()];
    let mut add = |weight: i64, concern: &dyn Fn(NodeInfo<'_>) -> i64| {
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        for (score, node) in scores.iter_mut().zip(nodes) {
            *score = concern(*node);
            (low, high) = (low.min(*score), high.max(*score));
        }
        if low < high {
            totals
                .iter_mut()
                .zip(&scores)
                .for_each(|(total, score)| *total += weight * 100 * (score - low) / (high - low));
        }
    };
    if nodes.iter().any(|node| !node.is_open) {
        add(3, &|node| {
            -(node
                .object
                .taints()
                .iter()
                .filter(|it| !pod.tolerates(it))
                .count() as i64)
        });
    }
    if !preferred.is_empty() {
        add(2, &|node| {
            let holds = |rule: &&Value| term_matches(&rule["preference"], node.object);
            preferred
                .iter()
                .filter(holds)
                .map(|rule| rule["weight"].int())
                .sum()
        });
    }
    if candidate.topology.has_preferences() {
        add(2, &|node| candidate.topology.preference(node));
    }
    // One controller's Pods are spread by default, but more weakly than any preference that was written down.
    add(1, &|node| {
        controller
            .as_ref()
            .map_or(0, |controller| -node.pods_of(controller))
    });
    let top = totals.iter().max()?;
    let chosen = random.below(totals.iter().filter(|total| *total == top).count());
    nodes
        .iter()
        .zip(&totals)
        .filter(|(_, total)| *total == top)
        .nth(chosen)
        .map(|(node, _)| *node)
}

/// In percent. A Pod that requests nothing still counts for a little.
fn room_left([cpu, memory]: [i64; 2], node: NodeInfo<'_>) -> i64 {
    let share = |(free, allocatable): (i64, i64), asked: i64| {
        (free - asked).max(0) * 100 / allocatable.max(1)
    };
    (share(node.room[0], cpu) + share(node.room[1], memory)) / 2 - node.pod_count() / 2
}
