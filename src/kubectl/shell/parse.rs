//! Reads a command line: POSIX quoting, `$(…)`, pipes, `&&`, `||`, `;` and here-documents.

use crate::trace::{Gap, Limit, Note};

const MAX_NESTING: usize = 8;

pub enum Piece {
    Literal(String),
    /// Outside double quotes, the output is split into words.
    Output {
        script: Script,
        splits: bool,
    },
}

pub type Word = Vec<Piece>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Joint {
    #[default]
    Then,
    And,
    Or,
    Pipe,
}

#[derive(Default)]
pub enum Input {
    #[default]
    Inherited,
    File(String),
    Document {
        text: String,
        substitutes: bool,
    },
}

/// Where one of a program's two streams goes.
#[derive(Clone, PartialEq, Eq)]
pub enum Sink {
    Stdout,
    Stderr,
    Nowhere,
    File(String),
}

pub struct Output {
    pub stdout: Sink,
    pub stderr: Sink,
    /// The files that `>` empties before the program starts.
    pub emptied: Vec<String>,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            stdout: Sink::Stdout,
            stderr: Sink::Stderr,
            emptied: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Program {
    /// How it follows the program before it.
    pub joint: Joint,
    pub words: Vec<Word>,
    pub input: Input,
    pub output: Output,
}

pub type Script = Vec<Program>;

/// A here-document whose text begins after the present line.
struct Announced {
    program: usize,
    delimiter: String,
    substitutes: bool,
}

struct Parser<'a> {
    rest: &'a str,
    nesting: usize,
}

pub fn parse(line: &str) -> Result<Script, Note> {
    let line = line.replace("\r\n", "\n");
    let line = line
        .trim_start_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
    Parser {
        rest: line.strip_prefix("$ ").unwrap_or(line),
        nesting: 0,
    }
    .script()
}

fn not_modelled(syntax: &str) -> Note {
    Note::NotModelled(Gap::Shell(syntax.into()))
}

/// Text copied from a page may hold no-break spaces.
fn is_blank(character: char) -> bool {
    character != '\n' && character.is_whitespace()
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || ";&|<>()".contains(character)
}

