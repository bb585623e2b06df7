//! What cannot be used is refused, with its place and what to paste.

use super::*;

#[test]
fn a_line_that_may_be_faulty_yaml_is_not_skipped() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n";
    let pastes = [
        format!(
            "$ cat a.yaml\n{}",
            map.replace("apiVersion: ", "apiVersion ")
        ),
        format!("$ cat a.yaml\nmy settings\n{map}"),
        format!("$ cat a.yaml\n{map}  a: b\nsurge 25%\n$ "),
        format!("{map}  a: |\nkubectl get pods\n"),
        format!("{map}  a: |\n    ls\nkubectl get pods\n"),
        format!("{map}  a: |\n    ls\n$ kubectl get pods\n  b: c\n"),
        format!("{map}  a: |\n    <p>\n</p>\n"),
    ];
    check_refusals(
        &pastes,
        expect![[r#"
        in.yaml:2:1: this is not a manifest
        in.yaml:2:1: this is not a manifest
        in.yaml:8:1: this is not valid YAML
        in.yaml:7:1: this line is a shell command, not YAML
        in.yaml:8:1: this line is a shell command, not YAML
        in.yaml:8:1: this line is a shell command, not YAML
        in.yaml:8:1: this is not valid YAML
    "#]],
    );
    assert!(
        errors_of(&format!("{map}  a: b\nerror: none\n"))
            .starts_with("7:1: unknown field \"error\"")
    );
}

#[test]
fn a_fault_is_placed_in_the_paste() {
    let line_of =
        |text: &str, part: &str| text.lines().position(|line| line.contains(part)).unwrap() + 1;
    let broken = DUMP.replacen("replicas: 2\n", "replicas: two\n", 1);
    let in_array = as_yaml(&json!(items())).replacen("replicas: 2\n", "replicas: two\n", 1);
    for paste in [
        format!("$ kubectl get all\n{DUMP}{DUMP}{broken}"),
        format!("{FORBIDDEN}\n{in_array}"),
    ] {
        let place = format!(":{}:5: ", line_of(&paste, "replicas: two"));
        assert!(
            refusal_of(&paste).starts_with(&format!("in.yaml{place}")),
            "{}",
            refusal_of(&paste)
        );
        assert!(
            refusal_of(&as_snapshot_of_a_scenario(&paste, "sleep 1"))
                .starts_with(&format!("dump{place}"))
        );
    }
    let paste = indented(
        &format!(
            "Mine:\n```\n{}```\n",
            MANIFEST.replace("  selector", "  replica: 2\n  selector")
        ),
        "  ",
    );
    assert!(errors_of(&paste).starts_with(&format!(
        "{}:5: unknown field",
        line_of(&paste, "replica: 2")
    )));
}

#[test]
fn what_cannot_be_used_is_told_what_to_paste() {
    let json = as_json(&list(&items()));
    let head =
        |text: &str, lines: usize| text.split_inclusive('\n').take(lines).collect::<String>();
    let tail =
        |text: &str, lines: usize| text.split_inclusive('\n').skip(lines).collect::<String>();
    let empty = as_yaml(&list(&[]));
    let pastes = [
        "NAME    READY   STATUS\nweb-1   0/1     Terminating\n".into(),
        "$ kubectl get pods -A\nNAMESPACE   NAME\nshop        web-1\n$ ".into(),
        "web-1   0/1   Terminating   0   5m\n".into(),
        "$ kubectl describe pod web-1\nName:         web-1\nNamespace:    shop\n".into(),
        head(DUMP, 118),
        head(DUMP, 118) + "$ kubectl get pods -o yaml\n" + DUMP,
        DUMP[..DUMP.rfind("st\n").unwrap()].into(),
        head(&json, 100),
        format!("{json}==== START logs for container app of pod shop/web ====\nhello\n"),
        tail(DUMP, 2),
        tail(DUMP, 40),
        tail(&head(DUMP, 200), 40),
        tail(DUMP, 226) + DUMP,
        tail(&json, 40),
        empty.clone(),
        "[]".into(),
        "No resources found in default namespace.\n".into(),
        format!("{empty}{FORBIDDEN}\n"),
        format!("$ kubectl get nodes -o yaml\n{FORBIDDEN}\n"),
        as_snapshot_of_a_scenario(&head(DUMP, 118), "sleep 1"),
        as_snapshot_of_a_scenario(&empty, "sleep 1"),
    ];
    check_refusals(
        &pastes,
        expect![[r#"
        in.yaml:1:1: this is a table, which leaves out most of each object
        in.yaml:2:1: this is a table, which leaves out most of each object
        in.yaml:1:1: this is a table, which leaves out most of each object
        in.yaml:2:1: this is the output of kubectl describe, which leaves fields out
        in.yaml:118:1: this output is cut off before its end, where a List has kind
        in.yaml:118:1: this output is cut off before its end, where a List has kind
        in.yaml:227:1: this output is cut off before its end, where a List has kind
        in.yaml:100:1: this output is cut off before its end, where a List has kind
        in.yaml:334:1: this output is cut off before its end, where a List has kind
        in.yaml:1:1: this output is cut off at its start
        in.yaml:1:1: this output is cut off at its start
        in.yaml:1:1: this output is cut off at its start
        in.yaml:230:1: this output is cut off at its start
        in.yaml:1:1: this output is cut off at its start
        the list is empty, so kubectl found no objects: name the namespace with -n NAMESPACE, or ask for all with -A
        the list is empty, so kubectl found no objects: name the namespace with -n NAMESPACE, or ask for all with -A
        in.yaml:1:1: the list is empty, so kubectl found no objects
        on line 1, kubectl said: No resources found in default namespace.
        the list is empty, so kubectl found no objects: name the namespace with -n NAMESPACE, or ask for all with -A
        on line 6, kubectl said: Error from server (Forbidden)
        there is no object in this file
        on line 2, kubectl said: Error from server (Forbidden)
        dump:118:1: this output is cut off before its end, where a List has kind
        the list is empty, so kubectl found no objects: name the namespace with -n NAMESPACE, or ask for all with -A
    "#]],
    );
}

#[test]
fn a_list_is_refused_wherever_it_is_cut() {
    for text in [DUMP, &as_json(&list(&items()))] {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for cut in 14..lines.len() - 6 {
            for part in [&lines[..cut], &lines[cut..]] {
                let refusal = refusal_of(&part.concat());
                assert!(
                    refusal.contains("is cut off"),
                    "{} lines, cut at {cut}: {refusal}",
                    part.len()
                );
            }
        }
    }
}

#[test]
fn a_lone_object_without_its_status_may_be_cut_off() {
    let pod = as_yaml(items().last().unwrap());
    assert!(
        notes_of(pod.split_once("\nstatus:").unwrap().0)
            .contains("has no status, so it may be cut off")
    );
    assert_eq!(notes_of(&pod), "");
}

#[test]
fn another_programs_template_is_not_helms() {
    let annotated = |value: &str| {
        MANIFEST.replace(
            "  name: settings\n",
            &format!("  name: settings\n  annotations:\n    summary: {value}\n"),
        )
    };
    for value in [
        "Pod {{ $labels.pod }} is down",
        "Pod\n      {{ printf \"%s\" $x }} is down",
        "'{{ .Values.a }}'",
    ] {
        assert_eq!(errors_of(&annotated(value)), "");
        let errors = errors_of(&annotated(value).replace("  selector", "  replica: 2\n  selector"));
        assert!(
            errors.contains("spec.replica") && !errors.contains("Helm"),
            "{errors}"
        );
    }
    assert!(!refusal_of(&(annotated("Pod {{ $labels.pod }}") + "a: [")).contains("Helm"));
    assert!(
        refusal_of(&annotated("{{ $labels.pod }} is down"))
            .contains("put the whole value in quotes")
    );
    assert!(
        errors_of(&MANIFEST.replace("name: settings", "name: '{{ .Release.Name }}'"))
            .contains("Helm")
    );
}

#[test]
fn a_missing_name_or_separator_has_a_place() {
    let nameless = MANIFEST.replace(
        "metadata:\n  name: web\n",
        "metadata:\n  labels: {app: web}\n",
    );
    assert_eq!(
        errors_of(&nameless),
        "14:1: metadata.name is missing or empty\n"
    );
    let joined = MANIFEST.replace("\n---\n", "\n");
    assert_eq!(
        refusal_of(&joined),
        "in.yaml:11:1: another object begins here: put a line with --- above it"
    );
    for (text, line) in [(nameless, 14), (joined, 11)] {
        let faults = faults_in(&"in.yaml".into(), &text);
        assert!(
            faults.len() == 1
                && faults[0].note.is_error()
                && faults[0].place.as_ref().unwrap().at.line == line
        );
    }
}
