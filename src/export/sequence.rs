//! The parts of a sequence diagram, drawn as the page draws them.

use super::palette::{Colour, DANGER, LINE, MUTED, ON_TERMINAL, PANEL, SUNKEN, TERMINAL, TEXT};
use super::pen::{CENTRED, Pen, RIGHT_ALIGNED, escape, rect, rounded};
use crate::base::Language;
use crate::diagram::Font;
use crate::diagram::sequence::{ARROW_Y, Figure, HEADER_HEIGHT, LINE_HEIGHT, Lane, Row, Sequence};

const LABEL: Font = Font::Sans(12.5);

pub fn lifelines(pen: &Pen, sequence: &Sequence, top: f32, bottom: f32) -> String {
    let line = |lane: &Lane| {
        format!(
            "M{} {}V{}",
            lane.x.round() + 0.5,
            rounded(top),
            rounded(bottom)
        )
    };
    pen.line(
        &sequence.lanes.iter().map(line).collect::<String>(),
        LINE,
        "",
    )
}

pub fn lanes(pen: &Pen, sequence: &Sequence) -> String {
    lifelines(pen, sequence, HEADER_HEIGHT / 2.0, HEADER_HEIGHT) + &names(pen, sequence)
}

/// For the foot of a diagram that is too long to see at once.
pub fn lanes_again(pen: &Pen, sequence: &Sequence) -> String {
    lifelines(pen, sequence, 0.0, HEADER_HEIGHT / 2.0) + &names(pen, sequence)
}

fn names(pen: &Pen, sequence: &Sequence) -> String {
    sequence
        .lanes
        .iter()
        .map(|it| lane(pen, it, false))
        .collect()
}

pub fn lane(pen: &Pen, lane: &Lane, is_speaking: bool) -> String {
    let (height, colour) = (
        14.0 + 13.0 * lane.lines.len() as f32,
        Colour::of(lane.actor),
    );
    let at = rect(
        lane.x - lane.width / 2.0,
        (HEADER_HEIGHT - height) / 2.0,
        lane.width,
        height,
    );
    let [fill, stroke, ink] = if is_speaking {
        [colour, colour, PANEL]
    } else {
        [colour.tint(8), colour.tint(55), colour]
    };
    let mut drawn = pen.rectangle(at, 8.0, fill, Some(stroke), "");
    for (number, line) in lane.lines.iter().enumerate() {
        drawn += &pen.text(
            (lane.x, at.y + 17.5 + 13.0 * number as f32),
            Font::Bold(11.5),
            ink,
            CENTRED,
            line,
        );
    }
    drawn
}

/// The path of an arrow up to its head, and its colour.
pub fn shaft(row: &Row) -> Option<(String, Colour)> {
    let Figure::Arrow {
        from, to, failed, ..
    } = row.figure
    else {
        return None;
    };
    let path = format!(
        "M{} {ARROW_Y}H{}",
        rounded(from),
        rounded(to - 8.0_f32.copysign(to - from))
    );
    Some((
        path,
        if failed {
            DANGER
        } else {
            Colour::of(row.actor)
        },
    ))
}

/// From the row's own top.
pub fn row(pen: &Pen, sequence: &Sequence, row: &Row, position: usize) -> String {
    let number = || {
        let at = (sequence.gutter - 6.0, ARROW_Y - 3.0);
        pen.text(
            at,
            Font::Sans(11.0),
            MUTED,
            RIGHT_ALIGNED,
            &(position + 1).to_string(),
        )
    };
    let block = |lines: &[String], font, ink, fill, stroke| {
        let mut drawn = pen.rectangle(
            rect(8.0, 7.0, sequence.width - 16.0, row.height - 14.0),
            7.0,
            fill,
            stroke,
            "",
        );
        for (number, line) in lines.iter().enumerate() {
            drawn += &pen.text(
                (20.0, 26.0 + LINE_HEIGHT * number as f32),
                font,
                ink,
                "",
                line,
            );
        }
        drawn
    };
    match &row.figure {
        Figure::Command(lines) => block(lines, Font::Mono(12.0), ON_TERMINAL, TERMINAL, None),
        Figure::Output { lines, failed } => block(
            lines,
            Font::Mono(11.0),
            if *failed { DANGER } else { TEXT },
            SUNKEN,
            Some(LINE),
        ),
        Figure::Pill {
            x,
            width,
            text,
            plain,
        } => {
            let colour = Colour::of(row.actor);
            let (fill, stroke) = if *plain {
                (SUNKEN, LINE)
            } else {
                (PANEL, colour)
            };
            let slant = if *plain || pen.language == Language::Chinese {
                ""
            } else {
                r#" font-style="italic""#
            };
            number()
                + &pen.rectangle(rect(*x, 9.0, *width, 25.0), 12.5, fill, Some(stroke), "")
                + &pen.text(
                    (x + width / 2.0, 26.0),
                    LABEL,
                    colour,
                    &format!("{CENTRED}{slant}"),
                    text,
                )
        }
        Figure::Arrow {
            from,
            to,
            dashed,
            failed,
            label,
            label_x,
        } => {
            let Some((path, colour)) = shaft(row) else {
                return String::new();
            };
            let (weight, ink) = match dashed {
                true => (r#" stroke-width="1.3" stroke-dasharray="4 4""#, MUTED),
                false => (r#" stroke-width="1.8""#, TEXT),
            };
            let head = format!(
                "M{} {ARROW_Y}l{} -4.5v9z",
                rounded(*to),
                8.0_f32.copysign(from - to)
            );
            // The stroke clears the lifelines from behind the letters.
            let cleared = pen.paint(Some(if *failed { DANGER } else { ink }), Some(PANEL))
                + r#" stroke-width="5" stroke-linejoin="round" paint-order="stroke""#;
            number()
                + &pen.marked_up_text((*label_x, ARROW_Y - 9.0), LABEL, &cleared, &escape(label))
                + &pen.line(&path, colour, weight)
                + &format!("<path d=\"{head}\"{}/>", pen.paint(Some(colour), None))
        }
    }
}
