//! Which Pods go first when a ReplicaSet shrinks.

use std::cmp::Reverse;

use super::census::{Census, Counted};
use crate::base::{Sort, SortedMap, Text, Time};
use crate::controllers::ownership::controlled;
use crate::object::{Kind, Lookup, Object, Pod, Uid};
use crate::runtime::Context;

/// What the choice goes by, read from a Pod once.
pub struct Standing {
    pub node: Text,
    has_started: bool,
    pub is_ready: bool,
    cost: i32,
    pub ready_since: Option<Time>,
    created: Time,
    uid: Uid,
}

impl Standing {
    pub fn of(pod: &Pod) -> Self {
        Self {
            node: pod.spec()["nodeName"].text(),
            has_started: pod.phase() != "Pending",
            is_ready: pod.is_ready(),
            cost: pod.annotation(Pod::DELETION_COST).and_then(|cost| cost.parse().ok()).unwrap_or(0),
            ready_since: pod.ready_since(),
            created: pod.created(),
            uid: pod.uid(),
        }
    }
}

/// Unscheduled before Pending before unready; then the lowest deletion cost, the most crowded node, and the youngest.
pub fn cheapest_to_lose<'a>(
    cx: &mut Context<'_>,
    set: &Object,
    census: &'a Census,
) -> impl Iterator<Item = &'a Pod> + use<'a> {
    let (crowd, now) = (siblings_per_node(cx, set, census), cx.now);
    // Ages count in powers of two, so that among Pods of a similar age the choice falls to the random UID.
    let rough_age = |since: Time| now.since(since).as_nanos().checked_ilog2();
    let mut ranked: Vec<&Counted> = census.pods.values().collect();
    ranked.order_by_key(|&Counted { standing: pod, .. }| {
        let progress = (!pod.node.is_empty(), pod.has_started, pod.is_ready);
        let ages = (pod.ready_since.map(rough_age), rough_age(pod.created));
        (progress, pod.cost, Reverse(crowd.get(&pod.node).copied()), ages, &*pod.uid)
    });
    ranked.into_iter().map(|counted| &counted.pod)
}

/// The active Pods of every ReplicaSet that has the same controller. Without one, nodes do not count.
fn siblings_per_node(cx: &mut Context<'_>, set: &Object, own: &Census) -> SortedMap<Text, i64> {
    let Some(owner) = set.controller() else { return SortedMap::new() };
    let (cache, mut crowd) = (cx.cache, own.per_node.clone());
    cx.inspected(cache.count(&Lookup::Controller(Kind::POD, set.uid())));
    for other in cache.lookup(&Lookup::Controller(set.kind, owner.uid())).filter(|other| other.uid() != set.uid()) {
        for pod in controlled(cache, other, Kind::POD).filter(|pod| Pod::from(*pod).is_active()) {
            *crowd.entry(pod.spec()["nodeName"].text()).or_default() += 1;
        }
    }
    crowd
}
