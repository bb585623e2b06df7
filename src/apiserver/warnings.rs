//! The warnings that the server sends along with a reply.

use crate::base::{SortedMap, SortedSet, Text, Value};
use crate::object::{Claim, Kind, Object, Quantity};

const NODE_LABELS: [(&str, &str, &str); 5] = [
    ("beta.kubernetes.io/arch", "1.14", "kubernetes.io/arch"),
    ("beta.kubernetes.io/os", "1.14", "kubernetes.io/os"),
    (
        "failure-domain.beta.kubernetes.io/region",
        "1.17",
        "topology.kubernetes.io/region",
    ),
    (
        "failure-domain.beta.kubernetes.io/zone",
        "1.17",
        "topology.kubernetes.io/zone",
    ),
    (
        "beta.kubernetes.io/instance-type",
        "1.17",
        "node.kubernetes.io/instance-type",
    ),
];

/// The source, and the versions in which it was deprecated and stopped working.
const VOLUME_SOURCES: [(&str, &str, &str); 8] = [
    ("photonPersistentDisk", "1.11", "1.16"),
    ("scaleIO", "1.16", "1.22"),
    ("flocker", "1.22", "1.25"),
    ("storageos", "1.22", "1.25"),
    ("quobyte", "1.22", "1.25"),
    ("glusterfs", "1.25", "1.26"),
    ("cephfs", "1.28", "1.31"),
    ("rbd", "1.28", "1.31"),
];

/// Every pair of like ports gets a warning, so their number grows with the square of the manifest's length.
const MAX_REPEATED_PORTS: usize = 100;

/// Sent with the reply to any request for the kind.
pub fn deprecation(kind: Kind) -> Option<&'static str> {
    (kind == Kind::ENDPOINTS)
        .then_some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice")
}

pub fn about(object: &Object) -> Vec<String> {
    let mut found = Vec::new();
    about_name(object, &mut found);
    if let Some(path) = object.kind.pod_spec_path() {
        let prefix = path.trim_end_matches("spec");
        about_pod(
            object.at(&format!("{prefix}metadata.annotations")),
            object.at(path),
            prefix,
            &mut found,
        );
    }
    if [Kind::CLAIM, Kind::VOLUME].contains(&object.kind)
        && object.annotation(Claim::BETA_CLASS).is_some()
    {
        found.push(format!(
            "metadata.annotations[{}]: deprecated since v1.8; use \"storageClassName\" attribute instead",
            Claim::BETA_CLASS
        ));
    }
    match object.kind {
        Kind::VOLUME => {
            if object.spec()["persistentVolumeReclaimPolicy"].str() == "Recycle" {
                let advice = "The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.";
                found.push(format!("spec.persistentVolumeReclaimPolicy: {advice}"));
            }
            about_source(object.spec(), "spec", &mut found);
        }
        Kind::CLAIM => {
            about_bytes(object.at("spec.resources.requests"), "storage", "spec.resources.requests", &mut found)
        }
        Kind::INGRESS
            if object.annotation("kubernetes.io/ingress.class").is_some()
                && object.spec()["ingressClassName"].is_null() =>
        {
            found.push(
                "annotation \"kubernetes.io/ingress.class\" is deprecated, please use 'spec.ingressClassName' instead"
                    .into(),
            );
        }
        Kind::SERVICE => about_service(object.spec(), &mut found),
        Kind::STATEFUL_SET if object.spec()["revisionHistoryLimit"].int() < 0 => found.push(
            "spec.revisionHistoryLimit: a negative value retains all historical revisions; a value >= 0 is recommended"
                .into(),
        ),
        _ => {}
    }
    found
}

fn about_name(object: &Object, found: &mut Vec<String>) {
    let names_pods = [
        Kind::POD,
        Kind::DEPLOYMENT,
        Kind::REPLICA_SET,
        Kind::REPLICATION_CONTROLLER,
        Kind::JOB,
        Kind::CRON_JOB,
    ];
    let faults = [
        (
            object.name().len() > 63,
            "must be no more than 63 characters",
        ),
        (object.name().contains('.'), "must not contain dots"),
    ];
    let faults: Vec<_> = faults
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, fault)| *fault)
        .collect();
    if names_pods.contains(&object.kind) && !faults.is_empty() {
        let used = if object.kind == Kind::POD {
            "the Pod's hostname"
        } else {
            "Pod names and hostnames"
        };
        let faults = faults.join(" ");
        found.push(format!("metadata.name: this is used in {used}, which can result in surprising behavior; a DNS label is recommended: [{faults}]"));
    }
}

fn about_service(spec: &Value, found: &mut Vec<String>) {
    let (is_headless, is_alias) = (
        spec["clusterIP"].str() == "None",
        spec["type"].str() == "ExternalName",
    );
    let ignored = [
        (
            is_headless && spec["loadBalancerIP"].exists(),
            "loadBalancerIP is ignored for headless services",
        ),
        (
            is_headless && spec["externalIPs"].exists(),
            "externalIPs is ignored for headless services",
        ),
        (
            is_headless && spec["sessionAffinity"].str() != "None",
            "SessionAffinity is ignored for headless services",
        ),
        (
            is_alias && spec["externalIPs"].exists(),
            "externalIPs is ignored when spec.type is \"ExternalName\"",
        ),
        (
            !is_alias && spec["externalName"].exists(),
            "externalName is ignored when spec.type is not \"ExternalName\"",
        ),
    ];
    found.extend(
        ignored
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, warning)| format!("spec.{warning}")),
    );
}

