//! The ReplicaSet controller, which serves ReplicationControllers too: as many active Pods as `replicas` says.

mod census;
mod ranking;

use std::cmp::Ordering;

use census::Census;

use super::ownership::{self, Scope};
use super::rosters::Rosters;
use crate::apiserver::{ApiResult, Reason};
use crate::object::{Key, Kind, Object, Pod, ReplicaSet, Workload, condition};
use crate::runtime::{Context, Controller, Expectations, Seen};
use crate::trace::{Actor, Why};

/// The most Pods that one reconcile creates or deletes.
const BURST: usize = 500;

pub struct ReplicaSetController {
    kind: Kind,
    expectations: Expectations,
    censuses: Rosters<Census>,
}

impl Controller for ReplicaSetController {
    fn actor(&self) -> Actor {
        if self.kind == Kind::REPLICA_SET {
            Actor::ReplicaSet
        } else {
            Actor::ReplicationController
        }
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if seen.object.kind == self.kind {
            self.censuses.observe(seen);
            if !only_changes_hands(seen) {
                seen.queue(seen.object.key());
            }
        } else if seen.object.kind == Kind::POD {
            self.censuses.observe(seen);
            self.expectations.observe(seen);
            ownership::queue_controllers(seen, self.kind);
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key) else {
            return Ok(());
        };
        let active = Scope {
            considers: &|pod| Pod::from(pod).is_active(),
            ..Scope::every(Kind::POD)
        };
        self.censuses.refresh(cx, set, &active)?;
        let Some((census, _)) = self.censuses.last_seen(set) else {
            return Ok(());
        };
        let expectations = &mut self.expectations;
        let (have, want) = (census.pods.len(), set.replicas() as usize);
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
                    let ranked = ranking::cheapest_to_lose(cx, set, census, &self.censuses);
                    delete(cx, expectations, set, ranked.take(BURST.min(have - want)))
                }
            }
        };
        cx.carry_on();
        // A refusal belongs in the status too.
        let mut status = census.status(set, cx.now);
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
        ownership::await_availability(cx, set, census.availabilities(set));
        scaled
    }
}

impl ReplicaSetController {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            expectations: Expectations::default(),
            censuses: Rosters::default(),
        }
    }
}

/// Adoption gives a set nothing to do. Queued for it, the set would act on a later resize ahead of its newer sibling.
fn only_changes_hands(seen: &Seen<'_>) -> bool {
    seen.touches(|set| &set.meta()["ownerReferences"])
        && !(seen.touches(Object::spec)
            || seen.touches(Object::status)
            || seen.object.is_terminating())
}

/// Slow start: batches of 1, 2, 4… and none after one with a refusal, so that a bad template costs one request.
fn create(
    cx: &mut Context<'_>,
    expectations: &mut Expectations,
    set: &Object,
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
