//! Why an object is stuck: the chain down to what blocks it, and the commands that would clear that.
//!
//! Each rule looks at one object in the stored state of one moment, and names what it waits for. So the rules serve
//! snapshots as well, where no controller has decided anything.

mod batch;
mod cause;
mod chain;
mod creation;
mod custom;
mod deletion;
mod deployment;
mod drain;
mod finding;
mod lookup;
mod node;
mod placement;
mod pod;
mod quota;
mod remedy;
mod scene;
mod sets;
mod stateful;
mod storage;
mod survey;

pub use cause::Cause;
pub use lookup::find;
pub use remedy::{Cure, Remedy};
pub use survey::{diagnoses, survey};

use crate::object::{Key, Uid};
use crate::scenario::Played;
use scene::Scene;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// From the object that was asked about down to the root blocker. Never empty.
    pub links: Vec<Link>,
    /// Those for the root come first.
    pub remedies: Vec<Remedy>,
    /// False for what is merely under way.
    pub is_stuck: bool,
    /// It was under way in a snapshot, which cannot tell for how long it has been so.
    pub is_undated: bool,
    /// How many Pods of the same controller it also stands for.
    pub folded: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// None for an object that is missing or unknown, and for a remark on the link before.
    pub uid: Option<Uid>,
    pub key: Key,
    pub cause: Cause,
}

/// None if the object is as it should be, or does not exist after that many changes.
pub fn diagnose(played: &Played, changes: usize, uid: &str) -> Option<Diagnosis> {
    let scene = Scene {
        trace: &played.trace,
        changes,
    };
    chain::follow(scene, scene.with_uid(uid)?).map(chain::shortened)
}
