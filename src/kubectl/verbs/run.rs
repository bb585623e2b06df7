//! `kubectl run`.

use super::draft::{blank, pairs, submit, with_overrides};
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::Kind;
use crate::trace::Gap;

fn container(call: &Call<'_>, name: &str, words: &[String]) -> Fallible<Value> {
    let flags = &call.flags;
    let mut container = map! {
        "name" => name, "image" => flags.text("image"), "imagePullPolicy" => flags.get("image-pull-policy"),
        if flags.is_on("command") { "command" } else { "args" } => words.iter().map(Value::from).collect::<Value>(),
        "securityContext" => flags.is_on("privileged").then(|| map! { "privileged" => true }),
    };
    for variable in flags.all("env") {
        let Some((name, value)) = variable.split_once('=') else {
            fail!("invalid env: {variable}")
        };
        container["env"].push(map! { "name" => name, "value" => value });
    }
    if let Some(port) = flags.get("port") {
        let Some(number) = flags.number("port") else {
            fail!("strconv.Atoi: parsing {port:?}: invalid syntax")
        };
        container.set("ports", list![map! { "containerPort" => number }]);
    }
    Ok(container)
}

fn is_image_name(image: &str) -> bool {
    let repository = image
        .split('@')
        .next()
        .and_then(|name| name.rsplit('/').next()?.split(':').next())
        .unwrap_or_default();
    !repository.is_empty()
        && !repository.contains(|character: char| character.is_ascii_uppercase())
        && image
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "._-/:@+".contains(character))
}

pub async fn run(call: &Call<'_>) -> Fallible {
    if let Some(flag) = ["stdin", "tty", "attach", "rm"]
        .into_iter()
        .find(|flag| call.flags.is_on(flag))
    {
        return Err(Gap::Containers(format!("run --{flag}").into()).into());
    }
    call.flags.required("image")?;
    let Some((name, words)) = call
        .arguments()
        .split_first()
        .filter(|_| call.flags.dashes_at != Some(0))
    else {
        return Err(call.misuse("NAME is required for run"));
    };
    let image = call.flags.text("image");
    if !is_image_name(image) {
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
