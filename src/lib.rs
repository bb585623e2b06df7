//! Kubernetes controllers you can watch: an API server, its controllers and kubectl, on a virtual clock.
//!
//! ```
//! let scenario = "steps:\n  - run: kubectl create deployment web --image=nginx\n";
//! let run = kubereel::run("demo.yaml", scenario.as_bytes()).unwrap();
//! assert!(run.transcript(kubereel::Language::English).contains("creates ReplicaSet web-"));
//! ```

// Without the page, the parts that only it uses have no caller.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod apiserver;
mod base;
mod console;
mod controllers;
mod diagnosis;
mod diagram;
mod explain;
mod export;
mod kubectl;
mod object;
mod report;
mod runtime;
mod scenario;
mod sim;
mod trace;

pub use base::Language;
pub use report::{Error, MAX_INPUT_BYTES, Run, Verdict, run};

/// What the page is built from. It changes without notice.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod export {
        pub use crate::export::*;
    }
    /// For the fuzz targets.
    pub mod parsers {
        pub use crate::apiserver::patch::{Patch, three_way};
        pub use crate::base::Time;
        pub use crate::kubectl::JsonPath;
        pub use crate::object::schema::Shape;
        pub use crate::object::{Kind, Quantity, Schedule, Selector};
    }
    pub use crate::base::{Sliced, Sort, SortedMap, SortedSet, Text, Value, yaml};
    pub use crate::console::{Branch, Completion, Offer, Script, complete, deletions, offers};
    pub use crate::diagnosis::{Diagnosis, Link, Remedy, diagnose, diagnoses};
    pub use crate::diagram::digest;
    pub use crate::diagram::{
        DiffLine, EventRow, Level, Message, Reel, Shelf, Tile, Timeline, diff, events, graph,
        history, sequence, shelves, transcript,
    };
    pub use crate::explain::{actor_name, describe, describe_note};
    pub use crate::kubectl::faults_in;
    pub use crate::object::{Key, Object, Uid};
    pub use crate::scenario::{
        MOST_VARIANTS, Played, Progress, Prose, Runner, Scenario, Step, Variant, View, decode_text,
        preplayed, read, read_world, share, without_secrets, write, write_world,
    };
    pub use crate::trace::{
        Actor, ChangeKind, EntryId, Limit, Note, Notice, Place, Trace, Verb, What,
    };
}
