//! Pods that fit nowhere, drains, and lost nodes.

use super::*;

#[test]
fn no_room_on_a_node() {
    let big = format!("{WEB} && kubectl set resources deployment web --requests=cpu=10");
    case(&[&big, "kubectl scale deployment web --replicas=4"]).stuck(
        "deploy/web",
        &["Insufficient cpu", "--replicas=3", "cpu=AMOUNT"],
    );
    case(&[
        &big,
        "kubectl scale deployment web --replicas=3",
        "kubectl set image deployment/web nginx=nginx:2",
    ])
    .stuck("deploy/web", &["Insufficient cpu", "maxUnavailable"]);
}

#[test]
fn nodes_that_turn_a_pod_away() {
    let one = |steps: &[&str]| case(steps).with("nodes", json!(1));
    one(&["kubectl cordon worker-1", WEB])
        .stuck("deploy/web", &["worker-1 would suit it, but is cordoned"]);
    one(&["kubectl taint node worker-1 gpu=yes:NoSchedule", WEB])
        .stuck("deploy/web", &["taint", "gpu:NoSchedule-"]);
    case(&[WEB, &edit_template(r#"{"nodeSelector":{"disk":"ssd"}}"#)])
        .stuck("deploy/web", &["affinity/selector", "disk=ssd"]);
    let terms =
        "nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]";
    let affinity = format!(
        "affinity: {{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: {{{terms}}}}}}}"
    );
    case(&[&pod("a", &affinity)]).stuck("pod/a", &["zone=a"]);
    case(&[&pod("a", "schedulingGates: [{name: example.com/queue}]")])
        .stuck("pod/a", &["example.com/queue"]);
    case(&[&pod("a", "schedulerName: other")]).stuck("pod/a", &["the scheduler other"]);
}

#[test]
fn a_budget_that_refuses_a_drain() {
    let drain = "kubectl drain worker-1 --timeout=6s";
    for bound in ["--min-available=3", "--max-unavailable=0"] {
        let budget = format!("kubectl create pdb web --selector=app=web {bound}");
        let steps = [
            "kubectl create deployment web --image=nginx --replicas=3",
            &budget,
            drain,
        ];
        case(&steps).stuck(
            "node/worker-1",
            &[
                "cordoned",
                "Pod web-",
                "3 healthy, 3 required",
                "kubectl drain worker-1",
            ],
        );
        case(&steps).says("pdb/web", &["is stuck", "allows no eviction"]);
    }
    let budget = "kubectl create pdb db --selector=app=db --min-available=1";
    let node = "kubectl drain $(kubectl get pod db-0 -o jsonpath={.spec.nodeName}) --timeout=6s";
    let steps = [
        &workload("StatefulSet", "nginx", "replicas: 2"),
        budget,
        "sim unready pod/db-1",
        node,
    ];
    case(&steps).says(
        "pdb/db",
        &[
            "is stuck",
            "1 healthy, 1 required",
            "Pod db-1",
            "sim ready pod/db-1",
        ],
    );
}

#[test]
fn a_lost_node() {
    let lose = "kubectl run a --image=nginx --overrides='{\"spec\":{\"nodeName\":\"worker-1\"}}'";
    let steps = [
        lose,
        "sim stop node/worker-1",
        "kubectl delete pod a --wait=false",
        "sleep 60",
    ];
    case(&steps[..3]).stuck(
        "pod/a",
        &[
            "until its kubelet confirms",
            "has not noticed yet",
            "sim start node/worker-1",
        ],
    );
    case(&steps).stuck(
        "pod/a",
        &["Node worker-1 is not Ready", "out-of-service", "--force"],
    );
    case(&[
        "kubectl create deployment web --image=nginx --replicas=3",
        steps[1],
        steps[3],
    ])
    .stuck("deploy/web", &["2 of 3", "Node worker-1 is not Ready"]);
}

#[test]
fn a_taint_that_a_controller_puts_back_is_not_to_be_removed() {
    let pressure = r#"kubectl patch node worker-1 --subresource=status -p '{"status":{"conditions":[{"type":"DiskPressure","status":"True"}]}}'"#;
    let answer = case(&[pressure, WEB]).with("nodes", json!(1)).says(
        "deploy/web",
        &[
            "is stuck",
            "disk-pressure",
            "? kubectl describe node/worker-1",
        ],
    );
    assert!(!answer.contains("kubectl taint"), "{answer}");
}

#[test]
fn a_pod_whose_room_was_taken_by_preemption() {
    let urgent = apply(
        "{apiVersion: v1, kind: Pod, metadata: {name: urgent}, spec: {priorityClassName: high, containers: [{name: a, image: a, resources: {requests: {cpu: 10}}}]}}",
    );
    let steps = [
        "kubectl create priorityclass high --value=1000",
        "kubectl create deployment web --image=nginx",
        "kubectl set resources deployment/web --requests=cpu=10",
        &urgent,
    ];
    case(&steps).with("nodes", json!(1)).says(
        "deploy/web",
        &[
            "is stuck",
            "Insufficient cpu",
            "Pod urgent has the room: with priority 1000, it preempted web-",
        ],
    );
}
