//! Counting each Pod exactly once: list it in the status, take its finalizer off, then move it to the count.

use super::failures::{self, Action};
use super::tally::{Tally, UNCOUNTED, is_tracked, is_unrecorded, recorded};
use super::untrack;
use super::verdict::Verdict;
use crate::apiserver::ApiResult;
use crate::base::{SortedSet, Value, map};
use crate::controllers::positive;
use crate::object::{Job, Pod, Uid, condition};
use crate::runtime::Context;
use crate::trace::{BatchWhy, Why};

impl<'a> Tally<'a> {
    /// `status` is the Job's, with what this reconcile has changed so far.
    pub fn record(
        &self,
        cx: &mut Context<'_>,
        mut status: Value,
        created: i64,
        verdict: Option<&Verdict>,
    ) -> ApiResult<()> {
        let job = self.job;
        status.set("active", positive(self.active.len() as i64 + created));
        status.set(
            "ready",
            self.active.iter().filter(|pod| pod.is_ready()).count(),
        );
        status.set("terminating", self.terminating);
        status.default_to(UNCOUNTED, map! {});
        if job.is_indexed() {
            status.set("succeeded", positive(self.succeeded));
            status.set(
                "completedIndexes",
                (self.succeeded > 0).then(|| self.succeeded_indexes.to_string()),
            );
            status.set(
                "failedIndexes",
                job.backoff_limit_per_index()
                    .map(|_| self.failed_indexes.to_string()),
            );
        }
        if let Some(verdict) = verdict {
            add_condition(cx, &mut status, verdict.conditions()[0], verdict);
        }

        let released = self.list_ended(&mut status, verdict);
        let mut stored = job.clone();
        if !released.is_empty() {
            stored = cx.update_status(&stored, status.clone())?;
            let (succeeded, failed) = (recorded(&status, "succeeded"), recorded(&status, "failed"));
            cx.decide(Why::Batch(BatchWhy::Count { succeeded, failed }));
            released.iter().try_for_each(|pod| untrack(cx, pod))?;
            cx.carry_on();
        }
        for (outcome, uids) in std::mem::replace(&mut status[UNCOUNTED], map! {}).entries() {
            status.set(
                outcome,
                positive(status[&**outcome].int() + uids.items().len() as i64),
            );
        }
        match verdict.filter(|_| self.terminating == 0) {
            Some(verdict) => finish(cx, &stored, status, verdict),
            None => cx.update_status(&stored, status).map(drop),
        }
    }

    /// Enters the Pods that are done with in the status, and returns them.
    fn list_ended(&self, status: &mut Value, verdict: Option<&Verdict>) -> Vec<&'a Pod> {
        let job = self.job;
        let kept: SortedSet<Uid> = self.predecessors.values().map(|pod| pod.uid()).collect();
        let mut released = Vec::new();
        for pod in self.pods.iter().filter(|pod| is_tracked(pod)) {
            let (succeeded, failed) = (pod.phase() == "Succeeded", failures::has_failed(job, pod));
            if !(verdict.is_some()
                || job.is_terminating()
                || succeeded
                || failed && !kept.contains(&pod.uid()))
            {
                continue;
            }
            released.push(pod);
            let is_lost = failed || verdict.is_some_and(|verdict| !verdict.is_success);
            let outcome = match () {
                () if !is_unrecorded(job, pod) || succeeded && job.is_indexed() => continue,
                () if succeeded => "succeeded",
                () if is_lost && failures::action_for(job, pod) != Action::Ignore => "failed",
                () => continue,
            };
            status[UNCOUNTED][outcome].push(pod.uid());
        }
        released
    }
}

fn add_condition(cx: &Context<'_>, status: &mut Value, kind: &str, verdict: &Verdict) {
    if !condition::holds(status, kind) {
        let added = condition::new(kind, "True", &verdict.reason, &verdict.message, cx.now);
        condition::set(status, added.with("lastProbeTime", cx.now));
    }
}

fn finish(cx: &mut Context<'_>, job: &Job, mut status: Value, verdict: &Verdict) -> ApiResult<()> {
    cx.decide(Why::Batch(verdict.why.clone()));
    add_condition(cx, &mut status, verdict.conditions()[1], verdict);
    status.set("completionTime", verdict.is_success.then_some(cx.now));
    cx.update_status(job, status)?;
    match verdict.is_success {
        true => cx.report(job, "Completed", "Job completed".into()),
        false => cx.warn(job, &verdict.reason, verdict.message.clone()),
    }
    Ok(())
}

/// Brings the Suspended condition in line with the spec.
pub fn note_suspension(cx: &mut Context<'_>, job: &Job, status: &mut Value) {
    let is_suspended = job.is_suspended();
    if is_suspended == condition::holds(status, "Suspended") {
        return;
    }
    let (event, message) = if is_suspended {
        ("Suspended", "Job suspended")
    } else {
        ("Resumed", "Job resumed")
    };
    let noted = condition::new(
        "Suspended",
        condition::spelled(is_suspended),
        &format!("Job{event}"),
        message,
        cx.now,
    );
    condition::set(status, noted.with("lastProbeTime", cx.now));
    if !is_suspended {
        status.set("startTime", cx.now);
    }
    cx.report(job, event, message.into());
}
