//! JSON Patch (RFC 6902) and JSON Merge Patch (RFC 7386), on shared values.

use crate::base::Value;
use crate::base::yaml::MAX_DEPTH;

/// A copy can double the document, so a short patch could otherwise fill the memory.
const MAX_COPIED_BYTES: usize = 3 << 20;

pub fn merge(target: &Value, patch: &Value) -> Value {
    if !patch.is_map() {
        return patch.clone();
    }
    let mut merged = if target.is_map() {
        target.clone()
    } else {
        Value::empty_map()
    };
    for (key, change) in patch.entries() {
        merged.set(key, merge(&target[&**key], change));
    }
    merged
}

/// None if any operation fails.
pub fn apply(target: &Value, operations: &Value) -> Option<Value> {
    let mut document = target.clone();
    let mut copied = 0;
    for operation in operations.items() {
        let path = pointer(&operation["path"])?;
        let source =
            |document: &mut Value| descend(document, &pointer(&operation["from"])?).cloned();
        match operation["op"].str() {
            "add" => add(&mut document, &path, operation.get("value")?.clone())?,
            "remove" => remove(&mut document, &path)?,
            "replace" => replace(&mut document, &path, &operation["value"])?,
            "test" => {
                let found = descend(&mut document, &path).map_or(&Value::Null, |found| found);
                (*found == operation["value"]).then_some(())?;
            }
            "copy" => {
                let value = source(&mut document)?;
                copied += value.to_json().len();
                (copied <= MAX_COPIED_BYTES).then_some(())?;
                add(&mut document, &path, value)?;
            }
            "move" => {
                let value = source(&mut document)?;
                remove(&mut document, &pointer(&operation["from"])?)?;
                add(&mut document, &path, value)?;
            }
            _ => return None,
        }
    }
    Some(document)
}

fn pointer(text: &Value) -> Option<Vec<String>> {
    let steps = text.as_str()?.strip_prefix('/')?.split('/');
    Some(
        steps
            .map(|step| step.replace("~1", "/").replace("~0", "~"))
            .collect(),
    )
}

fn height(value: &Value) -> usize {
    let children = value
        .items()
        .iter()
        .chain(value.entries().iter().map(|(_, child)| child));
    children.map(|child| height(child) + 1).max().unwrap_or(0)
}

/// A negative index counts from the end.
fn position(step: &str, length: usize) -> Option<usize> {
    let index: isize = step.parse().ok()?;
    Some(if index < 0 {
        length.checked_add_signed(index)?
    } else {
        index as usize
    })
    .filter(|index| *index < length)
}

fn descend<'a>(value: &'a mut Value, path: &[String]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, step| match value {
        Value::List(_) => {
            let index = position(step, value.items().len())?;
            value.items_mut().get_mut(index)
        }
        _ => value.get(step).is_some().then(|| &mut value[step.as_str()]),
    })
}

/// Each operation can deepen the document, and whatever walks it later recurses.
fn fits_at(path: &[String], value: &Value) -> bool {
    path.len() + height(value) <= MAX_DEPTH
}

fn add(document: &mut Value, path: &[String], value: Value) -> Option<()> {
    let (last, parents) = path.split_last().filter(|_| fits_at(path, &value))?;
    let parent = descend(document, parents)?;
    match parent {
        Value::Map(_) => parent[last.as_str()] = value,
        Value::List(_) if last == "-" => parent.push(value),
        Value::List(_) => {
            let index = position(last, parent.items().len() + 1)?;
            parent.items_mut().insert(index, value);
        }
        _ => return None,
    }
    Some(())
}

/// The server lets it create a key, though not a list item.
fn replace(document: &mut Value, path: &[String], value: &Value) -> Option<()> {
    let (last, parents) = path.split_last().filter(|_| fits_at(path, value))?;
    let parent = descend(document, parents)?;
    let place = if parent.is_map() {
        &mut parent[last.as_str()]
    } else {
        descend(parent, &path[parents.len()..])?
    };
    *place = value.clone();
    Some(())
}

fn remove(document: &mut Value, path: &[String]) -> Option<()> {
    let (last, parents) = path.split_last()?;
    let parent = descend(document, parents)?;
    if parent.is_list() {
        let index = position(last, parent.items().len())?;
        parent.items_mut().remove(index);
    } else {
        parent.get(last)?;
        parent.remove(last);
    }
    Some(())
}
