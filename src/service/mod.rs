//! The engine as a player sees it: it answers the requests of `protocol`.

mod assembly;
mod faults;
mod joining;
mod notes;
mod opening;
mod outgoing;
mod preparing;
mod proof;
mod set_up;

use std::rc::Rc;

use crate::diagram::{Level, Reel};
use crate::overview;
use crate::played::overview::Packed;
use crate::protocol::{self, Draft, Input, Origin, Play, Progress, Reply, Request};
use crate::scenario::{Runner, Scenario};
use crate::trace::Notice;
use opening::Opened;
pub use proof::{Flaw, flaws_of_exercise, unmatched_names};

/// A run reports its progress after so many pieces of work.
const WORK_PER_REPORT: usize = 2000;
/// With fewer the graph is overview enough.
const FEWEST_APPS: usize = 3;

#[derive(Default)]
pub struct Service {
    /// The file that was last asked about, which need not be read again at every key.
    opened: Option<Rc<Opened>>,
}

impl Service {
    /// The work is done as the replies are taken.
    pub fn answer(&mut self, request: Request) -> Box<dyn Iterator<Item = Reply>> {
        let only = |reply| Box::new(std::iter::once(reply));
        match request {
            Request::Open {
                name,
                input,
                origin,
            } => {
                let opened = opening::open(&name, input, origin).map(Rc::new);
                self.opened = opened.as_ref().ok().cloned();
                only(Reply::Opened(opened.map(|opened| opened.original.clone())))
            }
            Request::Play(play) => play_draft(self.opened_for(&play.draft), play),
            Request::Share {
                draft,
                with_secrets,
            } => only(Reply::Shared(outgoing::share(
                &self.opened_for(&draft),
                &draft,
                with_secrets,
            ))),
            Request::Export(export) => only(Reply::Exported(outgoing::export(
                &self.opened_for(&export.draft),
                &export,
            ))),
        }
    }

    fn opened_for(&mut self, draft: &Draft) -> Rc<Opened> {
        self.opened
            .take_if(|opened| opened.original.texts.file != draft.texts.file);
        self.opened
            .get_or_insert_with(|| Rc::new(Opened::of(draft.texts.file.clone())))
            .clone()
    }
}

/// A scenario and its runs as a file that a player can show by itself. None if it cannot be played.
pub fn play_ahead(name: &str, text: &str, with_link: bool) -> Option<Vec<u8>> {
    let opened = Rc::new(opening::open(name, Input::Text(text.into()), Origin::Given).ok()?);
    let play = Play {
        draft: Draft {
            texts: opened.original.texts.clone(),
            is_own: false,
        },
        unscreened: Vec::new(),
        authored: Vec::new(),
        pasted_into: None,
        set_up: None,
        is_stored_screened: false,
    };
    let mut replies = vec![Reply::Opened(Ok(opened.original.clone()))];
    let shared = with_link.then(|| Reply::Shared(outgoing::share(&opened, &play.draft, false)));
    replies.extend(play_draft(opened, play).filter(|reply| !matches!(reply, Reply::Progress(_))));
    let has_played = matches!(replies.last(), Some(Reply::Played(_)));
    replies.extend(shared);
    has_played.then(|| protocol::save(text, &replies))
}

fn play_draft(opened: Rc<Opened>, mut play: Play) -> Box<dyn Iterator<Item = Reply>> {
    let Some(prepared) = preparing::prepare(&opened, &mut play) else {
        return Box::new(std::iter::once(Reply::StandsAlone));
    };
    let playing = std::iter::once_with(move || -> Box<dyn Iterator<Item = Reply>> {
        match assembly::scenario(&opened, &play.draft).and_then(|scenario| runners_of(&scenario)) {
            Ok(runners) => Box::new(Playing {
                opened,
                draft: play.draft,
                runners,
                runs: Vec::new(),
                sending: None,
            }),
            Err(faults) => Box::new(std::iter::once(Reply::Refused(faults))),
        }
    });
    Box::new(std::iter::once(Reply::Prepared(Box::new(prepared))).chain(playing.flatten()))
}

/// The last one is the first to play.
fn runners_of(scenario: &Scenario) -> Result<Vec<Runner>, Vec<Notice>> {
    scenario
        .runs()
        .into_iter()
        .rev()
        .map(|run| Runner::new(Rc::new(run)))
        .collect()
}

/// Plays the variants one after the other, and then sends them.
struct Playing {
    opened: Rc<Opened>,
    draft: Draft,
    runners: Vec<Runner>,
    runs: Vec<Rc<Reel>>,
    sending: Option<Box<dyn Iterator<Item = Reply>>>,
}

impl Iterator for Playing {
    type Item = Reply;

    fn next(&mut self) -> Option<Reply> {
        while let Some(mut runner) = self.runners.pop() {
            if (0..WORK_PER_REPORT).all(|_| runner.advance()) {
                let progress = runner.progress();
                self.runners.push(runner);
                return Some(Reply::Progress(Progress {
                    step: progress.step,
                    writes: progress.writes,
                }));
            }
            let mut played = runner.finish();
            if let Some(overview) = overview::of(&played, FEWEST_APPS) {
                played.overview = Packed::of(&overview);
            }
            self.runs
                .push(Rc::new(Reel::new(Rc::new(played), Level::Story)));
        }
        let sending = self.sending.get_or_insert_with(|| {
            let faults = faults::of(&self.opened, &self.draft.texts.documents, &self.runs);
            let parts = protocol::parts_of(self.runs.clone());
            Box::new(
                parts
                    .map(|part| Reply::Run(Box::new(part)))
                    .chain([Reply::Played(faults)]),
            )
        });
        sending.next()
    }
}
