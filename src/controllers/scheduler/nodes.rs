//! What the scheduler has promised on each node, including Pods whose binding its cache has not seen yet.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::pod_rules::{Holders, Matches, PerNode, PodRule};
use super::topology::REQUIRED;
use crate::base::text::shared;
use crate::base::{SortedMap, Table, Text, Value};
use crate::object::{Collection, Key, Node, Pod, Quantity, Resources, Uid};

/// For so many rules the counts are kept. Pods mostly come in runs that share theirs.
const RULES_KEPT: usize = 8;

/// The resources that every node is scored by.
pub const SCORED: [&str; 2] = ["cpu", "memory"];

/// What is under a node's name, whether or not there is such a node.
#[derive(Default)]
pub struct Load {
    /// Its place in whatever is counted by node.
    pub slot: usize,
    allocatable: Resources,
    requested: Resources,
    pods: Table<Key, Pod>,
    by_controller: Vec<(Uid, i64)>,
    // Every Pod asks these of every node, so they are worked out beforehand.
    /// It is neither tainted nor cordoned.
    pub is_open: bool,
    pub is_full: bool,
    pub is_stand_in: bool,
    /// What is free and what is allocatable, of each of `SCORED`.
    pub room: [(i64, i64); 2],
}

#[derive(Default)]
pub struct Nodes {
    by_name: SortedMap<Text, (Option<Node>, Load)>,
    count: i64,
    placed: Table<Key, Text>,
    /// The placed Pods that keep others away.
    pub repelling: Vec<Holders>,
    /// The latest first.
    matches: RefCell<Vec<Matches>>,
    /// By a label's key.
    domains: RefCell<SortedMap<Text, Rc<Domains>>>,
    /// How many placed Pods have each priority.
    priorities: SortedMap<i64, i64>,
}

/// By slot, a number for the value that each node has of one label.
pub struct Domains {
    pub of_slot: Vec<Option<usize>>,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub struct NodeInfo<'a> {
    pub object: &'a Node,
    load: &'a Load,
}

impl Deref for NodeInfo<'_> {
    type Target = Load;

    fn deref(&self) -> &Load {
        self.load
    }
}

impl<'a> NodeInfo<'a> {
    fn of((object, load): &'a (Option<Node>, Load)) -> Option<Self> {
        Some(Self {
            object: object.as_ref()?,
            load,
        })
    }

    pub fn name(self) -> Text {
        self.object.key().name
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
            .find(|(uid, _)| uid == controller)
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
            self.by_controller.retain(|(uid, _)| *uid != owner);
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
    fn entry(&mut self, name: Text) -> &mut (Option<Node>, Load) {
        let slot = self.by_name.len();
        self.by_name.entry(name).or_insert_with(|| {
            (
                None,
                Load {
                    slot,
                    ..Load::default()
                },
            )
        })
    }

    pub fn update(&mut self, node: &Node, is_gone: bool) {
        self.domains.take();
        self.count += i64::from(!is_gone) - i64::from(self.get(node.name()).is_some());
        let (object, load) = self.entry(node.key().name);
        *object = (!is_gone).then(|| node.clone());
        let amounts = node.allocatable().entries().iter();
        load.allocatable = amounts
            .map(|(resource, amount)| (resource.clone(), Quantity::of(amount).millis()))
            .collect();
        load.is_open = node.taints().is_empty() && !node.is_cordoned();
        load.is_stand_in = node.is_stand_in();
        load.sum_up();
    }

    pub fn count(&self) -> i64 {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = NodeInfo<'_>> {
        self.by_name.values().filter_map(NodeInfo::of)
    }

    pub fn lowest_priority(&self) -> Option<i64> {
        self.priorities
            .iter()
            .find(|(_, count)| **count > 0)
            .map(|(priority, _)| *priority)
    }

    pub fn get(&self, name: &str) -> Option<NodeInfo<'_>> {
        NodeInfo::of(self.by_name.get(name)?)
    }

    pub fn domains(&self, key: &Text) -> Rc<Domains> {
        let number_them = || {
            let (mut of_slot, mut numbers) = (vec![None; self.by_name.len()], SortedMap::new());
            for node in self.iter() {
                let next = numbers.len();
                of_slot[node.slot] = node
                    .label(key)
                    .map(|value| *numbers.entry(value).or_insert(next));
            }
            Rc::new(Domains {
                of_slot,
                count: numbers.len(),
            })
        };
        self.domains
            .borrow_mut()
            .entry(key.clone())
            .or_insert_with(number_them)
            .clone()
    }

    /// How many of the Pods that a rule is about are on each node, and whether its holder is such a Pod.
    pub fn matching(&self, cache: &Collection, spec: &Value, holder: &Pod) -> (Rc<PerNode>, bool) {
        let rule = PodRule::new(spec, holder);
        let namespaces = rule.namespaces(cache);
        let is_own_subject = rule.is_about(holder, &namespaces);
        let mut kept = self.matches.borrow_mut();
        let is_it = |known: &&Matches| {
            known.rule.is(spec, holder) && known.namespaces.iter().eq(namespaces.iter())
        };
        if let Some(known) = kept.iter().find(is_it) {
            return (known.counts.clone(), is_own_subject);
        }
        let mut matches = Matches {
            rule,
            namespaces,
            counts: Rc::default(),
        };
        for (_, load) in self.by_name.values() {
            load.pods
                .values()
                .for_each(|pod| matches.count(pod, load.slot, 1));
        }
        let counts = matches.counts.clone();
        kept.truncate(RULES_KEPT - 1);
        kept.insert(0, matches);
        (counts, is_own_subject)
    }

    fn count_in_rules(&mut self, pod: &Pod, slot: usize, change: i32) {
        for matches in self.matches.get_mut() {
            matches.count(pod, slot, change);
        }
        for spec in pod.pod_anti_affinity()[REQUIRED].items() {
            let known = self
                .repelling
                .iter()
                .rposition(|holders| holders.rule.is(spec, pod));
            let position = known.unwrap_or_else(|| {
                self.repelling.push(Holders {
                    rule: PodRule::new(spec, pod),
                    counts: PerNode::default(),
                    total: 0,
                });
                self.repelling.len() - 1
            });
            let holders = &mut self.repelling[position];
            holders.counts.add(slot, change);
            holders.total += change;
            if holders.total == 0 {
                self.repelling.swap_remove(position);
            }
        }
    }

    pub fn holds(&self, pod: &Key) -> bool {
        self.placed.contains_key(pod)
    }

    pub fn place(&mut self, pod: &Pod, node: &str) {
        let (key, node) = (pod.key(), shared(node));
        if let Some(former) = self.placed.insert(key.clone(), node.clone()) {
            self.unload(&key, &former);
        }

        *self.priorities.entry(pod.priority()).or_default() += 1;
        let (_, load) = self.entry(node);
        load.pods.insert(key, pod.clone());
        load.count(pod, 1);
        let slot = load.slot;
        self.count_in_rules(pod, slot, 1);
    }

    /// Says whether the Pod had a place.
    pub fn release(&mut self, key: &Key) -> bool {
        self.placed
            .swap_remove(key)
            .map(|node| self.unload(key, &node))
            .is_some()
    }

    fn unload(&mut self, key: &Key, node: &Text) {
        if let Some((_, load)) = self.by_name.get_mut(node)
            && let Some(pod) = load.pods.swap_remove(key)
        {
            load.count(&pod, -1);
            let slot = load.slot;
            self.count_in_rules(&pod, slot, -1);
            *self.priorities.entry(pod.priority()).or_default() -= 1;
        }
    }
}
