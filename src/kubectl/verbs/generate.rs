//! `kubectl create KIND NAME`: objects made from flags.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::create::as_sent;
use crate::apiserver::{config_key_faults, decode};
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::manifest::read_file;
use crate::object::schema::Shape;
use crate::object::{Key, Kind, Object, Quantity};

/// The namespace is written into the object only if it was given.
pub fn blank(call: &Call<'_>, kind: Kind, name: &str) -> Object {
    Object::new(&Key::new(kind, call.given_namespace().unwrap_or_default(), name))
}

/// An object with the command's one name, and the words after `--`.
pub fn named(call: &Call<'_>, kind: Kind) -> Fallible<(Object, Value)> {
    let (names, command) = call.arguments().split_at(call.flags.dashes_at.unwrap_or(call.arguments().len()));
    let [name] = names else { return Err(call.misuse(&format!("exactly one NAME is required, got {}", names.len()))) };
    Ok((blank(call, kind, name), command.iter().map(Value::from).collect()))
}

/// Creates it. A refusal is reported as `failed to create NOUN`, if there is a noun.
pub async fn submit(call: &Call<'_>, mut object: Object, noun: &str, done: &str) -> Fallible {
    // kubectl builds a typed object, which prints its empty parts, such as `resources: {}`.
    if let Ok(typed) = decode(&object, Shape::of(&object)) {
        object.value = typed.value;
    }
    // Decoding has also filled in the protocol, which is the server's to do.
    if let Some(path) = object.kind.pod_spec_path() {
        object.at_mut(path).edit_each("containers", |container| {
            container.edit_each("ports", |port| {
                port.set("protocol", Some(port["protocol"].clone()).filter(|protocol| protocol.str() != "TCP"))
            });
        });
    }
    match call.create(&as_sent(call, object)).await {
        Ok(created) => call.report(&created, done),
        Err(error) if noun.is_empty() => Err(error.into()),
        Err(error) => {
            error.hints.iter().for_each(|(_, note)| call.notify(note.clone()));
            fail!("failed to create {noun}{}{error}", if noun == "secret" { " " } else { ": " })
        }
    }
}

/// `registry/team/my_app:1.2` gives `my-app`.
fn container_name(image: &str) -> String {
    let last = image.rsplit('/').next().unwrap_or(image);
    last.split([':', '@']).next().unwrap_or(last).replace(['_', '.'], "-").to_ascii_lowercase()
}

pub async fn deployment(call: &Call<'_>) -> Fallible {
    call.flags.required("image")?;
    let (deployment, command) = named(call, Kind::DEPLOYMENT)?;
    let images = call.flags.list("image");
    if images.len() > 1 && !command.is_empty() {
        fail!("cannot specify multiple --image options and command");
    }
    let container = |image: &&str| map! { "name" => container_name(image), "image" => *image, "command" => &command };
    let mut containers: Vec<Value> = images.iter().map(container).collect();
    if let Some((port, first)) = call.flags.number("port").zip(containers.first_mut()) {
        first.set("ports", list![map! { "containerPort" => port }]);
    }
    let labels = map! { "app" => deployment.name() };
    let deployment = deployment
        .with("metadata.labels", &labels)
        .with("spec.replicas", call.flags.number("replicas").unwrap_or(1))
        .with("spec.selector.matchLabels", &labels)
        .with("spec.template.metadata.labels", &labels)
        .with("spec.template.spec.containers", containers);
    submit(call, deployment, "deployment", "created").await
}

fn job_spec(call: &Call<'_>, name: &str, command: Value, restart: &str) -> Value {
    let container = map! { "name" => name, "image" => call.flags.text("image"), "command" => command };
    map! { "template" => map! { "spec" => map! { "containers" => list![container], "restartPolicy" => restart } } }
}

pub async fn job(call: &Call<'_>) -> Fallible {
    let (mut job, command) = named(call, Kind::JOB)?;
    match (call.flags.get("image"), call.flags.get("from")) {
        (Some(_), None) => job["spec"] = job_spec(call, job.name(), command, "Never"),
        (None, Some(word)) => {
            let cron_job = call.get(&call.type_and_name(word)?)?;
            if cron_job.kind != Kind::CRON_JOB {
                fail!("unknown object type *v1.{}", cron_job.kind);
            }
            let template = cron_job.at("spec.jobTemplate");
            job["spec"] = template["spec"].clone();
            for field in ["labels", "annotations"] {
                job["metadata"].set(field, &template["metadata"][field]);
            }
            job.annotate("cronjob.kubernetes.io/instantiate", "manual");
            job["metadata"]
                .set("ownerReferences", list![cron_job.as_controller().with("blockOwnerDeletion", Value::Null)]);
        }
        _ => fail!("either --image or --from must be specified"),
    }
    submit(call, job, "job", "created").await
}

