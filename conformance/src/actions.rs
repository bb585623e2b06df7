//! The actions aspect: who created, scaled, bound, adopted, released, finalized and removed what.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde_json::Value;

use crate::facts::{Facts, counted};
use crate::json::{is_set, items, text};
use crate::names::Names;
use crate::object::Object;
use crate::run::{Change, Write};

/// What a write did that a diagram would show. Status updates other than readiness are left out.
#[derive(PartialEq)]
pub enum Milestone<'a> {
    Created,
    CreatedWithReplicas(&'a Value),
    Scaled { from: &'a Value, to: &'a Value },
    Bound,
    Ready,
    Gained(&'static str, String),
    Lost(&'static str, String),
    Terminating,
    Removed,
}

impl fmt::Display for Milestone<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |replicas: &Value| {
            if replicas.is_null() {
                "None".to_owned()
            } else {
                replicas.to_string()
            }
        };
        match self {
            Self::Created => f.write_str("created"),
            Self::CreatedWithReplicas(replicas) => {
                write!(f, "created with replicas={}", count(replicas))
            }
            Self::Scaled { from, to } => write!(f, "scaled {} to {}", count(from), count(to)),
            Self::Bound => f.write_str("bound"),
            Self::Ready => f.write_str("ready"),
            Self::Gained(what, which) => write!(f, "gained {what} {which}"),
            Self::Lost(what, which) => write!(f, "lost {what} {which}"),
            Self::Terminating => f.write_str("terminating"),
            Self::Removed => f.write_str("removed"),
        }
    }
}

impl Milestone<'_> {
    pub fn line(&self, object: &Object, names: &Names) -> String {
        format!("{} {}", names.of(object), names.spell(&self.to_string()))
    }
}

pub fn milestones<'a>(before: Option<&'a Object>, write: &'a Write) -> Vec<Milestone<'a>> {
    let after = &write.object;
    match (write.change, before) {
        (Change::Deleted, _) => vec![Milestone::Removed],
        (Change::Added, _) if after.kind() == "ReplicaSet" => {
            vec![Milestone::CreatedWithReplicas(&after["spec"]["replicas"])]
        }
        (Change::Added, _) => vec![Milestone::Created],
        (Change::Modified, Some(before)) => modifications(before, after),
        (Change::Modified, None) => Vec::new(),
    }
}

fn modifications<'a>(before: &'a Object, after: &'a Object) -> Vec<Milestone<'a>> {
    let mut found = Vec::new();
    let meta = &after["metadata"];
    let lingers = is_set(&meta["finalizers"])
        || is_set(&meta["deletionGracePeriodSeconds"])
        || after.kind() == "Namespace";
    if after.is_terminating() && !before.is_terminating() && lingers {
        found.push(Milestone::Terminating);
    }
    let (from, to) = (&before["spec"]["replicas"], &after["spec"]["replicas"]);
    if from != to {
        found.push(Milestone::Scaled { from, to });
    }
    for (what, old, new) in [
        ("finalizer", finalizers(before), finalizers(after)),
        ("owner", owners(before), owners(after)),
    ] {
        found.extend(
            new.difference(&old)
                .map(|which| Milestone::Gained(what, which.clone())),
        );
        found.extend(
            old.difference(&new)
                .map(|which| Milestone::Lost(what, which.clone())),
        );
    }
    if after.kind() == "Pod" {
        if is_set(&after["spec"]["nodeName"]) && !is_set(&before["spec"]["nodeName"]) {
            found.push(Milestone::Bound);
        }
        if after.is_ready() && !before.is_ready() {
            found.push(Milestone::Ready);
        }
    }
    found
}

fn finalizers(object: &Object) -> BTreeSet<String> {
    items(&object["metadata"]["finalizers"])
        .iter()
        .map(|name| text(name).to_owned())
        .collect()
}

fn owners(object: &Object) -> BTreeSet<String> {
    object
        .owners()
        .iter()
        .map(|owner| format!("{}/{}", text(&owner["kind"]), text(&owner["name"])))
        .collect()
}

/// One step's milestones, by actor.
#[derive(Default)]
pub struct Actions(BTreeMap<String, Vec<String>>);

impl Actions {
    pub fn note(&mut self, write: &Write, done: &[Milestone<'_>], names: &Names) {
        if write.object.kind() == "CustomResourceDefinition" {
            return;
        }
        for milestone in done {
            self.0
                .entry(write.actor.clone())
                .or_default()
                .push(milestone.line(&write.object, names));
        }
    }

    pub fn into_facts(self) -> Facts {
        self.0
            .into_iter()
            .map(|(actor, lines)| (actor, counted(lines)))
            .collect()
    }
}
