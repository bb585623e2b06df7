//! Puts runs on the screen, moves through them in time, and tells the element what happens.

use kubereel::internals::protocol::STEPS;
use kubereel::internals::{Later, Note, describe, describe_note};
use yew::Context;

use super::{App, after};
use crate::player::{Control, END, Player, name_of_speed};
use crate::preferences::Preference;
use crate::workbench::Runs;
use crate::{browser, tr};

/// How long the end of a loop stays on screen, beyond its sentence.
const ENCORE_MILLISECONDS: u32 = 2000;

/// Where the player goes when the runs are ready.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Landing {
    #[default]
    Opening,
    AfterEdit,
    /// As far into the same step, and still playing if it was.
    AfterSetting,
    NewSteps {
        first: usize,
        last: usize,
        later: Later,
    },
    Moment(usize),
}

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
        let mut player = Player::new(runs, self.options.level, self.framing(), earlier.as_ref());
        player.speed = self.speed.unwrap_or(player.speed);
        let may_move = !browser::prefers_stillness();
        let (moment, plays) = match (self.landing, &earlier) {
            (Landing::Moment(moment), _) => (moment, false),
            (
                Landing::NewSteps {
                    last,
                    later: Later::Kept,
                    ..
                },
                _,
            ) => (player.output_of(last), false),
            (Landing::NewSteps { first, last, .. }, _)
                if may_move && !(first == last && player.only_prints(first)) =>
            {
                (player.start_of(first) + 1, true)
            }
            (Landing::NewSteps { .. }, _) => (END, false),
            (Landing::AfterSetting, Some(earlier)) => {
                (player.moment_like(earlier), earlier.is_playing)
            }
            (_, Some(earlier)) => (self.moment_after_edit(&player, earlier), false),
            (_, None) => {
                self.view = self
                    .options
                    .view
                    .unwrap_or(player.reel.played.scenario.view);
                self.opening(cx, player.reel.played.scenario.has_snapshot)
            }
        };
        player.control(Control::Seek(moment));
        player.is_playing = plays && may_move && player.moment < player.last();
        self.is_catching_up = player.is_playing && matches!(self.landing, Landing::NewSteps { .. });
        let opens = earlier.is_none()
            && !matches!(self.landing, Landing::Moment(_) | Landing::NewSteps { .. });
        let plays = player.is_playing;
        self.player = Some(player);
        if let Some(start) = self.options.start.clone().filter(|_| opens) {
            self.go_to(cx, start);
            self.player
                .iter_mut()
                .for_each(|it| it.is_playing = plays && it.moment < it.last());
        }
        self.keep_playing(cx);
    }

    /// The outcome of the step in view is what the reader wants.
    fn moment_after_edit(&self, player: &Player, earlier: &Player) -> usize {
        let is_editing_steps = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| *workbench.tab == *STEPS);
        if is_editing_steps || earlier.moment == earlier.last() {
            return END;
        }
        player.start_of(self.set_up_steps(player).max(earlier.step() + 1)) - 1
    }

    /// The first moment, unless `start` names one, and whether to play from there.
    fn opening(&self, cx: &Context<Self>, has_snapshot: bool) -> (usize, bool) {
        // Whoever brings their own cluster or comes back to a draft wants its state, not a show.
        let is_own = self.options.start.is_none() && (self.is_edited() || has_snapshot);
        let starts_by_itself =
            cx.props().arrangement.is_page() && self.options.start.is_none() && !is_own;
        (
            if is_own { END } else { 0 },
            self.options.autoplays || starts_by_itself,
        )
    }

    pub fn locate(&self, name: &str) -> Option<Control> {
        match name.parse() {
            Ok(moment) => Some(Control::Seek(moment)),
            Err(_) => self.player.as_ref()?.lockstep.locate(name).map(Control::Go),
        }
    }

    pub(super) fn go_to(&mut self, cx: &Context<Self>, name: String) {
        let control = self.locate(&name);
        self.lost_name = control.is_none().then_some(name);
        if let Some(control) = control {
            self.control(cx, control);
        }
    }

    /// What is wrong with the attributes or the parameters, and the names that match nothing.
    pub fn complaints(&self) -> Vec<String> {
        let ignored = self
            .options
            .ignored
            .iter()
            .map(|failure| failure.describe(self.language));
        let unmatched = self
            .player
            .iter()
            .flat_map(|player| player.unmatched.iter().map(|name| &**name));
        let lost = unmatched.chain(self.lost_name.as_deref());
        ignored
            .chain(
                lost.map(|name| describe_note(self.language, &Note::MatchesNothing(name.into()))),
            )
            .collect()
    }

    pub(super) fn control(&mut self, cx: &Context<Self>, control: Control) {
        let Some(player) = &mut self.player else {
            return;
        };
        let (is_tick, only_looks) = (
            control == Control::Tick,
            matches!(control, Control::Select(_) | Control::Focus(_)),
        );
        // Without an inspector, an object stays pointed at only until the run moves on.
        if !cx.props().arrangement.is_page()
            && matches!(control, Control::Tick | Control::By(_) | Control::Seek(_))
        {
            player.selected = None;
        }
        let speed = player.speed;
        player.control(control);
        if player.speed != speed {
            self.speed = Some(player.speed);
            cx.props()
                .arrangement
                .remember(Preference::Speed, &name_of_speed(player.speed));
        }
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
                Control::Play(true),
            ),
            dwell => after(cx, dwell, Control::Tick),
        });
    }

    /// Why there is nothing to play, if that is so.
    pub fn obstacle(&self) -> Option<String> {
        let faults = self
            .workbench
            .as_ref()
            .filter(|_| self.player.is_none())
            .map(|workbench| &workbench.screen.faults);
        let fault = faults
            .and_then(|faults| faults.first())
            .map(|fault| describe(self.language, fault));
        self.failure
            .as_ref()
            .map(|failure| failure.describe(self.language))
            .or(fault)
    }

    pub fn engine_fault(&self) -> Option<String> {
        let fault = self.engine.fault.as_ref()?;
        Some(tr!(
            self.language,
            "The engine has stopped: {fault}",
            "引擎已停止：{fault}"
        ))
    }

    /// The moment and the length.
    fn place(&self) -> Option<(usize, usize)> {
        self.player
            .as_ref()
            .map(|player| (player.moment, player.last() + 1))
    }

    /// The element has heard of this place from another player.
    pub(super) fn note_as_told(&mut self) {
        self.told.place = self.place();
    }

    pub(super) fn tell_host(&mut self, cx: &Context<Self>) {
        let place = self.place();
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
        let is_halted = self.engine.was_cancelled || self.engine.fault.is_some();
        let is_over = is_halted
            || self
                .workbench
                .as_ref()
                .is_none_or(|workbench| workbench.is_answered());
        if is_over && std::mem::take(&mut self.told.awaits_run) {
            report("ran", &self.engine_fault().unwrap_or_default());
        }
        let errors: Vec<String> = self
            .obstacle()
            .into_iter()
            .chain(self.engine_fault())
            .chain(self.complaints())
            .collect();
        errors
            .iter()
            .filter(|error| !self.told.errors.contains(error))
            .for_each(|error| report("error", error));
        self.told.errors = errors;
    }
}
