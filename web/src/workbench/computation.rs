//! Plays a scenario's variants one after the other, in slices between which the page can draw.

use std::rc::Rc;

use kubereel::internals::{Level, Notice, Progress, Reel, Runner, Scenario, Sliced};

use super::Runs;
use crate::browser;

const SLICE_MILLISECONDS: f64 = 8.0;
/// Most edits are through within their first slice, and are then drawn with the key that made them.
const EDIT_MILLISECONDS: f64 = 20.0;
const QUICK_SLICES: usize = 8;

#[derive(Default)]
pub struct Computation {
    /// The last one is the next to play.
    runners: Vec<Runner>,
    /// A run that has ended, while its messages are being chosen.
    telling: Option<(Sliced<Reel>, Progress)>,
    finished: Runs,
    /// How many slices it has used up.
    slices: usize,
    /// The first slice includes starting the clusters.
    first_deadline: f64,
}

impl Computation {
    pub fn of(scenario: &Scenario, is_edited: bool) -> Result<Self, Vec<Notice>> {
        let first_deadline = browser::milliseconds()
            + if is_edited {
                EDIT_MILLISECONDS
            } else {
                SLICE_MILLISECONDS
            };
        let runners = scenario
            .runs()
            .into_iter()
            .rev()
            .map(|run| Runner::new(Rc::new(run)));
        Ok(Self {
            runners: runners.collect::<Result<_, _>>()?,
            first_deadline,
            ..Self::default()
        })
    }

    /// Too slow to play again at every key, or to go without a sign of progress.
    pub fn is_slow(&self) -> bool {
        self.slices > QUICK_SLICES
    }

    /// None unless it is under way.
    pub fn progress(&self) -> Option<Progress> {
        self.telling
            .as_ref()
            .map(|(_, progress)| *progress)
            .or(self.runners.last().map(Runner::progress))
    }

    pub fn abandon(&mut self) {
        *self = Self {
            slices: self.slices,
            ..Self::default()
        };
    }

    /// Works for one slice. Returns the runs once all are finished.
    pub fn work(&mut self, level: Level) -> Option<Runs> {
        let deadline = match self.slices {
            0 => self.first_deadline,
            _ => browser::milliseconds() + SLICE_MILLISECONDS,
        };
        while self.telling.is_some() || !self.runners.is_empty() {
            if browser::milliseconds() > deadline {
                self.slices += 1;
                return None;
            }
            self.advance(level);
        }
        Some(std::mem::take(&mut self.finished)).filter(|runs| !runs.is_empty())
    }

    fn advance(&mut self, level: Level) {
        if let Some((telling, _)) = &mut self.telling {
            if let Some(reel) = telling.advance() {
                self.finished.push(Rc::new(reel));
                self.telling = None;
            }
        } else if let Some(runner) = self.runners.pop_if(|runner| !runner.advance()) {
            let progress = runner.progress();
            self.telling = Some((Reel::in_slices(Rc::new(runner.finish()), level), progress));
        }
    }
}
