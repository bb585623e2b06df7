//! What `kubereel plan` reports, what it takes for granted, and above all what it leaves alone.

mod command;

use command::Folder;
use serde_json::{Value, json};

const VALUE: &str = "CANARYCANARY";
const SAFE: &str = "No outage, nothing refused or stuck";

/// A Deployment of two Pods behind a Service. `container` and `pod` are more fields, each with a comma before it.
fn web(release: u8, container: &str, pod: &str) -> String {
    format!(
        "apiVersion: apps/v1
kind: Deployment
metadata: {{name: web}}
spec:
  replicas: 2
  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata: {{labels: {{app: web}}}}
    spec: {{containers: [{{name: app, image: 'web:{release}'{container}}}]{pod}}}
---
apiVersion: v1
kind: Service
metadata: {{name: web}}
spec: {{selector: {{app: web}}, ports: [{{port: 80}}]}}
"
    )
}

fn and(manifest: &str, object: &str) -> String {
    format!("{manifest}---\n{object}\n")
}

struct Upgrade(Folder);

impl Upgrade {
    fn of(name: &str, before: &str, after: &str) -> Self {
        Self(Folder::with(
            name,
            &[("v1.yaml", before), ("v2.yaml", after)],
        ))
    }

    fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.0.0.join(name), text).unwrap();
        self
    }

    fn plan(&self, flags: &str) -> (i32, String, String) {
        self.0
            .kubereel(format!("plan v1.yaml v2.yaml {flags}").trim())
    }

    #[track_caller]
    fn ends(&self, flags: &str, status: i32, words: &[&str]) -> String {
        let (exit, stdout, stderr) = self.plan(flags);
        let text = stdout + &stderr;
        assert_eq!(exit, status, "{text}");
        for word in words {
            assert!(text.contains(word), "{word} is not in:\n{text}");
        }
        text
    }
}

fn shop() -> Upgrade {
    Upgrade::of(
        std::thread::current().name().unwrap(),
        include_str!("../examples/shop/v1.yaml"),
        include_str!("../examples/shop/v2.yaml"),
    )
}

#[test]
fn the_manual_shows_what_the_sample_prints() {
    let (exit, stdout, _) = shop().plan("");
    assert_eq!(exit, 1);
    for page in [
        include_str!("../README.md"),
        include_str!("../docs/upgrades.md"),
    ] {
        let (_, example) = page.split_once("```text\nv1.yaml").unwrap();
        let (example, _) = example.split_once("```").unwrap();
        for line in example.lines().filter(|line| *line != "…") {
            assert!(stdout.contains(line), "{line} is not in:\n{stdout}");
        }
    }
}

#[test]
fn json_has_the_trouble_first() {
    let plan: Value = serde_json::from_str(&shop().plan("-o json").1).unwrap();
    let apps = plan["apps"].as_array().unwrap();
    let verdicts: Vec<Value> = apps
        .iter()
        .map(|app| json!([app["name"], app["verdict"]]))
        .collect();
    assert_eq!(
        verdicts[..3],
        [
            json!(["payments", "outage"]),
            json!(["cart", "outage"]),
            json!(["checkout", "stuck"])
        ]
    );
    assert_eq!(plan["safe"], false);
    assert_eq!(apps[0]["outages"][0]["ends"], false);
    assert_eq!(
        apps[1]["serving"],
        json!({"before": 1, "fewest": 0, "after": 1})
    );
    assert_eq!(
        plan["leftBehind"],
        json!([{"kind": "ConfigMap", "namespace": "default", "name": "old-flags"}])
    );
}

#[test]
fn it_speaks_chinese() {
    shop().ends(
        "--lang zh-CN",
        1,
        &["2 次中断", "Recreate 会先停止唯一的 Pod", "假设"],
    );
}

