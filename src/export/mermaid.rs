//! A run as a Mermaid `sequenceDiagram`.

use std::ops::Range;
use std::rc::Rc;

use super::captions;
use super::pen::printable;
use super::sections::{Section, sections};
use crate::base::Language;
use crate::diagram::sequence::{Arrow, Figure, Sequence};
use crate::diagram::{Font, Reel};
use crate::explain;
use crate::trace::{Actor, What};

/// Mermaid refuses more than 50,000 characters. This leaves room to say what is left out.
const MOST_BYTES: usize = 48_000;
/// What labels are shortened to and notes are wrapped at, in the page's pixels.
const WIDTH: f32 = 640.0;
const PROSE: Font = Font::Sans(12.0);

/// Variants are the branches of an `alt`.
pub fn mermaid(reels: &[Rc<Reel>], language: Language) -> String {
    let participants = Participants::of(reels);
    let mut text = format!(
        "sequenceDiagram\n    title {}\n",
        line(captions::title(reels, language))
    );
    for (actor, id) in &participants.0 {
        text += &format!(
            "    participant {id} as {}\n",
            line(&explain::actor_name(language, *actor))
        );
    }
    let notices: String = captions::notices(reels, language)
        .iter()
        .map(|note| participants.remark(note))
        .collect();
    let (sections, mut keyword) = (sections(reels, language), "alt");
    for (
        number,
        Section {
            reel,
            title,
            positions,
        },
    ) in sections.iter().enumerate()
    {
        if let Some(title) = title {
            text += &format!("    {keyword} {}\n", line(title));
            keyword = "else";
        }
        let layout = Sequence::new(Rc::clone(reel), language, WIDTH);
        let limit = MOST_BYTES.saturating_sub(notices.len()) * (number + 1) / sections.len();
        participants.add_rows(&mut text, &layout, positions.clone(), limit);
    }
    text + if reels.len() > 1 { "    end\n" } else { "" } + &notices
}

/// The participants in lane order, each with its identifier.
struct Participants(Vec<(Actor, String)>);

impl Participants {
    fn of(reels: &[Rc<Reel>]) -> Self {
        let mut participants: Vec<(Actor, String)> = Vec::new();
        for actor in reels.iter().flat_map(|reel| &reel.lanes) {
            if let Err(at) = participants.binary_search_by_key(actor, |(known, _)| *known) {
                let [.., short] = explain::lane_names(Language::English, *actor);
                let id = short.concat().replace(' ', "");
                let is_taken = participants.iter().any(|(_, known)| *known == id);
                participants.insert(
                    at,
                    (
                        *actor,
                        if is_taken {
                            format!("{id}{}", participants.len())
                        } else {
                            id
                        },
                    ),
                );
            }
        }
        Self(participants)
    }

    fn id(&self, actor: Actor) -> &str {
        self.0
            .iter()
            .find(|(known, _)| *known == actor)
            .map_or("", |(_, id)| id)
    }

    fn across(&self, lines: &[String]) -> String {
        let lines: Vec<String> = lines.iter().map(|it| escape(it)).collect();
        let last = self.0.last().map_or("", |(_, id)| id);
        format!(
            "    Note over {},{last}: {}\n",
            self.0.first().map_or("", |(_, id)| id),
            lines.join("<br/>")
        )
    }

    fn remark(&self, text: &str) -> String {
        self.across(&PROSE.wrap(text, WIDTH, 5))
    }

    /// As many as keep the text under `limit` bytes, and a remark if that is not all.
    fn add_rows(
        &self,
        text: &mut String,
        layout: &Sequence,
        positions: Range<usize>,
        limit: usize,
    ) {
        let mut shown = 0;
        for row in positions.clone().map(|position| self.row(layout, position)) {
            if text.len() + row.len() >= limit {
                break;
            }
            *text += &row;
            shown += 1;
        }
        text.extend(
            captions::left_out(layout.language, shown, positions.len())
                .map(|note| self.remark(&note)),
        );
    }

    fn row(&self, layout: &Sequence, position: usize) -> String {
        let reel = &layout.reel;
        let own = self.id(reel.entry(reel.messages[position]).actor);
        let server = self.id(Actor::ApiServer);
        match layout.figure(position) {
            Figure::Command(command) => {
                let narration = match reel.entry(reel.messages[position]).what {
                    What::Command(step) => reel.played.scenario.steps[step]
                        .narration
                        .text(layout.language),
                    _ => "",
                };
                let prose = if narration.is_empty() {
                    Vec::new()
                } else {
                    PROSE.wrap(narration, WIDTH, 5)
                };
                self.across(&[prose, command].concat())
            }
            Figure::Output { lines, .. } if lines.is_empty() => String::new(),
            Figure::Output { lines, .. } => self.across(&lines),
            Figure::Pill(_, text) => format!("    Note over {own}: {}\n", escape(&text)),
            Figure::Arrow(Arrow::Request, label) => {
                format!("    {own}->>{server}: {}\n", escape(&label))
            }
            Figure::Arrow(Arrow::Refusal, label) => {
                format!("    {server}--x{own}: {}\n", escape(&label))
            }
            Figure::Arrow(Arrow::FromServer, label) => {
                format!("    {server}-->>{own}: {}\n", escape(&label))
            }
        }
    }
}

fn line(text: &str) -> String {
    escape(&PROSE.clip(text, WIDTH))
}

/// Whatever Mermaid, or Markdown around it, would read as syntax becomes an entity such as `#59;`.
fn escape(text: &str) -> String {
    let (text, mut escaped) = (text.trim(), String::new());
    for (at, character) in text.char_indices() {
        let rest = &text[at..];
        let is_syntax = match character {
            // Mermaid marks entities with the last two while it parses.
            '#' | ';' | '<' | '>' | '&' | '`' | 'ﬂ' | '¶' => true,
            // Comments and directives, formulas, and a participant's settings.
            '%' | '$' | '@' => rest[1..].starts_with([character, '{']),
            '\\' => rest[1..].starts_with('n'),
            ':' => at == 0 || text[..at].to_ascii_lowercase().ends_with("wrap"),
            // It takes a line with one of these words for a style, and drops the last semicolon.
            _ => rest.starts_with("style") || rest.starts_with("classDef"),
        };
        match is_syntax {
            true => escaped += &format!("#{};", u32::from(character)),
            false => escaped.push(printable(character)),
        }
    }
    if escaped.trim().is_empty() {
        "#160;".into()
    } else {
        escaped
    }
}
