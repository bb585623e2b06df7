//! Where a Pod may run: affinity, taints, tolerations and topology spread.

use super::{Cursor, metadata, names};
use crate::base::SortedSet;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn affinity(affinity: &Cursor<'_>) {
    if affinity.is_null() {
        return;
    }
    let (nodes, terms) = (
        affinity.at("nodeAffinity"),
        affinity
            .at("nodeAffinity")
            .at(REQUIRED)
            .at("nodeSelectorTerms"),
    );
    if nodes[REQUIRED].exists() && terms.is_empty() {
        terms.missing("must have at least one node selector term");
    }
    terms.items().for_each(|term| node_term(&term));
    for preference in nodes.at(PREFERRED).items() {
        weight(&preference);
        node_term(&preference.at("preference"));
    }
    for pods in [affinity.at("podAffinity"), affinity.at("podAntiAffinity")] {
        pods.at(REQUIRED).items().for_each(|term| pod_term(&term));
        for preference in pods.at(PREFERRED).items() {
            weight(&preference);
            pod_term(&preference.at("podAffinityTerm"));
        }
    }
}

fn weight(preference: &Cursor<'_>) {
    if !(1..=100).contains(&preference["weight"].int()) {
        preference
            .at("weight")
            .invalid("must be in the range 1-100");
    }
}

fn node_term(term: &Cursor<'_>) {
    for expression in term.at("matchExpressions").items() {
        if !matches!(expression["operator"].str(), "Gt" | "Lt") {
            metadata::expression(&expression);
        } else if expression["values"].items().len() != 1 {
            expression
                .at("values")
                .missing("must be specified single value when `operator` is 'Lt' or 'Gt'");
        }
    }
}

fn pod_term(term: &Cursor<'_>) {
    metadata::selector(&term.at("labelSelector"));
    let key = term.at("topologyKey");
    if key.is_empty() {
        key.missing("can not be empty");
    }
    key.spelled(key.str(), names::qualified);
}

pub fn spread(constraint: &Cursor<'_>) {
    if constraint["maxSkew"].int() <= 0 {
        constraint
            .at("maxSkew")
            .invalid("must be greater than zero");
    }
    if constraint["topologyKey"].is_empty() {
        constraint.at("topologyKey").missing("can not be empty");
    }
    let (action, choices) = (
        constraint.at("whenUnsatisfiable"),
        ["DoNotSchedule", "ScheduleAnyway"],
    );
    if !choices.contains(&action.str()) {
        action.unsupported(&format!("{:?}", action.str()), &choices);
    }
}

pub fn toleration(toleration: &Cursor<'_>) {
    let (operator, effect) = (toleration.at("operator"), toleration.at("effect"));
    toleration.at("key").follows(names::qualified);
    if toleration["key"].is_empty() && operator.str() != "Exists" {
        let why = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        operator.invalid_as(&format!("{:?}", operator.str()), why);
    }
    if toleration["tolerationSeconds"].exists() && effect.str() != "NoExecute" {
        effect.invalid_as(
            &format!("{:?}", effect.str()),
            "effect must be 'NoExecute' when `tolerationSeconds` is set",
        );
    }
    if operator.str() == "Exists" && toleration["value"].exists() {
        operator.invalid_as(
            &toleration["value"].to_json(),
            "value must be empty when `operator` is 'Exists'",
        );
    }
    operator.one_of(&["Equal", "Exists"]);
    effect.one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
}

/// The real server names them `metadata.taints`.
pub fn taints(node: &Cursor<'_>) {
    let (mut taints, mut seen) = (node.at("metadata.taints"), SortedSet::new());
    taints.value = node.value.at("spec.taints");
    for taint in taints.items() {
        taint.at("effect").required();
        if !seen.insert((taint["key"].text(), taint["effect"].text())) {
            let [key, value, effect] = ["key", "value", "effect"].map(|field| taint[field].str());
            taint.report(format!(
                "Duplicate value: {{\"Key\":{key:?},\"Value\":{value:?},\"Effect\":{effect:?},\"TimeAdded\":{}}}: \
                 taints must be unique by key and effect pair",
                taint["timeAdded"].to_json()
            ));
        }
    }
}
