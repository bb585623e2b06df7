//! `kubectl run`.

use super::generate::{blank, submit};
use crate::apiserver::Patch;
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::object::{Kind, Object};
use crate::trace::Gap;

/// Reads `a=b` words into a map.
pub fn pairs(words: Vec<&str>) -> Fallible<Value> {
    let pair = |word: &str| match word.split_once('=') {
        Some((key, value)) if !key.is_empty() => Ok((key.into(), value.into())),
        _ => fail!("unexpected label spec: {word}"),
    };
    words.into_iter().map(pair).collect()
}

pub fn with_overrides(call: &Call<'_>, object: Object) -> Fallible<Object> {
    let Some(text) = call.flags.get("overrides") else { return Ok(object) };
    let body = Value::from_json(text).map_err(|_| Failure::Client("Invalid JSON Patch".into()))?;
    let patch = match call.flags.text("override-type") {
        "" | "merge" => Patch::Merge(body),
        "strategic" => Patch::Strategic(body),
        "json" => Patch::Json(body),
        other => fail!("invalid override type: {other}"),
    };
    Ok(Object { kind: object.kind, value: patch.apply_to(&object)? })
}

fn container(call: &Call<'_>, name: &str, words: &[String]) -> Fallible<Value> {
    let flags = &call.flags;
    let mut container = map! {
        "name" => name, "image" => flags.text("image"), "imagePullPolicy" => flags.get("image-pull-policy"),
        if flags.is_on("command") { "command" } else { "args" } => words.iter().map(Value::from).collect::<Value>(),
        "securityContext" => flags.is_on("privileged").then(|| map! { "privileged" => true }),
    };
    for variable in flags.all("env") {
        let Some((name, value)) = variable.split_once('=') else { fail!("invalid env: {variable}") };
        container["env"].push(map! { "name" => name, "value" => value });
    }
    if let Some(port) = flags.get("port") {
        let Some(number) = flags.number("port") else { fail!("strconv.Atoi: parsing {port:?}: invalid syntax") };
        container.set("ports", list![map! { "containerPort" => number }]);
    }
    Ok(container)
}

pub async fn run(call: &Call<'_>) -> Fallible {
    if let Some(flag) = ["stdin", "tty", "attach", "rm"].into_iter().find(|flag| call.flags.is_on(flag)) {
        return Err(Gap::Containers(format!("run --{flag}").into()).into());
    }
    call.flags.required("image")?;
    let Some((name, words)) = call.arguments().split_first().filter(|_| call.flags.dashes_at != Some(0)) else {
        return Err(call.misuse("NAME is required for run"));
    };
    let image = call.flags.text("image");
    let repository =
        image.split('@').next().and_then(|name| name.rsplit('/').next()?.split(':').next()).unwrap_or_default();
    if repository.is_empty()
        || repository.contains(|character: char| character.is_ascii_uppercase())
        || image.contains(|character: char| !character.is_ascii_alphanumeric() && !"._-/:@+".contains(character))
    {
        fail!("Invalid image name {image:?}: invalid reference format");
    }
    let restart = call.flags.get("restart").unwrap_or("Always");
    if !["Always", "OnFailure", "Never"].contains(&restart) {
        return Err(call.misuse(&format!("invalid restart policy: {restart}")));
    }
    let labels = Some(pairs(call.flags.list("labels"))?).filter(|labels| !labels.is_empty());
    let containers = list![container(call, name, words)?];
    let pod = blank(call, Kind::POD, name)
        .with("metadata.labels", labels.unwrap_or_else(|| map! { "run" => name }))
        .with("metadata.annotations", pairs(call.flags.all("annotations"))?)
        .with("spec", map! { "containers" => containers, "restartPolicy" => restart, "dnsPolicy" => "ClusterFirst" });
    submit(call, with_overrides(call, pod)?, "", "created").await
}
