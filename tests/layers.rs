//! What each folder of `src/` may know of the others, and of the world outside.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &[(&str, &[&str])] = &[
    ("base", &[]),
    ("object", &["base"]),
    ("trace", &["base", "object"]),
    ("apiserver", &["base", "object", "trace"]),
    ("runtime", &["base", "object", "trace", "apiserver"]),
    (
        "controllers",
        &["base", "object", "trace", "apiserver", "runtime"],
    ),
    ("kubectl", &["base", "object", "trace", "apiserver"]),
    (
        "sim",
        &[
            "base",
            "object",
            "trace",
            "apiserver",
            "runtime",
            "controllers",
        ],
    ),
    ("scenario", &["base", "object", "trace", "sim", "kubectl"]),
    (
        "diagnosis",
        &["base", "object", "trace", "kubectl", "scenario"],
    ),
    (
        "explain",
        &["base", "object", "trace", "scenario", "diagnosis"],
    ),
    (
        "console",
        &[
            "base", "object", "trace", "kubectl", "scenario", "explain", "diagram",
        ],
    ),
    (
        "diagram",
        &["base", "object", "trace", "explain", "scenario"],
    ),
    ("export", &["base", "trace", "explain", "diagram"]),
];

/// Each would make a run differ from one machine or day to the next, or fail in a browser.
const AMBIENT: [&str; 8] = [
    "std::fs",
    "std::io",
    "std::env",
    "std::thread",
    "Instant",
    "SystemTime",
    "HashMap",
    "HashSet",
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in entries(folder) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path, text));
        }
    }
    found
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn every_folder_is_a_layer() {
    for folder in entries(&root()).into_iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap();
        assert!(
            name == "bin" || LAYERS.iter().any(|(layer, _)| name == *layer),
            "{name:?} has no rule"
        );
    }
}

#[test]
fn a_layer_imports_only_the_ones_below_it() {
    for &(layer, allowed) in LAYERS {
        for (path, text) in sources(&root().join(layer)) {
            for rest in text.split("crate::").skip(1) {
                let used = rest
                    .split(|character: char| !character.is_alphanumeric())
                    .next()
                    .unwrap();
                assert!(
                    used == layer || allowed.contains(&used),
                    "{} uses crate::{used}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_engine_has_no_io_no_clock_and_no_random_order() {
    for (path, text) in LAYERS
        .iter()
        .flat_map(|(layer, _)| sources(&root().join(layer)))
    {
        assert_eq!(
            AMBIENT.iter().find(|name| text.contains(**name)),
            None,
            "in {}",
            path.display()
        );
    }
}
