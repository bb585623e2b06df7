//! An indexed set of objects: the store, and each process's cache.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;

use super::{Key, Kind, Object, Pod, Selector, Uid};
use crate::base::{SortedMap, Table, Text, Value, text};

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
    ServiceAt(Text),
}

/// The lookups that one index answers.
#[derive(Clone, Copy)]
enum Family {
    Control,
    Labels,
    Nodes,
    Claims,
    Addresses,
}

const FAMILIES: [Family; 5] = [
    Family::Control,
    Family::Labels,
    Family::Nodes,
    Family::Claims,
    Family::Addresses,
];

type Index = SortedMap<Lookup, SortedMap<Key, usize>>;

#[derive(Default)]
pub struct Collection {
    /// The maps point into `slots`, so that reading through an index compares no names.
    objects: Table<Key, usize>,
    /// Each order and index is built when it is first asked, since most caches never need most of them.
    in_order: SortedMap<Kind, OnceCell<SortedMap<Key, usize>>>,
    indexes: [OnceCell<Index>; FAMILIES.len()],
    slots: Vec<Option<Object>>,
    free_slots: Vec<usize>,
    reads: Cell<u64>,
}

impl Family {
    fn of(lookup: &Lookup) -> Self {
        match lookup {
            Lookup::Controller(..) | Lookup::Uncontrolled(..) => Self::Control,
            Lookup::Label { .. } => Self::Labels,
            Lookup::PodsOnNode(_) => Self::Nodes,
            Lookup::PodsUsingClaim(_) => Self::Claims,
            Lookup::ServiceAt(_) => Self::Addresses,
        }
    }

    /// The field that decides where an object is filed.
    fn source(self, object: &Object) -> &Value {
        match self {
            Self::Control => &object.meta()["ownerReferences"],
            Self::Labels => object.labels(),
            Self::Nodes => &object.spec()["nodeName"],
            Self::Claims => &object.spec()["volumes"],
            Self::Addresses => &object.spec()["clusterIP"],
        }
    }

    fn lookups(self, object: &Object) -> Vec<Lookup> {
        let kind = object.kind;
        let label = |(key, value): &(Text, Value)| Lookup::Label {
            kind,
            key: key.clone(),
            value: value.text(),
        };
        match self {
            Self::Addresses if kind == Kind::SERVICE => {
                vec![Lookup::ServiceAt(self.source(object).text())]
            }
            Self::Addresses => Vec::new(),
            _ if kind == Kind::EVENT => Vec::new(),
            Self::Control => match object.controller() {
                Some(controller) => vec![Lookup::Controller(kind, controller.uid())],
                None => vec![Lookup::Uncontrolled(
                    kind,
                    object.meta()["namespace"].text(),
                )],
            },
            Self::Labels => object.labels().entries().iter().map(label).collect(),
            _ if kind != Kind::POD => Vec::new(),
            Self::Nodes => vec![Lookup::PodsOnNode(self.source(object).text())],
            Self::Claims => Pod::of(object).map_or_else(Vec::new, |pod| {
                pod.claims().map(Lookup::PodsUsingClaim).collect()
            }),
        }
    }

    fn file(self, index: &mut Index, key: &Key, object: &Object, slot: usize) {
        for lookup in self.lookups(object) {
            index.entry(lookup).or_default().insert(key.clone(), slot);
        }
    }

    fn unfile(self, index: &mut Index, key: &Key, object: &Object) {
        for lookup in self.lookups(object) {
            if index
                .get_mut(&lookup)
                .is_some_and(|keys| keys.remove(key).is_some() && keys.is_empty())
            {
                index.remove(&lookup);
            }
        }
    }
}

impl Collection {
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

    /// False only if it has no object of the kind: a quick way out for a controller with nothing to look after.
    pub fn has_held(&self, kind: Kind) -> bool {
        self.in_order.keys().any(|known| known.is(kind))
    }

    fn of_kind(&self, kind: Kind) -> Option<&SortedMap<Key, usize>> {
        let build = || {
            self.objects
                .iter()
                .filter(|(key, _)| key.kind.is(kind))
                .map(|(key, slot)| (key.clone(), *slot))
                .collect()
        };
        Some(self.in_order.get(&kind)?.get_or_init(build))
    }

