//! A run that grows too large ends at a limit that it names, and one that cannot begin is refused.

use std::rc::Rc;

use kubereel::internals::{Limit, Note, Notice, Played, Runner, Scenario, describe_note, read};
use kubereel::{Language, Verdict};
use serde_json::{Value, json};

/// Stands in for the real limit on memory, which takes a debug build a minute to reach.
const SMALL: usize = 5_000_000;

fn scenario(source: &Value) -> Scenario {
    read("test.yaml", &source.to_string()).unwrap()
}

fn play_in(max_bytes: usize, source: &Value) -> Result<Played, Vec<Notice>> {
    Ok(Runner::with_memory_limit(Rc::new(scenario(source)), max_bytes)?.finish())
}

/// Plays a scenario that must run out of memory.
fn exhaust(source: &Value) -> Played {
    let played = play_in(SMALL, source).unwrap();
    let limit = Limit::MemoryBytes(SMALL);
    assert_eq!(played.exceeded, Some(limit));
    let last = &played.steps.last().unwrap().outcome;
    assert!(
        last.notices
            .iter()
            .any(|notice| notice.note == Note::Limit(limit)),
        "{:?}",
        last.notices
    );
    played
}

fn config_map(data: Value) -> String {
    json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "big" }, "data": data })
        .to_string()
}

fn deployment(replicas: usize, containers: Vec<Value>) -> String {
    let labels = json!({ "app": "web" });
    let template =
        json!({ "metadata": { "labels": labels }, "spec": { "containers": containers } });
    let spec = json!({ "replicas": replicas, "selector": { "matchLabels": labels }, "template": template });
    json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": "web" }, "spec": spec }).to_string()
}

/// ConfigMaps, spread over so many namespaces.
fn snapshot(objects: usize, namespaces: usize, steps: &[&str]) -> Value {
    let item = |number: usize| {
        let namespace = format!("n{}", number % namespaces);
        let metadata = json!({ "name": format!("c{number}"), "namespace": namespace, "uid": format!("u{number}") });
        json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata })
    };
    let list = json!({ "apiVersion": "v1", "kind": "List", "items": (0..objects).map(item).collect::<Value>() });
    json!({ "snapshot": "dump.json", "files": { "dump.json": list.to_string() }, "steps": steps })
}

#[test]
fn a_snapshot_may_hold_every_object_that_is_promised() {
    let steps = [
        "kubectl create configmap last",
        "kubectl create configmap one-too-many",
        "kubectl get nodes",
    ];
    // With their stand-ins, these are far more than 30,000.
    let source = snapshot(29_999, 2_000, &steps);
    let played = Runner::new(Rc::new(scenario(&source))).unwrap().finish();
    let exits: Vec<i32> = played.steps.iter().map(|step| step.outcome.exit).collect();
    assert_eq!(exits, [0, 1]);
    assert_eq!(played.exceeded, Some(Limit::Objects(30_000)));
}

#[test]
fn a_limit_that_is_reached_before_the_first_step_is_a_refusal() {
    let many_nodes = json!({ "nodes": 5000, "steps": ["kubectl get pods"] });
    for source in [snapshot(1_000, 1_000, &["kubectl get pods"]), many_nodes] {
        let refusal = play_in(SMALL, &source).err().unwrap();
        assert_eq!(refusal, [Note::Limit(Limit::MemoryBytes(SMALL)).into()]);
    }
}

#[test]
fn a_scenario_without_steps_is_not_played() {
    let refusal = Runner::new(Rc::default()).err().unwrap();
    assert_eq!(refusal, [Note::Missing("steps".into()).into()]);
}

#[test]
fn a_cron_job_does_not_fill_the_memory_in_a_long_sleep() {
    let steps = [
        "kubectl create cronjob tick --image=a --schedule='* * * * *'",
        "sleep 2592000",
        "kubectl get jobs",
    ];
    let played = exhaust(&json!({ "steps": steps }));
    assert_eq!(played.steps.len(), 2);
    assert_eq!(
        played.trace.changes.len(),
        exhaust(&json!({ "steps": steps })).trace.changes.len()
    );
}

