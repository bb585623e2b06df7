//! Columns of nodes, storage, policy and Events.

use super::Row;
use crate::base::Value;
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Claim, Volume, condition, is_default_class};

pub fn node(row: &mut Row<'_>) {
    let readiness = match condition::find(row.object.status(), "Ready")["status"].str() {
        "True" => "Ready",
        "" => "Unknown",
        _ => "NotReady",
    };
    let cordon = if row.at("spec.unschedulable").is_true() {
        ",SchedulingDisabled"
    } else {
        ""
    };
    row.add("STATUS", format!("{readiness}{cordon}"));
    row.add("ROLES", spell::node_roles(row.object.labels()));
    row.age();
    row.field("VERSION", "status.nodeInfo.kubeletVersion", "");
    if row.is_wide {
        for (header, kind) in [("INTERNAL-IP", "InternalIP"), ("EXTERNAL-IP", "ExternalIP")] {
            row.add(
                header,
                row.at("status.addresses").find("type", kind)["address"].str_or(NONE),
            );
        }
        row.field("OS-IMAGE", "status.nodeInfo.osImage", "<unknown>");
        row.field(
            "KERNEL-VERSION",
            "status.nodeInfo.kernelVersion",
            "<unknown>",
        );
        row.field(
            "CONTAINER-RUNTIME",
            "status.nodeInfo.containerRuntimeVersion",
            "<unknown>",
        );
    }
}

pub fn event(row: &mut Row<'_>) {
    let (event, about) = (row.object, row.at("involvedObject"));
    row.add(
        "LAST SEEN",
        spell::age(spell::seen(event, "lastTimestamp"), row.now),
    );
    row.field("TYPE", "type", "");
    row.field("REASON", "reason", "");
    row.add(
        "OBJECT",
        format!(
            "{}/{}",
            about["kind"].str().to_ascii_lowercase(),
            about["name"].str()
        ),
    );
    if row.is_wide {
        row.field("SUBOBJECT", "involvedObject.fieldPath", "");
        row.add("SOURCE", spell::event_source(event));
    }
    row.add("MESSAGE", event["message"].str().trim());
    if row.is_wide {
        row.add(
            "FIRST SEEN",
            spell::age(spell::seen(event, "firstTimestamp"), row.now),
        );
        row.field("COUNT", "count", "1");
        row.field("NAME", "metadata.name", "");
    }
}

fn age_and_mode(row: &mut Row<'_>) {
    row.age();
    if row.is_wide {
        row.field("VOLUMEMODE", "spec.volumeMode", "<unset>");
    }
}

pub fn claim(row: &mut Row<'_>) {
    row.add("STATUS", spell::phase(row.object));
    row.field("VOLUME", "spec.volumeName", "");
    row.field(
        "CAPACITY",
        "status.capacity.storage",
        if row.at("spec.volumeName").exists() {
            "0"
        } else {
            ""
        },
    );
    row.add(
        "ACCESS MODES",
        spell::access_modes(row.at("status.accessModes")),
    );
    row.add(
        "STORAGECLASS",
        Claim::of(row.object).as_ref().map_or("", Claim::class),
    );
    row.field(
        "VOLUMEATTRIBUTESCLASS",
        "spec.volumeAttributesClassName",
        "<unset>",
    );
    age_and_mode(row);
}

pub fn volume(row: &mut Row<'_>) {
    let Some(volume) = Volume::of(row.object) else {
        return;
    };
    row.field("CAPACITY", "spec.capacity.storage", "");
    row.add(
        "ACCESS MODES",
        spell::access_modes(row.at("spec.accessModes")),
    );
    row.add("RECLAIM POLICY", volume.reclaim_policy());
    row.add("STATUS", spell::phase(row.object));
    row.add("CLAIM", spell::claim_of(&volume));
    row.add("STORAGECLASS", volume.class());
    row.field(
        "VOLUMEATTRIBUTESCLASS",
        "spec.volumeAttributesClassName",
        "<unset>",
    );
    row.field("REASON", "status.reason", "");
    age_and_mode(row);
}

pub fn storage_class(row: &mut Row<'_>) {
    if is_default_class(row.object)
        && let Some((_, name)) = row.cells.last_mut()
    {
        name.push_str(" (default)");
    }
    row.field("PROVISIONER", "provisioner", "");
    row.field("RECLAIMPOLICY", "reclaimPolicy", "Delete");
    row.field("VOLUMEBINDINGMODE", "volumeBindingMode", "Immediate");
    row.field("ALLOWVOLUMEEXPANSION", "allowVolumeExpansion", "false");
}

pub fn priority_class(row: &mut Row<'_>) {
    row.count("VALUE", "value");
    row.field("GLOBAL-DEFAULT", "globalDefault", "false");
    row.age();
    row.field("PREEMPTIONPOLICY", "preemptionPolicy", "");
}

pub fn quota(row: &mut Row<'_>) {
    for (header, of_limits) in [("REQUEST", false), ("LIMIT", true)] {
        let amounts = row
            .at("status.hard")
            .entries()
            .iter()
            .filter(|(name, _)| name.starts_with("limits.") == of_limits);
        let used = row.at("status.used");
        let usage = amounts
            .map(|(name, hard)| format!("{name}: {}/{}", used[&**name].str_or("0"), shown(hard)));
        row.add(header, spell::joined(usage, ", "));
    }
}

pub fn binding(row: &mut Row<'_>) {
    row.add(
        "ROLE",
        format!(
            "{}/{}",
            row.at("roleRef.kind").str(),
            row.at("roleRef.name").str()
        ),
    );
    row.age();
    if row.is_wide {
        for (header, kind) in [
            ("USERS", "User"),
            ("GROUPS", "Group"),
            ("SERVICEACCOUNTS", "ServiceAccount"),
        ] {
            let name = |subject: &Value| match kind {
                "ServiceAccount" => {
                    format!("{}/{}", subject["namespace"].str(), subject["name"].str())
                }
                _ => shown(&subject["name"]),
            };
            let subjects = row
                .at("subjects")
                .items()
                .iter()
                .filter(|subject| subject["kind"].str() == kind);
            row.add(header, spell::joined(subjects.map(name), ", "));
        }
    }
}

pub fn api_service(row: &mut Row<'_>) {
    let service = row.at("spec.service");
    let name = format!("{}/{}", service["namespace"].str(), service["name"].str());
    row.add(
        "SERVICE",
        if service.exists() {
            name
        } else {
            "Local".into()
        },
    );
    let available = row.at("status.conditions").find("type", "Available");
    let state = available["status"].str_or("Unknown");
    match available["reason"].as_str().filter(|_| state != "True") {
        Some(reason) => row.add("AVAILABLE", format!("{state} ({reason})")),
        None => row.add("AVAILABLE", state.to_owned()),
    }
}
