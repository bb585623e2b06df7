//! Every remedy that a lesson or a dump is offered, played as the Run button plays it, and judged by the objects.

use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;

use expect_test::expect;
use kubereel::Language;
use kubereel::internals::graph::{Graph, Tone};
use kubereel::internals::{
    Aside, Cure, Diagnosis, Level, Object, Played, Reel, Remedy, Runner, Scenario, Scope, Step,
    diagnose, read, survey,
};

/// What a reader would put in place of the words in capitals.
const BLANKS: [(&str, &str); 3] = [
    ("=IMAGE", "=works:1"),
    ("cpu=AMOUNT", "cpu=10m"),
    ("=AMOUNT", "=1"),
];

fn scenarios_in(folder: &str) -> Vec<(String, Scenario)> {
    let mut scenarios = Vec::new();
    for file in fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        for run in read(name, &fs::read_to_string(&path).unwrap())
            .unwrap()
            .runs()
        {
            scenarios.push((name.to_owned(), run));
        }
    }
    scenarios.sort_by(|one, other| one.0.cmp(&other.0));
    scenarios
}

fn play(scenario: Scenario) -> Rc<Played> {
    Rc::new(Runner::new(Rc::new(scenario)).unwrap().finish())
}

fn at_the_end(played: &Played) -> Vec<Diagnosis> {
    survey(played, played.trace.entries.len(), Scope::Cluster).diagnoses
}

/// None for a command that only a real cluster can answer.
fn steps_of(remedy: &Remedy) -> Option<String> {
    if matches!(remedy.aside, Some(Aside::NeedsNodes | Aside::LeftAlone(_))) {
        assert!(!remedy.is_runnable);
        return None;
    }
    let filled = BLANKS.iter().fold(remedy.steps(), |steps, (blank, value)| {
        steps.replace(blank, value)
    });
    (remedy.is_runnable || filled != remedy.steps()).then_some(filled)
}

/// The first steps of a scenario, and then these.
fn continued(scenario: &Scenario, kept: usize, steps: &str) -> Rc<Played> {
    let mut scenario = scenario.clone();
    scenario.steps.truncate(kept);
    scenario.steps.extend(steps.lines().map(Step::of));
    let played = play(scenario);
    for step in &played.steps[kept..] {
        assert_eq!(step.outcome.exit, 0, "{steps}\n{}", step.outcome.stderr);
    }
    played
}

/// By its own fields and its Pods', with no help from the diagnosis.
fn is_sound(played: &Played, object: &Object) -> bool {
    let (spec, status) = (&object["spec"], &object["status"]);
    let holds = |kind: &str| status["conditions"].find("type", kind)["status"].str() == "True";
    let all_are =
        |wanted: i64, counts: &[&str]| counts.iter().all(|count| status[*count].int() == wanted);
    let is_here =
        |pod: &Object| pod.kind.name() == "Pod" && pod["spec"]["nodeName"].str() == object.name();
    match object.kind.name() {
        _ if object.is_terminating() => false,
        "Deployment" | "StatefulSet" => all_are(
            spec["replicas"].int(),
            &["replicas", "updatedReplicas", "availableReplicas"],
        ),
        "ReplicaSet" => all_are(spec["replicas"].int(), &["replicas", "availableReplicas"]),
        "DaemonSet" => all_are(
            status["desiredNumberScheduled"].int(),
            &["updatedNumberScheduled", "numberAvailable"],
        ),
        "Job" => holds("Complete"),
        "PersistentVolumeClaim" => status["phase"].str() == "Bound",
        "Node" if spec["unschedulable"].is_true() => !played.trace.live_at(usize::MAX).any(is_here),
        "Node" | "Pod" => holds("Ready"),
        _ => status["conditions"][0]["status"].str() == "True",
    }
}

fn red_cards(reel: &Reel, position: usize) -> Vec<String> {
    let cards = Graph::at(reel, position, Language::English, 800.0).cards;
    cards
        .into_iter()
        .filter(|card| card.tone == Tone::Bad)
        .map(|card| card.title)
        .collect()
}

