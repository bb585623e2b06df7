//! Steps that act on what was loaded.

use super::*;

#[test]
fn controllers_that_look_at_everything_make_nothing_up_whichever_kinds_are_left_out() {
    for name in [
        "healthy.yaml",
        "workloads.yaml",
        "broken-pods.yaml",
        "stuck-rollout.yaml",
    ] {
        let all = items(&dump(name));
        let mut kinds: Vec<&Value> = all.iter().map(|item| &item["kind"]).collect();
        kinds.dedup();
        for kind in kinds {
            for keeps in [true, false] {
                // Without its quota, nothing here can know that a Pod would be refused again.
                let is_kept = |item: &&Value| {
                    (item["kind"] == *kind) == keeps || item["kind"] == "ResourceQuota"
                };
                let run = play(
                    &list(all.iter().filter(is_kept).cloned().collect()),
                    &[RESTART[0], RESTART[1], "sleep 100"],
                );
                assert_eq!(
                    births_and_deaths(&run),
                    [""; 0],
                    "{name}, {} {kind}",
                    if keeps { "only" } else { "without" }
                );
            }
        }
    }
}

#[test]
fn steps_act_on_what_was_loaded() {
    let everything = dump("workloads.yaml");
    let get_all = only(
        "workloads.yaml",
        &[
            "Pod",
            "Service",
            "DaemonSet",
            "Deployment",
            "ReplicaSet",
            "StatefulSet",
            "Job",
        ],
    );
    let replaced = ["ADDED Pod", "DELETED Pod"];
    for (command, outcome) in [
        (
            "delete deployment web",
            &[
                "DELETED Deployment",
                "DELETED Pod",
                "DELETED Pod",
                "DELETED ReplicaSet",
            ][..],
        ),
        ("delete pod db-0", &replaced),
        (
            "delete $(kubectl get pods -n shop -l app=agent -o name | head -1)",
            &replaced,
        ),
        ("scale deployment web --replicas=3", &["ADDED Pod"]),
        ("delete job report", &["DELETED Job", "DELETED Pod"]),
    ] {
        for text in [&everything, &get_all] {
            assert_eq!(
                births_and_deaths(&play(text, &[&format!("kubectl {command} -n shop")])),
                outcome,
                "{command}"
            );
        }
    }
    let ready = "kubectl get sts db -n shop -o jsonpath={.status.readyReplicas}";
    assert_eq!(
        printed(&get_all, &["kubectl delete pod db-0 -n shop", ready]),
        "2"
    );
    let used = "kubectl get quota all -n shop -o jsonpath={.status.used.pods}";
    assert_eq!(
        printed(
            &only("workloads.yaml", &["ResourceQuota"]),
            &["kubectl run a --image=a -n shop", used]
        ),
        "8"
    );
}

#[test]
fn a_workload_without_its_dependents_says_that_it_is_left_alone() {
    for command in [
        "kubectl scale deployment web -n shop --replicas=3",
        "kubectl delete deployment web -n shop",
    ] {
        let run = play(
            &only("healthy.yaml", &["Deployment"]),
            &["sleep 0", command],
        );
        assert!(
            steps_of(&run)[1]["notices"]
                .to_string()
                .contains("lacks some dependents of Deployment web")
        );
        assert!(
            births_and_deaths(&run)
                .iter()
                .all(|line| line == "DELETED Deployment")
        );
    }
}

#[test]
fn a_broken_pod_is_not_healed_and_nor_is_its_replacement() {
    let text = dump("broken-pods.yaml");
    let steps = [
        "kubectl delete pods -n lab -l app=crash",
        "kubectl label pods --all -n lab a=b",
        "kubectl get pods -n lab",
    ];
    let pods = printed(&text, &steps);
    assert_eq!(
        ["CrashLoopBackOff", "ImagePullBackOff", "Pending"]
            .map(|state| pods.matches(state).count()),
        [2, 1, 1],
        "{pods}"
    );
}
