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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::object::Kind;

    fn key(name: &str) -> Key {
        Key::new(Kind::POD, "default", name)
    }

    fn at(milliseconds: u64) -> Time {
        Time::START + millis(milliseconds)
    }

    /// The name, cause and merged triggers of all that can be taken.
    fn drain(queue: &mut Queue, now: Time) -> Vec<(String, Option<EntryId>, u32)> {
        let mut taken = Vec::new();
        while let Some((key, trigger)) = queue.take(now) {
            taken.push((key.name.to_string(), trigger.cause, trigger.merged));
        }
        taken
    }

    #[test]
    fn a_waiting_key_keeps_its_place_and_its_first_cause() {
        let mut queue = Queue::default();
        queue.add(key("a"), Some(1));
        queue.add(key("b"), Some(2));
        queue.add(key("a"), Some(3));
        assert_eq!(
            drain(&mut queue, at(0)),
            [("a".into(), Some(1), 1), ("b".into(), Some(2), 0)]
        );
        assert_eq!(queue.due(), None);
    }

    #[test]
    fn a_key_that_was_taken_is_queued_afresh() {
        let mut queue = Queue::default();
        queue.add(key("a"), Some(1));
        queue.take(at(0));
        queue.add(key("a"), Some(2));
        assert_eq!(drain(&mut queue, at(0)), [("a".into(), Some(2), 0)]);
    }

    #[test]
    fn a_key_keeps_only_its_earliest_timer() {
        let mut queue = Queue::default();
        queue.add_at(key("a"), at(20), Some(1));
        queue.add_at(key("a"), at(10), Some(2));
        queue.add_at(key("a"), at(30), Some(3));
        assert_eq!(queue.due(), Some(at(10)));
        assert_eq!(drain(&mut queue, at(9)), []);
        assert_eq!(drain(&mut queue, at(10)), [("a".into(), Some(2), 0)]);
        assert_eq!(queue.due(), None);
    }

    #[test]
    fn timers_join_the_back_of_the_queue_by_time_and_then_by_arrival() {
        let mut queue = Queue::default();
        queue.add_at(key("d"), at(2), None);
        queue.add_at(key("c"), at(1), None);
        queue.add_at(key("b"), at(2), None);
        queue.add(key("a"), None);
        let names: Vec<String> = drain(&mut queue, at(2))
            .into_iter()
            .map(|(name, ..)| name)
            .collect();
        assert_eq!(names, ["a", "c", "d", "b"]);
    }

    #[test]
    fn taking_a_key_leaves_its_timer() {
        let mut queue = Queue::default();
        queue.add_at(key("a"), at(10), None);
        queue.add(key("a"), None);
        assert_eq!(drain(&mut queue, at(0)).len(), 1);
        assert_eq!(queue.due(), Some(at(10)));
    }

    #[test]
    fn backoff_doubles_up_to_a_limit_and_starts_over_after_a_success() {
        let mut queue = Queue::default();
        let fail = |queue: &mut Queue| {
            queue.retry(key("a"), at(0), None);
            let due = queue.due().unwrap();
            queue.take(due);
            due.since(at(0)).as_millis()
        };
        let delays: Vec<u128> = (0..40).map(|_| fail(&mut queue)).collect();
        assert_eq!(delays[..4], [5, 10, 20, 40]);
        assert_eq!(
            [delays[17], delays[18], delays[39]],
            [655_360, 1_000_000, 1_000_000]
        );
        queue.forget_failures(&key("a"));
        assert_eq!(fail(&mut queue), 5);
    }
}
