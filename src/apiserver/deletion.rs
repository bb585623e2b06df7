//! DELETE: grace periods, finalizers and propagation policies.

use super::{ApiError, ApiResult, Client};
use crate::base::time::seconds;
use crate::base::{Time, Value};
use crate::object::{FOREGROUND_DELETION, Key, Kind, ORPHAN, Object, Pod, Uid};
use crate::trace::{ChangeKind, Subresource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    Background,
    Foreground,
    Orphan,
}

#[derive(Clone, Debug, Default)]
pub struct DeleteOptions {
    /// None leaves the choice to the object's own finalizers, or else to its kind.
    pub propagation: Option<Propagation>,
    pub grace_seconds: Option<i64>,
    /// Delete only the object with this UID, not a later one of the same name.
    pub uid: Option<Uid>,
}

const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];
const SYSTEM_PRIORITIES: [&str; 2] = ["system-cluster-critical", "system-node-critical"];
const PODS_ARE_KEPT: &str = "child pods are preserved by default when jobs are deleted; set propagationPolicy=Background \
    to remove them or set propagationPolicy=Orphan to suppress this warning";

pub fn uid_mismatch(stored: &Object, wanted: &str) -> Box<ApiError> {
    let why = format!(
        "Precondition failed: UID in precondition: {wanted}, UID in object meta: {}",
        stored.uid()
    );
    ApiError::conflict(&stored.key(), &why)
}

fn grace_of(object: &Object) -> i64 {
    object.meta()["deletionGracePeriodSeconds"].int()
}

fn holds_content(object: &Object) -> bool {
    object.kind == Kind::NAMESPACE && !object.spec()["finalizers"].is_empty()
}

/// Whether an update takes away the last thing that kept a deleted object.
pub fn is_released(old: &Object, new: &Object) -> bool {
    old.is_terminating() && grace_of(old) == 0 && new.finalizers().is_empty() && !holds_content(new)
}

/// A policy is recorded as a finalizer, for the garbage collector to act on. A new policy replaces an earlier one.
fn finalizers_under(object: &Object, propagation: Option<Propagation>) -> Value {
    let has_policy = object
        .finalizers()
        .strings()
        .any(|name| [FOREGROUND_DELETION, ORPHAN].contains(&name));
    let keeps_dependents =
        matches!(object.kind, Kind::JOB | Kind::REPLICATION_CONTROLLER) && !has_policy;
    let wanted = match propagation {
        // The collector does not watch Events, so nobody would take the finalizer off.
        _ if object.kind == Kind::EVENT => return object.finalizers().clone(),
        None if keeps_dependents => Some(ORPHAN),
        None => return object.finalizers().clone(),
        Some(Propagation::Background) => None,
        Some(Propagation::Foreground) => Some(FOREGROUND_DELETION),
        Some(Propagation::Orphan) => Some(ORPHAN),
    };
    let keep = |name: &&str| Some(*name) == wanted || ![FOREGROUND_DELETION, ORPHAN].contains(name);
    let added = wanted.filter(|name| !object.finalizers().contains(name));
    let finalizers: Value = object
        .finalizers()
        .strings()
        .filter(keep)
        .chain(added)
        .map(Value::from)
        .collect();
    if finalizers.is_empty() {
        Value::Null
    } else {
        finalizers
    }
}

/// A Pod that runs nowhere has nothing to stop.
fn grace_for(pod: &Pod, asked: Option<i64>) -> i64 {
    let period = asked.unwrap_or(pod.grace_period_seconds());
    if pod.node().is_empty() || pod.is_finished() {
        0
    } else if period < 0 {
        1
    } else {
        period
    }
}

fn mark(object: &mut Object, deadline: Time, grace: i64) {
    let next_generation =
        (!object.is_terminating() && object.generation() > 0).then(|| object.generation() + 1);
    let metadata = &mut object["metadata"];
    metadata.set("deletionTimestamp", deadline);
    metadata.set("deletionGracePeriodSeconds", grace);
    if let Some(generation) = next_generation {
        metadata.set("generation", generation);
    }
}

impl Client<'_> {
    pub(super) fn delete_all_stored(
        &mut self,
        scope: &Key,
        options: &DeleteOptions,
    ) -> ApiResult<()> {
        let keys: Vec<Key> = self
            .api
            .store
            .list(scope.kind, &scope.namespace)
            .map(Object::key)
            .collect();
        for key in keys {
            self.delete_stored(&key, options)?;
        }
        Ok(())
    }

    pub(super) fn delete_stored(
        &mut self,
        key: &Key,
        options: &DeleteOptions,
    ) -> ApiResult<Object> {
        if key.kind == Kind::NAMESPACE && IMMORTAL_NAMESPACES.contains(&&*key.name) {
            return Err(ApiError::forbidden(
                key,
                "this namespace may not be deleted",
            ));
        }
        let old = self.stored(key)?;
        if let Some(uid) = options.uid.as_ref().filter(|uid| **uid != old.uid()) {
            return Err(uid_mismatch(&old, uid));
        }
        if key.kind == Kind::PRIORITY_CLASS && SYSTEM_PRIORITIES.contains(&&*key.name) {
            return Err(ApiError::forbidden(
                key,
                "this is a system priority class and cannot be deleted",
            ));
        }
        if self.serving.subresource == Subresource::None {
            self.call_all_webhooks("DELETE", &old)?;
        }
        if key.kind == Kind::JOB && options.propagation.is_none() {
            self.warnings.push(PODS_ARE_KEPT.into());
        }
        if key.kind == Kind::CRD {
            return self.delete_definition(old);
        }
        let now = self.now;
        let deadline = Time::of(&old.meta()["deletionTimestamp"]);
        let mut object = old.clone();
        object["metadata"].set("finalizers", finalizers_under(&old, options.propagation));
        match deadline {
            Some(_) if holds_content(&old) => return Ok(old),
            None if holds_content(&old) => {
                object["metadata"].set("deletionTimestamp", now);
                object["status"].set("phase", "Terminating");
            }
            // While a grace period runs, a second request can only shorten it.
            Some(deadline) if grace_of(&old) > 0 => match options
                .grace_seconds
                .filter(|asked| *asked < grace_of(&old))
            {
                Some(asked) => mark(
                    &mut object,
                    deadline.earlier_by(seconds(grace_of(&old) - asked)),
                    asked,
                ),
                None => return Ok(old),
            },
            None if key.kind == Kind::POD => {
                let grace = Pod::of(&old).map_or(0, |pod| grace_for(&pod, options.grace_seconds));
                mark(&mut object, now + seconds(grace), grace);
            }
            _ if object.finalizers().is_empty() => return Ok(self.commit(ChangeKind::Deleted, old)),
            _ => mark(&mut object, deadline.unwrap_or(now), 0),
        }
        if object != old {
            object = self.commit(ChangeKind::Modified, object);
        }
        Ok(if is_released(&object, &object) {
            self.commit(ChangeKind::Deleted, object)
        } else {
            object
        })
    }
}
