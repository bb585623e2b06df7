//! The limits that an input or a run can reach, each with its size.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    InputBytes(usize),
    Nesting(usize),
    AliasBytes(usize),
    Nodes(usize),
    Managers(usize),
    Variants(usize),
    WatchLag(usize),
    Objects(usize),
    TraceEntries(usize),
    OutputBytes(usize),
    MemoryBytes(usize),
}

impl Limit {
    /// Whether a run that reaches it stops there.
    pub fn ends_the_run(self) -> bool {
        matches!(
            self,
            Self::Objects(_) | Self::TraceEntries(_) | Self::MemoryBytes(_)
        )
    }
}
