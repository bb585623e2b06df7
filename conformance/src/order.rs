//! The order aspect: what must come before what within a step, and the bounds that a rollout keeps.

use std::collections::{BTreeMap, BTreeSet};

use crate::actions::Milestone;
use crate::facts::Facts;
use crate::json::{items, text};
use crate::names::Names;
use crate::object::Object;
use crate::run::Write;
use crate::store::Store;

#[derive(Clone, Copy, Default, PartialEq)]
struct PodCount {
    active: u32,
    ready: u32,
}

/// Watches one step's writes.
pub struct Order<'a> {
    names: &'a Names,
    /// How many writes came before the current one.
    position: usize,
    claims: Facts,
    sequences: BTreeMap<String, Vec<String>>,
    /// When the collector last released each (owner, dependent).
    releases: BTreeMap<(String, String), usize>,
    /// When an object of each name was last removed.
    removals: BTreeMap<String, usize>,
    /// Each (owner, dependent) whose dependent was removed.
    removed_dependents: BTreeSet<(String, String)>,
    /// Each workload's Pods at the start, and after every write to a Pod.
    samples: Vec<BTreeMap<String, PodCount>>,
}

impl<'a> Order<'a> {
    pub fn new(store: &Store<'_>, names: &'a Names) -> Self {
        Self {
            names,
            position: 0,
            claims: Facts::new(),
            sequences: BTreeMap::new(),
            releases: BTreeMap::new(),
            removals: BTreeMap::new(),
            removed_dependents: BTreeSet::new(),
            samples: vec![pod_counts(store, names)],
        }
    }

    /// Call before the write is applied to the store.
    pub fn before(&mut self, write: &Write, done: &[Milestone<'_>], store: &Store<'_>) {
        let (object, names) = (&write.object, self.names);
        if write.actor == "garbage-collector"
            && let Some(before) = store.live(object.uid())
        {
            for owner in before
                .owner_uids()
                .difference(&object.owner_uids())
                .filter_map(|uid| store.known(uid))
            {
                self.releases
                    .insert((names.of(owner), names.of(object)), self.position);
            }
        }
        if write.actor == "statefulset-controller" && done.contains(&Milestone::Created) {
            let volumes = items(&object["spec"]["volumes"]).iter();
            let claims = volumes.map(|volume| text(&volume["persistentVolumeClaim"]["claimName"]));
            for claim in claims.filter(|claim| !claim.is_empty()) {
                let exists = store.objects().any(|other| other.name() == claim);
                self.claims.insert(
                    format!("claim {claim} exists before {}", names.of(object)),
                    exists.into(),
                );
            }
        }
    }

    /// Call after the write is applied to the store.
    pub fn after(&mut self, write: &Write, done: &[Milestone<'_>], store: &Store<'_>) {
        let (object, names) = (&write.object, self.names);
        if let Some(workload) = store.workload_of(object) {
            for milestone in done
                .iter()
                .filter(|milestone| is_sequenced(write, milestone, workload, store))
            {
                let key = format!("sequence of {}", names.of(workload));
                self.sequences
                    .entry(key)
                    .or_default()
                    .push(milestone.line(object, names));
            }
        }
        if done.contains(&Milestone::Removed) {
            self.removals.insert(names.of(object), self.position);
            let owners = object
                .owner_uids()
                .into_iter()
                .filter_map(|uid| store.known(uid));
            self.removed_dependents
                .extend(owners.map(|owner| (names.of(owner), names.of(object))));
        }
        if object.kind() == "Pod" {
            self.samples.push(pod_counts(store, names));
        }
        self.position += 1;
    }

    pub fn into_facts(self) -> Facts {
        let mut facts = self.claims;
        facts.extend(
            self.sequences
                .into_iter()
                .map(|(key, lines)| (key, lines.into())),
        );
        for ((owner, dependent), released) in &self.releases {
            if let Some(removed) = self.removals.get(owner) {
                facts.insert(
                    format!("{owner} is removed after it lets go of {dependent}"),
                    (removed > released).into(),
                );
            }
        }
        for (owner, dependent) in &self.removed_dependents {
            if let Some(&removed) = self.removals.get(owner) {
                facts.insert(
                    format!("{owner} is removed after {dependent}"),
                    (removed > self.removals[dependent]).into(),
                );
            }
        }
        facts.extend(pod_bounds(&self.samples));
        facts
    }
}

/// The most active and the fewest ready Pods of each workload whose counts changed.
fn pod_bounds(samples: &[BTreeMap<String, PodCount>]) -> Facts {
    let mut facts = Facts::new();
    for workload in samples[1..]
        .iter()
        .flat_map(BTreeMap::keys)
        .collect::<BTreeSet<_>>()
    {
        let counts: Vec<_> = samples
            .iter()
            .map(|sample| sample.get(workload).copied().unwrap_or_default())
            .collect();
        if counts.iter().any(|count| *count != counts[0]) {
            let most_active = counts.iter().map(|count| count.active).max();
            let fewest_ready = counts.iter().map(|count| count.ready).min();
            facts.insert(
                format!("most active Pods of {workload}"),
                most_active.into(),
            );
            facts.insert(
                format!("fewest ready Pods of {workload}"),
                fewest_ready.into(),
            );
        }
    }
    facts
}

/// A Deployment scales its ReplicaSets in a fixed order, and a living OrderedReady StatefulSet takes its Pods in turn.
fn is_sequenced(
    write: &Write,
    milestone: &Milestone<'_>,
    workload: &Object,
    store: &Store<'_>,
) -> bool {
    use Milestone::{Created, CreatedWithReplicas, Ready, Removed, Scaled, Terminating};
    let scaling = write.actor == "deployment-controller";
    let in_turn = write.object.kind() == "Pod"
        && workload["spec"]["podManagementPolicy"] == "OrderedReady"
        && !workload.is_terminating()
        && store.live(workload.uid()).is_some();
    scaling && matches!(milestone, Created | CreatedWithReplicas(_) | Scaled { .. })
        || in_turn && matches!(milestone, Created | Ready | Terminating | Removed)
}

fn pod_counts(store: &Store<'_>, names: &Names) -> BTreeMap<String, PodCount> {
    let mut counts: BTreeMap<String, PodCount> = BTreeMap::new();
    let finished = |pod: &Object| matches!(text(&pod["status"]["phase"]), "Succeeded" | "Failed");
    for pod in store
        .objects()
        .filter(|object| object.kind() == "Pod" && !finished(object))
    {
        let Some(workload) = store.workload_of(pod) else {
            continue;
        };
        // Only Recreate waits for terminating Pods, so only there do they count as active.
        if !pod.is_terminating() || workload["spec"]["strategy"]["type"] == "Recreate" {
            let count = counts.entry(names.of(workload)).or_default();
            count.active += 1;
            count.ready += u32::from(pod.is_ready());
        }
    }
    counts
}
