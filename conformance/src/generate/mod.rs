//! Random scenarios: one seed gives one text.

mod dice;
mod others;
mod pods;

use dice::Dice;
pub use pods::pod_scenario;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One command a step, on a cluster that soon comes to rest: what a real control plane can play too.
    Calm,
    /// Also commands that race, lagging caches, restarts, lost nodes and meddling with Pods.
    Faulty,
}

/// The finalizer that generated scenarios add. Nothing but a later step removes it.
pub const HOLD: &str = "example.com/hold";

const GOOD_IMAGES: [&str; 3] = ["app:1", "app:2", "app:3"];
const POLICIES: [&str; 3] = ["background", "foreground", "orphan"];
const WORKLOADS: [(&str, &str); 4] = [
    ("Deployment", "web"),
    ("Deployment", "api"),
    ("StatefulSet", "db"),
    ("ReplicaSet", "solo"),
];

/// The text of a scenario file. A faulty one ends with every fault mended and time to recover.
pub fn scenario(seed: u64, mode: Mode) -> String {
    let mut author = Author {
        dice: Dice(seed),
        mode,
        workloads: Vec::new(),
        maps: Vec::new(),
        maps_made: 0,
        others: others::Others::default(),
    };
    let mut text = format!(
        "title: Generated from seed {seed}\nseed: {}\n",
        seed % 1_000_000
    );
    text +=
        "images:\n  app:broken: pull-fails\n  app:unready: never-ready\n  app:slow: slow-to-stop\n";
    if mode == Mode::Faulty {
        text += &format!("watchLagMs: {}\n", author.dice.pick(&[1, 1, 5, 40, 300]));
    }
    text += "files:\n";
    for (kind, name) in WORKLOADS {
        if author.dice.chance(50) || name == "web" && seed.is_multiple_of(2) {
            text += &format!("  {name}.yaml: |\n    {}\n", author.manifest(kind, name));
            author.workloads.push(Workload {
                kind,
                name,
                exists: false,
                is_held: false,
            });
        }
    }
    text += "steps:\n";
    for step in author.steps() {
        text += &format!("  - run: |-\n      {step}\n");
    }
    text.replace("files:\nsteps:", "steps:")
}

#[derive(Clone, Copy)]
struct Workload {
    kind: &'static str,
    name: &'static str,
    exists: bool,
    is_held: bool,
}

/// A ConfigMap that is sure to exist, as a node of an ownership graph.
#[derive(Clone)]
struct Map {
    name: String,
    owners: Vec<String>,
    is_held: bool,
}

/// Keeps just enough track of the cluster for most commands to find their object.
struct Author {
    dice: Dice,
    mode: Mode,
    workloads: Vec<Workload>,
    maps: Vec<Map>,
    maps_made: usize,
    others: others::Others,
}

fn set_finalizers(target: &str, is_held: bool) -> String {
    // Strategic, so that the collector's own finalizers stay.
    let field = if is_held {
        "finalizers"
    } else {
        "$deleteFromPrimitiveList/finalizers"
    };
    format!(
        "kubectl patch {target} -p '{}'",
        json!({ "metadata": { field: [HOLD] } })
    )
}

impl Author {
    fn is_faulty(&self) -> bool {
        self.mode == Mode::Faulty
    }

