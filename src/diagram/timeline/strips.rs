//! How many Pods serve, in few enough points to draw. The engine works it out.

use serde::{Deserialize, Serialize};

use crate::base::{Sort, SortedSet};
use crate::diagram::palette::{REVISIONS, revision_slot};
use crate::object::{Key, Kind, Workload};
use crate::played::Played;
use crate::trace::{ChangeKind, EntryId, Rollout, Serving};

const MOST_STRIPS: usize = 3;
const MOST_LEVELS: usize = 120;

/// So many serve from an entry on, by the colour of their revision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub from: EntryId,
    pub counts: [i64; REVISIONS.len()],
    /// None serve, though some did and some are wanted.
    pub is_gap: bool,
}

impl Level {
    pub fn total(&self) -> i64 {
        self.counts.iter().sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    /// Of a Service, whose ready endpoints it counts, or of a workload, whose Ready Pods.
    pub key: Key,
    /// Some of those behind a Service.
    pub workloads: Vec<Key>,
    pub levels: Vec<Level>,
    /// The entry from which on it is expected to serve. None if it is not wanted at the end.
    pub in_service: Option<EntryId>,
    pub rollouts: Vec<Rollout>,
}

impl Strip {
    /// The least that serve once it is in service, and from when. None if nothing happens to it after that.
    pub fn fewest(&self) -> Option<(EntryId, i64)> {
        let from = self.in_service?;
        let later = self.levels.partition_point(|level| level.from < from);
        let has_rollout = self.rollouts.iter().any(|rollout| rollout.begun >= from);
        let totals = self.levels[later.saturating_sub(1)..]
            .iter()
            .map(Level::total);
        Some((from, totals.min()?)).filter(|_| later < self.levels.len() || has_rollout)
    }
}

/// Whether it exists after an entry, and has not been scaled to nothing.
fn is_wanted(played: &Played, key: &Key, entry: EntryId) -> bool {
    let trace = &played.trace;
    let changes = trace.changes_before(entry + 1);
    trace.latest_named(key, changes).is_some_and(|birth| {
        let latest = trace.latest_of(birth, changes);
        let is_scaled_away = key.kind.is_scalable()
            && Workload::of(&latest.object).is_some_and(|it| it.replicas() == 0);
        latest.kind != ChangeKind::Deleted && !latest.object.is_terminating() && !is_scaled_away
    })
}

fn levels_of(played: &Played, key: &Key, serving: &Serving) -> Vec<Level> {
    let mut levels: Vec<Level> = Vec::new();
    for shifts in serving.shifts.chunk_by(|a, b| a.entry == b.entry) {
        let before = levels.last().copied().unwrap_or_default();
        let mut level = Level {
            from: shifts[0].entry,
            ..before
        };
        for shift in shifts {
            level.counts[revision_slot(shift.revision)] += shift.by;
        }
        if level.counts != before.counts {
            level.is_gap = level.total() == 0 && is_wanted(played, key, level.from);
            levels.push(level);
        }
    }
    if levels.len() <= MOST_LEVELS {
        return levels;
    }
    // The lowest of each stretch stays, so no dip is smoothed away, and so does its last, so no dip is prolonged.
    let mut kept = Vec::new();
    for stretch in levels.chunks(levels.len().div_ceil(MOST_LEVELS / 2)) {
        kept.extend(stretch.iter().min_by_key(|level| level.total()));
        kept.extend(stretch.last());
    }
    kept.dedup();
    kept
}

fn strip_of(played: &Played, key: &Key, serving: &Serving) -> Strip {
    let levels = levels_of(played, key, serving);
    let end = played.trace.entries.len();
    let workloads = if key.kind == Kind::SERVICE {
        &serving.workloads[..]
    } else {
        std::slice::from_ref(key)
    };
    let mut rollouts: Vec<Rollout> = workloads
        .iter()
        .flat_map(|it| played.trace.rollouts(it))
        .collect();
    rollouts.order_by_key(|rollout| rollout.begun);
    rollouts.truncate(MOST_LEVELS);
    Strip {
        key: key.clone(),
        workloads: serving
            .workloads
            .iter()
            .take(MOST_STRIPS)
            .cloned()
            .collect(),
        in_service: played
            .in_service_from(serving)
            .filter(|_| is_wanted(played, key, end)),
        levels,
        rollouts,
    }
}

/// One for each Service, and for each workload that stands behind none. Also how many are left out.
pub fn strips(played: &Played) -> (Vec<Strip>, usize) {
    let all = played.trace.serving();
    let fronted: SortedSet<&Key> = all.values().flat_map(|it| &it.workloads).collect();
    let mut chosen: Vec<(&Key, &Serving)> = all
        .iter()
        .filter(|(key, serving)| {
            let has_served = serving.shifts.iter().any(|shift| shift.by > 0);
            let is_built_in = key.kind == Kind::SERVICE && &*key.name == "kubernetes";
            has_served && !is_built_in && key.kind != Kind::JOB && !fronted.contains(key)
        })
        .collect();
    // What changed last is what the run is about.
    chosen.order_by_key(|(_, serving)| std::cmp::Reverse(serving.shifts.last().map(|it| it.entry)));
    let left_out = chosen.len().saturating_sub(MOST_STRIPS);
    chosen.truncate(MOST_STRIPS);
    (
        chosen
            .into_iter()
            .map(|(key, serving)| strip_of(played, key, serving))
            .collect(),
        left_out,
    )
}
