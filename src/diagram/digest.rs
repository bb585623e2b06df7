//! A whole run in a line, to tell whether two are the same.

use std::rc::Rc;

use super::{Level, Reel};
use crate::base::Language;
use crate::base::random::name_hash;
use crate::played::Played;

/// Covers the time, cause and sentence of every entry, every version of every object, and what each command printed.
pub fn digest(played: &Rc<Played>) -> String {
    let (reel, trace, mut hash) = (
        Reel::new(played.clone(), Level::Everything),
        &played.trace,
        String::new(),
    );
    let mut add = |text: &str| hash = name_hash(&format!("{hash}{text}"));
    for entry in &trace.entries {
        add(&format!(
            "{} {} {}",
            entry.at.micro_stamp(),
            entry.actor.id(),
            entry.cause.unwrap_or(0)
        ));
    }
    reel.messages
        .iter()
        .for_each(|message| add(&reel.sentence(Language::English, *message)));
    trace
        .changes
        .iter()
        .for_each(|change| add(&change.object.to_json()));
    played
        .steps
        .iter()
        .flat_map(|step| [&step.outcome.stdout, &step.outcome.stderr])
        .for_each(|text| add(text));
    format!(
        "{} entries, {} changes, {hash}",
        trace.entries.len(),
        trace.changes.len()
    )
}
