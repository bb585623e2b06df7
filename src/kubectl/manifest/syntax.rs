//! Syntax errors in the words of Go's YAML and JSON readers, for the faults that people make most.

use crate::base::Value;
use crate::base::yaml::{self, Failure, YamlError};

/// A phrase of our parser's, Go's message for the same fault, and how many lines further on Go places it.
const YAML_FAULTS: [(&str, &str, isize); 13] = [
    (
        "tabs disallowed",
        "found character that cannot start any token",
        0,
    ),
    (
        "unexpected character",
        "found character that cannot start any token",
        0,
    ),
    (
        "found a tab",
        "found a tab character that violates indentation",
        1,
    ),
    ("simple key expected", "could not find expected ':'", 1),
    (
        "unknown escape character",
        "found unknown escape character",
        0,
    ),
    ("expected key", "did not find expected key", -1),
    ("invalid trailing content", "did not find expected key", -1),
    (
        "expected '-' indicator",
        "did not find expected '-' indicator",
        -1,
    ),
    (
        "expected ',' or '}'",
        "did not find expected ',' or '}'",
        -1,
    ),
    (
        "expected ',' or ']'",
        "did not find expected ',' or ']'",
        -1,
    ),
    (
        "illegal placement of ':'",
        "did not find expected ',' or ']'",
        -1,
    ),
    (
        "expected node content",
        "did not find expected node content",
        -1,
    ),
    ("unclosed quote", "found unexpected end of stream", 0),
];

/// A phrase of our JSON parser's, and where Go says that it was.
const JSON_FAULTS: [(&str, &str); 4] = [
    (
        "key must be a string",
        "looking for beginning of object key string",
    ),
    ("expected `:`", "after object key"),
    ("expected `,` or `}`", "after object key:value pair"),
    ("expected `,` or `]`", "after array element"),
];

/// Lines count from the start of the failing document, and its first goes unmentioned.
pub fn yaml_fault(text: &str, error: &YamlError) -> String {
    let message = match &error.failure {
        Failure::TooDeep => return format!("yaml: exceeded max depth of {}", yaml::MAX_DEPTH),
        Failure::TooManyAliases => return "yaml: document contains excessive aliasing".into(),
        Failure::Syntax(message) => message.as_str(),
    };
    let mut lines = text.split('\n').skip(error.at.line.saturating_sub(1));
    let here: String = lines
        .next()
        .unwrap_or_default()
        .chars()
        .skip(error.at.column.saturating_sub(1))
        .collect();
    if message.contains("unknown anchor") {
        let name = here
            .trim_start_matches('*')
            .split([' ', ',', ']', '}', '\r'])
            .next()
            .unwrap_or_default();
        return format!("yaml: unknown anchor '{name}' referenced");
    }
    let known = YAML_FAULTS
        .into_iter()
        .find(|(ours, ..)| message.contains(ours));
    let (_, words, shift) = known.unwrap_or(("", message, 0));
    let to_the_end = if message.contains("unclosed quote") {
        lines.take_while(|line| *line != "---").count()
    } else {
        0
    };
    match (error.at.line + to_the_end).saturating_sub(error.document_line) {
        0 if shift < 1 => format!("yaml: {words}"),
        index => format!(
            "yaml: line {}: {words}",
            (index + 1).saturating_add_signed(shift)
        ),
    }
}

/// The offset after the offending byte, and the message; nothing if the text is JSON.
pub fn json_fault(text: &str) -> Option<(usize, String)> {
    let error = Value::from_json(text).err()?;
    if error.is_eof() {
        return Some((text.len(), "unexpected end of JSON input".into()));
    }
    let offset = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum::<usize>()
        + error.column();
    let found = text
        .as_bytes()
        .get(offset.saturating_sub(1))
        .map_or(' ', |byte| char::from(*byte));
    let ours = error.to_string();
    let place = match JSON_FAULTS
        .into_iter()
        .find(|(phrase, _)| ours.contains(phrase))
    {
        Some((_, place)) => place,
        None if ours.contains("trailing comma") && found == '}' => JSON_FAULTS[0].1,
        None if ours.contains("trailing characters") => "after top-level value",
        None => "looking for beginning of value",
    };
    Some((offset, format!("invalid character {found:?} {place}")))
}

pub fn file_fault(text: &str, error: &YamlError) -> String {
    match Some(text)
        .filter(|text| text.trim_start().starts_with('{'))
        .and_then(json_fault)
    {
        Some((offset, message)) => format!("json: offset {offset}: {message}"),
        None => format!("error converting YAML to JSON: {}", yaml_fault(text, error)),
    }
}
