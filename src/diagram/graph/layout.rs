//! Places the cards: an owner above its dependents, with Pods and other crowds stacked as chips.

use super::Card;
use super::cast::Cast;
use super::face::Face;
use crate::base::{Language, Sort, SortedMap, SortedSet};
use crate::object::{Kind, Object, Uid};

const MARGIN: f32 = 12.0;
const COLUMN_GAP: f32 = 12.0;
pub const LEVEL_GAP: f32 = 34.0;
const TREE_GAP: f32 = 20.0;
const CHIP_GAP: f32 = 5.0;
/// Left of a stack, for the line that its chips hang from.
pub const SPINE: f32 = 12.0;
pub const MOST_CHIPS: usize = 10;
const MOST_COLUMNS: usize = 3;
const MOST_CARDS: usize = 200;
const DEEPEST: usize = 24;

#[derive(Default)]
pub struct Placed {
    pub width: f32,
    pub height: f32,
    pub cards: Vec<Card>,
    /// The position among `cards` of each member that has one.
    pub card_of: SortedMap<usize, usize>,
}

/// A card with the blocks under it, or a stack of chips.
struct Block {
    faces: Vec<(Option<usize>, Face)>,
    is_stack: bool,
    below: Vec<Block>,
}

impl Block {
    fn own_width(&self) -> f32 {
        self.faces
            .iter()
            .map(|(_, face)| face.width())
            .fold(0.0, f32::max)
            + if self.is_stack { SPINE } else { 0.0 }
    }

    fn width_below(&self) -> f32 {
        self.below
            .iter()
            .map(|block| block.width() + COLUMN_GAP)
            .sum::<f32>()
            - COLUMN_GAP
    }

    fn width(&self) -> f32 {
        self.own_width().max(self.width_below())
    }

    /// Fills `span` from `x` on. Returns the lowest y that it reaches.
    fn place(self, placed: &mut Placed, x: f32, mut y: f32, span: f32) -> f32 {
        let (own, below) = (self.own_width(), self.width_below());
        let is_column = self.below.len() <= 1;
        let width = if is_column { span } else { own };
        let indent = if self.is_stack { SPINE } else { 0.0 };
        for (member, face) in self.faces {
            placed
                .card_of
                .extend(member.map(|member| (member, placed.cards.len())));
            let card = face.place(x + (span - width) / 2.0 + indent, y, width - indent);
            y += card.at.height + CHIP_GAP;
            placed.cards.push(card);
        }
        let (mut left, mut bottom) = (
            if is_column {
                x
            } else {
                x + (span - below) / 2.0
            },
            y,
        );
        for block in self.below {
            let (width, gap) = (
                if is_column { span } else { block.width() },
                if is_column && block.is_stack {
                    0.4
                } else {
                    1.0
                },
            );
            bottom = bottom.max(block.place(placed, left, y - CHIP_GAP + LEVEL_GAP * gap, width));
            left += width + COLUMN_GAP;
        }
        bottom
    }
}

struct Planner<'a> {
    cast: &'a Cast,
    language: Language,
    /// The object in focus and those above it, which are never folded away.
    kept: SortedSet<usize>,
    cards: usize,
}

