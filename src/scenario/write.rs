//! Writes a scenario file.

use super::read::VERSION;
use super::{Expectation, Prose, Scenario, Step, View};
use crate::base::{Value, map, yaml};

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
        ("try", prose(&scenario.suggestion)),
        ("view", view.map(|(name, _)| *name).into()),
    ];
    let files = scenario
        .files
        .iter()
        .map(|(name, text)| (name.clone(), Value::from(text)))
        .collect();
    let mut text: String = head
        .into_iter()
        .map(|(key, value)| entry(key, value, ""))
        .collect();
    text.extend(cluster.lines().flat_map(|line| [line, "\n"]));
    text += &entry("files", files, "");
    text += &steps(&scenario.steps, "");
    if !scenario.variants.is_empty() {
        text += "variants:\n";
    }
    for variant in &scenario.variants {
        text += &item(
            &(entry("title", prose(&variant.title), "    ") + &steps(&variant.steps, "    ")),
        );
    }
    text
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
        let keys = [
            ("run", Value::from(&step.run)),
            ("narration", prose(&step.narration)),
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

fn prose(prose: &Prose) -> Value {
    match &*prose.chinese {
        "" => Value::from(&prose.english),
        chinese => map! { "en" => &prose.english, "zh-CN" => chinese },
    }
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
try: "yes"
view: nodes
nodes: 2
files: {a.yaml: " leading\n\n# 注释\n", b.yaml: "tab\there \n", empty.yaml: ""}
steps:
  - {run: "kubectl apply -f - <<EOF\na: 1\n\nEOF", narration: "'x'", expect: [{exit: 0}, {get: pods, equals: ""}]}
variants:
  - {title: "--a", steps: [{run: "sleep 1", expect: [{output: "1e3"}, {get: pods, count: 0}]}]}
  - {title: b, steps: [{run: after 0.5 sleep 2}]}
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
