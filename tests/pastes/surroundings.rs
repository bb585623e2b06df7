//! What stands around the objects is skipped, and told.

use super::*;

#[test]
fn any_prompt_is_skipped_above_between_and_below() {
    let items = items();
    let (first, second) = (list(&items[..1]), list(&items[1..]));
    let (settings, web) = MANIFEST.split_once("\n---\n").unwrap();
    for prompt in PROMPTS {
        let session = |one: &str, other: &str| {
            format!(
                "{prompt}kubectl get deploy -o yaml\n{one}{prompt}k get rs,po -o yaml\n{other}{prompt}"
            )
        };
        let (yaml, json) = (as_yaml(&first), as_json(&second));
        check_same(
            DUMP,
            &[
                session(&yaml, &as_yaml(&second)),
                session(&as_json(&first), &json),
                session(&yaml, &json),
            ],
        );
        check_same(
            MANIFEST,
            &[format!(
                "{prompt}cat a.yaml\n{settings}\n{prompt}cat b.yaml\n{web}{prompt}\n"
            )],
        );
    }
}

#[test]
fn other_commands_and_their_output_are_skipped() {
    let table = "NAME    READY   STATUS\nweb-1   0/1     Terminating\n";
    let json = as_json(&list(&items()));
    check_same(
        DUMP,
        &[
            format!(
                "Last login: Fri Dec 25 on ttys000\n$ kubectl get pods\n{table}$ kubectl get all -o yaml\n{DUMP}"
            ),
            format!(
                "$ kubectx prod\nSwitched to context \"prod\".\n$ kubectl get all \\\n  -o yaml\n{DUMP}"
            ),
            format!(
                "{DUMP}$ kubectl describe pod web-1\nName:   web-1\nContainers:\n  app:\n    Image:  nginx\n"
            ),
            format!("{DUMP}$ kubectl logs web-1\n{{\"level\":\"info\"}}\nkind: of a log\n"),
            format!("{DUMP}{table}"),
            format!("kubectl get all -o yaml\n{DUMP}"),
            format!("Here is the output:\n{DUMP}\nAny idea?\n"),
            format!("root@node-1 ~/shop\n# kubectl get all -o yaml\n{DUMP}root@node-1 ~/shop\n# "),
            format!(
                "{DUMP}kubectl : {FORBIDDEN}\nAt line:1 char:1\n+ kubectl get all\n+ ~~~\n    + CategoryInfo : x\n"
            ),
            format!("$ kubectl -n logs get all -o yaml\n{DUMP}"),
            format!("# kubectl get all -o json\n{json}# kubectl get all -o json\n{json}# "),
            format!("{}me@host:~$ ", json.trim_end()),
            format!("My cluster is stuck:\n\n```yaml\n{DUMP}```\n\nWhat now?\n"),
        ],
    );
    check_same(
        MANIFEST,
        &[format!(
            "## Steps\n- apply it\nfile:\n```yaml\n{MANIFEST}```\n- wait\n"
        )],
    );
    let created = "configmap/settings created\n";
    check_same(
        MANIFEST,
        &[format!(
            "$ cat <<'EOF' | kubectl apply -f -\n{MANIFEST}EOF\n{created}"
        )],
    );
}

#[test]
fn errors_and_warnings_are_skipped_wherever_they_land() {
    let warning = "Warning: v1 Endpoints is deprecated in v1.33+";
    let log = "E1225 09:15:15.000000    4242 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1";
    let plugin = "WARNING: the auth plugin is deprecated.\nTo learn more, consult its page";
    let json = as_json(&list(&items()));
    for message in [
        FORBIDDEN,
        warning,
        log,
        plugin,
        "error: the server doesn't have a resource type \"vs\"",
    ] {
        let around = |text: &str| format!("{message}\n{text}{message}\n{text}{message}\n");
        check_same(DUMP, &[around(DUMP), around(&json)]);
    }
    check_same(
        DUMP,
        &[DUMP.replacen("\n  spec:\n", &format!("\n  spec:\n{FORBIDDEN}\n"), 1)],
    );
}

#[test]
fn helms_report_is_skipped() {
    let report = "NAME: shop\nLAST DEPLOYED: Fri Dec 25 09:15:15 2026\nSTATUS: pending-install\n";
    let values =
        "USER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\nkind: Deployment\nimage:\n  tag: a\n\n";
    let rest = format!(
        "HOOKS:\nMANIFEST:\n---\n{MANIFEST}\nNOTES:\n1. Run:\n  kubectl get pods\napiVersion: example\n"
    );
    check_same(
        MANIFEST,
        &[
            format!("{report}{rest}"),
            format!("Release \"shop\" has been upgraded. Happy Helming!\n{report}{rest}"),
            format!(
                "$ helm install --debug\ninstall.go:225: [debug] CHART PATH: .\n\n{report}{values}{rest}$ "
            ),
        ],
    );
}

#[test]
fn the_logs_in_a_cluster_info_dump_are_skipped() {
    let items = items();
    let logs = "==== START logs for container app of pod shop/web ====\n{\"kind\": \"Pod\"\n$ ls\nno line break\
                ==== END logs for container app of pod shop/web ====\n";
    let (first, second) = (list(&items[..1]), list(&items[1..]));
    check_same(
        DUMP,
        &[as_json, as_yaml].map(|form| format!("{}{logs}{}{logs}", form(&first), form(&second))),
    );
}

#[test]
fn what_was_skipped_is_told_and_only_kubectls_messages_are_quoted() {
    let paste = format!(
        "$ TOKEN=hunter2 kubectl get all,nodes -o yaml\n{DUMP}{FORBIDDEN}\n$ kubectl logs web\nerror: hunter2 is wrong\n\
         $ ./login\nerror: hunter2 is wrong\nSorry, hunter2\n"
    );
    expect![[r#"
        skipped lines 1, 232: the shell's prompt or a command
        skipped line 231: errors or warnings
        skipped lines 233-236: logs
        on line 231, kubectl said: Error from server (Forbidden): nodes is forbidden: User "me" cannot list resource "nodes"
    "#]].assert_eq(&notes_of(&paste));
    assert!(
        !read("in.yaml", &paste).unwrap().files[0]
            .1
            .contains("hunter2")
    );
    assert_eq!(
        notes_of(&as_snapshot_of_a_scenario(&paste, "sleep 1")),
        notes_of(&paste)
    );
}

#[test]
fn the_first_step_tells_what_was_skipped() {
    let dump = format!("$ kubectl get all,nodes -o yaml\n{DUMP}{FORBIDDEN}\n");
    for text in [
        &dump,
        &as_snapshot_of_a_scenario(&dump, "sleep 1"),
        &format!("$ cat in.yaml\n{MANIFEST}"),
    ] {
        assert_eq!(
            steps_of(text)[0]["notices"][0]["message"],
            "skipped line 1: the shell's prompt or a command"
        );
    }
    assert!(
        run(&dump)
            .why(None, None, Language::English)
            .unwrap()
            .contains(FORBIDDEN)
    );
}

#[test]
fn kubectl_itself_skips_nothing() {
    let scenario = json!({ "files": { "a.yaml": format!("$ cat a.yaml\n{MANIFEST}") }, "steps": ["kubectl apply -f a.yaml"] });
    let step = &steps_of(&scenario.to_string())[0];
    assert!(
        step["exit"] == 1
            && step["stderr"]
                .as_str()
                .unwrap()
                .contains("error validating"),
        "{step}"
    );
}
