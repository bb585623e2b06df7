//! A plain manifest as a scenario: it is applied, after steps that create what it names but lacks.

use super::{Prose, Scenario, Step};
use crate::base::{SortedSet, Text, Value, yaml};
use crate::kubectl::{self, Files, Outcome, quoted};
use crate::object::{Key, Kind};
use crate::sim::World;
use crate::trace::{Note, Notice, Place};

pub fn scenario_for(path: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    let name: Text = path
        .rsplit(['/', '\\'])
        .next()
        .filter(|name| !["", "-"].contains(name))
        .unwrap_or("manifest.yaml")
        .into();
    let mut faults = kubectl::faults_in(&path.into(), text);
    faults.retain(|fault| fault.note.is_error());
    if !faults.is_empty() {
        return Err(faults);
    }
    let objects = kubectl::objects_in(text);
    // `apply` needs a name, which an object with only generateName gets from `create`.
    let is_unnamed = |object: &Value| {
        object.at("metadata.name").is_empty() && object.at("metadata.generateName").exists()
    };
    let verb = if objects.iter().any(is_unnamed) {
        "create"
    } else {
        "apply"
    };
    let commands = prerequisites(&objects)
        .into_iter()
        .chain([format!("kubectl {verb} -f {}", quoted(&name))]);
    Ok(Scenario {
        title: Prose {
            english: name.clone(),
            ..Prose::default()
        },
        world: World {
            nodes: World::workers(3),
            ..World::default()
        },
        steps: commands.map(|run| Step::of(&run)).collect(),
        files: vec![(name, text.into())],
        ..Scenario::default()
    })
}

fn prerequisites(objects: &[Value]) -> Vec<String> {
    let key_of = |object: &Value| {
        let kind = Kind::of(object["apiVersion"].str(), object["kind"].str())?;
        Some(Key::new(
            kind,
            object.at("metadata.namespace").str_or("default"),
            object.at("metadata.name").str(),
        ))
    };
    let mut known: SortedSet<Key> = World::NAMESPACES
        .iter()
        .map(|name| Key::new(Kind::NAMESPACE, "", name))
        .collect();
    let (mut commands, mut accounts, mut declared) =
        (Vec::new(), SortedSet::new(), SortedSet::new());
    for (object, key) in objects
        .iter()
        .filter_map(|object| Some((object, key_of(object)?)))
    {
        // Documents are applied in order, so a Namespace further down the file comes too late.
        if key.kind.is_namespaced() && known.insert(Key::new(Kind::NAMESPACE, "", &key.namespace)) {
            commands.push(format!(
                "kubectl create namespace {}",
                quoted(&key.namespace)
            ));
        }
        if let Some(spec) = key.kind.pod_spec_path().map(|path| object.at(path)) {
            let account =
                spec["serviceAccountName"].str_or(spec["serviceAccount"].str_or("default"));
            accounts.extend(
                (account != "default").then(|| key.sibling(Kind::SERVICE_ACCOUNT, account)),
            );
        }
        if known.insert(key.clone()) && key.kind == Kind::NAMESPACE {
            declared.insert(key.name);
        }
    }
    for account in accounts.iter().filter(|key| !known.contains(*key)) {
        if declared.remove(&account.namespace) {
            commands.push(format!(
                "kubectl create namespace {}",
                quoted(&account.namespace)
            ));
        }
        commands.push(format!(
            "kubectl create serviceaccount {} -n {}",
            quoted(&account.name),
            quoted(&account.namespace)
        ));
    }
    commands
}

/// A non-breaking space or a full-width colon can leave valid YAML that means something else, so that the refusal
/// speaks of another thing. This names the cause in each file of a command that failed.
pub fn mistakes_behind(command: &str, files: &Files, outcome: &Outcome) -> Vec<Notice> {
    let is_explained = outcome
        .notices
        .iter()
        .any(|notice| matches!(notice.note, Note::Mistake(_)));
    let suspects = files
        .iter()
        .filter(|(name, _)| outcome.exit != 0 && !is_explained && command.contains(&**name));
    let notice = |(file, text): &(Text, Text)| {
        let (at, mistake) = yaml::find_mistake(text)?;
        Some(Notice {
            place: Some(Place {
                file: file.clone(),
                at,
            }),
            note: Note::Mistake(mistake),
        })
    };
    suspects.filter_map(notice).collect()
}
