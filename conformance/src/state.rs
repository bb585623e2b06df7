//! The state aspect: every field of every live object, apart from those that luck or the clock decide.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::facts::{Facts, counted};
use crate::json::{is_set, items, text, to_ascii};
use crate::names::Names;
use crate::object::Object;
use crate::store::Store;

const UNCOMPARED_FIELDS: [&str; 10] = [
    "resourceVersion",
    "managedFields",
    "creationTimestamp",
    "lastTransitionTime",
    "lastUpdateTime",
    "lastProbeTime",
    "lastHeartbeatTime",
    "lastPhaseTransitionTime",
    "timeAdded",
    "endpoints.kubernetes.io/last-change-trigger-time",
];
const MASKED_ANNOTATIONS: [(&str, &str); 2] = [
    ("kubectl.kubernetes.io/last-applied-configuration", "<set>"),
    ("volume.kubernetes.io/selected-node", "<node>"),
];
/// Which of these reasons a stalled rollout keeps is a race.
const UNDER_WAY: [&str; 3] = [
    "NewReplicaSetCreated",
    "FoundNewReplicaSet",
    "ReplicaSetUpdated",
];

/// An object's scalars, by path.
type Fields = BTreeMap<String, Value>;

pub fn key(object: &str, path: &str) -> String {
    format!("{object} | {path}")
}

/// The key that counts the objects which `field_key` is about.
pub fn count_key(field_key: &str) -> String {
    key(
        field_key
            .split_once(" | ")
            .map_or(field_key, |(object, _)| object),
        "count",
    )
}

/// Objects with generated names share a key, so a field holds the values of them all.
pub fn facts(store: &Store<'_>, names: &Names) -> serde_json::Result<Facts> {
    let mut groups: BTreeMap<String, Vec<Fields>> = BTreeMap::new();
    for object in store.objects() {
        let spelled = serde_json::from_str(&names.spell(&to_ascii(object.json())))?;
        let fields = flatten(&comparable(&spelled));
        // A Node counts once it is no longer plain and healthy.
        if !(object.kind() == "Node" && object.is_ready() && fields.len() == 1) {
            groups.entry(names.of(object)).or_default().push(fields);
        }
    }
    let mut facts = Facts::new();
    for (name, group) in groups {
        facts.insert(key(&name, "count"), group.len().into());
        for path in group.iter().flat_map(Fields::keys).collect::<BTreeSet<_>>() {
            let values: Vec<_> = group
                .iter()
                .map(|fields| fields.get(path).unwrap_or(&Value::Null))
                .collect();
            let alike = values.iter().all(|value| *value == values[0]);
            let value = if alike {
                values[0].clone()
            } else {
                counted(values.into_iter().map(to_ascii))
            };
            facts.insert(key(&name, path), value);
        }
    }
    Ok(facts)
}

/// The object with its unpredictable parts masked or set to null.
fn comparable(object: &Object) -> Value {
    let mut value = object.json().clone();
    for (annotation, mask) in MASKED_ANNOTATIONS {
        if !object["metadata"]["annotations"][annotation].is_null() {
            value["metadata"]["annotations"][annotation] = mask.into();
        }
    }
    value["apiVersion"] = Value::Null;
    value["kind"] = Value::Null;
    match object.kind() {
        "Pod" => mask_pod(object, &mut value),
        "Node" => value = node_summary(object),
        "Deployment" => mask_progress(&mut value),
        "EndpointSlice" => mask_endpoints(&mut value),
        "Service" => mask_node_ports(&mut value),
        "HorizontalPodAutoscaler" => value["status"] = Value::Null,
        "CustomResourceDefinition" => value = json!({"metadata": {"name": object.name()}}),
        "Namespace" | "PodDisruptionBudget" | "PersistentVolume" => {
            if let Some(status) = value["status"].as_object_mut() {
                status.retain(|field, _| {
                    !matches!(field.as_str(), "conditions" | "disruptedPods" | "message")
                });
            }
        }
        _ => {}
    }
    value
}