#[test]
fn what_the_earlier_release_names_and_lacks_is_taken_to_exist() {
    let needs = [
        (", envFrom: [{secretRef: {name: db}}]", "", "Secret db"),
        (
            ", env: [{name: A, valueFrom: {configMapKeyRef: {name: flags, key: a}}}]",
            "",
            "ConfigMap flags (a)",
        ),
        ("", ", serviceAccountName: robot", "ServiceAccount robot"),
        ("", ", priorityClassName: high", "PriorityClass high"),
        ("", ", runtimeClassName: gvisor", "RuntimeClass gvisor"),
        (
            "",
            ", volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]",
            "PersistentVolumeClaim data",
        ),
        ("", ", nodeSelector: {pool: fast}", "labelled with pool"),
        (
            ", resources: {limits: {nvidia.com/gpu: 1}}",
            "",
            "nvidia.com/gpu",
        ),
        (", resources: {requests: {cpu: 40}}", "", "cpu=80"),
    ];
    for (container, pod, assumed) in needs {
        Upgrade::of("assumed", &web(1, container, pod), &web(2, container, pod)).ends(
            "",
            0,
            &[SAFE, assumed, "Rolled out"],
        );
    }
}

#[test]
fn what_only_the_new_release_names_is_a_finding_until_it_is_waived() {
    let needs = [
        (
            ", envFrom: [{secretRef: {name: mail}}]",
            "",
            "Secret mail",
            "secret/mail",
        ),
        (
            "",
            ", serviceAccountName: robot",
            "ServiceAccount robot",
            "sa/rob*",
        ),
        (
            "",
            ", nodeSelector: {pool: fast}",
            "fits on no node",
            "node/pool",
        ),
        ("", ", priorityClassName: high", "PriorityClass high", "all"),
    ];
    for (container, pod, lacking, waiver) in needs {
        let upgrade = Upgrade::of("waived", &web(1, "", ""), &web(2, container, pod));
        upgrade.ends("", 1, &["Stuck, and old Pods still serve", lacking]);
        upgrade.ends(&format!("--assume {waiver}"), 0, &[SAFE]);
        upgrade.ends(
            "--assume secret/other",
            1,
            &["secret/other matches nothing"],
        );
    }
}

#[test]
fn a_custom_kind_is_known_if_the_earlier_release_uses_it() {
    let monitor = |version| {
        format!(
            "{{apiVersion: monitoring.example.com/{version}, kind: Monitor, metadata: {{name: web}}, spec: {{port: 80}}}}"
        )
    };
    let [plain, old, new] = [
        web(1, "", ""),
        and(&web(1, "", ""), &monitor("v1beta1")),
        and(&web(2, "", ""), &monitor("v1")),
    ];
    Upgrade::of("custom", &old, &new).ends("", 0, &[SAFE, "nothing acts on them: Monitor"]);
    let first_use = Upgrade::of("custom", &plain, &new);
    first_use.ends("", 1, &["1 refusal", "no matches for kind \"Monitor\""]);
    first_use.ends("--assume crd/*", 0, &[SAFE]);
}

#[test]
fn pods_that_each_want_a_node_get_one() {
    let apart = ", affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}";
    let [before, after] =
        [1, 2].map(|release| web(release, "", apart).replace("replicas: 2", "replicas: 5"));
    let upgrade = Upgrade::of("apart", &before, &after).with("cluster.yaml", "nodes: 5");
    upgrade.ends("", 0, &[SAFE]);
    let text = upgrade.ends("--cluster cluster.yaml", 0, &["has 5 nodes"]);
    assert!(text.contains("never fewer than 4 of 5"), "{text}");
}

#[test]
fn a_new_app_counts_as_added_even_if_it_is_stuck() {
    let shop = |pod| web(1, "", pod).replace("web", "shop");
    let before = web(1, "", "");
    Upgrade::of("added", &before, &and(&before, &shop(""))).ends(
        "",
        0,
        &["\n1 app added, 1 untouched\n"],
    );
    let after = and(&web(2, "", ""), &shop(", serviceAccountName: lacking"));
    Upgrade::of("added-stuck", &before, &after).ends("", 1, &["\n1 app changed, 1 app added\n"]);
}

#[test]
fn a_slow_rollout_is_not_stuck() {
    let probe =
        ", readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 200, periodSeconds: 1}";
    let [before, after] = [1, 2].map(|release| {
        web(release, probe, "").replace("replicas: 2", "replicas: 2\n  minReadySeconds: 120")
    });
    Upgrade::of("slow", &before, &after).ends("", 0, &[SAFE, "Rolled out in 64"]);
}

