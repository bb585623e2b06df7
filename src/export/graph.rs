//! An ownership graph as SVG text.

use super::palette::MUTED;
use super::pen::{CENTRED, Pen, moved};
use crate::diagram::Font;
use crate::diagram::graph::Graph;
use crate::explain::tr;

pub fn whole(pen: &Pen, layout: &Graph) -> String {
    if layout.cards.is_empty() {
        let text = tr!(pen.language, "No objects", "没有对象");
        return pen.text(
            (layout.width / 2.0, 50.0),
            Font::Sans(13.0),
            MUTED,
            CENTRED,
            &text,
        );
    }
    let mut drawn = String::new();
    for edge in &layout.edges {
        drawn += &pen.shapes(&edge.shapes());
    }
    for card in &layout.cards {
        let (x, y) = card.corner();
        drawn += &moved(x, y, &pen.shapes(&card.shapes));
    }
    drawn
}
