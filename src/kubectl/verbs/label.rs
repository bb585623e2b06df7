//! `kubectl label` and `kubectl annotate`.

use crate::apiserver::{Patch, label_value_faults};
use crate::base::{Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::print::spell;
use crate::object::Object;
use crate::trace::Subresource;

/// Splits `pod web a=b c-` into the objects and the changes.
pub fn objects_and_changes<'a>(
    words: &'a [String],
    noun: &str,
) -> Fallible<(&'a [String], &'a [String])> {
    let is_change = |word: &String| {
        word.find('=').is_some_and(|at| at > 0) || word.len() > 1 && word.ends_with('-')
    };
    let (objects, changes) =
        words.split_at(words.iter().position(is_change).unwrap_or(words.len()));
    match changes.iter().find(|word| !is_change(word)) {
        Some(_) if noun == "environment" => {
            fail!(
                "all resources must be specified before environment changes: {}",
                words.join(" ")
            )
        }
        Some(stray) => fail!("all resources must be specified before {noun} changes: {stray}"),
        None => Ok((objects, changes)),
    }
}

/// The objects, and a merge patch for their labels or annotations.
async fn read_arguments(call: &Call<'_>, noun: &str) -> Fallible<(Vec<Object>, Value)> {
    let (objects, words) = objects_and_changes(call.arguments(), noun)?;
    let mut changes = Value::empty_map();
    for word in words {
        let (key, value) = match word.split_once('=') {
            Some((key, value)) => (key, Some(value)),
            None => (word.strip_suffix('-').unwrap_or(word), None),
        };
        let faults = value
            .filter(|_| noun == "label")
            .map(label_value_faults)
            .unwrap_or_default();
        if !faults.is_empty() {
            fail!("invalid label value: {word:?}: {}", faults.join(";"));
        } else if changes
            .get(key)
            .is_some_and(|earlier| earlier.exists() != value.is_some())
        {
            fail!(
                "can not both modify and remove a{} {noun} in the same command",
                if noun == "label" { "" } else { "n" }
            );
        }
        changes[key] = value.into();
    }
    if objects.is_empty() && !call.has_files() && !call.flags.is_on("local") {
        fail!("one or more resources must be specified as <resource> <name> or <resource>/<name>");
    } else if changes.is_empty() && !call.flags.is_on("list") {
        fail!("at least one {noun} update is required");
    }
    Ok((call.objects(objects).await?, changes))
}

/// The keys that would be overwritten without leave, as kubectl words them.
fn clashes(call: &Call<'_>, present: &Value, changes: &Value) -> Vec<String> {
    let clash = |key: &str| {
        let (old, new) = (present[key].as_str()?, changes[key].as_str()?);
        (old != new && key != "kubernetes.io/change-cause")
            .then(|| format!("'{key}' already has a value ({old})"))
    };
    changes
        .keys()
        .filter(|_| !call.flags.is_on("overwrite"))
        .filter_map(clash)
        .collect()
}

async fn send(call: &Call<'_>, object: &Object, field: &str, changes: &Value) -> Fallible<Object> {
    let metadata =
        map! { field => changes, "resourceVersion" => call.flags.get("resource-version") };
    Ok(call
        .patch(
            object,
            &Patch::Merge(map! { "metadata" => metadata }),
            Subresource::None,
        )
        .await?)
}

fn list(call: &Call<'_>, map: &Value) -> Fallible {
    spell::pairs(map).iter().for_each(|pair| call.say(pair));
    Ok(())
}

pub async fn label(call: &Call<'_>) -> Fallible {
    let (objects, changes) = read_arguments(call, "label").await?;
    for object in objects {
        call.go_on(label_one(call, &object, &changes).await);
    }
    Ok(())
}

async fn label_one(call: &Call<'_>, object: &Object, changes: &Value) -> Fallible {
    let old = object.labels();
    if let Some(clash) = clashes(call, old, changes).first() {
        fail!("{clash}, and --overwrite is false");
    }
    for key in changes
        .keys()
        .filter(|key| changes[*key].is_null() && old[*key].is_null())
    {
        call.say(&format!("label {key:?} not found."));
    }
    let labeled = send(call, object, "labels", changes).await?;
    if call.flags.is_on("list") {
        return list(call, labeled.labels());
    }
    // kubectl goes by what it asked for, even if the server puts a label back.
    let mut new = old.clone();
    changes
        .entries()
        .iter()
        .for_each(|(key, value)| new.set(key, value));
    let size = |labels: &Value| spell::pairs(labels).concat().len();
    let done = if new.entries() == old.entries() {
        "not labeled"
    } else if size(&new) < size(old) && !call.flags.is_on("overwrite") {
        "unlabeled"
    } else {
        "labeled"
    };
    call.report(&labeled, done)
}

pub async fn annotate(call: &Call<'_>) -> Fallible {
    let (objects, changes) = read_arguments(call, "annotation").await?;
    for object in objects {
        call.go_on(annotate_one(call, &object, &changes).await);
    }
    Ok(())
}

async fn annotate_one(call: &Call<'_>, object: &Object, changes: &Value) -> Fallible {
    let clashes = clashes(call, object.annotations(), changes);
    if !clashes.is_empty() {
        fail!(
            "--overwrite is false but found the following declared annotation(s): {}",
            clashes.join("; ")
        );
    }
    let annotated = send(call, object, "annotations", changes).await?;
    if call.flags.is_on("list") {
        list(call, annotated.annotations())
    } else {
        call.report(&annotated, "annotated")
    }
}
