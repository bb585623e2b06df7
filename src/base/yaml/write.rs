//! Prints YAML in kubectl's layout, quoted so that kubectl reads the same value back.

use super::scalar;
use crate::base::Value;

/// A long scalar continues on the next line at its first space past this column.
const FOLD_AFTER: usize = 80;

pub fn write(value: &Value) -> String {
    let mut out = String::new();
    node(&mut out, value, 0);
    out
}

fn pad(out: &mut String, indent: usize) {
    if out.ends_with('\n') {
        out.extend(std::iter::repeat_n(' ', indent));
    }
}

fn node(out: &mut String, value: &Value, indent: usize) {
    match value {
        Value::Map(entries) if !entries.is_empty() => {
            for (key, value) in entries.iter() {
                pad(out, indent);
                out.push_str(&one_line(key));
                let nested = (value.is_map() || value.is_list()) && !value.is_empty();
                out.push_str(if nested { ":\n" } else { ": " });
                node(
                    out,
                    value,
                    if value.is_list() { indent } else { indent + 2 },
                );
            }
        }
        Value::List(items) if !items.is_empty() => {
            for item in items.iter() {
                pad(out, indent);
                out.push_str("- ");
                node(out, item, indent + 2);
            }
        }
        Value::Str(text) if fits_a_block(text) => block(out, text, indent.max(2)),
        Value::Str(text) => folded(out, &one_line(text), indent.max(2)),
        other => out.push_str(&(other.to_json() + "\n")),
    }
}

fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.trim().is_empty()
        && !text.contains(" \n")
        && !text.ends_with(' ')
        && !text.chars().any(|c| c != '\n' && needs_escape(c))
}

fn block(out: &mut String, text: &str, indent: usize) {
    let explicit_indent = if text.starts_with([' ', '\n']) {
        "2"
    } else {
        ""
    };
    let ending = match text.len() - text.trim_end_matches('\n').len() {
        0 => "-",
        1 => "",
        _ => "+",
    };
    out.push_str(&format!("|{explicit_indent}{ending}\n"));
    for line in text.lines() {
        if !line.is_empty() {
            pad(out, indent);
        }
        out.push_str(line);
        out.push('\n');
    }
}

fn one_line(text: &str) -> String {
    if text.chars().any(needs_escape)
        || scalar::resolve(text).as_str().is_none()
        || text == "<<"
        || looks_like_a_time(text)
    {
        return double_quoted(text);
    }
    let indicator = text.starts_with(|c| "#,[]{}&*!|>'\"%@` ".contains(c))
        || ["- ", "? ", "---", "..."]
            .iter()
            .any(|prefix| text.starts_with(prefix))
        || ["-", "?"].contains(&text);
    if indicator || text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        text.to_owned()
    }
}

/// Other YAML 1.1 readers would take these for a date, or for a number in base 60.
fn looks_like_a_time(text: &str) -> bool {
    let shaped = |shape: &str| {
        text.len() >= shape.len()
            && shape
                .bytes()
                .zip(text.bytes())
                .all(|(s, t)| s == t || s == b'0' && t.is_ascii_digit())
    };
    let base_60 = |(position, part): (usize, &str)| {
        part.parse::<u32>().is_ok_and(|n| position == 0 || n < 60)
    };
    shaped("0000-00-00T00:00:00")
        || text.len() == 10 && shaped("0000-00-00")
        || text.contains(':') && text.split(':').enumerate().all(base_60)
}

fn double_quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            '\r' => out.push_str("\\r"),
            _ if needs_escape(character) => {
                out.push_str(&format!("\\u{:04X}", u32::from(character)))
            }
            _ => out.push(character),
        }
    }
    out + "\""
}

fn folded(out: &mut String, text: &str, indent: usize) {
    let mut column = out[out.rfind('\n').map_or(0, |end| end + 1)..]
        .chars()
        .count();
    let characters: Vec<char> = text.chars().collect();
    for (position, &character) in characters.iter().enumerate() {
        let inside = position > 1 && position + 2 < characters.len();
        if character == ' '
            && column > FOLD_AFTER
            && inside
            && characters[position - 1] != ' '
            && characters[position + 1] != ' '
        {
            out.push('\n');
            pad(out, indent);
            column = indent;
        } else {
            out.push(character);
            column += 1;
        }
    }
    out.push('\n');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml::read;
    use crate::base::{list, map};

    #[test]
    fn every_string_reads_back_the_same() {
        let long = "many words, - and: # more ".repeat(12);
        let strings = [
            "",
            " ",
            "yes",
            "0644",
            "1e3",
            "~",
            "null",
            "<<",
            "- a",
            "a: b",
            "a #b",
            "it's",
            "'",
            "\"",
            "*",
            "a\nb",
            "a\n",
            "a\n\n",
            "\na",
            " a\nb",
            "a \nb",
            "\n",
            "\t",
            "a\r\nb",
            "中文：值",
            "😀",
            "\u{85}",
            "---",
            "12:30",
            ":",
            &long,
        ];
        for text in strings {
            let value = map! { text => list![text, map! { "key" => text }], "plain" => text };
            let printed = write(&value);
            assert_eq!(
                read(&printed)
                    .documents
                    .first()
                    .map(|document| &document.value),
                Some(&value),
                "{printed}"
            );
        }
    }
}
