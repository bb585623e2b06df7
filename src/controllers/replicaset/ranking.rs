//! Which Pods go first when a ReplicaSet shrinks.

use std::cmp::Reverse;

use crate::base::{Sort, SortedMap, Time};
use crate::controllers::ownership::controlled;
use crate::object::{Collection, Kind, Lookup, Object, Pod};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// Unscheduled before Pending before unready; then the lowest deletion cost, the most crowded node, and the youngest.
pub fn cheapest_to_lose<'a>(
    cache: &Collection,
    set: &Object,
    pods: &'a [Pod],
    now: Time,
) -> impl Iterator<Item = &'a Pod> + use<'a> {
    let crowd = siblings_per_node(cache, set);
    // Ages count in powers of two, so that among Pods of a similar age the choice falls to the random UID.
    let rough_age = |since: Time| now.since(since).as_nanos().checked_ilog2();
    let mut ranked: Vec<&Pod> = pods.iter().collect();
    ranked.order_by_key(|pod| {
        let progress = (!pod.node().is_empty(), pod.phase() != "Pending", pod.is_ready());
        let cost = pod.annotation(DELETION_COST).and_then(|cost| cost.parse::<i32>().ok()).unwrap_or(0);
        let ages = (pod.ready_since().map(rough_age), rough_age(pod.created()));
        (progress, cost, Reverse(crowd.get(pod.node()).copied()), ages, pod.uid())
    });
    ranked.into_iter()
}

/// The active Pods of every ReplicaSet that has the same controller. Without one, nodes do not count.
fn siblings_per_node<'a>(cache: &'a Collection, set: &Object) -> SortedMap<&'a str, usize> {
    let mut crowd = SortedMap::new();
    let sets = set.controller().into_iter().flat_map(|owner| cache.lookup(&Lookup::Controller(set.kind, owner.uid())));
    for pod in sets.flat_map(|set| controlled(cache, set, Kind::POD)).filter(|pod| Pod::from(*pod).is_active()) {
        *crowd.entry(pod.spec()["nodeName"].str()).or_default() += 1;
    }
    crowd
}
