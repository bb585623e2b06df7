//! `kubereel export`, and the built-in lessons. `web/tests/export.test.mjs` looks at the results in a browser.

mod command;

use std::fs;

use command::Folder;

const SMALL: &str = "title: {en: One map, zh-CN: 一个 ConfigMap}
steps:
  - kubectl create configmap a
  - kubectl delete configmap a
";
const VARIANTS: &str = "
steps: [kubectl create deployment web --image=nginx]
variants:
  - {title: in the background, steps: [kubectl delete deployment web]}
  - {title: as orphans, steps: [kubectl delete deployment web --cascade=orphan]}
";
const PICTURES: [&str; 4] = ["mermaid", "svg", "animated-svg", "html"];

fn exported(folder: &Folder, arguments: &str) -> String {
    let (status, output, errors) = folder.kubereel(&format!("export {arguments}"));
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments}");
    output
}

#[test]
fn mermaid_has_a_line_for_each_message() {
    let folder = Folder::with("mermaid", &[("s.yaml", SMALL)]);
    expect_test::expect![[r#"
        sequenceDiagram
            title One map
            participant kubectl as kubectl
            participant API as API server
            Note over kubectl,API: $ kubectl create configmap a
            kubectl->>API: POST ConfigMap a
            Note over kubectl,API: $ kubectl delete configmap a
            kubectl->>API: DELETE ConfigMap a
    "#]]
    .assert_eq(&exported(
        &folder,
        "s.yaml --format mermaid --detail writes",
    ));
}

#[test]
fn every_format_goes_to_a_file_and_speaks_chinese() {
    let folder = Folder::with("out", &[("s.yaml", SMALL)]);
    for format in PICTURES {
        let printed = exported(&folder, &format!("s.yaml --format {format} --lang zh-CN"));
        assert!(printed.contains("一个 ConfigMap"), "{printed}");
        assert_eq!(
            exported(
                &folder,
                &format!("s.yaml --format {format} --lang zh-CN --out picture")
            ),
            ""
        );
        assert_eq!(
            fs::read_to_string(folder.0.join("picture")).unwrap(),
            printed
        );
    }
}

#[test]
fn a_graph_is_drawn_at_the_message_asked_for() {
    let folder = Folder::with("at", &[("s.yaml", SMALL)]);
    let graph = |at: &str| exported(&folder, &format!("s.yaml --format svg --view owners{at}"));
    assert!(graph(" --at 1").contains(">No objects<"));
    assert!(graph(" --at 2").contains(">a<") && !graph(" --at 2").contains(">deleted<"));
    assert!(graph("").contains(">deleted<"));
}

#[test]
fn only_the_automatic_theme_needs_a_style_sheet() {
    let folder = Folder::with("theme", &[("s.yaml", SMALL)]);
    for (theme, has_styles) in [("auto", true), ("light", false), ("dark", false)] {
        let picture = exported(&folder, &format!("s.yaml --format svg --theme {theme}"));
        assert_eq!(
            picture.contains("style>") || picture.contains(" style="),
            has_styles,
            "{theme}"
        );
    }
}

#[test]
fn every_variant_is_shown_under_its_title() {
    let folder = Folder::with("variants", &[("s.yaml", VARIANTS)]);
    for format in [
        "svg",
        "svg --view owners",
        "animated-svg",
        "animated-svg --view sequence",
    ] {
        let picture = exported(&folder, &format!("s.yaml --format {format}"));
        assert!(
            picture.contains(">in the background<") && picture.contains(">as orphans<"),
            "{format}"
        );
    }
    let text = exported(&folder, "s.yaml --format mermaid");
    assert!(
        text.contains("    alt in the background\n") && text.contains("    else as orphans\n"),
        "{text}"
    );
    let (shared, branches) = text.split_once("    alt ").unwrap();
    assert!(
        shared.contains("$ kubectl create") && !branches.contains("$ kubectl create"),
        "{text}"
    );
}

#[test]
fn a_long_run_is_cut_short_and_says_so() {
    let folder = Folder::with(
        "long",
        &[(
            "s.yaml",
            "steps: [kubectl create deployment web --image=a --replicas=200]",
        )],
    );
    for (format, most_bytes) in PICTURES
        .into_iter()
        .zip([50_000, 500_000, 500_000, 500_000])
    {
        let picture = exported(
            &folder,
            &format!("s.yaml --format {format} --detail everything"),
        );
        assert!(
            picture.contains("Only the first ") && picture.len() < most_bytes,
            "{format}: {}",
            picture.len()
        );
    }
}

#[test]
fn what_is_not_modelled_is_admitted_in_the_picture() {
    let folder = Folder::with(
        "notes",
        &[("s.yaml", "steps: [kubectl run a --image=a, kubectl logs a]")],
    );
    for format in PICTURES {
        assert!(
            exported(&folder, &format!("s.yaml --format {format}")).contains("Note: "),
            "{format}"
        );
    }
}

#[test]
fn a_failed_expectation_is_drawn_and_gives_1() {
    let folder = Folder::with(
        "failed",
        &[("s.yaml", "steps:\n- {run: sleep 1, expect: [exit: 1]}")],
    );
    let (status, picture, errors) = folder.kubereel("export s.yaml --format svg");
    assert!(
        status == 1 && picture.starts_with("<svg") && errors.starts_with("s.yaml:2:"),
        "{status}: {errors}"
    );
}

#[test]
fn a_fault_cannot_control_the_terminal() {
    let unusable = r#"{"\e[2J": 1, steps: [sleep 1]}"#;
    let failing = r#"steps: [{run: sleep 1, expect: [{get: "pods \e[2J", count: 3}]}]"#;
    let folder = Folder::with(
        "control",
        &[("unusable.yaml", unusable), ("failing.yaml", failing)],
    );
    for file in ["unusable.yaml", "failing.yaml"] {
        let (_, _, errors) = folder.kubereel(&format!("export {file} --format svg"));
        assert!(
            errors.contains("\u{fffd}[2J") && !errors.contains('\u{1b}'),
            "{errors:?}"
        );
    }
}

#[test]
fn a_flag_that_does_not_apply_is_refused() {
    let folder = Folder::with("misfits", &[("s.yaml", SMALL)]);
    for (flags, cause) in [
        ("mermaid --view owners", "--view owners does not apply"),
        ("mermaid --theme dark", "--theme does not apply"),
        ("svg --at 2", "--at applies only"),
        ("animated-svg --view owners --at 2", "--at applies only"),
        ("svg --view owners --at 99", "past the end"),
        ("svg --script a.js", "--script applies only"),
        ("svg --out ./s.yaml", "names the input"),
        ("svg --out absent/a.svg", "absent/a.svg: "),
    ] {
        let (status, output, errors) = folder.kubereel(&format!("export s.yaml --format {flags}"));
        assert!(
            status == 2 && output.is_empty() && errors.contains(cause),
            "{flags} gave {status}: {errors}"
        );
    }
}

#[test]
fn every_lesson_is_built_in() {
    let folder = Folder::with("lessons", &[]);
    let (_, list, _) = folder.kubereel("lessons");
    assert!(
        list.lines()
            .any(|line| line.starts_with("cascade-foreground ") && line.ends_with("deletion")),
        "{list}"
    );
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap() {
        let path = entry.unwrap().path();
        let (_, text, _) =
            folder.kubereel(&format!("lessons {}", path.file_stem().unwrap().display()));
        assert_eq!(text, fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn a_lesson_stands_for_a_file_unless_there_is_one() {
    let folder = Folder::with("shadowed", &[("cascade-orphan", SMALL)]);
    for command in ["run", "check", "export --format mermaid"] {
        assert_eq!(
            folder.kubereel(&format!("{command} cascade-foreground")).0,
            0,
            "{command}"
        );
        let (status, _, errors) = folder.kubereel(&format!("{command} cascade-sideways"));
        assert!(
            status == 2 && errors.contains("`kubereel lessons`"),
            "{command}: {errors}"
        );
    }
    assert!(
        folder
            .kubereel("run cascade-orphan")
            .1
            .starts_with("One map")
    );
}
