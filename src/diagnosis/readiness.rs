//! A Pod whose containers run, and which is not Ready.

use super::finding::Finding;
use super::pod::{container_patch, logs, name_of};
use super::remedy::{self, describe};
use super::scene::Scene;
use super::{Cause, Cure, undo};
use crate::base::{Value, map};
use crate::object::{ContainerStatus, Event, Pod, probed_port};
use crate::syntax::quoted;
use crate::trace::{Actor, Halted, Probe};

pub fn examine<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let serves = |container: &ContainerStatus<'_>| {
        !name_of(pod, *container).is_init || Pod::is_sidecar(pod.container(container.name()))
    };
    let unready = pod
        .statuses()
        .filter(serves)
        .find(|container| container.is_running() && !container.is_ready());
    let finding = match unready {
        Some(container) if pod.phase() == "Running" || container.is_starting_up() => {
            not_ready(scene, pod, container)
        }
        _ if pod.phase() != "Running" => return None,
        _ => kept_open(scene, pod).or_else(|| gated(pod))?,
    };
    Some(finding.by(Actor::Kubelet))
}

/// The latest Event that tells of one probe's failure.
pub fn failure<'a>(
    scene: Scene<'a>,
    pod: &Pod,
    container: ContainerStatus<'_>,
    probe: Probe,
) -> Option<Event<'a>> {
    let place = format!("{{{}}}", container.name());
    scene.warning_where(pod, &|event| {
        let path = event.field_path();
        event.reason() == "Unhealthy"
            && event.message().starts_with(probe.title())
            && (path.is_empty() || path.ends_with(&place))
    })
}

/// Whether the Pod is in the same trouble when this step is over.
fn stays_unready(scene: Scene<'_>, pod: &Pod) -> bool {
    scene
        .pod_after_step(pod)
        .is_some_and(|later| !later.is_ready() && later.is_active())
}

fn not_ready<'a>(scene: Scene<'a>, pod: &Pod, status: ContainerStatus<'_>) -> Finding<'a> {
    let (container, spec) = (name_of(pod, status), pod.container(status.name()));
    let has = |probe: &Probe| spec[probe.field()].exists();
    let startup = Some(Probe::Startup).filter(|probe| has(probe) && status.is_starting_up());
    let probe = startup.or(Some(Probe::Readiness).filter(has));
    if scene.is_halted(Halted::ReadinessProbe(pod.uid())) {
        let pass = Cure::PassProbe.by(format!("sim ready pod/{}", quoted(pod.name())));
        return Finding::of(pod, Cause::NotReady { container, probe })
            .stuck()
            .cured(pass);
    }
    let is_loaded = scene.is_as_loaded(pod);
    let event = probe.and_then(|probe| failure(scene, pod, status, probe));
    let is_stuck = match is_loaded {
        // A startup probe is meant to fail for a while.
        true => {
            event.is_some() && startup.is_none()
                || scene.has_lasted(pod, status.started().unwrap_or(pod.created()))
        }
        false => {
            stays_unready(scene, pod)
                && (event.is_some() || probe.is_none() || scene.played.scenario.has_simple_kubelet)
        }
    };
    let finding = match probe {
        Some(probe) if !is_stuck && !is_loaded => {
            return Finding::of(pod, Cause::WarmsUp { container, probe });
        }
        _ => Finding::of(pod, Cause::NotReady { container, probe })
            .quoting(event.map_or("", Event::message)),
    };
    let finding = match probe {
        Some(probe) => check_port(scene, finding, pod, status, probe),
        None => finding,
    };
    finding
        .stuck_if(is_stuck)
        .cured(describe(pod))
        .cured_by(undo::way_back(scene, pod))
}

/// Adds a link if a failing probe calls a port that is none of those the container declares.
pub fn check_port<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    pod: &Pod,
    container: ContainerStatus<'_>,
    probe: Probe,
) -> Finding<'a> {
    let spec = pod.container(container.name());
    let declared: Vec<i64> = spec["ports"]
        .items()
        .iter()
        .map(|port| port["containerPort"].int())
        .collect();
    let port = match probed_port(&spec[probe.field()], spec) {
        Some(Ok(port)) if !declared.is_empty() && !declared.contains(&port) => port.to_string(),
        Some(Err(name)) => name.into(),
        _ => return finding,
    };
    let mend = match declared[..] {
        [only] => container_patch(
            scene,
            pod,
            Cure::MendProbePort,
            &name_of(pod, container),
            with_port(spec, probe, only),
        ),
        _ => None,
    };
    let declared: Vec<String> = declared.iter().map(i64::to_string).collect();
    finding
        .then_absent(
            pod.key(),
            Cause::UndeclaredPort {
                port: port.into(),
                declared: declared.join(", ").into(),
            },
        )
        .cured_by(mend)
}

fn with_port(container: &Value, probe: Probe, port: i64) -> Value {
    let way = ["httpGet", "tcpSocket"]
        .into_iter()
        .find(|way| container[probe.field()][*way].exists())
        .unwrap_or("grpc");
    map! { probe.field() => map! { way => map! { "port" => port } } }
}

/// A Pod that is meant to finish does so only when every container has.
fn kept_open<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let main = || pod.container_statuses().iter().map(ContainerStatus);
    let (done, running) = (
        main().find(|it| it.has_ended())?,
        main().find(|it| it.is_running())?,
    );
    let is_stuck = match scene.is_as_loaded(pod) {
        true => scene.has_lasted(pod, done.ended().unwrap_or(pod.created())),
        false => stays_unready(scene, pod),
    };
    let finding = Finding::of(
        pod,
        Cause::KeptOpen {
            done: done.name().into(),
            running: running.name().into(),
        },
    );
    let delete = remedy::delete(scene.workload_of(pod).unwrap_or(pod));
    Some(match is_stuck {
        true => finding
            .stuck()
            .cured(logs(pod, running, false))
            .cured(Cure::MakeSidecar.by(delete)),
        false => finding,
    })
}

fn gated<'a>(pod: &Pod) -> Option<Finding<'a>> {
    let (gate, _) = pod.closed_gates().next()?;
    Some(
        Finding::of(pod, Cause::ReadinessGate { gate: gate.into() })
            .stuck()
            .cured(describe(pod)),
    )
}
