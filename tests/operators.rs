//! Declared operators and leader election, which no real control plane can record for us.

mod course;

use course::{edited, lesson, path, transcript};
use serde_json::{Value, json};

/// Makes one edit in a lesson. `expected` is YAML: expectations by the number of the step.
fn mistake(name: &str, old: &str, new: &str, expected: &str) -> String {
    transcript(
        name,
        &edited(
            name,
            &[(old, new)],
            &serde_yaml::from_str(expected).unwrap(),
        ),
    )
}

#[test]
fn an_operator_that_adopts_by_name_takes_another_teams_service_to_its_grave() {
    let expected = "
        3: [{get: 'service demo -o jsonpath={.spec.ports[0].port}/{..ownerReferences[0].kind}', equals: 80/Gateway}]
        4: [{get: service demo, count: 0}]";
    mistake(
        "operator-name-conflict",
        "- lifecycle: owned",
        "- lifecycle: adopted",
        expected,
    );
}

#[test]
fn without_a_finalizer_the_registration_is_left_behind() {
    let expected = "
        4: [{get: gateway/demo deployment/demo service/demo, count: 0}]
        5: [{get: configmap reg-demo, count: 1}]";
    mistake(
        "operator-finalizer",
        "    finalizer: example.com/registration\n",
        "",
        expected,
    );
}

#[test]
fn managing_all_annotations_wipes_out_those_of_others() {
    let expected = r#"3: [{get: 'service demo -o jsonpath={.metadata.annotations}', equals: '{"example.com/tier":"edge"}'}]"#;
    mistake(
        "operator-field-ownership",
        "- metadata.annotations[example.com/tier]",
        "- metadata.annotations",
        expected,
    );
}

#[test]
fn a_selector_changed_in_one_place_leaves_a_healthy_pod_without_an_endpoint() {
    let expected = "
        2:
          - {get: 'deployment demo -o jsonpath={.status.readyReplicas}', equals: '1'}
          - {get: 'endpointslices -o jsonpath={..addresses}', equals: ''}";
    let selector = "selector:\n              app: ";
    mistake(
        "operator-labels",
        &format!("{selector}$(metadata.name)"),
        &format!("{selector}$(spec.release)"),
        expected,
    );
}

#[test]
fn a_registration_keyed_by_name_falls_to_the_old_instances_clean_up() {
    let expected =
        "6: [{get: configmaps -l registered=demo, count: 0}, {get: gateway demo, count: 1}]";
    mistake(
        "operator-name-reuse",
        "reg-$(metadata.uid)",
        "reg-$(metadata.name)",
        expected,
    );
}

