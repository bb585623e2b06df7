//! Values that the API accepts and nobody means. None may panic, spin or fill the memory.

use kubereel::Language;
use serde_json::{Value, json};

fn play(files: Value, steps: &[&str]) -> Vec<Value> {
    let scenario = json!({ "files": files, "steps": steps });
    let run = kubereel::run("test.yaml", scenario.to_string().as_bytes()).unwrap();
    let mut run: Value = serde_json::from_str(&run.to_json(Language::English)).unwrap();
    serde_json::from_value(run["steps"].take()).unwrap()
}

fn pod(spec: Value) -> String {
    json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "name": "a" }, "spec": spec })
        .to_string()
}

#[test]
fn a_revision_with_the_highest_number_can_be_followed() {
    let labels = json!({ "app": "db" });
    let revision = json!({
        "apiVersion": "apps/v1", "kind": "ControllerRevision", "metadata": { "name": "db-old", "labels": labels },
        "revision": i64::MAX, "data": {},
    });
    let template = json!({ "metadata": { "labels": labels }, "spec": { "containers": [{ "name": "a", "image": "a" }] } });
    let set = json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": { "name": "db" },
        "spec": { "selector": { "matchLabels": labels }, "template": template },
    });
    let played = play(
        json!({ "revision.json": revision.to_string(), "set.json": set.to_string() }),
        &[
            "kubectl create -f revision.json",
            "kubectl create -f set.json",
            "kubectl get pods -o name",
        ],
    );
    assert_eq!(
        (&played[0]["exit"], &played[1]["notices"]),
        (&json!(0), &json!([]))
    );
    assert_eq!(played[2]["stdout"], "pod/db-0\n");
}

#[test]
fn a_namespace_waits_quietly_for_a_pod_with_a_negative_grace_period() {
    let containers = json!([{ "name": "a", "image": "a" }]);
    let spec = json!({ "nodeName": "worker-1", "terminationGracePeriodSeconds": -5, "containers": containers });
    let scenario = json!({
        "files": { "pod.json": pod(spec) },
        "steps": [
            "kubectl create namespace shop", "kubectl create -n shop -f pod.json", "sim stop node/worker-1",
            "kubectl delete namespace shop --wait=false", "sleep 10",
        ],
    });
    let scenario = kubereel::internals::read("test.yaml", &scenario.to_string()).unwrap();
    let played = kubereel::internals::Runner::new(scenario.into())
        .unwrap()
        .finish();
    let entries = played.steps[4].entries.len();
    assert!(
        (10..200).contains(&entries),
        "{entries} entries in ten seconds"
    );
}

#[test]
fn a_json_patch_cannot_nest_without_end_by_replacing() {
    let nested = (0..60).fold(json!(0), |inner, _| json!({ "a": inner }));
    let patch = |depth: usize| {
        let operations = json!([
            { "op": "add", "path": "/a", "value": nested },
            { "op": "replace", "path": "/a".repeat(depth), "value": nested },
            { "op": "remove", "path": "/a" },
        ]);
        format!("kubectl patch configmap a --type=json -p '{operations}'")
    };
    let played = play(
        json!({}),
        &["kubectl create configmap a", &patch(30), &patch(60)],
    );
    assert_eq!([&played[1]["exit"], &played[2]["exit"]], [0, 1]);
}

#[test]
fn a_port_that_is_repeated_is_not_warned_of_for_every_pair() {
    let warnings = |count: usize| {
        let container = json!({ "name": "a", "image": "a", "ports": vec![json!({ "containerPort": 80 }); count] });
        let played = play(
            json!({ "pod.json": pod(json!({ "containers": [container] })) }),
            &["kubectl create -f pod.json"],
        );
        played[0]["stderr"]
            .as_str()
            .unwrap()
            .matches("duplicate port definition")
            .count()
    };
    assert_eq!([3, 300].map(warnings), [3, 100]);
}
