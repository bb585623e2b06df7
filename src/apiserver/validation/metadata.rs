//! Names, labels, annotations, owner references and finalizers.

use super::cursor::in_field_order;
use super::{Cursor, names};
use crate::base::{Sort, Value};
use crate::object::{FOREGROUND_DELETION, Kind, ORPHAN, OwnerRef, Pod};

const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// Its Jobs add eleven characters, and must still fit a label.
const MAX_CRON_JOB_NAME: usize = 52;

fn name_rule(kind: Kind) -> fn(&str) -> Vec<String> {
    match kind {
        Kind::NAMESPACE | Kind::STATEFUL_SET => names::dns_label,
        Kind::SERVICE => names::dns_1035_label,
        Kind::EVENT
        | Kind::DISRUPTION_BUDGET
        | Kind::API_SERVICE
        | Kind::SIGNING_REQUEST
        | Kind::IP_ADDRESS
        | Kind::CSI_DRIVER => names::path_segment,
        _ if kind.group().starts_with("rbac.") => names::path_segment,
        _ => names::dns_subdomain,
    }
}

pub fn check(metadata: &Cursor<'_>, kind: Kind) {
    let name = metadata.at("name");
    if name.is_empty() {
        name.missing("name or generateName is required");
    }
    let prefix = metadata.at("generateName");
    if !prefix.is_empty() {
        // A prefix may end in the dash that a name may not. The server masks the character before the dash too.
        let mut as_name = prefix.str().to_owned();
        if as_name.len() > 1 && as_name.ends_with('-') {
            as_name.pop();
            as_name.pop();
            as_name.push('a');
        }
        name_rule(kind)(&as_name)
            .iter()
            .for_each(|fault| prefix.invalid(fault));
    }
    name.follows(name_rule(kind));
    if kind == Kind::CRON_JOB && name.str().len() > MAX_CRON_JOB_NAME {
        name.invalid(&format!(
            "must be no more than {MAX_CRON_JOB_NAME} characters"
        ));
    }
    labels(&metadata.at("labels"));
    annotations(&metadata.at("annotations"));
    owner_references(&metadata.at("ownerReferences"));
    finalizers(metadata, kind);
    if kind == Kind::POD {
        deletion_cost(&metadata.at("annotations"));
    }
    if metadata.old.is_some() {
        metadata.at("deletionTimestamp").immutable();
        metadata.at("deletionGracePeriodSeconds").immutable();
    }
}

pub fn labels(labels: &Cursor<'_>) {
    for (key, value) in labels.entries() {
        labels.spelled(key, names::qualified);
        labels.spelled(value.str(), names::label_value);
    }
}

pub fn annotations(annotations: &Cursor<'_>) {
    annotations
        .keys()
        .for_each(|key| annotations.spelled(key, |key| names::qualified(&key.to_lowercase())));
    let bytes: usize = annotations
        .entries()
        .iter()
        .map(|(key, value)| key.len() + value.str().len())
        .sum();
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.too_long(MAX_ANNOTATION_BYTES);
    }
}

pub fn deletion_cost(annotations: &Cursor<'_>) {
    let Some(cost) = annotations[Pod::DELETION_COST].as_str() else {
        return;
    };
    if cost.parse::<i32>().is_err() || cost.starts_with(['+', '0']) && cost != "0" {
        annotations
            .key(Pod::DELETION_COST)
            .invalid("must be a 32bit integer");
    }
}

pub fn selector(selector: &Cursor<'_>) {
    labels(&selector.at("matchLabels"));
    selector
        .at("matchExpressions")
        .items()
        .for_each(|one| expression(&one));
}

pub fn expression(expression: &Cursor<'_>) {
    let values = expression.at("values");
    match expression["operator"].str() {
        "In" | "NotIn" if values.is_empty() => {
            values.missing("must be specified when `operator` is 'In' or 'NotIn'")
        }
        "Exists" | "DoesNotExist" if !values.is_empty() => {
            values.forbid("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
        }
        "In" | "NotIn" | "Exists" | "DoesNotExist" => {}
        _ => expression
            .at("operator")
            .invalid("not a valid selector operator"),
    }
    expression
        .at("key")
        .spelled(expression["key"].str(), names::qualified);
}

fn shown_reference(reference: &Value) -> String {
    in_field_order(
        reference,
        &[
            "apiVersion",
            "kind",
            "name",
            "uid",
            "controller",
            "blockOwnerDeletion",
        ],
    )
}

fn owner_references(references: &Cursor<'_>) {
    let mut controller: Option<String> = None;
    for owner in references.value.items().iter().map(OwnerRef) {
        let version = owner
            .api_version()
            .split_once('/')
            .map_or(owner.api_version(), |(_, version)| version);
        if version.is_empty() || version.contains('/') {
            references.at("apiVersion").invalid_as(
                &format!("{:?}", owner.api_version()),
                "version must not be empty",
            );
        }
        for field in ["kind", "name", "uid"]
            .into_iter()
            .filter(|field| owner.0[*field].is_empty())
        {
            references.at(field).invalid_as("\"\"", "must not be empty");
        }
        if owner.kind() == Some(Kind::EVENT) {
            references.invalid_as(
                &shown_reference(owner.0),
                "/v1, Kind=Event is disallowed from being an owner",
            );
        }
        let named = format!("{}/{}", owner.kind_name(), owner.name());
        match &controller {
            _ if !owner.is_controller() => {}
            None => controller = Some(named),
            Some(first) => references.invalid_as(
                &format!("[{}]", references.value.items().iter().map(shown_reference).collect::<Vec<_>>().join(",")),
                &format!("Only one reference can have Controller set to true. Found \"true\" in references for {first} and {named}"),
            ),
        }
    }
}

fn finalizers(metadata: &Cursor<'_>, kind: Kind) {
    let finalizers = metadata.at("finalizers");
    finalizers
        .strings()
        .for_each(|name| finalizers.spelled(name, names::qualified));
    if finalizers.contains(ORPHAN) && finalizers.contains(FOREGROUND_DELETION) {
        finalizers.invalid("finalizer orphan and foregroundDeletion cannot be both set");
    }
    let wants_a_domain = [
        "",
        "apps",
        "batch",
        "autoscaling",
        "storage.k8s.io",
        "networking.k8s.io",
    ]
    .contains(&kind.group());
    for name in finalizers.items().filter(|_| wants_a_domain) {
        if !name.str().contains('/')
            && !["kubernetes", ORPHAN, FOREGROUND_DELETION].contains(&name.str())
        {
            name.invalid("name is neither a standard finalizer name nor is it fully qualified");
        }
    }
    if let Some(old) = metadata.old.filter(|old| old["deletionTimestamp"].exists()) {
        let mut added: Vec<_> = finalizers
            .strings()
            .filter(|name| !old["finalizers"].contains(name))
            .map(|name| format!("{name:?}"))
            .collect();
        added.order();
        if !added.is_empty() {
            let added = added.join(", ");
            finalizers.forbid(&format!("no new finalizers can be added if the object is being deleted, found new finalizers []string{{{added}}}"));
        }
    }
}
