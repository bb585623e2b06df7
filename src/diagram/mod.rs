//! From a trace to what is shown: a list of messages, and placed shapes. No browser types, so any front end can draw them.

mod causes;
mod diff;
mod digest;
mod events;
mod frame;
mod goals;
pub mod graph;
pub mod history;
mod lockstep;
mod measure;
mod nodes;
pub mod palette;
mod reel;
mod scenery;
pub mod sequence;
pub mod shape;
mod story;
pub mod timeline;
mod transcript;

pub use diff::{DiffLine, diff};
pub use digest::digest;
pub use events::{EventRow, events};
pub use frame::{Frame, Target, frame_all};
pub use goals::describe_found;
pub use lockstep::Lockstep;
pub use measure::Font;
pub use nodes::{NodeGroup, Tile, pods_by_node};
pub use reel::{Level, Message, Reel};
pub use transcript::transcript;
