//! Stand-ins for what a release names and lacks, such as a Secret that is made elsewhere.

use super::release::{Identity, Release, defined_by};
use crate::base::{SortedMap, SortedSet, Text, Value, list, map};
use crate::object::{Key, Kind, Object, PROVISIONER, STAND_IN, Service, configuration};
use crate::overview::ASSUMED;
use crate::played::is_named;
use crate::sim::{World, definition_for};

/// What the reader says exists, as `TYPE/NAME` with one `*`, or `all`.
#[derive(Default)]
pub struct Waivers {
    patterns: Vec<(Text, bool)>,
}

impl Waivers {
    pub fn of(patterns: &[Text]) -> Self {
        Self {
            patterns: patterns
                .iter()
                .map(|pattern| (pattern.clone(), false))
                .collect(),
        }
    }

    pub fn covers(&mut self, key: &Key) -> bool {
        let mut is_covered = false;
        for (pattern, is_used) in &mut self.patterns {
            if &**pattern == "all" || is_named(key, pattern) {
                (*is_used, is_covered) = (true, true);
            }
        }
        is_covered
    }

    pub fn unused(&self) -> impl Iterator<Item = &Text> {
        self.patterns
            .iter()
            .filter(|(_, is_used)| !is_used)
            .map(|(pattern, _)| pattern)
    }
}

/// Every cluster has these.
fn is_built_in(key: &Key) -> bool {
    match key.kind {
        Kind::NAMESPACE => World::NAMESPACES.contains(&&*key.name),
        Kind::SERVICE_ACCOUNT => &*key.name == "default",
        Kind::CONFIG_MAP => &*key.name == "kube-root-ca.crt",
        Kind::PRIORITY_CLASS => key.name.starts_with("system-"),
        Kind::STORAGE_CLASS => &*key.name == "standard",
        _ => false,
    }
}

/// A stand-in for each thing that the release's objects name. A namespace sorts before what is in it.
fn named_by(release: &Release) -> SortedMap<(bool, Key), Object> {
    let mut named: SortedMap<(bool, Key), Object> = SortedMap::new();
    let mut name = |key: Key, fill: &dyn Fn(&mut Object)| {
        if !key.name.is_empty() && !is_built_in(&key) {
            fill(
                named
                    .entry((key.kind.is_namespaced(), key.clone()))
                    .or_insert_with(|| Object::new(&key)),
            );
        }
    };
    for (identity, value) in &release.objects {
        let key_of = |kind, name: &Value| Key::new(kind, &identity.namespace, name.str());
        name(Key::new(Kind::NAMESPACE, "", &identity.namespace), &|_| {});
        let Some(kind) = identity.built_in_kind() else {
            if identity.is_custom() {
                let version = value["apiVersion"]
                    .str()
                    .rsplit('/')
                    .next()
                    .unwrap_or_default();
                let definition = definition(identity, version);
                name(definition.key(), &|known| {
                    merge_versions(known, &definition)
                });
            }
            continue;
        };
        let templates = value.at("spec.volumeClaimTemplates").items().iter();
        for claim in templates
            .chain((kind == Kind::CLAIM).then_some(value))
            .filter(|claim| claim.at("spec.volumeName").is_empty() || release.is_snapshot)
        {
            name(
                key_of(Kind::STORAGE_CLASS, claim.at("spec.storageClassName")),
                &|class| {
                    class.extend(&map! { "provisioner" => PROVISIONER, "volumeBindingMode" => "WaitForFirstConsumer" });
                },
            );
        }
        if kind == Kind::CLAIM && !release.is_snapshot {
            let spec = &value["spec"];
            name(key_of(Kind::VOLUME, &spec["volumeName"]), &|volume| {
                volume.set("spec", map! {
                "accessModes" => &spec["accessModes"], "capacity" => spec.at("resources.requests"), "hostPath" => map! { "path" => "/assumed" },
                "storageClassName" => spec["storageClassName"].as_str().unwrap_or("standard"),
            })
            });
        }
        for service in value["webhooks"]
            .items()
            .iter()
            .map(|hook| hook.at("clientConfig.service"))
            .filter(|it| it.exists())
        {
            let key = Service::key_in(service);
            name(Key::new(Kind::NAMESPACE, "", &key.namespace), &|_| {});
            name(key, &|service| {
                service.set("spec", map! { "ports" => list![map! { "port" => 443 }] })
            });
        }
        // A snapshot has its own stand-ins for what its Pods need.
        let Some(spec) = kind
            .pod_spec_path()
            .map(|path| value.at(path))
            .filter(|_| !release.is_snapshot)
        else {
            continue;
        };
        for reference in configuration::in_pod(spec) {
            name(
                Key::new(reference.kind, &identity.namespace, reference.name),
                &|object| {
                    reference
                        .keys
                        .iter()
                        .for_each(|key| object["data"].set(key, ""));
                },
            );
        }
        for field in ["serviceAccountName", "serviceAccount"] {
            name(key_of(Kind::SERVICE_ACCOUNT, &spec[field]), &|_| {});
        }
        name(
            key_of(Kind::PRIORITY_CLASS, &spec["priorityClassName"]),
            &|class| class.set("value", 0),
        );
        name(
            key_of(Kind::RUNTIME_CLASS, &spec["runtimeClassName"]),
            &|class| class.set("handler", "assumed"),
        );
        // A StatefulSet's own template takes the place of a volume of its name.
        let is_own = |volume: &&Value| {
            value
                .at("spec.volumeClaimTemplates")
                .items()
                .iter()
                .any(|it| *it.at("metadata.name") == volume["name"])
        };
        for volume in spec["volumes"]
            .items()
            .iter()
            .filter(|volume| !is_own(volume))
        {
            name(
                key_of(Kind::CLAIM, volume.at("persistentVolumeClaim.claimName")),
                &|claim| {
                    claim.set("spec", map! { "accessModes" => list!["ReadWriteMany"], "resources" => map! { "requests" => map! { "storage" => "1Gi" } } });
                },
            );
        }
    }
    named
}

