//! Which run of a draft is on screen, and what is wrong with the draft.

use kubereel::internals::protocol::Faults;
use kubereel::internals::{Note, Notice};

use super::Runs;
use crate::history::Version;

#[derive(Clone)]
pub struct Shown {
    pub runs: Runs,
    pub version: Version,
    pub revision: u32,
}

#[derive(Default)]
pub struct Screen {
    pub faults: Vec<Notice>,
    pub shown: Option<Shown>,
    /// Runs that an edit has just broken, kept off the screen until the reader asks for them.
    pub withheld: Option<Shown>,
    /// The last runs without a fault at which the reader stopped typing.
    last_good: Option<Shown>,
    /// The present version has no runs to show.
    is_broken: bool,
    /// The faults that the reader has not just made by an edit: a lesson may have some on purpose.
    accepted: Vec<Note>,
}

impl Screen {
    /// The reader had finished with this revision before they changed it.
    pub fn rest(&mut self, revision: u32) {
        if self.faults.is_empty()
            && self
                .shown
                .as_ref()
                .is_some_and(|shown| shown.revision == revision)
        {
            self.last_good = self.shown.clone();
        }
    }

    /// Notes what is wrong with the runs, and returns them unless an edit has just broken them.
    pub fn judge(
        &mut self,
        played: Shown,
        mut found: Faults,
        follows_an_edit: bool,
    ) -> Option<Runs> {
        if !follows_an_edit {
            self.accepted = found.possibly_meant;
        }
        for faults in [&mut found.in_files, &mut found.of_steps] {
            faults.retain(|fault| !self.accepted.contains(&fault.note));
        }
        self.is_broken = follows_an_edit && !found.in_files.is_empty() && self.last_good.is_some();
        self.faults = if found.in_files.is_empty() {
            found.of_steps
        } else {
            found.in_files
        };
        self.withheld = Some(played);
        if self.is_broken { None } else { self.release() }
    }

    pub fn refuse(&mut self, faults: Vec<Notice>) {
        self.faults = faults;
        self.withheld = None;
        self.is_broken = true;
    }

    pub fn release(&mut self) -> Option<Runs> {
        self.shown = Some(self.withheld.take()?);
        self.is_broken = false;
        self.shown.as_ref().map(|shown| shown.runs.clone())
    }

    /// The last good runs, if they should replace what was shown on the way to a fault.
    pub fn fall_back(&mut self) -> Option<Runs> {
        let last_good = self
            .last_good
            .clone()
            .filter(|_| self.is_broken && !self.shows_the_last_good())?;
        Some(self.shown.insert(last_good).runs.clone())
    }

    pub fn shows_the_last_good(&self) -> bool {
        let [shown, last_good] =
            [&self.shown, &self.last_good].map(|it| it.as_ref().map(|it| it.revision));
        self.is_broken && last_good.is_some() && shown == last_good
    }
}
