//! Which Pods are on which node at one moment.

use super::Reel;
use super::graph::{Tone, pod_state};
use crate::base::Language;
use crate::explain::tr;
use crate::object::{Key, Kind, Object, Pod, Uid, condition, is_cordoned, taint_in_brief};
use crate::trace::{ChangeId, ChangeKind};

const MOST_NODES: usize = 60;
const MOST_PODS: usize = 12;
const MOST_LABELS: usize = 3;
const MOST_TILES: usize = 96;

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
    /// Those that someone put there, and not those that every node has.
    pub labels: Vec<String>,
    pub taints: Vec<String>,
    /// The first few to come, and the one in focus.
    pub pods: Vec<Tile>,
    pub more_pods: usize,
}

/// Each node, then the names that Pods still give for nodes that are gone, then the Pods without a node. Also how many
/// nodes are left out.
pub fn shelves(
    reel: &Reel,
    position: usize,
    focus: Option<&Uid>,
    language: Language,
) -> (Vec<Shelf>, usize) {
    let (trace, changes) = (&reel.played.trace, reel.changes_at(position));
    let live = |birth: ChangeId| {
        Some(trace.latest_of(birth, changes))
            .filter(|it| it.kind != ChangeKind::Deleted)
            .map(|it| &it.object)
    };
    let births = trace
        .population
        .others
        .iter()
        .take_while(|birth| **birth < changes);
    let nodes: Vec<&Object> = births
        .filter(|birth| trace.changes[**birth].object.kind == Kind::NODE)
        .filter_map(|birth| live(*birth))
        .collect();
    let focused = focus.and_then(|uid| {
        live(
            *trace
                .history(uid)
                .first()
                .filter(|birth| **birth < changes)?,
        )
    });
    let focused_node = focused.map(|it| {
        if it.kind == Kind::NODE {
            it.name()
        } else {
            it.spec()["nodeName"].str()
        }
    });
    // The more nodes there are, the less each can show.
    let most_pods = (MOST_TILES / nodes.len().max(1)).min(MOST_PODS);
    let filled = |name: &str, shelf: Shelf| {
        let Some(crowd) = trace.population.pods_by_node.get(name) else {
            return shelf;
        };
        let mut pods: Vec<&Object> = crowd
            .present(changes)
            .take(most_pods)
            .filter_map(live)
            .collect();
        let is_missing = |pod: &&Object| {
            pod.kind == Kind::POD && focused_node == Some(name) && !pods.contains(pod)
        };
        pods.extend(focused.filter(is_missing));
        Shelf {
            more_pods: crowd.count(changes) - pods.len(),
            pods: pods.into_iter().map(|pod| tile(pod, language)).collect(),
            ..shelf
        }
    };
    let shown = nodes
        .iter()
        .enumerate()
        .filter(|(at, node)| *at < MOST_NODES || focused_node == Some(node.name()));
    let mut shelves: Vec<Shelf> = shown
        .map(|(_, node)| filled(node.name(), shelf(node, language)))
        .collect();
    let more_nodes = nodes.len() - shelves.len();
    let is_node = |name: &str| {
        trace
            .latest_named(&Key::new(Kind::NODE, "", name), changes)
            .and_then(live)
            .is_some()
    };
    let crowds = trace
        .population
        .pods_by_node
        .iter()
        .filter(|(_, crowd)| crowd.count(changes) > 0);
    let (waiting, lost): (Vec<_>, Vec<_>) = crowds
        .map(|(name, _)| name)
        .filter(|name| !is_node(name))
        .partition(|name| name.is_empty());
    for name in lost.into_iter().take(MOST_NODES).chain(waiting) {
        let (title, state) = match &**name {
            "" => (tr!(language, "No node yet", "尚未调度"), String::new()),
            name => (name.into(), tr!(language, "no such node", "节点不存在")),
        };
        let node = Tile {
            uid: None,
            name: title,
            state,
            tone: Tone::Gone,
        };
        shelves.push(filled(
            name,
            Shelf {
                node,
                labels: Vec::new(),
                taints: Vec::new(),
                pods: Vec::new(),
                more_pods: 0,
            },
        ));
    }
    (shelves, more_nodes)
}

fn tile(pod: &Object, language: Language) -> Tile {
    let (state, tone) = pod_state(&Pod::from(pod), language);
    Tile {
        uid: Some(pod.uid()),
        name: pod.name().into(),
        state,
        tone,
    }
}

fn shelf(node: &Object, language: Language) -> Shelf {
    let (state, tone) = match (condition::holds(node.status(), "Ready"), is_cordoned(node)) {
        (false, _) => ("✕ NotReady".into(), Tone::Bad),
        (true, true) => (tr!(language, "cordoned", "已封锁"), Tone::Busy),
        (true, false) => (tr!(language, "✓ Ready", "✓ 就绪"), Tone::Good),
    };
    let labels = node
        .labels()
        .entries()
        .iter()
        .filter(|(key, _)| !key.contains("kubernetes.io/"))
        .take(MOST_LABELS);
    Shelf {
        node: Tile {
            uid: Some(node.uid()),
            name: node.name().into(),
            state,
            tone,
        },
        labels: labels
            .map(|(key, value)| format!("{key}={}", value.str()))
            .collect(),
        taints: node.spec()["taints"]
            .items()
            .iter()
            .map(taint_in_brief)
            .collect(),
        pods: Vec::new(),
        more_pods: 0,
    }
}
