//! What each folder of `src/` may know of the others, and of the world outside.

use std::fs;
use std::path::{Path, PathBuf};

/// Any folder may import these, and each of them only those before it.
const SHARED: [&str; 5] = ["base", "object", "trace", "syntax", "played"];

/// With what else each may import.
const PLAYER: &[(&str, &[&str])] = &[
    ("diagnosis", &[]),
    ("explain", &["diagnosis"]),
    ("diagram", &["explain"]),
    ("export", &["explain", "diagram"]),
    ("console", &["explain", "diagram"]),
    ("protocol", &["diagram", "export"]),
];
const ENGINE: &[(&str, &[&str])] = &[
    ("apiserver", &[]),
    ("runtime", &["apiserver"]),
    ("controllers", &["apiserver", "runtime"]),
    ("kubectl", &["apiserver"]),
    ("sim", &["apiserver", "runtime", "controllers"]),
    ("scenario", &["sim", "kubectl"]),
    ("overview", &["diagnosis", "explain"]),
    (
        "plan",
        &["explain", "kubectl", "overview", "scenario", "sim"],
    ),
    (
        "service",
        &[
            "kubectl", "scenario", "console", "diagram", "export", "protocol", "overview", "plan",
        ],
    ),
];

fn layers() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let shared = SHARED
        .iter()
        .enumerate()
        .map(|(position, layer)| (*layer, SHARED[..position].to_vec()));
    shared.chain(
        PLAYER
            .iter()
            .chain(ENGINE)
            .map(|(layer, others)| (*layer, [&SHARED, *others].concat())),
    )
}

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
            name == "bin" || layers().any(|(layer, _)| name == layer),
            "{name:?} has no rule"
        );
    }
}

#[test]
fn a_layer_imports_only_the_ones_below_it() {
    for (layer, allowed) in layers() {
        for (path, text) in sources(&root().join(layer)) {
            // A unit test may play a scenario to have something to look at.
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
            for rest in code.split("crate::").skip(1) {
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
    for (path, text) in layers().flat_map(|(layer, _)| sources(&root().join(layer))) {
        assert_eq!(
            AMBIENT.iter().find(|name| text.contains(**name)),
            None,
            "in {}",
            path.display()
        );
    }
}

/// Fails if the layers' code has any of these words. Their unit tests may set up a server.
fn assert_never_named(layers: &[&str], words: &[&str]) {
    for (path, text) in layers.iter().flat_map(|layer| sources(&root().join(layer))) {
        if path.ends_with("tests.rs") {
            continue;
        }
        let code = text.replace("Actor::ApiServer", "");
        for line in code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            let outside_quotes = line.split('"').step_by(2).collect::<Vec<_>>().join(" ");
            let mut used = outside_quotes
                .split(|character: char| !character.is_alphanumeric() && character != '_');
            assert_eq!(
                used.find(|word| words.contains(word)),
                None,
                "in {}",
                path.display()
            );
        }
    }
}

#[test]
fn the_api_server_is_only_an_api_server() {
    assert_never_named(
        &["apiserver"],
        &["Trace", "ChangeId", "Snapshot", "Limit", "seed"],
    );
}

#[test]
fn kubectl_and_the_controllers_are_clients_like_any_other() {
    assert_never_named(
        &["kubectl", "runtime", "controllers"],
        &["ApiServer", "Trace", "ChangeId", "Snapshot"],
    );
}

#[test]
fn no_decision_goes_by_the_words_of_a_refusal() {
    for layer in ["apiserver", "runtime", "controllers"] {
        for (path, text) in sources(&root().join(layer)) {
            let probes = [
                "message.contains(",
                "message.starts_with(",
                "message.ends_with(",
            ];
            assert_eq!(
                probes.iter().find(|probe| text.contains(**probe)),
                None,
                "in {}",
                path.display()
            );
        }
    }
}

/// A mistyped path would read as null, where a view's fields are held to the schema.
#[test]
fn controllers_and_the_diagnosis_read_fields_through_views() {
    let paths = [
        ".spec()[",
        ".spec().at(",
        ".status()[",
        ".status().at(",
        ".meta()[",
        ".meta().at(",
        ".count(\"",
    ];
    for (path, text) in ["controllers", "diagnosis"]
        .iter()
        .flat_map(|layer| sources(&root().join(layer)))
    {
        assert_eq!(
            paths.iter().find(|walk| text.contains(**walk)),
            None,
            "in {}",
            path.display()
        );
    }
}
