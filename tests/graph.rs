//! What the pictures of the cluster show, against what is stored.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::graph::{Card, Graph, Lens, Style, Tie, Tone};
use kubereel::internals::{Level, Reel, Runner, pods_by_node, read};

fn reel_of(scenario: &str) -> Reel {
    let played = Runner::new(Rc::new(read("s.yaml", scenario).unwrap()))
        .unwrap()
        .finish();
    Reel::new(Rc::new(played), Level::Writes)
}

#[test]
fn a_reference_dangles_only_if_the_collector_cannot_follow_it() {
    let dangles = |kind: &str| {
        let reel = reel_of(&format!(
            "steps:
  - kubectl create configmap owner
  - |
    kubectl create -f - <<EOF
    apiVersion: v1
    kind: Secret
    metadata:
      name: dependent
      ownerReferences:
        - apiVersion: v1
          kind: {kind}
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath={{.metadata.uid}})
    EOF"
        ));
        let graph = Graph::at(&reel, reel.messages.len() - 1, Language::English, 600.0);
        graph
            .edges
            .iter()
            .map(|edge| edge.tie == Tie::Dangles)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ["ConfigMap", "configmap", "configmaps"].map(dangles),
        [[false], [false], [true]]
    );
}

#[test]
fn the_pods_shown_and_those_counted_are_all_that_exist() {
    let text = "steps:
      - kubectl create deployment web --image=a --replicas=150
      - kubectl set image deployment/web a=b
      - kubectl delete replicasets --all --cascade=orphan
      - kubectl delete deployment web";
    let reel = reel_of(text);
    let played = &reel.played;
    for position in (0..reel.messages.len()).step_by(37) {
        let exist = played
            .trace
            .live_at(reel.changes_at(position))
            .filter(|it| it.kind.name() == "Pod")
            .count();
        let cards = Graph::at(&reel, position, Language::English, 600.0).cards;
        let shown = cards
            .iter()
            .filter(|card| &*card.kind == "Pod" && card.tone != Tone::Gone)
            .count();
        let counts = cards.iter().filter_map(|card| {
            card.title
                .strip_prefix("+ ")?
                .strip_suffix(" more")?
                .parse::<usize>()
                .ok()
        });
        assert_eq!(
            shown + counts.sum::<usize>(),
            exist,
            "in the graph at {position}"
        );
        let (nodes, _) = pods_by_node(
            &reel,
            position,
            reel.subject(reel.messages[position]).as_ref(),
            Language::English,
        );
        assert_eq!(
            nodes
                .iter()
                .map(|node| node.pods.len() + node.more_pods)
                .sum::<usize>(),
            exist,
            "on nodes at {position}"
        );
    }
}

#[test]
fn among_many_workloads_each_that_is_drawn_has_its_pods() {
    let mut text = String::from("steps:\n");
    for number in 0..110 {
        text += &format!("  - kubectl create deployment web-{number} --image=a --replicas=2\n");
    }
    let reel = reel_of(&text);
    let cards = Graph::at(&reel, reel.messages.len() - 1, Language::English, 600.0).cards;
    let count = |kind: &str| cards.iter().filter(|card| &*card.kind == kind).count();
    // Fifty trees fill the picture, and the one in focus is drawn besides.
    assert_eq!(
        ["Deployment", "ReplicaSet", "Pod"].map(count),
        [51, 51, 102]
    );
    assert_eq!(cards.last().unwrap().title, "+ 59 more");
}

fn at_the_end(reel: &Reel, lens: &Lens) -> Graph {
    Graph::through(
        lens,
        reel,
        reel.messages.len() - 1,
        Language::English,
        Style::Stacks,
        600.0,
    )
}

fn titles<'a>(graph: &'a Graph, kind: &str) -> Vec<&'a str> {
    let cards = graph.cards.iter().filter(|card| &*card.kind == kind);
    cards.map(|card| card.title.as_str()).collect()
}

fn many_deployments() -> Reel {
    let mut text = String::from("images: {bad: pull-fails}\nsteps:\n");
    for number in 0..70 {
        let image = if number == 64 { "bad" } else { "a" };
        text +=
            &format!("  - kubectl create deployment web-{number} --image={image} --replicas=2\n");
    }
    reel_of(&text)
}

