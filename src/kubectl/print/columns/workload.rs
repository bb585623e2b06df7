//! Columns of Pods and of what manages them.

use super::Row;
use crate::base::{Time, Value};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Kind, Pod, Workload, condition};

pub fn pod(row: &mut Row<'_>) {
    let Some(pod) = Pod::of(row.object) else {
        return;
    };
    let is_sidecar = |status: &&Value| Pod::is_sidecar(pod.container(status["name"].str()));
    let is_initializing = pod
        .unfinished_init_container()
        .filter(|_| !pod.is_initialized());
    // Once the Pod is initialized, the init containers that are done no longer count.
    let counted: Vec<&Value> = match is_initializing {
        Some((position, _)) => pod.init_container_statuses()[..=position].iter().collect(),
        None => pod
            .init_container_statuses()
            .iter()
            .filter(is_sidecar)
            .chain(pod.container_statuses())
            .collect(),
    };
    let ready = counted
        .iter()
        .filter(|status| status["ready"].is_true() && status.at("state.running").exists())
        .count();
    let sidecars = pod
        .init_containers()
        .iter()
        .filter(|container| Pod::is_sidecar(container))
        .count();
    row.add(
        "READY",
        format!("{ready}/{}", pod.containers().len() + sidecars),
    );
    row.add("STATUS", pod.summary());
    let restarts: i64 = counted
        .iter()
        .map(|status| status["restartCount"].int())
        .sum();
    let ends = counted
        .iter()
        .map(|status| status.at("lastState.terminated.finishedAt"));
    match ends
        .filter(|stamp| stamp.exists())
        .max_by_key(|stamp| Time::of(stamp))
    {
        Some(last) if restarts > 0 => row.add(
            "RESTARTS",
            format!("{restarts} ({} ago)", spell::age(last, row.now)),
        ),
        _ => row.add("RESTARTS", restarts.to_string()),
    }
    row.age();
    if row.is_wide {
        row.field("IP", "status.podIP", NONE);
        row.field("NODE", "spec.nodeName", NONE);
        row.field("NOMINATED NODE", "status.nominatedNodeName", NONE);
        let gates = row.at("spec.readinessGates").items();
        let open = gates
            .iter()
            .filter(|gate| condition::holds(pod.status(), gate["conditionType"].str()))
            .count();
        row.add(
            "READINESS GATES",
            if gates.is_empty() {
                NONE.into()
            } else {
                format!("{open}/{}", gates.len())
            },
        );
    }
}

pub fn controller(row: &mut Row<'_>) {
    let object = row.object;
    let ready_of_wanted = format!(
        "{}/{}",
        object.count("readyReplicas"),
        object.spec()["replicas"].int()
    );
    match object.kind {
        Kind::STATEFUL_SET => row.add("READY", ready_of_wanted),
        Kind::DEPLOYMENT => {
            row.add("READY", ready_of_wanted);
            row.count("UP-TO-DATE", "status.updatedReplicas");
            row.count("AVAILABLE", "status.availableReplicas");
        }
        Kind::DAEMON_SET => daemon_set(row),
        Kind::JOB => job(row),
        Kind::CRON_JOB => cron_job(row),
        _ => {
            row.count("DESIRED", "spec.replicas");
            row.count("CURRENT", "status.replicas");
            row.count("READY", "status.readyReplicas");
        }
    }
    row.age();
    if row.is_wide {
        let containers = &row.at(object.kind.pod_spec_path().unwrap_or_default())["containers"];
        row.add("CONTAINERS", spell::each(containers, "name"));
        row.add("IMAGES", spell::each(containers, "image"));
        if object.kind != Kind::STATEFUL_SET {
            let selector = Workload::of(object).map(|workload| workload.selector().to_string());
            row.add("SELECTOR", spell::or(selector.unwrap_or_default(), NONE));
        }
    }
}

