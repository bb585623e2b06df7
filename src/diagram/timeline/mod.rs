//! A whole run in one picture: the commands, a bar for each object's life, and how many Pods serve.

mod axis;
mod bars;
mod lives;
mod serving;
mod strips;

use std::ops::Range;
use std::time::Duration;

use axis::Axis;
pub use lives::{Life, Phase, State};
use serde::{Deserialize, Serialize};
pub use strips::Strip;

use super::palette::{LINE, MUTED, ON_TERMINAL, SUNKEN, TERMINAL, TEXT};
use super::shape::{CENTRED, Legend, Shape, px, rect, within};
use super::{Font, Reel};
use crate::base::Language;
use crate::base::time::{millis, spelled};
use crate::explain::tr;
use crate::object::Key;
use crate::played::Played;
use crate::trace::EntryId;

const MARGIN: f32 = 12.0;
/// Right of the axis, for a label that ends there.
const OVERHANG: f32 = 4.0;
const COMMANDS_HEIGHT: f32 = 36.0;
const AXIS_HEIGHT: f32 = 24.0;
const LEAST_PITCH: f32 = 21.0;
const GREATEST_PITCH: f32 = 40.0;
/// With more steps than this, only those that have room are marked.
const MOST_COMMANDS: usize = 24;
const SMALL: Font = Font::Sans(11.0);
const CODE: Font = Font::Mono(11.0);

/// What a timeline tells, at any size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    pub lives: Vec<Life>,
    pub strips: Vec<Strip>,
    pub more_lives: usize,
    pub more_strips: usize,
}

impl Chronicle {
    pub fn of(played: &Played) -> Self {
        let (lives, more_lives) = lives::lives(played);
        let (strips, more_strips) = strips::strips(played);
        Self {
            lives,
            strips,
            more_lives,
            more_strips,
        }
    }

    /// The part that a framed reel shows. What began before its window is in place when that opens.
    pub(super) fn within(&self, reel: &Reel) -> Self {
        let (window, trace, mut part) = (reel.window(), &reel.played.trace, self.clone());
        part.lives.retain_mut(|life| {
            life.phases.retain(|phase| phase.from < window.end);
            let earlier = life
                .phases
                .partition_point(|phase| phase.from < window.start);
            life.phases.drain(..earlier.saturating_sub(1));
            if let Some(first) = life
                .phases
                .first_mut()
                .filter(|first| first.from < window.start)
            {
                first.is_restart = false;
                if first.state == State::Gone {
                    life.phases.remove(0);
                }
            }
            !life.phases.is_empty() && reel.shows(&trace.changes[life.births[0]].object)
        });
        part.strips.retain_mut(|strip| {
            strip.levels.retain(|level| level.from < window.end);
            let earlier = strip
                .levels
                .partition_point(|level| level.from < window.start);
            strip.levels.drain(..earlier.saturating_sub(1));
            strip.in_service = strip.in_service.map(|from| from.max(window.start));
            strip.rollouts.retain(|it| {
                it.begun < window.end && it.finished.is_none_or(|end| end >= window.start)
            });
            for rollout in &mut strip.rollouts {
                rollout.finished.take_if(|finished| *finished >= window.end);
            }
            let is_named = |key: &Key| {
                reel.frame
                    .as_ref()
                    .is_none_or(|frame| frame.framing.has_key(key))
            };
            !strip.levels.is_empty()
                && (is_named(&strip.key) || strip.workloads.iter().any(is_named))
        });
        part
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
    pub legend: Legend,
    axis: Axis,
    /// The height of a row.
    pitch: f32,
}

/// What the parts of the picture share while they are placed.
struct Sheet<'a> {
    played: &'a Played,
    window: Range<EntryId>,
    language: Language,
    axis: Axis,
    /// Where the names end and the bars begin.
    left: f32,
    shapes: Vec<Shape>,
}

