//! Workloads that are short of their spec.

use super::*;

#[test]
fn a_stateful_set_behind_an_unready_ordinal() {
    let set = workload("StatefulSet", "nginx", "replicas: 2");
    case(&[
        &set,
        "sim unready pod/db-0",
        "kubectl scale sts db --replicas=3",
    ])
    .stuck(
        "sts/db",
        &["until db-0", "container app is not ready", "sim ready"],
    );
    let broken = [&set, "kubectl set image sts/db app=bad"];
    case(&broken).stuck(
        "sts/db",
        &[
            "until db-1",
            "image bad",
            "rollout undo statefulset/db --to-revision=1 && kubectl delete pod/db-1",
        ],
    );
    case(&[broken[0], broken[1], "kubectl set image sts/db app=nginx:2"])
        .stuck("sts/db", &["image bad", "$ kubectl delete pod/db-1"]);
    case(&["kubectl run db-1 --image=nginx", &set]).stuck("sts/db", &["Pod db-1 has the name"]);
}

#[test]
fn an_update_that_its_strategy_holds_back() {
    let partition = workload(
        "StatefulSet",
        "nginx",
        "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}",
    );
    case(&[&partition, "kubectl set image sts/db app=nginx:2"])
        .stuck("sts/db", &["partition 2, which keeps 2 Pods"]);
    for kind in ["StatefulSet", "DaemonSet"] {
        let steps = [
            workload(kind, "nginx", "updateStrategy: {type: OnDelete}"),
            format!("kubectl set image {kind}/db app=nginx:2"),
        ];
        case(&[&steps[0], &steps[1]]).stuck(&format!("{kind}/db"), &["OnDelete"]);
    }
    case(&[
        WEB,
        "kubectl rollout pause deployment/web",
        "kubectl set image deployment/web nginx=nginx:2",
    ])
    .stuck(
        "deployments.apps/web",
        &["is paused", "kubectl rollout resume deployment/web"],
    );
}

#[test]
fn a_template_that_does_not_work() {
    for (image, root) in [
        ("bad", "cannot get the image bad"),
        ("crash", "crash loop"),
        ("unready", "is not ready"),
    ] {
        case(&[
            WEB,
            &format!("kubectl set image deployment/web nginx={image}"),
        ])
        .stuck(
            "deploy/web",
            &["ReplicaSet web-", root, "$ kubectl rollout undo"],
        );
        case(&[
            &workload("DaemonSet", "nginx", ""),
            &format!("kubectl set image ds/db app={image}"),
        ])
        .stuck("ds/db", &[root]);
    }
    let twice = [
        WEB,
        "kubectl set image deployment/web nginx=bad",
        "kubectl set image deployment/web nginx=unready",
        "sleep 700",
    ];
    case(&twice).stuck(
        "deploy/web",
        &["past its progress deadline", "--to-revision=1"],
    );
}

#[test]
fn there_is_no_way_back_to_a_revision_that_never_worked() {
    for (kind, object) in [
        ("Deployment", "deploy/db"),
        ("StatefulSet", "sts/db"),
        ("DaemonSet", "ds/db"),
    ] {
        let steps = [
            &workload(kind, "bad", ""),
            &format!("kubectl set image {object} app=unready"),
            "kubectl delete pods --all",
        ];
        let answer = case(&steps).says(object, &["is stuck"]);
        assert!(!answer.contains("rollout undo"), "{answer}");
    }
}

#[test]
fn a_rollout_that_is_long_over_is_not_blamed() {
    let steps = [
        WEB,
        "kubectl set image deployment/web nginx=later",
        "sleep 3700",
    ];
    let images = json!({ "later": { "runsFor": 3600, "exit": "OOMKilled" } });
    let answer = survey(&case(&steps).with("images", images).play(&[]));
    assert!(answer.starts_with("Nothing is stuck"), "{answer}");
}

#[test]
fn pod_security_that_refuses_a_template() {
    let enforce = "kubectl label namespace default pod-security.kubernetes.io/enforce=restricted";
    let refused = case(&[enforce, WEB]);
    refused.stuck(
        "deploy/web",
        &[
            "violates PodSecurity",
            "Namespace default enforces the Pod Security level restricted",
            "enforce=LEVEL",
        ],
    );
}

#[test]
fn with_no_earlier_template_the_command_has_a_blank() {
    let first = case(&["kubectl create deployment web --image=bad"]);
    let answer = first.says(
        "deploy/web",
        &["is stuck", "? kubectl set image deployment/web bad=IMAGE"],
    );
    assert!(!answer.contains("    $ "), "{answer}");
    first.is_clear_after(
        "deploy/web",
        &["kubectl set image deployment/web bad=nginx"],
    );
}

#[test]
fn a_new_image_reaches_the_broken_pod_whatever_its_controller() {
    for (steps, object) in [
        (
            vec![workload("StatefulSet", "bad", "replicas: 2")],
            "sts/db",
        ),
        (vec![workload("ReplicaSet", "bad", "")], "rs/db"),
        (
            vec![workload(
                "DaemonSet",
                "bad",
                "updateStrategy: {type: OnDelete}",
            )],
            "ds/db",
        ),
        (
            vec![
                workload("Deployment", "bad", ""),
                "kubectl rollout pause deployment/db".into(),
            ],
            "deploy/db",
        ),
        (vec!["kubectl run db --image=bad".into()], "pod/db"),
    ] {
        let broken = Case(case(&[]).0, steps).with("nodes", json!(1));
        let set = broken
            .remedies(object)
            .into_iter()
            .find(|remedy| remedy.command.contains("=IMAGE"))
            .unwrap();
        broken.is_clear_after(
            object,
            &set.steps()
                .replace("IMAGE", "nginx")
                .lines()
                .collect::<Vec<_>>(),
        );
    }
}

