//! A scenario that has been played: its trace, and what each step printed. A player knows nothing else of a run.

pub mod built;
mod control;
mod exercise;
mod framing;
mod moment;
pub mod overview;
mod step;

use std::ops::Range;

pub use control::{Control, ControlForm};
pub use exercise::{Attempt, Found, GoalResult, Prediction, Solution};
pub use framing::{Framing, is_named};
use serde::{Deserialize, Serialize};
pub use step::{Detail, Expectation, Prose, Span, Step, Telling, Variant, View};

use crate::base::Text;
use crate::trace::{EntryId, Limit, Notice, Serving, Trace};

/// What a player needs of the scenario, for one of its variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Synopsis {
    pub title: Prose,
    pub summary: Prose,
    pub variant: Prose,
    pub view: View,
    pub framing: Framing,
    /// Short names, each with the name that it stands for.
    pub moments: Vec<(Text, Text)>,
    pub steps: Vec<Step>,
    pub file_names: Vec<Text>,
    pub has_snapshot: bool,
    /// Whether some Pods take their whole grace period to stop.
    pub has_slow_images: bool,
    /// It runs no probes, so it writes no Events about them.
    pub has_simple_kubelet: bool,
}

/// How a command ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedStep {
    pub outcome: Outcome,
    pub entries: Range<EntryId>,
    /// The entry at which the command returned.
    pub returned: EntryId,
}

#[derive(Debug)]
pub struct Played {
    pub scenario: Synopsis,
    pub trace: Trace,
    pub steps: Vec<PlayedStep>,
    /// The limit that ended the run early.
    pub exceeded: Option<Limit>,
    pub attempt: Option<Attempt>,
    pub overview: overview::Packed,
}

impl Played {
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.steps.iter().flat_map(|step| &step.outcome.notices)
    }

    /// The first entry after the cluster's own start.
    pub fn start(&self) -> EntryId {
        self.steps
            .first()
            .map_or(self.trace.entries.len(), |step| step.entries.start)
    }

    /// The end of the step in which something first served, from which on it is expected to.
    pub fn in_service_from(&self, serving: &Serving) -> Option<EntryId> {
        let (first, _) = serving.counts().find(|(_, count)| *count > 0)?;
        if first < self.start() {
            return Some(self.start());
        }
        let step = self.steps.iter().find(|step| step.entries.contains(&first));
        Some(step.map_or(self.trace.entries.len(), |step| step.entries.end))
    }

    /// Cluster time since the first command.
    pub fn seconds_at(&self, entry: EntryId) -> f64 {
        self.trace.entries[entry]
            .at
            .since(self.trace.entries[self.start()].at)
            .as_secs_f64()
    }
}
