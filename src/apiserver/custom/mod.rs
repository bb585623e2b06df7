//! Custom resources: establishing a definition, and ending its kind when it is deleted.

mod pruning;

pub use pruning::conform;

use super::{ApiError, ApiResult, ApiServer, Client, DeleteOptions, deletion};
use crate::base::{Time, map};
use crate::object::{Definition, Key, Object, condition};
use crate::trace::ChangeKind;

impl ApiServer {
    /// Gives a definition its status. Its kind is served at once, unless another of the group has that name.
    pub(super) fn establish(&self, definition: &mut Object, now: Time) {
        let spec = definition.spec().clone();
        let (names, kind) = (&spec["names"], spec.at("names.kind").str());
        let is_taken = self
            .store
            .definitions()
            .filter(|other| other.0.name() != definition.name())
            .filter_map(Definition::kind)
            .any(|other| other.group() == spec["group"].str() && other.name() == kind);
        let status = &mut definition["status"];
        let in_use = format!("{kind:?} is already in use");
        let conditions = match is_taken {
            false => [
                ("NoConflicts", "no conflicts found"),
                (
                    "InitialNamesAccepted",
                    "the initial names have been accepted",
                ),
            ],
            true => [
                ("KindConflict", in_use.as_str()),
                ("NotAccepted", "not all names are accepted"),
            ],
        };
        for (kind, (reason, message)) in
            ["NamesAccepted", "Established"].into_iter().zip(conditions)
        {
            condition::set(
                status,
                condition::new(kind, condition::spelled(!is_taken), reason, message, now),
            );
        }
        let none = map! { "kind" => "", "plural" => "" };
        status.set("acceptedNames", if is_taken { &none } else { names });
        for version in spec["versions"]
            .items()
            .iter()
            .filter(|version| version["storage"].is_true())
        {
            if !status["storedVersions"].contains(version["name"].str()) {
                status["storedVersions"].push(&version["name"]);
            }
        }
    }

    pub(super) fn admit_custom(&self, key: &Key) -> ApiResult<()> {
        match self.store.definition_of(key.kind) {
            None if key.kind.is_custom() => Err(ApiError::no_such_resource()),
            Some(definition) if definition.0.is_terminating() => Err(ApiError::forbidden(
                key,
                "create not allowed while custom resource definition is terminating",
            )),
            _ => Ok(()),
        }
    }
}

impl Client<'_> {
    /// Deletes every object of the kind. The definition goes with the last of them, which a finalizer may delay.
    pub(super) fn delete_definition(&mut self, mut definition: Object) -> ApiResult<Object> {
        let (key, now) = (definition.key(), self.now);
        let kind = Definition(&definition).kind();
        if !definition.is_terminating() {
            definition["metadata"].set("deletionTimestamp", now);
            definition["metadata"]["finalizers"].push(Definition::CLEANUP);
            let terminating = condition::new(
                "Terminating",
                "True",
                "InstanceDeletionInProgress",
                "CustomResource deletion is in progress",
                now,
            );
            condition::set(&mut definition["status"], terminating);
            definition = self.commit(ChangeKind::Modified, definition);
        }
        if let Some(kind) = kind {
            self.delete_all_stored(&Key::new(kind, "", ""), &DeleteOptions::default())?;
        }
        self.release_definition(&key);
        Ok(definition)
    }

    pub(super) fn release_definition(&mut self, key: &Key) {
        let store = &self.api.store;
        let is_due =
            |it: &&Object| it.is_terminating() && it.finalizers().contains(Definition::CLEANUP);
        let Some(definition) = store.get(key).filter(is_due).cloned() else {
            return;
        };
        if Definition(&definition)
            .kind()
            .is_none_or(|kind| store.list(kind, "").next().is_none())
        {
            let released = definition.clone().with(
                "metadata.finalizers",
                definition.finalizers_without(Definition::CLEANUP),
            );
            match deletion::is_released(&definition, &released) {
                true => self.commit(ChangeKind::Deleted, definition),
                false => self.commit(ChangeKind::Modified, released),
            };
        }
    }
}
