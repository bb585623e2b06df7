//! Notices two controllers that keep undoing each other's writes to one field.

use crate::base::{SortedMap, Value};
use crate::object::{Kind, Uid};
use crate::trace::{Actor, ChangeKind, Note, Trace};

/// One undoes the other, which undoes that, which is undone again: no longer a coincidence.
const UNDOINGS: usize = 3;
const WATCHED: [&str; 4] = ["spec", "data", "metadata.labels", "metadata.annotations"];

struct LastWrite {
    author: Actor,
    replaced: Value,
    undoings: usize,
}

#[derive(Default)]
pub struct Fights {
    last_writes: SortedMap<(Uid, String), LastWrite>,
    changes_seen: usize,
    /// Each fight is named once.
    pub found: Vec<Note>,
}

impl Fights {
    /// Takes in the changes since the last call.
    pub fn follow(&mut self, trace: &Trace) {
        let changes =
            &trace.changes[std::mem::replace(&mut self.changes_seen, trace.changes.len())..];
        for change in changes.iter().filter(|change| {
            change.kind == ChangeKind::Modified && change.object.kind != Kind::EVENT
        }) {
            let (author, mut fields) = (trace.author(change), Vec::new());
            let Some(before) = trace
                .before(change)
                .filter(|_| !matches!(author, Actor::Kubectl | Actor::Scheduler))
            else {
                continue;
            };
            for path in WATCHED {
                differences(path, before.at(path), change.object.at(path), &mut fields);
            }
            for (field, replaced, written) in fields {
                let slot = (change.object.uid(), field);
                let undone = self
                    .last_writes
                    .get(&slot)
                    .filter(|last| last.author != author && last.replaced == *written);
                let undoings = undone.map_or(0, |last| last.undoings + 1);
                if let Some(other) = undone.filter(|_| undoings == UNDOINGS) {
                    self.found.push(Note::Fight {
                        object: change.object.key(),
                        field: slot.1.as_str().into(),
                        writers: [other.author, author],
                    });
                }
                self.last_writes.insert(
                    slot,
                    LastWrite {
                        author,
                        replaced: replaced.clone(),
                        undoings,
                    },
                );
            }
        }
    }
}

/// A list counts as one field.
fn differences<'a>(
    path: &str,
    old: &'a Value,
    new: &'a Value,
    found: &mut Vec<(String, &'a Value, &'a Value)>,
) {
    if old == new {
    } else if old.is_map() || new.is_map() {
        for key in old
            .keys()
            .chain(new.keys().filter(|key| old.get(key).is_none()))
            .filter(|key| old[*key] != new[*key])
        {
            differences(&format!("{path}.{key}"), &old[key], &new[key], found);
        }
    } else {
        found.push((path.to_owned(), old, new));
    }
}