    fn manifest(&mut self, kind: &str, name: &str) -> Value {
        let is_faulty = self.is_faulty();
        let (dice, labels) = (&mut self.dice, json!({ "app": name }));
        let pod = json!({ "terminationGracePeriodSeconds": 5, "containers": [{ "name": "app", "image": "app:1" }] });
        let mut spec = json!({
            "replicas": 1 + dice.below(if kind == "StatefulSet" { 3 } else { 4 }),
            "selector": { "matchLabels": labels },
            "template": { "metadata": { "labels": labels }, "spec": pod },
        });
        if is_faulty && dice.chance(25) {
            spec["minReadySeconds"] = dice.pick(&[1, 4]).into();
        }
        if kind == "Deployment" {
            let bounds = [
                json!([1, 0]),
                json!([0, 1]),
                json!([2, 1]),
                json!(["25%", "25%"]),
                json!(["50%", "50%"]),
            ];
            let bounds = dice.pick(&bounds);
            spec["revisionHistoryLimit"] = dice.pick(&[0, 1, 10, 10]).into();
            spec["strategy"] = match dice.chance(20) {
                true => json!({ "type": "Recreate" }),
                false => {
                    json!({ "rollingUpdate": { "maxSurge": bounds[0], "maxUnavailable": bounds[1] } })
                }
            };
        } else if kind == "StatefulSet" {
            spec["serviceName"] = name.into();
            spec["podManagementPolicy"] = dice
                .pick(&["OrderedReady", "OrderedReady", "Parallel"])
                .into();
            spec["updateStrategy"] =
                json!({ "rollingUpdate": { "partition": dice.pick(&[0, 0, 0, 1]) } });
            if dice.chance(40) {
                let claim = json!({ "accessModes": ["ReadWriteOnce"], "resources": { "requests": { "storage": "1Gi" } } });
                let [deleted, scaled] = [(); 2].map(|()| dice.pick(&["Retain", "Delete"]));
                spec["volumeClaimTemplates"] =
                    json!([{ "metadata": { "name": "data" }, "spec": claim }]);
                spec["persistentVolumeClaimRetentionPolicy"] =
                    json!({ "whenDeleted": deleted, "whenScaled": scaled });
            }
        }
        json!({ "apiVersion": "apps/v1", "kind": kind, "metadata": { "name": name }, "spec": spec })
    }

    fn steps(&mut self) -> Vec<String> {
        if !self.is_faulty() {
            return (0..6 + self.dice.below(4))
                .map(|_| self.command())
                .collect();
        }
        let mut steps: Vec<String> = (0..10 + self.dice.below(10))
            .map(|_| self.faulty_step())
            .collect();
        steps.extend(
            [
                "sim start controller-manager",
                "sim start node/worker-1",
                "sleep 1200",
            ]
            .map(String::from),
        );
        steps
    }

    fn faulty_step(&mut self) -> String {
        match self.dice.below(20) {
            0 => "sim stop controller-manager".into(),
            1..=3 => "sim start controller-manager".into(),
            4 => self
                .dice
                .pick(&[
                    "sim stop node/worker-1",
                    "sim start node/worker-1",
                    "sleep 400",
                ])
                .into(),
            5 if !self.workloads.is_empty() => {
                let name = self.dice.pick(&self.workloads).name;
                format!(
                    "sim {} {}",
                    self.dice.pick(&["unready", "unready", "ready"]),
                    first_pod_of(name)
                )
            }
            6..=12 => self.command(),
            _ => {
                let mut race = self.command();
                for _ in 0..1 + self.dice.below(3) {
                    let pause = self
                        .dice
                        .pick(&["0", "0.001", "0.003", "0.05", "0.52", "1.1"]);
                    race = format!("{race}; sleep {pause}; {}", self.command());
                }
                race
            }
        }
    }

    fn command(&mut self) -> String {
        if !self.is_faulty() && self.dice.chance(30) {
            return self.others.command(&mut self.dice);
        } else if self.workloads.is_empty() || self.dice.chance(20) {
            return self.on_maps();
        }
        let position = self.dice.below(self.workloads.len());
        self.on_workload(position)
    }

