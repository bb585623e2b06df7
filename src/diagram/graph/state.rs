//! An object's state in a word or two, and its tone.

use super::Tone;
use crate::base::{Language, Text, Value};
use crate::diagram::Font;
use crate::explain::tr;
use crate::object::{Kind, Object, Pod, condition};
use crate::trace::endpoint_counts;

pub fn state_of(object: &Object, parent: Option<&Object>, language: Language) -> (String, Tone) {
    let ready_of = |ready: i64, wanted: i64| {
        (
            tr!(language, "{ready}/{wanted} ready", "{ready}/{wanted} 就绪"),
            if ready == wanted {
                Tone::Plain
            } else {
                Tone::Busy
            },
        )
    };
    let is_named_in =
        |field: &str| parent.is_some_and(|parent| parent.status()[field].str() == object.name());
    if let Some(pod) = Pod::of(object) {
        return pod_state(&pod, language);
    }
    match (object.kind, object.phase()) {
        (
            Kind::DEPLOYMENT
            | Kind::REPLICA_SET
            | Kind::REPLICATION_CONTROLLER
            | Kind::STATEFUL_SET,
            _,
        ) => {
            let (ready, available, wanted) = (
                object.count("readyReplicas"),
                object.count("availableReplicas"),
                object.spec()["replicas"].int(),
            );
            if condition::holds(object.status(), "ReplicaFailure") {
                let created = object.count("replicas");
                (
                    tr!(
                        language,
                        "✕ {created}/{wanted} created",
                        "✕ 已建 {created}/{wanted}"
                    ),
                    Tone::Bad,
                )
            } else if condition::find(object.status(), "Progressing")["status"].str() == "False" {
                (tr!(language, "✕ stalled", "✕ 停滞"), Tone::Bad)
            } else if available < ready && object.spec()["minReadySeconds"].int() > 0 {
                (
                    tr!(
                        language,
                        "{available}/{wanted} available",
                        "{available}/{wanted} 可用"
                    ),
                    Tone::Busy,
                )
            } else {
                ready_of(ready, wanted)
            }
        }
        (Kind::DAEMON_SET, _) => ready_of(
            object.count("numberReady"),
            object.count("desiredNumberScheduled"),
        ),
        (Kind::JOB, _) => job_state(object, language),
        (Kind::CRON_JOB, _) => (object.spec()["schedule"].str().into(), Tone::Plain),
        (Kind::AUTOSCALER, _) => {
            let percent = |metrics: &Value, field: &str| {
                metrics[0]["resource"][field]["averageUtilization"].as_int()
            };
            let used = percent(object.at("status.currentMetrics"), "current");
            if let Some((used, target)) = used.zip(percent(object.at("spec.metrics"), "target")) {
                return (
                    format!("CPU {used}% / {target}%"),
                    if used > target {
                        Tone::Busy
                    } else {
                        Tone::Plain
                    },
                );
            }
            (
                format!(
                    "{}–{}",
                    object.spec()["minReplicas"].int(),
                    object.spec()["maxReplicas"].int()
                ),
                Tone::Plain,
            )
        }
        (Kind::DISRUPTION_BUDGET, _) => {
            let allowed = object.count("disruptionsAllowed");
            (
                tr!(language, "{allowed} may go", "可驱逐 {allowed}"),
                if allowed > 0 { Tone::Plain } else { Tone::Busy },
            )
        }
        (Kind::RESOURCE_QUOTA, _) => {
            let usage = |(name, hard): &(Text, Value)| {
                format!(
                    "{name} {}/{}",
                    object.at("status.used")[&**name].str_or("0"),
                    hard.str()
                )
            };
            (
                object
                    .at("spec.hard")
                    .entries()
                    .first()
                    .map(usage)
                    .unwrap_or_default(),
                Tone::Plain,
            )
        }
        (Kind::LEASE, _) => (
            object
                .at("spec.holderIdentity")
                .str()
                .split('_')
                .next()
                .unwrap_or_default()
                .into(),
            Tone::Plain,
        ),
        (kind, _) if kind.is_custom() => {
            let first = &object.status()["conditions"][0];
            match first["status"].str() {
                "True" => (format!("✓ {}", first["type"].str()), Tone::Good),
                _ => (first["reason"].str().into(), Tone::Busy),
            }
        }
        (Kind::ENDPOINT_SLICE, _) => match endpoint_counts(object) {
            (_, 0) => (tr!(language, "no endpoints", "无端点"), Tone::Busy),
            (ready, total) => ready_of(ready, total),
        },
        (Kind::CONTROLLER_REVISION, _) if is_named_in("currentRevision") => {
            (tr!(language, "current", "当前"), Tone::Plain)
        }
        (Kind::CONTROLLER_REVISION, _) if is_named_in("updateRevision") => {
            (tr!(language, "update", "目标"), Tone::Busy)
        }

        (Kind::SERVICE, _) if object.at("spec.ports")[0].exists() => {
            let port = object.at("spec.ports")[0]["port"].int();
            (tr!(language, "port {port}", "端口 {port}"), Tone::Plain)
        }
        (_, phase @ ("Pending" | "Released")) => (phase.into(), Tone::Busy),
        (_, phase @ ("Lost" | "Failed")) => (phase.into(), Tone::Bad),
        (_, phase) => (phase.into(), Tone::Plain),
    }
}

