//! The ReplicaSet for the present template: finding or creating it, revision numbers, and pruning the others.

use super::{Rollout, status};
use crate::apiserver::{ApiError, ApiResult, Reason};
use crate::base::random::name_hash;
use crate::base::{Sort, Value, list, map};
use crate::controllers::positive;
use crate::object::{Deployment, ReplicaSet, condition};
use crate::runtime::Context;
use crate::trace::Why;

const LONGEST_NAME: usize = 253;
const LONGEST_HISTORY: usize = 2000;

impl Rollout {
    fn next_revision(&self) -> i64 {
        self.old()
            .into_iter()
            .map(|position| self.sets[position].revision())
            .max()
            .unwrap_or(0)
            + 1
    }

    /// Gives the ReplicaSet that has the present template the highest revision, and the Deployment that number.
    pub(super) fn sync_revision(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let Some(position) = self.new else {
            return Ok(());
        };
        let (current, revision) = (&self.sets[position], self.next_revision());
        let mut set = current.clone();
        self.stamp(&mut set, revision);
        set["spec"].set(
            "minReadySeconds",
            positive(self.deployment.min_ready_seconds()),
        );
        if set != *current {
            if current.revision() < revision {
                cx.decide(Why::TemplateSeenBefore {
                    set: set.name().into(),
                    revision,
                });
            }
            self.sets[position] = cx.update(&set)?;
            cx.carry_on();
            return Ok(());
        }
        let first_sight = condition::find(self.deployment.status(), status::PROGRESSING).is_null();
        let found = (
            "FoundNewReplicaSet",
            format!("Found new replica set {:?}", set.name()),
        );
        self.announce(cx, set.revision(), first_sight.then_some(found))
    }

    /// Copies the Deployment's annotations, and raises the revision, remembering the one before.
    fn stamp(&self, set: &mut ReplicaSet, revision: i64) {
        for (key, value) in self.deployment.annotations().entries() {
            if !Deployment::OWN_ANNOTATIONS.contains(&&**key) {
                set.annotate(key, value);
            }
        }
        if set.revision() >= revision {
            return;
        }
        if let Some(former) = set.annotation(Deployment::REVISION) {
            let mut history: Vec<_> = set
                .annotation(Deployment::REVISION_HISTORY)
                .into_iter()
                .flat_map(|all| all.split(','))
                .collect();
            history.push(former);
            while history.len() > 1 && history.join(",").len() > LONGEST_HISTORY {
                history.remove(0);
            }
            let history = history.join(",");
            set.annotate(Deployment::REVISION_HISTORY, history);
        }
        set.annotate(Deployment::REVISION, revision.to_string());
    }

    fn announce(
        &mut self,
        cx: &mut Context<'_>,
        revision: i64,
        progress: Option<(&str, String)>,
    ) -> ApiResult<()> {
        let mut deployment = self.deployment.clone();
        deployment.annotate(Deployment::REVISION, revision.to_string());
        if let Some((reason, message)) =
            progress.filter(|_| deployment.progress_deadline().is_some())
        {
            status::set(
                &mut deployment["status"],
                status::PROGRESSING,
                "True",
                reason,
                &message,
                cx.now,
            );
        }
        if deployment != self.deployment {
            cx.carry_on();
            self.deployment = cx.write_status(&deployment)?;
        }
        Ok(())
    }

    /// The position of the new ReplicaSet, created now if there is none.
    pub(super) fn ensure_new_set(&mut self, cx: &mut Context<'_>) -> ApiResult<usize> {
        if let Some(position) = self.new {
            return Ok(position);
        }
        let replicas = if self.deployment.is_rolling() {
            self.surge_room(0)
        } else {
            self.deployment.replicas()
        };
        let mut set = self.blueprint(replicas);
        self.stamp(&mut set, self.next_revision());
        self.stamp_size(&mut set);
        cx.decide(Why::NoReplicaSetForTemplate { replicas });
        let set = match cx.create(&set) {
            Ok(created) => created,
            Err(error) => return Err(self.creation_failed(cx, &set, error)),
        };
        if replicas > 0 {
            self.report_scaling(cx, &set, 0);
        }
        let created = (
            "NewReplicaSetCreated",
            format!("Created new replica set {:?}", set.name()),
        );
        self.announce(cx, set.revision(), Some(created))?;
        self.new = Some(self.sets.len());
        self.sets.push(set);
        Ok(self.sets.len() - 1)
    }

    fn blueprint(&self, replicas: i64) -> ReplicaSet {
        let deployment = &self.deployment;
        let collisions = Value::from(deployment.collision_count());
        let hash = name_hash(&format!(
            "{}{}",
            deployment.template().to_json(),
            collisions.to_json()
        ));
        let prefix: String = deployment
            .name()
            .chars()
            .take(LONGEST_NAME - 1 - hash.len())
            .collect();
        let (mut template, mut selector) = (
            deployment.template().clone(),
            deployment.selector_spec().clone(),
        );
        template
            .at_mut("metadata.labels")
            .set(Deployment::TEMPLATE_HASH, &hash);
        selector["matchLabels"].set(Deployment::TEMPLATE_HASH, &hash);
        let mut set = ReplicaSet::named(deployment, &format!("{prefix}-{hash}"));
        set["metadata"].set("labels", template.at("metadata.labels"));
        set["metadata"].set("ownerReferences", list![deployment.as_controller()]);
        set["spec"] = map! {
            "replicas" => replicas,
            "selector" => selector,
            "template" => template,
            "minReadySeconds" => positive(deployment.min_ready_seconds()),
        };
        set
    }

    /// Records the failure and hands it back, so that the reconcile is tried again.
    fn creation_failed(
        &mut self,
        cx: &mut Context<'_>,
        set: &ReplicaSet,
        error: Box<ApiError>,
    ) -> Box<ApiError> {
        let mut status: Value = self.deployment.status().clone();
        if error.reason == Reason::AlreadyExists {
            // A name that the cache does not hold yet is most likely our own earlier write.
            if cx.cache.get(&set.key()).is_some() {
                cx.decide(Why::HashCollision {
                    name: set.name().into(),
                });
                status.set("collisionCount", status["collisionCount"].int() + 1);
            }
        } else if !error.is_namespace_terminating() {
            let message = format!("Failed to create new replica set {:?}: {error}", set.name());
            if self.deployment.progress_deadline().is_some() {
                status::set(
                    &mut status,
                    status::PROGRESSING,
                    "False",
                    "ReplicaSetCreateError",
                    &message,
                    cx.now,
                );
            }
            cx.warn(&self.deployment, "ReplicaSetCreateError", message);
        }
        cx.update_status(&self.deployment, status)
            .err()
            .unwrap_or(error)
    }

    pub(super) fn prune_history(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let limit = self.deployment.revision_history_limit();
        let mut old: Vec<_> = self
            .old()
            .into_iter()
            .map(|at| &self.sets[at])
            .filter(|set| !set.is_terminating())
            .collect();
        old.order_by_key(|set| set.revision());
        let kept = old.len() as i64;
        for set in old.into_iter().take((kept - limit).max(0) as usize) {
            if set.replicas() == 0 && set.actual_replicas() == 0 && set.is_observed() {
                cx.decide(Why::HistoryLimit { kept, limit });
                Context::unless_gone(cx.delete(set))?;
            }
        }
        Ok(())
    }
}
