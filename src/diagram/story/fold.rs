//! Folds a burst of like messages into one row.

use std::mem::discriminant;
use std::time::Duration;

use super::routine::Routine;
use crate::base::Time;
use crate::base::time::millis;
use crate::diagram::Message;
use crate::object::Kind;
use crate::trace::{Actor, Effect, KubeletWhy, OperatorWhy, Trace, Verb, What, Why};

/// Like messages that follow each other this closely are a burst, and a burst of more than `MOST_UNFOLDED` is one row.
pub const BURST_GAP: Duration = millis(100);
const MOST_UNFOLDED: usize = 3;

/// A reason, apart from its names and numbers.
pub struct Rule<'a>(pub &'a Why);

impl PartialEq for Rule<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (
                Why::PodCount {
                    active: a,
                    desired: b,
                },
                Why::PodCount {
                    active: c,
                    desired: d,
                },
            ) => (a < b) == (c < d),
            (Why::OwnerAbsent { absence: a, .. }, Why::OwnerAbsent { absence: b, .. }) => a == b,
            (Why::Daemon(a), Why::Daemon(b)) => discriminant(a) == discriminant(b),
            (Why::Batch(a), Why::Batch(b)) => discriminant(a) == discriminant(b),
            (Why::Node(a), Why::Node(b)) => discriminant(a) == discriminant(b),
            (Why::Policy(a), Why::Policy(b)) => discriminant(a) == discriminant(b),
            (Why::Election(a), Why::Election(b)) => discriminant(a) == discriminant(b),
            (Why::Kubelet(a @ KubeletWhy::NextInLine { .. }), Why::Kubelet(b)) => a == b,
            (
                Why::Kubelet(KubeletWhy::ProbeFailed { probe: a, .. }),
                Why::Kubelet(KubeletWhy::ProbeFailed { probe: b, .. }),
            ) => a == b,
            (Why::Kubelet(a), Why::Kubelet(b)) => discriminant(a) == discriminant(b),
            (
                Why::Operator(OperatorWhy::Missing { child: a, .. }),
                Why::Operator(OperatorWhy::Missing { child: b, .. }),
            ) => a.kind == b.kind,
            (Why::Operator(a), Why::Operator(b)) => discriminant(a) == discriminant(b),
            (a, b) => discriminant(a) == discriminant(b),
        }
    }
}

/// An effect, apart from its names and numbers.
pub struct Outcome(Effect);

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (
                a @ (Effect::State(_)
                | Effect::Finished(_)
                | Effect::Condition { .. }
                | Effect::Cordoned(_)),
                b,
            ) => a == b,
            (Effect::Scaled { from: a, to: b }, Effect::Scaled { from: c, to: d }) => {
                (a < b) == (c < d)
            }
            (a, b) => discriminant(a) == discriminant(b),
        }
    }
}

#[derive(PartialEq)]
pub enum Likeness<'a> {
    Request(Verb, Kind, u16, bool, Option<Outcome>),
    Watch(Kind, Outcome),
    Decision(Kind, Rule<'a>),
}

pub fn likeness(trace: &Trace, message: Message) -> Option<(Actor, Likeness<'_>)> {
    let entry = &trace.entries[message.entry];
    let outcome = trace
        .change_of(message.entry)
        .map(|change| Outcome(trace.effect(change)));
    let likeness = match &entry.what {
        What::Request(request) => Likeness::Request(
            request.verb,
            request.key.kind,
            request.code,
            message.is_reply,
            outcome,
        ),
        What::Watch(change) => Likeness::Watch(trace.changes[*change].object.kind, outcome?),
        What::Decision { key, why } => Likeness::Decision(key.kind, Rule(why)),
        _ => return None,
    };
    Some((entry.actor, likeness))
}

pub fn bursts(trace: &Trace, routine: &Routine<'_>, mut messages: Vec<Message>) -> Vec<Message> {
    let mut open: Vec<((Actor, Likeness<'_>), Time, Vec<usize>)> = Vec::new();
    let mut bursts = Vec::new();
    for (position, message) in messages.iter().enumerate() {
        let Some(likeness) = likeness(trace, *message) else {
            continue;
        };
        let at = trace.entries[message.entry].at;
        bursts.extend(open.extract_if(.., |(_, last, _)| at.since(*last) > BURST_GAP));
        match open.iter_mut().find(|(known, ..)| *known == likeness) {
            Some((_, last, members)) => {
                *last = at;
                members.push(position);
            }
            None => open.push((likeness, at, vec![position])),
        }
    }
    for (.., members) in bursts.into_iter().chain(open) {
        let first = messages[members[0]].entry;
        // A binding is shown for its node, which differs from one to the next.
        if members.len() > MOST_UNFOLDED
            || routine.abridges(first) && trace.entries[first].actor != Actor::Scheduler
        {
            members
                .iter()
                .for_each(|member| messages[*member].count = 0);
            messages[members[0]].count = members.len();
        }
    }
    messages.retain(|message| message.count > 0);
    messages
}
