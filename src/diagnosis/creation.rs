//! A workload whose Pods the API server refuses.

use super::chain::{Finding, that_are};
use super::placement::takes_room;
use super::remedy::{self, kubectl, namespace_flag};
use super::scene::Scene;
use super::{Cause, Cure, Remedy, deployment};
use crate::base::{Time, Value};
use crate::kubectl::quoted;
use crate::object::{Key, Kind, Object, Quantity, Refusal, Workload, condition};
use crate::trace::{Actor, Health, Relation};

/// For a workload that lacks Pods. Only a ReplicaSet keeps a refusal in its status; the others leave an Event.
pub fn examine<'a>(scene: Scene<'a>, workload: &'a Object, missing: i64, actor: Actor) -> Finding<'a> {
    let failure = condition::find(workload.status(), "ReplicaFailure");
    let last_made = || scene.dependents(workload, Kind::POD).map(|(pod, _)| pod.created()).max();
    let event = scene.warning(workload, Some("FailedCreate")).filter(|event| {
        !matches!(workload.kind, Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER)
            && Time::of(&event["lastTimestamp"]) >= last_made()
    });
    if let Some(message) = failure["message"].as_str().or(event.map(|event| event["message"].str())) {
        return refused(scene, workload, missing, message, actor);
    }
    // A snapshot may have no Events, and still a quota that leaves no doubt.
    let lacks = || Finding::of(workload, Cause::Lacks { missing }).by(actor);
    let mut quotas = scene.all(Kind::RESOURCE_QUOTA).filter(|quota| quota.namespace() == workload.namespace());
    let full = quotas.find_map(|quota| {
        over_quota(scene, lacks(), workload, missing, quota, "pods=1").filter(|_| scene.is_as_loaded(workload))
    });
    full.unwrap_or_else(lacks)
}

pub fn refused<'a>(scene: Scene<'a>, workload: &'a Object, missing: i64, message: &str, actor: Actor) -> Finding<'a> {
    let finding = |message: &str| Finding::of(workload, Cause::Refused { missing }).quoting(message).by(actor);
    let still_holds = match Refusal::of(message) {
        Refusal::Quota { name, requested } => {
            let key = workload.sibling(Kind::RESOURCE_QUOTA, name);
            match scene.get(&key) {
                Some(quota) if requested.is_empty() => Some(wants_amounts(scene, finding(message), workload, quota)),
                Some(quota) => over_quota(scene, finding(""), workload, missing, quota, requested),
                None if scene.is_as_loaded(workload) && scene.trace.latest_named(&key, scene.changes).is_none() => {
                    let look = Cure::Inspect.template(format!("kubectl describe {}", remedy::target(&key)));
                    Some(finding(message).then_absent(key, Cause::QuotaUnknown).stuck().cured(look))
                }
                None => None,
            }
        }
        // Every namespace is given this one.
        Refusal::Missing(Kind::SERVICE_ACCOUNT, "default")
            if scene.get(&workload.sibling(Kind::SERVICE_ACCOUNT, "default")).is_none() =>
        {
            Some(finding(message).by(Actor::ServiceAccount))
        }
        Refusal::Missing(kind, name) => {
            let key = workload.sibling(kind, name);
            let create = create(&key, workload);
            scene.get(&key).is_none().then(|| finding("").then_absent(key, Cause::Missing).stuck().cured(create))
        }
        Refusal::Other => Some(finding(message).stuck()),
    };
    match still_holds {
        Some(finding) => finding.cured_by(undo(scene, workload)),
        None => Finding::of(workload, Cause::Retries { missing }).by(actor),
    }
}

fn undo(scene: Scene<'_>, set: &Object) -> Option<Remedy> {
    deployment::undo(scene, scene.controller(set).filter(|owner| owner.kind == Kind::DEPLOYMENT)?, set)
}

/// A controller backs off for up to 17 minutes. Any change to its object makes it try at once.
fn and_retry(workload: &Object) -> String {
    format!(" && {} retry={} --overwrite", kubectl("annotate", workload), quoted(workload.resource_version()))
}

fn create(key: &Key, workload: &Object) -> Remedy {
    let (name, retry) = (quoted(&key.name), and_retry(workload));
    match key.kind {
        Kind::SERVICE_ACCOUNT => Cure::CreateMissing
            .by(format!("kubectl create serviceaccount {name}{}{retry}", namespace_flag(&key.namespace))),
        Kind::PRIORITY_CLASS => {
            Cure::CreateMissing.template(format!("kubectl create priorityclass {name} --value=NUMBER{retry}"))
        }
        kind => Cure::CreateMissing.template(format!("kubectl apply -f {}.yaml{retry}", kind.name().to_uppercase())),
    }
}

fn wants_amounts<'a>(scene: Scene<'a>, finding: Finding<'a>, workload: &Object, quota: &Object) -> Finding<'a> {
    let editable = scene.controller(workload).filter(|owner| owner.kind == Kind::DEPLOYMENT).unwrap_or(workload);
    let set =
        kubectl("set resources", editable) + " --requests=cpu=AMOUNT,memory=AMOUNT --limits=cpu=AMOUNT,memory=AMOUNT";
    finding.then(quota, Cause::QuotaWantsAmounts).stuck().cured(Cure::StateAmounts.template(set))
}

/// None if there is room by now. `requested` is what one Pod takes, such as `pods=1,requests.cpu=500m`.
fn over_quota<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    workload: &Object,
    missing: i64,
    quota: &Object,
    requested: &str,
) -> Option<Finding<'a>> {
    let (mut usage, mut raised) = (Vec::new(), Value::Null);
    for (resource, amount) in requested.split(',').filter_map(|pair| pair.split_once('=')) {
        let (hard, used) = (&quota.spec()["hard"][resource], Quantity::of(&quota.status()["used"][resource]));
        let amount = Quantity::of(&amount.into());
        if hard.exists() && used.millis() + amount.millis() > Quantity::of(hard).millis() {
            usage.push(format!("{resource} {used}/{}", hard.str()));
            let needed = used.millis().saturating_add(amount.millis().saturating_mul(missing.into()));
            raised.set(resource, amount.with_millis(needed).to_string());
        }
    }
    if usage.is_empty() {
        return None;
    }
    let finding = finding.then(quota, Cause::QuotaFull { usage: usage.join(", ").into() });
    // Admission goes by the status, which the quota controller must write first.
    let raise = Cure::RaiseQuota.by(remedy::patch(quota, "spec.hard", raised) + " && sleep 1" + &and_retry(workload));
    // A Pod holds its share until it has stopped, and the quota controller has heard of that.
    let leaving = scene.related(Relation::InNamespace(quota.key().namespace)).filter_map(that_are(Health::Terminating));
    let mut leaving = leaving.filter(|it| it.kind == Kind::POD && takes_room(it)).peekable();
    if leaving.peek().is_some() {
        return Some(finding.after(leaving));
    }
    let pod = workload.new_pod(workload.template());
    if scene.workload_of(&pod).is_some_and(|owner| deployment::is_making_way(scene, owner)) {
        return Some(finding.by(Actor::Deployment));
    }
    let make_way = scene.workload_of(&pod).and_then(|owner| deployment::allow_unavailable(scene, owner, &pod));
    Some(finding.stuck().cured(raise).cured_by(make_way))
}
