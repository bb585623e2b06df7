//! A scenario's runs as bytes, so that a lesson can be watched without downloading the engine that played it.
//!
//! The format is whatever the types are. The site's build writes it and reads it with the same code, and nothing keeps it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Played, PlayedStep, Prose, Scenario, Step, View};
use crate::base::{SortedMap, Text, Value};
use crate::object::{Kind, Object};
use crate::trace::{ChangeKind, Entry, EntryId, Trace};

/// Versions of an object differ in little, so each distinct value is written once, and named by its position.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(Text),
    List(Vec<usize>),
    /// Keys and values in turn.
    Map(Vec<usize>),
}

#[derive(Serialize, Deserialize)]
struct Run {
    title: Prose,
    summary: Prose,
    variant: Prose,
    view: View,
    steps: Vec<(Text, Prose, PlayedStep)>,
    entries: Vec<Entry>,
    changes: Vec<(EntryId, ChangeKind, Kind, usize)>,
}

#[derive(Default)]
struct Nodes {
    listed: Vec<Node>,
    positions: SortedMap<Node, usize>,
}

impl Nodes {
    fn position_of(&mut self, value: &Value) -> usize {
        let node = match value {
            Value::Null => Node::Null,
            Value::Bool(truth) => Node::Bool(*truth),
            Value::Int(number) => Node::Int(*number),
            Value::Float(number) => Node::Float(number.to_bits()),
            Value::Str(text) => Node::Str(text.clone()),
            Value::List(items) => {
                Node::List(items.iter().map(|item| self.position_of(item)).collect())
            }
            Value::Map(entries) => Node::Map(
                entries
                    .iter()
                    .flat_map(|(key, value)| {
                        [self.position_of(&key.into()), self.position_of(value)]
                    })
                    .collect(),
            ),
        };
        let position = *self
            .positions
            .entry(node.clone())
            .or_insert(self.listed.len());
        self.listed
            .extend((position == self.listed.len()).then_some(node));
        position
    }
}

/// None for a run with a snapshot or over a limit, which only the engine can show.
pub fn pack(runs: &[Rc<Played>]) -> Option<Vec<u8>> {
    let mut nodes = Nodes::default();
    let run = |played: &Rc<Played>| {
        let Played {
            scenario,
            trace,
            steps,
            exceeded,
        } = &**played;
        (scenario.world.snapshot.is_none() && exceeded.is_none()).then(|| Run {
            title: scenario.title.clone(),
            summary: scenario.summary.clone(),
            variant: scenario.variant.clone(),
            view: scenario.view,
            steps: scenario
                .steps
                .iter()
                .zip(steps)
                .map(|(it, played)| (it.run.clone(), it.narration.clone(), played.clone()))
                .collect(),
            entries: trace.entries.clone(),
            changes: trace
                .changes
                .iter()
                .map(|it| {
                    (
                        it.entry,
                        it.kind,
                        it.object.kind,
                        nodes.position_of(&it.object),
                    )
                })
                .collect(),
        })
    };
    let runs: Vec<Run> = runs.iter().map(run).collect::<Option<_>>()?;
    postcard::to_allocvec(&(nodes.listed, runs)).ok()
}

/// What the diagrams need of the runs. A diagnosis needs more.
pub fn unpack(bytes: &[u8]) -> Option<Vec<Rc<Played>>> {
    let (nodes, runs): (Vec<Node>, Vec<Run>) = postcard::from_bytes(bytes).ok()?;
    let mut values: Vec<Value> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let known = |position: &usize| values.get(*position).cloned().unwrap_or_default();
        values.push(match node {
            Node::Null => Value::Null,
            Node::Bool(truth) => Value::Bool(truth),
            Node::Int(number) => Value::Int(number),
            Node::Float(bits) => Value::Float(f64::from_bits(bits)),
            Node::Str(text) => Value::Str(text),
            Node::List(items) => Value::List(Rc::new(items.iter().map(known).collect())),
            Node::Map(pairs) => Value::Map(Rc::new(
                pairs
                    .chunks_exact(2)
                    .map(|it| (known(&it[0]).text(), known(&it[1])))
                    .collect(),
            )),
        });
    }
    runs.into_iter()
        .map(|run| played(run, &values).map(Rc::new))
        .collect()
}

fn played(run: Run, values: &[Value]) -> Option<Played> {
    let (mut trace, mut changes) = (Trace::default(), run.changes.into_iter().peekable());
    for Entry {
        at,
        actor,
        cause,
        what,
    } in run.entries
    {
        while let Some((_, change, kind, value)) =
            changes.next_if(|(entry, ..)| *entry == trace.entries.len())
        {
            trace.record_change(
                change,
                Object {
                    kind,
                    value: values.get(value)?.clone(),
                },
            );
        }
        trace.record(at, actor, cause, what);
    }
    let (authored, steps) = run
        .steps
        .into_iter()
        .map(|(run, narration, step)| {
            (
                Step {
                    run,
                    narration,
                    ..Step::default()
                },
                step,
            )
        })
        .unzip();
    let scenario = Scenario {
        title: run.title,
        summary: run.summary,
        variant: run.variant,
        view: run.view,
        steps: authored,
        ..Scenario::default()
    };
    Some(Played {
        scenario: Rc::new(scenario),
        trace,
        steps,
        exceeded: None,
    })
}
