//! What every view is made of. The page and the exports draw these, and know nothing of their geometry.

use super::Font;
use super::palette::Colour;
use crate::base::Decimal;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect {
        x,
        y,
        width,
        height,
    }
}

/// A length as it is written. A tenth of a pixel is fine enough, and keeps a file short.
pub fn px(length: f32) -> Decimal {
    Decimal(length.into(), 1)
}

/// `f32::clamp` can panic with a message that prints a float: see [`Decimal`].
pub fn within(length: f32, least: f32, most: f32) -> f32 {
    length.max(least).min(most)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub form: Form,
    /// The page styles a shape by its class, so that it can follow the host's theme and change gradually.
    pub class: &'static str,
    /// An export has no style sheet, and takes this instead.
    pub paint: Paint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Rectangle {
        at: Rect,
        radius: f32,
    },
    /// SVG path data.
    Path(String),
    /// A dot that travels along this path as its message appears. A still picture leaves it out.
    Dot(String),
    Text {
        x: f32,
        y: f32,
        font: Font,
        text: String,
    },
    Group(Vec<Shape>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<Colour>,
    /// Further SVG presentation attributes, by name. Never a user's text.
    pub attributes: Attributes,
}

pub type Attributes = &'static [(&'static str, &'static str)];

/// What the marks of a picture mean, each with a sample of 20 by 10 pixels unless its words hold it.
pub type Legend = Vec<(Option<Shape>, String)>;

pub const CENTRED: Attributes = &[("text-anchor", "middle")];
pub const RIGHT_ALIGNED: Attributes = &[("text-anchor", "end")];

impl Shape {
    fn new(class: &'static str, form: Form) -> Self {
        Self {
            form,
            class,
            paint: Paint::default(),
        }
    }

    pub fn rectangle(class: &'static str, at: Rect, radius: f32) -> Self {
        Self::new(class, Form::Rectangle { at, radius })
    }

    pub fn path(class: &'static str, path: String) -> Self {
        Self::new(class, Form::Path(path))
    }

    pub fn dot(path: String) -> Self {
        Self::new("dot", Form::Dot(path))
    }

    pub fn text(class: &'static str, x: f32, y: f32, font: Font, text: String) -> Self {
        Self::new(class, Form::Text { x, y, font, text })
    }

    pub fn group(class: &'static str, shapes: Vec<Self>) -> Self {
        Self::new(class, Form::Group(shapes))
    }

    pub fn fill(mut self, colour: Colour) -> Self {
        self.paint.fill = Some(colour);
        self
    }

    pub fn stroke(mut self, colour: Colour) -> Self {
        self.paint.stroke = Some(colour);
        self
    }

    pub fn with(mut self, attributes: Attributes) -> Self {
        self.paint.attributes = attributes;
        self
    }
}
