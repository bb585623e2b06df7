//! Tells what was skipped. Lines are named by number, since a command or a log may hold a password.

use super::line::Line;
use super::surroundings::Skipped;
use crate::trace::{Pasted, Surroundings};

const MOST_RANGES: usize = 12;
const MOST_QUOTES: usize = 40;
const LONGEST_QUOTE: usize = 400;

/// One note for each sort of surroundings.
pub fn of_skipped(skipped: &[Skipped]) -> Vec<Pasted> {
    let mut sorts: Vec<Surroundings> = Vec::new();
    for range in skipped {
        if !sorts.contains(&range.what) {
            sorts.push(range.what);
        }
    }
    let note = |what: Surroundings| {
        let ranges = skipped.iter().filter(|range| range.what == what);
        let lines = ranges
            .clone()
            .take(MOST_RANGES)
            .map(|range| (range.first, range.last))
            .collect();
        Pasted::Skipped {
            what,
            lines,
            more: ranges.count().saturating_sub(MOST_RANGES),
        }
    };
    sorts.into_iter().map(note).collect()
}

/// Each message once.
pub fn quotes(messages: &[Line<'_>]) -> Vec<Pasted> {
    let mut distinct: Vec<Line<'_>> = Vec::new();
    for message in messages {
        if distinct.len() < MOST_QUOTES
            && distinct.iter().all(|earlier| earlier.body != message.body)
        {
            distinct.push(*message);
        }
    }
    let quote = |line: Line<'_>| {
        let mut message: String = line.body.chars().take(LONGEST_QUOTE).collect();
        if message.len() < line.body.len() {
            message.push('…');
        }
        Pasted::KubectlSaid {
            line: line.number,
            message: message.into(),
        }
    };
    distinct.into_iter().map(quote).collect()
}
