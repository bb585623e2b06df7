//! Moments by name. A name says what happens, so it holds where a message's number does not.

use std::ops::Range;

use super::Played;
use super::framing::is_named;
use crate::object::Uid;
use crate::trace::{ChangeId, Effect, EntryId};

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// A whole step, or the one entry at which something happens.
    pub entries: Range<EntryId>,
    /// The object that it happens to.
    pub subject: Option<Uid>,
}

impl Played {
    /// `start`, `end`, a step, `end of STEP`, a name from the scenario's `moments`, or `[2nd] KIND NAME is STATE [in STEP]`.
    pub fn moment_named(&self, name: &str) -> Option<Moment> {
        let declared = self
            .scenario
            .moments
            .iter()
            .find(|(known, _)| **known == *name.trim());
        let name = declared.map_or(name, |(_, meaning)| meaning).trim();
        let last_of = |entries: Range<EntryId>| entries.end - 1..entries.end;
        let entries = match name {
            "start" => self.start()..self.start() + 1,
            "end" => last_of(0..self.trace.entries.len()),
            _ if name.contains(" is ") => return self.happening(name),
            _ => match name.strip_prefix("end of ") {
                Some(step) => last_of(self.step_named(step)?),
                None => self.step_named(name)?,
            },
        };
        Some(Moment {
            entries,
            subject: None,
        })
    }

    /// By its id, or as `step 2`.
    fn step_named(&self, name: &str) -> Option<Range<EntryId>> {
        let position = match name.strip_prefix("step ") {
            Some(number) => number.parse::<usize>().ok()?.checked_sub(1)?,
            None => self
                .scenario
                .steps
                .iter()
                .position(|step| !name.is_empty() && *step.telling.id == *name)?,
        };
        Some(self.steps.get(position)?.entries.clone())
    }

    fn happening(&self, name: &str) -> Option<Moment> {
        let (object, state) = name.split_once(" is ")?;
        let (state, step) = match state.split_once(" in ") {
            Some((state, step)) => (state, Some(self.step_named(step)?)),
            None => (state, None),
        };
        let (earlier, object) = match object.split_once(' ') {
            Some((ordinal, rest)) if ordinal.starts_with(|it: char| it.is_ascii_digit()) => {
                let digits = ordinal.trim_end_matches(|it: char| it.is_ascii_alphabetic());
                (digits.parse::<usize>().ok()?.checked_sub(1)?, rest)
            }
            _ => (0, object),
        };
        // Unless a step is named, what happens in a hidden one does not count.
        let steps = self.steps.iter().zip(&self.scenario.steps);
        let searched = steps.filter(|(played, authored)| match &step {
            Some(entries) => played.entries == *entries,
            None => !authored.telling.is_hidden,
        });
        let trace = &self.trace;
        let change = searched
            .flat_map(|(step, _)| {
                trace.changes_before(step.entries.start)..trace.changes_before(step.entries.end)
            })
            .filter(|id| {
                is_named(&trace.changes[*id].object.key(), object) && self.brings_about(*id, state)
            })
            .nth(earlier)
            .map(|id| &trace.changes[id])?;
        Some(Moment {
            entries: change.entry..change.entry + 1,
            subject: Some(change.object.uid()),
        })
    }

    fn brings_about(&self, id: ChangeId, state: &str) -> bool {
        let (trace, change) = (&self.trace, &self.trace.changes[id]);
        let is = |word: &str| state.eq_ignore_ascii_case(word);
        if is("rolled out") {
            return trace
                .rollouts(&change.object.key())
                .iter()
                .any(|it| it.finished == Some(change.entry));
        }
        match trace.effect(id) {
            Effect::Created => is("created"),
            Effect::Removed => {
                is("gone")
                    || is("deleted") && !trace.before(change).is_some_and(|it| it.is_terminating())
            }
            Effect::Terminating => is("deleted") || is("Terminating"),
            Effect::Scaled { to, .. } => is("scaled") || is(&format!("scaled to {to}")),
            Effect::TemplateChanged => is("updated"),
            Effect::OwnerGained(_) => is("adopted"),
            Effect::OwnerLost(_) => is("orphaned"),
            Effect::Scheduled { .. } => is("scheduled"),
            Effect::Ready => is("Ready"),
            Effect::Unready => is("not Ready"),
            Effect::Restarted(_) => is("restarted"),
            Effect::Cordoned(true) => is("cordoned"),
            Effect::State(word) | Effect::Finished(word) => is(&word),
            _ => false,
        }
    }
}
