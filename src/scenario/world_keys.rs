//! The keys that describe the cluster, read and written.

use super::reader::Reader;
use crate::base::{Value, map, yaml};
use crate::sim::{KubeletMode, NodeSpec, World};
use crate::trace::{Limit, MANAGERS, Note, Wanted};

pub const WORLD_KEYS: [&str; 12] = [
    "seed",
    "nodes",
    "images",
    "kubelet",
    "watchLagMs",
    "controllerManagers",
    "operators",
    "snapshot",
    "ownersByName",
    "waitForRollouts",
    "namespace",
    "verbatim",
];
const DEFAULT_NODES: usize = 3;
const MAX_NODES: usize = 5000;
/// Well inside the quiet that ends a step.
const MAX_WATCH_LAG: usize = 1000;

impl Reader<'_> {
    pub fn world(&mut self, root: &Value) -> World {
        let snapshot = root["snapshot"]
            .exists()
            .then(|| self.text(&root["snapshot"], "snapshot"));
        // A snapshot brings its own nodes.
        let nodes = if snapshot.is_some() && root["nodes"].is_null() {
            Vec::new()
        } else {
            self.nodes(&root["nodes"])
        };
        let mut world = World {
            nodes,
            snapshot,
            ..World::default()
        };
        world.seed = self.number(&root["seed"], "seed").unwrap_or(0) as u64;
        world.finds_owners_by_name = self.flag(&root["ownersByName"], "ownersByName");
        world.waits_for_rollouts = self.flag(&root["waitForRollouts"], "waitForRollouts");
        world.namespace =
            Some(self.text(&root["namespace"], "namespace")).filter(|it| !it.is_empty());
        world.verbatim = self.words(&root["verbatim"], "verbatim");
        world.images = self.images(&root["images"]);
        world.kubelet = self
            .choice(&root["kubelet"], "kubelet", &KubeletMode::NAMED)
            .unwrap_or_default();
        world.watch_lag = self
            .number(&root["watchLagMs"], "watchLagMs")
            .map(|lag| lag as u64);
        if world
            .watch_lag
            .is_some_and(|lag| !(1..=MAX_WATCH_LAG as u64).contains(&lag))
        {
            self.fault("watchLagMs", Note::Limit(Limit::WatchLag(MAX_WATCH_LAG)));
        }
        let managers = self
            .number(&root["controllerManagers"], "controllerManagers")
            .unwrap_or(1);
        if !(1..=MANAGERS.len() as i64).contains(&managers) {
            self.fault(
                "controllerManagers",
                Note::Limit(Limit::Managers(MANAGERS.len())),
            );
        }
        world.controller_managers = managers as usize;
        world.operators = self
            .list(&root["operators"], "operators")
            .iter()
            .map(|(path, file)| self.text(file, path))
            .collect();
        world
    }

    fn nodes(&mut self, nodes: &Value) -> Vec<NodeSpec> {
        let count = nodes.as_int().filter(|count| *count >= 0);
        self.expect(
            nodes,
            "nodes",
            nodes.is_list() || count.is_some(),
            Wanted::CountOrList,
        );
        if count.unwrap_or(nodes.items().len() as i64) > MAX_NODES as i64 {
            self.fault("nodes", Note::Limit(Limit::Nodes(MAX_NODES)));
            Vec::new()
        } else if nodes.is_list() {
            self.list(nodes, "nodes")
                .iter()
                .map(|(path, node)| self.node(node, path))
                .collect()
        } else {
            World::workers(count.map_or(DEFAULT_NODES, |count| count as usize))
        }
    }

    fn node(&mut self, node: &Value, path: &str) -> NodeSpec {
        self.expect_keys(node, path, &["name", "labels", "taints", "capacity"]);
        if node["name"].is_empty() {
            self.fault(path, Note::Missing("name".into()));
        }
        for (path, taint) in self.list(&node["taints"], &format!("{path}.taints")) {
            self.expect_keys(taint, &path, &["key", "value", "effect"]);
        }
        let [labels, capacity] = ["labels", "capacity"].map(|key| {
            let texts = self.texts(&node[key], &format!("{path}.{key}"));
            if texts.is_empty() {
                Value::Null
            } else {
                texts
                    .into_iter()
                    .map(|(key, text)| (key, text.into()))
                    .collect()
            }
        });
        NodeSpec {
            name: self.text(&node["name"], &format!("{path}.name")),
            labels,
            capacity,
            taints: node["taints"].clone(),
        }
    }
}

/// What `read_world` reads back as the same world.
pub fn write_world(world: &World) -> String {
    let node = |node: &NodeSpec| {
        map! { "name" => &node.name, "labels" => &node.labels, "taints" => &node.taints, "capacity" => &node.capacity }
    };
    let is_plain = world.nodes == World::workers(world.nodes.len());
    let nodes: Value = if is_plain {
        world.nodes.len().into()
    } else {
        world.nodes.iter().map(node).collect()
    };
    let images: Value = world
        .images
        .iter()
        .map(|(name, image)| (name.clone(), image.declared.clone()))
        .collect();
    let operators = (!world.operators.is_empty())
        .then(|| world.operators.iter().map(Value::from).collect::<Value>());
    let keys = map! { "controllerManagers" => world.controller_managers.max(1), "operators" => operators, "seed" => world.seed as i64, "snapshot" => world.snapshot.clone() };
    let keys = keys.with("watchLagMs", world.watch_lag.map(|lag| lag as i64));
    let keys = keys.with(
        "kubelet",
        (world.kubelet == KubeletMode::Simple).then_some("simple"),
    );
    let keys = keys.with("ownersByName", world.finds_owners_by_name.then_some(true));
    let verbatim: Value = world.verbatim.iter().map(Value::from).collect();
    let keys = keys
        .with("waitForRollouts", world.waits_for_rollouts.then_some(true))
        .with("namespace", world.namespace.clone())
        .with("verbatim", Some(verbatim).filter(|it| !it.is_empty()));
    [map! { "nodes" => nodes }, map! { "images" => images }, keys]
        .iter()
        .map(yaml::write)
        .collect()
}
