//! The output of `kubectl get` as a snapshot. `tests/dumps` holds such output from Kubernetes 1.34.3,
//! except `no-room-without-nodes.yaml`, which is from the simulated cluster.

mod safety;
mod steps;

use std::fs;
use std::rc::Rc;

use kubereel::internals::graph::Graph;
use kubereel::internals::{
    Gate, Level, Reel, Runner, Scope, read, read_world, survey, write_world,
};
use kubereel::{Language, Run};
use serde_json::{Value, json};

const DUMPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dumps");
const RESTART: [&str; 2] = [
    "sim stop controller-manager",
    "sim start controller-manager",
];
/// In `workloads.yaml`, plain and in base64.
const PASSWORD: [&str; 2] = ["made-up-for-a-test", "bWFkZS11cC1mb3ItYS10ZXN0"];

fn dump(name: &str) -> String {
    fs::read_to_string(format!("{DUMPS}/{name}")).unwrap()
}

fn items(text: &str) -> Vec<Value> {
    serde_yaml::from_str::<Value>(text).unwrap()["items"]
        .as_array()
        .unwrap()
        .clone()
}

fn list(items: Vec<Value>) -> String {
    json!({ "apiVersion": "v1", "kind": "List", "items": items }).to_string()
}

/// As if only these kinds had been asked for.
fn only(name: &str, kinds: &[&str]) -> String {
    list(
        items(&dump(name))
            .into_iter()
            .filter(|item| kinds.contains(&item["kind"].as_str().unwrap()))
            .collect(),
    )
}

/// A scenario that only loads the snapshot, as the file `a`.
fn scenario_of(snapshot: &str) -> String {
    json!({ "snapshot": "a", "files": { "a": snapshot }, "steps": ["sleep 1"] }).to_string()
}

fn play(snapshot: &str, steps: &[&str]) -> Run {
    let steps: Value = steps
        .iter()
        .map(|run| json!({ "run": run, "expect": [{ "exit": 0 }] }))
        .collect();
    let scenario = json!({ "snapshot": "dump", "files": { "dump": snapshot }, "steps": steps });
    let run = kubereel::run("test.yaml", scenario.to_string().as_bytes()).unwrap();
    assert_eq!(
        run.failures(Language::English),
        [""; 0],
        "{}",
        run.transcript(Language::English)
    );
    run
}

fn steps_of(run: &Run) -> Vec<Value> {
    serde_json::from_str::<Value>(&run.to_json(Language::English)).unwrap()["steps"]
        .as_array()
        .unwrap()
        .clone()
}

/// Sorted, as `ADDED Pod`, `DELETED Pod`. Events and modifications are left out.
fn births_and_deaths(run: &Run) -> Vec<String> {
    let writes = steps_of(run)
        .into_iter()
        .flat_map(|step| step["writes"].as_array().unwrap().clone());
    let writes =
        writes.filter(|write| write["type"] != "MODIFIED" && write["object"]["kind"] != "Event");
    let mut lines: Vec<_> = writes
        .map(|it| format!("{} {}", it["type"], it["object"]["kind"]).replace('"', ""))
        .collect();
    lines.sort();
    lines
}

fn printed(snapshot: &str, steps: &[&str]) -> String {
    steps_of(&play(snapshot, steps)).last().unwrap()["stdout"]
        .as_str()
        .unwrap()
        .into()
}

fn why(snapshot: &str, steps: &[&str], object: Option<&str>) -> String {
    let steps = [&["sleep 0"], steps].concat();
    play(snapshot, &steps)
        .why(object, None, Language::English)
        .unwrap_or_else(|absence| absence)
}

#[test]
fn every_dump_lies_still() {
    for name in fs::read_dir(DUMPS)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
    {
        let text = dump(&name);
        let bare = steps_of(&kubereel::run(&name, text.as_bytes()).unwrap());
        assert!(
            bare.len() == 1 && bare[0]["exit"] == 0 && bare[0]["writes"] == json!([]),
            "{name}: {}",
            bare[0]
        );
        assert!(
            bare[0]["notices"][0]["message"]
                .as_str()
                .unwrap()
                .starts_with("loaded a snapshot of")
        );
        assert_eq!(
            steps_of(&play(&text, &["sleep 3600"]))[0]["writes"],
            json!([]),
            "{name}"
        );
    }
}

#[test]
fn identity_status_and_age_are_kept() {
    let text = dump("stuck-foreground-deletion.yaml");
    let again = printed(
        &text,
        &["kubectl get deployments,replicasets,pods -n shop -o yaml"],
    );
    assert_eq!(again, text.replace("lastProbeTime: null\n      ", ""));

    // Before the engine's own first day.
    let old = text.replace("2026-12-25", "2019-03-01");
    assert!(
        printed(&old, &["kubectl get deployment web -n shop"])
            .trim_end()
            .ends_with(" 12s")
    );
    let newer = printed(
        &old,
        &[
            "kubectl create configmap a -o 'jsonpath={.metadata.creationTimestamp} {.metadata.resourceVersion}'",
        ],
    );
    let (created, version) = newer.split_once(' ').unwrap();
    assert!(
        created == "2019-03-01T09:15:27Z" && version.parse::<u32>().unwrap() > 356,
        "{newer}"
    );
}

