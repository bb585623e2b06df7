//! Boils a real server's OpenAPI v3 documents down to `src/object/schema.txt`, whose format
//! `src/object/schema.rs` describes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde_json::{Map, Value};

use crate::Result;

// OpenAPI does not say which Go fields are pointers, and only those keep a zero value. These lists do.
const DROPS_ZERO: &str = "active availableReplicas chapAuthDiscovery chapAuthSession clusterScope currentReplicas \
    failed failureThreshold fullyLabeledReplicas generation globalDefault healthCheckNodePort hostIPC hostNetwork \
    hostPID hostPort initialDelaySeconds insecureSkipTLSVerify minReadySeconds nodePort number numberAvailable \
    numberUnavailable observedGeneration paused periodSeconds publishNotReadyAddresses readOnly readyReplicas \
    sslEnabled stdin stdinOnce succeeded successThreshold tty unavailableReplicas unschedulable \
    updatedNumberScheduled updatedReplicas Probe.timeoutSeconds DeploymentStatus.replicas Event.count \
    AWSElasticBlockStoreVolumeSource.partition GCEPersistentDiskVolumeSource.partition";
const KEEPS_ZERO: &str = "CSIVolumeSource.readOnly PersistentVolumeClaimSpec.storageClassName EndpointPort.name \
    HostPathVolumeSource.type TypedLocalObjectReference.apiGroup TypedObjectReference.apiGroup appProtocol \
    JobStatus.failedIndexes ingressClassName runtimeClassName volumeAttributesClassName";

struct Table {
    schemas: Map<String, Value>,
    /// The short name of each type reached so far.
    names: BTreeMap<String, String>,
    pending: Vec<String>,
}

pub fn generate(documents: &Path, output: &Path) -> Result {
    let mut table = Table {
        schemas: Map::new(),
        names: BTreeMap::new(),
        pending: Vec::new(),
    };
    for file in std::fs::read_dir(documents)? {
        let document: Value = serde_json::from_slice(&std::fs::read(file?.path())?)?;
        table.schemas.extend(
            document["components"]["schemas"]
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
    }
    let mut text = String::new();
    for (id, schema) in table.schemas.clone() {
        let is_object = reference(&schema["properties"]["metadata"])
            .is_some_and(|id| id.ends_with(".ObjectMeta"));
        if let Some(kind) = schema["x-kubernetes-group-version-kind"]
            .get(0)
            .filter(|_| is_object)
        {
            let [group, version, kind] =
                ["group", "version", "kind"].map(|key| kind[key].as_str().unwrap_or_default());
            writeln!(
                text,
                "@{} {}",
                format!("{group}/{version}/{kind}").trim_start_matches('/'),
                table.name(&id)
            )?;
        }
    }
    let mut lines = Vec::new();
    while let Some(id) = table.pending.pop() {
        lines.push(table.line(&id));
    }
    lines.sort();
    Ok(std::fs::write(output, text + &lines.join("\n") + "\n")?)
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"]
        .as_str()
        .or(schema["allOf"][0]["$ref"].as_str())?
        .rsplit('/')
        .next()
}

fn go_name(id: &str) -> &str {
    id.rsplit('.').next().unwrap_or(id)
}

fn joined(list: &Value) -> String {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect::<Vec<_>>()
        .join(",")
}

impl Table {
    fn name(&mut self, id: &str) -> String {
        if !self.names.contains_key(id) {
            let namesakes = self
                .names
                .keys()
                .filter(|other| go_name(other) == go_name(id))
                .count();
            self.names.insert(
                id.to_owned(),
                format!("{}{}", go_name(id), "'".repeat(namesakes)),
            );
            self.pending.push(id.to_owned());
        }
        self.names[id].clone()
    }

    fn type_of(&mut self, schema: &Value) -> String {
        if let Some(id) = reference(schema) {
            return match go_name(id) {
                "Quantity" => "q".into(),
                "IntOrString" => "x".into(),
                "Time" | "MicroTime" => "t".into(),
                "JSONSchemaProps" => "*".into(),
                _ if self.schemas[id].get("properties").is_none() => "*".into(),
                _ => self.name(id),
            };
        }
        match (schema["type"].as_str(), schema["format"].as_str()) {
            (Some("array"), _) => format!("[{}", self.type_of(&schema["items"])),
            (Some("object"), _) => format!("{{{}", self.type_of(&schema["additionalProperties"])),
            (Some("string"), Some("byte")) => "y".into(),
            (Some("string"), _) => "s".into(),
            (Some("integer"), Some("int32")) => "i".into(),
            (Some("integer"), _) => "l".into(),
            (Some("boolean"), _) => "b".into(),
            _ => "*".into(),
        }
    }

    fn line(&mut self, id: &str) -> String {
        let schema = self.schemas[id].clone();
        let mut line = self.name(id)
            + if schema["x-kubernetes-map-type"] == "atomic" {
                ";a"
            } else {
                ""
            };
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            let kind = self.type_of(field);
            let required = schema["required"]
                .as_array()
                .is_some_and(|names| names.contains(&name.as_str().into()));
            line += &format!(
                " {name}:{kind}{}",
                marks(go_name(id), name, &kind, field, required)
            );
        }
        line
    }
}

fn marks(owner: &str, name: &str, kind: &str, field: &Value, required: bool) -> String {
    let listed = |list: &str| {
        list.split(' ')
            .any(|entry| entry == name || entry == format!("{owner}.{name}"))
    };
    let strategy = field["x-kubernetes-patch-strategy"]
        .as_str()
        .unwrap_or_default();
    // These two declare a default that Go then leaves out.
    let default = field
        .get("default")
        .filter(|_| required || !["name", "minReadySeconds"].contains(&name));
    let choices = field.get("enum").or(field["items"].get("enum"));
    let choices_mark = if owner.ends_with("Status") { 'E' } else { 'e' };
    let opaque_type = reference(field)
        .or(reference(&field["items"]))
        .or(reference(&field["additionalProperties"]))
        .filter(|_| kind.ends_with('*'));
    // Spaces part the table's fields, so a field with one in a choice is left free.
    let choices = choices.filter(|choices| !choices.to_string().contains(' '));
    let keeps_zero = listed(KEEPS_ZERO) || kind != "s" && !listed(DROPS_ZERO);
    [
        default.map(|default| format!("={default}")),
        (default.is_none() && keeps_zero && ["s", "i", "l", "b"].contains(&kind))
            .then(|| "z".into()),
        strategy.contains("merge").then(|| {
            format!(
                "m{}",
                field["x-kubernetes-patch-merge-key"].as_str().unwrap_or("")
            )
        }),
        strategy.contains("retainKeys").then(|| "r".into()),
        (strategy == "replace").then(|| "p".into()),
        (field["x-kubernetes-list-type"] == "map")
            .then(|| format!("k{}", joined(&field["x-kubernetes-list-map-keys"]))),
        (field["x-kubernetes-list-type"] == "set").then(|| "k".into()),
        (field["x-kubernetes-map-type"] == "atomic").then(|| "a".into()),
        choices.map(|choices| format!("{choices_mark}{}", joined(choices))),
        required.then(|| "!".into()),
        opaque_type.map(|id| format!("n{}", go_name(id))),
    ]
    .into_iter()
    .flatten()
    .map(|mark| format!(";{mark}"))
    .collect()
}
