//! The DaemonSet controller: one Pod on every node that suits the template.

mod by_node;
mod placement;
mod pods;
mod rollout;

use by_node::PodsByNode;

use super::ownership::{self, Scope};
use super::pod_index::PodIndexes;
use super::positive;
use super::revisions::History;
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, Text, Time, Value, map};
use crate::object::{Collection, DaemonSet, Key, Kind, Lookup, Node, Object, Pod};
use crate::runtime::{Context, Controller, Expectations, WatchEvent};
use crate::trace::{Actor, Why};

#[derive(Default)]
pub struct DaemonSetController {
    expectations: Expectations,
    restarts: placement::Restarts,
    indexes: PodIndexes<PodsByNode>,
    /// How often a node has come, gone or changed in a way that could matter.
    node_changes: u64,
}

/// A node, or the name of one that is gone, with the set's Pods on it, oldest first.
#[derive(Default)]
struct NodePods<'a> {
    exists: bool,
    should_run: bool,
    /// A NoSchedule taint keeps a new Pod away, and lets an old one stay.
    may_stay: bool,
    pods: Vec<&'a Pod>,
}

struct DaemonPods<'a> {
    set: &'a DaemonSet,
    hash: &'a str,
    /// The Pod to create, but for its node.
    model: Pod,
    /// The nodes that are not settled, and the first few whose Pod is due for an update.
    by_node: SortedMap<Text, NodePods<'a>>,
    /// How many others have their one Pod, available: at the present revision, and at an earlier one.
    updated_elsewhere: i64,
    outdated_elsewhere: i64,
    now: Time,
}

/// Writes that have one reason.
struct Move<'a> {
    why: Why,
    create_on: Vec<Text>,
    delete: Vec<&'a Pod>,
}

impl Controller for DaemonSetController {
    fn actor(&self) -> Actor {
        Actor::DaemonSet
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        match event.object.kind {
            Kind::DAEMON_SET => {
                self.indexes.observe(event);
                event.queue(event.object.key());
            }
            Kind::CONTROLLER_REVISION => ownership::queue_controllers(event, Kind::DAEMON_SET),
            Kind::POD => {
                self.expectations.observe(event);
                self.indexes.observe(event);
                ownership::queue_controllers(event, Kind::DAEMON_SET);
            }
            Kind::NODE if event.touches(Object::labels) || event.touches(Object::spec) => {
                self.node_changes += 1;
                let cache = event.cache;
                let Some(node) = Node::of(event.object).filter(|_| !event.is_removal()) else {
                    return;
                };
                let sets = cache.list(Kind::DAEMON_SET, "").filter_map(DaemonSet::of);
                event.queue_all(
                    sets.filter(|set| has_work_on(cache, set, &node))
                        .map(|set| set.key()),
                );
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx
            .cache
            .get(key)
            .filter(|set| !set.is_terminating())
            .and_then(DaemonSet::of)
        else {
            return Ok(());
        };
        let history = History::sync(cx, &set)?;
        let hash = hash_of(history.newest());
        let index = self.indexes.refresh(cx, &set, &Scope::every(Kind::POD))?;
        settle(cx, &set, index, (hash.into(), self.node_changes));
        let daemons = DaemonPods::of(cx, &set, hash, index);

        let mut outcome = Ok(());
        if self.expectations.are_met(&set, cx.now) {
            let mut moves = daemons.placements(cx, &mut self.restarts);
            if moves.is_empty() {
                moves.extend(daemons.next_update(cx));
            }
            outcome = moves
                .into_iter()
                .try_for_each(|step| daemons.carry_out(cx, step, &mut self.expectations));
            history.prune_counting_used(
                cx,
                &set,
                &index
                    .hashes
                    .iter()
                    .filter(|(_, count)| **count > 0)
                    .map(|(hash, _)| &**hash)
                    .collect(),
            )?;
        }
        cx.carry_on();
        cx.update_status(&set, daemons.status(history.collisions))?;
        ownership::await_availability(
            cx,
            &set,
            daemons
                .by_node
                .values()
                .flat_map(|on_node| &on_node.pods)
                .filter_map(|pod| pod.available_at(set.min_ready_seconds())),
        );
        outcome
    }
}

/// A change to a node that calls for no Pod to come or go is passed over, and leaves the set's counts as they were.
fn has_work_on(cache: &Collection, set: &DaemonSet, node: &Node) -> bool {
    let on_node = NodePods::at(node, &pods::model(set, ""));
    let is_there = cache
        .lookup(&Lookup::PodsOnNode(node.name().into()))
        .any(|pod| pod.is_controlled_by(set));
    if is_there {
        !on_node.may_stay
    } else {
        on_node.should_run
    }
}

impl NodePods<'_> {
    fn at(node: &Node, model: &Pod) -> Self {
        let selected = ["", node.name()].contains(&model.node()) && model.selects(node);
        let mut taints = node.taints().iter();
        let may_stay = selected
            && taints.all(|taint| taint["effect"].str() != "NoExecute" || model.tolerates(taint));
        Self {
            exists: true,
            should_run: selected && !model.is_repelled_by(node),
            may_stay,
            pods: Vec::new(),
        }
    }
}

fn hash_of(object: &Object) -> &str {
    object.labels()[DaemonSet::HASH_LABEL].str()
}

fn is_updated(set: &DaemonSet, hash: &str, pod: &Pod) -> bool {
    let generation = pod.labels()[DaemonSet::GENERATION_LABEL].as_str();
    hash_of(pod) == hash
        || generation.is_some() && generation == set.annotation(DaemonSet::TEMPLATE_GENERATION)
}

fn node_pods<'a>(
    cx: &Context<'_>,
    set: &DaemonSet,
    model: &Pod,
    index: &'a PodsByNode,
    name: &str,
) -> NodePods<'a> {
    let node = cx
        .cache
        .get(&Key::new(Kind::NODE, "", name))
        .and_then(Node::of);
    let mut on_node = node
        .as_ref()
        .map(|node| NodePods::at(node, model))
        .unwrap_or_default();
    if let Some(belongs) = node.and_then(|node| cx.unseen().places(set, &node)) {
        on_node.should_run = belongs;
        on_node.may_stay = true;
    }
    // A deleted Pod that has stopped no longer holds its node's place.
    let pods = index.pods.get(name).into_iter().flatten();
    on_node.pods = pods
        .filter(|pod| !(pod.is_terminating() && pod.is_finished()))
        .collect();
    on_node
}

