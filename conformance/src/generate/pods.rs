//! Scenarios for real kubelets: workloads whose Pods have probes, init containers, hooks and configuration.
//!
//! Only output is compared, so each step looks once, well clear of any change, and at nothing that a back-off decides.

use serde_json::{Value, json};

use super::Dice;

const KINDS: [&str; 5] = ["Pod", "Deployment", "StatefulSet", "DaemonSet", "Job"];
const IMAGES: &str = "  warm:1: {warmUp: 5}\n  cold:1: {warmUp: 3600}\n  deaf:1: {ports: [9090]}\n  big:1: {pull: 2}\n  \
                      absent:1: pull-fails\n  brief:1: {runsFor: 3}\n  faulty:1: {runsFor: 2, exit: 3}\n";
const LOOK: &str = "kubectl get pods -o 'custom-columns=APP:.metadata.labels.app,PHASE:.status.phase,\
                    READY:.status.containerStatuses[*].ready,STARTED:.status.containerStatuses[*].started' --no-headers | sort \
                    && kubectl get endpointslices -l kubernetes.io/service-name=front \
                    -o 'custom-columns=READY:.endpoints[*].conditions.ready' --no-headers";

/// The text of a scenario file.
pub fn pod_scenario(seed: u64) -> String {
    let dice = &mut Dice(seed);
    let mut items: Vec<Value> = ["a", "b", "c", "d"]
        .iter()
        .map(|name| workload(dice, name))
        .collect();
    let service = json!({ "selector": { "app": "a" }, "ports": [{ "port": 8080 }] });
    items.push(json!({ "apiVersion": "v1", "kind": "Service", "metadata": { "name": "front" }, "spec": service }));
    let list = json!({ "apiVersion": "v1", "kind": "List", "items": items });
    let key = dice.pick(&["mode", "mode", "other"]);
    format!(
        "title: Generated from seed {seed}\nnodes: 1\nimages:\n{IMAGES}files:\n  app.yaml: |\n    {list}\nsteps:\n  \
         - run: |-\n      kubectl apply -f app.yaml && sleep 30 && {LOOK}\n  \
         - run: |-\n      kubectl create configmap settings --from-literal={key}=on && sleep 60 && {LOOK}\n"
    )
}

fn workload(dice: &mut Dice, name: &str) -> Value {
    let kind = dice.pick(&KINDS);
    let labels = json!({ "app": name });
    let pod = pod_spec(dice, kind == "Job" || kind == "Pod");
    let template = json!({ "metadata": { "labels": labels }, "spec": pod });
    let (version, spec) = match kind {
        "Pod" => ("v1", pod),
        "Job" => (
            "batch/v1",
            json!({ "backoffLimit": 0, "template": template }),
        ),
        _ => (
            "apps/v1",
            json!({ "selector": { "matchLabels": labels }, "template": template }),
        ),
    };
    json!({ "apiVersion": version, "kind": kind, "metadata": { "name": name, "labels": labels }, "spec": spec })
}

/// A Pod that runs once may fail or be killed. One that is restarted would be caught at a chance moment of its loop.
fn pod_spec(dice: &mut Dice, runs_once: bool) -> Value {
    let mut images = vec!["warm:1", "warm:1", "cold:1", "deaf:1", "big:1", "absent:1"];
    let mut probes = vec!["readinessProbe"];
    let mut spec = json!({ "terminationGracePeriodSeconds": 3 });
    if runs_once {
        spec["restartPolicy"] = "Never".into();
        images.extend(["brief:1", "faulty:1"]);
        probes.extend(["startupProbe", "livenessProbe"]);
    }
    let mut app = json!({ "name": "app", "image": dice.pick(&images) });
    if dice.chance(70) {
        let mut probe = dice.pick(&[
            json!({ "httpGet": { "port": 8080 } }),
            json!({ "tcpSocket": { "port": 8080 } }),
            json!({ "exec": { "command": ["true"] } }),
        ]);
        probe["periodSeconds"] = 2.into();
        probe["failureThreshold"] = 6.into();
        app[dice.pick(&probes)] = probe;
    }
    if dice.chance(20) {
        app["lifecycle"] =
            json!({ dice.pick(&["postStart", "preStop"]): { "sleep": { "seconds": 2 } } });
    }
    let source = json!({ "name": "settings", "optional": dice.chance(25) });
    match dice.below(6) {
        0 => app["envFrom"] = json!([{ "configMapRef": source }]),
        1 => {
            app["env"] = json!([{ "name": "MODE", "valueFrom": { "configMapKeyRef": { "name": "settings", "key": "mode" } } }])
        }
        2 => {
            spec["volumes"] = json!([{ "name": "settings", "configMap": source }]);
            app["volumeMounts"] = json!([{ "name": "settings", "mountPath": "/settings" }]);
        }
        _ => {}
    }
    let mut first = Vec::new();
    if dice.chance(25) {
        first.push(json!({ "name": "proxy", "image": "proxy:1", "restartPolicy": "Always" }));
    }
    if dice.chance(35) {
        first.push(
            json!({ "name": "prepare", "image": dice.pick(&["brief:1", "brief:1", "faulty:1"]) }),
        );
    }
    spec["initContainers"] = first.into();
    spec["containers"] = json!([app]);
    spec
}
