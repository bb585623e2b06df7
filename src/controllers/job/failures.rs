//! What a failed Pod means for its Job: the failure policy's verdict, and the delay before the next try.

use crate::base::time::seconds;
use crate::base::{Time, Value};
use crate::object::{Job, Pod, condition};

const FIRST_BACKOFF: i64 = 10;
const LONGEST_BACKOFF: i64 = 600;
pub const INDEX_FAILURES: &str = "batch.kubernetes.io/job-index-failure-count";
pub const INDEX_IGNORED_FAILURES: &str = "batch.kubernetes.io/job-index-ignored-failure-count";

#[derive(PartialEq)]
pub enum Action {
    Count,
    Ignore,
    FailIndex,
    FailJob(String),
}

/// A deleted Pod is given up at once, unless the Job waits to see how it ends.
pub fn has_failed(job: &Job, pod: &Pod) -> bool {
    pod.phase() == "Failed"
        || !job.awaits_termination() && pod.is_terminating() && pod.phase() != "Succeeded"
}

fn container_statuses(pod: &Pod) -> impl Iterator<Item = &Value> {
    pod.container_statuses()
        .iter()
        .chain(pod.init_container_statuses())
}

/// The first rule that matches decides.
pub fn action_for(job: &Job, pod: &Pod) -> Action {
    for (position, rule) in job.failure_rules().iter().enumerate() {
        if let Some(what) =
            by_exit_code(&rule["onExitCodes"], pod).or_else(|| by_condition(rule, pod))
        {
            return match rule["action"].str() {
                "Ignore" => Action::Ignore,
                "FailIndex" => Action::FailIndex,
                "FailJob" => {
                    Action::FailJob(format!("{what} matching FailJob rule at index {position}"))
                }
                _ => Action::Count,
            };
        }
    }
    Action::Count
}

fn by_exit_code(rule: &Value, pod: &Pod) -> Option<String> {
    container_statuses(pod)
        .filter(|_| rule.exists())
        .find_map(|container| {
            let (name, code) = (
                container["name"].str(),
                container.at("state.terminated.exitCode"),
            );
            let is_meant = rule["containerName"]
                .as_str()
                .is_none_or(|meant| meant == name);
            let matches = rule["values"].items().contains(code) == (rule["operator"].str() == "In");
            (is_meant && code.int() != 0 && matches).then(|| {
                format!(
                    "Container {name} for pod {}/{} failed with exit code {}",
                    pod.namespace(),
                    pod.name(),
                    code.int()
                )
            })
        })
}

fn by_condition(rule: &Value, pod: &Pod) -> Option<String> {
    let holds = |pattern: &&Value| {
        condition::find(pod.status(), pattern["type"].str())["status"] == pattern["status"]
    };
    let pattern = rule["onPodConditions"].items().iter().find(holds)?;
    Some(format!(
        "Pod {}/{} has condition {}",
        pod.namespace(),
        pod.name(),
        pattern["type"].str()
    ))
}

fn ended_at(pod: &Pod) -> Time {
    let stopped = container_statuses(pod)
        .filter_map(|container| Time::of(container.at("state.terminated.finishedAt")));
    let deleted = pod
        .deletion_deadline()
        .map(|deadline| deadline.earlier_by(seconds(pod.deletion_grace_seconds().unwrap_or(0))));
    stopped.max().or(deleted).unwrap_or(pod.created())
}

pub fn annotated_number(pod: &Pod, annotation: &str) -> Option<i64> {
    pod.annotation(annotation)?
        .parse::<u32>()
        .ok()
        .map(i64::from)
}

/// The failures in a row, and when the last one was.
#[derive(Clone, Copy, Default)]
pub struct Streak {
    pub failures: i64,
    last: Time,
}

impl Streak {
    /// Under a limit per index, each Pod carries the count of its predecessors.
    pub fn of_index(failed: &Pod) -> Self {
        let earlier = [INDEX_FAILURES, INDEX_IGNORED_FAILURES]
            .map(|count| annotated_number(failed, count).unwrap_or(0));
        Self {
            failures: earlier[0] + earlier[1] + 1,
            last: ended_at(failed),
        }
    }

    /// Takes in Pods that have just ended. A success ends the streak.
    pub fn after(self, succeeded: &[&Pod], failed: &[&Pod]) -> Self {
        let success = succeeded.iter().map(|pod| ended_at(pod)).max();
        let since = failed
            .iter()
            .map(|pod| ended_at(pod))
            .filter(|at| success.is_none_or(|success| *at > success));
        let start = if success.is_some() {
            Self::default()
        } else {
            self
        };
        since.fold(start, |streak, at| Self {
            failures: streak.failures + 1,
            last: streak.last.max(at),
        })
    }

    /// 10, 20, 40… seconds.
    pub fn delay(self) -> i64 {
        if self.failures == 0 {
            0
        } else {
            (FIRST_BACKOFF << (self.failures - 1).min(10)).min(LONGEST_BACKOFF)
        }
    }

    pub fn retry_at(self) -> Time {
        self.last + seconds(self.delay())
    }
}
