//! What every controller runs on: a cache fed by watches, a work queue, and a context for one reconcile.

mod context;
mod environment;
mod events;
mod expectations;
mod process;
mod queue;
#[cfg(test)]
mod tests;

pub use context::Context;
pub use environment::{Activity, Environment, Unseen};
pub use events::{REFILL as EVENT_REFILL, Report};
pub use expectations::Expectations;
pub use process::Process;

use std::time::Duration;

use crate::apiserver::ApiResult;
use crate::base::Time;
use crate::object::{Collection, Key, Kind, Object};
use crate::trace::{Actor, ChangeKind};

pub trait Controller {
    fn actor(&self) -> Actor;

    /// Says which keys a change concerns. It never writes: deciding is left to `reconcile`, from present state.
    fn observe(&mut self, event: &mut WatchEvent<'_>);

    /// An error means a retry, with backoff.
    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()>;

    /// Whether `observe` keeps something of what it sees, and so must see a snapshot that gives it no work.
    fn keeps_observed_state(&self) -> bool {
        false
    }

    /// Whether it polls for this kind. A change then only tells the simulation that the next poll cannot be skipped.
    fn polls(&self, _kind: Kind) -> bool {
        false
    }

    /// How many keys it works on at once, which shortens the wait between them.
    fn workers(&self) -> u32 {
        1
    }

    /// False for what stands for many machines, where one key's work never delays another's.
    fn is_one_process(&self) -> bool {
        true
    }
}

/// A watch event, after the cache has taken it in.
pub struct WatchEvent<'a> {
    pub change: ChangeKind,
    pub object: &'a Object,
    pub old: Option<&'a Object>,
    pub cache: &'a Collection,
    pub now: Time,
    queued: Vec<(Key, Duration)>,
}

impl<'a> WatchEvent<'a> {
    fn new(
        change: ChangeKind,
        object: &'a Object,
        old: Option<&'a Object>,
        cache: &'a Collection,
        now: Time,
    ) -> Self {
        Self {
            change,
            object,
            old,
            cache,
            now,
            queued: Vec::new(),
        }
    }

    pub fn is_removal(&self) -> bool {
        self.change == ChangeKind::Deleted
    }

    /// Whether the object is new or gone, or this part of it differs.
    pub fn touches<T: PartialEq + ?Sized>(&self, part: impl Fn(&Object) -> &T) -> bool {
        self.is_removal() || self.old.is_none_or(|old| part(old) != part(self.object))
    }

    /// The same for something that is worked out from the object.
    pub fn changes<T: PartialEq>(&self, read: impl Fn(&Object) -> T) -> bool {
        self.is_removal() || self.old.is_none_or(|old| read(old) != read(self.object))
    }

    pub fn queue(&mut self, key: Key) {
        self.queue_after(key, Duration::ZERO);
    }

    pub fn queue_all(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.queued
            .extend(keys.into_iter().map(|key| (key, Duration::ZERO)));
    }

    pub fn queue_after(&mut self, key: Key, delay: Duration) {
        self.queued.push((key, delay));
    }
}
