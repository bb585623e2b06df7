//! Recognises the usual reasons why pasted text is not a manifest. Asked only once reading it has failed.

use serde::{Deserialize, Serialize};

use super::{Position, without_byte_order_mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mistake {
    Tab,
    /// A space that is not U+0020, or a character of no width.
    OddSpace(char),
    FullWidthColon,
    CurlyQuote,
    /// An en dash or a bullet where a list needs `-`.
    OddDash(char),
    MarkdownFence,
    HelmTemplate,
    /// A value that begins with another program's template, such as Prometheus's `{{ $labels.pod }}`.
    UnquotedBraces,
    ShellCommand,
    MissingSpaceAfterColon,
    ConflictMarker,
}

/// What only Helm's templates speak of.
const HELM_WORDS: [&str; 7] = [
    ".Values",
    ".Release",
    ".Chart",
    ".Capabilities",
    "include \"",
    "toYaml",
    "nindent",
];
const ALERT_WORDS: [&str; 6] = [
    "$labels",
    "$value",
    "$external",
    ".Labels",
    ".Value",
    ".Annotations",
];

/// The first mistake outside comments and block scalars.
pub fn find_mistake(text: &str) -> Option<(Position, Mistake)> {
    let mut block_parent: Option<usize> = None;
    // The column of the key whose value may go on in the lines below.
    let mut value_parent: Option<usize> = None;
    for (number, line) in without_byte_order_mark(text).lines().enumerate() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if line.trim().is_empty() || block_parent.is_some_and(|parent| indent > parent) {
            continue;
        }
        let code = if line[indent..].starts_with('#') {
            ""
        } else {
            line.split(" #").next().unwrap_or(line)
        };
        let header = code.trim_end().trim_end_matches(['-', '+']);
        block_parent = (header.ends_with(" |") || header.ends_with(" >")).then_some(indent);
        if value_parent.is_none_or(|parent| indent <= parent) {
            let entry = code.trim_start_matches([' ', '-']);
            value_parent = entry
                .trim_end()
                .contains(": ")
                .then_some(code.len() - entry.len());
        } else if code.contains("{{") && !mentions(code, &HELM_WORDS) {
            continue;
        }
        if let Some((offset, mistake)) = in_line(code) {
            return Some((
                Position {
                    line: number + 1,
                    column: line[..offset].chars().count() + 1,
                },
                mistake,
            ));
        }
    }
    None
}

fn mentions(line: &str, words: &[&str]) -> bool {
    words.iter().any(|word| line.contains(word))
}

fn in_line(line: &str) -> Option<(usize, Mistake)> {
    let body = line.trim_start_matches([' ', '-']);
    let start = line.len() - body.len();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| body.starts_with(prefix));
    if starts(&["```", "~~~"]) {
        return Some((start, Mistake::MarkdownFence));
    }
    if starts(&["<<<<<<< ", ">>>>>>> "]) {
        return Some((start, Mistake::ConflictMarker));
    }
    if start == 0 && starts(&["$ ", "kubectl ", "cat <<", "cat >"]) {
        return Some((0, Mistake::ShellCommand));
    }
    let (key, value) = body.split_once(": ").unwrap_or((body, ""));
    let value_start = line.len() - value.trim_start().len();
    let quoted = |text: &str| text.trim_start().starts_with(['"', '\'']);
    if let Some(offset) = line.find("{{") {
        // Within a value, braces are only text.
        let begins_a_node = offset == start || offset == value_start && !quoted(key);
        if mentions(line, &HELM_WORDS) || begins_a_node && !mentions(line, &ALERT_WORDS) {
            return Some((offset, Mistake::HelmTemplate));
        } else if begins_a_node {
            return Some((offset, Mistake::UnquotedBraces));
        }
    }
    if quoted(key) {
        return None;
    }
    let list_item = line[..start].contains('-');
    for (offset, character) in key.char_indices() {
        let mistake = match character {
            '\t' if offset == 0 => Mistake::Tab,
            '\u{a0}'
            | '\u{2000}'..='\u{200d}'
            | '\u{202f}'
            | '\u{2060}'
            | '\u{3000}'
            | '\u{feff}' => Mistake::OddSpace(character),
            '：' if key[..offset].is_ascii() => Mistake::FullWidthColon,
            '–' | '—' | '•' | '－' | '−' if offset == 0 => Mistake::OddDash(character),
            ':' if !list_item
                && key[..offset].chars().all(|c| c.is_ascii_alphabetic())
                && key[offset + 1..]
                    .starts_with(|c: char| c.is_ascii_alphanumeric() || c == '"') =>
            {
                Mistake::MissingSpaceAfterColon
            }
            _ => continue,
        };
        return Some((start + offset, mistake));
    }
    let curly = |text: &str| {
        text.trim_start()
            .trim_start_matches('[')
            .starts_with(['“', '”', '‘', '’'])
    };
    match value.trim_start_matches(' ').chars().next() {
        _ if curly(key) => Some((start, Mistake::CurlyQuote)),
        _ if curly(value) => Some((value_start, Mistake::CurlyQuote)),
        Some(space @ ('\u{a0}' | '\u{3000}')) => {
            Some((line.len() - value.len(), Mistake::OddSpace(space)))
        }
        _ => None,
    }
}
