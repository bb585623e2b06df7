//! Nodes on which a release fits. Its real cluster is unknown, and a guess that is too small would raise a false alarm.

use super::needs::Waivers;
use super::release::Release;
use crate::base::{SortedMap, SortedSet, Text, Value};
use crate::object::{Key, Kind, Object, Pod, Resources, share_of};
use crate::sim::{MAX_OBJECTS, NodeSpec};

const FEWEST: i128 = 3;
const MOST: i128 = 1000;
const HOSTNAME: &str = "kubernetes.io/hostname";
/// In thousandths, as `Resources` counts.
const USUAL: [(&str, i128); 3] = [
    ("cpu", 16_000),
    ("memory", (64 << 30) * 1000),
    ("ephemeral-storage", (500 << 30) * 1000),
];
const PODS_PER_NODE: i128 = 100;

struct Demand {
    pod: Pod,
    /// How many there may be at once, with the surge. None for one on each node.
    count: Option<i128>,
}

fn demands_of(release: &Release) -> Vec<Demand> {
    let mut demands = Vec::new();
    let most_of: SortedMap<(&str, &str), i64> = release
        .of_kind(Kind::AUTOSCALER)
        .map(|it| {
            (
                (
                    it.at("spec.scaleTargetRef.kind").str(),
                    it.at("spec.scaleTargetRef.name").str(),
                ),
                it.at("spec.minReplicas").int(),
            )
        })
        .collect();
    for (identity, value) in &release.objects {
        let Some((kind, path)) = identity
            .built_in_kind()
            .and_then(|kind| Some((kind, kind.pod_spec_path()?)))
        else {
            continue;
        };
        let mut spec = value.at(path).clone();
        for list in ["containers", "initContainers"] {
            // The API server makes a request of a limit that has none.
            spec.edit_each(list, |container| {
                let mut requests = container.at("resources.limits").clone();
                requests.extend(container.at("resources.requests"));
                *container.at_mut("resources.requests") = requests;
            });
        }
        let autoscaled = most_of
            .get(&(&*identity.kind, &*identity.name))
            .copied()
            .unwrap_or(0);
        let replicas = value
            .at("spec.replicas")
            .as_int()
            .or(value.at("spec.parallelism").as_int())
            .unwrap_or(1)
            .max(autoscaled)
            .clamp(0, MAX_OBJECTS as i64);
        let surge = match value.at("spec.strategy.rollingUpdate.maxSurge") {
            _ if kind != Kind::DEPLOYMENT => 0,
            Value::Null => (replicas + 3) / 4,
            limit => share_of(limit, replicas).clamp(0, replicas),
        };
        let pod = Object::new(&Key::new(Kind::POD, "", &identity.name)).with("spec", spec);
        demands.extend(Pod::of(&pod).map(|pod| Demand {
            pod,
            count: (kind != Kind::DAEMON_SET).then_some((replicas + surge).into()),
        }));
    }
    demands
}

/// The labels that a node must have for it, by its first choice.
fn labels_for(pod: &Pod) -> Value {
    let mut labels = Value::empty_map();
    labels.extend(&pod.spec()["nodeSelector"]);
    let terms = pod.spec().at(
        "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms",
    );
    for expression in terms[0]["matchExpressions"].items() {
        match expression["operator"].str() {
            "In" => labels.set(expression["key"].str(), &expression["values"][0]),
            "Exists" => labels.set(expression["key"].str(), ""),
            _ => {}
        }
    }
    labels
}

fn pod_terms(pod: &Pod, affinity: &str) -> Vec<Value> {
    pod.spec()["affinity"][affinity]["requiredDuringSchedulingIgnoredDuringExecution"]
        .items()
        .to_vec()
}

fn wants_a_node_each(pod: &Pod) -> bool {
    !pod_terms(pod, "podAntiAffinity").is_empty()
        || pod.spec()["hostNetwork"].is_true()
        || pod.host_ports().next().is_some()
}

fn topology_keys(pod: &Pod) -> Vec<Text> {
    let terms = [
        pod_terms(pod, "podAntiAffinity"),
        pod_terms(pod, "podAffinity"),
        pod.spec()["topologySpreadConstraints"].items().to_vec(),
    ];
    terms
        .iter()
        .flatten()
        .map(|term| term["topologyKey"].text())
        .filter(|key| !["", HOSTNAME].contains(&&**key))
        .collect()
}

