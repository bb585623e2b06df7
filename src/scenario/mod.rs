//! The scenario format, and the runner that plays a scenario on a cluster.

pub mod beside;
pub mod bundle;
mod encoding;
mod exercise;
mod expectation;
mod fights;
mod figure;
mod gaps;
mod images;
mod manifest;
mod markdown;
mod operator;
pub mod paste;
mod patience;
mod read;
mod reader;
mod runner;
mod secrets;
pub mod share;
mod snapshot;
mod world_keys;
mod write;

pub use encoding::decode_text;
pub use exercise::{Check, Exercise, Goal};
pub use figure::Figure;
pub use read::{MOST_VARIANTS, read, read_cluster, read_world};
pub use runner::Runner;
pub use secrets::{Gate, Unreadable};
pub use world_keys::write_world;
pub use write::write;

use crate::base::Text;
use crate::kubectl::Files;
use crate::played::Synopsis;
pub use crate::played::{Expectation, Played, PlayedStep, Prose, Step, Variant, View};
pub use crate::sim::KubeletMode;
use crate::sim::World;
use crate::trace::{Notice, Place};

/// Of the format, for editors. `tests/schema.rs` holds it to the reader.
pub const JSON_SCHEMA: &str = include_str!("scenario.schema.json");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub title: Prose,
    pub summary: Prose,
    /// An edit that the reader might try.
    pub suggestion: Prose,
    /// A text that ends on the line that this edit is about.
    pub suggested_at: Text,
    pub exercise: Option<Exercise>,
    pub view: View,
    pub figure: Figure,
    pub world: World,
    pub files: Files,
    /// The names of those that were brought along, and not written in the scenario.
    pub carried: Vec<Text>,
    pub steps: Vec<Step>,
    pub variants: Vec<Variant>,
    /// In the run of a variant, how many there are.
    pub variant_count: usize,
    /// Which variant this is, if it came from [`Scenario::runs`].
    pub variant: Prose,
    /// What was skipped around a pasted manifest or snapshot. These lead the first step's notices.
    pub paste_notes: Vec<Notice>,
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
            variant_count: self.variants.len(),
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

    fn synopsis(&self) -> Synopsis {
        Synopsis {
            title: self.title.clone(),
            summary: self.summary.clone(),
            variant: self.variant.clone(),
            view: self.view,
            framing: self.figure.framing.clone(),
            moments: self.figure.moments.clone(),
            steps: if self.figure.is_markdown {
                self.steps.iter().map(markdown::rendered).collect()
            } else {
                self.steps.clone()
            },
            file_names: self.files.iter().map(|(name, _)| name.clone()).collect(),
            has_snapshot: self.world.snapshot.is_some(),
            has_slow_images: self.world.has_slow_images(),
            has_simple_kubelet: self.world.kubelet == KubeletMode::Simple,
        }
    }

    pub fn place_of(&self, path: &str) -> Option<Place> {
        let (file, text) = &self.source;
        crate::base::yaml::locate(text, 0, path).map(|at| Place {
            file: file.clone(),
            at,
        })
    }
}
