//! The words around a picture: its title, narration and footnotes.

use std::rc::Rc;

use super::palette::{BUSY, Colour, LINE, MUTED, TEXT};
use super::pen::{Pen, RIGHT_ALIGNED, escape, moved};
use crate::base::Language;
use crate::diagram::shape::Legend;
use crate::diagram::{Font, Reel};
use crate::explain::{self, tr};
use crate::trace::What;

pub const MARGIN: f32 = 14.0;
pub const TITLE_HEIGHT: f32 = 40.0;
const TITLE: Font = Font::Bold(13.5);
const FOOTNOTE: Font = Font::Sans(12.0);
const MOST_NOTICES: usize = 4;

pub fn title(reels: &[Rc<Reel>], language: Language) -> &str {
    let given = reels
        .first()
        .map(|reel| reel.played.scenario.title.text(language));
    given
        .filter(|title| !title.is_empty())
        .unwrap_or("kubereel")
}

/// None unless the reel is one of several.
pub fn variant_title<'a>(
    reels: &[Rc<Reel>],
    reel: &'a Reel,
    language: Language,
) -> Option<&'a str> {
    (reels.len() > 1).then(|| reel.played.scenario.variant.text(language))
}

pub fn title_bar(pen: &Pen, title: &str, width: f32) -> String {
    let maker = if title == "kubereel" { "" } else { "kubereel" };
    heading(pen, title, width - 70.0)
        + &pen.text(
            (width - MARGIN, 25.0),
            FOOTNOTE,
            MUTED,
            RIGHT_ALIGNED,
            maker,
        )
        + &pen.line(
            &format!("M1 {}H{}", TITLE_HEIGHT - 0.5, width - 1.0),
            LINE,
            "",
        )
}

pub fn heading(pen: &Pen, text: &str, width: f32) -> String {
    pen.text(
        (MARGIN, 25.0),
        TITLE,
        TEXT,
        "",
        &TITLE.clip(text, width - 2.0 * MARGIN),
    )
}

/// Lines of text from the origin down.
#[derive(Default)]
pub struct Paragraph {
    pub markup: String,
    pub height: f32,
}

/// The sentence for a message, with the speaker's name in its colour.
pub fn narration(pen: &Pen, reel: &Reel, position: usize, size: f32, width: f32) -> Paragraph {
    let Some(&message) = reel.messages.get(position) else {
        return Paragraph::default();
    };
    let (sentence, speaker) = (reel.sentence(pen.language, message), reel.speaker(message));
    let name = explain::actor_name(pen.language, speaker);
    // Once only, and never in a command's narration, which is its author's.
    let mut may_stress = !matches!(reel.entry(message).what, What::Command(_));
    let (font, mut paragraph) = (Font::Sans(size), Paragraph::default());
    for line in font.wrap(&sentence, width - 2.0 * MARGIN - 8.0, 6) {
        let markup = match line.split_once(&name).filter(|_| may_stress) {
            Some((before, after)) => {
                may_stress = false;
                let paint = pen.paint(Some(Colour::of(speaker)), None);
                format!(
                    "{}<tspan font-weight=\"600\"{paint}>{}</tspan>{}",
                    escape(before),
                    escape(&name),
                    escape(after)
                )
            }
            None => escape(&line),
        };
        let baseline = (MARGIN, paragraph.height + size);
        paragraph.markup +=
            &pen.marked_up_text(baseline, font, &pen.paint(Some(TEXT), None), &markup);
        paragraph.height += (size * 1.45).round();
    }
    paragraph
}

pub fn left_out(language: Language, shown: usize, all: usize) -> Option<String> {
    (shown < all).then(|| {
        tr!(
            language,
            "Only the first {shown} of {all} messages are shown.",
            "共 {all} 条消息，这里只显示前 {shown} 条。"
        )
    })
}

/// What the page would say beside the picture, such as what is not modelled or which limit ended the run.
pub fn notices(reels: &[Rc<Reel>], language: Language) -> Vec<String> {
    let mut lines = Vec::from_iter(
        reels
            .iter()
            .any(|reel| reel.frame.is_some())
            .then(|| explain::filtered(language)),
    );
    for notice in reels.iter().flat_map(|reel| reel.played.notices()) {
        let text = explain::describe_note(language, &notice.note);
        let line = tr!(language, "Note: {text}", "注意：{text}");
        if lines.contains(&line) {
            continue;
        } else if lines.len() == MOST_NOTICES {
            lines.push(tr!(
                language,
                "The transcript has more notes.",
                "其余提示见文字记录。"
            ));
            break;
        }
        lines.push(line);
    }
    lines
}

pub fn footnotes(pen: &Pen, notes: &[String], width: f32) -> Paragraph {
    let mut paragraph = Paragraph::default();
    for line in notes
        .iter()
        .flat_map(|note| FOOTNOTE.wrap(note, width - 2.0 * MARGIN, 4))
    {
        paragraph.markup += &pen.text((MARGIN, paragraph.height + 13.0), FOOTNOTE, BUSY, "", &line);
        paragraph.height += 17.0;
    }
    paragraph.height += if notes.is_empty() { 0.0 } else { 10.0 };
    paragraph
}

pub fn legend(pen: &Pen, legend: &Legend, width: f32) -> Paragraph {
    const LEGEND: Font = Font::Sans(11.0);
    const LINE_HEIGHT: f32 = 18.0;
    let (mut paragraph, mut x) = (Paragraph::default(), f32::MAX);
    for (sample, meaning) in legend {
        let indent = if sample.is_some() { 25.0 } else { 0.0 };
        if x + indent + LEGEND.width(meaning) > width - MARGIN {
            x = MARGIN;
            paragraph.height += LINE_HEIGHT;
        }
        let item =
            pen.shapes(sample.as_slice()) + &pen.text((indent, 9.0), LEGEND, MUTED, "", meaning);
        paragraph.markup += &moved(x, paragraph.height - 12.0, &item);
        x += indent + LEGEND.width(meaning) + 12.0;
    }
    paragraph.height += 8.0;
    paragraph
}
