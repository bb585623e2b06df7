//! A Deployment's counts and conditions, and its progress deadline.

use super::Rollout;
use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{Time, Value, map};
use crate::controllers::positive;
use crate::object::{Deployment, ReplicaSet, condition};
use crate::runtime::Context;
use crate::trace::Why;

pub const PROGRESSING: &str = "Progressing";
const COMPLETE: &str = "NewReplicaSetAvailable";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";
const PAUSED: &str = "DeploymentPaused";

/// A condition is left alone while its status and reason hold; otherwise it moves to the end of the list.
pub fn set(status: &mut Value, kind: &str, state: &str, reason: &str, message: &str, now: Time) {
    let current = condition::find(status, kind);
    if current["status"].str() != state || current["reason"].str() != reason {
        renew(
            status,
            condition::new(kind, state, reason, message, now),
            now,
        );
    }
}

fn renew(status: &mut Value, mut fresh: Value, now: Time) {
    let current = condition::find(status, fresh["type"].str());
    if current["status"] == fresh["status"] {
        fresh.set("lastTransitionTime", &current["lastTransitionTime"]);
    }
    condition::remove(status, fresh["type"].str());
    status["conditions"].push(fresh.with("lastUpdateTime", now));
}

pub fn is_complete(deployment: &Deployment, status: &Value) -> bool {
    ["updatedReplicas", "replicas", "availableReplicas"]
        .iter()
        .all(|field| status[*field].int() == deployment.replicas())
        && status["observedGeneration"].int() >= deployment.generation()
}

fn has_progressed(before: &Value, after: &Value) -> bool {
    let outdated = |status: &Value| status["replicas"].int() - status["updatedReplicas"].int();
    let grew = |field: &&str| after[*field].int() > before[*field].int();
    outdated(after) < outdated(before)
        || ["updatedReplicas", "readyReplicas", "availableReplicas"]
            .iter()
            .any(grew)
}

impl Rollout {
    pub(super) fn note_pause(&mut self, cx: &mut Context<'_>) -> ApiResult<()> {
        let mut status = self.deployment.status().clone();
        let (reason, message) = match (
            self.deployment.is_paused(),
            condition::find(&status, PROGRESSING)["reason"].str(),
        ) {
            (_, TIMED_OUT) => return Ok(()),
            _ if self.deployment.progress_deadline().is_none() => return Ok(()),
            (true, _) => (PAUSED, "Deployment is paused"),
            (false, PAUSED) => ("DeploymentResumed", "Deployment is resumed"),
            (false, _) => return Ok(()),
        };
        set(&mut status, PROGRESSING, "Unknown", reason, message, cx.now);
        self.deployment = cx.update_status(&self.deployment, status)?;
        Ok(())
    }

    fn counts(&self, now: Time) -> Value {
        let available = self.total(|set| set.available());
        let mut status = map! {
            "observedGeneration" => self.deployment.generation(),
            "replicas" => positive(self.total(|set| set.actual_replicas())),
            "updatedReplicas" => self.new_set().and_then(|set| positive(set.actual_replicas())),
            "readyReplicas" => positive(self.total(|set| set.ready())),
            "availableReplicas" => positive(available),
            "unavailableReplicas" => positive(self.total(|set| set.replicas()) - available),
            "collisionCount" => self.deployment.collision_count(),
            "conditions" => self.deployment.conditions(),
        };
        let (state, reason, message) = match available >= self.fewest_available() {
            true => (
                "True",
                "MinimumReplicasAvailable",
                "Deployment has minimum availability.",
            ),
            false => (
                "False",
                "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability.",
            ),
        };
        set(&mut status, "Available", state, reason, message, now);
        status
    }

    pub(super) fn report_counts(&self, cx: &mut Context<'_>) -> ApiResult<()> {
        cx.carry_on();
        cx.update_status(&self.deployment, self.counts(cx.now))
            .map(drop)
    }

    pub(super) fn report_progress(&self, cx: &mut Context<'_>) -> ApiResult<()> {
        cx.carry_on();
        let mut status = self.counts(cx.now);
        match self.deployment.progress_deadline() {
            Some(deadline) => self.judge_progress(cx, &mut status, deadline),
            None => condition::remove(&mut status, PROGRESSING),
        }
        let mut failures = self
            .new_set()
            .into_iter()
            .chain(&self.sets)
            .map(|set| condition::find(set.status(), ReplicaSet::FAILURE));
        match failures.find(|failure| failure.exists()) {
            Some(found) => set(
                &mut status,
                ReplicaSet::FAILURE,
                "True",
                found["reason"].str(),
                found["message"].str(),
                cx.now,
            ),
            None => condition::remove(&mut status, ReplicaSet::FAILURE),
        }
        cx.update_status(&self.deployment, status).map(drop)
    }

    fn judge_progress(&self, cx: &mut Context<'_>, status: &mut Value, deadline: i64) {
        let current = condition::find(status, PROGRESSING).clone();
        let reason = current["reason"].str();
        // Once complete, losing or adding Pods of the same template starts no new deadline.
        if reason == COMPLETE && status["replicas"] == status["updatedReplicas"] {
            return;
        }
        let subject = match self.new_set() {
            Some(set) => format!("ReplicaSet {:?}", set.name()),
            None => format!("Deployment {:?}", self.deployment.name()),
        };
        if is_complete(&self.deployment, status) {
            set(
                status,
                PROGRESSING,
                "True",
                COMPLETE,
                &format!("{subject} has successfully progressed."),
                cx.now,
            );
        } else if has_progressed(self.deployment.status(), status) {
            let message = format!("{subject} is progressing.");
            renew(
                status,
                condition::new(PROGRESSING, "True", "ReplicaSetUpdated", &message, cx.now),
                cx.now,
            );
            cx.requeue_after(seconds(deadline + 1));
        } else if let Some(last) = Time::of(&current["lastUpdateTime"])
            .filter(|_| ![COMPLETE, TIMED_OUT].contains(&reason))
        {
            if cx.now > last + seconds(deadline) {
                cx.decide(Why::DeadlineExceeded { seconds: deadline });
                set(
                    status,
                    PROGRESSING,
                    "False",
                    TIMED_OUT,
                    &format!("{subject} has timed out progressing."),
                    cx.now,
                );
            } else {
                cx.requeue_at(last + seconds(deadline + 1));
            }
        }
    }
}
