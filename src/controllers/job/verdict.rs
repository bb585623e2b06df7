//! Whether a Job's outcome is decided. It finishes later, once its Pods have stopped and been counted.

use super::failures::{self, Action};
use super::indexes::Indexes;
use super::tally::Tally;
use crate::base::time::seconds;
use crate::base::{Time, Value};
use crate::object::{Job, condition};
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
    let allowed = job.spec()["activeDeadlineSeconds"]
        .as_int()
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
        let spec = self.job.spec();
        let is_success = matches!(reason, "CompletionsReached" | "SuccessPolicy");
        let why = match reason {
            _ if is_success => BatchWhy::Succeeded {
                succeeded: self.succeeded,
            },
            "PodFailurePolicy" => BatchWhy::FailureRule,
            "DeadlineExceeded" => BatchWhy::Overdue {
                seconds: spec["activeDeadlineSeconds"].int(),
            },
            "MaxFailedIndexesExceeded" | "FailedIndexes" => BatchWhy::FailedIndexes {
                failed: self.failed_indexes.count(),
            },
            _ => BatchWhy::TooManyFailures {
                failed: self.failed,
                limit: spec["backoffLimit"].int(),
            },
        };
        Some(Verdict {
            is_success,
            reason: reason.into(),
            message,
            why,
        })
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
        let (spec, lost) = (self.job.spec(), self.failed_indexes.count());
        let (reason, message) = if self.failed > spec["backoffLimit"].int() {
            (
                "BackoffLimitExceeded",
                "Job has reached the specified backoff limit",
            )
        } else if deadline_of(self.job).is_some_and(|deadline| deadline <= now) {
            (
                "DeadlineExceeded",
                "Job was active longer than specified deadline",
            )
        } else if spec["maxFailedIndexes"]
            .as_int()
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
        let rules = self.job.spec().at("successPolicy.rules").items();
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