fn push_text(word: &mut Word, text: &str) {
    match word.last_mut() {
        Some(Piece::Literal(last)) => last.push_str(text),
        _ => word.push(Piece::Literal(text.to_owned())),
    }
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn take_character(&mut self) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.chars().next().map_or(0, char::len_utf8));
        self.rest = rest;
        taken
    }

    fn script(&mut self) -> Result<Script, Note> {
        let (mut script, mut program, mut announced) =
            (Script::new(), Program::default(), Vec::new());
        loop {
            self.take_until(|character| !is_blank(character));
            if self.eat("\\\n") || self.redirection(&mut program, script.len(), &mut announced)? {
                continue;
            }
            let joints = [
                ("&&", Joint::And),
                ("||", Joint::Or),
                ("|", Joint::Pipe),
                (";", Joint::Then),
            ];
            let joint = joints
                .into_iter()
                .find(|(spelling, _)| self.eat(spelling))
                .map(|(_, joint)| joint);
            let at_line_end = joint.is_none() && self.eat("\n");
            let closed = joint.is_none() && !at_line_end && self.nesting > 0 && self.eat(")");
            if joint.is_some() || at_line_end || closed || self.rest.is_empty() {
                if !program.words.is_empty() || !program.output.emptied.is_empty() {
                    script.push(std::mem::take(&mut program));
                }
                program.joint = joint.unwrap_or(program.joint);
                if at_line_end {
                    announced
                        .drain(..)
                        .for_each(|document| self.here_document(document, &mut script));
                }
                if closed || self.rest.is_empty() {
                    return if closed || self.nesting == 0 {
                        Ok(script)
                    } else {
                        Err(Note::UnclosedQuote)
                    };
                }
            } else if self.eat("#") {
                self.take_until(|character| character == '\n');
            } else if self.rest.starts_with(ends_word) {
                return Err(not_modelled(self.take_character()));
            } else {
                program.words.push(self.word()?);
            }
        }
    }

    fn redirection(
        &mut self,
        program: &mut Program,
        index: usize,
        announced: &mut Vec<Announced>,
    ) -> Result<bool, Note> {
        if self.output_redirection(&mut program.output)? {
            return Ok(true);
        }
        let operators = ["<<<", "<<-", "<<", "<"];
        let Some(operator) = operators.into_iter().find(|operator| self.eat(operator)) else {
            return Ok(false);
        };
        if operator == "<" {
            program.input = Input::File(self.file_name(operator)?);
            return Ok(true);
        }
        self.take_until(|character| !is_blank(character));
        let written = self.take_until(ends_word);
        let delimiter = written.replace(['\'', '"', '\\'], "");
        if operator == "<<<" || delimiter.is_empty() {
            return Err(not_modelled(operator));
        }
        announced.push(Announced {
            program: index,
            substitutes: delimiter == written,
            delimiter,
        });
        Ok(true)
    }

    fn output_redirection(&mut self, output: &mut Output) -> Result<bool, Note> {
        if self.eat("2>&1") {
            output.stderr = output.stdout.clone();
            return Ok(true);
        } else if self.eat(">&2") || self.eat("1>&2") {
            output.stdout = output.stderr.clone();
            return Ok(true);
        }
        let operators = ["&>>", "&>", "2>>", "2>", "1>>", "1>", ">>", ">"];
        let Some(operator) = operators.into_iter().find(|operator| self.eat(operator)) else {
            return match self.rest.as_bytes() {
                [b'0'..=b'9', b'>', ..] => Err(not_modelled(&self.rest[..2])),
                _ => Ok(false),
            };
        };
        let name = self.file_name(operator)?;
        let sink = match name.as_str() {
            "/dev/null" => Sink::Nowhere,
            "/dev/stdout" => output.stdout.clone(),
            "/dev/stderr" => output.stderr.clone(),
            "." | ".." => return Err(not_modelled(&format!("{operator} {name}"))),
            _ if name.ends_with('/') => return Err(not_modelled(&format!("{operator} {name}"))),
            _ => Sink::File(name.clone()),
        };
        if sink == Sink::File(name.clone()) && !operator.ends_with(">>") {
            output.emptied.push(name);
        }
        if operator.starts_with(['2', '&']) {
            output.stderr = sink.clone();
        }
        if !operator.starts_with('2') {
            output.stdout = sink;
        }
        Ok(true)
    }

    fn file_name(&mut self, operator: &str) -> Result<String, Note> {
        self.take_until(|character| !is_blank(character));
        match self.word()?.as_slice() {
            [Piece::Literal(name)] if !name.is_empty() => Ok(name.clone()),
            _ => Err(not_modelled(operator)),
        }
    }

    fn here_document(&mut self, announced: Announced, script: &mut Script) {
        let mut text = String::new();
        while !self.rest.is_empty() {
            let line = self.take_until(|character| character == '\n');
            self.eat("\n");
            if line.trim() == announced.delimiter {
                break;
            }
            text.extend([line, "\n"]);
        }
        if let Some(program) = script.get_mut(announced.program) {
            program.input = Input::Document {
                text,
                substitutes: announced.substitutes,
            };
        }
    }

    fn word(&mut self) -> Result<Word, Note> {
        let mut word = Word::new();
        while !self.rest.is_empty() && !self.rest.starts_with(ends_word) {
            if self.eat("'") {
                push_text(&mut word, self.take_until(|character| character == '\''));
                if !self.eat("'") {
                    return Err(Note::UnclosedQuote);
                }
            } else if self.eat("\"") {
                self.double_quoted(&mut word)?;
            } else if self.eat("\\\n") {
                // The line goes on.
            } else if self.eat("\\") {
                push_text(&mut word, self.take_character());
            } else if self.rest.starts_with(['$', '`']) {
                self.expansion(&mut word, true)?;
            } else {
                let plain = self
                    .take_until(|character| ends_word(character) || "'\"\\$`".contains(character));
                if is_brace_list(plain) {
                    return Err(not_modelled(plain));
                }
                push_text(&mut word, plain);
            }
        }
        Ok(word)
    }

    fn double_quoted(&mut self, word: &mut Word) -> Result<(), Note> {
        loop {
            push_text(
                word,
                self.take_until(|character| "\"\\$`".contains(character)),
            );
            if self.eat("\"") {
                return Ok(());
            } else if self.rest.is_empty() {
                return Err(Note::UnclosedQuote);
            } else if self.eat("\\\n") {
                // The line goes on.
            } else if self.eat("\\") {
                push_text(
                    word,
                    if self.rest.starts_with(['"', '\\', '$', '`']) {
                        self.take_character()
                    } else {
                        "\\"
                    },
                );
            } else {
                self.expansion(word, false)?;
            }
        }
    }

    fn expansion(&mut self, word: &mut Word, splits: bool) -> Result<(), Note> {
        if self.eat("$(") {
            if self.nesting == MAX_NESTING {
                return Err(Note::Limit(Limit::Nesting(MAX_NESTING)));
            }
            self.nesting += 1;
            word.push(Piece::Output {
                script: self.script()?,
                splits,
            });
            self.nesting -= 1;
        } else if self.take_character() == "`" {
            return Err(not_modelled("`"));
        } else if self
            .rest
            .starts_with(|next: char| next.is_ascii_alphanumeric() || "_{?".contains(next))
        {
            let name =
                self.take_until(|next| !next.is_ascii_alphanumeric() && !"_{}?".contains(next));
            return Err(not_modelled(&format!("${name}")));
        } else {
            push_text(word, "$");
        }
        Ok(())
    }
}

/// `web-{0,1}` or `web-{0..2}`, which a shell would expand.
fn is_brace_list(text: &str) -> bool {
    let inside = text
        .split_once('{')
        .and_then(|(_, rest)| rest.split_once('}'))
        .map_or("", |(inside, _)| inside);
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    inside.contains(',')
        || inside
            .split_once("..")
            .is_some_and(|(from, to)| is_number(from) && is_number(to))
}
