//! The ownership graph at one moment. It is read from the trace, since the collector's own graph lags.

mod choice;
mod edges;
mod face;
mod forest;
mod layout;
mod planning;
mod progress;
mod sample;
mod state;
mod traffic;

pub use choice::Lens;
pub use edges::legend;
pub use layout::Style;
pub(super) use state::{image_in_brief, pod_state};

use super::palette::{Colour, HALO, PANEL};
use super::shape::{CENTRED, Rect, Shape, rect};
use super::{Font, Reel};
use crate::base::{Language, Text};
use crate::explain;
use crate::object::Uid;
use crate::trace::{Actor, What};

const EFFECT: Font = Font::Bold(11.0);
/// So many moments of a run are laid out to learn how large its picture gets.
const MOMENTS_MEASURED: usize = 12;
/// In changes. A larger run has too many cards to be worth measuring.
const SMALL_RUN: usize = 2000;
const NARROW: f32 = 460.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Busy,
    Bad,
    /// Deleted, or never there.
    Gone,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// The same from one moment to the next, so that a card can glide.
    pub id: Text,
    /// None for a card that stands for no stored object.
    pub uid: Option<Uid>,
    pub kind: Text,
    /// All that it says, unshortened.
    pub title: String,
    pub at: Rect,
    /// It hangs from a line on its left, with others above or below it.
    pub is_stacked: bool,
    /// Of a "+ N more": what [`Lens::unfolded`] calls the objects that it stands for.
    pub fold: Option<Text>,
    /// The search has found it.
    pub is_found: bool,
    pub revision: Option<i64>,
    pub tone: Tone,
    /// The controller that looks after objects of its kind.
    pub keeper: Option<Actor>,
    /// Placed from the card's own corner.
    pub shapes: Vec<Shape>,
}

impl Card {
    /// Behind the card that a message is about.
    pub fn halo(&self) -> Shape {
        let at = rect(-3.0, -3.0, self.at.width + 6.0, self.at.height + 6.0);
        Shape::rectangle("halo", at, 11.0).fill(HALO)
    }

    /// What a message did to the card's object, on a tag that its speaker has put there.
    pub fn effect(&self, reel: &Reel, position: usize, language: Language) -> Option<Shape> {
        let (trace, message) = (&reel.played.trace, reel.messages[position]);
        let entry = reel.entry(message);
        let change = &trace.change_of(message.entry)?;
        let is_own = Some(trace.changes[*change].object.uid()) == self.uid;
        if message.is_reply || !is_own || !matches!(entry.what, What::Request(_)) {
            return None;
        }
        let text = EFFECT.clip(
            &explain::effect_label(language, &trace.effect(*change)),
            self.at.width - 28.0,
        );
        let width = EFFECT.width(&text) + 14.0;
        let tag = vec![
            Shape::rectangle("", rect(7.0, -12.0, width, 16.0), 8.0).fill(Colour::of(entry.actor)),
            Shape::text("", 7.0 + width / 2.0, 0.0, EFFECT, text)
                .fill(PANEL)
                .with(CENTRED),
        ];
        Some(Shape::group("effect", tag))
    }

    /// On whole pixels, which keeps its outline sharp.
    pub fn corner(&self) -> (f32, f32) {
        (self.at.x.round(), self.at.y.round())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Owns,
    /// The owner is being deleted in the foreground, and waits for this dependent.
    Blocks,
    /// The owner does not exist.
    Dangles,
    /// A Pod mounts a claim or reads configuration, or a claim is bound to a volume. None of that is ownership.
    Uses,
    /// A Service selects a Pod that is no ready endpoint of it.
    Selects,
    Serves,
    /// A Service has no ready endpoint.
    Fails,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub id: String,
    pub tie: Tie,
    /// A path, always of the same commands, so that one can turn into another.
    pub shape: Shape,
    /// Dots along the same path.
    pub traffic: Option<Shape>,
    pub revision: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub width: f32,
    /// Of that, what the cards take, around the middle.
    pub used_width: f32,
    pub height: f32,
    pub cards: Vec<Card>,
    pub edges: Vec<Edge>,
    /// Some objects are folded away, or would be but for the lens.
    pub is_crowded: bool,
}

/// How a run's graph fits a width at its largest, so that its style and its scale can stay while the run plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub style: Style,
    pub width: f32,
    pub height: f32,
}

impl Extent {
    pub fn of(reel: &Reel, language: Language, width: f32) -> Self {
        let stacked = Self {
            style: if width < NARROW {
                Style::Narrow
            } else {
                Style::Stacks
            },
            width,
            height: f32::MAX,
        };
        if reel.played.trace.changes.len() > SMALL_RUN {
            return stacked;
        }
        let (last, lens) = (reel.messages.len() - 1, Lens::default());
        let moments = (0..=last).rev().step_by(last / MOMENTS_MEASURED + 1);
        let forests: Vec<_> = moments
            .map(|position| forest::Forest::at(reel, position, &lens))
            .collect();
        let in_style = |style| {
            let mut extent = Self {
                style,
                ..Self::default()
            };
            for forest in &forests {
                let placed = layout::place(forest, language, &lens, style, width);
                extent.width = extent.width.max(placed.used_width);
                extent.height = extent.height.max(placed.height);
            }
            extent
        };
        let mut extent = stacked;
        for style in [Style::Rows, Style::Stacks, Style::Narrow] {
            extent = in_style(style);
            if extent.width <= width {
                break;
            }
        }
        extent
    }
}

impl Graph {
    /// As a picture without a reader shows it.
    pub fn at(reel: &Reel, position: usize, language: Language, width: f32) -> Self {
        let style = Extent::of(reel, language, width).style;
        Self::through(&Lens::default(), reel, position, language, style, width)
    }

    /// Trees are set side by side while they fit in `width`. A tree that is wider hangs downwards.
    pub fn through(
        lens: &Lens,
        reel: &Reel,
        position: usize,
        language: Language,
        style: Style,
        width: f32,
    ) -> Self {
        let forest = forest::Forest::at(reel, position, lens);
        let placed = layout::place(&forest, language, lens, style, width);
        let mut edges = traffic::lines(&forest, &placed);
        edges.append(&mut edges::between(&forest, &placed));
        Self {
            width: placed.width,
            used_width: placed.used_width.min(placed.width),
            height: placed.height,
            is_crowded: forest.is_crowded,
            cards: placed.cards,
            edges,
        }
    }
}
