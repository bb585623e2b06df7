//! The DaemonSet controller: one Pod on every node that suits the template.

mod placement;
mod pods;
mod rollout;

use super::ownership::{self, Scope};
use super::positive;
use super::revisions::History;
use crate::apiserver::ApiResult;
use crate::base::{Sort, SortedMap, Text, Time, Value, map};
use crate::object::{Collection, DaemonSet, Key, Kind, Lookup, Object, Pod, Workload};
use crate::runtime::{Context, Controller, Expectations, Seen};
use crate::trace::{Actor, Why};

#[derive(Default)]
pub struct DaemonSetController {
    expectations: Expectations,
    restarts: placement::Restarts,
}

/// A node, or the name of one that is gone, with the set's Pods on it, oldest first.
#[derive(Default)]
struct Post<'a> {
    exists: bool,
    should_run: bool,
    /// A NoSchedule taint keeps a new Pod away, and lets an old one stay.
    may_stay: bool,
    pods: Vec<&'a Pod>,
}

struct Fleet<'a> {
    set: &'a DaemonSet,
    hash: &'a str,
    /// The Pod to create, but for its node.
    model: Pod,
    posts: SortedMap<Text, Post<'a>>,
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

    fn observe(&mut self, seen: &mut Seen<'_>) {
        match seen.object.kind {
            Kind::DAEMON_SET => seen.queue(seen.object.key()),
            Kind::CONTROLLER_REVISION => ownership::queue_controllers(seen, Kind::DAEMON_SET),
            Kind::POD => {
                self.expectations.observe(seen);
                ownership::queue_controllers(seen, Kind::DAEMON_SET);
            }
            Kind::NODE
                if !seen.is_removal()
                    && (seen.touches(Object::labels) || seen.touches(Object::spec)) =>
            {
                let (cache, node) = (seen.cache, seen.object);
                seen.queue_all(
                    cache
                        .list(Kind::DAEMON_SET, "")
                        .filter(|set| has_work_on(cache, set, node))
                        .map(Object::key),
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
            .map(DaemonSet::from)
        else {
            return Ok(());
        };
        let history = History::sync(cx, &set)?;
        let mut pods: Vec<Pod> = ownership::claim(cx, &set, &Scope::every(Kind::POD))?
            .into_iter()
            .map(Pod)
            .collect();
        pods.order_by_key(|pod| (pod.node().is_empty(), pod.created(), pod.key()));
        let fleet = Fleet::survey(cx, &set, hash_of(history.newest()), &pods);

        let mut outcome = Ok(());
        if self.expectations.are_met(&set, cx.now) {
            let mut moves = fleet.placements(cx, &mut self.restarts);
            if moves.is_empty() {
                moves.extend(fleet.next_update(cx));
            }
            outcome = moves
                .into_iter()
                .try_for_each(|step| fleet.carry_out(cx, step, &mut self.expectations));
            history.prune_counting_used(
                cx,
                &set,
                &pods.iter().map(|pod| hash_of(pod)).collect(),
            )?;
        }
        cx.carry_on();
        cx.update_status(&set, fleet.status(history.collisions))?;
        ownership::await_availability(
            cx,
            &set,
            pods.iter()
                .filter_map(|pod| pod.available_at(set.min_ready_seconds())),
        );
        outcome
    }
}

/// A change to a node that calls for no Pod to come or go is passed over, and leaves the set's counts as they were.
fn has_work_on(cache: &Collection, set: &Object, node: &Object) -> bool {
    let post = Post::at(node, &pods::model(&set.into(), ""));
    let is_there = cache
        .lookup(&Lookup::PodsOnNode(node.name().into()))
        .any(|pod| pod.is_controlled_by(set));
    if is_there {
        !post.may_stay
    } else {
        post.should_run
    }
}

impl Post<'_> {
    fn at(node: &Object, model: &Pod) -> Self {
        let selected = ["", node.name()].contains(&model.node()) && model.selects(node);
        let mut taints = node.spec()["taints"].items().iter();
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

impl<'a> Fleet<'a> {
    fn survey(cx: &Context<'_>, set: &'a DaemonSet, hash: &'a str, pods: &'a [Pod]) -> Self {
        let model = pods::model(set, hash);
        let mut posts: SortedMap<Text, Post<'a>> = cx
            .cache
            .list(Kind::NODE, "")
            .map(|node| (node.name().into(), Post::at(node, &model)))
            .collect();
        // A deleted Pod that has stopped no longer holds its node's place.
        for pod in pods
            .iter()
            .filter(|pod| !(pod.is_terminating() && pod.is_finished()))
        {
            if let Some(node) = pods::target_of(pod) {
                posts.entry(node.into()).or_default().pods.push(pod);
            }
        }
        // The labels of a stand-in are unknown, but a snapshot shows whether its own sets had a Pod there.
        let had_pods = cx.snapshot().daemon_nodes.get(&set.uid());
        for node in cx
            .cache
            .list(Kind::NODE, "")
            .filter(|node| had_pods.is_some() && node.is_stand_in())
        {
            let post = posts.entry(node.name().into()).or_default();
            (post.should_run, post.may_stay) = (
                had_pods.is_some_and(|nodes| nodes.contains(node.name())),
                true,
            );
        }
        Self {
            set,
            hash,
            model,
            posts,
            now: cx.now,
        }
    }

    fn eligible(&self) -> impl Iterator<Item = &Post<'a>> {
        self.posts.values().filter(|post| post.should_run)
    }

    fn is_updated(&self, pod: &Pod) -> bool {
        let generation = pod.labels()[DaemonSet::GENERATION_LABEL].as_str();
        hash_of(pod) == self.hash
            || generation.is_some()
                && generation == self.set.annotation(DaemonSet::TEMPLATE_GENERATION)
    }

    fn is_available(&self, pod: &Pod) -> bool {
        pod.is_available(self.set.min_ready_seconds(), self.now)
    }

    fn status(&self, collisions: i64) -> Value {
        let count = |counts: &dyn Fn(&Pod) -> bool| {
            self.eligible()
                .filter(|post| post.pods.first().is_some_and(|pod| counts(pod)))
                .count() as i64
        };
        let (desired, available) = (
            self.eligible().count() as i64,
            count(&|pod| self.is_available(pod)),
        );
        let misplaced = self
            .posts
            .values()
            .filter(|post| post.exists && !post.should_run && !post.pods.is_empty());
        map! {
            "observedGeneration" => self.set.generation(),
            "desiredNumberScheduled" => desired,
            "currentNumberScheduled" => count(&|_| true),
            "updatedNumberScheduled" => positive(count(&|pod| self.is_updated(pod))),
            "numberMisscheduled" => misplaced.count(),
            "numberReady" => count(&Pod::is_ready),
            "numberAvailable" => positive(available),
            "numberUnavailable" => positive(desired - available),
            "collisionCount" => positive(collisions),
        }
    }
}
