//! What people stored with a released build still plays. The files in `tests/released` were made with commit 4c934e6,
//! and `built.reel` with the first build that wrote one.

use std::fs;

use kubereel::internals::{read, share};
use kubereel::{Language, Verdict};

fn fixture(name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/released/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn a_scenario_file_plays_and_its_expectations_hold() {
    for name in ["written.yaml", "exported.yaml", "lesson.yaml"] {
        let run = kubereel::run(name, fixture(name).as_bytes()).unwrap();
        assert_eq!(
            (run.verdict(), run.failures(Language::English)),
            (Verdict::Ran, Vec::new()),
            "{name}"
        );
    }
}

#[test]
fn a_link_holds_the_scenario_that_was_exported_beside_it() {
    let link = fixture("link.txt");
    let text = share::decode(link.trim().split_once("&s=").unwrap().1).unwrap();
    let [linked, exported] =
        [text, fixture("exported.yaml")].map(|text| read("a.yaml", &text).unwrap());
    assert_eq!(
        (&linked.files, &linked.world, &linked.title),
        (&exported.files, &exported.world, &exported.title)
    );
    assert!(
        linked
            .steps
            .iter()
            .map(|step| step.run.trim())
            .eq(exported.steps.iter().map(|step| step.run.trim()))
    );
    assert_eq!(linked.variants.len(), 2);
}

#[test]
fn a_built_file_plays_and_its_expectations_hold() {
    let bytes = fs::read(format!(
        "{}/tests/released/built.reel",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let run = kubereel::run("built.reel", &bytes).unwrap();
    assert_eq!(run.verdict(), Verdict::Ran);
    assert!(
        run.transcript(Language::English)
            .starts_with("A Pod is replaced")
    );
}
