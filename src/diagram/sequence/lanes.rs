//! The actors across the top of a sequence diagram.

use super::HEADER_HEIGHT;
use crate::base::Language;
use crate::diagram::Font;
use crate::diagram::palette::{Colour, PANEL};
use crate::diagram::shape::{CENTRED, Shape, rect};
use crate::explain;
use crate::trace::Actor;

const LANE: Font = Font::Bold(11.5);
const LINE_HEIGHT: f32 = 15.0;
const LANE_PADDING: f32 = 12.0;
const LEAST_LANE_PADDING: f32 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub actor: Actor,
    pub(super) x: f32,
    width: f32,
    lines: Vec<String>,
}

impl Lane {
    /// Such as `RS: ReplicaSet controller`, if its head is abbreviated.
    pub fn key(&self, language: Language) -> Option<String> {
        let [full, stacked, short] = explain::lane_names(language, self.actor);
        let is_short = self.lines != full && self.lines != stacked;
        is_short.then(|| {
            format!(
                "{}: {}",
                short[0],
                explain::actor_name(language, self.actor)
            )
        })
    }

    /// The actor's name in its box.
    pub fn head(&self, is_speaking: bool) -> Vec<Shape> {
        let height = 12.0 + LINE_HEIGHT * self.lines.len() as f32;
        let at = rect(
            self.x - self.width / 2.0,
            (HEADER_HEIGHT - height) / 2.0,
            self.width,
            height,
        );
        let colour = Colour::of(self.actor);
        let [fill, stroke, ink] = if is_speaking {
            [colour, colour, PANEL]
        } else {
            [colour.tint(8), colour.tint(55), colour]
        };
        let mut shapes = vec![Shape::rectangle("", at, 8.0).fill(fill).stroke(stroke)];
        for (number, line) in self.lines.iter().enumerate() {
            let y = at.y + 17.0 + LINE_HEIGHT * number as f32;
            shapes.push(
                Shape::text("", self.x, y, LANE, line.clone())
                    .fill(ink)
                    .with(CENTRED),
            );
        }
        shapes
    }
}

/// Names are stacked and then abbreviated, the widest first, until they fit. Also returns where the lanes end.
pub fn between(actors: &[Actor], language: Language, left: f32, right: f32) -> (Vec<Lane>, f32) {
    let span = |lines: &[&str]| {
        lines
            .iter()
            .map(|line| LANE.width(line))
            .fold(0.0, f32::max)
            + LANE_PADDING
    };
    let choices: Vec<_> = actors
        .iter()
        .map(|actor| explain::lane_names(language, *actor))
        .collect();
    let share = (right - left) / actors.len() as f32;
    let mut chosen: Vec<&[&str]> = choices
        .iter()
        .map(|[full, stacked, _]| {
            &**if span(full) + 8.0 <= share {
                full
            } else {
                stacked
            }
        })
        .collect();
    let slack = |chosen: &[&[&str]]| {
        right - left - chosen.iter().map(|lines| span(lines) + 2.0).sum::<f32>()
    };
    while slack(&chosen) < 0.0
        && let Some(widest) = (0..chosen.len())
            .filter(|at| chosen[*at] != choices[*at][2])
            .max_by_key(|at| span(chosen[*at]) as u32)
    {
        chosen[widest] = &choices[widest][2];
    }
    let (extra, mut x) = (
        (slack(&chosen) / actors.len() as f32).max(LEAST_LANE_PADDING - LANE_PADDING),
        left,
    );
    let lanes = actors.iter().zip(chosen).map(|(actor, lines)| {
        let pitch = span(lines) + 2.0 + extra;
        x += pitch;
        let lines_owned = lines.iter().map(|line| (*line).to_owned()).collect();
        Lane {
            actor: *actor,
            x: x - pitch / 2.0,
            width: span(lines) + (extra / 2.0).min(10.0).min(extra),
            lines: lines_owned,
        }
    });
    (lanes.collect(), x.floor())
}
