//! Decisions to wait. They write nothing, so they are news only if they last.

use std::collections::BTreeMap;
use std::time::Duration;

use super::routine::Routine;
use crate::base::time::millis;
use crate::object::Key;
use crate::scenario::Played;
use crate::trace::{Actor, Awaited, DaemonWhy, Entry, EntryId, What, Why};

const NOTICEABLE: Duration = millis(200);
/// Longer than any Pod takes to stop and start.
const LONG: Duration = millis(1900);

/// The decisions to wait that stood for a while, each from the first time that it was taken.
pub fn lasting(played: &Played, routine: &Routine<'_>) -> Vec<EntryId> {
    let entries = &played.trace.entries;
    let mut open: BTreeMap<(Actor, &Key), (EntryId, &Why)> = BTreeMap::new();
    let mut lasting = Vec::new();
    for (id, entry) in entries.iter().enumerate().skip(played.start()) {
        let What::Reconcile { key, .. } = &entry.what else { continue };
        let (slot, hold) = ((entry.actor, key), hold_of(entries, id));
        if open.get(&slot).map(|(_, why)| *why) == hold.map(|(_, why)| why) {
            continue;
        }
        if let Some((first, why)) = open.remove(&slot) {
            let least = if is_usual(why) || routine.abridges(first) { LONG } else { NOTICEABLE };
            lasting.extend((entry.at.since(entries[first].at) >= least).then_some(first));
        }
        open.extend(hold.map(|hold| (slot, hold)));
    }
    lasting.into_iter().chain(open.into_values().map(|(first, _)| first)).collect()
}

fn hold_of(entries: &[Entry], reconcile: EntryId) -> Option<(EntryId, &Why)> {
    let is_own = |later: &EntryId| {
        entries[*later].cause.is_some_and(|cause| cause >= reconcile)
            && entries[*later].actor == entries[reconcile].actor
    };
    (reconcile + 1..entries.len()).take_while(is_own).find_map(|later| match &entries[later].what {
        What::Decision { why, .. } if why.is_hold() && entries[later].cause == Some(reconcile) => Some((later, &**why)),
        _ => None,
    })
}

/// A rollout waits for every Pod, and so does a claim.
fn is_usual(why: &Why) -> bool {
    matches!(
        why,
        Why::RolloutHeld { .. }
            | Why::WaitsForConsumer
            | Why::WaitsFor { state: Awaited::Gone, .. }
            | Why::Daemon(DaemonWhy::Held { .. })
    )
}
