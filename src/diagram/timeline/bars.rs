//! A row for each object: its name, and a bar for each phase of its life.

use super::{CODE, Life, MARGIN, Phase, SMALL, Sheet, State};
use crate::base::{Language, Sort};
use crate::diagram::Font;
use crate::diagram::palette::{
    Colour, DANGER, DANGER_SOFT, EDGE, MUTED, PANEL, TEXT, revision_class, revision_colour,
};
use crate::diagram::shape::{CENTRED, Legend, Rect, Shape, rect};
use crate::explain::tr;
use crate::trace::EntryId;

const MARK: Font = Font::Bold(11.0);
/// Removals are numbered in their order, if a step has no more than this.
const MOST_NUMBERED: usize = 9;

fn name_width(life: &Life) -> f32 {
    SMALL.width(&life.kind) + 5.0 + CODE.width(&life.name)
}

pub fn names_width(lives: &[Life]) -> f32 {
    lives.iter().map(name_width).fold(0.0, f32::max)
}

/// With the colour of the text on it.
fn bar(state: State, revision: Option<i64>, at: Rect) -> (Shape, Colour) {
    let colour = revision.map_or(EDGE, revision_colour);
    let shape = |class| Shape::rectangle(class, at, 3.0);
    match state {
        State::Ready => (shape("ready").fill(colour), PANEL),
        State::Unready => (
            shape("unready")
                .fill(PANEL)
                .stroke(colour)
                .with(&[("stroke-dasharray", "3 2")]),
            TEXT,
        ),
        State::Orphaned => (shape("orphaned").fill(PANEL).stroke(colour), TEXT),
        State::Failing => (shape("failing").fill(DANGER), PANEL),
        State::Stopping | State::Waiting => (
            shape("leaving").fill(DANGER_SOFT).stroke(DANGER.tint(55)),
            DANGER,
        ),
        State::Exists | State::Completed | State::Gone => {
            (shape("exists").fill(colour.tint(25)), TEXT)
        }
    }
}

/// The longest first.
fn labels(phase: &Phase, l: Language) -> [String; 2] {
    let detail = &phase.detail;
    let brief = match phase.state {
        State::Ready => {
            return [
                tr!(l, "{detail} Ready", "{detail} 就绪"),
                detail.to_string(),
            ];
        }
        State::Exists | State::Failing | State::Gone => detail.to_string(),
        State::Unready => tr!(l, "not Ready", "未就绪"),
        State::Orphaned => tr!(l, "no owner", "无所有者"),
        State::Completed => "Completed".into(),
        State::Stopping => tr!(l, "stops", "停止中"),
        State::Waiting => tr!(l, "waits", "等待"),
    };
    [brief, String::new()]
}

pub fn legend(lives: &[Life], l: Language) -> Legend {
    let phases = || lives.iter().flat_map(|life| &life.phases);
    let meanings = [
        (
            State::Unready,
            State::Unready,
            tr!(l, "not Ready", "未就绪"),
        ),
        (State::Failing, State::Failing, tr!(l, "failing", "故障")),
        (State::Stopping, State::Waiting, "Terminating".into()),
    ];
    let mut legend = Legend::new();
    for (state, alike, meaning) in meanings {
        if phases().any(|phase| phase.state == state || phase.state == alike) {
            legend.push((Some(bar(state, None, rect(0.5, 0.5, 19.0, 9.0)).0), meaning));
        }
    }
    if phases().any(|phase| phase.is_restart) {
        legend.push((None, tr!(l, "↻ restart", "↻ 重启")));
    }
    if phases().any(|phase| phase.state == State::Gone) {
        legend.push((None, tr!(l, "✕1 gone first", "✕1 最先消失")));
    }
    legend
}

