//! A finished run, with the store after each change worked out by replaying them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use kubereel::internals::{
    Actor, ChangeKind, Object, Played, Runner, Scenario, Trace, Verb, What, read,
};

pub struct History {
    pub scenario: Scenario,
    pub played: Rc<Played>,
    /// The store after that many changes, as the latest change of each object. Events are left out.
    stores: Vec<Vec<usize>>,
}

/// One change, as a request made it.
pub struct Write<'a> {
    pub id: usize,
    pub actor: Actor,
    pub verb: Verb,
    pub kind: ChangeKind,
    pub before: Option<&'a Object>,
    pub after: &'a Object,
}

pub fn play(scenario: Scenario) -> Played {
    Runner::new(Rc::new(scenario)).unwrap().finish()
}

pub fn is_owned_by(dependent: &Object, owner: &Object) -> bool {
    dependent
        .owners()
        .any(|reference| reference.uid() == owner.uid())
}

pub fn replicas(workload: &Object) -> i64 {
    workload.spec()["replicas"].int()
}

pub fn is_ready(pod: &Object) -> bool {
    pod.status()["conditions"].find("type", "Ready")["status"].str() == "True"
}

impl History {
    pub fn of(scenario: &str) -> Self {
        let scenario = read("generated.yaml", scenario).unwrap();
        let played = Rc::new(play(scenario.clone()));
        let (mut store, mut stores) = (BTreeMap::new(), vec![Vec::new()]);
        for (id, change) in played.trace.changes.iter().enumerate() {
            match change.kind {
                _ if change.object.kind.name() == "Event" => None,
                ChangeKind::Deleted => store.remove(&change.object.uid()),
                _ => store.insert(change.object.uid(), id),
            };
            stores.push(store.values().copied().collect());
        }
        Self {
            scenario,
            played,
            stores,
        }
    }

    pub fn trace(&self) -> &Trace {
        &self.played.trace
    }

    pub fn end(&self) -> usize {
        self.trace().changes.len()
    }

    /// The objects just before the change with this number.
    pub fn store(&self, moment: usize) -> impl Iterator<Item = &Object> {
        self.stores[moment]
            .iter()
            .map(|change| &self.trace().changes[*change].object)
    }

    pub fn find(&self, moment: usize, uid: &str) -> Option<&Object> {
        self.store(moment).find(|object| *object.uid() == *uid)
    }

    pub fn controller_of(&self, moment: usize, object: &Object) -> Option<&Object> {
        self.find(moment, &object.controller()?.uid())
    }

    pub fn controlled(&self, moment: usize, owner: &Object, kind: &str) -> Vec<&Object> {
        self.store(moment)
            .filter(|object| object.kind.name() == kind && object.is_controlled_by(owner))
            .collect()
    }

    /// The moments that a cache can show when this change is made, oldest first.
    pub fn within_lag(&self, change: usize) -> std::ops::RangeInclusive<usize> {
        let (trace, lag) = (
            self.trace(),
            Duration::from_millis(self.scenario.world.watch_lag.unwrap_or(1)),
        );
        let now = trace.entries[trace.changes[change].entry].at;
        trace
            .changes
            .partition_point(|earlier| trace.entries[earlier.entry].at + lag <= now)
            ..=change
    }

    pub fn writes(&self) -> impl Iterator<Item = Write<'_>> {
        let trace = self.trace();
        trace
            .changes
            .iter()
            .enumerate()
            .filter_map(move |(id, change)| {
                let entry = &trace.entries[change.entry];
                let What::Request(request) = &entry.what else {
                    return None;
                };
                let (before, after) = (trace.before(change), &change.object);
                Some(Write {
                    id,
                    actor: entry.actor,
                    verb: request.verb,
                    kind: change.kind,
                    before,
                    after,
                })
            })
    }

    pub fn fault(&self, write: &Write<'_>, what: &str) -> String {
        let seconds = self.played.seconds_at(self.trace().changes[write.id].entry);
        format!(
            "at {seconds:.3}s, {} wrote {} while {what}",
            write.actor.id(),
            write.after.key()
        )
    }
}
