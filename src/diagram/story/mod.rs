//! The story level: the milestones, the decisions behind them, and the watch events that prompted those.

mod fold;
mod holds;
mod loops;
mod milestones;
mod routine;

use std::time::Duration;

use fold::{BURST_GAP, Rule};
pub use milestones::is_own_storage;
use routine::Routine;

use super::Message;
use crate::base::SortedSet;
use crate::object::{Key, Kind, Pod};
use crate::played::{Played, View};
use crate::trace::{
    Actor, Effect, EntryId, OperatorWhy, Request, Subresource, Trace, Verb, What, Why,
};

/// With this many actors, a scheduler that finds room for everything is not worth a lane.
const MOST_ACTORS: usize = 5;
const OLD_NEWS: Duration = Duration::from_secs(1);

/// Output is shown where it is the point: the command failed, or it only read.
pub fn shows_output(played: &Played, step: usize) -> bool {
    let outcome = &played.steps[step].outcome;
    (outcome.exit != 0 || !writes(played, step))
        && !(outcome.stdout.is_empty() && outcome.stderr.is_empty())
}

/// Whether the step's own command changed anything.
fn writes(played: &Played, step: usize) -> bool {
    let mut own = played.trace.entries[played.steps[step].entries.clone()]
        .iter()
        .filter(|entry| entry.actor == Actor::Kubectl);
    own.any(|entry| matches!(&entry.what, What::Request(request) if !request.changes.is_empty()))
}

pub fn messages(played: &Played) -> Vec<Message> {
    let routine = Routine::of(played);
    let mut story = Story {
        trace: &played.trace,
        routine: &routine,
        is_about_nodes: played.scenario.view == View::Nodes,
        chosen: SortedSet::new(),
        told: SortedSet::new(),
        first_binding: None,
        routine_bindings: Vec::new(),
        explained: Vec::new(),
        last_reason: None,
        has_shown_relay: false,
    };
    for (position, step) in played.steps.iter().enumerate() {
        (story.last_reason, story.explained) = (None, Vec::new());
        for id in step.entries.clone() {
            match &played.trace.entries[id].what {
                What::Command(_) => story.choose(id),
                What::Output(_) if shows_output(played, position) => story.choose(id),
                What::Request(request) => story.consider(id, request, position),
                What::Decision { why, .. }
                    if matches!(**why, Why::Kubelet(_)) && !routine.abridges(id) =>
                {
                    story.choose(id)
                }
                _ => {}
            }
        }
    }
    let holds = holds::worth_telling(played, &routine, &story.chosen);
    holds.into_iter().for_each(|hold| story.choose(hold));
    // No later step may change how this one is told.
    let end = story
        .first_binding
        .map_or(0, |step| played.steps[step].entries.end);
    let actors: SortedSet<Actor> = story
        .chosen
        .iter()
        .take_while(|(entry, _)| *entry < end)
        .map(|(entry, _)| played.trace.entries[*entry].actor)
        .collect();
    if actors.len() < MOST_ACTORS || actors.contains(&Actor::Scheduler) {
        story
            .chosen
            .extend(story.routine_bindings.iter().map(|entry| (*entry, false)));
    }
    let all = story.chosen.iter().map(|&(entry, is_reply)| Message {
        entry,
        is_reply,
        count: 1,
    });
    loops::fold(played, fold::bursts(&played.trace, &routine, all.collect()))
}

struct Story<'a> {
    trace: &'a Trace,
    routine: &'a Routine<'a>,
    /// Where each Pod lands is then the subject.
    is_about_nodes: bool,
    /// Entries, each with whether its reply is meant.
    chosen: SortedSet<(EntryId, bool)>,
    /// Replies that have been shown once, which is enough: by actor, status and name.
    told: SortedSet<(Actor, u16, Option<Key>)>,
    /// The step in which the scheduler first bound a Pod. Later it is taken for granted.
    first_binding: Option<usize>,
    routine_bindings: Vec<EntryId>,
    /// The rules that this step has shown at work, with what prompted them.
    explained: Vec<Rule<'a>>,
    /// The collector gives one reason for each of an owner's dependents, and the story gives it once.
    last_reason: Option<&'a Why>,
    has_shown_relay: bool,
}

impl<'a> Story<'a> {
    fn choose(&mut self, entry: EntryId) {
        self.chosen.insert((entry, false));
    }

    fn consider(&mut self, id: EntryId, request: &Request, step: usize) {
        let actor = self.trace.entries[id].actor;
        if matches!(request.key.kind, Kind::EVENT | Kind::ENDPOINTS) && actor != Actor::Kubectl {
            return;
        }
        if request.error.is_some() {
            if self.is_news(id, request) {
                self.chosen.extend([(id, false), (id, true)]);
                self.explain(id);
            }
        } else if request.subresource == Subresource::Binding {
            self.consider_binding(id, step);
        } else if milestones::includes(self.trace, id, request) && !self.routine.hides(id) {
            self.choose(id);
            if self.routine.abridges(id) {
                return;
            }
            // The first creations of a run show that a controller is a client like any other.
            let creates_pods = matches!(
                actor,
                Actor::Deployment | Actor::ReplicaSet | Actor::ReplicationController
            );
            if creates_pods
                && step == 0
                && request.verb == Verb::Post
                && self.told.insert((actor, request.code, None))
            {
                self.chosen.insert((id, true));
            }
            self.explain(id);
        }
    }

