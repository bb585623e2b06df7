//! Finds where a field such as `spec.containers[0].image` was written.

use granit_parser::{Event, Parser};

use super::{Position, without_byte_order_mark};

enum Open {
    List { next: usize },
    Map { key: Option<(String, Position)> },
}

/// Calls `visit` with the path, the position and, for a scalar, the text of each node in one document.
/// A value under a key is placed at that key.
fn walk(text: &str, document: usize, mut visit: impl FnMut(&str, Position, Option<&str>)) {
    let mut parser = Parser::new_from_str(without_byte_order_mark(text));
    let mut open: Vec<(Open, String)> = Vec::new();
    let mut documents_seen = 0;
    while let Some(Ok((event, span))) = parser.next_event() {
        match event {
            Event::DocumentStart { .. } => documents_seen += 1,
            _ if documents_seen > document + 1 => return,
            _ if documents_seen <= document => {}
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => drop(open.pop()),
            _ if event.is_node() || event.is_alias() => {
                let (here, scalar) = (
                    Position::of(&span.start),
                    event.scalar().map(|(text, _)| text),
                );
                let (path, at) = match open.last_mut() {
                    None => (String::new(), here),
                    Some((Open::List { next }, above)) => (
                        format!("{above}[{}]", std::mem::replace(next, *next + 1)),
                        here,
                    ),
                    Some((Open::Map { key }, above)) => match key.take() {
                        Some((name, at)) if above.is_empty() => (name, at),
                        Some((name, at)) => (format!("{above}.{name}"), at),
                        None => {
                            *key = Some((scalar.unwrap_or_default().to_owned(), here));
                            continue;
                        }
                    },
                };
                visit(&path, at, scalar);
                match event {
                    Event::SequenceStart { .. } => open.push((Open::List { next: 0 }, path)),
                    Event::MappingStart { .. } => open.push((Open::Map { key: None }, path)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// The API writes a map's key as `limits[cpu]`; here it is `limits.cpu`.
fn dotted(path: &str) -> String {
    let mut parts = path.split('[');
    let mut dotted = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(']') {
            Some((key, rest)) if key.parse::<usize>().is_err() => {
                dotted += &format!(".{key}{rest}")
            }
            _ => dotted += &format!("[{part}"),
        }
    }
    dotted
}

/// Where the field is, or else the nearest of its parents that was written.
pub fn locate(text: &str, document: usize, path: &str) -> Option<Position> {
    let wanted = dotted(path);
    let mut best: Option<(usize, Position)> = None;
    walk(text, document, |path, at, _| {
        let leads_there = wanted
            .strip_prefix(path)
            .is_some_and(|rest| path.is_empty() || rest.is_empty() || rest.starts_with(['.', '[']));
        if leads_there && best.is_none_or(|(length, _)| path.len() >= length) {
            best = Some((path.len(), at));
        }
    });
    best.map(|(_, at)| at)
}

/// A scalar as it was typed: `yes`, where the value is `true`.
pub fn written_at(text: &str, document: usize, path: &str) -> Option<String> {
    let wanted = dotted(path);
    let mut found = None;
    walk(text, document, |path, _, scalar| {
        if path == wanted {
            found = scalar.map(str::to_owned);
        }
    });
    found
}
