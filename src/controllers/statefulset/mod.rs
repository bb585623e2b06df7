//! The StatefulSet controller: one Pod per ordinal, created upwards, and removed or updated downwards.

mod by_ordinal;
mod claims;
mod ordinals;
mod pods;

use by_ordinal::{Member, PodsByOrdinal};

use super::ownership::{self, Scope};
use super::pod_index::PodIndexes;
use super::positive;
use super::revisions::History;
use crate::apiserver::ApiResult;
use crate::base::{Time, Value, map};
use crate::object::{ControllerRevision, Key, Kind, Lookup, Object, StatefulSet};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::Actor;

#[derive(Default)]
pub struct StatefulSetController {
    indexes: PodIndexes<PodsByOrdinal>,
}

impl Controller for StatefulSetController {
    fn actor(&self) -> Actor {
        Actor::StatefulSet
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        match object.kind {
            Kind::STATEFUL_SET => {
                self.indexes.observe(event);
                event.queue(object.key());
            }
            Kind::POD => {
                self.indexes.observe(event);
                ownership::queue_controllers(event, Kind::STATEFUL_SET);
            }
            Kind::CLAIM => event
                .cache
                .lookup(&Lookup::PodsUsingClaim(object.key()))
                .for_each(|pod| self.indexes.mark_stale(pod)),
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key).and_then(StatefulSet::of) else {
            return Ok(());
        };
        let named_for_it = Scope {
            fits: &|pod| set.ordinal_of(pod).is_some(),
            ..Scope::every(Kind::POD)
        };
        let index = &*self.indexes.refresh(cx, &set, &named_for_it)?;
        let history = History::sync(cx, &set)?;
        let members = Members {
            set: &set,
            update: history.newest(),
            current: history
                .named(set.current_revision())
                .unwrap_or(history.newest()),
            index,
        };
        let stepped = if set.is_terminating() {
            Ok(())
        } else {
            members.step(cx)
        };
        cx.carry_on();
        cx.update_status(&set, members.status(history.collisions, cx.now))?;
        let in_use = index
            .revisions
            .keys()
            .map(|name| &**name)
            .chain([members.current.name(), members.update.name()]);
        history.prune(cx, &set, &in_use.collect())?;
        ownership::await_availability(
            cx,
            &set,
            index
                .members
                .iter()
                .filter_map(|member| member.available_at),
        );
        stepped
    }
}

struct Members<'a> {
    set: &'a StatefulSet,
    /// The revision that the last completed update left, and the one with the present template.
    current: &'a ControllerRevision,
    update: &'a ControllerRevision,
    index: &'a PodsByOrdinal,
}

impl Members<'_> {
    fn count(&self) -> i64 {
        self.index.members.len() as i64
    }

    fn count_at(&self, revision: &Object) -> i64 {
        self.index
            .revisions
            .get(revision.name())
            .map_or(0, |tally| tally.staying)
    }

    fn status(&self, collisions: i64, now: Time) -> Value {
        let set = self.set;
        let (ready, updated) = (self.index.ready, self.count_at(self.update));
        // Updated Pods that are about to be scaled away do not complete an update.
        let is_done = set.is_rolling() && [updated, ready, self.count()] == [set.replicas(); 3];
        let current = if is_done { self.update } else { self.current };
        let available = match set.min_ready_seconds() {
            0 => ready,
            _ => self
                .index
                .members
                .iter()
                .filter(|member| member.is_available(now))
                .count() as i64,
        };
        map! {
            "observedGeneration" => set.generation(),
            "replicas" => self.count(),
            "readyReplicas" => positive(ready),
            "availableReplicas" => available,
            "currentReplicas" => positive(self.count_at(current)),
            "updatedReplicas" => positive(updated),
            "currentRevision" => current.name(),
            "updateRevision" => self.update.name(),
            "collisionCount" => collisions,
        }
    }
}
