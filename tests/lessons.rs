//! The lessons in `scenarios/`.

use std::fs;
use std::path::Path;

use expect_test::expect;
use kubereel::{Language, Verdict};

fn lesson(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("scenarios/{name}.yaml"))).unwrap()
}

fn lessons() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let names = files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned());
    let lessons: Vec<_> = names.filter(|name| name != "playground").map(|name| (name.clone(), lesson(&name))).collect();
    assert!(lessons.len() >= 9);
    lessons
}

fn json_of(text: &str) -> String {
    kubereel::run("lesson.yaml", text.as_bytes()).unwrap().to_json(Language::English)
}

#[test]
fn every_lesson_has_expectations_and_meets_them() {
    for (name, text) in lessons() {
        assert!(text.contains("expect:"), "{name} expects nothing");
        let run = kubereel::run(&name, text.as_bytes()).unwrap();
        assert_eq!(run.verdict(), Verdict::Ran, "{:?}", run.failures(Language::English));
    }
}

#[test]
fn every_lesson_is_narrated_in_both_languages() {
    for (name, text) in lessons() {
        let lesson: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
        let narrations = lesson["steps"].as_sequence().unwrap().iter().map(|step| &step["narration"]);
        for prose in narrations.chain([&lesson["title"], &lesson["summary"]]) {
            let [english, chinese] = ["en", "zh-CN"].map(|tag| prose[tag].as_str().unwrap_or_default());
            assert!(!english.is_empty() && !chinese.is_ascii(), "{name}: {prose:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_run_byte_for_byte_and_another_seed_other_names() {
    for (name, text) in lessons() {
        assert!(json_of(&text) == json_of(&text), "{name} differs between two runs");
    }
    let text = lesson("deployment-create");
    assert!(json_of(&text) != json_of(&format!("seed: 1\n{text}")));
}

#[test]
fn the_first_lesson_tells_the_way_from_deployment_to_pod() {
    let transcript =
        kubereel::run("lesson.yaml", lesson("deployment-create").as_bytes()).unwrap().transcript(Language::English);
    let messages = transcript.lines().filter_map(|line| Some(line.strip_prefix("   ")?.split_once("s  ")?.1));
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
