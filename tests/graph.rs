//! What the pictures of the cluster show, against what is stored.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::graph::{Graph, Tie, Tone};
use kubereel::internals::{Level, Reel, Runner, read, shelves};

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
        let (nodes, _) = shelves(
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
