//! One open scenario: its draft, the runs being computed from it, and what is wrong with it.

mod computation;
mod faults;
mod undo;

use std::rc::Rc;

use computation::Computation;
use faults::Faults;
use kubereel::internals::{Note, Notice, Reel, Text};
pub use undo::{Change, Undo};

use crate::course;
use crate::draft::Draft;

/// One for each variant.
pub type Runs = Vec<Rc<Reel>>;

pub struct Workbench {
    pub draft: Draft,
    /// The document in the editor.
    pub tab: Text,
    pub faults: Vec<Notice>,
    /// Runs with new faults, kept off the screen until the reader asks for them.
    pub withheld: Option<Runs>,
    pub computation: Computation,
    pub was_cancelled: bool,
    pub undo: Undo,
    /// The faults that the reader has not just made by an edit: a lesson may have some on purpose.
    accepted: Vec<Note>,
    is_recorded: bool,
}

impl Workbench {
    pub fn new(draft: Draft) -> Self {
        Self {
            tab: draft.documents[0].name.clone(),
            is_recorded: course::is_recorded(&draft.file.text),
            draft,
            faults: Vec::new(),
            withheld: None,
            computation: Computation::default(),
            was_cancelled: false,
            undo: Undo::default(),
            accepted: Vec::new(),
        }
    }

    pub fn matches_a_recording(&self) -> bool {
        self.is_recorded && !self.draft.is_edited()
    }

    pub fn is_computing(&self) -> bool {
        self.computation.progress().is_some()
    }

    /// Begins to play the draft, in place of any run under way.
    pub fn start(&mut self) {
        (self.computation, self.withheld, self.was_cancelled) = Default::default();
        self.draft.follow_manifest();
        if self.draft.find(&self.tab).is_none() {
            self.tab = self.draft.documents[0].name.clone();
        }
        match self
            .draft
            .scenario()
            .and_then(|scenario| Computation::of(&scenario, self.draft.is_edited()))
        {
            Ok(computation) => self.computation = computation,
            Err(faults) => self.faults = faults,
        }
    }

    pub fn cancel(&mut self) {
        self.was_cancelled = self.is_computing();
        self.computation.abandon();
    }

    /// Notes what is wrong with the runs, and returns them unless an edit has just broken them.
    pub fn judge(&mut self, runs: Runs, follows_an_edit: bool) -> Option<Runs> {
        let mut found = Faults::of(&self.draft, &runs);
        if !follows_an_edit {
            self.accepted = found.possibly_meant(&self.draft);
        }
        found.excuse(&self.accepted);
        let is_withheld = follows_an_edit && !found.in_files.is_empty() && self.draft.is_edited();
        self.faults = if found.in_files.is_empty() {
            found.of_steps
        } else {
            found.in_files
        };
        if is_withheld {
            self.withheld = Some(runs);
            return None;
        }
        Some(runs)
    }
}
