//! What is wrong with a draft that has been played, placed in its documents.

use std::rc::Rc;

use super::assembly::{in_steps, text_of};
use super::opening::Opened;
use crate::console::Script;
use crate::diagram::Reel;
use crate::kubectl::faults_in;
use crate::protocol::{Document, Faults, Form, STEPS};
use crate::syntax::Unfinished;
use crate::trace::{Note, Notice};

const MOST_FAULTS: usize = 100;

pub fn of(opened: &Opened, documents: &[Document], runs: &[Rc<Reel>]) -> Faults {
    let steps = text_of(documents, STEPS);
    let is_edited_file =
        |document: &&Document| document.is_file() && !opened.unedited().contains(document);
    let edited: Vec<&Document> = documents.iter().filter(is_edited_file).collect();
    let mut faults = Faults {
        in_files: in_files(&edited, &steps, runs),
        of_steps: of_steps(&steps, runs),
        ..Faults::default()
    };
    // A plain manifest's faults are never meant.
    let is_authored = opened.original.form == Form::Scenario;
    let in_files = faults
        .in_files
        .iter()
        .filter(|_| is_authored && edited.is_empty());
    let of_steps = faults
        .of_steps
        .iter()
        .filter(|_| is_authored || documents != opened.unedited());
    let notes = in_files.chain(of_steps).map(|fault| fault.note.clone());
    faults.possibly_meant = notes
        .filter(|note| !matches!(note, Note::ExpectationFailed { .. } | Note::Limit(_)))
        .collect();
    faults
}

/// Variants find the same faults in what they share.
fn distinct(faults: impl Iterator<Item = Notice>) -> Vec<Notice> {
    let mut kept = Vec::new();
    for fault in faults {
        if kept.len() < MOST_FAULTS && !kept.contains(&fault) {
            kept.push(fault);
        }
    }
    kept
}

/// In the edited files by themselves, and in any as a run found.
fn in_files(edited: &[&Document], steps: &str, runs: &[Rc<Reel>]) -> Vec<Notice> {
    let applied = edited
        .iter()
        .filter(|file| steps.contains(&format!("-f {}", file.name)));
    let found = runs.iter().flat_map(|run| run.played.notices().cloned());
    let all = applied
        .flat_map(|file| faults_in(&file.name, &file.text))
        .chain(found);
    distinct(all.filter(|fault| {
        fault.note.is_error() && (fault.place.is_some() || matches!(fault.note, Note::Limit(_)))
    }))
}

/// The steps that lack their end or have failed, on their lines. One that a later step interrupted has not failed.
fn of_steps(text: &str, runs: &[Rc<Reel>]) -> Vec<Notice> {
    let script = Script::read(text);
    let unfinished = match script.unfinished() {
        Some((line, Unfinished::HereDocument(end))) => {
            Some(in_steps(line, Note::Missing(end.into())))
        }
        _ => None,
    };
    let steps = runs
        .iter()
        .enumerate()
        .flat_map(|(variant, run)| script.lines(variant).zip(&run.played.steps));
    let failed = steps
        .filter(|(_, step)| step.outcome.exit != 0)
        .filter_map(|(line, step)| {
            let printed = step
                .outcome
                .stderr
                .lines()
                .find(|line| !line.starts_with("Warning"));
            let noticed = || {
                step.outcome
                    .notices
                    .first()
                    .map(|notice| notice.note.clone())
            };
            Some(in_steps(
                line,
                printed
                    .map(|line| Note::Refused(line.into()))
                    .or_else(noticed)?,
            ))
        });
    distinct(unfinished.into_iter().chain(failed))
}
