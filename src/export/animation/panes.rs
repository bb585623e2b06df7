//! Each view in motion.

use super::clock::{CUT, Clock, GLIDE, Pose};
use crate::diagram::graph::{Card, Graph};
use crate::diagram::sequence::{HEADER_HEIGHT, Row, Sequence};
use crate::diagram::shape::{Rect, rect};
use crate::diagram::timeline::Timeline;
use crate::diagram::{Font, Reel};
use crate::export::palette::{HALO, LINE, ON_TERMINAL, PANEL, TERMINAL};
use crate::export::pen::{Pen, moved, window};

pub const COMMAND_HEIGHT: f32 = 44.0;
const COMMAND: Font = Font::Mono(11.0);

/// `positions` has the reel's position for each frame.
pub fn sequence(
    pen: &Pen,
    clock: &mut Clock,
    layout: &Sequence,
    positions: &[usize],
    height: f32,
) -> String {
    let (width, room) = (layout.width, height - HEADER_HEIGHT);
    let rows: Vec<Row> = (0..=positions[positions.len() - 1])
        .map(|position| layout.row(position))
        .collect();
    let top = |frame: usize| rows[positions[frame]].top as f32;
    let bottom = |frame: usize| top(frame) + rows[positions[frame]].height;
    let end = bottom(positions.len() - 1) + 8.0;

    let mut roll = pen.shape(&layout.lifelines(0.0, end.max(room)));
    for (position, row) in rows.iter().enumerate() {
        let mut drawn = pen.shapes(&row.shapes);
        let dots = pen.dots(&row.shapes);
        if !dots.is_empty() && positions.binary_search(&position).is_ok() {
            let frame = positions.partition_point(|earlier| *earlier < position);
            drawn += &clock.travelling(frame, &dots);
        }
        roll += &moved(0.0, row.top as f32, &drawn);
    }
    // One veil over all that is still to come costs less than an animation for each row.
    let veil = pen.rectangle(
        rect(1.0, 0.0, width - 2.0, room * 2.0),
        0.0,
        PANEL,
        None,
        r#" opacity="0.88""#,
    ) + &pen.shape(&layout.lifelines(0.0, room * 2.0));
    roll += &clock.posed(&|frame| Pose::at(0.0, bottom(frame)), CUT, &veil);
    let band = pen.rectangle(
        rect(1.0, 0.0, width - 2.0, 1.0),
        0.0,
        HALO,
        None,
        r#" opacity="0.17""#,
    );
    roll += &clock.posed(
        &|frame| Pose {
            x: 0.0,
            y: top(frame),
            scale: (1.0, bottom(frame) - top(frame)),
        },
        CUT,
        &band,
    );
    let scrolled = |frame: usize| (bottom(frame) + 60.0).min(end) - room;
    let roll = clock.posed(
        &|frame| Pose::at(0.0, -scrolled(frame).min(top(frame)).max(0.0)),
        GLIDE,
        &roll,
    );

    let mut drawn = window(rect(0.0, HEADER_HEIGHT, width, room), &roll);
    drawn += &pen.shape(&layout.header_lifelines());
    drawn += &pen.shapes(&layout.heads());
    drawn += &pen.line(
        &format!("M1 {}H{}", HEADER_HEIGHT + 0.5, width - 1.0),
        LINE,
        "",
    );
    for lane in &layout.lanes {
        let speaks = |frame: usize| rows[positions[frame]].actor == lane.actor;
        drawn += &clock.shown(&speaks, 200, &pen.shapes(&lane.head(true)));
    }
    drawn
}

pub fn timeline(
    pen: &Pen,
    clock: &mut Clock,
    reel: &Reel,
    layout: &Timeline,
    positions: &[usize],
) -> String {
    let x = |frame: usize| layout.x_at(reel, positions[frame]);
    let playhead = clock.posed(
        &|frame| Pose::at(x(frame), 0.0),
        GLIDE,
        &pen.shapes(&layout.playhead()),
    );
    let playhead = clock.shown(&|frame| !layout.is_at_the_end(x(frame)), GLIDE, &playhead);
    window(
        rect(0.0, 0.0, layout.width - 1.0, layout.height),
        &(pen.shapes(&layout.shapes) + &playhead),
    )
}

/// The command of each frame's step, for a graph that has no sequence beside it.
pub fn commands(
    pen: &Pen,
    clock: &mut Clock,
    reel: &Reel,
    positions: &[usize],
    width: f32,
) -> String {
    let most_lines = if width < 500.0 { 2 } else { 1 };
    let command = |position: &usize| {
        let step = &reel.played.scenario.steps[reel.step_of(reel.messages[*position])];
        if step.only_narrates() {
            return String::new();
        }
        let words: Vec<&str> = step.command().split_whitespace().take(100).collect();
        let lines = COMMAND.wrap(&format!("$ {}", words.join(" ")), width - 36.0, most_lines);
        let top = COMMAND_HEIGHT / 2.0 + 14.0 - 7.5 * lines.len() as f32;
        let line = |(number, line): (usize, &String)| {
            pen.text(
                (18.0, top + 15.0 * number as f32),
                COMMAND,
                ON_TERMINAL,
                "",
                line,
            )
        };
        lines.iter().enumerate().map(line).collect()
    };
    pen.rectangle(
        rect(8.0, 6.0, width - 16.0, COMMAND_HEIGHT - 6.0),
        7.0,
        TERMINAL,
        None,
        "",
    ) + &clock.alternating(&positions.iter().map(command).collect::<Vec<String>>(), CUT)
}

