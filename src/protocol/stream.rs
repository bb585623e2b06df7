//! A run in parts, each small enough for a page to take in between two frames.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::base::{Table, Text, Time, Value};
use crate::diagram::timeline::Chronicle;
use crate::diagram::{Level, Message, Reel};
use crate::object::{Kind, Object, Uid};
use crate::played::overview::Packed;
use crate::played::{Attempt, Played, PlayedStep, Synopsis};
use crate::trace::{Actor, ChangeId, ChangeKind, Entry, EntryId, Halt, Limit, Operated, Trace};

/// A part ends once it has this many entries and values.
const PART_SIZE: usize = 8000;
/// In changes. Finding equal values makes a saved run smaller, and would cost a large one too much memory.
const SMALL_RUN: usize = 5000;

#[derive(Serialize, Deserialize)]
pub enum RunPart {
    /// How many entries and changes are to come.
    Begin(usize, usize),
    Log(Log),
    End(Box<Summary>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Log {
    values: Vec<Node>,
    /// They may belong to entries of the next part.
    changes: Vec<(EntryId, ChangeKind, Kind, usize)>,
    entries: Vec<Entry>,
}

/// Versions of an object differ in little, so each value is sent once, and then named by its position.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(Text),
    List(Vec<usize>),
    /// The list of its keys, which many maps have in common, and then its values.
    Map(Vec<usize>),
}

impl Node {
    fn parts_mut(&mut self) -> &mut [usize] {
        match self {
            Self::List(parts) | Self::Map(parts) => parts,
            _ => &mut [],
        }
    }
}

/// A value that was sent just before is named by how far back it lies, since that repeats and so compresses well.
const RECENT: usize = 24;

fn reference_to(position: usize, count: usize) -> usize {
    if count - position < RECENT {
        count - position
    } else {
        position + RECENT
    }
}

fn position_from(reference: usize, count: usize) -> usize {
    reference
        .checked_sub(RECENT)
        .unwrap_or(count.wrapping_sub(reference))
}

/// All of a run that is not in its log.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    scenario: Synopsis,
    played: Vec<PlayedStep>,
    exceeded: Option<Limit>,
    attempt: Option<Attempt>,
    overview: Packed,
    snapshot: Snapshot,
    operated: Vec<Operated>,
    halts: Vec<Halt>,
    story: Vec<Message>,
    lanes: Vec<Actor>,
    chronicle: Rc<Chronicle>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    file: Text,
    loaded: std::ops::Range<ChangeId>,
    clock: Time,
    unknown_owners: Vec<Uid>,
    partial: Vec<(Uid, Vec<Actor>)>,
}

#[derive(Default)]
struct Values {
    count: usize,
    unsent: Vec<Node>,
    /// Lists and maps by their address, which versions share.
    shared: Table<usize, usize>,
    /// Scalars by their content, and in a small run all values.
    known: Table<Node, usize>,
    is_small: bool,
}

impl Values {
    fn add(&mut self, mut node: Node) -> usize {
        for part in node.parts_mut() {
            *part = reference_to(*part, self.count);
        }
        self.unsent.push(node);
        self.count += 1;
        self.count - 1
    }

    fn once(&mut self, node: Node) -> usize {
        if let Some(position) = self.known.get(&node) {
            return *position;
        }
        let position = self.add(node.clone());
        self.known.insert(node, position);
        position
    }

    fn nested<T>(&mut self, value: &Rc<T>, node: impl FnOnce(&mut Self) -> Node) -> usize {
        let address = Rc::as_ptr(value).addr();
        if let Some(position) = self.shared.get(&address) {
            return *position;
        }
        let node = node(self);
        let position = if self.is_small {
            self.once(node)
        } else {
            self.add(node)
        };
        if Rc::strong_count(value) > 1 {
            self.shared.insert(address, position);
        }
        position
    }

    fn position_of(&mut self, value: &Value) -> usize {
        match value {
            Value::Null => self.once(Node::Null),
            Value::Bool(truth) => self.once(Node::Bool(*truth)),
            Value::Int(number) => self.once(Node::Int(*number)),
            Value::Float(number) => self.once(Node::Float(number.to_bits())),
            Value::Str(text) => self.once(Node::Str(text.clone())),
            Value::List(items) => self.nested(items, |values| {
                Node::List(items.iter().map(|item| values.position_of(item)).collect())
            }),
            Value::Map(entries) => self.nested(entries, |values| {
                let keys = entries
                    .iter()
                    .map(|(key, _)| values.once(Node::Str(key.clone())));
                let keys = Node::List(keys.collect());
                let mut parts = vec![values.once(keys)];
                parts.extend(entries.iter().map(|(_, value)| values.position_of(value)));
                Node::Map(parts)
            }),
        }
    }
}

/// Each variant at the level of its story, which is too dear for a player to choose. They have most values in common.
pub fn parts_of(stories: Vec<Rc<Reel>>) -> impl Iterator<Item = RunPart> {
    let values = Rc::new(RefCell::new(Values {
        is_small: stories
            .iter()
            .all(|story| story.played.trace.changes.len() <= SMALL_RUN),
        ..Values::default()
    }));
    // The stories stay alive to the end, so no address comes to stand for another value.
    (0..stories.len())
        .flat_map(move |variant| parts_of_one(stories[variant].clone(), values.clone()))
}

