//! What a run knows of the snapshot that it began with, and what that snapshot leaves out.

use std::ops::Range;

use super::{Actor, ChangeId};
use crate::base::{SortedMap, SortedSet, Text, Time, Value};
use crate::object::{Object, Uid};

/// Empty in a run that has no snapshot.
#[derive(Debug, Default)]
pub struct Snapshot {
    pub file: Text,
    /// The changes that put its objects in the store.
    pub loaded: Range<ChangeId>,
    /// The latest moment that it tells of. It was taken then, or at any time after.
    pub clock: Time,
    /// Owners that its objects name and that it lacks. They count as alive.
    pub unknown_owners: SortedSet<Uid>,
    /// Objects that these controllers leave alone, since they would take what the snapshot lacks for deleted.
    pub partial: SortedMap<Uid, Vec<Actor>>,
    /// By DaemonSet, the names of the nodes on which it had a Pod.
    pub daemon_nodes: SortedMap<Uid, Value>,
    /// By quota, what is used by objects that it lacks.
    pub unseen_usage: SortedMap<Uid, Value>,
}

impl Snapshot {
    pub fn is_partial(&self, object: &Object) -> bool {
        self.partial.contains_key(object.meta()["uid"].str())
    }

    pub fn keeps_from(&self, actor: Actor, object: &Object) -> bool {
        self.partial
            .get(object.meta()["uid"].str())
            .is_some_and(|actors| actors.contains(&actor))
    }
}