#[test]
fn a_remedy_is_given_the_time_that_a_slow_rollout_takes() {
    let slow = workload("Deployment", "slow", "replicas: 3, minReadySeconds: 40");
    case(&[
        &slow,
        "sleep 45",
        "kubectl rollout pause deployment/db",
        "kubectl set image deployment/db app=nginx",
    ])
    .stuck("deploy/db", &["is paused"]);
}

#[test]
fn a_quota_that_is_full() {
    let quota = "kubectl create quota few --hard=pods=2";
    case(&[quota, WEB, "kubectl set image deployment/web nginx=nginx:2"])
        .stuck("deploy/web", &["refuses", "ResourceQuota few", "pods 2/2"]);
    case(&[
        quota,
        &workload("StatefulSet", "nginx", "replicas: 4"),
        "sleep 600",
    ])
    .stuck("sts/db", &["lacks 2 Pods", r#""pods":"4""#]);
    case(&[quota, &workload("DaemonSet", "nginx", "")]).stuck("ds/db", &["ResourceQuota few"]);
    case(&[quota, WEB, "kubectl create job once --image=a"])
        .stuck("job/once", &["ResourceQuota few"]);
    case(&["kubectl create quota cpu --hard=requests.cpu=1", WEB])
        .stuck("deploy/web", &["must specify", "AMOUNT"]);
    case(&[
        quota,
        WEB,
        "kubectl scale deployment web --replicas=3",
        "sleep 45",
        "kubectl delete quota few",
    ])
    .under_way("deploy/web", &["tries again after a backoff"]);
}

#[test]
fn a_service_account_that_is_missing() {
    case(&[WEB, "kubectl set serviceaccount deployment web robot"]).stuck(
        "deploy/web",
        &[
            "ServiceAccount robot is needed",
            "kubectl create serviceaccount robot",
        ],
    );
}

#[test]
fn a_stopped_controller_manager() {
    let stop = "sim stop controller-manager";
    let root = "runs in the controller manager, which is stopped";
    case(&[stop, WEB]).stuck("deploy/web", &["The Deployment controller", root]);
    case(&[WEB, stop, &format!("kubectl delete {FIRST_POD}")]).stuck(
        "deploy/web",
        &["lacks 1 Pod", "The ReplicaSet controller", root],
    );
    case(&[
        WEB,
        stop,
        "kubectl delete deployment web --cascade=foreground --wait=false",
    ])
    .stuck("deploy/web", &["The garbage collector", root]);
    let left = survey(&case(&[WEB, stop, "kubectl delete deployment web"]).play(&[]));
    assert!(
        left.contains("has no owner left") && left.contains(root),
        "{left}"
    );
    case(&[stop, WEB])
        .with("controllerManagers", json!(2))
        .under_way("deploy/web", &[]);
}

#[test]
fn jobs() {
    let job = |image: &str, spec: &str| {
        apply(&format!(
            "apiVersion: batch/v1\nkind: Job\nmetadata: {{name: once}}\n\
             spec: {{template: {{spec: {{restartPolicy: Never, containers: [{{name: app, image: {image}}}]}}}}, {spec}}}"
        ))
    };
    case(&[&job("a", "suspend: true")]).stuck("job/once", &["is suspended"]);
    case(&[&job("a", "parallelism: 0, completions: 1")]).stuck("job/once", &["parallelism 0"]);
    case(&[&job("bad", "")]).stuck("job/once", &["cannot get the image"]);
    case(&[&job("fail", "")]).says(
        "job/once",
        &["is under way", "backs off after 1 failure", "more than 6"],
    );
    case(&[&job("fail", "backoffLimit: 0")])
        .stuck("job/once", &["failed for good (BackoffLimitExceeded)"]);
    case(&[&job("endless", "")]).says("job/once", &["is under way", "1 active"]);
}

#[test]
fn an_operator() {
    let operator = "name: greeter\nfor: {apiVersion: example.com/v1, kind: Greeting}\nfinalizer: example.com/greet\n\
                    children: [{template: {apiVersion: v1, kind: ConfigMap, metadata: {name: $(metadata.name)}}}]";
    let definition = apply(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: greetings.example.com}\n\
         spec: {group: example.com, scope: Namespaced, names: {kind: Greeting, plural: greetings, shortNames: [hi]}, versions: \
         [{name: v1, served: true, storage: true, subresources: {status: {}}, \
         schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}",
    );
    let greeting = apply("apiVersion: example.com/v1\nkind: Greeting\nmetadata: {name: a}");
    let with = |steps: &[&str]| {
        let steps = [&[definition.as_str()], steps].concat();
        case(&steps)
            .with("operators", json!(["operator.yaml"]))
            .with("files", json!({ "operator.yaml": operator }))
    };
    with(&["kubectl create configmap a", &greeting])
        .stuck("hi/a", &["NameConflict", "ConfigMap a has the name"]);
    with(&["sim stop greeter", &greeting]).stuck(
        "greetings/a",
        &["The greeter is stopped", "sim start greeter"],
    );
    with(&[
        &greeting,
        "sim stop greeter",
        "kubectl delete hi a --wait=false",
    ])
    .stuck("hi/a", &["example.com/greet", "is stopped"]);
    with(&[
        &greeting,
        "sim stop greeter",
        "kubectl delete crd greetings.example.com --wait=false",
    ])
    .stuck(
        "crd/greetings.example.com",
        &["1 object of its kind", "Greeting a"],
    );
}
