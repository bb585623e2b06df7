//! What an author chooses to show, and the names by which they choose it.

mod command;

use std::fs;
use std::rc::Rc;

use command::Folder;
use kubereel::Language::English;
use kubereel::internals::{
    Framing, Level, Lockstep, Reel, Scenario, frame_all, read, write, write_world,
};

const SCALING: &str = "
steps:
  - {id: create, run: kubectl create deployment web --image=nginx}
  - kubectl create deployment other --image=nginx
  - {id: scale, run: kubectl scale deployment web --replicas=3}
";

fn figure_at(level: Level, scenario: &str, attributes: &[(&str, &str)]) -> Rc<Reel> {
    let mut framing = Framing::default();
    attributes
        .iter()
        .for_each(|(name, value)| framing.set(name, value));
    let run = kubereel::run("s.yaml", scenario.as_bytes()).unwrap();
    let (mut reels, unmatched) = frame_all(&run.reels(level), &framing);
    assert_eq!(unmatched, []);
    reels.remove(0)
}

fn figure(scenario: &str, attributes: &[(&str, &str)]) -> Rc<Reel> {
    figure_at(Level::Story, scenario, attributes)
}

fn labels(reel: &Reel) -> Vec<String> {
    reel.messages
        .iter()
        .map(|it| reel.label(English, *it))
        .collect()
}

