//! Which Pods are on which node at one moment.

use super::Reel;
use super::graph::{Tone, pod_state};
use crate::base::{Language, Sort, SortedMap, Text};
use crate::explain::tr;
use crate::object::{Kind, Object, Pod, Uid, condition};
use crate::trace::ChangeKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// None for a heading that stands for no stored node.
    pub uid: Option<Uid>,
    pub name: String,
    pub state: String,
    pub tone: Tone,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shelf {
    pub node: Tile,
    pub taints: Vec<String>,
    /// Oldest first.
    pub pods: Vec<Tile>,
}

/// Each node, then the names that Pods still give for nodes that are gone, then the Pods without a node.
pub fn shelves(reel: &Reel, position: usize, language: Language) -> Vec<Shelf> {
    let (trace, changes) = (&reel.played.trace, reel.changes_at(position));
    let mut births: Vec<_> = trace.latest_births(changes).collect();
    births.order();
    let latest = births.into_iter().filter_map(|birth| trace.version_at(&trace.changes[birth].object.uid(), changes));
    let (mut nodes, mut pods) = (Vec::new(), SortedMap::<Text, Vec<Tile>>::new());
    for object in latest.filter(|change| change.kind != ChangeKind::Deleted).map(|change| &change.object) {
        if object.kind == Kind::NODE {
            nodes.push(object);
        } else if object.kind == Kind::POD {
            let (state, tone) = pod_state(&Pod::from(object), language);
            let tile = Tile { uid: Some(object.uid()), name: object.name().into(), state, tone };
            pods.entry(object.spec()["nodeName"].text()).or_default().push(tile);
        }
    }
    let absent = |name: String, state: String, pods| Shelf {
        node: Tile { uid: None, name, state, tone: Tone::Gone },
        taints: Vec::new(),
        pods,
    };
    let waiting = pods.remove("").map(|pods| absent(tr!(language, "No node yet", "尚未调度"), String::new(), pods));
    let mut shelves: Vec<Shelf> =
        nodes.into_iter().map(|node| shelf(node, pods.remove(node.name()).unwrap_or_default(), language)).collect();
    shelves.extend(
        pods.into_iter()
            .map(|(name, pods)| absent(name.to_string(), tr!(language, "no such node", "节点不存在"), pods)),
    );
    shelves.extend(waiting);
    shelves
}

fn shelf(node: &Object, pods: Vec<Tile>, language: Language) -> Shelf {
    let (state, tone) = match (condition::holds(node.status(), "Ready"), node.spec()["unschedulable"].is_true()) {
        (false, _) => ("✕ NotReady".into(), Tone::Bad),
        (true, true) => (tr!(language, "cordoned", "已封锁"), Tone::Busy),
        (true, false) => (tr!(language, "✓ Ready", "✓ 就绪"), Tone::Good),
    };
    let taints =
        node.spec()["taints"].items().iter().map(|taint| format!("{}:{}", taint["key"].str(), taint["effect"].str()));
    Shelf {
        node: Tile { uid: Some(node.uid()), name: node.name().into(), state, tone },
        taints: taints.collect(),
        pods,
    }
}
