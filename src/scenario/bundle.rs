//! Several files, or a folder's, as one scenario.

use super::read::is_scenario;
use super::{Prose, Scenario, Step, beside, decode_text, manifest, read, write, write_world};
use crate::base::{MAX_INPUT_BYTES, Text, Value};
use crate::kubectl::{self, Files, is_within};
use crate::sim::World;
use crate::syntax::quoted;
use crate::trace::{Brought, Limit, Note, Notice};

/// A file as it was read, by its path.
pub type File = (Text, Vec<u8>);

/// Those that kubectl reads from a folder.
pub fn is_manifest_name(path: &str) -> bool {
    [".yaml", ".yml", ".json"]
        .iter()
        .any(|ending| path.ends_with(ending))
}

fn fault(fact: Brought) -> Vec<Notice> {
    vec![Note::Brought(fact).into()]
}

pub fn decode(files: &[File]) -> Result<Files, Vec<Notice>> {
    if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_INPUT_BYTES {
        return Err(vec![Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into()]);
    }
    let decoded = |(path, bytes): &File| match decode_text(path, bytes) {
        Ok(text) => Ok((path.clone(), text.into())),
        Err(fault) => Err(vec![fault]),
    };
    files.iter().map(decoded).collect()
}

/// The one file among these that is a scenario, if any is.
pub fn scenario_among(files: &Files) -> Result<Option<&(Text, Text)>, Vec<Notice>> {
    let mut scenarios = files.iter().filter(|(_, text)| is_scenario(text));
    match (scenarios.next(), scenarios.next()) {
        (Some((first, _)), Some((second, _))) => {
            Err(fault(Brought::TwoScenarios(first.clone(), second.clone())))
        }
        (only, _) => Ok(only),
    }
}

/// Says which files play no part, if there are any.
pub fn passed_over(paths: &[Text]) -> Option<Notice> {
    const MOST_NAMED: usize = 5;
    let named = paths[..paths.len().min(MOST_NAMED)].join(", ").into();
    let fact = Brought::PassedOver {
        named,
        more: paths.len().saturating_sub(MOST_NAMED),
    };
    (!paths.is_empty()).then(|| Note::Brought(fact).into())
}

/// Manifests and dumps, sorted out.
#[derive(Default)]
pub struct Bundle {
    /// The name of its folder, or of its first file.
    pub name: Text,
    /// Without the folders that all of them lie in, apart from the innermost.
    pub manifests: Files,
    pub objects: Vec<Value>,
    /// All the dumps, as one.
    pub snapshot: Option<Text>,
    /// What was skipped around the objects.
    pub notes: Vec<Notice>,
}

impl Bundle {
    /// `called` names the whole, for when it holds nothing.
    pub fn of(called: &str, files: &Files) -> Result<Self, Vec<Notice>> {
        let (mut bundle, mut dumps) = (Self::default(), Vec::new());
        let names = short_names(called, files);
        for ((path, text), name) in files.iter().zip(&names) {
            if path.rsplit('/').next() == Some("Chart.yaml") {
                return Err(fault(Brought::Chart(path.clone())));
            }
            let mut scenario = match read(path, text) {
                Ok(scenario) if scenario.is_plain_manifest() => scenario,
                Ok(_) => return Err(fault(Brought::NoManifest(path.clone()))),
                // Helm writes a file of comments for a template that is switched off.
                Err(faults)
                    if files.len() > 1
                        && matches!(&faults[..], [only] if only.note == Note::Empty) =>
                {
                    continue;
                }
                Err(faults) => return Err(faults),
            };
            let (_, text) = scenario.files.remove(0);
            bundle.notes.extend(scenario.paste_notes);
            if scenario.world.snapshot.is_some() {
                dumps.push(text);
            } else {
                bundle.objects.extend(kubectl::objects_in(&text));
                bundle.manifests.push((name.clone(), text));
            }
        }
        if dumps.is_empty() && bundle.objects.is_empty() {
            return Err(fault(Brought::Nothing(called.into())));
        }
        bundle.snapshot = (!dumps.is_empty()).then(|| dumps.join("\n---\n").into());
        bundle.name = names[0].split('/').next().unwrap_or_default().into();
        Ok(bundle)
    }

    pub fn move_into(&mut self, folder: &str) {
        self.name = format!("{folder}/{}", self.name).into();
        for (name, _) in &mut self.manifests {
            *name = format!("{folder}/{name}").into();
        }
    }

    /// The paths by which kubectl reads the manifests in their order: their folder, where that does it.
    pub fn paths(&self) -> Vec<Text> {
        let names = || self.manifests.iter().map(|(name, _)| name);
        if names().is_sorted()
            && names().all(|name| is_within(name, &self.name) && is_manifest_name(name))
        {
            vec![self.name.clone()]
        } else {
            names().cloned().collect()
        }
    }

