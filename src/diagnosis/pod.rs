//! A Pod that is not Ready, or does not stay so. Each rule here picks the evidence that says most.

use super::finding::Finding;
use super::remedy::{self, describe, kubectl};
use super::scene::Scene;
use super::{
    Aside, Cause, ContainerName, Cure, Remedy, configuration, crashes, deployment, node, placement,
    readiness, storage, undo,
};
use crate::base::{Value, map};
use crate::object::{ContainerStatus, DaemonSet, Event, Key, Kind, Object, Pod};
use crate::syntax::quoted;
use crate::trace::Actor;

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let pod = &Pod::of(object)?;
    if pod.is_finished() {
        return failed(pod);
    } else if pod.is_ready() {
        return crashes::between_restarts(scene, pod);
    } else if pod.node().is_empty() {
        return Some(placement::examine(scene, object, pod));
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
        Some(_) => configuration::examine(scene, pod)
            .or_else(|| crashes::examine(scene, pod))
            .or_else(|| held(scene, pod))
            .or_else(|| storage::mount(scene, pod))
            .or_else(|| readiness::examine(scene, pod))
            .unwrap_or_else(|| starting(scene, pod)),
    })
}

pub fn name_of(pod: &Pod, container: ContainerStatus<'_>) -> ContainerName {
    let is_main = pod
        .containers()
        .iter()
        .any(|spec| spec["name"].str() == container.name());
    ContainerName {
        name: container.name().into(),
        is_init: !is_main,
    }
}

/// One that has a controller is replaced, and that controller answers for it.
fn failed<'a>(pod: &Pod) -> Option<Finding<'a>> {
    if pod.phase() != "Failed" || pod.controller().is_some() {
        return None;
    }
    let ended = pod
        .statuses()
        .find(|container| container.exit_code().is_some_and(|code| code != 0));
    let finding = match (pod.reason(), ended) {
        (reason, _) if pod.message().starts_with("Pod was rejected") => Finding::of(
            pod,
            Cause::Rejected {
                reason: reason.into(),
            },
        ),
        ("", Some(container)) => {
            let reason = format!(
                "{}: {} {}",
                container.name(),
                container.exit_reason(),
                container.exit_code().unwrap_or_default()
            );
            Finding::of(
                pod,
                Cause::Failed {
                    reason: reason.into(),
                },
            )
            .cured(logs(pod, container, false))
        }
        (reason, _) => Finding::of(
            pod,
            Cause::Failed {
                reason: if reason.is_empty() {
                    pod.phase()
                } else {
                    reason
                }
                .into(),
            },
        ),
    };
    Some(
        finding
            .quoting(pod.message())
            .stuck()
            .cured(Cure::Withdraw.by(remedy::delete(pod))),
    )
}

/// A container waits for more than its turn.
fn held<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let container = pod.statuses().find(|container| container.is_held())?;
    let reason = container.waiting_reason();
    let finding = if Pod::PULL_FAILURES.contains(&reason) {
        let subject = scene.workload_of(pod).unwrap_or(pod);
        let set = format!(
            "{} {}=IMAGE",
            kubectl("set image", subject),
            quoted(container.name())
        );
        let image = pod.container(container.name())["image"].text();
        Finding::of(
            pod,
            Cause::BadImage {
                image,
                reason: reason.into(),
            },
        )
        .cured_by(undo::way_back(scene, pod))
        .cured_by(template_edit(scene, pod, Cure::SetImage, &set))
    } else {
        Finding::of(
            pod,
            Cause::CannotStart {
                container: name_of(pod, container),
                reason: reason.into(),
            },
        )
        .cured(describe(pod))
        .cured_by(undo::way_back(scene, pod))
    };
    Some(finding.quoting(container.waiting_message()).stuck())
}

fn starting<'a>(scene: Scene<'a>, pod: &Pod) -> Finding<'a> {
    if pod.phase() == "Running" {
        return Finding::awaiting(pod, Actor::Kubelet);
    }
    let is_loaded = scene.is_as_loaded(pod);
    let warning = scene
        .warning(pod, None)
        .filter(|event| is_loaded && event.reason() != "FailedScheduling");
    let running = pod
        .unfinished_init_container()
        .map(|(_, status)| ContainerStatus(status))
        .filter(|it| it.started().is_some());
    let finding = match running {
        Some(container) => {
            let never_ends = !is_loaded
                && scene.pod_after_step(pod).is_some_and(|later| {
                    later
                        .unfinished_init_container()
                        .is_some_and(|(_, status)| *status == *container.0)
                });
            Finding::of(
                pod,
                Cause::Initializes {
                    container: container.name().into(),
                },
            )
            .stuck_if(never_ends)
            .cured_by((never_ends || is_loaded).then(|| logs(pod, container, false)))
        }
        None => Finding::of(pod, Cause::Starting).cured_by(is_loaded.then(|| describe(pod))),
    };
    let is_stuck = finding.is_stuck || warning.is_some() || scene.has_lasted(pod, pod.created());
    finding
        .quoting(warning.map_or("", Event::message))
        .stuck_if(is_stuck)
        .by(Actor::Kubelet)
}

pub fn logs(pod: &Pod, container: ContainerStatus<'_>, of_previous_run: bool) -> Remedy {
    let flag = if of_previous_run { " --previous" } else { "" };
    Cure::Inspect.template(format!(
        "{} -c {}{flag}",
        kubectl("logs", pod),
        quoted(container.name())
    ))
}

/// A command that edits a Pod's template, with what else it takes for the edit to reach that Pod. None for a Job,
/// whose template cannot be edited.
pub fn template_edit(scene: Scene<'_>, pod: &Object, cure: Cure, edit: &str) -> Option<Remedy> {
    let Some(workload) = scene.workload_of(pod) else {
        return Some(cure.template(edit.into()));
    };
    let replaces_by_itself = match workload.kind {
        Kind::JOB => return None,
        Kind::DEPLOYMENT => true,
        Kind::DAEMON_SET => DaemonSet::of(workload).is_some_and(|daemonset| daemonset.is_rolling()),
        _ => false,
    };
    if replaces_by_itself {
        return Some(cure.template(deployment::resume_first(workload) + edit));
    }
    let remedy = cure.template(format!("{edit} && {}", remedy::delete(pod)));
    Some(Remedy {
        aside: Some(Aside::DeletesPod),
        ..remedy
    })
}

/// The same for a patch of the Pod's spec, which has no blank to fill in. None for a bare Pod.
pub fn template_patch(scene: Scene<'_>, pod: &Object, cure: Cure, spec: Value) -> Option<Remedy> {
    let patch = map! { "spec" => map! { "template" => map! { "spec" => spec } } };
    let edit = format!(
        "{} -p {}",
        kubectl("patch", scene.workload_of(pod)?),
        quoted(&patch.to_json())
    );
    Some(Remedy {
        is_runnable: true,
        ..template_edit(scene, pod, cure, &edit)?
    })
}

/// The same for fields of one container.
pub fn container_patch(
    scene: Scene<'_>,
    pod: &Pod,
    cure: Cure,
    container: &ContainerName,
    fields: Value,
) -> Option<Remedy> {
    let list = if container.is_init {
        "initContainers"
    } else {
        "containers"
    };
    template_patch(
        scene,
        pod,
        cure,
        map! { list => vec![fields.with("name", &container.name)] },
    )
}
