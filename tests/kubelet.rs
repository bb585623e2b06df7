//! What the recordings of real kubelets cannot hold: logs, the steps of a manifest, the story, and what a Pod costs.

use expect_test::expect;
use kubereel::internals::{KubeletMode, Level, run_with};
use kubereel::{Language, Run};
use serde_json::{Value, json};

fn pod(fields: Value) -> String {
    let mut container = fields;
    container["name"] = "app".into();
    container["image"] = "app:1".into();
    json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "name": "web" }, "spec": { "containers": [container] } }).to_string()
}

fn scenario(fields: Value, image: Value, steps: &[&str]) -> String {
    let steps = [&["kubectl apply -f pod.json"], steps].concat();
    json!({ "images": { "app:1": image }, "files": { "pod.json": pod(fields) }, "steps": steps })
        .to_string()
}

fn play(text: &str) -> Run {
    kubereel::run("test.yaml", text.as_bytes()).unwrap()
}

fn steps(run: &Run) -> Vec<Value> {
    let mut run: Value = serde_json::from_str(&run.to_json(Language::English)).unwrap();
    serde_json::from_value(run["steps"].take()).unwrap()
}

fn last_output(run: &Run) -> String {
    let last = steps(run).pop().unwrap();
    format!(
        "{}{}",
        last["stdout"].as_str().unwrap(),
        last["stderr"].as_str().unwrap()
    )
}

#[test]
fn logs_are_those_that_the_image_declares() {
    let image = json!({ "runsFor": 30, "exit": 1, "logs": ["starting", "listening"], "logsAtExit": "panic" });
    let output =
        |commands: &[&str]| last_output(&play(&scenario(json!({}), image.clone(), commands)));
    assert_eq!(output(&["kubectl logs web"]), "starting\nlistening\n");
    assert_eq!(
        output(&["sleep 40", "kubectl logs web --tail=1"]),
        "listening\n"
    );
    assert_eq!(
        output(&["sleep 40", "kubectl logs web --previous"]),
        "starting\nlistening\npanic\n"
    );
    assert!(
        output(&["kubectl logs web --previous"])
            .contains("previous terminated container \"app\" in pod \"web\" not found")
    );
}

#[test]
fn a_step_waits_for_a_pod_on_its_way_unless_the_kubelet_is_simple() {
    let probe =
        json!({ "readinessProbe": { "tcpSocket": { "port": 80 }, "initialDelaySeconds": 20 } });
    let text = scenario(probe, json!("runs"), &["kubectl get pod web --no-headers"]);
    let age = |kubelet| {
        let printed = last_output(&run_with("test.yaml", text.as_bytes(), Some(kubelet)).unwrap());
        assert!(printed.contains("1/1"), "{printed}");
        printed
            .split_whitespace()
            .last()
            .unwrap()
            .trim_end_matches('s')
            .parse::<u32>()
            .unwrap()
    };
    assert!((20..35).contains(&age(KubeletMode::Full)));
    assert_eq!(age(KubeletMode::Simple), 2);
}

#[test]
fn probes_that_change_nothing_leave_no_entries() {
    let probe = json!({ "httpGet": { "port": 80 }, "periodSeconds": 1 });
    let entries = |sleep| {
        let text = scenario(
            json!({ "readinessProbe": probe, "livenessProbe": probe }),
            json!("runs"),
            &[sleep],
        );
        play(&text).reels(Level::Story)[0]
            .played
            .trace
            .entries
            .len()
    };
    assert_eq!(entries("sleep 1"), entries("sleep 3600"));
}

#[test]
fn a_longer_crash_loop_is_no_longer_a_story() {
    let restarts_and_rows = |sleep| {
        let count = "kubectl get pod web -o jsonpath={.status.containerStatuses[0].restartCount}";
        let run = play(&scenario(json!({}), json!("crashes"), &[sleep, count]));
        (
            last_output(&run).parse::<u32>().unwrap(),
            run.reels(Level::Story)[0].messages.len(),
        )
    };
    let (hour, day) = (
        restarts_and_rows("sleep 3600"),
        restarts_and_rows("sleep 86400"),
    );
    assert!(hour.0 > 12 && day.0 > 250, "{hour:?} {day:?}");
    assert_eq!(hour.1, day.1);
}

#[test]
fn a_plain_manifest_gets_its_configuration_from_steps_that_can_be_removed() {
    let variable = json!({ "name": "A", "valueFrom": { "secretKeyRef": { "name": "login", "key": "password" } } });
    let sources = json!([{ "configMapRef": { "name": "settings" } }, { "configMapRef": { "name": "extra", "optional": true } }]);
    let fields = json!({ "env": [variable], "envFrom": sources });
    let run = play(&pod(fields.clone()));
    let commands: Vec<Value> = steps(&run).iter().map(|step| step["run"].clone()).collect();
    expect![[r#"["kubectl create configmap settings -n default","kubectl create secret generic login -n default --from-literal=password=","kubectl apply -f test.yaml"]"#]].assert_eq(&Value::from(commands).to_string());
    assert!(
        run.why(None, None, Language::English)
            .unwrap()
            .starts_with("Nothing is stuck")
    );
    assert!(
        last_output(&play(&scenario(
            fields,
            json!("runs"),
            &["kubectl get pods"]
        )))
        .contains("CreateContainerConfigError")
    );
}

#[test]
fn a_fault_in_an_image_is_named_with_its_place() {
    for (image, fault) in [
        ("{warmup: 3}", "warmUp"),
        ("{runsFor: -1}", "images.a.runsFor"),
        ("{exit: oom}", "images.a.exit"),
    ] {
        let error = kubereel::run(
            "test.yaml",
            format!("images:\n  a: {image}\nsteps: [sleep 1]").as_bytes(),
        )
        .err()
        .unwrap()
        .to_string();
        assert!(
            error.starts_with("test.yaml:2:") && error.contains(fault),
            "{error}"
        );
    }
}
