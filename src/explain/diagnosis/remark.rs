//! A paragraph of an answer, which the terminal and the page both show.

use crate::base::Language;
use crate::explain::{on_one_line, tr};

const MOST_LINES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remark {
    pub heading: String,
    pub lines: Vec<String>,
    /// For the real cluster.
    pub command: Option<String>,
    /// It tells of something that went wrong.
    pub is_alarm: bool,
}

impl Remark {
    /// Lines for which there is no room are counted.
    pub(super) fn new(l: Language, heading: String, mut lines: Vec<String>) -> Self {
        if lines.len() > MOST_LINES {
            let more = lines.split_off(MOST_LINES - 1).len();
            lines.push(tr!(l, "… and {more} more", "……还有 {more} 条"));
        }
        Self {
            heading,
            lines,
            ..Self::default()
        }
    }

    pub(super) fn text(&self) -> String {
        let mark = if self.is_alarm { "! " } else { "" };
        let mut lines = vec![self.heading.clone()];
        lines.extend(self.lines.iter().map(|line| format!("  {mark}{line}")));
        lines.extend(
            self.command
                .iter()
                .map(|command| format!("    ? {command}")),
        );
        lines.iter().map(|line| on_one_line(line) + "\n").collect()
    }
}
