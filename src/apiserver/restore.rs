//! Putting objects from another cluster in the store as they are: no admission, and no new identity.

use super::decode::{Misfit, decode};
use super::{ApiServer, defaults, validation};
use crate::base::Value;
use crate::object::schema::Shape;
use crate::object::{Kind, Object};

/// The object as this server would hold it. Fields that only another version of Kubernetes has are dropped.
pub fn as_held(object: &Object) -> Result<Object, Box<Misfit>> {
    let mut held = Object {
        kind: object.kind,
        value: decode(object, Shape::of(object))?.value,
    };
    held["metadata"].remove("managedFields");
    // Counting on from these must not overflow.
    let bound = |count: &mut Value| *count = count.int().min(i64::MAX / 2).into();
    held["metadata"].edit("generation", bound);
    if held.kind == Kind::CONTROLLER_REVISION {
        held.edit("revision", bound);
    }
    defaults::apply(&mut held);
    Ok(held)
}

impl ApiServer {
    /// Whether a controller could work with it. People edit what they paste.
    pub fn would_accept(&self, object: &Object) -> bool {
        validation::check(&self.store, object, None).is_ok()
    }

    /// Later versions are numbered above its own. No watch hears of it, so those under way expire.
    pub fn restore(&mut self, object: Object) {
        let version = object
            .resource_version()
            .parse::<u64>()
            .unwrap_or(0)
            .min(u64::MAX / 2);
        self.compact(self.version());
        self.versions_before = self.versions_before.max(version);
        self.writes += 1;
        self.store.insert(object);
    }
}
