//! Compares a run with a recording of real Kubernetes.
//!
//! A run is boiled down to facts that do not depend on luck: per step, a value for each aspect and key. A recording
//! holds the same facts, with `<varies>` wherever real runs disagreed. Keys and values are therefore spelled exactly
//! as the recorder, a Python program, spells them.

mod actions;
mod compare;
mod events;
mod facts;
pub mod generate;
mod json;
mod names;
mod object;
mod order;
mod output;
mod recording;
mod run;
mod state;
mod store;

use std::fmt;

pub use compare::Difference;
pub use facts::Aspect;

/// Where a run, as `kubereel run -o json` prints it, departs from a `NAME.real.json` recording.
pub fn differences(recording_json: &str, run_json: &str) -> Result<Vec<Difference>, Error> {
    let real = recording::read(recording_json).map_err(Error::Recording)?;
    let got = run::Run::read(run_json).and_then(|run| facts::of(&run)).map_err(Error::Run)?;
    Ok(compare::steps(&real, &got))
}

/// Which input could not be read, and why.
#[derive(Debug)]
pub enum Error {
    Recording(serde_json::Error),
    Run(serde_json::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recording(cause) => write!(f, "unreadable recording: {cause}"),
            Self::Run(cause) => write!(f, "unreadable run: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
