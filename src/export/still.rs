//! A standalone SVG: the whole sequence, the timeline, or the ownership graph at one moment.

use std::rc::Rc;

use super::captions::{self, TITLE_HEIGHT};
use super::palette::LINE;
use super::pen::{Pen, moved, window};
use super::sections::{Section, sections};
use super::{Options, View, graph};
use crate::base::Language;
use crate::diagram::graph::{Graph, legend};
use crate::diagram::sequence::{HEADER_HEIGHT, Sequence};
use crate::diagram::shape::{Legend, rect};
use crate::diagram::timeline::Timeline;
use crate::diagram::{Lockstep, Reel};
use crate::trace::What;

/// Every browser can still turn this into a PNG.
const TALLEST: f32 = 15_000.0;
const SCREENFUL: f32 = 700.0;
const TIMELINE_WIDTH: f32 = 760.0;
const NARRATION_SIZE: f32 = 13.5;
const VARIANT_TITLE_HEIGHT: f32 = 32.0;

/// Parts, one below the other.
struct Sheet {
    markup: String,
    width: f32,
    height: f32,
}

impl Sheet {
    fn under_title(width: f32) -> Self {
        Self {
            markup: String::new(),
            width,
            height: TITLE_HEIGHT,
        }
    }

    fn add(&mut self, markup: &str, height: f32) {
        if !markup.is_empty() {
            self.markup += &moved(0.0, self.height, markup);
            self.height += height;
        }
    }

    fn add_legend(&mut self, pen: &Pen, legend: &Legend) {
        let legend = captions::legend(pen, legend, self.width);
        self.add(&legend.markup, legend.height);
    }

    fn add_notes(&mut self, pen: &Pen, notes: &[String]) {
        let notes = captions::footnotes(pen, notes, self.width);
        self.add(&notes.markup, notes.height);
    }
}

pub fn svg(reels: &[Rc<Reel>], language: Language, options: Options) -> String {
    let pen = Pen::new(language, options.theme);
    let mut sheet = match options.view.unwrap_or(View::Sequence) {
        View::Sequence => sequences(&pen, reels),
        View::Owners => graphs(&pen, reels, options.position),
        View::Timeline => timelines(&pen, reels, options.position),
    };
    sheet.add_notes(&pen, &captions::notices(reels, language));
    let title = captions::title(reels, language);
    let content = captions::title_bar(&pen, title, sheet.width) + &sheet.markup;
    pen.document((sheet.width, sheet.height), title, &content, "")
}

fn sequences(pen: &Pen, reels: &[Rc<Reel>]) -> Sheet {
    let width = reels
        .iter()
        .map(|reel| reel.lanes.len() as f32 * 100.0)
        .fold(720.0, f32::max);
    let sections = sections(reels, pen.language);
    let (mut sheet, room) = (Sheet::under_title(width), TALLEST / sections.len() as f32);
    for Section {
        reel,
        title,
        positions,
    } in sections
    {
        let layout = Sequence::new(reel.clone(), pen.language, width);
        sheet.width = sheet.width.max(layout.width);
        if let Some(title) = title {
            let rule = pen.line(&format!("M1 -0.5H{}", width - 1.0), LINE, "");
            sheet.add(
                &(rule + &captions::heading(pen, title, width)),
                VARIANT_TITLE_HEIGHT,
            );
        }
        let heads = pen.shapes(&layout.heads());
        sheet.add(
            &(pen.shape(&layout.header_lifelines()) + &heads),
            HEADER_HEIGHT,
        );
        let (top, mut shown) = (sheet.height, positions.start);
        while shown < positions.end && sheet.height < top + room {
            add_row(pen, &mut sheet, &layout, shown);
            shown += 1;
        }
        if sheet.height > top + SCREENFUL {
            // Too long to see at once, so the names stand at its foot too.
            let lifelines = pen.shape(&layout.lifelines(0.0, HEADER_HEIGHT / 2.0));
            sheet.add(&(lifelines + &heads), HEADER_HEIGHT - 8.0);
        }
        sheet.height += 12.0;
        sheet.add_legend(pen, &layout.legend());
        sheet.add_notes(
            pen,
            captions::left_out(pen.language, shown - positions.start, positions.len()).as_slice(),
        );
    }
    sheet
}

