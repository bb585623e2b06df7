//! What no recording can show: kubereel's own notices, the shell's forms, exact spacing, and waits without an end.

mod workflow;

use expect_test::{Expect, expect};
use kubereel::Language;
use serde_json::{Value, json};

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n";
const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: app\n    image: nginx\n";

/// Each line with its stdout, its stderr after `!`, its notices after `#`, and an exit status other than 0.
fn check(files: &[(&str, &str)], lines: &[&str], expected: Expect) {
    let files: Value = files.iter().copied().collect();
    let steps: Value = lines.iter().map(|line| json!({ "run": line })).collect();
    let scenario = json!({ "files": files, "steps": steps }).to_string();
    let run = kubereel::run("test.yaml", scenario.as_bytes()).unwrap();
    let run: Value = serde_json::from_str(&run.to_json(Language::English)).unwrap();
    let mut shown = String::new();
    for step in run["steps"].as_array().unwrap() {
        for (stream, mark) in [("run", "> "), ("stdout", ""), ("stderr", "! ")] {
            shown.extend(
                step[stream]
                    .as_str()
                    .unwrap()
                    .lines()
                    .map(|line| format!("{mark}{line}").trim_end().to_owned() + "\n"),
            );
        }
        for notice in step["notices"].as_array().unwrap() {
            let place = notice["file"]
                .as_str()
                .map(|file| format!("{file}:{}:{}: ", notice["line"], notice["column"]));
            shown += &format!(
                "# {}{}\n",
                place.unwrap_or_default(),
                notice["message"].as_str().unwrap()
            );
        }
        if step["exit"] != 0 {
            shown += &format!("exit {}\n", step["exit"]);
        }
    }
    expected.assert_eq(&shown);
}