#[test]
fn a_large_value_counts_each_time_that_it_is_written() {
    let files = json!({
        "a.json": config_map(json!({ "x": "a".repeat(100_000) })),
        "b.json": config_map(json!({ "x": "b".repeat(100_000) })),
    });
    let mut steps = vec!["kubectl create -f a.json"];
    steps.extend(["kubectl replace -f b.json", "kubectl replace -f a.json"].repeat(50));
    let played = exhaust(&json!({ "files": files, "steps": steps }));
    assert!(
        (40..=SMALL / 100_000).contains(&played.steps.len()),
        "{} steps",
        played.steps.len()
    );
}

#[test]
fn a_large_value_counts_once_while_it_stays() {
    let mut steps = vec!["kubectl create -f a.json".to_owned()];
    steps.extend(
        (0..100).map(|number| format!("kubectl label configmap big n={number} --overwrite")),
    );
    let files = json!({ "a.json": config_map(json!({ "x": "a".repeat(100_000) })) });
    assert_eq!(
        play_in(SMALL, &json!({ "files": files, "steps": steps }))
            .unwrap()
            .exceeded,
        None
    );
}

#[test]
fn one_reconcile_cannot_run_past_the_limit() {
    let containers = (0..200)
        .map(|number| json!({ "name": format!("c{number}"), "image": "a" }))
        .collect();
    let played = exhaust(
        &json!({ "files": { "web.json": deployment(500, containers) }, "steps": ["kubectl create -f web.json"] }),
    );
    let pods = played
        .trace
        .changes
        .iter()
        .filter(|change| change.object.kind.name() == "Pod")
        .count();
    assert!((1..100).contains(&pods), "{pods} Pods");
}

#[test]
fn what_commands_print_counts() {
    let mut steps = vec!["kubectl create -f a.json"];
    steps.extend(["kubectl get configmap big -o jsonpath={.data.x}"; 20]);
    let files = json!({ "a.json": config_map(json!({ "x": "a".repeat(500_000) })) });
    assert!(
        exhaust(&json!({ "files": files, "steps": steps }))
            .steps
            .len()
            <= SMALL / 500_000
    );
}

/// The benchmark's largest workload is this one with 10,000 replicas, which takes less than seven times as much, since
/// Events about Pods are thinned out after the first few thousand.
#[test]
fn a_rollout_of_1000_replicas_fits_in_its_share_of_the_limit() {
    let files =
        json!({ "web.json": deployment(1000, vec![json!({ "name": "web", "image": "a" })]) });
    let steps = [
        "kubectl apply -f web.json && kubectl rollout status deployment/web",
        "kubectl set image deployment/web web=b && kubectl rollout status deployment/web",
        "kubectl delete deployment/web",
    ];
    let played = play_in(
        450_000_000 / 7,
        &json!({ "nodes": 10, "files": files, "steps": steps }),
    )
    .unwrap();
    assert_eq!((played.exceeded, played.steps.len()), (None, 3));
}

#[test]
fn variants_share_the_limit_and_the_verdict_names_it() {
    let print = "kubectl get configmap big -o jsonpath={.data.x}{.data.x}{.data.x}{.data.x}{.data.x}{.data.x}";
    let variant =
        |title: &str, times: usize| json!({ "title": title, "steps": vec![print; times] });
    let source = json!({
        "files": { "a.json": config_map(json!({ "x": "a".repeat(1_000_000) })) },
        "steps": ["kubectl create -f a.json"],
        "variants": [variant("a", 1), variant("b", 1), variant("c", 1), variant("d", 25)],
    });
    let run = kubereel::run("test.yaml", source.to_string().as_bytes()).unwrap();
    assert_eq!(run.verdict(), Verdict::OverLimit);
    let note = Note::Limit(Limit::MemoryBytes(450_000_000 / 4));
    for language in [Language::English, Language::Chinese] {
        assert!(describe_note(language, &note).contains("112 MB"));
        assert!(
            run.failures(language)
                .concat()
                .contains(&describe_note(language, &note))
        );
    }
}
