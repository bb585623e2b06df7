//! The record of a run: every request, delivery and decision, with its cause, and every version of every object.

mod actor;
mod effect;
mod index;
mod limit;
mod lineage;
mod notice;
mod processes;
mod rollouts;
mod serving;
mod snapshot;
mod why;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use actor::{Actor, MANAGERS};
pub use effect::{Effect, endpoint_counts, revision};
pub use index::{Group, Health, Relation};
pub use limit::Limit;
pub use notice::*;
pub use processes::{Halt, Halted, Operated};
pub use rollouts::{Rollout, is_rolled_out};
pub use serving::{Serving, ready_endpoints};
pub use snapshot::Snapshot;
pub use why::{
    Absence, Awaited, BatchWhy, DaemonWhy, ElectionWhy, Hook, KubeletWhy, NodeWhy, OperatorWhy,
    PolicyWhy, Probe, Why,
};

use crate::base::{Text, Time, memory};
use crate::object::{Key, Object};

pub type EntryId = usize;
/// A position in the list of changes.
pub type ChangeId = usize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub at: Time,
    pub actor: Actor,
    /// The first thing that led to this one.
    pub cause: Option<EntryId>,
    pub what: What,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum What {
    /// The step with this position begins.
    Command(usize),
    /// That step's command returns.
    Output(usize),
    Request(Request),
    /// A watch delivers a change, and the actor queues work for it.
    Watch(ChangeId),
    /// `merged` further triggers arrived while the key waited in the queue.
    Reconcile {
        key: Key,
        merged: u32,
    },
    Decision {
        key: Key,
        why: Box<Why>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Get,
    List,
    Post,
    Put,
    Patch,
    Delete,
    /// Of every object of a kind in a namespace. The request's key has no name.
    DeleteCollection,
}

impl Verb {
    pub fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::List => "LIST",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
            Self::DeleteCollection => "DELETECOLLECTION",
        }
    }

    pub fn is_read(self) -> bool {
        matches!(self, Self::Get | Self::List)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subresource {
    /// The object itself.
    None,
    Status,
    Scale,
    Binding,
    Eviction,
    Finalize,
    Log,
}

impl Subresource {
    /// As a URL spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Status => "status",
            Self::Scale => "scale",
            Self::Binding => "binding",
            Self::Eviction => "eviction",
            Self::Finalize => "finalize",
            Self::Log => "log",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub verb: Verb,
    pub key: Key,
    pub subresource: Subresource,
    /// The HTTP status of the reply.
    pub code: u16,
    pub error: Option<Text>,
    /// What it changed in the store: usually one version, or none.
    pub changes: std::ops::Range<ChangeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChangeKind {
    Added,
    Modified,
    Deleted,
}

impl ChangeKind {
    /// As a watch spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "ADDED",
            Self::Modified => "MODIFIED",
            Self::Deleted => "DELETED",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    pub entry: EntryId,
    pub kind: ChangeKind,
    /// The object afterwards, or its last state.
    pub object: Object,
    pub previous: Option<ChangeId>,
}

#[derive(Debug, Default)]
pub struct Trace {
    pub entries: Vec<Entry>,
    pub changes: Vec<Change>,
    pub snapshot: Snapshot,
    pub operated: Vec<Operated>,
    pub halts: Vec<Halt>,
    index: index::Index,
}

impl Trace {
    pub fn record(
        &mut self,
        at: Time,
        actor: Actor,
        cause: Option<EntryId>,
        what: What,
    ) -> EntryId {
        self.entries.push(Entry {
            at,
            actor,
            cause,
            what,
        });
        self.entries.len() - 1
    }

    /// Adds a change made by the request that is recorded next.
    pub fn record_change(&mut self, kind: ChangeKind, object: Object) {
        if self.changes.len() % 1024 == 1023 {
            memory::make_room(self.changes.len() * 1024);
        }
        self.changes.push(Change {
            entry: self.entries.len(),
            kind,
            object,
            previous: None,
        });
        self.index.record(&mut self.changes);
    }

    pub fn history(&self, uid: &str) -> &[ChangeId] {
        self.index.versions.get(uid).map_or(&[], Vec::as_slice)
    }

    /// An object's latest change among the first `changes`.
    pub fn version_at(&self, uid: &str, changes: usize) -> Option<&Change> {
        let history = self.history(uid);
        history[..history.partition_point(|change| *change < changes)]
            .last()
            .map(|change| &self.changes[*change])
    }

    /// The creation of the latest object with this name, among the first `changes`. Events are not indexed.
    pub fn latest_named(&self, key: &Key, changes: usize) -> Option<ChangeId> {
        let births = self.index.creations.get(key)?;
        births[..births.partition_point(|birth| *birth < changes)]
            .last()
            .copied()
    }

    /// The same for every name.
    pub fn latest_births(&self, changes: usize) -> impl Iterator<Item = ChangeId> {
        self.index
            .creations
            .values()
            .filter_map(move |births| births.iter().rfind(|birth| **birth < changes).copied())
    }

    /// The objects that exist after the first `changes`, in order of kind and name, and without Events.
    pub fn live_at(&self, changes: usize) -> impl Iterator<Item = &Object> {
        let versions = self
            .latest_births(changes)
            .map(move |birth| self.latest_of(birth, changes));
        versions
            .filter(|version| version.kind != ChangeKind::Deleted)
            .map(|version| &version.object)
    }

    /// How many changes the entries before `end` made.
    pub fn changes_before(&self, end: EntryId) -> usize {
        self.changes.partition_point(|change| change.entry < end)
    }

    /// The latest version, among the first `changes`, of the object that a change created.
    pub fn latest_of(&self, birth: ChangeId, changes: usize) -> &Change {
        let born = &self.changes[birth];
        self.version_at(born.object.meta()["uid"].str(), changes)
            .unwrap_or(born)
    }

    /// The cluster time from one entry to another.
    pub fn time_between(&self, earlier: EntryId, later: EntryId) -> Duration {
        self.entries[later].at.since(self.entries[earlier].at)
    }

    pub fn before(&self, change: &Change) -> Option<&Object> {
        change
            .previous
            .map(|previous| &self.changes[previous].object)
    }

    pub fn effect(&self, change: ChangeId) -> Effect {
        let change = &self.changes[change];
        Effect::of(change.kind, self.before(change), &change.object)
    }

    /// The last change that an entry made, or the one that it delivers.
    pub fn change_of(&self, entry: EntryId) -> Option<ChangeId> {
        match &self.entries[entry].what {
            What::Request(request) => request.changes.clone().last(),
            What::Watch(change) => Some(*change),
            _ => None,
        }
    }

    /// The decision that a request carries out.
    pub fn reason_for(&self, entry: EntryId) -> Option<&Why> {
        match &self.entries[self.entries[entry].cause?].what {
            What::Decision { why, .. } => Some(why),
            _ => None,
        }
    }

    /// Who created the object with this UID.
    pub fn creator(&self, uid: &str) -> Option<Actor> {
        self.history(uid)
            .first()
            .map(|change| self.author(&self.changes[*change]))
    }

    pub fn author(&self, change: &Change) -> Actor {
        self.entries[change.entry].actor
    }

    /// The chain of causes of an entry, nearest first.
    pub fn causes(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(self.entries[entry].cause, |entry| {
            self.entries[*entry].cause
        })
    }
}
