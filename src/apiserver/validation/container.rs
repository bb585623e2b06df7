//! One container of a Pod's spec.

use super::cursor::as_go_struct;
use super::{Cursor, names};
use crate::base::{SortedSet, Text, Value};
use crate::object::Quantity;

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const EXPOSED_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

const EXPOSED_RESOURCES: [&str; 6] = [
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];

/// What every kind of container must satisfy.
pub fn check(container: &Cursor<'_>, volumes: &SortedSet<Text>) {
    container.at("name").required_as(names::dns_label);
    container.at("image").required();
    container
        .at("terminationMessagePolicy")
        .one_of(&["File", "FallbackToLogsOnError"]);
    ports(&container.at("ports"));
    container
        .at("env")
        .items()
        .for_each(|variable| environment(&variable));
    variable_sources(&container.at("envFrom"));
    mounts(&container.at("volumeMounts"), volumes);
    container
        .at("imagePullPolicy")
        .one_of(&["Always", "IfNotPresent", "Never"]);
    resources(&container.at("resources"));
    security(&container.at("securityContext"));
}

fn security(context: &Cursor<'_>) {
    for field in ["runAsUser", "runAsGroup"] {
        context.at(field).between(0, i32::MAX.into());
    }
    let seccomp = context.at("seccompProfile");
    if seccomp["type"].str() == "Localhost" && seccomp["localhostProfile"].is_null() {
        seccomp
            .at("localhostProfile")
            .missing("must be set when seccomp type is Localhost");
    }
    if context["privileged"].is_true() && context["allowPrivilegeEscalation"] == false.into() {
        let fields = "capabilities privileged seLinuxOptions windowsOptions runAsUser runAsGroup runAsNonRoot \
            readOnlyRootFilesystem allowPrivilegeEscalation procMount seccompProfile appArmorProfile";
        let shown = as_go_struct(context, &fields.split(' ').collect::<Vec<_>>())
            .replace("SeLinux", "SELinux");
        context.invalid_as(
            &shown,
            "cannot set `allowPrivilegeEscalation` to false and `privileged` to true",
        );
    }
}

fn variable_sources(sources: &Cursor<'_>) {
    for source in sources.items() {
        let given: Vec<&str> = source
            .value
            .keys()
            .filter(|key| key.ends_with("Ref"))
            .collect();
        for name in given
            .iter()
            .map(|reference| source.at(reference).at("name"))
        {
            name.required_as(names::dns_subdomain);
        }
        match given.len() {
            0 => sources.invalid_as("\"\"", "must specify one of: `configMapRef` or `secretRef`"),
            1 => {}
            _ => sources.invalid_as(
                "\"\"",
                "may not have more than one field specified at a time",
            ),
        }
    }
}

/// Hooks and probes, which an init container may have only if it is a sidecar.
pub fn check_probes(container: &Cursor<'_>, allowed: bool) {
    for name in ["lifecycle"]
        .iter()
        .chain(&PROBES)
        .filter(|name| container[**name].exists())
    {
        let holder = container.at(name);
        if !allowed {
            holder.forbid("may not be set for init containers without restartPolicy=Always");
        } else if *name == "lifecycle" {
            for hook in ["postStart", "preStop"]
                .into_iter()
                .filter(|hook| holder[*hook].exists())
            {
                handler(&holder.at(hook));
            }
        } else {
            probe(&holder, *name == "readinessProbe");
        }
    }
}

fn probe(probe: &Cursor<'_>, is_readiness: bool) {
    handler(probe);
    for field in [
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ] {
        probe.at(field).non_negative();
    }
    if is_readiness && probe["terminationGracePeriodSeconds"].exists() {
        probe
            .at("terminationGracePeriodSeconds")
            .invalid("must not be set for readinessProbes");
    }
    if !is_readiness && probe["successThreshold"].int() != 1 {
        probe.at("successThreshold").invalid("must be 1");
    }
}

fn handler(holder: &Cursor<'_>) {
    let mut given = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"]
        .into_iter()
        .filter(|kind| holder[*kind].exists());
    match given.next() {
        None => holder.missing("must specify a handler type"),
        Some("exec") => drop(holder.at("exec.command").required()),
        Some("sleep") => {}
        Some(kind) => match holder.at(kind).at("port") {
            port if port.is_null() => {
                port.invalid_as("0", "must be between 1 and 65535, inclusive")
            }
            port => port.port(),
        },
    }
    given.for_each(|kind| {
        holder
            .at(kind)
            .forbid("may not specify more than 1 handler type")
    });
}

