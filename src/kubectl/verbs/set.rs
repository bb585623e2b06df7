//! `kubectl set`: image, env, resources and serviceaccount.

use super::generate::amounts;
use super::label::objects_and_changes;
use crate::base::{Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::object::{Kind, Object};

/// Edits each object's Pod spec. What does not change is neither sent nor mentioned.
async fn edit_pod_specs(
    call: &Call<'_>,
    words: &[String],
    what: &str,
    edit: &dyn Fn(&Object, &mut Value) -> Fallible,
) -> Fallible {
    for object in call.objects(words).await? {
        let Some(path) = object.kind.pod_spec_path() else {
            let why = format!("the object is not a pod or does not have a pod template: *v1.{}", object.kind);
            call.defer(Failure::Client(format!("error: {}/{} {why}", object.kind.plural(), object.name())));
            continue;
        };
        let mut edited = object.clone();
        if call.go_on(edit(&object, edited.at_mut(path))).is_none() || edited == object {
            continue;
        }
        match call.change(&object, &edited).await {
            Ok(changed) => call.report(&changed, &format!("{what} updated"))?,
            Err(error) => {
                error.hints.iter().for_each(|(_, note)| call.notify(note.clone()));
                let (what, colon) = if call.verb == "set resources" { ("resources", "") } else { (what, ":") };
                call.defer(Failure::Client(format!("failed to patch {what} update to pod template{colon} {error}")));
            }
        }
    }
    Ok(())
}

fn is_named(container: &Value, pattern: &str) -> bool {
    let name = container["name"].str();
    pattern.split_once('*').map_or(name == pattern, |(start, end)| name.starts_with(start) && name.ends_with(end))
}

/// Whether any container had that name.
fn edit_containers(spec: &mut Value, pattern: &str, edit: &mut dyn FnMut(&mut Value)) -> bool {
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
            let Some((name, image)) = pair.split_once('=') else { fail!("invalid image format: {pair}") };
            if !edit_containers(spec, name, &mut |container| container.set("image", image)) {
                call.defer(Failure::Client(format!("unable to find container named {name:?}")));
            }
        }
        Ok(())
    };
    edit_pod_specs(call, words, "image", &edit).await
}

/// One variable for each key of the ConfigMap or Secret that `--from` names.
fn imported_variables(call: &Call<'_>) -> Fallible<Vec<Value>> {
    let Some(word) = call.flags.get("from") else { return Ok(Vec::new()) };
    let source = call.get(&call.type_and_name(word)?)?;
    let reference = match source.kind {
        Kind::CONFIG_MAP => "configMapKeyRef",
        Kind::SECRET => "secretKeyRef",
        _ => fail!("unsupported resource specified in --from"),
    };
    let chosen = call.flags.list("keys");
    let variable = |key: &str| {
        let name = key.replace(|character: char| !character.is_ascii_alphanumeric(), "_").to_ascii_uppercase();
        if name != key {
            call.warn(&format!("key {key} transferred to {name}"));
        }
        map! { "name" => name, "valueFrom" => map! { reference => map! { "name" => source.name(), "key" => key } } }
    };
    Ok(source["data"].keys().filter(|key| chosen.is_empty() || chosen.contains(key)).map(variable).collect())
}

pub async fn env(call: &Call<'_>) -> Fallible {
    let (words, changes) = objects_and_changes(call.arguments(), "environment")?;
    let pattern = call.flags.get("containers").unwrap_or("*");
    if call.flags.is_on("list") {
        call.objects(words).await?.iter().for_each(|object| list_variables(call, object, pattern));
        return Ok(());
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for change in call.flags.all("env").into_iter().chain(changes.iter().map(String::as_str)) {
        match change.split_once('=') {
            Some((name, value)) => added.push(map! { "name" => name, "value" => (!value.is_empty()).then_some(value) }),
            None => removed.push(change.trim_end_matches('-')),
        }
    }
    added.extend(imported_variables(call)?);
    for variable in &mut added {
        variable.set("name", format!("{}{}", call.flags.text("prefix"), variable["name"].str()));
    }
    let edit = |object: &Object, spec: &mut Value| {
        let mut clash = None;
        let found = edit_containers(spec, pattern, &mut |container| {
            let mut variables = container["env"].items().to_vec();
            for variable in &added {
                match variables.iter_mut().find(|old| old["name"] == variable["name"]) {
                    Some(old) if old != variable && call.flags.is_off("overwrite") => clash = Some(old.clone()),
                    Some(old) => *old = variable.clone(),
                    None => variables.push(variable.clone()),
                }
            }
            variables.retain(|variable| !removed.contains(&variable["name"].str()));
            container.set("env", (!variables.is_empty()).then_some(variables));
        });
        if !found {
            call.warn(&format!("{}/{} does not have any containers matching {pattern:?}", object.kind, object.name()));
        }
        let Some(old) = clash else { return Ok(()) };
        let (name, value) = (old["name"].str(), old["value"].str());
        fail!(
            "{}/{} '{name}' already has a value ({value}), and --overwrite is false",
            object.kind.plural(),
            object.name()
        )
    };
    edit_pod_specs(call, words, "env", &edit).await
}

fn list_variables(call: &Call<'_>, object: &Object, pattern: &str) {
    let spec = object.at(object.kind.pod_spec_path().unwrap_or_default());
    let containers = spec["initContainers"].items().iter().chain(spec["containers"].items());
    for container in containers.filter(|container| is_named(container, pattern)) {
        call.say(&format!("# {} {}, container {}", object.kind, object.name(), container["name"].str()));
        for variable in container["env"].items() {
            let name = variable["name"].str();
            call.say(&match variable["valueFrom"].entries().first() {
                None => format!("{name}={}", variable["value"].str()),
                Some((_, field)) if field["key"].is_null() => {
                    format!("# {name} from field path {}", field["fieldPath"].str())
                }
                Some((source, key)) => {
                    let source = source.trim_end_matches("KeyRef").to_ascii_lowercase();
                    format!("# {name} from {source} {}, key {}", key["name"].str(), key["key"].str())
                }
            });
        }
    }
}

pub async fn resources(call: &Call<'_>) -> Fallible {
    let given = [("limits", amounts(call.flags.text("limits"))?), ("requests", amounts(call.flags.text("requests"))?)];
    if given.iter().all(|(_, amounts)| amounts.is_empty()) {
        fail!("you must specify an update to requests or limits (in the form of --requests/--limits)");
    }
    let pattern = call.flags.get("containers").unwrap_or("*");
    let resize = |container: &mut Value| {
        for (field, amounts) in given.iter().filter(|(_, amounts)| !amounts.is_empty()) {
            container["resources"][*field].extend(amounts);
        }
    };
    let edit = move |_: &Object, spec: &mut Value| match edit_containers(spec, pattern, &mut { resize }) {
        true => Ok(()),
        false => fail!("unable to find container named {pattern}"),
    };
    edit_pod_specs(call, call.arguments(), "resource requirements", &edit).await
}

pub async fn service_account(call: &Call<'_>) -> Fallible {
    let Some((account, words)) = call.arguments().split_last() else { fail!("serviceaccount is required") };
    let edit = |_: &Object, spec: &mut Value| {
        spec.set("serviceAccountName", account);
        Ok(())
    };
    edit_pod_specs(call, words, "serviceaccount", &edit).await
}