#[test]
fn each_stuck_dump_names_its_root_and_every_command_clears_it() {
    for (name, object, root) in [
        (
            "stuck-foreground-deletion.yaml",
            "deploy/web",
            "Pod web-5d755b7b55-q58vj is being deleted, but still has the finalizer example.com/flush-logs",
        ),
        (
            "stuck-rollout.yaml",
            "deploy/web",
            "ResourceQuota pods has no room",
        ),
        (
            "stuck-namespace.yaml",
            "ns/old",
            "Policy backup is being deleted",
        ),
        ("lost-node.yaml", "sts/db", "Node worker-3 is not Ready"),
        (
            "broken-pods.yaml",
            "deploy/pull",
            "cannot get the image app:bad",
        ),
        (
            "broken-pods.yaml",
            "deploy/nobody",
            "ServiceAccount ghost is needed",
        ),
        ("broken-pods.yaml", "pod/big", "3 Insufficient cpu"),
    ] {
        let text = dump(name);
        let answer = why(&text, &[], Some(object));
        assert!(
            answer.contains(root) && why(&text, &[], None).contains(root),
            "{answer}"
        );
        assert_eq!(
            why(
                &text,
                &["kubectl create configmap unrelated", "sleep 60"],
                Some(object)
            )
            .lines()
            .next(),
            answer.lines().next()
        );
        let commands: Vec<&str> = answer
            .lines()
            .filter_map(|line| line.strip_prefix("    $ "))
            .collect();
        assert!(!commands.is_empty(), "{answer}");
        for command in commands {
            let after = why(&text, &[command, "sleep 600"], Some(object));
            assert!(
                after.starts_with("Nothing holds") || after.starts_with("there is no"),
                "{command}\n{after}"
            );
        }
    }
    for name in ["healthy.yaml", "pods-without-their-owners.json"] {
        assert_eq!(
            why(&dump(name), &[], None).lines().next(),
            Some("Nothing is stuck in what was looked at.")
        );
    }
}

#[test]
fn what_is_left_out_is_told_as_unknown() {
    for (name, kinds, told) in [
        (
            "stuck-foreground-deletion.yaml",
            &["Deployment"][..],
            "The snapshot holds none of them",
        ),
        (
            "stuck-rollout.yaml",
            &["Deployment"],
            "ResourceQuota pods is what refuses them. It is not in the snapshot",
        ),
        (
            "broken-pods.yaml",
            &["Deployment"],
            "lacks the Pods of Deployment crash",
        ),
        (
            "broken-pods.yaml",
            &["Deployment", "Pod"],
            "cannot get the image app:bad",
        ),
        (
            "broken-pods.yaml",
            &["Pod"],
            "is stuck (and 1 more Pod of the same controller)",
        ),
    ] {
        let answer = why(
            &only(name, kinds),
            &["kubectl create configmap unrelated"],
            None,
        );
        assert!(answer.contains(told), "{answer}");
    }
    let namespace = dump("stuck-namespace.yaml")
        .split("---")
        .next()
        .unwrap()
        .to_owned();
    let answer = why(
        &namespace,
        &["kubectl create configmap unrelated", "sleep 60"],
        None,
    );
    assert!(
        answer.contains("is stuck") && answer.contains("example.com/empty-bucket in 1 resource"),
        "{answer}"
    );
}

#[test]
fn a_pod_in_its_grace_period_may_be_either() {
    let pods = dump("lost-node.yaml")
        .rsplit_once("\napiVersion: v1\nitems:")
        .unwrap()
        .1
        .to_owned();
    let answer = why(
        &format!("apiVersion: v1\nitems:{pods}"),
        &["sleep 600"],
        Some("pod/db-1"),
    );
    assert!(
        answer.contains("may be under way, or stuck") && answer.contains("look at the kubelet"),
        "{answer}"
    );
}

#[test]
fn init_containers_are_told_as_kubectl_tells_them() {
    let mut pod = items(&dump("pods-without-their-owners.json")).remove(0);
    pod["spec"]["initContainers"] = json!([{ "name": "migrate", "image": "tool" }]);
    pod["status"]["initContainerStatuses"] =
        json!([{ "name": "migrate", "state": { "terminated": { "exitCode": 0 } } }]);
    assert!(printed(&pod.to_string(), &["kubectl get pods -A"]).contains(" Running "));
    pod["status"] = json!({ "phase": "Pending", "initContainerStatuses": [{
        "name": "migrate", "state": { "waiting": { "reason": "CrashLoopBackOff" } },
        "lastState": { "terminated": { "exitCode": 137, "reason": "OOMKilled" } },
    }]});
    assert!(
        printed(&pod.to_string(), &["kubectl get pods -A"]).contains(" Init:CrashLoopBackOff ")
    );
    assert!(
        why(&pod.to_string(), &[], None)
            .contains("(OOMKilled). Its init container migrate has no limit")
    );
}

#[test]
fn the_page_sees_the_objects_from_the_start_and_an_absent_owner_as_unknown() {
    let scenario = read("pods.json", &dump("pods-without-their-owners.json")).unwrap();
    assert_eq!(
        read_world("cluster.yaml", &write_world(&scenario.world)).as_ref(),
        Ok(&scenario.world)
    );
    let played = Rc::new(Runner::new(Rc::new(scenario)).unwrap().finish());
    let reel = Reel::new(played.clone(), Level::Story);
    let mut titles: Vec<String> = Graph::at(&reel, 0, Language::English, 800.0)
        .cards
        .into_iter()
        .map(|card| card.title)
        .collect();
    titles.sort();
    assert_eq!(
        titles,
        [
            "Pod web-5d755b7b55-q58vj ✓ Ready",
            "Pod web-5d755b7b55-zdjp8 ✓ Ready",
            "ReplicaSet web-5d755b7b55: unknown"
        ]
    );
    assert_eq!(
        survey(&played, reel.entries_at(0), Scope::Cluster).diagnoses,
        []
    );
}
