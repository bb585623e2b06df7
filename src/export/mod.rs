//! A run as a file of its own: Mermaid text, a still or animated SVG, or a page with the player.
//!
//! Each function takes a reel for each variant, and so at least one.

mod animation;
mod captions;
mod graph;
mod html;
mod mermaid;
mod pen;
mod sections;
mod shapes;
mod still;
mod thumbnail;

pub use animation::animated_svg;
pub use html::{SCRIPT, attributes, html, tag};
pub use mermaid::mermaid;
pub use pen::escape;
pub use still::svg;
pub use thumbnail::thumbnail;

use serde::{Deserialize, Serialize};

pub use crate::diagram::palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Sequence,
    Owners,
    Timeline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Light, and dark for a reader who prefers it. Only this needs a `<style>` in a still picture.
    #[default]
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// By default a still picture is the sequence, and an animation has both.
    pub view: Option<View>,
    pub theme: Theme,
    /// The moment of a still graph or timeline, counted from 0 as the player does. The end by default.
    pub position: Option<usize>,
}
