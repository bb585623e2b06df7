//! A typed `kubectl edit` becomes a file that holds the object, and a step that saves that file.

use super::Branch;
use crate::base::{Text, yaml};
use crate::object::{Collection, Key, Kind, Object};
use crate::played::Played;
use crate::syntax::{KUBECTL, outline_at};

pub struct Edit {
    pub file: Text,
    pub text: Text,
    pub command: String,
}

impl Edit {
    /// None unless the command edits one object that exists at the branch, and that is no Secret. Any other command is
    /// played as it is, and says itself what is wrong.
    pub fn of(
        command: &str,
        played: &Played,
        branch: Branch,
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Option<Self> {
        let (type_name, name, namespace) = target_of(command)?;
        let changes = branch.changes_in(played)?;
        let mut definitions = Collection::default();
        for object in played.trace.live_at(changes) {
            if object.kind == Kind::CRD {
                definitions.insert(object.clone());
            }
        }
        let kind = definitions
            .kind_typed(&type_name)
            .filter(|kind| *kind != Kind::SECRET)?;
        let key = Key::new(kind, &namespace, &name);
        let object = played
            .trace
            .live_at(changes)
            .find(|object| object.key() == key)?;
        let file = file_name(object, is_taken);
        Some(Self {
            command: format!("{}{}", Self::prefix_for(&file), command.trim()),
            text: yaml::write(object).into(),
            file: file.into(),
        })
    }

    /// What stands before `kubectl edit` in the step that saves a file.
    pub fn prefix_for(file: &str) -> String {
        format!("KUBE_EDITOR='cp {file}' ")
    }

    /// Where the part begins that a reader is likely to change, counted from 1.
    pub fn first_line(&self) -> usize {
        let mut lines = self.text.lines();
        lines.position(|line| line == "spec:").unwrap_or(0) + 1
    }
}

/// The type, the name and the namespace.
fn target_of(command: &str) -> Option<(String, String, String)> {
    let outline = outline_at(command, 0);
    let [words] = &outline.programs[..] else {
        return None;
    };
    let mut words = words.iter().map(|word| word.text.as_str());
    words.next().filter(|program| KUBECTL.contains(program))?;
    let (mut arguments, mut namespace) = (Vec::new(), "default");
    while let Some(word) = words.next() {
        match word.strip_prefix("--namespace").or(word.strip_prefix("-n")) {
            Some("") => namespace = words.next()?,
            Some(attached) => namespace = attached.trim_start_matches('='),
            None => arguments.push(word),
        }
    }
    let (type_name, name) = match arguments[..] {
        ["edit", target] => target.split_once('/')?,
        ["edit", type_name, name] => (type_name, name),
        _ => return None,
    };
    Some((type_name.into(), name.into(), namespace.into()))
}

/// It does not end in `.yaml`, or an earlier `apply -f .` would read it.
fn file_name(object: &Object, is_taken: &dyn Fn(&str) -> bool) -> String {
    let stem = format!("{}-{}", object.kind, object.name())
        .to_ascii_lowercase()
        .replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
    let (mut name, mut number) = (format!("{stem}.edit"), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}-{number}.edit");
    }
    name
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::console::{Later, Script};
    use crate::diagram::{Level, Reel};
    use crate::scenario::{Runner, Scenario, read};

    const STEPS: &str = "kubectl create namespace shop\n\
        kubectl create secret generic db --from-literal=a=b\n\
        kubectl create deployment web -n shop --image=a --replicas=2 -- echo '$(kubectl version)'\n\
        kubectl set image deployment/web -n shop a=b && sleep 3\n";

    fn play(steps: &str, files: Vec<(Text, Text)>) -> Played {
        let scenario = Scenario {
            steps: Script::read(steps).steps(),
            files,
            ..read("s.yaml", "steps: [sleep 1]").unwrap()
        };
        Runner::new(Rc::new(scenario)).unwrap().finish()
    }

    fn last_words(branch: Branch, edit: &Edit, text: &str) -> String {
        let steps = Script::read(STEPS).continued(&[branch], &edit.command, Later::Replaced);
        let played = play(&steps, vec![(edit.file.clone(), text.into())]);
        let outcome = &played.steps.last().unwrap().outcome;
        format!("{}{}", outcome.stdout, outcome.stderr)
    }

    #[test]
    fn the_file_holds_the_object_as_its_step_will_find_it_at_any_moment() {
        let reel = Reel::new(Rc::new(play(STEPS, Vec::new())), Level::Story);
        let mut edits = 0;
        for position in 0..reel.messages.len() {
            let branch = Branch::typed_at(&reel, position, 0, false);
            let Some(edit) = Edit::of("k -n shop edit deploy web", &reel.played, branch, &|_| {
                false
            }) else {
                continue;
            };
            edits += 1;
            assert_eq!(
                last_words(branch, &edit, &edit.text),
                "Edit cancelled, no changes made.\n",
                "{branch:?}"
            );
            let scaled = edit.text.replace("\n  replicas: 2", "\n  replicas: 5");
            assert_eq!(
                last_words(branch, &edit, &scaled),
                "deployment.apps/web edited\n"
            );
        }
        assert!(edits > 10, "{edits}");
    }

    #[test]
    fn only_one_existing_object_that_is_no_secret_gets_a_file() {
        let played = play(STEPS, Vec::new());
        let end = Branch::before(&played, played.steps.len());
        let step = |command| {
            Edit::of(command, &played, end, &|name| name == "namespace-shop.edit")
                .map(|edit| edit.command)
        };
        assert_eq!(
            step("kubectl edit ns/shop").as_deref(),
            Some("KUBE_EDITOR='cp namespace-shop-2.edit' kubectl edit ns/shop")
        );
        for command in [
            "kubectl edit secret db",
            "kubectl edit deployment/web",
            "kubectl edit ns",
            "kubectl edit ns shop default",
            "kubectl edit ns shop; true",
            "kubectl get ns shop",
        ] {
            assert_eq!(step(command), None, "{command}");
        }
    }
}