fn ports(ports: &Cursor<'_>) {
    let mut names = SortedSet::new();
    for port in ports.items() {
        port.at("name").follows(names::port);
        port.at("name").unique(&mut names);
        match port.at("containerPort") {
            number if number.int() == 0 => number.missing(""),
            number => number.port(),
        }
        port.at("hostPort").port();
        port.at("protocol").one_of(&["SCTP", "TCP", "UDP"]);
    }
}

fn environment(variable: &Cursor<'_>) {
    variable.at("name").required_as(names::variable);
    let source = variable.at("valueFrom");
    if source.is_null() {
        return;
    }
    let field = source.at("fieldRef.fieldPath");
    if field.exists()
        && field.required()
        && !EXPOSED_FIELDS.contains(&field.str())
        && !field.str().ends_with("']")
    {
        if [
            "metadata.labels",
            "metadata.annotations",
            "spec.restartPolicy",
            "spec.schedulerName",
            "status.phase",
        ]
        .contains(&field.str())
        {
            field.one_of(&EXPOSED_FIELDS);
        } else if field.str() != "spec.host" {
            field.invalid(&format!(
                "error converting fieldPath: field label not supported: {}",
                field.str()
            ));
        }
    }
    let resource = source.at("resourceFieldRef.resource");
    if !resource.str().contains(".hugepages-") {
        resource.one_of(&EXPOSED_RESOURCES);
    }
    for reference in ["configMapKeyRef", "secretKeyRef"]
        .into_iter()
        .filter(|name| source[*name].exists())
        .map(|name| source.at(name))
    {
        reference
            .at("name")
            .spelled(reference["name"].str(), names::dns_subdomain);
        reference.at("key").required_as(names::config_key);
    }
    let why = match source.entries().len() {
        0 => {
            "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`"
        }
        _ if variable["value"].exists() => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    source.invalid_as("\"\"", why);
}

fn mounts(mounts: &Cursor<'_>, volumes: &SortedSet<Text>) {
    let mut paths = SortedSet::new();
    for mount in mounts.items() {
        let (name, path) = (mount.at("name"), mount.at("mountPath"));
        name.required();
        if !volumes.contains(name.str()) {
            name.report(format!("Not found: {}", name.to_json()));
        }
        if path.required() && !paths.insert(path.text()) {
            path.invalid("must be unique");
        }
        mounts.at("subPath").relative_path(mount["subPath"].str());
    }
}

fn amount(amounts: &Cursor<'_>, name: &str) {
    let entry = amounts.key(name);
    if !name.contains('/')
        && !["cpu", "memory", "ephemeral-storage"].contains(&name)
        && !name.starts_with("hugepages-")
    {
        if !["storage", "pods"].contains(&name) {
            entry.invalid_as(
                &format!("{name:?}"),
                "must be a standard resource type or fully qualified",
            );
        }
        entry.invalid_as(
            &format!("{name:?}"),
            "must be a standard resource for containers",
        );
    }
    entry.non_negative_quantity();
    if is_extended(name) && Quantity::of(&entry).millis() % 1000 != 0 {
        entry.invalid("must be an integer");
    }
}

fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

fn resources(resources: &Cursor<'_>) {
    let (limits, requests) = (resources.at("limits"), resources.at("requests"));
    limits.keys().for_each(|name| amount(&limits, name));
    for (name, request) in requests.entries() {
        amount(&requests, name);
        let limit: &Value = &limits[&**name];
        let exact = is_extended(name) || name.starts_with("hugepages-");
        let (asked, allowed) = (Quantity::of(request).millis(), Quantity::of(limit).millis());
        match limit.as_str() {
            None if exact => limits.missing("Limit must be set for non overcommitable resources"),
            Some(limit) if exact && asked != allowed => requests.invalid_as(
                &request.to_json(),
                &format!("must be equal to {name} limit of {limit}"),
            ),
            Some(limit) if asked > allowed => requests.invalid_as(
                &request.to_json(),
                &format!("must be less than or equal to {name} limit of {limit}"),
            ),
            _ => {}
        }
    }
}
