//! The trace in English and Chinese. Each function matches exhaustively, so nothing can go untranslated.

mod actors;
mod decisions;
mod diagnosis;
mod edits;
mod effects;
mod families;
mod notices;
mod requests;
mod snapshot;

pub use actors::{actor_name, lane_names};
pub use decisions::{decision_label, decision_sentence};
pub use diagnosis::answer;
pub use notices::{describe, describe_note};
pub use requests::*;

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

/// `1 Pod`, `2 Pods`.
fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With a real minus sign.
fn signed(number: i64) -> String {
    number.to_string().replace('-', "−")
}

/// Makes a sentence of a draft: a capital in English; in Chinese, one space between Han and Latin, and no other.
pub fn polish(draft: &str) -> String {
    let is_han = |character: char| ('\u{4e00}'..='\u{9fff}').contains(&character);
    let is_wide = |character: char| character >= '\u{3000}';
    let characters: Vec<char> = draft.chars().collect();
    let mut sentence = String::new();
    for (position, &character) in characters.iter().enumerate() {
        let (before, after) =
            (sentence.chars().next_back().unwrap_or(' '), characters.get(position + 1).copied().unwrap_or(' '));
        if character == ' '
            && (is_wide(before) && is_wide(after) || [before, after].iter().any(|it| is_wide(*it) && !is_han(*it)))
        {
            continue;
        } else if is_han(before) && character.is_ascii_alphanumeric()
            || before.is_ascii_alphanumeric() && is_han(character)
        {
            sentence.push(' ');
        }
        sentence.push(character);
    }
    match sentence.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => sentence,
    }
}
