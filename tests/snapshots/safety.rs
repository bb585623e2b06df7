//! A snapshot's text stays text, and its Secrets stay out.

use super::*;

#[test]
fn secret_values_reach_neither_the_store_nor_the_scenario() {
    let text = dump("workloads.yaml");
    let is_clean = |text: &str| PASSWORD.iter().all(|password| !text.contains(password));
    assert!(PASSWORD.iter().all(|password| text.contains(password)));
    for text in [
        text.clone(),
        list(items(&text)),
        text.repeat(2),
        text.replace('\n', "\r\n"),
    ] {
        let clean = Gate::default().any(&text).unwrap();
        assert!(is_clean(&clean) && Gate::default().any(&clean).as_ref() == Ok(&clean));
        assert!(
            clean
                .split("\n---\n")
                .all(|list| items(list).len().is_multiple_of(23))
        );
        let embedded = scenario_of(&text);
        for text in [&text, &embedded] {
            assert!(is_clean(&read("in.yaml", text).unwrap().files[0].1));
        }
    }
    let secret = printed(&text, &["kubectl get secret login -n shop -o yaml"]);
    assert!(
        is_clean(&secret) && secret.contains("password: \"\""),
        "{secret}"
    );
    assert_eq!(
        Gate::default().any(&dump("healthy.yaml")),
        Ok(dump("healthy.yaml"))
    );
}

#[test]
fn a_script_in_a_snapshot_is_not_run() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, uid: b, resourceVersion: '1'}\ndata: {script: $(kubectl create namespace oops)}";
    assert_eq!(
        printed(map, &["kubectl get -f dump -o jsonpath={.data.script}"]),
        "$(kubectl create namespace oops)"
    );
}

#[test]
fn a_name_cannot_add_to_a_command() {
    let map = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": {
        "name": "a; kubectl delete nodes --all\u{1b}", "uid": "b", "resourceVersion": "1",
        "deletionTimestamp": "2026-01-01T00:00:00Z", "finalizers": ["example.com/a"],
    }});
    let answer = why(&map.to_string(), &[], None);
    assert!(
        answer.contains("$ kubectl patch 'configmap/a; kubectl delete nodes --all '")
            && !answer.contains('\u{1b}'),
        "{answer}"
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    let healthy = dump("healthy.yaml");
    for (text, fault) in [
        (
            healthy.replacen("replicas: 2\n", "replicas: two\n", 1),
            "in.yaml:94:5: json: cannot unmarshal string",
        ),
        (
            "snapshot: a\nsteps: [sleep 1]".into(),
            "in.yaml:1:1: there is no a",
        ),
        (
            scenario_of("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}"),
            "a:3:1: this object has no metadata.uid",
        ),
        (scenario_of("a: [b"), "not valid YAML"),
        (scenario_of(""), "no object"),
    ] {
        let error = kubereel::run("in.yaml", text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(fault), "{error}");
    }
}
