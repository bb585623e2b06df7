//! What a change did, in the terms a diagram shows. Read from the two versions, never declared by the writer.

use super::ChangeKind;
use crate::base::{Text, Value};
use crate::object::{
    Deployment, Job, Kind, Object, Pod, ReplicaSet, Workload, condition, is_cordoned,
    taint_in_brief,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Created,
    Removed,
    /// deletionTimestamp was set, and the object stays for now.
    Terminating,
    Scaled {
        from: i64,
        to: i64,
    },
    TemplateChanged,
    /// An old ReplicaSet or ControllerRevision is in use again, under this number.
    Renumbered(i64),
    /// Owners are spelled `Kind name`.
    OwnerGained(Text),
    OwnerLost(Text),
    FinalizerGained(Text),
    FinalizerLost(Text),
    Scheduled {
        node: Text,
    },
    /// Taints are spelled `key:effect`.
    TaintGained(Text),
    TaintLost(Text),
    /// A node was cordoned, or uncordoned if false.
    Cordoned(bool),
    /// A Job became Complete or Failed.
    Finished(Text),
    /// Of a Pod or a node.
    Ready,
    Unready,
    /// A Pod's containers have now been restarted so often.
    Restarted(i64),
    /// A Pod's STATUS column, or another object's phase, became this.
    State(Text),
    /// A workload's status counts.
    Counts {
        ready: i64,
        available: i64,
        total: i64,
    },
    /// An EndpointSlice's endpoints.
    Endpoints {
        ready: i64,
        total: i64,
    },
    /// A custom object's condition, or one by which a workload reports trouble, took this status and reason.
    Condition {
        name: Text,
        status: Text,
        reason: Text,
    },
    /// A disruption budget now allows this many evictions.
    Allows(i64),
    /// A Lease passed to this holder.
    HeldBy(Text),
    StatusChanged,
    Changed,
}

fn first_new<'a>(
    old: &'a Value,
    new: &'a Value,
    identity: impl Fn(&'a Value) -> &'a Value,
) -> Option<&'a Value> {
    new.items().iter().find(|item| {
        !old.items()
            .iter()
            .any(|known| identity(known) == identity(item))
    })
}

/// Of an EndpointSlice: the ready ones, and all.
pub fn endpoint_counts(slice: &Object) -> (i64, i64) {
    let endpoints = slice["endpoints"].items();
    (
        endpoints
            .iter()
            .filter(|endpoint| endpoint.at("conditions.ready").is_true())
            .count() as i64,
        endpoints.len() as i64,
    )
}

/// The number of a ReplicaSet or ControllerRevision in its owner's history.
pub fn revision(object: &Object) -> Option<i64> {
    match object.kind {
        Kind::REPLICA_SET => object.annotation(Deployment::REVISION)?.parse().ok(),
        Kind::CONTROLLER_REVISION => object["revision"].as_int(),
        _ => None,
    }
}

impl Effect {
    pub fn of(kind: ChangeKind, before: Option<&Object>, after: &Object) -> Self {
        match (kind, before) {
            (ChangeKind::Deleted, _) => Self::Removed,
            (ChangeKind::Modified, Some(before)) => Self::on_metadata(before, after)
                .or_else(|| Self::on_spec(before, after))
                .unwrap_or_else(|| Self::on_status(before, after)),
            _ => Self::Created,
        }
    }

    fn on_metadata(before: &Object, after: &Object) -> Option<Self> {
        if after.is_terminating() && !before.is_terminating() {
            return Some(Self::Terminating);
        }
        if ["ownerReferences", "finalizers"]
            .iter()
            .all(|field| before.meta()[*field] == after.meta()[*field])
        {
            return None;
        }
        let owner = |old: &Object, new: &Object| {
            let found = first_new(
                &old.meta()["ownerReferences"],
                &new.meta()["ownerReferences"],
                |owner| &owner["uid"],
            )?;
            Some(Text::from(format!(
                "{} {}",
                found["kind"].str(),
                found["name"].str()
            )))
        };
        let finalizer = |old: &Object, new: &Object| {
            first_new(old.finalizers(), new.finalizers(), |name| name).map(Value::text)
        };
        (owner(before, after).map(Self::OwnerGained))
            .or_else(|| owner(after, before).map(Self::OwnerLost))
            .or_else(|| finalizer(before, after).map(Self::FinalizerGained))
            .or_else(|| finalizer(after, before).map(Self::FinalizerLost))
    }

