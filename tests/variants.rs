//! Variants, and steps that cut into the one before.

use kubereel::{Language, Verdict};
use serde_json::Value;

fn json_of(text: &str) -> Value {
    serde_json::from_str(
        &kubereel::run("s.yaml", text.as_bytes())
            .unwrap()
            .to_json(Language::English),
    )
    .unwrap()
}

const COMPARED: &str = "
steps: [kubectl create deployment web --image=nginx]
variants:
  - title: background
    steps: [{run: kubectl delete deployment web, expect: [{get: pods, count: 0}]}]
  - title: orphan
    steps:
      - run: kubectl delete deployment web --cascade=orphan
        expect:
          - {get: pods, count: 1}
";

#[test]
fn each_variant_plays_the_shared_steps_and_then_its_own() {
    assert_eq!(
        kubereel::run("s.yaml", COMPARED.as_bytes())
            .unwrap()
            .verdict(),
        Verdict::Ran
    );
    let json = json_of(COMPARED);
    let [first, second] = [0, 1].map(|variant| &json["variants"][variant]);
    assert_eq!(
        (&first["title"], &first["steps"]),
        (&"background".into(), &json["steps"])
    );
    assert_eq!(first["steps"][0], second["steps"][0]);
    assert_eq!(
        second["steps"][1]["run"],
        "kubectl delete deployment web --cascade=orphan"
    );
}

#[test]
fn a_variants_failed_expectation_names_its_line() {
    let run = kubereel::run(
        "s.yaml",
        COMPARED.replace("count: 1", "count: 2").as_bytes(),
    )
    .unwrap();
    assert!(
        matches!(&run.failures(Language::English)[..], [failure] if failure.starts_with("s.yaml:10:"))
    );
}

#[test]
fn variants_that_cannot_be_played_are_refused() {
    for (variants, cause) in [
        ("[{title: a, steps: [sleep 1]}]", "2 to 4 variants"),
        ("[{title: a}, {title: b, steps: [sleep 1]}]", "steps"),
        ("[~, {title: b, steps: [sleep 1]}]", "steps"),
        (
            "[{steps: [sleep 1]}, {title: b, steps: [sleep 1]}]",
            "title",
        ),
    ] {
        let error = kubereel::run("s.yaml", format!("variants: {variants}").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("s.yaml:1:") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_step_can_cut_in_before_the_cluster_settles() {
    let json =
        json_of("steps: [kubectl create deployment web --image=nginx, after 0.2 kubectl get pods]");
    assert!(json["steps"][1]["stdout"].as_str().unwrap().contains("0/1"));
}

#[test]
fn cutting_in_interrupts_a_command_that_still_waits() {
    let json = json_of("steps: [sleep 60, after 5 kubectl get service kubernetes]");
    assert_eq!(json["steps"][0]["exit"], 130);
    assert!(
        json["steps"][1]["stdout"]
            .as_str()
            .unwrap()
            .trim_end()
            .ends_with(" 5s")
    );
}
