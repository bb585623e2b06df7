//! Containers, in a Pod or in a template.

use super::sheet::{self, Sheet, bracketed};
use crate::base::{Sort, Value};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Object, Quantity, condition};

pub fn containers(sheet: &mut Sheet, spec: &Value, pod: Option<&Object>) {
    let lists = [
        ("Init Containers", "initContainers", "initContainerStatuses"),
        ("Containers", "containers", "containerStatuses"),
    ];
    let depth = if pod.is_some() { 2 } else { 1 };
    for (title, list, statuses) in lists
        .into_iter()
        .filter(|(_, list, _)| !spec[*list].is_empty())
    {
        sheet.line(&format!("{title}:"));
        for one in spec[list].items() {
            let status = pod
                .map(|pod| pod.status()[statuses].find("name", one["name"].str()))
                .filter(|status| status.exists());
            sheet.indented(depth, |sheet| {
                sheet.line(&format!("{}:", one["name"].str()))
            });
            sheet.indented(depth * 2, |sheet| container(sheet, one, status, pod));
        }
    }
}

fn container(sheet: &mut Sheet, container: &Value, status: Option<&Value>, pod: Option<&Object>) {
    status.inspect(|status| sheet.value("Container ID", &status["containerID"]));
    sheet.value("Image", &container["image"]);
    status.inspect(|status| sheet.value("Image ID", &status["imageID"]));
    ports(sheet, container["ports"].items());
    for (title, field) in [("Command", "command"), ("Args", "args")] {
        if !container[field].is_empty() {
            let lines = container[field].strings().flat_map(|word| word.split('\n'));
            sheet.lines(title, &lines.map(String::from).collect::<Vec<_>>());
        }
    }
    if let Some(status) = status {
        state(sheet, "State", &status["state"]);
        state(sheet, "Last State", &status["lastState"]);
        sheet.field("Ready", condition::spelled(status["ready"].is_true()));
        sheet.field("Restart Count", status["restartCount"].int().to_string());
    }
    amounts(sheet, "Limits", container.at("resources.limits"));
    amounts(sheet, "Requests", container.at("resources.requests"));
    for (title, field) in [
        ("Liveness", "livenessProbe"),
        ("Readiness", "readinessProbe"),
        ("Startup", "startupProbe"),
    ] {
        if container[field].exists() {
            sheet.field(title, probe(&container[field]));
        }
    }
    if !container["envFrom"].is_empty() {
        sheet.lines(
            "Environment Variables from",
            &container["envFrom"]
                .items()
                .iter()
                .map(variable_source)
                .collect::<Vec<_>>(),
        );
    }
    let variables = container["env"]
        .items()
        .iter()
        .map(|one| variable(one, container, pod));
    sheet.lines("Environment", &variables.collect::<Vec<_>>());
    let mut mounts: Vec<String> = container["volumeMounts"]
        .items()
        .iter()
        .map(mount)
        .collect();
    mounts.order();
    sheet.lines("Mounts", &mounts);
}

pub fn amounts(sheet: &mut Sheet, title: &str, amounts: &Value) {
    if !amounts.is_empty() {
        sheet.section(title, |sheet| {
            amounts
                .entries()
                .iter()
                .for_each(|(name, amount)| sheet.value(name, amount))
        });
    }
}

fn ports(sheet: &mut Sheet, ports: &[Value]) {
    for (title, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let port = |port: &Value| {
            let name = port["name"]
                .as_str()
                .map_or(String::new(), |name| format!(" ({name})"));
            format!("{}/{}{name}", port[field].int(), port["protocol"].str())
        };
        let plural = if ports.len() > 1 { "s" } else { "" };
        sheet.field(
            &format!("{title}{plural}"),
            spell::or(spell::joined(ports.iter().map(port), ", "), NONE),
        );
    }
}

