//! The goals of an exercise, the proof that `kubereel check` makes of one, and how one is read.

use std::fs;

use kubereel::Language;
use kubereel::internals::{Flaw, Gate, Level, describe_found, flaws_of_exercise, read};

const ROLLOUT: &str = "steps:
  - kubectl create deployment web --image=a --replicas=4
  - kubectl expose deployment web --port=80
  - kubectl set image deployment/web a=b";

fn result_of(steps: &str, goal: &str) -> (bool, String) {
    let text = format!("{steps}\nexercise: {{task: t, goals: [{{title: g, {goal}}}]}}");
    let reels = kubereel::run("s.yaml", text.as_bytes())
        .unwrap()
        .reels(Level::Story);
    let goal = &reels[0].played.attempt.as_ref().unwrap().goals[0];
    (goal.is_met, describe_found(Language::English, &goal.found))
}

#[test]
fn a_goal_says_what_it_found() {
    for (goal, is_met, found) in [
        ("get: pods, count: 4", true, "found 4"),
        (
            "get: pod nobody -o name, equals: ''",
            false,
            "found Error from server (NotFound): pods \"nobody\" not found",
        ),
        ("serving: service/web, atLeast: 3", true, "at the lowest, 3"),
        (
            "serving: deployment/web, atLeast: 4",
            false,
            "at the lowest, 3",
        ),
        ("serving: service/web, count: 4", true, "found 4"),
        (
            "serving: service/web, namespace: other, atLeast: 1",
            false,
            "at the lowest, 0",
        ),
        (
            "rollout: statefulset/web, within: 10",
            false,
            "not rolled out",
        ),
    ] {
        assert_eq!(result_of(ROLLOUT, goal), (is_met, found.into()), "{goal}");
    }
    assert_eq!(
        ["0.5", "10"].map(|it| result_of(
            ROLLOUT,
            &format!("rollout: deployment/web, within: {it}")
        )
        .0),
        [false, true]
    );
}

#[test]
fn deleting_an_app_and_making_it_again_is_an_outage() {
    let steps = format!(
        "{ROLLOUT}\n  - kubectl delete deployment web\n  - kubectl create deployment web --image=b"
    );
    assert_eq!(
        result_of(&steps, "serving: deployment/web, atLeast: 1"),
        (false, "at the lowest, 0".into())
    );
}

fn flaws(count: usize, solution: &str) -> Vec<&'static str> {
    let text = format!(
        "steps: [kubectl run a --image=a]\nexercise: {{task: t, goals: [{{title: g, get: pods, count: {count}}}], {solution}}}"
    );
    let name = |flaw: &Flaw| match flaw {
        Flaw::StartsSolved => "starts solved",
        Flaw::NoSolution => "no solution",
        Flaw::NothingToReplace(_) => "nothing to replace",
        Flaw::Unplayable(_) => "unplayable",
        Flaw::Unmet(_) => "unmet",
    };
    flaws_of_exercise("s.yaml", &text, None)
        .unwrap()
        .1
        .iter()
        .map(name)
        .collect()
}

#[test]
fn the_proof_finds_each_kind_of_flaw() {
    assert_eq!(
        flaws(2, "solution: {run: [kubectl run b --image=a]}"),
        [""; 0]
    );
    assert_eq!(flaws(1, "solution: {run: [sleep 1]}"), ["starts solved"]);
    assert_eq!(flaws(2, ""), ["no solution"]);
    assert_eq!(flaws(2, "solution: {run: [sleep 1]}"), ["unmet"]);
    assert_eq!(
        flaws(2, "solution: {edit: [{replace: zzz, with: y}]}"),
        ["nothing to replace"]
    );
    assert_eq!(
        flaws(
            2,
            "solution: {edit: [{replace: kubectl run a --image=a, with: ''}]}"
        ),
        ["unplayable"]
    );
}

#[test]
fn the_course_has_sound_exercises_and_five_of_them_are_repairs() {
    let mut names = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        if let Some((_, flaws)) = flaws_of_exercise(&name, &text, None) {
            let exercise = read(&name, &text).unwrap().exercise.unwrap();
            let titles = exercise.goals.iter().map(|goal| &goal.title);
            let mut proses = titles.chain(&exercise.hints).chain([&exercise.task]);
            assert!(
                proses.all(|it| !it.english.is_empty() && !it.chinese.is_ascii()),
                "{name}"
            );
            assert!(flaws.is_empty() && !exercise.hints.is_empty(), "{name}");
            names.push(name);
        }
    }
    assert!(names.len() >= 15 && names.iter().filter(|it| it.starts_with("repair-")).count() >= 5);
}

#[test]
fn a_mistake_in_an_exercise_or_a_prediction_names_its_place() {
    let fault = |text: &str| {
        kubereel::run("s.yaml", text.as_bytes())
            .unwrap_err()
            .to_string()
    };
    let of_goal = |goal: &str| {
        fault(&format!(
            "steps: [sleep 1]\nexercise:\n  task: t\n  goals:\n    - {{title: g, {goal}}}"
        ))
    };
    assert!(
        of_goal("serving: web, atLeast: 1")
            .contains("5:18: exercise.goals[0].serving must be TYPE/NAME")
    );
    assert!(
        of_goal("rollout: service/web, within: 1").contains("deployment, statefulset, daemonset")
    );
    assert!(
        of_goal("serving: service/web").contains("5:7: exercise.goals[0] must have get with count")
    );
    assert!(of_goal("serving: service/web, atleast: 1").contains("atLeast"));
    assert!(fault("steps: [sleep 1]\nexercise: {task: t}").contains("goals"));
    let predict = "steps: [{run: sleep 1, predict: {question: q, choices: [a, b], answer: 3}}]";
    assert!(fault(predict).contains("steps[0].predict must have 2 to 5 choices"));
}

#[test]
fn a_solution_gives_no_secret_away() {
    let text = "steps: [kubectl create secret generic db --from-literal=password=hunter2]
exercise:
  task: t
  goals: [{title: a, get: secrets, count: 2}, {title: b, get: 'secret db -o jsonpath={.data.password}', equals: aHVudGVyMw==}]
  solution:
    edit: [{replace: hunter2, with: hunter3}]
    run: [kubectl create secret generic api --from-literal=key=hunter4]";
    let screened = Gate::default().any(text).unwrap();
    assert!(
        !screened.contains("hunter") && !screened.contains("aHVud"),
        "{screened}"
    );
    assert_eq!(
        read("s.yaml", &screened)
            .unwrap()
            .exercise
            .unwrap()
            .goals
            .len(),
        1
    );
}
