//! What stands for one message: a block of terminal text, an arrow or a pill. Each is placed from its row's top.

use super::{MARGIN, Sequence, tables};
use crate::base::Language;
use crate::diagram::palette::{
    Colour, DANGER, LINE, MUTED, ON_TERMINAL, PANEL, SUNKEN, TERMINAL, TEXT,
};
use crate::diagram::shape::{Attributes, CENTRED, RIGHT_ALIGNED, Shape, px, rect};
use crate::diagram::{Font, Message};
use crate::explain::tr;
use crate::trace::{Actor, What};

const ROW_HEIGHT: f32 = 40.0;
/// Of a step that only narrates, whose words stand elsewhere.
const NARRATION_HEIGHT: f32 = 14.0;
const LINE_HEIGHT: f32 = 17.0;
const BLOCK_PADDING: f32 = 26.0;
const PILL_PADDING: f32 = 24.0;
const ARROW_Y: f32 = 29.0;
const MOST_OUTPUT_LINES: usize = 18;

const NUMBER: Font = Font::Sans(11.0);
const LABEL: Font = Font::Sans(12.5);
const CODE: Font = Font::Mono(12.0);
const OUTPUT: Font = Font::Mono(11.0);

const SOLID: Attributes = &[("stroke-width", "1.8")];
const DASHED: Attributes = &[("stroke-width", "1.3"), ("stroke-dasharray", "4 4")];
const CENTRED_ITALIC: Attributes = &[("text-anchor", "middle"), ("font-style", "italic")];
/// The stroke clears the lifelines from behind the letters.
const CLEARED: Attributes = &[
    ("stroke-width", "5"),
    ("stroke-linejoin", "round"),
    ("paint-order", "stroke"),
];

