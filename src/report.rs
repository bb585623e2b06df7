//! The crate's public interface: play a scenario, and read the result.

use std::fmt;
use std::rc::Rc;

use crate::apiserver;
use crate::base::{Language, MAX_INPUT_BYTES, Value, map};
use crate::diagram::{self, Level, Reel};
use crate::explain;
use crate::scenario::{self, KubeletMode, Played, PlayedStep, Runner};
use crate::trace::{Change, Limit, Note, Notice};

/// Plays a scenario file or a plain manifest, in UTF-8 or UTF-16. Messages call it `name`.
pub fn run(name: &str, input: &[u8]) -> Result<Run, Error> {
    run_with(name, input, None)
}

/// The same, with a kubelet in place of the one that the scenario asks for.
pub fn run_with(name: &str, input: &[u8], kubelet: Option<KubeletMode>) -> Result<Run, Error> {
    if input.len() > MAX_INPUT_BYTES {
        return Err(Error(vec![
            Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into(),
        ]));
    }
    let text = scenario::decode_text(name, input).map_err(|fault| Error(vec![fault]))?;
    let play = |scenario| {
        Ok(Rc::new(
            Runner::new(Rc::new(scenario)).map_err(Error)?.finish(),
        ))
    };
    let mut scenario = scenario::read(name, &text).map_err(Error)?;
    scenario.world.kubelet = kubelet.unwrap_or(scenario.world.kubelet);
    scenario
        .runs()
        .into_iter()
        .map(play)
        .collect::<Result<_, _>>()
        .map(Run)
}

fn fault_line(language: Language, fault: &Notice) -> String {
    explain::printable(&explain::describe(language, fault))
}

/// Why an input cannot be used.
#[derive(Debug)]
pub struct Error(Vec<Notice>);

impl Error {
    /// A line for each fault, with its place.
    pub fn describe(&self, language: Language) -> String {
        self.0
            .iter()
            .map(|fault| fault_line(language, fault))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.describe(Language::English))
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every step ran, even if its command failed, and every expectation held.
    Ran,
    ExpectationFailed,
    /// One of kubereel's limits ended the run early.
    OverLimit,
}

/// A scenario played to its end, in each of its variants.
#[derive(Debug)]
pub struct Run(Vec<Rc<Played>>);

fn decides_verdict(notice: &&Notice) -> bool {
    match notice.note {
        Note::Limit(limit) => limit.ends_the_run(),
        Note::ExpectationFailed { .. } => true,
        _ => false,
    }
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        if self.0.iter().any(|played| played.exceeded.is_some()) {
            Verdict::OverLimit
        } else if self.faults().next().is_some() {
            Verdict::ExpectationFailed
        } else {
            Verdict::Ran
        }
    }

    fn faults(&self) -> impl Iterator<Item = &Notice> {
        self.0
            .iter()
            .flat_map(|played| played.notices())
            .filter(decides_verdict)
    }

    /// One for each variant. Like `internals`, it changes without notice.
    #[doc(hidden)]
    pub fn reels(&self, level: Level) -> Vec<Rc<Reel>> {
        self.0
            .iter()
            .map(|played| Rc::new(Reel::new(played.clone(), level)))
            .collect()
    }

    /// A line for each failed expectation, and for the limit that was reached.
    pub fn failures(&self, language: Language) -> Vec<String> {
        let mut lines = Vec::new();
        for line in self.faults().map(|notice| fault_line(language, notice)) {
            // A shared step fails alike in every variant.
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    /// Each command with its output, and what the controllers then did.
    pub fn transcript(&self, language: Language) -> String {
        diagram::transcript(&self.reels(Level::Story), language)
    }

    /// What is held up at the end, why, and the commands that would clear it: for one `TYPE/NAME`, or for everything.
    /// The error says why there is no such object.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn why(
        &self,
        object: Option<&str>,
        namespace: Option<&str>,
        language: Language,
    ) -> Result<String, String> {
        let answers: Vec<_> = self
            .0
            .iter()
            .map(|played| explain::answer(played, object, namespace, language))
            .collect();
        if answers.len() == 1 || answers.iter().all(Result::is_err) {
            return answers[0].clone();
        }
        let titled = |(played, answer): (&Rc<Played>, Result<String, String>)| {
            let title = explain::on_one_line(played.scenario.variant.text(language));
            format!(
                "== {title} ==\n{}",
                answer.unwrap_or_else(|absence| absence + "\n")
            )
        };
        Ok(self
            .0
            .iter()
            .zip(answers)
            .map(titled)
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Every write of every step, in the form that `docs/cli.md` describes. `language` is that of the notices.
    pub fn to_json(&self, language: Language) -> String {
        let variant = |played: &Rc<Played>| {
            map! { "title" => played.scenario.variant.text(language), "steps" => steps_json(played, language) }
        };
        let variants = (self.0.len() > 1).then(|| self.0.iter().map(variant).collect::<Value>());
        map! { "steps" => steps_json(&self.0[0], language), "variants" => variants }.to_json()
    }
}

fn steps_json(played: &Played, language: Language) -> Value {
    let steps = played.steps.iter().zip(&played.scenario.steps);
    steps
        .map(|(step, authored)| step_json(played, step, language).with("run", &authored.run))
        .collect()
}

fn step_json(played: &Played, step: &PlayedStep, language: Language) -> Value {
    let (trace, outcome) = (&played.trace, &step.outcome);
    let changes = &trace.changes
        [trace.changes_before(step.entries.start)..trace.changes_before(step.entries.end)];
    let write = |change: &Change| {
        map! {
            "actor" => trace.author(change).id(),
            "type" => change.kind.name(),
            "object" => apiserver::as_stored(change),
        }
    };
    let notice = |notice: &Notice| {
        let place = notice.place.as_ref();
        map! {
            "level" => if notice.note.is_error() { "error" } else { "note" },
            "message" => explain::describe_note(language, &notice.note),
            "file" => place.map(|place| &place.file),
            "line" => place.map(|place| place.at.line),
            "column" => place.map(|place| place.at.column),
        }
    };
    map! {
        "exit" => outcome.exit,
        "stdout" => &outcome.stdout,
        "stderr" => &outcome.stderr,
        "notices" => outcome.notices.iter().map(notice).collect::<Value>(),
        "writes" => changes.iter().map(write).collect::<Value>(),
    }
}
