//! Compares a run with a recording of real Kubernetes.
//!
//! A run is boiled down to facts that do not depend on luck: per step, a value for each aspect and key. A recording
//! holds the same facts, with `<varies>` wherever real runs disagreed.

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
mod rollout;
mod run;
mod state;
mod store;
pub mod upgrade;

use std::fmt;

pub use compare::Difference;
pub use facts::Aspect;
pub use recording::{Kubelet, Recording};

/// Where a run, as `kubereel run -o json` prints it, departs from a `NAME.real.json` recording.
pub fn differences(recording_json: &str, run_json: &str) -> Result<Vec<Difference>, Error> {
    Recording::read(recording_json)?.differences(run_json)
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
