//! An SVG that plays a run by CSS alone, so that it moves even as an image, where no script runs.

mod clock;
mod panes;

use std::rc::Rc;

use super::captions::{self, MARGIN, Paragraph, TITLE_HEIGHT};
use super::palette::{ACCENT, LINE, MUTED};
use super::pen::{Pen, RIGHT_ALIGNED, moved};
use super::{Options, View};
use crate::base::Language;
use crate::diagram::graph::{self, Extent, Graph, Lens, Tone};
use crate::diagram::sequence::Sequence;
use crate::diagram::shape::rect;
use crate::diagram::timeline::Timeline;
use crate::diagram::{Font, Lockstep, Reel};
use clock::{CUT, Clock, GLIDE, Pose};

const MOST_FRAMES: usize = 150;
/// How much longer the last frame stays, in milliseconds.
const CLOSING_PAUSE: u32 = 2500;
const VARIANT_TITLE_HEIGHT: f32 = 30.0;
const PROGRESS_HEIGHT: f32 = 32.0;

/// One variant, laid out for every frame.
struct Column<'a> {
    reel: &'a Reel,
    positions: Vec<usize>,
    sequence: Option<Sequence>,
    timeline: Option<Timeline>,
    /// Empty if the graph is not shown.
    graphs: Vec<Graph>,
    graph_width: f32,
}

impl<'a> Column<'a> {
    fn new(
        reel: &'a Rc<Reel>,
        positions: Vec<usize>,
        language: Language,
        view: Option<View>,
        variants: usize,
    ) -> Self {
        let lanes_width = reel.lanes.len() as f32 * 72.0;
        let (sequence_width, graph_width) = match view {
            None => (lanes_width.max(500.0), 440.0),
            Some(View::Sequence) => (
                lanes_width.max(if variants == 1 { 720.0 } else { 440.0 }),
                0.0,
            ),
            Some(View::Timeline) => (0.0, 0.0),
            Some(View::Owners) => (
                0.0,
                (if variants == 1 {
                    640.0
                } else {
                    880.0 / variants as f32
                })
                .max(290.0)
                .round(),
            ),
        };
        let style = Extent::of(reel, language, graph_width).style;
        let graph_at = |position: &usize| {
            Graph::through(
                &Lens::default(),
                reel,
                *position,
                language,
                style,
                graph_width,
            )
        };
        let timeline_width = (760.0 / variants as f32).max(420.0).round();
        Self {
            reel,
            timeline: (view == Some(View::Timeline))
                .then(|| Timeline::new(reel, language, timeline_width, 0.0)),
            sequence: (sequence_width > 0.0)
                .then(|| Sequence::new(reel.clone(), language, sequence_width)),
            graphs: if graph_width > 0.0 {
                positions.iter().map(graph_at).collect()
            } else {
                Vec::new()
            },
            positions,
            graph_width,
        }
    }

    fn width(&self) -> f32 {
        self.sequence
            .as_ref()
            .map_or(0.0, |sequence| sequence.width)
            + self
                .timeline
                .as_ref()
                .map_or(0.0, |timeline| timeline.width)
            + self.graph_width
    }

    fn graph_top(&self) -> f32 {
        if self.sequence.is_some() {
            0.0
        } else {
            panes::COMMAND_HEIGHT
        }
    }

    fn legend(&self, pen: &Pen) -> Paragraph {
        let mut legend = graph::legend(&self.graphs, pen.language);
        legend.extend(self.sequence.iter().flat_map(Sequence::legend));
        legend.extend(
            self.timeline
                .iter()
                .flat_map(|timeline| timeline.legend.clone()),
        );
        captions::legend(pen, &legend, self.width())
    }

    fn stage_height(&self) -> f32 {
        if let Some(timeline) = &self.timeline {
            return timeline.height;
        }
        let least = if self.sequence.is_some() {
            360.0
        } else {
            160.0
        };
        let tallest = self
            .graphs
            .iter()
            .map(|graph| graph.height)
            .fold(least, f32::max);
        self.graph_top() + tallest.min(560.0).ceil()
    }

    /// Long enough to read the sentence, in milliseconds, if the frame brings a new one.
    fn dwell(&self, frame: usize, language: Language) -> u32 {
        if frame > 0 && self.positions[frame - 1] == self.positions[frame] {
            return 0;
        }
        self.reel
            .reading_milliseconds(language, self.reel.messages[self.positions[frame]])
    }

    /// How much there is to see in a frame.
    fn interest(&self, frame: usize) -> usize {
        let live = |graph: &Graph| {
            graph
                .cards
                .iter()
                .filter(|card| card.tone != Tone::Gone)
                .count()
        };
        self.graphs.get(frame).map_or(0, live)
    }

    fn stage(&self, pen: &Pen, clock: &mut Clock, height: f32) -> String {
        let (mut drawn, x) = (String::new(), self.width() - self.graph_width);
        drawn += &match (&self.sequence, &self.timeline) {
            (Some(layout), _) => panes::sequence(pen, clock, layout, &self.positions, height),
            (_, Some(layout)) => panes::timeline(pen, clock, self.reel, layout, &self.positions),
            _ => panes::commands(pen, clock, self.reel, &self.positions, self.graph_width),
        };
        if !self.graphs.is_empty() {
            let at = rect(
                x,
                self.graph_top(),
                self.graph_width,
                height - self.graph_top(),
            );
            drawn += &panes::owners(pen, clock, self.reel, &self.positions, &self.graphs, at);
        }
        if self.sequence.is_some() && !self.graphs.is_empty() {
            drawn += &pen.line(&format!("M{} 0V{height}", x - 0.5), LINE, "");
        }
        drawn
    }

