//! Decisions to wait. They write nothing, so they are news only if they last.

use std::time::Duration;

use super::routine::Routine;
use crate::base::time::millis;
use crate::base::{SortedMap, SortedSet};
use crate::object::Key;
use crate::played::Played;
use crate::trace::{Actor, Awaited, DaemonWhy, Entry, EntryId, What, Why};

const NOTICEABLE: Duration = millis(200);
/// Longer than any Pod takes to stop and start.
const LONG: Duration = millis(1900);

/// The decisions to wait that stood for long, or briefly held up one of the `chosen` messages. Each is given from the
/// first time that it was taken.
pub fn worth_telling(
    played: &Played,
    routine: &Routine<'_>,
    chosen: &SortedSet<(EntryId, bool)>,
) -> Vec<EntryId> {
    let entries = &played.trace.entries;
    let is_told = |(first, why): &(EntryId, &Why), end: EntryId| {
        let stood = entries[end].at.since(entries[*first].at);
        let mut next = chosen
            .starting_at((end, false))
            .map(|(id, _)| &entries[*id])
            .take_while(|it| it.at == entries[end].at);
        stood >= LONG
            || stood >= NOTICEABLE
                && !is_usual(why)
                && !routine.abridges(*first)
                && next.any(|it| it.actor == entries[end].actor)
    };
    let mut open: SortedMap<(Actor, &Key), (EntryId, &Why)> = SortedMap::new();
    let mut lasting = Vec::new();
    let mut step_start = 0;
    for (id, entry) in entries.iter().enumerate().skip(played.start()) {
        let key = match &entry.what {
            What::Reconcile { key, .. } => key,
            // A wait that outlasts its step is told, whatever a later step does about it.
            What::Command(_) => {
                lasting.extend(
                    open.values()
                        .map(|(first, _)| *first)
                        .filter(|first| *first >= step_start),
                );
                step_start = id;
                continue;
            }
            // Whoever edits an object that waits should hear if it still does.
            What::Request(request)
                if entry.actor == Actor::Kubectl
                    && request.key.kind.is_scalable()
                    && !request.changes.is_empty() =>
            {
                let keepers = [Actor::Deployment, Actor::StatefulSet];
                let ended = keepers
                    .into_iter()
                    .filter_map(|actor| open.remove(&(actor, &request.key)));
                lasting.extend(
                    ended
                        .filter(|hold| is_told(hold, id))
                        .map(|(first, _)| first),
                );
                continue;
            }
            _ => continue,
        };
        let (slot, hold) = ((entry.actor, key), hold_of(entries, id));
        if open.get(&slot).map(|(_, why)| *why) == hold.map(|(_, why)| why) {
            continue;
        }
        lasting.extend(
            open.remove(&slot)
                .filter(|hold| is_told(hold, id))
                .map(|(first, _)| first),
        );
        open.extend(hold.map(|hold| (slot, hold)));
    }
    lasting
        .into_iter()
        .chain(open.into_values().map(|(first, _)| first))
        .collect()
}

fn hold_of(entries: &[Entry], reconcile: EntryId) -> Option<(EntryId, &Why)> {
    let is_own = |later: &EntryId| {
        entries[*later]
            .cause
            .is_some_and(|cause| cause >= reconcile)
            && matches!(
                entries[*later].what,
                What::Request(_) | What::Decision { .. }
            )
    };
    (reconcile + 1..entries.len())
        .take_while(is_own)
        .find_map(|later| match &entries[later].what {
            What::Decision { why, .. }
                if why.is_hold() && entries[later].cause == Some(reconcile) =>
            {
                Some((later, &**why))
            }
            _ => None,
        })
}

/// A rollout waits for every Pod, and so does a claim.
fn is_usual(why: &Why) -> bool {
    matches!(
        why,
        Why::RolloutHeld { .. }
            | Why::WaitsForConsumer
            | Why::WaitsFor {
                state: Awaited::Gone,
                ..
            }
            | Why::Daemon(DaemonWhy::Held { .. })
    )
}
