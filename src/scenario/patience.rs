//! How long a step waits for a rollout's next move before it takes the rollout for finished, or for stuck.

use std::time::Duration;

use crate::base::Time;
use crate::base::time::seconds;
use crate::object::{Kind, Pod, Workload};
use crate::sim::{Images, NEVER};
use crate::trace::{Change, ChangeKind, Trace};

const LEAST: Duration = Duration::from_secs(60);

pub struct Patience {
    /// How many of the trace's changes have been looked at.
    seen: usize,
    last_move: Time,
    /// The longest that anything is declared to take: `minReadySeconds`, or an image's time until it fails.
    longest_delay: Duration,
}

/// A restart is no move, and nor is anything that a Job does: either may go on for ever.
fn is_a_move(trace: &Trace, change: &Change) -> bool {
    let Some(pod) = Pod::of(&change.object).filter(|pod| pod.controller_key(Kind::JOB).is_none())
    else {
        return false;
    };
    let was_ready = trace
        .before(change)
        .and_then(Pod::of)
        .is_some_and(|pod| pod.is_ready());
    change.kind != ChangeKind::Modified || pod.is_ready() && !was_ready && pod.restarts() == 0
}

impl Patience {
    pub fn for_images(images: &Images) -> Self {
        let delays = images
            .values()
            .flat_map(|image| [image.runs_for.unwrap_or_default(), image.fails_after]);
        Self {
            seen: 0,
            last_move: Time::default(),
            longest_delay: delays
                .filter(|delay| *delay < NEVER)
                .max()
                .unwrap_or_default(),
        }
    }

    /// For a command that returned at `since`.
    pub fn ends_at(&mut self, trace: &Trace, since: Time) -> Time {
        for change in &trace.changes[self.seen..] {
            if is_a_move(trace, change) {
                self.last_move = trace.entries[change.entry].at;
            } else if let Some(workload) = Workload::of(&change.object) {
                self.longest_delay = self
                    .longest_delay
                    .max(seconds(workload.min_ready_seconds()));
            }
        }
        self.seen = trace.changes.len();
        let last_move = self.last_move.max(since);
        // A back-off doubles, so a retry can come as long after the last move as that came after the command.
        last_move + LEAST.max(last_move.since(since)) + self.longest_delay
    }
}
