//! Deletes a finished Job after its `ttlSecondsAfterFinished`.

use crate::apiserver::{ApiResult, DeleteOptions, Propagation};
use crate::base::Time;
use crate::base::time::seconds;
use crate::object::{Job, Key, Kind, Object};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, BatchWhy, Why};

pub struct JobTtl;

/// When the Job finished, and how many seconds it is kept.
fn lifetime(job: &Object) -> Option<(Time, i64)> {
    let job = Job::of(job)?;
    let ttl = job.ttl_seconds().filter(|_| !job.is_terminating())?;
    Some((Time::of(&job.ending()?["lastTransitionTime"])?, ttl))
}

impl Controller for JobTtl {
    fn actor(&self) -> Actor {
        Actor::JobTtl
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == Kind::JOB && lifetime(event.object).is_some() {
            event.queue(event.object.key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(job) = cx.cache.get(key) else {
            return Ok(());
        };
        let Some((finished, ttl)) = lifetime(job) else {
            return Ok(());
        };
        if cx.now < finished + seconds(ttl) {
            cx.requeue_at(finished + seconds(ttl));
            return Ok(());
        }
        cx.decide(Why::Batch(BatchWhy::Expired { seconds: ttl }));
        let options = DeleteOptions {
            propagation: Some(Propagation::Foreground),
            grace_seconds: None,
            uid: Some(job.uid()),
        };
        Context::unless_gone(cx.api().delete(key, &options))
    }
}