impl Sheet<'_> {
    pub(super) fn bars(&mut self, lives: &[Life], top: f32, pitch: f32) {
        let phases = lives.iter().flat_map(|life| &life.phases);
        let mut removals: Vec<EntryId> = phases
            .filter(|it| it.state == State::Gone)
            .map(|it| it.from)
            .collect();
        removals.order();
        for (number, life) in lives.iter().enumerate() {
            let middle = top + (number as f32 + 0.5) * pitch;
            self.name(life, middle);
            self.life(life, middle, (pitch - 6.0).min(26.0), &removals);
        }
    }

    /// Short of room, a generated name keeps its end, and then the kind stands alone.
    fn name(&mut self, life: &Life, middle: f32) {
        let x = MARGIN + SMALL.width(&life.kind) + 5.0;
        let room = self.left - 8.0 - x;
        let fitting = (room / CODE.width("x")) as usize;
        let name = match life.name.chars().count() {
            length if length <= fitting => life.name.to_string(),
            _ if fitting < 4 => String::new(),
            length => std::iter::once('…')
                .chain(life.name.chars().skip(length + 1 - fitting))
                .collect(),
        };
        let kind = SMALL.clip(&life.kind, self.left - MARGIN - 4.0);
        self.shapes
            .push(Shape::text("caption", MARGIN, middle + 4.0, SMALL, kind).fill(MUTED));
        self.shapes
            .push(Shape::text("object", x, middle + 4.0, CODE, name).fill(TEXT));
    }

    fn life(&mut self, life: &Life, middle: f32, height: f32, removals: &[EntryId]) {
        let mut marks = Vec::new();
        let mut marked = f32::MIN;
        for (number, phase) in life.phases.iter().enumerate() {
            let from = self.x(phase.from);
            let next = life.phases.get(number + 1);
            let to = next.map_or(self.axis.right(), |next| self.x(next.from));
            if phase.state == State::Gone {
                let room = next.map_or(f32::MAX, |_| to - from - 2.0);
                let numbered = format!("✕{}", self.rank_of(phase.from, removals));
                let mark = [numbered, "✕".into()]
                    .into_iter()
                    .find(|mark| MARK.width(mark) <= room);
                marks.extend(mark.map(|mark| {
                    Shape::text("removal", from + 2.0, middle + 4.0, MARK, mark).fill(DANGER)
                }));
                continue;
            }
            let at = rect(
                from,
                middle - height / 2.0,
                (to - from - 1.0).max(1.0),
                height,
            );
            let (body, ink) = bar(phase.state, phase.revision, at);
            let indent = if phase.is_restart { 12.0 } else { 5.0 };
            let ends_in_restart = next.is_some_and(|next| next.is_restart);
            let room = at.width - indent - if ends_in_restart { 9.0 } else { 2.0 };
            let label = labels(phase, self.language)
                .into_iter()
                .find(|label| SMALL.width(label) <= room);
            let label = Shape::text(
                "",
                from + indent,
                middle + 4.0,
                SMALL,
                label.unwrap_or_default(),
            );
            let class = phase.revision.map_or("", revision_class);
            self.shapes
                .push(Shape::group(class, vec![body, label.fill(ink)]));
            if phase.is_restart && from - marked >= 15.0 {
                marked = from;
                marks.push(restart(from, middle));
            }
        }
        self.shapes.append(&mut marks);
    }

    /// Its number among the removals of its step, if that says anything.
    fn rank_of(&self, removal: EntryId, removals: &[EntryId]) -> String {
        let step = self
            .played
            .steps
            .iter()
            .find(|step| step.entries.contains(&removal));
        let of_step = || {
            removals
                .iter()
                .filter(|it| step.is_some_and(|step| step.entries.contains(it)))
        };
        if (2..=MOST_NUMBERED).contains(&of_step().count()) {
            (of_step().filter(|other| **other < removal).count() + 1).to_string()
        } else {
            String::new()
        }
    }
}

fn restart(x: f32, middle: f32) -> Shape {
    let disc = Shape::rectangle("", rect(x - 7.0, middle - 7.0, 14.0, 14.0), 7.0);
    let arrow = Shape::text("", x, middle + 4.0, MARK, "↻".into());
    Shape::group(
        "restart",
        vec![
            disc.fill(PANEL).stroke(DANGER),
            arrow.fill(DANGER).with(CENTRED),
        ],
    )
}
