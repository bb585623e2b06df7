//! The stored objects at one moment of a run.

use crate::base::Time;
use crate::object::{Key, Kind, Object, OwnerRef};
use crate::trace::{Actor, Change, ChangeKind, Halted, Health, Operated, Relation, Trace};

/// Picks the objects of one health from a relation's.
pub fn that_are<'a>(health: Health) -> impl Fn((&'a Object, Health)) -> Option<&'a Object> + Clone {
    move |(object, found)| (found == health).then_some(object)
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub trace: &'a Trace,
    pub changes: usize,
}

impl<'a> Scene<'a> {
    fn version(self, uid: &str) -> Option<&'a Change> {
        self.trace.version_at(uid, self.changes)
    }

    pub fn with_uid(self, uid: &str) -> Option<&'a Object> {
        self.version(uid)
            .filter(|change| change.kind != ChangeKind::Deleted)
            .map(|change| &change.object)
    }

    pub fn get(self, key: &Key) -> Option<&'a Object> {
        self.with_uid(
            &self.trace.changes[self.trace.latest_named(key, self.changes)?]
                .object
                .uid(),
        )
    }

    pub fn node(self, name: &str) -> Option<&'a Object> {
        self.get(&Key::new(Kind::NODE, "", name))
    }

    pub fn related(self, relation: Relation) -> impl Iterator<Item = (&'a Object, Health)> + Clone {
        self.trace.related(&relation, self.changes)
    }

    pub fn all(self, kind: Kind) -> impl Iterator<Item = &'a Object> + Clone {
        self.related(Relation::OfKind(kind))
            .map(|(object, _)| object)
    }

    pub fn dependents(
        self,
        owner: &Object,
        kind: Kind,
    ) -> impl Iterator<Item = (&'a Object, Health)> + Clone + use<'a> {
        self.related(Relation::OwnedBy(owner.uid()))
            .filter(move |(object, _)| object.kind == kind)
    }

    pub fn pods(
        self,
        owner: &Object,
        health: Health,
    ) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
        self.dependents(owner, Kind::POD)
            .filter_map(that_are(health))
    }

    /// The objects of one health in the same namespace.
    pub fn beside(
        self,
        object: &Object,
        health: Health,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.related(Relation::InNamespace(object.key().namespace))
            .filter_map(that_are(health))
    }

    pub fn controller(self, object: &Object) -> Option<&'a Object> {
        self.with_uid(&object.controller()?.uid())
    }

    /// What to edit in order to change a Pod: its Deployment, or else its controller. None for a bare Pod.
    pub fn workload_of(self, pod: &Object) -> Option<&'a Object> {
        let owner = self
            .controller(pod)
            .filter(|owner| owner.kind.makes_pods())?;
        self.controller(owner)
            .filter(|above| above.kind == Kind::DEPLOYMENT)
            .or(Some(owner))
    }

    pub fn is_gone(self, owner: OwnerRef<'_>) -> bool {
        self.version(&owner.uid())
            .is_some_and(|change| change.kind == ChangeKind::Deleted)
    }

    /// Whether a Pod is deleted, or is about to be with its namespace or its workload.
    pub fn is_doomed(self, pod: &Object) -> bool {
        let lets_go = |owner: OwnerRef<'_>| {
            self.is_gone(owner)
                || self
                    .with_uid(&owner.uid())
                    .is_some_and(Object::is_deleting_dependents)
        };
        let is_collected =
            |object: &Object| object.owners().next().is_some() && object.owners().all(lets_go);
        pod.is_terminating()
            || is_collected(pod)
            || self.controller(pod).is_some_and(is_collected)
            || self
                .get(&Key::new(Kind::NAMESPACE, "", pod.namespace()))
                .is_some_and(Object::is_terminating)
    }

    /// The latest Warning about an object, of one reason or of any.
    pub fn warning(self, object: &Object, reason: Option<&str>) -> Option<&'a Object> {
        let events = self
            .related(Relation::WarnsOf(object.uid()))
            .map(|(event, _)| event);
        let wanted =
            events.filter(|event| reason.is_none_or(|reason| event["reason"].str() == reason));
        wanted.max_by_key(|event| {
            (
                Time::of(&event["lastTimestamp"]),
                event.resource_version().parse::<u64>().ok(),
            )
        })
    }

    /// Whether it is still as a snapshot had it.
    pub fn is_as_loaded(self, object: &Object) -> bool {
        let first = self
            .trace
            .history(&object.uid())
            .first()
            .filter(|it| self.trace.snapshot.loaded.contains(it));
        first.is_some_and(|first| {
            self.trace.changes[*first].object.resource_version() == object.resource_version()
        })
    }

    /// Whether a snapshot held any such object, whatever has become of it since.
    pub fn was_loaded_with(self, relation: Relation) -> bool {
        self.trace
            .related(&relation, self.trace.snapshot.loaded.end)
            .next()
            .is_some()
    }

    /// Whether a snapshot lacks some of its dependents.
    pub fn is_partial(self, object: &Object) -> bool {
        self.trace.snapshot.is_partial(object)
    }

    pub fn has_snapshot(self) -> bool {
        !self.trace.snapshot.loaded.is_empty()
    }

    pub fn is_halted(self, what: Halted) -> bool {
        self.trace.is_halted(&what, self.changes)
    }

    /// The name that `sim start` takes, if the process that runs an actor is stopped.
    pub fn stopped_process(self, actor: Actor) -> Option<&'static str> {
        match actor {
            Actor::Operator(name) => self
                .is_halted(Halted::Operator(name.into()))
                .then_some(name),
            Actor::Kubelet | Actor::Scheduler | Actor::Provisioner | Actor::ApiServer => None,
            _ => self
                .is_halted(Halted::ControllerManager)
                .then_some("controller-manager"),
        }
    }

    pub fn operator_of(self, object: &Object) -> Option<&'a Operated> {
        self.trace
            .operated
            .iter()
            .find(|it| object.kind.is_custom() && *it.kind == *object.kind.name())
    }
}
