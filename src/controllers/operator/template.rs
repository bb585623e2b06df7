//! Fills `$(spec.replicas)` and the like from the parent.

use super::field::FieldPath;
use crate::base::Value;

/// Anything else in `$(…)`, such as a container's `$(PORT)`, is not ours to fill.
const ROOTS: [&str; 3] = ["metadata.", "spec.", "status."];

/// A placeholder on its own keeps its value's type, and drops its field if the parent has no such value.
pub fn fill(template: &Value, parent: &Value) -> Value {
    match template {
        Value::Str(text) => fill_text(text, parent),
        Value::List(items) => items
            .iter()
            .map(|item| fill(item, parent))
            .filter(Value::exists)
            .collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.clone(), fill(value, parent)))
            .filter(|(_, value)| value.exists())
            .collect(),
        other => other.clone(),
    }
}

fn fill_text(text: &str, parent: &Value) -> Value {
    let mut pieces = text.split("$(");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let placeholder = piece
            .split_once(')')
            .filter(|_| ROOTS.iter().any(|root| piece.starts_with(root)));
        match placeholder.and_then(|(path, rest)| Some((FieldPath::parse(path)?, rest))) {
            Some((path, _)) if text.len() == path.text.len() + "$()".len() => {
                return path.of(parent).clone();
            }
            Some((path, rest)) if path.of(parent).is_null() => filled.push_str(rest),
            Some((path, rest)) => filled.extend([path.of(parent).plain().as_str(), rest]),
            None => filled.extend(["$(", piece]),
        }
    }
    filled.into()
}
