//! `kubectl set`: image, resources, selector and serviceaccount, and what `set env` shares with them.

use super::draft::{amounts, equalities};
use super::label::objects_and_changes;
use crate::base::Value;
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail, not_built_in};
use crate::object::{Kind, Object};

/// Edits each object's Pod spec. What does not change is neither sent nor mentioned.
pub async fn edit_pod_specs(
    call: &Call<'_>,
    words: &[String],
    what: &str,
    edit: &dyn Fn(&Object, &mut Value) -> Fallible,
) -> Fallible {
    for object in call.objects(words).await? {
        if object.kind.is_custom() {
            return Err(not_built_in(object.kind));
        }
        let Some(path) = object.kind.pod_spec_path() else {
            let why = format!(
                "the object is not a pod or does not have a pod template: *v1.{}",
                object.kind
            );
            call.defer(Failure::Client(format!(
                "error: {}/{} {why}",
                object.kind.plural(),
                object.name()
            )));
            continue;
        };
        let mut edited = object.clone();
        if call.go_on(edit(&object, edited.at_mut(path))).is_none() || edited == object {
            continue;
        }
        match call.change(&object, &edited).await {
            Ok(changed) => call.report(&changed, &format!("{what} updated"))?,
            Err(error) => {
                error
                    .hints
                    .iter()
                    .for_each(|(_, note)| call.notify(note.clone()));
                let (what, colon) = if call.verb == "set resources" {
                    ("resources", "")
                } else {
                    (what, ":")
                };
                call.defer(Failure::Client(format!(
                    "failed to patch {what} update to pod template{colon} {error}"
                )));
            }
        }
    }
    Ok(())
}

pub fn is_named(container: &Value, pattern: &str) -> bool {
    let name = container["name"].str();
    pattern
        .split_once('*')
        .map_or(name == pattern, |(start, end)| {
            name.starts_with(start) && name.ends_with(end)
        })
}

/// Whether any container had that name.
pub fn edit_containers(spec: &mut Value, pattern: &str, edit: &mut dyn FnMut(&mut Value)) -> bool {
    let mut found = false;
    for list in ["initContainers", "containers"] {
        spec.edit_each(list, |container| {
            if is_named(container, pattern) {
                found = true;
                edit(container);
            }
        });
    }
    found
}

pub async fn image(call: &Call<'_>) -> Fallible {
    let (words, pairs) = objects_and_changes(call.arguments(), "image")?;
    if words.is_empty() && !call.has_files() {
        fail!("one or more resources must be specified as <resource> <name> or <resource>/<name>");
    } else if pairs.is_empty() {
        fail!("at least one image update is required");
    }
    let edit = |_: &Object, spec: &mut Value| {
        for pair in pairs {
            let Some((name, image)) = pair.split_once('=') else {
                fail!("invalid image format: {pair}")
            };
            if !edit_containers(spec, name, &mut |container| container.set("image", image)) {
                call.defer(Failure::Client(format!(
                    "unable to find container named {name:?}"
                )));
            }
        }
        Ok(())
    };
    edit_pod_specs(call, words, "image", &edit).await
}

pub async fn resources(call: &Call<'_>) -> Fallible {
    let given = [
        ("limits", amounts(call.flags.text("limits"))?),
        ("requests", amounts(call.flags.text("requests"))?),
    ];
    if given.iter().all(|(_, amounts)| amounts.is_empty()) {
        fail!(
            "you must specify an update to requests or limits (in the form of --requests/--limits)"
        );
    }
    let pattern = call.flags.get("containers").unwrap_or("*");
    let edit = |_: &Object, spec: &mut Value| {
        let found = edit_containers(spec, pattern, &mut |container| {
            for (field, amounts) in given.iter().filter(|(_, amounts)| !amounts.is_empty()) {
                container["resources"][*field].extend(amounts);
            }
        });
        if found {
            Ok(())
        } else {
            fail!("unable to find container named {pattern}")
        }
    };
    edit_pod_specs(call, call.arguments(), "resource requirements", &edit).await
}

pub async fn selector(call: &Call<'_>) -> Fallible {
    let Some((text, words)) = call.arguments().split_last() else {
        fail!("one selector is required")
    };
    for object in call.objects(words).await? {
        if object.kind != Kind::SERVICE {
            fail!("setting a selector is only supported for Services");
        }
        let edited = object.clone().with(
            "spec.selector",
            equalities(text.split(',').collect(), "set selector ")?,
        );
        call.report(&call.change(&object, &edited).await?, "selector updated")?;
    }
    Ok(())
}

pub async fn service_account(call: &Call<'_>) -> Fallible {
    let Some((account, words)) = call.arguments().split_last() else {
        fail!("serviceaccount is required")
    };
    let edit = |_: &Object, spec: &mut Value| {
        spec.set("serviceAccountName", account);
        Ok(())
    };
    edit_pod_specs(call, words, "serviceaccount", &edit).await
}
