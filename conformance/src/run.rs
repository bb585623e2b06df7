//! A run: each step's output, and every write to the store in commit order.

use serde::Deserialize;
use serde_json::Value;

use crate::json;
use crate::object::Object;

#[derive(Deserialize)]
pub struct Run {
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
pub struct Step {
    #[serde(rename = "run")]
    pub command: String,
    pub exit: i64,
    pub stdout: String,
    pub stderr: String,
    pub writes: Vec<Write>,
}

#[derive(Deserialize)]
pub struct Write {
    pub actor: String,
    #[serde(rename = "type")]
    pub change: Change,
    /// The whole object afterwards, or its last state.
    pub object: Object,
    /// In seconds. Only a real run has it.
    #[serde(default)]
    pub at: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Change {
    Added,
    Modified,
    Deleted,
}

impl Run {
    pub fn read(text: &str) -> serde_json::Result<Self> {
        let mut run: Value = serde_json::from_str(text)?;
        json::drop_null_fields(&mut run);
        serde_json::from_value(run)
    }
}
