//! The disruption controller: keeps each budget's count of the evictions that it allows. The API server spends them.

use super::ownership::controller_of;
use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time, Value};
use crate::object::{Budget, Collection, Key, Kind, Object, Pod, Workload, condition, share_of};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, PolicyWhy, Why};

/// An evicted Pod that is still not deleted after this long counts as healthy again.
const DELETION_SECONDS: i64 = 120;

pub struct DisruptionController;

impl Controller for DisruptionController {
    fn actor(&self) -> Actor {
        Actor::Disruption
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        match event.object.kind {
            Kind::DISRUPTION_BUDGET => event.queue(event.object.key()),
            Kind::POD => {
                for pod in event.old.into_iter().chain([event.object]) {
                    event.queue_all(Budget::covering(event.cache, pod).map(|budget| budget.key()));
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(budget) = cx.cache.get(key).and_then(Budget::of) else {
            return Ok(());
        };
        let mut pods = cx
            .cache
            .select(Kind::POD, budget.namespace(), &budget.selector());
        // An empty selector covers every Pod, and a missing one none.
        pods.retain(|_| budget.selector_spec().exists());
        let mut status = budget.status().clone();
        remark_on(cx, &budget, &pods);
        let (expected, required) = match requirement(cx.cache, &budget, &pods) {
            Ok(counts) => counts,
            Err(message) => {
                let event = format!("Failed to calculate the number of expected pods: {message}");
                cx.warn(&budget, "CalculateExpectedPodCountFailed", event);
                let failed =
                    condition::new("DisruptionAllowed", "False", "SyncFailed", &message, cx.now);
                condition::set(&mut status, failed);
                return cx
                    .update_status(&budget, status.with("disruptionsAllowed", 0))
                    .map(drop);
            }
        };

        pods.retain(|pod| !pod.is_terminating());
        let disrupted = still_disrupted(cx, &budget, &pods);
        let healthy = pods
            .iter()
            .filter(|pod| {
                disrupted[pod.name()].is_null() && Pod::of(pod).is_some_and(|pod| pod.is_ready())
            })
            .count() as i64;
        let allowed = if expected > 0 {
            (healthy - required).max(0)
        } else {
            0
        };
        status.set("observedGeneration", budget.generation());
        status.set("expectedPods", expected);
        status.set("desiredHealthy", required);
        status.set("currentHealthy", healthy);
        status.set(
            "disruptedPods",
            Some(disrupted).filter(|pods| !pods.is_empty()),
        );
        budget.allow(&mut status, allowed, cx.now);
        if status != *budget.status() {
            cx.decide(Why::Policy(PolicyWhy::Budget {
                healthy,
                required,
                allowed,
            }));
        }
        cx.update_status(&budget, status).map(drop)
    }
}

/// Tells of Pods that the budget cannot count.
fn remark_on(cx: &mut Context<'_>, budget: &Budget, pods: &[&Object]) {
    let needs_scales =
        budget.max_unavailable().exists() || budget.min_available().as_str().is_some();
    if pods.is_empty() {
        cx.report(budget, "NoPods", "No matching pods found".into());
    } else if needs_scales && pods.iter().any(|pod| pod.controller().is_none()) {
        let selector = budget.selector_spec();
        let labels = selector["matchLabels"].entries().iter();
        let labels: String = labels
            .map(|(key, value)| format!("{key}: {},", value.str()))
            .collect();
        let requirement = |it: &Value| {
            let values = it["values"].strings().collect::<Vec<_>>().join(" ");
            format!(
                "LabelSelectorRequirement{{Key:{},Operator:{},Values:[{values}],}},",
                it["key"].str(),
                it["operator"].str()
            )
        };
        let expressions: String = selector["matchExpressions"]
            .items()
            .iter()
            .map(requirement)
            .collect();
        let message = format!(
            "Pods selected by this PodDisruptionBudget (selector: &LabelSelector{{MatchLabels:map[string]string{{{labels}}},\
             MatchExpressions:[]LabelSelectorRequirement{{{expressions}}},}}) were found to be unmanaged. As a result, the \
             status of the PDB cannot be calculated correctly, which may result in undefined behavior. To account for these \
             pods please set \".spec.minAvailable\" field of the PDB to an integer value."
        );
        cx.warn(budget, "UnmanagedPods", message);
    }
}

/// The Pods whose eviction was granted, and whose deletion has not been seen yet.
fn still_disrupted(cx: &mut Context<'_>, budget: &Budget, pods: &[&Object]) -> Value {
    let is_pending = |(name, granted): &&(Text, Value)| {
        let expiry = Time::of(granted).unwrap_or_default() + seconds(DELETION_SECONDS);
        let is_pending = cx.now < expiry && pods.iter().any(|pod| pod.name() == &**name);
        if is_pending {
            cx.requeue_at(expiry);
        }
        is_pending
    };
    budget
        .disrupted_pods()
        .entries()
        .iter()
        .filter(is_pending)
        .cloned()
        .collect()
}

/// How many Pods there should be, and how many of them must be healthy. Percentages round up.
fn requirement(
    cache: &Collection,
    budget: &Budget,
    pods: &[&Object],
) -> Result<(i64, i64), String> {
    let (least, most_lost) = (budget.min_available(), budget.max_unavailable());
    if let Some(required) = least.as_int() {
        return Ok((pods.len() as i64, required));
    } else if least.is_null() && most_lost.is_null() {
        return Ok((0, 0));
    }
    let mut scales = SortedMap::new();
    for pod in pods.iter().filter(|pod| pod.controller().is_some()) {
        let kinds = [
            Kind::REPLICA_SET,
            Kind::STATEFUL_SET,
            Kind::REPLICATION_CONTROLLER,
        ];
        let owner = kinds
            .into_iter()
            .find_map(|kind| controller_of(cache, pod, kind));
        let owner = owner.ok_or_else(|| {
            match pod
                .controller()
                .and_then(|owner| cache.kind_of(owner.api_version(), owner.kind_name()))
            {
                Some(kind) if !kind.is_scalable() => format!(
                    "{} does not implement the scale subresource",
                    kind.resource()
                ),
                _ => format!("found no controllers for pod {:?}", pod.name()),
            }
        })?;
        let workload = controller_of(cache, owner, Kind::DEPLOYMENT).unwrap_or(owner);
        scales.insert(
            workload.uid(),
            Workload::of(workload).map_or(0, |workload| workload.replicas()),
        );
    }
    let expected = scales.values().sum();
    let share = |bound: &Value| (share_of(bound, expected) + 99) / 100;
    Ok((
        expected,
        if least.exists() {
            share(least)
        } else {
            (expected - share(most_lost)).max(0)
        },
    ))
}