impl Planner<'_> {
    fn face(&mut self, member: usize, is_chip: bool) -> (Option<usize>, Face) {
        self.cards += 1;
        (
            Some(member),
            Face::of(
                self.cast,
                &self.cast.members[member],
                self.language,
                is_chip,
            ),
        )
    }

    fn more(&self, beside: usize, count: usize) -> (Option<usize>, Face) {
        (
            None,
            Face::more(
                format!("more/{}", self.cast.members[beside].id).into(),
                count,
                self.language,
            ),
        )
    }

    fn tree(&mut self, member: usize, depth: usize) -> Block {
        let (cast, face) = (self.cast, self.face(member, false));
        let children = &cast.members[member].children;
        let mut stacks: SortedMap<(bool, Option<Kind>), Vec<usize>> = SortedMap::new();
        let mut below = Vec::new();
        for &child in children {
            let kind = cast.members[child].object().map(|object| object.kind);
            let is_crowd = matches!(
                kind,
                Some(Kind::POD | Kind::CLAIM | Kind::CONTROLLER_REVISION)
            ) || children.len() > MOST_COLUMNS;
            let has_room =
                depth < DEEPEST && (self.cards < MOST_CARDS || self.kept.contains(&child));
            if has_room && !(is_crowd && cast.members[child].children.is_empty()) {
                below.push(self.tree(child, depth + 1));
            } else {
                stacks
                    .entry((kind != Some(Kind::POD), kind))
                    .or_default()
                    .push(child);
            }
        }
        below.extend(stacks.into_values().map(|members| self.stack(members)));
        Block {
            faces: vec![face],
            is_stack: false,
            below,
        }
    }

    fn stack(&mut self, mut members: Vec<usize>) -> Block {
        let cast = self.cast;
        let ordinal = |object: &Object| object.name().rsplit('-').next()?.parse::<u16>().ok();
        if members
            .iter()
            .all(|member| cast.members[*member].object().and_then(ordinal).is_some())
        {
            members.order_by_key(|member| cast.members[*member].object().and_then(ordinal));
        }
        let (first, unseen) = (members[0], cast.unseen_among(&members));
        if members.len() + unseen > MOST_CHIPS {
            members.retain(|member| {
                cast.members[*member].live().is_some()
                    || self.kept.contains(member)
                    || *member == first
            });
        }
        let is_shown = |position: usize, member: &usize| {
            members.len() + unseen <= MOST_CHIPS
                || position < MOST_CHIPS - 2
                || self.kept.contains(member)
        };
        let shown: Vec<usize> = members
            .iter()
            .enumerate()
            .filter(|(at, member)| is_shown(*at, member))
            .map(|(_, member)| *member)
            .collect();
        let mut faces: Vec<_> = shown
            .iter()
            .map(|member| self.face(*member, true))
            .collect();
        let hidden = members.len() + unseen - shown.len();
        faces.extend((hidden > 0).then(|| self.more(first, hidden)));
        Block {
            faces,
            is_stack: true,
            below: Vec::new(),
        }
    }
}

pub fn place(cast: &Cast, language: Language, focus: Option<&Uid>, width: f32) -> Placed {
    let focused = cast
        .members
        .iter()
        .position(|member| Some(&member.id) == focus);
    let kept = std::iter::successors(focused, |member| cast.members[*member].parent).collect();
    let mut planner = Planner {
        cast,
        language,
        kept,
        cards: 0,
    };
    let (mut trees, mut folded) = (Vec::new(), Vec::new());
    let roots: Vec<usize> = (0..cast.members.len())
        .filter(|member| cast.members[*member].parent.is_none())
        .collect();
    for &root in &roots {
        if planner.cards < MOST_CARDS || planner.kept.contains(&root) {
            trees.push(planner.tree(root, 0))
        } else {
            folded.push(root)
        }
    }
    let hidden = folded.len() + cast.unseen_among(&roots);
    let more = folded
        .first()
        .or(roots.first())
        .filter(|_| hidden > 0)
        .map(|first| planner.more(*first, hidden));
    trees.extend(more.map(|face| Block {
        faces: vec![face],
        is_stack: false,
        below: Vec::new(),
    }));

    let mut placed = Placed {
        width: trees
            .iter()
            .map(|tree| tree.width() + 2.0 * MARGIN)
            .fold(width, f32::max),
        ..Placed::default()
    };
    let mut trees = trees.into_iter().peekable();
    while let Some(first) = trees.next() {
        let (mut used, mut shelf) = (first.width(), vec![first]);
        while let Some(tree) =
            trees.next_if(|tree| used + TREE_GAP + tree.width() + 2.0 * MARGIN <= placed.width)
        {
            used += TREE_GAP + tree.width();
            shelf.push(tree);
        }
        let (mut x, y) = ((placed.width - used) / 2.0, placed.height + MARGIN);
        for tree in shelf {
            let span = tree.width();
            placed.height = tree.place(&mut placed, x, y, span).max(placed.height);
            x += span + TREE_GAP;
        }
    }
    placed.height += MARGIN;
    placed
}
