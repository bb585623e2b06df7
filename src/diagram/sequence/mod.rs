//! The sequence diagram's layout. Rows are placed on demand, so a long run costs only what is in view.

mod figures;
mod lanes;
mod tables;

use std::ops::Range;
use std::rc::Rc;

pub use figures::{Arrow, Figure, Pill};
pub use lanes::Lane;

use super::Reel;
use super::palette::LINE;
use super::shape::{Legend, Shape, px, rect};
use crate::base::Language;
use crate::trace::Actor;

pub const HEADER_HEIGHT: f32 = 48.0;
const MARGIN: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub top: f64,
    pub height: f32,
    pub actor: Actor,
    /// All of the row's area, for the page to highlight.
    pub band: Shape,
    /// Placed from the row's own top.
    pub shapes: Vec<Shape>,
}

#[derive(Debug)]
pub struct Sequence {
    pub reel: Rc<Reel>,
    pub language: Language,
    pub width: f32,
    /// The room for message numbers.
    gutter: f32,
    pub lanes: Vec<Lane>,
    /// Of each row, and one more for the end. A million rows outgrow an f32.
    tops: Vec<f64>,
}

impl Sequence {
    /// Wider than `width` only if the lanes cannot fit in it.
    pub fn new(reel: Rc<Reel>, language: Language, width: f32) -> Self {
        let gutter = 14.0 + 7.0 * reel.messages.len().max(10).to_string().len() as f32;
        let (lanes, right) = lanes::between(&reel.lanes, language, gutter - 10.0, width - MARGIN);
        let width = right + MARGIN;
        let mut sequence = Self {
            reel: reel.clone(),
            language,
            width,
            gutter,
            lanes,
            tops: Vec::new(),
        };
        let mut top = 0.0;
        for message in &reel.messages {
            sequence.tops.push(top);
            top += f64::from(sequence.height_of(*message));
        }
        sequence.tops.push(top);
        sequence
    }

    pub fn top_of(&self, position: usize) -> f64 {
        self.tops[position.min(self.tops.len() - 1)]
    }

    /// The positions of the rows that reach into a band.
    pub fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        let after = |y: f64| {
            self.tops
                .partition_point(|top| *top <= y)
                .min(self.reel.messages.len())
        };
        after(top).saturating_sub(1)..after(bottom)
    }

    pub fn row(&self, position: usize) -> Row {
        let top = self.tops[position];
        let height = (self.tops[position + 1] - top) as f32;
        let actor = self.reel.entry(self.reel.messages[position]).actor;
        Row {
            top,
            height,
            actor,
            band: Shape::rectangle("band", rect(0.0, 0.0, self.width, height), 0.0),
            shapes: self.shapes(position, actor),
        }
    }

    /// The vertical line of every lane.
    pub fn lifelines(&self, top: f32, bottom: f32) -> Shape {
        let mut path = String::new();
        for lane in &self.lanes {
            path += &format!("M{} {}V{}", px(lane.x.round() + 0.5), px(top), px(bottom));
        }
        Shape::path("lifeline", path).stroke(LINE)
    }

    /// Where the lifelines come out of the lanes' heads.
    pub fn header_lifelines(&self) -> Shape {
        self.lifelines(HEADER_HEIGHT / 2.0, HEADER_HEIGHT)
    }

    /// What the abbreviated heads stand for.
    pub fn legend(&self) -> Legend {
        let keys = self.lanes.iter().filter_map(|lane| lane.key(self.language));
        keys.map(|key| (None, key)).collect()
    }

    /// The head of every lane, with nobody speaking.
    pub fn heads(&self) -> Vec<Shape> {
        self.lanes
            .iter()
            .flat_map(|lane| lane.head(false))
            .collect()
    }
}