fn mask_pod(pod: &Object, value: &mut Value) {
    let first_sentence = text(&pod.condition("PodScheduled")["message"])
        .split(". ")
        .next();
    value["status"] = json!({
        "phase": pod["status"]["phase"],
        "qosClass": pod["status"]["qosClass"],
        "ready": pod.is_ready(),
        "unschedulable": first_sentence.filter(|sentence| !sentence.is_empty()),
    });
    if is_set(&pod["spec"]["nodeName"]) && pod.controller()["kind"] != "DaemonSet" {
        value["spec"]["nodeName"] = "<node>".into();
    }
}

fn node_summary(node: &Object) -> Value {
    let spell = |taint: &Value| {
        format!(
            "{}={}:{}",
            text(&taint["key"]),
            text(&taint["value"]),
            text(&taint["effect"])
        )
    };
    let mut taints: Vec<_> = items(&node["spec"]["taints"]).iter().map(spell).collect();
    taints.sort();
    json!({"taints": taints, "unschedulable": node["spec"]["unschedulable"], "ready": node.condition("Ready")["status"]})
}

fn mask_progress(deployment: &mut Value) {
    let conditions = items_mut(deployment, "/status/conditions");
    if let Some(progress) = conditions
        .iter_mut()
        .find(|condition| condition["type"] == "Progressing")
        && UNDER_WAY.contains(&text(&progress["reason"]))
    {
        progress["reason"] = "<under way>".into();
        progress["message"] = Value::Null;
    }
}

fn mask_endpoints(slice: &mut Value) {
    slice["metadata"]["generation"] = Value::Null;
    let endpoints = items_mut(slice, "/endpoints");
    for endpoint in endpoints.iter_mut().filter_map(Value::as_object_mut) {
        endpoint.insert("nodeName".into(), "<node>".into());
        endpoint.remove("hints");
    }
    // Recordings hold them in the order of their flattened JSON text.
    endpoints.sort_by_cached_key(|endpoint| {
        let pairs = flatten(endpoint).into_iter();
        let pairs: Vec<_> = pairs
            .map(|(path, value)| format!("{}: {}", to_ascii(&path.into()), to_ascii(&value)))
            .collect();
        pairs.join(", ") + "}"
    });
    items_mut(slice, "/ports").sort_by(|a, b| text(&a["name"]).cmp(text(&b["name"])));
}

fn mask_node_ports(service: &mut Value) {
    let mask = |port: Option<&mut Value>| {
        if let Some(port) = port.filter(|port| is_set(port)) {
            *port = "<port>".into();
        }
    };
    mask(service.pointer_mut("/spec/healthCheckNodePort"));
    for port in items_mut(service, "/spec/ports") {
        mask(port.get_mut("nodePort"));
    }
}

fn items_mut<'a>(value: &'a mut Value, pointer: &str) -> &'a mut [Value] {
    value
        .pointer_mut(pointer)
        .and_then(Value::as_array_mut)
        .map_or(&mut [], Vec::as_mut_slice)
}

fn flatten(value: &Value) -> Fields {
    let mut fields = Fields::new();
    flatten_into(&mut fields, String::new(), value);
    fields
}

fn flatten_into(fields: &mut Fields, path: String, value: &Value) {
    match value {
        Value::Null => {}
        Value::Object(map) if map.is_empty() && means_something_when_empty(&path) => {
            fields.insert(path, "{}".into());
        }
        Value::Object(map) => {
            for (key, field) in map {
                // An object's own UID is luck; the UIDs that it refers to say who owns it.
                if !(UNCOMPARED_FIELDS.contains(&key.as_str())
                    || key == "uid" && path == "metadata")
                {
                    flatten_into(
                        fields,
                        if path.is_empty() {
                            key.clone()
                        } else {
                            format!("{path}.{key}")
                        },
                        field,
                    );
                }
            }
        }
        Value::Array(list) => {
            for (index, item) in list.iter().enumerate() {
                let label = if path == "status.conditions" {
                    text(&item["type"]).into()
                } else {
                    index.to_string()
                };
                flatten_into(fields, format!("{path}[{label}]"), item);
            }
        }
        scalar => {
            fields.insert(path, scalar.clone());
        }
    }
}

/// An empty `emptyDir` is a volume, and an empty label selector selects everything.
fn means_something_when_empty(path: &str) -> bool {
    [".emptyDir", ".selector", "Selector"]
        .iter()
        .any(|end| path.ends_with(end))
        && !path.ends_with(".nodeSelector")
}