#[test]
fn a_declared_image_fails_the_upgrade() {
    let upgrade = Upgrade::of("images", &web(1, "", ""), &web(2, "", "")).with(
        "cluster.yaml",
        "images: {'web:2': pull-fails, 'wbe:2': crashes}",
    );
    upgrade.ends(
        "--cluster cluster.yaml",
        1,
        &[
            "1 stuck",
            "behave as declared: web:2",
            "wbe:2 matches nothing",
        ],
    );
}

#[test]
fn a_namespace_can_be_given_as_to_helm() {
    let upgrade = Upgrade::of("namespace", &web(1, "", ""), &web(2, "", ""));
    let plan: Value = serde_json::from_str(&upgrade.plan("-n shop -o json").1).unwrap();
    assert_eq!(
        (&plan["safe"], &plan["apps"][0]["namespace"]),
        (&json!(true), &json!("shop"))
    );
}

#[test]
fn a_hook_is_made_anew_and_a_plain_job_is_refused() {
    let job = |release, annotations| {
        format!(
            "{{apiVersion: batch/v1, kind: Job, metadata: {{name: migrate, annotations: {{{annotations}}}}}, \
             spec: {{template: {{spec: {{restartPolicy: Never, containers: [{{name: a, image: 'migrate:{release}'}}]}}}}}}}}"
        )
    };
    let hook = "helm.sh/hook: pre-upgrade";
    Upgrade::of("hooks", &job(1, hook), &job(2, hook)).ends("", 0, &[SAFE, "Hooks of Helm"]);
    let [old, new] = [1, 2].map(|release| {
        and(
            &web(release, "", ""),
            &job(release, "helm.sh/hook: 'test, pre-delete'"),
        )
    });
    Upgrade::of("hooks", &old, &new).ends(
        "",
        0,
        &["1 app changed\n", "does not run these hooks: Job migrate"],
    );
    Upgrade::of("hooks", &job(1, ""), &job(2, "")).ends(
        "",
        1,
        &["1 refusal", "field is immutable"],
    );
}

#[test]
fn pruning_spares_what_helm_would_keep() {
    let claim = |annotations| {
        format!(
            "{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data, annotations: {{{annotations}}}}}, \
             spec: {{accessModes: [ReadWriteMany], resources: {{requests: {{storage: 1Gi}}}}}}}}"
        )
    };
    let mounting = web(
        1,
        "",
        ", volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]",
    );
    let upgrade = |annotations| {
        Upgrade::of(
            "pruning",
            &and(&mounting, &claim(annotations)),
            &web(2, "", ""),
        )
    };
    upgrade("").ends("", 0, &["Left behind: PersistentVolumeClaim data"]);
    upgrade("").ends(
        "--prune",
        0,
        &["1 deleted claim", "is deleted, and its data with it"],
    );
    upgrade("helm.sh/resource-policy: keep").ends(
        "--prune",
        0,
        &["Left behind: PersistentVolumeClaim data"],
    );
}

#[test]
fn a_dump_can_stand_for_the_earlier_release() {
    let recreated =
        web(2, "", "").replace("replicas: 2", "replicas: 2\n  strategy: {type: Recreate}");
    for kinds in ["all", "all,nodes,endpointslices"] {
        let upgrade = Upgrade::of("dump", &web(1, "", ""), &web(2, "", "")).with(
            "dumping.yaml",
            &format!("steps: [kubectl apply -f v1.yaml, 'kubectl get {kinds} -o yaml']"),
        );
        let run: Value =
            serde_json::from_str(&upgrade.0.kubereel("run -o json dumping.yaml").1).unwrap();
        let upgrade = upgrade.with("v1.yaml", run["steps"][1]["stdout"].as_str().unwrap());
        upgrade.ends("", 0, &[SAFE, "never fewer than 2 of 2", "snapshot"]);
        upgrade.with("v2.yaml", &recreated).ends(
            "",
            1,
            &["1 outage", "Recreate stops every old Pod first"],
        );
    }
}

