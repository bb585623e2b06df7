//! Several files, folders, and the files beside a scenario.

mod command;

use std::fs;

use command::Folder;

const VALUE: &str = "CANARYCANARY";
const SECRET: &str =
    "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: CANARYCANARY}\n";

fn settings(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\n")
}

fn created(transcript: &str) -> Vec<&str> {
    transcript
        .lines()
        .filter_map(|line| {
            line.trim()
                .strip_prefix("configmap/")?
                .strip_suffix(" created")
        })
        .collect()
}

#[test]
fn files_folders_and_standard_input_are_applied_together() {
    let folder = Folder::with(
        "together",
        &[
            ("app/a.yaml", &settings("a")),
            ("app/deep/b.yml", &settings("b")),
            ("app/off.yaml", "# switched off\n"),
            ("app/NOTES.txt", "hello"),
            ("app/.git/c.yaml", &settings("hidden")),
            ("d.yaml", &settings("d")),
        ],
    );
    let (exit, stdout, stderr) = folder.piped(&settings("e"), "run app d.yaml -");
    assert_eq!((exit, created(&stdout)), (0, vec!["a", "b", "d", "e"]));
    assert_eq!(stderr, "not used: app/NOTES.txt\n");
}

#[test]
fn why_takes_its_object_after_the_files() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeSelector: {a: b}, containers: [{name: a, image: a}]}}";
    let folder = Folder::with("why", &[("a.yaml", &settings("a")), ("app/pod.yaml", pod)]);
    for arguments in ["why a.yaml app pod/web", "why a.yaml app/pod.yaml"] {
        let (exit, stdout, _) = folder.kubereel(arguments);
        assert!(exit == 0 && stdout.contains("web is stuck"), "{stdout}");
    }
}

#[test]
fn a_fault_names_its_own_file() {
    let folder = Folder::with(
        "faults",
        &[
            ("app/a.yaml", &settings("a")),
            ("app/b.yaml", "kind: Pod\nmetadata: a: b\n"),
            ("chart/Chart.yaml", "name: web\n"),
            ("two/a.yaml", "steps: [sleep 1]"),
            ("two/b.yaml", "steps: [sleep 2]"),
            ("none/README.md", "hello"),
        ],
    );
    for (path, words) in [
        ("app", "app/b.yaml:2:"),
        ("chart", "helm template"),
        ("two", "both scenarios"),
        ("none", "holds no objects"),
    ] {
        let (exit, _, stderr) = folder.kubereel(&format!("run {path}"));
        assert!(exit == 2 && stderr.contains(words), "{path}: {stderr}");
    }
}

#[test]
fn a_scenario_reads_the_files_beside_it_and_a_build_carries_them() {
    let folder = Folder::with(
        "beside",
        &[
            (
                "story/story.yaml",
                "steps:\n  - kubectl apply -f app\n  - run: kubectl apply -f ./b.yaml\n    expect: [{get: cm a b, count: 2}]\n",
            ),
            ("story/app/a.yaml", &settings("a")),
            ("story/app/db.yaml", SECRET),
            ("story/b.yaml", &settings("b")),
            ("story/unread.yaml", &settings("unread")),
        ],
    );
    assert_eq!(
        created(&folder.kubereel("run story/story.yaml").1),
        ["a", "b"]
    );
    assert_eq!(folder.kubereel("check story/story.yaml").0, 0);
    assert_eq!(
        folder.kubereel("build story/story.yaml --out story.reel").0,
        0
    );
    let built =
        String::from_utf8_lossy(&fs::read(folder.0.join("story.reel")).unwrap()).into_owned();
    for carrier in [
        built,
        folder.kubereel("export story/story.yaml --format html").1,
    ] {
        assert!(carrier.contains("app/a.yaml") && carrier.contains("password"));
        assert!(!carrier.contains(VALUE) && !carrier.contains("unread"));
    }
}

#[cfg(unix)]
#[test]
fn a_scenario_reads_nothing_outside_its_folder() {
    let folder = Folder::with(
        "outside",
        &[
            ("private.yaml", &settings("private")),
            ("story/app/a.yaml", &settings("a")),
        ],
    );
    let private = folder.0.join("private.yaml");
    std::os::unix::fs::symlink(&private, folder.0.join("story/app/link.yaml")).unwrap();
    for path in [
        "../private.yaml",
        "app/../../private.yaml",
        private.to_str().unwrap(),
        "app/link.yaml",
        "app",
        "../*.yaml",
    ] {
        fs::write(
            folder.0.join("story/story.yaml"),
            format!("steps: ['kubectl apply -f {path}']"),
        )
        .unwrap();
        let (exit, stdout, stderr) = folder.kubereel("run story/story.yaml");
        assert!(
            exit == 2
                && stdout.is_empty()
                && stderr.contains("not below the scenario's own folder"),
            "{path}: {stdout}{stderr}"
        );
    }
}

#[test]
fn a_script_in_a_manifest_stays_text() {
    let script = settings("a") + "data: {run.sh: 'echo $(kubectl get ns -o name)'}\n";
    let folder = Folder::with(
        "script",
        &[("app/a.yaml", &script), ("app/b.yaml", &settings("b"))],
    );
    let stdout = folder.kubereel("run -o json app").1;
    assert!(
        stdout.contains("echo $(kubectl get ns -o name)") && !stdout.contains("namespace/default")
    );
}

#[test]
fn a_file_that_a_step_writes_is_not_looked_for() {
    let steps = "steps: [kubectl create configmap written --dry-run=client -o yaml > ../a.yaml, kubectl apply -f ../a.yaml]";
    let folder = Folder::with(
        "written",
        &[
            ("a.yaml", &settings("outside")),
            ("story/story.yaml", steps),
        ],
    );
    assert_eq!(
        created(&folder.kubereel("run story/story.yaml").1),
        ["written"]
    );
}
