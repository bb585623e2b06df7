//! Holds the verdicts against what then happens: what is stuck stays, and what is under way ends.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::{Played, Runner, Scope, diagnose, read, survey};
use kubereel_conformance::generate::{Mode, scenario};

fn play(text: &str) -> Played {
    Runner::new(Rc::new(read("test.yaml", text).unwrap()))
        .unwrap()
        .finish()
}

#[test]
fn nothing_is_stuck_at_any_moment_of_a_run_that_goes_well() {
    let played = play(
        r#"
files:
  db.yaml: |
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, selector: {matchLabels: {app: db}},
     template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: a}]}},
     persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Delete},
     volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
  agent.yaml: |
    {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {selector: {matchLabels: {app: agent}},
     template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: app, image: a}]}}}}
steps:
  - kubectl create deployment web --image=a --replicas=4 && kubectl apply -f db.yaml -f agent.yaml
  - kubectl create job once --image=a && kubectl create pdb web --selector=app=web --max-unavailable=1
  - kubectl set image deployment/web a=b && kubectl set image statefulset/db daemonset/agent app=b
  - kubectl drain worker-1 --ignore-daemonsets --force && kubectl uncordon worker-1
  - kubectl scale statefulset db --replicas=1
  - kubectl delete statefulset db
  - kubectl apply -f db.yaml
  - kubectl delete statefulset,deployment,daemonset --all --cascade=foreground
  - kubectl create namespace shop && kubectl apply -n shop -f db.yaml
  - kubectl delete namespace shop
"#,
    );
    assert!(played.steps.iter().all(|step| step.outcome.exit == 0));
    let mut under_way = 0;
    for (changes, change) in played.trace.changes.iter().enumerate() {
        let entries = change.entry + 1;
        let found = survey(&played, entries, Scope::Cluster).diagnoses;
        let lasting = found
            .iter()
            .filter(|diagnosis| diagnosis.is_stuck || diagnosis.is_undated);
        let stuck: Vec<String> = lasting
            .map(|diagnosis| diagnosis.text(Language::English))
            .collect();
        assert!(
            stuck.is_empty(),
            "after change {changes}, to {}:\n{}",
            change.object.key(),
            stuck.join("\n")
        );
        under_way += usize::from(diagnose(&played, entries, &change.object.uid()).is_some());
    }
    assert!(under_way > 100, "{under_way}");
}

/// A faulty scenario ends with its faults mended and twenty minutes to recover.
#[test]
fn nothing_is_under_way_in_a_cluster_that_has_come_to_rest() {
    for seed in 0..60 {
        let text = scenario(seed, Mode::Faulty);
        let answer = kubereel::run("test.yaml", text.as_bytes())
            .unwrap()
            .why(None, None, Language::English)
            .unwrap();
        // A claim that no Pod uses waits for one by design.
        let unfinished = answer
            .split("\n\n")
            .find(|it| it.contains(" is under way") && !it.starts_with("PersistentVolumeClaim"));
        assert_eq!(unfinished, None, "seed {seed}:\n{text}");
    }
}
