//! What both the player and the engine know of the text that people write: how commands are spelled, and the words that
//! give a Secret away. Nothing here runs a command.

mod compose;
mod outline;
pub mod secret_signs;
mod verbs;

pub use compose::{namespace_flag, quoted, target, target_as};
pub use outline::{Outline, Unfinished, Word, outline_at};
pub use verbs::{Flag, KUBECTL, Verb, declared, editor_in, flags_of, verb_named, verb_names};
