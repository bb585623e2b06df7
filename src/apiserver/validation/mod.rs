//! Validation, with the real server's messages in its order. `docs/model.md` says how far it goes.

mod container;
mod cursor;
mod custom;
mod job;
mod metadata;
mod names;
mod placement;
mod pod;
mod policy;
mod service;
mod storage;
mod workload;

use std::cell::RefCell;

use cursor::Cursor;
pub use names::{
    config_key as config_key_faults, label_value as label_value_faults,
    qualified as qualified_name_faults,
};

use super::error::FieldError;
use super::{ApiError, ApiResult};
use crate::base::Value;
use crate::object::schema::{Field, Shape};
use crate::object::{Collection, Kind, Object};

/// `old` is the stored object, if this is an update.
pub fn check(store: &Collection, object: &Object, old: Option<&Object>) -> ApiResult<()> {
    // A custom object's rules read the path.
    if !object.kind.is_custom() && errors_in(store, object, old, false).is_empty() {
        return Ok(());
    }
    let errors = errors_in(store, object, old, true);
    if errors.is_empty() {
        Ok(())
    } else {
        Err(ApiError::invalid(&object.key(), errors))
    }
}

fn errors_in(
    store: &Collection,
    object: &Object,
    old: Option<&Object>,
    with_paths: bool,
) -> Vec<FieldError> {
    let errors = RefCell::default();
    let root = Cursor::root(object, old.map(|old| &old.value), &errors, with_paths);
    metadata::check(&root.at("metadata"), object.kind);
    if old.is_none_or(|old| {
        object
            .keys()
            .chain(old.keys())
            .any(|key| key != "metadata" && object[key] != old[key])
    }) {
        check_content(&root, object.kind);
        if let Some(definition) = store.definition_of(object.kind) {
            custom::object(&root, definition.schema());
        }
        let shape = Shape::of(object);
        for (key, value) in object
            .entries()
            .iter()
            .filter(|(key, _)| !["metadata", "status"].contains(&&**key))
        {
            if holds_unlisted(value, &shape.field(key)) {
                check_choices(&root.at(key), &shape.field(key));
            }
        }
    }
    errors.into_inner()
}

fn check_content(root: &Cursor<'_>, kind: Kind) {
    let spec = root.at("spec");
    match kind {
        Kind::POD => pod::check_pod(&spec),
        Kind::POD_TEMPLATE => pod::check_template(&root.at("template")),
        Kind::DEPLOYMENT => workload::deployment(&spec),
        Kind::REPLICA_SET => workload::replica_set(&spec),
        Kind::REPLICATION_CONTROLLER => workload::replication_controller(&spec),
        Kind::STATEFUL_SET => workload::stateful_set(&spec),
        Kind::DAEMON_SET => workload::daemon_set(&spec),
        Kind::JOB => job::job(root),
        Kind::CRON_JOB => job::cron_job(&spec),
        Kind::CONTROLLER_REVISION => workload::revision(root),
        Kind::NODE => placement::taints(root),
        Kind::SERVICE => service::service(&spec),
        Kind::ENDPOINTS => service::endpoints(root),
        Kind::ENDPOINT_SLICE => service::endpoint_slice(root),
        Kind::INGRESS => service::ingress(&spec),
        Kind::CLAIM => storage::claim(root),
        Kind::VOLUME => storage::volume(root),
        Kind::STORAGE_CLASS => storage::class(root),
        Kind::CONFIG_MAP | Kind::SECRET => storage::configuration(root),
        Kind::PRIORITY_CLASS => policy::priority_class(root),
        Kind::ROLE | Kind::CLUSTER_ROLE => policy::role(root),
        Kind::ROLE_BINDING | Kind::CLUSTER_ROLE_BINDING => policy::binding(root, kind),
        Kind::DISRUPTION_BUDGET => policy::disruption_budget(&spec),
        Kind::RESOURCE_QUOTA => policy::quota(&spec),
        Kind::CRD => custom::definition(root),
        Kind::AUTOSCALER => policy::autoscaler(&spec),
        Kind::NETWORK_POLICY => policy::network_policy(&spec),
        _ => {}
    }
}

fn is_unlisted(value: &Value, field: &Field) -> bool {
    field.is_enumerated()
        && !value.str().is_empty()
        && !field.choices().any(|choice| choice == value.str())
}

/// A quick look for any unlisted value, since spelling out paths is the costly part.
fn holds_unlisted(value: &Value, field: &Field) -> bool {
    match value {
        Value::Map(entries) => entries
            .iter()
            .any(|(key, child)| holds_unlisted(child, &field.shape.field(key))),
        Value::List(items) => items
            .iter()
            .any(|item| holds_unlisted(item, &field.of_items())),
        _ => is_unlisted(value, field),
    }
}

/// Holds every enumerated field to the schema's values, unless a rule of its own has spoken.
fn check_choices(cursor: &Cursor<'_>, field: &Field) {
    if is_unlisted(cursor, field) && !cursor.is_reported() {
        cursor.one_of(&field.choices().collect::<Vec<_>>());
    }
    for key in cursor.value.keys() {
        check_choices(&cursor.at(key), &field.shape.field(key));
    }
    cursor
        .items()
        .for_each(|item| check_choices(&item, &field.of_items()));
}
