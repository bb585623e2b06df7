//! Field ownership. managedFields is worked out from an object's writes when it is asked for, not stored.

mod apply;
mod set;

use set::{FieldSet, Path};

use super::{ApiServer, Client, conversion};
use crate::base::text::shared;
use crate::base::{Sort, SortedSet, Table, Text, Time, Value, map};
use crate::object::schema::Shape;
use crate::object::{Object, Uid};
use crate::trace::{Actor, ChangeKind, Subresource, Verb};

const CLIENT_SIDE: &str = "kubectl-client-side-apply";

/// What the stored versions do not tell about a change.
pub struct Authorship {
    /// The object after defaults and before admission, which is what its author is held to own.
    submitted: Value,
    /// The configuration of a server-side apply.
    applied: Option<Value>,
}

/// A change that can move fields from one manager to another.
struct Write {
    manager: Text,
    subresource: Subresource,
    at: Time,
    /// Null for a creation.
    before: Value,
    authorship: Authorship,
}

/// The writes to each object, oldest first.
#[derive(Default)]
pub struct Authors(Table<Uid, Vec<Write>>);

impl Authors {
    pub fn forget(&mut self, object: &Object) {
        self.0.swap_remove(&object.uid());
    }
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
        let shape = Shape::of(&conversion::to_storage(object.clone()));
        let mut owners = Vec::new();
        for write in self.authors.0.get(&object.uid()).into_iter().flatten() {
            let applied = write.authorship.applied.as_ref();
            let subresource = match write.subresource {
                Subresource::Status => Some("status"),
                Subresource::Scale => Some("scale"),
                _ => None,
            };
            let fields_of = |value: &Value| {
                set::of_object(value, shape, write.subresource == Subresource::Status)
            };
            let before = if write.before.exists() {
                fields_of(&write.before)
            } else {
                FieldSet::default()
            };
            let after = fields_of(&write.authorship.submitted);
            let fields = match applied {
                Some(configuration) => set::of_configuration(configuration, shape),
                None => after
                    .iter()
                    .filter(|(path, value)| before.get(*path) != Some(value))
                    .map(|(path, _)| path.clone())
                    .collect(),
            };
            let manager = Manager {
                name: write.manager.clone(),
                applies: applied.is_some(),
                subresource,
            };
            let writer = Ownership {
                manager,
                at: write.at,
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
}

impl Client<'_> {
    /// The object with its `metadata.managedFields`, which replies leave out because they are costly to work out.
    pub fn with_managed_fields(&self, object: &Object) -> Object {
        let entry = |owner: Ownership| {
            map! {
                "manager" => owner.manager.name, "operation" => if owner.manager.applies { "Apply" } else { "Update" },
                "subresource" => owner.manager.subresource, "apiVersion" => object.kind.api_version(),
                "time" => (owner.manager.subresource != Some("scale")).then_some(owner.at),
                "fieldsType" => "FieldsV1", "fieldsV1" => set::to_tree(&owner.fields),
            }
        };
        let entries: Value = self.api.owners_of(object).into_iter().map(entry).collect();
        if entries.is_empty() {
            object.clone()
        } else {
            object.clone().with("metadata.managedFields", entries)
        }
    }

    /// Notes what was asked for in the change that is committed next.
    pub(super) fn credit(&mut self, submitted: &Object, applied: Option<&Value>) {
        if self.manager.is_some() || submitted.uid().is_empty() {
            self.serving.authorship = Some(Authorship {
                submitted: submitted.value.clone(),
                applied: applied.cloned(),
            });
        }
    }

    /// Takes in a change that has just been committed.
    pub(super) fn note_author(&mut self, kind: ChangeKind, before: Option<Object>, after: &Object) {
        let authorship = self.serving.authorship.take();
        let is_deletion = kind == ChangeKind::Deleted
            || matches!(self.serving.verb, Verb::Delete | Verb::DeleteCollection);
        if is_deletion
            || matches!(
                self.serving.subresource,
                Subresource::Binding | Subresource::Eviction
            )
        {
            return;
        }
        let write = Write {
            // What the server changes on the side, such as a quota's usage, is not under the client's chosen name.
            manager: if authorship.is_some() {
                self.manager_name()
            } else {
                shared(process_of(self.actor))
            },
            subresource: self.serving.subresource,
            at: self.now,
            before: before.map(|before| before.value).unwrap_or_default(),
            authorship: authorship.unwrap_or_else(|| Authorship {
                submitted: after.value.clone(),
                applied: None,
            }),
        };
        // Most objects are written once.
        self.api
            .authors
            .0
            .entry(after.uid())
            .or_insert_with(|| Vec::with_capacity(1))
            .push(write);
    }

    fn manager_name(&self) -> Text {
        self.manager
            .clone()
            .unwrap_or_else(|| shared(process_of(self.actor)))
    }

    fn as_applier(&self) -> Manager {
        Manager {
            name: self.manager_name(),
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
