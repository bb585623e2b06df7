//! The objects of one side of an upgrade, before any API server has seen them.

use crate::base::{SortedMap, Text, Value, map};
use crate::kubectl;
use crate::object::{Key, Kind};
use crate::scenario::bundle::Bundle;

/// What stays the same of an object from one release to the next, in whichever version it is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub group: Text,
    pub kind: Text,
    /// Empty for a built-in kind that has none.
    pub namespace: Text,
    pub name: Text,
}

impl Identity {
    fn of(object: &Value, namespace: &str) -> Self {
        let mut identity = Self {
            group: object["apiVersion"]
                .str()
                .rsplit_once('/')
                .map_or("", |(group, _)| group)
                .into(),
            kind: object["kind"].text(),
            namespace: object.at("metadata.namespace").str_or(namespace).into(),
            name: object.at("metadata.name").text(),
        };
        if identity
            .built_in_kind()
            .is_some_and(|kind| !kind.is_namespaced())
        {
            identity.namespace = "".into();
        }
        identity
    }

    pub fn built_in_kind(&self) -> Option<Kind> {
        Kind::all().find(|kind| kind.name() == &*self.kind && kind.group() == &*self.group)
    }

    /// A kind that was removed from Kubernetes, or a slip of the pen, is not.
    pub fn is_custom(&self) -> bool {
        self.group.contains('.') && Kind::all().all(|kind| kind.group() != &*self.group)
    }
}

pub struct Release {
    /// In the order of the files.
    pub objects: Vec<(Identity, Value)>,
    pub is_snapshot: bool,
    positions: SortedMap<Identity, usize>,
}

impl Release {
    pub fn of(bundle: &Bundle, namespace: &str) -> Self {
        let dumped = bundle
            .snapshot
            .iter()
            .flat_map(|text| kubectl::objects_in(text));
        let objects: Vec<(Identity, Value)> = dumped
            .chain(bundle.objects.iter().cloned())
            .map(|it| (Identity::of(&it, namespace), it))
            .collect();
        Self {
            positions: objects
                .iter()
                .enumerate()
                .map(|(position, (identity, _))| (identity.clone(), position))
                .collect(),
            is_snapshot: bundle.snapshot.is_some(),
            objects,
        }
    }

    /// The first object that a later one of its name overrides.
    pub fn repeated(&self) -> Option<&Identity> {
        let mut identities = self
            .objects
            .iter()
            .map(|(identity, _)| identity)
            .enumerate();
        let is_overridden = |(position, identity): &(usize, &Identity)| {
            !identity.name.is_empty() && self.positions.get(*identity) != Some(position)
        };
        identities
            .find(is_overridden)
            .filter(|_| !self.is_snapshot)
            .map(|(_, identity)| identity)
    }

    pub fn has(&self, identity: &Identity) -> bool {
        self.positions.contains_key(identity)
    }

    pub fn declared(&self, key: &Key) -> Option<&Value> {
        let identity = Identity {
            group: key.kind.group().into(),
            kind: key.kind.name().into(),
            namespace: key.namespace.clone(),
            name: key.name.clone(),
        };
        Some(&self.objects[*self.positions.get(&identity)?].1)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Value> {
        self.objects
            .iter()
            .filter(move |(identity, _)| {
                &*identity.kind == kind.name() && &*identity.group == kind.group()
            })
            .map(|(_, value)| value)
    }

    /// Here and below, a custom kind is its group and its name.
    pub fn defined_kinds(&self) -> impl Iterator<Item = (Text, Text)> {
        self.of_kind(Kind::CRD).map(defined_by)
    }

    pub fn definition_of(&self, kind: &(Text, Text)) -> Option<&Value> {
        self.of_kind(Kind::CRD)
            .take_while(|_| !kind.1.is_empty())
            .find(|definition| defined_by(definition) == *kind)
    }

    pub fn has_kind(&self, (group, kind): &(Text, Text)) -> bool {
        self.objects
            .iter()
            .any(|(identity, _)| identity.group == *group && identity.kind == *kind)
    }
}

pub fn defined_by(definition: &Value) -> (Text, Text) {
    (
        definition.at("spec.group").text(),
        definition.at("spec.names.kind").text(),
    )
}

/// As much of an object as `kubectl delete -f` needs.
pub fn stub(object: &Value) -> Value {
    let metadata = map! { "name" => object.at("metadata.name"), "namespace" => object.at("metadata.namespace") };
    map! { "apiVersion" => &object["apiVersion"], "kind" => &object["kind"], "metadata" => metadata }
}
