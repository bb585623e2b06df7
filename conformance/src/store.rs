//! The objects that a run's writes have left so far.

use std::collections::BTreeMap;

use crate::object::Object;
use crate::run::{Change, Write};

#[derive(Clone, Default)]
pub struct Store<'a> {
    live: BTreeMap<&'a str, &'a Object>,
    /// The last state of removed objects too, because dependents go on naming them.
    known: BTreeMap<&'a str, &'a Object>,
}

impl<'a> Store<'a> {
    pub fn apply(&mut self, write: &'a Write) {
        let object = &write.object;
        self.known.insert(object.uid(), object);
        match write.change {
            Change::Added | Change::Modified => self.live.insert(object.uid(), object),
            Change::Deleted => self.live.remove(object.uid()),
        };
    }

    pub fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.live.values().copied()
    }

    pub fn live(&self, uid: &str) -> Option<&'a Object> {
        self.live.get(uid).copied()
    }

    pub fn known(&self, uid: &str) -> Option<&'a Object> {
        self.known.get(uid).copied()
    }

    /// An object's controller, looking through a ReplicaSet to its Deployment.
    pub fn workload_of(&self, object: &Object) -> Option<&'a Object> {
        let controller_of = |object: &Object| self.known(object.controller()["uid"].as_str()?);
        let owner = controller_of(object)?;
        if owner.kind() == "ReplicaSet" {
            controller_of(owner).or(Some(owner))
        } else {
            Some(owner)
        }
    }
}
