//! The ReplicaSet controller, which serves ReplicationControllers too: as many active Pods as `replicas` says.

mod active_pods;
mod ranking;

use std::cmp::Ordering;

use active_pods::ActivePods;

use super::ownership::{self, Scope};
use super::pod_index::PodIndexes;
use crate::apiserver::{ApiResult, Reason};
use crate::object::{Key, Kind, Object, Pod, ReplicaSet, condition};
use crate::runtime::{Context, Controller, Expectations, WatchEvent};
use crate::trace::{Actor, Why};

/// The most Pods that one reconcile creates or deletes.
const BURST: usize = 500;

pub struct ReplicaSetController {
    kind: Kind,
    expectations: Expectations,
    indexes: PodIndexes<ActivePods>,
}

impl Controller for ReplicaSetController {
    fn actor(&self) -> Actor {
        if self.kind == Kind::REPLICA_SET {
            Actor::ReplicaSet
        } else {
            Actor::ReplicationController
        }
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == self.kind {
            self.indexes.observe(event);
            event.queue(event.object.key());
        } else if event.object.kind == Kind::POD {
            self.indexes.observe(event);
            self.expectations.observe(event);
            ownership::queue_controllers(event, self.kind);
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = &cx.cache.get(key).and_then(ReplicaSet::of) else {
            return Ok(());
        };
        let scope = Scope {
            considers: &|pod| Pod::of(pod).is_some_and(|pod| pod.is_active()),
            ..Scope::every(Kind::POD)
        };
        self.indexes.refresh(cx, set, &scope)?;
        let Some((active, _)) = self.indexes.last_seen(set) else {
            return Ok(());
        };
        let expectations = &mut self.expectations;
        let (have, want) = (active.pods.len(), set.replicas() as usize);
        let scaled = match have.cmp(&want) {
            _ if set.is_terminating() => Ok(()),
            Ordering::Equal => Ok(()),
            // Until our own writes reach the cache, `have` is a miscount.
            _ if !expectations.are_met(set, cx.now) => {
                cx.decide(Why::CacheBehind);
                Ok(())
            }
            order => {
                cx.decide(Why::PodCount {
                    active: have as i64,
                    desired: want as i64,
                });
                if order.is_lt() {
                    create(cx, expectations, set, want - have)
                } else {
                    let ranked = ranking::cheapest_to_lose(cx, set, active, &self.indexes);
                    delete(cx, expectations, set, ranked.take(BURST.min(have - want)))
                }
            }
        };
        cx.carry_on();
        // A refusal belongs in the status too.
        let mut status = active.status(set, cx.now);
        match &scaled {
            Err(error) if condition::find(&status, ReplicaSet::FAILURE).is_null() => {
                let reason = if have < want {
                    "FailedCreate"
                } else {
                    "FailedDelete"
                };
                condition::set(
                    &mut status,
                    condition::new(ReplicaSet::FAILURE, "True", reason, &error.message, cx.now),
                );
            }
            Err(_) => {}
            Ok(()) => condition::remove(&mut status, ReplicaSet::FAILURE),
        }
        cx.update_status(set, status)?;
        ownership::await_availability(cx, set, active.availabilities(set));
        scaled
    }
}

impl ReplicaSetController {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            expectations: Expectations::default(),
            indexes: PodIndexes::default(),
        }
    }
}

/// Slow start: batches of 1, 2, 4… and none after one with a refusal, so that a bad template costs one request.
fn create(
    cx: &mut Context<'_>,
    expectations: &mut Expectations,
    set: &ReplicaSet,
    missing: usize,
) -> ApiResult<()> {
    let pod = set.new_pod(set.template());
    let (mut remaining, mut batch) = (missing.min(BURST), 1);
    while remaining > 0 {
        let mut outcome = Ok(());
        for _ in 0..batch {
            match cx.api().create(&pod) {
                Ok(created) => {
                    expectations.expect_creation(set, cx.now);
                    cx.report(
                        set,
                        "SuccessfulCreate",
                        format!("Created pod: {}", created.name()),
                    );
                }
                Err(error) if error.is_namespace_terminating() => return Ok(()),
                Err(error) => {
                    cx.warn(set, "FailedCreate", format!("Error creating: {error}"));
                    outcome = outcome.and(Err(error));
                }
            }
        }
        outcome?;
        remaining -= batch;
        batch = remaining.min(batch * 2);
    }
    Ok(())
}

fn delete<'a>(
    cx: &mut Context<'_>,
    expectations: &mut Expectations,
    set: &Object,
    pods: impl Iterator<Item = &'a Pod>,
) -> ApiResult<()> {
    for pod in pods {
        match cx.delete(pod) {
            Ok(_) => {
                expectations.expect_deletion(set, pod, cx.now);
                cx.report(
                    set,
                    "SuccessfulDelete",
                    format!("Deleted pod: {}", pod.name()),
                );
            }
            Err(error) if error.reason == Reason::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
