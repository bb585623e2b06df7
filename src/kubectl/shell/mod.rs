//! Runs a command line.

mod filters;
mod parse;
mod redirect;

use std::ops::Range;

use parse::{Input, Joint, Piece, Program, Script, Word};

use super::call::conclude;
use super::failure::{Failure, Fallible};
use super::flags::{duration, span_of};
use super::terminal::Terminal;
use super::{INTERRUPTED, Progress, Task, manifest, verbs};
use crate::base::Text;
use crate::base::suggest::closest;
use crate::base::time::millis;
use crate::syntax::{KUBECTL, editor_in};
use crate::trace::{Aside, Gap, Note, Wanted};

const SYNTAX_ERROR: i32 = 2;
const NOT_FOUND: i32 = 127;
/// Roughly what a real kubectl takes to start, in which the controllers get to act on the command before.
const STARTUP_MILLIS: u64 = 50;
/// What `help` prints.
const PROGRAMS: &str = "\
kubectl COMMAND
kubectl help
sleep SECONDS
sim stop|start node/NAME|controller-manager
sim unready|ready pod/NAME
sim load TYPE/NAME CPU
echo, cat, grep, head, tail, sort, wc -l
A | B,  A && B,  A || B,  A; B,  $(A),  > FILE,  >> FILE,  < FILE,  <<EOF
";

pub async fn run(terminal: &Terminal, line: &str) -> i32 {
    let script = match parse::parse(line) {
        Ok(script) => script,
        Err(note) => {
            terminal.notify(note);
            return SYNTAX_ERROR;
        }
    };
    if let [only] = script.as_slice()
        && let Some((first, rest)) = only.words.split_first()
        && matches!(first.as_slice(), [Piece::Literal(name)] if name == "sim")
    {
        terminal
            .pause(Progress::Sim(expand(terminal, rest).await))
            .await;
        return 0;
    }
    run_script(terminal, &script).await
}

fn run_script<'a>(terminal: &'a Terminal, script: &'a Script) -> Task<'a, i32> {
    Box::pin(async move {
        let (mut exit, mut follows_kubectl) = (0, false);
        for pipeline in script.chunk_by(|_, next| next.joint == Joint::Pipe) {
            if terminal.is_interrupted() {
                break;
            } else if matches!(
                (pipeline[0].joint, exit == 0),
                (Joint::And, false) | (Joint::Or, true)
            ) {
                continue;
            }
            let has_kubectl = pipeline.iter().any(runs_kubectl);
            if has_kubectl && follows_kubectl {
                terminal.sleep(millis(STARTUP_MILLIS)).await;
            }
            follows_kubectl = has_kubectl;
            let mut piped = String::new();
            for program in pipeline {
                let start = terminal.stdout().len();
                exit = run_program(terminal, program, piped).await;
                piped = terminal.stdout().split_off(start);
            }
            terminal.print(&piped);
        }
        exit
    })
}

fn runs_kubectl(program: &Program) -> bool {
    let mut literals = program.words.iter().map(|word| match word.as_slice() {
        [Piece::Literal(text)] => text.as_str(),
        _ => "",
    });
    literals
        .find(|word| editor_in(word).is_none())
        .is_some_and(|name| KUBECTL.contains(&name))
}

async fn output_of(terminal: &Terminal, script: &Script) -> String {
    let start = terminal.stdout().len();
    run_script(terminal, script).await;
    terminal
        .stdout()
        .split_off(start)
        .trim_end_matches('\n')
        .to_owned()
}

async fn expand(terminal: &Terminal, words: &[Word]) -> Vec<String> {
    let mut expanded = Vec::new();
    for word in words {
        let mut current: Option<String> = None;
        for piece in word {
            match piece {
                Piece::Literal(text) => current.get_or_insert_default().push_str(text),
                Piece::Output { script, splits } => {
                    let output = output_of(terminal, script).await;
                    for character in output.chars() {
                        if *splits && character.is_ascii_whitespace() {
                            expanded.extend(current.take());
                        } else {
                            current.get_or_insert_default().push(character);
                        }
                    }
                }
            }
        }
        expanded.extend(current);
    }
    expanded
}

async fn run_program(terminal: &Terminal, program: &Program, piped: String) -> i32 {
    let words = expand(terminal, &program.words).await;
    let (stdout_start, stderr_start) = (terminal.stdout().len(), terminal.stderr().len());
    let exit = launch(terminal, program, &words, piped)
        .await
        .unwrap_or_else(|failure| conclude(terminal, &[failure]));
    let printed = terminal.stdout().split_off(stdout_start);
    let errors = terminal.stderr().split_off(stderr_start);
    let delivered = redirect::deliver(terminal, &program.output.stdout, &printed)
        .and(redirect::deliver(terminal, &program.output.stderr, &errors));
    match delivered {
        Ok(()) => exit,
        Err(failure) => conclude(terminal, &[failure]),
    }
}

