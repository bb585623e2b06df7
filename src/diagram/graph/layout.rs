//! Places the cards: trees side by side in rows, and under each row the Services of its Pods.

use super::face::Face;
use super::forest::Forest;
use super::planning::Planner;
use super::{Card, Lens, traffic};
use crate::base::{Language, SortedMap};

const MARGIN: f32 = 16.0;
const COLUMN_GAP: f32 = 12.0;
pub const LEVEL_GAP: f32 = 34.0;
/// Above a Service, for the dots to be seen travelling.
pub const TRAFFIC_GAP: f32 = 58.0;
const TREE_GAP: f32 = 20.0;
const STACK_GAP: f32 = 9.0;
/// Left of a stack, for the line that its cards hang from.
pub const SPINE: f32 = 14.0;
pub const MOST_STACKED: usize = 10;
pub const MOST_CARDS: usize = 200;

/// How the Pods of one owner stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    Rows,
    #[default]
    Stacks,
    /// In stacks, under ReplicaSets that go by their revision alone.
    Narrow,
}

#[derive(Default)]
pub struct Placed {
    pub width: f32,
    pub height: f32,
    /// What the widest tree or row needs, which is more than `width` if a tree had to hang.
    pub used_width: f32,
    pub cards: Vec<Card>,
    /// The position among `cards` of each member that has one.
    pub card_of: SortedMap<usize, usize>,
}

impl Placed {
    pub fn card(&self, member: usize) -> Option<&Card> {
        self.card_of.get(&member).map(|card| &self.cards[*card])
    }
}

/// A card with the blocks under it, or a stack of cards.
pub struct Block {
    faces: Vec<(Option<usize>, Face)>,
    is_stack: bool,
    /// The blocks under it stand one below the other.
    hangs: bool,
    below: Vec<Block>,
}

impl Block {
    pub fn card(face: (Option<usize>, Face), below: Vec<Self>) -> Self {
        Self {
            faces: vec![face],
            is_stack: false,
            hangs: false,
            below,
        }
    }

    pub fn stack(faces: Vec<(Option<usize>, Face)>) -> Self {
        Self {
            faces,
            is_stack: true,
            hangs: false,
            below: Vec::new(),
        }
    }

    fn own_width(&self) -> f32 {
        let widest = self
            .faces
            .iter()
            .map(|(_, face)| face.width())
            .fold(0.0, f32::max);
        widest + if self.is_stack { SPINE } else { 0.0 }
    }

    fn width_below(&self) -> f32 {
        let widths = self.below.iter().map(Self::width);
        if self.hangs {
            widths.fold(0.0, f32::max) + SPINE
        } else {
            widths.map(|width| width + COLUMN_GAP).sum::<f32>() - COLUMN_GAP
        }
    }

    fn width(&self) -> f32 {
        self.own_width().max(self.width_below())
    }

    /// Lets the lowest levels hang first, since that keeps most of the tree's shape.
    fn narrow_to(&mut self, room: f32) {
        if self.width() > room {
            for position in 0..self.below.len() {
                let excess = self.width() - room;
                let block = &mut self.below[position];
                if excess > 0.0 {
                    block.narrow_to(block.width() - excess);
                }
            }
            self.hangs = self.below.len() > 1 && self.width() > room;
        }
    }

    /// Fills `span` from `x` on. Returns the lowest y that it reaches.
    fn place(self, placed: &mut Placed, (x, mut y): (f32, f32), span: f32, is_hung: bool) -> f32 {
        let (own, below) = (self.own_width(), self.width_below());
        let is_column = self.hangs
            || is_hung
            || self.below.len() <= 1 && below <= own + 2.0 * SPINE && span <= own + 4.0 * SPINE;
        let width = if is_column { span } else { own };
        let indent = if self.is_stack && !is_hung {
            SPINE
        } else {
            0.0
        };
        for (member, face) in self.faces {
            placed
                .card_of
                .extend(member.map(|member| (member, placed.cards.len())));
            let mut card = face.place(x + (span - width) / 2.0 + indent, y, width - indent);
            card.is_stacked = self.is_stack || is_hung;
            y += card.at.height + STACK_GAP;
            placed.cards.push(card);
        }
        if self.hangs || is_hung && self.below.len() == 1 {
            for block in self.below {
                y = block.place(placed, (x + SPINE, y), span - SPINE, true);
            }
            return y;
        }
        // Alone under a wider card, a stack takes its width. A Pod that will get neighbours keeps its own.
        let is_alone = matches!(&self.below[..], [only] if only.is_stack || !only.below.is_empty());
        let mut left = if is_alone {
            x
        } else {
            x + (span - below) / 2.0
        };
        let mut bottom = y;
        for block in self.below {
            let width = if is_alone { span } else { block.width() };
            let gap = if is_alone && is_column && block.is_stack {
                0.0
            } else {
                LEVEL_GAP - STACK_GAP
            };
            bottom = bottom.max(block.place(placed, (left, y + gap), width, false));
            left += width + COLUMN_GAP;
        }
        bottom
    }
}

