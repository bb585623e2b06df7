//! One open scenario: its draft, the run being computed from it, and what is wrong with it.

use std::rc::Rc;

use kubereel::internals::{Note, Notice, Played, Runner, Text};

use crate::browser;
use crate::draft::Draft;

/// How long the engine may keep the page from drawing.
const SLICE_MILLISECONDS: f64 = 20.0;

pub struct Workbench {
    pub draft: Draft,
    /// The document in the editor.
    pub tab: Text,
    pub faults: Vec<Notice>,
    /// A run with new faults, kept off the screen until the reader asks for it.
    pub withheld: Option<Rc<Played>>,
    /// The last run that was shown, to come back to after a visit to another lesson.
    pub shown: Option<Rc<Played>>,
    pub was_cancelled: bool,
    runner: Option<Runner>,
    /// The faults of the scenario as it came, which a lesson may have on purpose.
    intended: Vec<Note>,
}

impl Workbench {
    pub fn open(name: &str, text: &str) -> Self {
        let draft = Draft::open(name, text);
        let tab = draft.documents[0].name.clone();
        Self {
            draft,
            tab,
            faults: Vec::new(),
            withheld: None,
            shown: None,
            was_cancelled: false,
            runner: None,
            intended: Vec::new(),
        }
    }

    /// Begins to play the draft, in place of any run under way.
    pub fn start(&mut self) {
        (self.runner, self.withheld, self.was_cancelled) = (None, None, false);
        match self.draft.scenario().and_then(Runner::new) {
            Ok(runner) => self.runner = Some(runner),
            Err(faults) => self.faults = faults,
        }
    }

    pub fn cancel(&mut self) {
        self.was_cancelled = self.runner.take().is_some();
    }

    /// Steps finished and writes made, while a run is under way.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.runner.as_ref().map(Runner::progress)
    }

    /// Works for one slice. Returns the run once it is finished and fit to be shown.
    pub fn work(&mut self) -> Option<Rc<Played>> {
        let (runner, deadline) = (self.runner.as_mut()?, browser::milliseconds() + SLICE_MILLISECONDS);
        while runner.advance() {
            if browser::milliseconds() > deadline {
                return None;
            }
        }
        let played = Rc::new(self.runner.take()?.finish());
        let (faults, failures) = (self.draft.faults(&played), self.draft.failed_steps(&played));
        if !self.draft.is_edited() && !played.scenario.is_plain_manifest() {
            let all = faults.iter().chain(&failures).map(|fault| fault.note.clone());
            self.intended =
                all.filter(|note| !matches!(note, Note::ExpectationFailed { .. } | Note::Limit(_))).collect();
        }
        let unintended =
            |faults: Vec<Notice>| faults.into_iter().filter(|fault| !self.intended.contains(&fault.note)).collect();
        let (faults, failures): (Vec<_>, Vec<_>) = (unintended(faults), unintended(failures));
        let is_withheld = !faults.is_empty() && self.shown.is_some() && self.draft.is_edited();
        self.faults = if faults.is_empty() { failures } else { faults };
        if is_withheld {
            self.withheld = Some(played);
            return None;
        }
        Some(played)
    }
}