fn parts_of_one(story: Rc<Reel>, values: Rc<RefCell<Values>>) -> impl Iterator<Item = RunPart> {
    let played = story.played.clone();
    let begin = RunPart::Begin(played.trace.entries.len(), played.trace.changes.len());
    let (mut next_entry, mut next_change) = (0, 0);
    let logs = std::iter::from_fn(move || {
        let (trace, mut log) = (&played.trace, Log::default());
        let mut values = values.borrow_mut();
        while next_entry < trace.entries.len()
            && log.entries.len() + values.unsent.len() < PART_SIZE
        {
            match trace
                .changes
                .get(next_change)
                .filter(|change| change.entry == next_entry)
            {
                Some(change) => {
                    log.changes.push((
                        change.entry,
                        change.kind,
                        change.object.kind,
                        values.position_of(&change.object),
                    ));
                    next_change += 1;
                }
                None => {
                    log.entries.push(trace.entries[next_entry].clone());
                    next_entry += 1;
                }
            }
        }
        log.values = std::mem::take(&mut values.unsent);
        (!log.entries.is_empty() || !log.changes.is_empty()).then_some(RunPart::Log(log))
    });
    let end = std::iter::once_with(move || RunPart::End(Box::new(summary_of(&story))));
    std::iter::once(begin).chain(logs).chain(end)
}

fn summary_of(story: &Reel) -> Summary {
    let Played {
        scenario,
        trace,
        steps,
        exceeded,
        attempt,
        overview,
    } = &*story.played;
    let snapshot = Snapshot {
        file: trace.snapshot.file.clone(),
        loaded: trace.snapshot.loaded.clone(),
        clock: trace.snapshot.clock,
        unknown_owners: trace.snapshot.unknown_owners.iter().cloned().collect(),
        partial: trace
            .snapshot
            .partial
            .iter()
            .map(|(uid, actors)| (uid.clone(), actors.clone()))
            .collect(),
    };
    Summary {
        scenario: scenario.clone(),
        played: steps.clone(),
        exceeded: *exceeded,
        attempt: attempt.clone(),
        overview: overview.clone(),
        snapshot,
        operated: trace.operated.clone(),
        halts: trace.halts.clone(),
        story: story.messages.clone(),
        lanes: story.lanes.clone(),
        chronicle: story.chronicle.clone(),
    }
}

/// Puts runs together again, one for each variant.
#[derive(Default)]
pub struct Receiver {
    values: Vec<Value>,
    trace: Trace,
    /// Each at the level of its story.
    pub runs: Vec<Rc<Reel>>,
}

impl Receiver {
    pub fn take(&mut self, part: RunPart) {
        match part {
            RunPart::Begin(entries, changes) => {
                self.trace.entries.reserve_exact(entries);
                self.trace.changes.reserve_exact(changes);
                self.trace.index_relations();
            }
            RunPart::Log(log) => self.extend(log),
            RunPart::End(summary) => {
                self.runs
                    .push(Rc::new(story_of(std::mem::take(&mut self.trace), *summary)));
            }
        }
    }

    fn extend(&mut self, log: Log) {
        for node in log.values {
            let value = self.value_of(node);
            self.values.push(value);
        }
        let mut entries = log.entries.into_iter();
        for (entry, change, kind, value) in log.changes {
            let earlier = entry.saturating_sub(self.trace.entries.len());
            self.trace.entries.extend(entries.by_ref().take(earlier));
            self.trace.record_change(
                change,
                Object {
                    kind,
                    value: self.known(value),
                },
            );
        }
        self.trace.entries.extend(entries);
    }

    fn known(&self, position: usize) -> Value {
        self.values.get(position).cloned().unwrap_or_default()
    }

    fn value_of(&self, mut node: Node) -> Value {
        for part in node.parts_mut() {
            *part = position_from(*part, self.values.len());
        }
        match node {
            Node::Null => Value::Null,
            Node::Bool(truth) => Value::Bool(truth),
            Node::Int(number) => Value::Int(number),
            Node::Float(bits) => Value::Float(f64::from_bits(bits)),
            Node::Str(text) => Value::Str(text),
            Node::List(items) => Value::List(Rc::new(
                items.iter().map(|item| self.known(*item)).collect(),
            )),
            Node::Map(parts) => {
                let keys = parts
                    .first()
                    .map(|keys| self.known(*keys))
                    .unwrap_or_default();
                let values = parts.iter().skip(1).map(|value| self.known(*value));
                Value::Map(Rc::new(
                    keys.items().iter().map(Value::text).zip(values).collect(),
                ))
            }
        }
    }
}

fn story_of(mut trace: Trace, summary: Summary) -> Reel {
    trace.snapshot.file = summary.snapshot.file;
    trace.snapshot.loaded = summary.snapshot.loaded;
    trace.snapshot.clock = summary.snapshot.clock;
    trace.snapshot.unknown_owners = summary.snapshot.unknown_owners.into_iter().collect();
    trace.snapshot.partial = summary.snapshot.partial.into_iter().collect();
    trace.operated = summary.operated;
    trace.halts = summary.halts;
    let played = Played {
        scenario: summary.scenario,
        trace,
        steps: summary.played,
        exceeded: summary.exceeded,
        attempt: summary.attempt,
        overview: summary.overview,
    };
    Reel {
        played: Rc::new(played),
        level: Level::Story,
        messages: summary.story,
        lanes: summary.lanes,
        chronicle: summary.chronicle,
        frame: None,
    }
}
