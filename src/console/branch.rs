//! The point in a run at which a new command comes.

use std::time::Duration;

use super::manner::blocks;
use crate::diagram::Reel;
use crate::played::{Played, Step};
use crate::trace::{EntryId, What};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Branch {
    /// How many steps lie before it.
    pub steps: usize,
    /// How far into the last of them, unless that one has settled.
    pub after: Option<Duration>,
    /// How much longer that step's command would have waited.
    pub interrupts: Option<Duration>,
}

impl Branch {
    /// After all the steps, however many there are.
    pub const END: Self = Self {
        steps: usize::MAX,
        after: None,
        interrupts: None,
    };

    /// Exactly where the cluster is as a position shows it.
    pub fn at(reel: &Reel, position: usize) -> Self {
        let (played, message) = (&reel.played, reel.messages[position]);
        let step = reel.step_of(message);
        match reel
            .messages
            .get(position + 1)
            .filter(|next| reel.step_of(**next) == step)
        {
            // Nobody means to branch from the empty cluster that precedes the first command.
            _ if position == 0 => Self::before(played, 1),
            Some(_) if matches!(reel.entry(message).what, What::Command(_)) => {
                Self::before(played, step)
            }
            Some(next) => Self::within(played, step, message.entry.max(next.entry - 1)),
            None => Self::before(played, step + 1),
        }
    }

    /// For a command that a person types. It waits for the first `set_up` steps, and for a command on screen that would
    /// be over at once. If it only reads, it also waits for a drain, which would not go on after it.
    pub fn typed_at(reel: &Reel, position: usize, set_up: usize, only_reads: bool) -> Self {
        let (played, exact) = (&reel.played, Self::at(reel, position));
        let step = reel.step_of(reel.messages[position]);
        let command = played.scenario.steps[step].command();
        let is_waited_for = !blocks(command) || only_reads && command.contains(" drain ");
        if step + 1 < set_up {
            Self::before(played, set_up)
        } else if is_waited_for && exact.steps == step {
            Self::before(played, step + 1)
        } else if is_waited_for && exact.interrupts.is_some() && exact.steps == step + 1 {
            Self::within(played, step, played.steps[step].returned)
        } else {
            exact
        }
    }

    /// Where a step begins, which may itself cut into the one before.
    pub fn before(played: &Played, step: usize) -> Self {
        Self {
            steps: step,
            after: played.scenario.steps.get(step).and_then(Step::after),
            interrupts: None,
        }
    }

    /// How many of a run's changes a command here will find made. None if the run does not come this far.
    pub(super) fn changes_in(self, played: &Played) -> Option<usize> {
        let trace = &played.trace;
        let Some(last) = self.steps.checked_sub(1) else {
            return Some(trace.changes_before(played.steps.first()?.entries.start));
        };
        let step = played.steps.get(last)?.entries.clone();
        let entries = &trace.entries[step.clone()];
        let passed = match self.after {
            Some(after) => entries.partition_point(|entry| entry.at <= entries[0].at + after),
            None => entries.len(),
        };
        Some(trace.changes_before(step.start + passed))
    }

    fn within(played: &Played, step: usize, entry: EntryId) -> Self {
        let time = |entry: EntryId| played.trace.entries[entry].at;
        let (begun, returned) = (
            played.steps[step].entries.start,
            played.steps[step].returned,
        );
        let interrupts = (entry < returned).then(|| time(returned).since(time(entry)));
        Self {
            steps: step + 1,
            after: Some(time(entry).since(time(begun))),
            interrupts,
        }
    }
}
