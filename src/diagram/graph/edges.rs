//! The lines between cards.

use super::forest::{Forest, Look};
use super::layout::{LEVEL_GAP, Placed, SPINE};
use super::{Card, Edge, Graph, Tie};
use crate::base::{Language, Sort};
use crate::diagram::palette::{DANGER, EDGE, revision_colour};
use crate::diagram::shape::{Attributes, Legend, Rect, Shape, px};
use crate::explain::tr;
use crate::object::{Pod, configuration};

pub type Point = (f32, f32);

const THIN: Attributes = &[("stroke-width", "1.3")];
const THICK: Attributes = &[("stroke-width", "2.8")];
const DASHED: Attributes = &[("stroke-width", "1.3"), ("stroke-dasharray", "4 4")];
const DOTTED: Attributes = &[
    ("stroke-width", "2"),
    ("stroke-dasharray", "0 4"),
    ("stroke-linecap", "round"),
];

/// A dash of no length with round ends is a dot.
const DOTS: Attributes = &[
    ("stroke-width", "7"),
    ("stroke-dasharray", "0 36"),
    ("stroke-dashoffset", "-14"),
    ("stroke-linecap", "round"),
];
const FAINT: Attributes = &[("stroke-dasharray", "2 5")];

impl Edge {
    pub(super) fn new(id: String, tie: Tie, path: String, revision: Option<i64>) -> Self {
        let served = revision_colour(revision.unwrap_or(1));
        let (class, colour, attributes) = match tie {
            Tie::Owns => ("edge owns", EDGE, THIN),
            Tie::Blocks => ("edge blocks", DANGER, THICK),
            Tie::Dangles => ("edge dangles", DANGER, DASHED),
            Tie::Uses => ("edge uses", EDGE, DOTTED),
            Tie::Selects => ("edge selects", EDGE, FAINT),
            Tie::Serves => ("edge serves", served, THIN),
            Tie::Fails => ("edge fails", DANGER, THIN),
        };
        let dots = match tie {
            Tie::Serves => Some("traffic"),
            Tie::Fails => Some("traffic failing"),
            _ => None,
        };
        Self {
            id,
            tie,
            revision,
            traffic: dots.map(|class| Shape::path(class, path.clone()).stroke(colour).with(DOTS)),
            shape: Shape::path(class, path).stroke(colour).with(attributes),
        }
    }

    pub fn shapes(&self) -> Vec<Shape> {
        std::iter::once(&self.shape)
            .chain(&self.traffic)
            .cloned()
            .collect()
    }
}

impl Tie {
    fn meaning(self, language: Language) -> String {
        match self {
            Self::Owns => tr!(language, "owns", "拥有"),
            Self::Blocks => tr!(language, "blocks its owner", "阻塞所有者删除"),
            Self::Dangles => tr!(language, "owner is gone", "所有者已不存在"),
            Self::Uses => tr!(language, "uses", "使用"),
            Self::Selects => tr!(language, "selected, not ready", "选中，未就绪"),
            Self::Serves => tr!(language, "traffic (an illustration)", "流量（仅为示意）"),
            Self::Fails => tr!(
                language,
                "requests fail (an illustration)",
                "请求失败（示意）"
            ),
        }
    }
}

/// The lines that these graphs have.
pub fn legend(graphs: &[Graph], language: Language) -> Legend {
    let mut items = Vec::new();
    for tie in [
        Tie::Owns,
        Tie::Blocks,
        Tie::Dangles,
        Tie::Uses,
        Tie::Serves,
        Tie::Selects,
        Tie::Fails,
    ] {
        if graphs
            .iter()
            .any(|graph| graph.edges.iter().any(|edge| edge.tie == tie))
        {
            let sample = Edge::new(String::new(), tie, "M0 5H20".into(), None).shapes();
            items.push((Some(Shape::group("rev-1", sample)), tie.meaning(language)));
        }
    }
    items
}

/// A curve, a straight run and a corner. Most edges need only the curve, and end the rest where it ends.
pub fn path([start, pull, push, end]: [Point; 4], corner: Option<[Point; 3]>) -> String {
    let [run, bend, last] = corner.unwrap_or([end; 3]);
    let [a, b, c, d, e, f, g] = [start, pull, push, end, run, bend, last]
        .map(|(x, y)| format!("{} {}", px(x.round()), px(y.round())));
    format!("M{a}C{b} {c} {d}L{e}Q{f} {g}")
}

