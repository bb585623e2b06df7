//! Finds the command among the words, and runs it.

mod apply;
mod autoscale;
mod catalogue;
mod create;
mod data;
mod delete;
mod diff;
mod draft;
mod drain;
mod edit;
mod env;
mod events;
mod expose;
mod generate;
mod get;
mod help;
mod history;
mod info;
mod ingress;
mod label;
mod logs;
mod node;
mod patch;
mod prune;
mod raw;
mod roles;
mod rollout;
mod run;
mod scale;
mod set;
mod status;
mod wait;
mod watch;

use catalogue::{GLOBAL_FLAGS, NEED_CONTAINERS, NOT_MODELLED};

use super::call::{Call, conclude};
use super::failure::{Failure, Fallible};
use super::flags::{self, Flags};
use super::terminal::Terminal;
use crate::base::Text;
use crate::base::suggest::closest;
use crate::syntax::{Verb, verb_named, verb_names};
use crate::trace::{Gap, Note};

pub async fn run(terminal: &Terminal, words: &[String], stdin: Text) -> i32 {
    let mut words = words.to_vec();
    let name = take_name(&mut words);
    let Some(verb) = verb_named(&name) else {
        let only_asks = words.iter().all(|word| word == "--help" || word == "-h");
        if only_asks && help::list_commands(terminal, &name) {
            return 0;
        }
        return conclude(terminal, &[no_such_verb(&name, &words)]);
    };
    let (failures, exit) = match prepare(terminal, verb, &words, stdin) {
        Ok(call) => {
            call.go_on(perform(verb, &call).await);
            (call.take_failures(), call.exit.get())
        }
        Err(failure) => (vec![failure], 0),
    };
    match conclude(terminal, &failures) {
        0 => exit,
        _ if verb.name == "diff" => diff::FAILED,
        failed => failed,
    }
}

async fn perform(verb: &Verb, call: &Call<'_>) -> Fallible {
    if call.flags.is_on("help") {
        help::describe(call, verb);
        return Ok(());
    }
    match catalogue::start(verb.name, call) {
        Some(task) => task.await,
        None => Err(Gap::Command(verb.name.into()).into()),
    }
}

fn prepare<'a>(
    terminal: &'a Terminal,
    verb: &Verb,
    words: &[String],
    stdin: Text,
) -> Fallible<Call<'a>> {
    let declarations = [verb.flags, &[GLOBAL_FLAGS]].concat();
    let flags = Flags::parse(words, &declarations).map_err(|failure| {
        let Failure::Client(message) = failure else {
            return failure;
        };
        let typed = message.strip_prefix("unknown flag: --");
        if let Some(near) = typed.and_then(|typed| closest(typed, flags::names_in(&declarations))) {
            terminal.notify(Note::DidYouMean(format!("--{near}").into()));
        }
        Failure::Client(match verb.name {
            "diff" => format!("{message}\nSee 'kubectl diff -h' for help and examples"),
            name => format!("{message}\nSee 'kubectl {name} --help' for usage."),
        })
    })?;
    Call::new(terminal, verb.name, flags, stdin)
}

/// A command's flags are not known before it is, so any but `--help` without `=` is taken to have a value after it.
fn first_argument(words: &[String]) -> Option<usize> {
    let mut index = 0;
    loop {
        let word = words.get(index).filter(|word| *word != "--")?;
        if !word.starts_with('-') {
            return Some(index);
        }
        let is_help = word == "--help" || word == "-h";
        index += if !is_help && !word.contains('=') && (word.starts_with("--") || word.len() == 2) {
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
    verb_names()
        .chain(NOT_MODELLED.split(','))
        .chain(NEED_CONTAINERS.split(','))
}

fn begins_a_name(words: &str) -> bool {
    names()
        .filter_map(|name| name.strip_prefix(words))
        .any(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// Removes the longest run of words that names a command, or begins to.
fn take_name(words: &mut Vec<String>) -> String {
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
    name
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
