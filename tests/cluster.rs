//! What cannot be recorded from a real control plane: CronJobs that fire, autoscalers with metrics, and long waits.
//! Also custom kinds: whose they are, what goes with them, and the limit on their defaults.

use kubereel::Language;
use serde_json::{Value, json};

/// Plays steps, each with what `kubectl get` must then print, and returns the steps as they ran.
fn check(steps: &[(&str, &[(&str, &str)])]) -> Vec<Value> {
    let step = |(run, expected): &(&str, &[(&str, &str)])| {
        let expect: Value = expected
            .iter()
            .map(|(get, text)| json!({ "get": get, "equals": text }))
            .collect();
        json!({ "run": run, "expect": expect })
    };
    let scenario = json!({ "images": { "endless": "runs" }, "steps": steps.iter().map(step).collect::<Value>() });
    let run = kubereel::run("test.yaml", scenario.to_string().as_bytes()).unwrap();
    let run: Value = serde_json::from_str(&run.to_json(Language::English)).unwrap();
    let played = run["steps"].as_array().unwrap().clone();
    assert_eq!(played.len(), steps.len());
    for step in played
        .iter()
        .filter(|step| !step["run"].as_str().unwrap().ends_with("# fails"))
    {
        assert!(
            step["exit"] == 0 && step["notices"] == json!([]),
            "{}: {}{}",
            step["run"],
            step["stderr"],
            step["notices"]
        );
    }
    played
}

const JOBS: &str = "jobs -o jsonpath={.items[*].metadata.name}";
const REPLICAS: &str = "deployment web -o jsonpath={.spec.replicas}";
const WEB: &str = "kubectl create deployment web --image=nginx --replicas=2 && \
                   kubectl set resources deployment web --requests=cpu=200m";
const AUTOSCALE: &str = "kubectl autoscale deployment web --min=1 --max=10 --cpu=50%";

fn cron(image: &str, spec: &str) -> String {
    format!(
        "kubectl create cronjob tick --image={image} --restart=Never --schedule='* * * * *' && \
         kubectl patch cronjob tick -p '{{\"spec\":{{{spec}}}}}'"
    )
}

