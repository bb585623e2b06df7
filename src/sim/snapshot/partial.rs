//! Finds the objects whose status tells of more than the snapshot holds. Their controllers would make up the rest.

use super::{holds, lacks_nodes, pods_of};
use crate::base::Value;
use crate::object::{
    Budget, Claim, Deployment, Kind, Lookup, Object, Pod, Quantity, Quota, Volume, Workload,
    condition,
};
use crate::sim::{ControlPlane, limits};
use crate::trace::Actor;

pub fn mark(plane: &mut ControlPlane, objects: &[Object]) {
    for object in objects {
        let actors = kept_away(plane, object);
        if !actors.is_empty() {
            plane
                .host
                .trace
                .snapshot
                .partial
                .insert(object.uid(), actors);
        }
        if let Some(quota) = Quota::of(object) {
            let unseen = unseen_usage(plane, &quota);
            plane
                .host
                .trace
                .snapshot
                .unseen_usage
                .insert(object.uid(), unseen);
        } else if object.kind == Kind::DAEMON_SET {
            let nodes = pods_of(plane, object)
                .map(|pod| pod.spec()["nodeName"].clone())
                .collect();
            plane
                .host
                .trace
                .snapshot
                .daemon_nodes
                .insert(object.uid(), nodes);
        }
    }
}

fn kept_away(plane: &ControlPlane, object: &Object) -> Vec<Actor> {
    let lacks_pods = |field: &str, counts: fn(&Pod) -> bool| {
        (pods_of(plane, object).filter(counts).count() as i64) < object.count(field)
    };
    let (actor, is_partial) = match object.kind {
        Kind::DEPLOYMENT => (Actor::Deployment, lacks_sets(plane, object)),
        Kind::REPLICA_SET => (Actor::ReplicaSet, lacks_pods("replicas", |_| true)),
        Kind::REPLICATION_CONTROLLER => (
            Actor::ReplicationController,
            lacks_pods("replicas", |_| true),
        ),
        Kind::STATEFUL_SET => (Actor::StatefulSet, lacks_pods("replicas", |_| true)),
        Kind::DAEMON_SET => (
            Actor::DaemonSet,
            lacks_pods("currentNumberScheduled", |_| true),
        ),
        Kind::JOB => (Actor::Job, lacks_pods("active", |pod| !pod.is_finished())),
        Kind::CRON_JOB => {
            let mut active = object.status()["active"].items().iter();
            (
                Actor::CronJob,
                active.any(|job| !holds(plane, &object.sibling(Kind::JOB, job["name"].str()))),
            )
        }
        Kind::AUTOSCALER => (Actor::Autoscaler, lacks_target(plane, object)),
        Kind::DISRUPTION_BUDGET => (
            Actor::Disruption,
            Budget::of(object).is_some_and(|budget| lacks_covered(plane, &budget)),
        ),
        Kind::CLAIM => {
            let needed =
                Claim::of(object).map(|claim| claim.volume().unwrap_or_else(|| claim.class_key()));
            return kept_if(
                Actor::VolumeBinder,
                needed.is_some_and(|key| !holds(plane, &key)),
            );
        }
        Kind::VOLUME => {
            let lacks_claim = Volume::of(object)
                .and_then(|volume| volume.claim())
                .is_some_and(|claim| !holds(plane, &claim));
            return kept_if(
                Actor::VolumeBinder,
                lacks_claim && object.phase() == "Bound",
            );
        }
        Kind::NAMESPACE => {
            return kept_if(
                Actor::Namespace,
                object.is_terminating() && lacks_content(plane, object),
            );
        }
        // What kept it from a node cannot be known, if the nodes are not.
        Kind::POD => {
            return kept_if(
                Actor::Scheduler,
                Pod::of(object).is_some_and(|pod| pod.is_unschedulable()) && lacks_nodes(plane),
            );
        }
        Kind::SERVICE => return without_backends(plane, object),
        _ => return Vec::new(),
    };
    kept_if(
        actor,
        is_partial || limits::wants_too_many_pods(object) || !plane.api.would_accept(object),
    )
}

fn kept_if(actor: Actor, is_partial: bool) -> Vec<Actor> {
    is_partial.then_some(actor).into_iter().collect()
}

