//! From a trace to what is shown: a list of messages, and placed shapes. No browser types, so any front end can draw them.

mod diff;
mod digest;
mod events;
pub mod graph;
pub mod history;
mod measure;
mod nodes;
mod reel;
pub mod sequence;
mod story;
mod timeline;
mod transcript;

pub use diff::{DiffLine, diff};
pub use digest::digest;
pub use events::{EventRow, events};
pub use measure::Font;
pub use nodes::{Shelf, Tile, shelves};
pub use reel::{Level, Message, Reel};
pub use timeline::Timeline;
pub use transcript::transcript;
