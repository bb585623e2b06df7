//! Folds a crash loop: of the messages that come round again within a step, the last stands for all.

use super::fold::{Likeness, likeness};
use crate::base::SortedMap;
use crate::diagram::Message;
use crate::object::{Object, Pod, Uid};
use crate::played::Played;
use crate::trace::{Actor, EntryId, KubeletWhy, Trace, What, Why};

/// Like messages of one step, about the Pods of one controller or about one slice, by their positions.
type Rounds<'a> = Vec<(Round<'a>, Vec<usize>)>;
/// With the seconds of a back-off, since its growth is worth a row each time.
type Round<'a> = ((Actor, Likeness<'a>), i64);

fn subject(trace: &Trace, entry: EntryId) -> Option<&Object> {
    let changes = trace.changes_before(entry);
    match &trace.entries[entry].what {
        What::Decision { key, .. } => Some(
            &trace
                .latest_of(trace.latest_named(key, changes)?, changes)
                .object,
        ),
        _ => Some(&trace.changes[trace.change_of(entry)?].object),
    }
}

fn is_in_a_loop(pod: &Object) -> bool {
    Pod::of(pod).is_some_and(|pod| {
        !pod.is_terminating() && (pod.restarts() > 0 || pod.waiting_container().exists())
    })
}

fn seconds_of_back_off(why: &Why) -> i64 {
    match why {
        Why::Kubelet(KubeletWhy::BackOff { seconds, .. }) => *seconds,
        _ => 0,
    }
}

pub fn fold(played: &Played, mut messages: Vec<Message>) -> Vec<Message> {
    let trace = &played.trace;
    let mut loops: SortedMap<(usize, Uid), Rounds<'_>> = SortedMap::new();
    let mut troubled_step = None;
    for (position, message) in messages.iter().enumerate() {
        let actor = trace.entries[message.entry].actor;
        if !matches!(actor, Actor::Kubelet | Actor::EndpointSlice) {
            continue;
        }
        let step = played
            .steps
            .partition_point(|step| step.entries.end <= message.entry);
        let (Some(object), Some(likeness)) =
            (subject(trace, message.entry), likeness(trace, *message))
        else {
            continue;
        };
        if is_in_a_loop(object) {
            troubled_step = Some(step);
        } else if actor == Actor::Kubelet || troubled_step != Some(step) {
            continue;
        }
        let group = object
            .controller()
            .map_or_else(|| object.uid(), |owner| owner.uid());
        let seconds = match &trace.entries[message.entry].what {
            What::Decision { why, .. } => seconds_of_back_off(why),
            _ => 0,
        };
        let likeness = (likeness, seconds);
        let rounds = loops.entry((step, group)).or_default();
        match rounds.iter_mut().find(|(known, _)| *known == likeness) {
            Some((_, positions)) => positions.push(position),
            None => rounds.push((likeness, vec![position])),
        }
    }
    for (_, positions) in loops.values().flatten() {
        if let [earlier @ .., last] = &positions[..] {
            for position in earlier {
                messages[*last].count += std::mem::take(&mut messages[*position].count);
            }
        }
    }
    messages.retain(|message| message.count > 0);
    messages
}