#[test]
fn a_fight_over_replicas_is_named_and_does_not_start_without_the_field() {
    let name = "operator-hpa-fight";
    let notes = |text: String| {
        text.lines()
            .filter(|it| it.starts_with("note:"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let [note] = &notes(transcript(name, &lesson(name)))[..] else {
        panic!("not exactly one notice")
    };
    for part in [
        "spec.replicas",
        "Deployment demo",
        "gateway-operator",
        "autoscaler",
    ] {
        assert!(note.contains(part), "{note}");
    }
    let expected = "
        4: [{get: 'deployment demo -o jsonpath={.spec.replicas}', equals: '2'}]
        5: [{exit: 1}]";
    assert_eq!(
        notes(mistake(name, "      replicas: 1\n", "", expected)),
        [""; 0]
    );
}

#[test]
fn an_adopted_service_goes_with_the_instance() {
    let expected = "
        3: [{get: 'service front -o jsonpath={..ownerReferences[0].kind}', equals: Gateway}]
        4: [{get: service front, count: 0}]";
    mistake(
        "operator-existing-service",
        "- lifecycle: referenced",
        "- lifecycle: adopted",
        expected,
    );
}

fn documented_example() -> String {
    let page = std::fs::read_to_string(path("docs/operators.md")).unwrap();
    page.split_once("```yaml\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0
        .to_owned()
}

#[test]
fn the_documented_example_works() {
    assert!(
        transcript("example.yaml", &documented_example())
            .contains("The greeter creates ConfigMap world")
    );
}

#[test]
fn a_faulty_declaration_is_refused_with_its_place() {
    for (old, new, place, cause) in [
        (
            "[operator.yaml]",
            "[other.yaml]",
            "example.yaml:1:",
            "other.yaml",
        ),
        (
            "[operator.yaml]",
            "[operator.yaml, operator.yaml]",
            "example.yaml:1:",
            "greeter",
        ),
        (
            "name: greeter",
            "name: The Greeter",
            "operator.yaml:1:",
            "name",
        ),
        ("name: greeter", "nmae: greeter", "operator.yaml:1:", "nmae"),
        (
            "for: {apiVersion: example.com/v1, kind: Greeting}",
            "for: {apiVersion: v1, kind: Pod}",
            "operator.yaml:2:",
            "custom",
        ),
        (
            "manages: [data]",
            "manages: [spec.data]",
            "operator.yaml:4:",
            "template",
        ),
        (
            "manages: [data]",
            "lifecycle: borrowed",
            "operator.yaml:4:",
            "referenced",
        ),
        (
            "          kind: ConfigMap\n",
            "",
            "operator.yaml:",
            "template.kind",
        ),
    ] {
        let scenario = documented_example().replace(old, new);
        let error = kubereel::run("example.yaml", scenario.as_bytes())
            .expect_err(new)
            .to_string();
        assert!(
            error.contains(place) && error.contains(cause),
            "{new}: {error}"
        );
    }
}

#[test]
fn a_template_that_the_api_server_does_not_take_shows_in_the_condition() {
    for (old, new, reason) in [
        ("kind: ConfigMap", "kind: Banner", "UnknownKind"),
        ("data", "date", "Refused"),
    ] {
        let scenario = documented_example()
            .replace(&format!(" {old}"), &format!(" {new}"))
            .replace("manages: [data]", "manages: []")
            .replace(
                "configmap world -o jsonpath={.data.text}",
                "greeting world -o jsonpath={..reason}",
            )
            .replace("equals: Hello, world", &format!("equals: {reason}"));
        transcript("example.yaml", &scenario);
    }
}

/// Plays steps under three controller managers, each with the Lease's transitions and the Pods afterwards.
fn elect(steps: &[(&str, &str, usize)]) -> String {
    let step = |(run, transitions, pods): &(&str, &str, usize)| {
        let lease =
            "lease kube-controller-manager -n kube-system -o jsonpath={.spec.leaseTransitions}";
        json!({ "run": run, "expect": [{ "get": lease, "equals": transitions }, { "get": "pods", "count": pods }] })
    };
    let scenario =
        json!({ "controllerManagers": 3, "steps": steps.iter().map(step).collect::<Value>() });
    transcript("election.yaml", &scenario.to_string())
}

const WEB: &str = "kubectl create deployment web --image=nginx";

#[test]
fn losing_a_standby_changes_nothing() {
    elect(&[
        ("sim stop controller-manager-2", "0", 0),
        (WEB, "0", 1),
        ("sleep 60", "0", 1),
    ]);
}

#[test]
fn only_one_standby_takes_over_and_only_once_the_lease_has_run_out() {
    let told = elect(&[
        ("sim stop controller-manager", "0", 0),
        (WEB, "0", 0),
        ("sleep 6", "0", 0),
        ("sleep 60", "1", 1),
    ]);
    assert_eq!(told.matches("takes over Lease").count(), 1, "{told}");
}

#[test]
fn a_restarted_leader_waits_like_any_other_candidate() {
    elect(&[
        ("sim stop controller-manager-1", "0", 0),
        ("sim start controller-manager-1", "0", 0),
        (WEB, "0", 0),
        ("sleep 20", "1", 1),
    ]);
}

#[test]
fn with_every_manager_stopped_nothing_happens_until_one_returns() {
    elect(&[
        ("sim stop controller-manager-3", "0", 0),
        ("sim stop controller-manager-2", "0", 0),
        ("sim stop controller-manager-1", "0", 0),
        (&format!("{WEB} && sleep 60"), "0", 0),
        ("sim start controller-manager-3", "0", 0),
        ("sleep 20", "1", 1),
    ]);
}

#[test]
fn a_manager_that_does_not_exist_cannot_be_stopped() {
    assert!(
        elect(&[("sim stop controller-manager-4", "0", 0), (WEB, "0", 1)])
            .contains("(exit status 1)")
    );
}
