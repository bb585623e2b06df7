//! The scale subresource: a workload's replica count, for clients that know nothing else of its kind.

use super::{ApiError, ApiResult, Client, Patch, Reason};
use crate::base::{Value, map};
use crate::object::{Key, Object, Workload};
use crate::trace::{Subresource, Verb};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The workload's.
    pub key: Key,
    /// The workload's. In an update it is a precondition, unless it is empty.
    pub resource_version: String,
    pub replicas: i64,
}

impl Scale {
    fn of(workload: Object) -> Self {
        Self {
            key: workload.key(),
            resource_version: workload.resource_version().into(),
            replicas: Workload::of(&workload).map_or(0, |workload| workload.replicas()),
        }
    }

    /// What it has in common with its workload, at the same paths.
    fn fields(&self) -> Value {
        map! {
            "metadata" => map! { "resourceVersion" => &self.resource_version },
            "spec" => map! { "replicas" => self.replicas },
        }
    }
}

impl Client<'_> {
    pub fn get_scale(&mut self, key: &Key) -> ApiResult<Scale> {
        self.request(Verb::Get, key, Subresource::Scale, |client| {
            client.scalable(key)
        })
        .map(Scale::of)
    }

    pub fn update_scale(&mut self, scale: &Scale) -> ApiResult<Scale> {
        let serve = |client: &mut Self| {
            client.scalable(&scale.key)?;
            client.store_scale(&scale.key, &scale.fields())
        };
        self.request(Verb::Put, &scale.key, Subresource::Scale, serve)
            .map(Scale::of)
    }

    pub fn patch_scale(&mut self, key: &Key, patch: &Patch) -> ApiResult<Scale> {
        let serve = |client: &mut Self| {
            let fields = Scale::of(client.scalable(key)?).fields();
            let patched = patch.apply_to(&Object {
                kind: key.kind,
                value: fields,
            })?;
            client.store_scale(key, &patched)
        };
        self.request(Verb::Patch, key, Subresource::Scale, serve)
            .map(Scale::of)
    }

    fn scalable(&self, key: &Key) -> ApiResult<Object> {
        if key.kind.is_scalable() {
            self.stored(key)
        } else if key.kind.is_custom() {
            Err(ApiError::not_found(key))
        } else {
            Err(ApiError::no_such_resource())
        }
    }

    /// Only the count and the precondition get through to the workload.
    fn store_scale(&mut self, key: &Key, fields: &Value) -> ApiResult<Object> {
        let replicas = match fields.at("spec.replicas") {
            Value::Null => 0,
            Value::Int(replicas) => *replicas,
            _ => {
                return Err(ApiError::new(
                    Reason::BadRequest,
                    "spec.replicas must be an integer".into(),
                ));
            }
        };
        let resource_version = fields.at("metadata.resourceVersion").str().into();
        let scale = Scale {
            key: key.clone(),
            resource_version,
            replicas,
        };
        self.patch_stored(key, &Patch::Merge(scale.fields()), Subresource::Scale)
    }
}
