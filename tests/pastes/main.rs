//! Dumps and manifests as people copy them: with what stood around them, cut off, or in another format.

mod faults;
mod surroundings;

use expect_test::{Expect, expect};
use kubereel::Language;
use kubereel::internals::{describe, faults_in, read};
use serde_json::{Value, json};

const DUMP: &str = include_str!("../dumps/stuck-foreground-deletion.yaml");
const MANIFEST: &str = "\
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  run.sh: |
    $ kubectl get pods
    Error from server (Forbidden): an example
    ```
    ---
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: nginx
";
const FORBIDDEN: &str =
    "Error from server (Forbidden): nodes is forbidden: User \"me\" cannot list resource \"nodes\"";
const PROMPTS: [&str; 18] = [
    "$ ",
    "% ",
    "me@host:~/shop$ ",
    "[me@host ~]$ ",
    "bash-5.2$ ",
    "root@node-1:/# ",
    "(base) me@mac shop % ",
    "mac:shop me$ ",
    "me@host ~/shop (main)> ",
    "➜  shop git:(main) ✗ ",
    "PS C:\\Users\\me> ",
    "C:\\Users\\me>",
    "(⎈|prod:shop) ~ $ ",
    "┌──(me㉿kali)-[~]\n└─$ ",
    "shop on main\n❯ ",
    "\nme@PC MINGW64 ~/shop (main)\n$ ",
    "\u{e0b6} ~/shop \u{e0b0} ",
    "小明@电脑:~/项目$ ",
];

fn items() -> Vec<Value> {
    serde_yaml::from_str::<Value>(DUMP).unwrap()["items"]
        .as_array()
        .unwrap()
        .clone()
}

fn list(items: &[Value]) -> Value {
    json!({ "apiVersion": "v1", "items": items, "kind": "List", "metadata": { "resourceVersion": "" } })
}

fn as_yaml(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap()
}

fn as_json(value: &Value) -> String {
    serde_json::to_string_pretty(value).unwrap() + "\n"
}

fn indented(text: &str, margin: &str) -> String {
    text.lines()
        .map(|line| format!("{margin}{line}\n"))
        .collect()
}

fn run(text: &str) -> kubereel::Run {
    kubereel::run("in.yaml", text.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

fn steps_of(text: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&run(text).to_json(Language::English)).unwrap()["steps"]
        .as_array()
        .unwrap()
        .clone()
}

/// All that the steps print and write.
fn result_of(text: &str) -> Vec<Value> {
    steps_of(text)
        .iter()
        .map(|step| json!([step["run"], step["stdout"], step["stderr"], step["writes"]]))
        .collect()
}

fn notes_of(text: &str) -> String {
    let scenario = read("in.yaml", text).unwrap();
    scenario
        .paste_notes
        .iter()
        .map(|note| describe(Language::English, note) + "\n")
        .collect()
}

fn refusal_of(text: &str) -> String {
    match kubereel::run("in.yaml", text.as_bytes()) {
        Ok(_) => panic!("this was accepted:\n{text}"),
        Err(error) => error.to_string(),
    }
}

fn errors_of(text: &str) -> String {
    let notices = steps_of(text)
        .into_iter()
        .flat_map(|step| step["notices"].as_array().unwrap().clone());
    let errors = notices.filter(|notice| notice["level"] == "error");
    errors
        .map(|it| {
            format!(
                "{}:{}: {}\n",
                it["line"],
                it["column"],
                it["message"].as_str().unwrap()
            )
        })
        .collect()
}

fn as_snapshot_of_a_scenario(text: &str, step: &str) -> String {
    json!({ "snapshot": "dump", "files": { "dump": text }, "steps": [step] }).to_string()
}

#[track_caller]
fn check_same(clean: &str, pastes: &[String]) {
    let expected = result_of(clean);
    for paste in pastes {
        assert!(result_of(paste) == expected, "another result for\n{paste}");
        assert!(
            result_of(&paste.replace('\n', "\r\n")) == expected,
            "another result with CRLF for\n{paste}"
        );
    }
}

fn check_refusals(pastes: &[String], expected: Expect) {
    let without_advice =
        |line: &str| line.split(": ").take(2).collect::<Vec<_>>().join(": ") + "\n";
    let refusals: Vec<String> = pastes.iter().map(|paste| refusal_of(paste)).collect();
    expected.assert_eq(
        &refusals
            .iter()
            .flat_map(|refusal| refusal.lines())
            .map(without_advice)
            .collect::<String>(),
    );
}

#[test]
fn an_array_is_read_as_a_list() {
    let items = items();
    let (all, first, second) = (json!(items), json!(items[..1]), json!(items[1..]));
    let one_by_one = |form: fn(&Value) -> String| items.iter().map(form).collect::<String>();
    check_same(
        DUMP,
        &[
            as_json(&all),
            as_yaml(&all),
            all.to_string(),
            as_json(&first) + &as_json(&second),
            as_yaml(&first) + &as_yaml(&list(&items[1..])),
            as_yaml(&list(&items[..1])) + &as_yaml(&second),
            one_by_one(as_json),
            one_by_one(as_yaml),
        ],
    );
    let objects: Value = MANIFEST
        .split("\n---\n")
        .map(|it| serde_yaml::from_str::<Value>(it).unwrap())
        .collect();
    check_same(
        &as_yaml(&list(objects.as_array().unwrap())),
        &[as_json(&objects), as_yaml(&objects)],
    );
}

#[test]
fn a_margin_makes_no_difference() {
    let items = items();
    let rest = as_yaml(&list(&items[1..]));
    for margin in ["  ", "    ", "\t"] {
        let session = format!("$ kubectl get all -o yaml\n{DUMP}{FORBIDDEN}\n$ ");
        let first = as_yaml(&list(&items[..1]));
        check_same(
            DUMP,
            &[
                indented(&session, margin),
                indented(DUMP, margin).trim_start().into(),
                first.clone() + &indented(&rest, margin),
                indented(&first, margin) + &rest,
                as_yaml(&items[0]) + &indented(&rest, margin),
            ],
        );
        check_same(
            MANIFEST,
            &[
                indented(MANIFEST, margin),
                indented(MANIFEST, margin).trim_start().into(),
            ],
        );
    }
}

#[test]
fn a_clean_text_is_left_as_it_is() {
    for text in [
        DUMP,
        MANIFEST,
        &as_json(&list(&items())),
        &format!("# kubectl apply -f in.yaml\n{MANIFEST}\n\n"),
    ] {
        let scenario = read("in.yaml", text).unwrap();
        assert_eq!(
            (&*scenario.files[0].1, scenario.paste_notes),
            (text, Vec::new())
        );
    }
}

#[test]
fn owners_are_found_by_name_when_uids_are_gone() {
    let text = include_str!("../dumps/healthy.yaml");
    let edited = |edit: fn(&str) -> Option<String>| -> String {
        let line = |line: &str| match line.split_once("uid: ") {
            Some((margin, _)) if margin.trim().is_empty() => edit(margin),
            _ => Some(format!("{line}\n")),
        };
        text.lines().filter_map(line).collect()
    };
    let removals = |text: &str| {
        let steps = steps_of(&as_snapshot_of_a_scenario(
            text,
            "kubectl delete deployment web -n shop",
        ));
        let writes = steps[0]["writes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|write| write["type"] == "DELETED");
        let mut names: Vec<String> = writes
            .map(|write| write["object"]["metadata"]["name"].to_string())
            .collect();
        names.sort();
        names
    };
    assert!(removals(text).len() >= 4);
    for paste in [
        edited(|_| None),
        edited(|margin| Some(format!("{margin}uid: REDACTED\n"))),
        edited(|margin| Some(format!("{margin}uid: [removed]\n"))),
        edited(|margin| (margin.len() > 4).then(|| format!("{margin}uid: kept-in-references\n"))),
    ] {
        assert_eq!(result_of(&paste), result_of(text));
        assert_eq!(removals(&paste), removals(text));
        assert!(
            steps_of(&paste)[0]["notices"]
                .to_string()
                .contains("matched owners by kind and name")
        );
    }
}