/// Sorts out the nodes on which there is nothing to do, unless it is an update.
fn settle(cx: &mut Context<'_>, set: &DaemonSet, index: &mut PodsByNode, as_of: (Text, u64)) {
    if index.as_of == as_of {
        // The real controller does read every node, and takes that long.
        cx.inspected(index.updated.len() + index.outdated.len() + index.unsettled.len());
    } else {
        let nodes = cx.cache.list(Kind::NODE, "").map(|node| node.key().name);
        for name in nodes.chain(index.pods.keys().cloned()).collect::<Vec<_>>() {
            index.unsettle(name);
        }
        index.as_of = as_of;
    }
    let model = pods::model(set, &index.as_of.0);
    for name in std::mem::take(&mut index.unsettled) {
        let on_node = node_pods(cx, set, &model, index, &name);
        let is_serving = |pod: &Pod| {
            on_node.should_run
                && pod.is_active()
                && pod.is_available(set.min_ready_seconds(), cx.now)
        };
        let list = match on_node.pods[..] {
            [] if !on_node.should_run => continue,
            [pod] if is_serving(pod) && is_updated(set, &index.as_of.0, pod) => &mut index.updated,
            [pod] if is_serving(pod) => &mut index.outdated,
            _ => &mut index.unsettled,
        };
        list.insert(name);
    }
}

impl<'a> DaemonPods<'a> {
    fn of(cx: &Context<'_>, set: &'a DaemonSet, hash: &'a str, index: &'a PodsByNode) -> Self {
        let model = pods::model(set, hash);
        let nodes = (index.updated.len() + index.outdated.len() + index.unsettled.len()) as i64;
        let most_at_once =
            [set.max_surge(), set.max_unavailable()].map(|limit| set.rolling_limit(limit, nodes));
        let due = index
            .outdated
            .len()
            .min(most_at_once[0].max(most_at_once[1]).max(1) as usize);
        let names = index
            .unsettled
            .iter()
            .chain(index.outdated.iter().take(due));
        Self {
            set,
            hash,
            by_node: names
                .map(|name| (name.clone(), node_pods(cx, set, &model, index, name)))
                .collect(),
            model,
            updated_elsewhere: index.updated.len() as i64,
            outdated_elsewhere: (index.outdated.len() - due) as i64,
            now: cx.now,
        }
    }

    /// Of those in `by_node`.
    fn eligible(&self) -> impl Iterator<Item = &NodePods<'a>> {
        self.by_node.values().filter(|on_node| on_node.should_run)
    }

    fn eligible_count(&self) -> i64 {
        self.eligible().count() as i64 + self.updated_elsewhere + self.outdated_elsewhere
    }

    fn is_updated(&self, pod: &Pod) -> bool {
        is_updated(self.set, self.hash, pod)
    }

    fn is_available(&self, pod: &Pod) -> bool {
        pod.is_available(self.set.min_ready_seconds(), self.now)
    }

    fn status(&self, collisions: i64) -> Value {
        let count = |counts: &dyn Fn(&Pod) -> bool| {
            self.eligible()
                .filter(|on_node| on_node.pods.first().is_some_and(|pod| counts(pod)))
                .count() as i64
        };
        let elsewhere = self.updated_elsewhere + self.outdated_elsewhere;
        let (desired, available) = (
            self.eligible_count(),
            count(&|pod| self.is_available(pod)) + elsewhere,
        );
        let misplaced = self
            .by_node
            .values()
            .filter(|on_node| on_node.exists && !on_node.should_run && !on_node.pods.is_empty());
        map! {
            "observedGeneration" => self.set.generation(),
            "desiredNumberScheduled" => desired,
            "currentNumberScheduled" => count(&|_| true) + elsewhere,
            "updatedNumberScheduled" => positive(count(&|pod| self.is_updated(pod)) + self.updated_elsewhere),
            "numberMisscheduled" => misplaced.count(),
            "numberReady" => count(&Pod::is_ready) + elsewhere,
            "numberAvailable" => positive(available),
            "numberUnavailable" => positive(desired - available),
            "collisionCount" => positive(collisions),
        }
    }
}
