//! Holds the engine against the recordings of real Kubernetes in `conformance`.

use std::fs;
use std::path::Path;

use kubereel::Language;
use kubereel::internals::{KubeletMode, run_with};
use kubereel_conformance::{Kubelet, Recording};

/// Where the engine departs from each recording of a folder.
fn differences_in(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut cases: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    cases.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "yaml")
    });
    cases.sort();
    assert!(!cases.is_empty(), "no cases in {}", folder.display());
    let mut found = Vec::new();
    for case in cases {
        let name = case.file_name().unwrap().to_string_lossy();
        let recording = fs::read_to_string(case.with_extension("real.json"))
            .unwrap_or_else(|_| panic!("{name} has no recording"));
        let recording = Recording::read(&recording).unwrap();
        let kubelet = match recording.kubelet {
            Kubelet::StandIn => KubeletMode::Simple,
            Kubelet::Real => KubeletMode::Full,
        };
        let run = run_with(&name, &fs::read(&case).unwrap(), Some(kubelet)).unwrap();
        let differences = recording
            .differences(&run.to_json(Language::English))
            .unwrap();
        found.extend(
            differences
                .iter()
                .map(|difference| format!("{name}: {difference}")),
        );
    }
    found
}

fn check(folder: &str) {
    let failures = differences_in(folder);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_headline_stories_match() {
    check("conformance/cases/core");
}

#[test]
fn workloads_and_the_collector_match() {
    check("conformance/cases/workloads");
}

#[test]
fn the_api_server_and_kubectl_match() {
    check("conformance/cases/api");
}

#[test]
fn diff_prune_watch_edit_and_the_like_match() {
    check("conformance/cases/commands");
}

#[test]
fn rules_match_where_they_cross() {
    check("conformance/cases/crossings");
}

#[test]
fn the_other_controllers_match() {
    check("conformance/cases/cluster");
}

#[test]
fn the_other_controllers_match_where_their_rules_cross() {
    check("conformance/cases/cluster-crossings");
}

#[test]
fn admission_matches() {
    check("conformance/cases/admission");
}

#[test]
fn scheduling_scaling_and_endpoints_match() {
    check("conformance/cases/control");
}

#[test]
fn the_rare_branches_of_each_controller_match() {
    check("conformance/cases/differences");
}

#[test]
fn the_life_of_a_pod_matches_real_kubelets() {
    check("conformance/kubelet");
}

#[test]
fn never_ready_keeps_its_word_without_a_probe_and_says_that_it_departs() {
    let differences = differences_in("conformance/departures");
    assert!(
        matches!(&differences[..], [only] if only.contains("web 1/1 Running") && only.contains("web 0/1 Running")),
        "{differences:#?}"
    );
    let case = include_bytes!("../conformance/departures/never-ready-without-a-probe.yaml");
    let told = kubereel::run("case.yaml", case)
        .unwrap()
        .transcript(Language::English);
    assert!(
        told.lines()
            .any(|line| line.starts_with("note: ") && line.contains("probe")),
        "{told}"
    );
}

#[test]
fn no_folder_of_cases_goes_unchecked() {
    for folder in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("conformance/cases")).unwrap()
    {
        let call = format!(
            "check(\"conformance/cases/{}\")",
            folder.unwrap().file_name().to_string_lossy()
        );
        assert!(
            include_str!("conformance.rs").contains(&call),
            "no test calls {call}"
        );
    }
}