/// What a row says, already cut to fit.
pub enum Figure {
    Command(Vec<String>),
    Output { lines: Vec<String>, failed: bool },
    Arrow(Arrow, String),
    Pill(Pill, String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    Request,
    /// A reply, or a watch event.
    FromServer,
    Refusal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pill {
    /// The mere start of one.
    Reconcile,
    Decision,
}

impl Sequence {
    pub(super) fn height_of(&self, message: Message) -> f32 {
        match self.reel.entry(message).what {
            What::Command(step) if self.reel.played.scenario.steps[step].only_narrates() => {
                NARRATION_HEIGHT
            }
            What::Command(step) => block_height(&self.command_lines(step)),
            What::Output(step) => block_height(&self.output_lines(step)),
            _ => ROW_HEIGHT,
        }
    }

    pub fn figure(&self, position: usize) -> Figure {
        let message = self.reel.messages[position];
        let room = self.width - MARGIN - self.gutter;
        let label = |room| fit(&self.reel.label(self.language, message), room);
        match &self.reel.entry(message).what {
            What::Command(step) => Figure::Command(self.command_lines(*step)),
            What::Output(step) => {
                let failed = self.reel.played.steps[*step].outcome.exit != 0;
                Figure::Output {
                    lines: self.output_lines(*step),
                    failed,
                }
            }
            What::Request(_) if !message.is_reply => Figure::Arrow(Arrow::Request, label(room)),
            What::Request(request) if request.error.is_some() => {
                Figure::Arrow(Arrow::Refusal, label(room))
            }
            What::Request(_) | What::Watch(_) => Figure::Arrow(Arrow::FromServer, label(room)),
            What::Reconcile { .. } => Figure::Pill(Pill::Reconcile, label(room - PILL_PADDING)),
            What::Decision { .. } => Figure::Pill(Pill::Decision, label(room - PILL_PADDING)),
        }
    }

    pub(super) fn shapes(&self, position: usize, actor: Actor) -> Vec<Shape> {
        let exchange = match self.figure(position) {
            Figure::Command(lines) if lines.is_empty() => return Vec::new(),
            Figure::Command(lines) => return vec![self.command(lines)],
            Figure::Output { lines, failed } => return vec![self.output(lines, failed)],
            Figure::Arrow(arrow, label) => self.arrow(actor, arrow, label),
            Figure::Pill(pill, label) => self.pill(actor, pill, label),
        };
        let number = Shape::text(
            "number",
            self.gutter - 6.0,
            ARROW_Y - 3.0,
            NUMBER,
            (position + 1).to_string(),
        );
        vec![number.fill(MUTED).with(RIGHT_ALIGNED), exchange]
    }

    fn room_in_block(&self) -> f32 {
        self.width - 2.0 * MARGIN - 24.0
    }

    fn command_lines(&self, step: usize) -> Vec<String> {
        let step = &self.reel.played.scenario.steps[step];
        if step.only_narrates() {
            return Vec::new();
        }
        let mut line = String::from("$");
        for word in step.command().split_ascii_whitespace().take(100) {
            line.extend([" ", word]);
        }
        CODE.wrap(&line, self.room_in_block(), 3)
    }

    fn output_lines(&self, step: usize) -> Vec<String> {
        let outcome = &self.reel.played.steps[step].outcome;
        let room = self.room_in_block();
        let printed: Vec<&str> = outcome
            .stdout
            .lines()
            .chain(outcome.stderr.lines())
            .collect();
        let (first, rest) = printed.split_at(printed.len().min(MOST_OUTPUT_LINES));
        let is_wide = |line: &&str| OUTPUT.width(line) > room;
        let mut lines = Vec::new();
        // A table ends at a blank line, or where a command that prints a sentence takes over.
        for block in first.chunk_by(|a, b| a.contains("  ") == b.contains("  ")) {
            let table = tables::fitted(block, (room / OUTPUT.width("x")) as usize);
            match table.filter(|_| block.iter().any(is_wide)) {
                Some(table) => {
                    lines.extend(table.iter().flat_map(|line| OUTPUT.wrap(line, room, 2)))
                }
                None => lines.extend(block.iter().flat_map(|line| OUTPUT.wrap(line, room, 4))),
            }
        }
        let more = rest.len() + lines.len().saturating_sub(MOST_OUTPUT_LINES);
        lines.truncate(MOST_OUTPUT_LINES);
        if more > 0 {
            lines.push(tr!(self.language, "… {more} more", "… 还有 {more} 行"));
        }
        lines
    }

    fn command(&self, lines: Vec<String>) -> Shape {
        let frame = self.frame(&lines).fill(TERMINAL);
        block("command", frame, lines, CODE, ON_TERMINAL)
    }

    fn output(&self, lines: Vec<String>, failed: bool) -> Shape {
        let frame = self.frame(&lines).fill(SUNKEN).stroke(LINE);
        if failed {
            block("output failed", frame, lines, OUTPUT, DANGER)
        } else {
            block("output", frame, lines, OUTPUT, TEXT)
        }
    }

    fn frame(&self, lines: &[String]) -> Shape {
        let at = rect(
            MARGIN,
            7.0,
            self.width - 2.0 * MARGIN,
            block_height(lines) - 14.0,
        );
        Shape::rectangle("", at, 7.0)
    }

    fn x_of(&self, actor: Actor) -> f32 {
        self.lanes
            .iter()
            .find(|lane| lane.actor == actor)
            .map_or(self.gutter, |lane| lane.x)
    }

    fn pill(&self, actor: Actor, pill: Pill, text: String) -> Shape {
        let colour = Colour::of(actor);
        let (class, fill, stroke) = match pill {
            Pill::Reconcile => ("pill plain", SUNKEN, LINE),
            Pill::Decision => ("pill", PANEL, colour),
        };
        let is_italic = pill == Pill::Decision && self.language != Language::Chinese;
        let slant = if is_italic { CENTRED_ITALIC } else { CENTRED };

        let right = self.width - MARGIN;
        let width = LABEL.width(&text) + PILL_PADDING;
        let x = (self.x_of(actor) - width / 2.0)
            .min(right - width)
            .max(self.gutter);
        let shapes = vec![
            Shape::rectangle("", rect(x, 9.0, width, 25.0), 12.5)
                .fill(fill)
                .stroke(stroke),
            Shape::text("label", x + width / 2.0, 26.0, LABEL, text)
                .fill(colour)
                .with(slant),
        ];
        Shape::group(class, shapes)
    }

    fn arrow(&self, actor: Actor, arrow: Arrow, text: String) -> Shape {
        let (class, colour, ink, line) = match arrow {
            Arrow::Request => ("arrow", Colour::of(actor), TEXT, SOLID),
            Arrow::FromServer => ("arrow dashed", Colour::of(actor), MUTED, DASHED),
            Arrow::Refusal => ("arrow dashed failed", DANGER, DANGER, DASHED),
        };

        let own = self.x_of(actor);
        let server = self.x_of(Actor::ApiServer);
        let (from, to) = if arrow == Arrow::Request {
            (own, server)
        } else {
            (server, own)
        };
        let back = if to > from { -8.0 } else { 8.0 };
        let shaft = format!("M{} {}H{}", px(from), px(ARROW_Y), px(to + back));
        let head = format!("M{} {}l{} -4.5v9z", px(to), px(ARROW_Y), px(back));

        let right = self.width - MARGIN;
        let x = (own.min(server) + 10.0)
            .min(right - LABEL.width(&text))
            .max(self.gutter);
        let shapes = vec![
            Shape::text("label", x, ARROW_Y - 9.0, LABEL, text)
                .fill(ink)
                .stroke(PANEL)
                .with(CLEARED),
            Shape::path("shaft", shaft.clone())
                .stroke(colour)
                .with(line),
            Shape::path("head", head).fill(colour),
            Shape::dot(shaft).stroke(colour),
        ];
        Shape::group(class, shapes)
    }
}

fn block_height(lines: &[String]) -> f32 {
    lines.len() as f32 * LINE_HEIGHT + BLOCK_PADDING
}

fn block(class: &'static str, frame: Shape, lines: Vec<String>, font: Font, ink: Colour) -> Shape {
    let mut shapes = vec![frame];
    for (number, line) in lines.into_iter().enumerate() {
        shapes
            .push(Shape::text("", 20.0, 26.0 + LINE_HEIGHT * number as f32, font, line).fill(ink));
    }
    Shape::group(class, shapes)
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
