//! Why an object is stuck: the chain down to what blocks it, and the commands that would clear that.
//!
//! Each rule looks at one object in the stored state of one moment, and names what it waits for. So the rules serve
//! snapshots as well, where no controller has decided anything.

mod autoscaler;
mod batch;
mod cause;
mod caveats;
mod chain;
mod configuration;
mod coverage;
mod crashes;
mod creation;
mod custom;
mod deletion;
mod deployment;
mod drain;
mod extension;
mod finding;
mod index;
mod listing;
mod lookup;
mod node;
mod placement;
mod pod;
mod quota;
mod readiness;
mod remedy;
mod rules;
mod scene;
mod search;
mod service;
mod sets;
mod stateful;
mod storage;
mod survey;
mod timing;
mod undo;

pub use cause::{Cause, ContainerName};
pub use caveats::{Caveats, FailedStep, Lacking};
pub use coverage::Coverage;
pub use lookup::find;
pub use remedy::{Aside, Cure, Remedy};
pub use survey::{Scope, Survey, survey};

use crate::object::{Key, Uid};
use crate::played::Played;
use index::Index;
use scene::Scene;
use search::Search;

/// The command that fetches what the rules read, for kubectl's present namespace.
pub const DUMP_COMMAND: &str = "kubectl get all,pvc,quota,pdb,events,nodes -o yaml";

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
    /// How many more objects of the same kind and controller it stands for.
    pub folded: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// None for an object that is missing or unknown, and for a remark on the link before.
    pub uid: Option<Uid>,
    pub key: Key,
    pub cause: Cause,
}

/// None if the object is as it should be, or does not exist after so many of the trace's entries.
pub fn diagnose(played: &Played, entries: usize, uid: &str) -> Option<Diagnosis> {
    let index = Index::default();
    let scene = Scene::new(played, entries, &index);
    let mut search = Search::new(scene);
    let top = search.follow(scene.with_uid(uid)?)?;
    Some(chain::diagnosis(&search, top))
}

/// The same for many objects at the end of a run, each of which is examined once.
pub fn diagnose_each(played: &Played, uids: &[Uid]) -> Vec<Option<Diagnosis>> {
    let index = Index::default();
    let scene = Scene::new(played, played.trace.entries.len(), &index);
    let mut search = Search::new(scene);
    let diagnose = |uid: &Uid| {
        let top = search.follow(scene.with_uid(uid)?)?;
        Some(chain::diagnosis(&search, top))
    };
    uids.iter().map(diagnose).collect()
}
