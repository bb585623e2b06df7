//! What the scheduler has promised on each node, including Pods whose binding its cache has not seen yet.

use std::ops::Deref;

use crate::base::text::{same, shared};
use crate::base::{SortedMap, SortedSet, Table, Text};
use crate::object::{Key, Object, Pod, Quantity, Resources, Uid, is_cordoned};

/// The resources that every node is scored by.
pub const SCORED: [&str; 2] = ["cpu", "memory"];

/// What is under a node's name, whether or not there is such a node.
#[derive(Default)]
pub struct Load {
    allocatable: Resources,
    requested: Resources,
    pods: Table<Key, Pod>,
    by_controller: Vec<(Uid, i64)>,
    // Every Pod asks these of every node, so they are worked out beforehand.
    /// It is neither tainted nor cordoned.
    pub is_open: bool,
    pub is_full: bool,
    /// What is free and what is allocatable, of each of `SCORED`.
    pub room: [(i64, i64); 2],
}

#[derive(Default)]
pub struct Nodes {
    by_name: SortedMap<Text, (Option<Object>, Load)>,
    count: i64,
    placed: Table<Key, Text>,
    /// The placed Pods that keep others away.
    repelling: SortedSet<Key>,
    /// How many placed Pods have each priority.
    priorities: SortedMap<i64, i64>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub object: &'a Object,
    load: &'a Load,
}

impl Deref for Node<'_> {
    type Target = Load;

    fn deref(&self) -> &Load {
        self.load
    }
}

impl<'a> Node<'a> {
    fn of((object, load): &'a (Option<Object>, Load)) -> Option<Self> {
        Some(Self {
            object: object.as_ref()?,
            load,
        })
    }

    pub fn name(self) -> Text {
        self.object.meta()["name"].text()
    }

    pub fn label(self, key: &str) -> Option<&'a str> {
        self.object.labels()[key].as_str()
    }

    pub fn pods(self) -> impl Iterator<Item = &'a Pod> {
        self.load.pods.values()
    }
}

/// An amount for scoring, which a hundred times over still fits the machine's own arithmetic.
pub fn scorable(amount: i128) -> i64 {
    amount.clamp(0, (i64::MAX / 100).into()) as i64
}

impl Load {
    pub fn allocatable(&self, resource: &str) -> i128 {
        self.allocatable.get(resource).copied().unwrap_or(0)
    }

    pub fn free(&self, resource: &str) -> i128 {
        self.allocatable(resource) - self.requested.get(resource).copied().unwrap_or(0)
    }

    pub fn pod_count(&self) -> i64 {
        self.pods.len() as i64
    }

    pub fn pods_of(&self, controller: &Uid) -> i64 {
        self.by_controller
            .iter()
            .find(|(uid, _)| same(uid, controller))
            .map_or(0, |(_, count)| *count)
    }

    fn count(&mut self, pod: &Pod, sign: i64) {
        for (resource, amount) in pod.requests() {
            *self.requested.entry(resource).or_default() += amount * i128::from(sign);
        }
        if let Some(owner) = pod
            .controller()
            .filter(|_| !pod.is_terminating())
            .map(|owner| owner.uid())
        {
            let count = self.pods_of(&owner) + sign;
            self.by_controller.retain(|(uid, _)| !same(uid, &owner));
            self.by_controller
                .extend((count > 0).then_some((owner, count)));
        }
        self.sum_up();
    }

    fn sum_up(&mut self) {
        self.is_full = i128::from(self.pod_count() + 1) * 1000 > self.allocatable("pods");
        self.room = SCORED.map(|resource| {
            (
                scorable(self.free(resource)),
                scorable(self.allocatable(resource)),
            )
        });
    }
}

impl Nodes {
    pub fn update(&mut self, node: &Object, is_gone: bool) {
        let (object, load) = self.by_name.entry(node.meta()["name"].text()).or_default();
        self.count += i64::from(!is_gone) - i64::from(object.is_some());
        *object = (!is_gone).then(|| node.clone());
        let amounts = node.status()["allocatable"].entries().iter();
        load.allocatable = amounts
            .map(|(resource, amount)| (resource.clone(), Quantity::of(amount).millis()))
            .collect();
        load.is_open = node.spec()["taints"].is_empty() && !is_cordoned(node);
        load.sum_up();
    }

    pub fn count(&self) -> i64 {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = Node<'_>> {
        self.by_name.values().filter_map(Node::of)
    }

    pub fn lowest_priority(&self) -> Option<i64> {
        self.priorities
            .iter()
            .find(|(_, count)| **count > 0)
            .map(|(priority, _)| *priority)
    }

    pub fn repelling_pods(&self) -> impl Iterator<Item = (Node<'_>, &Pod)> {
        self.repelling.iter().filter_map(|key| {
            let node = Node::of(self.by_name.get(self.placed.get(key)?)?)?;
            Some((node, node.load.pods.get(key)?))
        })
    }

    pub fn holds(&self, pod: &Key) -> bool {
        self.placed.contains_key(pod)
    }

    pub fn place(&mut self, pod: &Pod, node: &str) {
        let (key, node) = (pod.key(), shared(node));
        if let Some(former) = self.placed.insert(key.clone(), node.clone()) {
            self.unload(&key, &former);
        }
        if pod.spec().at("affinity.podAntiAffinity")[super::topology::REQUIRED].exists() {
            self.repelling.insert(key.clone());
        }
        *self
            .priorities
            .entry(pod.spec()["priority"].int())
            .or_default() += 1;
        let (_, load) = self.by_name.entry(node).or_default();
        load.pods.insert(key, pod.clone());
        load.count(pod, 1);
    }

    /// Says whether the Pod had a place.
    pub fn release(&mut self, key: &Key) -> bool {
        self.placed
            .swap_remove(key)
            .map(|node| self.unload(key, &node))
            .is_some()
    }

    fn unload(&mut self, key: &Key, node: &Text) {
        self.repelling.remove(key);
        if let Some((_, load)) = self.by_name.get_mut(node)
            && let Some(pod) = load.pods.swap_remove(key)
        {
            load.count(&pod, -1);
            *self
                .priorities
                .entry(pod.spec()["priority"].int())
                .or_default() -= 1;
        }
    }
}
