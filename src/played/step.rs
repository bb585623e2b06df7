//! The steps of a scenario, and what its author wrote around them.

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Prediction;
use crate::base::{Language, Text};
use crate::object::Quantity;

/// Text that an author wrote, in one language or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub english: Text,
    pub chinese: Text,
}

impl Prose {
    /// A reader gets the other language if the text is missing in theirs.
    fn is_chinese(&self, language: Language) -> bool {
        language == Language::Chinese && !self.chinese.is_empty() || self.english.is_empty()
    }

    pub fn text(&self, language: Language) -> &str {
        if self.is_chinese(language) {
            &self.chinese
        } else {
            &self.english
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub run: Text,
    pub narration: Prose,
    /// The narration in English and in Chinese as it is styled, if it was written as Markdown. Only a run has it.
    pub spans: [Vec<Span>; 2],
    pub telling: Telling,
    pub prediction: Option<Rc<Prediction>>,
    #[serde(skip)]
    pub expectations: Vec<Expectation>,
    /// Where it stands in its file, such as `steps[2]`.
    #[serde(skip)]
    pub path: Text,
}

/// A piece of narration in one style.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: Text,
    pub is_code: bool,
    pub is_emphasised: bool,
    pub is_strong: bool,
    pub link: Option<Text>,
}

/// How a step is shown. Unlike its narration, that stays true whatever the reader edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Telling {
    pub id: Text,
    pub is_hidden: bool,
    pub detail: Detail,
}

/// How much of a step the story tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// Its workloads start by their writes alone.
    Brief,
    #[default]
    Story,
    Writes,
    Everything,
}

impl Detail {
    pub const NAMED: [(&str, Self); 4] = [
        ("brief", Self::Brief),
        ("story", Self::Story),
        ("writes", Self::Writes),
        ("everything", Self::Everything),
    ];
}

impl Step {
    /// The command of a step that only narrates.
    pub const NARRATE: &str = "narrate";

    pub fn only_narrates(&self) -> bool {
        self.run.trim() == Self::NARRATE
    }

    /// Empty if the narration is plain text.
    pub fn spans(&self, language: Language) -> &[Span] {
        &self.spans[usize::from(self.narration.is_chinese(language))]
    }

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
        // As a quantity without a suffix, since parsing a float would add 12 kB of tables to every player.
        let seconds = Quantity::parse(seconds)
            .ok()
            .filter(|_| !seconds.ends_with(|last: char| last.is_ascii_alphabetic()))?;
        let micros = u64::try_from((seconds.nanos() + 500) / 1000)
            .ok()
            .filter(|micros| *micros < 1_000_000_000_000_000)?;
        Some((Duration::from_micros(micros), command.trim_start()))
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
    Timeline,
}

impl View {
    pub const NAMED: [(&str, Self); 4] = [
        ("owners", Self::Owners),
        ("timeline", Self::Timeline),
        ("nodes", Self::Nodes),
        ("events", Self::Events),
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Exit(i64),
    /// The command printed this, on either stream.
    Output(Text),
    /// `kubectl get` with these arguments finds so many objects.
    Count {
        get: Text,
        count: i64,
    },
    /// `kubectl get` with these arguments prints this.
    Equals {
        get: Text,
        text: Text,
    },
}
