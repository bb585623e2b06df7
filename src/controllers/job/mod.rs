//! The Job controller: runs Pods until enough have succeeded, or too many have failed.

mod failures;
mod indexes;
mod pods;
mod status;
mod tally;
mod verdict;

use std::time::Duration;

use failures::Streak;
use tally::{Tally, is_tracked};

use super::ownership::{self, Scope};
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, list, map};
use crate::object::{Collection, Job, Key, Kind, Object, Pod, Uid};
use crate::runtime::{Context, Controller, Expectations, Seen};
use crate::trace::{Actor, BatchWhy, Why};

/// News of Pods is gathered for this long, to save status updates.
const BATCH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct JobController {
    expectations: Expectations,
    streaks: SortedMap<Uid, Streak>,
}

impl Controller for JobController {
    fn actor(&self) -> Actor {
        Actor::Job
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let (cache, object) = (seen.cache, seen.object);
        match object.kind {
            Kind::JOB if seen.is_removal() || Job::from(object).ending().is_some() => {
                self.streaks.remove(&object.uid());
                let pods = ownership::controlled(cache, object, Kind::POD);
                seen.queue_all(pods.filter(|pod| is_tracked(pod)).map(Object::key));
            }
            Kind::JOB if seen.touches(|job| &job.meta()["generation"]) => seen.queue(object.key()),
            Kind::JOB => seen.queue_after(object.key(), BATCH),
            Kind::POD => {
                self.expectations.observe(seen);
                let versions = seen.old.into_iter().chain([object]);
                for job in
                    versions.filter_map(|pod| ownership::controller_of(cache, pod, Kind::JOB))
                {
                    seen.queue_after(job.key(), BATCH);
                }
                if object.controller().is_none() && seen.touches(Object::labels) {
                    ownership::queue_controllers(seen, Kind::JOB);
                }
                if !seen.is_removal() && is_abandoned(cache, object) {
                    seen.queue(object.key());
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        match cx.cache.get(key) {
            Some(job) if key.kind == Kind::JOB => self.sync(cx, &job.into()),
            Some(pod)
                if pod
                    .owners()
                    .any(|owner| cx.snapshot().unknown_owners.contains(&owner.uid())) =>
            {
                Ok(())
            }
            Some(pod) if is_abandoned(cx.cache, pod) => {
                cx.decide(Why::Batch(BatchWhy::Untracked));
                untrack(cx, pod)
            }
            _ => Ok(()),
        }
    }
}

/// Whether the Pod has the finalizer, and no Job that would take it off.
fn is_abandoned(cache: &Collection, pod: &Object) -> bool {
    is_tracked(pod)
        && pod
            .controller()
            .is_none_or(|owner| owner.kind() == Some(Kind::JOB))
        && ownership::controller_of(cache, pod, Kind::JOB)
            .map(Job::from)
            .is_none_or(|job| job.ending().is_some() && !job.is_managed_elsewhere())
}

fn untrack(cx: &mut Context<'_>, pod: &Object) -> ApiResult<()> {
    Context::unless_gone(cx.patch_metadata(
        pod,
        map! { "$deleteFromPrimitiveList/finalizers" => list![Job::TRACKING] },
    ))
}

/// An adopted Pod is tracked like the Job's own.
fn claim_pods(cx: &mut Context<'_>, job: &Job) -> ApiResult<Vec<Pod>> {
    let mut pods: Vec<Pod> = ownership::claim(cx, job, &Scope::every(Kind::POD))?
        .into_iter()
        .map(Pod)
        .collect();
    for pod in pods.iter_mut().filter(|pod| !is_tracked(pod)) {
        if cx
            .cache
            .get(&pod.key())
            .is_some_and(|cached| !cached.is_controlled_by(job))
        {
            pod.0 = cx.patch_metadata(pod, map! { "finalizers" => list![Job::TRACKING] })?;
        }
    }
    Ok(pods)
}

impl JobController {
    fn sync(&mut self, cx: &mut Context<'_>, job: &Job) -> ApiResult<()> {
        if job.ending().is_some() || job.is_managed_elsewhere() {
            return Ok(());
        }
        // Until our own writes reach the cache, any count is a miscount.
        if !self.expectations.are_met(job, cx.now) {
            cx.decide(Why::CacheBehind);
            return Ok(());
        }
        let pods = claim_pods(cx, job)?;
        let mut tally = Tally::of(job, &pods);
        let streak = self.streaks.get(&job.uid()).copied().unwrap_or_default();
        let streak = streak.after(&tally.newly_succeeded, &tally.newly_failed);
        let mut status = job.status().clone();
        status.default_to("startTime", (!job.is_suspended()).then_some(cx.now));

        let verdict = tally.verdict(cx.now);
        let mut created = Ok(0);
        match &verdict {
            Some(verdict) if !tally.active.is_empty() => {
                cx.decide(Why::Batch(verdict.why.clone()));
                tally.delete(cx, &tally.active.clone(), &mut self.expectations);
            }
            None if !job.is_terminating() => {
                created = tally.scale(cx, streak, &mut self.expectations);
                status::note_suspension(cx, job, &mut status);
                verdict::deadline_of(job)
                    .into_iter()
                    .for_each(|deadline| cx.again_at(deadline));
            }
            _ => {}
        }
        cx.carry_on();
        tally.record(
            cx,
            status,
            *created.as_ref().unwrap_or(&0),
            verdict.as_ref(),
        )?;
        self.streaks.insert(job.uid(), streak);
        created.map(drop)
    }
}
