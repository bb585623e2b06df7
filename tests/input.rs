//! Scenarios and manifests as people bring them: every way of saving a good one, and the usual bad ones.

use expect_test::{Expect, expect};
use kubereel::{Language, Verdict};
use serde_json::Value;

const MANIFEST: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: greeting\ndata:\n  text: |\n    你好 🌍\n";

fn steps_of(input: &[u8]) -> Vec<Value> {
    let run = kubereel::run("in.yaml", input).unwrap_or_else(|error| panic!("{error}"));
    serde_json::from_str::<Value>(&run.to_json(Language::English)).unwrap()["steps"]
        .as_array()
        .unwrap()
        .clone()
}

fn check_refusals(inputs: &[&str], expected: Expect) {
    let refusal = |input: &&str| {
        kubereel::run("in.yaml", input.as_bytes())
            .map(|_| input)
            .unwrap_err()
            .to_string()
            + "\n"
    };
    expected.assert_eq(&inputs.iter().map(refusal).collect::<String>());
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let indented: String = text.lines().map(|line| format!("    {line}\n")).collect();
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        indented.into(),
        text.replace('\n', "\r").into(),
        format!("# 注释\n---\n{text}---\n").into(),
        format!("%YAML 1.1\n---\n{text}...\n").into(),
        serde_json::to_vec_pretty(&serde_yaml::from_str::<Value>(text).unwrap()).unwrap(),
    ]
}

#[test]
fn every_saved_form_gives_the_same_run() {
    for text in [
        MANIFEST,
        include_str!("../scenarios/cascade-foreground.yaml"),
    ] {
        let expected = steps_of(text.as_bytes());
        for (number, form) in saved_forms(text).iter().enumerate() {
            assert!(steps_of(form) == expected, "form {number} differs");
        }
    }
}

