//! A run as a list of messages, at one level of detail.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::timeline::Chronicle;
use super::{Frame, causes, story};
use crate::base::{Language, Sort};
use crate::explain::{self, tr};
use crate::object::{Key, Uid};
use crate::played::{Detail, Played};
use crate::trace::{Actor, ChangeId, Entry, EntryId, What};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    #[default]
    Story,
    Writes,
    Everything,
}

impl Level {
    /// As the element's `detail` attribute and an address spell them.
    pub const NAMED: [(&str, Self); 3] = [
        ("story", Self::Story),
        ("writes", Self::Writes),
        ("everything", Self::Everything),
    ];

    /// None for the default, which goes without saying.
    pub fn detail(self) -> Option<&'static str> {
        Self::NAMED
            .into_iter()
            .find(|(_, level)| *level == self && self != Self::default())
            .map(|(name, _)| name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub entry: EntryId,
    /// The reply to that entry's request, rather than the request.
    pub is_reply: bool,
    /// How many like it this one stands for, itself included.
    pub count: usize,
}

impl Message {
    pub fn of(entry: EntryId) -> Self {
        Self {
            entry,
            is_reply: false,
            count: 1,
        }
    }

    pub(super) fn reply_to(entry: EntryId) -> Self {
        Self {
            is_reply: true,
            ..Self::of(entry)
        }
    }
}

#[derive(Debug)]
pub struct Reel {
    pub played: Rc<Played>,
    pub level: Level,
    pub messages: Vec<Message>,
    /// The actors that have a message, in lane order.
    pub lanes: Vec<Actor>,
    pub chronicle: Rc<Chronicle>,
    /// None while it shows the whole run.
    pub frame: Option<Rc<Frame>>,
}

impl Reel {
    pub fn new(played: Rc<Played>, level: Level) -> Self {
        let chronicle = Rc::new(Chronicle::of(&played));
        let messages = match level {
            Level::Story => Self::as_authored(&played),
            Level::Writes | Level::Everything => {
                Self::in_detail(&played, level, played.start()..played.trace.entries.len())
            }
        };
        Self::of(played, level, messages, chronicle)
    }

    /// From the story. Unlike [`Reel::new`], this needs none of the rules that choose one.
    pub fn at_level(self: &Rc<Self>, level: Level) -> Rc<Self> {
        if level == self.level {
            self.clone()
        } else {
            let messages = Self::in_detail(&self.played, level, self.window());
            Rc::new(Self::of(
                self.played.clone(),
                level,
                messages,
                self.chronicle.clone(),
            ))
        }
    }

    /// The story, apart from the steps that ask for more.
    fn as_authored(played: &Played) -> Vec<Message> {
        let mut story = story::messages(played).into_iter().peekable();
        let mut messages = Vec::new();
        for (step, authored) in played.steps.iter().zip(&played.scenario.steps) {
            let told: Vec<Message> =
                std::iter::from_fn(|| story.next_if(|it| it.entry < step.entries.end)).collect();
            messages.extend(match authored.telling.detail {
                Detail::Brief | Detail::Story => told,
                Detail::Writes => Self::in_detail(played, Level::Writes, step.entries.clone()),
                Detail::Everything => {
                    Self::in_detail(played, Level::Everything, step.entries.clone())
                }
            });
        }
        messages
    }

    fn in_detail(played: &Played, level: Level, entries: Range<EntryId>) -> Vec<Message> {
        let mut messages = Vec::with_capacity(entries.len());
        for (id, entry) in entries.clone().zip(&played.trace.entries[entries]) {
            let (is_shown, has_reply) = match &entry.what {
                What::Output(step) => (story::shows_output(played, *step), false),
                what if level == Level::Everything => (true, matches!(what, What::Request(_))),
                What::Command(_) => (true, false),
                What::Request(request) => (
                    !request.verb.is_read(),
                    !request.verb.is_read() && request.error.is_some(),
                ),
                What::Decision { why, .. } => (!why.is_hold(), false),
                What::Watch(_) | What::Reconcile { .. } => (false, false),
            };
            if is_shown {
                messages.push(Message::of(id));
            }
            if has_reply {
                messages.push(Message::reply_to(id));
            }
        }
        messages
    }

    pub(super) fn of(
        played: Rc<Played>,
        level: Level,
        messages: Vec<Message>,
        chronicle: Rc<Chronicle>,
    ) -> Self {
        let mut lanes = vec![Actor::Kubectl, Actor::ApiServer];
        let mut last = Actor::Kubectl;
        for message in &messages {
            let actor = played.trace.entries[message.entry].actor;
            if actor != last && !lanes.contains(&actor) {
                lanes.push(actor);
            }
            last = actor;
        }
        lanes.order();
        Self {
            played,
            level,
            messages,
            lanes,
            chronicle,
            frame: None,
        }
    }

    pub fn entry(&self, message: Message) -> &Entry {
        &self.played.trace.entries[message.entry]
    }

