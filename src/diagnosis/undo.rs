//! The way back from a template that is at fault. It is offered only while a rollout is the cause, and only to a
//! revision that is not known to be broken too.

use super::deployment::{is_new, resume_first, sets_of};
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cure, Remedy};
use crate::base::Time;
use crate::base::time::seconds;
use crate::object::{Deployment, Kind, Object, ReplicaSet, StatefulSet, condition};
use crate::trace::{Health, Relation};

/// A Pod that crashes is Ready for a moment each time, so a bad rollout can finish. It is blamed for so many seconds.
const AFTERMATH: i64 = 600;

pub fn way_back(scene: Scene<'_>, pod: &Object) -> Option<Remedy> {
    let Some(workload) = scene.workload_of(pod) else {
        return pod
            .controller()
            .is_none()
            .then(|| Cure::Withdraw.by(remedy::delete(pod)));
    };
    match workload.kind {
        Kind::DEPLOYMENT => deployment(scene, workload, scene.controller(pod)?),
        Kind::STATEFUL_SET => stateful_set(scene, &StatefulSet::of(workload)?, pod),
        Kind::DAEMON_SET => daemon_set(scene, workload, pod),
        Kind::JOB => Some(Cure::Withdraw.by(remedy::delete(workload))),
        _ => None,
    }
}

fn undo_to(workload: &Object, revision: i64) -> String {
    format!(
        "{} --to-revision={revision}",
        kubectl("rollout undo", workload)
    )
}

/// From the ReplicaSet at fault to the latest that still serves, or else to the latest that did.
pub fn deployment(scene: Scene<'_>, deployment: &Object, faulty: &Object) -> Option<Remedy> {
    let deployment = &Deployment::of(deployment)?;
    let progress = condition::find(deployment.status(), "Progressing");
    let is_recent = Time::of(&progress["lastUpdateTime"])
        .is_some_and(|done| scene.now() < done + seconds(AFTERMATH));
    let is_sound = |pod: &Object| {
        scene
            .restarted_pods(faulty)
            .iter()
            .all(|restarted| restarted.uid() != pod.uid())
    };
    let is_the_cause = progress["reason"].str() != "NewReplicaSetAvailable"
        || is_recent && !scene.pods(faulty, Health::Fine).any(is_sound);
    if !is_new(deployment, faulty) || !is_the_cause {
        return None;
    }
    let has_worked = |set: &ReplicaSet| {
        let has_broken_pods = scene.pods(set, Health::Unready).len() > 0;
        set.available() > 0
            || !has_broken_pods && (scene.has_snapshot() || scene.has_ever_served(set))
    };
    let others = sets_of(scene, deployment)
        .filter(|set| set.uid() != faulty.uid())
        .filter_map(ReplicaSet::of);
    let target = others
        .filter(has_worked)
        .max_by_key(|set| (set.available() > 0, set.revision()))?;
    Some(Cure::Undo.by(resume_first(deployment) + &undo_to(deployment, target.revision())))
}

/// It waits for a broken Pod to become Ready before it replaces it, even with a good template.
fn stateful_set(scene: Scene<'_>, set: &StatefulSet, pod: &Object) -> Option<Remedy> {
    let (current, update) = (set.current_revision(), set.update_revision());
    if pod.labels()[StatefulSet::REVISION_LABEL].str() != update {
        let is_held_back = set.ordinal_of(pod) < set.partition();
        return (set.is_observed() && !is_held_back)
            .then(|| Cure::ReplacePod.by(remedy::delete(pod)));
    }
    let has_worked = scene.has_snapshot() || scene.has_ever_served(set);
    let revision = scene
        .get(&set.sibling(Kind::CONTROLLER_REVISION, current))
        .filter(|_| current != update && has_worked)?;
    Some(Cure::UndoAndDelete.by(format!(
        "{} && {}",
        undo_to(set, revision["revision"].int()),
        remedy::delete(pod)
    )))
}

/// To the revision of a Pod that still serves.
fn daemon_set(scene: Scene<'_>, set: &Object, pod: &Object) -> Option<Remedy> {
    let hash = |object: &Object| object.labels()[StatefulSet::REVISION_LABEL].text();
    let serving = scene
        .pods(set, Health::Fine)
        .map(hash)
        .find(|other| *other != hash(pod))?;
    let revisions = scene.members(
        Relation::OwnedBy(set.uid()),
        Kind::CONTROLLER_REVISION,
        Health::Fine,
    );
    let number = |wanted| {
        revisions
            .clone()
            .find(|revision| hash(revision) == wanted)
            .map(|revision| revision["revision"].int())
    };
    let target = number(serving).filter(|target| Some(*target) < number(hash(pod)))?;
    Some(Cure::Undo.by(undo_to(set, target)))
}
