//! A run that has gone through the protocol is the run that the engine played, its diagnosis included.

use std::fs;
use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::graph::Graph;
use kubereel::internals::protocol::{Receiver, Reply, RunPart, decode, encode, load, parts_of};
use kubereel::internals::{Level, Reel, Runner, answer, digest, play_ahead, read, transcript};

fn played(text: &str) -> Vec<Rc<Reel>> {
    let play = |run| {
        Rc::new(Reel::new(
            Rc::new(Runner::new(Rc::new(run)).unwrap().finish()),
            Level::Story,
        ))
    };
    read("in.yaml", text)
        .unwrap()
        .runs()
        .into_iter()
        .map(play)
        .collect()
}

/// All that a player shows of a run.
fn appearance(reel: &Rc<Reel>) -> (String, Graph, String, Result<String, String>) {
    let l = Language::Chinese;
    let graph = Graph::at(reel, reel.messages.len() - 1, l, 600.0);
    (
        digest(&reel.played),
        graph,
        transcript(std::slice::from_ref(reel), l),
        answer(&reel.played, None, None, l),
    )
}

#[test]
fn every_lesson_and_dump_is_saved_as_it_was_played() {
    let folders = ["scenarios", "tests/dumps"]
        .map(|it| fs::read_dir(format!("{}/{it}", env!("CARGO_MANIFEST_DIR"))));
    for file in folders
        .into_iter()
        .flat_map(Result::unwrap)
        .map(|file| file.unwrap().path())
    {
        let text = fs::read_to_string(&file).unwrap();
        let bytes = play_ahead("in.yaml", &text, false).unwrap();
        let mut receiver = Receiver::default();
        for reply in load(&bytes).unwrap() {
            if let Reply::Run(part) = reply {
                receiver.take(*part);
            }
        }
        assert!(
            receiver
                .runs
                .iter()
                .map(appearance)
                .eq(played(&text).iter().map(appearance)),
            "{}",
            file.display()
        );
        assert!(load(&bytes[..bytes.len() / 2]).is_none());
    }
}

#[test]
fn a_large_run_comes_in_many_parts_and_is_whole_again() {
    let run =
        &played("nodes: 5\nsteps: [kubectl create deployment web --image=nginx --replicas=300]")[0];
    let parts: Vec<Vec<u8>> = parts_of(vec![run.clone()])
        .map(|part| encode(&part))
        .collect();
    assert!(parts.len() > 4, "{}", parts.len());
    let mut receiver = Receiver::default();
    for part in parts {
        receiver.take(decode::<RunPart>(&part).unwrap());
    }
    assert!(appearance(&receiver.runs[0]) == appearance(run));
}

#[test]
fn a_damaged_run_is_left_to_the_engine() {
    let mut bytes = play_ahead("in.yaml", "steps: [sleep 1]", false).unwrap();
    assert!(load(&bytes).is_some());
    *bytes.last_mut().unwrap() ^= 1;
    assert!(load(&bytes).is_none());
}
