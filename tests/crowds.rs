//! The pictures of a large run show a few Pods, and count the others exactly.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::graph::{Graph, Tone};
use kubereel::internals::{Level, Reel, Runner, read, shelves};

#[test]
fn the_pods_shown_and_those_counted_are_all_that_exist() {
    let text = "steps:
      - kubectl create deployment web --image=a --replicas=150
      - kubectl set image deployment/web a=b
      - kubectl delete replicasets --all --cascade=orphan
      - kubectl delete deployment web";
    let played = Rc::new(Runner::new(Rc::new(read("s.yaml", text).unwrap())).unwrap().finish());
    let reel = Reel::new(played.clone(), Level::Writes);
    for position in (0..reel.messages.len()).step_by(37) {
        let exist = played.trace.live_at(reel.changes_at(position)).filter(|it| it.kind.name() == "Pod").count();
        let cards = Graph::at(&reel, position, Language::English, 600.0).cards;
        let shown = cards.iter().filter(|card| &*card.kind == "Pod" && card.tone != Tone::Gone).count();
        let counts =
            cards.iter().filter_map(|card| card.title.strip_prefix("+ ")?.strip_suffix(" more")?.parse::<usize>().ok());
        assert_eq!(shown + counts.sum::<usize>(), exist, "in the graph at {position}");
        let (nodes, _) = shelves(&reel, position, reel.subject(reel.messages[position]).as_ref(), Language::English);
        assert_eq!(
            nodes.iter().map(|node| node.pods.len() + node.more_pods).sum::<usize>(),
            exist,
            "on nodes at {position}"
        );
    }
}