/// None if the object ends up sound or gone. Otherwise it must be stuck, and this is on what.
fn outcome(after: &Rc<Played>, before: &Diagnosis, place: &str) -> Option<String> {
    if at_the_end(after).is_empty() {
        let reel = Reel::new(after.clone(), Level::Story);
        assert_eq!(
            red_cards(&reel, reel.messages.len() - 1),
            [""; 0],
            "{place}: nothing is said to be stuck"
        );
    }
    let uid = before.links[0].uid.as_ref().unwrap();
    let object = after
        .trace
        .live_at(usize::MAX)
        .find(|object| object.uid() == *uid)?;
    if is_sound(after, object) {
        return None;
    }
    let diagnosis = diagnose(after, after.trace.entries.len(), uid);
    let Some(stuck) = diagnosis.as_ref().filter(|diagnosis| diagnosis.is_stuck) else {
        panic!("{place}: it ends neither sound nor stuck: {diagnosis:#?}");
    };
    Some(
        stuck
            .links
            .iter()
            .rfind(|link| link.uid.is_some())
            .unwrap()
            .sentence(Language::English),
    )
}

/// How many remedies were played, and a line for each that leaves its object stuck.
fn play_every_remedy(scenarios: Vec<(String, Scenario)>) -> (usize, String) {
    let mut count = 0;
    let mut still_stuck = String::new();
    for (name, scenario) in scenarios {
        let played = play(scenario.clone());
        for (number, step) in (1..).zip(&played.steps) {
            let found = survey(&played, step.entries.end, Scope::Cluster).diagnoses;
            for diagnosis in &found {
                for remedy in &diagnosis.remedies {
                    let Some(steps) = steps_of(remedy) else {
                        continue;
                    };
                    let place = format!("{name}, step {number}, {:?}", remedy.cure);
                    count += 1;
                    if let Some(root) =
                        outcome(&continued(&scenario, number, &steps), diagnosis, &place)
                    {
                        still_stuck += &format!("{place}: {root}\n");
                    }
                }
            }
        }
    }
    (count, still_stuck)
}

#[test]
fn every_remedy_of_every_lesson_has_acted_when_its_steps_end() {
    let (count, still_stuck) = play_every_remedy(scenarios_in("scenarios"));
    assert!(count >= 40, "{count}");
    assert_eq!(still_stuck, "");
}

#[test]
fn every_remedy_of_every_dump_has_acted_when_its_steps_end() {
    let (count, still_stuck) = play_every_remedy(scenarios_in("tests/dumps"));
    assert!(count >= 12, "{count}");
    assert_eq!(still_stuck, "");
}

