//! Whether a Job's outcome is decided. It finishes later, once its Pods have stopped and been counted.

use super::failures::{self, Action};
use super::indexes::Indexes;
use super::tally::Tally;
use crate::base::time::seconds;
use crate::base::{Time, Value};
use crate::object::{Job, Pod, condition};
use crate::trace::BatchWhy;

const SUCCESS: &str = "SuccessCriteriaMet";
const FAILURE: &str = "FailureTarget";

pub struct Verdict {
    pub is_success: bool,
    pub reason: String,
    pub message: String,
    pub why: BatchWhy,
}

impl Verdict {
    /// The condition that records the verdict, and the one that ends the Job.
    pub fn conditions(&self) -> [&'static str; 2] {
        if self.is_success {
            [SUCCESS, "Complete"]
        } else {
            [FAILURE, "Failed"]
        }
    }
}

pub fn deadline_of(job: &Job) -> Option<Time> {
    let allowed = job
        .active_deadline_seconds()
        .filter(|_| !job.is_suspended())?;
    // A resumed Job starts its clock anew, which its status does not show yet.
    job.started()
        .filter(|_| !condition::holds(job.status(), "Suspended"))
        .map(|start| start + seconds(allowed))
}

impl Tally<'_> {
    pub fn verdict(&self, now: Time) -> Option<Verdict> {
        let (reason, message) = self
            .recorded()
            .or_else(|| self.failure(now))
            .or_else(|| self.success())?;
        let is_success = matches!(reason, "CompletionsReached" | "SuccessPolicy");
        let why = match reason {
            _ if is_success => BatchWhy::Succeeded {
                succeeded: self.succeeded,
            },
            "PodFailurePolicy" => BatchWhy::FailureRule,
            "DeadlineExceeded" => BatchWhy::Overdue {
                seconds: self.job.active_deadline_seconds().unwrap_or(0),
            },
            "MaxFailedIndexesExceeded" | "FailedIndexes" => BatchWhy::FailedIndexes {
                failed: self.failed_indexes.count(),
            },
            _ if self.has_restarted_too_often() => BatchWhy::TooManyRestarts {
                restarts: self.restarts(),
                limit: self.job.backoff_limit(),
            },
            _ => BatchWhy::TooManyFailures {
                failed: self.failed,
                limit: self.job.backoff_limit(),
            },
        };
        Some(Verdict {
            is_success,
            reason: reason.into(),
            message,
            why,
        })
    }

    fn restarts(&self) -> i64 {
        let unfinished = self
            .pods
            .iter()
            .filter(|pod| !pod.is_finished() && pod.restart_policy() == "OnFailure");
        unfinished.map(Pod::restarts).sum()
    }

    /// Unlike failed Pods, restarts need only reach the limit.
    fn has_restarted_too_often(&self) -> bool {
        self.restarts() >= self.job.backoff_limit().max(1)
    }

    fn recorded(&self) -> Option<(&str, String)> {
        let kind = [SUCCESS, FAILURE]
            .into_iter()
            .find(|kind| condition::holds(self.job.status(), kind))?;
        let recorded = condition::find(self.job.status(), kind);
        Some((recorded["reason"].str(), recorded["message"].str().into()))
    }

    fn failure(&self, now: Time) -> Option<(&str, String)> {
        for pod in &self.newly_failed {
            if let Action::FailJob(message) = failures::action_for(self.job, pod) {
                return Some(("PodFailurePolicy", message));
            }
        }
        let lost = self.failed_indexes.count();
        let (reason, message) =
            if self.failed > self.job.backoff_limit() || self.has_restarted_too_often() {
                (
                    "BackoffLimitExceeded",
                    "Job has reached the specified backoff limit",
                )
            } else if deadline_of(self.job).is_some_and(|deadline| deadline <= now) {
                (
                    "DeadlineExceeded",
                    "Job was active longer than specified deadline",
                )
            } else if self
                .job
                .max_failed_indexes()
                .is_some_and(|most| lost > most)
            {
                (
                    "MaxFailedIndexesExceeded",
                    "Job has exceeded the specified maximal number of failed indexes",
                )
            } else if lost > 0 && Some(lost + self.succeeded) >= self.job.completions() {
                ("FailedIndexes", "Job has failed indexes")
            } else {
                return None;
            };
        Some((reason, message.into()))
    }

    fn success(&self) -> Option<(&str, String)> {
        let rules = self.job.success_rules();
        if let Some(position) = rules.iter().position(|rule| self.meets(rule)) {
            return Some((
                "SuccessPolicy",
                format!("Matched rules at index {position}"),
            ));
        }
        // Without `completions`, one success says that the work queue is empty.
        (self.active.is_empty() && self.succeeded >= self.job.completions().unwrap_or(1)).then(
            || {
                (
                    "CompletionsReached",
                    "Reached expected number of succeeded pods".into(),
                )
            },
        )
    }

    fn meets(&self, rule: &Value) -> bool {
        let listed = Indexes::read(
            &rule["succeededIndexes"],
            self.job.completions().unwrap_or(0),
        );
        let done = if listed.count() > 0 {
            listed.count_shared_with(&self.succeeded_indexes)
        } else {
            self.succeeded
        };
        done > 0 && done >= rule["succeededCount"].as_int().unwrap_or(listed.count())
    }
}