// A Job is named after its minute, and the cluster starts at minute 29453760.
#[test]
fn a_cron_job_fires_each_minute_and_keeps_its_history() {
    check(&[
        (
            &cron("brief", r#""successfulJobsHistoryLimit":2"#),
            &[(JOBS, "")],
        ),
        ("sleep 65", &[(JOBS, "tick-29453761")]),
        (
            "sleep 180",
            &[
                (JOBS, "tick-29453763 tick-29453764"),
                ("pods -o jsonpath={..phase}", "Succeeded Succeeded"),
            ],
        ),
    ]);
}

#[test]
fn the_concurrency_policy_decides_what_an_overlap_does() {
    for (policy, jobs) in [
        ("Allow", "tick-29453761 tick-29453762"),
        ("Forbid", "tick-29453761"),
        ("Replace", "tick-29453762"),
    ] {
        let active = "cronjob tick -o jsonpath={.status.active[*].name}";
        check(&[
            (
                &cron("endless", &format!(r#""concurrencyPolicy":"{policy}""#)),
                &[],
            ),
            ("sleep 130", &[(JOBS, jobs), (active, jobs)]),
        ]);
    }
}

#[test]
fn only_the_latest_missed_run_is_made_up_for_and_only_within_the_deadline() {
    for (deadline, jobs) in [("null", "tick-29453763"), ("10", "")] {
        check(&[
            (
                &cron("brief", &format!(r#""startingDeadlineSeconds":{deadline}"#)),
                &[],
            ),
            ("sim stop controller-manager", &[]),
            ("sleep 200", &[(JOBS, "")]),
            ("sim start controller-manager", &[(JOBS, jobs)]),
        ]);
    }
}

#[test]
fn an_autoscaler_at_most_doubles_and_shrinks_only_after_five_minutes() {
    check(&[
        (WEB, &[]),
        (AUTOSCALE, &[]),
        ("sim load deployment/web 700m", &[(REPLICAS, "2")]),
        ("sleep 12", &[(REPLICAS, "4")]),
        ("sleep 15", &[(REPLICAS, "7")]),
        (
            "sleep 600",
            &[
                (REPLICAS, "7"),
                ("hpa web -o jsonpath={..current.averageUtilization}", "50"),
            ],
        ),
        ("sim load deployment/web 300m", &[]),
        ("sleep 270", &[(REPLICAS, "7")]),
        ("sleep 45", &[(REPLICAS, "3")]),
    ]);
}

#[test]
fn an_autoscaler_ignores_a_tenth_and_stops_at_its_maximum() {
    let limited =
        "hpa web -o jsonpath='{.status.conditions[?(@.type==\"ScalingLimited\")].reason}'";
    check(&[
        (WEB, &[]),
        (AUTOSCALE, &[]),
        ("sim load deployment/web 216m", &[]),
        ("sleep 60", &[(REPLICAS, "2")]),
        ("sim load deployment/web 240m", &[]),
        ("sleep 20", &[(REPLICAS, "3")]),
        ("sim load deployment/web 50", &[]),
        (
            "sleep 90",
            &[(REPLICAS, "10"), (limited, "TooManyReplicas")],
        ),
    ]);
}

#[test]
fn a_behavior_limits_the_rate_of_growth() {
    let policy = r#"{"spec":{"behavior":{"scaleUp":{"policies":[{"type":"Pods","value":1,"periodSeconds":60}]}}}}"#;
    check(&[
        (WEB, &[]),
        (
            &format!("{AUTOSCALE} && kubectl patch hpa web -p '{policy}'"),
            &[],
        ),
        ("sim load deployment/web 1", &[]),
        ("sleep 55", &[(REPLICAS, "3")]),
        ("sleep 60", &[(REPLICAS, "4")]),
    ]);
}

#[test]
fn pods_without_a_request_have_no_utilisation() {
    let active = "hpa web -o jsonpath='{.status.conditions[?(@.type==\"ScalingActive\")].reason}'";
    check(&[
        ("kubectl create deployment web --image=nginx", &[]),
        (AUTOSCALE, &[]),
        ("sim load deployment/web 4", &[]),
        (
            "sleep 30",
            &[(REPLICAS, "1"), (active, "FailedGetResourceMetric")],
        ),
    ]);
}

#[test]
fn a_drain_that_a_budget_blocks_for_ever_is_found_out() {
    let played = check(&[
        (
            "kubectl create deployment web --image=nginx --replicas=3",
            &[],
        ),
        (
            "kubectl create pdb web --selector=app=web --min-available=3",
            &[],
        ),
        (AUTOSCALE, &[]),
        (
            "kubectl drain worker-1 worker-2 worker-3 # fails",
            &[("pdb web -o jsonpath={.status.currentHealthy}", "3")],
        ),
    ]);
    assert_eq!(played[3]["exit"], 130);
    assert!(
        played[3]["stderr"]
            .as_str()
            .unwrap()
            .contains("would violate the pod's disruption budget")
    );
}

#[test]
fn a_drain_goes_on_as_its_budget_recovers() {
    let played = check(&[
        (
            "kubectl cordon worker-2 worker-3 && kubectl create deployment web --image=nginx --replicas=3",
            &[],
        ),
        (
            "kubectl uncordon worker-2 && kubectl create pdb web --selector=app=web --max-unavailable=1",
            &[],
        ),
        (
            "kubectl drain worker-1",
            &[(
                "pods -o jsonpath={..nodeName}",
                "worker-2 worker-2 worker-2",
            )],
        ),
    ]);
    assert_eq!(
        played[2]["stderr"]
            .as_str()
            .unwrap()
            .matches("will retry")
            .count(),
        3
    );
}

#[test]
fn a_lost_node_keeps_its_pods_for_the_default_five_minutes() {
    let nodes = "pods --sort-by=.spec.nodeName -o jsonpath={..nodeName}";
    check(&[
        (
            "kubectl cordon worker-2 worker-3 && kubectl create deployment web --image=nginx",
            &[],
        ),
        ("kubectl uncordon worker-2", &[]),
        ("sim stop node/worker-1", &[]),
        ("sleep 340", &[(nodes, "worker-1")]),
        ("sleep 20", &[(nodes, "worker-1 worker-2")]),
        (
            "kubectl taint node worker-1 node.kubernetes.io/out-of-service:NoExecute && sleep 20",
            &[(nodes, "worker-2")],
        ),
    ]);
}

fn definition(scope: &str, properties: Value) -> String {
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": properties } });
    let spec = json!({
        "group": "example.com", "scope": scope, "names": { "kind": "Site", "plural": "sites" },
        "versions": [{ "name": "v1", "served": true, "storage": true, "schema": schema }],
    });
    let definition = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": { "name": "sites.example.com" }, "spec": spec,
    });
    format!("echo '{definition}' | kubectl apply -f -")
}

const SITE: &str = r#"echo '{"apiVersion":"example.com/v1","kind":"Site","metadata":{"name":"a"}}' | kubectl apply -f -"#;

#[test]
fn a_custom_kind_belongs_to_the_run_that_defines_it() {
    for (scope, namespace) in [("Namespaced", "default"), ("Cluster", "")] {
        check(&[
            (&definition(scope, json!({})), &[]),
            (
                SITE,
                &[("site a -o jsonpath={.metadata.namespace}", namespace)],
            ),
        ]);
    }
    let played = check(&[("kubectl get sites # fails", &[])]);
    assert_eq!(
        played[0]["stderr"],
        "error: the server doesn't have a resource type \"sites\"\n"
    );
}

#[test]
fn deleting_a_definition_collects_what_its_objects_own() {
    let owner = r#"{"apiVersion":"example.com/v1","kind":"Site","name":"a","uid":"'$(kubectl get site a -o jsonpath={.metadata.uid})'"}"#;
    let page = "configmap page --ignore-not-found -o name";
    check(&[
        (&definition("Namespaced", json!({})), &[]),
        (SITE, &[]),
        ("kubectl create configmap page", &[]),
        (
            &format!(
                r#"kubectl patch configmap page -p '{{"metadata":{{"ownerReferences":[{owner}]}}}}'"#
            ),
            &[(page, "configmap/page")],
        ),
        ("kubectl delete crd sites.example.com", &[(page, "")]),
    ]);
}

#[test]
fn defaults_that_multiply_are_refused() {
    let nest = |inner| json!({ "a": { "type": "array", "default": vec![json!({}); 50], "items": { "properties": inner } } });
    let properties = (0..8).fold(json!({}), |inner, _| nest(inner));
    let played = check(&[
        (&definition("Cluster", properties), &[]),
        (&format!("{SITE} # fails"), &[("sites -o name", "")]),
    ]);
    assert!(
        played[1]["stderr"]
            .as_str()
            .unwrap()
            .contains("defaults add more than")
    );
}

#[test]
fn a_leader_that_loses_its_lease_runs_on_until_its_renew_deadline() {
    let steal = r#"kubectl patch lease -n kube-system kube-controller-manager -p '{"spec":{"holderIdentity":"other"}}'"#;
    let create_after = |seconds, name| {
        format!("sleep {seconds} && kubectl create deployment {name} --image=a && sleep 1")
    };
    let with_pods =
        |run: String, count| json!({ "run": run, "expect": [{ "get": "pods", "count": count }] });
    let steps = [
        with_pods(format!("{steal} && {}", create_after(3, "early")), 1),
        // The old leader has exited, and the Lease has yet to run out.
        with_pods(create_after(7, "late"), 1),
        with_pods("sleep 10".into(), 2),
    ];
    let scenario = json!({ "controllerManagers": 2, "steps": steps }).to_string();
    let run = kubereel::run("test.yaml", scenario.as_bytes()).unwrap();
    assert_eq!(run.failures(Language::English), [""; 0]);
}
