//! What an author expects once a step has settled.

use std::rc::Rc;

use super::Expectation;
use super::reader::Reader;
use crate::base::Value;
use crate::kubectl::{Command, Outcome, Progress, Session, Written};
use crate::sim::Cluster;
use crate::trace::{Note, Wanted};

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

    /// Of one that has a `get`: what it expects, and what that finds now.
    pub(super) fn look(&self, cluster: &mut Cluster) -> Option<(String, String)> {
        let (expected, found) = match self {
            Self::Count { get, count } => {
                let names = look(cluster, &format!("--ignore-not-found -o name {get}"));
                (
                    count.to_string(),
                    names.map(|names| names.lines().count().to_string()),
                )
            }
            Self::Equals { get, text } => (text.to_string(), look(cluster, get)),
            Self::Exit(_) | Self::Output(_) => return None,
        };
        Some((expected, found.unwrap_or_else(|error| error)))
    }

    /// What is wrong, if anything.
    pub(super) fn failure(&self, outcome: &Outcome, cluster: &mut Cluster) -> Option<Note> {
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
            Self::Count { get, .. } | Self::Equals { get, .. } => {
                let (expected, found) = self.look(cluster)?;
                (format!("get {get}"), expected, found)
            }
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
fn look(cluster: &mut Cluster, arguments: &str) -> Result<String, String> {
    let session = Session {
        connection: cluster.connection(),
        files: Rc::default(),
        verbatim: Vec::new(),
        default_namespace: "default".into(),
        written: Written::default(),
        finds_owners_by_name: false,
    };
    let cause = cluster.plane().trace().entries.len() - 1;
    let mut command = Command::start(&format!("kubectl get {arguments}"), &session, cause);
    let outcome = cluster.off_the_record(|set_clock| {
        loop {
            match command.resume() {
                Progress::Done(outcome) => break outcome,
                Progress::Until(time) => set_clock(time),
                Progress::AnyChange { .. }
                | Progress::AnyChangeOrRest { .. }
                | Progress::Sim(_) => break command.interrupt(),
            }
        }
    });
    if outcome.exit == 0 {
        Ok(outcome.stdout)
    } else {
        Err(outcome.stderr)
    }
}
