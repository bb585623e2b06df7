//! A Pod's spec, in a Pod or in a template.

use std::collections::BTreeSet;

use super::{Cursor, container, metadata, names};
use crate::base::{Text, Value};

const FROZEN: &str = "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,\
    `spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),\
    `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";

pub fn check_pod(spec: &Cursor<'_>) {
    check_spec(spec, &[]);
    let Some(old) = spec.old else { return };
    for list in ["containers", "initContainers"] {
        if spec[list].items().len() != old[list].items().len() {
            return spec.at(list).forbid("pod updates may not add or remove containers");
        }
    }
    let kept = |toleration: &Value| {
        spec["tolerations"]
            .items()
            .iter()
            .any(|new| ["key", "operator", "value", "effect"].iter().all(|f| new[*f] == toleration[*f]))
    };
    if !old["tolerations"].items().iter().all(kept) {
        spec.at("tolerations").forbid("existing toleration can not be modified except its tolerationSeconds");
    }
    if frozen_part(spec, old) != frozen_part(old, old) {
        spec.forbid(FROZEN);
    }
}

fn frozen_part(spec: &Value, old: &Value) -> Value {
    let mut frozen = spec.clone();
    let while_gated = ["nodeSelector", "affinity"].into_iter().filter(|_| old["schedulingGates"].exists());
    for field in ["activeDeadlineSeconds", "tolerations", "schedulingGates"].into_iter().chain(while_gated) {
        frozen.remove(field);
    }
    for list in ["containers", "initContainers"] {
        frozen.edit_each(list, |container| drop(container.remove("image")));
    }
    frozen
}

/// `claims` are a StatefulSet's claim templates, which its Pods get as volumes.
pub fn check_template(template: &Cursor<'_>, claims: &[Value]) {
    // The server leaves `metadata` out of these two paths.
    let mut labels = template.at("labels");
    labels.value = template.value.at("metadata.labels");
    metadata::labels(&labels);
    let mut annotations = template.at("annotations");
    annotations.value = template.value.at("metadata.annotations");
    metadata::annotations(&annotations);
    check_spec(&template.at("spec"), claims);
}

fn check_spec(spec: &Cursor<'_>, claims: &[Value]) {
    let mut volumes = check_volumes(&spec.at("volumes"));
    volumes.extend(claims.iter().map(|claim| claim.at("metadata.name").text()));
    spec.at("containers").required();
    let mut names = BTreeSet::new();
    for list in ["containers", "initContainers"] {
        for container in spec.at(list).items() {
            container::check(&container, &volumes);
            container.at("name").unique(&mut names);
            container::check_probes(&container, list == "containers" || container["restartPolicy"].str() == "Always");
        }
    }
    spec.at("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::labels(&spec.at("nodeSelector"));
    if spec["dnsPolicy"].str() == "None" && spec["dnsConfig"].is_null() {
        spec.at("dnsConfig").missing("must provide `dnsConfig` when `dnsPolicy` is None");
    }
    for field in ["serviceAccountName", "nodeName"] {
        spec.at(field).follows(names::dns_subdomain);
    }
    spec.at("activeDeadlineSeconds").between(1, i32::MAX.into());
    for field in ["hostname", "subdomain"] {
        spec.at(field).follows(names::dns_label);
    }
    spec.at("tolerations").items().for_each(|toleration| check_toleration(&toleration));
}

/// Returns the names of the volumes that are valid: only those can be mounted.
fn check_volumes(volumes: &Cursor<'_>) -> BTreeSet<Text> {
    let (mut seen, mut valid) = (BTreeSet::new(), BTreeSet::new());
    for volume in volumes.items() {
        let mut sources: Vec<&str> = volume.value.keys().filter(|key| *key != "name").collect();
        sources.sort_by_key(|source| {
            ["emptyDir", "hostPath", "secret", "persistentVolumeClaim", "configMap"]
                .iter()
                .position(|s| s == source)
                .unwrap_or(9)
        });
        let needed = match sources.first() {
            Some(&"hostPath") => Some("hostPath.path"),
            Some(&"secret") => Some("secret.secretName"),
            Some(&"configMap") => Some("configMap.name"),
            Some(&"persistentVolumeClaim") => Some("persistentVolumeClaim.claimName"),
            _ => None,
        };
        let complete = needed.is_none_or(|path| volume.at(path).required());
        for source in &sources {
            let mode = volume.at(source).at("defaultMode");
            if !(0..=0o777).contains(&mode.int()) {
                mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
            }
        }
        sources.iter().skip(1).for_each(|source| volume.at(source).forbid("may not specify more than 1 volume type"));
        let name = volume.at("name");
        if name.required() {
            name.follows(names::dns_label);
        }
        name.unique(&mut seen);
        if complete && sources.len() == 1 && !name.is_reported() {
            valid.insert(name.text());
        }
    }
    valid
}

fn check_toleration(toleration: &Cursor<'_>) {
    let (operator, effect) = (toleration.at("operator"), toleration.at("effect"));
    toleration.at("key").follows(names::qualified);
    if toleration["key"].is_empty() && operator.str() != "Exists" {
        let why = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        operator.invalid_as(&format!("{:?}", operator.str()), why);
    }
    if toleration["tolerationSeconds"].exists() && effect.str() != "NoExecute" {
        effect.invalid_as(&format!("{:?}", effect.str()), "effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    if operator.str() == "Exists" && toleration["value"].exists() {
        operator.invalid_as(&toleration["value"].to_json(), "value must be empty when `operator` is 'Exists'");
    }
    operator.one_of(&["Equal", "Exists"]);
    effect.one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
}
