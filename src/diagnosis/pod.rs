//! A Pod that is not Ready.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure, Remedy, deployment, node, placement};
use crate::base::time::seconds;
use crate::kubectl::quoted;
use crate::object::{Key, Kind, Object, Pod, StatefulSet, Workload, condition};
use crate::trace::{Actor, Halted};

/// A snapshot's Pod that has been starting for more seconds than this is taken to be stuck.
const LONGEST_START: i64 = 300;

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let pod = Pod::from(object);
    if pod.is_finished() || pod.is_ready() {
        return None;
    } else if pod.node().is_empty() {
        return Some(placement::examine(scene, object));
    }
    let on_node = Finding::of(
        object,
        Cause::OnNode {
            node: pod.node().into(),
        },
    );
    Some(match scene.node(pod.node()) {
        None => on_node
            .then_absent(Key::new(Kind::NODE, "", pod.node()), Cause::NodeGone)
            .by(Actor::PodCollector),
        Some(node) if node::is_out(scene, node) => node::blame(scene, on_node, node),
        Some(_) if pod.waiting_container().exists() => held(scene, &pod),
        Some(_) => unready(scene, &pod),
    })
}

fn held<'a>(scene: Scene<'a>, pod: &Pod) -> Finding<'a> {
    let status = pod.waiting_container();
    let (container, waiting) = (status["name"].text(), status.at("state.waiting"));
    let specs =
        ["containers", "initContainers"].map(|list| pod.spec()[list].find("name", &container));
    let image = specs
        .iter()
        .find(|spec| spec.exists())
        .map(|spec| spec["image"].text())
        .unwrap_or_default();
    let subject = scene.workload_of(pod).unwrap_or(pod);
    let (cause, by_hand) = match waiting["reason"].str() {
        reason if Pod::PULL_FAILURES.contains(&reason) => {
            let set = Cure::SetImage.template(format!(
                "{} {}=IMAGE",
                kubectl("set image", subject),
                quoted(&container)
            ));
            (
                Cause::BadImage {
                    image,
                    reason: reason.into(),
                },
                (subject.kind != Kind::JOB).then_some(set),
            )
        }
        "CrashLoopBackOff" => {
            let last = status.at("lastState.terminated");
            let logs = Cure::Inspect.template(format!(
                "{} -c {} --previous",
                kubectl("logs", pod),
                quoted(&container)
            ));
            (
                Cause::Crashes {
                    container,
                    exit: last["exitCode"].as_int(),
                    reason: last["reason"].text(),
                },
                Some(logs),
            )
        }
        reason => (
            Cause::CannotStart {
                container,
                reason: reason.into(),
            },
            Some(describe(pod)),
        ),
    };
    let message = if matches!(cause, Cause::Crashes { .. }) {
        ""
    } else {
        waiting["message"].str()
    };
    Finding::of(pod, cause)
        .quoting(message)
        .stuck()
        .cured_by(way_back(scene, pod))
        .cured_by(by_hand)
}

fn describe(pod: &Object) -> Remedy {
    Cure::Inspect.template(kubectl("describe", pod))
}

fn unready<'a>(scene: Scene<'a>, pod: &Pod) -> Finding<'a> {
    let is_loaded = scene.is_as_loaded(pod);
    let warning = scene
        .warning(pod, None)
        .filter(|event| is_loaded && event["reason"].str() != "FailedScheduling");
    let is_old = is_loaded && (pod.created() + seconds(LONGEST_START) < scene.trace.snapshot.clock);
    let message = warning.map_or("", |event| event["message"].str());
    let finding = if pod.phase() != "Running" {
        let is_stuck = is_old || warning.is_some();
        Finding::of(pod, Cause::Starting)
            .quoting(message)
            .stuck_if(is_stuck)
            .cured_by(is_loaded.then(|| describe(pod)))
    } else if !condition::holds(pod.status(), "ContainersReady") {
        let finding = Finding::of(pod, Cause::NotReady)
            .quoting(message)
            .stuck_if(!is_loaded || is_old || warning.is_some());
        match scene.is_halted(Halted::ReadinessProbe(pod.uid())) {
            true => {
                finding.cured(Cure::PassProbe.by(format!("sim ready pod/{}", quoted(pod.name()))))
            }
            false => finding.cured_by(way_back(scene, pod)).cured(describe(pod)),
        }
    } else if pod.spec()["readinessGates"].is_empty() {
        Finding::awaiting(pod, Actor::Kubelet)
    } else {
        Finding::of(pod, Cause::ReadinessGate)
            .stuck()
            .cured(describe(pod))
    };
    finding.by(Actor::Kubelet)
}

/// For a Pod whose template is at fault: back to the template before it, which needs no knowledge of what is wrong.
pub fn way_back(scene: Scene<'_>, pod: &Object) -> Option<Remedy> {
    let Some(workload) = scene.workload_of(pod) else {
        return pod
            .controller()
            .is_none()
            .then(|| Cure::Withdraw.by(remedy::delete(pod)));
    };
    let revisions = || {
        scene
            .dependents(workload, Kind::CONTROLLER_REVISION)
            .count()
    };
    match workload.kind {
        Kind::DEPLOYMENT => deployment::undo(scene, workload, scene.controller(pod)?),
        // A StatefulSet waits for a broken Pod to become Ready before it replaces it, even with a good template.
        Kind::STATEFUL_SET
            if pod.labels()[StatefulSet::REVISION_LABEL] != workload.status()["updateRevision"] =>
        {
            let is_held_back = StatefulSet::from(workload).ordinal_of(pod)
                < StatefulSet::from(workload).partition();
            (workload.is_observed() && !is_held_back)
                .then(|| Cure::ReplacePod.by(remedy::delete(pod)))
        }
        Kind::STATEFUL_SET if revisions() > 1 => Some(Cure::UndoAndDelete.by(format!(
            "{} && {}",
            kubectl("rollout undo", workload),
            remedy::delete(pod)
        ))),
        Kind::DAEMON_SET if revisions() > 1 => {
            Some(Cure::Undo.by(kubectl("rollout undo", workload)))
        }
        Kind::JOB => Some(Cure::Withdraw.by(remedy::delete(workload))),
        _ => None,
    }
}
