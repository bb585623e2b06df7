//! What objects are indexed by.

use crate::base::Text;
use crate::object::{Key, Kind, Object, Pod, Uid, condition};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    OfKind(Kind),
    InNamespace(Text),
    OwnedBy(Uid),
    /// The dependents that an owner waits for if it is deleted in the foreground.
    Blocks(Uid),
    /// Pods by their first owner, whose UID is empty for those that have none.
    PodOf(Uid),
    /// The name is empty for the Pods that have no node.
    OnNode(Text),
    UsesClaim(Key),
    /// The Pods of which a container has been restarted.
    Restarted,
    /// The Events of type Warning about an object.
    WarnsOf(Uid),
    /// By namespace, the Events that tell of a preemption. No other Event is indexed.
    Preemptions(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// A Pod that is Ready, or any other object that is not being deleted.
    Fine,
    Unready,
    Ended,
    Terminating,
}

impl Relation {
    pub(super) fn all_of(object: &Object) -> Vec<Self> {
        let mut relations = Vec::new();
        if object.kind == Kind::EVENT {
            if object["type"].str() == "Warning" {
                relations.push(Self::WarnsOf(object.at("involvedObject.uid").text()));
            } else if object["reason"].str() == "Preempted" {
                relations.push(Self::Preemptions(object.key().namespace));
            }
            return relations;
        }
        relations.push(Self::OfKind(object.kind));
        relations.push(Self::InNamespace(object.meta()["namespace"].text()));
        for owner in object.owners() {
            relations.push(Self::OwnedBy(owner.uid()));
            if owner.blocks_deletion() {
                relations.push(Self::Blocks(owner.uid()));
            }
        }
        if let Some(pod) = Pod::of(object) {
            relations.push(Self::PodOf(
                object.meta()["ownerReferences"][0]["uid"].text(),
            ));
            relations.push(Self::OnNode(pod.node_name()));
            relations.extend(pod.claims().map(Self::UsesClaim));
            relations.extend(has_restarted(object).then_some(Self::Restarted));
        }
        relations
    }

    /// Most updates change none of an object's relations, and this is cheaper than listing them.
    pub(super) fn may_differ(before: &Object, after: &Object) -> bool {
        after.kind == Kind::EVENT
            || before.meta()["ownerReferences"] != after.meta()["ownerReferences"]
            || before.spec()["nodeName"] != after.spec()["nodeName"]
            || has_restarted(after) && !has_restarted(before)
    }
}

fn has_restarted(object: &Object) -> bool {
    Pod::of(object).is_some_and(|pod| pod.restarts() > 0)
}

impl Health {
    pub(super) fn of(object: &Object) -> Self {
        if object.is_terminating() {
            Self::Terminating
        } else if object.kind != Kind::POD {
            Self::Fine
        } else if matches!(object.phase(), "Succeeded" | "Failed") {
            Self::Ended
        } else if condition::holds(object.status(), "Ready") {
            Self::Fine
        } else {
            Self::Unready
        }
    }
}