    /// In order of key.
    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        let slots = self
            .in_order
            .keys()
            .filter_map(|kind| self.of_kind(*kind))
            .flat_map(SortedMap::values);
        slots.filter_map(|slot| self.slots[*slot].as_ref())
    }

    /// In order of namespace and name. The empty namespace means all of them.
    pub fn list<'a>(
        &'a self,
        kind: Kind,
        namespace: &str,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        let mut rest = self.of_kind(kind).map(|keys| {
            let namespace = text::shared(if kind.is_namespaced() { namespace } else { "" });
            (
                keys.starting_at(&|key| key.namespace.cmp(&namespace).then(Ordering::Greater)),
                namespace,
            )
        });
        std::iter::from_fn(move || {
            let (keys, namespace) = rest.as_mut()?;
            let (key, slot) = keys.next()?;
            (namespace.is_empty() || key.namespace == *namespace).then(|| self.counted(*slot))?
        })
    }

    fn filed_under(&self, lookup: &Lookup) -> Option<&SortedMap<Key, usize>> {
        let family = Family::of(lookup);
        let build = || {
            let mut index = Index::new();
            for (key, slot) in &self.objects {
                self.slots[*slot]
                    .iter()
                    .for_each(|object| family.file(&mut index, key, object, *slot));
            }
            index
        };
        self.indexes[family as usize].get_or_init(build).get(lookup)
    }

    pub fn lookup<'a>(&'a self, lookup: &Lookup) -> impl Iterator<Item = &'a Object> + use<'a> {
        let mut filed = self.filed_under(lookup).map(SortedMap::iter);
        std::iter::from_fn(move || self.counted(*filed.as_mut()?.next()?.1))
    }

    /// How many `lookup` would return, without reading them.
    pub fn count(&self, lookup: &Lookup) -> usize {
        self.filed_under(lookup).map_or(0, SortedMap::len)
    }

    pub fn select(&self, kind: Kind, namespace: &str, selector: &Selector) -> Vec<&Object> {
        let wanted = |object: &&Object| {
            selector.matches(object.labels())
                && (namespace.is_empty()
                    || !kind.is_namespaced()
                    || object.namespace() == namespace)
        };
        let lookups = selector
            .required_labels()
            .map(|(key, value)| Lookup::Label {
                kind,
                key: key.clone(),
                value: value.clone(),
            });
        match lookups.min_by_key(|lookup| self.count(lookup)) {
            Some(rarest) if kind != Kind::EVENT => self.lookup(&rarest).filter(wanted).collect(),
            _ => self.list(kind, namespace).filter(wanted).collect(),
        }
    }

    /// Returns the version that it replaces.
    pub fn insert(&mut self, object: Object) -> Option<Object> {
        let key = object.key();
        let slot = *self.objects.entry(key.clone()).or_insert_with(|| {
            let slot = self.free_slots.pop().unwrap_or(self.slots.len());
            if slot == self.slots.len() {
                self.slots.push(None);
            }
            if let Some(keys) = self.in_order.entry(key.kind).or_default().get_mut() {
                keys.insert(key.clone(), slot);
            }
            slot
        });
        for (family, index) in FAMILIES.into_iter().zip(&mut self.indexes) {
            match (index.get_mut(), &self.slots[slot]) {
                (Some(index), None) => family.file(index, &key, &object, slot),
                (Some(index), Some(old)) if family.source(old) != family.source(&object) => {
                    family.unfile(index, &key, old);
                    family.file(index, &key, &object, slot);
                }
                _ => {}
            }
        }
        self.slots[slot].replace(object)
    }

    pub fn remove(&mut self, key: &Key) -> Option<Object> {
        let slot = self.objects.swap_remove(key)?;
        if let Some(keys) = self.in_order.get_mut(&key.kind).and_then(OnceCell::get_mut) {
            keys.remove(key);
        }
        self.free_slots.push(slot);
        let old = self.slots[slot].take()?;
        for (family, index) in FAMILIES.into_iter().zip(&mut self.indexes) {
            index
                .get_mut()
                .into_iter()
                .for_each(|index| family.unfile(index, key, &old));
        }
        Some(old)
    }
}