fn daemon_set(row: &mut Row<'_>) {
    row.count("DESIRED", "status.desiredNumberScheduled");
    row.count("CURRENT", "status.currentNumberScheduled");
    row.count("READY", "status.numberReady");
    row.count("UP-TO-DATE", "status.updatedNumberScheduled");
    row.count("AVAILABLE", "status.numberAvailable");
    row.add(
        "NODE SELECTOR",
        spell::labels(row.at("spec.template.spec.nodeSelector")),
    );
}

fn job(row: &mut Row<'_>) {
    let holding = |names: &[&'static str]| {
        names
            .iter()
            .copied()
            .find(|name| condition::holds(row.object.status(), name))
    };
    let status = holding(&["Complete", "Failed"])
        .or(row.object.is_terminating().then_some("Terminating"))
        .or(holding(&[
            "Suspended",
            "FailureTarget",
            "SuccessCriteriaMet",
        ]));
    row.add("STATUS", status.unwrap_or("Running"));
    let wanted = match (
        row.at("spec.completions").as_int(),
        row.at("spec.parallelism").int(),
    ) {
        (Some(completions), _) => completions.to_string(),
        (None, parallelism @ 2..) => format!("1 of {parallelism}"),
        (None, _) => "1".into(),
    };
    row.add(
        "COMPLETIONS",
        format!("{}/{wanted}", row.object.count("succeeded")),
    );
    let (start, end) = (
        row.at("status.startTime"),
        Time::of(row.at("status.completionTime")).unwrap_or(row.now),
    );
    row.add(
        "DURATION",
        if start.exists() {
            spell::age(start, end)
        } else {
            String::new()
        },
    );
}

fn cron_job(row: &mut Row<'_>) {
    row.field("SCHEDULE", "spec.schedule", "");
    row.field("TIMEZONE", "spec.timeZone", NONE);
    row.add(
        "SUSPEND",
        condition::spelled(row.at("spec.suspend").is_true()),
    );
    row.size("ACTIVE", &["status.active"]);
    let last = row.at("status.lastScheduleTime");
    row.add(
        "LAST SCHEDULE",
        if last.exists() {
            spell::age(last, row.now)
        } else {
            NONE.into()
        },
    );
}

pub fn revision(row: &mut Row<'_>) {
    let owner = row
        .object
        .controller()
        .and_then(|owner| Some(format!("{}/{}", owner.kind()?.singular(), owner.name())));
    row.add("CONTROLLER", owner.unwrap_or(NONE.into()));
    row.count("REVISION", "revision");
}

pub fn autoscaler(row: &mut Row<'_>) {
    let target = row.at("spec.scaleTargetRef");
    row.add(
        "REFERENCE",
        format!("{}/{}", target["kind"].str(), target["name"].str()),
    );
    let metrics = row.at("spec.metrics").items();
    let listed = metrics
        .iter()
        .take(2)
        .enumerate()
        .map(|(index, metric)| reading(metric, &row.at("status.currentMetrics")[index]));
    let more = if metrics.len() > 2 {
        format!(" + {} more...", metrics.len() - 2)
    } else {
        String::new()
    };
    row.add(
        "TARGETS",
        spell::or(spell::joined(listed, ", ") + &more, NONE),
    );
    row.field("MINPODS", "spec.minReplicas", "<unset>");
    row.count("MAXPODS", "spec.maxReplicas");
    row.count("REPLICAS", "status.currentReplicas");
}

/// Such as `cpu: 12%/50%`.
fn reading(metric: &Value, status: &Value) -> String {
    let source = metric.keys().find(|key| *key != "type").unwrap_or_default();
    let amount = |holder: &Value| match holder["averageUtilization"].as_int() {
        Some(percent) => format!("{percent}%"),
        None => spell::or(
            shown(&holder["averageValue"]) + &shown(&holder["value"]),
            "<unknown>",
        ),
    };
    let name = metric[source]["name"]
        .as_str()
        .map_or(String::new(), |name| format!("{name}: "));
    let is_average = matches!(source, "object" | "external")
        && metric[source].at("target.averageValue").exists();
    let suffix = if is_average { " (avg)" } else { "" };
    format!(
        "{name}{}/{}{suffix}",
        amount(&status[source]["current"]),
        amount(&metric[source]["target"])
    )
}
