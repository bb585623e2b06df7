//! The two strategies. A reconcile takes one step, and the watch on the ReplicaSets brings the next.

use super::Rollout;
use crate::apiserver::ApiResult;
use crate::controllers::ownership::controlled;
use crate::object::{Kind, Pod, ReplicaSet};
use crate::runtime::Context;
use crate::trace::Why;

impl Rollout {
    /// How many Pods a new ReplicaSet of this size may add.
    pub(super) fn surge_room(&self, size: i64) -> i64 {
        (self.most_allowed() - self.total(|set| set.replicas()))
            .min(self.deployment.replicas() - size)
            .max(0)
    }

    pub(super) fn roll(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let new = self.ensure_new_set(cx)?;
        let (size, total, allowed) = (
            self.sets[new].replicas(),
            self.total(|set| set.replicas()),
            self.most_allowed(),
        );
        if size > self.deployment.replicas() || self.old_replicas() == 0 {
            return self.follow_replicas(cx, new);
        }
        let added = self.surge_room(size);
        if added > 0 {
            cx.decide(Why::RoomToSurge {
                total,
                allowed,
                added,
            });
            return self.resize(cx, new, size + added);
        }
        // New Pods that are not available yet cannot stand in for old ones.
        let required = self.fewest_available();
        let spare = total - required - (size - self.sets[new].available());
        if spare > 0 {
            // A ReplicaSet that reports more Pods than it wants has not caught up, so its numbers mislead.
            if !self.drop_unavailable(cx, spare)? {
                return Ok(());
            }
            self.drop_available(cx)?;
        }
        if self.total(|set| set.replicas()) == total {
            cx.decide(Why::RolloutHeld {
                available: self.total(|set| set.available()),
                required,
                total,
                allowed,
            });
        }
        Ok(())
    }

    /// Old Pods that serve nobody go first, since losing them costs no availability.
    fn drop_unavailable(&mut self, cx: &mut Context<'_>, mut spare: i64) -> ApiResult<bool> {
        for position in self.old() {
            let set = &self.sets[position];
            let count = spare.min(set.replicas() - set.available());
            if set.replicas() == 0 || count == 0 {
                continue;
            } else if count < 0 {
                return Ok(false);
            }
            cx.decide(Why::DropUnavailable {
                set: set.name().into(),
                count,
            });
            self.resize(cx, position, set.replicas() - count)?;
            spare -= count;
        }
        Ok(true)
    }

    fn drop_available(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let (available, required) = (self.total(|set| set.available()), self.fewest_available());
        let mut spare = available - required;
        if spare <= 0 || self.old_replicas() == 0 {
            return Ok(());
        }
        cx.decide(Why::MayScaleDown {
            available,
            required,
        });
        for position in self.old() {
            let size = self.sets[position].replicas();
            self.resize(cx, position, size - size.min(spare))?;
            spare -= size.min(spare);
        }
        Ok(())
    }

    pub(super) fn recreate(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        if self.old_replicas() > 0 {
            cx.decide(Why::RecreateStopsOld {
                replicas: self.old_replicas(),
            });
            return self
                .old()
                .into_iter()
                .try_for_each(|position| self.resize(cx, position, 0));
        }
        let still_runs = |set: &ReplicaSet| {
            set.actual_replicas() > 0
                || controlled(cx.cache, set, Kind::POD)
                    .any(|pod| Pod::of(pod).is_some_and(|pod| !pod.is_finished()))
        };
        if self
            .old()
            .into_iter()
            .any(|position| still_runs(&self.sets[position]))
        {
            cx.decide(Why::RecreateWaits);
            return Ok(());
        }
        let new = self.ensure_new_set(cx)?;
        self.follow_replicas(cx, new)
    }
}
