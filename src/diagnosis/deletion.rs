//! An object that has been deleted, and is still there.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::{Scene, that_are};
use super::{Cause, Cure, Remedy, extension, node, storage};
use crate::base::Time;
use crate::object::{
    Claim, Definition, FOREGROUND_DELETION, Job, Key, Kind, Namespace, ORPHAN, Object, Volume,
    condition, node_name_of,
};
use crate::syntax::{namespace_flag, quoted};
use crate::trace::{Actor, Health, Relation};

/// The finalizer in a namespace's spec that the namespace controller removes.
const EMPTIES_NAMESPACE: &str = "kubernetes";
const DISCOVERY_FAILURE: &str = "NamespaceDeletionDiscoveryFailure";

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Finding<'a> {
    if object.kind == Kind::POD && object.deletion_grace_seconds() > Some(0) {
        return stopping(scene, object);
    } else if Namespace::of(object)
        .is_some_and(|namespace| !namespace.content_finalizers().is_empty())
    {
        return namespace(scene, object);
    }
    // One that nobody removes holds the object whatever the others do, but theirs is the deeper story.
    let known = object
        .finalizers()
        .strings()
        .find_map(|name| known_finalizer(scene, object, name));
    known.unwrap_or_else(|| match object.finalizers().strings().next() {
        Some(name) => Finding::of(object, Cause::Finalizer { name: name.into() })
            .stuck()
            .cured(remedy::remove_finalizer(object, name)),
        None => Finding::awaiting(object, Actor::ApiServer),
    })
}

fn awaits_clean_up<'a>(object: &Object, finalizer: &str, actor: Actor) -> Finding<'a> {
    Finding::of(
        object,
        Cause::CleansUp {
            name: finalizer.into(),
            actor,
        },
    )
    .by(actor)
}

fn known_finalizer<'a>(scene: Scene<'a>, object: &'a Object, name: &str) -> Option<Finding<'a>> {
    let cleans_up = |actor| awaits_clean_up(object, name, actor);
    Some(match name {
        FOREGROUND_DELETION => foreground(scene, object),
        ORPHAN => cleans_up(Actor::Collector),
        Claim::PROTECTION if object.kind == Kind::CLAIM => storage::claim_in_use(scene, object)
            .unwrap_or_else(|| cleans_up(Actor::ClaimProtection)),
        Volume::PROTECTION if object.kind == Kind::VOLUME => storage::volume_in_use(scene, object)
            .unwrap_or_else(|| cleans_up(Actor::VolumeProtection)),
        Job::TRACKING if object.kind == Kind::POD && !scene.is_as_loaded(object) => {
            cleans_up(Actor::Job)
        }
        Definition::CLEANUP if object.kind == Kind::CRD => {
            let instances = scene.all(Definition(object).kind()?);
            Finding::of(
                object,
                Cause::Instances {
                    count: instances.clone().count(),
                },
            )
            .after(instances)
            .by(Actor::ApiServer)
        }
        _ => {
            let operated = scene
                .operator_of(object)
                .filter(|it| it.finalizer.as_deref() == Some(name))?;
            let actor = Actor::operator(&operated.operator);
            cleans_up(actor).cured_by(
                scene
                    .stopped_process(actor)
                    .map(|_| remedy::remove_finalizer(object, name)),
            )
        }
    })
}

fn foreground<'a>(scene: Scene<'a>, owner: &'a Object) -> Finding<'a> {
    let blockers = scene.related(Relation::Blocks(owner.uid()));
    let stop_waiting =
        Cure::StopWaiting.by(kubectl("delete", owner) + " --cascade=background --wait=false");
    match blockers.clone().count() {
        0 if scene.is_as_loaded(owner)
            && !scene.was_loaded_with(Relation::OwnedBy(owner.uid())) =>
        {
            let look = format!(
                "kubectl get all,pvc,configmaps,secrets{} -o yaml",
                namespace_flag(owner.namespace())
            );
            Finding::of(owner, Cause::DependentsUnknown)
                .stuck()
                .cured_by([Cure::Inspect.template(look), stop_waiting])
        }
        0 => awaits_clean_up(owner, FOREGROUND_DELETION, Actor::Collector),
        count => Finding::of(owner, Cause::Dependents { count })
            .after(blockers.filter_map(that_are(Health::Terminating)))
            .by(Actor::Collector)
            .cured(stop_waiting),
    }
}

