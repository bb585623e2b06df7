//! A lesson that the site's build has played ahead looks exactly as the engine plays it.

use std::fs;
use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::graph::Graph;
use kubereel::internals::{Level, Reel, Runner, digest, preplayed, read, transcript};

#[test]
fn every_lesson_unpacks_to_the_run_that_was_packed() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios"))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        let scenario = read("lesson.yaml", &fs::read_to_string(&file).unwrap()).unwrap();
        let runs: Vec<_> = scenario
            .runs()
            .into_iter()
            .map(|run| Rc::new(Runner::new(Rc::new(run)).unwrap().finish()))
            .collect();
        let bytes = preplayed::pack(&runs).unwrap();
        let unpacked = preplayed::unpack(&bytes).unwrap();
        assert_eq!(runs.len(), unpacked.len());
        for pair in runs.into_iter().zip(unpacked) {
            let [played, unpacked] = <[_; 2]>::from(pair).map(|run| {
                let reel = Rc::new(Reel::new(run.clone(), Level::Story));
                let graph = Graph::at(&reel, reel.messages.len() - 1, Language::Chinese, 600.0);
                let told = transcript(&[reel], Language::Chinese);
                (digest(&run), graph, told)
            });
            assert!(played == unpacked, "{}", file.display());
        }
        assert!(preplayed::unpack(&bytes[..bytes.len() / 2]).is_none());
    }
}
