//! The command line, as a script would use it.

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit status, standard output and standard error.
fn kubereel(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubereel"));
    command
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_file_is_told_in_either_language() {
    let (status, english, _) = kubereel(&["run", "scenarios/cascade-orphan.yaml"], "");
    assert_eq!(status, 0);
    assert!(english.contains("so the Deployment controller adopts it"), "{english}");
    let (_, chinese, _) = kubereel(&["run", "--lang", "zh-CN", "scenarios/cascade-orphan.yaml"], "");
    assert!(
        chinese.contains("于是 Deployment 控制器接管它") && chinese.contains("deployment.apps/web created"),
        "{chinese}"
    );
}

#[test]
fn a_failed_command_is_not_a_failed_scenario() {
    let (status, json, errors) = kubereel(&["run", "-o", "json", "-"], "steps: [kubectl get pod nobody]");
    let run: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, errors.as_str()), (0, ""));
    assert_eq!(run["steps"][0]["exit"], 1);
    assert_eq!(run["steps"][0]["stderr"], "Error from server (NotFound): pods \"nobody\" not found\n");
}

#[test]
fn a_failed_expectation_gives_1_and_its_line() {
    let scenario = "steps:\n  - run: kubectl run a --image=a\n    expect:\n      - {get: pods, count: 1}\n      - {get: pods, count: 2}\n";
    let (status, _, errors) = kubereel(&["run", "-"], scenario);
    assert_eq!((status, errors.as_str()), (1, "-:5:9: get pods: expected \"2\", found \"1\"\n"));
}

#[test]
fn input_that_cannot_be_used_gives_2() {
    let too_many = "steps: [kubectl create deployment web --image=a --replicas=2000000000]";
    for (arguments, input, cause) in [
        (&["run", "absent.yaml"][..], "", "absent.yaml"),
        (&["run", "-"], "", "no object"),
        (&["run", "-"], "title: a\nstep: []", "did you mean steps?"),
        (&["run", "-"], too_many, "limit of 30000 objects"),
        (&["run", "--lang", "fr", "-"], "", "use en or zh-CN"),
    ] {
        let (status, _, errors) = kubereel(arguments, input);
        assert!(status == 2 && errors.contains(cause), "{arguments:?} gave {status}: {errors}");
    }
}

#[test]
fn a_manifest_cannot_control_the_terminal() {
    let (_, transcript, _) = kubereel(&["run", "-"], "title: \"\\e[2J\"\nsteps: [sleep 1]");
    assert!(transcript.starts_with("\u{fffd}[2J"), "{transcript:?}");
}

#[test]
fn why_answers_for_a_snapshot_or_names_what_it_cannot_find() {
    let dump = "tests/dumps/stuck-rollout.yaml";
    for arguments in [&["why", dump][..], &["why", dump, "deploy/web"], &["why", dump, "Deployments/web", "-n", "team"]]
    {
        let (status, answer, _) = kubereel(arguments, "");
        assert!(
            status == 0 && answer.starts_with("Deployment team/web is stuck") && answer.contains("pods 2/2"),
            "{answer}"
        );
    }
    assert_eq!(kubereel(&["why", dump, "-n", "other", "--lang", "zh-CN"], "").1, "没有任何对象卡住。\n");
    for (object, cause) in [
        ("web", "TYPE/NAME"),
        ("thing/web", "no resource type thing"),
        ("po/web", "there is no po/web"),
        ("ns/team", "not in the snapshot"),
    ] {
        let (status, _, errors) = kubereel(&["why", dump, object], "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}
