//! A plain manifest as a scenario: it is applied, after steps that create what it names but lacks.

use super::{Prose, Scenario, Step};
use crate::base::yaml::{self, Mistake};
use crate::base::{SortedMap, SortedSet, Text, Value};
use crate::kubectl::{self, Files, Outcome};
use crate::object::{Key, Kind, configuration};
use crate::sim::World;
use crate::syntax::quoted;
use crate::trace::{Note, Notice, Place, Unusable};

pub fn scenario_for(path: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    let name: Text = path
        .rsplit(['/', '\\'])
        .next()
        .filter(|name| !["", "-"].contains(name))
        .unwrap_or("manifest.yaml")
        .into();
    let mut faults = kubectl::faults_in(&path.into(), text);
    // An object without a name keeps no other from being applied, and the step tells of it.
    faults.retain(|fault| fault.note.is_error() && !matches!(fault.note, Note::Missing(_)));
    if !faults.is_empty() {
        return Err(faults);
    }
    let objects = kubectl::objects_in(text);
    if objects.is_empty() {
        return Err(vec![Note::Unusable(Unusable::EmptyList).into()]);
    }
    let commands = commands_for(&objects, &format!("-f {}", quoted(&name)));
    Ok(Scenario {
        title: Prose {
            english: name.clone(),
            ..Prose::default()
        },
        world: World {
            nodes: World::workers(3),
            ..World::default()
        },
        steps: commands.iter().map(|run| Step::of(run)).collect(),
        files: vec![(name, text.into())],
        ..Scenario::default()
    })
}

/// `flags` name the files that hold these objects.
pub(super) fn commands_for(objects: &[Value], flags: &str) -> Vec<String> {
    // `apply` needs a name, which an object with only generateName gets from `create`.
    let is_unnamed = |object: &Value| {
        object.at("metadata.name").is_empty() && object.at("metadata.generateName").exists()
    };
    let verb = if objects.iter().any(is_unnamed) {
        "create"
    } else {
        "apply"
    };
    let mut commands = prerequisites(objects);
    commands.push(format!("kubectl {verb} {flags}"));
    commands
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
    let mut commands = Vec::new();
    let mut declared = SortedSet::new();
    // With the keys that each must have.
    let mut needed: SortedMap<Key, SortedSet<&str>> = SortedMap::new();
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
            if account != "default" {
                needed
                    .entry(key.sibling(Kind::SERVICE_ACCOUNT, account))
                    .or_default();
            }
            for reference in configuration::in_pod(spec)
                .into_iter()
                .filter(|it| !["", "kube-root-ca.crt"].contains(&it.name))
            {
                needed
                    .entry(key.sibling(reference.kind, reference.name))
                    .or_default()
                    .extend(reference.keys);
            }
        }
        if known.insert(key.clone()) && key.kind == Kind::NAMESPACE {
            declared.insert(key.name);
        }
    }
    for (key, keys) in needed.iter().filter(|(key, _)| !known.contains(*key)) {
        let namespace = quoted(&key.namespace);
        if declared.remove(&key.namespace) {
            commands.push(format!("kubectl create namespace {namespace}"));
        }
        let what = match key.kind {
            Kind::SECRET => "secret generic",
            Kind::CONFIG_MAP => "configmap",
            _ => "serviceaccount",
        };
        let literals: String = keys
            .iter()
            .map(|key| format!(" {}", quoted(&format!("--from-literal={key}="))))
            .collect();
        commands.push(format!(
            "kubectl create {what} {} -n {namespace}{literals}",
            quoted(&key.name)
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
        let is_template = matches!(mistake, Mistake::HelmTemplate | Mistake::UnquotedBraces);
        if is_template && !is_template_refused(file, text, outcome) {
            return None;
        }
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

/// A valid manifest may carry templates for another program. They are to blame only if a refusal points at one.
fn is_template_refused(file: &Text, text: &str, outcome: &Outcome) -> bool {
    let errors = outcome
        .notices
        .iter()
        .filter(|notice| notice.note.is_error());
    let places = errors
        .filter_map(|notice| notice.place.as_ref())
        .filter(|place| place.file == *file);
    let refused: SortedSet<usize> = places.map(|place| place.at.line).collect();
    text.lines()
        .enumerate()
        .any(|(index, line)| refused.contains(&(index + 1)) && line.contains("{{"))
}
