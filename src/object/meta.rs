//! An object of any kind, and what its metadata says.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::base::text::shared;
use crate::base::{Text, Time, Value, map};

pub type Uid = Text;

pub const FOREGROUND_DELETION: &str = "foregroundDeletion";
/// Marks an object that takes the place of one that a snapshot lacks.
pub const STAND_IN: &str = "kubereel.example/stand-in";
pub const ORPHAN: &str = "orphan";
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Key {
    pub kind: Kind,
    /// Empty for a cluster-scoped kind.
    pub namespace: Text,
    pub name: Text,
}

impl Key {
    pub fn new(kind: Kind, namespace: &str, name: &str) -> Self {
        Self {
            kind,
            namespace: shared(if kind.is_namespaced() { namespace } else { "" }),
            name: shared(name),
        }
    }

    /// The key of another object in the same namespace.
    pub fn sibling(&self, kind: Kind, name: &str) -> Self {
        Self::new(kind, &self.namespace, name)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.kind.is(other.kind) && self.name == other.name && self.namespace == other.namespace
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.namespace.as_bytes());
        state.write(self.name.as_bytes());
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        if !self.kind.is(other.kind) {
            self.kind.cmp(&other.kind)
        } else if self.namespace == other.namespace {
            self.name.cmp(&other.name)
        } else {
            self.namespace.cmp(&other.namespace)
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind, self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub kind: Kind,
    pub value: Value,
}

impl Deref for Object {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

impl DerefMut for Object {
    fn deref_mut(&mut self) -> &mut Value {
        &mut self.value
    }
}

impl Object {
    pub fn new(key: &Key) -> Self {
        let given = |text: &Text| Some(text.clone()).filter(|text| !text.is_empty());
        let metadata = map! { "name" => given(&key.name), "namespace" => given(&key.namespace) };
        Self {
            kind: key.kind,
            value: map! { "apiVersion" => key.kind.api_version(), "kind" => key.kind.name(), "metadata" => metadata },
        }
    }

    pub fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *self.at_mut(path) = value.into();
        self
    }

    pub fn meta(&self) -> &Value {
        self.under("metadata")
    }

    pub fn spec(&self) -> &Value {
        self.under("spec")
    }

    pub fn status(&self) -> &Value {
        self.under("status")
    }

    pub fn key(&self) -> Key {
        let metadata = self.meta();
        Key {
            kind: self.kind,
            namespace: metadata["namespace"].text(),
            name: metadata["name"].text(),
        }
    }

    pub fn name(&self) -> &str {
        self.meta()["name"].str()
    }

    pub fn namespace(&self) -> &str {
        self.meta()["namespace"].str()
    }

    pub fn sibling(&self, kind: Kind, name: &str) -> Key {
        Key::new(kind, self.namespace(), name)
    }

    pub fn uid(&self) -> Uid {
        self.meta()["uid"].text()
    }

    pub fn resource_version(&self) -> &str {
        self.meta()["resourceVersion"].str()
    }

    pub fn generation(&self) -> i64 {
        self.meta()["generation"].int()
    }

    pub fn created(&self) -> Time {
        Time::of(&self.meta()["creationTimestamp"]).unwrap_or_default()
    }

    pub fn is_terminating(&self) -> bool {
        self.meta().under("deletionTimestamp").exists()
    }

    /// When its grace period ends, once it is deleted.
    pub fn deletion_deadline(&self) -> Option<Time> {
        Time::of(&self.meta()["deletionTimestamp"])
    }

    pub fn deletion_grace_seconds(&self) -> Option<i64> {
        self.meta()["deletionGracePeriodSeconds"].as_int()
    }

    pub fn conditions(&self) -> &Value {
        &self.status()["conditions"]
    }

    pub fn observed_generation(&self) -> Option<i64> {
        self.status()["observedGeneration"].as_int()
    }

