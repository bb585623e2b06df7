//! Plays a scenario's steps, a piece of work at a time, so that its progress can be told.

use std::rc::Rc;
use std::time::Duration;

use super::fights::Fights;
use super::patience::Patience;
use super::{Played, PlayedStep, Scenario, gaps, manifest, operator, snapshot};
use crate::base::{SortedSet, Time};
use crate::kubectl::{self, Command, Outcome, Session, Written};
use crate::sim::{self, Cluster, StartError};
use crate::trace::{Actor, ChangeKind, EntryId, Gap, Note, Notice, What};

/// A step ends once nothing has been written for this long and no Pod is under way, or after `LONGEST_SETTLING`.
const QUIET: Duration = Duration::from_secs(2);
const LONGEST_SETTLING: Duration = Duration::from_secs(90);
/// The same, where steps wait for rollouts.
const LONGEST_ROLLOUT: Duration = Duration::from_secs(6 * 3600);
/// How long a command without a timeout may wait on a cluster that keeps retrying.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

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

#[derive(Default)]
struct Wait {
    until: Option<Time>,
    /// The number of changes so far, if one more ends the wait.
    changes: Option<usize>,
    /// When a watch began that lasts as long as a step would.
    watching_since: Option<Time>,
}

pub struct Runner {
    scenario: Rc<Scenario>,
    session: Session,
    cluster: Cluster,
    phase: Phase,
    /// The entry of the present step's command, and its time.
    begun: (EntryId, Time),
    returned: EntryId,
    steps: Vec<PlayedStep>,
    admitted: SortedSet<Gap>,
    fights: Fights,
    /// None unless steps wait for rollouts.
    patience: Option<Patience>,
}

/// A limit that is reached before the first step is a refusal, so every run has a step to tell of it.
fn start_cluster(scenario: &Scenario, max_bytes: usize) -> Result<Cluster, Vec<Notice>> {
    let operators = operator::declared_in(scenario)?;
    let dump = snapshot::dump_in(scenario)?;
    match Cluster::start(&scenario.world, &operators, dump.as_ref(), max_bytes) {
        Ok(cluster) => Ok(cluster),
        Err(StartError::Limit(limit)) => Err(vec![Note::Limit(limit).into()]),
        Err(StartError::Node(node, error)) => {
            let place = scenario.place_of(&format!("nodes[{node}]"));
            Err(vec![Notice {
                place,
                note: Note::Refused(error.message.into()),
            }])
        }
    }
}

impl Runner {
    pub fn new(scenario: Rc<Scenario>) -> Result<Self, Vec<Notice>> {
        // The variants of a scenario are held side by side.
        let max_bytes = sim::MAX_BYTES / scenario.variant_count.max(1);
        Self::with_memory_limit(scenario, max_bytes)
    }

