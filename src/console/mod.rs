//! What a reader does by hand: types a command, picks an action on an object, or edits the steps as text.

mod branch;
mod completion;
mod editing;
mod lines;
mod manner;
mod offers;
mod script;

pub use branch::Branch;
pub use completion::{Completion, complete};
pub use editing::Edit;
pub use lines::typed_commands;
pub use manner::only_reads;
pub use offers::{Offer, deletions, offers};
pub use script::{Later, Script, only_looks};
