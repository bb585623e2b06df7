//! What the API server needs from whoever runs it.

use super::ApiResult;
use crate::base::{Random, Text, Time};
use crate::object::{Key, Object, Pod};
use crate::trace::{Actor, ChangeKind, EntryId, Subresource, Verb};

pub trait Host {
    fn now(&self) -> Time;

    /// For the names, UIDs and addresses that this actor's requests are given.
    fn random(&mut self, actor: Actor) -> &mut Random;

    /// One that no object has had.
    fn new_uid(&mut self, actor: Actor) -> String {
        self.random(actor).uuid()
    }

    /// The last word on a write that Kubernetes would accept. `is_new` tells a create from an update.
    fn admit(&mut self, object: &Object, is_new: bool) -> ApiResult<()>;

    /// Asks the Pod's kubelet. None if what the container printed is not known.
    fn log(&self, _pod: &Pod, _container: &str, _is_previous: bool) -> ApiResult<Option<String>> {
        Ok(None)
    }

    /// The store has changed. `audit` follows, once for all the changes of a request.
    fn committed(&mut self, kind: ChangeKind, object: &Object);

    fn audit(&mut self, exchange: Exchange);
}

/// A request and how it was answered.
pub struct Exchange {
    pub actor: Actor,
    pub cause: Option<EntryId>,
    pub verb: Verb,
    pub key: Key,
    pub subresource: Subresource,
    /// The HTTP status of the reply.
    pub code: u16,
    pub error: Option<Text>,
}
