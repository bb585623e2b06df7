//! Replays a run, step by step, into the facts that are compared.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::actions::{self, Actions};
use crate::names::Names;
use crate::order::Order;
use crate::run::{Run, Step};
use crate::store::Store;
use crate::{events, output, state};

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Output,
    Actions,
    Order,
    Events,
    State,
}

impl Aspect {
    pub const ALL: [Self; 5] = [
        Self::Output,
        Self::Actions,
        Self::Order,
        Self::Events,
        Self::State,
    ];
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Output => "output",
            Self::Actions => "actions",
            Self::Order => "order",
            Self::Events => "events",
            Self::State => "state",
        })
    }
}

/// One aspect of one step. A missing key and a null value mean the same.
pub type Facts = BTreeMap<String, Value>;

/// In the order of `Aspect::ALL`.
#[derive(Default)]
pub struct StepFacts(pub [Facts; 5]);

impl StepFacts {
    pub fn about(&self, aspect: Aspect) -> &Facts {
        &self.0[aspect as usize]
    }
}

pub fn of(run: &Run) -> serde_json::Result<Vec<StepFacts>> {
    let names = Names::new(run);
    let mut store = Store::default();
    run.steps
        .iter()
        .map(|step| replay(step, &mut store, &names))
        .collect()
}

fn replay<'a>(
    step: &'a Step,
    store: &mut Store<'a>,
    names: &Names,
) -> serde_json::Result<StepFacts> {
    let mut actions = Actions::default();
    let mut order = Order::new(store, names);
    for write in step
        .writes
        .iter()
        .filter(|write| write.object.is_compared())
    {
        let done = actions::milestones(store.live(write.object.uid()), write);
        actions.note(write, &done, names);
        order.before(write, &done, store);
        store.apply(write);
        order.after(write, &done, store);
    }
    let (output, events) = (output::facts(step, names), events::facts(step, names));
    Ok(StepFacts([
        output,
        actions.into_facts(),
        order.into_facts(),
        events,
        state::facts(store, names)?,
    ]))
}

/// A sorted list in which repeats are written once: `["a", "b x3"]`.
pub fn counted(lines: impl IntoIterator<Item = String>) -> Value {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for line in lines {
        *counts.entry(line).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(line, count)| {
            if count == 1 {
                line
            } else {
                format!("{line} x{count}")
            }
        })
        .collect()
}
