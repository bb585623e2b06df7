//! The stored objects at one moment of a run.

use super::index::Index;
use crate::base::Time;
use crate::base::time::seconds;
use crate::object::{Event, Key, Kind, Object, OwnerRef, Pod, Workload};
use crate::played::Played;
use crate::trace::{Actor, Change, ChangeKind, Halted, Health, Note, Operated, Relation, Trace};

/// What has been under way in a snapshot for more seconds than this is taken to be stuck.
const LONGEST_START: i64 = 300;

/// Picks the objects of one health from a relation's.
pub fn that_are<'a>(health: Health) -> impl Fn((&'a Object, Health)) -> Option<&'a Object> + Clone {
    move |(object, found)| (found == health).then_some(object)
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub played: &'a Played,
    pub trace: &'a Trace,
    /// How many of the trace's entries have happened, and how many changes those made.
    pub entries: usize,
    pub changes: usize,
    pub index: &'a Index<'a>,
}

impl<'a> Scene<'a> {
    pub fn new(played: &'a Played, entries: usize, index: &'a Index<'a>) -> Self {
        let trace = &played.trace;
        Self {
            played,
            trace,
            entries,
            changes: trace.changes_before(entries),
            index,
        }
    }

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
    ) -> impl ExactSizeIterator<Item = &'a Object> + Clone + use<'a> {
        self.members(Relation::OwnedBy(owner.uid()), Kind::POD, health)
    }

    /// The objects of one kind and health in the same namespace.
    pub fn beside(
        self,
        object: &Object,
        kind: Kind,
        health: Health,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.members(Relation::InNamespace(object.key().namespace), kind, health)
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
    pub fn warning(self, object: &Object, reason: Option<&str>) -> Option<Event<'a>> {
        self.warning_where(object, &|event| {
            reason.is_none_or(|reason| event.reason() == reason)
        })
    }

    pub fn warning_where(
        self,
        object: &Object,
        is_wanted: &dyn Fn(Event<'_>) -> bool,
    ) -> Option<Event<'a>> {
        let events = self
            .related(Relation::WarnsOf(object.uid()))
            .map(|(event, _)| Event(event));
        events
            .filter(|event| is_wanted(*event))
            .max_by_key(|event| {
                (
                    event.last_seen(),
                    event.0.resource_version().parse::<u64>().ok(),
                )
            })
    }

    pub fn now(self) -> Time {
        self.trace.entries[..self.entries.min(self.trace.entries.len())]
            .last()
            .map(|entry| entry.at)
            .unwrap_or_default()
    }

    /// Whether a snapshot shows an object as it is now, long after this time.
    pub fn has_lasted(self, object: &Object, since: Time) -> bool {
        self.is_as_loaded(object) && since + seconds(LONGEST_START) < self.trace.snapshot.clock
    }

    /// The store once the present step has come to rest, or None if it never does. A step waits for a Pod that is on its
    /// way, so this tells an app that is slow from one that is broken. Lists from the index stay those of this moment.
    pub fn after_step(self) -> Option<Self> {
        let steps = &self.played.steps;
        let step = steps.get(steps.partition_point(|step| step.entries.end < self.entries))?;
        let is_cut_short = step
            .outcome
            .notices
            .iter()
            .any(|notice| matches!(notice.note, Note::NeverSettles { .. }));
        (!is_cut_short).then(|| Self {
            changes: self.trace.changes_before(step.entries.end),
            ..self
        })
    }

    pub fn pod_after_step(self, pod: &Pod) -> Option<Pod> {
        Pod::of(self.after_step()?.with_uid(&pod.uid())?)
    }

    /// Whether a workload has had a Ready Pod at any time until now.
    pub fn has_ever_served(self, object: &Object) -> bool {
        let history = self
            .trace
            .history(&object.uid())
            .iter()
            .take_while(|change| **change < self.changes);
        history
            .map(|change| &self.trace.changes[*change].object)
            .filter_map(Workload::of)
            .any(|version| version.ready() > 0)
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

    /// Whether it is a Pending Pod of a snapshot without nodes, which the scheduler therefore leaves alone.
    pub fn is_unplaceable(self, object: &Object) -> bool {
        self.trace.snapshot.keeps_from(Actor::Scheduler, object)
    }

    pub fn has_snapshot(self) -> bool {
        !self.trace.snapshot.loaded.is_empty()
    }

    pub fn is_halted(self, what: Halted) -> bool {
        self.trace.is_halted(&what, self.entries)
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
