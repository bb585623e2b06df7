//! A workload whose Pods the API server refuses.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure, Remedy, extension, quota, undo};
use crate::object::{Event, Key, Kind, Object, Refusal, condition};
use crate::syntax::{namespace_flag, quoted};
use crate::trace::{Actor, Health};

/// For a workload that lacks Pods. Only a ReplicaSet keeps a refusal in its status; the others leave an Event.
pub fn examine<'a>(scene: Scene<'a>, workload: &Object, missing: i64, actor: Actor) -> Finding<'a> {
    let failure = condition::find(workload.status(), "ReplicaFailure");
    let last_made = || {
        scene
            .dependents(workload, Kind::POD)
            .map(|(pod, _)| pod.created())
            .max()
    };
    let event = scene
        .warning(workload, Some("FailedCreate"))
        .filter(|event| {
            !matches!(
                workload.kind,
                Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER
            ) && event.last_seen() >= last_made()
        });
    if let Some(message) = failure["message"].as_str().or(event.map(Event::message)) {
        return refused(scene, workload, missing, message, actor);
    }
    let lacks = || Finding::of(workload, Cause::Lacks { missing }).by(actor);
    if !scene.is_as_loaded(workload) {
        return lacks();
    }
    // A snapshot may have no Events, and still a quota that leaves no doubt.
    let mut quotas = scene.beside(workload, Kind::RESOURCE_QUOTA, Health::Fine);
    quotas
        .find_map(|quota| quota::exceeded(scene, lacks(), workload, missing, quota, "pods=1"))
        .unwrap_or_else(lacks)
}

pub fn refused<'a>(
    scene: Scene<'a>,
    workload: &Object,
    missing: i64,
    message: &str,
    actor: Actor,
) -> Finding<'a> {
    let finding = |message: &str| {
        Finding::of(workload, Cause::Refused { missing })
            .quoting(message)
            .by(actor)
    };
    let still_holds = match Refusal::of(message) {
        Refusal::Quota { name, requested } => {
            let key = workload.sibling(Kind::RESOURCE_QUOTA, name);
            match scene.get(&key) {
                Some(quota) if requested.is_empty() => Some(quota::wants_amounts(
                    scene,
                    finding(message),
                    workload,
                    quota,
                )),
                Some(quota) => {
                    quota::exceeded(scene, finding(""), workload, missing, quota, requested)
                }
                None if scene.is_as_loaded(workload)
                    && scene.trace.latest_named(&key, scene.changes).is_none() =>
                {
                    let look = Cure::Inspect
                        .template(format!("kubectl describe {}", remedy::target(&key)));
                    Some(
                        finding(message)
                            .then_absent(key, Cause::QuotaUnknown)
                            .stuck()
                            .cured(look),
                    )
                }
                None => None,
            }
        }
        // Every namespace is given this one.
        Refusal::Missing(Kind::SERVICE_ACCOUNT, "default")
            if scene
                .get(&workload.sibling(Kind::SERVICE_ACCOUNT, "default"))
                .is_none() =>
        {
            Some(finding(message).by(Actor::ServiceAccount))
        }
        Refusal::Missing(kind, name) => {
            let key = workload.sibling(kind, name);
            let create = create(&key, workload);
            scene.get(&key).is_none().then(|| {
                finding("")
                    .then_absent(key, Cause::Missing)
                    .stuck()
                    .cured(create)
            })
        }
        Refusal::Webhook { name, service } => {
            extension::webhook(scene, finding(message), workload, name, service)
        }
        Refusal::PodSecurity => pod_security(scene, finding(message), workload, message),
        Refusal::Other => Some(finding(message).stuck().cured(remedy::describe(workload))),
    };
    match still_holds {
        Some(finding) => finding.cured_by(way_back(scene, workload)),
        None => Finding::of(workload, Cause::Retries { missing }).by(actor),
    }
}

/// None if the namespace enforces another level by now.
fn pod_security<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    workload: &Object,
    message: &str,
) -> Option<Finding<'a>> {
    const ENFORCE: &str = "pod-security.kubernetes.io/enforce";
    let namespace = scene.get(&Key::new(Kind::NAMESPACE, "", workload.namespace()))?;
    let level = namespace.labels()[ENFORCE].text();
    if level.is_empty() || !message.contains(&format!("PodSecurity \"{level}:")) {
        return scene
            .is_as_loaded(workload)
            .then(|| finding.stuck().cured(remedy::describe(workload)));
    }
    let relax = format!(
        "{} {ENFORCE}=LEVEL --overwrite{}",
        kubectl("label", namespace),
        and_retry(workload)
    );
    Some(
        finding
            .then(namespace, Cause::Enforces { level })
            .stuck()
            .cured(Cure::RelaxSecurity.template(relax)),
    )
}

fn way_back(scene: Scene<'_>, set: &Object) -> Option<Remedy> {
    undo::deployment(
        scene,
        scene
            .controller(set)
            .filter(|owner| owner.kind == Kind::DEPLOYMENT)?,
        set,
    )
}

/// A controller backs off for up to 17 minutes. Any change to its object makes it try at once.
pub fn and_retry(workload: &Object) -> String {
    format!(
        " && {} retry={} --overwrite",
        kubectl("annotate", workload),
        quoted(workload.resource_version())
    )
}

fn create(key: &Key, workload: &Object) -> Remedy {
    let (name, retry) = (quoted(&key.name), and_retry(workload));
    match key.kind {
        Kind::SERVICE_ACCOUNT => Cure::CreateMissing.by(format!(
            "kubectl create serviceaccount {name}{}{retry}",
            namespace_flag(&key.namespace)
        )),
        Kind::PRIORITY_CLASS => Cure::CreateMissing.template(format!(
            "kubectl create priorityclass {name} --value=NUMBER{retry}"
        )),
        kind => Cure::CreateMissing.template(format!(
            "kubectl apply -f {}.yaml{retry}",
            kind.name().to_ascii_uppercase()
        )),
    }
}
