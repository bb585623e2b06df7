//! ReplicaSets and DaemonSets that are short of their spec, and what other workloads share with them.
//!
//! Pods are counted here and not read from the status, which stands still while a controller is stopped.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, creation, deployment};
use crate::base::map;
use crate::object::{DaemonSet, Kind, Object, Workload, condition};
use crate::syntax::{namespace_flag, quoted};
use crate::trace::{Actor, Health};

/// For a workload of a snapshot that lacks its dependents. Pods that match its selector may be there all the same.
pub fn without_pods<'a>(
    scene: Scene<'a>,
    workload: &Workload,
    cause: Cause,
    actor: Actor,
) -> Finding<'a> {
    if let Some(message) = condition::find(workload.status(), "ReplicaFailure")["message"].as_str()
    {
        let missing = workload
            .unavailable()
            .max(workload.replicas() - workload.actual_replicas());
        return creation::refused(scene, workload, missing.max(1), message, actor);
    }
    let finding = Finding::of(workload, cause)
        .by(actor)
        .after(scene.selected_by(workload, &workload.selector(), Health::Unready));
    if finding.waits() {
        return finding;
    }
    let (selector, namespace) = (
        quoted(&workload.selector().to_string()),
        namespace_flag(workload.namespace()),
    );
    let look = Cure::Inspect.template(format!("kubectl get all -l {selector}{namespace} -o yaml"));
    finding
        .then_absent(workload.key(), Cause::PodsUnknown)
        .stuck_if(deployment::is_overdue(workload))
        .cured(look)
}

/// The same, if its status says that it is short.
pub fn by_its_status<'a>(
    scene: Scene<'a>,
    set: &Workload,
    ready: i64,
    wanted: i64,
    actor: Actor,
) -> Option<Finding<'a>> {
    (ready < wanted).then(|| without_pods(scene, set, Cause::Short { ready, wanted }, actor))
}

/// How many of a workload's Pods are of each health.
pub fn pod_counts(scene: Scene<'_>, workload: &Object) -> impl Fn(Health) -> i64 {
    move |health| scene.pods(workload, health).len() as i64
}

pub fn held_by_on_delete<'a>(set: &Object, outdated: i64) -> Finding<'a> {
    let roll = remedy::patch(
        set,
        "spec.updateStrategy",
        map! { "type" => "RollingUpdate" },
    );
    Finding::of(set, Cause::OnDelete { outdated })
        .stuck()
        .cured(Cure::RollByItself.by(roll))
}

/// Every Pod is Ready, and some not yet for `minReadySeconds`.
pub fn warming_up<'a>(
    workload: &Workload,
    available: i64,
    wanted: i64,
    actor: Actor,
) -> Option<Finding<'a>> {
    let seconds = workload.min_ready_seconds();
    (seconds > 0 && available < wanted)
        .then(|| Finding::of(workload, Cause::MinReady { seconds }).by(actor))
}

pub fn replica_set<'a>(scene: Scene<'a>, set: &'a Object) -> Option<Finding<'a>> {
    let set = &Workload::of(set)?;
    let actor = if set.kind == Kind::REPLICA_SET {
        Actor::ReplicaSet
    } else {
        Actor::ReplicationController
    };
    let wanted = set.replicas();
    if scene.is_partial(set) {
        return by_its_status(scene, set, set.ready(), wanted, actor);
    }
    let count = pod_counts(scene, set);
    let (ready, active) = (
        count(Health::Fine),
        count(Health::Fine) + count(Health::Unready),
    );
    if active < wanted {
        Some(creation::examine(scene, set, wanted - active, actor))
    } else if active > wanted {
        Some(Finding::awaiting(set, actor))
    } else if ready < wanted {
        Some(
            Finding::of(set, Cause::Short { ready, wanted })
                .after(scene.pods(set, Health::Unready)),
        )
    } else {
        warming_up(set, set.available(), wanted, actor)
    }
}

pub fn daemon_set<'a>(scene: Scene<'a>, set: &'a Object) -> Option<Finding<'a>> {
    let set = &DaemonSet::of(set)?;
    let (actor, wanted) = (Actor::DaemonSet, set.wanted_nodes());
    if scene.is_partial(set) {
        return by_its_status(scene, set, set.ready_nodes(), wanted, actor);
    }
    let count = pod_counts(scene, set);
    let (ready, unsettled) = (
        count(Health::Fine),
        count(Health::Unready) + count(Health::Terminating),
    );
    let outdated = wanted - set.updated_nodes();
    if ready + unsettled < wanted {
        Some(creation::examine(
            scene,
            set,
            wanted - ready - unsettled,
            actor,
        ))
    } else if ready < wanted || count(Health::Unready) > 0 {
        let finding = Finding::of(set, Cause::Short { ready, wanted }).by(actor);
        Some(
            finding
                .after(scene.pods(set, Health::Unready))
                .after(scene.pods(set, Health::Terminating)),
        )
    } else if outdated > 0 && set.is_observed() && !set.is_rolling() {
        Some(held_by_on_delete(set, outdated))
    } else {
        let awaits = (outdated > 0 || !set.is_observed()).then(|| Finding::awaiting(set, actor));
        warming_up(set, set.available_nodes(), wanted, actor).or(awaits)
    }
}
