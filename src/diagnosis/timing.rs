//! How long a remedy takes to act. A step ends after two quiet seconds, and many controllers are quiet for longer.

use super::scene::Scene;
use super::search::Visit;
use super::{Cause, Cure};
use crate::object::{DaemonSet, Key, Kind, Object, Pod, Workload};

/// Longer than any controller's round: the Pod collector's 20 s, the binder's 15 s, a Lease's 15 s.
const LONGEST_ROUND: i64 = 30;
/// A rollout that a quota only just allows is refused again for each old Pod that has yet to stop.
const LONGEST_BACKOFF: i64 = 1000;
const LONGEST_WAIT: i64 = 3600;

/// In seconds of cluster time, for a remedy of the chain along this path.
pub fn seconds_to_act(scene: Scene<'_>, path: &[&Visit<'_>], cure: Cure) -> i64 {
    let objects = || path.iter().map(|visit| visit.object);
    // The namespace controller looks again after half of a Pod's grace period.
    let awaits_grace = scene.played.scenario.has_slow_images
        || objects().any(|object| empties_namespace(scene, object));
    let ends_a_deletion = matches!(
        cure,
        Cure::RemoveFinalizer | Cure::StopWaiting | Cure::ForceDelete
    ) && objects().all(Object::is_terminating);
    if ends_a_deletion && !awaits_grace {
        return 0;
    }
    let mut links = path.iter().flat_map(|visit| &visit.finding.links);
    let backs_off =
        cure != Cure::Undo && links.any(|link| matches!(link.cause, Cause::QuotaFull { .. }));
    let pause = if backs_off {
        LONGEST_BACKOFF
    } else {
        LONGEST_ROUND
    };
    let rollout = objects()
        .map(|object| seconds_to_replace_pods(object, awaits_grace))
        .max()
        .unwrap_or(0);
    pause.saturating_add(rollout).clamp(pause, LONGEST_WAIT)
}

fn empties_namespace(scene: Scene<'_>, object: &Object) -> bool {
    let name = if object.kind == Kind::NAMESPACE {
        object.name()
    } else {
        object.namespace()
    };
    scene
        .get(&Key::new(Kind::NAMESPACE, "", name))
        .is_some_and(Object::is_terminating)
}

/// At worst, one after another.
fn seconds_to_replace_pods(object: &Object, awaits_grace: bool) -> i64 {
    let workload = Workload::of(object);
    let pod = Pod::of(object).or_else(|| workload.as_ref().map(|it| it.new_pod(it.template())));
    let grace = pod
        .filter(|_| awaits_grace)
        .map_or(0, |pod| pod.grace_period_seconds());
    let (replicas, min_ready) =
        workload.map_or((0, 0), |it| (it.replicas(), it.min_ready_seconds()));
    let pods = DaemonSet::of(object)
        .map_or(replicas, |set| set.wanted_nodes())
        .max(1);
    pods.saturating_mul(grace.saturating_add(min_ready))
}
