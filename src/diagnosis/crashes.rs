//! A container that ends, or is killed, and is started again.

use super::finding::Finding;
use super::pod::{container_patch, logs, name_of, template_edit};
use super::remedy::kubectl;
use super::scene::Scene;
use super::{Cause, Cure, Remedy, readiness, undo};
use crate::base::time::seconds;
use crate::base::{Value, map};
use crate::object::{ContainerStatus, Object, Pod};
use crate::syntax::quoted;
use crate::trace::Probe;

/// A kubelet forgets a container's failures once it has run for so many seconds.
const FORGIVEN_AFTER: i64 = 600;
/// So many restarts make a loop, whatever their cause.
const MANY_RESTARTS: i64 = 3;

pub fn examine<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let is_down = |container: &ContainerStatus<'_>| {
        container.waiting_reason() == "CrashLoopBackOff"
            || container.has_ended() && is_restarted(pod, *container)
    };
    match pod.statuses().find(is_down) {
        Some(container) => Some(explain(scene, pod, container)),
        None => between_restarts(scene, pod),
    }
}

/// A container that runs just now, and by all signs not for long.
pub fn between_restarts<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let loops = |container: &ContainerStatus<'_>| {
        let (Some(started), Some(last_run)) = (container.started(), container.seconds_run()) else {
            return false;
        };
        let has_outlived = started + seconds(2 * last_run + 10) < scene.now();
        let has_a_cause = container.exit_reason() == "OOMKilled"
            || killing_probe(scene, pod, *container).is_some();
        last_run < FORGIVEN_AFTER
            && !has_outlived
            && (has_a_cause || container.restarts() >= MANY_RESTARTS)
    };
    // A later generation has another image, of which earlier runs say nothing.
    let container = pod
        .statuses()
        .find(loops)
        .filter(|_| pod.generation() <= 1)?;
    Some(explain(scene, pod, container))
}

/// For a controller that has all the Pods it wants, and all Ready.
pub fn of_controller<'a>(scene: Scene<'a>, controller: &Object) -> Option<Finding<'a>> {
    let loops =
        |pod: &&Object| Pod::of(pod).is_some_and(|pod| between_restarts(scene, &pod).is_some());
    let pods: Vec<&Object> = scene
        .restarted_pods(controller)
        .iter()
        .copied()
        .filter(loops)
        .collect();
    (!pods.is_empty())
        .then(|| Finding::of(controller, Cause::Restarting { pods: pods.len() }).after(pods))
}

fn is_restarted(pod: &Pod, container: ContainerStatus<'_>) -> bool {
    let lasts = match name_of(pod, container).is_init {
        true => Pod::is_sidecar(pod.container(container.name())),
        false => pod.restart_policy() == "Always",
    };
    lasts || container.exit_code() != Some(0) && pod.restart_policy() != "Never"
}

/// The probe whose failures came just before the container's last end, and what it reported.
fn killing_probe<'a>(
    scene: Scene<'a>,
    pod: &Pod,
    container: ContainerStatus<'_>,
) -> Option<(Probe, &'a str)> {
    // A container that is told to stop ends cleanly, or by that signal, or by the next.
    if !matches!(container.exit_code(), Some(0 | 2 | 137 | 143)) {
        return None;
    }
    [Probe::Liveness, Probe::Startup]
        .into_iter()
        .find_map(|probe| {
            let spec = &pod.container(container.name())[probe.field()];
            let event =
                readiness::failure(scene, pod, container, probe).filter(|_| spec.exists())?;
            let had_time = container
                .seconds_run()
                .is_none_or(|run| run + 2 * spec["periodSeconds"].int() >= seconds_allowed(spec));
            let is_enough = event
                .count()
                .is_none_or(|count| count >= spec["failureThreshold"].int());
            (had_time && is_enough).then(|| (probe, event.message()))
        })
}

fn seconds_allowed(probe: &Value) -> i64 {
    probe["initialDelaySeconds"].int()
        + probe["periodSeconds"].int() * probe["failureThreshold"].int()
}

fn explain<'a>(scene: Scene<'a>, pod: &Pod, status: ContainerStatus<'_>) -> Finding<'a> {
    let (container, spec) = (name_of(pod, status), pod.container(status.name()));
    let finding = if status.exit_reason() == "OOMKilled" {
        let limit = spec.at("resources.limits.memory").text();
        let raise = if limit.is_empty() {
            None
        } else {
            raise_memory(scene, pod, status)
        };
        Finding::of(pod, Cause::OutOfMemory { container, limit }).cured_by(raise)
    } else if let Some((probe, message)) = killing_probe(scene, pod, status) {
        let seconds = seconds_allowed(&spec[probe.field()]);
        let finding = Finding::of(
            pod,
            Cause::KilledByProbe {
                container,
                probe,
                seconds,
            },
        )
        .quoting(message);
        let finding = readiness::check_port(scene, finding, pod, status, probe);
        let has_port_to_mend = !finding.remedies.is_empty();
        finding.cured_by(allow_slow_start(scene, pod, status, probe).filter(|_| !has_port_to_mend))
    } else if status.exit_code() == Some(0) {
        Finding::of(pod, Cause::ExitsCleanly { container })
    } else {
        Finding::of(
            pod,
            Cause::Crashes {
                container,
                exit: status.exit_code(),
                reason: status.exit_reason().into(),
            },
        )
    };
    finding
        .stuck()
        .cured(logs(pod, status, !status.has_ended()))
        .cured_by(undo::way_back(scene, pod))
}

fn raise_memory(scene: Scene<'_>, pod: &Pod, container: ContainerStatus<'_>) -> Option<Remedy> {
    let set = kubectl("set resources", scene.workload_of(pod)?);
    let edit = format!(
        "{set} -c {} --limits=memory=AMOUNT",
        quoted(container.name())
    );
    template_edit(scene, pod, Cure::RaiseMemory, &edit)
}

/// Only for a container that was killed at the first chance. One that failed later had started.
fn allow_slow_start(
    scene: Scene<'_>,
    pod: &Pod,
    container: ContainerStatus<'_>,
    probe: Probe,
) -> Option<Remedy> {
    let spec = pod.container(container.name());
    let killer = &spec[probe.field()];
    let earliest_end =
        seconds_allowed(killer) + killer["periodSeconds"].int() + pod.grace_period_seconds();
    let had_started = probe == Probe::Liveness && spec[Probe::Startup.field()].exists();
    if had_started
        || container
            .seconds_run()
            .is_some_and(|run| run > earliest_end)
    {
        return None;
    }
    let mut startup =
        map! { "periodSeconds" => 10, "failureThreshold" => (seconds_allowed(killer) / 5).max(30) };
    for way in ["httpGet", "tcpSocket", "grpc", "exec"] {
        startup.set(way, &killer[way]);
    }
    container_patch(
        scene,
        pod,
        Cure::AllowSlowStart,
        &name_of(pod, container),
        map! { Probe::Startup.field() => startup },
    )
}
