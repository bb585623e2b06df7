//! A Pod's spec, in a Pod or in a template.

use super::{Cursor, container, metadata, names, placement};
use crate::base::{Sort, SortedSet, Text, Value};

const FROZEN: &str = "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,\
    `spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),\
    `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
/// Of a volume's sources, the server takes the first in this order and forbids the rest.
const FIRST_SOURCES: [&str; 5] = [
    "emptyDir",
    "hostPath",
    "secret",
    "persistentVolumeClaim",
    "configMap",
];

pub fn check_pod(spec: &Cursor<'_>) {
    check_spec(spec);
    for container in spec
        .at("containers")
        .items()
        .filter(|one| one["image"].str() != one["image"].str().trim())
    {
        container
            .at("image")
            .invalid("must not have leading or trailing whitespace");
    }
    match spec.old {
        None => check_creation(spec),
        Some(old) => check_update(spec, old),
    }
}

fn check_creation(spec: &Cursor<'_>) {
    if spec["ephemeralContainers"].exists() {
        spec.at("ephemeralContainers")
            .forbid("cannot be set on create");
    }
    if spec["nodeName"].exists() && spec["schedulingGates"].exists() {
        spec.at("nodeName")
            .forbid("cannot be set until all schedulingGates have been cleared");
    }
}

fn check_update(spec: &Cursor<'_>, old: &Value) {
    let deadline = spec.at("activeDeadlineSeconds");
    if old["activeDeadlineSeconds"]
        .as_int()
        .is_some_and(|before| deadline.int() > before)
    {
        return deadline.invalid("must be less than or equal to previous value");
    }
    for list in ["containers", "initContainers"] {
        if spec[list].items().len() != old[list].items().len() {
            return spec
                .at(list)
                .forbid("pod updates may not add or remove containers");
        }
    }
    let kept = |toleration: &Value| {
        spec["tolerations"].items().iter().any(|new| {
            ["key", "operator", "value", "effect"]
                .iter()
                .all(|f| new[*f] == toleration[*f])
        })
    };
    if !old["tolerations"].items().iter().all(kept) {
        spec.at("tolerations")
            .forbid("existing toleration can not be modified except its tolerationSeconds");
    }
    if frozen_part(spec, old) != frozen_part(old, old) {
        spec.forbid(FROZEN);
    }
}

fn frozen_part(spec: &Value, old: &Value) -> Value {
    let mut frozen = spec.clone();
    let while_gated = ["nodeSelector", "affinity"]
        .into_iter()
        .filter(|_| old["schedulingGates"].exists());
    for field in ["activeDeadlineSeconds", "tolerations", "schedulingGates"]
        .into_iter()
        .chain(while_gated)
    {
        frozen.remove(field);
    }
    for list in ["containers", "initContainers"] {
        frozen.edit_each(list, |container| drop(container.remove("image")));
    }
    frozen
}

pub fn check_template(template: &Cursor<'_>) {
    // The server leaves `metadata` out of these two paths.
    let mut labels = template.at("labels");
    labels.value = template.value.at("metadata.labels");
    metadata::labels(&labels);
    let mut annotations = template.at("annotations");
    annotations.value = template.value.at("metadata.annotations");
    metadata::annotations(&annotations);
    metadata::deletion_cost(&annotations);
    check_spec(&template.at("spec"));
    if !template["spec"]["ephemeralContainers"].is_empty() {
        template
            .at("spec.ephemeralContainers")
            .forbid("ephemeral containers not allowed in pod template");
    }
}

