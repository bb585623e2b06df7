//! An estimate of the memory that a run holds. It goes by fixed sizes, so it is the same on every machine.
//!
//! The sizes are those of a 64-bit build, with the allocator's overhead. WebAssembly needs about a third less.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::base::{SortedMap, Text, Value};
use crate::object::Kind;
use crate::trace::{Change, ChangeKind, Trace};

const ENTRY: usize = 160;
const CHANGE: usize = 120;
/// What the trace's indexes and the controllers remember of an object, even once it is gone.
const CREATION: usize = 500;
/// An object's place in the store or in one cache, with its indexes.
const PLACE: usize = 250;

const CONTAINER: usize = 64;
const MAP_ENTRY: usize = 40;
const LIST_ITEM: usize = 24;
const TEXT: usize = 32;
/// Whether shorter texts are shared depends on what ran before, so they count as shared where they are equal.
const SHORT_TEXT: usize = 64;

/// A version shares parts with the one before it, and with its siblings. So many of those are looked at.
const SIBLINGS: usize = 3;

#[derive(Default)]
pub struct Footprint {
    /// All that is never freed, the entries aside.
    kept: usize,
    objects: usize,
    most_objects: usize,
    /// The store and the caches.
    pub collections: usize,
    /// The latest versions, by kind and phase.
    latest: SortedMap<(Kind, Text), VecDeque<Value>>,
}

impl Footprint {
    pub fn bytes(&self, trace: &Trace) -> usize {
        self.kept + trace.entries.len() * ENTRY + self.most_objects * self.collections * PLACE
    }

    pub fn add(&mut self, bytes: usize) {
        self.kept += bytes;
    }

    pub fn add_change(&mut self, change: &Change, trace: &Trace) {
        match change.kind {
            ChangeKind::Added => {
                self.kept += CREATION;
                self.objects += 1;
                self.most_objects = self.most_objects.max(self.objects);
            }
            ChangeKind::Modified => {}
            ChangeKind::Deleted => self.objects -= 1,
        }
        let siblings = self
            .latest
            .entry((change.object.kind, change.object.status()["phase"].text()))
            .or_default();
        let mut known = [&Value::Null; SIBLINGS + 1];
        let before = trace.before(change).map(|before| &before.value);
        for (slot, value) in known.iter_mut().zip(before.into_iter().chain(&*siblings)) {
            *slot = value;
        }
        self.kept += CHANGE + unshared(&change.object, known);
        siblings.truncate(SIBLINGS - 1);
        siblings.push_front(change.object.value.clone());
    }
}

/// Whether keeping `value` beside `other` costs nothing.
fn is_shared(value: &Value, other: &Value) -> bool {
    match (value, other) {
        (Value::Map(a), Value::Map(b)) => Rc::ptr_eq(a, b),
        (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b),
        (Value::Str(a), Value::Str(b)) => Rc::ptr_eq(a, b) || a.len() <= SHORT_TEXT && a == b,
        (Value::Map(_) | Value::List(_) | Value::Str(_), _) => false,
        (Value::Null | Value::Bool(_) | Value::Int(_) | Value::Float(_), _) => true,
    }
}

/// The bytes of a value, without the parts that one of `known` has in the same place.
fn unshared(value: &Value, known: [&Value; SIBLINGS + 1]) -> usize {
    if known.iter().any(|other| is_shared(value, other)) {
        return 0;
    }
    let mut bytes = CONTAINER;
    match value {
        Value::Map(entries) => {
            bytes += entries.capacity() * MAP_ENTRY;
            for (key, item) in entries.iter() {
                // By far the commonest case, and it takes one search instead of four.
                if known[0]
                    .get(key)
                    .is_some_and(|before| is_shared(item, before))
                {
                    continue;
                }
                let counterparts = known.map(|other| &other[&**key]);
                if counterparts.iter().all(|other| other.is_null()) {
                    bytes += TEXT + key.len();
                }
                bytes += unshared(item, counterparts);
            }
        }
        Value::List(items) => {
            bytes += items.capacity() * LIST_ITEM;
            for (index, item) in items.iter().enumerate() {
                bytes += unshared(item, known.map(|other| &other[index]));
            }
        }
        _ => bytes = TEXT + value.str().len(),
    }
    bytes
}
