//! The sequence diagram's layout. Rows are placed on demand, so a long run costs only what is in view.

use std::ops::Range;
use std::rc::Rc;

use super::{Font, Message, Reel};
use crate::base::Language;
use crate::explain::{self, tr};
use crate::trace::{Actor, What};

pub const HEADER_HEIGHT: f32 = 48.0;
pub const LINE_HEIGHT: f32 = 17.0;
/// Where an arrow runs, below the top of its row.
pub const ARROW_Y: f32 = 29.0;
const ROW_HEIGHT: f32 = 40.0;
const BLOCK_PADDING: f32 = 26.0;
const MARGIN: f32 = 8.0;
const LANE_PADDING: f32 = 12.0;
const LEAST_LANE_PADDING: f32 = 3.0;
const MOST_OUTPUT_LINES: usize = 14;

const LANE: Font = Font::Bold(11.5);
const LABEL: Font = Font::Sans(12.5);
const CODE: Font = Font::Mono(12.0);
const OUTPUT: Font = Font::Mono(11.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub actor: Actor,
    pub x: f32,
    pub width: f32,
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Command(Vec<String>),
    Output {
        lines: Vec<String>,
        failed: bool,
    },
    /// Solid for a request, dashed for a watch event or a reply.
    Arrow {
        from: f32,
        to: f32,
        dashed: bool,
        failed: bool,
        label: String,
        label_x: f32,
    },
    /// A decision, or with `plain` the mere start of a reconcile.
    Pill {
        x: f32,
        width: f32,
        text: String,
        plain: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub top: f64,
    pub height: f32,
    pub actor: Actor,
    pub figure: Figure,
}

#[derive(Debug)]
pub struct Sequence {
    pub reel: Rc<Reel>,
    pub language: Language,
    pub width: f32,
    /// The room for message numbers.
    pub gutter: f32,
    pub lanes: Vec<Lane>,
    /// Of each row, and one more for the end. A million rows outgrow an f32.
    tops: Vec<f64>,
}

impl Sequence {
    /// Wider than `width` only if the lanes cannot fit in it.
    pub fn new(reel: Rc<Reel>, language: Language, width: f32) -> Self {
        let gutter = 14.0 + 7.0 * reel.messages.len().max(10).to_string().len() as f32;
        let (lanes, right) = lanes_between(&reel.lanes, language, gutter - 10.0, width - MARGIN);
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
            top += f64::from(match sequence.block(*message) {
                Some(Figure::Command(lines) | Figure::Output { lines, .. }) => {
                    lines.len() as f32 * LINE_HEIGHT + BLOCK_PADDING
                }
                _ => ROW_HEIGHT,
            });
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
        let message = self.reel.messages[position];
        let (top, actor) = (self.tops[position], self.reel.entry(message).actor);
        Row {
            top,
            height: (self.tops[position + 1] - top) as f32,
            actor,
            figure: self
                .block(message)
                .unwrap_or_else(|| self.exchange(message)),
        }
    }

    fn x_of(&self, actor: Actor) -> f32 {
        self.lanes
            .iter()
            .find(|lane| lane.actor == actor)
            .map_or(self.gutter, |lane| lane.x)
    }

    fn block(&self, message: Message) -> Option<Figure> {
        let (played, room) = (&self.reel.played, self.width - 2.0 * MARGIN - 24.0);
        match self.reel.entry(message).what {
            What::Command(step) => {
                let words: Vec<&str> = played.scenario.steps[step]
                    .command()
                    .split_whitespace()
                    .take(100)
                    .collect();
                Some(Figure::Command(CODE.wrap(
                    &format!("$ {}", words.join(" ")),
                    room,
                    3,
                )))
            }
            What::Output(step) => {
                let outcome = &played.steps[step].outcome;
                let is_table = outcome.stdout.contains("  ");
                let printed = outcome
                    .stdout
                    .lines()
                    .map(|line| OUTPUT.wrap(line, room, if is_table { 1 } else { 4 }));
                let mut all = printed
                    .chain(
                        outcome
                            .stderr
                            .lines()
                            .map(|line| OUTPUT.wrap(line, room, 4)),
                    )
                    .flatten();
                let mut lines: Vec<String> = all.by_ref().take(MOST_OUTPUT_LINES).collect();
                if let more @ 1.. = all.count() {
                    lines.push(tr!(self.language, "… {more} more", "… 还有 {more} 行"));
                }
                Some(Figure::Output {
                    lines,
                    failed: outcome.exit != 0,
                })
            }
            _ => None,
        }
    }

    fn exchange(&self, message: Message) -> Figure {
        let entry = self.reel.entry(message);
        let (own, server) = (self.x_of(entry.actor), self.x_of(Actor::ApiServer));
        let (label, right) = (self.reel.label(self.language, message), self.width - MARGIN);
        let (dashed, failed) = match &entry.what {
            What::Request(request) => (
                message.is_reply,
                message.is_reply && request.error.is_some(),
            ),
            What::Watch(_) => (true, false),
            what => {
                let text = fit(&label, right - self.gutter - 24.0);
                let width = LABEL.width(&text) + 24.0;
                let x = (own - width / 2.0).min(right - width).max(self.gutter);
                return Figure::Pill {
                    x,
                    width,
                    text,
                    plain: matches!(what, What::Reconcile { .. }),
                };
            }
        };
        let label = fit(&label, right - self.gutter);
        let label_x = (own.min(server) + 10.0)
            .min(right - LABEL.width(&label))
            .max(self.gutter);
        let (from, to) = if dashed { (server, own) } else { (own, server) };
        Figure::Arrow {
            from,
            to,
            dashed,
            failed,
            label,
            label_x,
        }
    }
}

/// Names are stacked and then abbreviated, the widest first, until they fit. Also returns where the lanes end.
fn lanes_between(actors: &[Actor], language: Language, left: f32, right: f32) -> (Vec<Lane>, f32) {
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

/// Shortens the longest word, which is a generated name, before it touches the rest.
fn fit(label: &str, room: f32) -> String {
    let excess = LABEL.width(label) - room;
    let longest = label
        .split(' ')
        .max_by_key(|word| word.len())
        .unwrap_or_default();
    let shortened = LABEL.shorten(longest, (LABEL.width(longest) - excess.max(0.0)).max(64.0));
    LABEL.shorten(&label.replacen(longest, &shortened, 1), room)
}
