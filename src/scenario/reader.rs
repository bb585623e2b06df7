//! Takes values out of one of kubereel's own YAML files, and names the place and the cause of each fault.

use crate::base::yaml::{self, Failure, Position};
use crate::base::{Text, Value, suggest};
use crate::trace::{Limit, Note, Notice, Place, Wanted};

/// Locating a fault reads the file again.
const MOST_FAULTS: usize = 20;

pub(super) struct Reader<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub faults: Vec<Notice>,
}

impl<'a> Reader<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self {
            name,
            text,
            faults: Vec::new(),
        }
    }

    pub fn finish<T>(self, read: T) -> Result<T, Vec<Notice>> {
        if self.faults.is_empty() {
            Ok(read)
        } else {
            Err(self.faults)
        }
    }

    fn notice(&self, at: Position, note: Note) -> Notice {
        Notice {
            place: Some(Place {
                file: self.name.into(),
                at,
            }),
            note,
        }
    }

    /// One document, in YAML 1.1.
    pub fn parse_as_manifest(&self) -> Result<Value, Vec<Notice>> {
        let stream = yaml::read(self.text);
        let refuse = |at, note| Err(vec![self.notice(at, note)]);
        if let Some(error) = stream.error {
            return match (error.failure, yaml::find_mistake(self.text)) {
                (Failure::TooDeep, _) => {
                    refuse(error.at, Note::Limit(Limit::Nesting(yaml::MAX_DEPTH)))
                }
                (Failure::TooManyAliases, _) => refuse(
                    error.at,
                    Note::Limit(Limit::AliasBytes(yaml::MAX_EXPANSION)),
                ),
                (_, Some((at, mistake))) if at.line <= error.at.line => {
                    refuse(at, Note::Mistake(mistake))
                }
                (Failure::Syntax(cause), _) => refuse(error.at, Note::Syntax(cause.into())),
            };
        }
        if let Some((key, at)) = stream.repeated_keys.into_iter().next() {
            return refuse(at, Note::KeyGivenTwice(key));
        }
        if let Some(second) = stream
            .documents
            .iter()
            .filter(|document| document.value.exists())
            .nth(1)
        {
            return refuse(second.start, Note::SecondDocument);
        }
        Ok(stream
            .documents
            .into_iter()
            .map(|document| document.value)
            .find(Value::exists)
            .unwrap_or_default())
    }

    /// The manifest reader goes first, because serde_yaml does not bound what aliases expand to.
    pub fn parse(&self) -> Result<Value, Vec<Notice>> {
        self.parse_as_manifest()?;
        let documents =
            serde_yaml::Deserializer::from_str(yaml::without_byte_order_mark(self.text));
        match documents
            .map(serde::Deserialize::deserialize)
            .find(|read| !matches!(read, Ok(Value::Null)))
        {
            Some(Err(error)) => {
                let at = error.location().map_or(Position::START, |at| Position {
                    line: at.line(),
                    column: at.column(),
                });
                Err(vec![
                    self.notice(at, Note::Syntax(error.to_string().into())),
                ])
            }
            read => Ok(read.and_then(Result::ok).unwrap_or_default()),
        }
    }

    pub fn fault(&mut self, path: &str, note: Note) {
        if self.faults.len() < MOST_FAULTS {
            let at = yaml::locate(self.text, 0, path).unwrap_or(Position::START);
            self.faults.push(self.notice(at, note));
        }
    }

    /// Complains unless the value is absent or `fits`.
    pub fn expect(&mut self, value: &Value, path: &str, fits: bool, shape: Wanted) {
        if value.exists() && !fits {
            self.fault(
                path,
                Note::Expected {
                    key: path.into(),
                    shape,
                },
            );
        }
    }

    pub fn expect_keys(&mut self, value: &Value, path: &str, known: &[&str]) {
        self.expect(value, path, value.is_map(), Wanted::Map);
        for key in value.keys().filter(|key| !known.contains(key)) {
            let path = if path.is_empty() {
                key.to_owned()
            } else {
                format!("{path}.{key}")
            };
            self.unknown(&path, key, known);
        }
    }

    fn unknown(&mut self, path: &str, word: &str, known: &[&str]) {
        let meant = suggest::closest(word, known.iter().copied()).map(Text::from);
        self.fault(
            path,
            Note::Unknown {
                word: word.into(),
                meant,
                known: known.join(", ").into(),
            },
        );
    }

    /// None if the value is absent, or is none of the names.
    pub fn choice<T: Copy>(&mut self, value: &Value, path: &str, named: &[(&str, T)]) -> Option<T> {
        let word = self.text(value, path);
        let chosen = named
            .iter()
            .find(|(name, _)| **name == *word)
            .map(|(_, chosen)| *chosen);
        if chosen.is_none() && value.exists() {
            self.unknown(
                path,
                &word,
                &named.iter().map(|(name, _)| *name).collect::<Vec<_>>(),
            );
        }
        chosen
    }

    /// Any scalar, as text.
    pub fn text(&mut self, value: &Value, path: &str) -> Text {
        self.expect(
            value,
            path,
            !value.is_map() && !value.is_list(),
            Wanted::Text,
        );
        if value.is_null() || value.as_str().is_some() {
            value.text()
        } else {
            value.plain().into()
        }
    }

    pub fn flag(&mut self, value: &Value, path: &str) -> bool {
        self.expect(value, path, matches!(value, Value::Bool(_)), Wanted::Flag);
        value.is_true()
    }

    /// Complains of each key that a map lacks.
    pub fn require(&mut self, map: &Value, path: &str, keys: &[&str]) {
        for key in keys
            .iter()
            .filter(|key| map.is_map() && map[**key].is_empty())
        {
            self.fault(path, Note::Missing((*key).into()));
        }
    }

    /// A list of scalars.
    pub fn words(&mut self, list: &Value, path: &str) -> Vec<Text> {
        let items = self.list(list, path);
        items
            .iter()
            .map(|(path, item)| self.text(item, path))
            .collect()
    }

    pub fn number(&mut self, value: &Value, path: &str) -> Option<i64> {
        let number = value.as_int().filter(|number| *number >= 0);
        self.expect(value, path, number.is_some(), Wanted::Count);
        number
    }

    pub fn list<'v>(&mut self, value: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
        self.expect(value, path, value.is_list(), Wanted::List);
        value
            .items()
            .iter()
            .enumerate()
            .map(|(position, item)| (format!("{path}[{position}]"), item))
            .collect()
    }

    pub fn texts(&mut self, value: &Value, path: &str) -> Vec<(Text, Text)> {
        self.expect(value, path, value.is_map(), Wanted::Map);
        value
            .entries()
            .iter()
            .map(|(key, text)| (key.clone(), self.text(text, &format!("{path}.{key}"))))
            .collect()
    }
}
