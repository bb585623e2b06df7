//! No false all-clear: an answer tells what failed, what was not looked at, and what it does not list.

use std::fs;
use std::rc::Rc;

use expect_test::{Expect, expect};
use kubereel::Language;
use kubereel::internals::{
    DUMP_COMMAND, Level, Limit, Played, Reel, Runner, Scope, What, read, survey,
};
use serde_json::{Value, json};

const TYPO: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replica: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: nginx}]}
";

fn file(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn play(text: &str) -> Played {
    Runner::new(Rc::new(read("in.yaml", text).unwrap()))
        .unwrap()
        .finish()
}

/// The answer, or why there is no such object. It must have as many lines in Chinese.
fn why(text: &str, object: Option<&str>) -> String {
    let run = kubereel::run("in.yaml", text.as_bytes()).unwrap();
    let [english, chinese] = [Language::English, Language::Chinese]
        .map(|it| run.why(object, None, it).unwrap_or_else(|absence| absence));
    assert!(
        english.lines().count() == chinese.lines().count() && !chinese.is_ascii(),
        "{chinese}"
    );
    english
}

fn check(text: &str, object: Option<&str>, expected: Expect) {
    expected.assert_eq(&why(text, object));
}

fn stored(api_version: &str, kind: &str, name: &str) -> Value {
    let metadata =
        json!({ "name": name, "namespace": "shop", "uid": name, "resourceVersion": "1" });
    json!({ "apiVersion": api_version, "kind": kind, "metadata": metadata })
}

fn list(items: impl IntoIterator<Item = Value>) -> String {
    json!({ "apiVersion": "v1", "kind": "List", "items": items.into_iter().collect::<Value>() })
        .to_string()
}

fn replica_set(name: &str, replicas: usize) -> Value {
    let mut set = stored("apps/v1", "ReplicaSet", name);
    let pod = json!({ "containers": [{ "name": "app", "image": "app" }] });
    let template = json!({ "metadata": { "labels": { "app": name } }, "spec": pod });
    set["spec"] = json!({ "replicas": replicas, "selector": { "matchLabels": { "app": name } }, "template": template });
    set["status"] = json!({ "replicas": replicas });
    set
}

fn waiting_pod(name: &str, reason: &str, owner: Option<&str>) -> Value {
    let mut pod = stored("v1", "Pod", name);
    pod["metadata"]["creationTimestamp"] = json!("2026-01-01T00:00:00Z");
    if let Some(owner) = owner {
        pod["metadata"]["ownerReferences"] = json!([{ "apiVersion": "apps/v1", "kind": "ReplicaSet", "name": owner, "uid": owner, "controller": true }]);
    }
    pod["spec"] = json!({ "nodeName": "a", "containers": [{ "name": "app", "image": "app" }] });
    let container = json!({ "name": "app", "state": { "waiting": { "reason": reason } } });
    pod["status"] = json!({ "phase": "Pending", "containerStatuses": [container] });
    pod
}

#[test]
fn a_refusal_comes_first_with_its_place() {
    check(
        TYPO,
        None,
        expect![[r#"
        Step 1 failed: kubectl apply -f in.yaml
          ! in.yaml:5:3: unknown field "spec.replica"
          ! in.yaml:5:3: did you mean replicas?

        There are no objects to look at.
    "#]],
    );
    check(
        TYPO,
        Some("deploy/web"),
        expect![[r#"
        there is no deploy/web at the end of the run

        Step 1 failed: kubectl apply -f in.yaml
          ! in.yaml:5:3: unknown field "spec.replica"
          ! in.yaml:5:3: did you mean replicas?"#]],
    );
}

#[test]
fn a_failure_is_told_until_the_same_command_succeeds() {
    let (create, namespace) = (
        "kubectl create configmap a -n shop",
        "kubectl create namespace shop",
    );
    let answer = |steps: &[&str]| why(&json!({ "steps": steps }).to_string(), None);
    assert!(
        answer(&[create, namespace])
            .starts_with("Nothing is stuck, but an earlier command failed.\n")
    );
    assert!(answer(&[&format!("{create}; {namespace}")]).starts_with("Step 1 failed"));
    assert!(answer(&[create, namespace, create]).starts_with("Nothing is stuck.\n"));
}

#[test]
fn a_run_that_a_limit_ended_says_so_first() {
    let mut played = play("steps: [kubectl create configmap a]");
    played.exceeded = Some(Limit::Objects(7));
    let text = survey(&played, played.trace.entries.len(), Scope::Cluster).text(Language::English);
    assert!(
        text.starts_with("The run did not finish") && text.contains("limit of 7 objects"),
        "{text}"
    );
    assert!(!text.contains("Nothing is stuck"), "{text}");
}

#[test]
fn what_is_not_modelled_qualifies_the_answer_while_it_holds() {
    let pod = r#"kubectl run a --image=a --overrides='{"spec":{"containers":[{"name":"a","image":"a","envFrom":[{"secretRef":{"name":"key"}}]}]}}'"#;
    check(
        &json!({ "kubelet": "simple", "steps": [pod] }).to_string(),
        None,
        expect![[r#"
            Nothing is stuck here, but a real cluster may differ.
              Looked at 3 Nodes, 1 Pod, and whatever is being deleted.
              No container really runs: an image starts and passes its probes, unless the scenario declares otherwise.

            Not modelled:
              Secret key does not exist: a real kubelet would not start the Pod without it, but this one does
        "#]],
    );
    let mended =
        json!({ "kubelet": "simple", "steps": [pod, "kubectl create secret generic key"] });
    assert!(why(&mended.to_string(), None).starts_with("Nothing is stuck.\n"));
}

#[test]
fn what_has_no_rule_does_not_pass_for_fine() {
    let mut evicted = waiting_pod("evicted", "", None);
    evicted["status"] = json!({ "phase": "Failed", "reason": "Evicted" });
    evicted["metadata"]["ownerReferences"] = json!([{ "apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "gone", "uid": "gone", "controller": true }]);
    let dump = list([
        stored("v1", "Service", "web"),
        stored("networking.k8s.io/v1", "Ingress", "front"),
        stored("networking.k8s.io/v1", "Ingress", "back"),
        stored("example.com/v1", "Backup", "nightly"),
        replica_set("idle", 0),
        evicted,
    ]);
    let answer = why(&dump, None);
    expect![[r#"
        Nothing is stuck in what was looked at.
          Looked at 1 ReplicaSet, and whatever is being deleted.
          A Pod that is Ready counts as fine, unless it is in a restart loop. Logs are not read.

        Not looked at, since kubereel has no rule for it:
          1 Pod: what led to the phase Failed
          1 Service: whether traffic arrives, where there is no selector, no Pod or no load balancer to go by
          2 Ingresses: whether there is an address and a backend
          1 Backup: what a status means without Ready, Available or Synced

        Not in the snapshot:
          PersistentVolumeClaims, ResourceQuotas, PodDisruptionBudgets, Events, Nodes. If the cluster has any, this fetches them:
            ? kubectl get all,pvc,quota,pdb,events,nodes -o yaml -n shop
    "#]].assert_eq(answer.split("\nNotes:").next().unwrap());
    assert!(
        why(&dump, Some("svc/web")).starts_with("kubereel cannot tell whether svc/web is stuck.")
    );
}

#[test]
fn a_dump_is_told_which_kinds_it_lacks_and_how_to_get_them() {
    let dump = file("tests/dumps/lost-node.yaml");
    let played = play(&dump);
    let lacking = survey(&played, played.trace.entries.len(), Scope::Cluster)
        .caveats
        .lacking
        .unwrap();
    let kinds: Vec<&str> = lacking.kinds.iter().map(|kind| kind.name()).collect();
    assert_eq!(
        kinds,
        [
            "PersistentVolumeClaim",
            "ResourceQuota",
            "PodDisruptionBudget",
            "Event"
        ]
    );
    assert_eq!(lacking.command, format!("{DUMP_COMMAND} -n shop"));
    for object in [None, Some("sts/db"), Some("pvc/data")] {
        let answer = why(&dump, object);
        assert!(
            answer.contains(&lacking.command) && answer.contains("loaded a snapshot"),
            "{answer}"
        );
    }
}

#[test]
fn the_docs_recommend_that_command_too() {
    for page in ["docs/diagnosis.md", "docs/cli.md"] {
        assert!(file(page).contains(DUMP_COMMAND), "{page}");
    }
}

#[test]
fn a_namespace_without_objects_gets_no_all_clear() {
    let run = kubereel::run("in.yaml", file("tests/dumps/broken-pods.yaml").as_bytes()).unwrap();
    let answer = run.why(None, Some("lap"), Language::English).unwrap();
    assert!(
        answer.starts_with("There are no objects to look at in the namespace lap."),
        "{answer}"
    );
}

#[test]
fn one_crashing_pod_is_found_behind_thousands_of_idle_objects() {
    let idle = (0..5100).map(|number| replica_set(&format!("idle-{number}"), 0));
    let played = play(&list(idle.chain([waiting_pod(
        "last",
        "CrashLoopBackOff",
        None,
    )])));
    let text = survey(&played, played.trace.entries.len(), Scope::Cluster).text(Language::English);
    assert!(text.starts_with("Pod shop/last is stuck"), "{text}");
}

#[test]
fn one_crashing_pod_is_found_behind_hundreds_of_siblings_that_are_starting() {
    let starting = (0..200)
        .map(|number| waiting_pod(&format!("web-{number}"), "ContainerCreating", Some("web")));
    let dump = list(starting.chain([
        waiting_pod("last", "CrashLoopBackOff", Some("web")),
        replica_set("web", 201),
    ]));
    for object in [None, Some("rs/web")] {
        let answer = why(&dump, object);
        assert!(
            answer.starts_with("ReplicaSet shop/web is stuck") && answer.contains("Pod last is in"),
            "{answer}"
        );
    }
}

#[test]
fn what_is_not_listed_is_counted() {
    let steps: Vec<String> = (1..=50)
        .map(|number| format!("kubectl create deployment d{number} --image=bad"))
        .collect();
    let answer = why(
        &json!({ "images": { "bad": "pull-fails" }, "steps": [steps.join(" && ")] }).to_string(),
        None,
    );
    assert_eq!(answer.matches(" is stuck").count(), 20);
    assert!(
        answer.contains("30 more stuck, and not listed:\n  ! Deployment d21, "),
        "{answer}"
    );
}

#[test]
fn no_fault_or_failure_is_reported_before_its_step() {
    let reel = Reel::new(
        Rc::new(play(&file("scenarios/stuck-node.yaml"))),
        Level::Story,
    );
    let stop = reel.position_of(reel.played.steps[1].entries.start);
    let stuck_at =
        |position| survey(&reel.played, reel.entries_at(position), Scope::Cluster).stuck_count();
    assert_eq!([stuck_at(stop - 1), stuck_at(stop)], [0, 1]);

    let played = play("steps: [kubectl create configmap a, kubectl create configmap a]");
    let failures_after = |step: usize| {
        survey(&played, played.steps[step].entries.end, Scope::Cluster)
            .caveats
            .failures
    };
    assert_eq!([failures_after(0).len(), failures_after(1).len()], [0, 1]);
}

#[test]
fn a_deletion_leads_back_to_the_command_that_asked_for_it_and_not_to_a_restart() {
    for (lesson, command) in [
        ("leader-election", "kubectl set image"),
        ("owner-same-name", "kubectl replace --force"),
        ("operator-finalizer", "kubectl delete gateway"),
        // Here the fault is the cause.
        ("stuck-node", "sim stop node"),
    ] {
        let reel = Reel::new(
            Rc::new(play(&file(&format!("scenarios/{lesson}.yaml")))),
            Level::Everything,
        );
        let changes = &reel.played.trace.changes;
        let deletion = changes
            .iter()
            .find(|it| it.object.kind.name() == "Pod" && it.object.is_terminating())
            .unwrap();
        let root = reel
            .causes(reel.messages[reel.position_of(deletion.entry)])
            .last()
            .unwrap();
        let label = reel.label(Language::English, root);
        assert!(
            matches!(reel.entry(root).what, What::Command(_)) && label.starts_with(command),
            "{lesson}: {label}"
        );
    }
}
