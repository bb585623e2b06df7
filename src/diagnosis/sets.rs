//! ReplicaSets, StatefulSets and DaemonSets that are short of their spec.
//!
//! Pods are counted here and not read from the status, which stands still while a controller is stopped.

use super::chain::{Finding, that_are};
use super::remedy::{self, namespace_flag};
use super::scene::Scene;
use super::{Cause, Cure, creation};
use crate::base::map;
use crate::kubectl::quoted;
use crate::object::{DaemonSet, Kind, Object, StatefulSet, Workload, condition};
use crate::trace::{Actor, Health, Relation};

/// For a workload of a snapshot that lacks its dependents. Pods that match its selector may be there all the same.
pub fn without_pods<'a>(scene: Scene<'a>, workload: &'a Object, cause: Cause, actor: Actor) -> Finding<'a> {
    if let Some(message) = condition::find(workload.status(), "ReplicaFailure")["message"].as_str() {
        let missing = workload.count("unavailableReplicas").max(workload.replicas() - workload.count("replicas"));
        return creation::refused(scene, workload, missing.max(1), message, actor);
    }
    let selector = workload.selector();
    let unready = scene.related(Relation::InNamespace(workload.key().namespace)).filter_map(that_are(Health::Unready));
    let mut unready = unready.filter(|pod| selector.matches(pod.labels())).peekable();
    let is_overdue = condition::find(workload.status(), "Progressing")["reason"].str() == "ProgressDeadlineExceeded";
    let finding = Finding::of(workload, cause).by(actor);
    if unready.peek().is_some() {
        return finding.after(unready);
    }
    let (selector, namespace) = (quoted(&selector.to_string()), namespace_flag(workload.namespace()));
    let look = Cure::Inspect.template(format!("kubectl get all -l {selector}{namespace} -o yaml"));
    finding.then_absent(workload.key(), Cause::PodsUnknown).stuck_if(is_overdue).cured(look)
}

/// How many of a workload's Pods are of each health.
fn census(scene: Scene<'_>, workload: &Object) -> impl Fn(Health) -> i64 + use<> {
    let mut counts = [0; 4];
    scene.dependents(workload, Kind::POD).for_each(|(_, health)| counts[health as usize] += 1);
    move |health| counts[health as usize]
}

fn pods<'a>(scene: Scene<'a>, workload: &Object, health: Health) -> impl Iterator<Item = &'a Object> + use<'a> {
    scene.dependents(workload, Kind::POD).filter_map(that_are(health))
}

/// Every Pod is Ready, and some not yet for `minReadySeconds`.
fn warming_up<'a>(workload: &Object, available: i64, wanted: i64, actor: Actor) -> Option<Finding<'a>> {
    let seconds = workload.min_ready_seconds();
    (seconds > 0 && available < wanted).then(|| Finding::of(workload, Cause::MinReady { seconds }).by(actor))
}

pub fn replica_set<'a>(scene: Scene<'a>, set: &'a Object) -> Option<Finding<'a>> {
    let actor = if set.kind == Kind::REPLICA_SET { Actor::ReplicaSet } else { Actor::ReplicationController };
    let wanted = set.replicas();
    if scene.is_partial(set) {
        let ready = set.count("readyReplicas");
        return (ready < wanted).then(|| without_pods(scene, set, Cause::Short { ready, wanted }, actor));
    }
    let count = census(scene, set);
    let (ready, active) = (count(Health::Fine), count(Health::Fine) + count(Health::Unready));
    if active < wanted {
        Some(creation::examine(scene, set, wanted - active, actor))
    } else if active > wanted {
        Some(Finding::awaiting(set, actor))
    } else if ready < wanted {
        Some(Finding::of(set, Cause::Short { ready, wanted }).after(pods(scene, set, Health::Unready)))
    } else {
        warming_up(set, set.count("availableReplicas"), wanted, actor)
    }
}

pub fn stateful_set<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let (set, actor, wanted) = (StatefulSet::from(object), Actor::StatefulSet, object.replicas());
    if scene.is_partial(object) {
        let ready = object.count("readyReplicas");
        return (ready < wanted).then(|| without_pods(scene, object, Cause::Short { ready, wanted }, actor));
    }
    let count = census(scene, object);
    let (ready, unsettled) =
        (count(Health::Fine), count(Health::Unready) + count(Health::Ended) + count(Health::Terminating));
    if ready != wanted || unsettled > 0 {
        return Some(ordinals(scene, object, ready));
    }
    let (outdated, partition) = (wanted - object.count("updatedReplicas"), set.partition().unwrap_or(0));
    let held = |cause, cure: Cure, path, value| {
        Finding::of(object, cause).stuck().cured(cure.by(remedy::patch(object, path, value)))
    };
    let is_held = object.status()["currentRevision"] != object.status()["updateRevision"] && outdated > 0;
    warming_up(object, object.count("availableReplicas"), wanted, actor).or_else(|| match () {
        () if !object.is_observed() => Some(Finding::awaiting(object, actor)),
        () if !is_held => None,
        () if !set.is_rolling() => Some(held(
            Cause::OnDelete { outdated },
            Cure::RollByItself,
            "spec.updateStrategy",
            map! { "type" => "RollingUpdate" },
        )),
        () if outdated <= partition => {
            let cause = Cause::Partition { partition, outdated };
            Some(held(cause, Cure::LowerPartition, "spec.updateStrategy.rollingUpdate.partition", 0.into()))
        }
        () => Some(Finding::awaiting(object, actor)),
    })
}