fn state(sheet: &mut Sheet, title: &str, state: &Value) {
    let Some((name, details)) = state.entries().first() else {
        return;
    };
    sheet.field(title, sheet::title(name));
    sheet.indented(2, |sheet| {
        sheet.optional("Reason", &details["reason"]);
        sheet.optional("Exit Code", &details["exitCode"]);
        sheet.date("Started", &details["startedAt"]);
        sheet.date("Finished", &details["finishedAt"]);
    });
}

fn probe(probe: &Value) -> String {
    let (http, tcp, grpc) = (&probe["httpGet"], &probe["tcpSocket"], &probe["grpc"]);
    let action = if http.exists() {
        let (scheme, path) = (
            http["scheme"].str().to_ascii_lowercase(),
            http["path"].str().trim_start_matches('/'),
        );
        format!(
            "http-get {scheme}://{}:{}/{path}",
            http["host"].str(),
            shown(&http["port"])
        )
    } else if tcp.exists() {
        format!("tcp-socket {}:{}", tcp["host"].str(), shown(&tcp["port"]))
    } else if grpc.exists() {
        format!(
            "grpc <pod>:{} {}",
            shown(&grpc["port"]),
            grpc["service"].str()
        )
    } else {
        format!("exec {}", bracketed(probe.at("exec.command")))
    };
    let [delay, timeout, period, success, failure] = [
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ]
    .map(|field| probe[field].int());
    format!(
        "{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}"
    )
}

fn variable_source(source: &Value) -> String {
    let (kind, reference) = if source["secretRef"].exists() {
        ("Secret", &source["secretRef"])
    } else {
        ("ConfigMap", &source["configMapRef"])
    };
    let prefix = source["prefix"]
        .as_str()
        .map_or(String::new(), |prefix| format!(" with prefix '{prefix}'"));
    format!(
        "{}\t{kind}{prefix}\tOptional: {}",
        reference["name"].str(),
        reference["optional"].is_true()
    )
}

/// A request or limit in units of the divisor, rounded up.
fn resource_amount(field: &Value, container: &Value) -> String {
    let name = field["resource"].str();
    let (side, resource) = name.split_once('.').unwrap_or_default();
    let amount = Quantity::of(&container["resources"][side][resource]).millis();
    let divisor = Some(Quantity::of(&field["divisor"]).millis())
        .filter(|millis| *millis > 0)
        .unwrap_or(1000);
    match amount {
        0 if matches!(name, "limits.cpu" | "limits.memory") => format!("node allocatable ({name})"),
        _ => format!(
            "{} ({name})",
            amount / divisor + i128::from(amount % divisor > 0)
        ),
    }
}

fn variable(variable: &Value, container: &Value, pod: Option<&Object>) -> String {
    let value = match variable["valueFrom"].entries().first() {
        None => variable["value"].str().replace('\n', "\n\t"),
        Some((source, field)) if &**source == "fieldRef" => {
            let path = field["fieldPath"].str();
            let known = pod
                .filter(|_| path.starts_with("metadata.name"))
                .map_or("", |pod| pod.at(path).str());
            format!("{known} ({}:{path})", field["apiVersion"].str())
        }
        Some((source, field)) if &**source == "resourceFieldRef" => {
            resource_amount(field, container)
        }
        Some((source, reference)) => {
            let holder = if &**source == "secretKeyRef" {
                "in secret"
            } else {
                "of config map"
            };
            let (key, name) = (reference["key"].str(), reference["name"].str());
            format!(
                "<set to the key '{key}' {holder} '{name}'>\tOptional: {}",
                reference["optional"].is_true()
            )
        }
    };
    format!("{}:\t{value}", variable["name"].str())
}

fn mount(mount: &Value) -> String {
    let mode = if mount["readOnly"].is_true() {
        "ro"
    } else {
        "rw"
    };
    let path = mount["subPath"]
        .as_str()
        .map_or(String::new(), |path| format!(",path={path:?}"));
    format!(
        "{} from {} ({mode}{path})",
        mount["mountPath"].str(),
        mount["name"].str()
    )
}
