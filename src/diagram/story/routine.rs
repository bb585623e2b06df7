//! What a reader can take for granted: workloads that only set the stage, and the machinery below an operator.

use std::ops::Range;

use crate::object::Object;
use crate::played::{Detail, Played};
use crate::trace::{Actor, Effect, EntryId, Trace};

/// An operator's Deployment, its ReplicaSet, its Pod.
const DEEPEST_CHAIN: usize = 3;

pub struct Routine<'a> {
    trace: &'a Trace,
    /// The steps that their author wants told briefly.
    brief: Vec<Range<EntryId>>,
}

fn runs_workloads(actor: Actor) -> bool {
    matches!(
        actor,
        Actor::Deployment | Actor::ReplicaSet | Actor::StatefulSet
    )
}

impl<'a> Routine<'a> {
    pub fn of(played: &'a Played) -> Self {
        let steps = played.steps.iter().zip(&played.scenario.steps);
        let brief = steps.filter(|(_, authored)| authored.telling.detail == Detail::Brief);
        Self {
            trace: &played.trace,
            brief: brief.map(|(step, _)| step.entries.clone()).collect(),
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
        self.brief
            .get(self.brief.partition_point(|step| step.end <= id))
            .is_some_and(|step| step.contains(&id))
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
