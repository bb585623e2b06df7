//! Holds a run's facts against a recording's.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::Value;

use crate::facts::{Aspect, StepFacts};
use crate::state;

/// Stands for a fact on which real runs disagreed.
pub const VARIES: &str = "<varies>";

/// A fact on which a run and its recording disagree. A value is null where that side lacks the fact.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Counted from 1.
    pub step: usize,
    pub aspect: Aspect,
    pub key: String,
    pub real: Value,
    pub got: Value,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            step,
            aspect,
            key,
            real,
            got,
        } = self;
        write!(
            f,
            "step {step}, {aspect}: {key}\n  real: {real}\n  got:  {got}"
        )
    }
}

pub fn steps(real: &[StepFacts], got: &[StepFacts]) -> Vec<Difference> {
    let mut found = Vec::new();
    // A wrong field stays wrong in later steps: tell it once.
    let mut told = BTreeSet::new();
    for (step, (want, have)) in (1..).zip(real.iter().zip(got)) {
        for aspect in Aspect::ALL {
            let (want, have) = (want.about(aspect), have.about(aspect));
            for key in want.keys().chain(have.keys()).collect::<BTreeSet<_>>() {
                let [real, got] = [want, have].map(|facts| facts.get(key).unwrap_or(&Value::Null));
                if real == got || real == VARIES {
                    continue;
                }
                if aspect == Aspect::State {
                    // When the counts differ, that speaks for the whole object.
                    let count = state::count_key(key);
                    let miscounted =
                        !key.ends_with(" | count") && want.get(&count) != have.get(&count);
                    if miscounted || !told.insert((key, real.to_string(), got.to_string())) {
                        continue;
                    }
                }
                found.push(Difference {
                    step,
                    aspect,
                    key: key.clone(),
                    real: real.clone(),
                    got: got.clone(),
                });
            }
        }
    }
    if real.len() != got.len() {
        found.push(Difference {
            step: real.len().min(got.len()) + 1,
            aspect: Aspect::Output,
            key: "number of steps".into(),
            real: real.len().into(),
            got: got.len().into(),
        });
    }
    found
}
