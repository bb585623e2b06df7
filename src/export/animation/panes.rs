//! The sequence diagram and the ownership graph in motion.

use super::clock::{CUT, Clock, GLIDE, Pose};
use crate::diagram::graph::{Card, Graph, Rect};
use crate::diagram::sequence::{HEADER_HEIGHT, Row, Sequence};
use crate::diagram::{Font, Reel};
use crate::export::graph::{self, LEGEND_HEIGHT};
use crate::export::palette::{HALO, LINE, ON_TERMINAL, PANEL, TERMINAL};
use crate::export::pen::{Pen, moved, rect, window};
use crate::export::sequence;

pub const COMMAND_HEIGHT: f32 = 44.0;
const COMMAND: Font = Font::Mono(11.0);
/// Below this, text is too small to read, and the view follows the card in focus instead.
const SMALLEST_SCALE: f32 = 0.6;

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

    let mut roll = sequence::lifelines(pen, layout, 0.0, end.max(room));
    for (position, row) in rows.iter().enumerate() {
        let mut drawn = sequence::row(pen, layout, row, position);
        if let Some((path, colour)) = sequence::shaft(row)
            && positions.binary_search(&position).is_ok()
        {
            let frame = positions.partition_point(|earlier| *earlier < position);
            drawn += &clock.travelling(frame, &pen.line(&path, colour, r#" pathLength="1""#));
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
    ) + &sequence::lifelines(pen, layout, 0.0, room * 2.0);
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

    let mut drawn =
        window(rect(0.0, HEADER_HEIGHT, width, room), &roll) + &sequence::lanes(pen, layout);
    drawn += &pen.line(
        &format!("M1 {}H{}", HEADER_HEIGHT + 0.5, width - 1.0),
        LINE,
        "",
    );
    for lane in &layout.lanes {
        let speaks = |frame: usize| rows[positions[frame]].actor == lane.actor;
        drawn += &clock.shown(&speaks, 200, &sequence::lane(pen, lane, true));
    }
    drawn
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
    let content = edges(pen, clock, layouts) + &cards(pen, clock, layouts, &focus);
    let room = rect(0.0, 0.0, at.width, at.height - LEGEND_HEIGHT);
    let canvas = clock.posed(
        &|frame| framing(&layouts[frame], focus[frame], room),
        GLIDE,
        &content,
    );
    moved(
        at.x,
        at.y,
        &(window(room, &canvas) + &moved(0.0, room.height, &graph::legend(pen, layouts))),
    )
}

fn framing(layout: &Graph, focus: Option<&Card>, room: Rect) -> Pose {
    let scale = (room.width / layout.width)
        .min(room.height / layout.height)
        .clamp(SMALLEST_SCALE, 1.0);
    let centre = focus.map_or((0.0, 0.0), |Card { at, .. }| {
        (at.x + at.width / 2.0, at.y + at.height / 2.0)
    });
    let towards =
        |centre: f32, room: f32, spare: f32| (room / 2.0 - centre * scale).max(spare).min(0.0);
    let (spare_x, spare_y) = (
        room.width - layout.width * scale,
        room.height - layout.height * scale,
    );
    let x = if spare_x >= 0.0 {
        spare_x / 2.0
    } else {
        towards(centre.0, room.width, spare_x)
    };
    Pose {
        x: x.round(),
        y: towards(centre.1, room.height, spare_y).round(),
        scale: (scale, scale),
    }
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
            edge.map(|edge| graph::edge(pen, edge.tie, &edge.path))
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
            places.push(Pose::at(nearest.at.x.round(), nearest.at.y.round()));
            halos.push(
                focus
                    .filter(|card| &*card.id == id)
                    .map(|card| graph::halo(pen, card))
                    .unwrap_or_default(),
            );
            faces.push(graph::card(pen, nearest));
        }
        let looks = clock.alternating(&halos, CUT) + &clock.alternating(&faces, CUT);
        let placed = clock.posed(&|frame| places[frame], GLIDE, &looks);
        drawn += &clock.shown(&|frame| present[frame].is_some(), GLIDE, &placed);
    }
    drawn
}
