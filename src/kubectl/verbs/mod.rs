//! Finds the command among the words, and runs it.

mod apply;
mod catalogue;
mod create;
mod delete;
mod drain;
mod expose;
mod generate;
mod get;
mod history;
mod info;
mod label;
mod node;
mod patch;
mod policy;
mod rollout;
mod run;
mod set;
mod wait;

use catalogue::{GLOBAL_FLAGS, NEED_CONTAINERS, NOT_MODELLED, VERBS, Verb};

use super::call::{Call, conclude};
use super::failure::{Failure, Fallible, fail};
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

pub fn flags_of(name: &str) -> Vec<String> {
    let verb = VERBS.iter().find(|verb| verb.name == name);
    verb.map_or_else(Vec::new, |verb| flags::spellings_in(&[verb.flags, &["namespace="]].concat()))
}

fn prepare<'a>(terminal: &'a Terminal, words: &[String], stdin: Text) -> Fallible<(&'static Verb, Call<'a>)> {
    let mut words = words.to_vec();
    let verb = take_verb(&mut words)?;
    let declarations = [verb.flags, &[GLOBAL_FLAGS]].concat();
    let flags = Flags::parse(&words, &declarations).map_err(|failure| {
        let Failure::Client(message) = failure else { return failure };
        let typed = message.strip_prefix("unknown flag: --");
        if let Some(near) = typed.and_then(|typed| closest(typed, flags::names_in(&declarations))) {
            terminal.notify(Note::DidYouMean(format!("--{near}").into()));
        }
        Failure::Client(format!("{message}\nSee 'kubectl {} --help' for usage.", verb.name))
    })?;
    Ok((verb, Call::new(terminal, verb.name, flags, stdin)?))
}

/// Until the command is known, so are not its flags: any flag without `=` is taken to have a value after it.
fn first_argument(words: &[String]) -> Option<usize> {
    let mut index = 0;
    loop {
        let word = words.get(index).filter(|word| *word != "--")?;
        if !word.starts_with('-') {
            return Some(index);
        }
        index += if !word.contains('=') && (word.starts_with("--") || word.len() == 2) { 2 } else { 1 };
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

/// Removes the longest run of words that names a command.
fn take_verb(words: &mut Vec<String>) -> Fallible<&'static Verb> {
    let mut name = String::new();
    let names = || VERBS.iter().map(|verb| verb.name).chain(NOT_MODELLED.split(',')).chain(NEED_CONTAINERS.split(','));
    while let Some(index) = first_argument(words) {
        let longer =
            if name.is_empty() { words[index].clone() } else { format!("{name} {}", canonical(&words[index])) };
        if !names()
            .any(|known| known.strip_prefix(&longer).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')))
        {
            break;
        }
        words.remove(index);
        name = longer;
    }
    if let Some(verb) = VERBS.iter().find(|verb| verb.name == name) {
        return Ok(verb);
    }
    match first_argument(words).map(|index| &words[index]) {
        _ if NEED_CONTAINERS.split(',').any(|known| known == name) => Err(Gap::Containers(name.into()).into()),
        Some(_) if name.is_empty() && words[0].starts_with('-') => {
            Err(Failure::Verbatim(format!("Error: flags cannot be placed before plugin name: {}", words[0])))
        }
        Some(typed) if name.is_empty() => {
            let near = closest(typed, names().filter_map(|known| known.split(' ').next()));
            let advice = near.map_or(String::new(), |near| format!("\n\nDid you mean this?\n\t{near}\n"));
            fail!("unknown command {typed:?} for \"kubectl\"{advice}")
        }
        Some(typed) if matches!(name.as_str(), "rollout" | "set") => {
            fail!("unknown command {typed:?}\nSee 'kubectl {name} -h' for help and examples")
        }
        next => {
            let next = next.filter(|_| !names().any(|known| known == name)).map_or("", String::as_str);
            Err(Gap::Command(format!("kubectl {name} {next}").trim_end().into()).into())
        }
    }
}