fn check_spec(spec: &Cursor<'_>) {
    let volumes = check_volumes(&spec.at("volumes"));
    spec.at("containers").required();
    let mut names = SortedSet::new();
    for list in ["containers", "initContainers"] {
        for container in spec.at(list).items() {
            container::check(&container, &volumes);
            container.at("name").unique(&mut names);
            container::check_probes(
                &container,
                list == "containers" || container["restartPolicy"].str() == "Always",
            );
        }
    }
    check_host_ports(spec);
    spec.at("restartPolicy")
        .one_of(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy")
        .one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::labels(&spec.at("nodeSelector"));
    for field in [
        "securityContext.fsGroup",
        "securityContext.runAsUser",
        "securityContext.runAsGroup",
    ] {
        spec.at(field).between(0, i32::MAX.into());
    }
    placement::affinity(&spec.at("affinity"));
    spec.at("topologySpreadConstraints")
        .items()
        .for_each(|constraint| placement::spread(&constraint));
    if spec["dnsPolicy"].str() == "None" && spec["dnsConfig"].is_null() {
        spec.at("dnsConfig")
            .missing("must provide `dnsConfig` when `dnsPolicy` is None");
    }
    for field in ["serviceAccountName", "nodeName"] {
        spec.at(field).follows(names::dns_subdomain);
    }
    spec.at("activeDeadlineSeconds").between(1, i32::MAX.into());
    for field in ["hostname", "subdomain"] {
        spec.at(field).follows(names::dns_label);
    }
    spec.at("tolerations")
        .items()
        .for_each(|toleration| placement::toleration(&toleration));
    for alias in spec.at("hostAliases").items() {
        alias.at("ip").address();
        alias
            .at("hostnames")
            .items()
            .for_each(|name| name.follows(names::dns_subdomain));
    }
}

fn check_host_ports(spec: &Cursor<'_>) {
    let mut seen = SortedSet::new();
    for container in spec.at("containers").items() {
        for port in container
            .at("ports")
            .items()
            .filter(|port| port["hostPort"].exists())
        {
            let (host, protocol) = (port.at("hostPort"), port["protocol"].str());
            let socket = format!("{protocol}/{}/{}", port["hostIP"].str(), host.int());
            if !seen.insert(socket.clone()) {
                host.report(format!("Duplicate value: {socket:?}"));
            }
            if spec["hostNetwork"].is_true() && *host != port["containerPort"] {
                host.invalid("must match `containerPort` when `hostNetwork` is true");
            }
        }
    }
}

/// Returns the names of the volumes that are valid: only those can be mounted.
fn check_volumes(volumes: &Cursor<'_>) -> SortedSet<Text> {
    let (mut seen, mut valid) = (SortedSet::new(), SortedSet::new());
    for volume in volumes.items() {
        let has_one_source = check_sources(&volume);
        let name = volume.at("name");
        name.required_as(names::dns_label);
        name.unique(&mut seen);
        if has_one_source && !name.is_reported() {
            valid.insert(name.text());
        }
    }
    valid
}

/// Returns whether the volume has exactly one source, with the field that this needs.
fn check_sources(volume: &Cursor<'_>) -> bool {
    let mut sources: Vec<&str> = volume.value.keys().filter(|key| *key != "name").collect();
    sources.order_by_key(|source| {
        FIRST_SOURCES
            .iter()
            .position(|known| known == source)
            .unwrap_or(usize::MAX)
    });
    let needed = match sources.first() {
        Some(&"hostPath") => Some("hostPath.path"),
        Some(&"secret") => Some("secret.secretName"),
        Some(&"configMap") => Some("configMap.name"),
        Some(&"nfs") => Some("nfs.server"),
        Some(&"persistentVolumeClaim") => Some("persistentVolumeClaim.claimName"),
        _ => None,
    };
    let is_complete = needed.is_none_or(|path| volume.at(path).required());
    if volume["nfs"].exists() && !volume["nfs"]["path"].str().starts_with('/') {
        volume.at("nfs.path").invalid("must be an absolute path");
    }
    for source in &sources {
        for item in volume
            .at(source)
            .at("items")
            .items()
            .filter(|_| *source != "downwardAPI")
        {
            item.at("key").required();
            item.at("path").required();
            item.at("path").relative_path(item["path"].str());
        }
        let mode = volume.at(source).at("defaultMode");
        if !(0..=0o777).contains(&mode.int()) {
            mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
        }
    }
    sources.iter().skip(1).for_each(|source| {
        volume
            .at(source)
            .forbid("may not specify more than 1 volume type")
    });
    is_complete && sources.len() == 1
}
