//! What each fuzz target does with its input, and what must hold beyond not panicking. `tests/fuzz.rs` replays it.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::parsers::{
    JsonPath, Kind, Patch, Quantity, Schedule, Selector, Shape, Time, three_way,
};
use kubereel::internals::{self as engine, Object, Runner, Scenario, Step, Value, yaml};

/// A few bytes can ask for hours of cluster time or thousands of Pods, which is slow and no fault.
const MOST_ROUNDS: usize = 400;

const DEPLOYMENT: &str = r#"{"apiVersion": "apps/v1", "kind": "Deployment",
  "metadata": {"name": "web", "labels": {"a.b/c": "d"}, "finalizers": ["example.com/a", "example.com/b"]},
  "spec": {"replicas": 1, "selector": {"matchLabels": {"app": "web"}}, "template": {"metadata": {"labels": {"app": "web"}},
    "spec": {"containers": [{"name": "app", "image": "a", "ports": [{"containerPort": 80}]}, {"name": "b", "image": "b"}]}}}}"#;

fn deployment() -> Object {
    Object {
        kind: Kind::DEPLOYMENT,
        value: Value::from_json(DEPLOYMENT).unwrap(),
    }
}

fn step(run: &str) -> Step {
    Step {
        run: run.into(),
        ..Step::default()
    }
}

/// Plays the beginning. If that was all of it, everything that it left must be explicable too.
fn play(scenario: Scenario) {
    let Ok(mut runner) = Runner::new(Rc::new(scenario)) else {
        return;
    };
    if (0..MOST_ROUNDS).all(|_| runner.advance()) {
        return;
    }
    let played = runner.finish();
    played
        .notices()
        .for_each(|notice| drop(engine::describe(Language::Chinese, notice)));
    for entries in [played.start(), played.trace.entries.len()] {
        engine::survey(&played, entries, engine::Scope::Cluster).text(Language::English);
    }
}

/// Scalars, anchors and merges: what is printed reads back the same.
pub fn manifest(text: &str) {
    engine::faults_in(&"fuzz.yaml".into(), text);
    yaml::locate(text, 0, "spec.containers[1].name");
    for document in yaml::read(text)
        .documents
        .iter()
        .filter(|document| document.value.is_map())
    {
        let printed = yaml::write(&document.value);
        let again = yaml::read(&printed);
        let again = again
            .documents
            .first()
            .map(|document| document.value.to_json());
        assert_eq!(again, Some(document.value.to_json()), "{printed}");
    }
}

/// The shell, flags and verbs, on a cluster that holds a Deployment.
pub fn command(line: &str) {
    let world = engine::read_world("fuzz.yaml", "nodes: 1").unwrap();
    let steps = vec![step("kubectl create -f web.yaml"), step(line)];
    play(Scenario {
        world,
        steps,
        files: vec![("web.yaml".into(), DEPLOYMENT.into())],
        ..Scenario::default()
    });
}

pub fn jsonpath(text: &str) {
    if let Ok(template) = JsonPath::parse(text) {
        template.render(&deployment(), &mut String::new()).ok();
    }
}

/// What is printed selects the same, and prints the same again. A cron schedule is a selector of times.
pub fn selector(text: &str) {
    if let Ok(selector) = Selector::parse(text) {
        let again = Selector::parse(&selector.to_string()).unwrap();
        let labels = deployment().labels().clone();
        assert_eq!(
            (again.to_string(), again.matches(&labels)),
            (selector.to_string(), selector.matches(&labels))
        );
    }
    if let Ok(schedule) = Schedule::parse(text) {
        assert!(
            schedule
                .next_after(Time::START)
                .is_none_or(|next| next > Time::START)
        );
    }
}

/// The canonical spelling is the same amount, and stays as it is once it has been read. As in Kubernetes, it may
/// change until then: 187.5Ki prints as 192000, which is decimal, and so prints as 192k.
pub fn quantity(text: &str) {
    if let Ok(quantity) = Quantity::parse(text) {
        let again = Quantity::parse(&quantity.to_string()).unwrap();
        assert_eq!(again.millis(), quantity.millis());
        assert_eq!(
            Quantity::parse(&again.to_string()).unwrap().to_string(),
            again.to_string()
        );
        quantity.plus(again).rounded_up_to_millis().to_string();
    }
    if let Some(time) = Time::parse(text) {
        time.stamp();
    }
}

/// As each of the three types, and as a manifest to apply. A merge patch does all that it does the first time.
pub fn patch(text: &str) {
    let Some(body) = yaml::read(text)
        .documents
        .into_iter()
        .next()
        .map(|document| document.value)
    else {
        return;
    };
    let live = deployment();
    Patch::Json(body.clone()).apply_to(&live).ok();
    Patch::Strategic(body.clone()).apply_to(&live).ok();
    for (last, wanted) in [(&body, &live.value), (&live.value, &body)] {
        Patch::Strategic(three_way(last, wanted, &live, Shape::of(&live)))
            .apply_to(&live)
            .ok();
    }
    let merge = Patch::Merge(body);
    if let Ok(value) = merge.apply_to(&live) {
        assert_eq!(
            merge
                .apply_to(&Object {
                    kind: live.kind,
                    value: value.clone()
                })
                .ok(),
            Some(value)
        );
    }
}

pub fn share(text: &str) {
    engine::share::decode(text).ok();
    assert_eq!(
        engine::share::decode(&engine::share::encode(text)).as_deref(),
        Ok(text)
    );
}

/// A scenario that is saved opens as the same one.
pub fn scenario(text: &str) {
    let Ok(scenario) = engine::read("fuzz.yaml", text) else {
        return;
    };
    let written = engine::write(&scenario, &engine::write_world(&scenario.world));
    let again = engine::read("fuzz.yaml", &written)
        .unwrap_or_else(|faults| panic!("{faults:?} in\n{written}"));
    let runs = |scenario: &Scenario| {
        let steps = scenario
            .steps
            .iter()
            .chain(scenario.variants.iter().flat_map(|variant| &variant.steps));
        steps
            .map(|step| {
                (
                    step.run.clone(),
                    step.narration.clone(),
                    step.expectations.clone(),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (runs(&again), &again.world),
        (runs(&scenario), &scenario.world)
    );
    scenario.runs().into_iter().for_each(play);
}

/// Every controller gets to see objects that no API server has validated.
pub fn snapshot(text: &str) {
    let mut gate = engine::Gate::default();
    let _ = gate.commands(text);
    if let Ok(clean) = gate.any(text) {
        let mut again = engine::Gate::default();
        assert!(again.any(&clean).is_err() || again.dropped == 0);
    }
    let Some(mut scenario) = engine::read("fuzz.yaml", text)
        .ok()
        .filter(|it| it.world.snapshot.is_some())
    else {
        return;
    };
    let steps = [
        "sim stop controller-manager",
        "sim start controller-manager",
        "kubectl delete pods --all -A --wait=false",
    ];
    scenario.steps.extend(steps.map(step));
    play(scenario);
}
