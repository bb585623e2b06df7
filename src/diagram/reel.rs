//! A run as a list of messages, at one level of detail.

use std::rc::Rc;

use super::story;
use crate::base::{Language, Sliced, Sort, breathe};
use crate::explain::{self, tr};
use crate::object::{Key, Uid};
use crate::scenario::Played;
use crate::trace::{Actor, ChangeId, Entry, EntryId, What};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Reel {
    pub fn new(played: Rc<Played>, level: Level) -> Self {
        Self::in_slices(played, level).finish()
    }

    /// For a page, which must not stall on a large run.
    pub fn in_slices(played: Rc<Played>, level: Level) -> Sliced<Self> {
        Sliced::new(Self::make(played, level))
    }

    async fn make(played: Rc<Played>, level: Level) -> Self {
        let trace = &played.trace;
        let mut messages = Vec::new();
        if level == Level::Story {
            messages = story::messages(&played).await;
        }
        for (id, entry) in trace
            .entries
            .iter()
            .enumerate()
            .skip(played.start())
            .filter(|_| level != Level::Story)
        {
            breathe(id).await;
            let (is_shown, has_reply) = match &entry.what {
                What::Output(step) => (story::shows_output(&played, *step), false),
                what if level == Level::Everything => (true, matches!(what, What::Request(_))),
                What::Command(_) => (true, false),
                What::Request(request) => (
                    !request.verb.is_read(),
                    !request.verb.is_read() && request.error.is_some(),
                ),
                What::Decision { why, .. } => (!why.is_hold(), false),
                What::Watch(_) | What::Reconcile { .. } => (false, false),
            };
            messages.extend(
                is_shown
                    .then(|| Message::of(id))
                    .into_iter()
                    .chain(has_reply.then(|| Message::reply_to(id))),
            );
        }
        let mut lanes = vec![Actor::Kubectl, Actor::ApiServer];
        for (position, message) in messages.iter().enumerate() {
            breathe(position).await;
            let actor = trace.entries[message.entry].actor;
            lanes.extend((!lanes.contains(&actor)).then_some(actor));
        }
        lanes.order();
        Self {
            played,
            level,
            messages,
            lanes,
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

    pub fn step_of(&self, message: Message) -> usize {
        self.played
            .steps
            .partition_point(|step| step.entries.end <= message.entry)
    }

    /// How many changes have happened at a position. What this level leaves out counts with the message before it.
    pub fn changes_at(&self, position: usize) -> usize {
        let trace = &self.played.trace;
        let next = self.messages.get(position + 1);
        next.map_or(trace.changes.len(), |next| {
            trace.changes_before(next.entry + usize::from(next.is_reply))
        })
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
        let trace = &self.played.trace;
        let matters = |entry: &EntryId| {
            !matches!(
                trace.entries[*entry].what,
                What::Watch(_) | What::Reconcile { .. }
            )
        };
        trace
            .causes(message.entry)
            .take_while(|entry| *entry >= self.played.start())
            .filter(matters)
            .map(Message::of)
    }
}
