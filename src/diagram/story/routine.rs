//! What a reader can take for granted: workloads that only set the stage, and the machinery below an operator.

use std::ops::Range;

use super::writes;
use crate::object::Object;
use crate::scenario::Played;
use crate::trace::{Actor, Effect, EntryId, Trace, What};

/// An operator's Deployment, its ReplicaSet, its Pod.
const DEEPEST_CHAIN: usize = 3;

pub struct Routine<'a> {
    trace: &'a Trace,
    /// The step in which the first workloads start, if a later step goes on to do something to the cluster.
    opening: Range<EntryId>,
}

fn runs_workloads(actor: Actor) -> bool {
    matches!(
        actor,
        Actor::Deployment | Actor::ReplicaSet | Actor::StatefulSet
    )
}

impl<'a> Routine<'a> {
    pub fn of(played: &'a Played) -> Self {
        let (trace, steps) = (&played.trace, &played.steps);
        let starts_workloads = |step: &usize| {
            let mut entries = trace.entries[steps[*step].entries.clone()].iter();
            entries
                .any(|entry| runs_workloads(entry.actor) && matches!(entry.what, What::Request(_)))
        };
        let acts = |step: usize| {
            writes(played, step) || played.scenario.steps[step].run.starts_with("sim ")
        };
        let opening = (0..steps.len())
            .find(starts_workloads)
            .filter(|step| (step + 1..steps.len()).any(acts));
        Self {
            trace,
            opening: opening.map_or(0..0, |step| steps[step].entries.clone()),
        }
    }

    /// Whether the entry belongs to a start that is told by its writes alone.
    pub fn abridges(&self, id: EntryId) -> bool {
        let actor = self.trace.entries[id].actor;
        let adopts = || {
            self.trace
                .change_of(id)
                .is_some_and(|it| matches!(self.trace.effect(it), Effect::OwnerGained(_)))
        };
        self.opening.contains(&id)
            && (runs_workloads(actor) || matches!(actor, Actor::Scheduler | Actor::Kubelet))
            && !adopts()
    }

    /// Whether the write is the usual consequence of an operator's. How its Pods turn out is still told.
    pub fn hides(&self, id: EntryId) -> bool {
        let Some(change) = self.trace.change_of(id) else {
            return false;
        };
        let is_machinery = match self.trace.entries[id].actor {
            Actor::Kubelet => self.trace.effect(change) == Effect::Removed,
            actor => runs_workloads(actor) || matches!(actor, Actor::Collector | Actor::Scheduler),
        };
        is_machinery && self.is_below_operator(&self.trace.changes[change].object)
    }

    fn is_below_operator(&self, object: &Object) -> bool {
        let owner_of = |object: &&Object| {
            let birth = *self.trace.history(&object.controller()?.uid()).first()?;
            Some(&self.trace.changes[birth].object)
        };
        let mut owners = std::iter::successors(Some(object), owner_of)
            .skip(1)
            .take(DEEPEST_CHAIN);
        owners.any(|owner| matches!(self.trace.creator(&owner.uid()), Some(Actor::Operator(_))))
    }
}
