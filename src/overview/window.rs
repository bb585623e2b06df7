//! The part of a run that an overview is about: from the step that made the change to the end.

use crate::base::Table;
use crate::object::{Key, Kind, Object};
use crate::played::overview::UPGRADE;
use crate::played::{Played, PlayedStep};
use crate::trace::{Actor, Change, ChangeId, ChangeKind, EntryId, Request, Trace, What};

pub struct Window<'a> {
    pub played: &'a Played,
    pub trace: &'a Trace,
    /// Empty if no step tried to change anything.
    pub steps: &'a [PlayedStep],
    pub is_upgrade: bool,
    start: EntryId,
    /// How many changes came before it.
    pub earlier: usize,
    /// The last version of each object that existed at some time within it, apart from Events.
    pub objects: Vec<&'a Object>,
    /// What kubectl wrote within it.
    pub writes: Table<Key, Vec<&'a Change>>,
}

pub fn requests_of<'a>(
    trace: &'a Trace,
    step: &PlayedStep,
) -> impl Iterator<Item = &'a Request> + use<'a> {
    trace.entries[step.entries.clone()]
        .iter()
        .filter_map(|entry| match &entry.what {
            What::Request(request) if entry.actor == Actor::Kubectl => Some(request),
            _ => None,
        })
}

impl<'a> Window<'a> {
    pub fn of(played: &'a Played) -> Self {
        let trace = &played.trace;
        let mut authored = played.scenario.steps.iter().take(played.steps.len());
        let upgrade = authored.position(|step| *step.telling.id == *UPGRADE);
        let writes =
            |step: &PlayedStep| requests_of(trace, step).any(|request| !request.verb.is_read());
        let position = upgrade.or_else(|| played.steps.iter().rposition(writes));
        let steps = &played.steps[position.unwrap_or(played.steps.len())..];
        let start = steps
            .first()
            .map_or(trace.entries.len(), |step| step.entries.start);
        let earlier = trace.changes_before(start);
        let mut window = Self {
            played,
            trace,
            steps,
            is_upgrade: upgrade.is_some(),
            start,
            earlier,
            objects: Vec::new(),
            writes: Table::default(),
        };
        for (id, change) in trace
            .changes
            .iter()
            .enumerate()
            .filter(|(_, change)| change.object.kind != Kind::EVENT)
        {
            if change.kind == ChangeKind::Added {
                let last = trace.latest_of(id, usize::MAX);
                if last.kind != ChangeKind::Deleted || last.entry >= start {
                    window.objects.push(&last.object);
                }
            }
            if id >= earlier && trace.author(change) == Actor::Kubectl {
                window
                    .writes
                    .entry(change.object.key())
                    .or_default()
                    .push(change);
            }
        }
        window
    }

    fn named(&self, key: &Key, changes: usize) -> Option<&'a Object> {
        let version = self
            .trace
            .latest_of(self.trace.latest_named(key, changes)?, changes);
        (version.kind != ChangeKind::Deleted).then_some(&version.object)
    }

    pub fn before(&self, key: &Key) -> Option<&'a Object> {
        self.named(key, self.earlier)
    }

    pub fn at(&self, key: &Key, change: ChangeId) -> Option<&'a Object> {
        self.named(key, change + 1)
    }

    pub fn after(&self, key: &Key) -> Option<&'a Object> {
        self.named(key, usize::MAX)
    }

    /// Whether it exists at the end, and is not being deleted.
    pub fn keeps(&self, key: &Key) -> bool {
        self.after(key)
            .is_some_and(|object| !object.is_terminating())
    }

    /// By its UID, since a new Pod of a StatefulSet has the name of the old one.
    pub fn is_old(&self, object: &Object) -> bool {
        self.trace.version_at(&object.uid(), self.earlier).is_some()
    }

    pub fn is_gone(&self, object: &Object) -> bool {
        let last = self.trace.version_at(&object.uid(), usize::MAX);
        object.is_terminating() || last.is_none_or(|change| change.kind == ChangeKind::Deleted)
    }

    /// The version with which it entered the window, if it is old, and all later ones.
    pub fn versions(&self, object: &Object) -> &'a [ChangeId] {
        let history = self.trace.history(&object.uid());
        &history[history
            .partition_point(|change| *change < self.earlier)
            .saturating_sub(1)..]
    }

    /// 0 for a change that came before.
    pub fn millis_at(&self, change: &Change) -> u64 {
        if change.entry < self.start {
            return 0;
        }
        self.trace
            .time_between(self.start, change.entry)
            .as_millis() as u64
    }
}
