//! Which Pods go first when a ReplicaSet shrinks.

use std::cmp::Reverse;

use super::census::{Census, Counted};
use crate::base::{Sort, SortedMap, Text, Time};
use crate::controllers::ownership::controlled;
use crate::controllers::rosters::Rosters;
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
            cost: pod
                .annotation(Pod::DELETION_COST)
                .and_then(|cost| cost.parse().ok())
                .unwrap_or(0),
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
    censuses: &Rosters<Census>,
) -> impl Iterator<Item = &'a Pod> + use<'a> {
    let (crowd, now) = (siblings_per_node(cx, set, censuses), cx.now);
    // Ages count in powers of two, so that among Pods of a similar age the choice falls to the random UID.
    let rough_age = |since: Time| now.since(since).as_nanos().checked_ilog2();
    let mut ranked: Vec<&Counted> = census.pods.values().collect();
    ranked.order_by_key(|&Counted { standing: pod, .. }| {
        let progress = (!pod.node.is_empty(), pod.has_started, pod.is_ready);
        let ages = (pod.ready_since.map(rough_age), rough_age(pod.created));
        (
            progress,
            pod.cost,
            Reverse(crowd.get(&pod.node).copied()),
            ages,
            &*pod.uid,
        )
    });
    ranked.into_iter().map(|counted| &counted.pod)
}

/// The active Pods of every ReplicaSet that has the same controller. Without one, nodes do not count.
fn siblings_per_node(
    cx: &mut Context<'_>,
    set: &Object,
    censuses: &Rosters<Census>,
) -> SortedMap<Text, i64> {
    let (cache, mut crowd) = (cx.cache, SortedMap::new());
    let Some(owner) = set.controller() else {
        return crowd;
    };
    let mut add = |node: &Text, count: i64| *crowd.entry(node.clone()).or_default() += count;
    for sibling in cache.lookup(&Lookup::Controller(set.kind, owner.uid())) {
        let mut uncounted: Vec<&Object> = Vec::new();
        if let Some((census, stale)) = censuses.last_seen(sibling) {
            cx.inspected(cache.count(&Lookup::Controller(Kind::POD, sibling.uid())));
            census
                .per_node
                .iter()
                .for_each(|(node, count)| add(node, *count));
            // Its own census was refreshed just now, and knows better than the cache.
            for key in stale.iter().filter(|_| sibling.uid() != set.uid()) {
                census
                    .pods
                    .get(key)
                    .iter()
                    .for_each(|counted| add(&counted.standing.node, -1));
                uncounted.extend(cache.get(key).filter(|pod| {
                    pod.is_controlled_by(sibling) && pod.namespace() == sibling.namespace()
                }));
            }
        } else {
            uncounted.extend(controlled(cache, sibling, Kind::POD));
        }
        for pod in uncounted
            .into_iter()
            .filter(|pod| Pod::from(*pod).is_active())
        {
            add(&pod.spec()["nodeName"].text(), 1);
        }
    }
    crowd
}
