//! One reconcile: reads come from the cache, and each write reaches the API server at once.

use std::time::Duration;

use super::events::{Recorder, Report};
use super::{Environment, Unseen};
use crate::apiserver::patch::three_way;
use crate::apiserver::{ApiError, ApiResult, Client, DeleteOptions, Patch, Reason};
use crate::base::{Random, Time, Value, map};
use crate::object::schema::Shape;
use crate::object::{Collection, Key, Object, TypedView};
use crate::trace::{Actor, EntryId, Gap, Subresource, What, Why};

pub struct Context<'a> {
    pub cache: &'a Collection,
    pub now: Time,
    pub(super) environment: &'a mut dyn Environment,
    pub(super) actor: Actor,
    pub(super) key: &'a Key,
    pub(super) reconcile: EntryId,
    /// The latest decision, which the requests after it cite.
    pub(super) cause: EntryId,
    pub(super) recorder: &'a mut Recorder,
    pub(super) queued: Vec<(Key, Time)>,
    pub(super) inspected: u64,
}

fn typed<V: TypedView>(reply: ApiResult<Object>) -> ApiResult<V> {
    let object = reply?;
    V::of(&object).ok_or_else(|| {
        ApiError::new(
            Reason::Unknown,
            format!("the reply is an unexpected {}", object.kind),
        )
    })
}

impl Context<'_> {
    pub fn decide(&mut self, why: Why) {
        let decision = What::Decision {
            key: self.key.clone(),
            why: Box::new(why),
        };
        self.cause = self
            .environment
            .record(self.actor, Some(self.reconcile), decision);
    }

    /// The requests that follow are routine, and not the doing of an earlier decision.
    pub fn carry_on(&mut self) {
        self.cause = self.reconcile;
    }

    pub fn api(&mut self) -> Client<'_> {
        self.environment.client(self.actor, Some(self.cause))
    }

    pub fn unseen(&self) -> &dyn Unseen {
        self.environment.unseen()
    }

    pub fn random(&mut self) -> &mut Random {
        self.environment.random(self.actor)
    }

    /// The reply is in the same view, as with the other writes.
    pub fn create<V: TypedView>(&mut self, object: &V) -> ApiResult<V> {
        typed(self.api().create(object.object()))
    }

    pub fn update<V: TypedView>(&mut self, object: &V) -> ApiResult<V> {
        typed(self.api().update(object.object(), Subresource::None))
    }

    /// Writes nothing if the status is that already.
    pub fn update_status<V: TypedView + Clone>(
        &mut self,
        object: &V,
        status: Value,
    ) -> ApiResult<V> {
        if *object.object().status() == status {
            return Ok(object.clone());
        }
        self.write_status(&object.object().clone().with("status", status))
    }

    /// Sends the object as it is to the status subresource, which takes its annotations too.
    pub fn write_status<V: TypedView>(&mut self, object: &Object) -> ApiResult<V> {
        typed(self.api().update(object, Subresource::Status))
    }

    /// Asks the API server, and not the cache.
    pub fn get_live<V: TypedView>(&mut self, key: &Key) -> ApiResult<V> {
        typed(self.api().get(key))
    }

    /// Sends only the difference, so it meets no conflict with the kubelet. Writes nothing if there is none.
    pub fn patch_status(&mut self, object: &Object, status: Value) -> ApiResult<Object> {
        if *object.status() == status {
            return Ok(object.clone());
        }
        let changed = object.clone().with("status", status);
        let difference = three_way(object, &changed, object, Shape::of(object));
        let patch = Patch::Strategic(difference.with("metadata", map! { "uid" => object.uid() }));
        self.api().patch(&object.key(), &patch, Subresource::Status)
    }

    /// A strategic patch of the metadata of this very object, and not of a later one with its name.
    pub fn patch_metadata<V: TypedView>(&mut self, object: &V, metadata: Value) -> ApiResult<V> {
        let object = object.object();
        let patch = Patch::Strategic(map! { "metadata" => metadata.with("uid", object.uid()) });
        typed(self.api().patch(&object.key(), &patch, Subresource::None))
    }

    pub fn remove_finalizer(&mut self, object: &Object, finalizer: &str) -> ApiResult<()> {
        let metadata = map! { "finalizers" => object.finalizers_without(finalizer), "resourceVersion" => object.resource_version() };
        let reply = self.api().patch(
            &object.key(),
            &Patch::Merge(map! { "metadata" => metadata }),
            Subresource::None,
        );
        Self::unless_gone(reply)
    }

    pub fn delete(&mut self, object: &Object) -> ApiResult<Object> {
        self.api().delete(&object.key(), &DeleteOptions::default())
    }

    /// For requests whose purpose is served if the object no longer exists.
    pub fn unless_gone<T>(reply: ApiResult<T>) -> ApiResult<()> {
        match reply {
            Err(error) if error.reason != Reason::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub fn report(&mut self, about: &Object, reason: &str, message: String) {
        self.record_event(Report::new(about, "Normal", reason, message));
    }

    pub fn warn(&mut self, about: &Object, reason: &str, message: String) {
        self.record_event(Report::new(about, "Warning", reason, message));
    }

    /// False if it was one too many, and was dropped.
    pub fn record_event(&mut self, report: Report<'_>) -> bool {
        self.recorder
            .record(self.environment, self.actor, self.cause, report)
    }

    /// Whether an Event that repeats one about a Pod is still written.
    pub fn takes_repeats(&self) -> bool {
        self.recorder.takes_repeats()
    }

    /// Tells the reader that a real cluster would do more here.
    pub fn note_unmodelled(&mut self, gap: Gap) {
        self.environment.note_unmodelled(gap);
    }

    pub fn queue(&mut self, key: Key) {
        self.queued.push((key, self.now));
    }

    pub fn queue_at(&mut self, key: Key, due: Time) {
        self.queued.push((key, due));
    }

    pub fn requeue_at(&mut self, due: Time) {
        self.queued.push((self.key.clone(), due));
    }

    pub fn requeue_after(&mut self, delay: Duration) {
        self.requeue_at(self.now + delay);
    }

    /// Counts objects that were read from somewhere other than the cache, since reading takes cluster time.
    pub fn inspected(&mut self, count: usize) {
        self.inspected += count as u64;
    }
}
