//! Which Pods go first when a ReplicaSet shrinks.

use std::cmp::Reverse;

use super::active_pods::{ActivePods, Counted};
use crate::base::{Sort, SortedMap, Text, Time};
use crate::controllers::ownership::controlled;
use crate::controllers::pod_index::PodIndexes;
use crate::object::{Kind, Lookup, Object, Pod, Uid};
use crate::runtime::Context;

/// What the choice goes by, read from a Pod once.
pub struct Standing {
    pub node: Text,
    has_started: bool,
    pub is_ready: bool,
    cost: i32,
    pub ready_since: Option<Time>,
    /// The most of any one container.
    restarts: i64,
    created: Time,
    uid: Uid,
}

impl Standing {
    pub fn of(pod: &Pod) -> Self {
        Self {
            node: pod.node_name(),
            has_started: pod.phase() != "Pending",
            is_ready: pod.is_ready(),
            cost: pod
                .annotation(Pod::DELETION_COST)
                .and_then(|cost| cost.parse().ok())
                .unwrap_or(0),
            ready_since: pod.ready_since(),
            restarts: pod
                .container_statuses()
                .iter()
                .map(|status| status["restartCount"].int())
                .max()
                .unwrap_or(0),
            created: pod.created(),
            uid: pod.uid(),
        }
    }
}

/// Unscheduled before Pending before unready; then the lowest deletion cost, the most crowded node, the youngest, the most restarted.
pub fn cheapest_to_lose<'a>(
    cx: &mut Context<'_>,
    set: &Object,
    active: &'a ActivePods,
    indexes: &PodIndexes<ActivePods>,
) -> impl Iterator<Item = &'a Pod> + use<'a> {
    let (per_node, now) = (siblings_per_node(cx, set, indexes), cx.now);
    // Ages count in powers of two, so that among Pods of a similar age the choice falls to the random UID.
    let rough_age = |since: Time| now.since(since).as_nanos().checked_ilog2();
    let mut ranked: Vec<&Counted> = active.pods.values().collect();
    ranked.order_by_key(|&Counted { standing: pod, .. }| {
        let progress = (!pod.node.is_empty(), pod.has_started, pod.is_ready);
        let ages = (
            pod.ready_since.map(rough_age),
            Reverse(pod.restarts),
            rough_age(pod.created),
        );
        (
            progress,
            pod.cost,
            Reverse(per_node.get(&pod.node).copied()),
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
    indexes: &PodIndexes<ActivePods>,
) -> SortedMap<Text, i64> {
    let (cache, mut per_node) = (cx.cache, SortedMap::new());
    let Some(owner) = set.controller() else {
        return per_node;
    };
    let mut add = |node: &Text, count: i64| *per_node.entry(node.clone()).or_default() += count;
    for sibling in cache.lookup(&Lookup::Controller(set.kind, owner.uid())) {
        let mut uncounted: Vec<&Object> = Vec::new();
        if let Some((active, stale)) = indexes.last_seen(sibling) {
            cx.inspected(cache.count(&Lookup::Controller(Kind::POD, sibling.uid())));
            active
                .per_node
                .iter()
                .for_each(|(node, count)| add(node, *count));
            // Its own index was refreshed just now, and knows better than the cache.
            for key in stale.iter().filter(|_| sibling.uid() != set.uid()) {
                active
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
            .filter_map(Pod::of)
            .filter(Pod::is_active)
        {
            add(&pod.node_name(), 1);
        }
    }
    per_node
}
