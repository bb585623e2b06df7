//! Where the commands and words of a text begin and end, for those who rewrite it rather than run it.
//!
//! Unlike the parser it never fails, and what is left unfinished does not swallow the commands after it.

use std::ops::Range;

/// How a line begins that is no longer part of a here-document which is never closed.
const COMMAND_STARTS: [&str; 5] = ["kubectl ", "sim ", "sleep ", "after ", "=="];

pub struct Word {
    pub span: Range<usize>,
    /// Without its quotes.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Quote(char),
    /// It ends in `\`, `|` or `&&`.
    Line,
    /// With the word that would close it.
    HereDocument(String),
}

#[derive(Default)]
pub struct Outline {
    pub span: Range<usize>,
    /// The words of each program between pipes, `&&` and `;`.
    pub programs: Vec<Vec<Word>>,
    pub here_documents: Vec<Range<usize>>,
    pub unfinished: Option<Unfinished>,
}

/// The command that begins at an offset. It ends before a line break, or with the text.
pub fn outline_at(text: &str, start: usize) -> Outline {
    let mut scanner = Scanner {
        text,
        at: start,
        outline: Outline::default(),
    };
    scanner.command();
    Outline {
        span: start..scanner.at,
        ..scanner.outline
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    outline: Outline,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        if is_there {
            self.at += prefix.len();
        }
        is_there
    }

    fn next_character(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.at += character.len_utf8();
        Some(character)
    }

    fn skip_blanks(&mut self) {
        let rest = self
            .rest()
            .trim_start_matches(|it: char| it != '\n' && it.is_whitespace());
        self.at = self.text.len() - rest.len();
    }

    fn command(&mut self) {
        let mut words = Vec::new();
        let mut delimiters = Vec::new();
        let mut goes_on = false;
        loop {
            self.skip_blanks();
            if self.rest().is_empty() || self.rest().starts_with('\n') {
                for delimiter in std::mem::take(&mut delimiters) {
                    self.here_document(delimiter);
                }
                let next_line = self.rest().lines().nth(1).unwrap_or_default();
                if !goes_on || next_line.trim().is_empty() {
                    break;
                }
                self.eat("\n");
            } else if self.rest().starts_with('#') {
                self.at += self.rest_of_line().len();
            } else if self.is_at_continuation() {
                self.eat("\\");
                goes_on = true;
            } else if let Some(joint) = ["&&", "||", "|", ";"]
                .into_iter()
                .find(|joint| self.eat(joint))
            {
                self.outline.programs.push(std::mem::take(&mut words));
                goes_on = joint != ";";
            } else if !self.eat("<<<") && (self.eat("<<-") || self.eat("<<")) {
                self.skip_blanks();
                delimiters.push(self.word().text);
                goes_on = false;
            } else {
                words.push(self.word());
                goes_on = false;
            }
        }
        self.outline.programs.push(words);
        if goes_on {
            self.outline.unfinished.get_or_insert(Unfinished::Line);
        }
    }

    fn is_at_continuation(&self) -> bool {
        self.rest().starts_with('\\') && self.rest_of_line().trim_end() == "\\"
    }

    fn word(&mut self) -> Word {
        let start = self.at;
        let mut text = String::new();
        loop {
            let rest = self.rest();
            let is_over = rest.starts_with(char::is_whitespace)
                || ["&&", "|", ";", "<<"]
                    .iter()
                    .any(|operator| rest.starts_with(operator))
                || self.is_at_continuation();
            if is_over {
                break;
            }
            match self.next_character() {
                None => break,
                Some('\\') => text.extend(self.next_character()),
                Some(quote @ ('\'' | '"')) => self.quoted(quote, &mut text),
                Some(character) => text.push(character),
            }
        }
        Word {
            span: start..self.at,
            text,
        }
    }

    fn quoted(&mut self, quote: char, text: &mut String) {
        let mut closes_later = None;
        loop {
            let rest = self.rest();
            let has_odd_line = || {
                rest.lines()
                    .any(|line| line.matches(quote).count() % 2 == 1)
            };
            if rest.is_empty()
                || rest.starts_with('\n') && !*closes_later.get_or_insert_with(has_odd_line)
            {
                self.outline.unfinished = Some(Unfinished::Quote(quote));
                return;
            }
            match self.next_character() {
                Some('\\') if quote == '"' && self.rest().starts_with(['"', '\\', '$']) => {
                    text.extend(self.next_character());
                }
                Some(character) if character != quote => text.push(character),
                _ => return,
            }
        }
    }

    /// The scanner stands at the end of the line before it.
    fn here_document(&mut self, delimiter: String) {
        let start = self.text.len().min(self.at + 1);
        let mut line_start = start;
        let mut first_command = None;
        for line in self.text[start..].split_inclusive('\n') {
            if line.trim() == delimiter {
                self.outline.here_documents.push(start..line_start);
                self.at = line_start + line.trim_end_matches('\n').len();
                return;
            }
            if COMMAND_STARTS
                .iter()
                .any(|command| line.starts_with(command))
            {
                first_command.get_or_insert(line_start);
            }
            if first_command.is_some() && line.contains("<<") {
                break;
            }
            line_start += line.len();
        }
        let end = first_command.unwrap_or(self.text.len());
        self.outline.here_documents.push(start..end);
        self.outline.unfinished = Some(Unfinished::HereDocument(delimiter));
        self.at = self.at.max(self.text[..end].trim_end().len());
    }
}
