//! `kubectl create role`, `clusterrole`, and their bindings.

use super::draft::{named, pairs, submit};
use crate::base::{SortedMap, Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::object::Kind;

const RBAC: &str = "rbac.authorization.k8s.io";
const ORDINARY_VERBS: &str = "* get delete list create update patch watch proxy deletecollection";
const URL_VERBS: &str = "* get post put delete patch head options";
/// Each with the only groups and resources that it goes with.
const SPECIAL_VERBS: [(&str, &[(&str, &str)]); 4] = [
    (
        "use",
        &[
            ("policy", "podsecuritypolicies"),
            ("extensions", "podsecuritypolicies"),
        ],
    ),
    ("bind", &[(RBAC, "roles"), (RBAC, "clusterroles")]),
    ("escalate", &[(RBAC, "roles"), (RBAC, "clusterroles")]),
    (
        "impersonate",
        &[
            ("", "users"),
            ("", "serviceaccounts"),
            ("", "groups"),
            ("authentication.k8s.io", "userextras"),
        ],
    ),
];

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn distinct(words: Vec<&str>) -> Vec<&str> {
    let mut kept = Vec::new();
    for word in words {
        if !kept.contains(&word) {
            kept.push(word);
        }
    }
    kept
}

fn as_list(words: &[&str]) -> Value {
    words.iter().copied().map(Value::from).collect()
}

fn verbs<'a>(call: &'a Call<'_>) -> Fallible<Vec<&'a str>> {
    let verbs = distinct(call.flags.list("verb"));
    if verbs.is_empty() {
        fail!("at least one verb must be specified");
    }
    Ok(if verbs.contains(&"*") {
        vec!["*"]
    } else {
        verbs
    })
}

/// The group and the plural that `deploy` or `rs.apps` stands for.
fn resolve<'a>(call: &Call<'_>, typed: &'a str, verbs: &[&str]) -> Fallible<(&'a str, &'a str)> {
    let (name, group) = typed.split_once('.').unwrap_or((typed, ""));
    if name == "*" {
        return Ok((group, name));
    }
    let kind = call.discover(|served| served.kind_typed(typed));
    let resource = kind.map_or((group, name), |kind| (kind.group(), kind.plural()));
    let mut is_known = kind.is_some();
    for (verb, resources) in SPECIAL_VERBS
        .iter()
        .filter(|(verb, _)| verbs.contains(verb))
    {
        if !resources.contains(&resource) {
            fail!(
                "can not perform '{verb}' on '{}' in group '{}'",
                resource.1,
                resource.0
            );
        }
        // Users and groups are no kinds of the server.
        is_known = true;
    }
    if is_known {
        return Ok(resource);
    }
    let mut message = format!("the server doesn't have a resource type {name:?}");
    if !group.is_empty() {
        message += &format!(" in group {group:?}");
    }
    Err(Failure::Verbatim(message))
}

/// One rule for each group.
fn resource_rules(call: &Call<'_>, verbs: &[&str]) -> Fallible<Vec<Value>> {
    let typed = call.flags.list("resource");
    for verb in verbs.iter().filter(|_| !typed.is_empty()) {
        if !is_among(ORDINARY_VERBS, verb)
            && SPECIAL_VERBS.iter().all(|(special, _)| special != verb)
        {
            call.warn(&format!("'{verb}' is not a standard resource verb"));
        }
    }
    let mut groups: SortedMap<&str, Value> = SortedMap::new();
    for typed in typed {
        let (name, subresource) = typed.split_at(typed.find('/').unwrap_or(typed.len()));
        if name.is_empty() {
            fail!("resource must be specified if apiGroup/subresource specified");
        }
        let (group, plural) = resolve(call, name, verbs)?;
        let (resources, resource) = (
            groups.entry(group).or_default(),
            format!("{plural}{subresource}"),
        );
        if !resources.contains(&resource) {
            resources.push(resource);
        }
    }
    let names = as_list(&distinct(call.flags.all("resource-name")));
    let mut rules = Vec::new();
    for (group, resources) in groups.iter() {
        rules.push(map! {
            "apiGroups" => list![*group],
            "resources" => resources,
            "resourceNames" => &names,
            "verbs" => as_list(verbs),
        });
    }
    Ok(rules)
}