#[test]
fn every_remedy_of_a_dump_that_lacks_one_of_its_kinds_has_acted_too() {
    let mut dumps = Vec::new();
    for (name, dump) in scenarios_in("tests/dumps") {
        let played = play(dump);
        let loaded = &played.trace.changes[played.trace.snapshot.loaded.clone()];
        let kinds: BTreeSet<&str> = loaded
            .iter()
            .map(|change| change.object.kind.name())
            .collect();
        for kind in kinds.iter().filter(|_| kinds.len() > 1) {
            let kept = loaded
                .iter()
                .filter(|change| change.object.kind.name() != *kind);
            let items: Vec<String> = kept.map(|change| change.object.to_json()).collect();
            let list = format!(
                r#"{{"apiVersion": "v1", "kind": "List", "items": [{}]}}"#,
                items.join(",")
            );
            dumps.push((
                format!("{name} without {kind}"),
                read("dump.json", &list).unwrap(),
            ));
        }
    }
    let (count, still_stuck) = play_every_remedy(dumps);
    assert!(count >= 20, "{count}");
    // That remedy frees a node's Pods. Nothing but the machine brings the node back.
    expect![[r#"
        lost-node.yaml without Pod, step 1, OutOfService: Node worker-3 is not Ready, and nobody can tell whether its Pods still run.
    "#]].assert_eq(&still_stuck);
}

fn named(folder: &str, name: &str) -> Scenario {
    scenarios_in(folder)
        .into_iter()
        .find(|(file, _)| file == name)
        .unwrap()
        .1
}

#[test]
fn a_fix_that_needs_nodes_is_not_runnable_without_them_and_is_no_outage_if_typed() {
    let dump = named("tests/dumps", "no-room-without-nodes.yaml");
    let remedies = at_the_end(&play(dump.clone())).remove(0).remedies;
    let fix = remedies
        .iter()
        .find(|remedy| remedy.cure == Cure::AllowUnavailable)
        .unwrap();
    assert!(
        !fix.is_runnable
            && fix
                .purpose(Language::English)
                .contains("the snapshot has no nodes")
    );
    let after = at_the_end(&continued(&dump, 1, &fix.steps())).remove(0);
    let text = after.text(Language::English);
    assert!(
        !after.is_stuck && text.contains("may fit by now. The snapshot has no nodes"),
        "{text}"
    );
}

#[test]
fn a_volume_for_a_pending_pod_is_runnable_only_with_its_class_and_nodes() {
    let manifest = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: fast, \
                    accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}\n---\n\
                    {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: a, image: a}], \
                    volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]}}";
    let class = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/a}";
    let cluster = read("in.yaml", &format!("---\n{class}\n---\n{manifest}")).unwrap();
    let dump_of = |kinds: &str| {
        let printed = continued(&cluster, 1, &format!("kubectl get {kinds} -o yaml"));
        read("dump.yaml", &printed.steps[1].outcome.stdout).unwrap()
    };
    let without_class = at_the_end(&play(dump_of("pods,pvc,nodes")))
        .remove(0)
        .remedies
        .remove(0);
    assert!(
        !without_class.is_runnable
            && without_class
                .purpose(Language::English)
                .contains("lacks the claim's StorageClass")
    );
    for (kinds, is_runnable) in [("pods,pvc,sc,nodes", true), ("pods,pvc,sc", false)] {
        let dump = dump_of(kinds);
        let fix = at_the_end(&play(dump.clone())).remove(0).remedies.remove(0);
        assert_eq!(
            (fix.cure, fix.is_runnable),
            (Cure::CreateVolume, is_runnable)
        );
        let after = at_the_end(&continued(&dump, 1, &fix.steps()));
        assert!(
            after.iter().all(|diagnosis| !diagnosis.is_stuck) && after.is_empty() == is_runnable,
            "{after:#?}"
        );
    }
}

#[test]
fn no_card_is_red_at_any_message_of_a_lesson_while_nothing_is_held_up() {
    for (name, scenario) in scenarios_in("scenarios") {
        let reel = Reel::new(play(scenario), Level::Story);
        for position in 0..reel.messages.len() {
            if survey(&reel.played, reel.entries_at(position), Scope::Cluster)
                .diagnoses
                .is_empty()
            {
                assert_eq!(
                    red_cards(&reel, position),
                    [""; 0],
                    "{name}, message {}",
                    position + 1
                );
            }
        }
    }
}

#[test]
fn less_of_a_device_is_offered_only_where_there_can_be_less() {
    let lesson = named("scenarios", "stuck-no-room.yaml");
    let request_less = |steps: &str| {
        let remedies = at_the_end(&continued(&lesson, 1, steps)).remove(0).remedies;
        remedies
            .into_iter()
            .find(|remedy| remedy.cure == Cure::LowerRequests)
    };
    assert_eq!(
        request_less("kubectl set image deployment/vllm-demo vllm=next"),
        None
    );
    let greedy = "kubectl set resources deployment/vllm-demo --limits=nvidia.com/gpu=2";
    let less = steps_of(&request_less(greedy).unwrap()).unwrap();
    // The old Pod would keep the only GPU.
    let scale = "kubectl scale deployment/vllm-demo --replicas";
    let after = continued(
        &lesson,
        1,
        &format!("{scale}=0\n{greedy}\n{scale}=1\n{less}"),
    );
    let deployment = after
        .trace
        .live_at(usize::MAX)
        .find(|object| object.kind.name() == "Deployment")
        .unwrap();
    assert!(is_sound(&after, deployment));
}
