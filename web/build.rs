//! Collects the lessons' titles, so that the picker needs no request and cannot disagree with the files.

use std::error::Error;
use std::{env, fs};

const SCENARIOS: &str = "../scenarios";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SCENARIOS}");
    let mut rows = Vec::new();
    for entry in fs::read_dir(SCENARIOS)? {
        let path = entry?.path();
        // A file that is no lesson, or is being edited, must not break the build.
        let Ok(lesson) = serde_yaml::from_slice::<serde_yaml::Value>(&fs::read(&path).unwrap_or_default()) else {
            continue;
        };
        if let [Some(english), Some(chinese)] = ["en", "zh-CN"].map(|tag| lesson["title"][tag].as_str()) {
            rows.push(format!("({:?}, {english:?}, {chinese:?})", path.file_stem().unwrap_or_default()));
        }
    }
    rows.sort();
    Ok(fs::write(format!("{}/titles.rs", env::var("OUT_DIR")?), format!("&[{}]", rows.join(",")))?)
}
