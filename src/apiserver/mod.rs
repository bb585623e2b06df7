//! The API server and its store. Everyone else reaches it through a [`Client`], which records each request.

mod admission;
mod allocation;
mod client;
mod custom;
mod decode;
mod defaults;
mod deletion;
mod error;
mod eviction;
mod fields;
pub mod patch;
mod quota;
mod restore;
mod validation;
mod warnings;
mod write;

use std::time::Duration;

pub use client::{Client, Strictness};
pub use decode::decode;
pub use deletion::{DeleteOptions, Propagation};
pub use error::{ApiError, ApiResult, Reason};
pub use patch::Patch;
pub use restore::as_held;
pub use validation::{config_key_faults, label_value_faults, qualified_name_faults};

use crate::base::{Random, SortedMap, Time, Value, memory};
use crate::object::{Collection, Kind, Object};
use crate::trace::{Actor, Change, ChangeId, ChangeKind, EntryId, Limit, Trace};

/// Events do not count.
pub const MAX_OBJECTS: usize = 30_000;

pub struct ApiServer {
    pub now: Time,
    pub trace: Trace,
    /// How long a change takes to reach a watcher.
    pub watch_lag: Duration,
    /// Set when a request ran into one of kubereel's own limits, which ends the run.
    pub exceeded: Option<Limit>,
    /// The store holds a snapshot that no step has changed, so a process that starts finds no work in it.
    pub is_still: bool,
    store: Collection,
    /// The highest resourceVersion in a snapshot.
    versions_before: u64,
    events: usize,
    seed: u64,
    streams: SortedMap<&'static str, Random>,
    authors: SortedMap<ChangeId, fields::Authorship>,
    /// A Pod as it was sent and as it was read. A ReplicaSet sends the same one hundreds of times.
    last_decoded: Option<(Object, Object)>,
}

impl ApiServer {
    pub fn new(seed: u64) -> Self {
        Self {
            now: Time::START,
            is_still: false,
            versions_before: 0,
            trace: Trace::default(),
            watch_lag: Duration::from_millis(1),
            exceeded: None,
            store: Collection::default(),
            events: 0,
            seed,
            streams: SortedMap::new(),
            authors: SortedMap::new(),
            last_decoded: None,
        }
    }

    pub fn client(&mut self, actor: Actor, cause: Option<EntryId>) -> Client<'_> {
        Client::new(self, actor, cause)
    }

    /// The present objects, read without a request.
    pub fn store(&self) -> &Collection {
        &self.store
    }

    pub fn random(&mut self, actor: Actor) -> &mut Random {
        self.streams
            .entry(actor.id())
            .or_insert_with(|| Random::stream(self.seed, actor.id()))
    }

    fn is_full(&self) -> bool {
        self.store.len() - self.events >= MAX_OBJECTS
    }

    fn commit(&mut self, kind: ChangeKind, mut object: Object) -> Object {
        object["metadata"].set(
            "resourceVersion",
            (self.versions_before + self.trace.changes.len() as u64 + 1).to_string(),
        );
        let is_event = usize::from(object.kind == Kind::EVENT);
        if kind == ChangeKind::Deleted {
            self.store.remove(&object.key());
            self.events -= is_event;
        } else if self.store.insert(object.clone()).is_none() {
            self.events += is_event;
        }
        self.trace.record_change(kind, object.clone());
        object
    }
}

impl Drop for ApiServer {
    fn drop(&mut self) {
        memory::dispose(self.authors.len(), std::mem::take(&mut self.authors));
    }
}

/// A new claim is stored with an empty status. It gets its phase, Pending, as a default whenever it is read.
pub fn as_stored(change: &Change) -> Value {
    let is_new_claim = change.kind == ChangeKind::Added && change.object.kind == Kind::CLAIM;
    let stored = change.object.value.clone();
    if is_new_claim {
        stored.with("status", Value::empty_map())
    } else {
        stored
    }
}
