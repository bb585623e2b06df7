//! Writes a scenario file.

use super::figure::FIGURE_KEYS;
use super::read::VERSION;
use super::{Check, Exercise, Expectation, Goal, Prose, Scenario, Step, View};
use crate::base::{Text, Value, map, yaml};
use crate::kubectl::Files;
use crate::object::Key;
use crate::played::{Detail, Prediction};

/// What `read` reads back as the same scenario. `cluster` is the text of the keys that describe the cluster: it goes in
/// as it is, so that its comments and even its mistakes are kept.
pub fn write(scenario: &Scenario, cluster: &str) -> String {
    let view = View::NAMED
        .iter()
        .find(|(_, view)| *view == scenario.view && *view != View::default());
    let head = [
        ("version", VERSION.into()),
        ("title", prose(&scenario.title)),
        ("summary", prose(&scenario.summary)),
        ("try", suggestion(scenario)),
        ("view", view.map(|(name, _)| *name).into()),
    ];
    let (carried, files): (Files, Files) = scenario
        .files
        .iter()
        .cloned()
        .partition(|(name, _)| scenario.carried.contains(name));
    let mut text: String = head
        .into_iter()
        .map(|(key, value)| entry(key, value, ""))
        .collect();
    for (key, value) in FIGURE_KEYS.into_iter().zip(scenario.figure.values()) {
        text += &entry(key, value, "");
    }
    text.extend(cluster.lines().flat_map(|line| [line, "\n"]));
    text += &files_under("files", &files);
    text += &steps(&scenario.steps, "");
    if !scenario.variants.is_empty() {
        text += "variants:\n";
    }
    for variant in &scenario.variants {
        text += &item(
            &(entry("title", prose(&variant.title), "    ") + &steps(&variant.steps, "    ")),
        );
    }
    text + &entry(
        "exercise",
        scenario.exercise.as_ref().map(exercise).into(),
        "",
    ) + &files_under("carried", &carried)
}

pub(super) fn files_under(key: &str, files: &Files) -> String {
    let files = files
        .iter()
        .map(|(name, text)| (name.clone(), Value::from(text)));
    entry(key, files.collect(), "")
}

/// One key at a time, since a map would sort them. Nothing if the value is empty.
fn entry(key: &str, value: Value, margin: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    let text = yaml::write(&map! { key => value });
    text.split_inclusive('\n')
        .flat_map(|line| [if line == "\n" { "" } else { margin }, line])
        .collect()
}

/// Puts a list's dash into the margin of the first line.
fn item(entries: &str) -> String {
    let rest = entries.trim_start_matches(' ');
    format!(
        "{}- {rest}",
        " ".repeat((entries.len() - rest.len()).saturating_sub(2))
    )
}

fn steps(steps: &[Step], margin: &str) -> String {
    let inner = format!("{margin}    ");
    let step = |step: &Step| {
        let expectations = step.expectations.iter().map(expectation).collect();
        let detail = Detail::NAMED
            .into_iter()
            .find(|(_, it)| *it == step.telling.detail && *it != Detail::default());
        let keys = [
            ("run", Value::from(&step.run)),
            ("id", Value::from(&step.telling.id)),
            ("hidden", step.telling.is_hidden.then_some(true).into()),
            ("detail", detail.map(|(name, _)| name).into()),
            ("narration", prose(&step.narration)),
            ("predict", step.prediction.as_deref().map(prediction).into()),
            ("expect", expectations),
        ];
        item(
            &keys
                .into_iter()
                .map(|(key, value)| entry(key, value, &inner))
                .collect::<String>(),
        )
    };
    if steps.is_empty() {
        String::new()
    } else {
        format!(
            "{margin}steps:\n{}",
            steps.iter().map(step).collect::<String>()
        )
    }
}

pub(super) fn prose(prose: &Prose) -> Value {
    match &*prose.chinese {
        "" => Value::from(&prose.english),
        chinese => map! { "en" => &prose.english, "zh-CN" => chinese },
    }
}

