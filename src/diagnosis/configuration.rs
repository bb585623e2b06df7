//! A Pod that waits for a ConfigMap, a Secret or a key in one.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, Remedy};
use crate::base::map;
use crate::object::configuration::{self, Lack, Reference};
use crate::object::{Event, Key, Kind, Pod};
use crate::syntax::{namespace_flag, quoted};
use crate::trace::Actor;

/// The kubelet says which object it is. Whether that still falls short is read from the store.
pub fn examine<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let is_unmounted = pod.phase() == "Pending" && pod.ip().is_empty();
    let mount = scene
        .warning(pod, Some("FailedMount"))
        .filter(|_| is_unmounted);
    let mut messages = pod
        .statuses()
        .map(|container| container.waiting_message())
        .chain(mount.map(Event::message));
    let (key, told) = messages.find_map(|message| configuration::lack_told_of(pod, message))?;
    let mut references = configuration::in_pod(pod.spec());
    references.retain(|reference| reference.kind == key.kind && reference.name == &*key.name);
    let found = scene.get(&key);
    let lack = match found {
        // A snapshot may be without an object that the kubelet has found.
        None if scene.is_as_loaded(pod) => Some(told),
        _ => references
            .iter()
            .find_map(|reference| reference.lack_in(found)),
    };
    let finding = Finding::of(pod, Cause::NeedsConfiguration);
    Some(match lack {
        None => Finding::awaiting(pod, Actor::Kubelet),
        Some(Lack::Object) => finding
            .cured(create(&key, &references))
            .then_absent(key, Cause::Missing)
            .stuck(),
        Some(Lack::Key(name)) => {
            let (finding, cause) = (
                finding.cured(add_key(&key, name)).stuck(),
                Cause::LacksKey { key: name.into() },
            );
            match found {
                Some(object) => finding.then(object, cause),
                None => finding.then_absent(key, cause),
            }
        }
    })
}

fn create(key: &Key, references: &[Reference<'_>]) -> Remedy {
    let mut names: Vec<&str> = Vec::new();
    for name in references.iter().flat_map(|reference| &reference.keys) {
        if !names.contains(name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        names.push("KEY");
    }
    let literals: Vec<String> = names
        .iter()
        .map(|name| format!(" --from-literal={}=VALUE", quoted(name)))
        .collect();
    let kind = if key.kind == Kind::SECRET {
        "secret generic"
    } else {
        "configmap"
    };
    Cure::CreateMissing.template(format!(
        "kubectl create {kind} {}{}{}",
        quoted(&key.name),
        namespace_flag(&key.namespace),
        literals.concat()
    ))
}

fn add_key(key: &Key, name: &str) -> Remedy {
    let field = if key.kind == Kind::SECRET {
        "stringData"
    } else {
        "data"
    };
    let patch = map! { field => map! { name => "VALUE" } };
    Cure::AddKey.template(format!(
        "kubectl patch {} -p {}",
        remedy::target(key),
        quoted(&patch.to_json())
    ))
}
