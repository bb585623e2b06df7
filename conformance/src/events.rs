//! The events aspect: the Events of the workload controllers and the garbage collector.

use std::collections::{BTreeMap, BTreeSet};

use crate::facts::Facts;
use crate::json::{is_set, text};
use crate::names::Names;
use crate::run::{Change, Step};

const SOURCES: [&str; 7] = [
    "deployment-controller",
    "replicaset-controller",
    "statefulset-controller",
    "daemonset-controller",
    "job-controller",
    "garbage-collector-controller",
    "taint-eviction-controller",
];
/// Whether an Event with one of these phrases happens at all is a race.
const RACY: [&str; 4] = [
    "has been modified",
    "error looking up service account",
    "being terminated",
    "Cancelling deletion",
];

pub fn facts(step: &Step, names: &Names) -> Facts {
    let mut by_subject: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for write in step
        .writes
        .iter()
        .filter(|write| write.object.kind() == "Event" && write.change != Change::Deleted)
    {
        let event = &write.object;
        let component = &event["source"]["component"];
        let source = text(if is_set(component) {
            component
        } else {
            &event["reportingComponent"]
        });
        let message = text(&event["message"]);
        if !SOURCES.contains(&source) || RACY.iter().any(|phrase| message.contains(phrase)) {
            continue;
        }
        let message = names.spell(
            message
                .strip_prefix("(combined from similar events): ")
                .unwrap_or(message),
        );
        let about = &event["involvedObject"];
        by_subject
            .entry(format!(
                "{} {}",
                text(&about["kind"]),
                names.spell(text(&about["name"]))
            ))
            .or_default()
            .insert(format!(
                "{source} {} {}: {message}",
                text(&event["type"]),
                text(&event["reason"])
            ));
    }
    by_subject
        .into_iter()
        .map(|(subject, lines)| (subject, lines.into_iter().collect()))
        .collect()
}