    /// The position of the last message at or before an entry.
    pub fn position_of(&self, entry: EntryId) -> usize {
        let position = self
            .messages
            .partition_point(|message| (message.entry, message.is_reply) <= (entry, false));
        position.saturating_sub(1)
    }

    /// The position of the first message at or after an entry, which may be one past the last.
    pub fn first_from(&self, entry: EntryId) -> usize {
        self.messages
            .partition_point(|message| message.entry < entry)
    }

    pub fn step_of(&self, message: Message) -> usize {
        self.played
            .steps
            .partition_point(|step| step.entries.end <= message.entry)
    }

    /// How many entries have happened at a position. What this level leaves out counts with the message before it.
    pub fn entries_at(&self, position: usize) -> usize {
        let next = self.messages.get(position + 1);
        let next = next.map_or(self.window().end, |next| {
            next.entry + usize::from(next.is_reply)
        });
        // The next step may be hidden.
        next.min(
            self.played.steps[self.step_of(self.messages[position])]
                .entries
                .end,
        )
    }

    /// How many changes those made.
    pub fn changes_at(&self, position: usize) -> usize {
        self.played.trace.changes_before(self.entries_at(position))
    }

    /// The object that a message is about.
    pub fn subject(&self, message: Message) -> Option<Uid> {
        let trace = &self.played.trace;
        let latest = |key: &Key| trace.latest_named(key, trace.changes_before(message.entry));
        let change: ChangeId = match &self.entry(message).what {
            What::Decision { key, .. } | What::Reconcile { key, .. } => latest(key),
            What::Request(request) if request.changes.is_empty() => latest(&request.key),
            _ => trace.change_of(message.entry),
        }?;
        Some(trace.changes[change].object.uid())
    }

    /// Who speaks: the one whose name a sentence stresses.
    pub fn speaker(&self, message: Message) -> Actor {
        if message.is_reply {
            Actor::ApiServer
        } else {
            self.entry(message).actor
        }
    }

    pub fn label(&self, language: Language, message: Message) -> String {
        let trace = &self.played.trace;
        let label = match &self.entry(message).what {
            What::Command(step) | What::Output(step) => {
                self.played.scenario.steps[*step].command().to_owned()
            }
            What::Request(request) if message.is_reply => explain::reply_label(language, request),
            What::Request(request) => explain::request_label(language, trace, request),
            What::Watch(change) => explain::watch_label(language, trace, *change),
            What::Reconcile { key, .. } => tr!(language, "reconcile {key}", "协调 {key}"),
            What::Decision { why, .. } => explain::decision_label(language, why),
        };
        if message.count > 1 {
            format!("{label} ×{}", message.count)
        } else {
            label
        }
    }

    pub fn sentence(&self, language: Language, message: Message) -> String {
        let (trace, Entry { actor, what, .. }) = (&self.played.trace, self.entry(message));
        let sentence = match what {
            What::Command(step) => self.introduction(language, *step),
            // Output is shown where it is the point of the step, which is what the narration is about.
            What::Output(step) => {
                match self.played.scenario.steps[*step].narration.text(language) {
                    "" => explain::output_sentence(language, self.played.steps[*step].outcome.exit),
                    narration => narration.to_owned(),
                }
            }
            What::Request(request) if message.is_reply => {
                explain::reply_sentence(language, *actor, request)
            }
            What::Request(request) => explain::request_sentence(language, trace, *actor, request),
            What::Watch(change) => explain::watch_sentence(language, trace, *actor, *change),
            What::Reconcile { key, merged } => {
                explain::reconcile_sentence(language, *actor, key, *merged)
            }
            What::Decision { key, why } => explain::decision_sentence(language, *actor, key, why),
        };
        match message.count {
            1 => sentence,
            count => {
                let others = count - 1;
                tr!(
                    language,
                    "{sentence} (And {others} more like it.)",
                    "{sentence}（类似的还有 {others} 个。）"
                )
            }
        }
    }

    /// How long a message needs on screen.
    pub fn reading_milliseconds(&self, language: Language, message: Message) -> u32 {
        let sentence = self.sentence(language, message);
        let length: u32 = sentence
            .chars()
            .take(300)
            .map(|it| if it.is_ascii() { 1 } else { 3 })
            .sum();
        match self.entry(message).what {
            What::Command(_) => (900 + 30 * length).min(7000),
            What::Output(_) => 3000,
            What::Decision { .. } => (600 + 22 * length).min(3200),
            _ => (500 + 14 * length).min(2000),
        }
    }

    fn introduction(&self, language: Language, position: usize) -> String {
        let (step, number) = (&self.played.scenario.steps[position], position + 1);
        match (
            step.narration.text(language),
            step.command().lines().next().unwrap_or_default(),
        ) {
            ("", run) => tr!(language, "Step {number}: {run}", "第 {number} 步：{run}"),
            (narration, _) => narration.to_owned(),
        }
    }

    /// The decisions, writes and the command that led to a message, nearest first.
    pub fn causes(&self, message: Message) -> impl Iterator<Item = Message> {
        causes::of(&self.played, message.entry)
            .into_iter()
            .map(Message::of)
    }
}
