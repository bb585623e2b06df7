use super::{Workload, view};
use crate::base::{Time, Value};
use crate::object::{Kind, Object, condition};

view! {
    Job: Workload for JOB {
        parallelism: i64 = spec.parallelism,
        completions: Option<i64> = spec.completions,
        completion_mode: &str = spec.completionMode,
        is_suspended: bool = spec.suspend,
        managed_by: Option<&str> = spec.managedBy,
        backoff_limit: i64 = spec.backoffLimit,
        backoff_limit_per_index: Option<i64> = spec.backoffLimitPerIndex,
        max_failed_indexes: Option<i64> = spec.maxFailedIndexes,
        active_deadline_seconds: Option<i64> = spec.activeDeadlineSeconds,
        ttl_seconds: Option<i64> = spec.ttlSecondsAfterFinished,
        replacement_policy: &str = spec.podReplacementPolicy,
        failure_rules: &[Value] = spec.podFailurePolicy.rules,
        success_rules: &[Value] = spec.successPolicy.rules,
        started: Option<Time> = status.startTime,
        active_pods: i64 = status.active,
        ready_pods: i64 = status.ready,
        succeeded_pods: i64 = status.succeeded,
        failed_pods: i64 = status.failed,
        completed: Option<Time> = status.completionTime,
        completed_indexes: &Value = status.completedIndexes,
        failed_indexes: &Value = status.failedIndexes,
        /// By outcome, the UIDs of Pods that have ended and are not in the counts yet.
        uncounted_pods: &Value = status.uncountedTerminatedPods,
    }
}

view! {
    CronJob: Object for CRON_JOB {
        schedule: &str = spec.schedule,
        is_suspended: bool = spec.suspend,
        concurrency_policy: &str = spec.concurrencyPolicy,
        starting_deadline_seconds: Option<i64> = spec.startingDeadlineSeconds,
        successful_jobs_limit: i64 = spec.successfulJobsHistoryLimit,
        failed_jobs_limit: i64 = spec.failedJobsHistoryLimit,
        job_template: &Value = spec.jobTemplate,
        /// References to the Jobs that run.
        active: &[Value] = status.active,
        last_scheduled: Option<Time> = status.lastScheduleTime,
        last_successful: Option<Time> = status.lastSuccessfulTime,
    }
}

impl Job {
    /// Keeps a Pod until its outcome is in its Job's status.
    pub const TRACKING: &str = "batch.kubernetes.io/job-tracking";

    pub fn is_indexed(&self) -> bool {
        self.completion_mode() == "Indexed"
    }

    pub fn is_managed_elsewhere(&self) -> bool {
        self.managed_by()
            .is_some_and(|manager| manager != "kubernetes.io/job-controller")
    }

    /// Whether a terminating Pod keeps its place until it has ended.
    pub fn awaits_termination(&self) -> bool {
        self.replacement_policy() == "Failed"
    }

    /// The Complete or Failed condition, once there is one.
    pub fn ending(&self) -> Option<&Value> {
        let kind = ["Complete", "Failed"]
            .into_iter()
            .find(|kind| condition::holds(self.status(), kind))?;
        Some(condition::find(self.status(), kind))
    }
}
