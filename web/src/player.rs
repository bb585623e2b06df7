//! Where in a run the reader is, and how it moves on.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::{Level, Message, Played, Reel, Uid, What};

use crate::Shared;

pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 16.0];

#[derive(Clone, PartialEq)]
pub enum Control {
    Toggle,
    /// The timer's step, which unlike the reader's does not pause.
    Tick,
    By(isize),
    To(usize),
    /// To the command of the next step, or of this or the previous one.
    NextStep,
    PreviousStep,
    ToStep(usize),
    Speed(f32),
    Faster(bool),
    Detail(Level),
    Select(Option<Uid>),
}

impl Control {
    pub fn for_key(key: &str) -> Option<Self> {
        Some(match key {
            " " | "k" => Self::Toggle,
            "ArrowRight" => Self::By(1),
            "ArrowLeft" => Self::By(-1),
            "]" => Self::NextStep,
            "[" => Self::PreviousStep,
            "Home" => Self::To(0),
            "End" => Self::To(usize::MAX),
            "+" | "=" => Self::Faster(true),
            "-" => Self::Faster(false),
            "Escape" => Self::Select(None),
            _ => return None,
        })
    }
}

/// A reel always has a message, since a scenario always has a step.
#[derive(Clone, PartialEq)]
pub struct Player {
    pub reel: Shared<Reel>,
    pub position: usize,
    pub is_playing: bool,
    pub speed: f32,
    /// The object that the reader clicked. Otherwise the inspector follows the messages.
    pub selected: Option<Uid>,
}

impl Player {
    /// At the start, keeping the detail and speed that the reader chose before.
    pub fn new(played: Rc<Played>, earlier: Option<&Self>) -> Self {
        let (level, speed) = earlier.map_or((Level::Story, 1.0), |earlier| (earlier.reel.level, earlier.speed));
        Self { reel: Shared(Rc::new(Reel::new(played, level))), position: 0, is_playing: false, speed, selected: None }
    }

    pub fn last(&self) -> usize {
        self.reel.messages.len() - 1
    }

    pub fn message(&self) -> Message {
        self.reel.messages[self.position]
    }

    pub fn step(&self) -> usize {
        self.reel.step_of(self.message())
    }

    pub fn subject(&self) -> Option<Uid> {
        self.selected.clone().or_else(|| self.reel.subject(self.message()))
    }

    /// Past the end for a step that does not exist.
    pub fn start_of(&self, step: usize) -> usize {
        self.reel.played.steps.get(step).map_or(self.last() + 1, |step| self.reel.position_of(step.entries.start))
    }

    pub fn control(&mut self, control: Control) {
        match control {
            Control::Toggle if !self.is_playing && self.position == self.last() => {
                (self.position, self.is_playing) = (0, true)
            }
            Control::Toggle => self.is_playing = !self.is_playing,
            Control::Tick => {
                self.position = self.last().min(self.position + 1);
                self.is_playing &= self.position < self.last();
            }
            Control::By(offset) => self.seek(self.position.saturating_add_signed(offset)),
            Control::To(position) => self.seek(position),
            Control::NextStep => self.seek(self.start_of(self.step() + 1)),
            Control::PreviousStep => {
                self.seek(self.start_of(self.reel.step_of(self.reel.messages[self.position.saturating_sub(1)])))
            }
            Control::ToStep(step) => self.seek(self.start_of(step)),
            Control::Speed(speed) => self.speed = speed,
            Control::Faster(true) => {
                self.speed = SPEEDS.into_iter().find(|speed| *speed > self.speed).unwrap_or(self.speed)
            }
            Control::Faster(false) => {
                self.speed = SPEEDS.into_iter().rfind(|speed| *speed < self.speed).unwrap_or(self.speed)
            }
            Control::Detail(level) => {
                let reel = Reel::new(self.reel.played.clone(), level);
                (self.position, self.reel) = (reel.position_of(self.message().entry), Shared(Rc::new(reel)));
            }
            Control::Select(uid) => self.selected = uid.filter(|uid| Some(uid) != self.selected.as_ref()),
        }
    }

    fn seek(&mut self, position: usize) {
        (self.position, self.is_playing) = (position.min(self.last()), false);
    }

    /// Long enough to read the sentence, in milliseconds.
    pub fn dwell(&self, language: Language) -> u32 {
        let message = self.message();
        let length: usize =
            self.reel.sentence(language, message).chars().map(|it| if it.is_ascii() { 1 } else { 3 }).sum();
        let reading = match self.reel.entry(message).what {
            What::Command(_) => (900 + 30 * length).min(7000),
            What::Output(_) => 3000,
            What::Decision { .. } => (600 + 22 * length).min(3200),
            _ => (500 + 14 * length).min(2000),
        };
        (reading as f32 / self.speed) as u32
    }
}
