//! The gate: a Secret's values leave in no form, and nothing else is lost.

mod command;

use std::fs;

use command::Folder;
use kubereel::internals::{Gate, Unreadable, read};

const VALUE: &str = "CANARYCANARY";
const SECRET: &str =
    "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: CANARYCANARY\n";
const MAP: &str = "# Mine\nkind: ConfigMap\napiVersion: v1\nmetadata: {name: settings}\ndata: {greeting: Hello}\n";

fn sample(name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/secrets/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

#[track_caller]
fn screened(text: &str) -> String {
    let mut gate = Gate::default();
    let screened = gate.any(text).unwrap();
    assert!(
        text.contains(VALUE) && !screened.contains(VALUE),
        "{screened}"
    );
    let mut again = Gate::default();
    assert_eq!(
        (again.any(&screened).as_ref(), again.dropped),
        (Ok(&screened), 0)
    );
    screened
}

#[test]
fn a_secret_loses_its_values_wherever_they_stand() {
    let json = r#"{"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"data":{"password":"CANARYCANARY"}}"#;
    for text in [
        sample("dump.yaml"),
        sample("dump.yaml").replace('\n', "\r\n"),
        sample("dump.yaml").repeat(2),
        sample("dump-with-prompt.yaml"),
        sample("dump-cut.yaml"),
        sample("manifest.yaml"),
        indented(SECRET),
        json.into(),
        format!("[{json}]"),
        r#"{"apiVersion":"v1","kind":"SecretList","items":[{"data":{"password":"CANARYCANARY"}}]}"#
            .into(),
        SECRET.replace("stringData", "stringdata"),
        SECRET.replace("stringData:\n", ""),
        SECRET.replace("password: ", "password:"),
        SECRET.replace(VALUE, "|\n    -----BEGIN\n    CANARYCANARY"),
        SECRET.replace(VALUE, "eA== # CANARYCANARY"),
        SECRET
            .replace(VALUE, "x")
            .replace("name: db", "name: db\n  annotations: {was: CANARYCANARY}"),
        format!(
            "{MAP}---\n{}",
            SECRET
                .lines()
                .map(|line| format!("# {line}\n"))
                .collect::<String>()
        ),
        format!(
            "$ kubectl create secret generic a --from-literal=a=CANARYCANARY\n{}",
            sample("dump.yaml").replace(VALUE, "")
        ),
    ] {
        screened(&text);
    }
}

#[test]
fn the_other_documents_and_the_keys_stay() {
    let kept = screened(&format!("{MAP}---\n{SECRET}---\n{MAP}"));
    assert!(
        kept.starts_with(MAP) && kept.ends_with(MAP) && kept.contains("password: \"\""),
        "{kept}"
    );
    let owner = "$(kubectl get deployment with-a-long-name --namespace with-a-long-name -o jsonpath='{.metadata.uid}')";
    assert!(
        screened(&SECRET.replace("name: db", &format!("name: db\n  uid: {owner}"))).contains(owner)
    );
    let reference = "apiVersion: a/v1\nkind: Gateway\nmetadata: {name: a}\nspec: {ref: {kind: Secret, name: db}}";
    for text in [MAP, reference, "not: [yaml", &MAP.replace('}', "")] {
        assert_eq!(Gate::default().any(text).as_deref(), Ok(text));
    }
}

#[test]
fn a_dump_that_is_cut_anywhere_loses_its_value_or_is_refused() {
    let dump = sample("dump.yaml");
    let value = dump.find(VALUE).unwrap();
    let ends = (value + VALUE.len()..dump.len()).map(|end| &dump[..end]);
    let starts = (value - 60..=value).map(|start| &dump[start..]);
    for text in ends.chain(starts) {
        assert!(
            !Gate::default()
                .any(text)
                .is_ok_and(|screened| screened.contains(VALUE)),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_read_and_may_hold_a_secret_is_refused() {
    for text in [
        SECRET.replace("name: db", "name: {{ .Values.name }}: x"),
        format!("{SECRET}oops: ["),
        format!(
            "steps: [sleep 1]\nmisspelt: 1\nfiles:\n  a.yaml: |\n{}",
            indented(SECRET)
        ),
        "kubectl create secret generic a --from-literal=a=CANARYCANARY".into(),
    ] {
        assert_eq!(Gate::default().any(&text), Err(Unreadable), "{text}");
    }
}

#[test]
fn commands_lose_the_values_that_they_give() {
    let check = |command: &str, expected: &str| {
        assert_eq!(Gate::default().commands(command).as_deref(), Ok(expected))
    };
    check(
        "# it's mine\nkubectl create secret generic a --from-literal='a=b c' \\\n  --from-literal d=e\nsleep 1",
        "# it's mine\nkubectl create secret generic a --from-literal=a= \\\n  --from-literal d=\nsleep 1",
    );
    check(
        r#"kubectl patch secret/a -p '{"stringData":{"a":"b"}}'"#,
        r#"kubectl patch secret/a -p '{"stringData":{"a":""}}'"#,
    );
    check(
        "kubectl create configmap a --from-literal=secret=b",
        "kubectl create configmap a --from-literal=secret=b",
    );
    for command in [
        format!("cat <<EOF | kubectl apply -f -\n{SECRET}EOF"),
        format!("kubectl apply -f - <<EOF\n{SECRET}"),
        format!("echo '{SECRET}' | kubectl apply -f -"),
        r#"kubectl patch secrets a --type=json -p='[{"op":"add","path":"/data/a","value":"CANARYCANARY"}]'"#.into(),
        "# kubectl create secret generic a --from-literal=a=CANARYCANARY".into(),
    ] {
        assert!(!Gate::default().commands(&command).unwrap().contains(VALUE), "{command}");
    }
}

fn as_steps(commands: &[&str]) -> String {
    serde_json::json!({ "files": { "db.yaml": SECRET.replace(VALUE, "''") }, "steps": commands })
        .to_string()
}

#[test]
fn a_value_that_is_written_to_a_file_first_is_lost_too() {
    let from_file = "kubectl create secret generic db --from-file=a=./pw";
    let from_env_file = "kubectl create secret generic db --from-env-file pw";
    for (writes, uses) in [
        ("echo -n CANARYCANARY > pw", from_file),
        ("echo 'a>CANARYCANARY'>>./pw", from_file),
        ("after 1 echo > pw CANARYCANARY", from_file),
        ("printf CANARYCANARY | base64 > pw", from_file),
        ("echo CANARYCANARY > first; cat first > pw", from_file),
        ("cat > pw <<EOF\nCANARYCANARY\nEOF", from_file),
        ("cat <<EOF >pw\nA=CANARYCANARY\nEOF", from_env_file),
        ("echo A=CANARYCANARY >> pw", from_env_file),
        (
            r#"echo '{"stringData":{"a":"CANARYCANARY"}}' > pw"#,
            "kubectl patch secret db --patch-file=pw",
        ),
        (
            &format!("cat > new.yaml <<EOF\n{SECRET}EOF"),
            "kubectl apply -f new.yaml",
        ),
    ] {
        let other = "echo kept > notes";
        assert!(
            screened(&as_steps(&[other, writes, uses])).contains(other),
            "{writes}"
        );
        let typed = Gate::default()
            .commands(&format!("{writes}\n{uses}\n"))
            .unwrap();
        assert!(
            !typed.contains(VALUE) && typed.ends_with(&format!("\n{uses}\n")),
            "{typed}"
        );
    }
    assert_eq!(
        Gate::default().commands(&format!("echo -n {VALUE} > pw && {from_file}")),
        Ok(format!("echo -n '' > pw && {from_file}"))
    );
}

#[test]
fn lines_that_are_appended_to_a_secret_are_refused() {
    let begin = "kubectl create secret generic a --dry-run=client -o yaml > new.yaml";
    for steps in [
        ["true", "echo '  other: CANARYCANARY' >> db.yaml"],
        [begin, "cat >> new.yaml <<EOF\n  a: CANARYCANARY\nEOF"],
    ] {
        assert_eq!(Gate::default().any(&as_steps(&steps)), Err(Unreadable));
    }
    let separated = as_steps(&[begin, "echo --- >> new.yaml"]);
    assert_eq!(Gate::default().any(&separated), Ok(separated));
}

fn scenario() -> String {
    format!(
        "files:\n  db.env: A=CANARYCANARY\n  key: CANARYCANARY\n  db.yaml: |\n{}steps:
  - kubectl apply -f db.yaml
  - kubectl create secret generic a --from-file=key
  - kubectl create secret generic b --from-env-file db.env
  - run: kubectl create secret generic c --from-literal=a=CANARYCANARY
    narration: My words\n",
        indented(SECRET)
    )
}

#[test]
fn a_scenario_still_plays_without_its_values() {
    let text = screened(&scenario());
    let played = kubereel::run("s.yaml", text.as_bytes())
        .unwrap()
        .transcript(kubereel::Language::English);
    assert_eq!(played.matches(" created\n").count(), 4, "{played}");
    assert_eq!(
        &*read("s.yaml", &text).unwrap().steps[3].narration.english,
        "My words"
    );
}

#[test]
fn a_paste_spares_the_values_that_the_author_wrote() {
    let pasted = format!("{SECRET}---\n{}", SECRET.replace(VALUE, "hunter2"));
    let kept = Gate::sparing([SECRET.into()].into_iter())
        .manifest(&pasted)
        .unwrap();
    assert!(kept.contains(VALUE) && !kept.contains("hunter2"), "{kept}");
}

#[test]
fn an_export_has_only_the_secrets_of_a_scenario_file_and_warns_of_those() {
    let folder = Folder::with("export", &[]);
    let snapshot = format!(
        "snapshot: d\nsteps: [kubectl get secrets -A]\nfiles:\n  d: |\n{}",
        indented(&sample("dump.yaml"))
    );
    for text in [
        "dump.yaml",
        "dump-with-prompt.yaml",
        "dump-cut.yaml",
        "manifest.yaml",
    ]
    .map(sample)
    .iter()
    .chain([&snapshot])
    {
        let (status, page, errors) = folder.piped(text, "export - --format html");
        assert!(!page.contains(VALUE) && !errors.contains(VALUE));
        assert_eq!(status == 0, page.contains("password"), "{errors}");
    }
    let (status, page, errors) = Folder::with("scenario", &[("s.yaml", &scenario())])
        .kubereel("export s.yaml --format html");
    assert!(
        status == 0
            && page.contains(VALUE)
            && errors.contains("warning: this scenario writes a Secret")
    );
}
