//! Notices two controllers that keep undoing each other's writes to one field.

use std::collections::BTreeMap;

use crate::base::Value;
use crate::object::{Kind, Uid};
use crate::trace::{Actor, Change, ChangeKind, Note, Trace};

/// One undoes the other, which undoes that, which is undone again: no longer a coincidence.
const UNDOINGS: usize = 3;
const WATCHED: [&str; 4] = ["spec", "data", "metadata.labels", "metadata.annotations"];

struct LastWrite {
    author: Actor,
    replaced: Value,
    undoings: usize,
}

#[derive(Default)]
pub struct Fights(BTreeMap<(Uid, String), LastWrite>);

impl Fights {
    /// Takes in the next changes. Each fight is named once.
    pub fn among(&mut self, trace: &Trace, changes: &[Change]) -> Vec<Note> {
        let mut notes = Vec::new();
        for change in
            changes.iter().filter(|change| change.kind == ChangeKind::Modified && change.object.kind != Kind::EVENT)
        {
            let (author, mut fields) = (trace.author(change), Vec::new());
            let Some(before) = trace.before(change).filter(|_| !matches!(author, Actor::Kubectl | Actor::Scheduler))
            else {
                continue;
            };
            for path in WATCHED {
                differences(path, before.at(path), change.object.at(path), &mut fields);
            }
            for (field, replaced, written) in fields {
                let slot = (change.object.uid(), field);
                let undone = self.0.get(&slot).filter(|last| last.author != author && last.replaced == *written);
                let undoings = undone.map_or(0, |last| last.undoings + 1);
                if let Some(other) = undone.filter(|_| undoings == UNDOINGS) {
                    notes.push(Note::Fight {
                        object: change.object.key(),
                        field: slot.1.as_str().into(),
                        writers: [other.author, author],
                    });
                }
                self.0.insert(slot, LastWrite { author, replaced: replaced.clone(), undoings });
            }
        }
        notes
    }
}

/// A list counts as one field.
fn differences<'a>(path: &str, old: &'a Value, new: &'a Value, found: &mut Vec<(String, &'a Value, &'a Value)>) {
    if old == new {
    } else if old.is_map() || new.is_map() {
        for key in
            old.keys().chain(new.keys().filter(|key| old.get(key).is_none())).filter(|key| old[*key] != new[*key])
        {
            differences(&format!("{path}.{key}"), &old[key], &new[key], found);
        }
    } else {
        found.push((path.to_owned(), old, new));
    }
}
