//! What the stored objects do not tell, and an answer must: what never got there, and what the run leaves out.

use super::DUMP_COMMAND;
use super::index::Index;
use super::scene::Scene;
use crate::base::{SortedSet, Text};
use crate::object::{Kind, Object};
use crate::played::Outcome;
use crate::played::Played;
use crate::syntax::quoted;
use crate::trace::{Gap, Limit, Note, Notice, Relation};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caveats {
    pub failures: Vec<FailedStep>,
    /// The limit that ended the run, once the moment is its end.
    pub limit: Option<Limit>,
    /// Every other notice so far that still holds: of reading the input, and of what is not modelled.
    pub notices: Vec<Notice>,
    pub lacking: Option<Lacking>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FailedStep {
    /// Counted from 1.
    pub number: usize,
    pub command: Text,
    /// What kubectl printed, unless a notice says the same with its place.
    pub errors: Vec<Text>,
    pub notices: Vec<Notice>,
    /// No command has returned since.
    pub is_latest: bool,
}

/// The kinds that the rules read, and of which a snapshot has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Lacking {
    pub kinds: Vec<Kind>,
    pub command: String,
}

impl Caveats {
    pub fn at_the_end(played: &Played, namespace: Option<&str>) -> Self {
        let index = Index::default();
        Self::in_scene(
            Scene::new(played, played.trace.entries.len(), &index),
            namespace,
        )
    }

    pub(super) fn in_scene(scene: Scene<'_>, namespace: Option<&str>) -> Self {
        let played = scene.played;
        let limit = played
            .exceeded
            .filter(|_| scene.entries >= scene.trace.entries.len());
        let mut caveats = Self {
            limit,
            lacking: lacking(scene, namespace),
            ..Self::default()
        };
        let returned = played
            .steps
            .partition_point(|step| step.returned < scene.entries);
        // The first step tells how the input was read, which holds before its command returns.
        for (position, step) in played.steps.iter().enumerate().take(returned.max(1)) {
            let is_latest = position + 1 == returned;
            let (errors, notes): (Vec<_>, Vec<_>) = step
                .outcome
                .notices
                .iter()
                .filter(|notice| still_holds(scene, &notice.note, is_latest))
                .cloned()
                .partition(|notice| notice.note.is_error());
            caveats.notices.extend(notes);
            if position >= returned {
                continue;
            }
            let command = played.scenario.steps[position].command();
            if !has_failed(&step.outcome) {
                caveats
                    .failures
                    .retain(|earlier| *earlier.command != *command);
                caveats.notices.extend(errors);
                continue;
            }
            let failure = FailedStep {
                number: position + 1,
                command: command.into(),
                errors: printed_errors(&step.outcome, &errors),
                notices: errors,
                is_latest,
            };
            // A wait that the next step cut short has nothing to say.
            if !failure.errors.is_empty() || !failure.notices.is_empty() {
                caveats.failures.push(failure);
            }
        }
        caveats
    }
}

/// After `;` or `||`, the exit status is that of a later command.
fn has_failed(outcome: &Outcome) -> bool {
    let is_error = |line: &str| {
        line.starts_with("Error from server")
            || line.starts_with("error: ")
            || line.contains("\" is invalid: ")
    };
    outcome.exit != 0 || outcome.stderr.lines().any(is_error)
}

fn printed_errors(outcome: &Outcome, notices: &[Notice]) -> Vec<Text> {
    // A file can have thousands of faults. Beyond these, one may be told twice.
    const MOST_COMPARED: usize = 100;
    let is_placed = |line: &str| {
        let mut placed = notices
            .iter()
            .take(MOST_COMPARED)
            .filter(|notice| notice.place.is_some());
        placed.any(
            |notice| matches!(&notice.note, Note::Refused(message) if line.ends_with(&**message)),
        )
    };
    let mut seen = SortedSet::new();
    let mut errors = Vec::new();
    for line in outcome.stderr.lines() {
        if !line.is_empty() && !line.starts_with("Warning") && seen.insert(line) && !is_placed(line)
        {
            errors.push(line.into());
        }
    }
    errors
}

