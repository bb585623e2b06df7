//! `kubectl help` and `--help`: what is modelled, read from the table of commands and flags.

use super::catalogue::GLOBAL_FLAGS;
use super::{no_such_verb, take_name};
use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::kubectl::print::align;
use crate::kubectl::terminal::Terminal;
use crate::syntax::{Flag, Verb, declared, verb_named, verb_names};
use crate::trace::{Aside, Note};

/// Flags that are read, but need Go templates or a running container.
const OF_NO_USE: [&str; 5] = ["template", "stdin", "tty", "rm", "attach"];

fn arguments_of(verb: &str) -> &'static str {
    match verb {
        "apply" | "create" | "diff" | "replace" => "-f FILE",
        "get" | "describe" => "TYPE [NAME]",
        "explain" => "TYPE[.FIELD]",
        "logs" => "POD",
        "help" => "[COMMAND]",
        "events" | "version" | "api-resources" | "api-versions" => "",
        "cordon" | "uncordon" | "drain" => "NODE",
        "taint" => "node NAME KEY=VALUE:EFFECT",
        "run" | "create deployment" | "create job" => "NAME --image=IMAGE",
        "create cronjob" => "NAME --image=IMAGE --schedule=CRON",
        "create ingress" => "NAME --rule=HOST/PATH=SERVICE:PORT",
        "create role" | "create clusterrole" => "NAME --verb=VERB --resource=TYPE",
        "create rolebinding" => "NAME --role=NAME",
        "create clusterrolebinding" => "NAME --clusterrole=NAME",
        "label" | "annotate" | "set env" | "set selector" => "TYPE/NAME KEY=VALUE",
        "set image" => "TYPE/NAME CONTAINER=IMAGE",
        "set serviceaccount" => "TYPE/NAME ACCOUNT",
        "scale" => "TYPE/NAME --replicas=NUMBER",
        "autoscale" => "TYPE/NAME --max=NUMBER",
        "patch" => "TYPE/NAME -p PATCH",
        "wait" => "TYPE/NAME --for=CONDITION",
        _ if verb.starts_with("create ") => "NAME",
        _ => "TYPE/NAME",
    }
}

fn usage(verb: &str) -> String {
    format!("kubectl {verb} {}", arguments_of(verb))
        .trim_end()
        .to_owned()
}

/// With `rollout`, these are `rollout undo` and the like. With nothing, all.
fn commands_under(group: &str) -> Vec<&'static str> {
    let prefix = format!("{group} ");
    verb_names()
        .filter(|name| name.starts_with(prefix.trim_start()))
        .collect()
}

/// False if the group has no command that is modelled.
pub fn list_commands(terminal: &Terminal, group: &str) -> bool {
    let commands = commands_under(group);
    if commands.is_empty() {
        return false;
    }
    for command in commands {
        terminal.say(&usage(command));
    }
    terminal.notify(Note::Aside(Aside::ModelledCommands));
    true
}

fn spelled(flag: Flag) -> String {
    let short = match flag.letter {
        "" => String::new(),
        letter => format!("-{letter},"),
    };
    let value = match (flag.name, flag.mark) {
        ("dry-run", _) => "=client|server",
        ("cascade", _) => "=background|foreground|orphan",
        ("validate", _) => "=strict|warn|ignore",
        ("filename", _) => "=FILE",
        (_, "#") => "=NUMBER",
        (_, "~") => "=DURATION",
        (_, "") => "",
        _ => "=TEXT",
    };
    format!("  {short}\t--{}{value}\n", flag.name)
}

pub fn describe(terminal: &Terminal, verb: &Verb) {
    terminal.say(&usage(verb.name));
    for command in commands_under(verb.name) {
        terminal.say(&usage(command));
    }
    let mut flags = declared(verb.flags);
    flags.retain(|flag| flag.mark != "!" && !OF_NO_USE.contains(&flag.name));
    for flag in declared(&[GLOBAL_FLAGS]) {
        let ends_a_watch = flag.name == "request-timeout" && verb.name == "get";
        if flag.name == "namespace" || ends_a_watch {
            flags.push(flag);
        }
    }
    let lines: String = flags.into_iter().map(spelled).collect();
    terminal.say("");
    terminal.print(&align(&lines, 0, 1));
    terminal.notify(Note::Aside(Aside::ModelledFlags));
}

pub async fn help(call: &Call<'_>) -> Fallible {
    let mut words = call.arguments().to_vec();
    let name = take_name(&mut words);
    if let Some(verb) = verb_named(&name) {
        describe(call, verb);
    } else if !words.is_empty() || !list_commands(call, &name) {
        return Err(no_such_verb(&name, &words));
    }
    Ok(())
}
