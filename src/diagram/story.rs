//! The story level: the milestones, the decisions behind them, and the watch events that prompted those.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use super::Message;
use crate::base::Time;
use crate::base::time::millis;
use crate::object::{Key, Kind, Pod, Volume};
use crate::scenario::Played;
use crate::trace::{Actor, Effect, EntryId, Part, Request, Trace, Verb, What, Why, endpoint_counts};

/// Like messages that follow each other this closely are a burst, and a burst of more than `MOST_UNFOLDED` is one row.
const BURST_GAP: Duration = millis(100);
const MOST_UNFOLDED: usize = 3;
/// With this many actors, a scheduler that finds room for everything is not worth a lane.
const MOST_ACTORS: usize = 5;

/// Output is shown where it is the point: the command failed, or it only read.
pub fn shows_output(played: &Played, step: usize) -> bool {
    let step = &played.steps[step];
    let mut own = played.trace.entries[step.entries.clone()].iter().filter(|entry| entry.actor == Actor::Kubectl);
    let wrote = own.any(|entry| matches!(&entry.what, What::Request(request) if !request.changes.is_empty()));
    (step.outcome.exit != 0 || !wrote) && !(step.outcome.stdout.is_empty() && step.outcome.stderr.is_empty())
}

pub fn messages(played: &Played) -> Vec<Message> {
    let mut story = Story {
        trace: &played.trace,
        chosen: BTreeSet::new(),
        told: BTreeSet::new(),
        first_binding: None,
        routine_bindings: Vec::new(),
        last_reason: None,
    };
    for (position, step) in played.steps.iter().enumerate() {
        for id in step.entries.clone() {
            match &played.trace.entries[id].what {
                What::Command(_) => story.choose(id),
                What::Output(_) if shows_output(played, position) => story.choose(id),
                What::Request(request) => story.consider(id, request, position),
                _ => {}
            }
        }
    }
    lasting_holds(played).into_iter().for_each(|hold| story.choose(hold));
    let actors: BTreeSet<Actor> = story.chosen.iter().map(|(entry, _)| played.trace.entries[*entry].actor).collect();
    if actors.len() < MOST_ACTORS || actors.contains(&Actor::Scheduler) {
        story.chosen.extend(story.routine_bindings.iter().map(|entry| (*entry, false)));
    }
    let all = story.chosen.iter().map(|&(entry, is_reply)| Message { entry, is_reply, count: 1 });
    fold(&played.trace, all.collect())
}

struct Story<'a> {
    trace: &'a Trace,
    /// Entries, each with whether its reply is meant.
    chosen: BTreeSet<(EntryId, bool)>,
    /// Replies that have been shown once, which is enough: by actor, status and name.
    told: BTreeSet<(Actor, u16, Option<Key>)>,
    /// The step in which the scheduler first bound a Pod. Later it is taken for granted.
    first_binding: Option<usize>,
    routine_bindings: Vec<EntryId>,
    /// The collector gives one reason for each of an owner's dependents, and the story gives it once.
    last_reason: Option<(usize, &'a Why)>,
}

