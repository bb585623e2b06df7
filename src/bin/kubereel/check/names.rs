//! The names that a Markdown file gives for its figures: in a fence's attributes, and in the links of its prose.

use kubereel::internals::{Framing, Lockstep, Note, describe_note, frame_all};
use kubereel::{Language, Run};

use crate::markdown::{Document, Fence};

/// A line for each that matches nothing, with its place.
pub fn faults(
    file: &str,
    document: &Document,
    fence: &Fence,
    run: &Run,
    language: Language,
) -> Vec<String> {
    let (attributes, whole) = (&fence.attributes, run.reels(fence.attributes.level()));
    let (reels, mut unmatched) = frame_all(&whole, &attributes.framing());
    // The scenario answers for its own.
    let own = frame_all(&whole, &Framing::default()).1;
    unmatched.retain(|name| !own.contains(name));
    let lockstep = Lockstep::new(reels);
    let leads_nowhere =
        |name: &str| name.parse::<usize>().is_err() && lockstep.locate(name).is_none();
    unmatched.extend(
        attributes
            .get("start")
            .filter(|name| leads_nowhere(name))
            .map(Into::into),
    );

    let fault = |(line, column): (usize, usize), name: &str| {
        format!(
            "{file}:{line}:{column}: {}",
            describe_note(language, &Note::MatchesNothing(name.into()))
        )
    };
    let mut faults: Vec<String> = unmatched
        .iter()
        .map(|name| fault(fence.place(0, 0), name))
        .collect();
    for link in &document.links {
        if attributes.get("id") == Some(&link.figure) && leads_nowhere(&link.moment) {
            faults.push(fault((link.line, link.column), &link.moment));
        }
    }
    faults
}

/// In a file whose fences have no ids, such a link means something else.
pub fn of_unknown_figures(file: &str, document: &Document, language: Language) -> Vec<String> {
    let ids: Vec<&str> = document
        .fences
        .iter()
        .filter_map(|fence| fence.attributes.get("id"))
        .collect();
    let is_known = |id: &str| {
        ids.is_empty() || ids.contains(&id) || document.text.contains(&format!("id=\"{id}\""))
    };
    let unknown = document.links.iter().filter(|link| !is_known(&link.figure));
    unknown
        .map(|link| {
            let (place, id) = (
                format!("{file}:{}:{}", link.line, link.column),
                &link.figure,
            );
            match language {
                Language::Chinese => format!("{place}: 没有 id 为 {id} 的图"),
                _ => format!("{place}: no figure has the id {id}"),
            }
        })
        .collect()
}
