//! Text as people copy it, parted from what surrounded it in the terminal.
//!
//! Nothing here parses. The text is followed line by line, a fixed number of times.

mod line;
mod notes;
mod outputs;
mod prompt;
mod surroundings;
pub(super) mod uids;
mod yaml_output;

use std::borrow::Cow;

pub use surroundings::Skipped;

use crate::base::yaml::{self, Position};
use crate::trace::{Note, Notice, Pasted, Place, Surroundings, Unusable};
use line::Lines;

#[derive(Default)]
pub struct Tidied<'a> {
    /// The text without its surroundings, as one stream of documents. It is unchanged if it already is one, or if it
    /// is nothing but surroundings.
    pub text: Cow<'a, str>,
    pub skipped: Vec<Skipped>,
    /// kubectl's errors and warnings.
    messages: Vec<Pasted>,
    /// The numbers in `text` of the lines that the paste does not have.
    added: Vec<usize>,
    /// Why it cannot be used, whatever a parser makes of it, and the line of the paste that shows it.
    unusable: Option<(usize, Unusable)>,
    without_status: Option<usize>,
    /// kubectl printed errors, and no objects.
    is_only_messages: bool,
}

pub fn tidy(pasted: &str) -> Tidied<'_> {
    let text = yaml::without_byte_order_mark(pasted);
    let found = surroundings::find(text);
    let messages = notes::quotes(&found.messages);
    let joined = outputs::join(text, &found.skipped);
    let mut skipped = found.skipped;
    if Lines::of(&joined.text).ahead().next().is_none() {
        let unusable = found
            .messages
            .iter()
            .find(|line| line.body.starts_with("No resources found"));
        let unusable = unusable.map(|line| (line.number, Unusable::EmptyList));
        let is_only_messages = !messages.is_empty();
        return Tidied {
            text: pasted.into(),
            messages,
            unusable,
            is_only_messages,
            ..Tidied::default()
        };
    }
    for line in joined.with_prompts {
        skipped.push(Skipped {
            what: Surroundings::Prompt,
            first: line,
            last: line,
        });
    }
    Tidied {
        text: if joined.text == text {
            pasted.into()
        } else {
            joined.text.into()
        },
        skipped,
        messages,
        added: joined.added,
        unusable: joined
            .cut
            .or(found.cut_in_logs.map(|line| (line, Unusable::CutAtTail))),
        without_status: joined.without_status,
        is_only_messages: false,
    }
}

impl Tidied<'_> {
    /// Reads the tidied text with `read`. Faults are told of the paste, and placed in it.
    pub(super) fn read<T>(
        &self,
        file: &str,
        read: impl FnOnce(&str) -> Result<T, Vec<Notice>>,
    ) -> Result<T, Vec<Notice>> {
        let refusal = |(line, unusable)| {
            let place = Place {
                file: file.into(),
                at: Position { line, column: 1 },
            };
            vec![Notice {
                place: Some(place),
                note: Note::Unusable(unusable),
            }]
        };
        let outcome = match self.unusable {
            Some(unusable) => Err(refusal(unusable)),
            None if self.is_only_messages => Err(vec![Note::Empty.into()]),
            None => read(&self.text),
        };
        outcome.map_err(|mut faults| {
            if self.unusable.is_none() {
                faults = other_format(&self.text).map_or(faults, refusal);
                for place in faults.iter_mut().filter_map(|fault| fault.place.as_mut()) {
                    place.at.line -= self.added.partition_point(|added| *added < place.at.line);
                }
            }
            faults.extend(
                self.messages
                    .iter()
                    .map(|message| Note::Pasted(message.clone()).into()),
            );
            faults
        })
    }

    /// What a reader should know of a paste that could be read.
    pub fn notes(&self) -> Vec<Notice> {
        let mut facts = notes::of_skipped(&self.skipped);
        facts.extend(self.messages.iter().cloned());
        facts.extend(self.without_status.map(Pasted::WithoutStatus));
        facts
            .into_iter()
            .map(|fact| Note::Pasted(fact).into())
            .collect()
    }
}

/// What kubectl prints for people to read, if the text has that and no objects.
fn other_format(text: &str) -> Option<(usize, Unusable)> {
    let lines = Lines::of(yaml::without_byte_order_mark(text));
    if lines.ahead().any(|line| {
        line.starts_with_any(&[
            "apiVersion",
            "- apiVersion",
            "\"apiVersion",
            "{\"apiVersion",
        ])
    }) {
        return None;
    }
    lines.ahead().find_map(|line| {
        let columns = line
            .body
            .split("  ")
            .filter(|column| !column.is_empty())
            .count();
        if line.opens_description() || line.starts_with_any(&["Namespace:  ", "Events:"]) {
            Some((line.number, Unusable::Description))
        } else if line.is_table_header() || columns >= 3 && !line.may_be_yaml() && line.indent == 0
        {
            Some((line.number, Unusable::Table))
        } else {
            None
        }
    })
}