    fn image(&mut self) -> &'static str {
        match self.dice.below(10) {
            0 => "app:broken",
            1 => "app:unready",
            2 if self.is_faulty() => "app:slow",
            _ => self.dice.pick(&GOOD_IMAGES),
        }
    }

    fn on_workload(&mut self, position: usize) -> String {
        let Workload {
            kind,
            name,
            exists,
            is_held,
        } = self.workloads[position];
        let target = format!("{}/{name}", kind.to_lowercase());
        let choice = self.dice.below(if self.is_faulty() { 22 } else { 17 });
        match choice {
            _ if !exists && !is_held => {
                self.workloads[position].exists = true;
                format!("kubectl apply -f {name}.yaml")
            }
            _ if !exists || choice == 0 => {
                self.workloads[position].is_held = !is_held;
                set_finalizers(&target, !is_held)
            }
            1..=3 => {
                self.workloads[position].exists = false;
                format!(
                    "kubectl delete {target} --cascade={} --wait=false",
                    self.dice.pick(&POLICIES)
                )
            }
            4..=6 => format!("kubectl scale {target} --replicas={}", self.dice.below(5)),
            7 if kind != "ReplicaSet" => format!("kubectl rollout undo {target}"),
            8 | 9 if kind == "Deployment" => {
                format!(
                    "kubectl rollout {} {target}",
                    self.dice.pick(&["pause", "resume"])
                )
            }
            8 | 9 if kind == "StatefulSet" => format!(
                "kubectl delete pod {name}-{} --wait=false",
                self.dice.below(2)
            ),
            10 => format!("kubectl apply -f {name}.yaml"),
            17 => format!("kubectl label {} app-", first_pod_of(name)),
            18 => format!(
                "kubectl delete {} {}",
                first_pod_of(name),
                self.dice.pick(&["--wait=false", "--force"])
            ),
            19 => {
                let policy = self.dice.pick(&POLICIES);
                format!("kubectl delete replicaset -l app={name} --cascade={policy} --wait=false")
            }
            // A write that changes nothing of substance makes a controller's cached version stale.
            20 | 21 => {
                format!(
                    "kubectl annotate replicaset,pod -l app={name} touched={} --overwrite",
                    self.dice.below(99)
                )
            }
            _ => format!("kubectl set image {target} app={}", self.image()),
        }
    }

    fn on_maps(&mut self) -> String {
        if self.maps.len() < 2 || self.maps.len() < 4 && self.dice.chance(30) {
            self.maps_made += 1;
            return self.create_map(format!("map-{}", self.maps_made));
        }
        let position = self.dice.below(self.maps.len());
        let Map { name, is_held, .. } = self.maps[position].clone();
        match self.dice.below(10) {
            0 | 1 => {
                self.maps[position].is_held = !is_held;
                set_finalizers(&format!("configmap/{name}"), !is_held)
            }
            2..=5 => {
                let owner = self.maps
                    [(position + 1 + self.dice.below(self.maps.len() - 1)) % self.maps.len()]
                .name
                .clone();
                let patch =
                    json!({ "metadata": { "ownerReferences": [self.reference_to(&owner)] } });
                self.maps[position].owners.push(owner);
                format!(
                    "kubectl patch configmap/{name} -p {}",
                    double_quoted(&patch)
                )
            }
            _ => {
                self.forget(&name);
                format!(
                    "kubectl delete configmap/{name} --cascade={} --wait=false",
                    self.dice.pick(&POLICIES)
                )
            }
        }
    }

    /// Mostly with an owner, so that graphs grow within a few steps.
    fn create_map(&mut self, name: String) -> String {
        let owner = (!self.maps.is_empty() && self.dice.chance(80))
            .then(|| self.dice.pick(&self.maps).name);
        let references: Vec<Value> = owner.iter().map(|owner| self.reference_to(owner)).collect();
        let metadata = json!({ "name": name, "ownerReferences": references });
        let map = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata });
        self.maps.push(Map {
            name,
            owners: owner.into_iter().collect(),
            is_held: false,
        });
        format!("echo {} | kubectl create -f -", double_quoted(&map))
    }

    fn reference_to(&mut self, owner: &str) -> Value {
        let uid = format!("$(kubectl get configmap {owner} -o jsonpath={{.metadata.uid}})");
        json!({ "apiVersion": "v1", "kind": "ConfigMap", "name": owner, "uid": uid, "blockOwnerDeletion": self.dice.chance(75) })
    }

    /// Whatever a deleted object owned may go with it.
    fn forget(&mut self, name: &str) {
        self.maps.retain(|map| map.name != name);
        while let Some(dependent) = self
            .maps
            .iter()
            .find(|map| map.owners.iter().any(|owner| owner == name))
        {
            self.forget(&dependent.name.clone());
        }
    }
}

fn first_pod_of(workload: &str) -> String {
    format!("$(kubectl get pods -l app={workload} -o name | head -1)")
}

/// In quotes that still let the shell substitute.
fn double_quoted(value: &Value) -> String {
    format!("\"{}\"", value.to_string().replace('"', "\\\""))
}
