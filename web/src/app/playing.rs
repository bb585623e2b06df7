//! Puts runs on the screen, moves through them in time, and tells the element what happens.

use kubereel::internals::describe;
use yew::Context;

use super::{Action, App, Arrangement, Landing, after};
use crate::browser;
use crate::draft::STEPS;
use crate::player::{Control, END, Player};
use crate::workbench::Runs;

/// How long the end of a loop stays on screen, beyond its sentence.
const ENCORE_MILLISECONDS: u32 = 2000;

/// What the element knows, and what it has yet to hear.
#[derive(Default)]
pub struct Told {
    /// The moment and the length.
    place: Option<(usize, usize)>,
    errors: Vec<String>,
    has_ended: bool,
    pub awaits_run: bool,
}

impl App {
    pub(super) fn show(&mut self, cx: &Context<Self>, runs: Runs) {
        let earlier = self.player.take();
        let mut player = Player::new(runs, earlier.as_ref());
        let may_move = !browser::prefers_stillness();
        let (moment, plays) = match (self.landing, &earlier) {
            (Landing::Moment(moment), _) => (moment, false),
            (Landing::NewStep(step), _) if may_move && !player.only_prints(step) => {
                (player.start_of(step) + 1, true)
            }
            (Landing::NewStep(_), _) => (END, false),
            (_, Some(earlier)) => (self.moment_after_edit(&player, earlier), false),
            (_, None) => {
                self.view = self
                    .options
                    .view
                    .unwrap_or(player.reel.played.scenario.view);
                self.opening(cx, &player)
            }
        };
        player.control(Control::Seek(moment));
        player.is_playing = plays && may_move && player.moment < player.last();
        self.is_catching_up = player.is_playing && matches!(self.landing, Landing::NewStep(_));
        self.player = Some(player);
        self.keep_playing(cx);
    }

    /// The outcome of the step in view is what the reader wants.
    fn moment_after_edit(&self, player: &Player, earlier: &Player) -> usize {
        let is_editing_steps = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| *workbench.tab == *STEPS);
        if is_editing_steps || earlier.moment == earlier.last() {
            END
        } else {
            player.start_of(earlier.step() + 1) - 1
        }
    }

    /// The first moment, and whether to play from there.
    fn opening(&self, cx: &Context<Self>, player: &Player) -> (usize, bool) {
        // Whoever brings their own cluster or comes back to a draft wants its state, not a show.
        let is_edited = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| workbench.draft.is_edited());
        let is_own = is_edited || player.reel.played.scenario.world.snapshot.is_some();
        let start = self.options.start.or(is_own.then_some(END));
        let is_page = cx.props().arrangement == Arrangement::Page;
        (
            start.unwrap_or(0),
            self.options.autoplays || is_page && start.is_none(),
        )
    }

    pub(super) fn control(&mut self, cx: &Context<Self>, control: Control) {
        let Some(player) = &mut self.player else {
            return;
        };
        let (is_tick, only_looks) = (
            control == Control::Tick,
            matches!(control, Control::Select(_) | Control::Focus(_)),
        );
        player.control(control);
        self.is_catching_up &= player.is_playing;
        let leaves_the_timer = only_looks && player.is_playing;
        if is_tick && !player.is_playing {
            self.told.has_ended = true;
            player.is_playing = self.options.loops;
        }
        if !leaves_the_timer {
            self.keep_playing(cx);
        }
    }

    pub(super) fn keep_playing(&mut self, cx: &Context<Self>) {
        let playing = self
            .player
            .as_ref()
            .filter(|player| player.is_playing && !self.is_suspended);
        self.play_timer = playing.and_then(|player| match player.dwell(self.language) {
            dwell if player.moment == player.last() && self.options.loops => after(
                cx,
                dwell + (ENCORE_MILLISECONDS as f32 / player.speed) as u32,
                Action::Control(Control::Play(true)),
            ),
            dwell => after(cx, dwell, Action::Control(Control::Tick)),
        });
    }

    /// Why there is nothing to play, if that is so.
    pub fn obstacle(&self) -> Option<String> {
        let faults = self
            .workbench
            .as_ref()
            .filter(|_| self.player.is_none())
            .map(|workbench| &workbench.faults);
        let fault = faults
            .and_then(|faults| faults.first())
            .map(|fault| describe(self.language, fault));
        self.failure
            .as_ref()
            .map(|failure| failure.describe(self.language))
            .or(fault)
    }

    pub(super) fn tell_host(&mut self, cx: &Context<Self>) {
        let place = self
            .player
            .as_ref()
            .map(|player| (player.moment, player.last() + 1));
        let report = |news: &str, text: &str| {
            cx.props().host.report(
                news,
                place.unwrap_or_default().0,
                place.unwrap_or_default().1,
                text,
            )
        };
        match (std::mem::replace(&mut self.told.place, place), &self.player) {
            (None, Some(_)) => report("ready", ""),
            (before, Some(player)) if before != place => report(
                "step",
                &player.reel.sentence(self.language, player.message()),
            ),
            _ => {}
        }
        if std::mem::take(&mut self.told.has_ended) {
            report("ended", "");
        }
        if self.workbench.as_ref().is_none_or(|it| !it.is_computing())
            && std::mem::take(&mut self.told.awaits_run)
        {
            report("ran", "");
        }
        let ignored = self
            .options
            .ignored
            .iter()
            .map(|failure| failure.describe(self.language));
        let errors: Vec<String> = self.obstacle().into_iter().chain(ignored).collect();
        errors
            .iter()
            .filter(|error| !self.told.errors.contains(error))
            .for_each(|error| report("error", error));
        self.told.errors = errors;
    }
}
