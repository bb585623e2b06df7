//! What the earlier release made, and the new one does not mention.

use super::window::{Window, requests_of};
use crate::base::{SortedSet, Value};
use crate::object::{Key, LAST_APPLIED, Object};
use crate::trace::Actor;

/// Helm and Argo CD make such an object anew for each release.
pub fn is_hook(object: &Value) -> bool {
    let annotations = object.at("metadata.annotations");
    annotations["helm.sh/hook"].exists() || annotations["argocd.argoproj.io/hook"].exists()
}

/// Whether an object of a snapshot came from a manifest.
pub fn was_applied(object: &Value) -> bool {
    let annotations = object.at("metadata.annotations");
    object.at("metadata.ownerReferences").is_empty()
        && (annotations[LAST_APPLIED].exists() || annotations["meta.helm.sh/release-name"].exists())
}

/// A custom kind is the same in each of its versions.
fn identity(key: &Key) -> (&'static str, &'static str, String) {
    (
        key.kind.group(),
        key.kind.name(),
        format!("{}/{}", key.namespace, key.name),
    )
}

pub fn in_window(window: &Window<'_>) -> Vec<Key> {
    let Some(step) = window.steps.first().filter(|_| window.is_upgrade) else {
        return Vec::new();
    };
    let requests = || requests_of(window.trace, step);
    let mentioned: SortedSet<_> = requests().map(|request| identity(&request.key)).collect();
    let namespaces: SortedSet<&str> = requests().map(|request| &*request.key.namespace).collect();
    let is_of_a_release = |object: &Object| {
        let birth = window.trace.history(&object.uid())[0];
        if window.trace.snapshot.loaded.contains(&birth) {
            // The rest of a cluster is other people's.
            was_applied(object)
                && object.kind.is_namespaced()
                && namespaces.contains(object.namespace())
        } else {
            window.trace.creator(&object.uid()) == Some(Actor::Kubectl)
        }
    };
    let remaining = window
        .objects
        .iter()
        .filter(|object| window.is_old(object) && !window.is_gone(object));
    remaining
        .filter(|object| is_of_a_release(object) && !object.is_stand_in() && !is_hook(object))
        .map(|object| object.key())
        .filter(|key| !mentioned.contains(&identity(key)))
        .collect()
}
