//! What is wrong with a draft, placed in its documents.

use std::rc::Rc;

use kubereel::internals::{Note, Notice, Reel, Script, faults_in};

use crate::draft::{Document, Draft, STEPS, in_steps};

pub struct Faults {
    pub in_files: Vec<Notice>,
    pub of_steps: Vec<Notice>,
}

impl Faults {
    pub fn of(draft: &Draft, runs: &[Rc<Reel>]) -> Self {
        Self {
            in_files: in_files(draft, runs),
            of_steps: of_steps(draft, runs),
        }
    }

    /// What an author may have written on purpose, or the reader has typed as a command and sees under its step.
    /// A plain manifest's faults are never meant.
    pub fn possibly_meant(&self, draft: &Draft) -> Vec<Note> {
        let are_files_authored =
            !draft.is_plain_manifest() && draft.edited_files().next().is_none();
        let are_steps_written = !draft.is_plain_manifest() || draft.is_edited();
        let in_files = self.in_files.iter().filter(|_| are_files_authored);
        let of_steps = self.of_steps.iter().filter(|_| are_steps_written);
        let notes = in_files.chain(of_steps).map(|fault| fault.note.clone());
        notes
            .filter(|note| !matches!(note, Note::ExpectationFailed { .. } | Note::Limit(_)))
            .collect()
    }

    pub fn excuse(&mut self, accepted: &[Note]) {
        for found in [&mut self.in_files, &mut self.of_steps] {
            found.retain(|fault| !accepted.contains(&fault.note));
        }
    }
}

/// Variants find the same faults in what they share.
fn distinct(faults: impl Iterator<Item = Notice>) -> Vec<Notice> {
    const MOST_FAULTS: usize = 100;
    faults.fold(Vec::new(), |mut kept, fault| {
        if kept.len() < MOST_FAULTS && !kept.contains(&fault) {
            kept.push(fault);
        }
        kept
    })
}

/// In the edited files by themselves, and in any as a run found.
fn in_files(draft: &Draft, runs: &[Rc<Reel>]) -> Vec<Notice> {
    let steps = draft.text(STEPS);
    let applied = draft
        .edited_files()
        .filter(|file: &&Document| steps.contains(&format!("-f {}", file.name)));
    let found = runs.iter().flat_map(|run| run.played.notices().cloned());
    let all = applied
        .flat_map(|file| faults_in(&file.name, &file.text))
        .chain(found);
    distinct(all.filter(|fault| {
        fault.note.is_error() && (fault.place.is_some() || matches!(fault.note, Note::Limit(_)))
    }))
}

/// The steps that failed, on their lines.
fn of_steps(draft: &Draft, runs: &[Rc<Reel>]) -> Vec<Notice> {
    let text = draft.text(STEPS);
    let script = Script::read(&text);
    let steps = runs
        .iter()
        .enumerate()
        .flat_map(|(variant, run)| script.lines(variant).zip(&run.played.steps));
    distinct(
        steps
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
            }),
    )
}