#[test]
fn a_refused_field_is_pointed_at_with_a_hint() {
    check(
        &[
            ("typo.yaml", &format!("{POD}    imagePullPolcy: Never\n")),
            ("bool.yaml", &format!("{SETTINGS}data:\n  debug: yes\n")),
            (
                "second.yaml",
                &format!("{SETTINGS}---\n{POD}  restartPolicy: Sometimes\n"),
            ),
            (
                "old.yaml",
                "kind: Deployment\napiVersion: extensions/v1beta1\nmetadata: {name: web}\n",
            ),
        ],
        &[
            "k apply -f typo.yaml 2>/dev/null",
            "k apply -f bool.yaml 2>/dev/null",
            "k apply -f ./second.yaml",
            "k apply -f old.yaml",
        ],
        expect![[r#"
            > k apply -f typo.yaml 2>/dev/null
            # typo.yaml:9:5: unknown field "spec.containers[0].imagePullPolcy"
            # typo.yaml:9:5: did you mean imagePullPolicy?
            exit 1
            > k apply -f bool.yaml 2>/dev/null
            # bool.yaml:6:3: json: cannot unmarshal bool into Go struct field ConfigMap.data of type string
            # bool.yaml:6:3: quote "yes": without quotes, YAML does not read it as a string
            exit 1
            > k apply -f ./second.yaml
            configmap/settings created
            ! The Pod "web" is invalid: spec.restartPolicy: Unsupported value: "Sometimes": supported values: "Always", "OnFailure", "Never"
            # second.yaml:14:3: spec.restartPolicy: Unsupported value: "Sometimes": supported values: "Always", "OnFailure", "Never"
            exit 1
            > k apply -f old.yaml
            ! error: resource mapping not found for name: "web" namespace: "" from "old.yaml": no matches for kind "Deployment" in version "extensions/v1beta1"
            ! ensure CRDs are installed first
            # old.yaml:2:1: no matches for kind "Deployment" in version "extensions/v1beta1"
            # old.yaml:2:1: Kubernetes 1.34 serves Deployment as apps/v1
            exit 1
        "#]],
    );
}

#[test]
fn what_is_not_a_manifest_has_its_cause_named() {
    check(
        &[
            ("tab.yaml", &format!("{SETTINGS}data:\n\tkey: value\n")),
            (
                "chart.yaml",
                &format!("{SETTINGS}data:\n  key: {{{{ .Values.key }}}}\n"),
            ),
            ("kustomization.yaml", "resources:\n- web.yaml\n"),
            ("empty.yaml", "# nothing yet\n"),
            ("twice.yaml", &format!("{SETTINGS}  name: other\n")),
        ],
        &[
            "k apply -f tab.yaml",
            "k apply -f chart.yaml 2>/dev/null",
            "k apply -f kustomization.yaml 2>/dev/null",
            "k apply -f empty.yaml",
            "k apply -f twice.yaml",
            "k apply -f twise.yaml",
        ],
        expect![[r#"
            > k apply -f tab.yaml
            ! error: error parsing tab.yaml: error converting YAML to JSON: yaml: line 6: found character that cannot start any token
            # tab.yaml:6:1: this line is indented with a tab, and YAML allows only spaces
            exit 1
            > k apply -f chart.yaml 2>/dev/null
            # chart.yaml:6:8: this is an unrendered Helm template: use the output of helm template
            exit 1
            > k apply -f kustomization.yaml 2>/dev/null
            # kustomization.yaml:1:1: this is a kustomization: use the output of kubectl kustomize
            exit 1
            > k apply -f empty.yaml
            ! error: no objects passed to apply
            # empty.yaml:1:1: there is no object in this file
            exit 1
            > k apply -f twice.yaml
            configmap/other created
            # twice.yaml:5:3: name is given twice, and the last one wins
            > k apply -f twise.yaml
            ! error: the path "twise.yaml" does not exist
            # did you mean twice.yaml?
            exit 1
        "#]],
    );
}

#[test]
fn what_is_not_modelled_is_refused_aloud() {
    check(
        &[],
        &[
            "kubectl exec web -- ls",
            "kubectl run -it shell --image=busybox",
            "kubectl kustomize .",
            "kubectl apply -f a.yaml --prune --applyset=a",
            "kubectl get pods -o go-template=x",
            "kubectl apply -f https://example.com/web.yaml",
            "kubectl get pod $NAME",
            "kubectl get pods 3> pods.txt",
            "kubectl delete pod web-{0,1}",
            "kubectl get 'pods",
            "kubctl get pods",
            "kubectl get pods --selecter a=b",
        ],
        expect![[r#"
            > kubectl exec web -- ls
            # no containers run here, so exec has nothing to work with
            exit 1
            > kubectl run -it shell --image=busybox
            # no containers run here, so run --stdin has nothing to work with
            exit 1
            > kubectl kustomize .
            # kubereel does not model the command kubectl kustomize
            exit 1
            > kubectl apply -f a.yaml --prune --applyset=a
            # kubereel does not model the flag --applyset
            exit 1
            > kubectl get pods -o go-template=x
            # kubereel does not model the flag --output=go-template
            exit 1
            > kubectl apply -f https://example.com/web.yaml
            # kubereel does not model the flag --filename=URL
            exit 1
            > kubectl get pod $NAME
            # a step is kubectl, sleep or sim, and there is no shell for $NAME
            exit 2
            > kubectl get pods 3> pods.txt
            # a step is kubectl, sleep or sim, and there is no shell for 3>
            exit 2
            > kubectl delete pod web-{0,1}
            # a step is kubectl, sleep or sim, and there is no shell for web-{0,1}
            exit 2
            > kubectl get 'pods
            # a quote or a $( is never closed
            exit 2
            > kubctl get pods
            # kubereel does not model the command kubctl
            # did you mean kubectl?
            exit 127
            > kubectl get pods --selecter a=b
            ! error: unknown flag: --selecter
            ! See 'kubectl get --help' for usage.
            # did you mean --selector?
            exit 1
        "#]],
    );
}

#[test]
fn a_line_is_read_as_a_shell_reads_it() {
    check(
        &[],
        &[
            "$ k create configmap a \\\n  --from-literal='x=1 2' --from-literal=y=\"it's\"  # two keys",
            "k get cm a -o jsonpath='{.data}'",
            "k get cm b 2>/dev/null && echo found || echo missing; echo done",
            "cat <<'EOF' | kubectl create -f -\n{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}\nEOF",
            "k get cm -o name | grep -v root | wc -l",
            "k delete $(k get cm -o name | head -2)",
        ],
        expect![[r#"
            > $ k create configmap a \
            >   --from-literal='x=1 2' --from-literal=y="it's"  # two keys
            configmap/a created
            > k get cm a -o jsonpath='{.data}'
            {"x":"1 2","y":"it's"}
            > k get cm b 2>/dev/null && echo found || echo missing; echo done
            missing
            done
            > cat <<'EOF' | kubectl create -f -
            > {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
            > EOF
            configmap/b created
            > k get cm -o name | grep -v root | wc -l
            2
            > k delete $(k get cm -o name | head -2)
            configmap "a" deleted from default namespace
            configmap "b" deleted from default namespace
        "#]],
    );
}

#[test]
fn a_folder_stands_for_its_manifests() {
    check(
        &[
            ("web.yaml", POD),
            ("notes.txt", "not a manifest"),
            ("more/settings.yaml", SETTINGS),
        ],
        &[
            "k apply -f .",
            "k apply -Rf .",
            "k delete -f more/ -f 'w*.yaml'",
        ],
        expect![[r#"
            > k apply -f .
            pod/web created
            > k apply -Rf .
            configmap/settings created
            pod/web unchanged
            > k delete -f more/ -f 'w*.yaml'
            configmap "settings" deleted from default namespace
            pod "web" deleted from default namespace
        "#]],
    );
}

#[test]
fn a_file_that_substitutes_itself_is_read_once() {
    let file = format!(
        "{SETTINGS}data:\n  own: $(kubectl create -f self.yaml --dry-run=client -o name)\n"
    );
    check(
        &[("self.yaml", &file)],
        &["k apply -f self.yaml -o jsonpath={.data.own}"],
        expect![[r#"
        > k apply -f self.yaml -o jsonpath={.data.own}
        configmap/settings
    "#]],
    );
}

#[test]
fn a_wait_that_cannot_end_says_so() {
    check(
        &[(
            "held.yaml",
            &format!("{SETTINGS}  finalizers: [example.com/hold]\n"),
        )],
        &[
            "k apply -f held.yaml",
            "k delete cm settings --timeout=1m",
            "k delete cm settings",
        ],
        expect![[r#"
            > k apply -f held.yaml
            configmap/settings created
            > k delete cm settings --timeout=1m
            configmap "settings" deleted from default namespace
            ! error: timed out waiting for the condition on configmaps/settings
            exit 1
            > k delete cm settings
            configmap "settings" deleted from default namespace
            # nothing in the cluster will end this wait, so the command was interrupted
            exit 130
        "#]],
    );
}

#[test]
fn columns_line_up_and_ages_follow_the_clock() {
    check(
        &[("web.yaml", POD)],
        &[
            "k apply -f web.yaml",
            "sleep 3m",
            "k get pods,nodes --field-selector metadata.name!=worker-2",
            "k describe pod web | grep -E 'Time|State|Started|Tolerations|Scheduled'",
        ],
        expect![[r#"
            > k apply -f web.yaml
            pod/web created
            > sleep 3m
            > k get pods,nodes --field-selector metadata.name!=worker-2
            NAME      READY   STATUS    RESTARTS   AGE
            pod/web   1/1     Running   0          3m4s

            NAME            STATUS   ROLES    AGE    VERSION
            node/worker-1   Ready    <none>   3m4s
            node/worker-3   Ready    <none>   3m4s
            > k describe pod web | grep -E 'Time|State|Started|Tolerations|Scheduled'
            Start Time:       Thu, 01 Jan 2026 00:00:00 +0000
                State:          Running
                  Started:      Thu, 01 Jan 2026 00:00:00 +0000
              PodScheduled                True
            Tolerations:                 node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
              Normal  Scheduled  3m6s  default-scheduler  Successfully assigned default/web to worker-1
              Normal  Started    3m6s  kubelet            Started container app
        "#]],
    );
}

#[test]
fn the_old_forms_of_dry_run_are_called_deprecated() {
    check(
        &[],
        &[
            "kubectl create configmap a --dry-run",
            "kubectl create configmap a --dry-run=false",
        ],
        expect![[r#"
            > kubectl create configmap a --dry-run
            configmap/a created (dry run)
            ! --dry-run is deprecated and can be replaced with --dry-run=client.
            > kubectl create configmap a --dry-run=false
            configmap/a created
            ! --dry-run=false is deprecated (boolean value) and can be replaced with --dry-run=none.
        "#]],
    );
}

#[test]
fn output_ends_at_its_limit_with_a_notice() {
    check(
        &[("a", &format!("{}\n", "x".repeat(1023)).repeat(512))],
        &["cat a a a a a a a a a a a a a a a a a a | wc -l"],
        expect![[r#"
            > cat a a a a a a a a a a a a a a a a a a | wc -l
            8192
            # the output is cut off at the limit of 8388608 bytes
        "#]],
    );
}

#[test]
fn a_dry_run_does_not_wait_for_what_it_never_did() {
    check(
        &[
            ("web.yaml", POD),
            ("other.yaml", &POD.replace("name: app", "name: other")),
        ],
        &[
            "k create deployment web --image=a",
            "k scale deployment web --replicas=3 --timeout=5s --dry-run=server",
            "k apply -f web.yaml",
            "k apply -f other.yaml --force --dry-run=server",
        ],
        expect![[r#"
            > k create deployment web --image=a
            deployment.apps/web created
            > k scale deployment web --replicas=3 --timeout=5s --dry-run=server
            deployment.apps/web scaled (server dry run)
            > k apply -f web.yaml
            pod/web created
            > k apply -f other.yaml --force --dry-run=server
            ! error: --dry-run=server cannot be used with --force
            exit 1
        "#]],
    );
}

#[test]
fn a_wait_searches_as_get_does() {
    check(
        &[],
        &[
            "k create namespace shop",
            "k run tea --image=a -n shop",
            "k wait pods -A -l run=tea --for=create",
            "k wait pods -n shop --field-selector metadata.name=milk --for=create",
            "k wait pods --field-selector a=b --for=create",
            "k wait pods --field-selector a=b --for=delete",
        ],
        expect![[r#"
            > k create namespace shop
            namespace/shop created
            > k run tea --image=a -n shop
            pod/tea created
            > k wait pods -A -l run=tea --for=create
            pod/tea condition met
            > k wait pods -n shop --field-selector metadata.name=milk --for=create
            ! error: timed out waiting for the condition
            exit 1
            > k wait pods --field-selector a=b --for=create
            ! Error from server (BadRequest): Unable to find "/v1, Resource=pods" that match label selector "", field selector "a=b": field label not supported: a
            exit 1
            > k wait pods --field-selector a=b --for=delete
            ! Error from server (BadRequest): Unable to find "/v1, Resource=pods" that match label selector "", field selector "a=b": field label not supported: a
            exit 1
        "#]],
    );
}

#[test]
fn history_in_an_output_format_prints_the_revisions() {
    check(
        &[],
        &[
            "k create deployment web --image=a",
            "k set image deployment/web a=b",
            "k rollout history deployment/web -o jsonpath='{.kind}:{..image};'",
            "k rollout history deployment/web --revision=2 -o jsonpath='{.kind}:{..image};'",
        ],
        expect![[r#"
            > k create deployment web --image=a
            deployment.apps/web created
            > k set image deployment/web a=b
            deployment.apps/web image updated
            > k rollout history deployment/web -o jsonpath='{.kind}:{..image};'
            ReplicaSet:a;ReplicaSet:b;
            > k rollout history deployment/web --revision=2 -o jsonpath='{.kind}:{..image};'
            ReplicaSet:b;
        "#]],
    );
}

#[test]
fn no_flag_or_argument_is_dropped_in_silence() {
    check(
        &[],
        &[
            "k set image deployment/web a=b --local",
            "k create job now --from=cronjob/daily -- date",
            "k api-resources -o json",
            "k events -o name",
            "echo -n a; echo b",
            "echo -e a",
        ],
        expect![[r#"
            > k set image deployment/web a=b --local
            ! error: you must specify resources by --filename when --local is set.
            ! Example resource specifications include:
            !    '-f rsrc.yaml'
            !    '--filename=rsrc.json'
            exit 1
            > k create job now --from=cronjob/daily -- date
            ! error: cannot specify --from and command
            exit 1
            > k api-resources -o json
            # kubereel does not model the flag --output=json
            exit 1
            > k events -o name
            # kubereel does not model the flag --output=name
            exit 1
            > echo -n a; echo b
            ab
            > echo -e a
            # a step is kubectl, sleep or sim, and there is no shell for echo -e
            exit 1
        "#]],
    );
}
