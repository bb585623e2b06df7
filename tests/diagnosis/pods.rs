//! Pods that have a node, and do not get Ready or do not stay so.

use super::*;

/// A Deployment `db` whose container `app` has these fields, and whose image behaves so.
fn app(fields: Value, image: Value) -> Case {
    with_pod(json!({ "containers": [container("app", fields)] }), image)
}

fn container(name: &str, mut fields: Value) -> Value {
    fields["name"] = name.into();
    fields["image"] = name.into();
    fields
}

fn with_pod(spec: Value, image: Value) -> Case {
    let labels = json!({ "app": "db" });
    let template = json!({ "metadata": { "labels": labels }, "spec": spec });
    let spec = json!({ "selector": { "matchLabels": labels }, "template": template });
    let manifest = json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": "db" }, "spec": spec });
    case(&[&apply(&manifest.to_string())]).with("images", json!({ "app": image }))
}

/// What `kubectl get` would print of that case's cluster, as a snapshot.
fn answer_from_a_dump(case: &Case, wait: &str) -> String {
    let run = case.play(&[wait, "kubectl get all,events,nodes -o yaml"]);
    let played = run.reels(Level::Story)[0].played.clone();
    survey(
        &kubereel::run(
            "dump.yaml",
            played.steps.last().unwrap().outcome.stdout.as_bytes(),
        )
        .unwrap(),
    )
}

#[test]
fn a_container_that_runs_out_of_memory() {
    let limited = app(
        json!({ "resources": { "limits": { "memory": "64Mi" } } }),
        json!({ "runsFor": 1, "exit": "OOMKilled" }),
    );
    limited.stuck(
        "deploy/db",
        &[
            "OOMKilled",
            "container app has a limit of 64Mi",
            "? kubectl logs",
            "--limits=memory=AMOUNT",
        ],
    );
    // Whether it is caught running, just killed or backing off.
    for wait in ["sleep 0", "sleep 7", "sleep 30", "sleep 100"] {
        let answer = answer_from_a_dump(&limited, wait);
        assert!(
            answer.contains("64Mi") && !answer.contains("probe"),
            "{answer}"
        );
    }
}

#[test]
fn a_liveness_probe_that_kills_a_slow_start() {
    let mut killed = app(
        json!({ "livenessProbe": { "httpGet": { "port": 80 } } }),
        json!({ "warmUp": 100 }),
    );

    killed.1.push("sleep 45".into());
    killed.stuck(
        "deploy/db",
        &[
            "fails its liveness probe, which allows it 30 s",
            "connection refused",
            "--previous",
            "startup probe",
            "startupProbe",
        ],
    );
    assert!(answer_from_a_dump(&killed, "sleep 1").contains("fails its liveness probe"));
}

#[test]
fn an_init_container_that_crashes_or_never_ends() {
    let spec = json!({ "initContainers": [container("app", json!({}))], "containers": [container("main", json!({}))] });
    with_pod(spec.clone(), json!("fails")).stuck(
        "deploy/db",
        &["its init container app last ended with exit status 1"],
    );
    with_pod(spec, json!("runs")).stuck(
        "deploy/db",
        &["waits for its init container app to end", "? kubectl logs"],
    );
}

#[test]
fn a_container_that_ends_cleanly_under_always() {
    app(json!({}), json!("succeeds"))
        .stuck("deploy/db", &["exit status 0, and restartPolicy Always"]);
}