fn about_source(source: &Value, path: &str, found: &mut Vec<String>) {
    for (name, deprecated, removed) in VOLUME_SOURCES
        .iter()
        .filter(|(name, ..)| source[*name].exists())
    {
        found.push(format!(
            "{path}.{name}: deprecated in v{deprecated}, non-functional in v{removed}+"
        ));
    }
    if source["gitRepo"].exists() {
        found.push(format!(
            "{path}.gitRepo: deprecated in v1.11, and disabled by default in v1.33+"
        ));
    }
}

fn about_bytes(amounts: &Value, name: &str, path: &str, found: &mut Vec<String>) {
    if Quantity::of(&amounts[name]).millis() % 1000 != 0 {
        found.push(format!(
            "{path}[{name}]: fractional byte value {} is invalid, must be an integer",
            amounts[name].to_json()
        ));
    }
}

fn repeats<'a>(items: &'a Value, field: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let mut seen = SortedSet::new();
    items
        .items()
        .iter()
        .map(move |item| item[field].str())
        .enumerate()
        .filter(move |(_, name)| !seen.insert(*name))
}

fn about_pod(annotations: &Value, spec: &Value, prefix: &str, found: &mut Vec<String>) {
    for (label, since, successor) in NODE_LABELS
        .iter()
        .filter(|(label, ..)| spec["nodeSelector"][*label].exists())
    {
        found.push(format!(
            "{prefix}spec.nodeSelector[{label}]: deprecated since v{since}; use \"{successor}\" instead"
        ));
    }
    for (index, constraint) in spec["topologySpreadConstraints"].items().iter().enumerate() {
        if constraint["labelSelector"].is_null() {
            found.push(format!(
                "{prefix}spec.topologySpreadConstraints[{index}].labelSelector: a null labelSelector results in matching no pod"
            ));
        }
    }
    let annotation = |key: &str, state: &str, field: &str| {
        format!("{prefix}metadata.annotations[{key}]: {state}; use the \"{field}\" field instead")
    };
    let critical = "scheduler.alpha.kubernetes.io/critical-pod";
    found.extend(
        annotations[critical]
            .exists()
            .then(|| annotation(critical, "non-functional in v1.16+", "priorityClassName")),
    );
    for (index, volume) in spec["volumes"].items().iter().enumerate() {
        about_source(volume, &format!("{prefix}spec.volumes[{index}]"), found);
    }
    for (index, name) in repeats(&spec["imagePullSecrets"], "name") {
        found.push(format!(
            "{prefix}spec.imagePullSecrets[{index}].name: duplicate name {name:?}"
        ));
    }
    for key in annotations.keys() {
        if key == "seccomp.security.alpha.kubernetes.io/pod"
            || key.starts_with("container.seccomp.security.alpha.kubernetes.io/")
        {
            found.push(annotation(
                key,
                "non-functional in v1.27+",
                "seccompProfile",
            ));
        } else if key.starts_with("container.apparmor.security.beta.kubernetes.io/") {
            found.push(annotation(key, "deprecated since v1.30", "appArmorProfile"));
        }
    }
    for (container, path) in containers(spec, prefix) {
        about_container(container, &path, found);
    }
    about_repeated_ports(spec, prefix, found);
}

/// Each with its path.
fn containers<'a>(spec: &'a Value, prefix: &'a str) -> impl Iterator<Item = (&'a Value, String)> {
    ["initContainers", "containers"]
        .into_iter()
        .flat_map(move |group| {
            let listed = spec[group].items().iter().enumerate();
            listed.map(move |(index, container)| {
                (container, format!("{prefix}spec.{group}[{index}]"))
            })
        })
}

fn about_container(container: &Value, path: &str, found: &mut Vec<String>) {
    for name in ["memory", "ephemeral-storage"] {
        for side in ["limits", "requests"] {
            about_bytes(
                &container["resources"][side],
                name,
                &format!("{path}.resources.{side}"),
                found,
            );
        }
    }
    for (index, name) in repeats(&container["env"], "name") {
        found.push(format!(
            "{path}.env[{index}]: hides previous definition of {name:?}, which may be dropped when using apply"
        ));
    }
}

fn about_repeated_ports(spec: &Value, prefix: &str, found: &mut Vec<String>) {
    let mut places: SortedMap<Text, Vec<String>> = SortedMap::new();
    let mut room = MAX_REPEATED_PORTS;
    for (container, path) in containers(spec, prefix) {
        for (index, port) in container["ports"].items().iter().enumerate() {
            let here = format!("{path}.ports[{index}]");
            let socket = ["containerPort", "protocol", "hostPort", "hostIP"]
                .map(|field| port[field].to_json());
            let earlier = places.entry(socket.join("/").into()).or_default();
            for there in earlier.iter().take(room) {
                found.push(format!("{here}: duplicate port definition with {there}"));
                room -= 1;
            }
            earlier.push(here);
        }
    }
}