fn job_state(job: &Object, language: Language) -> (String, Tone) {
    let (done, wanted) = (
        job.count("succeeded"),
        job.spec()["completions"].as_int().unwrap_or(1),
    );
    match ["Failed", "Complete", "Suspended"]
        .into_iter()
        .find(|kind| condition::holds(job.status(), kind))
    {
        Some("Failed") => ("Failed".into(), Tone::Bad),
        Some("Complete") => ("✓ Complete".into(), Tone::Plain),
        Some(state) => (state.into(), Tone::Busy),
        None => (
            tr!(language, "{done}/{wanted} done", "{done}/{wanted} 完成"),
            Tone::Busy,
        ),
    }
}

pub fn pod_state(pod: &Pod, language: Language) -> (String, Tone) {
    match pod.summary().as_str() {
        _ if pod.is_terminating() => ("Terminating".into(), Tone::Bad),
        _ if pod.is_ready() => (tr!(language, "✓ Ready", "✓ 就绪"), Tone::Good),
        _ if pod.is_unschedulable() => (tr!(language, "✕ no node", "✕ 无节点"), Tone::Bad),
        "ContainerCreating" | "PodInitializing" => {
            (tr!(language, "starting", "启动中"), Tone::Busy)
        }
        state if state.starts_with("Init:") && state.contains('/') => (state.into(), Tone::Busy),
        "Running" | "NotReady" => (tr!(language, "not Ready", "未就绪"), Tone::Busy),
        state @ ("Pending" | "SchedulingGated") => (state.into(), Tone::Busy),
        "Completed" => ("Completed".into(), Tone::Plain),
        state => (state.into(), Tone::Bad),
    }
}

/// The image of a Pod's or a ReplicaSet's first container, without its registry, and by its tag alone if it is long.
pub fn image_in_brief(object: &Object) -> Option<String> {
    const LONGEST: usize = 13;
    let spec = match object.kind {
        Kind::POD => object.spec(),
        Kind::REPLICA_SET => object.at("spec.template.spec"),
        Kind::CONTROLLER_REVISION => object.at("data.spec.template.spec"),
        _ => return None,
    };
    let image = spec["containers"][0]["image"]
        .as_str()?
        .split('@')
        .next()?
        .rsplit('/')
        .next()?;
    let brief = image
        .find(':')
        .filter(|_| image.len() > LONGEST)
        .map_or(image, |colon| &image[colon..]);
    Some(Font::Mono(1.0).shorten(brief, Font::Mono(1.0).width("x") * LONGEST as f32))
}