#[test]
fn of_too_many_trees_the_one_in_trouble_comes_first_and_the_others_unfold() {
    let reel = many_deployments();
    let graph = at_the_end(&reel, &Lens::default());
    assert_eq!(
        titles(&graph, "Deployment")[0],
        "Deployment web-64 0/2 ready"
    );
    let unfolded = graph
        .cards
        .iter()
        .filter_map(|card| card.fold.clone())
        .collect();
    let graph = at_the_end(
        &reel,
        &Lens {
            unfolded,
            ..Lens::default()
        },
    );
    assert_eq!(titles(&graph, "Deployment").len(), 70);
    assert!(graph.cards.iter().all(|card| card.fold.is_none()));
}

#[test]
fn a_search_keeps_the_trees_that_have_the_name_or_the_state() {
    let reel = many_deployments();
    let found = |search: &str| {
        let graph = at_the_end(
            &reel,
            &Lens {
                search: search.into(),
                ..Lens::default()
            },
        );
        titles(&graph, "Deployment").join(", ")
    };
    assert_eq!(found(" WEB-68"), "Deployment web-68 2/2 ready");
    assert_eq!(found("imagepull"), "Deployment web-64 0/2 ready");
    assert_eq!(found("nothing"), "");
}

#[test]
fn a_pod_that_is_not_read_for_the_picture_can_be_found_selected_or_unfolded() {
    let reel = reel_of("steps: [kubectl create deployment web --image=a --replicas=150, sleep 1]");
    let changes = reel
        .played
        .trace
        .changes
        .iter()
        .filter(|it| it.previous.is_none());
    let last = changes
        .map(|it| &it.object)
        .rfind(|it| it.kind.name() == "Pod")
        .unwrap();
    let has_it = |lens: &Lens| {
        at_the_end(&reel, lens)
            .cards
            .iter()
            .any(|card| card.uid == Some(last.uid()))
    };
    assert!(!has_it(&Lens::default()));
    assert!(has_it(&Lens {
        search: last.name().into(),
        ..Lens::default()
    }));
    assert!(has_it(&Lens {
        selected: Some(last.uid()),
        ..Lens::default()
    }));
    let mut lens = Lens::default();
    for _ in 0..3 {
        lens.unfolded.extend(
            at_the_end(&reel, &lens)
                .cards
                .iter()
                .filter_map(|card| card.fold.clone()),
        );
    }
    assert_eq!(titles(&at_the_end(&reel, &lens), "Pod").len(), 150);
}

#[test]
fn a_revision_keeps_its_colour_through_a_rollback() {
    let revisions = |steps: &str| {
        let graph = at_the_end(&reel_of(&format!("steps: [{steps}]")), &Lens::default());
        let is_live_pod = |card: &&Card| &*card.kind == "Pod" && card.tone != Tone::Gone;
        graph
            .cards
            .iter()
            .filter(is_live_pod)
            .map(|card| card.revision)
            .collect::<Vec<_>>()
    };
    let updated = "kubectl create deployment web --image=a, kubectl set image deployment/web a=b";
    assert_eq!(revisions(updated), [Some(2)]);
    assert_eq!(
        revisions(&format!("{updated}, kubectl rollout undo deployment/web")),
        [Some(1)]
    );
}

#[test]
fn traffic_goes_to_the_ready_endpoints_of_the_slices_and_fails_without_any() {
    let ties = |steps: &str| {
        let text = format!(
            "steps: [kubectl run a --image=a -l app=web, kubectl run b --image=a -l app=web, kubectl run c --image=a, \
             kubectl expose pod a --port=80, {steps}]"
        );
        let mut ties: Vec<Tie> = at_the_end(&reel_of(&text), &Lens::default())
            .edges
            .iter()
            .map(|edge| edge.tie)
            .collect();
        ties.retain(|tie| *tie != Tie::Owns);
        ties
    };
    assert_eq!(ties("sim unready pod/a"), [Tie::Selects, Tie::Serves]);
    assert_eq!(
        ties("sim unready pod/a, sim unready pod/b"),
        [Tie::Selects, Tie::Selects, Tie::Fails]
    );
    // Nobody has told the slice.
    assert_eq!(
        ties("sim stop controller-manager, sim unready pod/a"),
        [Tie::Serves, Tie::Serves]
    );
}
