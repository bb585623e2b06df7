//! The specs of the kinds that keep Pods running.

use super::cursor::{as_go_struct, in_field_order};
use super::{Cursor, metadata, names, pod, storage};
use crate::base::{SortedSet, Value, map};
use crate::object::{Selector, share_of};

const MISMATCH: &str = "`selector` does not match template `labels`";
const MUTABLE_IN_STATEFUL_SET: [&str; 7] = [
    "replicas",
    "ordinals",
    "template",
    "updateStrategy",
    "revisionHistoryLimit",
    "persistentVolumeClaimRetentionPolicy",
    "minReadySeconds",
];

/// The selector, that it selects the template, and the template. `noun` and `kind` are as the messages spell them.
fn selector_and_template(spec: &Cursor<'_>, noun: &str, kind: &str) {
    let selector = spec.at("selector");
    if selector.is_null() && noun != "daemonset" {
        selector.missing("");
    } else if selector.exists() && selector.is_empty() {
        selector.invalid(&format!("empty selector is invalid for {noun}"));
    }
    metadata::selector(&selector);
    let labels = spec.at("template.metadata.labels");
    if selector.fails(metadata::selector) {
        let why = if noun == "statefulset" {
            ""
        } else {
            ": invalid label selector"
        };
        let shown = in_field_order(&selector, &["matchLabels", "matchExpressions"]);
        return selector.report(format!("Invalid value: {shown}{why}"));
    }
    if selector.is_null() || !Selector::from_spec(&selector).matches(&labels) {
        labels.invalid(MISMATCH);
    }
    long_running_template(spec, kind);
}

fn long_running_template(spec: &Cursor<'_>, kind: &str) {
    pod::check_template(&spec.at("template"));
    spec.at("template.spec.restartPolicy").one_of(&["Always"]);
    let deadline = spec.at("template.spec.activeDeadlineSeconds");
    if deadline.exists() {
        deadline.forbid(&format!("activeDeadlineSeconds in {kind} is not Supported"));
    }
}

fn rolling_limits(rolling: &Cursor<'_>) {
    let (unavailable, surge) = (rolling.at("maxUnavailable"), rolling.at("maxSurge"));
    unavailable.count_or_percent();
    surge.count_or_percent();
    let is_zero = |limit: &Cursor<'_>| {
        share_of(limit, 1) == 0 && limit.as_str().is_none_or(|text| text.ends_with('%'))
    };
    if is_zero(&unavailable) && is_zero(&surge) {
        unavailable.invalid("may not be 0 when `maxSurge` is 0");
    }
    unavailable.at_most_100_percent();
}

pub fn deployment(spec: &Cursor<'_>) {
    spec.at("replicas").non_negative();
    selector_and_template(spec, "deployment", "ReplicaSet");
    let (strategy, rolling) = (spec.at("strategy"), spec.at("strategy.rollingUpdate"));
    match strategy["type"].str() {
        "RollingUpdate" => rolling_limits(&rolling),
        "Recreate" if rolling.exists() => {
            rolling.forbid("may not be specified when strategy `type` is 'Recreate'")
        }
        "Recreate" => {}
        _ => strategy.unsupported(
            &as_go_struct(&strategy, &["type", "rollingUpdate"]),
            &["Recreate", "RollingUpdate"],
        ),
    }
    for field in [
        "minReadySeconds",
        "revisionHistoryLimit",
        "progressDeadlineSeconds",
    ] {
        spec.at(field).non_negative();
    }
    if spec["progressDeadlineSeconds"].int() <= spec["minReadySeconds"].int() {
        spec.at("progressDeadlineSeconds")
            .invalid("must be greater than minReadySeconds");
    }
    immutable_selector(spec);
}

fn immutable_selector(spec: &Cursor<'_>) {
    let selector = spec.at("selector");
    if selector.changed() {
        selector.invalid_as(
            &in_field_order(&selector, &["matchLabels", "matchExpressions"]),
            "field is immutable",
        );
    }
}

pub fn replica_set(spec: &Cursor<'_>) {
    spec.at("replicas").non_negative();
    spec.at("minReadySeconds").non_negative();
    selector_and_template(spec, "deployment", "ReplicaSet");
    immutable_selector(spec);
}

