//! What a cluster holds before the first step.

use std::time::Duration;

use super::ControlPlane;
use crate::apiserver::{ApiError, Connection};
use crate::base::{Text, Time, Value, list, map};
use crate::controllers::{Images, KubeletMode, kubernetes_service};
use crate::object::{DEFAULT_CLASS, Key, Kind, Object, PROVISIONER, condition};
use crate::trace::Actor;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeSpec {
    pub name: Text,
    pub labels: Value,
    pub taints: Value,
    pub capacity: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub seed: u64,
    pub nodes: Vec<NodeSpec>,
    pub images: Images,
    pub kubelet: KubeletMode,
    /// In milliseconds.
    pub watch_lag: Option<u64>,
    /// More than one hold an election.
    pub controller_managers: usize,
    /// The files that declare operators.
    pub operators: Vec<Text>,
    /// The file that holds the objects to start with.
    pub snapshot: Option<Text>,
    /// An owner reference in a file may leave its UID out.
    pub finds_owners_by_name: bool,
    /// A step has no time limit while Pods come and go.
    pub waits_for_rollouts: bool,
    /// Where kubectl works without `-n`, unless that is `default`.
    pub namespace: Option<Text>,
    /// The files and folders in which `$(kubectl …)` is only text.
    pub verbatim: Vec<Text>,
}

impl World {
    pub const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

    pub fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or("default")
    }

    pub fn workers(count: usize) -> Vec<NodeSpec> {
        (1..=count)
            .map(|number| NodeSpec {
                name: format!("worker-{number}").into(),
                ..NodeSpec::default()
            })
            .collect()
    }

    /// Whether some Pods take longer to stop than a step waits.
    pub fn has_slow_images(&self) -> bool {
        self.images
            .values()
            .any(|image| image.stops_in > Duration::from_secs(2))
    }

    pub(super) fn populate(&self, plane: &mut ControlPlane) -> Result<(), (usize, Box<ApiError>)> {
        // A snapshot's own take their place.
        let has_classes = plane.store().list(Kind::STORAGE_CLASS, "").next().is_some();
        let is_taken = |it: &Object| {
            plane.store().get(&it.key()).is_some() || has_classes && it.kind == Kind::STORAGE_CLASS
        };
        for object in fixtures()
            .into_iter()
            .filter(|object| !is_taken(object))
            .collect::<Vec<_>>()
        {
            // Only a snapshot can make one fail, as by having its address, and then it can do without.
            plane.client(Actor::ApiServer, None).create(&object).ok();
        }
        for (position, node) in self.nodes.iter().enumerate() {
            let node = node.registration(plane.now());
            plane
                .client(Actor::Kubelet, None)
                .create(&node)
                .map_err(|error| (position, error))?;
        }
        Ok(())
    }
}

fn fixtures() -> Vec<Object> {
    let named = |kind: Kind, name: &str| Object::new(&Key::new(kind, "default", name));
    let mut objects = World::NAMESPACES
        .map(|name| named(Kind::NAMESPACE, name))
        .to_vec();
    objects.push(kubernetes_service());
    objects
        .push(named(Kind::PRIORITY_CLASS, "system-cluster-critical").with("value", 2_000_000_000));
    objects.push(named(Kind::PRIORITY_CLASS, "system-node-critical").with("value", 2_000_001_000));
    objects.push(
        named(Kind::STORAGE_CLASS, "standard")
            .with("metadata.annotations", map! { DEFAULT_CLASS => "true" })
            .with("provisioner", PROVISIONER)
            .with("volumeBindingMode", "WaitForFirstConsumer"),
    );
    objects
}

impl NodeSpec {
    pub(super) fn registration(&self, now: Time) -> Object {
        let mut labels = map! { "kubernetes.io/hostname" => &self.name, "kubernetes.io/os" => "linux", "kubernetes.io/arch" => "amd64" };
        labels.extend(&self.labels);
        for label in ["kubernetes.io/os", "kubernetes.io/arch"] {
            labels.set(&format!("beta.{label}"), labels[label].clone());
        }
        let mut capacity = map! { "cpu" => "16", "memory" => "64Gi", "ephemeral-storage" => "500Gi", "pods" => "110" };
        capacity.extend(&self.capacity);
        let ready =
            condition::new("Ready", "True", "KubeletReady", "", now).with("lastHeartbeatTime", now);
        Object::new(&Key::new(Kind::NODE, "", &self.name))
            .with("metadata.labels", labels)
            .with("spec", map! { "taints" => &self.taints })
            .with("status", map! { "capacity" => &capacity, "allocatable" => &capacity, "conditions" => list![ready] })
    }
}
