//! Services, and what the API server and an autoscaler call on.

use super::*;

fn service(spec: &str) -> String {
    apply(&format!(
        "{{apiVersion: v1, kind: Service, metadata: {{name: front}}, spec: {{{spec}}}}}"
    ))
}

#[test]
fn a_selector_with_a_slip_names_the_nearest_labels() {
    for selector in ["app: webb", "application: web", "app: web, tier: front"] {
        case(&[
            WEB,
            &service(&format!("ports: [{{port: 80}}], selector: {{{selector}}}")),
        ])
        .stuck(
            "svc/front",
            &[
                "matches no Pod",
                "comes nearest, with app=web.",
                "$ kubectl patch service/front",
            ],
        );
    }
    let answer = case(&[
        WEB,
        &service("ports: [{port: 80}], selector: {app: billing}"),
    ])
    .says("svc/front", &["is stuck"]);
    assert!(!answer.contains("kubectl patch"), "{answer}");
}

#[test]
fn a_target_port_that_no_pod_names() {
    let named = edit_template(
        r#"{"containers":[{"name":"nginx","ports":[{"name":"http","containerPort":80}]}]}"#,
    );
    case(&[
        WEB,
        &named,
        &service("ports: [{port: 80, targetPort: web}], selector: {app: web}"),
    ])
    .stuck("svc/front", &["targetPort web", "They name: http"]);
}

#[test]
fn a_service_of_broken_pods_leads_to_them_and_is_not_listed_beside_their_workload() {
    let broken = case(&[
        "kubectl create deployment web --image=bad",
        &service("ports: [{port: 80}], selector: {app: web}"),
    ]);
    broken.says(
        "svc/front",
        &[
            "is stuck",
            "no Pod that it selects is Ready",
            "cannot get the image bad",
        ],
    );
    assert_eq!(survey(&broken.play(&[])).matches(" is stuck").count(), 1);
}

#[test]
fn a_load_balancer_is_judged_only_in_a_snapshot() {
    let balanced = case(&[
        WEB,
        &service("type: LoadBalancer, ports: [{port: 80}], selector: {app: web}"),
        "sleep 600",
        "kubectl run late --image=a",
    ]);
    let run = balanced.play(&["kubectl get all -o yaml"]);
    assert!(
        survey(&run).contains("1 Service: whether traffic arrives"),
        "{}",
        survey(&run)
    );
    let dump = run.reels(Level::Story)[0]
        .played
        .steps
        .last()
        .unwrap()
        .outcome
        .stdout
        .clone();
    let answer = survey(&kubereel::run("dump.yaml", dump.as_bytes()).unwrap());
    assert!(
        answer.starts_with("Service front is stuck")
            && answer.contains("LoadBalancer, and no address"),
        "{answer}"
    );
}

#[test]
fn an_autoscaler_without_its_target() {
    let orphaned = case(&[
        WEB,
        "kubectl autoscale deployment web --max=3",
        "kubectl delete deployment web",
        "sleep 20",
    ]);
    orphaned.stuck("hpa/web", &["cannot scale its workload (FailedGetScale)"]);
}

#[test]
fn a_dead_api_service_holds_a_namespace() {
    let api = "{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.a.example.com}, spec: {group: a.example.com, version: v1, \
               groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {name: gone, namespace: default}}}";
    let held = case(&[
        &apply(api),
        "kubectl create namespace old",
        "kubectl delete namespace old --wait=false",
        "sleep 10",
    ]);
    held.stuck(
        "ns/old",
        &[
            "APIService v1.a.example.com is not available (ServiceNotFound)",
            "Service gone is needed",
            "$ kubectl delete apiservice",
        ],
    );
}

#[test]
fn a_webhook_whose_service_is_missing() {
    let hook = "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: policy}, webhooks: [{name: a.example.com, \
                sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: gone, namespace: default}}, \
                rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}]}";
    case(&[&apply(hook), WEB]).stuck(
        "deploy/web",
        &["the webhook a.example.com", "Service gone is needed"],
    );
}

#[test]
fn a_service_for_an_ordinal_that_is_yet_to_come_waits_for_its_stateful_set() {
    let third = service(
        "ports: [{port: 80}], selector: {app: db, statefulset.kubernetes.io/pod-name: db-2}",
    );
    case(&[&workload("StatefulSet", "bad", "replicas: 3"), &third]).says(
        "svc/front",
        &["no Pod that it selects is Ready", "until db-0 is settled"],
    );
    case(&[&workload("StatefulSet", "nginx", "replicas: 2"), &third])
        .says("svc/front", &["is stuck", "matches no Pod"]);
}