fn still_holds(scene: Scene<'_>, note: &Note, is_of_latest_step: bool) -> bool {
    match note {
        Note::WaitsForever | Note::NeverSettles { .. } => is_of_latest_step,
        Note::NotModelled(Gap::MissingConfiguration(key)) => scene.get(key).is_none(),
        // It is told by itself.
        Note::Limit(limit) => scene.played.exceeded != Some(*limit),
        _ => true,
    }
}

fn lacking(scene: Scene<'_>, namespace: Option<&str>) -> Option<Lacking> {
    if !scene.played.scenario.has_snapshot {
        return None;
    }
    let loaded = || {
        scene.trace.changes[scene.trace.snapshot.loaded.clone()]
            .iter()
            .map(|change| &change.object)
    };
    let held = loaded_kinds(scene);
    let owners = kinds_of_unknown_owners(scene);
    let has_workloads = held.iter().any(|kind| kind.makes_pods());
    let mut kinds = Vec::new();
    // One output of `kubectl get all` has every kind of workload that there is.
    for kind in [
        Kind::DEPLOYMENT,
        Kind::STATEFUL_SET,
        Kind::DAEMON_SET,
        Kind::JOB,
    ] {
        if !has_workloads || owners.contains(kind.name()) {
            kinds.push(kind);
        }
    }
    if held.contains(&Kind::DEPLOYMENT) || owners.contains(Kind::REPLICA_SET.name()) {
        kinds.push(Kind::REPLICA_SET);
    }
    kinds.extend([
        Kind::POD,
        Kind::CLAIM,
        Kind::RESOURCE_QUOTA,
        Kind::DISRUPTION_BUDGET,
        Kind::EVENT,
        Kind::NODE,
    ]);
    kinds.retain(|kind| !held.contains(kind));
    if kinds.is_empty() {
        return None;
    }
    let flag = match namespace {
        Some(name) => format!(" -n {}", quoted(name)),
        None => namespace_flag_for(loaded()),
    };
    Some(Lacking {
        kinds,
        command: format!("{DUMP_COMMAND}{flag}"),
    })
}

fn loaded_kinds(scene: Scene<'_>) -> SortedSet<Kind> {
    let mut kinds = SortedSet::new();
    let mut previous = None;
    for change in &scene.trace.changes[scene.trace.snapshot.loaded.clone()] {
        // Objects of one kind mostly come in a row.
        if previous != Some(change.object.kind) {
            kinds.insert(change.object.kind);
            previous = Some(change.object.kind);
        }
    }
    kinds
}

/// One dependent of each is enough to tell its kind.
fn kinds_of_unknown_owners<'a>(scene: Scene<'a>) -> SortedSet<&'a str> {
    let snapshot = &scene.trace.snapshot;
    let mut kinds = SortedSet::new();
    for uid in snapshot.unknown_owners.iter() {
        if let Some((dependent, _)) = scene
            .trace
            .related(&Relation::OwnedBy(uid.clone()), snapshot.loaded.end)
            .next()
        {
            for owner in dependent.owners() {
                kinds.insert(owner.kind_name());
            }
        }
    }
    kinds
}

/// With `default` spelled out, since kubectl's present namespace may be another.
fn namespace_flag_for<'a>(objects: impl Iterator<Item = &'a Object>) -> String {
    let namespace_of = |object: &'a Object| match object.kind {
        Kind::NAMESPACE => object.name(),
        _ => object.namespace(),
    };
    let mut namespaces = objects.map(namespace_of).filter(|name| !name.is_empty());
    match namespaces.next() {
        Some(first) if namespaces.all(|other| other == first) => format!(" -n {}", quoted(first)),
        _ => " -A".into(),
    }
}
