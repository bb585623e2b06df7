//! Where a Job stands: its status, plus the Pods that have ended since.

use super::failures::{self, Action, INDEX_FAILURES, Streak};
use super::indexes::Indexes;
use crate::base::{SortedMap, Value};
use crate::object::{Job, Object, Pod};

pub const INDEX: &str = "batch.kubernetes.io/job-completion-index";
pub const UNCOUNTED: &str = "uncountedTerminatedPods";

pub struct Tally<'a> {
    pub job: &'a Job,
    pub pods: &'a [Pod],
    pub active: Vec<&'a Pod>,
    pub terminating: i64,
    /// Ended, and not in the status yet.
    pub newly_succeeded: Vec<&'a Pod>,
    pub newly_failed: Vec<&'a Pod>,
    pub succeeded: i64,
    pub failed: i64,
    pub succeeded_indexes: Indexes,
    pub failed_indexes: Indexes,
    /// Under a limit per index, the last failed Pod of an index stays until a successor has taken over its count.
    pub predecessors: SortedMap<i64, &'a Pod>,
}

pub fn is_tracked(pod: &Object) -> bool {
    pod.finalizers().contains(Job::TRACKING)
}

pub fn index_of(job: &Job, pod: &Pod) -> Option<i64> {
    failures::annotated_number(pod, INDEX)
        .filter(|index| job.is_indexed() && Some(*index) < job.completions())
}

/// How many Pods a status says have `succeeded` or `failed`, whether it counts them or still lists them.
pub fn recorded(status: &Value, outcome: &str) -> i64 {
    status[outcome].int() + status[UNCOUNTED][outcome].items().len() as i64
}

/// Whether the Pod's outcome is still to be entered in the status.
pub fn is_unrecorded(job: &Job, pod: &Pod) -> bool {
    let is_listed = |(_, uids): &(_, Value)| uids.contains(&pod.uid());
    is_tracked(pod)
        && !job.uncounted_pods().entries().iter().any(is_listed)
        && (!job.is_indexed() || index_of(job, pod).is_some())
}

impl<'a> Tally<'a> {
    pub fn of(job: &'a Job, pods: &'a [Pod]) -> Self {
        let unrecorded = || pods.iter().filter(|pod| is_unrecorded(job, pod));
        let indexes = |text: &Value| Indexes::read(text, job.completions().unwrap_or(0));
        let mut tally = Self {
            job,
            pods,
            active: pods.iter().filter(|pod| pod.is_active()).collect(),
            terminating: pods
                .iter()
                .filter(|pod| pod.is_terminating() && !pod.is_finished())
                .count() as i64,
            newly_succeeded: unrecorded()
                .filter(|pod| pod.phase() == "Succeeded")
                .collect(),
            newly_failed: unrecorded()
                .filter(|pod| failures::has_failed(job, pod))
                .collect(),
            succeeded: recorded(job.status(), "succeeded"),
            failed: recorded(job.status(), "failed"),
            succeeded_indexes: indexes(job.completed_indexes()),
            failed_indexes: indexes(job.failed_indexes()),
            predecessors: SortedMap::new(),
        };
        tally.succeeded += tally.newly_succeeded.len() as i64;
        tally.failed += tally
            .newly_failed
            .iter()
            .filter(|pod| failures::action_for(job, pod) != Action::Ignore)
            .count() as i64;
        if job.is_indexed() {
            tally.count_indexes();
        }
        tally
    }

    fn count_indexes(&mut self) {
        let job = self.job;
        for index in self
            .newly_succeeded
            .iter()
            .filter_map(|pod| index_of(job, pod))
        {
            self.succeeded_indexes.add(index, index);
        }
        self.succeeded = self.succeeded_indexes.count();

        let Some(limit) = job.backoff_limit_per_index() else {
            return;
        };
        for &pod in &self.newly_failed {
            let Some(index) =
                index_of(job, pod).filter(|index| !self.succeeded_indexes.contains(*index))
            else {
                continue;
            };
            let is_hopeless = match failures::action_for(job, pod) {
                Action::FailIndex => true,
                Action::Ignore => false,
                Action::Count | Action::FailJob(_) => {
                    failures::annotated_number(pod, INDEX_FAILURES).unwrap_or(0) >= limit
                }
            };
            if is_hopeless {
                self.failed_indexes.add(index, index);
            }
            let latest = self.predecessors.entry(index).or_insert(pod);
            if Streak::of_index(pod).failures > Streak::of_index(latest).failures {
                *latest = pod;
            }
        }
        self.predecessors
            .retain(|index, _| !self.failed_indexes.contains(*index));
        for index in self.active.iter().filter_map(|pod| index_of(self.job, pod)) {
            self.predecessors.remove(&index);
        }
    }
}
