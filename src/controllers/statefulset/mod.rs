//! The StatefulSet controller: one Pod per ordinal, created upwards, and removed or updated downwards.

mod claims;
mod ordinals;
mod pods;
mod roster;

use roster::{Member, Roster};

use super::ownership;
use super::revisions::History;
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, Time, Value, map};
use crate::object::{Key, Kind, Lookup, Object, StatefulSet, Uid, Workload};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::Actor;

#[derive(Default)]
pub struct StatefulSetController {
    rosters: SortedMap<Uid, Roster>,
}

impl Controller for StatefulSetController {
    fn actor(&self) -> Actor {
        Actor::StatefulSet
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::STATEFUL_SET => {
                if seen.is_removal() {
                    self.rosters.remove(&object.uid());
                }
                seen.queue(object.key());
            }
            Kind::POD => {
                seen.old.into_iter().chain([object]).for_each(|pod| self.mark_stale(pod));
                ownership::queue_controllers(seen, Kind::STATEFUL_SET);
            }
            Kind::CLAIM => {
                seen.cache.lookup(&Lookup::PodsUsingClaim(object.key())).for_each(|pod| self.mark_stale(pod))
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key).map(StatefulSet::from) else { return Ok(()) };
        let roster = self.rosters.remove(&set.uid()).unwrap_or_default().refreshed(cx, &set)?;
        let roster = &*self.rosters.entry(set.uid()).or_insert(roster);
        let history = History::sync(cx, &set)?;
        let members = Members {
            set: &set,
            update: history.newest(),
            current: history.named(set.status()["currentRevision"].str()).unwrap_or(history.newest()),
            roster,
        };
        let stepped = if set.is_terminating() { Ok(()) } else { members.step(cx) };
        cx.carry_on();
        cx.update_status(&set, members.status(history.collisions, cx.now))?;
        let in_use = roster.revisions.keys().map(|name| &**name).chain([members.current.name(), members.update.name()]);
        history.prune(cx, &set, &in_use.collect())?;
        // No event tells that a Pod has been Ready for `minReadySeconds`.
        if set.min_ready_seconds() > 0
            && let Some(due) = roster.members.iter().filter_map(|it| it.available_at).filter(|due| *due > cx.now).min()
        {
            cx.again_at(due);
        }
        stepped
    }
}

impl StatefulSetController {
    fn mark_stale(&mut self, pod: &Object) {
        if !self.rosters.is_empty()
            && let Some(roster) = pod.controller().and_then(|owner| self.rosters.get_mut(&owner.uid()))
        {
            roster.stale.insert(pod.key());
        }
    }
}

struct Members<'a> {
    set: &'a StatefulSet,
    /// The revision that the last completed update left, and the one with the present template.
    current: &'a Object,
    update: &'a Object,
    roster: &'a Roster,
}

impl Members<'_> {
    fn count(&self) -> i64 {
        self.roster.members.len() as i64
    }

    fn count_at(&self, revision: &Object) -> i64 {
        self.roster.revisions.get(revision.name()).map_or(0, |tally| tally.staying)
    }

    fn status(&self, collisions: i64, now: Time) -> Value {
        let set = self.set;
        let (ready, updated) = (self.roster.ready, self.count_at(self.update));
        // Updated Pods that are about to be scaled away do not complete an update.
        let is_done = set.is_rolling() && [updated, ready, self.count()] == [set.replicas(); 3];
        let current = if is_done { self.update } else { self.current };
        let available = match set.min_ready_seconds() {
            0 => ready,
            _ => self.roster.members.iter().filter(|member| member.is_available(now)).count() as i64,
        };
        let positive = |count: i64| (count > 0).then_some(count);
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
