//! What the commands that make an object from flags share.

use super::create::as_sent;
use crate::apiserver::{Patch, decode};
use crate::base::Value;
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::object::schema::Shape;
use crate::object::{Key, Kind, Object, Quantity};
use crate::trace::Gap;

/// The namespace is written into the object only if it was given.
pub fn blank(call: &Call<'_>, kind: Kind, name: &str) -> Object {
    Object::new(&Key::new(
        kind,
        call.given_namespace().unwrap_or_default(),
        name,
    ))
}

/// An object with the command's one name, and the words after `--`.
pub fn named(call: &Call<'_>, kind: Kind) -> Fallible<(Object, Value)> {
    let (names, command) = call
        .arguments()
        .split_at(call.flags.dashes_at.unwrap_or(call.arguments().len()));
    let [name] = names else {
        return Err(call.misuse(&format!(
            "exactly one NAME is required, got {}",
            names.len()
        )));
    };
    Ok((
        blank(call, kind, name),
        command.iter().map(Value::from).collect(),
    ))
}

/// Creates it. A refusal is reported as `failed to create NOUN`, if there is a noun.
pub async fn submit(call: &Call<'_>, mut object: Object, noun: &str, done: &str) -> Fallible {
    // kubectl builds a typed object, which prints its empty parts, such as `resources: {}`.
    if let Ok(typed) = decode(&object, Shape::of(&object)) {
        object.value = typed.value;
    }
    if object.kind == Kind::CLUSTER_ROLE && object["rules"].is_null() {
        // Indexing makes the entry, which prints as `rules: null`.
        object["rules"] = Value::Null;
    }
    // Decoding has also filled in the protocol, which is the server's to do.
    if let Some(path) = object.kind.pod_spec_path() {
        object.at_mut(path).edit_each("containers", |container| {
            container.edit_each("ports", |port| {
                port.set(
                    "protocol",
                    Some(port["protocol"].clone()).filter(|protocol| protocol.str() != "TCP"),
                )
            });
        });
    }
    match call.create(&as_sent(call, object)).await {
        Ok(created) => call.report(&created, done),
        Err(error) if noun.is_empty() => Err(error.into()),
        Err(error) => {
            error
                .hints
                .iter()
                .for_each(|(_, note)| call.notify(note.clone()));
            fail!(
                "failed to create {noun}{}{error}",
                if noun == "secret" { " " } else { ": " }
            )
        }
    }
}

/// Reads `cpu=1,memory=1Gi`.
pub fn amounts(text: &str) -> Fallible<Value> {
    let mut amounts = Value::empty_map();
    for pair in text.split(',').filter(|_| !text.is_empty()) {
        let Some((name, amount)) = pair.split_once('=') else {
            fail!("Invalid argument syntax {pair}, expected <resource>=<value>")
        };
        amounts.set(
            name,
            Quantity::parse(amount)
                .map_err(|why| Failure::Client(why.into()))?
                .to_string(),
        );
    }
    Ok(amounts)
}

/// Reads `a=b` words into a map.
pub fn pairs(words: Vec<&str>) -> Fallible<Value> {
    let pair = |word: &str| match word.split_once('=') {
        Some((key, value)) if !key.is_empty() => Ok((key.into(), value.into())),
        _ => fail!("unexpected label spec: {word}"),
    };
    words.into_iter().map(pair).collect()
}

/// Reads a selector of `=` terms into a map. The notice for any other term puts `lead` before it.
pub fn equalities(terms: Vec<&str>, lead: &str) -> Fallible<Value> {
    let mut labels = Value::Null;
    for term in terms {
        match term.split_once('=') {
            Some((key, value)) if !key.ends_with('!') => {
                labels.set(key.trim(), value.trim_start_matches('=').trim())
            }
            _ => return Err(Gap::Flag(format!("{lead}{term}").into()).into()),
        }
    }
    Ok(labels)
}

pub fn with_overrides(call: &Call<'_>, object: Object) -> Fallible<Object> {
    let Some(text) = call.flags.get("overrides") else {
        return Ok(object);
    };
    let body = Value::from_json(text).map_err(|_| Failure::Client("Invalid JSON Patch".into()))?;
    let patch = match call.flags.text("override-type") {
        "" | "merge" => Patch::Merge(body),
        "strategic" => Patch::Strategic(body),
        "json" => Patch::Json(body),
        other => fail!("invalid override type: {other}"),
    };
    Ok(Object {
        kind: object.kind,
        value: patch.apply_to(&object)?,
    })
}
