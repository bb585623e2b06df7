//! Kinds that set rules for others: roles, budgets, quotas, autoscalers, priorities and network policies.

use super::cursor::as_go_struct;
use super::{Cursor, names};
use crate::object::{Kind, Quantity};

const MAX_USER_PRIORITY: i64 = 1_000_000_000;

pub fn role(role: &Cursor<'_>) {
    for rule in role.at("rules").items() {
        let needs = [
            ("verbs", "verbs must contain at least one value"),
            (
                "apiGroups",
                "resource rules must supply at least one api group",
            ),
            (
                "resources",
                "resource rules must supply at least one resource",
            ),
        ];
        for (field, why) in needs
            .into_iter()
            .take(if rule["nonResourceURLs"].is_empty() {
                3
            } else {
                1
            })
        {
            if rule[field].is_empty() {
                rule.at(field).missing(why);
            }
        }
    }
}

pub fn binding(binding: &Cursor<'_>, kind: Kind) {
    let role = binding.at("roleRef");
    role.at("kind").one_of(if kind == Kind::ROLE_BINDING {
        &["Role", "ClusterRole"]
    } else {
        &["ClusterRole"]
    });
    role.at("name").required();
    for subject in binding.at("subjects").items() {
        subject.at("name").required();
        subject
            .at("kind")
            .one_of(&["ServiceAccount", "User", "Group"]);
        if kind == Kind::CLUSTER_ROLE_BINDING && subject["kind"].str() == "ServiceAccount" {
            subject.at("namespace").required();
        }
    }
    if role.changed() {
        let shown =
            as_go_struct(&role, &["apiGroup", "kind", "name"]).replace("ApiGroup", "APIGroup");
        role.invalid_as(&shown, "cannot change roleRef");
    }
}

pub fn priority_class(class: &Cursor<'_>) {
    let value = class.at("value");
    if value.int() > MAX_USER_PRIORITY && !class["metadata"]["name"].str().starts_with("system-") {
        value.forbid(&format!(
            "maximum allowed value of a user defined priority is {MAX_USER_PRIORITY}"
        ));
    }
    if value.changed() {
        value.forbid("may not be changed in an update.");
    }
}

pub fn disruption_budget(spec: &Cursor<'_>) {
    if spec["minAvailable"].exists() && spec["maxUnavailable"].exists() {
        let shown = as_go_struct(
            spec,
            &[
                "minAvailable",
                "selector",
                "maxUnavailable",
                "unhealthyPodEvictionPolicy",
            ],
        );
        spec.invalid_as(&shown, "minAvailable and maxUnavailable cannot be both set");
    }
    for bound in [spec.at("minAvailable"), spec.at("maxUnavailable")] {
        bound.count_or_percent();
        bound.at_most_100_percent();
    }
}

pub fn quota(spec: &Cursor<'_>) {
    const COMPUTE: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
    const OTHERS: &str = "pods services replicationcontrollers resourcequotas secrets configmaps persistentvolumeclaims \
                          requests.storage services.nodeports services.loadbalancers";
    const SCOPES: &str = "Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity \
                          VolumeAttributesClass";
    let is_standard = |name: &str| {
        let bare = name
            .strip_prefix("requests.")
            .or(name.strip_prefix("limits."))
            .unwrap_or(name);
        COMPUTE.contains(&bare)
            || bare.starts_with("hugepages-")
            || OTHERS.split(' ').any(|it| it == name)
    };
    for name in spec["hard"].keys() {
        let amount = spec.at("hard").key(name);
        amount.spelled(name, names::qualified);
        if !is_standard(name) && !name.contains('/') {
            if name != "storage" {
                amount.invalid_as(
                    &format!("{name:?}"),
                    "must be a standard resource type or fully qualified",
                );
            }
            amount.invalid_as(
                &format!("{name:?}"),
                "must be a standard resource for quota",
            );
        }
        amount.non_negative_quantity();
        let is_count = name != "requests.storage" && OTHERS.split(' ').any(|it| it == name);
        if is_count && Quantity::of(&amount).millis() % 1000 != 0 {
            amount.invalid("must be an integer");
        }
    }
    let scopes = spec.at("scopes");
    if scopes
        .strings()
        .any(|scope| !SCOPES.split(' ').any(|known| known == scope))
    {
        scopes.invalid("unsupported scope");
    }
    if spec["hard"]
        .keys()
        .any(|name| is_standard(name) && !scopes.strings().all(|scope| can_limit(scope, name)))
    {
        scopes.invalid("unsupported scope applied to resource");
    }
    for pair in [
        ["BestEffort", "NotBestEffort"],
        ["Terminating", "NotTerminating"],
    ] {
        if pair.iter().all(|scope| scopes.contains(scope)) {
            scopes.invalid("conflicting scopes");
        }
    }
    scopes.immutable();
}

/// Whether a quota of this scope may limit that standard resource.
fn can_limit(scope: &str, resource: &str) -> bool {
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => {
            ["persistentvolumeclaims", "requests.storage"].contains(&resource)
        }
        _ => resource == "pods" || resource.ends_with("cpu") || resource.ends_with("memory"),
    }
}

pub fn autoscaler(spec: &Cursor<'_>) {
    let most = spec.at("maxReplicas");
    if most.int() < 1 {
        most.invalid("must be greater than 0");
    }
    if most.int() < spec["minReplicas"].int() {
        most.invalid("must be greater than or equal to `minReplicas`");
    }
    let target = spec.at("scaleTargetRef");
    target.at("kind").required();
    target.at("name").required();
    let version = target["apiVersion"].str();
    if !version.contains('/') && target["kind"].str() != Kind::REPLICATION_CONTROLLER.name() {
        target
            .at("apiVersion")
            .invalid_as(&format!("{version:?}"), "apiVersion must specify API group");
    }
}

pub fn network_policy(spec: &Cursor<'_>) {
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.at(direction).items() {
            rule.at(peers)
                .items()
                .filter(|peer| peer.is_empty())
                .for_each(|peer| peer.missing("must specify a peer"));
        }
    }
}
