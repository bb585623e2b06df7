//! The parts of an ownership graph, drawn as the page draws them.

use super::captions::MARGIN;
use super::palette::*;
use super::pen::{CENTRED, Pen, RIGHT_ALIGNED, moved, rect};
use crate::diagram::Font;
use crate::diagram::graph::{Card, Graph, Role, Tie, Tone};
use crate::explain::tr;

pub const LEGEND_HEIGHT: f32 = 26.0;
const LEGEND: Font = Font::Sans(11.0);

pub fn edge(pen: &Pen, tie: Tie, path: &str) -> String {
    match tie {
        Tie::Owns => pen.line(path, EDGE, r#" stroke-width="1.3""#),
        Tie::Blocks => pen.line(path, DANGER, r#" stroke-width="2.8""#),
        Tie::Dangles => pen.line(
            path,
            DANGER,
            r#" stroke-width="1.3" stroke-dasharray="4 4""#,
        ),
        Tie::Uses => pen.line(
            path,
            EDGE,
            r#" stroke-width="2" stroke-dasharray="0 4" stroke-linecap="round""#,
        ),
    }
}

/// Behind the card that a message is about, from that card's corner.
pub fn halo(pen: &Pen, card: &Card) -> String {
    pen.rectangle(
        rect(-3.0, -3.0, card.at.width + 6.0, card.at.height + 6.0),
        10.0,
        HALO,
        None,
        "",
    )
}

/// From the card's own corner.
pub fn card(pen: &Pen, card: &Card) -> String {
    let keeper = card.keeper.map(Colour::of);
    let (tone, wash) = match card.tone {
        Tone::Plain => (keeper.unwrap_or(MUTED), PANEL),
        Tone::Good => (GOOD, GOOD_SOFT),
        Tone::Busy => (BUSY, BUSY_SOFT),
        Tone::Bad => (DANGER, DANGER_SOFT),
        Tone::Gone => (MUTED, PANEL),
    };
    let (fill, stroke, outline) = match card.tone {
        Tone::Gone => (PANEL, EDGE, r#" stroke-dasharray="4 3""#),
        Tone::Plain | Tone::Busy if !card.is_chip => {
            (PANEL, keeper.unwrap_or(EDGE), r#" stroke-width="1.4""#)
        }
        _ => (wash, tone.tint(55), ""),
    };
    let mut drawn = pen.rectangle(
        rect(0.0, 0.0, card.at.width, card.at.height),
        7.0,
        fill,
        Some(stroke),
        outline,
    );
    for label in card.labels.iter().filter(|label| !label.text.is_empty()) {
        let (font, ink, extra) = match label.role {
            Role::Caption => (Font::Sans(10.5), MUTED, ""),
            Role::Name if card.tone == Tone::Gone => (
                Font::Mono(12.0),
                MUTED,
                r#" text-decoration="line-through""#,
            ),
            Role::Name => (Font::Mono(12.0), TEXT, ""),
            Role::Badge => (Font::Bold(10.5), tone, RIGHT_ALIGNED),
            Role::Finalizer => (
                Font::Mono(10.0),
                if card.tone == Tone::Bad { DANGER } else { BUSY },
                "",
            ),
        };
        drawn += &pen.text((label.x, label.y), font, ink, extra, &label.text);
    }
    drawn
}

pub fn placeholder(pen: &Pen, width: f32, y: f32) -> String {
    pen.text(
        (width / 2.0, y),
        Font::Sans(13.0),
        MUTED,
        CENTRED,
        &tr!(pen.language, "No objects", "没有对象"),
    )
}

/// Only of the lines that these graphs have.
pub fn legend(pen: &Pen, graphs: &[Graph]) -> String {
    let l = pen.language;
    let meanings = [
        (Tie::Owns, tr!(l, "owns", "拥有")),
        (Tie::Blocks, tr!(l, "blocks its owner", "阻塞所有者删除")),
        (Tie::Dangles, tr!(l, "owner is gone", "所有者已不存在")),
        (Tie::Uses, tr!(l, "mounts", "挂载")),
    ];
    let (mut drawn, mut x) = (String::new(), MARGIN);
    for (tie, meaning) in meanings {
        if graphs
            .iter()
            .any(|graph| graph.edges.iter().any(|edge| edge.tie == tie))
        {
            drawn += &moved(
                x,
                0.0,
                &(edge(pen, tie, "M0 13H20")
                    + &pen.text((25.0, 17.0), LEGEND, MUTED, "", &meaning)),
            );
            x += 36.0 + LEGEND.width(&meaning);
        }
    }
    drawn
}