fn suggestion(scenario: &Scenario) -> Value {
    let (Prose { english, chinese }, at) = (&scenario.suggestion, &scenario.suggested_at);
    if at.is_empty() {
        prose(&scenario.suggestion)
    } else {
        map! { "en" => english, "zh-CN" => chinese, "at" => at }
    }
}

fn proses(proses: &[Prose]) -> Value {
    proses.iter().map(prose).collect()
}

fn prediction(prediction: &Prediction) -> Value {
    map! {
        "question" => prose(&prediction.question),
        "choices" => proses(&prediction.choices),
        "answer" => prediction.answer + 1,
    }
}

fn exercise(exercise: &Exercise) -> Value {
    let edit = |(old, new): &(Text, Text)| map! { "replace" => old, "with" => new };
    let solution = map! {
        "edit" => exercise.solution.edits.iter().map(edit).collect::<Value>(),
        "run" => exercise.solution.commands.iter().map(Value::from).collect::<Value>(),
    };
    map! {
        "task" => prose(&exercise.task),
        "goals" => exercise.goals.iter().map(goal).collect::<Value>(),
        "hints" => proses(&exercise.hints),
        "solution" => solution,
    }
}

fn goal(goal: &Goal) -> Value {
    let about = |key: &str, of: &Key| {
        let named = format!("{}/{}", of.kind.name().to_ascii_lowercase(), of.name);
        map! { key => named, "namespace" => &of.namespace }
    };
    let check = match &goal.check {
        Check::State(state) => expectation(state),
        Check::Serving { of, at_least } => about("serving", of).with("atLeast", *at_least),
        Check::ServingAtTheEnd { of, count } => about("serving", of).with("count", *count),
        Check::Rollout { of, within } => {
            about("rollout", of).with("within", Value::Float(within.as_secs_f64()))
        }
    };
    check.with("title", prose(&goal.title))
}

fn expectation(expectation: &Expectation) -> Value {
    match expectation {
        Expectation::Exit(exit) => map! { "exit" => *exit },
        Expectation::Output(text) => map! { "output" => text },
        Expectation::Count { get, count } => map! { "get" => get, "count" => *count },
        Expectation::Equals { get, text } => map! { "get" => get, "equals" => text },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{read, write_world};

    #[test]
    fn a_written_scenario_reads_back_the_same() {
        let text = r#"
title: {en: "A: b", zh-CN: 标题}
try: {en: "yes", at: leading}
view: nodes
nodes: 2
ownersByName: true
markdown: true
show: {from: one, lanes: [kubectl], objects: [pod/a]}
moments: {up: Pod a is Ready}
controls:
  - {label: a, sets: "a:", in: steps, slider: {max: 3, unit: s}}
  - {label: b, sets: "b:", choices: [1, x]}
  - {label: c, sets: "c:", switch: [false, true]}
  - {label: d, run: sleep 1}
files: {a.yaml: " leading\n\n# 注释\n", b.yaml: "tab\there \n", empty.yaml: ""}
steps:
  - {run: "kubectl apply -f - <<EOF\na: 1\n\nEOF", narration: "'x'", expect: [{exit: 0}, {get: pods, equals: ""}]}
  - {narration: Only words., id: one, hidden: true, detail: brief}
variants:
  - {title: "--a", steps: [{run: "sleep 1", expect: [{output: "1e3"}, {get: pods, count: 0}]}]}
  - {title: b, steps: [{run: after 0.5 sleep 2, predict: {question: q, choices: [a, b], answer: 2}}]}
exercise:
  task: {en: Do, zh-CN: 做}
  goals:
    - {title: a, get: pods, count: 1}
    - {title: b, serving: service/web, atLeast: 2, namespace: shop}
    - {title: b, serving: statefulset/db, count: 2}
    - {title: c, rollout: deployment/web, within: 2.5}
  hints: [h]
  solution: {edit: [{replace: "a\n", with: ""}], run: [sleep 1]}
"#;
        let scenario = read("in.yaml", text).unwrap();
        let written = write(&scenario, &write_world(&scenario.world));
        let source = scenario.source.clone();
        assert_eq!(
            read("in.yaml", &written).map(|again| Scenario { source, ..again }),
            Ok(scenario),
            "{written}"
        );
    }
}
