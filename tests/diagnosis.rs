//! "Why is this stuck?": each chain names its root, and each command that is offered clears it.

use kubereel::{Language, Run};
use serde_json::{Value, json};

const WEB: &str = "kubectl create deployment web --image=nginx --replicas=2";
const HOLD: &str = r#"-p '{"metadata":{"finalizers":["example.com/hold"]}}'"#;
const FIRST_POD: &str = "$(kubectl get pods -o name | head -1)";

/// A scenario's keys other than its steps, and its steps.
struct Case(Value, Vec<String>);

fn case(steps: &[&str]) -> Case {
    let images = json!({ "bad": "pull-fails", "crash": "crashes", "unready": "never-ready", "slow": "slow-to-stop", "fail": "fails", "endless": "runs" });
    Case(
        json!({ "images": images }),
        steps.iter().map(|step| step.to_string()).collect(),
    )
}

fn apply(manifest: &str) -> String {
    format!("kubectl apply -f - <<EOF\n{manifest}\nEOF")
}

fn pod(name: &str, spec: &str) -> String {
    apply(&format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec: {{containers: [{{name: app, image: nginx}}], {spec}}}"
    ))
}

fn workload(kind: &str, image: &str, spec: &str) -> String {
    apply(&format!(
        "apiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: db}}\nspec: {{selector: {{matchLabels: {{app: db}}}}, \
         template: {{metadata: {{labels: {{app: db}}}}, spec: {{containers: [{{name: app, image: {image}}}]}}}}, {spec}}}"
    ))
}

fn claim(spec: &str) -> String {
    apply(&format!(
        "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {{name: data}}\n\
         spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}, {spec}}}"
    ))
}

