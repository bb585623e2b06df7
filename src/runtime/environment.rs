//! What a process needs from the simulation around it, besides its connection to the API server.

use std::time::Duration;

use crate::apiserver::{Connection, Version};
use crate::base::{Random, Value};
use crate::object::{Object, OwnerRef};
use crate::trace::{Actor, EntryId, Gap, What};

pub trait Environment: Connection {
    fn random(&mut self, actor: Actor) -> &mut Random;

    /// How long a change takes to reach a cache.
    fn watch_lag(&self) -> Duration;

    fn record(&mut self, actor: Actor, cause: Option<EntryId>, what: What) -> EntryId;

    /// Records that the change with this version gave the actor work.
    fn record_delivery(&mut self, actor: Actor, version: Version) -> EntryId;

    /// The request that made the change with this version.
    fn cause_of(&self, version: Version) -> EntryId;

    fn activity(&self) -> Activity;

    /// Tells the reader that a real cluster would do more here.
    fn note_unmodelled(&mut self, gap: Gap);

    /// Whether what a process lists as it starts has been dealt with already, and so gives it no work.
    fn is_still(&self) -> bool;

    /// False if the actor would act on the absence of objects that are only out of sight.
    fn may_reconcile(&mut self, actor: Actor, object: &Object) -> bool;

    fn unseen(&self) -> &dyn Unseen;
}

/// How much has happened so far. The difference between two readings is what some work cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub entries: usize,
    pub requests: u64,
    pub writes: u64,
}

/// The part of the cluster that lies behind the cache: it exists, though no list or watch shows it.
pub trait Unseen {
    fn has_owner(&self, owner: OwnerRef<'_>) -> bool;

    /// Adds what it uses of a quota to the amounts that were counted.
    fn add_usage(&self, quota: &Object, used: &mut Value);

    /// Whether a DaemonSet belongs on a node whose labels are unknown. None where the labels can tell.
    fn places(&self, set: &Object, node: &Object) -> Option<bool>;
}