    fn narration(&self, pen: &Pen, clock: &mut Clock) -> Paragraph {
        let (size, mut height) = (if self.width() < 500.0 { 13.0 } else { 15.0 }, 0.0_f32);
        let sentence = |position: &usize| {
            let paragraph = captions::narration(pen, self.reel, *position, size, self.width());
            height = height.max(paragraph.height);
            paragraph.markup
        };
        let sentences: Vec<String> = self.positions.iter().map(sentence).collect();
        Paragraph {
            markup: clock.alternating(&sentences, CUT),
            height,
        }
    }
}

/// Without a view, one run has its sequence beside its graph, and variants have their graphs side by side.
pub fn animated_svg(reels: &[Rc<Reel>], language: Language, options: Options) -> String {
    let (pen, lockstep) = (
        Pen::new(language, options.theme),
        Lockstep::new(reels.to_vec()),
    );
    let (all, frames) = (lockstep.length(), lockstep.length().min(MOST_FRAMES));
    let view = options.view.or((reels.len() > 1).then_some(View::Owners));
    let column = |reel: usize| {
        let positions = (0..frames)
            .map(|moment| lockstep.position(reel, moment))
            .collect();
        Column::new(&reels[reel], positions, language, view, reels.len())
    };
    let columns: Vec<Column> = (0..reels.len()).map(column).collect();
    let mut clock = clock_for(&columns, frames, language);

    let (mut content, width, height) = side_by_side(&pen, &mut clock, reels, &columns);
    content += &moved(0.0, height, &progress(&pen, &mut clock, width, all));

    let mut notes = captions::notices(reels, language);
    notes.extend(captions::left_out(language, frames, all));
    let (notes, title) = (
        captions::footnotes(&pen, &notes, width),
        captions::title(reels, language),
    );
    content += &(moved(0.0, height + PROGRESS_HEIGHT, &notes.markup)
        + &captions::title_bar(&pen, title, width));
    pen.document(
        (width, height + PROGRESS_HEIGHT + notes.height),
        title,
        &content,
        &clock.styles(),
    )
}

/// Each variant's title, stage and narration, and the width and height of them all.
fn side_by_side(
    pen: &Pen,
    clock: &mut Clock,
    reels: &[Rc<Reel>],
    columns: &[Column],
) -> (String, f32, f32) {
    let stage_top = TITLE_HEIGHT
        + if reels.len() > 1 {
            VARIANT_TITLE_HEIGHT
        } else {
            0.0
        };
    let stage_height = columns.iter().map(Column::stage_height).fold(0.0, f32::max);
    let legends: Vec<Paragraph> = columns.iter().map(|column| column.legend(pen)).collect();
    let stage_bottom =
        stage_top + stage_height + legends.iter().map(|it| it.height).fold(0.0, f32::max);
    let (mut content, mut rules, mut width, mut height) =
        (String::new(), String::new(), 0.0, stage_bottom);
    for (column, legend) in columns.iter().zip(legends) {
        if let Some(title) = captions::variant_title(reels, column.reel, pen.language) {
            content += &moved(
                width,
                TITLE_HEIGHT,
                &captions::heading(pen, title, column.width()),
            );
        }
        let narration = column.narration(pen, clock);
        content += &moved(width, stage_top, &column.stage(pen, clock, stage_height));
        content += &moved(width, stage_top + stage_height, &legend.markup);
        content += &moved(width, stage_bottom + 12.0, &narration.markup);
        if width > 0.0 {
            rules += &format!("M{} {TITLE_HEIGHT}V{stage_bottom}", width - 0.5);
        }
        width += column.width();
        height = height.max(stage_bottom + 12.0 + narration.height);
    }
    content += &pen.line(
        &format!("{rules}M1 {}H{}", stage_bottom + 0.5, width - 1.0),
        LINE,
        "",
    );
    (content, width, height)
}

fn clock_for(columns: &[Column], frames: usize, language: Language) -> Clock {
    let duration = |frame: usize| {
        let reading = columns
            .iter()
            .map(|column| column.dwell(frame, language))
            .fold(2 * GLIDE, u32::max);
        reading
            + if frame + 1 == frames {
                CLOSING_PAUSE
            } else {
                0
            }
    };
    let fullest = (0..frames).max_by_key(|frame| {
        columns
            .iter()
            .map(|column| column.interest(*frame))
            .sum::<usize>()
    });
    Clock::new(
        &(0..frames).map(duration).collect::<Vec<_>>(),
        fullest.unwrap_or_default(),
    )
}

fn progress(pen: &Pen, clock: &mut Clock, width: f32, all: usize) -> String {
    let (font, frames) = (Font::Sans(12.0), clock.frames());
    let track = rect(
        0.0,
        0.0,
        width - 2.0 * MARGIN - font.width(&format!("{frames} / {all}")) - 12.0,
        4.0,
    );
    let done = |frame: usize| Pose {
        scale: ((frame + 1) as f32 / frames as f32, 1.0),
        ..Pose::at(0.0, 0.0)
    };
    let bar = pen.rectangle(track, 2.0, LINE, None, "")
        + &clock.posed(&done, GLIDE, &pen.rectangle(track, 2.0, ACCENT, None, ""));
    let count = |number| {
        pen.text(
            (width - MARGIN, 18.0),
            font,
            MUTED,
            RIGHT_ALIGNED,
            &format!("{number} / {all}"),
        )
    };
    moved(MARGIN, 12.0, &bar)
        + &clock.alternating(&(1..=frames).map(count).collect::<Vec<_>>(), CUT)
}