#[test]
fn a_plain_manifest_first_gets_the_namespaces_and_accounts_that_it_lacks() {
    let pod = |namespace: &str, account: &str| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: a, namespace: {namespace}}}, spec: {{serviceAccountName: {account}, containers: [{{name: a, image: a}}]}}}}"
        )
    };
    let given = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: given}";
    let steps = steps_of(
        [given, &pod("default", "given"), &pod("shop", "clerk")]
            .join("\n---\n")
            .as_bytes(),
    );
    let commands: Vec<_> = steps
        .iter()
        .map(|step| {
            (
                step["run"].as_str().unwrap(),
                step["exit"].as_i64().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        commands,
        [
            ("kubectl create namespace shop", 0),
            ("kubectl create serviceaccount clerk -n shop", 0),
            ("kubectl apply -f in.yaml", 0)
        ]
    );
}

#[test]
fn a_fault_in_a_scenario_is_named_with_its_place() {
    check_refusals(
        &[
            "titel: a\nsteps: [sleep 1]",
            "steps:\n  - run: sleep 1\n    naration: a",
            "steps:\n  - id: a",
            "steps:\n  - narration: {en: a, zh: b}",
            "steps:\n  - run: sleep 1\n    expect: [{get: pods}]",
            "images: {app: crashs}\nnodes: many\nsteps: [sleep 1]",
            "nodes: [{name: Bad_Name}]\nsteps: [sleep 1]",
            "files:\n  a.yaml:\n    kind: Pod\nsteps: [sleep 1]",
            "version: 2\nnovelty: a\nsteps: [sleep 1]",
            "steps: [sleep 1]\nsteps: [sleep 2]",
            "steps: [sleep 1]\n---\nfoo: bar",
            "steps:\n\t- sleep 1",
            "title: a",
        ],
        expect![[r#"
            in.yaml:1:1: "titel" is unknown here: did you mean title?
            in.yaml:3:5: "naration" is unknown here: did you mean narration?
            in.yaml:2:5: run is missing or empty
            in.yaml:2:24: "zh" is unknown here: use one of en, zh-CN
            in.yaml:3:14: steps[0].expect[0] must have exit, or output, or get with either count or equals
            in.yaml:2:1: nodes must be a number or a list
            in.yaml:1:10: "crashs" is unknown here: did you mean crashes?
            in.yaml:1:9: Node "Bad_Name" is invalid: metadata.name: Invalid value: "Bad_Name": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')
            in.yaml:2:3: files.a.yaml must be text: quote it, or begin a block with |
            in.yaml:1:1: this scenario has version 2, and this kubereel reads up to 1
            in.yaml:2:1: steps is given twice: keep one
            in.yaml:3:1: this file must be one YAML document: in a scenario, put manifests under files
            in.yaml:2:1: this line is indented with a tab, and YAML allows only spaces
            in.yaml:1:1: steps is missing or empty
        "#]],
    );
}

#[test]
fn what_is_not_a_manifest_is_told_why() {
    check_refusals(
        &[
            &MANIFEST.replace("  name", "\tname"),
            &MANIFEST.replace("kind: ", "kind："),
            &MANIFEST.replace("kind: ", "kind:"),
            "```yaml\nsteps: [sleep 1]\n```\n",
            &MANIFEST.replace("greeting", "{{ .Release.Name }}"),
            "$ cat app.yaml\n",
            "resources:\n  - app.yaml\n",
            "Dear reader,\n",
            "# nothing\n",
        ],
        expect![[r#"
            in.yaml:4:1: this line is indented with a tab, and YAML allows only spaces
            in.yaml:2:5: this is a full-width colon (：): type a plain colon and a space
            in.yaml:2:5: YAML needs a space after this colon
            in.yaml:1:1: this line is a Markdown fence: delete it, and its partner
            in.yaml:4:9: this is an unrendered Helm template: use the output of helm template
            in.yaml:1:1: this line is a shell command, not YAML: delete it
            in.yaml:1:1: this is a kustomization: use the output of kubectl kustomize
            in.yaml:1:1: this is not a manifest: each object needs apiVersion and kind
            in.yaml:1:1: there is no object in this file
        "#]],
    );
    let in_gbk = kubereel::run("in.yaml", b"kind: Pod\n# \xc4\xe3\xba\xc3\n").unwrap_err();
    assert_eq!(
        in_gbk.to_string(),
        "in.yaml:2:3: this is neither UTF-8 nor UTF-16: save the file as UTF-8"
    );
}

#[test]
fn a_pasted_character_that_leaves_valid_yaml_is_named_before_the_refusal() {
    for (plain, pasted, cause) in [
        ("  name", "\u{a0}\u{a0}name", "U+00A0"),
        ("greeting", "“greeting”", "curly quote"),
        ("name: ", "name：", "full-width"),
    ] {
        let notice = &steps_of(MANIFEST.replace(plain, pasted).as_bytes())[0]["notices"][0];
        assert!(
            notice["line"] == 4 && notice["message"].as_str().unwrap().contains(cause),
            "{notice}"
        );
    }
}

#[test]
fn a_limit_is_named() {
    let bomb: String = (1..30)
        .map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1))
        .collect();
    check_refusals(
        &[
            &format!("{MANIFEST}a0: &a0 x\n{bomb}"),
            &format!("steps: &a0 [sleep 1]\n{bomb}"),
            &format!("{MANIFEST}deep: {}", "[".repeat(100_000)),
            &format!("steps:\n{}", "- ".repeat(100_000)),
            "nodes: 2000000000\nsteps: [sleep 1]",
            &"#".repeat(kubereel::MAX_INPUT_BYTES + 1),
        ],
        expect![[r#"
            in.yaml:20:24: aliases expand to more than the limit of 16 MiB
            in.yaml:13:12: aliases expand to more than the limit of 16 MiB
            in.yaml:8:262: this is nested deeper than the limit of 100 levels
            in.yaml:2:199: this is nested deeper than the limit of 100 levels
            in.yaml:1:1: this is over the limit of 5000 nodes
            the input is over the limit of 32 MiB
        "#]],
    );
}

#[test]
fn a_step_that_does_not_settle_ends_and_says_so() {
    let scenario = "steps:\n  - kubectl create deployment web --image=a --replicas=200\n  - >-\n    kubectl patch deployment web -p '{\"spec\":{\"strategy\":{\"rollingUpdate\":{\"maxSurge\":1,\"maxUnavailable\":0}}}}'\n  - kubectl rollout restart deployment/web";
    let run = kubereel::run("in.yaml", scenario.as_bytes()).unwrap();
    assert_eq!(run.verdict(), Verdict::Ran);
    assert!(
        run.transcript(Language::English)
            .contains("still changing when this step ended, after 90 seconds")
    );
}

#[test]
fn the_example_in_the_docs_meets_its_expectations() {
    let example = include_str!("../docs/scenarios.md")
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("yaml");
    assert_eq!(
        kubereel::run("in.yaml", example.as_bytes())
            .unwrap()
            .verdict(),
        Verdict::Ran
    );
}

#[test]
fn a_watch_lags_as_long_as_the_scenario_says_within_limits() {
    let run = |lag: i64| {
        let text =
            format!("watchLagMs: {lag}\nsteps:\n  - kubectl create deployment web --image=nginx\n");
        kubereel::run("lag.yaml", text.as_bytes())
    };
    let transcript = run(250).unwrap().transcript(Language::English);
    assert!(
        transcript.contains("0.250s  Its watch tells the Deployment controller"),
        "{transcript}"
    );
    for lag in [0, 1001] {
        let error = run(lag).unwrap_err().to_string();
        assert!(
            error.starts_with("lag.yaml:1:") && error.contains("1 to 1000 ms"),
            "{error}"
        );
    }
}
