//! `kubectl set env`.

use super::label::objects_and_changes;
use super::set::{edit_containers, edit_pod_specs, is_named};
use crate::base::{SortedSet, Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Kind, Object};
use crate::trace::Gap;

/// One variable for each key of the ConfigMap or Secret that `--from` names.
fn imported_variables(call: &Call<'_>) -> Fallible<Vec<Value>> {
    let Some(word) = call.flags.get("from") else {
        return Ok(Vec::new());
    };
    let source = call.get(&call.type_and_name(word)?)?;
    let reference = match source.kind {
        Kind::CONFIG_MAP => "configMapKeyRef",
        Kind::SECRET => "secretKeyRef",
        _ => fail!("unsupported resource specified in --from"),
    };
    let chosen = call.flags.list("keys");
    let variable = |key: &str| {
        let name = key
            .replace(|character: char| !character.is_ascii_alphanumeric(), "_")
            .to_ascii_uppercase();
        if name != key {
            call.warn(&format!("key {key} transferred to {name}"));
        }
        map! { "name" => name, "valueFrom" => map! { reference => map! { "name" => source.name(), "key" => key } } }
    };
    Ok(source["data"]
        .keys()
        .filter(|key| chosen.is_empty() || chosen.contains(key))
        .map(variable)
        .collect())
}

fn assignment(name: &str, value: &str) -> Fallible<Value> {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "-._".contains(character);
    if !name.chars().all(is_allowed)
        || name
            .chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit())
    {
        fail!(
            "{name:?} is not a valid key name: a valid environment variable name must consist of alphabetic \
             characters, digits, '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or \
             'MY_ENV.NAME',  or 'MyEnvName1', regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')"
        );
    }
    Ok(map! { "name" => name, "value" => (!value.is_empty()).then_some(value) })
}

/// The variables to set, and the names of those to remove.
fn added_and_removed<'a>(
    call: &'a Call<'_>,
    changes: &'a [String],
) -> Fallible<(Vec<Value>, Vec<&'a str>)> {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for change in call
        .flags
        .all("env")
        .into_iter()
        .chain(changes.iter().map(String::as_str))
    {
        match (change.split_once('='), change.strip_suffix('-')) {
            (Some((name, value)), _) => added.push(assignment(name, value)?),
            (None, Some("")) => return Err(Gap::Flag("--env=-".into()).into()),
            (None, Some(name)) => removed.push(name),
            (None, None) => fail!("unknown environment variable: {change}"),
        }
    }
    if added
        .iter()
        .any(|variable| removed.contains(&variable["name"].str()))
    {
        fail!("can not both modify and remove the same environment variable in the same command");
    }
    added.extend(imported_variables(call)?);
    for variable in &mut added {
        variable.set(
            "name",
            format!("{}{}", call.flags.text("prefix"), variable["name"].str()),
        );
    }
    // Of two values for one name, the first counts.
    let mut named = SortedSet::new();
    added.retain(|variable| named.insert(variable["name"].text()));
    Ok((added, removed))
}

pub async fn env(call: &Call<'_>) -> Fallible {
    let (words, changes) = objects_and_changes(call.arguments(), "environment")?;
    let pattern = call.flags.get("containers").unwrap_or("*");
    if words.is_empty() && !call.has_files() {
        fail!("one or more resources must be specified as <resource> <name> or <resource>/<name>");
    } else if call.flags.is_on("list") && !call.flags.text("output").is_empty() {
        fail!("--list and --output may not be specified together");
    } else if call.flags.get("keys").is_some() && call.flags.get("from").is_none() {
        fail!("when specifying --keys, a configmap or secret must be provided with --from");
    }
    let (added, removed) = added_and_removed(call, changes)?;
    let edit = |object: &Object, spec: &mut Value| {
        let mut clash = None;
        let found = edit_containers(spec, pattern, &mut |container| {
            let mut variables = container["env"].items().to_vec();
            for variable in &added {
                match variables
                    .iter_mut()
                    .find(|old| old["name"] == variable["name"])
                {
                    Some(old) if old != variable && call.flags.is_off("overwrite") => {
                        clash = Some(old.clone())
                    }
                    Some(old) => *old = variable.clone(),
                    None => variables.push(variable.clone()),
                }
            }
            variables.retain(|variable| !removed.contains(&variable["name"].str()));
            container.set("env", (!variables.is_empty()).then_some(variables));
        });
        if !found {
            call.warn(&format!(
                "{}/{} does not have any containers matching {pattern:?}",
                object.kind,
                object.name()
            ));
        }
        let Some(old) = clash else { return Ok(()) };
        let (name, value) = (old["name"].str(), old["value"].str());
        fail!(
            "{}/{} '{name}' already has a value ({value}), and --overwrite is false",
            object.kind.plural(),
            object.name()
        )
    };
    if !call.flags.is_on("list") {
        return edit_pod_specs(call, words, "env", &edit).await;
    }
    // The list shows the changes without sending them, and is silent about an object that refuses them.
    let objects = call.objects(words).await?;
    for object in objects.iter().filter(|_| !call.has_failed()) {
        let Some(mut spec) = object
            .kind
            .pod_spec_path()
            .map(|path| object.at(path).clone())
        else {
            continue;
        };
        if edit(object, &mut spec).is_ok() {
            list_variables(call, object, &spec, pattern);
        }
    }
    Ok(())
}

fn list_variables(call: &Call<'_>, object: &Object, spec: &Value, pattern: &str) {
    let containers = spec["containers"]
        .items()
        .iter()
        .chain(spec["initContainers"].items());
    for container in containers.filter(|container| is_named(container, pattern)) {
        call.say(&format!(
            "# {} {}, container {}",
            object.kind,
            object.name(),
            container["name"].str()
        ));
        for variable in container["env"].items() {
            let name = variable["name"].str();
            call.say(&match variable["valueFrom"].entries().first() {
                None => format!("{name}={}", variable["value"].str()),
                Some((source, reference)) => format!("# {name} from {}", origin(source, reference)),
            });
        }
    }
}

fn origin(source: &str, reference: &Value) -> String {
    let field = |name: &str| reference[name].str();
    match source {
        "configMapKeyRef" => format!("configmap {}, key {}", field("name"), field("key")),
        "secretKeyRef" => format!("secret {}, key {}", field("name"), field("key")),
        "fieldRef" => format!("field path {}", field("fieldPath")),
        "resourceFieldRef" => {
            let slash = if field("containerName").is_empty() {
                ""
            } else {
                "/"
            };
            format!(
                "resource field {}{slash}{}",
                field("containerName"),
                field("resource")
            )
        }
        _ => "invalid valueFrom".into(),
    }
}
