//! What an author expects once a step has settled.

use std::rc::Rc;

use super::reader::Reader;
use crate::base::{Text, Value};
use crate::kubectl::{Command, Outcome, Progress, SharedApi};
use crate::trace::{Note, Wanted};

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Exit(i64),
    /// The command printed this, on either stream.
    Output(Text),
    /// `kubectl get` with these arguments finds so many objects.
    Count {
        get: Text,
        count: i64,
    },
    /// `kubectl get` with these arguments prints this.
    Equals {
        get: Text,
        text: Text,
    },
}

impl Expectation {
    pub(super) fn read(reader: &mut Reader<'_>, item: &Value, path: &str) -> Option<Self> {
        const KEYS: [&str; 5] = ["exit", "output", "get", "count", "equals"];
        reader.expect_keys(item, path, &KEYS);
        let [get, text, output] = ["get", "equals", "output"]
            .map(|key| reader.text(&item[key], &format!("{path}.{key}")));
        let [exit, count] =
            ["exit", "count"].map(|key| reader.number(&item[key], &format!("{path}.{key}")));
        match item.keys().collect::<Vec<_>>()[..] {
            ["exit"] => exit.map(Self::Exit),
            ["output"] => Some(Self::Output(output)),
            ["count", "get"] => count.map(|count| Self::Count { get, count }),
            ["equals", "get"] => Some(Self::Equals { get, text }),
            ref keys => {
                reader.expect(
                    item,
                    path,
                    keys.iter().any(|key| !KEYS.contains(key)),
                    Wanted::Expectation,
                );
                None
            }
        }
    }

    /// What is wrong, if anything.
    pub(super) fn failure(&self, outcome: &Outcome, api: &SharedApi) -> Option<Note> {
        let (subject, expected, found) = match self {
            Self::Exit(exit) => ("exit".into(), exit.to_string(), outcome.exit.to_string()),
            Self::Output(text)
                if outcome.stdout.contains(&**text) || outcome.stderr.contains(&**text) =>
            {
                return None;
            }
            Self::Output(text) => (
                "output".into(),
                text.to_string(),
                format!("{}{}", outcome.stdout, outcome.stderr),
            ),
            Self::Count { get, count } => {
                let found = look(api, &format!("--ignore-not-found -o name {get}"))
                    .map(|names| names.lines().count().to_string());
                (
                    format!("get {get}"),
                    count.to_string(),
                    found.unwrap_or_else(|error| error),
                )
            }
            Self::Equals { get, text } => (
                format!("get {get}"),
                text.to_string(),
                look(api, get).unwrap_or_else(|error| error),
            ),
        };
        let (expected, found) = (expected.trim(), found.trim());
        (expected != found).then(|| Note::ExpectationFailed {
            subject: subject.into(),
            expected: expected.into(),
            found: found.into(),
        })
    }
}

/// Runs `kubectl get` and leaves no mark on the run: no entry, and no time gone.
fn look(api: &SharedApi, arguments: &str) -> Result<String, String> {
    let (now, entries, changes) = {
        let api = api.borrow();
        (api.now, api.trace.entries.len(), api.trace.changes.len())
    };
    let mut command = Command::start(
        &format!("kubectl get {arguments}"),
        api,
        &Rc::default(),
        entries - 1,
    );
    let outcome = loop {
        match command.resume() {
            Progress::Done(outcome) => break outcome,
            Progress::Until(time) => api.borrow_mut().now = time,
            Progress::AnyChange { .. } | Progress::Sim(_) => break command.interrupt(),
        }
    };
    let mut api = api.borrow_mut();
    if api.trace.changes.len() == changes {
        api.trace.entries.truncate(entries);
        api.now = now;
    }
    if outcome.exit == 0 {
        Ok(outcome.stdout)
    } else {
        Err(outcome.stderr)
    }
}
