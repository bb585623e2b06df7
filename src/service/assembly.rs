//! From the documents of the editor back to a scenario, or to its file.

use super::notes::{self, Kept};
use super::opening::Opened;
use crate::base::Text;
use crate::base::yaml::Position;
use crate::console::Script;
use crate::protocol::{CLUSTER, Document, Draft, STEPS};
use crate::scenario::{MOST_VARIANTS, Scenario, read, read_world, write, write_world};
use crate::trace::{Limit, Note, Notice, Place};

pub fn in_steps(line: usize, note: Note) -> Notice {
    Notice {
        place: Some(Place {
            file: STEPS.into(),
            at: Position { line, column: 1 },
        }),
        note,
    }
}

pub fn text_of(documents: &[Document], name: &str) -> Text {
    Document::named(documents, name)
        .map(|document| document.text.clone())
        .unwrap_or_default()
}

pub fn scenario(opened: &Opened, draft: &Draft) -> Result<Scenario, Vec<Notice>> {
    let documents = &draft.texts.documents;
    let Some(steps) = Document::named(documents, STEPS) else {
        return read(&documents[0].name, &documents[0].text);
    };
    if let Some(original) = opened
        .scenario
        .as_ref()
        .filter(|_| documents == opened.unedited())
    {
        return Ok(original.clone());
    }
    let scenario = assembled(opened, draft, Kept::Narration);
    if let Some(line) = Script::read(&steps.text).incomplete_variant() {
        return Err(vec![in_steps(line, Note::Missing("title, steps".into()))]);
    } else if scenario.variants.len() == 1 || scenario.variants.len() > MOST_VARIANTS {
        return Err(vec![in_steps(
            1,
            Note::Limit(Limit::Variants(MOST_VARIANTS)),
        )]);
    } else if scenario.steps.is_empty() && scenario.variants.is_empty() {
        return Err(vec![in_steps(1, Note::Missing("steps".into()))]);
    }
    let cluster = text_of(documents, CLUSTER);
    Ok(Scenario {
        world: read_world(CLUSTER, &cluster)?,
        source: (CLUSTER.into(), cluster),
        ..scenario
    })
}

/// All but the cluster.
fn assembled(opened: &Opened, draft: &Draft, kept: Kept) -> Scenario {
    let (documents, blank) = (&draft.texts.documents, Scenario::default());
    let original = opened.scenario.as_ref().unwrap_or(&blank);
    let steps = text_of(documents, STEPS);
    let script = Script::read(&steps);
    let files = documents.iter().filter(|document| document.is_file());
    let mut scenario = Scenario {
        title: opened.original.title.clone(),
        summary: original.summary.clone(),
        suggestion: original.suggestion.clone(),
        suggested_at: original.suggested_at.clone(),
        exercise: original.exercise.clone(),
        view: original.view,
        figure: original.figure.clone(),
        files: files
            .map(|file| (file.name.clone(), file.text.clone()))
            .collect(),
        steps: script.steps(),
        variants: script.variants(&original.variants),
        ..Scenario::default()
    };
    let is_unedited =
        |document: &Document| *document.name == *STEPS || opened.unedited().contains(document);
    if documents.iter().all(is_unedited) {
        scenario.paste_notes = original.paste_notes.clone();
    }
    if draft.is_own {
        notes::keep_all(&mut scenario, original, kept);
    } else {
        notes::keep_all(&mut scenario, original, Kept::Telling);
        if documents.iter().all(is_unedited) {
            notes::keep_while_true(&mut scenario, original);
        }
    }
    scenario
}

/// As a scenario file, mistakes included.
pub fn file(opened: &Opened, draft: &Draft, kept: Kept) -> Text {
    let documents = &draft.texts.documents;
    if Document::named(documents, STEPS).is_none() {
        return documents[0].text.clone();
    } else if documents == opened.unedited() {
        return draft.texts.file.text.clone();
    }
    let (scenario, cluster) = (assembled(opened, draft, kept), text_of(documents, CLUSTER));
    // The cluster's text may be a whole document in a style that cannot stand among other keys.
    match read_world(CLUSTER, &cluster) {
        Ok(world) if !is_block(&cluster) => write(&scenario, &write_world(&world)).into(),
        _ => write(&scenario, &cluster).into(),
    }
}

fn is_block(text: &str) -> bool {
    let mut content = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    content
        .next()
        .is_none_or(|first| first.starts_with(char::is_alphabetic))
        && !content.any(|line| line.starts_with("---") || line.starts_with("..."))
}
