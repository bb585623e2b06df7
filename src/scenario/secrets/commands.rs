//! Takes the values out of commands: flags, patches, and manifests in a here-document or a word.

use std::ops::Range;

use super::{Gate, Unreadable, may_hold_a_secret, signs};
use crate::base::Value;
use crate::kubectl::{self};
use crate::syntax::{Outline, Word, outline_at, quoted};

/// How a flag, or the file that it names, holds values.
#[derive(Clone, Copy)]
pub enum Form {
    Value,
    /// `KEY=VALUE`, on each line.
    Pairs,
    Patch,
}

pub struct ValueFile {
    pub name: String,
    pub form: Form,
}

const VALUE_FLAGS: [(&str, Form); 4] = [
    ("--from-literal", Form::Value),
    ("--docker-password", Form::Value),
    ("--patch", Form::Patch),
    ("-p", Form::Patch),
];
const FILE_FLAGS: [(&str, Form); 4] = [
    ("--from-file", Form::Value),
    ("--key", Form::Value),
    ("--from-env-file", Form::Pairs),
    ("--patch-file", Form::Patch),
];

pub fn may_give_values(text: &str) -> bool {
    text.contains("create secret") && signs::value_flags_in(text) > 0
        || text.contains("patch secret")
}

fn is_about_a_secret(words: &[Word]) -> bool {
    let type_of = |word: &Word| {
        word.text
            .split('/')
            .next()
            .unwrap_or_default()
            .to_lowercase()
    };
    words
        .iter()
        .any(|word| ["secret", "secrets"].contains(&type_of(word).as_str()))
}

/// The value of a flag in this word, which is `--flag=VALUE` or follows `--flag`, and the text before that value.
fn value_for<'a>(flag: &str, previous: &str, word: &'a str) -> Option<(&'a str, &'a str)> {
    if previous == flag {
        return Some(("", word));
    }
    let rest = word.strip_prefix(flag)?;
    let is_short = flag.len() == 2;
    let value = rest
        .strip_prefix('=')
        .or(Some(rest).filter(|rest| is_short && !rest.is_empty()))?;
    Some(word.split_at(word.len() - value.len()))
}

/// A command that is commented out still holds its values, so it counts too.
pub fn outlines_in(text: &str) -> Vec<Outline> {
    let mut outlines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let comment = text[start..].trim_start_matches([' ', '#']);
        if may_give_values(comment.lines().next().unwrap_or_default()) {
            start = text.len() - comment.len();
        }
        let outline = outline_at(text, start);
        let next = text[outline.span.end..].chars().next();
        start = outline.span.end + next.map_or(1, char::len_utf8);
        outlines.push(outline);
    }
    outlines
}

impl Gate {
    /// One command, or the steps as one text.
    pub fn commands(&mut self, text: &str) -> Result<String, Unreadable> {
        let may_write_values = text.contains('>')
            && !(self.value_files.is_empty() && self.secret_manifests.is_empty());
        if !signs::mentions_secrets(&text.to_lowercase())
            && !may_hold_a_secret(text)
            && !may_write_values
        {
            return Ok(text.into());
        }
        self.note_files(text);
        let mut changes: Vec<(Range<usize>, String)> = Vec::new();
        for outline in outlines_in(text) {
            self.written(text, &outline, &mut changes)?;
            for words in &outline.programs {
                self.program(words, &mut changes)?;
            }
        }
        changes.sort_by_key(|(span, _)| span.start);
        let mut screened = String::new();
        let mut copied = 0;
        for (span, replacement) in changes {
            // Two rules have screened the same word.
            if span.start < copied {
                copied = span.end.max(copied);
                continue;
            }
            screened += &text[copied..span.start];
            screened += &replacement;
            copied = span.end;
        }
        Ok(screened + &text[copied..])
    }

    fn program(
        &mut self,
        words: &[Word],
        changes: &mut Vec<(Range<usize>, String)>,
    ) -> Result<(), Unreadable> {
        let is_about_a_secret = is_about_a_secret(words);
        let mut previous = "";
        for word in words {
            let before = self.dropped;
            let screened = match self.flag(previous, &word.text, is_about_a_secret)? {
                Some(screened) => screened,
                None if signs::has_values(&word.text) => self.manifest(&word.text)?,
                None => String::new(),
            };
            if self.dropped > before {
                changes.push((word.span.clone(), quoted(&screened)));
            }
            previous = &word.text;
        }
        Ok(())
    }

    /// Notes the files from which a program makes a Secret.
    pub(super) fn note_value_files(&mut self, words: &[Word]) {
        if !is_about_a_secret(words) {
            return;
        }
        for pair in words.windows(2) {
            for (flag, form) in FILE_FLAGS {
                let Some((_, sources)) = value_for(flag, &pair[0].text, &pair[1].text) else {
                    continue;
                };
                for source in sources.split(',') {
                    let path = source.split_once('=').map_or(source, |(_, path)| path);
                    self.value_files.push(ValueFile {
                        name: path.trim_start_matches("./").into(),
                        form,
                    });
                }
            }
        }
    }

    /// None unless the word holds a Secret's values.
    fn flag(
        &mut self,
        previous: &str,
        word: &str,
        is_about_a_secret: bool,
    ) -> Result<Option<String>, Unreadable> {
        if !is_about_a_secret {
            return Ok(None);
        }
        for (flag, form) in VALUE_FLAGS {
            if let Some((head, value)) = value_for(flag, previous, word) {
                let key_length = if flag == "--from-literal" {
                    value.find('=').map_or(0, |at| at + 1)
                } else {
                    0
                };
                let (key, value) = value.split_at(key_length);
                return Ok(Some(format!(
                    "{head}{key}{}",
                    self.value_file(form, value)?
                )));
            }
        }
        Ok(None)
    }

    pub(super) fn value_file(&mut self, form: Form, text: &str) -> Result<String, Unreadable> {
        match form {
            Form::Value if self.drops(text) => Ok(String::new()),
            Form::Value => Ok(text.into()),
            Form::Pairs => Ok(text
                .split_inclusive('\n')
                .map(|line| self.pair(line))
                .collect()),
            Form::Patch => self.patch(text),
        }
    }

    fn pair(&mut self, line: &str) -> String {
        match line.split_once('=') {
            Some((key, value)) if self.drops(value) => format!("{key}=\n"),
            _ => line.into(),
        }
    }

    fn patch(&mut self, text: &str) -> Result<String, Unreadable> {
        let stream = kubectl::read_documents(text);
        let ([document], None) = (&stream.documents[..], &stream.error) else {
            return Err(Unreadable);
        };
        let (before, mut patch) = (self.dropped, document.value.clone());
        let is_values = |field: &str| ["data", "stringData"].contains(&field);
        if patch.is_list() {
            for operation in patch.items_mut() {
                if operation["path"]
                    .str()
                    .split('/')
                    .nth(1)
                    .is_some_and(is_values)
                {
                    operation.edit("value", |value| *value = self.blank(value));
                }
            }
        }
        for field in document.value.keys().filter(|field| is_values(field)) {
            patch.edit(field, |values: &mut Value| *values = self.blank(values));
        }
        Ok(if self.dropped > before {
            patch.to_json()
        } else {
            text.into()
        })
    }
}
