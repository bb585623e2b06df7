//! Completes the last word of a command: a verb, a flag, a kind, or the name of an object that exists.

use crate::diagram::Reel;
use crate::object::{Collection, Key, Kind};
use crate::syntax;
use crate::trace::Actor;

const MOST_WORDS: usize = 50;
const PROGRAMS: [&str; 4] = ["kubectl", "sim", "sleep", "help"];
/// These take `KIND/NAME` more often than a kind and a name apart.
const SLASHED: [&str; 5] = ["rollout", "set", "scale", "autoscale", "wait"];
const TAKE_A_VALUE: [&str; 10] = [
    "-n",
    "--namespace",
    "-o",
    "--output",
    "-f",
    "--filename",
    "-l",
    "--selector",
    "-p",
    "--patch",
];
const OUTPUTS: &[&str] = &["json", "name", "wide", "yaml"];
const VALUES: [(&str, &[&str]); 4] = [
    ("--cascade=", &["background", "foreground", "orphan"]),
    ("--dry-run=", &["client", "server"]),
    ("--output=", OUTPUTS),
    ("--type=", &["json", "merge", "strategic"]),
];

#[derive(Debug, Default, PartialEq)]
pub struct Completion {
    /// The line before its last word.
    pub head: String,
    /// What that word may be.
    pub words: Vec<String>,
    /// What all of them begin with, those past the limit included.
    common: String,
}

impl Completion {
    /// The line with one of the words, ready for the next.
    pub fn with(&self, word: &str) -> String {
        format!(
            "{}{word}{}",
            self.head,
            if word.ends_with(['=', '/']) { "" } else { " " }
        )
    }

    /// The line as far as it is certain.
    pub fn certain(&self) -> Option<String> {
        match &self.words[..] {
            [] => None,
            [word] => Some(self.with(word)),
            _ => Some(format!("{}{}", self.head, self.common)),
        }
    }
}

pub fn complete(line: &str, reel: &Reel, position: usize) -> Completion {
    let (head, typed) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
    let live = reel
        .played
        .trace
        .live_at(reel.changes_at(position))
        .map(|object| object.key());
    let context = Context {
        before: head.split_whitespace().collect(),
        typed,
        live: live.collect(),
        reel,
    };
    let mut words: Vec<String> = Vec::new();
    let mut common: Option<String> = None;
    for word in context
        .candidates()
        .into_iter()
        .filter(|word| word.starts_with(typed))
    {
        let common = common.get_or_insert_with(|| word.clone());
        while !word.starts_with(&*common) {
            common.pop();
        }
        if words.len() < MOST_WORDS && !words.contains(&word) {
            words.push(word);
        }
    }
    Completion {
        head: head.into(),
        words,
        common: common.unwrap_or_default(),
    }
}

struct Context<'a> {
    before: Vec<&'a str>,
    typed: &'a str,
    live: Vec<Key>,
    reel: &'a Reel,
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

