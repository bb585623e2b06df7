//! What the scheduler has promised on each node, including Pods whose binding its cache has not seen yet.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Text;
use crate::object::{Key, Object, Pod, Quantity, Resources, Uid};

#[derive(Default)]
struct Load {
    requested: Resources,
    pods: BTreeMap<Key, Pod>,
    by_controller: BTreeMap<Uid, i64>,
}

#[derive(Default)]
pub struct Nodes {
    known: BTreeMap<Text, (Object, Resources)>,
    loads: BTreeMap<Text, Load>,
    placed: BTreeMap<Key, Text>,
    /// The placed Pods that keep others away.
    repelling: BTreeSet<Key>,
    by_priority: BTreeSet<(i64, Key)>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub object: &'a Object,
    allocatable: &'a Resources,
    load: &'a Load,
}

impl<'a> Node<'a> {
    pub fn name(self) -> Text {
        self.object.meta()["name"].text()
    }

    pub fn label(self, key: &str) -> Option<&'a str> {
        self.object.labels()[key].as_str()
    }

    pub fn allocatable(self, resource: &str) -> i128 {
        self.allocatable.get(resource).copied().unwrap_or(0)
    }

    pub fn free(self, resource: &str) -> i128 {
        self.allocatable(resource) - self.load.requested.get(resource).copied().unwrap_or(0)
    }

    pub fn pods(self) -> impl ExactSizeIterator<Item = &'a Pod> {
        self.load.pods.values()
    }

    pub fn pods_of(self, controller: &Uid) -> i64 {
        self.load.by_controller.get(controller).copied().unwrap_or(0)
    }
}

impl Load {
    fn count(&mut self, pod: &Pod, sign: i64) {
        for (resource, amount) in pod.requests() {
            *self.requested.entry(resource).or_default() += amount * i128::from(sign);
        }
        if let Some(owner) = pod.controller().filter(|_| !pod.is_terminating()) {
            *self.by_controller.entry(owner.uid()).or_default() += sign;
        }
    }
}

impl Nodes {
    pub fn update(&mut self, node: &Object, is_gone: bool) {
        let name = node.meta()["name"].text();
        if is_gone {
            self.known.remove(&name);
            return;
        }
        let amounts = node.status()["allocatable"].entries().iter();
        let allocatable = amounts.map(|(resource, amount)| (resource.clone(), Quantity::of(amount).millis())).collect();
        self.loads.entry(name.clone()).or_default();
        self.known.insert(name, (node.clone(), allocatable));
    }

    pub fn count(&self) -> i64 {
        self.known.len() as i64
    }

    fn get(&self, name: &str) -> Option<Node<'_>> {
        let (object, allocatable) = self.known.get(name)?;
        Some(Node { object, allocatable, load: self.loads.get(name)? })
    }

    pub fn iter(&self) -> impl Iterator<Item = Node<'_>> {
        self.known.keys().filter_map(|name| self.get(name))
    }

    pub fn lowest_priority(&self) -> Option<i64> {
        self.by_priority.first().map(|(priority, _)| *priority)
    }

    pub fn repelling_pods(&self) -> impl Iterator<Item = (Node<'_>, &Pod)> {
        self.repelling.iter().filter_map(|key| {
            let node = self.get(self.placed.get(key)?)?;
            Some((node, node.load.pods.get(key)?))
        })
    }

    pub fn holds(&self, pod: &Key) -> bool {
        self.placed.contains_key(pod)
    }

    pub fn place(&mut self, pod: &Pod, node: &str) {
        let key = pod.key();
        self.release(&key);
        let load = self.loads.entry(node.into()).or_default();
        load.count(pod, 1);
        load.pods.insert(key.clone(), pod.clone());
        if pod.spec().at("affinity.podAntiAffinity")[super::topology::REQUIRED].exists() {
            self.repelling.insert(key.clone());
        }
        self.by_priority.insert((pod.spec()["priority"].int(), key.clone()));
        self.placed.insert(key, node.into());
    }

    /// Says whether the Pod had a place.
    pub fn release(&mut self, key: &Key) -> bool {
        self.repelling.remove(key);
        let Some(load) = self.placed.remove(key).and_then(|node| self.loads.get_mut(&node)) else { return false };
        if let Some(pod) = load.pods.remove(key) {
            load.count(&pod, -1);
            self.by_priority.remove(&(pod.spec()["priority"].int(), key.clone()));
        }
        true
    }
}