/// A command comes with what its author says of it, since no player is there to say it.
fn add_row(pen: &Pen, sheet: &mut Sheet, layout: &Sequence, position: usize) {
    let (reel, row) = (&layout.reel, layout.row(position));
    let mut top = 0.0;
    if let What::Command(step) = reel.entry(reel.messages[position]).what
        && !reel.played.scenario.steps[step]
            .narration
            .text(pen.language)
            .is_empty()
    {
        let narration = captions::narration(pen, reel, position, NARRATION_SIZE, layout.width);
        sheet.height += 12.0;
        sheet.add(&narration.markup, narration.height - 2.0);
        top = 14.0;
    }
    let lifelines = pen.shape(&layout.lifelines(top, row.height));
    sheet.add(&(lifelines + &pen.shapes(&row.shapes)), row.height);
}

/// Variants stand side by side, each above the sentence for that moment.
fn graphs(pen: &Pen, reels: &[Rc<Reel>], position: Option<usize>) -> Sheet {
    let lockstep = Lockstep::new(reels.to_vec());
    let moment = position.unwrap_or(usize::MAX).min(lockstep.length() - 1);
    let positions: Vec<usize> = (0..reels.len())
        .map(|reel| lockstep.position(reel, moment))
        .collect();
    let width = (640.0 / reels.len() as f32).max(280.0).round();
    let layouts: Vec<Graph> = reels
        .iter()
        .zip(&positions)
        .map(|(reel, at)| Graph::at(reel, *at, pen.language, width))
        .collect();
    let tallest = layouts
        .iter()
        .map(|layout| layout.height)
        .fold(80.0, f32::max);
    let (mut sheet, mut dividers) = (Sheet::under_title(0.0), Vec::new());
    for ((reel, position), layout) in reels.iter().zip(positions).zip(&layouts) {
        let mut column = Sheet::under_title(layout.width.ceil());
        if let Some(title) = captions::variant_title(reels, reel, pen.language) {
            column.add(
                &captions::heading(pen, title, column.width),
                VARIANT_TITLE_HEIGHT - 4.0,
            );
        }
        column.height += 4.0;
        column.add(&graph::whole(pen, layout), tallest);
        column.add_legend(pen, &legend(std::slice::from_ref(layout), pen.language));
        let narration = captions::narration(pen, reel, position, NARRATION_SIZE, column.width);
        column.add(&narration.markup, narration.height + 12.0);
        if sheet.width > 0.0 {
            dividers.push(sheet.width + 0.5);
        }
        sheet.markup += &moved(sheet.width, 0.0, &column.markup);
        sheet.width += column.width;
        sheet.height = sheet.height.max(column.height);
    }
    for x in dividers {
        sheet.markup += &pen.line(
            &format!("M{x} {TITLE_HEIGHT}V{}", sheet.height - 1.0),
            LINE,
            "",
        );
    }
    sheet
}

/// Variants stand one below the other. Only a moment that is asked for gets a playhead.
fn timelines(pen: &Pen, reels: &[Rc<Reel>], moment: Option<usize>) -> Sheet {
    let (mut sheet, lockstep) = (
        Sheet::under_title(TIMELINE_WIDTH),
        Lockstep::new(reels.to_vec()),
    );
    let mut legend = Legend::new();
    for (variant, reel) in reels.iter().enumerate() {
        if let Some(title) = captions::variant_title(reels, reel, pen.language) {
            sheet.add(
                &captions::heading(pen, title, sheet.width),
                VARIANT_TITLE_HEIGHT - 4.0,
            );
        }
        let layout = Timeline::new(reel, pen.language, sheet.width, 0.0);
        let mut drawn = pen.shapes(&layout.shapes);
        if let Some(moment) = moment.filter(|moment| moment + 1 < lockstep.length()) {
            let x = layout.x_at(reel, lockstep.position(variant, moment));
            drawn += &moved(x, 0.0, &pen.shapes(&layout.playhead()));
        }
        sheet.add(
            &window(rect(0.0, 0.0, sheet.width - 1.0, layout.height), &drawn),
            layout.height,
        );
        for item in layout.legend {
            if !legend.contains(&item) {
                legend.push(item);
            }
        }
    }
    sheet.add_legend(pen, &legend);
    sheet
}
