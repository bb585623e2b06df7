//! Builds the tables of the course and the glossary from their YAML and the lessons, so that they cannot disagree with the files.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_yaml::Value;

include!("../src/base/fingerprint.rs");

const COURSE: &str = "course.yaml";
const GLOSSARY: &str = "glossary.yaml";
const SCENARIOS: &str = "../scenarios";
/// `tests/conformance.rs` holds each lesson against the recordings here.
const RECORDINGS: &str = "../conformance/lessons";

fn prose(value: &Value) -> String {
    format!(
        "Words{:?}",
        (
            value["en"].as_str().unwrap_or_default(),
            value["zh-CN"].as_str().unwrap_or_default()
        )
    )
}

fn lesson(name: &str) -> String {
    // A lesson that is being edited must not break the build.
    let text = fs::read_to_string(format!("{SCENARIOS}/{name}.yaml")).unwrap_or_default();
    let file: Value = serde_yaml::from_str(&text).unwrap_or_default();
    let exists = |stem: &str| Path::new(&format!("{RECORDINGS}/{stem}.real.json")).exists();
    let is_recorded = match file["variants"].as_sequence() {
        Some(variants) => (1..=variants.len()).all(|number| exists(&format!("{name}.{number}"))),
        None => exists(name),
    };
    let (title, summary, recorded) = (
        prose(&file["title"]),
        prose(&file["summary"]),
        is_recorded.then(|| fingerprint(text.as_bytes())),
    );
    let is_comparison = file["variants"].is_sequence();
    let has_exercise = file["exercise"].is_mapping();
    format!(
        "Lesson {{ name: {name:?}, title: {title}, summary: {summary}, recorded: {recorded:?}, is_comparison: {is_comparison}, has_exercise: {has_exercise} }},"
    )
}

fn term(term: &Value) -> String {
    let list = |key: &str| -> Vec<&str> {
        term[key]
            .as_sequence()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    };
    format!(
        "Term {{ name: {}, spellings: &{:?}, actors: &{:?}, meaning: {}, lesson: {:?} }},",
        prose(&term["name"]),
        list("spellings"),
        list("actors"),
        prose(term),
        term["lesson"].as_str(),
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in [COURSE, GLOSSARY, SCENARIOS, RECORDINGS]
        .into_iter()
        .filter(|path| Path::new(path).exists())
    {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut table = String::new();
    for chapter in serde_yaml::from_slice::<Vec<Value>>(&fs::read(COURSE)?)? {
        let names = chapter["lessons"]
            .as_sequence()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        write!(
            table,
            "Chapter {{ title: {}, lessons: &[{}] }},",
            prose(&chapter["title"]),
            names.map(lesson).collect::<String>()
        )?;
    }
    let terms = serde_yaml::from_slice::<Vec<Value>>(&fs::read(GLOSSARY)?)?;
    let terms: String = terms.iter().map(term).collect();
    let out = env::var("OUT_DIR")?;
    fs::write(format!("{out}/course.rs"), format!("&[{table}]"))?;
    fs::write(format!("{out}/glossary.rs"), format!("&[{terms}]"))?;
    Ok(())
}
