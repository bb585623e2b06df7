//! Writes anew the documents that have values to lose. The others keep their layout and their comments.

use super::{Gate, Unreadable, may_hold_a_secret, signs};
use crate::base::{Value, yaml};
use crate::kubectl::{self, substitutions_in};

impl Gate {
    pub(super) fn documents(&mut self, text: &str) -> Result<String, Unreadable> {
        let mut screened = String::new();
        let mut start = 0;
        for end in text
            .match_indices("\n---")
            .map(|(at, _)| at + 1)
            .chain([text.len()])
        {
            screened += &self.document(&text[start..end])?;
            start = end;
        }
        Ok(screened)
    }

    fn document(&mut self, text: &str) -> Result<String, Unreadable> {
        if !may_hold_a_secret(text) {
            return Ok(text.into());
        }
        let (masked, substitutions) = without_substitutions(text);
        let stream = kubectl::read_documents(&masked);
        let values: Vec<&Value> = stream
            .documents
            .iter()
            .map(|it| &it.value)
            .filter(|it| it.exists())
            .collect();
        // A repeated key hides the value that it replaces.
        let hides_values = stream
            .repeated_keys
            .iter()
            .any(|(key, _)| ["kind", "items"].contains(&&**key))
            || !stream.repeated_keys.is_empty() && signs::names_the_kind(text);
        if stream.error.is_some()
            || hides_values
            || !values.iter().all(|value| has_known_kinds(value))
        {
            return Err(Unreadable);
        }
        let before = self.dropped;
        let values: Vec<Value> = values
            .into_iter()
            .map(|value| self.objects(value))
            .collect();
        let comments: String = text
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix('#'))
            .collect::<Vec<_>>()
            .join("\n");
        if signs::has_values(&comments) {
            self.drops(&comments);
        }
        if self.dropped == before {
            return Ok(text.into());
        }
        let mut written = String::from(if text.starts_with("---") { "---\n" } else { "" });
        let is_json = yaml::without_byte_order_mark(text)
            .trim_start()
            .starts_with('{');
        for value in &values {
            written += &if is_json {
                value.to_indented_json() + "\n"
            } else {
                yaml::write(value)
            };
        }
        for (number, substitution) in substitutions.iter().enumerate() {
            written = written.replace(&placeholder(number), substitution);
        }
        Ok(written)
    }
}

/// Whether the text reads as objects, whatever they are.
pub fn are_objects(text: &str) -> bool {
    !kubectl::objects_in(text).is_empty()
}

/// False where `data` belongs to nothing, as in a dump that is cut off, or to a kind that is cut short itself.
fn has_known_kinds(document: &Value) -> bool {
    if document.is_list() {
        return document.items().iter().all(has_known_kinds);
    }
    let kind = document["kind"].str();
    if kind == "SecretList" {
        return true;
    }
    let has_data = document["data"].exists() || document["stringData"].exists();
    let is_cut = kind != "Secret" && "Secret".starts_with(kind);
    let is_broken_scenario = kind.is_empty()
        && ["files", "steps", "variants"]
            .iter()
            .any(|key| document[*key].exists());
    if !document.is_map() || has_data && is_cut || is_broken_scenario {
        return false;
    }
    document["items"].items().iter().all(has_known_kinds)
}

fn placeholder(number: usize) -> String {
    format!("kubereel-substitution-{number}-")
}

/// Writing would quote or fold a `$(kubectl …)`. In a snapshot, that is part of some container's script.
fn without_substitutions(text: &str) -> (String, Vec<&str>) {
    let ranges = if text.contains("resourceVersion") {
        Vec::new()
    } else {
        substitutions_in(text)
    };
    let mut masked = String::new();
    let mut copied = 0;
    for (number, range) in ranges.iter().enumerate() {
        masked += &text[copied..range.start];
        masked += &placeholder(number);
        copied = range.end;
    }
    masked += &text[copied..];
    (
        masked,
        ranges.into_iter().map(|range| &text[range]).collect(),
    )
}