    pub fn with_memory_limit(
        scenario: Rc<Scenario>,
        max_bytes: usize,
    ) -> Result<Self, Vec<Notice>> {
        if scenario.steps.is_empty() {
            return Err(vec![Note::Missing("steps".into()).into()]);
        }
        let cluster = start_cluster(&scenario, max_bytes)?;
        let session = Session {
            connection: cluster.connection(),
            files: Rc::new(scenario.files.clone()),
            written: Written::default(),
            // In a snapshot, `$(kubectl …)` is part of some container's script.
            verbatim: scenario
                .world
                .snapshot
                .iter()
                .chain(&scenario.world.verbatim)
                .cloned()
                .collect(),
            default_namespace: scenario.world.namespace().into(),
            finds_owners_by_name: scenario.world.finds_owners_by_name,
        };
        let begun = (0, cluster.now());
        Ok(Self {
            patience: scenario
                .world
                .waits_for_rollouts
                .then(|| Patience::for_images(&scenario.world.images)),
            scenario,
            session,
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
        self.cluster.plane().trace().changes.len()
    }

    /// Does one small piece of work. False once there is none left.
    pub fn advance(&mut self) -> bool {
        self.fights.follow(self.cluster.plane().trace());
        if self.cluster.continue_round() {
            return true;
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::BetweenSteps) {
            Phase::BetweenSteps
                if self.steps.len() == self.scenario.steps.len()
                    || self.cluster.exceeded().is_some() =>
            {
                return false;
            }
            Phase::BetweenSteps => self.begin_step(),
            Phase::Waiting { command, .. } if self.cluster.exceeded().is_some() => {
                self.returned(command.interrupt())
            }
            Phase::Waiting { command, wait } => self.wait(command, wait),
            Phase::Settling { outcome, since } => self.settle(outcome, since),
        };
        true
    }

    pub fn finish(mut self) -> Played {
        while self.advance() {}
        let exceeded = self.cluster.exceeded();
        let exercise = self.scenario.exercise.as_ref();
        let states = exercise.map(|exercise| exercise.look(&mut self.cluster));
        let mut played = Played {
            scenario: self.scenario.synopsis(),
            trace: self.cluster.into_trace(),
            steps: self.steps,
            exceeded,
            attempt: None,
            overview: Default::default(),
        };
        played.attempt = exercise
            .zip(states)
            .map(|(exercise, states)| exercise.attempt(&played, states));
        played
    }

    /// When the next step cuts this one short.
    fn cut(&self) -> Option<Time> {
        Some(self.begun.1 + self.scenario.steps.get(self.steps.len() + 1)?.after()?)
    }

    fn begin_step(&mut self) -> Phase {
        let position = self.steps.len();
        self.begun = (
            self.cluster.record(None, What::Command(position)),
            self.cluster.now(),
        );
        if self.scenario.steps[position].only_narrates() {
            return self.returned(Outcome::default());
        }
        self.resume(Command::start(
            self.scenario.steps[position].command(),
            &self.session,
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
                    ..Wait::default()
                },
            },
            kubectl::Progress::AnyChange { deadline } => Phase::Waiting {
                command,
                wait: Wait {
                    until: deadline,
                    changes: Some(self.changes()),
                    ..Wait::default()
                },
            },
            kubectl::Progress::AnyChangeOrRest { since } => Phase::Waiting {
                command,
                wait: Wait {
                    changes: Some(self.changes()),
                    watching_since: Some(since),
                    ..Wait::default()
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
        if let Some(since) = wait.watching_since.filter(|_| self.cut().is_none()) {
            let (end, _) = self.end_of_settling(since);
            if self.runs_towards(end) {
                return Phase::Waiting { command, wait };
            }
            command.end_watch();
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
            &self.session.files,
            &outcome,
        );
        outcome.notices.splice(..0, mistakes);
        self.cluster
            .hold(outcome.stdout.len() + outcome.stderr.len());
        self.returned = self
            .cluster
            .record(Some(self.begun.0), What::Output(self.steps.len()));
        Phase::Settling {
            outcome,
            since: self.cluster.now(),
        }
    }

    fn settle(&mut self, mut outcome: Outcome, since: Time) -> Phase {
        if self.cluster.exceeded().is_some() {
            return self.end_step(outcome);
        }
        if self.scenario.steps[self.steps.len()].only_narrates() && self.cut().is_none() {
            self.check_expectations(&mut outcome);
            return self.end_step(outcome);
        }
        let (end, is_settled) = self.end_of_settling(since);
        if self.runs_towards(end) {
            return Phase::Settling { outcome, since };
        }
        if !is_settled && self.cut().is_none() {
            outcome.notices.push(
                Note::NeverSettles {
                    seconds: self.longest_settling().as_secs(),
                }
                .into(),
            );
        }
        self.check_expectations(&mut outcome);
        self.end_step(outcome)
    }

    /// When the step ends, as far as can be told now, and whether the cluster is then at rest.
    fn end_of_settling(&mut self, since: Time) -> (Time, bool) {
        let due = self.cluster.due();
        let mut quiet_at = self.last_write().max(since) + QUIET;
        if let Some(patience) = &mut self.patience {
            let given_up = patience.ends_at(self.cluster.plane().trace(), since);
            // The clock stays where it is if nothing is due by then.
            quiet_at = due
                .filter(|due| *due <= given_up)
                .unwrap_or(self.cluster.now());
        }
        let limit = since + self.longest_settling();
        let end = self.cut().unwrap_or(quiet_at.min(limit));
        if self.cut().is_none()
            && due.is_some_and(|due| end < due)
            && self.cluster.has_pod_under_way(since)
        {
            return (limit, false);
        }
        (end, quiet_at <= limit)
    }

    fn longest_settling(&self) -> Duration {
        if self.patience.is_some() {
            LONGEST_ROLLOUT
        } else {
            LONGEST_SETTLING
        }
    }

    /// Begins the next round of work. If none is due by `end`, moves the clock there and returns false.
    fn runs_towards(&mut self, end: Time) -> bool {
        if let Some(due) = self.cluster.due().filter(|due| *due <= end) {
            self.cluster.begin_round(due);
            return true;
        }
        self.cluster.advance_to(end);
        false
    }

    fn last_write(&self) -> Time {
        let plane = self.cluster.plane();
        let trace = plane.trace();
        trace
            .changes
            .last()
            .map(|change| trace.entries[change.entry].at)
            .unwrap_or_default()
    }

    fn check_expectations(&mut self, outcome: &mut Outcome) {
        let step = &self.scenario.steps[self.steps.len()];
        for (position, expectation) in step.expectations.iter().enumerate() {
            if let Some(note) = expectation.failure(outcome, &mut self.cluster) {
                let place = self
                    .scenario
                    .place_of(&format!("{}.expect[{position}]", step.path));
                outcome.notices.push(Notice { place, note });
            }
        }
    }

    fn end_step(&mut self, mut outcome: Outcome) -> Phase {
        if let Some(limit) = self.cluster.exceeded()
            && outcome
                .notices
                .iter()
                .all(|notice| notice.note != Note::Limit(limit))
        {
            outcome.notices.push(Note::Limit(limit).into());
        }
        if self.steps.is_empty() && self.scenario.world.snapshot.is_some() {
            let account = snapshot::account_of(self.cluster.plane().trace());
            outcome
                .notices
                .splice(..0, account.into_iter().map(Notice::from));
        }
        if self.steps.is_empty() {
            outcome
                .notices
                .splice(..0, self.scenario.paste_notes.iter().cloned());
        }
        outcome
            .notices
            .extend(self.fights.found.drain(..).map(Notice::from));
        // Each gap is admitted once in a run, in the step that first meets it.
        for gap in self.gaps_of_step() {
            if self.admitted.insert(gap.clone()) {
                outcome.notices.push(Note::NotModelled(gap).into());
            }
        }
        let entries = self.begun.0..self.cluster.plane().trace().entries.len();
        self.steps.push(PlayedStep {
            outcome,
            returned: self.returned,
            entries,
        });
        Phase::BetweenSteps
    }

    /// Those in what kubectl wrote, those that the controllers met, and the removals that a snapshot cannot follow.
    fn gaps_of_step(&mut self) -> Vec<Gap> {
        let met = self.cluster.take_gaps();
        let plane = self.cluster.plane();
        let trace = plane.trace();
        let mut written = Vec::new();
        let mut removed = Vec::new();
        for change in &trace.changes[trace.changes_before(self.begun.0)..] {
            let object = &change.object;
            if change.kind != ChangeKind::Deleted {
                if trace.author(change) == Actor::Kubectl {
                    written.extend(gaps::in_object(object, plane.store(), &self.scenario.world));
                }
            } else if object.kind.makes_pods() && trace.snapshot.is_partial(object) {
                removed.push(Gap::Partial(object.key()));
            }
        }
        [written, met, removed].concat()
    }
}