    /// Whether its controller has seen its present spec.
    pub fn is_observed(&self) -> bool {
        self.observed_generation().unwrap_or(0) >= self.generation()
    }

    /// A number from the status, such as `readyReplicas`, for code that serves many kinds.
    pub fn count(&self, field: &str) -> i64 {
        self.status()[field].int()
    }

    pub fn is_stand_in(&self) -> bool {
        self.annotation(STAND_IN).is_some()
    }

    pub fn phase(&self) -> &str {
        self.status()["phase"].str()
    }

    pub fn labels(&self) -> &Value {
        &self.meta()["labels"]
    }

    pub fn annotations(&self) -> &Value {
        &self.meta()["annotations"]
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations()[key].as_str()
    }

    /// Null removes it.
    pub fn annotate(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if self.annotations()[key] != value {
            self["metadata"]["annotations"].set(key, value);
        }
    }

    pub fn finalizers(&self) -> &Value {
        &self.meta()["finalizers"]
    }

    pub fn finalizers_without(&self, name: &str) -> Value {
        self.finalizers()
            .items()
            .iter()
            .filter(|finalizer| finalizer.str() != name)
            .cloned()
            .collect()
    }

    pub fn is_deleting_dependents(&self) -> bool {
        self.is_terminating() && self.finalizers().contains(FOREGROUND_DELETION)
    }

    pub fn is_orphaning_dependents(&self) -> bool {
        self.is_terminating() && self.finalizers().contains(ORPHAN)
    }

    pub fn owner_references(&self) -> &Value {
        self.meta().under("ownerReferences")
    }

    pub fn owners(&self) -> impl Iterator<Item = OwnerRef<'_>> {
        self.owner_references().items().iter().map(OwnerRef)
    }

    pub fn controller(&self) -> Option<OwnerRef<'_>> {
        self.owners().find(|owner| owner.is_controller())
    }

    /// The key of this object's controller, if that is of the given kind.
    pub fn controller_key(&self, kind: Kind) -> Option<Key> {
        self.controller()
            .filter(|owner| owner.kind_name() == kind.name())
            .map(|owner| self.sibling(kind, owner.name()))
    }

    pub fn is_controlled_by(&self, owner: &Object) -> bool {
        self.controller()
            .is_some_and(|controller| controller.0["uid"] == owner.meta()["uid"])
    }

    /// The reference that a controller writes into what it creates or adopts.
    pub fn as_controller(&self) -> Value {
        map! {
            "apiVersion" => self.kind.api_version(), "kind" => self.kind.name(), "name" => self.name(), "uid" => self.uid(),
            "controller" => true, "blockOwnerDeletion" => true,
        }
    }

    /// An ObjectReference, as in an Event or a volume's claimRef.
    pub fn reference(&self) -> Value {
        map! {
            "apiVersion" => self.kind.api_version(), "kind" => self.kind.name(), "name" => self.name(), "uid" => self.uid(),
            "namespace" => &self.meta()["namespace"], "resourceVersion" => self.resource_version(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct OwnerRef<'a>(pub &'a Value);

impl<'a> OwnerRef<'a> {
    pub fn uid(self) -> Uid {
        self.0["uid"].text()
    }

    pub fn name(self) -> &'a str {
        self.0["name"].str()
    }

    pub fn api_version(self) -> &'a str {
        self.0["apiVersion"].str()
    }

    pub fn kind_name(self) -> &'a str {
        self.0["kind"].str()
    }

    pub fn kind(self) -> Option<Kind> {
        Kind::of(self.api_version(), self.kind_name())
    }

    /// The collector knows each kind in lower case too.
    pub fn names_kind(self, kind: Kind) -> bool {
        kind.name() == self.kind_name() || kind.name().to_ascii_lowercase() == self.kind_name()
    }

    pub fn is_controller(self) -> bool {
        self.0["controller"].is_true()
    }

    pub fn blocks_deletion(self) -> bool {
        self.0["blockOwnerDeletion"].is_true()
    }
}