    /// Of a refusal. Conflicts are retried, and what was gone already is no loss; only an absent owner is news.
    fn is_news(&mut self, id: EntryId, request: &Request) -> bool {
        match self.trace.entries[id].actor {
            Actor::Kubectl => !request.verb.is_read(),
            // A check that finds an owner gone is the point only where nobody was seen to delete that owner.
            Actor::Collector => {
                let was_seen = self
                    .trace
                    .latest_named(&request.key, self.trace.changes_before(id))
                    .is_some();
                request.verb == Verb::Get && !was_seen && self.leads_to_absent_owner(id)
            }
            actor => {
                let is_creation =
                    request.verb == Verb::Post && request.subresource == Subresource::None;
                is_creation
                    && self
                        .told
                        .insert((actor, request.code, Some(request.key.clone())))
            }
        }
    }

    fn leads_to_absent_owner(&self, request: EntryId) -> bool {
        let reconcile = self.trace.entries[request].cause;
        let mut later = self.trace.entries[request..]
            .iter()
            .take_while(|entry| entry.cause == reconcile);
        later.any(|entry| matches!(&entry.what, What::Decision { why, .. } if matches!(**why, Why::OwnerAbsent { .. })))
    }

    fn consider_binding(&mut self, id: EntryId, step: usize) {
        let trace = self.trace;
        let Some(change) = trace
            .change_of(id)
            .filter(|it| matches!(trace.effect(*it), Effect::Scheduled { .. }))
        else {
            return;
        };
        let had_to_wait = trace
            .before(&trace.changes[change])
            .is_some_and(|pod| Pod::of(pod).is_some_and(|pod| pod.is_unschedulable()));
        if had_to_wait || self.is_about_nodes {
            self.choose(id);
        } else if *self.first_binding.get_or_insert(step) == step
            && !self.routine.abridges(id)
            && !self.routine.hides(id)
        {
            self.routine_bindings.push(id);
        }
    }

    /// Adds the decision behind a request and, the first time in a step that its rule applies, what prompted it.
    fn explain(&mut self, request: EntryId) {
        let entry = &self.trace.entries[request];
        let (Some(decision), Some(why)) = (entry.cause, self.trace.reason_for(request)) else {
            return;
        };
        let is_repeat = self.explained.contains(&Rule(why));
        let goes_without_saying = match why {
            Why::OwnerAbsent { .. } | Why::OwnerWaiting { .. } => {
                self.last_reason.replace(why) == Some(why)
            }
            Why::PodCount { .. } => is_repeat,
            Why::Operator(OperatorWhy::Missing { is_owned: true, .. }) => {
                self.explained.iter().any(|it| {
                    matches!(
                        it.0,
                        Why::Operator(OperatorWhy::Missing { is_owned: true, .. })
                    )
                })
            }
            _ => matches!(entry.actor, Actor::EndpointSlice | Actor::Provisioner),
        };
        if goes_without_saying {
            return;
        }
        self.choose(decision);
        if !is_repeat {
            self.explained.push(Rule(why));
        }
        // The collector works its way down by what it hears, level after level.
        if !is_repeat || entry.actor == Actor::Collector {
            let prompt = self
                .prompt_for(decision)
                .filter(|watch| self.is_fresh_prompt(*watch));
            self.chosen.extend(prompt.map(|watch| (watch, false)));
        }
    }

    /// That a ReplicaSet's controller hears of what the Deployment's wrote needs showing only once.
    fn is_fresh_prompt(&mut self, watch: EntryId) -> bool {
        let author = self
            .trace
            .change_of(watch)
            .map(|change| self.trace.author(&self.trace.changes[change]));
        let is_relay = author == Some(Actor::Deployment)
            && self.trace.entries[watch].actor == Actor::ReplicaSet;
        !is_relay || !std::mem::replace(&mut self.has_shown_relay, true)
    }

    /// The watch event to show before a decision: the last news of the object that triggered it.
    fn prompt_for(&self, decision: EntryId) -> Option<EntryId> {
        let (trace, decided) = (self.trace, &self.trace.entries[decision]);
        let delivered = |id: EntryId| match trace.entries[id].what {
            What::Watch(change) if trace.entries[id].actor == decided.actor => {
                Some(&trace.changes[change])
            }
            _ => None,
        };
        let first = trace
            .causes(decision)
            .nth(1)
            .filter(|first| decided.at.since(trace.entries[*first].at) < BURST_GAP)?;
        // A process that has just started lists what is stored, which is old news.
        let uid = delivered(first)
            .filter(|it| decided.at.since(trace.entries[it.entry].at) < OLD_NEWS)?
            .object
            .uid();
        let says_something = |id: EntryId| {
            trace
                .change_of(id)
                .is_some_and(|it| trace.effect(it) != Effect::StatusChanged)
        };
        let is_news = |id: &EntryId| {
            delivered(*id).is_some_and(|it| it.object.uid() == uid) && says_something(*id)
        };
        let last = (first..decision.min(first + 32))
            .rfind(is_news)
            .unwrap_or(first);
        // Hearing of its own write is no news to a controller, the collector aside.
        (trace.author(delivered(first)?) != decided.actor || decided.actor == Actor::Collector)
            .then_some(last)
    }
}
