//! Which Pods are on which node at one moment.

use super::Reel;
use super::graph::{Tone, pod_state};
use crate::base::Language;
use crate::explain::tr;
use crate::object::{Key, Kind, Object, Pod, Uid, condition, is_cordoned, taint_in_brief};
use crate::trace::{ChangeId, ChangeKind, Relation};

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
pub struct NodeGroup {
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
pub fn pods_by_node(
    reel: &Reel,
    position: usize,
    focus: Option<&Uid>,
    language: Language,
) -> (Vec<NodeGroup>, usize) {
    let (trace, changes) = (&reel.played.trace, reel.changes_at(position));
    let live = |birth: ChangeId| {
        Some(trace.latest_of(birth, changes))
            .filter(|it| it.kind != ChangeKind::Deleted)
            .map(|it| &it.object)
    };
    let nodes: Vec<&Object> = trace
        .related(&Relation::OfKind(Kind::NODE), changes)
        .map(|(node, _)| node)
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
    let filled = |name: &str, mut group: NodeGroup| {
        let relation = Relation::OnNode(name.into());
        let mut pods: Vec<&Object> = trace
            .related(&relation, changes)
            .take(most_pods)
            .map(|(pod, _)| pod)
            .collect();
        if let Some(pod) = focused
            .filter(|it| it.kind == Kind::POD && focused_node == Some(name) && !pods.contains(it))
        {
            pods.push(pod);
        }
        group.more_pods = trace.group(&relation).count(changes) - pods.len();
        group.pods = pods.into_iter().map(|pod| tile(pod, language)).collect();
        group
    };
    let shown = nodes
        .iter()
        .enumerate()
        .filter(|(at, node)| *at < MOST_NODES || focused_node == Some(node.name()));
    let mut groups: Vec<NodeGroup> = shown
        .map(|(_, node)| filled(node.name(), without_pods(node, language)))
        .collect();
    let more_nodes = nodes.len() - groups.len();
    let is_node = |name: &str| {
        trace
            .latest_named(&Key::new(Kind::NODE, "", name), changes)
            .and_then(live)
            .is_some()
    };
    let mut missing = Vec::new();
    for (relation, pods) in trace.groups() {
        if let Relation::OnNode(name) = relation
            && missing.len() < MOST_NODES
            && !name.is_empty()
            && pods.count(changes) > 0
            && !is_node(name)
        {
            missing.push(&**name);
        }
    }
    if trace.group(&Relation::OnNode("".into())).count(changes) > 0 {
        missing.push("");
    }
    for name in missing {
        let (title, state) = match name {
            "" => (tr!(language, "No node yet", "尚未调度"), String::new()),
            name => (name.into(), tr!(language, "no such node", "节点不存在")),
        };
        let node = Tile {
            uid: None,
            name: title,
            state,
            tone: Tone::Gone,
        };
        groups.push(filled(
            name,
            NodeGroup {
                node,
                labels: Vec::new(),
                taints: Vec::new(),
                pods: Vec::new(),
                more_pods: 0,
            },
        ));
    }
    (groups, more_nodes)
}

fn tile(pod: &Object, language: Language) -> Tile {
    let (state, tone) = Pod::of(pod).map_or((String::new(), Tone::Plain), |pod| {
        pod_state(&pod, language)
    });
    Tile {
        uid: Some(pod.uid()),
        name: pod.name().into(),
        state,
        tone,
    }
}

fn without_pods(node: &Object, language: Language) -> NodeGroup {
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
    NodeGroup {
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
