//! Who owns whom, by UID, as far as the collector's watch has told it.

use std::collections::BTreeMap;

use petgraph::Direction;
use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;

use crate::object::{Key, Object, Uid};

struct Node {
    uid: Uid,
    /// None for an owner that is only named: not seen yet, or gone.
    key: Option<Key>,
}

/// An edge runs from a dependent to its owner, and holds `blockOwnerDeletion`.
#[derive(Default)]
pub struct OwnerGraph {
    graph: StableDiGraph<Node, bool>,
    nodes: BTreeMap<Uid, NodeIndex>,
}

impl OwnerGraph {
    fn node(&mut self, uid: Uid) -> NodeIndex {
        *self.nodes.entry(uid.clone()).or_insert_with(|| self.graph.add_node(Node { uid, key: None }))
    }

    pub fn insert(&mut self, object: &Object) {
        let dependent = self.node(object.uid());
        self.graph[dependent].key = Some(object.key());
        self.unlink(dependent);
        for reference in object.owners() {
            let owner = self.node(reference.uid());
            self.graph.add_edge(dependent, owner, reference.blocks_deletion());
        }
    }

    pub fn remove(&mut self, uid: Uid) {
        let node = self.node(uid);
        self.graph[node].key = None;
        self.unlink(node);
        self.drop_if_unused(node);
    }

    fn unlink(&mut self, dependent: NodeIndex) {
        while let Some((edge, owner)) = self.graph.edges(dependent).next().map(|edge| (edge.id(), edge.target())) {
            self.graph.remove_edge(edge);
            self.drop_if_unused(owner);
        }
    }

    fn drop_if_unused(&mut self, node: NodeIndex) {
        let is_unseen = self.graph.node_weight(node).is_some_and(|node| node.key.is_none());
        if is_unseen
            && self.graph.neighbors_undirected(node).next().is_none()
            && let Some(dropped) = self.graph.remove_node(node)
        {
            self.nodes.remove(&dropped.uid);
        }
    }

    pub fn key_of(&self, uid: &Uid) -> Option<&Key> {
        self.graph[*self.nodes.get(uid)?].key.as_ref()
    }

    /// Each with whether it blocks the owner's deletion, in the order in which they gained the owner.
    pub fn dependents(&self, owner: &Uid) -> Vec<(Key, bool)> {
        let edges =
            self.nodes.get(owner).into_iter().flat_map(|node| self.graph.edges_directed(*node, Direction::Incoming));
        let mut dependents: Vec<_> =
            edges.filter_map(|edge| Some((self.graph[edge.source()].key.clone()?, *edge.weight()))).collect();
        dependents.reverse();
        dependents
    }
}
