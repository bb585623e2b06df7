//! One open scenario: its draft, the runs being computed from it, and what is wrong with it.

mod faults;
mod undo;

use std::rc::Rc;

use kubereel::internals::{Level, Note, Notice, Reel, Runner, Sliced, Text};
pub use undo::{Change, Undo};

use crate::browser;
use crate::draft::Draft;

/// How long the engine may keep the page from drawing.
const SLICE_MILLISECONDS: f64 = 10.0;

const QUICK_SLICES: usize = 8;

/// One for each variant.
pub type Runs = Vec<Rc<Reel>>;

pub struct Workbench {
    pub draft: Draft,
    /// The document in the editor.
    pub tab: Text,
    pub faults: Vec<Notice>,
    /// Runs with new faults, kept off the screen until the reader asks for them.
    pub withheld: Option<Runs>,
    pub was_cancelled: bool,
    /// How many slices the last runs took, beyond the first.
    slices: usize,
    pub undo: Undo,
    /// The last one is the next to play.
    runners: Vec<Runner>,
    /// A run that has ended, while its messages are being chosen, with its last progress.
    telling: Option<(Sliced<Reel>, (usize, usize))>,
    finished: Runs,
    /// The faults that the reader has not just made by an edit: a lesson may have some on purpose.
    accepted: Vec<Note>,
}

impl Workbench {
    pub fn new(draft: Draft) -> Self {
        Self {
            tab: draft.documents[0].name.clone(),
            draft,
            faults: Vec::new(),
            withheld: None,
            was_cancelled: false,
            slices: 0,
            undo: Undo::default(),
            runners: Vec::new(),
            telling: None,
            finished: Vec::new(),
            accepted: Vec::new(),
        }
    }

    /// Begins to play the draft, in place of any run under way.
    pub fn start(&mut self) {
        self.cancel();
        (self.withheld, self.was_cancelled, self.slices) = (None, false, 0);
        self.draft.follow_manifest();
        if self.draft.find(&self.tab).is_none() {
            self.tab = self.draft.documents[0].name.clone();
        }
        let runners = |runs: Vec<_>| runs.into_iter().rev().map(|run| Runner::new(Rc::new(run))).collect();
        match self.draft.scenario().and_then(|scenario| runners(scenario.runs())) {
            Ok(runners) => self.runners = runners,
            Err(faults) => self.faults = faults,
        }
    }

    /// Too slow to play again at every key, or to go without a sign of progress.
    pub fn is_slow(&self) -> bool {
        self.slices > QUICK_SLICES
    }

    pub fn cancel(&mut self) {
        self.was_cancelled = self.progress().is_some();
        (self.runners, self.telling, self.finished) = Default::default();
    }

    /// Steps finished and writes made, while a run is under way.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.telling.as_ref().map(|(_, progress)| *progress).or(self.runners.last().map(Runner::progress))
    }

    /// Works for one slice. Returns the runs once all are finished.
    pub fn work(&mut self, level: Level) -> Option<Runs> {
        let deadline = browser::milliseconds() + SLICE_MILLISECONDS;
        while self.telling.is_some() || !self.runners.is_empty() {
            if browser::milliseconds() > deadline {
                self.slices += 1;
                return None;
            } else if let Some((telling, _)) = &mut self.telling {
                if let Some(reel) = telling.advance() {
                    self.finished.push(Rc::new(reel));
                    self.telling = None;
                }
            } else if let Some(runner) = self.runners.pop_if(|runner| !runner.advance()) {
                let (steps, writes) = runner.progress();
                self.telling =
                    Some((Reel::in_slices(Rc::new(runner.finish()), level), (steps.saturating_sub(1), writes)));
            }
        }
        Some(std::mem::take(&mut self.finished)).filter(|runs| !runs.is_empty())
    }

    /// Notes what is wrong with the runs, and returns them unless an edit has just broken them.
    pub fn judge(&mut self, runs: Runs, follows_an_edit: bool) -> Option<Runs> {
        let (mut faults, mut failures) = (faults::in_files(&self.draft, &runs), faults::of_steps(&self.draft, &runs));
        // What a command prints is under its step already. A plain manifest's faults are never meant.
        if !follows_an_edit {
            let is_meant = |note: &Note| !matches!(note, Note::ExpectationFailed { .. } | Note::Limit(_));
            let may_be_meant =
                faults.iter().filter(|_| !self.draft.is_plain_manifest() && self.draft.edited_files().next().is_none());
            let is_typed = !self.draft.is_plain_manifest() || self.draft.is_edited();
            let notes = may_be_meant.chain(failures.iter().filter(|_| is_typed)).map(|fault| fault.note.clone());
            self.accepted = notes.filter(is_meant).collect();
        }
        for found in [&mut faults, &mut failures] {
            found.retain(|fault| !self.accepted.contains(&fault.note));
        }
        let is_withheld = follows_an_edit && !faults.is_empty() && self.draft.is_edited();
        self.faults = if faults.is_empty() { failures } else { faults };
        if is_withheld {
            self.withheld = Some(runs);
            return None;
        }
        Some(runs)
    }
}
