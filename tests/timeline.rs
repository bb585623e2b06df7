//! What the timeline tells, against what the run did.

use std::fs;
use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::shape::{Form, Shape};
use kubereel::internals::timeline::{State, Timeline};
use kubereel::internals::{Level, Reel};

fn reels(scenario: &str) -> Vec<Rc<Reel>> {
    kubereel::run("s.yaml", scenario.as_bytes())
        .unwrap()
        .reels(Level::Story)
}

fn lesson(name: &str) -> Vec<Rc<Reel>> {
    reels(
        &fs::read_to_string(format!(
            "{}/scenarios/{name}.yaml",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap(),
    )
}

/// Each text, with where it stands.
fn texts(shapes: &[Shape]) -> Vec<(f32, f32, String)> {
    let of_shape = |shape: &Shape| match &shape.form {
        Form::Text { x, y, text, .. } => vec![(*x, *y, text.clone())],
        Form::Group(shapes) => texts(shapes),
        _ => Vec::new(),
    };
    shapes.iter().flat_map(of_shape).collect()
}

fn words(reel: &Reel) -> Vec<String> {
    let timeline = Timeline::new(reel, Language::English, 700.0, 0.0);
    texts(&timeline.shapes)
        .into_iter()
        .map(|(_, _, text)| text)
        .collect()
}

/// From the top down: where each removal is marked.
fn removals(reel: &Reel) -> Vec<(f32, String)> {
    let marks = texts(&Timeline::new(reel, Language::English, 420.0, 0.0).shapes).into_iter();
    marks
        .filter(|(.., text)| text.starts_with('✕') && !text.contains(' '))
        .map(|(x, _, text)| (x, text))
        .collect()
}

#[test]
fn the_three_ways_to_delete_differ_in_a_still_picture() {
    let variants = lesson("cascade-compare");
    let numbers = |reel: &Rc<Reel>| {
        removals(reel)
            .into_iter()
            .map(|(_, text)| text)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        variants.iter().map(numbers).collect::<Vec<_>>(),
        ["✕1 ✕2 ✕3 ✕4", "✕4 ✕3 ✕1 ✕2", "✕"]
    );
    // Milliseconds apart, and yet far enough to see.
    let background = removals(&variants[0]);
    assert!(
        background
            .windows(2)
            .all(|pair| pair[1].0 - pair[0].0 > 8.0),
        "{background:?}"
    );
    assert!(words(&variants[2]).contains(&"no owner".into()));
}

#[test]
fn a_statefulset_starts_upwards_and_updates_downwards_on_the_same_rows() {
    let reel = &lesson("statefulset-update")[0];
    let pods: Vec<_> = reel
        .chronicle
        .lives
        .iter()
        .filter(|life| &*life.kind == "Pod")
        .collect();
    let ready = |revision| {
        let first = |life: &&kubereel::internals::timeline::Life| {
            let mut phases = life.phases.iter();
            phases
                .find(|it| it.state == State::Ready && it.revision == Some(revision))
                .unwrap()
                .from
        };
        pods.iter().map(first).collect::<Vec<_>>()
    };
    assert_eq!(
        pods.iter().map(|life| &*life.name).collect::<Vec<_>>(),
        ["mysql-0", "mysql-1", "mysql-2"]
    );
    assert!(ready(1).is_sorted() && ready(2).iter().rev().is_sorted());
}

#[test]
fn recreate_has_a_gap_and_a_rolling_update_has_none() {
    let verdicts = |reel: &Rc<Reel>| {
        let mut words = words(reel);
        words.retain(|it| it.contains("never") || it.contains("none"));
        words.join(", ")
    };
    let variants = lesson("rollout-compare");
    assert_eq!(
        variants.iter().map(verdicts).collect::<Vec<_>>(),
        ["never fewer than 2", "✕ none for 1s"]
    );
}

#[test]
fn a_rollout_lasts_as_long_as_kubectl_waits_for_it() {
    let reel = &lesson("rollout-traffic")[0];
    let (played, rollout) = (&reel.played, reel.chronicle.strips[0].rollouts[0]);
    let waited =
        played.seconds_at(played.steps[1].returned) - played.seconds_at(rollout.finished.unwrap());
    assert!((0.0..0.05).contains(&waited), "{waited}");
    assert!(words(reel).contains(&"rolled out in 23s".into()));
    assert!(words(&lesson("repair-image")[0]).contains(&"rollout unfinished".into()));
}

#[test]
fn an_app_that_is_deleted_or_scaled_away_has_no_outage() {
    for step in ["delete deployment web", "scale deployment web --replicas=0"] {
        let reel = &reels(&format!(
            "steps: [kubectl create deployment web --image=a, kubectl {step}]"
        ))[0];
        let strip = &reel.chronicle.strips[0];
        assert!(
            strip.fewest().is_none() && strip.levels.iter().all(|level| !level.is_gap),
            "{step}"
        );
    }
}

#[test]
fn restarts_are_marked() {
    let phases = lesson("pod-crash-loop")[0].chronicle.lives[0]
        .phases
        .clone();
    assert_eq!(phases.iter().filter(|phase| phase.is_restart).count(), 4);
}

#[test]
fn a_large_run_draws_a_few_counts_the_rest_and_keeps_its_lowest_point() {
    let text = "nodes: 4
steps: [kubectl create deployment web --image=a --replicas=300, kubectl set image deployment/web a=b]";
    let chronicle = reels(text)[0].chronicle.clone();
    assert_eq!((chronicle.lives.len(), chronicle.more_lives), (27, 576));
    let strip = &chronicle.strips[0];
    let in_the_rollout = strip
        .levels
        .iter()
        .filter(|level| level.from > strip.rollouts[0].begun);
    assert!(strip.levels.len() <= 120);
    assert_eq!(
        (
            in_the_rollout.map(|level| level.total()).min(),
            strip.fewest().map(|it| it.1)
        ),
        (Some(225), Some(225))
    );
}

#[test]
fn scrubbing_finds_each_message_where_it_stands() {
    let reel = &lesson("rollout-traffic")[0];
    let timeline = Timeline::new(reel, Language::English, 700.0, 0.0);
    for position in 0..reel.messages.len() {
        let x = timeline.x_at(reel, position);
        assert_eq!(timeline.x_at(reel, timeline.position_at(reel, x)), x);
    }
    assert_eq!(
        [-5.0, 900.0].map(|x| timeline.position_at(reel, x)),
        [0, reel.messages.len() - 1]
    );
}

#[test]
fn a_run_in_which_nothing_happens_is_drawn_at_any_width() {
    for text in [
        "steps: [sleep 0]",
        "steps: [sleep 86400]",
        "steps: [kubectl nothing]",
    ] {
        for width in [0.0, 90.0, 3000.0] {
            let timeline = Timeline::new(&reels(text)[0], Language::Chinese, width, 0.0);
            assert!(
                texts(&timeline.shapes)
                    .iter()
                    .all(|(x, y, _)| x.is_finite() && y.is_finite()),
                "{text}"
            );
        }
    }
}
