//! Where in a run the reader is, and how it moves on.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::{
    Decimal, EntryId, Framing, Level, Lockstep, Message, Reel, Target, Text, Uid, What, frame_all,
};

use crate::Shared;

/// Seeking there finds the last moment of any run.
pub const END: usize = usize::MAX;
pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 16.0];

pub fn name_of_speed(speed: f32) -> String {
    Decimal(speed.into(), 1).to_string()
}

#[derive(Clone, PartialEq)]
pub enum Control {
    Toggle,
    Play(bool),
    /// The timer's step, which unlike the reader's does not pause.
    Tick,
    By(isize),
    /// To a moment of the run.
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
    Frame(Framing),
    /// To a named moment, whose object is then pointed at.
    Go(Target),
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
    /// Each variant at the level of its story, from which the other levels are made.
    pub stories: Shared<[Rc<Reel>]>,
    framing: Shared<Framing>,
    /// The names in the framing that match nothing.
    pub unmatched: Shared<[Text]>,
    pub lockstep: Shared<Lockstep>,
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

fn lockstep_of(
    stories: &[Rc<Reel>],
    level: Level,
    framing: &Framing,
) -> (Shared<Lockstep>, Shared<[Text]>) {
    let whole: Vec<Rc<Reel>> = stories.iter().map(|story| story.at_level(level)).collect();
    let (reels, unmatched) = frame_all(&whole, framing);
    (
        Shared(Rc::new(Lockstep::new(reels))),
        Shared(unmatched.into()),
    )
}

impl Player {
    /// At the start. What the reader chose before carries over, the level included.
    pub fn new(
        stories: Vec<Rc<Reel>>,
        level: Level,
        framing: Framing,
        earlier: Option<&Self>,
    ) -> Self {
        let (lockstep, unmatched) = lockstep_of(
            &stories,
            earlier.map_or(level, |earlier| earlier.reel.level),
            &framing,
        );
        let variant = earlier
            .map(|earlier| earlier.variant)
            .filter(|variant| *variant < lockstep.reels.len());
        let reel = Shared(lockstep.reels[variant.unwrap_or(0)].clone());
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
            stories: Shared(stories.into()),
            framing: Shared(Rc::new(framing)),
            unmatched,
            lockstep,
            reel,
        }
    }

    /// The same moment in each variant.
    pub fn variants(&self) -> impl Iterator<Item = Self> {
        (0..self.lockstep.reels.len()).map(|variant| {
            let mut player = self.clone();
            player.control(Control::Focus(variant));
            player
        })
    }

    pub fn has_variants(&self) -> bool {
        self.lockstep.reels.len() > 1
    }

    pub fn last(&self) -> usize {
        self.lockstep.length() - 1
    }

    pub fn message(&self) -> Message {
        self.reel.messages[self.position]
    }

    /// Whether this variant's message is the news of this moment.
    pub fn has_just_moved(&self) -> bool {
        self.lockstep.moment(self.variant, self.position) == self.moment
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

    pub fn entries(&self) -> usize {
        self.reel.entries_at(self.position)
    }

    pub fn changes(&self) -> usize {
        self.reel.changes_at(self.position)
    }

    pub fn subject(&self) -> Option<Uid> {
        self.selected
            .clone()
            .or_else(|| self.reel.subject(self.message()))
    }

    fn moment_of(&self, entry: usize) -> usize {
        self.lockstep
            .moment(self.variant, self.reel.position_of(entry))
    }

    /// The first moment of a step or of one after it, or one past the end if none of those is shown.
    pub fn start_of(&self, step: usize) -> usize {
        let first = self
            .reel
            .played
            .steps
            .get(step)
            .map(|step| self.reel.first_from(step.entries.start));
        match first.filter(|first| *first < self.reel.messages.len()) {
            Some(first) => self.lockstep.moment(self.variant, first),
            None => self.last() + 1,
        }
    }

    /// The message that another player is at, if this run has it too, or else the one as far into the same step.
    pub fn moment_like(&self, other: &Self) -> usize {
        if other.moment == other.last() {
            return END;
        }
        let step = other.step();
        let label = other.reel.label(Language::English, other.message());
        let earlier = other
            .positions_of(step, &label)
            .take_while(|it| *it < other.position)
            .count();
        if let Some(same) = self.positions_of(step, &label).nth(earlier) {
            return self.lockstep.moment(self.variant, same);
        }
        let [(from, to), (own_from, own_to)] =
            [other, self].map(|it| (it.start_of(step), it.start_of(step + 1).saturating_sub(1)));
        let share =
            other.moment.saturating_sub(from) as f64 / to.saturating_sub(from).max(1) as f64;
        own_from + (share * own_to.saturating_sub(own_from) as f64).round() as usize
    }

    fn positions_of(&self, step: usize, label: &str) -> impl Iterator<Item = usize> {
        let reel = &self.reel;
        (0..reel.messages.len()).filter(move |position| {
            let message = reel.messages[*position];
            reel.step_of(message) == step && reel.label(Language::English, message) == label
        })
    }

    /// The moment at which a step's command has returned.
    pub fn output_of(&self, step: usize) -> usize {
        self.reel
            .played
            .steps
            .get(step)
            .map_or(END, |step| self.moment_of(step.returned))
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
                self.moment = 0;
                self.is_playing = true;
            }
            Control::Play(is_playing) => self.is_playing = is_playing,
            // The timer may have fired just before a pause.
            Control::Tick if !self.is_playing => {}
            Control::Tick => {
                self.moment = self.last().min(self.moment + 1);
                if self.moment == self.last() {
                    self.is_playing = false;
                }
            }
            Control::By(offset) => self.seek(self.moment.saturating_add_signed(offset)),
            Control::Seek(moment) => self.seek(moment),
            Control::To(position) => {
                self.selected = None;
                self.seek(self.lockstep.moment(self.variant, position));
            }
            Control::Reveal(entry) => self.reveal(entry),
            Control::NextStep => self.seek(self.start_of(self.step() + 1)),
            Control::PreviousStep if self.moment == self.start_of(self.step()) => {
                let before = self.reel.messages[self.position.saturating_sub(1)];
                self.seek(self.start_of(self.reel.step_of(before)))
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
            Control::Detail(level) => self.recut(level),
            Control::Frame(framing) => {
                self.framing = Shared(Rc::new(framing));
                self.recut(self.reel.level);
            }
            Control::Go(target) => {
                self.variant = target.variant;
                self.selected = target.subject;
                self.seek(target.moment);
            }
            Control::Select(uid) => {
                self.selected = uid.filter(|uid| Some(uid) != self.selected.as_ref());
                if self.selected.is_some() {
                    self.is_playing = false;
                }
            }
            Control::Focus(variant)
                if variant != self.variant && variant < self.lockstep.reels.len() =>
            {
                self.variant = variant;
                self.selected = None;
            }
            Control::Focus(_) => {}
        }
        self.reel = Shared(self.lockstep.reels[self.variant].clone());
        self.position = self.lockstep.position(self.variant, self.moment);
    }

    /// Stays at the message on screen, or at the last one before it.
    fn recut(&mut self, level: Level) {
        let entry = self.message().entry;
        (self.lockstep, self.unmatched) = lockstep_of(&self.stories, level, &self.framing);
        self.moment = self.lockstep.moment(
            self.variant,
            self.lockstep.reels[self.variant].position_of(entry),
        );
    }

    fn seek(&mut self, moment: usize) {
        self.moment = moment.min(self.last());
        self.is_playing = false;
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
            self.lockstep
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

#[cfg(test)]
mod tests;
