//! The StatefulSet controller: one Pod per ordinal, created upwards, and removed or updated downwards.

mod claims;
mod lineup;
mod ordinals;
mod pods;

use lineup::{Lineup, Member};

use super::ownership::{self, Scope};
use super::positive;
use super::revisions::History;
use super::rosters::Rosters;
use crate::apiserver::ApiResult;
use crate::base::{Time, Value, map};
use crate::object::{Key, Kind, Lookup, Object, StatefulSet, Workload};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::Actor;

#[derive(Default)]
pub struct StatefulSetController {
    rosters: Rosters<Lineup>,
}

impl Controller for StatefulSetController {
    fn actor(&self) -> Actor {
        Actor::StatefulSet
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::STATEFUL_SET => {
                self.rosters.observe(seen);
                seen.queue(object.key());
            }
            Kind::POD => {
                self.rosters.observe(seen);
                ownership::queue_controllers(seen, Kind::STATEFUL_SET);
            }
            Kind::CLAIM => seen
                .cache
                .lookup(&Lookup::PodsUsingClaim(object.key()))
                .for_each(|pod| self.rosters.mark_stale(pod)),
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key).map(StatefulSet::from) else {
            return Ok(());
        };
        let named_for_it = Scope {
            fits: &|pod| set.ordinal_of(pod).is_some(),
            ..Scope::every(Kind::POD)
        };
        let lineup = self.rosters.refresh(cx, &set, &named_for_it)?;
        let history = History::sync(cx, &set)?;
        let members = Members {
            set: &set,
            update: history.newest(),
            current: history
                .named(set.status()["currentRevision"].str())
                .unwrap_or(history.newest()),
            lineup,
        };
        let stepped = if set.is_terminating() {
            Ok(())
        } else {
            members.step(cx)
        };
        cx.carry_on();
        cx.update_status(&set, members.status(history.collisions, cx.now))?;
        let in_use = lineup
            .revisions
            .keys()
            .map(|name| &**name)
            .chain([members.current.name(), members.update.name()]);
        history.prune(cx, &set, &in_use.collect())?;
        ownership::await_availability(
            cx,
            &set,
            lineup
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
    current: &'a Object,
    update: &'a Object,
    lineup: &'a Lineup,
}

impl Members<'_> {
    fn count(&self) -> i64 {
        self.lineup.members.len() as i64
    }

    fn count_at(&self, revision: &Object) -> i64 {
        self.lineup
            .revisions
            .get(revision.name())
            .map_or(0, |tally| tally.staying)
    }

    fn status(&self, collisions: i64, now: Time) -> Value {
        let set = self.set;
        let (ready, updated) = (self.lineup.ready, self.count_at(self.update));
        // Updated Pods that are about to be scaled away do not complete an update.
        let is_done = set.is_rolling() && [updated, ready, self.count()] == [set.replicas(); 3];
        let current = if is_done { self.update } else { self.current };
        let available = match set.min_ready_seconds() {
            0 => ready,
            _ => self
                .lineup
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
