//! Claims, volumes, storage classes, ConfigMaps and Secrets.

use super::{Cursor, names};
use crate::base::Value;
use crate::object::Quantity;

const ACCESS_MODES: [&str; 4] = [
    "ReadOnlyMany",
    "ReadWriteMany",
    "ReadWriteOnce",
    "ReadWriteOncePod",
];
const NOT_A_SOURCE: [&str; 9] = [
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];
const MAX_CONFIGURATION_BYTES: usize = 1 << 20;

fn access_modes(modes: &Cursor<'_>) {
    for mode in modes
        .value
        .items()
        .iter()
        .filter(|mode| !ACCESS_MODES.contains(&mode.str()))
    {
        modes.unsupported(&mode.to_json(), &ACCESS_MODES);
    }
    if modes.contains("ReadWriteOncePod") && modes.strings().any(|mode| mode != "ReadWriteOncePod")
    {
        modes.forbid("may not use ReadWriteOncePod with other access modes");
    }
}

pub fn claim_spec(spec: &Cursor<'_>) {
    let modes = spec.at("accessModes");
    if modes.is_empty() {
        modes.missing("at least 1 access mode is required");
    }
    access_modes(&modes);
    let (size, place) = (
        spec.value.at("resources.requests.storage"),
        spec.at("resources").key("storage"),
    );
    if size.is_null() {
        place.missing("");
    } else if Quantity::of(size).millis() <= 0 {
        place.invalid_as(&size.to_json(), "must be greater than zero");
    }
    spec.at("storageClassName").follows(names::dns_subdomain);
}

pub fn claim(claim: &Cursor<'_>) {
    let spec = claim.at("spec");
    claim_spec(&spec);
    let Some(old) = spec.old else { return };
    let mut allowed = old.clone();
    for field in ["volumeName", "storageClassName"]
        .into_iter()
        .filter(|field| old[*field].is_null())
    {
        allowed.set(field, &spec[field]);
    }
    let size = spec.at("resources.requests.storage");
    if claim.value.at("status.phase").str() == "Bound" {
        allowed
            .at_mut("resources.requests")
            .set("storage", size.value);
        allowed.set(
            "volumeAttributesClassName",
            &spec["volumeAttributesClassName"],
        );
    }
    if allowed != *spec {
        spec.forbid(
            "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims",
        );
    } else if size.changed()
        && Quantity::of(&size).millis()
            < Quantity::of(claim.value.at("status.capacity.storage")).millis()
    {
        size.forbid("field can not be less than status.capacity");
    }
}

pub fn volume(volume: &Cursor<'_>) {
    let spec = &volume.at("spec");
    spec.at("accessModes").required();
    access_modes(&spec.at("accessModes"));
    let capacity = spec.at("capacity");
    capacity.required();
    if !capacity.keys().eq(["storage"]) {
        capacity.unsupported(&capacity.to_json(), &["storage"]);
    }
    let source = |spec: &Value| {
        spec.entries()
            .iter()
            .filter(|(key, _)| !NOT_A_SOURCE.contains(&&**key))
            .cloned()
            .collect::<Value>()
    };
    if source(spec).is_empty() {
        spec.missing("must specify a volume type");
    } else if let Some(second) = source(spec).keys().nth(1) {
        spec.at(second)
            .forbid("may not specify more than 1 volume type");
    } else if spec["local"].exists() && spec["nodeAffinity"].is_null() {
        spec.at("nodeAffinity")
            .missing("Local volume requires node affinity");
    } else if spec.old.is_some_and(|old| source(old) != source(spec)) {
        spec.at("persistentvolumesource")
            .forbid("spec.persistentvolumesource is immutable after creation");
    }
    if spec["nfs"].exists()
        && spec.at("nfs.path").required()
        && !spec["nfs"]["path"].str().starts_with('/')
    {
        spec.at("nfs.path").invalid("must be an absolute path");
    }
    if spec["csi"].exists() {
        spec.at("csi.driver").required();
        spec.at("csi.volumeHandle").required();
    }
    if spec.at("volumeMode").changed() {
        volume
            .at("volumeMode")
            .invalid_as(&spec["volumeMode"].to_json(), "field is immutable");
    }
}

pub fn class(class: &Cursor<'_>) {
    class.at("provisioner").required();
    class.at("reclaimPolicy").one_of(&["Delete", "Retain"]);
    for field in ["parameters", "provisioner", "reclaimPolicy"]
        .into_iter()
        .filter(|field| class.at(field).changed())
    {
        class
            .at(field)
            .forbid(&format!("updates to {field} are forbidden."));
    }
    class.at("volumeBindingMode").immutable();
}

/// A ConfigMap or a Secret.
pub fn configuration(object: &Cursor<'_>) {
    object.at("type").immutable();
    let is_frozen = object.old.is_some_and(|old| old["immutable"].is_true());
    for field in ["immutable", "data", "binaryData"] {
        if is_frozen && object.at(field).changed() {
            object
                .at(field)
                .forbid("field is immutable when `immutable` is set");
        }
    }
    for key in object["data"]
        .keys()
        .filter(|key| object["binaryData"][*key].exists())
    {
        object.at("data").key(key).invalid_as(
            &format!("{key:?}"),
            "duplicate of key present in binaryData",
        );
    }
    keys_of_type(object);
    let is_secret = object["type"].exists();
    let mut bytes = 0;
    for data in [object.at("data"), object.at("binaryData")] {
        for (key, value) in data.entries() {
            data.key(key).spelled(key, names::config_key);
            bytes += if is_secret {
                value.str().len() / 4 * 3
            } else {
                value.str().len()
            };
        }
    }
    if bytes > MAX_CONFIGURATION_BYTES {
        object
            .at(if is_secret { "data" } else { "[]" })
            .too_long(MAX_CONFIGURATION_BYTES);
    }
}

/// What a Secret of a well-known type must hold.
fn keys_of_type(secret: &Cursor<'_>) {
    let data = secret.at("data");
    let needed: &[&str] = match secret["type"]
        .str()
        .strip_prefix("kubernetes.io/")
        .unwrap_or_default()
    {
        "tls" => &["tls.crt", "tls.key"],
        "dockerconfigjson" => &[".dockerconfigjson"],
        "dockercfg" => &[".dockercfg"],
        "ssh-auth" => &["ssh-privatekey"],
        "basic-auth" if data["username"].is_null() && data["password"].is_null() => {
            &["username", "password"]
        }
        "service-account-token" => {
            secret
                .at("metadata.annotations")
                .key("kubernetes.io/service-account.name")
                .required();
            &[]
        }
        _ => &[],
    };
    needed
        .iter()
        .filter(|key| data[**key].is_null())
        .for_each(|key| data.key(key).missing(""));
}
