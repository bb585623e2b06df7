//! How controllers fare with what a snapshot lacks. None of them knows that there is a snapshot.

use crate::base::Value;
use crate::object::{Object, OwnerRef, Quantity};
use crate::runtime::Unseen;
use crate::sim::ControlPlane;
use crate::trace::{Actor, Gap, Snapshot};

impl Unseen for Snapshot {
    fn has_owner(&self, owner: OwnerRef<'_>) -> bool {
        self.unknown_owners.contains(&owner.uid())
    }

    fn add_usage(&self, quota: &Object, used: &mut Value) {
        let Some(unseen) = self.unseen_usage.get(&quota.uid()) else {
            return;
        };
        for (resource, amount) in unseen.entries() {
            used.edit(resource, |seen| {
                *seen = Quantity::of(amount)
                    .plus(Quantity::of(seen))
                    .to_string()
                    .into()
            });
        }
    }

    /// The labels of a stand-in are unknown, but a snapshot shows whether its own sets had a Pod there.
    fn places(&self, set: &Object, node: &Object) -> Option<bool> {
        if !node.is_stand_in() {
            return None;
        }
        Some(self.daemon_nodes.get(&set.uid())?.contains(node.name()))
    }
}

impl ControlPlane {
    /// Whether a controller must leave an object alone. The reader is told if that keeps Pods from being made.
    pub(in crate::sim) fn keeps_from(&mut self, actor: Actor, object: &Object) -> bool {
        let snapshot = &self.host.trace.snapshot;
        if snapshot.partial.is_empty() || !snapshot.keeps_from(actor, object) {
            return false;
        }
        if object.kind.makes_pods() && !object.is_terminating() {
            self.gaps.push(Gap::Partial(object.key()));
        }
        true
    }
}
