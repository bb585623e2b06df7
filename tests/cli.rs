//! The command line, as a script would use it.

mod command;

use command::Folder;

#[test]
fn a_file_is_told_in_either_language() {
    let folder = Folder::with(
        "told",
        &[("a.yaml", include_str!("../scenarios/cascade-orphan.yaml"))],
    );
    let (status, english, _) = folder.kubereel("run a.yaml");
    assert_eq!(status, 0);
    assert!(
        english.contains("so the Deployment controller adopts it"),
        "{english}"
    );
    let (_, chinese, _) = folder.kubereel("run --lang zh-CN a.yaml");
    assert!(
        chinese.contains("于是 Deployment 控制器接管它")
            && chinese.contains("deployment.apps/web created"),
        "{chinese}"
    );
}

#[test]
fn a_failed_command_is_not_a_failed_scenario() {
    let (status, json, errors) =
        Folder::with("json", &[]).piped("steps: [kubectl get pod nobody]", "run -o json -");
    let run: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, errors.as_str()), (0, ""));
    assert_eq!(run["steps"][0]["exit"], 1);
    assert_eq!(
        run["steps"][0]["stderr"],
        "Error from server (NotFound): pods \"nobody\" not found\n"
    );
}

#[test]
fn a_failed_expectation_gives_1_and_its_line() {
    let scenario = "steps:\n  - run: kubectl run a --image=a\n    expect:\n      - {get: pods, count: 1}\n      - {get: pods, count: 2}\n";
    let (status, _, errors) = Folder::with("expectation", &[]).piped(scenario, "run -");
    assert_eq!(
        (status, errors.as_str()),
        (1, "-:5:9: get pods: expected \"2\", found \"1\"\n")
    );
}

#[test]
fn input_that_cannot_be_used_gives_2() {
    let too_many = "steps: [kubectl create deployment web --image=a --replicas=2000000000]";
    for (arguments, input, cause) in [
        ("run absent.yaml", "", "absent.yaml"),
        ("run -", "", "no object"),
        ("run -", "title: a\nstep: []", "did you mean steps?"),
        ("run -", too_many, "limit of 30000 objects"),
        ("run --lang fr -", "", "use en or zh-CN"),
    ] {
        let (status, _, errors) = Folder::with("unusable", &[]).piped(input, arguments);
        assert!(
            status == 2 && errors.contains(cause),
            "{arguments:?} gave {status}: {errors}"
        );
    }
}

#[test]
fn a_manifest_cannot_control_the_terminal() {
    let (_, transcript, _) =
        Folder::with("escape", &[]).piped("title: \"\\e[2J\"\nsteps: [sleep 1]", "run -");
    assert!(transcript.starts_with("\u{fffd}[2J"), "{transcript:?}");
}

#[test]
fn why_answers_for_a_snapshot_or_names_what_it_cannot_find() {
    let folder = Folder::with(
        "why",
        &[("dump.yaml", include_str!("dumps/stuck-rollout.yaml"))],
    );
    for arguments in [
        "why dump.yaml",
        "why dump.yaml deploy/web",
        "why dump.yaml Deployments/web -n team",
    ] {
        let (status, answer, _) = folder.kubereel(arguments);
        assert!(
            status == 0
                && answer.starts_with("Deployment team/web is stuck")
                && answer.contains("pods 2/2"),
            "{answer}"
        );
    }
    let elsewhere = folder.kubereel("why dump.yaml -n other --lang zh-CN").1;
    assert_eq!(
        elsewhere.lines().next(),
        Some("命名空间 other 里没有可检查的对象。")
    );
    for (object, cause) in [
        ("web", "TYPE/NAME"),
        ("thing/web", "no resource type thing"),
        ("po/web", "there is no po/web"),
        ("ns/team", "not in the snapshot"),
    ] {
        let (status, _, errors) = folder.kubereel(&format!("why dump.yaml {object}"));
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}
