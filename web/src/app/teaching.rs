//! The page as a teacher: exercises, predictions, progress, and presenting a step at a time.

use std::rc::Rc;

use gloo::utils::{document, document_element};
use kubereel::internals::protocol::solved;
use kubereel::internals::{Attempt, Prediction};
use yew::Context;

use super::{App, Landing, PageAction, TeachAction};
use crate::course;
use crate::history::Change;
use crate::player::{Control, END, Player};
use crate::source::Source;

/// The reader's part in one lesson.
#[derive(Default)]
pub struct Turn {
    /// None until the run has ended or the reader has asked.
    pub is_shown: Option<bool>,
    pub hints: usize,
    pub shows_solution: bool,
    /// The step of the last prediction, and the choice.
    pub guess: Option<(usize, usize)>,
    /// So that playing is stopped only on arrival, and can go on from there.
    last_moment: Option<usize>,
}

impl Player {
    /// The last moment of the present step.
    fn end_of_step(&self) -> usize {
        self.start_of(self.step() + 1) - 1
    }

    pub fn prediction(&self, step: usize) -> Option<&Rc<Prediction>> {
        self.reel
            .played
            .scenario
            .steps
            .get(step)?
            .prediction
            .as_ref()
    }

    /// The exercise as the variant that does worst has it.
    pub fn attempt(&self) -> Option<&Attempt> {
        let attempts = self
            .lockstep
            .reels
            .iter()
            .filter_map(|reel| reel.played.attempt.as_ref());
        attempts.min_by_key(|attempt| attempt.is_solved())
    }
}

impl App {
    /// The step that is about to play, if it has a question that is not answered.
    pub fn asking_step(&self) -> Option<usize> {
        let player = self.player.as_ref()?;
        let step = match player.moment {
            0 if player.prediction(0).is_some() => 0,
            moment if moment == player.end_of_step() => player.step() + 1,
            _ => return None,
        };
        player.prediction(step)?;
        self.turn
            .guess
            .is_none_or(|(guessed, _)| guessed != step)
            .then_some(step)
    }

    pub fn has_solved(&self) -> bool {
        let is_current = self
            .workbench
            .as_ref()
            .is_some_and(|it| it.shows_the_present());
        is_current
            && self
                .player
                .as_ref()
                .and_then(Player::attempt)
                .is_some_and(Attempt::is_solved)
    }

    pub(super) fn on_teach(&mut self, cx: &Context<Self>, action: TeachAction) {
        match action {
            TeachAction::ShowTurn(is_shown) => self.turn.is_shown = Some(is_shown),
            TeachAction::Hint => self.turn.hints += 1,
            TeachAction::ShowSolution => self.turn.shows_solution = true,
            TeachAction::ApplySolution => self.apply_solution(),
            TeachAction::Guess(step, choice) => {
                self.turn.guess = Some((step, choice));
                self.control(cx, Control::Play(true));
            }
            TeachAction::Present(is_presenting) => self.present(cx, is_presenting),
            TeachAction::Advance => self.advance(cx),
            TeachAction::Retreat => {
                let start = self.player.as_ref().map_or(0, |it| it.start_of(it.step()));
                self.control(cx, Control::Seek(start.saturating_sub(1)));
            }
        }
    }

    /// As a new version, so the reader's own try stays in the history.
    fn apply_solution(&mut self) {
        let (Some(workbench), Some(player)) = (&mut self.workbench, &self.player) else {
            return;
        };
        let original = &workbench.history.original().documents;
        if let Some(documents) = player
            .attempt()
            .and_then(|it| solved(original, &it.solution).ok())
        {
            workbench.push(Change::Typing, documents, player.moment);
            self.await_run(Landing::Moment(END));
        }
    }

    fn present(&mut self, cx: &Context<Self>, is_presenting: bool) {
        self.is_presenting = is_presenting;
        if is_presenting {
            // If the browser refuses, the window will do.
            let _ = document_element().request_fullscreen();
            let is_over = self
                .player
                .as_ref()
                .is_some_and(|it| it.moment == it.last());
            self.control(
                cx,
                if is_over {
                    Control::Seek(0)
                } else {
                    Control::Play(false)
                },
            );
        } else if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
    }

    fn advance(&mut self, cx: &Context<Self>) {
        let Some(player) = &self.player else { return };
        if player.is_playing {
            self.control(cx, Control::Seek(player.end_of_step()));
        } else if player.moment < player.last() {
            self.control(cx, Control::Play(true));
        } else if let Some(next) = self.lesson.as_deref().and_then(course::after) {
            cx.link()
                .send_message(PageAction::Visit(Source::Lesson(next.name.into())));
        }
    }

    /// After every action: stops where the reader has a part, and notes what they have done.
    pub(super) fn teach(&mut self, cx: &Context<Self>) {
        let Some(player) = &self.player else { return };
        let last_moment = self.turn.last_moment.replace(player.moment);
        let is_over = player.moment == player.last();
        let ends_a_slide =
            self.is_presenting && (last_moment.is_none() || player.moment == player.end_of_step());
        if player.is_playing
            && last_moment != Some(player.moment)
            && (ends_a_slide || self.asking_step().is_some())
        {
            self.control(cx, Control::Play(false));
        }

        let lesson = self.lesson.as_deref().and_then(course::named);
        if is_over || lesson.is_none() {
            self.turn.is_shown.get_or_insert(true);
        }
        if let Some(lesson) = lesson {
            if self.has_solved() {
                self.progress.note_solved(lesson);
            } else if is_over {
                self.progress.note_watched(lesson);
            }
        }
    }
}