impl Sheet<'_> {
    fn x(&self, entry: EntryId) -> f32 {
        self.axis.x_of(&self.played.trace, entry)
    }

    fn grid(&mut self, bottom: f32) {
        for (from, to) in self.axis.stretches() {
            let at = rect(
                from,
                COMMANDS_HEIGHT - 4.0,
                to - from,
                bottom - COMMANDS_HEIGHT + 4.0,
            );
            self.shapes
                .push(Shape::rectangle("stretched", at, 0.0).fill(SUNKEN));
        }
        for (x, time) in self.axis.ticks() {
            let line = format!(
                "M{} {}V{}",
                px(x.round() + 0.5),
                px(COMMANDS_HEIGHT - 4.0),
                px(bottom + 4.0)
            );
            self.shapes.push(Shape::path("lifeline", line).stroke(LINE));
            let label = spelled(time).replace("m0s", "m");
            let x = x.min(self.axis.right() + OVERHANG - SMALL.width(&label) / 2.0);
            let label = Shape::text("tick", x, bottom + 17.0, SMALL, label);
            self.shapes.push(label.fill(MUTED).with(CENTRED));
        }
    }

    fn commands(&mut self, reel: &Reel, bottom: f32) {
        let steps = self.played.steps.iter().zip(&self.played.scenario.steps);
        let mut starts: Vec<(f32, &str)> = Vec::new();
        let is_whole = reel
            .frame
            .as_ref()
            .is_none_or(|frame| frame.framing.is_whole);
        for (step, authored) in steps {
            let is_outside =
                step.entries.end <= self.window.start || self.window.end <= step.entries.start;
            if is_outside || authored.only_narrates() || authored.telling.is_hidden && !is_whole {
                continue;
            }
            let x = self.x(step.entries.start);
            if starts.last().is_none_or(|last| x - last.0 >= 8.0) {
                starts.push((x, authored.command()));
            }
        }
        for (number, &(x, command)) in starts.iter().enumerate() {
            let end = starts
                .get(number + 1)
                .map_or(self.axis.right() + OVERHANG + 2.0, |next| next.0);
            let words: Vec<&str> = command
                .split_whitespace()
                .filter(|word| *word != "kubectl")
                .take(30)
                .collect();
            let room = end - x - 14.0;
            let text = if room < 20.0 {
                String::new()
            } else {
                CODE.clip(&words.join(" "), room)
            };
            let at = rect(x, 8.0, (CODE.width(&text) + 12.0).min(end - x - 2.0), 20.0);
            let flag = vec![
                Shape::rectangle("", at, 4.0).fill(TERMINAL),
                Shape::text("", x + 6.0, 22.0, CODE, text).fill(ON_TERMINAL),
            ];
            let pole = Shape::path("pole", format!("M{} 24V{}", px(x + 0.5), px(bottom)));
            self.shapes
                .push(pole.stroke(MUTED).with(&[("stroke-dasharray", "2 3")]));
            self.shapes.push(Shape::group("command", flag));
        }
    }
}

/// To a hundredth of a second while that matters, and to a second once it does not.
pub fn duration_in_brief(span: Duration) -> String {
    let unit = match span.as_millis() {
        0..1000 => 1,
        1000..10_000 => 100,
        _ => 1000,
    };
    spelled(millis((span.as_millis() as u64 + unit / 2) / unit * unit))
}

fn stops(reel: &Reel) -> Vec<EntryId> {
    let (played, chronicle, window) = (&reel.played, &reel.chronicle, reel.window());
    let mut stops = vec![window.start, window.end - 1];
    if played.steps.len() <= MOST_COMMANDS {
        stops.extend(played.steps.iter().map(|step| step.entries.start));
    }
    let phases = || chronicle.lives.iter().flat_map(|life| &life.phases);
    // Where a first step only sets the stage, the order of its creations is not worth the room.
    let second_step = played.steps[0].entries.end;
    let sets_the_stage =
        phases().any(|phase| phase.from >= second_step && phase.state == State::Gone);
    for phase in phases() {
        let is_creation = matches!(phase.state, State::Exists | State::Unready);
        if !(sets_the_stage && is_creation && phase.from < second_step) {
            stops.push(phase.from);
        }
    }
    for strip in &chronicle.strips {
        for pair in strip.levels.windows(2).filter(|pair| pair[0].is_gap) {
            stops.extend([pair[0].from, pair[1].from]);
        }
    }
    stops.retain(|stop| window.contains(stop));
    stops
}

