//! What a reader does by hand: types a command, picks an action on an object, or edits the steps as text.

mod completion;
mod lines;
mod offers;
mod script;

pub use completion::{Completion, complete};
pub use offers::{Offer, deletions, offers};
pub use script::{Branch, Script};
