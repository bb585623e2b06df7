use super::view;
use crate::base::{Time, Value};
use crate::object::condition;

view!(Job);

impl Job {
    /// Keeps a Pod until its outcome is in its Job's status.
    pub const TRACKING: &str = "batch.kubernetes.io/job-tracking";

    pub fn completions(&self) -> Option<i64> {
        self.spec()["completions"].as_int()
    }

    pub fn is_indexed(&self) -> bool {
        self.spec()["completionMode"].str() == "Indexed"
    }

    pub fn is_suspended(&self) -> bool {
        self.spec()["suspend"].is_true()
    }

    pub fn is_managed_elsewhere(&self) -> bool {
        self.spec()["managedBy"]
            .as_str()
            .is_some_and(|manager| manager != "kubernetes.io/job-controller")
    }

    pub fn backoff_limit_per_index(&self) -> Option<i64> {
        self.spec()["backoffLimitPerIndex"].as_int()
    }

    /// Whether a terminating Pod keeps its place until it has ended.
    pub fn awaits_termination(&self) -> bool {
        self.spec()["podReplacementPolicy"].str() == "Failed"
    }

    /// The Complete or Failed condition, once there is one.
    pub fn ending(&self) -> Option<&Value> {
        let kind = ["Complete", "Failed"]
            .into_iter()
            .find(|kind| condition::holds(self.status(), kind))?;
        Some(condition::find(self.status(), kind))
    }

    pub fn started(&self) -> Option<Time> {
        Time::of(&self.status()["startTime"])
    }
}
