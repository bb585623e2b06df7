//! Starting a cluster from the objects of another. What they lack is unknown, which is not the same as deleted.

mod machines;
mod partial;
mod stand_ins;
mod unseen;

pub use stand_ins::definition_for;

use super::{Cluster, ControlPlane};
use crate::base::time::seconds;
use crate::base::{SortedSet, Text, Time, Value};
use crate::controllers::Machines;
use crate::object::{Key, Kind, Lookup, Object, Pod, Refusal, Uid, Workload, condition};
use crate::trace::{Actor, EntryId, Snapshot};

/// What `kubectl get` printed.
#[derive(Default)]
pub struct Dump {
    pub file: Text,
    pub objects: Vec<Object>,
    /// Stand-ins for the definitions of its custom kinds.
    pub definitions: Vec<Object>,
}

/// Fields that hold a moment that has passed. Others, such as a certificate's expiry, may lie ahead.
const MOMENTS: [&str; 12] = [
    "creationTimestamp",
    "lastTransitionTime",
    "lastUpdateTime",
    "lastHeartbeatTime",
    "lastTimestamp",
    "lastScheduleTime",
    "lastScaleTime",
    "eventTime",
    "renewTime",
    "startedAt",
    "finishedAt",
    "completionTime",
];

fn latest_in(value: &Value) -> Option<Time> {
    let of_entry = |(key, value): &(Text, Value)| match value {
        Value::Str(_) if MOMENTS.contains(&&**key) => Time::of(value),
        _ => latest_in(value),
    };
    value
        .entries()
        .iter()
        .map(of_entry)
        .chain(value.items().iter().map(latest_in))
        .flatten()
        .max()
}

impl Dump {
    fn clock(&self) -> Time {
        let of_object = |object: &Object| {
            let grace = seconds(object.meta()["deletionGracePeriodSeconds"].int());
            let deleted = Time::of(&object.meta()["deletionTimestamp"])
                .map(|deadline| deadline.earlier_by(grace));
            latest_in(object).max(deleted)
        };
        self.objects
            .iter()
            .filter_map(of_object)
            .max()
            .unwrap_or(Time::START)
            .max(Time::default())
    }

    /// Fills an empty store.
    pub(super) fn restore(&self, plane: &mut ControlPlane) {
        let clock = self.clock();
        plane.host.now = clock + seconds(1);
        plane.is_still = true;
        self.objects
            .iter()
            .for_each(|object| plane.restore(object.clone()));
        plane.host.trace.snapshot = Snapshot {
            file: self.file.clone(),
            loaded: 0..self.objects.len(),
            clock,
            ..Snapshot::default()
        };
        self.definitions
            .iter()
            .for_each(|definition| stand_ins::put(plane, definition.clone()));
        stand_ins::put_namespaces(plane, &self.objects);
    }

    /// Works out what is unknown, once the scenario's own nodes are there too.
    pub(super) fn complete(&self, plane: &mut ControlPlane, machines: &mut Machines) {
        let known: SortedSet<Uid> = self.objects.iter().map(Object::uid).collect();
        let owners = self
            .objects
            .iter()
            .flat_map(Object::owners)
            .map(|owner| owner.uid());
        plane.host.trace.snapshot.unknown_owners =
            owners.filter(|uid| !known.contains(uid)).collect();
        partial::mark(plane, &self.objects);
        stand_ins::put_the_rest(plane, &self.objects);
        machines::learn(machines, &self.objects);
    }
}

/// Whether the snapshot holds what a workload's Pods were refused for, so that a retry can be judged.
fn can_retry(plane: &ControlPlane, workload: &Object) -> bool {
    let failure = condition::find(workload.status(), "ReplicaFailure");
    match Refusal::of(failure["message"].str()) {
        Refusal::Quota { name, .. } => holds(plane, &workload.sibling(Kind::RESOURCE_QUOTA, name)),
        Refusal::Missing(..) => true,
        Refusal::Webhook { .. } | Refusal::PodSecurity | Refusal::Other => false,
    }
}

impl Cluster {
    /// A snapshot lies still until a step changes something. Then the retries and timers that were running in its
    /// own cluster go on. Everything else waits for news, as it did there.
    pub fn wake(&mut self, cause: EntryId) {
        let mut plane = self.plane.borrow_mut();
        if !std::mem::take(&mut plane.is_still) {
            return;
        }
        let has_quota = |object: &Object| {
            plane
                .store()
                .list(Kind::RESOURCE_QUOTA, object.namespace())
                .next()
                .is_some()
        };
        let lacks_pods = |set: &Object| {
            Workload::of(set).is_some_and(|set| set.actual_replicas() < set.replicas())
                && has_quota(set)
        };
        for object in plane.host.trace.changes[plane.host.trace.snapshot.loaded.clone()]
            .iter()
            .map(|change| &change.object)
        {
            let actor = match object.kind {
                Kind::REPLICA_SET if can_retry(&plane, object) => Actor::ReplicaSet,
                Kind::REPLICATION_CONTROLLER if can_retry(&plane, object) => {
                    Actor::ReplicationController
                }
                Kind::STATEFUL_SET if lacks_pods(object) => Actor::StatefulSet,
                Kind::NAMESPACE if object.is_terminating() => Actor::Namespace,
                Kind::CRON_JOB => Actor::CronJob,
                kind if kind.is_custom() => {
                    let operators = self
                        .operators
                        .iter_mut()
                        .filter_map(|(_, process)| process.as_mut());
                    operators.for_each(|operator| operator.poke(&object.key(), Some(cause)));
                    continue;
                }
                _ => continue,
            };
            self.managers
                .controllers
                .iter_mut()
                .for_each(|process| process.poke_actor(actor, &object.key(), cause));
        }
    }
}

fn pods_of<'a>(plane: &'a ControlPlane, owner: &Object) -> impl Iterator<Item = Pod> + use<'a> {
    plane
        .store()
        .lookup(&Lookup::Controller(Kind::POD, owner.uid()))
        .filter_map(Pod::of)
}

fn holds(plane: &ControlPlane, key: &Key) -> bool {
    plane.store().get(key).is_some()
}

fn lacks_nodes(plane: &ControlPlane) -> bool {
    plane.store().list(Kind::NODE, "").next().is_none()
}
