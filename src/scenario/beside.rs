//! A scenario may read the files below its own folder. They are written into it, so that it goes anywhere as one text.

use super::bundle::{self, File, is_manifest_name};
use super::read::is_scenario;
use super::write::files_under;
use super::{Scenario, read, write, write_world};
use crate::base::{SortedMap, SortedSet, Text};
use crate::kubectl::{Files, is_within};
use crate::trace::{Brought, Note, Notice};

/// The word after one of these is a path, or a list of paths.
const BEFORE_A_PATH: [&str; 7] = [
    "-f",
    "--filename",
    "--from-file",
    "--from-env-file",
    "--patch-file",
    "cat",
    "<",
];

/// Gives the files that a path stands for, named from the scenario's folder.
pub type Finder<'a> = dyn FnMut(&str) -> Result<Vec<File>, Vec<Notice>> + 'a;

/// Whether kubectl may read a file when it is given this path: the file itself, a folder above it, or a pattern.
pub fn is_read_by(file: &str, path: &str) -> bool {
    match path.split_once('*') {
        Some((start, end)) => file
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end) && !rest.contains('/')),
        None => file == path || is_manifest_name(file) && (path == "." || is_within(file, path)),
    }
}

/// The words of a command, apart from the text of a here-document.
fn words_in(command: &str) -> Vec<String> {
    let command = command.replace("\\\n", " ");
    let lines = command.lines().take(if command.contains("<<") {
        1
    } else {
        usize::MAX
    });
    lines
        .flat_map(|line| shlex::split(line).unwrap_or_default())
        .collect()
}

fn paths_in(command: &str, markers: &[&str]) -> Vec<Text> {
    let words = words_in(command);
    let mut paths = Vec::new();
    for (position, word) in words.iter().enumerate() {
        let (flag, value) = match word.split_once('=') {
            Some((flag, value)) => (flag, value),
            None => (&**word, words.get(position + 1).map_or("", String::as_str)),
        };
        if markers.contains(&flag) && !value.starts_with(['-', '<']) && !value.contains("://") {
            for path in value.trim_end_matches(';').split(',') {
                // `--from-file=KEY=PATH`
                let path = path.rsplit('=').next().unwrap_or(path);
                paths.push(
                    path.strip_prefix("./")
                        .filter(|rest| !rest.is_empty())
                        .unwrap_or(path)
                        .trim_end_matches('/')
                        .into(),
                );
            }
        }
    }
    paths
}

/// Those that it reads, and neither has nor writes.
fn paths_lacking_in(scenario: &Scenario) -> SortedSet<Text> {
    let of_variants = scenario.variants.iter().flat_map(|variant| &variant.steps);
    let steps = scenario.steps.iter().chain(of_variants);
    let named = steps
        .clone()
        .flat_map(|step| paths_in(&step.run, &BEFORE_A_PATH));
    let written: SortedSet<Text> = steps.flat_map(|step| paths_in(&step.run, &[">"])).collect();
    let declared = scenario
        .world
        .snapshot
        .iter()
        .chain(&scenario.world.operators);
    let is_lacking = |path: &Text| {
        !["", "/dev/null"].contains(&&**path)
            && !written.contains(path)
            && !scenario
                .files
                .iter()
                .any(|(name, _)| is_read_by(name, path))
    };
    named.chain(declared.cloned()).filter(is_lacking).collect()
}

/// The text with the files that it reads and lacks. Anything but a readable scenario stays as it is.
pub fn carry(name: &str, text: &str, find: &mut Finder<'_>) -> Result<String, Vec<Notice>> {
    let Some(mut scenario) = is_scenario(text).then(|| read(name, text).ok()).flatten() else {
        return Ok(text.into());
    };
    let mut found = SortedMap::new();
    for path in paths_lacking_in(&scenario).iter() {
        found.extend(find(path)?);
    }
    found.retain(|path, _| scenario.files.iter().all(|(own, _)| own != path));
    let files: Files = bundle::decode(&found.into_iter().collect::<Vec<File>>())?;
    if files.is_empty() {
        return Ok(text.into());
    }
    // At the end they leave every line at its number, for the faults that name one.
    let extended = format!(
        "{}\n{}",
        text.trim_end_matches(['\r', '\n']),
        files_under("carried", &files)
    );
    if read(name, &extended).is_ok() {
        return Ok(extended);
    }
    scenario
        .carried
        .extend(files.iter().map(|(name, _)| name.clone()));
    scenario.files.extend(files);
    Ok(write(&scenario, &write_world(&scenario.world)))
}

pub fn outside(path: &str) -> Vec<Notice> {
    vec![Note::Brought(Brought::Outside(path.into())).into()]
}
