//! The CronJob controller: one Job for each time on a schedule, named after that time so that it runs only once.

use super::ownership;
use crate::apiserver::{ApiResult, DeleteOptions, Propagation, Reason};
use crate::base::time::seconds;
use crate::base::{Sort, Time, Value, list};
use crate::object::{CronJob, Job, Key, Kind, Object, Schedule};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, BatchWhy, Why};

pub struct CronJobController;

impl Controller for CronJobController {
    fn actor(&self) -> Actor {
        Actor::CronJob
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        match event.object.kind {
            Kind::CRON_JOB => match new_schedule(event) {
                // A time of the new schedule that has passed already is not made up for until then.
                Some(schedule) => {
                    if let Some(next) = schedule.next_after(event.now) {
                        event.queue_after(event.object.key(), next.since(event.now));
                    }
                }
                None => event.queue(event.object.key()),
            },
            Kind::JOB if event.touches(Object::conditions) => {
                event.queue_all(
                    ownership::controller_of(event.cache, event.object, Kind::CRON_JOB)
                        .map(Object::key),
                );
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(cron) = &cx.cache.get(key).and_then(CronJob::of) else {
            return Ok(());
        };
        let jobs: Vec<Job> = ownership::controlled(cx.cache, cron, Kind::JOB)
            .filter_map(Job::of)
            .collect();
        let mut status = cron.status().clone();
        let mut active = still_active(cx, cron, &jobs);
        let last_success = jobs.iter().filter_map(Job::completed).max();
        status.set(
            "lastSuccessfulTime",
            last_success.max(cron.last_successful()),
        );
        prune(cx, cron, &jobs)?;

        let started = start_due_job(cx, cron, &mut active);
        if let Ok(Some(time)) = started {
            status.set("lastScheduleTime", time);
        }
        status.set("active", (!active.is_empty()).then_some(active));
        cx.carry_on();
        cx.update_status(cron, status)?;
        started.map(drop)
    }
}

fn new_schedule(event: &WatchEvent<'_>) -> Option<Schedule> {
    let (old, new) = (CronJob::of(event.old?)?, CronJob::of(event.object)?);
    Schedule::parse(new.schedule())
        .ok()
        .filter(|_| old.schedule() != new.schedule())
}

/// The references in the status whose Jobs still run. A Job made by hand is never among them.
fn still_active(cx: &mut Context<'_>, cron: &CronJob, jobs: &[Job]) -> Vec<Value> {
    let is_listed = |active: &[Value], job: &Job| {
        active
            .iter()
            .any(|reference| reference["uid"].text() == job.uid())
    };
    for job in jobs
        .iter()
        .filter(|job| job.ending().is_none() && !is_listed(cron.active(), job))
    {
        if cx
            .get_live::<CronJob>(&cron.key())
            .is_ok_and(|live| !is_listed(live.active(), job))
        {
            cx.warn(
                cron,
                "UnexpectedJob",
                format!(
                    "Saw a job that the controller did not create or forgot: {}",
                    job.name()
                ),
            );
        }
    }
    let mut active = cron.active().to_vec();
    active.retain(|reference| {
        let name = reference["name"].str();
        match jobs
            .iter()
            .find(|job| job.uid() == reference["uid"].text())
            .map(Job::ending)
        {
            Some(None) => return true,
            Some(Some(ending)) => {
                let message = format!(
                    "Saw completed job: {name}, condition: {}",
                    ending["type"].str()
                );
                cx.report(cron, "SawCompletedJob", message);
            }
            None if cx.api().get(&cron.sibling(Kind::JOB, name)).is_ok() => return true,
            None => cx.report(
                cron,
                "MissingJob",
                format!("Active job went missing: {name}"),
            ),
        }
        false
    });
    active
}

fn delete_job(cx: &mut Context<'_>, cron: &CronJob, name: &str) -> ApiResult<()> {
    let options = DeleteOptions {
        propagation: Some(Propagation::Background),
        ..DeleteOptions::default()
    };
    Context::unless_gone(cx.api().delete(&cron.sibling(Kind::JOB, name), &options))?;
    cx.report(cron, "SuccessfulDelete", format!("Deleted job {name}"));
    Ok(())
}

fn prune(cx: &mut Context<'_>, cron: &CronJob, jobs: &[Job]) -> ApiResult<()> {
    for (outcome, limit) in [
        ("Complete", cron.successful_jobs_limit()),
        ("Failed", cron.failed_jobs_limit()),
    ] {
        let ended_so = |job: &&Job| {
            !job.is_terminating() && job.ending().is_some_and(|it| it["type"].str() == outcome)
        };
        let mut ended: Vec<&Job> = jobs.iter().filter(ended_so).collect();
        ended.order_by_key(|job| job.started());
        let kept = ended.len() as i64;
        for job in ended.into_iter().take((kept - limit).max(0) as usize) {
            cx.decide(Why::Batch(BatchWhy::OldJobs { kept, limit }));
            delete_job(cx, cron, job.name())?;
        }
    }
    Ok(())
}

/// The scheduled time that awaits its Job: of several missed ones, only the latest. Sets a timer for the next.
fn due_time(cx: &mut Context<'_>, cron: &CronJob) -> Option<Time> {
    let schedule = Schedule::parse(cron.schedule())
        .ok()
        .filter(|_| !cron.is_terminating())?;
    if cron.is_suspended() {
        cx.decide(Why::Batch(BatchWhy::Suspended));
        return None;
    }
    if let Some(next) = schedule.next_after(cx.now) {
        cx.requeue_at(next);
    }
    let last = cron.last_scheduled().unwrap_or(cron.created());
    let due = schedule.latest(last, cx.now)?;
    if let Some(allowed) = cron
        .starting_deadline_seconds()
        .filter(|it| due + seconds(*it) < cx.now)
    {
        cx.decide(Why::Batch(BatchWhy::Missed { seconds: allowed }));
        return None;
    }
    Some(due)
}

/// Returns the scheduled time that it served.
fn start_due_job(
    cx: &mut Context<'_>,
    cron: &CronJob,
    active: &mut Vec<Value>,
) -> ApiResult<Option<Time>> {
    let Some(due) = due_time(cx, cron) else {
        return Ok(None);
    };
    let job = job_for(cron, due);
    if active
        .iter()
        .any(|reference| reference["name"].str() == job.name())
    {
        return Ok(None);
    }
    match (cron.concurrency_policy(), active.len() as i64) {
        ("Forbid", running @ 1..) => {
            cx.decide(Why::Batch(BatchWhy::StillRunning { active: running }));
            let message = "Not starting job because prior execution is running and concurrency policy is Forbid";
            cx.report(cron, "JobAlreadyActive", message.into());
            return Ok(None);
        }
        ("Replace", running @ 1..) => {
            cx.decide(Why::Batch(BatchWhy::ReplaceRunning { active: running }));
            active
                .drain(..)
                .try_for_each(|reference| delete_job(cx, cron, reference["name"].str()))?;
        }
        _ => {}
    }

    cx.decide(Why::Batch(BatchWhy::Due {
        at: due.stamp().into(),
    }));
    match cx.api().create(&job) {
        Ok(job) => {
            cx.report(
                cron,
                "SuccessfulCreate",
                format!("Created job {}", job.name()),
            );
            active.push(job.reference());
        }
        // Its own Job, of which an earlier reconcile left no record, or else someone else's.
        Err(error) if error.reason == Reason::AlreadyExists => match cx.api().get(&job.key())? {
            existing if existing.is_controlled_by(cron) => active.push(existing.reference()),
            _ => return Ok(None),
        },
        Err(error) => {
            cx.warn(cron, "FailedCreate", format!("Error creating job: {error}"));
            return Err(error);
        }
    }
    Ok(Some(due))
}

fn job_for(cron: &CronJob, due: Time) -> Object {
    let template = cron.job_template();
    let name = format!("{}-{}", cron.name(), due.unix_nanos() / 60_000_000_000);
    let mut job = Object::new(&cron.sibling(Kind::JOB, &name))
        .with("metadata.ownerReferences", list![cron.as_controller()])
        .with("spec", &template["spec"]);
    for field in ["labels", "annotations"] {
        job["metadata"].set(field, &template["metadata"][field]);
    }
    job.annotate("batch.kubernetes.io/cronjob-scheduled-timestamp", due);
    job
}
