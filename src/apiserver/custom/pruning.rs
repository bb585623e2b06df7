//! Holds a custom object to its schema's fields: drops those that it does not have, and fills in its defaults.

use crate::apiserver::decode::{Misfit, Problem};
use crate::base::Value;
use crate::base::suggest::closest;
use crate::trace::Note;

const OWN_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// Defaults within defaults can multiply without end.
const MAX_DEFAULTED_BYTES: usize = 1 << 20;

#[derive(Default)]
struct Walk {
    unknown: Vec<Misfit>,
    defaulted_bytes: usize,
}

/// Returns the fields that were dropped.
pub fn conform(object: &mut Value, schema: &Value) -> Result<Vec<Misfit>, Box<Misfit>> {
    let mut walk = Walk::default();
    visit(object, schema, "", &mut walk);
    if walk.defaulted_bytes <= MAX_DEFAULTED_BYTES {
        return Ok(walk.unknown);
    }
    let message = format!("the schema's defaults add more than {MAX_DEFAULTED_BYTES} bytes");
    Err(Box::new(Misfit {
        path: String::new(),
        problem: Problem::Malformed,
        message,
        hint: None,
    }))
}

/// Returns how many bytes that added.
fn fill_defaults(value: &mut Value, properties: &Value) -> usize {
    let mut added = 0;
    for (name, property) in properties.entries() {
        if value
            .get(name)
            .is_none_or(|given| given.is_null() && !property["nullable"].is_true())
        {
            added += property
                .get("default")
                .map_or(0, |default| name.len() + default.to_json().len());
            value.set(name, &property["default"]);
        }
    }
    added
}

fn visit(value: &mut Value, schema: &Value, path: &str, walk: &mut Walk) {
    if value.is_list() && schema["items"].exists() {
        for (index, item) in value.items_mut().iter_mut().enumerate() {
            visit(item, &schema["items"], &format!("{path}[{index}]"), walk);
        }
    }
    if !value.is_map() || walk.defaulted_bytes > MAX_DEFAULTED_BYTES {
        return;
    }
    let (properties, others) = (&schema["properties"], &schema["additionalProperties"]);
    walk.defaulted_bytes += fill_defaults(value, properties);
    let is_resource = path.is_empty() || schema["x-kubernetes-embedded-resource"].is_true();
    let keeps_unknown =
        schema["x-kubernetes-preserve-unknown-fields"].is_true() || others.is_true();
    for (name, _) in value
        .clone()
        .entries()
        .iter()
        .filter(|(name, _)| !(is_resource && OWN_FIELDS.contains(&&**name)))
    {
        let path = if path.is_empty() {
            name.to_string()
        } else {
            format!("{path}.{name}")
        };
        match properties.get(name).or(others.is_map().then_some(others)) {
            Some(inner) => visit(&mut value[&**name], inner, &path, walk),
            None if keeps_unknown => {}
            None => {
                value.remove(name);
                let hint =
                    closest(name, properties.keys()).map(|near| Note::DidYouMean(near.into()));
                let message = format!("unknown field \"{path}\"");
                walk.unknown.push(Misfit {
                    path,
                    problem: Problem::UnknownField,
                    message,
                    hint,
                });
            }
        }
    }
}