impl Story<'_> {
    fn choose(&mut self, entry: EntryId) {
        self.chosen.insert((entry, false));
    }

    fn consider(&mut self, id: EntryId, request: &Request, step: usize) {
        let entry = &self.trace.entries[id];
        let actor = entry.actor;
        if matches!(request.key.kind, Kind::EVENT | Kind::ENDPOINTS) && actor != Actor::Kubectl {
            return;
        }
        let has_reply = if request.error.is_some() {
            // Conflicts are retried, and what was gone already is no loss; only an absent owner is news.
            let is_news = match actor {
                Actor::Kubectl => !request.verb.is_read(),
                Actor::Collector => request.verb == Verb::Get && self.leads_to_absent_owner(id),
                _ => request.verb == Verb::Post && self.told.insert((actor, request.code, Some(request.key.clone()))),
            };
            if !is_news {
                return;
            }
            true
        } else if self.is_milestone(id, request, step) {
            let creates_pods = matches!(actor, Actor::Deployment | Actor::ReplicaSet | Actor::ReplicationController);
            creates_pods && request.verb == Verb::Post && self.told.insert((actor, request.code, None))
        } else {
            return;
        };
        self.choose(id);
        if has_reply {
            self.chosen.insert((id, true));
        }
        if let (Some(decision), Some(why)) = (entry.cause, self.trace.reason_for(id))
            && !matches!(actor, Actor::Scheduler | Actor::EndpointSlice | Actor::Provisioner)
            && (!matches!(why, Why::OwnerAbsent { .. } | Why::OwnerWaiting { .. })
                || self.last_reason.replace((step, why)) != Some((step, why)))
        {
            self.choose_decision(decision);
        }
    }

    fn leads_to_absent_owner(&self, request: EntryId) -> bool {
        let reconcile = self.trace.entries[request].cause;
        let later = self.trace.entries[request..].iter().take_while(|entry| entry.cause == reconcile);
        later
            .into_iter()
            .any(|entry| matches!(&entry.what, What::Decision { why, .. } if matches!(**why, Why::OwnerAbsent { .. })))
    }

    fn is_milestone(&mut self, id: EntryId, request: &Request, step: usize) -> bool {
        let (trace, actor) = (self.trace, self.trace.entries[id].actor);
        let Some(change_id) = request.changes.clone().last() else { return false };
        let change = &trace.changes[change_id];
        let object = &change.object;
        // Storage for a claim that a controller made is routine; for one that the reader wrote, it is the subject.
        let claim =
            if object.kind == Kind::VOLUME { Volume::from(object).claim_ref()["uid"].text() } else { object.uid() };
        let is_routine = trace.creator(&claim).is_some_and(|creator| creator != Actor::Kubectl);
        match (actor, trace.effect(change_id)) {
            (Actor::Kubectl, _) => true,
            (Actor::ServiceAccount | Actor::RootCertificate, _) => false,
            (Actor::Namespace, _)
                if matches!(trace.creator(&claim), Some(Actor::ServiceAccount | Actor::RootCertificate)) =>
            {
                false
            }
            (Actor::Scheduler, Effect::Scheduled { .. }) => {
                if *self.first_binding.get_or_insert(step) == step {
                    self.routine_bindings.push(id);
                }
                trace.before(change).is_some_and(|pod| Pod::from(pod).is_unschedulable())
            }
            (Actor::Scheduler, _) => false,
            (Actor::Kubelet, Effect::State(state)) => !object.is_terminating() && &*state != "ContainerCreating",
            (Actor::Kubelet, effect) => !matches!(effect, Effect::StatusChanged | Effect::Changed),
            (Actor::EndpointSlice, Effect::Endpoints { ready, .. }) => {
                trace.before(change).is_some_and(|it| endpoint_counts(it).0 != ready)
            }
            (Actor::VolumeBinder, Effect::State(state)) if object.kind == Kind::CLAIM => {
                !is_routine || &*state == "Lost"
            }
            (Actor::VolumeBinder, Effect::State(state)) => matches!(&*state, "Released" | "Failed"),
            (Actor::VolumeBinder, effect) => effect != Effect::Changed && effect != Effect::StatusChanged,
            (Actor::Provisioner, Effect::Created) => !is_routine,
            (_, Effect::Changed) => {
                request.part != Part::Status
                    && trace.reason_for(id).is_some_and(|why| !matches!(why, Why::Proportional { .. }))
            }
            (_, effect) => !matches!(effect, Effect::StatusChanged | Effect::Counts { .. } | Effect::State(_)),
        }
    }

    fn choose_decision(&mut self, decision: EntryId) {
        self.choose(decision);
        self.chosen.extend(self.prompt_for(decision).map(|watch| (watch, false)));
    }

    /// The watch event to show before a decision: the last news of the object that triggered it.
    fn prompt_for(&self, decision: EntryId) -> Option<EntryId> {
        let (trace, decided) = (self.trace, &self.trace.entries[decision]);
        let delivered = |id: EntryId| match trace.entries[id].what {
            What::Watch(change) if trace.entries[id].actor == decided.actor => Some(&trace.changes[change]),
            _ => None,
        };
        let first =
            trace.causes(decision).nth(1).filter(|first| decided.at.since(trace.entries[*first].at) < BURST_GAP)?;
        let uid = delivered(first)?.object.uid();
        let last =
            (first..decision.min(first + 32)).rfind(|id| delivered(*id).is_some_and(|it| it.object.uid() == uid))?;
        // Hearing of its own write is no news to a controller, except that the collector works its way down by it.
        (trace.author(delivered(first)?) != decided.actor || decided.actor == Actor::Collector).then_some(last)
    }
}

