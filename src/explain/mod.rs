//! The trace in English and Chinese. Each function matches exhaustively, so nothing can go untranslated.

mod actors;
mod brought;
mod decisions;
mod diagnosis;
mod edits;
mod effects;
mod families;
mod gist;
mod limits;
mod notices;
mod requests;
mod snapshot;
mod terminal;

pub use actors::{actor_name, lane_names};
pub use decisions::{decision_label, decision_sentence};
pub use diagnosis::{Remark, answer};
pub use effects::in_brief as effect_label;
pub use gist::gist;
pub use notices::{describe, describe_note};
pub use requests::*;
pub use terminal::{on_one_line, printable};

/// Formats the first text in English and the second in Chinese.
macro_rules! tr {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::base::Language::English => format!($english),
            $crate::base::Language::Chinese => format!($chinese),
        }
    };
}

pub(crate) use tr;

/// What a figure says of itself when it is framed.
pub fn filtered(language: crate::base::Language) -> String {
    tr!(
        language,
        "This figure shows a part of the run.",
        "这张图只显示了整个过程的一部分。"
    )
}

/// `1 Pod`, `2 Pods`.
fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Makes a sentence of a draft: a capital in English; in Chinese, one space between Han and Latin, and no other.
fn polish(draft: &str) -> String {
    let mut characters = draft.chars().peekable();
    let mut sentence = String::new();
    while let Some(character) = characters.next() {
        let (before, after) = (
            sentence.chars().next_back().unwrap_or(' '),
            characters.peek().copied().unwrap_or(' '),
        );
        if character == ' ' && takes_no_space(before, after) {
            continue;
        } else if needs_space(before, character) {
            sentence.push(' ');
        }
        sentence.push(character);
    }
    match sentence.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => sentence,
    }
}

fn is_han(character: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&character)
}

fn needs_space(before: char, after: char) -> bool {
    is_han(before) && after.is_ascii_alphanumeric()
        || before.is_ascii_alphanumeric() && is_han(after)
}

fn takes_no_space(before: char, after: char) -> bool {
    let is_wide_punctuation = |character: char| character >= '\u{3000}' && !is_han(character);
    is_han(before) && is_han(after) || is_wide_punctuation(before) || is_wide_punctuation(after)
}
