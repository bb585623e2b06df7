//! Volume sources, claims, volumes and their classes.

use super::generic;
use super::sheet::{Sheet, bracketed};
use crate::base::Value;
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Claim, Collection, Lookup, Object, Volume, is_default_class};

/// A source's key, its Type line, and its further lines as `Title=field=fallback`.
const SOURCES: [(&str, &str, &str); 9] = [
    (
        "emptyDir",
        "EmptyDir (a temporary directory that shares a pod's lifetime)",
        "Medium=medium= SizeLimit=sizeLimit=<unset>",
    ),
    (
        "hostPath",
        "HostPath (bare host directory volume)",
        "Path=path= HostPathType=type=",
    ),
    (
        "configMap",
        "ConfigMap (a volume populated by a ConfigMap)",
        "Name=name= Optional=optional=false",
    ),
    (
        "secret",
        "Secret (a volume populated by a Secret)",
        "SecretName=secretName= Optional=optional=false",
    ),
    (
        "persistentVolumeClaim",
        "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
        "ClaimName=claimName= ReadOnly=readOnly=false",
    ),
    (
        "nfs",
        "NFS (an NFS mount that lasts the lifetime of a pod)",
        "Server=server= Path=path= ReadOnly=readOnly=false",
    ),
    (
        "local",
        "LocalVolume (a persistent volume backed by local storage on a node)",
        "Path=path=",
    ),
    (
        "csi",
        "CSI (a Container Storage Interface (CSI) volume source)",
        "Driver=driver= FSType=fsType= VolumeHandle=volumeHandle= ReadOnly=readOnly=false",
    ),
    (
        "projected",
        "Projected (a volume that contains injected data from multiple sources)",
        "",
    ),
];

/// `holder` is a Pod's volume or a PersistentVolume's spec.
pub fn volume_source(sheet: &mut Sheet, holder: &Value) {
    let Some((key, kind, lines)) = SOURCES.into_iter().find(|(key, ..)| holder[*key].exists())
    else {
        let is_source = |key: &str, value: &Value| {
            value.is_map() && !["capacity", "claimRef", "nodeAffinity"].contains(&key)
        };
        return generic::fields(
            sheet,
            &holder
                .entries()
                .iter()
                .filter(|(key, value)| is_source(key, value))
                .cloned()
                .collect(),
        );
    };
    sheet.field("Type", kind);
    for line in lines.split_whitespace() {
        if let [title, field, fallback] = line.split('=').collect::<Vec<_>>()[..] {
            sheet.field(title, spell::or(shown(&holder[key][field]), fallback));
        }
    }
    for (kind, source) in holder[key]["sources"]
        .items()
        .iter()
        .flat_map(Value::entries)
    {
        match &**kind {
            "serviceAccountToken" => {
                sheet.value("TokenExpirationSeconds", &source["expirationSeconds"])
            }
            "downwardAPI" => sheet.field("DownwardAPI", "true"),
            _ => {
                sheet.value(
                    if &**kind == "secret" {
                        "SecretName"
                    } else {
                        "ConfigMapName"
                    },
                    &source["name"],
                );
                sheet.field("Optional", source["optional"].is_true().to_string());
            }
        }
    }
}

pub fn claim(sheet: &mut Sheet, claim: &Object, related: &Collection) {
    let Some(claim) = &Claim::of(claim) else {
        return;
    };
    sheet.identity(claim);
    sheet.field("StorageClass", claim.class());
    sheet.field("Status", spell::phase(claim));
    sheet.value("Volume", &claim.spec()["volumeName"]);
    sheet.labels_and_annotations(claim.meta());
    sheet.field("Finalizers", bracketed(claim.finalizers()));
    sheet.value("Capacity", claim.at("status.capacity.storage"));
    sheet.field(
        "Access Modes",
        spell::access_modes(&claim.status()["accessModes"]),
    );
    sheet.value("VolumeMode", &claim.spec()["volumeMode"]);
    let users = related
        .lookup(&Lookup::PodsUsingClaim(claim.key()))
        .map(|pod| pod.name().to_owned());
    sheet.list("Used By", &users.collect::<Vec<_>>());
}

pub fn volume(sheet: &mut Sheet, object: &Object) {
    let Some(volume) = Volume::of(object) else {
        return;
    };
    let spec = object.spec();
    sheet.heading(object);
    sheet.field("Finalizers", bracketed(object.finalizers()));
    sheet.field("StorageClass", volume.class());
    sheet.field("Status", spell::phase(object));
    sheet.field("Claim", spell::claim_of(&volume));
    sheet.field("Reclaim Policy", volume.reclaim_policy());
    sheet.field("Access Modes", spell::access_modes(&spec["accessModes"]));
    sheet.value("VolumeMode", &spec["volumeMode"]);
    sheet.value("Capacity", spec.at("capacity.storage"));
    let terms = spec.at("nodeAffinity.required.nodeSelectorTerms").items();
    sheet.field("Node Affinity", if terms.is_empty() { NONE } else { "" });
    if !terms.is_empty() {
        sheet.indented(2, |sheet| {
            sheet.section("Required Terms", |sheet| affinity_terms(sheet, terms))
        });
    }
    sheet.value("Message", &object.status()["message"]);
    sheet.line("Source:");
    sheet.indented(4, |sheet| volume_source(sheet, spec));
}

pub fn class(sheet: &mut Sheet, class: &Object) {
    sheet.identity(class);
    sheet.field(
        "IsDefaultClass",
        if is_default_class(class) { "Yes" } else { "No" },
    );
    sheet.field("Annotations", spell::labels(class.annotations()));
    sheet.value("Provisioner", &class["provisioner"]);
    sheet.field("Parameters", spell::labels(&class["parameters"]));
    let expands = match class["allowVolumeExpansion"] {
        Value::Bool(true) => "True",
        Value::Bool(false) => "False",
        _ => "<unset>",
    };
    sheet.field("AllowVolumeExpansion", expands);
    sheet.lines(
        "MountOptions",
        &class["mountOptions"]
            .strings()
            .map(String::from)
            .collect::<Vec<_>>(),
    );
    sheet.value("ReclaimPolicy", &class["reclaimPolicy"]);
    sheet.value("VolumeBindingMode", &class["volumeBindingMode"]);
}

fn affinity_terms(sheet: &mut Sheet, terms: &[Value]) {
    let rule = |rule: &Value| {
        let (key, operator) = (
            rule["key"].str(),
            rule["operator"].str().to_ascii_lowercase(),
        );
        format!(
            "{key} {operator} [{}]",
            spell::joined(rule["values"].strings(), ", ")
        )
    };
    for (index, term) in terms.iter().enumerate() {
        sheet.list(
            &format!("Term {index}"),
            &term["matchExpressions"]
                .items()
                .iter()
                .map(rule)
                .collect::<Vec<_>>(),
        );
    }
}
