//! What a scenario asks of its reader, and how a run measures up.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::base::Text;

/// A question that the reader answers before a step plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub question: Prose,
    pub choices: Vec<Prose>,
    /// A position among the choices.
    pub answer: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    /// A text, and what replaces it wherever it stands in the files, the steps and the cluster.
    pub edits: Vec<(Text, Text)>,
    /// They follow the last step.
    pub commands: Vec<Text>,
}

/// What a goal's check came upon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Found {
    Printed(Text),
    FewestServing(i64),
    /// None if no rollout has finished.
    RolloutTook(Option<Duration>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalResult {
    pub title: Prose,
    pub is_met: bool,
    pub found: Found,
}

/// An exercise, with its goals checked at the end of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub task: Prose,
    pub goals: Vec<GoalResult>,
    pub hints: Vec<Prose>,
    pub solution: Solution,
}

impl Attempt {
    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(|goal| goal.is_met)
    }
}