/// Sets blocks side by side around `centre`, in as many rows as they need. Calls `after_row` below each.
fn flow(
    placed: &mut Placed,
    blocks: Vec<Block>,
    centre: f32,
    gap: f32,
    after_row: &mut dyn FnMut(&mut Placed),
) {
    let mut blocks = blocks.into_iter().peekable();
    while let Some(first) = blocks.next() {
        let (mut used, mut row) = (first.width(), vec![first]);
        while let Some(block) =
            blocks.next_if(|it| used + TREE_GAP + it.width() + 2.0 * MARGIN <= placed.width)
        {
            used += TREE_GAP + block.width();
            row.push(block);
        }
        placed.used_width = placed.used_width.max(used + 2.0 * MARGIN);
        let mut x = (centre - used / 2.0)
            .min(placed.width - MARGIN - used)
            .max(MARGIN);
        let y = placed.height + gap;
        for block in row {
            let span = block.width();
            let bottom = block.place(placed, (x, y), span, false) - STACK_GAP;
            placed.height = placed.height.max(bottom);
            x += span + TREE_GAP;
        }
        after_row(placed);
    }
}

pub fn place(
    forest: &Forest<'_>,
    language: Language,
    lens: &Lens,
    style: Style,
    width: f32,
) -> Placed {
    let mut planner = Planner {
        forest,
        language,
        lens,
        style,
        cards: 0,
    };
    let mut placed = Placed {
        width,
        ..Placed::default()
    };
    let (mut trees, mut services) = (Vec::new(), Vec::new());
    for &root in &forest.trees {
        planner.cards = 0;
        let mut tree = planner.tree(root, 0);
        placed.used_width = placed.used_width.max(tree.width() + 2.0 * MARGIN);
        tree.narrow_to(width - 2.0 * MARGIN);
        placed.width = placed.width.max(tree.width() + 2.0 * MARGIN);
        match traffic::selector_of(&forest.members[root]) {
            Some(selector) => services.push((selector, tree)),
            None => trees.push(tree),
        }
    }
    let centre = placed.width / 2.0;
    let mut row_start = 0;
    flow(&mut placed, trees, centre, MARGIN + 4.0, &mut |placed| {
        let mut middles = Vec::new();
        let serves_row = |(selector, _): &mut (_, Block)| {
            let before = middles.len();
            let pods =
                traffic::selected(forest, placed, selector).filter(|(card, _)| *card >= row_start);
            middles.extend(
                pods.map(|(card, _)| placed.cards[card].at)
                    .map(|at| at.x + at.width / 2.0),
            );
            middles.len() > before
        };
        let of_row = services
            .extract_if(.., serves_row)
            .map(|(_, block)| block)
            .collect();
        // One Service would otherwise wander as its Pods come and go.
        let is_lone = services.is_empty() && row_start == 0;
        let middle = if is_lone {
            centre
        } else {
            middles.iter().sum::<f32>() / middles.len().max(1) as f32
        };
        flow(placed, of_row, middle, TRAFFIC_GAP, &mut |_| {});
        row_start = placed.cards.len();
    });
    let idle = services.into_iter().map(|(_, block)| block).collect();
    flow(&mut placed, idle, centre, TRAFFIC_GAP, &mut |_| {});

    let hidden = forest.folded_trees
        + if lens.is_searching() {
            0
        } else {
            forest.unseen_among(&forest.trees)
        };
    if hidden > 0 {
        let more = Block::card((None, Face::more("", "", hidden, language)), Vec::new());
        flow(&mut placed, vec![more], centre, MARGIN, &mut |_| {});
    }
    placed.height += MARGIN;
    placed
}
