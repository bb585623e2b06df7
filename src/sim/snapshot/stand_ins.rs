//! Stand-ins for what a snapshot's objects need and it lacks. Each is marked, and has no more than they tell of it.

use super::{holds, lacks_nodes, pods_of};
use crate::apiserver::{Connection, Host, as_held};
use crate::base::{Value, list, map};
use crate::object::{
    Claim, DaemonSet, Key, Kind, Object, Pod, Refusal, STAND_IN, Service, Workload, condition,
};
use crate::sim::{ControlPlane, NodeSpec};
use crate::trace::Actor;

/// Where new Pods go if the snapshot names no node at all.
const ANY_NODE: &str = "unknown-node";

/// Unless the name is taken.
pub fn put(plane: &mut ControlPlane, mut object: Object) {
    if object.name().is_empty() || holds(plane, &object.key()) {
        return;
    }
    object.annotate(STAND_IN, "true");
    let identity = map! { "uid" => plane.host.new_uid(Actor::ApiServer), "resourceVersion" => "1" };
    object["metadata"].extend(&identity);
    if matches!(object.kind, Kind::CLAIM | Kind::VOLUME) {
        plane
            .host
            .trace
            .snapshot
            .partial
            .insert(object.uid(), vec![Actor::VolumeBinder]);
    }
    plane.restore(as_held(&object).unwrap_or(object));
}

/// A definition that takes any content. The plural is a guess, by the rules of English.
pub fn definition_for(group: &str, version: &str, kind: &str, is_namespaced: bool) -> Object {
    let singular = kind.to_lowercase();
    let plural = match singular
        .strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
    {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"]
            .iter()
            .any(|end| singular.ends_with(end)) =>
        {
            format!("{singular}es")
        }
        None => format!("{singular}s"),
    };
    let schema = map! { "openAPIV3Schema" => map! { "type" => "object", "x-kubernetes-preserve-unknown-fields" => true } };
    let served = map! {
        "name" => version, "served" => true, "storage" => true, "schema" => schema, "subresources" => map! { "status" => map! {} },
    };
    let names = map! { "kind" => kind, "plural" => &plural, "singular" => singular };
    let scope = if is_namespaced {
        "Namespaced"
    } else {
        "Cluster"
    };
    Object::new(&Key::new(Kind::CRD, "", &format!("{plural}.{group}")))
        .with("spec", map! { "group" => group, "names" => &names, "scope" => scope, "versions" => list![served] })
        .with("status", map! { "acceptedNames" => names, "storedVersions" => list![version] })
        .with("status.conditions", list![map! { "type" => "Established", "status" => "True" }])
}

pub fn put_namespaces(plane: &mut ControlPlane, objects: &[Object]) {
    for object in objects {
        let key = Key::new(Kind::NAMESPACE, "", object.namespace());
        if !holds(plane, &key) {
            put(
                plane,
                Object::new(&key)
                    .with("spec.finalizers", list!["kubernetes"])
                    .with("status.phase", "Active"),
            );
        }
    }
}

pub fn put_the_rest(plane: &mut ControlPlane, objects: &[Object]) {
    let absent: Vec<Key> = objects.iter().filter_map(said_to_be_absent).collect();
    for object in objects {
        for needed in needs_of(plane, object) {
            if !absent.contains(&needed.key()) {
                put(plane, needed);
            }
        }
    }
    let namespaces = plane
        .store()
        .list(Kind::NAMESPACE, "")
        .filter(|namespace| !namespace.is_terminating());
    for (uid, name) in namespaces
        .map(|namespace| (namespace.uid(), namespace.key().name))
        .collect::<Vec<_>>()
    {
        put(
            plane,
            Object::new(&Key::new(Kind::SERVICE_ACCOUNT, &name, "default")),
        );
        plane
            .host
            .trace
            .snapshot
            .partial
            .entry(uid)
            .or_default()
            .push(Actor::RootCertificate);
    }
    if lacks_nodes(plane) {
        put(plane, node(plane, ANY_NODE));
    }
}

/// What a controller or the scheduler looked for in the snapshot's own cluster, and did not find.
fn said_to_be_absent(object: &Object) -> Option<Key> {
    let message = match object.kind {
        Kind::EVENT if object["reason"].str() == "FailedCreate" => &object["message"],
        Kind::POD => &condition::find(object.status(), "PodScheduled")["message"],
        _ => &condition::find(object.status(), "ReplicaFailure")["message"],
    };
    match Refusal::of(message.str()) {
        Refusal::Missing(kind, name) => Some(object.sibling(kind, name)),
        Refusal::Webhook { service, .. } => service,
        _ => None,
    }
}

