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
use super::pod_index::{PodIndex, PodIndexes};
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, Value, list, map};
use crate::object::{Collection, Job, Key, Kind, Object, Pod, Uid};
use crate::runtime::{Context, Controller, Expectations, WatchEvent};
use crate::trace::{Actor, BatchWhy, Why};

/// News of Pods is gathered for this long, to save status updates.
const BATCH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct JobController {
    expectations: Expectations,
    streaks: SortedMap<Uid, Streak>,
    indexes: PodIndexes<OpenPods>,
}

/// A Job's Pods, but for those that have ended and been counted.
#[derive(Default)]
struct OpenPods(SortedMap<Key, Pod>);

impl PodIndex for OpenPods {
    type Owner = Job;

    fn basis(job: &Job) -> Value {
        job.selector_spec().clone()
    }

    fn add(&mut self, _: &Job, pod: Pod) {
        self.0.insert(pod.key(), pod);
    }

    fn remove(&mut self, _: &Job, pod: &Key) {
        self.0.remove(pod);
    }
}

impl Controller for JobController {
    fn actor(&self) -> Actor {
        Actor::Job
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (cache, object) = (event.cache, event.object);
        if matches!(object.kind, Kind::JOB | Kind::POD) {
            self.indexes.observe(event);
        }
        match object.kind {
            Kind::JOB
                if event.is_removal()
                    || Job::of(object).is_some_and(|job| job.ending().is_some()) =>
            {
                self.streaks.remove(&object.uid());
                let pods = ownership::controlled(cache, object, Kind::POD);
                event.queue_all(pods.filter(|pod| is_tracked(pod)).map(Object::key));
            }
            Kind::JOB if event.changes(Object::generation) => event.queue(object.key()),
            Kind::JOB => event.queue_after(object.key(), BATCH),
            Kind::POD => {
                self.expectations.observe(event);
                let versions = event.old.into_iter().chain([object]);
                for job in
                    versions.filter_map(|pod| ownership::controller_of(cache, pod, Kind::JOB))
                {
                    event.queue_after(job.key(), BATCH);
                }
                if object.controller().is_none() && event.touches(Object::labels) {
                    ownership::queue_controllers(event, Kind::JOB);
                }
                if !event.is_removal() && is_abandoned(cache, object) {
                    event.queue(object.key());
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let cached = cx.cache.get(key);
        if let Some(job) = cached.and_then(Job::of) {
            return self.sync(cx, &job);
        }
        match cached {
            Some(pod) if pod.owners().any(|owner| cx.unseen().has_owner(owner)) => Ok(()),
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
            .and_then(Job::of)
            .is_none_or(|job| job.ending().is_some() && !job.is_managed_elsewhere())
}

fn untrack(cx: &mut Context<'_>, pod: &Object) -> ApiResult<()> {
    Context::unless_gone(cx.patch_metadata(
        pod,
        map! { "$deleteFromPrimitiveList/finalizers" => list![Job::TRACKING] },
    ))
}

/// An adopted Pod is tracked like the Job's own.
fn claim_pods(
    cx: &mut Context<'_>,
    job: &Job,
    indexes: &mut PodIndexes<OpenPods>,
) -> ApiResult<Vec<Pod>> {
    let open = indexes.refresh(cx, job, &Scope::every(Kind::POD))?;
    let mut pods: Vec<Pod> = open.0.values().cloned().collect();
    open.0
        .retain(|_, pod| !pod.is_finished() || is_tracked(pod));
    for pod in pods.iter_mut().filter(|pod| !is_tracked(pod)) {
        if cx
            .cache
            .get(&pod.key())
            .is_some_and(|cached| !cached.is_controlled_by(job))
        {
            *pod = cx.patch_metadata(pod, map! { "finalizers" => list![Job::TRACKING] })?;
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
        let pods = claim_pods(cx, job, &mut self.indexes)?;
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
                    .for_each(|deadline| cx.requeue_at(deadline));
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