#[test]
fn no_value_of_a_secret_is_printed_or_saved() {
    let secret = |fields: &str| {
        format!("{{apiVersion: v1, kind: Secret, metadata: {{name: db}}, {fields}}}")
    };
    let reading = web(1, ", envFrom: [{secretRef: {name: db}}]", "");
    let before = and(
        &reading,
        &secret(&format!("stringData: {{password: {VALUE}1}}")),
    );
    let changes = [
        (
            format!("stringData: {{password: {VALUE}2}}"),
            "restarts nothing",
        ),
        (
            format!("type: example.com/other, stringData: {{password: {VALUE}2}}"),
            "Refused",
        ),
        (format!("data: {{password: '{VALUE}!'}}"), "Refused"),
    ];
    for (fields, finding) in changes {
        let upgrade = Upgrade::of("secrets", &before, &and(&reading, &secret(&fields)));
        for format in ["text", "json", "markdown"] {
            let (_, stdout, stderr) = upgrade.plan(&format!("-o {format} --save saved.yaml"));
            assert!(stdout.contains(finding), "{stdout}{stderr}");
            let all = stdout
                + &stderr
                + &std::fs::read_to_string(upgrade.0.0.join("saved.yaml")).unwrap();
            assert!(!all.contains(VALUE) && !all.contains("Q0FOQVJZ"), "{all}");
        }
    }
}

#[test]
fn a_saved_rehearsal_can_be_asked_why() {
    let upgrade = shop();
    upgrade.plan("--save saved.yaml");
    let (exit, stdout, _) = upgrade.0.kubereel("why saved.yaml deploy/checkout");
    assert!(
        exit == 0 && stdout.contains("kubectl create secret generic mail"),
        "{stdout}"
    );
    upgrade.ends("--save v2.yaml", 2, &["--save names an input"]);
}

#[test]
fn a_manifest_cannot_write_markup_into_a_pull_request() {
    let after = web(2, "", "").replace("web:2", "a|b<img>[c](d)@team`");
    let text = Upgrade::of("markup", &web(1, "", ""), &after)
        .plan("-o markdown")
        .1;
    assert!(
        text.contains(r"a\|b\<img\>\[c\](d)") && !text.contains("@team"),
        "{text}"
    );
}

#[test]
fn what_cannot_be_used_ends_with_2_and_no_verdict() {
    let sound = web(1, "", "");
    let cases = [
        (&*sound, "kind: [", "v2.yaml:"),
        (&sound, "", "v2.yaml"),
        (&sound, "steps: [sleep 1]", "only manifests can be applied"),
        (
            &sound,
            "kind: Service\nmetadata:\n  name: {{ .Release.Name }}\n",
            "helm template",
        ),
        (
            &sound.replace("replicas: 2", "replicas: -1"),
            &sound,
            "nothing to upgrade from",
        ),
    ];
    for (before, after, words) in cases {
        let (exit, stdout, stderr) = Upgrade::of("unusable", before, after).plan("");
        assert!(
            exit == 2 && stdout.is_empty() && stderr.contains(words),
            "{words}: {stdout}{stderr}"
        );
    }
}

#[test]
fn one_side_may_be_standard_input() {
    let folder = Folder::with("piped", &[("v1.yaml", &web(1, "", ""))]);
    let (exit, stdout, _) = folder.piped(&web(2, "", ""), "plan v1.yaml -");
    assert!(
        exit == 0 && stdout.starts_with("v1.yaml → after.yaml"),
        "{stdout}"
    );
    let (exit, _, stderr) = folder.kubereel("plan - -");
    assert!(exit == 2 && stderr.contains("only once"), "{stderr}");
}

#[test]
fn an_object_that_a_release_has_twice_is_named() {
    let twice = and(&web(2, "", ""), &web(3, "", ""));
    Upgrade::of("twice", &web(1, "", ""), &twice).ends(
        "",
        0,
        &["v2.yaml has Deployment web more than once"],
    );
}

#[test]
fn every_seed_is_played_with_the_same_flags() {
    let needy = web(2, ", envFrom: [{secretRef: {name: mail}}]", "");
    let upgrade = Upgrade::of("seeds", &web(1, "", ""), &needy);
    let text = upgrade.ends("--seeds 7", 1, &["Secret mail", "worst of 7 seeds"]);
    assert!(!text.contains("This is a race"), "{text}");
    upgrade.ends("--seeds 7 --assume secret/mail", 0, &[SAFE]);
}
