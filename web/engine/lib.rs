//! The engine as WebAssembly. `web/js/answering.ts` drives it, and the site's build and the benchmark call the rest.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::protocol::{self, Reply};
use kubereel::internals::{Level, Notice, Reel, Runner, Service, describe, digest, export, read};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    service: Service,
    replies: Option<Box<dyn Iterator<Item = Reply>>>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // Without this, JavaScript would hear only "unreachable".
        std::panic::set_hook(Box::new(|panic| {
            wasm_bindgen::throw_str(&panic.to_string())
        }));
        Self::default()
    }

    /// In place of any request that is still being answered.
    pub fn ask(&mut self, request: &[u8]) -> Result<(), String> {
        let request =
            protocol::decode(request).ok_or("the player and the engine are of different builds")?;
        self.replies = None;
        self.replies = Some(self.service.answer(request));
        Ok(())
    }

    /// Works until there is something to tell. None once the answer is complete.
    #[wasm_bindgen(js_name = nextReply)]
    pub fn next_reply(&mut self) -> Option<Vec<u8>> {
        let reply = self.replies.as_mut()?.next();
        if reply.is_none() {
            self.replies = None;
        }
        reply.map(|reply| protocol::encode(&reply))
    }
}

#[wasm_bindgen(js_name = playAhead)]
pub fn play_ahead(name: &str, text: &str) -> Option<Vec<u8>> {
    kubereel::internals::play_ahead(name, text, false)
}

/// For the gallery. None if the scenario cannot be played.
#[wasm_bindgen]
pub fn thumbnail(scenario: &str, is_dark: bool) -> Option<String> {
    let run = kubereel::run("scenario.yaml", scenario.as_bytes()).ok()?;
    let theme = if is_dark {
        export::Theme::Dark
    } else {
        export::Theme::Light
    };
    Some(export::thumbnail(&run.reels(Level::Story), theme))
}

fn described<'a>(notices: impl Iterator<Item = &'a Notice>) -> String {
    notices
        .filter(|notice| notice.note.is_error())
        .map(|notice| describe(Language::English, notice) + "\n")
        .collect()
}

/// A scenario played and its story chosen, for measuring and for comparing with a native run.
#[wasm_bindgen]
pub struct Run(Reel);

#[wasm_bindgen]
impl Run {
    /// Of a comparison, the first variant.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, String> {
        let runner = read("scenario", scenario)
            .and_then(|scenario| Runner::new(Rc::new(scenario.runs().remove(0))));
        let played = runner.map_err(|faults| described(faults.iter()))?.finish();
        Ok(Self(Reel::new(Rc::new(played), Level::Story)))
    }

    pub fn errors(&self) -> String {
        described(self.0.played.notices())
    }

    pub fn writes(&self) -> usize {
        self.0.played.trace.changes.len()
    }

    pub fn digest(&self) -> String {
        digest(&self.0.played)
    }
}
