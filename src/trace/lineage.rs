//! Which workload, and which of its revisions, an object comes from.

use super::{Trace, revision};
use crate::object::{Kind, Object, StatefulSet};

impl Trace {
    /// An object as it was created. A later version may have lost its owner, or been given another number.
    fn as_created(&self, uid: &str) -> Option<&Object> {
        Some(&self.changes[*self.history(uid).first()?].object)
    }

    fn maker_of(&self, object: &Object) -> Option<&Object> {
        let created = self.as_created(&object.uid())?;
        self.as_created(&created.controller()?.uid())
    }

    /// The Deployment, or else the controller, that made a Pod, as it was created.
    pub fn workload_of(&self, pod: &Object) -> Option<&Object> {
        let maker = self.maker_of(pod)?;
        let deployment = self
            .maker_of(maker)
            .filter(|above| above.kind == Kind::DEPLOYMENT);
        deployment.or(Some(maker))
    }

    /// The number that the revision of a Pod, a ReplicaSet or a ControllerRevision had at first. A rollback gives an old
    /// revision a new number, and this one stays.
    pub fn first_revision_of(&self, object: &Object) -> Option<i64> {
        if object.kind != Kind::POD {
            return revision(self.as_created(&object.uid())?);
        }
        let maker = self.maker_of(object)?;
        let hash = object.labels()[StatefulSet::REVISION_LABEL].str();
        let name = match maker.kind {
            Kind::STATEFUL_SET => hash.to_owned(),
            Kind::DAEMON_SET => format!("{}-{hash}", maker.name()),
            _ => return revision(maker),
        };
        let key = object.sibling(Kind::CONTROLLER_REVISION, &name);
        let pod_birth = *self.history(&object.uid()).first()?;
        // A snapshot may list a Pod before its revision.
        let birth = self.latest_named(&key, pod_birth.max(self.snapshot.loaded.end))?;
        revision(&self.changes[birth].object)
    }
}
