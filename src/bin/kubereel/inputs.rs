//! From the paths on the command line to one text: a file, a scenario with the files beside it, or many manifests.

use std::path::{Path, PathBuf};

use kubereel::Language;
use kubereel::internals::bundle::{self, File};
use kubereel::internals::{Files, Note, Notice, Text, beside, decode_text, describe, printable};

use crate::{io, walk};

pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn described(notices: &[Notice], language: Language) -> String {
    let lines: Vec<String> = notices
        .iter()
        .map(|notice| printable(&describe(language, notice)))
        .collect();
    lines.join("\n")
}

pub fn tell(notes: &[Notice], language: Language) {
    if !notes.is_empty() {
        eprintln!("{}", described(notes, language));
    }
}

fn name_of(path: &Path) -> Text {
    match path.to_string_lossy() {
        name if name == "-" => "stdin.yaml".into(),
        // From `<(helm template …)`.
        name if name.starts_with("/dev/fd/") => {
            format!("pipe-{}.yaml", &name["/dev/fd/".len()..]).into()
        }
        name => name.replace(std::path::MAIN_SEPARATOR, "/").into(),
    }
}

/// The files that the paths name and the manifests in the folders, decoded, and a word on the rest of those folders.
pub fn files_at(paths: &[PathBuf], language: Language) -> Result<(Files, Option<Notice>), String> {
    let (mut files, mut others, mut size) = (Vec::<File>::new(), Vec::new(), 0);
    let mut seen = std::collections::BTreeSet::new();
    for path in paths {
        let found = if path.is_dir() {
            walk::files_below(path)
        } else {
            vec![Ok(path.clone())]
        };
        for file in found {
            let file = file?;
            if file != *path && !bundle::is_manifest_name(&name_of(&file)) {
                others.push(name_of(&file));
            } else if size <= kubereel::MAX_INPUT_BYTES && seen.insert(file.clone()) {
                let bytes = io::read(&file)?;
                size += bytes.len();
                files.push((name_of(&file), bytes));
            }
        }
    }
    let files = bundle::decode(&files).map_err(|faults| described(&faults, language))?;
    Ok((files, bundle::passed_over(&others)))
}

/// What a scenario's command reads at a path, from below the scenario's folder.
fn files_beside(folder: &Path, wanted: &str) -> Result<Vec<File>, Vec<Notice>> {
    let fixed = wanted.split_once('*').map_or(wanted, |(start, _)| {
        start.rsplit_once('/').map_or("", |(fixed, _)| fixed)
    });
    let (Ok(folder), Ok(target)) = (folder.canonicalize(), folder.join(fixed).canonicalize())
    else {
        // kubectl says so, when its step comes.
        return Ok(Vec::new());
    };
    let is_inside = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| real.starts_with(&folder))
    };
    if !is_inside(&target)
        || Path::new(wanted).is_absolute()
        || wanted.split('/').any(|part| part == "..")
    {
        return Err(beside::outside(wanted));
    }
    let start = folder.join(fixed);
    let paths = if start.is_dir() {
        walk::files_below(&start).into_iter().flatten().collect()
    } else {
        vec![start]
    };
    let mut files = Vec::new();
    for path in paths {
        let name = name_of(
            &path
                .strip_prefix(&folder)
                .unwrap_or(&path)
                .components()
                .collect::<PathBuf>(),
        );
        if !beside::is_read_by(&name, wanted) {
            continue;
        } else if !is_inside(&path) {
            return Err(beside::outside(&name));
        }
        files.push((
            name,
            io::read(&path).map_err(|error| vec![Note::Refused(error.into()).into()])?,
        ));
    }
    Ok(files)
}

/// The same bytes, unless they are a scenario that reads files from the folder of this path.
pub fn with_files_beside(
    path: &Path,
    bytes: Vec<u8>,
    language: Language,
) -> Result<Vec<u8>, String> {
    let name = name_of(path);
    let Some(text) = decode_text(&name, &bytes).ok().filter(|_| path.is_file()) else {
        return Ok(bytes);
    };
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    match beside::carry(&name, &text, &mut |wanted| files_beside(folder, wanted)) {
        Ok(carrying) if carrying == text => Ok(bytes),
        Ok(carrying) => Ok(carrying.into_bytes()),
        Err(faults) => Err(format!("{name}: {}", described(&faults, language))),
    }
}

pub fn read(paths: &[PathBuf], language: Language) -> Result<Input, String> {
    if let [path] = paths
        && !path.is_dir()
    {
        let bytes = with_files_beside(path, io::read(path)?, language)?;
        return Ok(Input {
            name: path.to_string_lossy().into(),
            bytes,
        });
    }
    let refuse = |faults: Vec<Notice>| described(&faults, language);
    let (files, others) = files_at(paths, language)?;
    if let Some((name, text)) = bundle::scenario_among(&files).map_err(refuse)? {
        let bytes = with_files_beside(Path::new(&**name), text.as_bytes().into(), language)?;
        let carried = kubereel::internals::read(name, &String::from_utf8_lossy(&bytes))
            .unwrap_or_default()
            .carried;
        let is_used = |path: &Text| {
            path == name
                || carried
                    .iter()
                    .any(|file| Path::new(&**path).ends_with(&**file))
        };
        let unused: Vec<Text> = files
            .iter()
            .map(|(path, _)| path.clone())
            .filter(|path| !is_used(path))
            .collect();
        tell(bundle::passed_over(&unused).as_slice(), language);
        return Ok(Input {
            name: name.to_string(),
            bytes,
        });
    }
    let mut joined = bundle::join(&name_of(&paths[0]), &files).map_err(refuse)?;
    joined.notes.extend(others);
    tell(&joined.notes, language);
    Ok(Input {
        name: joined.name.to_string(),
        bytes: joined.text.into_bytes(),
    })
}