impl Context<'_> {
    fn candidates(&self) -> Vec<String> {
        match self.before[..] {
            [] => owned(&PROGRAMS),
            [.., "-n" | "--namespace"] => self.names(Kind::NAMESPACE, ""),
            ["sim"] => owned(&["stop", "start", "unready", "ready", "load"]),
            ["sim", "stop" | "start"] => {
                let operators = self
                    .reel
                    .lanes
                    .iter()
                    .filter(|actor| matches!(actor, Actor::Operator(_)));
                let processes = operators
                    .map(|actor| actor.id())
                    .chain(["controller-manager"])
                    .map(String::from);
                processes.chain(self.names(Kind::NODE, "node/")).collect()
            }
            ["sim", "ready" | "unready"] => self.names(Kind::POD, "pod/"),
            ["sim", "load"] => self.names(Kind::DEPLOYMENT, "deployment/"),
            ["kubectl", .., "-f" | "--filename"] => self
                .reel
                .played
                .scenario
                .file_names
                .iter()
                .map(|name| name.to_string())
                .collect(),
            ["kubectl", .., "-o" | "--output"] => owned(OUTPUTS),
            ["kubectl", ..] => self.for_kubectl(),
            _ => Vec::new(),
        }
    }

    /// The words after `kubectl` that are neither a flag nor its value.
    fn arguments(&self) -> Vec<&str> {
        let pairs = self
            .before
            .windows(2)
            .filter(|pair| !TAKE_A_VALUE.contains(&pair[0]) && !pair[1].starts_with('-'));
        pairs.map(|pair| pair[1]).collect()
    }

    /// A verb's flags, or after an equals sign that flag's values.
    fn flags(&self, verb: Option<&str>) -> Vec<String> {
        let values = VALUES
            .iter()
            .filter(|(flag, _)| self.typed.starts_with(flag));
        let values = values
            .flat_map(|(flag, values)| values.iter().map(move |value| format!("{flag}{value}")));
        let flags = verb
            .into_iter()
            .flat_map(syntax::flags_of)
            .filter(|_| !self.typed.contains('='));
        flags.chain(values).collect()
    }

    fn for_kubectl(&self) -> Vec<String> {
        let arguments = self.arguments();
        let words_of = |verb: &'static str| verb.split(' ').collect::<Vec<_>>();
        let verb = syntax::verb_names()
            .filter(|verb| arguments.starts_with(&words_of(verb)))
            .max_by_key(|verb| verb.len());
        if self.typed.starts_with('-') {
            return self.flags(verb);
        }
        let longer = syntax::verb_names().filter_map(|verb| {
            words_of(verb)
                .strip_prefix(&arguments[..])?
                .first()
                .copied()
        });
        let longer: Vec<String> = longer.map(String::from).collect();
        let Some(verb) = verb.filter(|_| longer.is_empty()) else {
            return longer;
        };
        let rest = &arguments[words_of(verb).len()..];
        match (arguments[0], rest, self.typed.split_once('/')) {
            ("cordon" | "uncordon" | "drain", ..) => self.names(Kind::NODE, ""),
            (
                "create" | "apply" | "diff" | "replace" | "run" | "version" | "events" | "help",
                ..,
            ) => Vec::new(),
            (_, _, Some((kind, _))) => self.names_typed(kind, &format!("{kind}/")),
            (first, [], None) if SLASHED.contains(&first) => {
                self.kinds(|kind| format!("{}/", kind.name().to_ascii_lowercase()))
            }
            (_, [], None) => self.kinds(|kind| kind.plural().to_owned()),
            (_, [kind, ..], None) => self.names_typed(kind, ""),
        }
    }

    /// Those of which the run has made an object come first, and the others only once a letter is typed.
    fn kinds(&self, spell: impl Fn(Kind) -> String) -> Vec<String> {
        let is_scenery = |key: &&Key| {
            matches!(
                key.kind,
                Kind::PRIORITY_CLASS | Kind::SERVICE_ACCOUNT | Kind::STORAGE_CLASS
            )
        };
        let mut present: Vec<Kind> = self
            .live
            .iter()
            .filter(|key| !is_scenery(key))
            .map(|key| key.kind)
            .collect();
        present.dedup();
        let present: Vec<String> = present
            .into_iter()
            .map(&spell)
            .filter(|word| word.starts_with(self.typed))
            .collect();
        if present.is_empty() {
            Kind::all().map(spell).collect()
        } else {
            present
        }
    }

    fn names_typed(&self, typed: &str, prefix: &str) -> Vec<String> {
        let is_typed = |kind: &Kind| {
            let name = typed.split('.').next().unwrap_or_default();
            name == kind.plural() || name.eq_ignore_ascii_case(kind.name())
        };
        let kind = Collection::default()
            .kind_typed(typed)
            .or_else(|| self.live.iter().map(|key| key.kind).find(is_typed));
        kind.map_or_else(Vec::new, |kind| self.names(kind, prefix))
    }

    fn names(&self, kind: Kind, prefix: &str) -> Vec<String> {
        let given = self
            .before
            .windows(2)
            .find(|pair| matches!(pair[0], "-n" | "--namespace"))
            .map(|pair| pair[1]);
        let namespace = given.or_else(|| {
            self.before
                .iter()
                .find_map(|word| word.strip_prefix("--namespace="))
        });
        let is_in_scope =
            |key: &&Key| !kind.is_namespaced() || *key.namespace == *namespace.unwrap_or("default");
        self.live
            .iter()
            .filter(|key| key.kind == kind)
            .filter(is_in_scope)
            .map(|key| format!("{prefix}{}", key.name))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::diagram::Level;
    use crate::scenario::{Runner, read};

    #[test]
    fn completes_verbs_flags_and_the_names_of_that_moment() {
        let text = "steps: [kubectl create namespace shop, kubectl run tea --image=a -n shop, kubectl create deployment web --image=a]";
        let played = Runner::new(Rc::new(read("s.yaml", text).unwrap()))
            .unwrap()
            .finish();
        let reel = Reel::new(Rc::new(played), Level::Story);
        let certain = |line: &str| complete(line, &reel, reel.messages.len() - 1).certain();
        for (line, completed) in [
            ("ku", "kubectl "),
            ("kubectl rol", "kubectl rollout "),
            ("kubectl rollout u", "kubectl rollout undo "),
            (
                "kubectl rollout undo dep",
                "kubectl rollout undo deployment/",
            ),
            ("kubectl scale deploy/", "kubectl scale deploy/web "),
            (
                "kubectl scale deploy web --rep",
                "kubectl scale deploy web --replicas=",
            ),
            (
                "kubectl delete rs x --cascade=f",
                "kubectl delete rs x --cascade=foreground ",
            ),
            ("kubectl -n shop get pods ", "kubectl -n shop get pods tea "),
            (
                "kubectl get --output json deploy ",
                "kubectl get --output json deploy web ",
            ),
            ("kubectl drain ", "kubectl drain worker-"),
            ("sim stop c", "sim stop controller-manager "),
        ] {
            assert_eq!(certain(line).as_deref(), Some(completed));
        }
        assert_eq!(certain("kubectl get pods 中"), None);
        assert_eq!(complete("kubectl scale deploy/", &reel, 0).certain(), None);
    }
}
