//! Takes the values out of commands that write them to a file, as `echo -n hunter2 > password` does.

use std::ops::Range;

use super::commands::{Form, ValueFile, outlines_in};
use super::{Gate, Unreadable, signs};
use crate::syntax::{Outline, Word, outline_at, quoted};

/// The programs that print their own words.
const PRINTERS: [&str; 2] = ["echo", "printf"];

/// A pipeline that ends in a file.
struct Writing {
    file: String,
    appends: bool,
    /// What its programs are given to print, each with where it stands.
    literals: Vec<(Range<usize>, String)>,
    /// The words that may name a file which they copy.
    sources: Vec<String>,
}

/// The offset of a `>` that no quote hides.
fn arrow_in(raw: &str) -> Option<usize> {
    let (mut quote, mut is_escaped) = (None, false);
    for (offset, character) in raw.char_indices() {
        match (character, quote) {
            _ if is_escaped => is_escaped = false,
            ('\\', None | Some('"')) => is_escaped = true,
            ('>', None) => return Some(offset),
            ('\'' | '"', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    None
}

fn unquoted(raw: &str) -> String {
    let words = outline_at(raw, 0).programs.into_iter().flatten();
    words.map(|word| word.text).collect()
}

fn plain_name(path: &str) -> String {
    path.trim_start_matches('<').trim_start_matches("./").into()
}

/// A program's arguments, and the files to which it writes, each with whether it appends.
type Parted = (Vec<(Range<usize>, String)>, Vec<(String, bool)>);

fn parted(text: &str, words: &[Word]) -> Parted {
    let (mut arguments, mut files) = (Vec::new(), Vec::new());
    let mut words = words.iter().skip(1);
    while let Some(word) = words.next() {
        let raw = &text[word.span.clone()];
        let Some(arrow) = arrow_in(raw) else {
            arguments.push((word.span.clone(), word.text.clone()));
            continue;
        };
        let (before, after) = raw.split_at(arrow);
        if !["", "1", "2", "&"].contains(&before) {
            arguments.push((word.span.start..word.span.start + arrow, unquoted(before)));
        }
        let file = match after.trim_start_matches('>') {
            "" => words
                .next()
                .map(|word| word.text.clone())
                .unwrap_or_default(),
            attached => unquoted(attached),
        };
        files.push((plain_name(&file), after.starts_with(">>")));
    }
    (arguments, files)
}

fn writings_in(text: &str, outline: &Outline) -> Vec<Writing> {
    let mut writings = Vec::new();
    let (mut literals, mut sources) = (Vec::new(), Vec::new());
    let mut end_of_last = outline.span.start;
    for words in outline.programs.iter().filter(|words| !words.is_empty()) {
        let joint = &text[end_of_last..words[0].span.start];
        if joint.matches('|').count() != 1 {
            literals.clear();
            sources.clear();
        }
        end_of_last = words[words.len() - 1].span.end;
        let words = match &words[..] {
            [after, _, command @ ..] if after.text == "after" && !command.is_empty() => command,
            whole => whole,
        };
        let (arguments, files) = parted(text, words);
        if PRINTERS.contains(&words[0].text.as_str()) {
            literals.extend(arguments.into_iter().filter(|(_, word)| word != "-n"));
        } else {
            sources.extend(arguments.iter().map(|(_, word)| plain_name(word)));
        }
        for (file, appends) in files {
            writings.push(Writing {
                file,
                appends,
                literals: literals.clone(),
                sources: sources.clone(),
            });
        }
    }
    writings
}

impl Gate {
    /// Learns which files are values and which hold a Secret, since a file is written before it is used.
    pub(super) fn note_files(&mut self, commands: &str) {
        let mut writings = Vec::new();
        for outline in outlines_in(commands) {
            for words in &outline.programs {
                self.note_value_files(words);
            }
            let is_about_a_secret = signs::mentions_secrets(&commands[outline.span.clone()]);
            for writing in writings_in(commands, &outline) {
                if is_about_a_secret {
                    self.secret_manifests.push(writing.file.clone());
                }
                writings.push(writing);
            }
        }
        for writing in writings.into_iter().rev() {
            let Some(form) = self.form_of(&writing.file) else {
                continue;
            };
            let copied = writing.sources.into_iter();
            self.value_files
                .extend(copied.map(|name| ValueFile { name, form }));
        }
    }

    pub(super) fn form_of(&self, file: &str) -> Option<Form> {
        let found = self.value_files.iter().find(|known| known.name == file);
        found.map(|known| known.form)
    }

    /// Screens what a command writes to files, and its here-documents.
    pub(super) fn written(
        &mut self,
        text: &str,
        outline: &Outline,
        changes: &mut Vec<(Range<usize>, String)>,
    ) -> Result<(), Unreadable> {
        let mut form_of_documents = None;
        for writing in writings_in(text, outline) {
            if let Some(form) = self.form_of(&writing.file) {
                form_of_documents = Some(form);
                for (span, literal) in writing.literals {
                    changes.extend(
                        self.literal(form, &literal)?
                            .map(|screened| (span, screened)),
                    );
                }
            } else if writing.appends && self.secret_manifests.contains(&writing.file) {
                // In a few lines that go on with a Secret, a value cannot be told from other text.
                let documents = outline
                    .here_documents
                    .iter()
                    .map(|body| &text[body.clone()]);
                let mut pieces = writing
                    .literals
                    .iter()
                    .map(|(_, word)| word.as_str())
                    .chain(documents);
                if pieces.any(|piece| !piece.starts_with("---") && !piece.starts_with("apiVersion"))
                {
                    return Err(Unreadable);
                }
            }
        }
        for body in &outline.here_documents {
            let screened = match form_of_documents {
                Some(form) => self.value_file(form, &text[body.clone()])?,
                None => self.manifest(&text[body.clone()])?,
            };
            let needs_line_end = !screened.is_empty()
                && !screened.ends_with('\n')
                && text[body.clone()].ends_with('\n');
            changes.push((
                body.clone(),
                screened + if needs_line_end { "\n" } else { "" },
            ));
        }
        Ok(())
    }

    /// None if it loses nothing.
    fn literal(&mut self, form: Form, word: &str) -> Result<Option<String>, Unreadable> {
        let before = self.dropped;
        let screened = match form {
            Form::Pairs if !word.contains('=') => self.value_file(Form::Value, word)?,
            _ => self.value_file(form, word)?,
        };
        Ok((self.dropped > before).then(|| quoted(screened.trim_end())))
    }
}
