//! A work queue: a key waits in it once, however often it is added.

use std::collections::VecDeque;
use std::time::Duration;

use crate::base::time::millis;
use crate::base::{SortedMap, Table, Time};
use crate::object::Key;
use crate::trace::EntryId;

const FIRST_BACKOFF: Duration = millis(5);
const LONGEST_BACKOFF: Duration = Duration::from_secs(1000);

#[derive(Clone, Copy)]
pub struct Trigger {
    pub cause: Option<EntryId>,
    pub merged: u32,
}

#[derive(Default)]
pub struct Queue {
    order: VecDeque<Key>,
    waiting: Table<Key, Trigger>,
    /// By due time, and then by order of arrival.
    timers: SortedMap<(Time, u64), (Key, Option<EntryId>)>,
    timer_of: Table<Key, (Time, u64)>,
    timers_set: u64,
    failures: Table<Key, u32>,
}

impl Queue {
    pub fn add(&mut self, key: Key, cause: Option<EntryId>) {
        if let Some(trigger) = self.waiting.get_mut(&key) {
            trigger.merged += 1;
        } else {
            self.waiting
                .insert(key.clone(), Trigger { cause, merged: 0 });
            self.order.push_back(key);
        }
    }

    /// A key keeps only its earliest timer.
    pub fn add_at(&mut self, key: Key, due: Time, cause: Option<EntryId>) {
        if let Some(set) = self.timer_of.get(&key) {
            if set.0 <= due {
                return;
            }
            self.timers.remove(set);
        }
        self.timers_set += 1;
        self.timer_of.insert(key.clone(), (due, self.timers_set));
        self.timers.insert((due, self.timers_set), (key, cause));
    }

    /// 5 ms after the first failure, and twice as long after each further one.
    pub fn retry(&mut self, key: Key, now: Time, cause: Option<EntryId>) {
        let failures = self.failures.entry(key.clone()).or_default();
        let backoff = (FIRST_BACKOFF * (1 << (*failures).min(20))).min(LONGEST_BACKOFF);
        *failures += 1;
        self.add_at(key, now + backoff, cause);
    }

    pub fn forget_failures(&mut self, key: &Key) {
        self.failures.swap_remove(key);
    }

    fn first_timer(&self) -> Option<Time> {
        if self.timers.is_empty() {
            None
        } else {
            self.timers.keys().next().map(|(due, _)| *due)
        }
    }

    /// When there is next something to take.
    pub fn due(&self) -> Option<Time> {
        if self.order.is_empty() {
            self.first_timer()
        } else {
            Some(Time::default())
        }
    }

    pub fn take(&mut self, now: Time) -> Option<(Key, Trigger)> {
        while self.first_timer().is_some_and(|due| due <= now)
            && let Some((_, (key, cause))) = self.timers.pop_first()
        {
            self.timer_of.swap_remove(&key);
            self.add(key, cause);
        }
        let key = self.order.pop_front()?;
        self.waiting.swap_remove(&key).map(|trigger| (key, trigger))
    }
}
