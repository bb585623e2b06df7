//! What the API server or kubectl refused.

use super::window::{Window, requests_of};
use super::words::{clipped, finding};
use crate::base::Language;
use crate::explain::{describe, describe_note, tr};
use crate::object::{Key, Kind};
use crate::played::PlayedStep;
use crate::played::overview::{Concern, Finding};
use crate::trace::{Note, Notice, Request, Trace};

/// The server quotes what it refuses, which may be a whole Pod template, or a Secret's data.
fn without_values(message: &str, kind: Kind) -> String {
    const MARK: &str = "Invalid value: ";
    const LONGEST: usize = 60;
    let mut parts = message.split(MARK);
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = ["}: ", "]: ", "\": "]
            .iter()
            .filter_map(|end| part.rfind(end))
            .max();
        kept += MARK;
        match end.filter(|end| *end > LONGEST || kind == Kind::SECRET) {
            Some(end) => kept += &format!("…{}", &part[end + 1..]),
            None => kept += part,
        }
    }
    clipped(&kept)
}

/// A refusal and the hints that follow it.
fn groups_in(step: &PlayedStep) -> Vec<Vec<&Notice>> {
    let mut groups: Vec<Vec<&Notice>> = Vec::new();
    for notice in step
        .outcome
        .notices
        .iter()
        .filter(|notice| notice.note.is_error())
    {
        match groups
            .last_mut()
            .filter(|_| !matches!(notice.note, Note::Refused(_)))
        {
            Some(group) => group.push(notice),
            None => groups.push(vec![notice]),
        }
    }
    groups
}

fn is_about(group: &[&Notice], request: &Request) -> bool {
    matches!((&group[0].note, &request.error), (Note::Refused(words), Some(error)) if error.contains(&**words))
}

fn hints(l: Language, group: &[&Notice]) -> String {
    group
        .iter()
        .skip(1)
        .map(|hint| format!("; {}", describe_note(l, &hint.note)))
        .collect()
}

/// Each with the object that it is about, if the server got to see one.
pub fn of_step(trace: &Trace, step: &PlayedStep) -> Vec<(Option<Key>, Finding)> {
    if step.outcome.exit == 0 {
        return Vec::new();
    }
    let mut groups = groups_in(step);
    let mut refusals = Vec::new();
    let failed: Vec<&Request> = requests_of(trace, step)
        .filter(|it| !it.verb.is_read() && it.error.is_some())
        .collect();
    for request in &failed {
        let group = groups
            .iter()
            .position(|group| is_about(group, request))
            .map(|position| groups.remove(position))
            .unwrap_or_default();
        let place = group.first().and_then(|notice| notice.place.as_ref());
        let place = place
            .map(|place| format!(" ({}:{})", place.file, place.at.line))
            .unwrap_or_default();
        let key = &request.key;
        let mut message = without_values(request.error.as_deref().unwrap_or_default(), key.kind);
        if !message.contains(&format!("{:?}", key.name)) {
            message = format!("{key}: {message}");
        }
        let refusal = finding(Concern::Refused, |l| {
            let hints = if key.kind == Kind::SECRET {
                String::new()
            } else {
                hints(l, &group)
            };
            tr!(
                l,
                "Refused{place}: {message}{hints}",
                "被拒绝{place}：{message}{hints}"
            )
        });
        refusals.push((Some(key.clone()), refusal));
    }
    groups.retain(|group| failed.iter().all(|request| !is_about(group, request)));
    for group in groups {
        let refusal = finding(Concern::Refused, |l| {
            let message = clipped(&describe(l, group[0])) + &hints(l, &group);
            tr!(l, "Refused: {message}", "被拒绝：{message}")
        });
        refusals.push((None, refusal));
    }
    if refusals.is_empty() {
        let mut lines = step
            .outcome
            .stderr
            .lines()
            .filter(|line| !line.starts_with("Warning"));
        let message = clipped(lines.next().unwrap_or_default());
        refusals.push((
            None,
            finding(Concern::Refused, |l| {
                tr!(l, "Refused: {message}", "被拒绝：{message}")
            }),
        ));
    }
    refusals
}

/// Those of the change itself. What a reader tries afterwards is told under their command.
pub fn in_window(window: &Window<'_>) -> Vec<(Option<Key>, Finding)> {
    window
        .steps
        .first()
        .map(|step| of_step(window.trace, step))
        .unwrap_or_default()
}
