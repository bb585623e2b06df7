//! The StatefulSet controller: one Pod per ordinal, created upwards, and removed or updated downwards.

mod claims;
mod ordinals;
mod pods;

use std::collections::BTreeMap;

use super::ownership::{self, Scope};
use super::revisions::History;
use crate::apiserver::ApiResult;
use crate::base::{Time, Value, map};
use crate::object::{Key, Kind, Object, Pod, StatefulSet, Workload};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::Actor;

pub struct StatefulSetController;

impl Controller for StatefulSetController {
    fn actor(&self) -> Actor {
        Actor::StatefulSet
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        match seen.object.kind {
            Kind::STATEFUL_SET => seen.queue(seen.object.key()),
            Kind::POD => ownership::queue_controllers(seen, Kind::STATEFUL_SET),
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key).map(StatefulSet::from) else { return Ok(()) };
        let named_for_it = Scope { fits: &|pod| set.ordinal_of(pod).is_some(), ..Scope::every(Kind::POD) };
        let pods: Vec<Pod> = ownership::claim(cx, &set, &named_for_it)?.into_iter().map(Pod).collect();
        let history = History::sync(cx, &set)?;
        let members = Members {
            set: &set,
            update: history.newest(),
            current: history.named(set.status()["currentRevision"].str()).unwrap_or(history.newest()),
            pods: pods.iter().filter_map(|pod| Some((set.ordinal_of(pod)?, pod))).collect(),
        };
        let stepped = if set.is_terminating() { Ok(()) } else { members.step(cx) };
        cx.carry_on();
        cx.update_status(&set, members.status(history.collisions, cx.now))?;
        let in_use = pods.iter().map(revision_of).chain([members.current.name(), members.update.name()]).collect();
        history.prune(cx, &set, &in_use)?;
        ownership::await_availability(cx, &set, &pods);
        stepped
    }
}

struct Members<'a> {
    set: &'a StatefulSet,
    /// The revision that the last completed update left, and the one with the present template.
    current: &'a Object,
    update: &'a Object,
    pods: BTreeMap<i64, &'a Pod>,
}

fn revision_of(pod: &Pod) -> &str {
    pod.labels()[StatefulSet::REVISION_LABEL].str()
}

impl Members<'_> {
    fn count(&self, counts: impl Fn(&Pod) -> bool) -> i64 {
        self.pods.values().filter(|pod| counts(pod)).count() as i64
    }

    fn count_at(&self, revision: &Object) -> i64 {
        self.count(|pod| !pod.is_terminating() && revision_of(pod) == revision.name())
    }

    fn status(&self, collisions: i64, now: Time) -> Value {
        let set = self.set;
        let (ready, updated) = (self.count(Pod::is_ready), self.count_at(self.update));
        let is_done = set.is_rolling() && updated >= set.replicas() && ready >= set.replicas();
        let current = if is_done { self.update } else { self.current };
        let positive = |count: i64| (count > 0).then_some(count);
        map! {
            "observedGeneration" => set.generation(),
            "replicas" => self.pods.len(),
            "readyReplicas" => positive(ready),
            "availableReplicas" => self.count(|pod| pod.is_available(set.min_ready_seconds(), now)),
            "currentReplicas" => positive(self.count_at(current)),
            "updatedReplicas" => positive(updated),
            "currentRevision" => current.name(),
            "updateRevision" => self.update.name(),
            "collisionCount" => collisions,
        }
    }
}
