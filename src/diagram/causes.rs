//! What led to an entry, back to the command that asked for it.

use crate::object::{Key, Kind, Object};
use crate::played::Played;
use crate::trace::{Actor, EntryId, What};

/// The decisions, writes and commands, nearest first.
pub fn of(played: &Played, entry: EntryId) -> Vec<EntryId> {
    let trace = &played.trace;
    let mut chain = Vec::new();
    let mut effect = entry;
    while let Some(cause) = trace.entries[effect]
        .cause
        .filter(|cause| *cause >= played.start())
    {
        if !matches!(
            trace.entries[cause].what,
            What::Watch(_) | What::Reconcile { .. }
        ) {
            chain.push(cause);
        }
        // A process that starts only catches up. The work was asked for before, while nobody was there to do it.
        if let What::Reconcile { key, .. } = &trace.entries[effect].what
            && starts_a_process(played, cause)
            && let Some(request) = last_request_about(played, key, cause)
        {
            chain.push(request);
            effect = request;
        } else {
            effect = cause;
        }
    }
    chain
}

/// `sim start` of a controller manager or an operator, or a standby's taking of the Lease.
fn starts_a_process(played: &Played, entry: EntryId) -> bool {
    let entry = &played.trace.entries[entry];
    match &entry.what {
        What::Command(step) => {
            let words: Vec<&str> = played.scenario.steps[*step]
                .command()
                .split_whitespace()
                .collect();
            matches!(words[..], ["sim", "start", target] if !target.starts_with("node/"))
        }
        What::Request(request) => {
            request.key.kind == Kind::LEASE && matches!(entry.actor, Actor::Manager(_))
        }
        _ => false,
    }
}

/// kubectl's last write before an entry to an object, to one of its owners or to one of its dependents.
fn last_request_about(played: &Played, key: &Key, before: EntryId) -> Option<EntryId> {
    let trace = &played.trace;
    let changes = trace.changes_before(before);
    let object = &trace
        .latest_of(trace.latest_named(key, changes)?, changes)
        .object;
    let owns =
        |owner: &Object, dependent: &Object| dependent.owners().any(|it| it.uid() == owner.uid());
    let is_related =
        |other: &Object| other.uid() == object.uid() || owns(other, object) || owns(object, other);
    let mut by_hand = trace.changes[..changes]
        .iter()
        .rev()
        .filter(|change| trace.author(change) == Actor::Kubectl);
    by_hand
        .find(|change| is_related(&change.object))
        .map(|change| change.entry)
}
