//! The scenario format, and the runner that plays a scenario on a cluster.

mod encoding;
mod expectation;
mod fights;
mod gaps;
mod manifest;
mod operator;
mod read;
mod reader;
mod runner;
mod script;
mod world_keys;

pub use encoding::decode_text;
pub use expectation::Expectation;
pub use read::{MAX_INPUT_BYTES, read, read_world};
pub use runner::{Played, PlayedStep, Runner};
pub use script::commands_in;
pub use world_keys::write_world;

use crate::base::{Language, Text};
use crate::kubectl::Files;
use crate::sim::World;
use crate::trace::Place;

/// Text that an author wrote, in one language or both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub english: Text,
    pub chinese: Text,
}

impl Prose {
    /// In the other language if it is missing in this one.
    pub fn text(&self, language: Language) -> &str {
        let prefers_chinese = language == Language::Chinese && !self.chinese.is_empty();
        if prefers_chinese || self.english.is_empty() { &self.chinese } else { &self.english }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub run: Text,
    pub narration: Prose,
    pub expectations: Vec<Expectation>,
}

/// What stands beside the sequence diagram when the page opens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Owners,
    Nodes,
    Events,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub title: Prose,
    pub summary: Prose,
    pub view: View,
    pub world: World,
    pub files: Files,
    pub steps: Vec<Step>,
    /// The scenario file's name and text, in which a fault that shows only when it is played is located.
    pub source: (Text, Text),
}

impl Scenario {
    pub fn is_plain_manifest(&self) -> bool {
        self.source.0.is_empty()
    }

    fn place_of(&self, path: &str) -> Option<Place> {
        let (file, text) = &self.source;
        crate::base::yaml::locate(text, 0, path).map(|at| Place { file: file.clone(), at })
    }
}