    fn on_spec(before: &Object, after: &Object) -> Option<Self> {
        let holder = |lease: &Object| lease.spec()["holderIdentity"].text();
        if after.kind == Kind::ENDPOINT_SLICE && before["endpoints"] != after["endpoints"] {
            let (ready, total) = endpoint_counts(after);
            Some(Self::Endpoints { ready, total })
        } else if after.kind == Kind::NODE && before.spec() != after.spec() {
            Some(Self::on_node_spec(before, after))
        } else if after.kind == Kind::LEASE
            && holder(before) != holder(after)
            && !holder(after).is_empty()
        {
            Some(Self::HeldBy(holder(after)))
        } else if let Some(effect) = Self::on_workload_spec(before, after) {
            Some(effect)
        } else if let Some(number) =
            revision(after).filter(|number| revision(before).is_some_and(|old| old != *number))
        {
            Some(Self::Renumbered(number))
        } else if after.kind == Kind::POD && before.spec()["nodeName"] != after.spec()["nodeName"] {
            Some(Self::Scheduled {
                node: after.spec()["nodeName"].text(),
            })
        } else {
            (before.status() == after.status()).then_some(Self::Changed)
        }
    }

    fn on_workload_spec(before: &Object, after: &Object) -> Option<Self> {
        let (before, after) = (Workload::of(before)?, Workload::of(after)?);
        if before.template() != after.template() {
            Some(Self::TemplateChanged)
        } else if before.replicas() != after.replicas() {
            Some(Self::Scaled {
                from: before.replicas(),
                to: after.replicas(),
            })
        } else {
            None
        }
    }

    fn on_node_spec(before: &Object, after: &Object) -> Self {
        if is_cordoned(before) != is_cordoned(after) {
            return Self::Cordoned(is_cordoned(after));
        }
        let taint = |old: &Object, new: &Object| {
            first_new(&old.spec()["taints"], &new.spec()["taints"], |taint| taint)
                .map(|it| taint_in_brief(it).into())
        };
        let gained = taint(before, after).map(Self::TaintGained);
        gained
            .or(taint(after, before).map(Self::TaintLost))
            .unwrap_or(Self::Changed)
    }

    fn on_conditions(before: &Object, after: &Object) -> Option<Self> {
        let is_news = |new: &&Value| {
            let old = condition::find(before.status(), new["type"].str());
            let is_trouble = after.kind.is_scalable()
                && matches!(
                    (new["type"].str(), new["status"].str()),
                    (ReplicaSet::FAILURE, "True") | ("Progressing", "False")
                );
            (is_trouble || after.kind.is_custom())
                && (old["status"] != new["status"] || old["reason"] != new["reason"])
        };
        let found = after.status()["conditions"].items().iter().find(is_news)?;
        Some(Self::Condition {
            name: found["type"].text(),
            status: found["status"].text(),
            reason: found["reason"].text(),
        })
    }

    fn on_status(before: &Object, after: &Object) -> Self {
        let is_ready = |node: &Object| condition::holds(node.status(), "Ready");
        if after.kind == Kind::NODE && is_ready(before) != is_ready(after) {
            return if is_ready(after) {
                Self::Ready
            } else {
                Self::Unready
            };
        }
        if let (Some(before), Some(after)) = (Job::of(before), Job::of(after))
            && before.ending().is_none()
            && let Some(ending) = after.ending()
        {
            return Self::Finished(ending["type"].text());
        }
        if let (Some(before), Some(after)) = (Pod::of(before), Pod::of(after)) {
            let summary = after.summary();
            return match (before.is_ready(), after.is_ready()) {
                _ if after.is_unschedulable() => Self::State("Unschedulable".into()),
                (false, true) => Self::Ready,
                _ if after.restarts() > before.restarts() && summary == "Running" => {
                    Self::Restarted(after.restarts())
                }
                _ if before.summary() != summary => Self::State(summary.into()),
                (true, false) => Self::Unready,
                _ => Self::StatusChanged,
            };
        }
        let allowed = |budget: &Object| budget.status()["disruptionsAllowed"].as_int();
        let is_counted = |budget: &Object| budget.count("expectedPods") > 0;
        if after.kind == Kind::DISRUPTION_BUDGET
            && (allowed(before), is_counted(before)) != (allowed(after), is_counted(after))
        {
            return Self::Allows(after.count("disruptionsAllowed"));
        }
        if let Some(changed) = Self::on_conditions(before, after) {
            return changed;
        }
        let counts = |object: &Object| {
            ["readyReplicas", "availableReplicas", "replicas"].map(|field| object.count(field))
        };
        match counts(after) {
            _ if before.phase() != after.phase() => Self::State(after.phase().into()),
            [ready, available, total] if counts(before) != counts(after) => Self::Counts {
                ready,
                available,
                total,
            },
            _ => Self::StatusChanged,
        }
    }
}
