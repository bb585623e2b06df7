//! Where an object was written, so that a refusal can point at the line.

use super::files::plain_name;
use crate::apiserver::ApiError;
use crate::base::Text;
use crate::base::yaml::{self, Position};
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::terminal::Terminal;
use crate::trace::{Note, Notice, Place};

#[derive(Clone)]
pub struct Source {
    /// As kubectl's messages name it.
    pub name: Text,
    pub(super) text: Text,
    pub(super) document: usize,
    /// The path of an item within a List, such as `items[2].`.
    pub(super) prefix: String,
}

impl Source {
    /// The first document of a file.
    pub fn first_in(name: &str, text: &Text) -> Self {
        Self {
            name: name.into(),
            text: text.clone(),
            document: 0,
            prefix: String::new(),
        }
    }

    pub fn point_at(&self, terminal: &Terminal, path: &str, note: Note) {
        if !terminal.takes_notices() {
            return;
        }
        let path = format!("{}{path}", self.prefix);
        let note = match note {
            Note::QuoteIt(read) => Note::QuoteIt(
                yaml::written_at(&self.text, self.document, &path).map_or(read, Text::from),
            ),
            other => other,
        };
        let at = yaml::locate(&self.text, self.document, &path).unwrap_or(Position::START);
        terminal.notify(Notice {
            place: Some(Place {
                file: plain_name(&self.name).into(),
                at,
            }),
            note,
        });
    }

    /// Turns what the server says of fields into notices at those fields.
    pub fn explain(&self, terminal: &Terminal, mut error: Box<ApiError>) -> Box<ApiError> {
        if error.hints.is_empty() {
            for cause in &error.causes {
                self.point_at(
                    terminal,
                    &cause.path,
                    Note::Refused(cause.to_string().into()),
                );
            }
        }
        error
            .hints
            .drain(..)
            .for_each(|(path, note)| self.point_at(terminal, &path, note));
        error
    }

    /// The client refuses to address an object that has only a `generateName`.
    pub fn require_name(&self, doing: &str, name: &str) -> Fallible {
        if name.is_empty() {
            fail!(
                "error when {doing} {:?}: resource name may not be empty",
                self.name
            );
        }
        Ok(())
    }

    /// As `explain`, and names the file in the message. `doing` is such as `creating`.
    pub fn blame(&self, terminal: &Terminal, doing: &str, error: Box<ApiError>) -> Box<ApiError> {
        let mut error = self.explain(terminal, error);
        error.message = format!("error when {doing} {:?}: {error}", self.name);
        error
    }
}
