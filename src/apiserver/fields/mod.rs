//! Field ownership. managedFields is worked out from an object's history when it is asked for, not stored.

mod apply;
mod set;

use set::{FieldSet, Path};

use super::{ApiServer, Client};
use crate::base::{Sort, SortedSet, Text, Time, Value, map};
use crate::object::Object;
use crate::object::schema::Shape;
use crate::trace::{Actor, Part, Verb, What};

const CLIENT_SIDE: &str = "kubectl-client-side-apply";

/// What the trace does not tell about a change.
pub struct Authorship {
    manager: Option<Text>,
    /// The object after defaults and before admission, which is what its author is held to own.
    submitted: Value,
    /// The configuration of a server-side apply.
    applied: Option<Value>,
}

#[derive(Clone, PartialEq, Eq)]
struct Manager {
    name: Text,
    applies: bool,
    subresource: Option<&'static str>,
}

#[derive(Clone)]
struct Ownership {
    manager: Manager,
    at: Time,
    fields: SortedSet<Path>,
}

impl Manager {
    /// The first server-side apply by kubectl takes over what its client-side apply owned.
    fn succeeds(&self, other: &Manager) -> bool {
        self == other || self.applies && &*self.name == "kubectl" && &*other.name == CLIENT_SIDE
    }
}

fn process_of(actor: Actor) -> &'static str {
    match actor {
        Actor::Kubectl
        | Actor::ApiServer
        | Actor::Kubelet
        | Actor::Provisioner
        | Actor::Operator(_) => actor.id(),
        Actor::Scheduler => "kube-scheduler",
        _ => "kube-controller-manager",
    }
}

/// Hands the fields that a write changed to its author.
fn transfer(owners: &mut Vec<Ownership>, writer: Ownership, before: &FieldSet, after: &FieldSet) {
    let changed = |path: &Path| before.get(path) != after.get(path);
    let mut fields = writer.fields.clone();
    for owner in owners.iter_mut() {
        owner.fields.retain(|path| !changed(path));
        if writer.manager.succeeds(&owner.manager) {
            let kept = std::mem::take(&mut owner.fields);
            if !writer.manager.applies {
                fields.extend(kept);
            }
        }
    }
    owners.push(Ownership { fields, ..writer });
    owners.retain(|owner| !owner.fields.is_empty());
}

impl ApiServer {
    fn owners_of(&self, object: &Object) -> Vec<Ownership> {
        let shape = Shape::of(object);
        let mut owners = Vec::new();
        for &id in self.trace.history(&object.uid()) {
            let change = &self.trace.changes[id];
            let Some(entry) = self.trace.entries.get(change.entry) else {
                continue;
            };
            let What::Request(request) = &entry.what else {
                continue;
            };
            if matches!(request.verb, Verb::Delete | Verb::Get)
                || matches!(request.part, Part::Binding | Part::Eviction)
            {
                continue;
            }
            let authorship = self.authors.get(&id);
            let applied = authorship.and_then(|authorship| authorship.applied.as_ref());
            let subresource = match request.part {
                Part::Status => Some("status"),
                Part::Scale => Some("scale"),
                _ => None,
            };
            let name = authorship
                .and_then(|authorship| authorship.manager.clone())
                .unwrap_or_else(|| process_of(entry.actor).into());
            let fields_of =
                |value: &Value| set::of_object(value, shape, request.part == Part::Status);
            let before = self
                .trace
                .before(change)
                .map(|before| fields_of(before))
                .unwrap_or_default();
            let after =
                fields_of(authorship.map_or(&change.object, |authorship| &authorship.submitted));
            let fields = match applied {
                Some(configuration) => set::of_configuration(configuration, shape),
                None => after
                    .iter()
                    .filter(|(path, value)| before.get(*path) != Some(value))
                    .map(|(path, _)| path.clone())
                    .collect(),
            };
            let writer = Ownership {
                manager: Manager {
                    name,
                    applies: applied.is_some(),
                    subresource,
                },
                at: entry.at,
                fields,
            };
            transfer(&mut owners, writer, &before, &after);
        }
        owners.order_by_key(|owner| {
            (
                !owner.manager.applies,
                owner.at.stamp(),
                owner.manager.name.clone(),
            )
        });
        owners
    }

    /// The object with its `metadata.managedFields`.
    pub fn with_managed_fields(&self, object: &Object) -> Object {
        let entry = |owner: Ownership| {
            map! {
                "manager" => owner.manager.name, "operation" => if owner.manager.applies { "Apply" } else { "Update" },
                "subresource" => owner.manager.subresource, "apiVersion" => object.kind.api_version(),
                "time" => (owner.manager.subresource != Some("scale")).then_some(owner.at),
                "fieldsType" => "FieldsV1", "fieldsV1" => set::to_tree(&owner.fields),
            }
        };
        let entries: Value = self.owners_of(object).into_iter().map(entry).collect();
        if entries.is_empty() {
            object.clone()
        } else {
            object.clone().with("metadata.managedFields", entries)
        }
    }
}

impl Client<'_> {
    /// Notes who makes the change that is committed next.
    pub(super) fn credit(&mut self, submitted: &Object, applied: Option<&Value>) {
        if !self.dry_run && (self.manager.is_some() || submitted.uid().is_empty()) {
            let authorship = Authorship {
                manager: self.manager.clone(),
                submitted: submitted.value.clone(),
                applied: applied.cloned(),
            };
            self.api
                .authors
                .insert(self.api.trace.changes.len(), authorship);
        }
    }

    fn as_applier(&self) -> Manager {
        Manager {
            name: self
                .manager
                .clone()
                .unwrap_or_else(|| process_of(self.actor).into()),
            applies: true,
            subresource: None,
        }
    }

    /// An apply that changes no value is still a write if it changes who owns one.
    pub(super) fn changes_ownership(&self, object: &Object, configuration: &Value) -> bool {
        let owned = self
            .api
            .owners_of(object)
            .into_iter()
            .find(|owner| owner.manager == self.as_applier());
        owned.map(|owner| owner.fields).unwrap_or_default()
            != set::of_configuration(configuration, Shape::of(object))
    }
}