/// `layouts` has the graph for each frame.
pub fn owners(
    pen: &Pen,
    clock: &mut Clock,
    reel: &Reel,
    positions: &[usize],
    layouts: &[Graph],
    at: Rect,
) -> String {
    let focus: Vec<Option<&Card>> = (positions.iter().zip(layouts))
        .map(|(position, layout)| {
            let subject = reel.subject(reel.messages[*position])?;
            layout
                .cards
                .iter()
                .find(|card| card.uid.as_ref() == Some(&subject))
        })
        .collect();
    let effect = |(card, position): (&Option<&Card>, &usize)| {
        let card = (*card)?;
        let (x, y) = card.corner();
        Some(moved(
            x,
            y,
            &pen.shape(&card.effect(reel, *position, pen.language)?),
        ))
    };
    let effects: Vec<String> = focus
        .iter()
        .zip(positions)
        .map(|it| effect(it).unwrap_or_default())
        .collect();
    let content = edges(pen, clock, layouts)
        + &cards(pen, clock, layouts, &focus)
        + &clock.alternating(&effects, GLIDE);
    let room = rect(0.0, 0.0, at.width, at.height);
    let canvas = clock.posed(
        &|frame| framing(&layouts[frame], focus[frame], room),
        GLIDE,
        &content,
    );
    moved(at.x, at.y, &window(room, &canvas))
}

/// A graph that outgrows its room is never made smaller. The view follows the card in focus.
fn framing(layout: &Graph, focus: Option<&Card>, room: Rect) -> Pose {
    let centre = focus.map_or((0.0, 0.0), |Card { at, .. }| {
        (at.x + at.width / 2.0, at.y + at.height / 2.0)
    });
    let towards =
        |centre: f32, room: f32, size: f32| (room / 2.0 - centre).max(room - size).min(0.0).round();
    Pose::at(
        towards(centre.0, room.width, layout.width),
        towards(centre.1, room.height, layout.height),
    )
}

/// The different ones, in the order of their first appearance.
fn distinct<'a>(ids: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for id in ids {
        if !seen.contains(&id) {
            seen.push(id);
        }
    }
    seen
}

/// Not every browser can animate a path, so a line that moves fades into its next shape.
fn edges(pen: &Pen, clock: &mut Clock, layouts: &[Graph]) -> String {
    let mut drawn = String::new();
    for id in distinct(
        &mut layouts
            .iter()
            .flat_map(|layout| &layout.edges)
            .map(|edge| edge.id.as_str()),
    ) {
        let shape = |layout: &Graph| {
            let edge = layout.edges.iter().find(|edge| edge.id == id);
            edge.map(|edge| pen.shapes(&edge.shapes()))
                .unwrap_or_default()
        };
        drawn += &clock.alternating(&layouts.iter().map(shape).collect::<Vec<_>>(), GLIDE);
    }
    drawn
}

fn cards(pen: &Pen, clock: &mut Clock, layouts: &[Graph], focus: &[Option<&Card>]) -> String {
    let mut drawn = String::new();
    for id in distinct(
        &mut layouts
            .iter()
            .flat_map(|layout| &layout.cards)
            .map(|card| &*card.id),
    ) {
        let present: Vec<Option<&Card>> = layouts
            .iter()
            .map(|layout| layout.cards.iter().find(|card| &*card.id == id))
            .collect();
        // While it is hidden it keeps its nearest look, so that it fades in and out on the spot.
        let Some(mut nearest) = present.iter().find_map(|card| *card) else {
            continue;
        };
        let (mut places, mut halos, mut faces) = (Vec::new(), Vec::new(), Vec::new());
        for (card, focus) in present.iter().zip(focus) {
            nearest = card.unwrap_or(nearest);
            let (x, y) = nearest.corner();
            places.push(Pose::at(x, y));
            halos.push(
                focus
                    .filter(|card| &*card.id == id)
                    .map(|card| pen.shape(&card.halo()))
                    .unwrap_or_default(),
            );
            faces.push(pen.shapes(&nearest.shapes));
        }
        let looks = clock.alternating(&halos, CUT) + &clock.alternating(&faces, CUT);
        let placed = clock.posed(&|frame| places[frame], GLIDE, &looks);
        drawn += &clock.shown(&|frame| present[frame].is_some(), GLIDE, &placed);
    }
    drawn
}
