//! Server-side apply: merge, refuse conflicts, and remove what the manager no longer wants and nobody else owns.

use super::set::{self, Path};
use super::{Manager, Ownership};
use crate::apiserver::decode::{Problem, decode};
use crate::apiserver::write::Unreadable;
use crate::apiserver::{ApiError, ApiResult, Client, Reason, conversion};
use crate::base::{Sort, Text, Value};
use crate::object::schema::{Field, Shape};
use crate::object::{LAST_APPLIED, Object};
use crate::trace::Subresource;

impl Client<'_> {
    pub(in crate::apiserver) fn apply_configuration(
        &mut self,
        configuration: &Object,
        force: bool,
    ) -> ApiResult<Object> {
        check_types(configuration, Shape::of(configuration))?;
        let configuration = &conversion::to_storage(configuration.clone());
        let shape = Shape::of(configuration);
        let Ok(live) = self.stored(&configuration.key()) else {
            let object = self.read_body(configuration)?;
            return self.insert(object, Some(configuration));
        };
        let applier = self.as_applier();
        let (mut own, mut others): (Vec<_>, Vec<_>) = self
            .api
            .owners_of(&live)
            .into_iter()
            .partition(|owner| applier.succeeds(&owner.manager));
        let mut merged = Object {
            kind: live.kind,
            value: merge(&live, configuration, &Field::plain("", shape)),
        };
        if !force {
            refuse_conflicts(&others, &live, &merged)?;
        }
        // kubectl takes over a client-side apply's fields with a write of its own, which a dry run does not make.
        if self.dry_run {
            others.extend(own.extract_if(.., |owner| !owner.manager.applies));
        }
        remove_dropped(&mut merged, configuration, &own, &others);
        if &*applier.name == "kubectl" && live.annotation(LAST_APPLIED).is_some() {
            merged.annotate(LAST_APPLIED, configuration.to_json() + "\n");
        }
        let object = self.read_body(&merged)?;
        self.replace(object, Subresource::None, Some(configuration))
    }
}

fn check_types(configuration: &Object, shape: Shape) -> ApiResult<()> {
    let misfits =
        decode(configuration, shape).map_or_else(|misfit| vec![*misfit], |decoded| decoded.unknown);
    let Some(first) = misfits.first() else {
        return Ok(());
    };
    let why = match &first.problem {
        Problem::UnknownField => "field not declared in schema".into(),
        Problem::WrongType {
            found: found @ (Value::Bool(_) | Value::Int(_) | Value::Float(_)),
            wanted: Shape::String,
        } => {
            format!(
                "expected string, got &value.valueUnstructured{{Value:{}}}",
                found.to_json()
            )
        }
        Problem::WrongType {
            found: Value::Str(_),
            wanted: Shape::Int32 | Shape::Int64,
        } => "expected numeric (int or float), got string".into(),
        Problem::WrongType { .. } | Problem::Malformed => first.message.clone(),
    };
    let (key, kind) = (configuration.key(), configuration.kind);
    let subject = format!(
        "{}/{}; {}/{}, Kind={kind}",
        key.namespace,
        key.name,
        kind.group(),
        kind.version()
    );
    let message = format!(
        "failed to create typed patch object ({subject}): .{}: {why}",
        first.path
    );
    Err(Unreadable(misfits).explain(ApiError::new(Reason::Unknown, message)))
}

fn merge(live: &Value, wanted: &Value, field: &Field) -> Value {
    if field.is_atomic(wanted) || live.is_null() {
        return wanted.clone();
    }
    if wanted.is_list() {
        return merge_list(live, wanted, field);
    }
    let mut merged = live.clone();
    for (key, value) in wanted.entries().iter().filter(|(_, value)| value.exists()) {
        merged.set(key, merge(&live[&**key], value, &field.shape.field(key)));
    }
    merged
}