/// Gives a program its files, its input and its editor.
async fn launch(
    terminal: &Terminal,
    program: &Program,
    mut words: &[String],
    piped: String,
) -> Fallible<i32> {
    for path in &program.output.emptied {
        redirect::save(terminal, path, "")?;
    }
    let mut terminal = terminal.with_present_files();
    if let [first, _, ..] = words
        && let Some(editor) = editor_in(first)
    {
        terminal.editor = Some(editor.into());
        words = &words[1..];
    }
    let stdin = match &program.input {
        Input::Inherited => piped.into(),
        Input::File(name) => manifest::read_file(&terminal, name).await?,
        Input::Document {
            text,
            substitutes: true,
        } => fill_in(&terminal, &text.as_str().into()).await,
        Input::Document {
            text,
            substitutes: false,
        } => text.as_str().into(),
    };
    match words.split_first() {
        Some((name, arguments)) => start(&terminal, name, arguments, stdin).await,
        None => Ok(0),
    }
}

async fn start(
    terminal: &Terminal,
    name: &str,
    arguments: &[String],
    stdin: Text,
) -> Fallible<i32> {
    match name {
        _ if KUBECTL.contains(&name) && terminal.is_interrupted() => return Ok(INTERRUPTED),
        _ if KUBECTL.contains(&name) => return Ok(verbs::run(terminal, arguments, stdin).await),
        "sleep" => {
            let text = arguments.join(" ");
            let span = text
                .parse()
                .ok()
                .or_else(|| duration(&text))
                .and_then(span_of);
            let expected = Note::Expected {
                key: "sleep".into(),
                shape: Wanted::Count,
            };
            terminal.sleep(span.ok_or(Failure::Noted(expected))?).await;
        }
        "true" => {}
        "help" if arguments.is_empty() => {
            terminal.print(PROGRAMS);
            terminal.notify(Note::Aside(Aside::ModelledCommands));
        }
        "help" if arguments[0] == "kubectl" => {
            let words = [&["help".into()], &arguments[1..]].concat();
            return Ok(verbs::run(terminal, &words, stdin).await);
        }
        "echo" => match arguments.first().map(String::as_str) {
            Some("-n") => terminal.print(&arguments[1..].join(" ")),
            Some(flag @ ("-e" | "-en" | "-ne")) => {
                return Err(Gap::Shell(format!("echo {flag}").into()).into());
            }
            _ => terminal.say(&arguments.join(" ")),
        },
        "cat" if arguments.is_empty() => terminal.print(&stdin),
        "cat" => {
            for name in arguments {
                terminal.print(&manifest::read_file(terminal, name).await?);
            }
        }
        "grep" | "head" | "tail" | "wc" | "sort" => {
            let unknown = || Gap::Shell(format!("{name} {}", arguments.join(" ")).into());
            let (lines, exit) = filters::apply(name, arguments, &stdin).ok_or_else(unknown)?;
            lines.iter().for_each(|line| terminal.say(line));
            return Ok(exit);
        }
        // The cluster's runner takes `sim` only as a whole line.
        "sim" => return Err(Gap::Shell("sim".into()).into()),
        _ => {
            terminal.notify(Note::NotModelled(Gap::Command(name.into())));
            if let Some(near) = closest(name, ["kubectl", "sleep", "sim"]) {
                terminal.notify(Note::DidYouMean(near.into()));
            }
            return Ok(NOT_FOUND);
        }
    }
    Ok(0)
}

/// Each `$(kubectl …)` in a file. It reaches to the last parenthesis on its line.
pub fn substitutions_in(text: &str) -> Vec<Range<usize>> {
    let mut offset = 0;
    let in_line = |line: &str| {
        let start = offset;
        offset += line.len();
        let open = line.find("$(kubectl ")?;
        Some(start + open..start + open + line[open..].rfind(')')? + 1)
    };
    text.split_inclusive('\n').filter_map(in_line).collect()
}

/// A file's text as a command reads it.
pub async fn fill_in(terminal: &Terminal, text: &Text) -> Text {
    let substitutions = substitutions_in(text);
    // In what a command has written, a `$(kubectl …)` is part of some object.
    if substitutions.is_empty()
        || terminal.written.holds(text)
        || terminal.is_filling_in.replace(true)
    {
        return text.clone();
    }
    let (mut filled, mut copied) = (String::new(), 0);
    let stderr_start = terminal.stderr().len();
    for range in substitutions {
        filled.push_str(&text[copied..range.start]);
        match parse::parse(&text[range.start + 2..range.end - 1]) {
            Ok(script) => filled.push_str(output_of(terminal, &script).await.trim()),
            Err(note) => terminal.notify(note),
        }
        copied = range.end;
    }
    // The command that reads the file would not print these, but they explain an empty field.
    let errors = terminal.stderr().split_off(stderr_start);
    errors
        .lines()
        .for_each(|line| terminal.notify(Note::Refused(line.into())));
    terminal.is_filling_in.set(false);
    (filled + &text[copied..]).into()
}
