//! The output aspect: kubectl's exit status and text, apart from spacing and ages.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::facts::Facts;
use crate::names::Names;
use crate::run::Step;

const LINE_BREAKS: [char; 10] = [
    '\n', '\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}',
];

static GET: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bget\b").unwrap());
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\w.-]+").unwrap());
static AGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\d+[hd](\d+[mh])?|(\d+m)?\d+s)$").unwrap());
static MINUTES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\d+m$").unwrap());
static NODE_PORT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r":3\d{4}/").unwrap());

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Stdout,
    Stderr,
}

pub fn facts(step: &Step, names: &Names) -> Facts {
    Facts::from([
        ("exit".into(), step.exit.into()),
        (
            "stdout".into(),
            lines(step, Stream::Stdout, &names.spell(&step.stdout)).into(),
        ),
        (
            "stderr".into(),
            lines(step, Stream::Stderr, &names.spell(&step.stderr)).into(),
        ),
    ])
}

fn lines(step: &Step, stream: Stream, text: &str) -> Vec<String> {
    let mut lines: Vec<String> = text
        .split(LINE_BREAKS)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
        .collect();
    if stream == Stream::Stdout && GET.is_match(&step.command) {
        lines = lines.iter().map(|row| mask_row(row)).collect();
    }
    if lines
        .first()
        .is_some_and(|line| line.contains("Apply failed with"))
    {
        // The rest is advice.
        lines.truncate(1);
    }
    if step.command.contains(" drain ") && step.exit != 0 {
        // A failing drain repeats itself once per retry.
        lines.retain(|line| stream == Stream::Stdout || line.contains("disruption budget"));
        lines.sort();
        lines.dedup();
    }
    if step.command.contains("rollout status") {
        lines = lines.pop().into_iter().collect();
    }
    if lines.iter().any(|line| {
        ["<hash", "<uid", "-*"]
            .iter()
            .any(|mark| line.contains(mark))
    }) {
        // Rows come in the order of their generated names.
        lines.sort();
    }
    lines
}

fn mask_row(row: &str) -> String {
    let masked = WORD.replace_all(row, |found: &Captures<'_>| {
        let word = found.get(0).expect("group 0 is the whole match");
        // `100m` is an age only in the last column; elsewhere it is a quantity of CPU.
        let is_age = AGE.is_match(word.as_str())
            || word.end() == row.len() && MINUTES.is_match(word.as_str());
        if is_age { "<age>" } else { word.as_str() }.to_owned()
    });
    NODE_PORT.replace_all(&masked, ":<port>/").into_owned()
}