fn definition(identity: &Identity, version: &str) -> Object {
    let mut definition = definition_for(
        &identity.group,
        version,
        &identity.kind,
        !identity.kind.starts_with("Cluster"),
    );
    definition.remove("status");
    // The API server asks for this of the groups that Kubernetes keeps for itself.
    definition.annotate("api-approved.kubernetes.io", "unapproved, assumed to exist");
    definition
}

fn merge_versions(known: &mut Object, other: &Object) {
    if known.spec().is_null() {
        *known = other.clone();
    }
    for version in other.spec()["versions"].items() {
        if known.spec()["versions"]
            .find("name", version["name"].str())
            .is_null()
        {
            known["spec"]["versions"].push(version.clone().with("storage", false));
        }
    }
}

/// The stand-in in the form that the new release will give it, or that release could not be applied over it.
fn shaped_like(stand_in: &mut Object, declared: &Value) {
    match stand_in.kind {
        Kind::SECRET => {
            if [
                "",
                "Opaque",
                "kubernetes.io/tls",
                "kubernetes.io/basic-auth",
            ]
            .contains(&declared["type"].str())
            {
                stand_in.set("type", &declared["type"]);
                declared["data"]
                    .keys()
                    .chain(declared["stringData"].keys())
                    .for_each(|key| stand_in["data"].set(key, ""));
            }
        }
        Kind::CONFIG_MAP => {}
        _ => {
            let metadata = stand_in.meta().clone();
            stand_in.value = declared.clone().with("metadata", metadata);
        }
    }
}

pub fn stand_ins(before: &Release, after: &Release, waivers: &mut Waivers) -> Vec<Object> {
    let mut needed = named_by(before);
    // `kubectl get all` lists no custom objects, so a snapshot without definitions says nothing of them.
    let knows_definitions = !before.is_snapshot || before.defined_kinds().next().is_some();
    let [defined_before, defined_after]: [SortedSet<_>; 2] =
        [before, after].map(|it| it.defined_kinds().collect());
    for (place, stand_in) in named_by(after) {
        let key = &place.1;
        let is_waived = waivers.covers(key)
            || key.kind == Kind::CRD
                && waivers.covers(&key.sibling(Kind::CRD, &defined_by(&stand_in).1));
        let is_declared = after.declared(key).is_some()
            || key.kind == Kind::CRD && defined_after.contains(&defined_by(&stand_in));
        match needed.get_mut(&place) {
            Some(known) if key.kind == Kind::CRD => merge_versions(known, &stand_in),
            // Nothing is known of its content, so it may well have a key that only the new release reads.
            Some(known) => stand_in["data"]
                .keys()
                .for_each(|name| known["data"].set(name, "")),
            None if !is_declared && (is_waived || key.kind == Kind::CRD && !knows_definitions) => {
                needed.insert(place, stand_in);
            }
            None => {}
        }
    }
    let mut stand_ins = Vec::new();
    for ((_, key), mut stand_in) in needed {
        let is_declared = before.declared(&key).is_some();
        let is_provided = match key.kind {
            Kind::CRD => {
                defined_before.contains(&defined_by(&stand_in))
                    || before.is_snapshot && before.has_kind(&defined_by(&stand_in))
            }
            Kind::NAMESPACE => {
                before.is_snapshot
                    && before
                        .objects
                        .iter()
                        .any(|(it, _)| it.namespace == key.name)
            }
            _ => false,
        };
        if is_provided {
            continue;
        } else if !is_declared {
            if let Some(declared) = after
                .declared(&key)
                .or_else(|| after.definition_of(&defined_by(&stand_in)))
            {
                if key.kind == Kind::CRD {
                    stand_in["metadata"].set("name", declared.at("metadata.name"));
                }
                shaped_like(&mut stand_in, declared);
            }
            stand_in.annotate(STAND_IN, ASSUMED);
        }
        // The earlier release stands already, so the order of its files must not matter.
        if !is_declared || key.kind == Kind::NAMESPACE && !before.is_snapshot {
            stand_ins.push(stand_in);
        }
    }
    stand_ins
}
