//! The Pods that a controller has asked for, or deleted, and not yet seen in its cache.

use std::time::Duration;

use super::WatchEvent;
use crate::base::{SortedMap, SortedSet, Time};
use crate::object::{Key, Object, Uid};
use crate::trace::ChangeKind;

/// After this long, a write that was never seen is given up on.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Expectations(SortedMap<Uid, Expected>);

#[derive(Default)]
struct Expected {
    creations: usize,
    deletions: SortedSet<Key>,
    since: Time,
}

impl Expectations {
    pub fn are_met(&self, owner: &Object, now: Time) -> bool {
        self.0.get(&owner.uid()).is_none_or(|expected| {
            expected.creations == 0 && expected.deletions.is_empty()
                || now.since(expected.since) > PATIENCE
        })
    }

    fn of(&mut self, owner: &Object, now: Time) -> &mut Expected {
        let expected = self.0.entry(owner.uid()).or_default();
        if now.since(expected.since) > PATIENCE {
            *expected = Expected::default();
        }
        expected.since = now;
        expected
    }

    pub fn expect_creation(&mut self, owner: &Object, now: Time) {
        self.of(owner, now).creations += 1;
    }

    pub fn expect_deletion(&mut self, owner: &Object, pod: &Object, now: Time) {
        self.of(owner, now).deletions.insert(pod.key());
    }

    /// Takes in an event about a Pod.
    pub fn observe(&mut self, event: &WatchEvent<'_>) {
        if self.0.is_empty() {
            return;
        }
        let Some(expected) = event
            .object
            .controller()
            .and_then(|owner| self.0.get_mut(&owner.uid()))
        else {
            return;
        };
        if event.is_removal() || event.object.is_terminating() {
            expected.deletions.remove(&event.object.key());
        } else if event.change == ChangeKind::Added {
            expected.creations = expected.creations.saturating_sub(1);
        }
    }
}
