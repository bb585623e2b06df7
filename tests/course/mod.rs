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
    let edited = serde_yaml::to_string(&scenario).unwrap();
    assert_failures_are_announced(name, &edited, expected);
    edited
}

/// The page marks in red each step that an edit makes fail, so the lesson's `try` must say that this will happen.
fn assert_failures_are_announced(name: &str, edited: &str, expected: &Value) {
    let failing_anyway = failing_steps(&lesson(name));
    let newly_failing: Vec<usize> = failing_steps(edited)
        .into_iter()
        .filter(|it| !failing_anyway.contains(it))
        .collect();
    if newly_failing.is_empty() {
        return;
    }
    for number in &newly_failing {
        let mut expectations = expected[*number].as_sequence().into_iter().flatten();
        assert!(
            expectations.any(|it| it["exit"].as_u64() > Some(0)),
            "{name}: step {number} fails unexpectedly"
        );
    }
    let scenario: Value = serde_yaml::from_str(edited).unwrap();
    for (language, word) in [("en", "fail"), ("zh-CN", "失败")] {
        let suggestion = scenario["try"][language].as_str().unwrap();
        assert!(
            suggestion.contains(word),
            "{name}: {suggestion:?} does not announce that {newly_failing:?} fail"
        );
    }
}

/// By their numbers, counted as for `edited`.
fn failing_steps(scenario: &str) -> Vec<usize> {
    let run = kubereel::run("lesson.yaml", scenario.as_bytes()).unwrap();
    let run: serde_json::Value = serde_json::from_str(&run.to_json(Language::English)).unwrap();
    let shared = serde_yaml::from_str::<Value>(scenario).unwrap()["steps"]
        .as_sequence()
        .map_or(0, Vec::len);
    let mut steps = run["steps"].as_array().unwrap().clone();
    for variant in run["variants"].as_array().into_iter().flatten().skip(1) {
        steps.extend_from_slice(&variant["steps"].as_array().unwrap()[shared..]);
    }
    (1..)
        .zip(steps)
        .filter(|(_, step)| step["exit"] != 0)
        .map(|(number, _)| number)
        .collect()
}