    pub fn flags(&self) -> String {
        let paths = self.paths();
        let mut flags: Vec<String> = paths
            .iter()
            .map(|path| format!("-f {}", quoted(path)))
            .collect();
        let is_deep = |(name, _): &(Text, Text)| {
            name.strip_prefix(&*self.name)
                .is_some_and(|rest| rest.matches('/').count() > 1)
        };
        if paths == [self.name.clone()] && self.manifests.iter().any(is_deep) {
            flags.push("-R".into());
        }
        flags.join(" ")
    }

    /// Adds the files to a scenario, which may have none of their names.
    pub fn add_to(&self, scenario: &mut Scenario) {
        if let Some(snapshot) = &self.snapshot {
            scenario.world.snapshot = Some(SNAPSHOT.into());
            scenario.files.push((SNAPSHOT.into(), snapshot.clone()));
        }
        scenario.files.extend(self.manifests.iter().cloned());
        scenario
            .carried
            .extend(self.manifests.iter().map(|(name, _)| name.clone()));
        // In a real manifest that is part of some container's script.
        if self
            .manifests
            .iter()
            .any(|(_, text)| text.contains("$(kubectl"))
        {
            scenario.world.verbatim.extend(self.paths());
        }
    }

    /// As a plain manifest is played. Manifests that come with a dump are applied on top of it.
    fn text(&self) -> String {
        let mut scenario = Scenario {
            title: Prose {
                english: self.name.clone(),
                ..Prose::default()
            },
            ..Scenario::default()
        };
        let commands = match &self.snapshot {
            Some(snapshot) if self.manifests.is_empty() => return snapshot.to_string(),
            Some(_) => vec![format!("kubectl apply {}", self.flags())],
            None => {
                scenario.world.nodes = World::workers(3);
                manifest::commands_for(&self.objects, &self.flags())
            }
        };
        scenario.steps = commands.iter().map(|run| Step::of(run)).collect();
        self.add_to(&mut scenario);
        write(&scenario, &write_world(&scenario.world))
    }
}

/// What a bundle's dumps are called in its scenario.
const SNAPSHOT: &str = "cluster.snapshot.yaml";

/// A path of the reader's machine is nobody's business.
fn short_names(called: &str, files: &Files) -> Vec<Text> {
    let paths: Vec<Vec<&str>> = files
        .iter()
        .map(|(path, _)| {
            path.split('/')
                .filter(|part| !["", "."].contains(part))
                .collect()
        })
        .collect();
    let is_shared = |depth: &usize| {
        paths
            .iter()
            .all(|parts| depth + 1 < parts.len() && parts[*depth] == paths[0][*depth])
    };
    let shared = (0..paths.first().map_or(0, Vec::len))
        .take_while(is_shared)
        .count();
    let dropped = if matches!(&files[..], [(only, _)] if **only == *called) {
        shared
    } else {
        shared.saturating_sub(1)
    };
    paths
        .iter()
        .map(|parts| parts[dropped..].join("/").replace("../", "up/").into())
        .collect()
}

/// One text that stands for several files.
pub struct Joined {
    pub name: Text,
    pub text: String,
    pub notes: Vec<Notice>,
}

/// Of manifests and dumps.
pub fn join(called: &str, files: &Files) -> Result<Joined, Vec<Notice>> {
    let bundle = Bundle::of(called, files)?;
    Ok(Joined {
        text: bundle.text(),
        name: bundle.name,
        notes: bundle.notes,
    })
}

/// The manifests among all that lies in some folders, and a word on the rest.
pub fn manifests_among(files: &[File]) -> Result<(Files, Option<Notice>), Vec<Notice>> {
    let (manifests, others): (Vec<File>, Vec<File>) = files
        .iter()
        .cloned()
        .partition(|(path, _)| is_manifest_name(path) || files.len() == 1);
    let others: Vec<Text> = others.into_iter().map(|(path, _)| path).collect();
    Ok((decode(&manifests)?, passed_over(&others)))
}

/// Of all that lies in some folders: a scenario with the files that it reads, or else the manifests.
pub fn join_all(called: &str, files: &[File]) -> Result<Joined, Vec<Notice>> {
    let (manifests, others) = manifests_among(files)?;
    let Some((path, text)) = scenario_among(&manifests)? else {
        let mut joined = join(called, &manifests)?;
        joined.notes.extend(others);
        return Ok(joined);
    };
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let mut unused: Vec<Text> = files
        .iter()
        .map(|(path, _)| path.clone())
        .filter(|other| other != path)
        .collect();
    let text = beside::carry(path, text, &mut |wanted| {
        let below = files
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, bytes)));
        let found: Vec<File> = below
            .filter(|(path, _)| *path != name && beside::is_read_by(path, wanted))
            .map(|(path, bytes)| (path.into(), bytes.clone()))
            .collect();
        unused.retain(|path| {
            found
                .iter()
                .all(|(used, _)| path.strip_prefix(folder) != Some(used))
        });
        Ok(found)
    })?;
    Ok(Joined {
        name: name.into(),
        text,
        notes: passed_over(&unused).into_iter().collect(),
    })
}
