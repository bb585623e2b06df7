//! YAML as kubectl reads and prints it, which is YAML 1.1.

mod locate;
mod mistake;
mod read;
mod scalar;
mod write;

use serde::{Deserialize, Serialize};

pub use locate::{locate, written_at};
pub use mistake::{Mistake, find_mistake};
pub use read::{Document, Failure, MAX_DEPTH, MAX_EXPANSION, Stream, YamlError, read};
pub use write::write;

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    fn of(marker: &granit_parser::Marker) -> Self {
        Self {
            line: marker.line(),
            column: marker.col() + 1,
        }
    }
}

pub fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
