//! What is done to a draft's text before it is played: a paste passes the gate, and a manifest gets its set-up.

use super::opening::{Opened, form_of};
use super::set_up;
use crate::base::Text;
use crate::protocol::{CLUSTER, Document, Form, Play, Prepared, STEPS};
use crate::scenario::{Gate, Unreadable, paste, read};

/// Changes the draft in `play`. None if what was pasted is to be opened by itself.
pub fn prepare(opened: &Opened, play: &mut Play) -> Option<Prepared> {
    let documents = &mut play.draft.texts.documents;
    let (before, mut prepared) = (documents.clone(), Prepared::default());
    let has_steps = Document::named(documents, STEPS).is_some();
    let is_pasted_into =
        |document: &&mut Document| Some(&document.name) == play.pasted_into.as_ref();
    if let Some(file) = documents
        .iter_mut()
        .find(is_pasted_into)
        .filter(|it| has_steps && it.is_file())
    {
        let is_the_snapshot = opened
            .scenario
            .as_ref()
            .is_some_and(|it| it.world.snapshot.as_ref() == Some(&file.name));
        match read(&file.name, &file.text).as_ref().map(form_of) {
            // Applying a cluster's dump would make its objects anew, and a scenario is no manifest.
            Ok(Form::Scenario | Form::Snapshot) if !is_the_snapshot => return None,
            Ok(Form::Manifest) => {
                let tidied = paste::tidy(&file.text);
                prepared.skipped = tidied.notes();
                file.text = Text::from(&*tidied.text);
            }
            _ => {}
        }
    }
    let mut gate = Gate::sparing(play.authored.iter().cloned());
    prepared.is_held = screen(&mut gate, documents, |name| play.unscreened.contains(name)).is_err();
    prepared.has_dropped_secrets = gate.dropped > 0;
    if opened.original.form == Form::Manifest && has_steps {
        prepared.set_up = Some(set_up::follow(documents, play.set_up.as_deref()));
    }
    if play.is_stored_screened && !prepared.is_held {
        let mut screened = documents.clone();
        prepared.is_held = screen(&mut Gate::default(), &mut screened, |_| true).is_err();
        prepared.screened = (!prepared.is_held).then_some(screened);
    }
    if !has_steps && !prepared.is_held {
        prepared.reopened = Some(Opened::of(documents[0].clone()).original);
    }
    prepared.rewritten = documents
        .iter()
        .filter(|document| !before.contains(document))
        .cloned()
        .collect();
    Some(prepared)
}

/// Passes some documents through the gate. The steps go first, since they tell which files are values.
pub fn screen(
    gate: &mut Gate,
    documents: &mut [Document],
    is_due: impl Fn(&Text) -> bool,
) -> Result<(), Unreadable> {
    let has_steps = Document::named(documents, STEPS).is_some();
    let mut outcome = Ok(());
    for document in documents
        .iter_mut()
        .rev()
        .filter(|document| is_due(&document.name))
    {
        let screened = match &*document.name {
            STEPS => gate.commands(&document.text),
            CLUSTER => gate.manifest(&document.text),
            name if has_steps => gate.file(name, &document.text),
            _ => gate.any(&document.text),
        };
        match screened {
            Ok(text) if *text != *document.text => document.text = text.into(),
            Ok(_) => {}
            Err(unreadable) => outcome = Err(unreadable),
        }
    }
    outcome
}
