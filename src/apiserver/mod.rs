//! The API server and its store. Everyone reaches it through a [`Client`], and all that it needs from outside is a [`Host`].

mod admission;
mod allocation;
mod client;
mod conversion;
mod custom;
mod decode;
mod defaults;
mod deletion;
mod discovery;
mod error;
mod eviction;
pub mod field_selector;
mod fields;
mod host;
mod limit_range;
pub mod patch;
mod pod_security;
mod quota;
mod restore;
mod scale;
mod sharing;
#[cfg(test)]
pub mod tests;
mod validation;
mod warnings;
mod watch;
mod webhooks;
mod write;

use std::collections::VecDeque;

pub use client::{Client, Connection, Strictness};
pub use conversion::to_storage;
pub use decode::decode;
pub use deletion::{DeleteOptions, Propagation};
pub use discovery::Discovery;
pub use error::{ApiError, ApiResult, Reason};
pub use host::{Exchange, Host};
pub use patch::Patch;
pub use restore::as_held;
pub use scale::Scale;
pub use validation::{config_key_faults, label_value_faults, qualified_name_faults};
pub use watch::{Commit, Version, Watch};

use crate::base::{Time, Value};
use crate::object::{Collection, Kind, Object};
use crate::trace::{Actor, Change, ChangeKind, EntryId};

#[derive(Default)]
pub struct ApiServer {
    store: Collection,
    /// The highest resourceVersion among the objects that were restored.
    versions_before: Version,
    /// How many changes the store has seen, restored objects included.
    writes: u64,
    /// The latest changes, oldest first, for watches.
    recent: VecDeque<Commit>,
    authors: fields::Authors,
    statuses: sharing::RecentStatuses,
    /// A Pod as it was sent and as it was read. A ReplicaSet sends the same one hundreds of times.
    last_decoded: Option<(Object, Object)>,
}

impl ApiServer {
    /// `cause` means nothing here. It is handed to the host with each request, as a tracing header would be.
    pub fn client<'a>(
        &'a mut self,
        host: &'a mut dyn Host,
        actor: Actor,
        cause: Option<EntryId>,
    ) -> Client<'a> {
        Client::new(self, host, actor, cause)
    }

    /// The present objects, for whoever runs the server. Clients have to ask.
    pub fn store(&self) -> &Collection {
        &self.store
    }

    /// The resourceVersion of the latest change.
    pub fn version(&self) -> Version {
        self.versions_before + self.writes
    }

    fn commit(&mut self, kind: ChangeKind, mut object: Object, at: Time) -> Object {
        self.writes += 1;
        let version = self.version();
        object["metadata"].set("resourceVersion", version.to_string());
        if kind == ChangeKind::Deleted {
            self.store.remove(&object.key());
        } else {
            self.store.insert(object.clone());
        }
        self.recent.push_back(Commit {
            version,
            at,
            kind,
            object: object.clone(),
        });
        object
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