fn node(plane: &ControlPlane, name: &str) -> Object {
    NodeSpec {
        name: name.into(),
        ..NodeSpec::default()
    }
    .registration(plane.now())
}

fn needs_of(plane: &ControlPlane, object: &Object) -> Vec<Object> {
    let mut needs = Vec::new();
    if object.kind == Kind::CLAIM {
        needs.extend(volume_of(object).filter(|_| object.phase() == "Bound"));
    }
    let services = object["webhooks"]
        .items()
        .iter()
        .map(|webhook| webhook.at("clientConfig.service"));
    needs.extend(
        services
            .filter(|service| service.exists())
            .map(|service| Object::new(&Service::key_in(service))),
    );
    let Some(spec) = object.kind.pod_spec_path().map(|path| object.at(path)) else {
        return needs;
    };
    let lacking = |kind: Kind, field: &str| {
        let key = object.sibling(kind, spec[field].as_str()?);
        (!holds(plane, &key)).then(|| Object::new(&key))
    };
    needs.extend(lacking(Kind::SERVICE_ACCOUNT, "serviceAccountName"));
    needs.extend(
        lacking(Kind::PRIORITY_CLASS, "priorityClassName")
            .map(|it| it.with("value", spec["priority"].int())),
    );
    needs.extend(
        lacking(Kind::RUNTIME_CLASS, "runtimeClassName").map(|it| it.with("handler", "unknown")),
    );
    needs.extend(lacking(Kind::NODE, "nodeName").map(|it| node(plane, it.name())));
    let mut user = Pod::named(object, object.name());
    user.set("spec", spec);
    let is_named = |key: &Key| {
        object.kind == Kind::POD || !key.name.starts_with(&format!("{}-", object.name()))
    };
    for key in user
        .claims()
        .filter(|key| !holds(plane, key) && is_named(key))
    {
        let claim = bound_claim(&key);
        needs.extend(volume_of(&claim).into_iter().chain([claim]));
    }
    needs.extend(present_revision(plane, object));
    needs
}

fn bound_claim(key: &Key) -> Object {
    let (modes, size) = (
        list!["ReadWriteOnce"],
        map! { "requests" => map! { "storage" => "1" } },
    );
    let volume = format!("unknown-{}-{}", key.namespace, key.name);
    Object::new(key)
        .with(
            "metadata.annotations",
            map! { Claim::BIND_COMPLETED => "yes" },
        )
        .with("metadata.finalizers", list![Claim::PROTECTION])
        .with(
            "spec",
            map! { "accessModes" => modes, "resources" => size, "volumeName" => volume },
        )
        .with("status.phase", "Bound")
}

fn volume_of(claim: &Object) -> Option<Object> {
    let spec = map! {
        "accessModes" => &claim.spec()["accessModes"], "capacity" => claim.spec().at("resources.requests"),
        "claimRef" => claim.reference(), "storageClassName" => &claim.spec()["storageClassName"],
    };
    Some(
        Object::new(&Claim::of(claim)?.volume()?)
            .with("spec", spec)
            .with("status.phase", "Bound"),
    )
}

/// Without it the controller would hash the template anew, and replace every Pod.
fn present_revision(plane: &ControlPlane, owner: &Object) -> Option<Object> {
    let owner = &Workload::of(owner)?;
    let mut labels = owner.template_labels().clone();
    let name = match owner.kind {
        _ if !owner.is_observed() => return None,
        Kind::STATEFUL_SET => owner.status()["updateRevision"].as_str()?.to_owned(),
        Kind::DAEMON_SET => {
            let generation = owner.annotation(DaemonSet::TEMPLATE_GENERATION);
            let pod = pods_of(plane, owner)
                .find(|pod| pod.labels()[DaemonSet::GENERATION_LABEL].as_str() == generation)?;
            labels.set(DaemonSet::HASH_LABEL, &pod.labels()[DaemonSet::HASH_LABEL]);
            format!("{}-{}", owner.name(), labels[DaemonSet::HASH_LABEL].str())
        }
        _ => return None,
    };
    let template: Value = owner.template().clone().with("$patch", "replace");
    let revision = Object::new(&owner.sibling(Kind::CONTROLLER_REVISION, &name))
        .with("metadata.labels", labels)
        .with("metadata.ownerReferences", list![owner.as_controller()])
        .with("revision", owner.generation())
        .with("data.spec.template", template);
    Some(revision)
}
