//! Starts from a run that matches the real recording of `gc-orphan`, and spoils one thing at a time.

use kubereel_conformance::{Error, Kubelet, Recording, differences};
use serde_json::{Value, json};

const RECORDING: &str = include_str!("../cases/core/gc-orphan.real.json");
const RUN: &str = include_str!("gc-orphan.run.json");

fn run() -> Value {
    serde_json::from_str(RUN).unwrap()
}

#[track_caller]
fn check(spoil: impl FnOnce(&mut Value), expected: &[&str]) {
    let mut run = run();
    spoil(&mut run["steps"]);
    let found = differences(RECORDING, &run.to_string()).unwrap();
    let found: Vec<_> = found
        .iter()
        .map(|d| format!("{} {}: {}", d.step, d.aspect, d.key))
        .collect();
    assert_eq!(found, expected);
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

#[test]
fn a_faithful_run_has_no_differences() {
    check(|_| {}, &[]);
}

#[test]
fn output_catches_words_and_exit_status_but_not_spacing() {
    check(
        |steps| steps[0]["stdout"] = json!("\nconfigmap/owner3   created"),
        &[],
    );
    check(
        |steps| steps[0]["stdout"] = json!("configmap/owner3 configured\n"),
        &["1 output: stdout"],
    );
    check(|steps| steps[0]["exit"] = json!(1), &["1 output: exit"]);
}

#[test]
fn actions_catch_the_wrong_actor() {
    check(
        |steps| steps[0]["writes"][0]["actor"] = json!("kubelet"),
        &["1 actions: kubectl", "1 actions: kubelet"],
    );
}

#[test]
fn order_catches_an_owner_removed_before_it_lets_go() {
    check(
        |steps| list(&mut steps[2]["writes"]).swap(1, 2),
        &["3 order: ConfigMap owner3 is removed after it lets go of ConfigMap child3"],
    );
}

#[test]
fn events_catch_one_that_kubernetes_did_not_emit() {
    let event = json!({"actor": "garbage-collector", "type": "ADDED", "object": {
        "kind": "Event", "reportingComponent": "garbage-collector-controller",
        "type": "Normal", "reason": "Orphaned", "message": "let go",
        "involvedObject": {"kind": "ConfigMap", "name": "child3"},
    }});
    check(
        |steps| list(&mut steps[2]["writes"]).push(event),
        &["3 events: ConfigMap child3"],
    );
}

#[test]
fn state_tells_a_wrong_field_once() {
    check(
        |steps| {
            steps[1]["writes"][0]["object"]["data"] = json!({"extra": "1"});
            steps[2]["writes"][1]["object"]["data"] = json!({"extra": "1"});
        },
        &["2 state: ConfigMap child3 | data.extra"],
    );
}

#[test]
fn uids_are_compared_by_role() {
    let owner = run()["steps"][0]["writes"][0]["object"]["metadata"]["uid"].take();
    assert_eq!(
        differences(
            RECORDING,
            &RUN.replace(owner.as_str().unwrap(), "another-uid")
        )
        .unwrap(),
        []
    );
}

#[test]
fn a_fact_that_varies_is_skipped() {
    let recording = RECORDING.replacen(r#""exit": 0"#, r#""exit": "<varies>""#, 1);
    let mut run = run();
    run["steps"][0]["exit"] = json!(1);
    assert_eq!(differences(&recording, &run.to_string()).unwrap(), []);
}

#[test]
fn missing_steps_are_a_difference() {
    let found = differences(RECORDING, r#"{"steps": []}"#).unwrap();
    assert_eq!(
        found[0].to_string(),
        "step 1, output: number of steps\n  real: 4\n  got:  0"
    );
}

#[test]
fn unreadable_input_is_an_error() {
    assert!(matches!(differences("{}", RUN), Err(Error::Recording(_))));
    assert!(matches!(
        differences(RECORDING, &RUN.replace(r#""uid""#, r#""id""#)),
        Err(Error::Run(_))
    ));
}

#[test]
fn a_recording_is_written_as_it_was_read() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases")).unwrap();
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap());
    for path in files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().unwrap() == "json")
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let [read, written] = [Recording::read(&text).unwrap().write(), text]
            .map(|text| text.parse::<Value>().unwrap());
        assert!(read == written, "{}", path.display());
    }
}

#[test]
fn only_a_fact_on_which_runs_disagree_varies() {
    let spoilt = |field: &str, value: Value| {
        let mut run = run();
        run["steps"][0][field] = value;
        run.to_string()
    };
    let mut recording = Recording::of("1.34.3", Kubelet::StandIn, RUN).unwrap();
    recording.add(&Recording::of("1.34.3", Kubelet::StandIn, &spoilt("exit", json!(1))).unwrap());
    let recording = Recording::read(&recording.write()).unwrap();
    assert_eq!(recording.runs, 2);
    assert_eq!(
        recording.differences(&spoilt("exit", json!(2))).unwrap(),
        []
    );
    assert_eq!(
        recording
            .differences(&spoilt("stderr", json!("oops")))
            .unwrap()
            .len(),
        1
    );
}
