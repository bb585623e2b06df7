//! The lines between cards.

use super::cast::{Cast, Look};
use super::layout::{LEVEL_GAP, Placed, SPINE};
use super::{Card, Edge, Rect, Tie};
use crate::base::Sort;
use crate::object::{Kind, Pod};

type Point = (f32, f32);

/// A curve, a straight run and a corner. Most edges need only the curve, and end the rest where it ends.
fn path([start, pull, push, end]: [Point; 4], corner: Option<[Point; 3]>) -> String {
    let [run, bend, last] = corner.unwrap_or([end; 3]);
    let [a, b, c, d, e, f, g] = [start, pull, push, end, run, bend, last]
        .map(|(x, y)| format!("{} {}", x.round(), y.round()));
    format!("M{a}C{b} {c} {d}L{e}Q{f} {g}")
}

fn downwards(start: Point, end: Point) -> [Point; 4] {
    let middle = (start.1 + end.1) / 2.0;
    [start, (start.0, middle), (end.0, middle), end]
}

fn ownership(owner: Rect, dependent: &Card, is_under_it: bool) -> String {
    let (at, bottom) = (dependent.at, owner.y + owner.height);
    let centre = (owner.x + owner.width / 2.0, bottom);
    if dependent.is_chip && is_under_it {
        let (spine, middle) = (at.x - SPINE + 4.0, at.y + 14.0);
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
fn sideways(from: Rect, to: Rect) -> String {
    let (from_y, to_y) = (from.y + 14.0, to.y + 14.0);
    let (from_right, to_right) = (from.x + from.width, to.x + to.width);
    let (start, end, pull) = match () {
        () if from_right < to.x => (from_right, to.x, (from_right + to.x) / 2.0),
        () if to_right < from.x => (from.x, to_right, (from.x + to_right) / 2.0),
        () => (from_right, to_right, from_right.max(to_right) + 15.0),
    };
    path(
        [(start, from_y), (pull, from_y), (pull, to_y), (end, to_y)],
        None,
    )
}

pub fn between(cast: &Cast, placed: &Placed) -> Vec<Edge> {
    let card = |member: usize| placed.card_of.get(&member).map(|card| &placed.cards[*card]);
    let mut edges: Vec<Edge> = Vec::new();
    for (&position, &own) in &placed.card_of {
        let (member, own) = (&cast.members[position], &placed.cards[own]);
        let Some(object) = member.live() else {
            continue;
        };
        let mut add = |other: &Card, tie, path| {
            let id = format!("{}>{}", other.id, own.id);
            if edges.iter().all(|edge| edge.id != id) {
                edges.push(Edge { id, tie, path });
            }
        };
        for &(owner, blocks) in &member.owners {
            let tie = match cast.members[owner].live() {
                None if matches!(
                    cast.members[owner].look,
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
        if let Some(claim) = cast
            .claim_of(position)
            .filter(|claim| cast.members[*claim].live().is_some())
            .and_then(card)
        {
            add(claim, Tie::Uses, ownership(claim.at, own, false));
        }
        if object.kind == Kind::POD {
            for claim in Pod::from(object)
                .claims()
                .filter_map(|key| card(cast.named(&key)?))
            {
                add(claim, Tie::Uses, sideways(own.at, claim.at));
            }
        }
    }
    // Where lines share a stretch, the one that matters most is drawn last.
    edges.order_by_key(|edge| edge.tie != Tie::Owns);
    edges
}
