//! Finds the command among the words, and runs it.

mod apply;
mod autoscale;
mod catalogue;
mod create;
mod data;
mod delete;
mod draft;
mod drain;
mod env;
mod events;
mod expose;
mod generate;
mod get;
mod history;
mod info;
mod label;
mod node;
mod patch;
mod rollout;
mod run;
mod scale;
mod set;
mod status;
mod wait;

use catalogue::{GLOBAL_FLAGS, NEED_CONTAINERS, NOT_MODELLED, VERBS, Verb};

use super::call::{Call, conclude};
use super::failure::{Failure, Fallible};
use super::flags::{self, Flags};
use super::terminal::Terminal;
use crate::base::Text;
use crate::base::suggest::closest;
use crate::trace::{Gap, Note};

pub async fn run(terminal: &Terminal, words: &[String], stdin: Text) -> i32 {
    let (verb, call) = match prepare(terminal, words, stdin) {
        Ok(prepared) => prepared,
        Err(failure) => return conclude(terminal, &[failure]),
    };
    call.go_on((verb.run)(&call).await);
    conclude(terminal, &call.take_failures())
}

/// The name of every command that is modelled, such as `rollout undo`.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    VERBS.iter().map(|verb| verb.name)
}

fn verb_named(name: &str) -> Option<&'static Verb> {
    VERBS.iter().find(|verb| verb.name == name)
}

pub fn flags_of(name: &str) -> Vec<String> {
    verb_named(name).map_or_else(Vec::new, |verb| {
        flags::spellings_in(&[verb.flags, &["namespace="]].concat())
    })
}

fn prepare<'a>(
    terminal: &'a Terminal,
    words: &[String],
    stdin: Text,
) -> Fallible<(&'static Verb, Call<'a>)> {
    let mut words = words.to_vec();
    let verb = take_verb(&mut words)?;
    let declarations = [verb.flags, &[GLOBAL_FLAGS]].concat();
    let flags = Flags::parse(&words, &declarations).map_err(|failure| {
        let Failure::Client(message) = failure else {
            return failure;
        };
        let typed = message.strip_prefix("unknown flag: --");
        if let Some(near) = typed.and_then(|typed| closest(typed, flags::names_in(&declarations))) {
            terminal.notify(Note::DidYouMean(format!("--{near}").into()));
        }
        Failure::Client(format!(
            "{message}\nSee 'kubectl {} --help' for usage.",
            verb.name
        ))
    })?;
    Ok((verb, Call::new(terminal, verb.name, flags, stdin)?))
}

/// A command's flags are not known before it is, so any flag without `=` is taken to have a value after it.
fn first_argument(words: &[String]) -> Option<usize> {
    let mut index = 0;
    loop {
        let word = words.get(index).filter(|word| *word != "--")?;
        if !word.starts_with('-') {
            return Some(index);
        }
        index += if !word.contains('=') && (word.starts_with("--") || word.len() == 2) {
            2
        } else {
            1
        };
    }
}

fn canonical(word: &str) -> &str {
    match word {
        "deploy" => "deployment",
        "cm" => "configmap",
        "ns" => "namespace",
        "sa" => "serviceaccount",
        "svc" => "service",
        "cj" => "cronjob",
        "resourcequota" => "quota",
        "pdb" => "poddisruptionbudget",
        "pc" => "priorityclass",
        "ing" => "ingress",
        other => other,
    }
}

/// Of every real command, modelled or not.
fn names() -> impl Iterator<Item = &'static str> {
    verbs()
        .chain(NOT_MODELLED.split(','))
        .chain(NEED_CONTAINERS.split(','))
}

fn begins_a_name(words: &str) -> bool {
    names()
        .filter_map(|name| name.strip_prefix(words))
        .any(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// Removes the longest run of words that names a command.
fn take_verb(words: &mut Vec<String>) -> Fallible<&'static Verb> {
    let mut name = String::new();
    while let Some(index) = first_argument(words) {
        let longer = if name.is_empty() {
            words[index].clone()
        } else {
            format!("{name} {}", canonical(&words[index]))
        };
        if !begins_a_name(&longer) {
            break;
        }
        words.remove(index);
        name = longer;
    }
    verb_named(&name).ok_or_else(|| no_such_verb(&name, words))
}

/// `name` is as much as was recognised, and `words` are the others.
fn no_such_verb(name: &str, words: &[String]) -> Failure {
    match first_argument(words).map(|index| &words[index]) {
        _ if NEED_CONTAINERS.split(',').any(|known| known == name) => {
            Gap::Containers(name.into()).into()
        }
        Some(_) if name.is_empty() && words[0].starts_with('-') => Failure::Verbatim(format!(
            "Error: flags cannot be placed before plugin name: {}",
            words[0]
        )),
        Some(typed) if name.is_empty() => {
            let near = closest(typed, names().filter_map(|known| known.split(' ').next()));
            let advice = near.map_or(String::new(), |near| {
                format!("\n\nDid you mean this?\n\t{near}\n")
            });
            Failure::Client(format!("unknown command {typed:?} for \"kubectl\"{advice}"))
        }
        Some(typed) if matches!(name, "rollout" | "set") => Failure::Client(format!(
            "unknown command {typed:?}\nSee 'kubectl {name} -h' for help and examples"
        )),
        next => {
            let next = next
                .filter(|_| !names().any(|known| known == name))
                .map_or("", String::as_str);
            Gap::Command(format!("kubectl {name} {next}").trim_end().into()).into()
        }
    }
}
