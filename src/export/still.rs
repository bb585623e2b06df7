//! A standalone SVG: the whole sequence, or the ownership graph at one moment.

use std::rc::Rc;

use super::captions::{self, TITLE_HEIGHT};
use super::palette::LINE;
use super::pen::{Pen, moved};
use super::sections::{Section, sections};
use super::{Options, View, graph, sequence};
use crate::base::Language;
use crate::diagram::graph::Graph;
use crate::diagram::sequence::{HEADER_HEIGHT, Sequence};
use crate::diagram::{Reel, Timeline};
use crate::trace::What;

/// Every browser can still turn this into a PNG.
const TALLEST: f32 = 15_000.0;
const SCREENFUL: f32 = 700.0;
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
        sheet.add(&sequence::lanes(pen, &layout), HEADER_HEIGHT);
        let (top, mut shown) = (sheet.height, positions.start);
        while shown < positions.end && sheet.height < top + room {
            add_row(pen, &mut sheet, &layout, shown);
            shown += 1;
        }
        if sheet.height > top + SCREENFUL {
            sheet.add(&sequence::lanes_again(pen, &layout), HEADER_HEIGHT - 8.0);
        }
        sheet.height += 12.0;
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
    let lifelines = sequence::lifelines(pen, layout, top, row.height);
    sheet.add(
        &(lifelines + &sequence::row(pen, layout, &row, position)),
        row.height,
    );
}

/// Variants stand side by side, each above the sentence for that moment.
fn graphs(pen: &Pen, reels: &[Rc<Reel>], position: Option<usize>) -> Sheet {
    let timeline = Timeline::new(reels.to_vec());
    let moment = position.unwrap_or(usize::MAX).min(timeline.length() - 1);
    let positions: Vec<usize> = (0..reels.len())
        .map(|reel| timeline.position(reel, moment))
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
        column.add(&whole_graph(pen, layout), tallest);
        column.add(&graph::legend(pen, std::slice::from_ref(layout)), 0.0);
        column.height += graph::LEGEND_HEIGHT + 4.0;
        let narration = captions::narration(pen, reel, position, NARRATION_SIZE, column.width);
        column.add(&narration.markup, narration.height + 12.0);
        dividers.extend((sheet.width > 0.0).then_some(sheet.width + 0.5));
        sheet.markup += &moved(sheet.width, 0.0, &column.markup);
        (sheet.width, sheet.height) = (sheet.width + column.width, sheet.height.max(column.height));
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

fn whole_graph(pen: &Pen, layout: &Graph) -> String {
    if layout.cards.is_empty() {
        return graph::placeholder(pen, layout.width, 50.0);
    }
    let edges = layout
        .edges
        .iter()
        .map(|edge| graph::edge(pen, edge.tie, &edge.path));
    let cards = layout.cards.iter().map(|card| {
        moved(
            card.at.x.round(),
            card.at.y.round(),
            &graph::card(pen, card),
        )
    });
    edges.chain(cards).collect()
}