pub fn downwards(start: Point, end: Point) -> [Point; 4] {
    let middle = (start.1 + end.1) / 2.0;
    [start, (start.0, middle), (end.0, middle), end]
}

fn ownership(owner: Rect, dependent: &Card, is_under_it: bool) -> String {
    let (at, bottom) = (dependent.at, owner.y + owner.height);
    let centre = (owner.x + owner.width / 2.0, bottom);
    if dependent.is_stacked && is_under_it {
        let (spine, middle) = (at.x - SPINE + 4.0, at.y + at.height / 2.0);
        let is_straight_below =
            (at.x - SPINE - owner.x).abs() < 1.0 && (at.width + SPINE - owner.width).abs() < 1.0;
        let curve = if is_straight_below {
            [(spine, bottom - 2.0); 4]
        } else {
            downwards(centre, (spine, bottom + LEVEL_GAP))
        };
        path(
            curve,
            Some([(spine, middle - 6.0), (spine, middle), (at.x, middle)]),
        )
    } else if at.y > bottom {
        path(downwards(centre, (at.x + at.width / 2.0, at.y)), None)
    } else {
        sideways(owner, at)
    }
}

/// Between facing sides, or round the right of two cards in one column.
pub fn sideways(from: Rect, to: Rect) -> String {
    let (from_y, to_y) = (from.y + from.height / 2.0, to.y + to.height / 2.0);
    let (from_right, to_right) = (from.x + from.width, to.x + to.width);
    let (start, end, pull) = match () {
        () if from_right < to.x => (from_right, to.x, (from_right + to.x) / 2.0),
        () if to_right < from.x => (from.x, to_right, (from.x + to_right) / 2.0),
        () => (from_right, to_right, from_right.max(to_right) + 18.0),
    };
    path(
        [(start, from_y), (pull, from_y), (pull, to_y), (end, to_y)],
        None,
    )
}

pub fn between(forest: &Forest<'_>, placed: &Placed) -> Vec<Edge> {
    let card = |member: usize| placed.card(member);
    let mut edges: Vec<Edge> = Vec::new();
    for (&position, &own) in &placed.card_of {
        let (member, own) = (&forest.members[position], &placed.cards[own]);
        let Some(object) = member.live() else {
            continue;
        };
        let mut add = |other: &Card, tie: Tie, path| {
            let id = format!("{}>{}", other.id, own.id);
            if edges.iter().all(|edge| edge.id != id) {
                edges.push(Edge::new(id, tie, path, None));
            }
        };
        for &(owner, blocks) in &member.owners {
            let tie = match forest.members[owner].live() {
                None if matches!(
                    forest.members[owner].look,
                    Look::Phantom {
                        is_unknown: true,
                        ..
                    }
                ) =>
                {
                    Tie::Owns
                }
                None => Tie::Dangles,
                Some(owner) if blocks && owner.is_deleting_dependents() => Tie::Blocks,
                Some(_) => Tie::Owns,
            };
            if let Some(above) = card(owner) {
                add(
                    above,
                    tie,
                    ownership(above.at, own, member.parent == Some(owner)),
                );
            }
        }
        if let Some(claim) = forest
            .claim_of(position)
            .filter(|claim| forest.members[*claim].live().is_some())
            .and_then(card)
        {
            add(claim, Tie::Uses, ownership(claim.at, own, false));
        }
        if let Some(pod) = Pod::of(object) {
            // The Pods of a workload would each draw the same lines to its configuration.
            let named = configuration::in_pod(pod.spec());
            let settings = named
                .iter()
                .filter(|_| member.parent.is_none())
                .map(|it| pod.sibling(it.kind, it.name));
            for used in pod
                .claims()
                .chain(settings)
                .filter_map(|key| card(forest.named(&key)?))
            {
                add(used, Tie::Uses, sideways(own.at, used.at));
            }
        }
    }
    // Where lines share a stretch, the one that matters most is drawn last.
    edges.order_by_key(|edge| edge.tie != Tie::Owns);
    edges
}
