//! `cargo xtask record`, for a folder that holds `before` and `after`.

use std::fs;
use std::path::Path;

use kubereel_conformance::Kubelet;
use kubereel_conformance::upgrade::Upgrade;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::Result;
use crate::plane::Plane;

/// This long without a write is rest. It outlasts every probe's delay, and a kubelet's 15 seconds between retries.
const QUIET_SECONDS: u32 = 20;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    images: Map<String, Value>,
    prune: bool,
    outside: Option<String>,
}

pub fn is_upgrade(path: &Path) -> bool {
    path.join("before").is_dir() && path.join("after").is_dir()
}

/// Plays it alone, because runs side by side would slow each other, and writes `real.json`.
pub fn record(kubernetes: &str, programs: &Path, folder: &Path) -> Result {
    let before = manifests_in(&folder.join("before"))?;
    let after = manifests_in(&folder.join("after"))?;
    let applied = objects_in(&after)?;
    let scenario = scenario(&options_in(folder)?, &before, &after);
    let run = Plane::new(programs, Kubelet::Real)?.play(&scenario)?;
    check_setup(&run)?;
    let upgrade = Upgrade::of(kubernetes, &applied, &run)?;
    let path = folder.join("real.json");
    fs::write(&path, serde_json::to_string_pretty(&upgrade)? + "\n")?;
    println!("{}: recorded", path.display());
    Ok(())
}

fn options_in(folder: &Path) -> Result<Options> {
    let path = folder.join("options.yaml");
    if !path.exists() {
        return Ok(Options::default());
    }
    Ok(serde_yaml::from_str(&fs::read_to_string(path)?)?)
}

/// The folder's YAML files as one, in name order.
fn manifests_in(folder: &Path) -> Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension() == Some("yaml".as_ref()) {
            paths.push(path);
        }
    }
    paths.sort();
    let mut texts = Vec::new();
    for path in paths {
        texts.push(fs::read_to_string(path)?);
    }
    Ok(texts.join("\n---\n"))
}

/// Each as `Kind/name`.
fn objects_in(manifests: &str) -> Result<Vec<String>> {
    let mut objects = Vec::new();
    for document in serde_yaml::Deserializer::from_str(manifests) {
        let object = Value::deserialize(document)?;
        let name = object["metadata"]["name"].as_str();
        if let Some((kind, name)) = object["kind"].as_str().zip(name) {
            objects.push(format!("{kind}/{name}"));
        }
    }
    Ok(objects)
}

fn scenario(options: &Options, before: &str, after: &str) -> Value {
    let mut steps = Vec::new();
    if options.outside.is_some() {
        // What `apply` makes, `--prune` would take.
        steps.push(json!({ "run": "kubectl create -f outside.yaml" }));
    }
    let flags = if options.prune { " --prune --all" } else { "" };
    for run in [
        "kubectl apply -f before.yaml".to_owned(),
        format!("kubectl apply -f after.yaml{flags}"),
    ] {
        steps.push(json!({ "run": run, "quietSeconds": QUIET_SECONDS }));
    }
    json!({
        "images": options.images,
        "files": { "outside.yaml": options.outside, "before.yaml": before, "after.yaml": after },
        "steps": steps,
    })
}

/// Only the last step may fail.
fn check_setup(run: &str) -> Result {
    let run: Value = serde_json::from_str(run)?;
    let steps = run["steps"].as_array().ok_or("the run has no steps")?;
    for step in steps.iter().rev().skip(1) {
        if step["exit"] != 0 {
            return Err(format!("{} failed: {}", step["run"], step["stderr"]).into());
        }
    }
    Ok(())
}
