//! What must hold in every run, tried on generated scenarios. `KUBEREEL_SEEDS=FROM..TO` chooses other seeds.

mod collection;
mod history;
mod rest;
mod seeking;
mod workloads;

use history::History;
use kubereel_conformance::generate::{self, Mode};

/// How many occasions a property had to fail, or how it did.
type Outcome = Result<usize, String>;
type Property = (&'static str, fn(&History) -> Outcome);

const PROPERTIES: [Property; 10] = [
    ("it settles or says why not", rest::settles_or_says_why),
    ("no object has two controllers", collection::one_controller),
    (
        "nothing with a live owner is collected",
        collection::spares_the_owned,
    ),
    (
        "no collectable object remains",
        collection::leaves_no_garbage,
    ),
    (
        "no blocking dependent outlives a foreground owner",
        collection::dependents_go_first,
    ),
    ("a rollout keeps to maxSurge", workloads::surge),
    ("a rollout keeps to maxUnavailable", workloads::availability),
    ("ordinals keep their order", workloads::ordinals),
    (
        "seeking gives the state that playing gave",
        seeking::matches_playing,
    ),
    ("a conflict changes nothing", rest::conflicts_change_nothing),
];

fn seeds() -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("KUBEREEL_SEEDS") else {
        return 0..60;
    };
    let bounds = range
        .split_once("..")
        .and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    bounds.expect("KUBEREEL_SEEDS is a range, such as 0..5000")
}

/// Returns the properties that no scenario put to the test.
fn check(mode: Mode) -> Vec<&'static str> {
    let (mut occasions, mut failures, mut first) = ([0; PROPERTIES.len()], Vec::new(), None);
    for seed in seeds() {
        let scenario = generate::scenario(seed, mode);
        let history = std::panic::catch_unwind(|| History::of(&scenario))
            .unwrap_or_else(|_| panic!("seed {seed} cannot be played:\n{scenario}"));
        for ((name, property), count) in PROPERTIES.iter().zip(&mut occasions) {
            match property(&history) {
                Ok(more) => *count += more,
                Err(how) => {
                    failures.push(format!("seed {seed} breaks \"{name}\": {how}"));
                    first.get_or_insert(scenario.clone());
                }
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{}\n\n{}",
        failures.join("\n"),
        first.unwrap_or_default()
    );
    let untried = PROPERTIES
        .iter()
        .zip(occasions)
        .filter(|(_, count)| *count == 0 && seeds().count() >= 60);
    untried.map(|((name, _), _)| *name).collect()
}

#[test]
fn the_properties_hold_in_calm_scenarios() {
    let untried = check(Mode::Calm);
    assert!(
        untried.iter().all(|name| name.contains("conflict")),
        "never tried: {untried:?}"
    );
}

#[test]
fn the_properties_hold_under_races_lag_and_restarts() {
    assert_eq!(check(Mode::Faulty), [""; 0], "never tried");
}
