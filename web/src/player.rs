//! Where in a run the reader is, and how it moves on.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::{Branch, EntryId, Level, Message, Played, Reel, Timeline, Uid, What};

use crate::Shared;

/// Seeking there finds the last moment of any run.
pub const END: usize = usize::MAX;
pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 16.0];

#[derive(Clone, PartialEq)]
pub enum Control {
    Toggle,
    Play(bool),
    /// The timer's step, which unlike the reader's does not pause.
    Tick,
    By(isize),
    /// To a moment of the timeline.
    Seek(usize),
    /// To a message in the reel of the variant in focus, which the inspector then turns to.
    To(usize),
    /// To an entry's own message, at a finer level if this one leaves it out.
    Reveal(EntryId),
    /// To the command of the next step, or of this or the previous one.
    NextStep,
    PreviousStep,
    ToStep(usize),
    Speed(f32),
    Faster(bool),
    Detail(Level),
    Select(Option<Uid>),
    Focus(usize),
}

impl Control {
    pub fn for_key(key: &str) -> Option<Self> {
        Some(match key {
            " " | "k" => Self::Toggle,
            "ArrowRight" => Self::By(1),
            "ArrowLeft" => Self::By(-1),
            "]" => Self::NextStep,
            "[" => Self::PreviousStep,
            "Home" => Self::Seek(0),
            "End" => Self::Seek(END),
            "+" | "=" => Self::Faster(true),
            "-" => Self::Faster(false),
            "Escape" => Self::Select(None),
            _ => return None,
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Player {
    pub timeline: Shared<Timeline>,
    pub moment: usize,
    /// The variant that the steps and the inspector show, with its reel and its position at this moment.
    pub variant: usize,
    pub reel: Shared<Reel>,
    pub position: usize,
    pub is_playing: bool,
    pub speed: f32,
    /// The object that the reader clicked. Otherwise the inspector follows the messages.
    pub selected: Option<Uid>,
}

pub fn reels_of(runs: impl IntoIterator<Item = Rc<Played>>, level: Level) -> Vec<Rc<Reel>> {
    runs.into_iter()
        .map(|run| Rc::new(Reel::new(run, level)))
        .collect()
}

impl Player {
    /// At the start. What the reader chose before carries over.
    pub fn new(reels: Vec<Rc<Reel>>, earlier: Option<&Self>) -> Self {
        let timeline = Shared(Rc::new(Timeline::new(reels)));
        let variant = earlier
            .map(|earlier| earlier.variant)
            .filter(|variant| *variant < timeline.reels.len());
        let reel = Shared(timeline.reels[variant.unwrap_or(0)].clone());
        let still_exists = |uid: &Uid| !reel.played.trace.history(uid).is_empty();
        Self {
            selected: earlier
                .and_then(|earlier| earlier.selected.clone())
                .filter(still_exists),
            speed: earlier.map_or(1.0, |earlier| earlier.speed),
            variant: variant.unwrap_or(0),
            moment: 0,
            position: 0,
            is_playing: false,
            timeline,
            reel,
        }
    }

    /// The same moment in each variant.
    pub fn variants(&self) -> impl Iterator<Item = Self> {
        (0..self.timeline.reels.len()).map(|variant| {
            let mut player = self.clone();
            player.control(Control::Focus(variant));
            player
        })
    }

    pub fn has_variants(&self) -> bool {
        self.timeline.reels.len() > 1
    }

    pub fn last(&self) -> usize {
        self.timeline.length() - 1
    }

    pub fn message(&self) -> Message {
        self.reel.messages[self.position]
    }

    /// Whether this variant's message is the news of this moment.
    pub fn has_just_moved(&self) -> bool {
        self.timeline.moment(self.variant, self.position) == self.moment
    }

    pub fn step(&self) -> usize {
        self.reel.step_of(self.message())
    }

    /// What the author says of this step.
    pub fn narration(&self, language: Language) -> &str {
        self.reel.played.scenario.steps[self.step()]
            .narration
            .text(language)
    }

    /// Whether the step has nothing more to show.
    pub fn is_at_rest(&self) -> bool {
        self.reel
            .messages
            .get(self.position + 1)
            .is_none_or(|next| self.reel.step_of(*next) != self.step())
    }

    pub fn changes(&self) -> usize {
        self.reel.changes_at(self.position)
    }

    pub fn subject(&self) -> Option<Uid> {
        self.selected
            .clone()
            .or_else(|| self.reel.subject(self.message()))
    }

    pub fn branch(&self) -> Branch {
        Branch::at(&self.reel, self.position)
    }

    /// The moment of a step's command, or one past the end for a step that does not exist.
    pub fn start_of(&self, step: usize) -> usize {
        let moment = |entry| {
            self.timeline
                .moment(self.variant, self.reel.position_of(entry))
        };
        self.reel
            .played
            .steps
            .get(step)
            .map_or(self.last() + 1, |step| moment(step.entries.start))
    }

    /// Whether a step's output follows its command at once, with nothing to watch.
    pub fn only_prints(&self, step: usize) -> bool {
        let command = self
            .reel
            .played
            .steps
            .get(step)
            .map_or(0, |step| step.entries.start);
        let next = self.reel.messages.get(self.reel.position_of(command) + 1);
        next.is_some_and(|next| matches!(self.reel.entry(*next).what, What::Output(_)))
    }

    pub fn control(&mut self, control: Control) {
        match control {
            Control::Toggle => self.control(Control::Play(!self.is_playing)),
            Control::Play(true) if self.moment == self.last() => {
                (self.moment, self.is_playing) = (0, true)
            }
            Control::Play(is_playing) => self.is_playing = is_playing,
            Control::Tick => {
                self.moment = self.last().min(self.moment + 1);
                self.is_playing &= self.moment < self.last();
            }
            Control::By(offset) => self.seek(self.moment.saturating_add_signed(offset)),
            Control::Seek(moment) => self.seek(moment),
            Control::To(position) => {
                self.selected = None;
                self.seek(self.timeline.moment(self.variant, position));
            }
            Control::Reveal(entry) => self.reveal(entry),
            Control::NextStep => self.seek(self.start_of(self.step() + 1)),
            Control::PreviousStep if self.moment == self.start_of(self.step()) => {
                self.seek(self.start_of(self.step().saturating_sub(1)))
            }
            Control::PreviousStep => self.seek(self.start_of(self.step())),
            Control::ToStep(step) => self.seek(self.start_of(step)),
            Control::Speed(speed) => self.speed = speed,
            Control::Faster(true) => {
                self.speed = SPEEDS
                    .into_iter()
                    .find(|speed| *speed > self.speed)
                    .unwrap_or(self.speed)
            }
            Control::Faster(false) => {
                self.speed = SPEEDS
                    .into_iter()
                    .rfind(|speed| *speed < self.speed)
                    .unwrap_or(self.speed)
            }
            Control::Detail(level) => {
                let entry = self.message().entry;
                let reels = reels_of(
                    self.timeline.reels.iter().map(|reel| reel.played.clone()),
                    level,
                );
                self.timeline = Shared(Rc::new(Timeline::new(reels)));
                self.moment = self.timeline.moment(
                    self.variant,
                    self.timeline.reels[self.variant].position_of(entry),
                );
            }
            Control::Select(uid) => {
                self.selected = uid.filter(|uid| Some(uid) != self.selected.as_ref());
                self.is_playing &= self.selected.is_none();
            }
            Control::Focus(variant)
                if variant != self.variant && variant < self.timeline.reels.len() =>
            {
                (self.variant, self.selected) = (variant, None)
            }
            Control::Focus(_) => {}
        }
        self.reel = Shared(self.timeline.reels[self.variant].clone());
        self.position = self.timeline.position(self.variant, self.moment);
    }

    fn seek(&mut self, moment: usize) {
        (self.moment, self.is_playing) = (moment.min(self.last()), false);
    }

    fn reveal(&mut self, entry: EntryId) {
        for finer in [Level::Writes, Level::Everything] {
            if self.reel.messages[self.reel.position_of(entry)].entry != entry
                && self.reel.level != Level::Everything
            {
                self.control(Control::Detail(finer));
            }
        }
        self.seek(
            self.timeline
                .moment(self.variant, self.reel.position_of(entry)),
        );
    }

    /// Long enough to read the longest new sentence, in milliseconds.
    pub fn dwell(&self, language: Language) -> u32 {
        let reading = |player: Self| player.reel.reading_milliseconds(language, player.message());
        (self
            .variants()
            .filter(Self::has_just_moved)
            .map(reading)
            .max()
            .unwrap_or(0) as f32
            / self.speed) as u32
    }
}
