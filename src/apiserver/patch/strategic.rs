//! Strategic merge patch: a merge patch that merges lists by the key that the schema names.

use super::as_go_prints;
use crate::base::{Sort, Value};
use crate::object::schema::{Field, Shape};

pub const DIRECTIVE: &str = "$patch";
pub const RETAIN_KEYS: &str = "$retainKeys";
pub const ORDER: &str = "$setElementOrder/";
pub const DELETE_FROM_LIST: &str = "$deleteFromPrimitiveList/";

/// What tells an item of a merged list from the others.
pub fn identity<'a>(item: &'a Value, merge_key: &str) -> &'a Value {
    if merge_key.is_empty() {
        item
    } else {
        &item[merge_key]
    }
}

fn is_directive(key: &str) -> bool {
    matches!(key.as_bytes(), [b'$', ..])
}

/// With no directive, null or list in it, a patch to nothing is its own result.
fn is_plain(patch: &Value) -> bool {
    patch.exists()
        && !patch.is_list()
        && patch
            .entries()
            .iter()
            .all(|(key, it)| !is_directive(key) && is_plain(it))
}

pub fn apply(target: &Value, patch: &Value, shape: Shape) -> Result<Value, String> {
    if target.is_null() && patch.is_map() && is_plain(patch) {
        return Ok(patch.clone());
    }
    let mut merged = match patch[DIRECTIVE].str() {
        "" | "merge" if target.is_map() => target.clone(),
        "" | "merge" | "replace" => Value::empty_map(),
        "delete" => return Ok(Value::empty_map()),
        other => {
            return Err(format!(
                "unknown patch type: {other} in map: {}",
                as_go_prints(patch)
            ));
        }
    };
    if patch[RETAIN_KEYS].exists() {
        merged = merged
            .entries()
            .iter()
            .filter(|(key, _)| patch[RETAIN_KEYS].contains(key))
            .cloned()
            .collect();
    }
    for (key, change) in patch.entries() {
        if !is_directive(key) && !change.is_map() && !change.is_list() {
            merged.set(key, change);
        } else if let Some(name) = key.strip_prefix(DELETE_FROM_LIST) {
            merged.edit(name, |list| {
                list.items_mut()
                    .retain(|item| !change.items().contains(item))
            });
        } else if ![DIRECTIVE, RETAIN_KEYS].contains(&&**key) && !key.starts_with(ORDER) {
            merged.set(
                key,
                merge_field(&merged[&**key], change, &shape.field(key))?,
            );
        }
    }
    for (key, order) in patch.entries().iter().filter(|(key, _)| is_directive(key)) {
        if let Some(name) = key
            .strip_prefix(ORDER)
            .filter(|name| merged[*name].is_list())
        {
            let merge_key = shape.field(name).merge_key.unwrap_or_default();
            merged.set(
                name,
                arrange(
                    merged[name].items(),
                    order.items(),
                    target[name].items(),
                    merge_key,
                ),
            );
        }
    }
    Ok(merged)
}

fn merge_field(current: &Value, change: &Value, field: &Field) -> Result<Value, String> {
    match (change, field.merge_key) {
        (Value::Map(_), _) if field.patch_replaces => apply(&Value::Null, change, field.shape),
        (Value::Map(_), _) => apply(current, change, field.shape),
        // A new list has nothing to merge with, so its items may lack the key or share it.
        (Value::List(changes), Some(_)) if current.is_null() => {
            let items = changes.iter().filter(|change| change[DIRECTIVE].is_null());
            items
                .map(|item| {
                    merge_field(&Value::Null, item, &Field::plain("", field.shape.element()))
                })
                .collect()
        }
        (Value::List(changes), Some(merge_key)) => {
            merge_list(current.items(), changes, merge_key, field.shape.element())
        }
        _ => Ok(change.clone()),
    }
}

fn merge_list(
    current: &[Value],
    changes: &[Value],
    merge_key: &str,
    shape: Shape,
) -> Result<Value, String> {
    let replaces = |change: &Value| change[DIRECTIVE].str() == "replace";
    if changes.iter().any(replaces) {
        return Ok(changes
            .iter()
            .filter(|change| !replaces(change))
            .cloned()
            .collect());
    }
    let mut merged = current.to_vec();
    for change in changes {
        let wanted = identity(change, merge_key);
        if wanted.is_null() {
            return Err(format!(
                "map: {} does not contain declared merge key: {merge_key}",
                as_go_prints(change)
            ));
        }
        match merged
            .iter()
            .position(|item| identity(item, merge_key) == wanted)
        {
            _ if change[DIRECTIVE].str() == "delete" => {
                merged.retain(|item| identity(item, merge_key) != wanted)
            }
            Some(found) if change.is_map() => merged[found] = apply(&merged[found], change, shape)?,
            Some(_) => {}
            None if change.is_map() => merged.push(apply(&Value::Null, change, shape)?),
            None => merged.push(change.clone()),
        }
    }
    Ok(arrange(&merged, changes, current, merge_key))
}

/// Items that the patch names take its order. Another item goes before one of them only if it stood before it already,
/// which is why a container added by a patch comes first.
fn arrange(items: &[Value], order: &[Value], before: &[Value], merge_key: &str) -> Value {
    let position = |list: &[Value], item: &Value| {
        let wanted = identity(item, merge_key);
        list.iter()
            .position(|other| identity(other, merge_key) == wanted)
    };
    let (mut named, others): (Vec<&Value>, Vec<&Value>) = items
        .iter()
        .partition(|item| position(order, item).is_some());
    named.order_by_key(|item| position(order, item));
    let mut others = others.into_iter().peekable();
    let mut arranged = Vec::new();
    for item in named {
        let stood_before = |other: &&Value| {
            position(before, other)
                .zip(position(before, item))
                .is_some_and(|(a, b)| a < b)
        };
        arranged.extend(std::iter::from_fn(|| others.next_if(stood_before)));
        arranged.push(item);
    }
    arranged.into_iter().chain(others).cloned().collect()
}
