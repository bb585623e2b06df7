//! `kubectl set env`.

use super::label::objects_and_changes;
use super::set::{edit_containers, edit_pod_specs, is_named};
use crate::base::{Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Kind, Object};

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

/// The variables to set, and the names of those to remove.
fn added_and_removed<'a>(call: &'a Call<'_>, changes: &'a [String]) -> Fallible<(Vec<Value>, Vec<&'a str>)> {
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
    Ok((added, removed))
}

pub async fn env(call: &Call<'_>) -> Fallible {
    let (words, changes) = objects_and_changes(call.arguments(), "environment")?;
    let pattern = call.flags.get("containers").unwrap_or("*");
    if call.flags.is_on("list") {
        call.objects(words).await?.iter().for_each(|object| list_variables(call, object, pattern));
        return Ok(());
    }
    let (added, removed) = added_and_removed(call, changes)?;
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
