//! The engine without a page, for `cargo xtask bench` and for comparing runs with native ones.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::{Level, Notice, Reel, Runner, Sliced, describe, digest, graph, read};
use wasm_bindgen::prelude::wasm_bindgen;

fn described<'a>(notices: impl Iterator<Item = &'a Notice>) -> String {
    notices
        .filter(|notice| notice.note.is_error())
        .map(|notice| describe(Language::English, notice) + "\n")
        .collect()
}

#[wasm_bindgen]
pub struct HeadlessRunner(Runner);

#[wasm_bindgen]
impl HeadlessRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, String> {
        let runner = read("scenario", scenario).and_then(|scenario| Runner::new(Rc::new(scenario)));
        runner.map(Self).map_err(|faults| described(faults.iter()))
    }

    pub fn advance(&mut self) -> bool {
        self.0.advance()
    }

    /// Plays the rest.
    pub fn finish(self) -> HeadlessStory {
        HeadlessStory(Reel::in_slices(Rc::new(self.0.finish()), Level::Story))
    }
}

/// Chooses the story's messages, as the page does before it draws.
#[wasm_bindgen]
pub struct HeadlessStory(Sliced<Reel>);

#[wasm_bindgen]
impl HeadlessStory {
    pub fn advance(&mut self) -> Option<HeadlessReel> {
        self.0.advance().map(HeadlessReel)
    }

    pub fn finish(self) -> HeadlessReel {
        HeadlessReel(self.0.finish())
    }
}

#[wasm_bindgen]
pub struct HeadlessReel(Reel);

#[wasm_bindgen]
impl HeadlessReel {
    pub fn errors(&self) -> String {
        described(self.0.played.notices())
    }

    pub fn writes(&self) -> usize {
        self.0.played.trace.changes.len()
    }

    pub fn messages(&self) -> usize {
        self.0.messages.len()
    }

    /// Lays out the graph at a message, and counts its cards.
    pub fn cards(&self, position: usize) -> usize {
        graph::Graph::at(&self.0, position, Language::English, 600.0)
            .cards
            .len()
    }

    pub fn digest(&self) -> String {
        digest(&self.0.played)
    }
}

/// For `web/bundle.mjs`: what the viewer needs to show a lesson. None if only the engine can.
#[wasm_bindgen]
pub fn preplay(lesson: &str) -> Option<Vec<u8>> {
    let play = |run| {
        Runner::new(Rc::new(run))
            .ok()
            .map(|runner| Rc::new(runner.finish()))
    };
    let runs: Vec<_> = read("lesson.yaml", lesson)
        .ok()?
        .runs()
        .into_iter()
        .map(play)
        .collect::<Option<_>>()?;
    Some(
        [
            &crate::fingerprint::fingerprint(lesson).to_le_bytes()[..],
            &kubereel::internals::preplayed::pack(&runs)?,
        ]
        .concat(),
    )
}
