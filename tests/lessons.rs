//! The course: the lessons in `scenarios/`, what they suggest trying, and their recordings.

mod course;

use std::collections::BTreeSet;
use std::fs;

use course::{edited, lesson, path, transcript};
use expect_test::expect;
use kubereel::{Language, internals};
use serde_json::json;
use serde_yaml::Value;

/// The lessons that the recorded control plane cannot play, by the start of their names.
const UNRECORDABLE: [(&str, &str); 4] = [
    ("operator-", "the operator exists only as a declaration"),
    ("leader-election", "it runs one controller manager"),
    ("hpa-load", "it serves no metrics"),
    (
        "cronjob-overlap",
        "its clock cannot be set, and a Job is named after its minute",
    ),
];
const LONGEST_STORY: usize = 42;

fn files_in(folder: &str) -> BTreeSet<String> {
    fs::read_dir(path(folder))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn lessons() -> Vec<(String, String)> {
    let names = files_in("scenarios")
        .into_iter()
        .map(|file| file.trim_end_matches(".yaml").to_owned());
    let lessons: Vec<_> = names
        .filter(|name| name != "playground")
        .map(|name| (name.clone(), lesson(&name)))
        .collect();
    assert!(lessons.len() >= 35);
    lessons
}

fn read_yaml(file: &str) -> Value {
    serde_yaml::from_str(&fs::read_to_string(path(file)).unwrap()).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_sequence().map_or(&[], Vec::as_slice)
}

fn json_of(text: &str) -> String {
    kubereel::run("lesson.yaml", text.as_bytes())
        .unwrap()
        .to_json(Language::English)
}

#[test]
fn the_course_lists_every_lesson_once() {
    let chapters = read_yaml("web/course.yaml");
    let listed = items(&chapters)
        .iter()
        .flat_map(|chapter| items(&chapter["lessons"]));
    let mut listed: Vec<&str> = listed.map(|name| name.as_str().unwrap()).collect();
    let mut written: Vec<String> = lessons().into_iter().map(|(name, _)| name).collect();
    listed.sort_unstable();
    written.sort_unstable();
    assert_eq!(listed, written);
}

#[test]
fn every_lesson_meets_its_expectations_in_a_short_story() {
    for (name, text) in lessons() {
        assert!(text.contains("expect:"), "{name} expects nothing");
        let told = transcript(&name, &text);
        let numbers = told.lines().filter_map(|line| {
            line.strip_prefix("  ")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        });
        let length: usize = numbers.max().unwrap();
        assert!(length <= LONGEST_STORY, "{name} has {length} messages");
        let has_notice = told
            .lines()
            .any(|line| line.starts_with("note: ") || line.starts_with("! "));
        assert_eq!(has_notice, name == "operator-hpa-fight", "{told}");
    }
}

#[test]
fn every_lesson_is_narrated_in_both_languages() {
    for (name, text) in lessons() {
        let lesson: Value = serde_yaml::from_str(&text).unwrap();
        let variants = items(&lesson["variants"]);
        let steps = variants
            .iter()
            .chain([&lesson])
            .flat_map(|holder| items(&holder["steps"]));
        for prose in steps
            .map(|step| &step["narration"])
            .chain(["title", "summary", "try"].map(|key| &lesson[key]))
        {
            let [english, chinese] =
                ["en", "zh-CN"].map(|tag| prose[tag].as_str().unwrap_or_default());
            assert!(
                !english.is_empty() && !chinese.is_ascii(),
                "{name}: {prose:?}"
            );
        }
        let lengths: BTreeSet<usize> = variants
            .iter()
            .map(|variant| items(&variant["steps"]).len())
            .collect();
        assert!(lengths.len() <= 1, "the variants of {name} do not line up");
    }
}

#[test]
fn every_suggested_edit_does_what_it_promises() {
    let suggestions = read_yaml("tests/course/suggestions.yaml");
    for (name, text) in lessons() {
        // The operator lessons have their edits tested there.
        if include_str!("operators.rs").contains(&format!("\"{name}\"")) {
            continue;
        }
        let suggestion = suggestions
            .get(&name)
            .unwrap_or_else(|| panic!("nothing tests the `try` of {name}"));
        let edits = items(&suggestion["edit"]).iter();
        let edits: Vec<_> = edits
            .map(|it| {
                (
                    it["replace"].as_str().unwrap(),
                    it["with"].as_str().unwrap(),
                )
            })
            .collect();
        let promised = suggestion["tells"].as_str().unwrap_or_default();
        let told = transcript(&name, &edited(&name, &edits, &suggestion["expect"]));
        assert!(
            told.contains(promised),
            "{name} does not tell {promised:?}:\n{told}"
        );

        let unedited =
            kubereel::run(&name, edited(&name, &[], &suggestion["expect"]).as_bytes()).unwrap();
        let shows_anyway = unedited.failures(Language::English).is_empty()
            && transcript(&name, &text).contains(promised);
        assert_eq!(
            shows_anyway,
            suggestion["same"] == true,
            "{name}: whether the edit makes a difference"
        );
    }
}

#[test]
fn every_suggestion_points_at_a_line_of_the_editor() {
    for (name, text) in lessons() {
        let lesson = internals::read(&name, &text).unwrap();
        let steps = internals::Script::text_of(&lesson.steps, &lesson.variants);
        let cluster = internals::write_world(&lesson.world);
        let mut documents = lesson
            .files
            .iter()
            .map(|(_, text)| &**text)
            .chain([&*steps, &*cluster]);
        let wanted = &*lesson.suggested_at;
        assert!(
            !wanted.is_empty() && documents.any(|text| text.contains(wanted)),
            "{name}: {wanted:?}"
        );
    }
}

/// The page says that a lesson matches Kubernetes if it has a recording, so each one must be held against it here.
#[test]
fn every_lesson_matches_its_recording_or_cannot_have_one() {
    let mut unused = files_in("conformance/lessons");
    // Beside a recording of real kubelets lies its timeline, for reading.
    unused.retain(|file| !file.ends_with(".real.txt"));
    let mut failures = Vec::new();
    for (name, text) in lessons() {
        if UNRECORDABLE
            .iter()
            .any(|(start, _)| name.starts_with(start))
        {
            continue;
        }
        let run: serde_json::Value = serde_json::from_str(&json_of(&text)).unwrap();
        let plays: Vec<_> = match run["variants"].as_array() {
            Some(variants) => (1..)
                .map(|number| format!("{name}.{number}.real.json"))
                .zip(variants)
                .collect(),
            None => vec![(format!("{name}.real.json"), &run)],
        };
        for (file, play) in plays {
            assert!(unused.remove(&file), "conformance/lessons has no {file}");
            let recording =
                fs::read_to_string(path(&format!("conformance/lessons/{file}"))).unwrap();
            let real: serde_json::Value = serde_json::from_str(&recording).unwrap();
            assert!(
                real["kubernetes"] == "1.34.3" && real["runs"].as_u64() >= Some(3),
                "{file}"
            );
            let commands = |it: &serde_json::Value| {
                it["steps"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|step| step["run"].clone())
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                commands(&real),
                commands(play),
                "{file} was recorded from other commands"
            );
            let differences = kubereel_conformance::differences(
                &recording,
                &json!({ "steps": play["steps"] }).to_string(),
            );
            failures.extend(
                differences
                    .unwrap()
                    .iter()
                    .map(|difference| format!("{file}: {difference}")),
            );
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(unused.is_empty(), "recordings of no lesson: {unused:?}");
}

#[test]
fn a_seed_gives_the_same_run_byte_for_byte_and_another_seed_other_names() {
    for (name, text) in lessons() {
        assert!(
            json_of(&text) == json_of(&text),
            "{name} differs between two runs"
        );
    }
    let text = lesson("deployment-create");
    assert!(json_of(&text) != json_of(&format!("seed: 1\n{text}")));
}

#[test]
fn a_lesson_tells_the_way_from_deployment_to_pod() {
    let told = transcript("lesson.yaml", &lesson("deployment-create"));
    let messages = told
        .lines()
        .filter_map(|line| Some(line.strip_prefix("   ")?.split_once("s  ")?.1));
    expect![[r#"
        kubectl creates Deployment vllm-demo.
        Its watch tells the Deployment controller that there is a new Deployment vllm-demo.
        No ReplicaSet of vllm-demo has this Pod template, so the Deployment controller will create one, for 1 Pod.
        The Deployment controller creates ReplicaSet vllm-demo-648c6857d9, owned by Deployment vllm-demo.
        The API server has checked and stored ReplicaSet vllm-demo-648c6857d9, as it would for any other client.
        Its watch tells the ReplicaSet controller that there is a new ReplicaSet vllm-demo-648c6857d9.
        vllm-demo-648c6857d9 has 0 Pods and wants 1, so the ReplicaSet controller will create 1 Pod.
        The ReplicaSet controller creates Pod vllm-demo-648c6857d9-kk7l6, owned by ReplicaSet vllm-demo-648c6857d9.
        The API server has checked and stored Pod vllm-demo-648c6857d9-kk7l6, as it would for any other client.
        The scheduler binds Pod vllm-demo-648c6857d9-kk7l6 to the node gpu-1.
        The kubelet reports that Pod vllm-demo-648c6857d9-kk7l6 runs and is Ready."#]]
    .assert_eq(&messages.collect::<Vec<_>>().join("\n"));
}
