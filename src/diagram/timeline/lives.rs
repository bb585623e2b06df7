//! The life of each object through a run. The engine works it out, since it takes a pass over every change.

use serde::{Deserialize, Serialize};

use crate::base::Language;
use crate::base::{Sort, Table, Text};
use crate::diagram::graph::{Tone, image_in_brief, pod_state};
use crate::diagram::scenery::is_in_the_picture;
use crate::explain::{short_kind, short_name};
use crate::object::{Key, Kind, Object, Pod};
use crate::played::Played;
use crate::trace::{ChangeId, ChangeKind, EntryId, Trace};

const MOST_ROWS: usize = 40;
/// Of one kind under one owner.
const MOST_SIBLINGS: usize = 12;
/// In one row. A longer crash loop ends in one phase.
const MOST_PHASES: usize = 60;
const DEEPEST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// Of anything but a Pod.
    Exists,
    /// It has lost its owner.
    Orphaned,
    Unready,
    Ready,
    Failing,
    Completed,
    /// A Pod in its grace period.
    Stopping,
    /// Deleted, and held by a finalizer.
    Waiting,
    Gone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    pub from: EntryId,
    pub state: State,
    pub revision: Option<i64>,
    /// The image, or what is wrong.
    pub detail: Text,
    /// A container was restarted as it began.
    pub is_restart: bool,
}

/// All the objects that had one name, one after the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub kind: Text,
    pub name: Text,
    pub phases: Vec<Phase>,
    /// The creations of its objects.
    pub births: Vec<ChangeId>,
}

fn phase_of(trace: &Trace, id: ChangeId, had_owner: bool) -> Phase {
    let change = &trace.changes[id];
    let (object, pod) = (&change.object, Pod::of(&change.object));
    let mut detail = image_in_brief(object).unwrap_or_default();
    let state = match &pod {
        _ if change.kind == ChangeKind::Deleted => State::Gone,
        Some(_) if object.deletion_grace_seconds() > Some(0) => State::Stopping,
        _ if object.is_terminating() => State::Waiting,
        None if had_owner && object.owners().next().is_none() => State::Orphaned,
        None => State::Exists,
        Some(pod) => match pod_state(pod, Language::English).1 {
            Tone::Good => State::Ready,
            Tone::Bad => {
                detail = if pod.is_unschedulable() {
                    "Unschedulable".into()
                } else {
                    pod.summary()
                };
                State::Failing
            }
            Tone::Busy => State::Unready,
            Tone::Plain | Tone::Gone => State::Completed,
        },
    };
    let restarts = |object: &Object| Pod::of(object).map_or(0, |pod| pod.restarts());
    Phase {
        from: change.entry,
        state,
        revision: trace.first_revision_of(object).or(pod.map(|_| 1)),
        detail: detail.into(),
        is_restart: trace
            .before(change)
            .is_some_and(|before| restarts(before) < restarts(object)),
    }
}

fn life_of(trace: &Trace, key: &Key, births: &[ChangeId]) -> Life {
    let mut phases: Vec<Phase> = Vec::new();
    for &birth in births {
        let born = &trace.changes[birth].object;
        for &id in trace.history(&born.uid()) {
            let phase = phase_of(trace, id, born.owners().next().is_some());
            let is_news = phases.last().is_none_or(|last| {
                phase.is_restart || (last.state, &last.detail) != (phase.state, &phase.detail)
            });
            if is_news {
                phases.truncate(MOST_PHASES - 1);
                phases.push(phase);
            }
        }
    }
    Life {
        kind: short_kind(key.kind).into(),
        name: short_name(&key.name).into(),
        phases,
        births: births.iter().copied().take(MOST_PHASES).collect(),
    }
}

/// The creations of an object's owners from the top down, and then its own. In this order an owner leads its dependents.
fn ancestry(trace: &Trace, birth: ChangeId) -> Vec<ChangeId> {
    let owner_of = |birth: &ChangeId| {
        let owner = trace.changes[*birth].object.owners().next()?;
        trace.history(&owner.uid()).first().copied()
    };
    let mut ancestry: Vec<ChangeId> = std::iter::successors(Some(birth), owner_of)
        .take(DEEPEST)
        .collect();
    ancestry.reverse();
    ancestry
}

/// The lives that are drawn, and how many are left out.
pub fn lives(played: &Played) -> (Vec<Life>, usize) {
    let trace = &played.trace;
    let mut names: Table<Key, Vec<ChangeId>> = Table::default();
    for (id, change) in trace.changes.iter().enumerate() {
        let is_bookkeeping = matches!(
            change.object.kind,
            Kind::EVENT | Kind::ENDPOINT_SLICE | Kind::CONTROLLER_REVISION | Kind::LEASE
        );
        if change.kind == ChangeKind::Added
            && !is_bookkeeping
            && is_in_the_picture(played, id, &trace.latest_of(id, usize::MAX).object)
        {
            names.entry(change.object.key()).or_default().push(id);
        }
    }
    let is_untouched = |births: &[ChangeId]| {
        trace.latest_of(births[births.len() - 1], usize::MAX).entry < played.start()
    };
    let mut candidates: Vec<(&Key, &Vec<ChangeId>)> = names.iter().collect();
    candidates.order_by_key(|(_, births)| is_untouched(births));

    let mut siblings: Table<(&str, Text), usize> = Table::default();
    let is_few = candidates.len() <= MOST_ROWS;
    candidates.retain(|(key, births)| {
        let owner = trace.changes[births[0]].object.owner_references()[0]["uid"].text();
        let count = siblings.entry((key.kind.name(), owner)).or_default();
        *count += 1;
        is_few || *count <= MOST_SIBLINGS
    });
    candidates.truncate(MOST_ROWS);
    candidates.order_by_key(|(_, births)| ancestry(trace, births[0]));
    let drawn = candidates
        .iter()
        .map(|(key, births)| life_of(trace, key, births));
    (drawn.collect(), names.len() - candidates.len())
}
