//! The ReplicaSet controller, which serves ReplicationControllers too: as many active Pods as `replicas` says.

mod ranking;

use std::cmp::Ordering;

use super::ownership::{self, Scope};
use crate::apiserver::{ApiResult, Reason};
use crate::base::{Time, Value, map};
use crate::object::{Key, Kind, Object, Pod, Selector, Workload, condition};
use crate::runtime::{Context, Controller, Expectations, Seen};
use crate::trace::{Actor, Why};

/// The most Pods that one reconcile creates or deletes.
const BURST: usize = 500;
const REPLICA_FAILURE: &str = "ReplicaFailure";

pub struct ReplicaSetController {
    kind: Kind,
    expectations: Expectations,
}

impl Controller for ReplicaSetController {
    fn actor(&self) -> Actor {
        if self.kind == Kind::REPLICA_SET { Actor::ReplicaSet } else { Actor::ReplicationController }
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if seen.object.kind == self.kind {
            seen.queue(seen.object.key());
        } else if seen.object.kind == Kind::POD {
            self.expectations.observe(seen);
            ownership::queue_controllers(seen, self.kind);
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(set) = cx.cache.get(key) else { return Ok(()) };
        let active = Scope { considers: &|pod| Pod::from(pod).is_active(), ..Scope::every(Kind::POD) };
        let pods: Vec<Pod> = ownership::claim(cx, set, &active)?.into_iter().map(Pod).collect();
        let (have, want) = (pods.len(), set.replicas() as usize);
        let scaled = match have.cmp(&want) {
            _ if set.is_terminating() => Ok(()),
            Ordering::Equal => Ok(()),
            // Until our own writes reach the cache, `have` is a miscount.
            _ if !self.expectations.are_met(set, cx.now) => {
                cx.decide(Why::CacheBehind);
                Ok(())
            }
            order => {
                cx.decide(Why::PodCount { active: have as i64, desired: want as i64 });
                if order.is_lt() { self.create(cx, set, want - have) } else { self.delete(cx, set, &pods, have - want) }
            }
        };
        cx.carry_on();
        // A refusal belongs in the status too.
        let mut status = counts(set, &pods, cx.now);
        match &scaled {
            Err(error) if condition::find(&status, REPLICA_FAILURE).is_null() => {
                let reason = if have < want { "FailedCreate" } else { "FailedDelete" };
                condition::set(&mut status, condition::new(REPLICA_FAILURE, "True", reason, &error.message, cx.now));
            }
            Err(_) => {}
            Ok(()) => condition::remove(&mut status, REPLICA_FAILURE),
        }
        cx.update_status(set, status)?;
        ownership::await_availability(cx, set, &pods);
        scaled
    }
}

impl ReplicaSetController {
    pub fn new(kind: Kind) -> Self {
        Self { kind, expectations: Expectations::default() }
    }

    /// Slow start: batches of 1, 2, 4… and none after one with a refusal, so that a bad template costs one request.
    fn create(&mut self, cx: &mut Context<'_>, set: &Object, missing: usize) -> ApiResult<()> {
        let pod = set.new_pod(set.template());
        let (mut remaining, mut batch) = (missing.min(BURST), 1);
        while remaining > 0 {
            let mut outcome = Ok(());
            for _ in 0..batch {
                match cx.api().create(&pod) {
                    Ok(created) => {
                        self.expectations.expect_creation(set, cx.now);
                        cx.report(set, "SuccessfulCreate", format!("Created pod: {}", created.name()));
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

    fn delete(&mut self, cx: &mut Context<'_>, set: &Object, pods: &[Pod], surplus: usize) -> ApiResult<()> {
        for pod in ranking::cheapest_to_lose(cx.cache, set, pods, cx.now).take(surplus.min(BURST)) {
            match cx.delete(pod) {
                Ok(_) => {
                    self.expectations.expect_deletion(set, pod, cx.now);
                    cx.report(set, "SuccessfulDelete", format!("Deleted pod: {}", pod.name()));
                }
                Err(error) if error.reason == Reason::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// One pass, because at 10,000 Pods this is most of what a run costs.
fn counts(set: &Object, pods: &[Pod], now: Time) -> Value {
    let (all_labels, min_ready) = (Selector::from_map(set.template().at("metadata.labels")), set.min_ready_seconds());
    let [mut labelled, mut ready, mut available] = [0, 0, 0];
    for pod in pods {
        labelled += i64::from(all_labels.matches(pod.labels()));
        if pod.is_ready() {
            ready += 1;
            available += i64::from(min_ready == 0 || pod.is_available(min_ready, now));
        }
    }
    let positive = |count: i64| (count > 0).then_some(count);
    map! {
        "observedGeneration" => set.generation(),
        "replicas" => pods.len(),
        "fullyLabeledReplicas" => positive(labelled),
        "readyReplicas" => positive(ready),
        "availableReplicas" => positive(available),
        "conditions" => &set.status()["conditions"],
    }
}
