//! From a trace to what is shown: a list of messages, and placed shapes. No browser types, so any front end can draw them.

mod diff;
pub mod graph;
mod measure;
mod reel;
pub mod sequence;
mod story;
mod transcript;

pub use diff::{DiffLine, diff};
pub use measure::Font;
pub use reel::{Level, Message, Reel};
pub use transcript::transcript;
