//! The Events recorded up to one moment.

use super::Reel;
use crate::base::{SortedSet, Text};
use crate::object::Kind;
use crate::trace::{Actor, ChangeKind, EntryId};

#[derive(Clone, Debug, PartialEq)]
pub struct EventRow {
    /// The request that last wrote it.
    pub entry: EntryId,
    pub source: Actor,
    pub is_warning: bool,
    pub reason: Text,
    pub about: String,
    pub message: Text,
    pub count: i64,
}

/// Newest first.
pub fn events(reel: &Reel, position: usize) -> impl Iterator<Item = EventRow> {
    let (trace, mut seen) = (&reel.played.trace, SortedSet::new());
    let changes = trace.changes
        [trace.changes_before(reel.played.start())..reel.changes_at(position)]
        .iter()
        .rev();
    let latest = changes.filter(move |change| {
        change.object.kind == Kind::EVENT && seen.insert(change.object.uid())
    });
    latest
        .filter(|change| change.kind != ChangeKind::Deleted)
        .map(|change| {
            let (event, about) = (&change.object, &change.object["involvedObject"]);
            EventRow {
                entry: change.entry,
                source: trace.author(change),
                is_warning: event["type"].str() == "Warning",
                reason: event["reason"].text(),
                about: format!("{} {}", about["kind"].str(), about["name"].str()),
                message: event["message"].text(),
                count: event["count"].int(),
            }
        })
}