pub async fn cron_job(call: &Call<'_>) -> Fallible {
    call.flags.required("image")?;
    let schedule = call.flags.required("schedule")?;
    let (cron_job, command) = named(call, Kind::CRON_JOB)?;
    let spec = job_spec(call, cron_job.name(), command, call.flags.get("restart").unwrap_or("OnFailure"));
    let template = map! { "metadata" => map! { "name" => cron_job.name() }, "spec" => spec };
    submit(
        call,
        cron_job.with("spec", map! { "schedule" => schedule, "jobTemplate" => template }),
        "cronjob",
        "created",
    )
    .await
}

pub async fn namespace(call: &Call<'_>) -> Fallible {
    submit(call, named(call, Kind::NAMESPACE)?.0, "", "created").await
}

pub async fn service_account(call: &Call<'_>) -> Fallible {
    submit(call, named(call, Kind::SERVICE_ACCOUNT)?.0, "serviceaccount", "created").await
}

/// Reads `cpu=1,memory=1Gi`.
pub fn amounts(text: &str) -> Fallible<Value> {
    let mut amounts = Value::empty_map();
    for pair in text.split(',').filter(|_| !text.is_empty()) {
        let Some((name, amount)) = pair.split_once('=') else {
            fail!("Invalid argument syntax {pair}, expected <resource>=<value>")
        };
        amounts.set(name, Quantity::parse(amount).map_err(|why| Failure::Client(why.into()))?.to_string());
    }
    Ok(amounts)
}

pub async fn quota(call: &Call<'_>) -> Fallible {
    let scopes: Value = call.flags.list("scopes").into_iter().map(Value::from).collect();
    let spec = map! { "hard" => amounts(call.flags.text("hard"))?, "scopes" => scopes };
    submit(call, named(call, Kind::RESOURCE_QUOTA)?.0.with("spec", spec), "quota", "created").await
}

/// What the `--from-…` flags give a ConfigMap or a Secret.
async fn data_for(call: &Call<'_>, object: &Object) -> Fallible<Value> {
    let mut entries: Vec<(String, String)> = Vec::new();
    for source in call.flags.list("from-file") {
        let (key, path) = source.split_once('=').unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
        let Ok(text) = read_file(call, path).await else { fail!("error reading {path}: no such file or directory") };
        entries.push((key.into(), text.to_string()));
    }
    for literal in call.flags.all("from-literal") {
        let Some((key, value)) = literal.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            fail!("invalid literal source {literal}, expected key=value")
        };
        entries.push((key.into(), value.into()));
    }
    for path in call.flags.list("from-env-file") {
        let Ok(text) = read_file(call, path).await else { fail!("error reading {path}: no such file or directory") };
        let lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#'));
        entries.extend(
            lines.map(|line| line.split_once('=').unwrap_or((line, ""))).map(|(key, value)| (key.into(), value.into())),
        );
    }
    let mut data = Value::empty_map();
    for (key, value) in entries {
        if let Some(fault) = config_key_faults(&key).first() {
            fail!("{key:?} is not a valid key name for a {}: {fault}", object.kind);
        } else if data[key.as_str()].exists() {
            fail!(
                "cannot add key {key:?}, another key by that name already exists in Data for {} {:?}",
                object.kind,
                object.name()
            );
        }
        data.set(&key, if object.kind == Kind::SECRET { STANDARD.encode(value) } else { value });
    }
    Ok(data)
}

pub async fn config_map(call: &Call<'_>) -> Fallible {
    let (config_map, _) = named(call, Kind::CONFIG_MAP)?;
    let data = data_for(call, &config_map).await?;
    submit(call, config_map.with("data", data), "configmap", "created").await
}

pub async fn secret(call: &Call<'_>) -> Fallible {
    let (secret, _) = named(call, Kind::SECRET)?;
    let data = data_for(call, &secret).await?;
    submit(call, secret.with("data", data).with("type", call.flags.get("type")), "secret", "created").await
}