/// The configuration's items take its order; the others keep their places between them.
fn merge_list(live: &Value, wanted: &Value, field: &Field) -> Value {
    let element = Field::plain("", field.shape.element());
    let steps = |list: &Value| {
        list.items()
            .iter()
            .map(|item| set::item_step(item, field))
            .collect::<Vec<Text>>()
    };
    let (live_steps, wanted_steps) = (steps(live), steps(wanted));
    let mut others = live_steps
        .iter()
        .enumerate()
        .filter(|(_, step)| !wanted_steps.contains(step))
        .map(|(index, _)| index)
        .peekable();
    let mut merged = Vec::new();
    for (item, step) in wanted.items().iter().zip(&wanted_steps) {
        let twin = live_steps.iter().position(|known| known == step);
        merged.extend(
            std::iter::from_fn(|| others.next_if(|other| twin.is_none_or(|twin| *other < twin)))
                .map(|other| live[other].clone()),
        );
        merged.push(twin.map_or_else(|| item.clone(), |twin| merge(&live[twin], item, &element)));
    }
    merged
        .into_iter()
        .chain(others.map(|other| live[other].clone()))
        .collect()
}

/// Removes the fields that the applier owned, that its configuration no longer has, and that nobody else owns.
fn remove_dropped(
    merged: &mut Object,
    configuration: &Object,
    own: &[Ownership],
    others: &[Ownership],
) {
    let shape = Shape::of(configuration);
    let (root, wanted) = (
        Field::plain("", shape),
        set::of_configuration(configuration, shape),
    );
    let is_wanted = |path: &Path| wanted.iter().any(|kept| kept.starts_with(path));
    let is_shared = |path: &Path| others.iter().any(|other| other.fields.contains(path));
    let holds_theirs = |path: &Path| {
        others
            .iter()
            .any(|other| other.fields.iter().any(|it| it.starts_with(path)))
    };
    for owner in own {
        for path in owner
            .fields
            .iter()
            .filter(|path| !is_wanted(path) && !is_shared(path))
        {
            // A map that an update created may hold other managers' keys by now.
            if owner.manager.applies || !holds_theirs(path) {
                remove(merged, path, &root);
            }
        }
    }
}

fn remove(value: &mut Value, path: &[Text], field: &Field) {
    let Some((step, rest)) = path.split_first() else {
        return;
    };
    if let Some(name) = step.strip_prefix("f:") {
        if rest.is_empty() {
            value.remove(name);
        } else {
            value.edit(name, |child| remove(child, rest, &field.shape.field(name)));
        }
    } else if let Some(index) = value
        .items()
        .iter()
        .position(|item| set::item_step(item, field) == *step)
    {
        let is_key = |step: &Text| {
            field
                .list_keys
                .unwrap_or_default()
                .split(',')
                .any(|key| step.strip_prefix("f:") == Some(key))
        };
        match rest {
            [] => drop(value.items_mut().remove(index)),
            [only] if is_key(only) => {}
            _ => remove(
                &mut value.items_mut()[index],
                rest,
                &Field::plain("", field.shape.element()),
            ),
        }
    }
}

fn refuse_conflicts(others: &[Ownership], live: &Object, merged: &Object) -> ApiResult<()> {
    let [before, after] =
        [live, merged].map(|object| set::of_object(object, Shape::of(object), false));
    let mut conflicts: Vec<(&Manager, Vec<String>)> = Vec::new();
    for other in others {
        let changed = other
            .fields
            .iter()
            .filter(|path| before.get(*path) != after.get(*path));
        conflicts.push((&other.manager, changed.map(set::spelled).collect()));
    }
    conflicts.retain(|(_, paths)| !paths.is_empty());
    conflicts.order_by_key(|(manager, _)| manager.name.clone());
    let api_version = live.kind.api_version();
    let named = |manager: &Manager| {
        let subresource = manager
            .subresource
            .map(|name| format!(" with subresource \"{name}\""))
            .unwrap_or_default();
        let version = if manager.applies {
            String::new()
        } else {
            format!(" using {api_version}")
        };
        format!("{:?}{subresource}{version}", manager.name)
    };
    let message = match (
        conflicts
            .iter()
            .map(|(_, paths)| paths.len())
            .sum::<usize>(),
        conflicts.first(),
    ) {
        (_, None) => return Ok(()),
        (1, Some((manager, paths))) => {
            format!(
                "Apply failed with 1 conflict: conflict with {}: {}",
                named(manager),
                paths[0]
            )
        }
        (count, _) => {
            let listed = conflicts.iter().map(|(manager, paths)| {
                format!(
                    "conflicts with {}:\n- {}",
                    named(manager),
                    paths.join("\n- ")
                )
            });
            format!(
                "Apply failed with {count} conflicts: {}",
                listed.collect::<Vec<_>>().join("\n")
            )
        }
    };
    Err(ApiError::new(Reason::Conflict, message).about(conflicts[0].1[0].trim_start_matches('.')))
}
