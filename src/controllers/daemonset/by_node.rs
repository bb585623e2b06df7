//! A DaemonSet's Pods by node. On most nodes nothing is to be done, so a reconcile looks only at the others.

use super::{hash_of, pods};
use crate::base::{SortedMap, SortedSet, Table, Text, Value, map};
use crate::controllers::pod_index::PodIndex;
use crate::object::{DaemonSet, Key, Pod};

#[derive(Default)]
pub struct PodsByNode {
    node_of: Table<Key, Text>,
    /// Oldest first. The name is empty for those that are meant for no node.
    pub pods: SortedMap<Text, Vec<Pod>>,
    /// How many Pods have each hash.
    pub hashes: SortedMap<Text, i64>,
    /// The nodes to look at.
    pub unsettled: SortedSet<Text>,
    /// The nodes that have their one Pod, available: at the present revision, and at an earlier one.
    pub updated: SortedSet<Text>,
    pub outdated: SortedSet<Text>,
    /// The hash and the count of changes to nodes, as of which those three hold.
    pub as_of: (Text, u64),
}

impl PodsByNode {
    pub fn unsettle(&mut self, node: Text) {
        self.updated.remove(&node);
        self.outdated.remove(&node);
        if !node.is_empty() {
            self.unsettled.insert(node);
        }
    }
}

impl PodIndex for PodsByNode {
    type Owner = DaemonSet;

    fn basis(set: &DaemonSet) -> Value {
        map! { "spec" => set.spec(), "generation" => set.annotation(DaemonSet::TEMPLATE_GENERATION) }
    }

    fn add(&mut self, set: &DaemonSet, pod: Pod) {
        self.remove(set, &pod.key());
        let node: Text = pods::target_of(&pod).unwrap_or_default().into();
        *self.hashes.entry(hash_of(&pod).into()).or_default() += 1;
        self.node_of.insert(pod.key(), node.clone());
        let (on_node, rank) = (self.pods.entry(node.clone()).or_default(), |pod: &Pod| {
            (pod.node().is_empty(), pod.created(), pod.key())
        });
        on_node.insert(
            on_node.partition_point(|other| rank(other) < rank(&pod)),
            pod,
        );
        self.unsettle(node);
    }

    fn remove(&mut self, _: &DaemonSet, key: &Key) {
        let Some(node) = self.node_of.swap_remove(key) else {
            return;
        };
        if let Some(on_node) = self.pods.get_mut(&node)
            && let Some(position) = on_node.iter().position(|pod| pod.key() == *key)
        {
            *self
                .hashes
                .entry(hash_of(&on_node.remove(position)).into())
                .or_default() -= 1;
        }
        self.unsettle(node);
    }
}
