//! Any view's shapes as SVG text.

use super::pen::{Pen, escape, placement};
use crate::diagram::shape::{Form, Paint, Shape};

impl Pen {
    pub fn shapes(&self, shapes: &[Shape]) -> String {
        shapes.iter().map(|shape| self.shape(shape)).collect()
    }

    pub fn shape(&self, shape: &Shape) -> String {
        match &shape.form {
            Form::Rectangle { at, radius } => {
                format!(
                    "<rect {} rx=\"{radius}\"{}/>",
                    placement(*at),
                    self.attributes(shape.paint)
                )
            }
            Form::Path(path) => {
                let unfilled = if shape.paint.fill.is_none() {
                    r#" fill="none""#
                } else {
                    ""
                };
                format!(
                    "<path d=\"{path}\"{unfilled}{}/>",
                    self.attributes(shape.paint)
                )
            }
            Form::Dot(_) => String::new(),
            Form::Text { text, .. } if text.is_empty() => String::new(),
            Form::Text { x, y, font, text } => self.marked_up_text(
                (*x, *y),
                *font,
                &self.attributes(shape.paint),
                &escape(text),
            ),
            Form::Group(shapes) => self.shapes(shapes),
        }
    }

    /// The paths that the dots among these shapes travel along, each of length 1.
    pub fn dots(&self, shapes: &[Shape]) -> String {
        let mut drawn = String::new();
        for shape in shapes {
            if let Form::Dot(path) = &shape.form {
                drawn += &format!(
                    "<path d=\"{path}\" fill=\"none\"{} pathLength=\"1\"/>",
                    self.attributes(shape.paint)
                );
            } else if let Form::Group(shapes) = &shape.form {
                drawn += &self.dots(shapes);
            }
        }
        drawn
    }

    fn attributes(&self, paint: Paint) -> String {
        let mut attributes = self.paint(paint.fill, paint.stroke);
        for (name, value) in paint.attributes {
            attributes += &format!(" {name}=\"{value}\"");
        }
        attributes
    }
}
