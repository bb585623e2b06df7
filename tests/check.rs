//! `kubereel check`.

mod command;

use command::Folder;
use expect_test::expect;

const HOLDS: &str = "steps:\n  - run: kubectl create configmap a\n    expect:\n      - exit: 0\n";
/// On line 4, at column 9.
const FAILS: &str = "steps:\n  - run: kubectl create configmap a\n    expect:\n      - exit: 1\n";

fn fenced(margin: &str, opening: &str, body: &str) -> String {
    let closing = opening.trim_end_matches(|character| !"`~".contains(character));
    format!("{opening}\n{body}{closing}")
        .lines()
        .map(|line| format!("{margin}{line}\n"))
        .collect()
}

#[test]
fn a_failure_is_placed_in_the_markdown_around_it() {
    let plain = fenced("", "```kubereel", FAILS);
    let indented = |margin| fenced(margin, "```kubereel", FAILS);
    for (markdown, place) in [
        (format!("# 标题\n\n{plain}"), "7:9"),
        (format!("\u{feff}{plain}"), "5:9"),
        (format!("# A\n\n{plain}").replace('\n', "\r\n"), "7:9"),
        (format!("---\ntitle: a\n---\n{plain}"), "8:9"),
        (fenced("", "~~~~ kubereel title=\"a\"", FAILS), "5:9"),
        (fenced("", "```kubereel,ignore", FAILS), "5:9"),
        (fenced("", "``` { .kubereel }", FAILS), "5:9"),
        (format!("```kubereel\n{FAILS}"), "5:9"),
        (format!("1. One\n\n{}", indented("   ")), "7:12"),
        (format!("- One\n\n{}", indented("\t")), "7:10"),
        (indented("> "), "5:11"),
        (format!("::: tip\n{plain}:::\n"), "6:9"),
        (format!("!!! note\n\n{}", indented("    ")), "7:13"),
        (
            format!("Text\n???+ note \"注\"\n{}", indented("    ")),
            "7:13",
        ),
        (
            format!("!!! note\n\n    === \"Tab\"\n\n{}", indented("        ")),
            "9:17",
        ),
    ] {
        let (status, _, errors) =
            Folder::with("placed", &[("a.md", &markdown)]).kubereel("check a.md");
        let failures: Vec<&str> = errors
            .lines()
            .filter(|line| !line.starts_with("warning: "))
            .collect();
        let is_placed =
            matches!(failures[..], [only] if only.starts_with(&format!("a.md:{place}: ")));
        assert!(
            status == 1 && is_placed,
            "{markdown}\ngave {status}: {errors}"
        );
    }
}

#[test]
fn a_mistaken_attribute_gets_a_warning_and_fails_nothing() {
    let markdown = [
        "```kubereel view=graph",
        "```kubereel view=owners",
        "```kubereel,ignore",
    ]
    .map(|opening| fenced("", opening, HOLDS));
    let folder = Folder::with("attributes", &[("a.md", &markdown.concat())]);
    let (status, _, errors) = folder.kubereel("check a.md");
    assert_eq!(status, 0);
    expect![[r#"
        warning: a.md:1:1: view="graph": use owners, timeline, nodes, events, sequence
        warning: a.md:13:1: ignore is no attribute of a fence: use id, view, detail, theme, lang, start, autoplay, loop, from, to, lanes, objects, show, file, height
    "#]].assert_eq(&errors);
}

#[test]
fn what_only_looks_like_a_fence_is_left_alone() {
    let failing = fenced("", "```kubereel", FAILS);
    let markdown = [
        fenced("", "````markdown", &failing),
        format!("<!--\n{failing}-->\n"),
        fenced("    ", "```kubereel", FAILS),
        fenced("", "```kubereel-not", FAILS),
        fenced("", "```yaml", FAILS),
        fenced("", "```kubereel", HOLDS),
    ];
    let folder = Folder::with("lookalikes", &[("a.md", &markdown.join("\n"))]);
    assert_eq!(
        folder.kubereel("check a.md"),
        (
            0,
            "1 scenario passed, with 1 expectation\n".into(),
            String::new()
        )
    );
}

#[test]
fn a_scenario_keeps_lines_that_look_like_mkdocs() {
    let body = "files:\n  a.yaml: |\n    apiVersion: v1\n    kind: ConfigMap\n    metadata: {name: a}\n    data:\n      \
                text: |\n        !!! note\nsteps:\n  - run: kubectl apply -f a.yaml\n    expect:\n      \
                - {get: 'configmap a -o jsonpath={.data.text}', equals: '!!! note'}\n";
    let (status, _, errors) =
        Folder::with("kept", &[("a.md", &fenced("", "```kubereel", body))]).kubereel("check .");
    assert_eq!((status, errors.as_str()), (0, ""));
}

#[test]
fn a_folder_is_searched_and_every_fault_is_reported() {
    let manifests = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";
    let fences = [HOLDS, FAILS, "title: a\nstep: []\n", "", manifests]
        .map(|body| fenced("", "```kubereel", body));
    let files = [
        ("docs/a.md", &*fences.join("\n")),
        ("docs/deep/fails.yml", FAILS),
        ("docs/holds.yaml", HOLDS),
        ("docs/mkdocs.yml", "title: Docs\nnav: [a.md]\n"),
        ("docs/chart.yaml", "kind: {{ .Values.kind }}\n"),
        ("docs/.cache/fails.yaml", FAILS),
        ("docs/node_modules/fails.yaml", FAILS),
    ];
    let (status, summary, errors) = Folder::with("folder", &files).kubereel("check docs absent.md");
    assert_eq!(status, 2);
    expect![[r#"
        docs/a.md:12:9: exit: expected "1", found "0"
        docs/a.md:17:1: "step" is unknown here: did you mean steps?
        docs/a.md:20:1: there is no object in this file
        docs/deep/fails.yml:4:9: exit: expected "1", found "0"
        absent.md: No such file or directory (os error 2)
        3 scenarios passed, 2 failed, 3 could not be run
    "#]]
    .assert_eq(&(errors + &summary));
}

#[test]
fn finding_nothing_is_a_fault() {
    let (status, _, errors) = Folder::with("nothing", &[("a.md", "# A\n")]).kubereel("check .");
    assert!(
        status == 2 && errors.contains("found no scenario"),
        "{status}: {errors}"
    );
}

#[cfg(unix)]
#[test]
fn a_circle_of_links_ends() {
    let folder = Folder::with("circle", &[("a.yaml", HOLDS)]);
    std::os::unix::fs::symlink(".", folder.0.join("again")).unwrap();
    assert_eq!(
        folder.kubereel("check . --lang zh-CN").1,
        "1 个场景通过，共 1 条断言\n"
    );
}