/// Large enough for the earlier release's largest Pod, twice. A size that only the new one asks for is a finding.
fn size_for(demands: &[Demand]) -> Resources {
    let mut size: Resources = USUAL
        .iter()
        .map(|(name, amount)| ((*name).into(), *amount))
        .collect();
    for (name, amount) in demands.iter().flat_map(|demand| demand.pod.requests()) {
        let known = size.entry(name).or_default();
        *known = amount.saturating_mul(2).max(*known);
    }
    size
}

/// How many nodes of that size have room for all, half full.
fn count_for(demands: &[Demand], size: &Resources) -> i128 {
    let (mut total, mut pods, mut count) = (Resources::new(), 0, FEWEST);
    for Demand { pod, count: wanted } in demands {
        let wanted = wanted.unwrap_or(1);
        pods += wanted;
        for (name, amount) in pod
            .requests()
            .into_iter()
            .filter(|(name, amount)| size.get(name).is_some_and(|size| amount <= size))
        {
            let total = total.entry(name).or_default();
            *total = total.saturating_add(amount.saturating_mul(wanted));
        }
        if wants_a_node_each(pod) {
            count = count.max(wanted);
        }
    }
    let for_resources = total
        .iter()
        .filter_map(|(name, total)| total.saturating_mul(2).checked_div(*size.get(name)?));
    for_resources
        .chain([pods / PODS_PER_NODE])
        .map(|count| count + 1)
        .fold(count, i128::max)
        .min(MOST)
}

pub fn for_upgrade(before: &Release, after: &Release, waivers: &mut Waivers) -> Vec<NodeSpec> {
    let (mut granted, wished) = (demands_of(before), demands_of(after));
    let mut topology: SortedSet<Text> = granted
        .iter()
        .flat_map(|demand| topology_keys(&demand.pod))
        .collect();
    let mut is_waived = |label: &str| waivers.covers(&Key::new(Kind::NODE, "", label));
    for demand in &wished {
        topology.extend(
            topology_keys(&demand.pod)
                .into_iter()
                .filter(|key| key.starts_with("topology.kubernetes.io/") || is_waived(key)),
        );
    }
    let count_before = count_for(&granted, &size_for(&granted));
    for demand in &wished {
        let names = labels_for(&demand.pod)
            .keys()
            .map(Text::from)
            .chain(demand.pod.requests().into_keys())
            .collect::<Vec<_>>();
        if names.iter().any(|name| is_waived(name)) {
            granted.push(Demand {
                pod: demand.pod.clone(),
                count: demand.count,
            });
        }
    }
    let size = size_for(&granted);
    let count = count_before.max(count_for(&wished, &size));

    // Nodes come in pools, each with labels that do not contradict one another.
    let mut pools = vec![
        Value::empty_map()
            .with("kubernetes.io/os", "linux")
            .with("kubernetes.io/arch", "amd64"),
    ];
    for labels in granted.iter().map(|demand| labels_for(&demand.pod)) {
        let agrees = |pool: &&mut Value| {
            labels.entries().iter().all(|(key, value)| {
                pool.get(key)
                    .map_or(&**key != HOSTNAME, |known| known == value)
            })
        };
        match pools.iter_mut().find(agrees) {
            Some(pool) => pool.extend(&labels),
            None => pools.push(labels),
        }
    }
    let larger = size
        .iter()
        .filter(|(name, amount)| !USUAL.contains(&(&***name, **amount)));
    let capacity: Value = larger
        .map(|(name, amount)| (name.clone(), ((amount + 999) / 1000).to_string().into()))
        .collect();
    let mut nodes = Vec::new();
    for pool in &mut pools {
        for (usual, value) in [
            ("kubernetes.io/os", "linux"),
            ("kubernetes.io/arch", "amd64"),
        ] {
            if pool[usual].str() == value {
                pool.remove(usual);
            }
        }
        for _ in 0..if pool[HOSTNAME].exists() { 1 } else { count } {
            let (mut labels, number) = (pool.clone(), nodes.len() + 1);
            topology
                .iter()
                .for_each(|key| labels.default_to(key, format!("place-{number}")));
            let [labels, capacity] = [labels, capacity.clone()]
                .map(|map| if map.is_empty() { Value::Null } else { map });
            nodes.push(NodeSpec {
                name: format!("worker-{number}").into(),
                labels,
                capacity,
                ..NodeSpec::default()
            });
        }
    }
    let named: SortedSet<&str> = granted
        .iter()
        .map(|demand| demand.pod.node())
        .filter(|name| !name.is_empty())
        .collect();
    for name in named {
        if nodes.iter().all(|node| *node.name != *name) {
            nodes.push(NodeSpec {
                name: name.into(),
                ..NodeSpec::default()
            });
        }
    }
    nodes
}
