//! Paths such as `spec.containers[name=app].image`, `spec.ports[0]` and `metadata.labels[example.com/tier]`.

use crate::base::{Text, Value};

#[derive(Clone, Debug)]
enum Step {
    Key(Text),
    Position(usize),
    /// The list item whose key has this value.
    Where(Text, Text),
}

#[derive(Clone, Debug)]
pub struct FieldPath {
    pub text: Text,
    steps: Vec<Step>,
}

const MOST_STEPS: usize = 32;

impl Step {
    fn position_in(&self, list: &Value) -> Option<usize> {
        match self {
            Self::Key(_) => None,
            Self::Position(position) => (*position < list.items().len()).then_some(*position),
            Self::Where(key, wanted) => list
                .items()
                .iter()
                .position(|item| item[&**key].plain() == **wanted),
        }
    }

    fn of<'a>(&self, value: &'a Value) -> &'a Value {
        match self {
            Self::Key(key) => &value[&**key],
            _ => &value[self.position_in(value).unwrap_or(usize::MAX)],
        }
    }
}

impl FieldPath {
    pub fn parse(text: &str) -> Option<Self> {
        let (mut steps, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let (step, after) = match rest.strip_prefix('[') {
                Some(bracketed) => {
                    let (inner, after) = bracketed.split_once(']')?;
                    let by_key = inner
                        .split_once('=')
                        .map(|(key, wanted)| Step::Where(key.into(), wanted.into()));
                    (
                        inner
                            .parse()
                            .ok()
                            .map(Step::Position)
                            .or(by_key)
                            .unwrap_or(Step::Key(inner.into())),
                        after,
                    )
                }
                None => {
                    let (key, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
                    (
                        Step::Key(
                            Some(key)
                                .filter(|key| !key.is_empty() && !key.contains([' ', ']']))?
                                .into(),
                        ),
                        after,
                    )
                }
            };
            steps.push(step);
            rest = after.strip_prefix('.').unwrap_or(after);
        }
        (1..=MOST_STEPS).contains(&steps.len()).then(|| Self {
            text: text.into(),
            steps,
        })
    }

    pub fn of<'a>(&self, value: &'a Value) -> &'a Value {
        self.steps.iter().fold(value, |value, step| step.of(value))
    }

    /// Whether a template has it, or has a placeholder on the way that might.
    pub fn may_be_in(&self, template: &Value) -> bool {
        self.steps
            .iter()
            .fold(template, |value, step| {
                if value.as_str().is_some() {
                    value
                } else {
                    step.of(value)
                }
            })
            .exists()
    }

    /// Makes `live` agree with `wanted` here, and says whether it had to. A field that `wanted` lacks is left to others.
    pub fn restore(&self, live: &mut Value, wanted: &Value) -> bool {
        let has_drifted =
            self.of(wanted).exists() && !agrees(self.of(live), self.of(wanted), false);
        if has_drifted {
            copy(&self.steps, live, wanted);
        }
        has_drifted
    }
}

/// Inside a list's items, what the template does not mention is taken for the server's defaults.
fn agrees(live: &Value, wanted: &Value, is_in_list: bool) -> bool {
    match wanted {
        Value::List(items) => {
            items.len() == live.items().len()
                && live
                    .items()
                    .iter()
                    .zip(items.iter())
                    .all(|(is, want)| agrees(is, want, true))
        }
        Value::Map(entries) => {
            (is_in_list || entries.len() == live.entries().len())
                && entries
                    .iter()
                    .all(|(key, want)| agrees(&live[&**key], want, is_in_list))
        }
        _ => live == wanted,
    }
}

fn copy(steps: &[Step], live: &mut Value, wanted: &Value) {
    let Some((step, rest)) = steps.split_first() else {
        return *live = wanted.clone();
    };
    match (step, step.position_in(live)) {
        (Step::Key(key), _) => copy(rest, &mut live[&**key], step.of(wanted)),
        (_, Some(position)) => copy(rest, &mut live.items_mut()[position], step.of(wanted)),
        (_, None) => live.push(step.of(wanted)),
    }
}
