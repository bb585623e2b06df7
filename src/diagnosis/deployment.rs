//! A Deployment that is short of its spec.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure, Remedy, creation, rules, sets};
use crate::object::{Deployment, Kind, Object, Pod, ReplicaSet, Workload, condition};
use crate::trace::{Actor, Health};

pub fn sets_of<'a>(
    scene: Scene<'a>,
    deployment: &Object,
) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
    scene
        .dependents(deployment, Kind::REPLICA_SET)
        .map(|(set, _)| set)
}

pub fn is_new(deployment: &Deployment, set: &Object) -> bool {
    ReplicaSet::of(set).is_some_and(|set| set.has_template_of(deployment))
}

fn size_of(set: &Object) -> i64 {
    ReplicaSet::of(set).map_or(0, |set| set.replicas())
}

pub fn is_overdue(workload: &Object) -> bool {
    condition::find(workload.status(), "Progressing")["reason"].str() == "ProgressDeadlineExceeded"
}

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let deployment = Deployment::of(object)?;
    let wanted = deployment.replicas();
    let progress = condition::find(object.status(), "Progressing");
    let new = sets_of(scene, object).find(|set| is_new(&deployment, set));
    let old = sets_of(scene, object).filter(|set| new.is_none_or(|new| new.uid() != set.uid()));
    let is_partial = scene.is_partial(object);
    let is_rolling_out = match is_partial {
        true => deployment.updated() < deployment.actual_replicas(),
        false => new.is_none() || old.clone().any(|set| size_of(set) > 0),
    };
    let cause = match is_rolling_out {
        true => Cause::Rollout {
            updated: deployment.updated(),
            wanted,
            is_overdue: is_overdue(object),
        },
        false => Cause::Short {
            ready: deployment.ready(),
            wanted,
        },
    };
    if deployment.is_paused() && is_rolling_out {
        return Some(
            Finding::of(object, Cause::Paused)
                .stuck()
                .cured(Cure::Resume.by(kubectl("rollout resume", object))),
        );
    } else if progress["reason"].str() == "ReplicaSetCreateError" && new.is_none() {
        return Some(creation::refused(
            scene,
            object,
            wanted,
            progress["message"].str(),
            Actor::Deployment,
        ));
    } else if is_partial && new.is_none() {
        let is_short = is_rolling_out || deployment.available() < wanted;
        return is_short.then(|| sets::without_pods(scene, &deployment, cause, Actor::Deployment));
    }
    let old_pods = old.flat_map(|set| scene.pods(set, Health::Terminating));
    let mut stopping = old_pods
        .filter(|pod| Pod::of(pod).is_some_and(|pod| !pod.is_finished()))
        .peekable();
    if !deployment.is_rolling()
        && new.is_none_or(|new| size_of(new) == 0)
        && stopping.peek().is_some()
    {
        return Some(
            Finding::of(object, Cause::Recreates)
                .after(stopping)
                .by(Actor::Deployment),
        );
    }
    match new.filter(|new| rules::examine(scene, new).is_some()) {
        Some(new) if object.is_observed() => Some(
            Finding::of(object, cause)
                .after([new])
                .by(Actor::Deployment),
        ),
        _ if is_rolling_out && object.is_observed() => {
            Some(Finding::of(object, cause).by(Actor::Deployment))
        }
        _ if !object.is_observed() || new.is_some_and(|new| size_of(new) != wanted) => {
            Some(Finding::awaiting(object, Actor::Deployment))
        }
        _ => None,
    }
}

/// What must precede a command that changes a workload's template, if that is a paused Deployment.
pub fn resume_first(workload: &Object) -> String {
    if Deployment::of(workload).is_some_and(|deployment| deployment.is_paused()) {
        kubectl("rollout resume", workload) + " && "
    } else {
        String::new()
    }
}

/// For a rollout whose new Pod needs the very room that an old one holds, and which may not give that one up first.
pub fn allow_unavailable(scene: Scene<'_>, workload: &Object, pod: &Pod) -> Option<Remedy> {
    let deployment = Deployment::of(workload)?;
    let is_deadlocked = deployment.is_rolling() && deployment.max_unavailable() == 0;
    let requests = |set: &Object| {
        Workload::of(set)
            .map(|set| set.new_pod(set.template()).requests())
            .unwrap_or_default()
    };
    let makes_way = |set: &Object| {
        let (freed, needed) = (
            requests(set),
            scene.controller(pod).map(requests).unwrap_or_default(),
        );
        !is_new(&deployment, set)
            && size_of(set) > 0
            && needed
                .iter()
                .all(|(name, amount)| freed.get(name) >= Some(amount))
    };
    let patch = || remedy::patch(workload, "spec.strategy.rollingUpdate.maxUnavailable", 1);
    (is_deadlocked && sets_of(scene, workload).any(makes_way))
        .then(|| Cure::AllowUnavailable.by(patch()))
}

/// Whether a rollout is about to stop an old Pod, and so to free its room.
pub fn is_making_way(scene: Scene<'_>, workload: &Object) -> bool {
    let Some(deployment) = Deployment::of(workload) else {
        return false;
    };
    if !deployment.is_rolling() || deployment.is_paused() {
        return false;
    }
    let (mut old, mut serving) = (0, 0);
    for set in sets_of(scene, workload) {
        if scene.is_partial(set) {
            return false;
        }
        let count = sets::pod_counts(scene, set);
        match is_new(&deployment, set) {
            true => serving += count(Health::Fine),
            false => old += count(Health::Fine) + count(Health::Unready),
        }
    }
    old > 0 && old + serving > deployment.replicas() - deployment.max_unavailable()
}
