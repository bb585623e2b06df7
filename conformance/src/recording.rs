//! Reads a `NAME.real.json` recording.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::facts::{Facts, StepFacts};
use crate::state;

#[derive(Deserialize)]
struct Recording {
    steps: Vec<PackedStep>,
}

#[derive(Deserialize)]
struct PackedStep {
    /// By object, only the fields that changed since the step before. A null object or field is gone.
    #[serde(default)]
    state: BTreeMap<String, Option<Facts>>,
    #[serde(flatten)]
    others: StepFacts,
}

pub fn read(text: &str) -> serde_json::Result<Vec<StepFacts>> {
    let recording: Recording = serde_json::from_str(text)?;
    let mut so_far = Facts::new();
    let unpack = |step: PackedStep| {
        for (object, changes) in step.state {
            match changes {
                Some(fields) => {
                    so_far.extend(fields.into_iter().map(|(path, value)| (state::key(&object, &path), value)))
                }
                None => {
                    let prefix = state::key(&object, "");
                    so_far.retain(|key, _| !key.starts_with(&prefix));
                }
            }
        }
        so_far.retain(|_, value| !value.is_null());
        let mut facts = step.others;
        facts.state = so_far.clone();
        facts
    };
    Ok(recording.steps.into_iter().map(unpack).collect())
}
