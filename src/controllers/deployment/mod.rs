//! The Deployment controller: one ReplicaSet per template, and their sizes. It never touches a Pod.

mod new_set;
mod rollout;
mod scaling;
mod status;

use super::ownership::{self, Scope};
use crate::apiserver::ApiResult;
use crate::base::Sort;
use crate::object::{Deployment, Key, Kind, ReplicaSet};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

pub struct DeploymentController;

impl Controller for DeploymentController {
    fn actor(&self) -> Actor {
        Actor::Deployment
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        match event.object.kind {
            Kind::DEPLOYMENT => event.queue(event.object.key()),
            Kind::REPLICA_SET => ownership::queue_controllers(event, Kind::DEPLOYMENT),
            Kind::POD if event.is_removal() => event.queue_all(recreate_that_awaited(event)),
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(deployment) = cx.cache.get(key).and_then(Deployment::of) else {
            return Ok(());
        };
        let sets = ownership::claim(cx, &deployment, &Scope::every(Kind::REPLICA_SET))?;
        let mut rollout = Rollout::of(deployment, sets.iter().filter_map(ReplicaSet::of).collect());
        if !rollout.deployment.is_terminating() {
            rollout.note_pause(cx)?;
        }
        rollout.sync_revision(cx)?;
        if rollout.deployment.is_terminating() {
            rollout.report_counts(cx)
        } else if rollout.deployment.is_paused() {
            rollout.scale(cx)?;
            if rollout.new.is_none() || rollout.old_replicas() > 0 {
                cx.decide(Why::Paused);
            }
            rollout.prune_history(cx)?;
            rollout.report_counts(cx)
        } else if rollout.was_rescaled() {
            rollout.scale(cx)?;
            rollout.report_counts(cx)
        } else {
            if rollout.deployment.is_rolling() {
                rollout.roll(cx)?
            } else {
                rollout.recreate(cx)?
            }
            if status::is_complete(&rollout.deployment, rollout.deployment.status()) {
                rollout.prune_history(cx)?;
            }
            rollout.report_progress(cx)
        }
    }
}

/// The Deployment with the Recreate strategy whose last Pod this was.
fn recreate_that_awaited(event: &WatchEvent<'_>) -> Option<Key> {
    let set = ownership::controller_of(event.cache, event.object, Kind::REPLICA_SET)?;
    let deployment = Deployment::of(ownership::controller_of(
        event.cache,
        set,
        Kind::DEPLOYMENT,
    )?)?;
    let has_pods = |set| {
        ownership::controlled(event.cache, set, Kind::POD)
            .next()
            .is_some()
    };
    let mut sets = ownership::controlled(event.cache, &deployment, Kind::REPLICA_SET);
    (!deployment.is_rolling() && !sets.any(has_pods)).then(|| deployment.key())
}

/// A Deployment and its ReplicaSets, kept current through the writes of one reconcile.
struct Rollout {
    deployment: Deployment,
    /// Oldest first.
    sets: Vec<ReplicaSet>,
    /// The position of the one with the present template.
    new: Option<usize>,
}

impl Rollout {
    fn of(deployment: Deployment, mut sets: Vec<ReplicaSet>) -> Self {
        sets.order_by_key(|set| (set.created(), set.key()));

        let new = sets.iter().position(|set| set.has_template_of(&deployment));
        Self {
            deployment,
            sets,
            new,
        }
    }

    fn new_set(&self) -> Option<&ReplicaSet> {
        self.new.map(|position| &self.sets[position])
    }

    /// The positions of the other ReplicaSets, oldest first.
    fn old(&self) -> Vec<usize> {
        (0..self.sets.len())
            .filter(|position| Some(*position) != self.new)
            .collect()
    }

    fn total(&self, count: impl Fn(&ReplicaSet) -> i64) -> i64 {
        self.sets.iter().map(count).sum()
    }

    fn old_replicas(&self) -> i64 {
        self.total(|set| set.replicas()) - self.new_set().map_or(0, |set| set.replicas())
    }

    fn most_allowed(&self) -> i64 {
        self.deployment.replicas() + self.deployment.max_surge()
    }

    fn fewest_available(&self) -> i64 {
        self.deployment.replicas() - self.deployment.max_unavailable()
    }
}
