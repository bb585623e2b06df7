//! A description as it is written: indented lines of cells, aligned at the end.

use crate::base::{Time, Value};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{LAST_APPLIED, Object};

/// Longer annotations go on lines of their own, and are cut there.
const MAX_ANNOTATION: usize = 140;

#[derive(Default)]
pub struct Sheet {
    pub text: String,
    /// In spaces.
    indent: usize,
}

impl Sheet {
    pub fn line(&mut self, text: &str) {
        self.text.extend(std::iter::repeat_n(' ', self.indent));
        self.text.extend([text, "\n"]);
    }

    pub fn field(&mut self, name: &str, value: impl AsRef<str>) {
        self.line(&format!("{name}:\t{}", value.as_ref()));
    }

    pub fn value(&mut self, name: &str, value: &Value) {
        self.field(name, shown(value));
    }

    pub fn optional(&mut self, name: &str, value: &Value) {
        if !value.is_empty() {
            self.value(name, value);
        }
    }

    pub fn date(&mut self, name: &str, stamp: &Value) {
        if stamp.exists() {
            self.field(name, date(stamp));
        }
    }

    /// One item on each line, or `<none>`.
    pub fn list(&mut self, name: &str, items: &[String]) {
        self.field(name, items.first().map_or(NONE, String::as_str));
        for item in items.iter().skip(1) {
            self.text.extend(["\t", item, "\n"]);
        }
    }

    pub fn indented(&mut self, spaces: usize, write: impl FnOnce(&mut Self)) {
        self.indent += spaces;
        write(self);
        self.indent -= spaces;
    }

    pub fn section(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        self.line(&format!("{name}:"));
        self.indented(2, write);
    }

    /// A section with a line for each item, or `<none>`.
    pub fn lines(&mut self, name: &str, lines: &[String]) {
        if lines.is_empty() {
            return self.field(name, NONE);
        }
        self.section(name, |sheet| lines.iter().for_each(|line| sheet.line(line)));
    }

    /// A section with a header, underlined, over rows of cells.
    pub fn table(&mut self, name: &str, header: &str, rows: &[String]) {
        let rule = spell::joined(
            header
                .split('\t')
                .map(|title| "-".repeat(title.len().max(4))),
            "\t",
        );
        self.lines(name, &[&[header.to_owned(), rule], rows].concat());
    }

    pub fn identity(&mut self, object: &Object) {
        self.field("Name", object.name());
        self.optional("Namespace", &object.meta()["namespace"]);
    }

    /// The identity, labels and annotations, for the kinds that put nothing between them.
    pub fn heading(&mut self, object: &Object) {
        self.identity(object);
        self.labels_and_annotations(object.meta());
    }

    pub fn labels_and_annotations(&mut self, metadata: &Value) {
        self.list("Labels", &spell::pairs(&metadata["labels"]));
        self.annotations(&metadata["annotations"]);
    }

    pub fn annotations(&mut self, annotations: &Value) {
        let mut lines = Vec::new();
        for (key, value) in annotations
            .entries()
            .iter()
            .filter(|(key, _)| **key != *LAST_APPLIED)
        {
            let value = value.str().trim_end_matches('\n');
            if key.len() + value.len() + 2 <= MAX_ANNOTATION && !value.contains('\n') {
                lines.push(format!("{key}: {value}"));
                continue;
            }
            lines.push(format!("{key}:"));
            lines.extend(value.lines().map(
                |line| match line.char_indices().nth(MAX_ANNOTATION - 2) {
                    Some((end, _)) => format!("  {}...", &line[..end]),
                    None => format!("  {line}"),
                },
            ));
        }
        self.list("Annotations", &lines);
    }

    /// A column for each of the fields, and nothing if there is no condition.
    pub fn conditions(&mut self, object: &Object, fields: &[&str]) {
        let row = |condition: &Value| {
            spell::joined(fields.iter().map(|field| condition[*field].str()), "\t")
        };
        let rows: Vec<String> = object.status()["conditions"]
            .items()
            .iter()
            .map(row)
            .collect();
        if !rows.is_empty() {
            self.table(
                "Conditions",
                &spell::joined(fields.iter().map(|field| title(field)), "\t"),
                &rows,
            );
        }
    }

    pub fn controller(&mut self, object: &Object) {
        if let Some(owner) = object.controller() {
            self.field(
                "Controlled By",
                format!("{}/{}", owner.kind_name(), owner.name()),
            );
        }
    }
}

/// Such as `Thu, 01 Jan 2026 00:00:05 +0000`.
pub fn date(stamp: &Value) -> String {
    let Some(time) = Time::of(stamp) else {
        return "<unset>".into();
    };
    let stamp = time.stamp();
    let [year, month, day, clock] =
        [0..4, 5..7, 8..10, 11..19].map(|part| stamp.get(part).unwrap_or_default());
    let weekday = "Sun Mon Tue Wed Thu Fri Sat"
        .split(' ')
        .nth(time.weekday())
        .unwrap_or_default();
    let month = "- Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
        .split(' ')
        .nth(month.parse().unwrap_or(0));
    format!(
        "{weekday}, {day} {} {year} {clock} +0000",
        month.unwrap_or_default()
    )
}

/// A list of words as Go prints it: `[a b]`.
pub fn bracketed(list: &Value) -> String {
    format!("[{}]", spell::joined(list.strings(), " "))
}

/// `apiVersion` gives `API Version`. A key that is not a plain word stays as it is.
pub fn title(key: &str) -> String {
    if !key.chars().all(|character| character.is_ascii_alphabetic()) {
        return key.to_owned();
    }
    let word = |letters: &[u8]| match String::from_utf8_lossy(letters).to_ascii_uppercase() {
        upper if ["API", "URL", "UID", "GUID"].contains(&upper.as_str()) => upper,
        upper => format!("{}{}", &upper[..1], String::from_utf8_lossy(&letters[1..])),
    };
    let words = key
        .as_bytes()
        .chunk_by(|before, after| !(before.is_ascii_lowercase() && after.is_ascii_uppercase()));
    words.map(word).collect::<Vec<_>>().join(" ")
}