/// Under OrderedReady, the lowest ordinal that is not in order holds up all the others.
fn ordinals<'a>(scene: Scene<'a>, object: &'a Object, ready: i64) -> Finding<'a> {
    let (set, actor) = (StatefulSet::from(object), Actor::StatefulSet);
    let range = set.ordinals();
    let (mut present, mut lowest) = (vec![false; set.replicas() as usize], None::<(i64, &Object)>);
    for (pod, health) in scene.dependents(object, Kind::POD) {
        let Some(ordinal) = set.ordinal_of(pod) else { continue };
        if range.contains(&ordinal) {
            present[(ordinal - range.start) as usize] = true;
        }
        if health != Health::Fine && lowest.is_none_or(|(known, _)| ordinal < known) {
            lowest = Some((ordinal, pod));
        }
    }
    let gap = present.iter().position(|is_there| !is_there).map(|gap| range.start + gap as i64);
    let short = Finding::of(object, Cause::Short { ready, wanted: set.replicas() }).by(actor);
    match (lowest, gap) {
        (Some((ordinal, pod)), gap) if set.is_ordered() && gap.is_none_or(|gap| ordinal < gap) => {
            Finding::of(object, Cause::Ordinal { pod: pod.key().name }).after([pod]).by(actor)
        }
        (_, Some(gap)) => {
            let name = set.pod_name(gap);
            let claims = set.claim_templates().iter().filter_map(|template| {
                scene.get(&object.sibling(Kind::CLAIM, &format!("{}-{name}", template.at("metadata.name").str())))
            });
            let mut leaving = claims.filter(|claim| claim.is_terminating()).peekable();
            match scene.get(&object.sibling(Kind::POD, &name)) {
                Some(other) if other.is_terminating() => short.after([other]),
                Some(other) if other.controller().is_none() && object.selector().matches(other.labels()) => short,
                Some(other) => {
                    short.then(other, Cause::NameTaken).stuck().cured(Cure::FreeName.by(remedy::delete(other)))
                }
                None if leaving.peek().is_some() => short.after(leaving),
                None => creation::examine(
                    scene,
                    object,
                    present.iter().filter(|is_there| !**is_there).count() as i64,
                    actor,
                ),
            }
        }
        (Some(_), None) => {
            short.after(pods(scene, object, Health::Unready)).after(pods(scene, object, Health::Terminating))
        }
        (None, None) => Finding::awaiting(object, actor),
    }
}

pub fn daemon_set<'a>(scene: Scene<'a>, set: &'a Object) -> Option<Finding<'a>> {
    let (actor, wanted) = (Actor::DaemonSet, set.count("desiredNumberScheduled"));
    if scene.is_partial(set) {
        let ready = set.count("numberReady");
        return (ready < wanted).then(|| without_pods(scene, set, Cause::Short { ready, wanted }, actor));
    }
    let count = census(scene, set);
    let (ready, unsettled) = (count(Health::Fine), count(Health::Unready) + count(Health::Terminating));
    let outdated = wanted - set.count("updatedNumberScheduled");
    if ready + unsettled < wanted {
        Some(creation::examine(scene, set, wanted - ready - unsettled, actor))
    } else if ready < wanted || count(Health::Unready) > 0 {
        let finding = Finding::of(set, Cause::Short { ready, wanted }).by(actor);
        Some(finding.after(pods(scene, set, Health::Unready)).after(pods(scene, set, Health::Terminating)))
    } else if outdated > 0 && set.is_observed() && !DaemonSet::from(set).is_rolling() {
        let roll = remedy::patch(set, "spec.updateStrategy", map! { "type" => "RollingUpdate" });
        Some(Finding::of(set, Cause::OnDelete { outdated }).stuck().cured(Cure::RollByItself.by(roll)))
    } else {
        let awaits = (outdated > 0 || !set.is_observed()).then(|| Finding::awaiting(set, actor));
        warming_up(set, set.count("numberAvailable"), wanted, actor).or(awaits)
    }
}