#[test]
fn configuration_that_is_missing() {
    let variable = json!({ "name": "A", "valueFrom": { "secretKeyRef": { "name": "login", "key": "password" } } });
    let mut from_secret = app(json!({ "env": [variable] }), json!("runs"));
    from_secret.stuck(
        "deploy/db",
        &[
            "Secret login is needed",
            "? kubectl create secret generic login --from-literal=password=VALUE",
        ],
    );
    from_secret
        .1
        .push("kubectl create secret generic login --from-literal=pass=a".into());
    from_secret.stuck(
        "deploy/db",
        &["Secret login has no key password", "stringData"],
    );
    from_secret.is_clear_after(
        "deploy/db",
        &[r#"kubectl patch secret/login -p '{"stringData":{"password":"a"}}'"#],
    );

    let mounts = json!({ "volumeMounts": [{ "name": "a", "mountPath": "/a" }] });
    let spec = json!({ "containers": [container("app", mounts)], "volumes": [{ "name": "a", "configMap": { "name": "site" } }] });
    let mounted = with_pod(spec, json!("runs"));
    mounted.stuck(
        "deploy/db",
        &[
            "ConfigMap site is needed",
            "? kubectl create configmap site",
        ],
    );
    assert!(answer_from_a_dump(&mounted, "sleep 1").contains("create configmap site"));
}

#[test]
fn a_probe_on_the_wrong_port() {
    let fields = json!({ "ports": [{ "containerPort": 8080 }], "readinessProbe": { "httpGet": { "port": 80 } } });
    app(fields, json!({ "ports": [8080] })).stuck(
        "deploy/db",
        &[
            "does not pass its readiness probe",
            "port 80. The container declares: 8080",
            "$ kubectl patch deployment/db",
        ],
    );
}

#[test]
fn an_app_that_warms_up_is_never_stuck() {
    let probe = json!({ "tcpSocket": { "port": 80 }, "periodSeconds": 2, "failureThreshold": 30 });
    for field in ["readinessProbe", "startupProbe"] {
        let reel = app(json!({ field: probe }), json!({ "warmUp": 40 }))
            .play(&[])
            .reels(Level::Story)
            .remove(0);
        let uid = find(&reel.played, "deploy", "db", None).unwrap()[0].uid();
        let found: Vec<_> = (0..reel.played.trace.entries.len())
            .filter_map(|entries| diagnose(&reel.played, entries, &uid))
            .collect();
        assert!(found.iter().all(|diagnosis| !diagnosis.is_stuck));
        assert!(found.iter().any(|diagnosis| {
            diagnosis
                .text(Language::English)
                .contains("has yet to pass its")
        }));
    }
}

#[test]
fn a_job_that_a_second_container_keeps_open() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, \
               containers: [{name: work, image: a}, {name: proxy, image: endless}]}}}}";
    case(&[&apply(job)]).stuck(
        "job/once",
        &["work has ended, and proxy runs on", "initContainers"],
    );
}

#[test]
fn a_node_name_bypasses_the_scheduler() {
    case(&[&pod("p", "nodeName: worker-1, nodeSelector: {a: b}")])
        .stuck("pod/p", &["rejected by its kubelet (NodeAffinity)"]);
    case(&[
        &claim(""),
        &pod("p", &format!("nodeName: worker-1, {MOUNT}")),
    ])
    .says(
        "pvc/data",
        &["is stuck", "p bypasses the scheduler with a nodeName"],
    );
}

#[test]
fn a_disk_that_the_old_pod_holds_on_another_node() {
    let mounts = json!({ "volumeMounts": [{ "name": "a", "mountPath": "/a" }] });
    let spec = json!({ "containers": [container("app", mounts)], "volumes": [{ "name": "a", "persistentVolumeClaim": { "claimName": "data" } }] });
    let mut rolling = with_pod(spec, json!("runs"));
    rolling.1.extend([
        claim(""),
        "kubectl cordon $(kubectl get pods -o jsonpath={.items[0].spec.nodeName})".into(),
        "kubectl set image deployment/db app=b".into(),
    ]);
    rolling.stuck(
        "deploy/db",
        &[
            "a ReadWriteOnce volume is on one node at a time",
            "Recreate",
        ],
    );
}

#[test]
fn a_gate_in_the_template_is_removed_there() {
    let spec = json!({ "containers": [container("app", json!({}))], "schedulingGates": [{ "name": "example.com/wait" }] });
    with_pod(spec, json!("runs")).stuck(
        "deploy/db",
        &["scheduling gates", "$ kubectl patch deployment/db"],
    );
}

#[test]
fn an_app_that_needs_longer_than_a_step_is_under_way() {
    let slow = app(
        json!({ "readinessProbe": { "tcpSocket": { "port": 80 } } }),
        json!({ "warmUp": 150 }),
    );
    slow.under_way("deploy/db", &["has yet to pass its readiness probe"]);
}
