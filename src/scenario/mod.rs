//! The scenario format, and the runner that plays a scenario on a cluster.

mod encoding;
mod expectation;
mod fights;
mod gaps;
mod manifest;
mod operator;
pub mod preplayed;
mod read;
mod reader;
mod runner;
pub mod share;
mod snapshot;
mod world_keys;
mod write;

use serde::{Deserialize, Serialize};

pub use encoding::decode_text;
pub use expectation::Expectation;
pub use read::{MAX_INPUT_BYTES, MOST_VARIANTS, read, read_world};
pub use runner::{Played, PlayedStep, Progress, Runner};
pub use snapshot::without_secrets;
pub use world_keys::write_world;
pub use write::write;

use std::time::Duration;

use crate::base::{Language, Text};
use crate::kubectl::Files;
use crate::sim::World;
use crate::trace::Place;

/// Text that an author wrote, in one language or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub english: Text,
    pub chinese: Text,
}

impl Prose {
    /// In the other language if it is missing in this one.
    pub fn text(&self, language: Language) -> &str {
        let prefers_chinese = language == Language::Chinese && !self.chinese.is_empty();
        if prefers_chinese || self.english.is_empty() {
            &self.chinese
        } else {
            &self.english
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub run: Text,
    pub narration: Prose,
    pub expectations: Vec<Expectation>,
    /// Where it stands in its file, such as `steps[2]`.
    pub path: Text,
}

impl Step {
    pub fn of(run: &str) -> Self {
        Self {
            run: run.into(),
            ..Self::default()
        }
    }

    /// `after 0.5 COMMAND` cuts into the step before it, half a second after that one began.
    pub fn cutting_in(after: Duration, command: &str) -> Self {
        let seconds = format!("{}.{:06}", after.as_secs(), after.subsec_micros());
        Self::of(&format!(
            "after {} {command}",
            seconds.trim_end_matches('0').trim_end_matches('.')
        ))
    }

    fn split(&self) -> Option<(Duration, &str)> {
        let (seconds, command) = self
            .run
            .strip_prefix("after ")?
            .trim_start()
            .split_once(' ')?;
        let seconds: f64 = seconds
            .parse()
            .ok()
            .filter(|seconds| (0.0..1e9).contains(seconds))?;
        Some((
            Duration::from_micros((seconds * 1e6).round() as u64),
            command.trim_start(),
        ))
    }

    pub fn after(&self) -> Option<Duration> {
        self.split().map(|(after, _)| after)
    }

    pub fn command(&self) -> &str {
        self.split().map_or(&self.run, |(_, command)| command)
    }
}

/// One of several continuations of a scenario, which play side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub title: Prose,
    pub steps: Vec<Step>,
}

/// What stands beside the sequence diagram when the page opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Owners,
    Nodes,
    Events,
}

impl View {
    pub const NAMED: [(&str, Self); 3] = [
        ("owners", Self::Owners),
        ("nodes", Self::Nodes),
        ("events", Self::Events),
    ];
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub title: Prose,
    pub summary: Prose,
    /// An edit that the reader might try.
    pub suggestion: Prose,
    pub view: View,
    pub world: World,
    pub files: Files,
    pub steps: Vec<Step>,
    pub variants: Vec<Variant>,
    /// Which variant this is, if it came from [`Scenario::runs`].
    pub variant: Prose,
    /// The scenario file's name and text, in which a fault that shows only when it is played is located.
    pub source: (Text, Text),
}

impl Scenario {
    /// What there is to play: a scenario for each variant, or else this one.
    pub fn runs(&self) -> Vec<Self> {
        let run = |variant: &Variant| Self {
            steps: [&self.steps[..], &variant.steps].concat(),
            variants: Vec::new(),
            variant: variant.title.clone(),
            ..self.clone()
        };
        if self.variants.is_empty() {
            vec![self.clone()]
        } else {
            self.variants.iter().map(run).collect()
        }
    }

    pub fn is_plain_manifest(&self) -> bool {
        self.source.0.is_empty()
    }

    fn place_of(&self, path: &str) -> Option<Place> {
        let (file, text) = &self.source;
        crate::base::yaml::locate(text, 0, path).map(|at| Place {
            file: file.clone(),
            at,
        })
    }
}
