//! Kubernetes controllers you can watch: an API server, its controllers and kubectl, on a virtual clock.
//!
//! ```
//! let scenario = "steps:\n  - run: kubectl create deployment web --image=nginx\n";
//! let run = kubereel::run("demo.yaml", scenario.as_bytes()).unwrap();
//! assert!(run.transcript(kubereel::Language::English).contains("creates ReplicaSet web-"));
//! ```

// Without the page, or without the engine, the parts that only it uses have no caller.
#![cfg_attr(
    not(all(engine, feature = "internals")),
    allow(dead_code, unused_imports, unused_macros)
)]

mod base;
mod console;
mod diagnosis;
mod diagram;
mod explain;
mod export;
mod object;
mod played;
mod protocol;
mod syntax;
mod trace;

// The engine. `build.rs` leaves it out of the player's build, so nothing above can come to depend on it.
#[cfg(engine)]
mod apiserver;
#[cfg(engine)]
mod controllers;
#[cfg(engine)]
mod kubectl;
#[cfg(engine)]
mod overview;
#[cfg(engine)]
mod plan;
#[cfg(engine)]
mod report;
#[cfg(engine)]
mod runtime;
#[cfg(engine)]
mod scenario;
#[cfg(engine)]
mod service;
#[cfg(engine)]
mod sim;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use base::{Language, MAX_INPUT_BYTES};
#[cfg(engine)]
pub use report::{Error, Run, Verdict, run};