/// The decisions to wait that stood for a while, each from the first time that it was taken.
fn lasting_holds(played: &Played) -> Vec<EntryId> {
    let entries = &played.trace.entries;
    let mut open: BTreeMap<(Actor, &Key), (EntryId, &Why)> = BTreeMap::new();
    let mut lasting = Vec::new();
    for (id, entry) in entries.iter().enumerate().skip(played.start()) {
        let What::Reconcile { key, .. } = &entry.what else { continue };
        let own = (id + 1..entries.len()).take_while(|later| entries[*later].cause.is_some_and(|cause| cause >= id));
        let hold =
            own.take_while(|later| entries[*later].actor == entry.actor).find_map(|later| match &entries[later].what {
                What::Decision { why, .. } if why.is_hold() && entries[later].cause == Some(id) => {
                    Some((later, &**why))
                }
                _ => None,
            });
        let slot = (entry.actor, key);
        if open.get(&slot).map(|(_, why)| *why) == hold.map(|(_, why)| why) {
            continue;
        }
        if let Some((first, why)) = open.remove(&slot) {
            // A rollout waits for every new Pod, and a claim for every Pod: only a long wait is news.
            let is_usual = matches!(why, Why::RolloutHeld { .. } | Why::WaitsForConsumer);
            lasting.extend(
                (entry.at.since(entries[first].at) >= millis(if is_usual { 1900 } else { 200 })).then_some(first),
            );
        }
        open.extend(hold.map(|hold| (slot, hold)));
    }
    lasting.into_iter().chain(open.into_values().map(|(first, _)| first)).collect()
}

#[derive(PartialEq)]
enum Likeness {
    Request(Verb, Kind, u16, bool, Option<Discriminant<Effect>>),
    Watch(Kind, Discriminant<Effect>),
    Decision(Kind, Discriminant<Why>),
}

fn likeness(trace: &Trace, message: Message) -> Option<(Actor, Likeness)> {
    let entry = &trace.entries[message.entry];
    let effect = trace.change_of(message.entry).map(|change| discriminant(&trace.effect(change)));
    let likeness = match &entry.what {
        What::Request(request) => {
            Likeness::Request(request.verb, request.key.kind, request.code, message.is_reply, effect)
        }
        What::Watch(change) => Likeness::Watch(trace.changes[*change].object.kind, effect?),
        What::Decision { key, why } => Likeness::Decision(key.kind, discriminant(&**why)),
        _ => return None,
    };
    Some((entry.actor, likeness))
}

fn fold(trace: &Trace, mut messages: Vec<Message>) -> Vec<Message> {
    let mut open: Vec<((Actor, Likeness), Time, Vec<usize>)> = Vec::new();
    let mut bursts = Vec::new();
    for (position, message) in messages.iter().enumerate() {
        let Some(likeness) = likeness(trace, *message) else { continue };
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
    for (.., members) in bursts.into_iter().chain(open).filter(|(.., members)| members.len() > MOST_UNFOLDED) {
        members.iter().for_each(|member| messages[*member].count = 0);
        messages[members[0]].count = members.len();
    }
    messages.retain(|message| message.count > 0);
    messages
}
