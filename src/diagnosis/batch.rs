//! Jobs that have not finished, and CronJobs that wait for one.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, creation, sets};
use crate::object::{Job, Kind, Object, Workload};
use crate::trace::{Actor, Health};

pub fn job<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let job = Job::from(object);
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
            manager: job.spec()["managedBy"].text(),
        })
        .cured(withdraw())
    } else if job.spec()["parallelism"].int() == 0 {
        let allow = remedy::patch(object, "spec.parallelism", 1);
        stuck(Cause::NoParallelism).cured(Cure::AllowParallelism.by(allow))
    } else if scene.is_partial(object) {
        by_its_status(scene, object)
    } else {
        by_its_pods(scene, object)
    })
}

fn by_its_status<'a>(scene: Scene<'a>, job: &'a Object) -> Finding<'a> {
    let active = job.count("active");
    let works = Cause::Works {
        succeeded: job.count("succeeded"),
        active,
    };
    if job.count("ready") >= active {
        Finding::of(job, works)
    } else {
        sets::without_pods(scene, job, works, Actor::Job)
    }
}

fn by_its_pods<'a>(scene: Scene<'a>, object: &'a Object) -> Finding<'a> {
    let job = Job::from(object);
    let (succeeded, failed) = (job.count("succeeded"), job.count("failed"));
    let count = sets::census(scene, object);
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
                limit: job.spec()["backoffLimit"].int(),
            },
        )
        .by(Actor::Job)
    } else if remaining > 0 && (is_refused || has_no_pods) {
        creation::examine(
            scene,
            object,
            remaining.min(job.spec()["parallelism"].int()),
            Actor::Job,
        )
    } else {
        Finding::awaiting(object, Actor::Job)
    }
}

pub fn cron_job<'a>(scene: Scene<'a>, cron: &'a Object) -> Option<Finding<'a>> {
    let running = cron.status()["active"]
        .items()
        .iter()
        .find_map(|job| scene.with_uid(job["uid"].str()))?;
    (cron.spec()["concurrencyPolicy"].str() == "Forbid")
        .then(|| Finding::of(cron, Cause::Forbidden).after([running]))
}
