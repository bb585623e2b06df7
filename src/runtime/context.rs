//! One reconcile: reads come from the cache, and each write reaches the API server at once.

use std::time::Duration;

use super::events::Recorder;
use crate::apiserver::{ApiResult, ApiServer, Client, DeleteOptions, Patch, Reason};
use crate::base::{Random, Time, Value, map};
use crate::object::{Collection, Key, Object};
use crate::trace::{Actor, EntryId, Gap, Part, Snapshot, What, Why};

pub struct Context<'a> {
    pub cache: &'a Collection,
    pub now: Time,
    pub(super) api: &'a mut ApiServer,
    pub(super) actor: Actor,
    pub(super) key: &'a Key,
    pub(super) reconcile: EntryId,
    /// The latest decision, which the requests after it cite.
    pub(super) cause: EntryId,
    pub(super) recorder: &'a mut Recorder,
    pub(super) gaps: &'a mut Vec<Gap>,
    pub(super) queued: Vec<(Key, Time)>,
    pub(super) inspected: u64,
}

impl Context<'_> {
    pub fn decide(&mut self, why: Why) {
        let decision = What::Decision {
            key: self.key.clone(),
            why: Box::new(why),
        };
        self.cause = self
            .api
            .trace
            .record(self.now, self.actor, Some(self.reconcile), decision);
    }

    /// The requests that follow are routine, and not the doing of an earlier decision.
    pub fn carry_on(&mut self) {
        self.cause = self.reconcile;
    }

    pub fn api(&mut self) -> Client<'_> {
        self.api.client(self.actor, Some(self.cause))
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.api.trace.snapshot
    }

    pub fn random(&mut self) -> &mut Random {
        self.api.random(self.actor)
    }

    pub fn update(&mut self, object: &Object) -> ApiResult<Object> {
        self.api().update(object, Part::Whole)
    }

    /// Writes nothing if the status is that already.
    pub fn update_status(&mut self, object: &Object, status: Value) -> ApiResult<Object> {
        if *object.status() == status {
            return Ok(object.clone());
        }
        self.api()
            .update(&object.clone().with("status", status), Part::Status)
    }

    /// A strategic patch of the metadata of this very object, and not of a later one with its name.
    pub fn patch_metadata(&mut self, object: &Object, metadata: Value) -> ApiResult<Object> {
        let patch = Patch::Strategic(map! { "metadata" => metadata.with("uid", object.uid()) });
        self.api().patch(&object.key(), &patch, Part::Whole)
    }

    pub fn remove_finalizer(&mut self, object: &Object, finalizer: &str) -> ApiResult<()> {
        let metadata = map! { "finalizers" => object.finalizers_without(finalizer), "resourceVersion" => object.resource_version() };
        let reply = self.api().patch(
            &object.key(),
            &Patch::Merge(map! { "metadata" => metadata }),
            Part::Whole,
        );
        Self::unless_gone(reply)
    }

    pub fn delete(&mut self, object: &Object) -> ApiResult<Object> {
        self.api().delete(&object.key(), &DeleteOptions::default())
    }

    /// For requests whose purpose is served if the object no longer exists.
    pub fn unless_gone(reply: ApiResult<Object>) -> ApiResult<()> {
        match reply {
            Err(error) if error.reason != Reason::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub fn report(&mut self, about: &Object, reason: &str, message: String) {
        self.recorder.record(
            self.api.client(self.actor, Some(self.cause)),
            about,
            "Normal",
            reason,
            message,
        );
    }

    pub fn warn(&mut self, about: &Object, reason: &str, message: String) {
        self.recorder.record(
            self.api.client(self.actor, Some(self.cause)),
            about,
            "Warning",
            reason,
            message,
        );
    }

    /// Tells the reader that a real cluster would do more here.
    pub fn admit(&mut self, gap: Gap) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }

    pub fn queue(&mut self, key: Key) {
        self.queued.push((key, self.now));
    }

    pub fn queue_at(&mut self, key: Key, due: Time) {
        self.queued.push((key, due));
    }

    pub fn again_at(&mut self, due: Time) {
        self.queued.push((self.key.clone(), due));
    }

    pub fn again_after(&mut self, delay: Duration) {
        self.again_at(self.now + delay);
    }

    /// Counts objects that were read from somewhere other than the cache, since reading takes cluster time.
    pub fn inspected(&mut self, count: usize) {
        self.inspected += count as u64;
    }
}
