//! Reading a lesson, and playing it with a reader's edit.

use std::fs;
use std::path::{Path, PathBuf};

use kubereel::{Language, Verdict};
use serde_yaml::Value;

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn lesson(name: &str) -> String {
    fs::read_to_string(path(&format!("scenarios/{name}.yaml"))).unwrap()
}

/// Plays a scenario whose expectations must hold, and returns its transcript.
pub fn transcript(name: &str, scenario: &str) -> String {
    let run = kubereel::run(name, scenario.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    let transcript = run.transcript(Language::English);
    assert_eq!(
        run.verdict(),
        Verdict::Ran,
        "{:#?}\n{transcript}",
        run.failures(Language::English)
    );
    transcript
}

/// The lesson with each text replaced wherever it stands, and with other expectations in place of its own.
///
/// `expected` maps the numbers of steps, from 1, to lists of expectations. The count goes on through each variant.
pub fn edited(name: &str, edits: &[(&str, &str)], expected: &Value) -> String {
    let mut text = lesson(name);
    for (old, new) in edits {
        assert!(text.contains(old), "{name} has no {old:?}");
        text = text.replace(old, new);
    }
    let mut scenario: Value = serde_yaml::from_str(&text).unwrap();
    let mut number = 0;
    let mut replace = |holder: &mut Value| {
        for step in holder
            .get_mut("steps")
            .and_then(Value::as_sequence_mut)
            .into_iter()
            .flatten()
        {
            number += 1;
            step["expect"] = expected
                .get(number)
                .cloned()
                .unwrap_or(Value::Sequence(Vec::new()));
        }
    };
    replace(&mut scenario);
    scenario
        .get_mut("variants")
        .and_then(Value::as_sequence_mut)
        .into_iter()
        .flatten()
        .for_each(replace);
    let steps: Vec<u64> = expected
        .as_mapping()
        .unwrap()
        .keys()
        .map(|key| key.as_u64().unwrap())
        .collect();
    assert!(
        !steps.is_empty() && steps.iter().all(|step| (1..=number as u64).contains(step)),
        "{name}: {steps:?}"
    );
    serde_yaml::to_string(&scenario).unwrap()
}
