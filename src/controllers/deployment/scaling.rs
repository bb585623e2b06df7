//! Following a change of `replicas`, which is not a rollout.

use std::cmp::Reverse;

use super::Rollout;
use crate::apiserver::ApiResult;
use crate::base::Sort;
use crate::object::{Deployment, ReplicaSet};
use crate::runtime::Context;
use crate::trace::Why;

impl Rollout {
    fn active(&self) -> Vec<usize> {
        (0..self.sets.len())
            .filter(|position| self.sets[*position].replicas() > 0)
            .collect()
    }

    /// Each ReplicaSet remembers the `replicas` that it was last sized for.
    pub(super) fn was_rescaled(&self) -> bool {
        let mut sized_for = self
            .active()
            .into_iter()
            .filter_map(|at| self.sets[at].number(Deployment::DESIRED_REPLICAS));
        sized_for.any(|desired| desired != self.deployment.replicas())
    }

    pub(super) fn scale(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let (active, want) = (self.active(), self.deployment.replicas());
        if active.len() <= 1 {
            let only = active.first().copied().or(self.new).or(self.old().pop());
            return only.map_or(Ok(()), |position| self.follow_replicas(cx, position));
        }
        let is_saturated = |set: &ReplicaSet| {
            set.replicas() == want
                && set.available() == want
                && set.number(Deployment::DESIRED_REPLICAS) == Some(want)
        };
        if self.new_set().is_some_and(is_saturated) {
            cx.decide(Why::MayScaleDown {
                available: self.total(|set| set.available()),
                required: want,
            });
            return self
                .old()
                .into_iter()
                .try_for_each(|position| self.resize(cx, position, 0));
        }
        if self.deployment.is_rolling() {
            self.scale_proportionally(cx, active)
        } else {
            Ok(())
        }
    }

    pub(super) fn follow_replicas(
        &mut self,
        cx: &mut Context<'_>,
        position: usize,
    ) -> ApiResult<()> {
        let (have, want) = (self.sets[position].replicas(), self.deployment.replicas());
        if have != want {
            cx.decide(Why::FollowReplicas { have, want });
        }
        self.resize(cx, position, want)
    }

    /// Mid-rollout, each ReplicaSet grows by the same factor: 8 and 5, from 13 allowed to 18, become 11 and 7.
    /// What rounding leaves over goes to the largest.
    fn scale_proportionally(
        &mut self,
        cx: &mut Context<'_>,
        mut active: Vec<usize>,
    ) -> ApiResult<()> {
        let allowed = if self.deployment.replicas() > 0 {
            self.most_allowed()
        } else {
            0
        };
        let total = self.total(|set| set.replicas());
        let mut remaining = allowed - total;
        if remaining != 0 {
            cx.decide(Why::Proportional { total, allowed });
        }
        if remaining > 0 {
            active.reverse();
        }
        active.order_by_key(|position| Reverse(self.sets[*position].replicas()));
        let mut sizes = Vec::new();
        for set in active.iter().map(|position| &self.sets[*position]) {
            let formerly_allowed = set
                .number(Deployment::MAX_REPLICAS)
                .filter(|allowed| *allowed > 0);
            let fair = match formerly_allowed.unwrap_or(self.deployment.actual_replicas()) {
                _ if allowed == 0 => -set.replicas(),
                0 => 0,
                before => {
                    (set.replicas() as f64 * allowed as f64 / before as f64).round() as i64
                        - set.replicas()
                }
            };
            let share = match remaining {
                0 => 0,
                _ if allowed > total => fair.min(remaining),
                _ => fair.max(remaining),
            };
            remaining -= share;
            sizes.push(set.replicas() + share);
        }
        sizes[0] = (sizes[0] + remaining).max(0);
        active
            .into_iter()
            .zip(sizes)
            .try_for_each(|(position, size)| self.write_size(cx, position, size))
    }

    pub(super) fn resize(
        &mut self,
        cx: &mut Context<'_>,
        position: usize,
        size: i64,
    ) -> ApiResult<()> {
        if self.sets[position].replicas() == size {
            Ok(())
        } else {
            self.write_size(cx, position, size)
        }
    }

    fn write_size(&mut self, cx: &mut Context<'_>, position: usize, size: i64) -> ApiResult<()> {
        let mut set = self.sets[position].clone();
        let before = set.replicas();
        set["spec"].set("replicas", size);
        self.stamp_size(&mut set);
        if set != self.sets[position] {
            self.sets[position] = cx.update(&set)?;
        }
        if before != size {
            self.report_scaling(cx, &set, before);
        }
        Ok(())
    }

    pub(super) fn stamp_size(&self, set: &mut ReplicaSet) {
        set.annotate(
            Deployment::DESIRED_REPLICAS,
            self.deployment.replicas().to_string(),
        );
        set.annotate(Deployment::MAX_REPLICAS, self.most_allowed().to_string());
    }

    pub(super) fn report_scaling(&self, cx: &mut Context<'_>, set: &ReplicaSet, before: i64) {
        let (name, after) = (set.name(), set.replicas());
        let direction = if after > before { "up" } else { "down" };
        let message = format!("Scaled {direction} replica set {name} from {before} to {after}");
        cx.report(&self.deployment, "ScalingReplicaSet", message);
    }
}
