//! Jobs that have not finished, and CronJobs that wait for one.

use super::chain::{Finding, that_are};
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
        let gave_up = || stuck(Cause::GaveUp { reason: ending["reason"].text() }).quoting(ending["message"].str());
        return (ending["type"].str() == "Failed").then(|| gave_up().cured(withdraw()));
    } else if job.is_suspended() {
        return Some(stuck(Cause::Suspended).cured(Cure::Resume.by(remedy::patch(object, "spec.suspend", false))));
    } else if job.is_managed_elsewhere() {
        return Some(stuck(Cause::ManagedElsewhere { manager: job.spec()["managedBy"].text() }).cured(withdraw()));
    } else if job.spec()["parallelism"].int() == 0 {
        return Some(stuck(Cause::NoParallelism).cured(Cure::AllowParallelism.by(remedy::patch(
            object,
            "spec.parallelism",
            1,
        ))));
    }
    let (succeeded, failed) = (job.count("succeeded"), job.count("failed"));
    if scene.is_partial(object) {
        let works = Cause::Works { succeeded, active: job.count("active") };
        let is_running = job.count("ready") >= job.count("active");
        return Some(if is_running {
            Finding::of(object, works)
        } else {
            sets::without_pods(scene, object, works, Actor::Job)
        });
    }
    let pods = scene.dependents(object, Kind::POD);
    let active = pods.clone().filter(|(_, health)| matches!(health, Health::Fine | Health::Unready)).count() as i64;
    let mut leaving =
        pods.clone().filter_map(that_are(Health::Terminating)).filter(|_| job.awaits_termination()).peekable();
    let works = Finding::of(object, Cause::Works { succeeded, active });
    let is_refused = scene.warning(object, Some("FailedCreate")).is_some();
    let remaining = job.completions().map_or(i64::from(succeeded == 0), |completions| completions - succeeded);
    Some(match () {
        () if active > 0 => works.after(pods.filter_map(that_are(Health::Unready))),
        () if leaving.peek().is_some() => works.after(leaving).by(Actor::Job),
        () if failed > 0 && !is_refused => {
            Finding::of(object, Cause::BacksOff { failed, limit: job.spec()["backoffLimit"].int() }).by(Actor::Job)
        }
        () if remaining > 0 && (is_refused || pods.count() == 0) => {
            creation::examine(scene, object, remaining.min(job.spec()["parallelism"].int()), Actor::Job)
        }
        () => Finding::awaiting(object, Actor::Job),
    })
}

pub fn cron_job<'a>(scene: Scene<'a>, cron: &'a Object) -> Option<Finding<'a>> {
    let running = cron.status()["active"].items().iter().find_map(|job| scene.with_uid(job["uid"].str()))?;
    (cron.spec()["concurrencyPolicy"].str() == "Forbid").then(|| Finding::of(cron, Cause::Forbidden).after([running]))
}
