//! Jobs that have not finished, and CronJobs that wait for one.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, creation, sets};
use crate::object::{CronJob, Job, Kind, Object};
use crate::trace::{Actor, Health};

pub fn job<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let job = Job::of(object)?;
    let stuck = |cause| Finding::of(object, cause).stuck();
    let withdraw = || Cure::Withdraw.by(remedy::delete(object));
    if let Some(ending) = job.ending() {
        let gave_up = || {
            stuck(Cause::GaveUp {
                reason: ending["reason"].text(),
            })
            .quoting(ending["message"].str())
        };
        return (ending["type"].str() == "Failed").then(|| gave_up().cured(withdraw()));
    }
    Some(if job.is_suspended() {
        stuck(Cause::Suspended).cured(Cure::Resume.by(remedy::patch(object, "spec.suspend", false)))
    } else if job.is_managed_elsewhere() {
        stuck(Cause::ManagedElsewhere {
            manager: job.managed_by().unwrap_or_default().into(),
        })
        .cured(withdraw())
    } else if job.parallelism() == 0 {
        let allow = remedy::patch(object, "spec.parallelism", 1);
        stuck(Cause::NoParallelism).cured(Cure::AllowParallelism.by(allow))
    } else if scene.is_partial(object) {
        by_its_status(scene, &job)
    } else {
        by_its_pods(scene, object, &job)
    })
}

fn by_its_status<'a>(scene: Scene<'a>, job: &Job) -> Finding<'a> {
    let active = job.active_pods();
    let works = Cause::Works {
        succeeded: job.succeeded_pods(),
        active,
    };
    if job.ready_pods() >= active {
        Finding::of(job, works)
    } else {
        sets::without_pods(scene, job, works, Actor::Job)
    }
}

fn by_its_pods<'a>(scene: Scene<'a>, object: &'a Object, job: &Job) -> Finding<'a> {
    let (succeeded, failed) = (job.succeeded_pods(), job.failed_pods());
    let count = sets::pod_counts(scene, object);
    let active = count(Health::Fine) + count(Health::Unready);
    let has_no_pods = scene.dependents(object, Kind::POD).next().is_none();
    let is_refused = scene.warning(object, Some("FailedCreate")).is_some();
    let remaining = job
        .completions()
        .map_or(i64::from(succeeded == 0), |completions| {
            completions - succeeded
        });
    let works = Finding::of(object, Cause::Works { succeeded, active });
    if active > 0 {
        works.after(scene.pods(object, Health::Unready))
    } else if count(Health::Terminating) > 0 && job.awaits_termination() {
        works
            .after(scene.pods(object, Health::Terminating))
            .by(Actor::Job)
    } else if failed > 0 && !is_refused {
        Finding::of(
            object,
            Cause::BacksOff {
                failed,
                limit: job.backoff_limit(),
            },
        )
        .by(Actor::Job)
    } else if remaining > 0 && (is_refused || has_no_pods) {
        creation::examine(scene, object, remaining.min(job.parallelism()), Actor::Job)
    } else {
        Finding::awaiting(object, Actor::Job)
    }
}

pub fn cron_job<'a>(scene: Scene<'a>, cron: &'a Object) -> Option<Finding<'a>> {
    let cron = &CronJob::of(cron)?;
    let running = cron
        .active()
        .iter()
        .find_map(|job| scene.with_uid(job["uid"].str()))?;
    (cron.concurrency_policy() == "Forbid")
        .then(|| Finding::of(cron, Cause::Forbidden).after([running]))
}
