//! What the page, the command line and the tests are built from. It changes without notice.

pub mod export {
    pub use crate::export::*;
}
pub mod protocol {
    pub use crate::protocol::*;
}
/// For the fuzz targets.
#[cfg(engine)]
pub mod parsers {
    pub use crate::apiserver::patch::{Patch, three_way};
    pub use crate::base::Time;
    pub use crate::kubectl::JsonPath;
    pub use crate::object::schema::Shape;
    pub use crate::object::{Kind, Quantity, Schedule, Selector};
}
pub use crate::base::{Decimal, Sort, SortedMap, SortedSet, Text, Value, fingerprint, yaml};
pub use crate::console::*;
pub use crate::diagnosis::*;
pub use crate::diagram::{
    DiffLine, EventRow, Level, Lockstep, Message, NodeGroup, Reel, Tile, diff, events, graph,
    history, palette, pods_by_node, sequence, shape, timeline, transcript,
};
pub use crate::diagram::{Target, describe_found, digest, frame_all};
pub use crate::explain::{
    Remark, actor_name, answer, describe, describe_note, filtered, gist, printable,
};
#[cfg(engine)]
pub use crate::kubectl::{Files, faults_in, objects_in};
pub use crate::object::{Key, Kind, Object, Uid};
pub use crate::played::overview;
pub use crate::played::{
    Attempt, Control, ControlForm, Found, Framing, GoalResult, Played, Prediction, Prose, Solution,
    Span, Step, Variant, View, built,
};
#[cfg(engine)]
pub use crate::report::run_with;
#[cfg(engine)]
pub use crate::scenario::{
    Gate, JSON_SCHEMA, KubeletMode, MOST_VARIANTS, Runner, Scenario, Unreadable, decode_text, read,
    read_cluster, read_world, share, write, write_world,
};
#[cfg(engine)]
pub use crate::service::{Flaw, Service, flaws_of_exercise, play_ahead, unmatched_names};
pub use crate::syntax::secret_signs::mentions_secrets;
pub use crate::syntax::{Unfinished, quoted};
pub use crate::trace::{Actor, ChangeKind, EntryId, Limit, Note, Notice, Place, Trace, Verb, What};
#[cfg(engine)]
pub mod plan {
    pub use crate::plan::*;
}
#[cfg(engine)]
pub use crate::scenario::{beside, bundle};
