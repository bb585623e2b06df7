//! The patch of `kubectl apply`: set what the file says, and delete what it said last time but no longer does.

use super::strategic::{DELETE_FROM_LIST, DIRECTIVE, ORDER, RETAIN_KEYS, identity};
use crate::base::{Sort, Value, map};
use crate::object::schema::{Field, Shape};

/// A strategic patch; an empty map if nothing needs to change.
pub fn three_way(last: &Value, wanted: &Value, live: &Value, shape: Shape) -> Value {
    let mut patch = Value::empty_map();
    for (key, want) in wanted.entries() {
        let key = &**key;
        let (field, was, is) = (shape.field(key), &last[key], &live[key]);
        match (want, is, field.merge_key) {
            (Value::Map(_), Value::Map(_), _) if !field.patch_replaces => {
                patch.set(
                    key,
                    Some(in_map(was, want, is, &field, field.shape))
                        .filter(|change| !change.is_empty()),
                );
            }
            (Value::List(_), Value::List(_), Some(merge_key)) => in_list(
                &mut patch,
                &field,
                merge_key,
                [was, want, is].map(Value::items),
            ),
            _ if live.get(key) != Some(want) => patch[key] = want.clone(),
            _ => {}
        }
    }
    for key in last.keys().filter(|key| wanted.get(key).is_none()) {
        patch[key] = Value::Null;
    }
    patch
}

/// A union such as a volume's source keeps only the keys that the file has, so that switching it leaves no remains.
fn in_map(last: &Value, wanted: &Value, live: &Value, field: &Field, shape: Shape) -> Value {
    let mut patch = three_way(last, wanted, live, shape);
    let has_extra = live.keys().any(|key| wanted[key].is_null());
    if field.retains_keys && !wanted.is_empty() && (has_extra || !patch.is_empty()) {
        let kept: Value = wanted
            .keys()
            .filter(|key| wanted[*key].exists())
            .map(Value::from)
            .collect();
        patch.set(RETAIN_KEYS, kept);
    }
    patch
}

fn in_list(patch: &mut Value, field: &Field, merge_key: &str, [last, wanted, live]: [&[Value]; 3]) {
    // A TCP and a UDP port share their key. Such items are paired in turn, from the end of each list.
    let twin = |list: &[Value], own: &[Value], position: usize| {
        let is_alike =
            |other: &&Value| identity(other, merge_key) == identity(&own[position], merge_key);
        let later = own[position + 1..].iter().filter(is_alike).count();
        list.iter().rev().filter(is_alike).nth(later).cloned()
    };
    let keyed = |item: &Value| {
        if merge_key.is_empty() {
            item.clone()
        } else {
            map! { merge_key => &item[merge_key] }
        }
    };
    let mut changes: Vec<Value> = Vec::new();
    let mut items: Vec<(usize, &Value)> = wanted.iter().enumerate().rev().collect();
    // Their changes come in that order too. The server merges them into one item, so the file's first wins.
    items.order_by_key(|(_, item)| {
        wanted
            .iter()
            .position(|it| identity(it, merge_key) == identity(item, merge_key))
    });
    for (position, item) in items {
        match twin(live, wanted, position) {
            None => changes.push(item.clone()),
            Some(current) if item.is_map() => {
                let change = in_map(
                    &twin(last, wanted, position).into(),
                    item,
                    &current,
                    field,
                    field.shape.element(),
                );
                changes
                    .extend((!change.is_empty()).then(|| change.with(merge_key, &item[merge_key])));
            }
            Some(_) => {}
        }
    }
    let dropped: Vec<Value> = (0..last.len())
        .filter(|position| twin(wanted, last, *position).is_none())
        .map(|position| keyed(&last[position]))
        .collect();
    let order: Vec<Value> = wanted.iter().map(keyed).collect();
    if !wanted.is_empty()
        && (!changes.is_empty()
            || !dropped.is_empty()
            || !live.iter().map(keyed).eq(order.iter().cloned()))
    {
        patch.set(&format!("{ORDER}{}", field.name), order);
    }
    if !merge_key.is_empty() {
        changes.extend(
            dropped
                .into_iter()
                .map(|item| item.with(DIRECTIVE, "delete")),
        );
    } else if !dropped.is_empty() {
        patch.set(&format!("{DELETE_FROM_LIST}{}", field.name), dropped);
    }
    if !changes.is_empty() {
        patch.set(field.name, changes);
    }
}