fn source(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn two_controllers_make_a_pod_in_three_lanes_and_eight_messages() {
    let chain = source("examples/article/src/figures/chain.yaml");
    let reel = figure(
        &chain,
        &[("lanes", "deployment-controller,replicaset-controller")],
    );
    let lanes: Vec<_> = reel.lanes.iter().map(|it| it.id()).collect();
    assert_eq!(
        lanes,
        [
            "kube-apiserver",
            "deployment-controller",
            "replicaset-controller"
        ]
    );
    let beginnings = [
        "Deployment web added",
        "no ReplicaSet",
        "POST ReplicaSet",
        "201",
        "ReplicaSet web-",
        "0 active",
        "POST Pod",
        "201",
    ];
    let labels = labels(&reel);
    assert!(
        labels.len() == 8
            && labels
                .iter()
                .zip(beginnings)
                .all(|(label, it)| label.starts_with(it)),
        "{labels:?}"
    );
    assert_eq!(reel.entries_at(7), reel.messages[7].entry + 1);
}

#[test]
fn a_later_step_does_not_change_how_an_earlier_one_is_told() {
    let told = |scenario: &Scenario, steps: usize| {
        let reel = figure(&write(scenario, &write_world(&scenario.world)), &[]);
        let earlier = reel.messages.iter().filter(|it| reel.step_of(**it) < steps);
        earlier
            .map(|it| reel.label(English, *it))
            .collect::<Vec<_>>()
    };
    for lesson in fs::read_dir(format!("{}/scenarios", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let path = lesson.unwrap().path();
        let whole = read("s.yaml", &fs::read_to_string(&path).unwrap()).unwrap();
        // `after` ends the step before it early, as its author asked.
        for steps in
            (1..whole.steps.len()).filter(|next| !whole.steps[*next].run.starts_with("after "))
        {
            let mut shorter = whole.clone();
            shorter.steps.truncate(steps);
            shorter.variants.clear();
            shorter.figure.controls.clear();
            assert_eq!(
                told(&shorter, steps),
                told(&whole, steps),
                "{} up to step {steps}",
                path.display()
            );
        }
    }
}

#[test]
fn a_hidden_step_runs_unseen_until_all_is_asked_for() {
    let hidden = SCALING.replace("id: create", "hidden: true");
    let reel = figure(&hidden, &[]);
    assert!(labels(&reel)[0].contains("deployment other") && reel.frame.is_some());
    assert_eq!(
        labels(&figure(&hidden, &[("show", "all")])),
        labels(&figure(SCALING, &[]))
    );
}

#[test]
fn a_range_and_objects_leave_the_rest_out() {
    let whole = labels(&figure(SCALING, &[]));
    let first = labels(&figure(SCALING, &[("to", "create")]));
    assert!(whole.starts_with(&first) && whole[first.len()].contains("deployment other"));
    let part = labels(&figure(
        SCALING,
        &[
            ("from", "scale"),
            ("to", "2nd Pod web-* is created in scale"),
        ],
    ));
    assert!(
        part[0].contains("kubectl scale") && part.last().unwrap().starts_with("POST Pod web-"),
        "{part:?}"
    );
    assert_eq!(
        part.iter().filter(|it| it.starts_with("POST Pod")).count(),
        2
    );
    let other = labels(&figure(SCALING, &[("objects", "deploy/other")]));
    let posted: Vec<_> = other
        .iter()
        .filter(|it| it.starts_with("POST Pod"))
        .collect();
    assert!(
        posted.len() == 1 && posted[0].starts_with("POST Pod other-"),
        "{other:?}"
    );
}

#[test]
fn each_step_has_its_own_level() {
    let count = |detail: &str, step: usize| {
        let reel = figure(
            &SCALING.replace("id: create", &format!("detail: {detail}")),
            &[],
        );
        reel.messages
            .iter()
            .filter(|it| reel.step_of(**it) == step)
            .count()
    };
    assert!(count("brief", 0) < count("story", 0) && count("story", 0) < count("everything", 0));
    assert_eq!(count("everything", 2), count("story", 2));
}

#[test]
fn a_name_finds_the_same_write_at_every_level_and_after_an_edit() {
    let scenario = source("examples/article/src/figures/ordered.yaml");
    for scenario in [scenario.replace("replicas: 3", "replicas: 5"), scenario] {
        for (_, level) in Level::NAMED {
            let reel = figure_at(level, &scenario, &[]);
            let lockstep = Lockstep::new(vec![reel.clone()]);
            let target = lockstep.locate("Pod db-1 is Ready").unwrap();
            let sentence = reel.sentence(English, reel.messages[target.moment]);
            assert!(
                sentence.contains("db-1") && sentence.contains("Ready"),
                "{sentence}"
            );
            assert_eq!(target.subject, reel.subject(reel.messages[target.moment]));
            assert_eq!(lockstep.locate("Pod db-9 is Ready"), None);
        }
    }
}

#[test]
fn narration_is_markdown_only_on_request_and_stays_safe() {
    let steps = "steps:\n  - narration: 'a *b* `c` <img src=x> [d](https://e.example) [f](JavaScript:g) ${h}'";
    let plain = &figure(steps, &[]).played.scenario.steps[0].clone();
    assert!(plain.narration.english.starts_with("a *b* `c`") && plain.spans[0].is_empty());
    let styled = &figure(&format!("markdown: true\n{steps}"), &[])
        .played
        .scenario
        .steps[0]
        .clone();
    assert_eq!(&*styled.narration.english, "a b c <img src=x> d f ${h}");
    let links: Vec<&str> = styled.spans[0]
        .iter()
        .filter_map(|it| it.link.as_deref())
        .collect();
    assert_eq!(links, ["https://e.example"]);
}

#[test]
fn an_owner_is_found_by_name_only_on_request() {
    let named = source("examples/article/src/figures/borrowed.yaml");
    let transcript = |scenario: &str| {
        kubereel::run("s.yaml", scenario.as_bytes())
            .unwrap()
            .transcript(English)
    };
    assert!(transcript(&named).contains("deletes ConfigMap settings"));
    assert!(
        transcript(&named.replace("ownersByName: true", ""))
            .contains("ownerReferences.uid: Invalid value")
    );
}

#[test]
fn a_figure_is_written_back_whole() {
    for file in fs::read_dir(format!(
        "{}/examples/article/src/figures",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
    {
        let scenario = read("s.yaml", &fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        let again = read("s.yaml", &write(&scenario, &write_world(&scenario.world))).unwrap();
        assert_eq!(
            (&again.figure, &again.world),
            (&scenario.figure, &scenario.world)
        );
        assert!(
            again
                .steps
                .iter()
                .map(|it| &it.telling)
                .eq(scenario.steps.iter().map(|it| &it.telling))
        );
    }
}

#[test]
fn check_names_what_matches_nothing() {
    let page = format!(
        "See [this](#f:scale) and [that](#f:sclae).\n\n```kubereel id=f lanes=sheduler{SCALING}```\n"
    );
    let scenario = format!(
        "moments: {{up: Pod db is Ready}}\ncontrols: [{{label: a, sets: 'surge:', choices: [1, 2]}}]{SCALING}"
    );
    let folder = Folder::with("check", &[("page.md", &page), ("s.yaml", &scenario)]);
    let (status, _, errors) = folder.kubereel("check page.md");
    assert!(
        status == 1
            && errors.contains("page.md:1:26: \"sclae\"")
            && errors.contains("\"sheduler\" matches nothing"),
        "{errors}"
    );
    let (status, _, errors) = folder.kubereel("check s.yaml");
    assert!(
        status != 0 && errors.contains("s.yaml:2:") && errors.contains("surge:"),
        "{errors}"
    );
}

#[test]
fn an_export_takes_names_and_says_that_it_is_a_part() {
    let folder = Folder::with("export", &[("s.yaml", SCALING)]);
    let (_, part, _) = folder.kubereel("export s.yaml --format mermaid --from scale");
    assert!(
        !part.contains("other") && part.contains("a part of the run"),
        "{part}"
    );
    let (_, picture, _) = folder.kubereel("export s.yaml --format svg --view owners --at scale");
    assert!(picture.contains("other"));
    let (status, _, errors) =
        folder.kubereel("export s.yaml --format svg --view owners --at sclae");
    assert!(status == 2 && errors.contains("sclae"), "{errors}");
}

#[test]
fn nothing_is_built_from_a_broken_expectation() {
    let broken = "steps: [{run: sleep 1, expect: [{exit: 1}]}]";
    let folder = Folder::with("build", &[("good.yaml", SCALING), ("bad.yaml", broken)]);
    assert_eq!(folder.kubereel("build bad.yaml --out bad.reel").0, 1);
    assert!(!folder.0.join("bad.reel").exists());
    assert_eq!(folder.kubereel("build good.yaml --out good.reel").0, 0);
    assert_eq!(
        folder.kubereel("run good.reel"),
        folder.kubereel("run good.yaml")
    );
}
