//! Who owns whom, by UID, as far as the collector's watch has told it.

use petgraph::Direction::Incoming;
use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;

use crate::base::Table;
use crate::object::{Key, Object, Uid};

struct Node {
    uid: Uid,
    /// None for an owner that is only named: not seen yet, or gone.
    key: Option<Key>,
    /// How many more of its dependents' edges hold than are cut.
    surplus: isize,
}

/// Removing an edge walks all its owner's edges, so edges are only cut, and cleared away once they are the majority.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Holds { blocks_deletion: bool },
    Cut,
}

/// An edge runs from a dependent to its owner.
#[derive(Default)]
pub struct OwnerGraph {
    graph: StableDiGraph<Node, Tie>,
    nodes: Table<Uid, NodeIndex>,
}

impl OwnerGraph {
    fn node(&mut self, uid: Uid) -> NodeIndex {
        *self.nodes.entry(uid.clone()).or_insert_with(|| {
            self.graph.add_node(Node {
                uid,
                key: None,
                surplus: 0,
            })
        })
    }

    pub fn insert(&mut self, object: &Object) {
        let dependent = self.node(object.uid());
        self.graph[dependent].key = Some(object.key());
        self.unlink(dependent);
        for reference in object.owners() {
            let owner = self.node(reference.uid());
            self.link(
                dependent,
                owner,
                Tie::Holds {
                    blocks_deletion: reference.blocks_deletion(),
                },
            );
        }
    }

    pub fn remove(&mut self, uid: Uid) {
        let node = self.node(uid);
        self.unlink(node);
        if let Some(removed) = self.graph.node_weight_mut(node) {
            removed.key = None;
        }
        self.drop_if_unused(node);
    }

    fn link(&mut self, dependent: NodeIndex, owner: NodeIndex, tie: Tie) {
        self.graph.add_edge(dependent, owner, tie);
        self.graph[owner].surplus += 1;
    }

    fn unlink(&mut self, dependent: NodeIndex) {
        while let Some(edge) = self
            .graph
            .edges(dependent)
            .find(|edge| *edge.weight() != Tie::Cut)
        {
            let (edge, owner) = (edge.id(), edge.target());
            self.graph[edge] = Tie::Cut;
            self.graph[owner].surplus -= 2;
            if self.graph[owner].surplus < 0 {
                self.clear_cut_edges(owner);
            }
        }
    }

    /// The newest edge is quick to remove, so all go, and those that hold come back in their order.
    fn clear_cut_edges(&mut self, owner: NodeIndex) {
        let mut removed = Vec::new();
        while let Some((edge, source)) = self
            .graph
            .edges_directed(owner, Incoming)
            .next()
            .map(|it| (it.id(), it.source()))
        {
            removed.extend(self.graph.remove_edge(edge).map(|tie| (source, tie)));
        }
        self.graph[owner].surplus = 0;
        for &(dependent, tie) in removed.iter().rev().filter(|(_, tie)| *tie != Tie::Cut) {
            self.link(dependent, owner, tie);
        }
        removed
            .into_iter()
            .for_each(|(dependent, _)| self.drop_if_unused(dependent));
        self.drop_if_unused(owner);
    }

    fn drop_if_unused(&mut self, node: NodeIndex) {
        let is_unseen = self
            .graph
            .node_weight(node)
            .is_some_and(|node| node.key.is_none());
        if is_unseen
            && self.graph.neighbors_undirected(node).next().is_none()
            && let Some(dropped) = self.graph.remove_node(node)
        {
            self.nodes.swap_remove(&dropped.uid);
        }
    }

    pub fn key_of(&self, uid: &Uid) -> Option<&Key> {
        self.graph[*self.nodes.get(uid)?].key.as_ref()
    }

    /// Each with whether it blocks the owner's deletion, in the order in which they gained the owner.
    pub fn dependents(&self, owner: &Uid) -> Vec<(Key, bool)> {
        let mut dependents = Vec::new();
        for edge in self
            .nodes
            .get(owner)
            .into_iter()
            .flat_map(|node| self.graph.edges_directed(*node, Incoming))
        {
            if let (Tie::Holds { blocks_deletion }, Some(key)) =
                (edge.weight(), &self.graph[edge.source()].key)
            {
                dependents.push((key.clone(), *blocks_deletion));
            }
        }
        dependents.reverse();
        dependents
    }
}