fn edit_template(spec: &str) -> String {
    format!(r#"kubectl patch deployment web -p '{{"spec":{{"template":{{"spec":{spec}}}}}}}'"#)
}

const MOUNT: &str = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";

/// The answer about everything.
fn survey(run: &Run) -> String {
    run.why(None, None, Language::English).unwrap()
}

impl Case {
    fn with(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    fn play(&self, more: &[&str]) -> Run {
        let mut scenario = self.0.clone();
        let checked = more
            .iter()
            .map(|run| json!({ "run": run, "expect": [{ "exit": 0 }] }));
        scenario["steps"] = self.1.iter().map(|run| json!(run)).chain(checked).collect();
        let run = kubereel::run("test.yaml", scenario.to_string().as_bytes()).unwrap();
        assert_eq!(
            run.failures(Language::English),
            [""; 0],
            "{}",
            run.transcript(Language::English)
        );
        run
    }

    /// The answer, which must hold these texts in this order, and be in Chinese too.
    fn says(&self, object: &str, texts: &[&str]) -> String {
        let run = self.play(&[]);
        let answer = run.why(Some(object), None, Language::English).unwrap();
        let mut rest = answer.as_str();
        for text in texts {
            rest = rest
                .split_once(text)
                .unwrap_or_else(|| panic!("{text:?} is not in its place in\n{answer}"))
                .1;
        }
        let chinese = run.why(Some(object), None, Language::Chinese).unwrap();
        let is_command = |line: &&str| line.starts_with("    $") || line.starts_with("    ?");
        assert!(
            chinese
                .lines()
                .filter(is_command)
                .eq(answer.lines().filter(is_command))
        );
        assert!(
            chinese
                .lines()
                .all(|line| line.is_empty() || is_command(&line) || !line.is_ascii()),
            "{chinese}"
        );
        answer
    }

    fn is_clear_after(&self, object: &str, steps: &[&str]) {
        let after = self.play(steps).why(Some(object), None, Language::English);
        let answer = after.unwrap_or_else(|absence| absence);
        assert!(
            answer.starts_with("Nothing holds") || answer.starts_with("there is no"),
            "after {steps:?}:\n{answer}"
        );
    }

    /// It stays stuck by itself, and each command that can be run clears it.
    fn stuck(&self, object: &str, texts: &[&str]) {
        let answer = self.says(object, &[&[" is stuck"], texts].concat());
        let later = self.play(&["sleep 40"]);
        assert!(
            later
                .why(Some(object), None, Language::English)
                .unwrap()
                .contains(" is stuck"),
            "{answer}"
        );
        assert!(survey(&later).contains(" is stuck"), "{answer}");
        let commands: Vec<&str> = answer
            .lines()
            .filter_map(|line| line.strip_prefix("    $ "))
            .collect();
        assert!(
            !commands.is_empty() || answer.contains("    ? "),
            "no remedy in\n{answer}"
        );
        commands
            .into_iter()
            .for_each(|command| self.is_clear_after(object, &[command, "sleep 40"]));
    }

    /// It ends by itself.
    fn under_way(&self, object: &str, texts: &[&str]) {
        self.says(object, &[&[" is under way"], texts].concat());
        self.is_clear_after(object, &["sleep 120"]);
    }
}

#[test]
fn nothing_is_stuck_in_a_cluster_at_rest() {
    let steps = [
        WEB,
        &workload("StatefulSet", "nginx", "replicas: 2"),
        &workload("DaemonSet", "nginx", ""),
        "kubectl create job once --image=a",
    ];
    let run = case(&steps).play(&[
        "kubectl set image deployment/web nginx=nginx:2",
        "kubectl cordon worker-1",
    ]);
    assert_eq!(survey(&run), "Nothing is stuck.\n");
}

#[test]
fn a_finalizer_that_nobody_removes() {
    let steps = [
        "kubectl create configmap a",
        &format!("kubectl patch cm a {HOLD}"),
        "kubectl delete cm a --wait=false",
    ];
    case(&steps).stuck(
        "cm/a",
        &[
            "finalizer example.com/hold",
            r#"-p '{"metadata":{"finalizers":null}}'"#,
            "Risk: ",
        ],
    );
}

#[test]
fn a_blocking_dependent() {
    let steps = [
        WEB,
        &format!("kubectl patch {FIRST_POD} {HOLD}"),
        "kubectl delete deployment web --cascade=foreground --wait=false",
    ];
    let chain = [
        "Deployment web is being deleted in the foreground",
        "ReplicaSet web-",
        "Pod web-",
        "example.com/hold",
    ];
    case(&steps).stuck("deploy/web", &chain);
    let all = survey(&case(&steps).play(&[]));
    assert_eq!(all.matches(" is stuck").count(), 1, "{all}");
}

#[test]
fn owners_in_a_circle() {
    let own = |dependent: &str, owner: &str| {
        let uid = format!("$(kubectl get cm {owner} -o jsonpath={{.metadata.uid}})");
        apply(&format!(
            "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {dependent}\n  ownerReferences:\n  \
             - {{apiVersion: v1, kind: ConfigMap, name: {owner}, uid: {uid}, blockOwnerDeletion: true}}"
        ))
    };
    let delete = "kubectl delete cm a b --cascade=foreground --wait=false";
    let steps = [
        "kubectl create cm a && kubectl create cm b",
        &own("a", "b"),
        &own("b", "a"),
        "sim stop controller-manager",
        delete,
        "sim start controller-manager",
    ];
    case(&steps).stuck("cm/a", &["ConfigMap b", "leads back to ConfigMap a"]);
}

#[test]
fn a_claim_in_use_and_its_volume() {
    let steps = [
        &claim(""),
        &pod("user", MOUNT),
        "kubectl delete pvc data --wait=false",
    ];
    case(&steps).stuck(
        "pvc/data",
        &[
            "in use by 1 Pod",
            "Pod user mounts",
            "kubectl delete pod/user",
        ],
    );
    let volume = "apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: disk}\n\
                  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}";
    let bound = [
        &apply(volume),
        &claim("storageClassName: ''"),
        "kubectl delete pv disk --wait=false",
    ];
    case(&bound).stuck("pv/disk", &["bound to PersistentVolumeClaim data"]);
    let released = [
        bound[0],
        bound[1],
        "kubectl delete pvc data",
        bound[1],
        &pod("user", MOUNT),
    ];
    case(&released).stuck(
        "pod/user",
        &[
            "claims are bound",
            "no free volume",
            "PersistentVolume disk would fit",
        ],
    );
}

#[test]
fn a_claim_that_finds_no_volume() {
    case(&[&claim("storageClassName: fast"), &pod("user", MOUNT)])
        .stuck("pod/user", &["data finds no", "StorageClass fast"]);
    let class = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: fast}\nprovisioner: csi.example.com";
    case(&[&apply(class), &claim("storageClassName: fast")])
        .stuck("pvc/data", &["provisioner csi.example.com"]);
    case(&[&pod("user", MOUNT)]).stuck("pod/user", &["PersistentVolumeClaim data is needed"]);
    case(&[&claim("")]).says(
        "pvc/data",
        &["is under way", "once a Pod that uses it has a node"],
    );
}

#[test]
fn a_namespace_that_is_not_empty() {
    let steps = [
        "kubectl create namespace shop && kubectl create configmap a -n shop",
        &format!("kubectl patch cm a -n shop {HOLD}"),
        "kubectl delete namespace shop --wait=false",
        "sleep 10",
    ];
    case(&steps).stuck(
        "ns/shop",
        &[
            "still holds 1 object",
            "ConfigMap a",
            "example.com/hold",
            "configmap/a -n shop",
        ],
    );
    case(&[steps[0], steps[2]]).under_way("ns/shop", &["goes only when it is empty"]);
}

#[test]
fn a_stateful_set_behind_an_unready_ordinal() {
    let set = workload("StatefulSet", "nginx", "replicas: 2");
    case(&[
        &set,
        "sim unready pod/db-0",
        "kubectl scale sts db --replicas=3",
    ])
    .stuck("sts/db", &["until db-0", "readiness probe", "sim ready"]);
    let broken = [&set, "kubectl set image sts/db app=bad"];
    case(&broken).stuck(
        "sts/db",
        &[
            "until db-1",
            "image bad",
            "rollout undo statefulset/db && kubectl delete pod/db-1",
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
        ("unready", "readiness probe"),
    ] {
        case(&[
            WEB,
            &format!("kubectl set image deployment/web nginx={image}"),
        ])
        .stuck(
            "deploy/web",
            &[
                "1 of 2 new Pods",
                "ReplicaSet web-",
                root,
                "$ kubectl rollout undo",
            ],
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
        "kubectl set image deployment/web nginx=crash",
        "sleep 700",
    ];
    case(&twice).stuck(
        "deploy/web",
        &["past its progress deadline", "--to-revision=1"],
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
fn what_only_takes_time_is_not_stuck() {
    let slow = "kubectl create deployment web --image=slow";
    case(&[
        slow,
        "kubectl delete deployment web --cascade=foreground --wait=false",
    ])
    .under_way("deploy/web", &["grace period of 30 s"]);
    let recreate = r#"kubectl patch deployment web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'"#;
    case(&[
        slow,
        recreate,
        "kubectl set image deployment/web slow=nginx",
    ])
    .under_way("deploy/web", &["Recreate", "grace period"]);
    case(&[&workload("Deployment", "nginx", "minReadySeconds: 20")])
        .under_way("deploy/db", &["Ready for 20 s"]);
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

#[test]
fn siblings_are_told_once() {
    let crashing = case(&["kubectl create deployment web --image=crash --replicas=50"]).play(&[]);
    assert_eq!(survey(&crashing).matches(" is stuck").count(), 1);
}

#[test]
fn a_long_chain_keeps_its_ends() {
    let link = |at: usize| {
        let owner = |above: usize| {
            let (name, uid) = (format!("c{above}"), format!("u{above}"));
            json!({ "apiVersion": "v1", "kind": "ConfigMap", "name": name, "uid": uid, "blockOwnerDeletion": true })
        };
        json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": {
            "name": format!("c{at}"), "uid": format!("u{at}"), "resourceVersion": "1", "deletionTimestamp": "2026-01-01T00:00:00Z",
            "finalizers": [if at < 9999 { "foregroundDeletion" } else { "example.com/hold" }],
            "ownerReferences": if at > 0 { json!([owner(at - 1)]) } else { json!([]) },
        }})
    };
    let deep = json!({ "apiVersion": "v1", "kind": "List", "items": (0..10_000).rev().map(link).collect::<Value>() });
    let answer = survey(&kubereel::run("deep.json", deep.to_string().as_bytes()).unwrap());
    assert!(
        answer.starts_with("ConfigMap c0 is stuck")
            && answer.contains("9989 more")
            && answer.contains("c9999"),
        "{answer}"
    );
    assert_eq!(answer.matches(" is stuck").count(), 1);
}