pub fn replication_controller(spec: &Cursor<'_>) {
    spec.at("minReadySeconds").non_negative();
    spec.at("selector").required();
    spec.at("replicas").non_negative();
    if spec.at("template").required() {
        let labels = spec.at("template.metadata.labels");
        if !Selector::from_map(&spec["selector"]).matches(&labels) {
            labels.invalid(MISMATCH);
        }
        long_running_template(spec, "ReplicationController");
    }
}

pub fn stateful_set(spec: &Cursor<'_>) {
    let policy = spec.at("podManagementPolicy");
    if !["OrderedReady", "Parallel"].contains(&policy.str()) {
        policy.invalid("must be 'OrderedReady' or 'Parallel'");
    }
    let (strategy, rolling) = (
        spec.at("updateStrategy"),
        spec.at("updateStrategy.rollingUpdate"),
    );
    match strategy["type"].str() {
        "RollingUpdate" => rolling.at("partition").non_negative(),
        "OnDelete" if rolling.exists() => {
            let shown = format!(
                "{{\"Partition\":{},\"MaxUnavailable\":null}}",
                rolling["partition"].int()
            );
            rolling.invalid_as(&shown, "only allowed for updateStrategy 'RollingUpdate'");
        }
        "OnDelete" => {}
        _ => strategy.invalid_as(
            &as_go_struct(&strategy, &["type", "rollingUpdate"]),
            "must be 'RollingUpdate' or 'OnDelete'",
        ),
    }
    for when in ["whenDeleted", "whenScaled"] {
        spec.at("persistentVolumeClaimRetentionPolicy")
            .at(when)
            .one_of(&["Retain", "Delete"]);
    }
    spec.at("volumeClaimTemplates")
        .items()
        .for_each(|claim| storage::claim_spec(&claim.at("spec")));
    for field in ["replicas", "minReadySeconds", "ordinals.start"] {
        spec.at(field).non_negative();
    }
    spec.at("serviceName").follows(names::dns_label);
    let (mut with_claims, mut as_run) = (spec.clone(), spec.value.clone());
    *as_run.at_mut("template.spec") = pod_spec_as_run(spec);
    with_claims.value = &as_run;
    selector_and_template(&with_claims, "statefulset", "StatefulSet");
    let frozen =
        |field: &str| !MUTABLE_IN_STATEFUL_SET.contains(&field) && spec.at(field).changed();
    if spec
        .old
        .is_some_and(|old| old.keys().chain(spec.keys()).any(frozen))
    {
        let (last, others) = (
            MUTABLE_IN_STATEFUL_SET[6],
            MUTABLE_IN_STATEFUL_SET[..6].join("', '"),
        );
        spec.forbid(&format!(
            "updates to statefulset spec for fields other than '{others}' and '{last}' are forbidden"
        ));
    }
}

/// A StatefulSet's Pods get a volume for each claim template, and not the template's hostname or subdomain.
fn pod_spec_as_run(spec: &Value) -> Value {
    let (claims, mut pod) = (
        spec["volumeClaimTemplates"].items(),
        spec.at("template.spec").clone(),
    );
    let mut taken = SortedSet::new();
    let names = claims
        .iter()
        .map(|claim| claim.at("metadata.name"))
        .filter(|name| taken.insert(name.text()));
    let mut volumes: Vec<_> = names
        .map(
            |name| map! { "name" => name, "persistentVolumeClaim" => map! { "claimName" => name } },
        )
        .collect();
    volumes.extend(
        pod["volumes"]
            .items()
            .iter()
            .filter(|own| !taken.contains(&own["name"].text()))
            .cloned(),
    );
    pod.remove("hostname");
    pod.remove("subdomain");
    pod.with("volumes", volumes)
}

pub fn daemon_set(spec: &Cursor<'_>) {
    selector_and_template(spec, "daemonset", "DaemonSet");
    let rolling = spec.at("updateStrategy.rollingUpdate");
    match ["maxUnavailable", "maxSurge"].map(|limit| share_of(&rolling[limit], 1) != 0) {
        [true, true] => rolling
            .at("maxSurge")
            .invalid("may not be set when maxUnavailable is non-zero"),
        [false, false] if rolling.exists() => rolling
            .at("maxUnavailable")
            .missing("cannot be 0 when maxSurge is 0"),
        _ => {}
    }
    immutable_selector(spec);
}

pub fn revision(revision: &Cursor<'_>) {
    revision.at("revision").non_negative();
    if revision["data"].is_null() {
        revision.at("data").missing("data is mandatory");
    }
    revision.at("data").immutable();
}