impl Timeline {
    /// As wide as `width`. Its rows spread to fill `height`, or outgrow it.
    pub fn new(reel: &Reel, language: Language, width: f32, height: f32) -> Self {
        let (played, chronicle) = (&*reel.played, &*reel.chronicle);
        let left = MARGIN
            + bars::names_width(&chronicle.lives)
                .min(width * 0.3)
                .max(76.0)
            + 8.0;
        let right = (width - MARGIN - OVERHANG).max(left + 40.0);
        let axis = Axis::new(&played.trace, stops(reel), left, right);
        let mut sheet = Sheet {
            played,
            window: reel.window(),
            language,
            axis,
            left,
            shapes: Vec::new(),
        };

        let rows = chronicle.lives.len() as f32;
        let strips = chronicle.strips.len() as f32;
        let spare = height - COMMANDS_HEIGHT - AXIS_HEIGHT - 8.0 - strips * serving::HEAD;
        let pitch = within(
            spare / (rows + 2.0 * strips).max(1.0),
            LEAST_PITCH,
            GREATEST_PITCH,
        )
        .floor();
        let strip_height = serving::HEAD + 2.0 * pitch;
        let strips_top = COMMANDS_HEIGHT + rows.max(1.0) * pitch;
        let bottom = strips_top + strips * strip_height + 2.0;

        sheet.grid(bottom);
        sheet.commands(reel, bottom);
        sheet.bars(&chronicle.lives, COMMANDS_HEIGHT, pitch);
        for (number, strip) in chronicle.strips.iter().enumerate() {
            sheet.strip(
                strip,
                strips_top + number as f32 * strip_height,
                strip_height,
            );
        }
        Self {
            width,
            height: bottom + AXIS_HEIGHT,
            legend: legend(chronicle, &sheet.axis, language),
            shapes: sheet.shapes,
            axis: sheet.axis,
            pitch,
        }
    }

    /// Where a message stands. The last one stands at the end.
    pub fn x_at(&self, reel: &Reel, position: usize) -> f32 {
        if position + 1 == reel.messages.len() {
            self.axis.right()
        } else {
            self.axis
                .x_of(&reel.played.trace, reel.messages[position].entry)
        }
    }

    /// The message that stands nearest.
    pub fn position_at(&self, reel: &Reel, x: f32) -> usize {
        let trace = &reel.played.trace;
        let after = reel
            .messages
            .partition_point(|message| self.axis.x_of(trace, message.entry) < x);
        let (before, after) = (after.saturating_sub(1), after.min(reel.messages.len() - 1));
        if x - self.x_at(reel, before) <= self.x_at(reel, after) - x {
            before
        } else {
            after
        }
    }

    /// The present, at x = 0: a line, and a veil over what is to come.
    pub fn playhead(&self) -> Vec<Shape> {
        let (top, bottom) = (COMMANDS_HEIGHT - 4.0, self.height - AXIS_HEIGHT + 2.0);
        let veil = Shape::rectangle("veil", rect(0.0, top, self.width, bottom - top), 0.0);
        let knob = Shape::rectangle("knob", rect(-4.0, top - 3.0, 8.0, 8.0), 4.0);
        vec![
            veil.fill(super::palette::PANEL).with(&[("opacity", "0.6")]),
            Shape::path("needle", format!("M0 {}V{}", px(top), px(bottom)))
                .stroke(TEXT)
                .with(&[("stroke-width", "1.5")]),
            knob.fill(TEXT),
        ]
    }

    /// Behind the row of an object, if it has one.
    pub fn highlight(&self, reel: &Reel, uid: &str) -> Option<Shape> {
        let birth = reel.played.trace.history(uid).first()?;
        let row = reel
            .chronicle
            .lives
            .iter()
            .position(|life| life.births.contains(birth))?;
        Some(Shape::rectangle(
            "highlight",
            rect(
                4.0,
                COMMANDS_HEIGHT + row as f32 * self.pitch,
                self.width - 8.0,
                self.pitch,
            ),
            5.0,
        ))
    }

    /// Whether a message stands at the very end, where nothing is to come.
    pub fn is_at_the_end(&self, x: f32) -> bool {
        x >= self.axis.right()
    }
}

fn legend(chronicle: &Chronicle, axis: &Axis, l: Language) -> Legend {
    let mut legend = bars::legend(&chronicle.lives, l);
    if !axis.stretches().is_empty() {
        let sample = Shape::rectangle("stretched sample", rect(0.5, 0.5, 19.0, 9.0), 0.0);
        legend.push((
            Some(sample.fill(SUNKEN).stroke(LINE)),
            tr!(l, "not to scale, to show the order", "不按比例，以看清先后"),
        ));
    }
    let (lives, strips) = (chronicle.more_lives, chronicle.more_strips);
    if lives > 0 {
        legend.push((
            None,
            tr!(
                l,
                "{lives} more objects are not drawn",
                "另有 {lives} 个对象未画出"
            ),
        ));
    }
    if strips > 0 {
        legend.push((
            None,
            tr!(
                l,
                "{strips} more apps are not counted",
                "另有 {strips} 个应用未统计"
            ),
        ));
    }
    legend
}
