//! The arrows show the requests that the real clients send.

use expect_test::{Expect, expect};
use kubereel::Language;
use kubereel::internals::{Actor, Level, What};
use serde_json::json;

/// The labels of one actor's requests, without those for Events.
fn check(steps: &[&str], actor: Actor, expected: Expect) {
    let run = kubereel::run(
        "test.yaml",
        json!({ "steps": steps }).to_string().as_bytes(),
    )
    .unwrap();
    let reel = &run.reels(Level::Everything)[0];
    let mut labels = String::new();
    for message in reel.messages.iter().filter(|message| !message.is_reply) {
        let entry = &reel.played.trace.entries[message.entry];
        if let What::Request(request) = &entry.what
            && entry.actor == actor
            && request.key.kind.name() != "Event"
        {
            labels += &format!(
                "{} {}\n",
                request.code,
                reel.label(Language::English, *message)
            );
        }
    }
    expected.assert_eq(&labels);
}

#[test]
fn scale_patches_unless_it_has_a_precondition() {
    check(
        &[
            "kubectl create deployment web --image=a",
            "kubectl scale deployment web --replicas=2",
            "kubectl scale deployment web --replicas=3 --current-replicas=2",
            "kubectl scale deployment web --replicas=4 --current-replicas=2",
            "kubectl scale serviceaccount default --replicas=2",
        ],
        Actor::Kubectl,
        expect![[r#"
            201 POST Deployment web
            200 GET Deployment web
            200 PATCH Deployment web/scale: 1 → 2
            200 GET Deployment web
            200 GET Deployment web/scale
            200 PUT Deployment web/scale: 2 → 3
            200 GET Deployment web
            200 GET Deployment web/scale
            200 GET ServiceAccount default
            404 PATCH ServiceAccount default/scale
        "#]],
    );
}

#[test]
fn the_autoscaler_puts_the_scale() {
    check(
        &[
            "kubectl create deployment web --image=a",
            "kubectl autoscale deployment web --min=2 --max=3",
            "sleep 20",
        ],
        Actor::Autoscaler,
        expect![[r#"
            200 GET Deployment web/scale
            200 PUT Deployment web/scale: 1 → 2
            200 PUT HPA web: new status
        "#]],
    );
}

#[test]
fn a_namespace_is_emptied_a_kind_at_a_time() {
    check(
        &[
            "kubectl create namespace shop",
            "kubectl run a --image=a -n shop; kubectl run b --image=a -n shop; kubectl create configmap c -n shop",
            "kubectl delete namespace shop",
        ],
        Actor::Namespace,
        expect![[r#"
            200 LIST Pod
            200 DELETECOLLECTION pods: 2 Terminating
            200 LIST Pod
            200 PUT Namespace shop: new status
            200 LIST Pod
            200 LIST ConfigMap
            200 LIST ServiceAccount
            200 DELETECOLLECTION configmaps
            200 DELETECOLLECTION serviceaccounts
            200 LIST ConfigMap
            200 LIST ServiceAccount
            200 PUT Namespace shop: new status
            200 PUT Namespace shop: − finalizer, gone
        "#]],
    );
}

#[test]
fn a_pod_on_a_lost_node_has_its_status_patched() {
    let pod = r#"kubectl run a --image=a --overrides='{"spec":{"nodeName":"worker-1"}}'"#;
    check(
        &[pod, "kubectl taint node worker-1 gone:NoExecute"],
        Actor::TaintEviction,
        expect![[r#"
        200 GET Pod a
        200 PATCH Pod a: new status
        200 DELETE Pod a
    "#]],
    );
    check(
        &[pod, "kubectl delete node worker-1", "sleep 70"],
        Actor::PodCollector,
        expect![[r#"
        200 PATCH Pod a: Failed
        200 DELETE Pod a
    "#]],
    );
}
