//! The ownership graph at one moment. It is read from the trace, since the collector's own graph lags.

mod cast;
mod edges;
mod face;
mod layout;
mod sample;
mod state;

pub(super) use state::pod_state;

use super::Reel;
use crate::base::{Language, Text};
use crate::object::Uid;
use crate::trace::Actor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Busy,
    Bad,
    /// Deleted, or never there.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Caption,
    Name,
    /// Its `x` is its right end.
    Badge,
    Finalizer,
}

/// Placed relative to its card.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub x: f32,
    pub y: f32,
    pub text: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The same from one moment to the next, so that a card can glide.
    pub id: Text,
    /// None for a card that stands for no stored object.
    pub uid: Option<Uid>,
    pub kind: Text,
    /// All that it says, unshortened.
    pub title: String,
    pub at: Rect,
    pub is_chip: bool,
    pub tone: Tone,
    /// The controller that looks after objects of its kind.
    pub keeper: Option<Actor>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Owns,
    /// The owner is being deleted in the foreground, and waits for this dependent.
    Blocks,
    /// The owner does not exist.
    Dangles,
    /// A Pod mounts a claim, or a claim is bound to a volume. Neither is ownership.
    Uses,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub id: String,
    pub tie: Tie,
    /// SVG path data, always of the same commands, so that one path can turn into another.
    pub path: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub width: f32,
    pub height: f32,
    pub cards: Vec<Card>,
    pub edges: Vec<Edge>,
}

impl Graph {
    /// Trees are set side by side while they fit in `width`. One tree can be wider.
    pub fn at(reel: &Reel, position: usize, language: Language, width: f32) -> Self {
        let focus = reel
            .messages
            .get(position)
            .and_then(|message| reel.subject(*message));
        let cast = cast::Cast::at(reel, position, focus.as_ref());
        let placed = layout::place(&cast, language, focus.as_ref(), width);
        let edges = edges::between(&cast, &placed);
        Self {
            width: placed.width,
            height: placed.height,
            cards: placed.cards,
            edges,
        }
    }
}
