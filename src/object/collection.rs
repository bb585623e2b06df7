//! An indexed set of objects: the store, and each process's cache.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::{Key, Kind, Object, Selector, Uid};
use crate::base::Text;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lookup {
    /// Objects of a kind whose controller has this UID.
    Controller(Kind, Uid),
    /// Objects of a kind, in a namespace, that have no controller.
    Uncontrolled(Kind, Text),
    Label {
        kind: Kind,
        key: Text,
        value: Text,
    },
    PodsOnNode(Text),
    PodsUsingClaim(Key),
}

#[derive(Default)]
pub struct Collection {
    /// Both maps point into `slots`, so that reading through an index compares no names.
    objects: BTreeMap<Key, usize>,
    index: BTreeMap<Lookup, BTreeMap<Key, usize>>,
    slots: Vec<Option<Object>>,
    free_slots: Vec<usize>,
    reads: Cell<u64>,
}

fn lookups_of(object: &Object) -> Vec<Lookup> {
    let kind = object.kind;
    let mut lookups = match object.controller() {
        _ if kind == Kind::EVENT => return Vec::new(),
        Some(controller) => vec![Lookup::Controller(kind, controller.uid())],
        None => vec![Lookup::Uncontrolled(kind, object.meta()["namespace"].text())],
    };
    lookups.extend(object.labels().entries().iter().map(|(key, value)| Lookup::Label {
        kind,
        key: key.clone(),
        value: value.text(),
    }));
    if kind == Kind::POD {
        let pod = super::Pod(object.clone());
        lookups.push(Lookup::PodsOnNode(pod.spec()["nodeName"].text()));
        lookups.extend(pod.claims().map(Lookup::PodsUsingClaim));
    }
    lookups
}

impl Collection {
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// How many objects lists have returned so far: what a reconcile is charged for.
    pub fn reads(&self) -> u64 {
        self.reads.get()
    }

    fn counted(&self, slot: usize) -> Option<&Object> {
        self.reads.set(self.reads.get() + 1);
        self.slots[slot].as_ref()
    }

    pub fn get(&self, key: &Key) -> Option<&Object> {
        self.slots[*self.objects.get(key)?].as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        self.objects.values().filter_map(|slot| self.slots[*slot].as_ref())
    }

    /// In order of namespace and name. The empty namespace means all of them.
    pub fn list<'a>(&'a self, kind: Kind, namespace: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let first = Key::new(kind, namespace, "");
        let namespace = first.namespace.clone();
        self.objects
            .range(first..)
            .take_while(move |(key, _)| key.kind == kind && (namespace.is_empty() || key.namespace == namespace))
            .filter_map(|(_, slot)| self.counted(*slot))
    }

    pub fn lookup<'a>(&'a self, lookup: &Lookup) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.index.get(lookup).into_iter().flatten().filter_map(|(_, slot)| self.counted(*slot))
    }

    pub fn select(&self, kind: Kind, namespace: &str, selector: &Selector) -> Vec<&Object> {
        let wanted = |object: &&Object| {
            selector.matches(object.labels())
                && (namespace.is_empty() || !kind.is_namespaced() || object.namespace() == namespace)
        };
        let lookups = selector.required_labels().map(|(key, value)| Lookup::Label {
            kind,
            key: key.clone(),
            value: value.clone(),
        });
        match lookups.min_by_key(|lookup| self.index.get(lookup).map_or(0, BTreeMap::len)) {
            Some(rarest) if kind != Kind::EVENT => self.lookup(&rarest).filter(wanted).collect(),
            _ => self.list(kind, namespace).filter(wanted).collect(),
        }
    }

    /// Returns the version that it replaces.
    pub fn insert(&mut self, object: Object) -> Option<Object> {
        let (key, after) = (object.key(), lookups_of(&object));
        let slot =
            *self.objects.entry(key.clone()).or_insert_with(|| self.free_slots.pop().unwrap_or(self.slots.len()));
        self.slots.resize(self.slots.len().max(slot + 1), None);
        let old = self.slots[slot].replace(object);
        let before = old.as_ref().map(lookups_of).unwrap_or_default();
        if before != after {
            self.unindex(&key, before);
            for lookup in after {
                self.index.entry(lookup).or_default().insert(key.clone(), slot);
            }
        }
        old
    }

    pub fn remove(&mut self, key: &Key) -> Option<Object> {
        let slot = self.objects.remove(key)?;
        self.free_slots.push(slot);
        let old = self.slots[slot].take()?;
        self.unindex(key, lookups_of(&old));
        Some(old)
    }

    fn unindex(&mut self, key: &Key, lookups: Vec<Lookup>) {
        for lookup in lookups {
            if self.index.get_mut(&lookup).is_some_and(|keys| keys.remove(key).is_some() && keys.is_empty()) {
                self.index.remove(&lookup);
            }
        }
    }
}