pub async fn role(call: &Call<'_>) -> Fallible {
    let (role, _) = named(call, Kind::ROLE)?;
    let rules = resource_rules(call, &verbs(call)?)?;
    if rules.is_empty() {
        fail!("at least one resource must be specified");
    }
    submit(call, role.with("rules", rules), "", "created").await
}

fn url_rule(urls: &[&str], verbs: &[&str]) -> Fallible<Value> {
    if let Some(verb) = verbs.iter().find(|verb| !is_among(URL_VERBS, verb)) {
        fail!("invalid verb: '{verb}' for nonResourceURL");
    }
    for url in urls.iter().filter(|url| **url != "*") {
        if !url.starts_with('/') {
            fail!("nonResourceURL should start with /");
        } else if url.strip_suffix('*').unwrap_or(url).contains('*') {
            fail!("nonResourceURL only supports wildcard matches when '*' is at the end");
        }
    }
    Ok(map! { "nonResourceURLs" => as_list(urls), "verbs" => as_list(verbs) })
}

fn aggregation_rule(call: &Call<'_>) -> Fallible<Value> {
    let others = ["non-resource-url", "verb", "resource", "resource-name"];
    if others.iter().any(|flag| call.flags.get(flag).is_some()) {
        fail!(
            "aggregation rule must be specified without nonResourceURLs, verbs, resources or resourceNames"
        );
    }
    let labels = pairs(call.flags.list("aggregation-rule"))?;
    Ok(map! { "clusterRoleSelectors" => list![map! { "matchLabels" => labels }] })
}

pub async fn cluster_role(call: &Call<'_>) -> Fallible {
    let (role, _) = named(call, Kind::CLUSTER_ROLE)?;
    if !call.flags.list("aggregation-rule").is_empty() {
        let role = role.with("aggregationRule", aggregation_rule(call)?);
        return submit(call, role, "", "created").await;
    }
    let verbs = verbs(call)?;
    let mut rules = resource_rules(call, &verbs)?;
    let urls = distinct(call.flags.list("non-resource-url"));
    if !urls.is_empty() {
        rules.push(url_rule(&urls, &verbs)?);
    } else if rules.is_empty() {
        fail!("one of resource or nonResourceURL must be specified");
    }
    submit(call, role.with("rules", rules), "", "created").await
}

fn subjects(call: &Call<'_>) -> Fallible<Vec<Value>> {
    let mut subjects = Vec::new();
    for (flag, kind) in [("user", "User"), ("group", "Group")] {
        for name in call.flags.all(flag) {
            subjects.push(map! { "apiGroup" => RBAC, "kind" => kind, "name" => name });
        }
    }
    for account in call.flags.all("serviceaccount") {
        match account.split(':').collect::<Vec<_>>()[..] {
            [namespace, name] if !namespace.is_empty() && !name.is_empty() => subjects.push(
                map! { "kind" => "ServiceAccount", "namespace" => namespace, "name" => name },
            ),
            _ => fail!("serviceaccount must be <namespace>:<name>"),
        }
    }
    Ok(subjects)
}

fn role_reference(kind: Kind, name: &str) -> Value {
    map! { "apiGroup" => RBAC, "kind" => kind.name(), "name" => name }
}

pub async fn binding(call: &Call<'_>) -> Fallible {
    let (binding, _) = named(call, Kind::ROLE_BINDING)?;
    let role = match (call.flags.text("role"), call.flags.text("clusterrole")) {
        (name, "") if !name.is_empty() => role_reference(Kind::ROLE, name),
        ("", name) if !name.is_empty() => role_reference(Kind::CLUSTER_ROLE, name),
        _ => fail!("exactly one of clusterrole or role must be specified"),
    };
    let binding = binding
        .with("roleRef", role)
        .with("subjects", subjects(call)?);
    submit(call, binding, "rolebinding", "created").await
}

pub async fn cluster_binding(call: &Call<'_>) -> Fallible {
    let role = role_reference(Kind::CLUSTER_ROLE, call.flags.required("clusterrole")?);
    let (binding, _) = named(call, Kind::CLUSTER_ROLE_BINDING)?;
    let binding = binding
        .with("roleRef", role)
        .with("subjects", subjects(call)?);
    submit(call, binding, "clusterrolebinding", "created").await
}
