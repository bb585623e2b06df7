//! The commands around an apply: diff, watch, edit, explain, help, and writing to a file.

use expect_test::expect;

use super::{POD, SETTINGS, check};

#[test]
fn a_diff_names_its_files_and_exits_with_1() {
    check(
        &[
            ("a.yaml", &format!("{SETTINGS}data: {{a: one}}\n")),
            ("b.yaml", &format!("{SETTINGS}data: {{a: two}}\n")),
        ],
        &[
            "k create -f a.yaml",
            "k diff -f b.yaml",
            "k diff -f b.yaml --prune",
            "k get cm settings -o jsonpath={.data}",
        ],
        expect![[r#"
            > k create -f a.yaml
            configmap/settings created
            > k diff -f b.yaml
            diff -u -N /tmp/LIVE/v1.ConfigMap.default.settings /tmp/MERGED/v1.ConfigMap.default.settings
            --- /tmp/LIVE/v1.ConfigMap.default.settings	2026-01-01 00:00:02.004300000 +0000
            +++ /tmp/MERGED/v1.ConfigMap.default.settings	2026-01-01 00:00:02.004300000 +0000
            @@ -1,6 +1,6 @@
             apiVersion: v1
             data:
            -  a: one
            +  a: two
             kind: ConfigMap
             metadata:
               creationTimestamp: "2026-01-01T00:00:00Z"
            exit 1
            > k diff -f b.yaml --prune
            # kubereel does not model the flag --prune
            exit 2
            > k get cm settings -o jsonpath={.data}
            {"a":"one"}
        "#]],
    );
}

#[test]
fn a_watch_lasts_as_long_as_a_step_and_says_that_it_ended() {
    check(
        &[("web.yaml", POD)],
        &[
            "k apply -f web.yaml && k get pods -w && echo next",
            "k get pods --watch-only --output-watch-events",
            "k create cronjob tick --image=a --schedule='* * * * *' && k get jobs -w -o name --request-timeout=150s | tail -1",
            "k get jobs --watch-only -o jsonpath='{.status.succeeded}' --request-timeout=1m",
        ],
        expect![[r#"
            > k apply -f web.yaml && k get pods -w && echo next
            pod/web created
            NAME   READY   STATUS              RESTARTS   AGE
            web    0/1     ContainerCreating   0          0s
            web    1/1     Running             0          0s
            next
            # the watch ended here, as with Ctrl-C: add --request-timeout=5m to watch for longer
            > k get pods --watch-only --output-watch-events
            # the watch ended here, as with Ctrl-C: add --request-timeout=5m to watch for longer
            > k create cronjob tick --image=a --schedule='* * * * *' && k get jobs -w -o name --request-timeout=150s | tail -1
            cronjob.batch/tick created
            job.batch/tick-29453762
            > k get jobs --watch-only -o jsonpath='{.status.succeeded}' --request-timeout=1m
            1
        "#]],
    );
}

#[test]
fn a_watch_that_is_cut_short_still_fills_its_pipe_and_its_file() {
    check(
        &[("web.yaml", POD)],
        &[
            "k apply -f web.yaml && k get pods -w | grep Running > seen; echo never",
            "after 20 cat seen",
        ],
        expect![[r#"
            > k apply -f web.yaml && k get pods -w | grep Running > seen; echo never
            pod/web created
            exit 130
            > after 20 cat seen
            web    1/1     Running             0          0s
        "#]],
    );
}

#[test]
fn to_a_watch_an_object_that_stops_matching_is_deleted() {
    check(
        &[],
        &[
            "k run once --image=a --restart=Never && k get pods --field-selector=status.phase=Running -w --output-watch-events",
        ],
        expect![[r#"
            > k run once --image=a --restart=Never && k get pods --field-selector=status.phase=Running -w --output-watch-events
            pod/once created
            EVENT      NAME   READY   STATUS    RESTARTS   AGE
            ADDED      once   1/1     Running   0          0s
            DELETED    once   1/1     Running   0          1s
            # the watch ended here, as with Ctrl-C: add --request-timeout=5m to watch for longer
        "#]],
    );
}

#[test]
fn an_edit_says_what_it_needs_and_points_into_its_file() {
    let settings = format!("{SETTINGS}  namespace: default\n");
    check(
        &[
            ("stale.edit", &format!("{settings}  resourceVersion: '1'\n")),
            ("typo.edit", &format!("{settings}datta: {{}}\n")),
            ("broken.edit", "a: [\n"),
            (
                "script.edit",
                &format!("{settings}data:\n  a: $(kubectl version)\n"),
            ),
        ],
        &[
            "k create cm settings && k edit cm settings",
            "k create secret generic db && k edit secret db",
            "EDITOR=vi k edit cm settings",
            "k edit cm",
            "EDITOR='cp stale.edit' k edit cm settings",
            "EDITOR='cp typo.edit' k edit cm settings",
            "EDITOR='cp broken.edit' k edit cm settings",
            "EDITOR='cp script.edit' k edit cm settings && k get cm settings -o jsonpath={.data}",
        ],
        expect![[r#"
            > k create cm settings && k edit cm settings
            configmap/settings created
            # an editor opens only for kubectl edit TYPE/NAME typed by itself in the page: in a step, use kubectl patch or apply, or KUBE_EDITOR='cp FILE' kubectl edit
            exit 1
            > k create secret generic db && k edit secret db
            secret/db created
            # kubereel does not copy a Secret's values into a file: use kubectl patch
            exit 1
            > EDITOR=vi k edit cm settings
            # an editor opens only for kubectl edit TYPE/NAME typed by itself in the page: in a step, use kubectl patch or apply, or KUBE_EDITOR='cp FILE' kubectl edit
            exit 1
            > k edit cm
            # kubereel does not model the command kubectl edit TYPE NAME NAME…
            exit 1
            > EDITOR='cp stale.edit' k edit cm settings
            ! error: configmaps "settings" could not be patched: Operation cannot be fulfilled on configmaps "settings": the object has been modified; please apply your changes to the latest version and try again
            # stale.edit:6:3: the object has changed since stale.edit was made: edit it anew, or remove resourceVersion from that file
            exit 1
            > EDITOR='cp typo.edit' k edit cm settings
            ! error: configmaps "settings" is invalid
            ! error: Edit cancelled, no valid changes were saved.
            # typo.edit:6:1: unknown field "datta"
            # typo.edit:6:1: did you mean data?
            exit 1
            > EDITOR='cp broken.edit' k edit cm settings
            ! error: configmaps "settings" is invalid
            ! error: Edit cancelled, no valid changes were saved.
            # broken.edit:1:4: this is not valid YAML: unclosed bracket '['
            exit 1
            > EDITOR='cp script.edit' k edit cm settings && k get cm settings -o jsonpath={.data}
            configmap/settings edited
            {"a":"$(kubectl version)"}
        "#]],
    );
}

#[test]
fn explain_says_what_it_leaves_out() {
    check(
        &[],
        &[
            "k explain deploy.spec.strategy",
            "k explain pod.spec.nodname",
            "k explain crd.spec.versions.schema --recursive",
        ],
        expect![[r#"
            > k explain deploy.spec.strategy
            GROUP:      apps
            KIND:       Deployment
            VERSION:    v1

            FIELD: strategy <DeploymentStrategy>


            FIELDS:
              rollingUpdate	<RollingUpdateDeployment>
              type	<string>
              enum: Recreate, RollingUpdate

            # kubereel knows the built-in fields and their types, but not their descriptions
            > k explain pod.spec.nodname
            KIND:       Pod
            VERSION:    v1

            ! error: field "nodname" does not exist
            # did you mean nodeName?
            exit 1
            > k explain crd.spec.versions.schema --recursive
            GROUP:      apiextensions.k8s.io
            KIND:       CustomResourceDefinition
            VERSION:    v1

            FIELD: schema <CustomResourceValidation>


            FIELDS:
              openAPIV3Schema	<JSONSchemaProps>

            # kubereel knows the built-in fields and their types, but not their descriptions
            # kubereel does not list the fields of JSONSchemaProps
        "#]],
    );
}

#[test]
fn a_written_file_takes_the_place_of_the_scenarios_and_cannot_grow_without_end() {
    check(
        &[("a.yaml", SETTINGS), ("big", &"x".repeat(3 << 20))],
        &[
            "echo 'data: {a: b}' >> a.yaml",
            "k apply -f . -o jsonpath={.data}",
            "cat big big > first; cat big > second",
            "echo a > $NAME",
            "echo a > folder/",
        ],
        expect![[r#"
            > echo 'data: {a: b}' >> a.yaml
            > k apply -f . -o jsonpath={.data}
            {"a":"b"}
            > cat big big > first; cat big > second
            # the output is cut off at the limit of 8388608 bytes
            exit 1
            > echo a > $NAME
            # a step is kubectl, sleep or sim, and there is no shell for $NAME
            exit 2
            > echo a > folder/
            # a step is kubectl, sleep or sim, and there is no shell for > folder/
            exit 2
        "#]],
    );
}

#[test]
fn help_lists_what_is_modelled() {
    check(
        &[],
        &[
            "help",
            "kubectl | head -3",
            "kubectl --help | wc -l; kubectl help | wc -l; help kubectl | wc -l",
            "kubectl rollout",
            "kubectl scale -h",
            "kubectl help create secret",
            "kubectl --help rollout undo | head -1",
            "kubectl help exec",
            "kubectl help gte",
            "kubectl config --help",
        ],
        expect![[r#"
            > help
            kubectl COMMAND
            kubectl help
            sleep SECONDS
            sim stop|start node/NAME|controller-manager
            sim unready|ready pod/NAME
            sim load TYPE/NAME CPU
            echo, cat, grep, head, tail, sort, wc -l
            A | B,  A && B,  A || B,  A; B,  $(A),  > FILE,  >> FILE,  < FILE,  <<EOF
            # these commands work here, and kubectl COMMAND --help lists the flags of each
            > kubectl | head -3
            kubectl get TYPE [NAME]
            kubectl describe TYPE [NAME]
            kubectl events
            # these commands work here, and kubectl COMMAND --help lists the flags of each
            > kubectl --help | wc -l; kubectl help | wc -l; help kubectl | wc -l
            57
            57
            57
            # these commands work here, and kubectl COMMAND --help lists the flags of each
            > kubectl rollout
            kubectl rollout status TYPE/NAME
            kubectl rollout pause TYPE/NAME
            kubectl rollout resume TYPE/NAME
            kubectl rollout restart TYPE/NAME
            kubectl rollout history TYPE/NAME
            kubectl rollout undo TYPE/NAME
            # these commands work here, and kubectl COMMAND --help lists the flags of each
            > kubectl scale -h
            kubectl scale TYPE/NAME --replicas=NUMBER

              -f, --filename=FILE
              -R, --recursive
              -o, --output=TEXT
                  --show-managed-fields
              -l, --selector=TEXT
                  --all
                  --replicas=NUMBER
                  --current-replicas=NUMBER
                  --resource-version=TEXT
                  --timeout=DURATION
                  --dry-run=client|server
              -n, --namespace=TEXT
            # these flags work here, and the real kubectl may have more
            > kubectl help create secret
            kubectl create secret generic NAME
            # these commands work here, and kubectl COMMAND --help lists the flags of each
            > kubectl --help rollout undo | head -1
            kubectl rollout undo TYPE/NAME
            # these flags work here, and the real kubectl may have more
            > kubectl help exec
            # no containers run here, so exec has nothing to work with
            exit 1
            > kubectl help gte
            ! error: unknown command "gte" for "kubectl"
            !
            ! Did you mean this?
            ! 	get
            !
            exit 1
            > kubectl config --help
            # kubereel does not model the command kubectl config
            exit 1
        "#]],
    );
}
