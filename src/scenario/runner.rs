//! Plays a scenario's steps, a slice at a time, so that a page can stay responsive.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fights::Fights;
use super::{Scenario, gaps, manifest, operator, snapshot};
use crate::base::{SortedSet, Time, memory};
use crate::kubectl::{self, Command, Files, Outcome};
use crate::sim::Cluster;
use crate::trace::{Actor, ChangeKind, EntryId, Gap, Limit, Note, Notice, Trace, What};

/// A step ends once nothing has been written for this long, or at the latest after `LONGEST_SETTLING`.
const QUIET: Duration = Duration::from_secs(2);
const LONGEST_SETTLING: Duration = Duration::from_secs(90);
/// How long a command without a timeout may wait on a cluster that keeps retrying.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const MAX_ENTRIES: usize = 2_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedStep {
    pub outcome: Outcome,
    pub entries: Range<EntryId>,
    /// The entry at which the command returned.
    pub returned: EntryId,
}

#[derive(Debug)]
pub struct Played {
    pub scenario: Rc<Scenario>,
    pub trace: Trace,
    pub steps: Vec<PlayedStep>,
    /// The limit that ended the run early.
    pub exceeded: Option<Limit>,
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

    /// Cluster time since the first command.
    pub fn seconds_at(&self, entry: EntryId) -> f64 {
        self.trace.entries[entry]
            .at
            .since(self.trace.entries[self.start()].at)
            .as_secs_f64()
    }
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The position of the step under way, or of the last.
    pub step: usize,
    pub writes: usize,
}

enum Phase {
    BetweenSteps,
    Waiting { command: Command, wait: Wait },
    Settling { outcome: Outcome, since: Time },
}

struct Wait {
    until: Option<Time>,
    /// The number of changes so far, if one more ends the wait.
    changes: Option<usize>,
}

pub struct Runner {
    scenario: Rc<Scenario>,
    files: Rc<Files>,
    cluster: Cluster,
    phase: Phase,
    /// The entry of the present step's command, and its time.
    begun: (EntryId, Time),
    returned: EntryId,
    steps: Vec<PlayedStep>,
    admitted: SortedSet<Gap>,
    fights: Fights,
}

impl Runner {
    pub fn new(scenario: Rc<Scenario>) -> Result<Self, Vec<Notice>> {
        let cluster = Cluster::start(
            &scenario.world,
            &operator::declared_in(&scenario)?,
            snapshot::dump_in(&scenario)?.as_ref(),
        )
        .map_err(|(node, error)| {
            vec![Notice {
                place: scenario.place_of(&format!("nodes[{node}]")),
                note: Note::Refused(error.message.into()),
            }]
        })?;
        memory::free_after(cluster.api.borrow().trace.changes.len());
        let (files, begun) = (Rc::new(scenario.files.clone()), (0, cluster.now()));
        Ok(Self {
            scenario,
            files,
            cluster,
            phase: Phase::BetweenSteps,
            begun,
            returned: 0,
            steps: Vec::new(),
            admitted: SortedSet::new(),
            fights: Fights::default(),
        })
    }

    pub fn progress(&self) -> Progress {
        Progress {
            step: self
                .steps
                .len()
                .min(self.scenario.steps.len().saturating_sub(1)),
            writes: self.changes(),
        }
    }

    fn changes(&self) -> usize {
        self.cluster.api.borrow().trace.changes.len()
    }

    fn exceeded(&self) -> Option<Limit> {
        let api = self.cluster.api.borrow();
        api.exceeded
            .or((api.trace.entries.len() > MAX_ENTRIES).then_some(Limit::TraceEntries(MAX_ENTRIES)))
    }

    /// Does one small piece of work. False once there is none left.
    pub fn advance(&mut self) -> bool {
        let before = self.changes();
        let goes_on = self.work();
        memory::free_after(self.changes() - before);
        goes_on
    }

    fn work(&mut self) -> bool {
        self.fights.follow(&self.cluster.api.borrow().trace);
        if self.cluster.continue_round() {
            return true;
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::BetweenSteps) {
            Phase::BetweenSteps
                if self.steps.len() == self.scenario.steps.len() || self.exceeded().is_some() =>
            {
                return false;
            }
            Phase::BetweenSteps => self.begin_step(),
            Phase::Waiting { command, .. } if self.exceeded().is_some() => {
                self.returned(command.interrupt())
            }
            Phase::Waiting { command, wait } => self.wait(command, wait),
            Phase::Settling { outcome, since } => self.settle(outcome, since),
        };
        true
    }

    pub fn finish(mut self) -> Played {
        while self.advance() {}
        let exceeded = self.exceeded();
        let trace = std::mem::take(&mut self.cluster.api.borrow_mut().trace);
        Played {
            scenario: self.scenario,
            trace,
            steps: self.steps,
            exceeded,
        }
    }

    /// When the next step cuts this one short.
    fn cut(&self) -> Option<Time> {
        Some(self.begun.1 + self.scenario.steps.get(self.steps.len() + 1)?.after()?)
    }

    fn record(&self, cause: Option<EntryId>, what: What) -> EntryId {
        let now = self.cluster.now();
        self.cluster
            .api
            .borrow_mut()
            .trace
            .record(now, Actor::Kubectl, cause, what)
    }

    fn begin_step(&mut self) -> Phase {
        let position = self.steps.len();
        self.begun = (
            self.record(None, What::Command(position)),
            self.cluster.now(),
        );
        self.resume(Command::start(
            self.scenario.steps[position].command(),
            &self.cluster.api,
            &self.files,
            self.begun.0,
        ))
    }

