//! Holds the engine against the recordings of real Kubernetes in `conformance/cases`.

use std::fs;
use std::path::Path;

use kubereel::Language;

fn check(folder: &str) {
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
    let mut failures = Vec::new();
    for case in cases {
        let name = case.file_name().unwrap().to_string_lossy();
        let recording = fs::read_to_string(case.with_extension("real.json"))
            .unwrap_or_else(|_| panic!("{name} has no recording"));
        let run = kubereel::run(&name, &fs::read(&case).unwrap()).unwrap();
        let differences =
            kubereel_conformance::differences(&recording, &run.to_json(Language::English)).unwrap();
        failures.extend(
            differences
                .iter()
                .map(|difference| format!("{name}: {difference}")),
        );
    }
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