fn force_delete(pod: &Object) -> Remedy {
    Cure::ForceDelete.by(kubectl("delete", pod) + " --grace-period=0 --force --wait=false")
}

/// Only its kubelet can say that a Pod has stopped.
fn stopping<'a>(scene: Scene<'a>, pod: &'a Object) -> Finding<'a> {
    let (name, deadline) = (node_name_of(pod), pod.deletion_deadline());
    let unconfirmed = Finding::of(
        pod,
        Cause::Unconfirmed {
            deadline: deadline.map(Time::stamp).unwrap_or_default().into(),
        },
    );
    let finding = match scene.node(name) {
        None => unconfirmed
            .then_absent(Key::new(Kind::NODE, "", name), Cause::NodeGone)
            .by(Actor::PodCollector),
        Some(node) if node::is_retired(node) => {
            unconfirmed.then(node, Cause::Lost).by(Actor::PodCollector)
        }
        Some(node) if node::is_out(scene, node) => node::blame(scene, unconfirmed, node),
        Some(_) if scene.is_as_loaded(pod) => unconfirmed
            .by(Actor::Kubelet)
            .stuck_if(deadline.is_some_and(|due| due < scene.trace.snapshot.clock)),
        Some(_) => Finding::of(
            pod,
            Cause::Grace {
                seconds: pod.deletion_grace_seconds().unwrap_or_default(),
            },
        )
        .by(Actor::Kubelet),
    };
    finding.cured(force_delete(pod))
}

fn namespace<'a>(scene: Scene<'a>, namespace: &'a Object) -> Finding<'a> {
    let finalizers = Namespace::of(namespace)
        .map(|it| it.content_finalizers().clone())
        .unwrap_or_default();
    if !finalizers.contains(EMPTIES_NAMESPACE) {
        let finding = Finding::of(
            namespace,
            Cause::Finalizer {
                name: finalizers[0].text(),
            },
        );
        return finding.stuck().cured(finalize(namespace));
    }
    let content = scene.related(Relation::InNamespace(namespace.key().name));
    let leaving = content.clone().filter_map(that_are(Health::Terminating));
    let undiscoverable =
        Finding::of(namespace, Cause::Undiscoverable).after(extension::unavailable_apis(scene));
    if undiscoverable.waits() && condition::holds(namespace.status(), DISCOVERY_FAILURE) {
        return undiscoverable.by(Actor::Namespace);
    } else if scene.trace.snapshot.keeps_from(Actor::Namespace, namespace)
        && leaving.clone().next().is_none()
    {
        return by_its_conditions(namespace);
    }
    let finding = match content.filter(|(object, _)| !object.is_stand_in()).count() {
        0 => awaits_clean_up(namespace, EMPTIES_NAMESPACE, Actor::Namespace),
        count => Finding::of(namespace, Cause::Content { count }).by(Actor::Namespace),
    };
    finding.after(leaving)
}

/// For a namespace of a snapshot that lacks what is left in it.
fn by_its_conditions<'a>(namespace: &Object) -> Finding<'a> {
    let held = namespace
        .conditions()
        .items()
        .iter()
        .filter(|it| it["status"].str() == "True");
    let look = if held.clone().any(|it| it["type"].str() == DISCOVERY_FAILURE) {
        "kubectl get apiservices".into()
    } else {
        let name = quoted(namespace.name());
        format!(
            "kubectl get -n {name} -o yaml $(kubectl api-resources --verbs=list --namespaced -o name | paste -sd, -)"
        )
    };
    let finding = awaits_clean_up(namespace, EMPTIES_NAMESPACE, Actor::Namespace);
    let finding = held.fold(finding, |finding, condition| {
        finding.quoting(condition["message"].str())
    });
    finding
        .stuck()
        .cured_by([Cure::Inspect.template(look), finalize(namespace)])
}

fn finalize(namespace: &Object) -> Remedy {
    let name = quoted(namespace.name());
    Cure::FinalizeNamespace.template(format!(
        "kubectl get namespace {name} -o json | jq '.spec.finalizers = []' | kubectl replace --raw /api/v1/namespaces/{name}/finalize -f -"
    ))
}