    fn resume(&mut self, mut command: Command) -> Phase {
        let (before, progress) = (self.changes(), command.resume());
        if before < self.changes() || matches!(progress, kubectl::Progress::Sim(_)) {
            self.cluster.wake(self.begun.0);
        }
        match progress {
            kubectl::Progress::Done(outcome) => self.returned(outcome),
            kubectl::Progress::Until(time) => Phase::Waiting {
                command,
                wait: Wait {
                    until: Some(time),
                    changes: None,
                },
            },
            kubectl::Progress::AnyChange { deadline } => Phase::Waiting {
                command,
                wait: Wait {
                    until: deadline,
                    changes: Some(self.changes()),
                },
            },
            kubectl::Progress::Sim(words) => {
                let faults = self
                    .cluster
                    .inject(&words, self.begun.0)
                    .err()
                    .unwrap_or_default();
                let exit = i32::from(!faults.is_empty());
                self.returned(Outcome {
                    exit,
                    notices: faults.into_iter().map(Notice::from).collect(),
                    ..Outcome::default()
                })
            }
        }
    }

    fn wait(&mut self, command: Command, wait: Wait) -> Phase {
        let has_changed = wait.changes.is_some_and(|changes| changes < self.changes());
        if has_changed || wait.until.is_some_and(|until| until <= self.cluster.now()) {
            return self.resume(command);
        }
        let due = self
            .cluster
            .due()
            .filter(|due| wait.until.is_some() || *due <= self.begun.1 + LONGEST_WAIT);
        let next = due.into_iter().chain(wait.until).min();
        if let Some(cut) = self.cut().filter(|cut| next.is_none_or(|next| *cut < next)) {
            self.cluster.advance_to(cut);
            return self.returned(command.interrupt());
        }
        let Some(next) = next else {
            let mut outcome = command.interrupt();
            outcome.notices.push(Note::WaitsForever.into());
            return self.returned(outcome);
        };
        self.cluster.begin_round(next);
        Phase::Waiting { command, wait }
    }

    fn returned(&mut self, mut outcome: Outcome) -> Phase {
        let mistakes = manifest::mistakes_behind(
            &self.scenario.steps[self.steps.len()].run,
            &self.files,
            &outcome,
        );
        outcome.notices.splice(..0, mistakes);
        self.returned = self.record(Some(self.begun.0), What::Output(self.steps.len()));
        Phase::Settling {
            outcome,
            since: self.cluster.now(),
        }
    }

    fn settle(&mut self, mut outcome: Outcome, since: Time) -> Phase {
        if let Some(limit) = self.exceeded() {
            if outcome
                .notices
                .iter()
                .all(|notice| notice.note != Note::Limit(limit))
            {
                outcome.notices.push(Note::Limit(limit).into());
            }
            return self.end_step(outcome);
        }
        let quiet_at = self.last_write().max(since) + QUIET;
        let end = self.cut().unwrap_or(quiet_at.min(since + LONGEST_SETTLING));
        if let Some(due) = self.cluster.due().filter(|due| *due <= end) {
            self.cluster.begin_round(due);
            return Phase::Settling { outcome, since };
        }
        self.cluster.advance_to(end);
        if end < quiet_at && self.cut().is_none() {
            outcome.notices.push(
                Note::NeverSettles {
                    seconds: LONGEST_SETTLING.as_secs(),
                }
                .into(),
            );
        }
        self.check_expectations(&mut outcome);
        self.end_step(outcome)
    }

    fn last_write(&self) -> Time {
        let trace = &self.cluster.api.borrow().trace;
        trace
            .changes
            .last()
            .map(|change| trace.entries[change.entry].at)
            .unwrap_or_default()
    }

    fn check_expectations(&self, outcome: &mut Outcome) {
        let step = &self.scenario.steps[self.steps.len()];
        for (position, expectation) in step.expectations.iter().enumerate() {
            if let Some(note) = expectation.failure(outcome, &self.cluster.api) {
                let place = self
                    .scenario
                    .place_of(&format!("{}.expect[{position}]", step.path));
                outcome.notices.push(Notice { place, note });
            }
        }
    }

    /// Each gap is admitted once in a run, in the step that first meets it.
    fn end_step(&mut self, mut outcome: Outcome) -> Phase {
        let api = self.cluster.api.borrow();
        if self.steps.is_empty() && self.scenario.world.snapshot.is_some() {
            outcome.notices.splice(
                ..0,
                snapshot::account_of(&api.trace)
                    .into_iter()
                    .map(Notice::from),
            );
        }
        let changes = api.trace.changes[api.trace.changes_before(self.begun.0)..].iter();
        outcome
            .notices
            .extend(self.fights.found.drain(..).map(Notice::from));
        let removed = changes
            .clone()
            .filter(|change| change.kind == ChangeKind::Deleted)
            .map(|change| &change.object);
        let partial = removed
            .filter(|object| object.kind.makes_pods() && api.trace.snapshot.is_partial(object));
        self.cluster
            .gaps
            .extend(partial.map(|object| Gap::Partial(object.key())));
        let by_hand = changes.filter(|change| {
            change.kind != ChangeKind::Deleted && api.trace.author(change) == Actor::Kubectl
        });
        let met = by_hand
            .flat_map(|change| gaps::in_object(&change.object, api.store()))
            .chain(self.cluster.gaps.drain(..));
        outcome.notices.extend(
            met.filter(|gap| self.admitted.insert(gap.clone()))
                .map(|gap| Note::NotModelled(gap).into()),
        );
        self.steps.push(PlayedStep {
            outcome,
            returned: self.returned,
            entries: self.begun.0..api.trace.entries.len(),
        });
        Phase::BetweenSteps
    }
}