/// The ReplicaSet of its present revision, or any that has Pods.
fn lacks_sets(plane: &ControlPlane, deployment: &Object) -> bool {
    let sets = || {
        plane
            .store()
            .lookup(&Lookup::Controller(Kind::REPLICA_SET, deployment.uid()))
            .filter_map(Workload::of)
    };
    let revision = deployment.annotation(Deployment::REVISION);
    revision.is_some() && sets().all(|set| set.annotation(Deployment::REVISION) != revision)
        || sets()
            .map(|set| set.actual_replicas().max(set.replicas()))
            .sum::<i64>()
            < deployment.count("replicas")
}

fn lacks_target(plane: &ControlPlane, autoscaler: &Object) -> bool {
    let target = &autoscaler.spec()["scaleTargetRef"];
    let kind = Kind::of(target["apiVersion"].str(), target["kind"].str());
    kind.is_none_or(|kind| !holds(plane, &autoscaler.sibling(kind, target["name"].str())))
}

fn lacks_covered(plane: &ControlPlane, budget: &Budget) -> bool {
    let pods = plane
        .store()
        .select(Kind::POD, budget.namespace(), &budget.selector());
    let unknown = &plane.host.trace.snapshot.unknown_owners;
    let needs_owners = budget.min_available().as_int().is_none();
    (pods.len() as i64) < budget.current_healthy()
        || needs_owners
            && pods.iter().any(|pod| {
                pod.controller()
                    .is_some_and(|owner| unknown.contains(&owner.uid()))
            })
}

/// By its conditions: `Some resources are remaining: pods. has 2 resource instances, …`, or a failure.
fn lacks_content(plane: &ControlPlane, namespace: &Object) -> bool {
    let mut conditions = namespace.status()["conditions"].items().iter();
    let remaining =
        condition::find(namespace.status(), "NamespaceContentRemaining")["message"].str();
    let told = remaining
        .split(' ')
        .filter_map(|word| word.parse::<u32>().ok())
        .map(u64::from)
        .sum::<u64>();
    let kinds = plane
        .store()
        .kinds()
        .into_iter()
        .filter(|kind| kind.is_namespaced() && *kind != Kind::EVENT);
    let content = kinds.flat_map(|kind| plane.store().list(kind, namespace.name()));
    (content.filter(|object| object.is_terminating()).count() as u64) < told
        || conditions
            .any(|it| it["type"].str().ends_with("Failure") && it["status"].str() == "True")
}

/// Each of the two controllers needs its own object, and every Pod that this lists.
fn without_backends(plane: &ControlPlane, service: &Object) -> Vec<Actor> {
    let has_pods = |addresses: &Value| {
        let mut targets = addresses
            .items()
            .iter()
            .map(|address| address.at("targetRef.name").str());
        targets.all(|name| holds(plane, &service.sibling(Kind::POD, name)))
    };
    let slices = || {
        plane
            .store()
            .lookup(&Lookup::Controller(Kind::ENDPOINT_SLICE, service.uid()))
    };
    let has_slices =
        slices().next().is_some() && slices().all(|slice| has_pods(&slice["endpoints"]));
    let has_endpoints = plane
        .store()
        .get(&service.sibling(Kind::ENDPOINTS, service.name()))
        .is_some_and(|endpoints| {
            endpoints["subsets"]
                .items()
                .iter()
                .all(|it| has_pods(&it["addresses"]) && has_pods(&it["notReadyAddresses"]))
        });
    [
        kept_if(Actor::EndpointSlice, !has_slices),
        kept_if(Actor::Endpoints, !has_endpoints),
    ]
    .concat()
}

fn unseen_usage(plane: &ControlPlane, quota: &Quota) -> Value {
    let seen = quota.usage_in(plane.store());
    let unseen = quota.status()["used"]
        .entries()
        .iter()
        .filter_map(|(resource, used)| {
            let used = Quantity::of(used);
            let rest = used.millis() - Quantity::of(&seen[&**resource]).millis();
            (rest > 0).then(|| (resource.clone(), used.with_millis(rest).to_string().into()))
        });
    unseen.collect()
}
