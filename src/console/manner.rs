//! What a command will do to the run, as far as its words tell.

use crate::syntax::{self, KUBECTL, Word, editor_in, outline_at};

const READS: [&str; 13] = [
    "get",
    "describe",
    "events",
    "wait",
    "version",
    "api-resources",
    "api-versions",
    "status",
    "history",
    "logs",
    "diff",
    "explain",
    "help",
];
/// Their point is to let cluster time pass. Any other command is over as soon as its requests are.
const BLOCKING: [&str; 5] = ["sleep", "wait", "status", "drain", "delete"];

/// The verb of each kubectl, those in a `$(…)` included, and the names of `sim` and `sleep`.
fn verbs_in(command: &str) -> Vec<String> {
    let mut verbs = Vec::new();
    for words in outline_at(command, 0).programs {
        let words: Vec<&str> = words
            .iter()
            .skip_while(|word| editor_in(&word.text).is_some())
            .flat_map(|word: &Word| word.text.split_whitespace())
            .collect();
        let is_verb = |word: &&&str| {
            READS.contains(word)
                || **word != "rollout"
                    && syntax::verb_names().any(|verb| verb.split(' ').any(|it| it == **word))
        };
        for (position, word) in words.iter().enumerate() {
            if position == 0 && ["sim", "sleep"].contains(word) {
                verbs.push((*word).to_owned());
            } else if position == 0 && KUBECTL.contains(word) || word.ends_with("$(kubectl") {
                verbs.extend(
                    words[position + 1..]
                        .iter()
                        .find(is_verb)
                        .map(|verb| (*verb).to_owned()),
                );
            }
        }
    }
    verbs
}

/// True also of what is no command at all: it only fails.
pub fn only_reads(command: &str) -> bool {
    let is_dry_run = ["--dry-run=client", "--dry-run=server"]
        .iter()
        .any(|flag| command.contains(flag));
    let is_harmless = is_dry_run || flags_in(command).any(|flag| ["--help", "-h"].contains(&flag));
    let verbs = verbs_in(command);
    is_harmless && verbs.len() == 1 || verbs.iter().all(|verb| READS.contains(&verb.as_str()))
}

/// The words before a `--`, after which they are a container's.
fn flags_in(command: &str) -> impl Iterator<Item = &str> {
    command.split_whitespace().take_while(|word| *word != "--")
}

pub fn watches(command: &str) -> bool {
    let is_watch = |flag| {
        [
            "-w",
            "--watch",
            "--watch=true",
            "--watch-only",
            "-Aw",
            "-wA",
        ]
        .contains(&flag)
    };
    flags_in(command).any(is_watch) && verbs_in(command).iter().any(|verb| verb == "get")
}

pub fn blocks(command: &str) -> bool {
    let waits = verbs_in(command)
        .iter()
        .any(|verb| BLOCKING.contains(&verb.as_str()));
    waits && !command.contains("--wait=false") || watches(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_is_told_from_a_write_wherever_its_verb_stands() {
        for read in [
            "kubectl -n shop get pods | grep delete",
            "k rollout status deploy/web",
            "kubectl gte pods",
            "ls",
            "kubectl diff -f apply.yaml",
            "kubectl delete --help",
        ] {
            assert!(only_reads(read), "{read}");
        }
        for write in [
            "kubectl get -o yaml cm a | kubectl replace -f -",
            "kubectl rollout undo deploy/get",
            "sleep 1",
            "KUBE_EDITOR='cp a.edit' kubectl edit cm a",
            "kubectl run a --image=a -- df -h",
        ] {
            assert!(!only_reads(write), "{write}");
        }
        assert!(!only_reads("echo $(kubectl delete pod a)"));
    }

    #[test]
    fn only_a_command_that_waits_blocks() {
        assert!(blocks("kubectl delete pod a") && blocks("kubectl apply -f a.yaml && sleep 5"));
        assert!(blocks("kubectl get pods -w") && !blocks("kubectl get pods"));
        assert!(!blocks("kubectl delete pod a --wait=false") && !blocks("kubectl apply -f sleep"));
    }
}
