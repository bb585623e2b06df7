//! `kubectl create configmap` and `kubectl create secret generic`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::draft::{named, submit};
use crate::apiserver::config_key_faults;
use crate::base::{Text, Value};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::manifest::read_file;
use crate::object::{Kind, Object};

async fn contents(call: &Call<'_>, path: &str) -> Fallible<Text> {
    read_file(call, path)
        .await
        .or_else(|_| fail!("error reading {path}: no such file or directory"))
}

/// The keys and values that the `--from-…` flags give.
async fn entries(call: &Call<'_>) -> Fallible<Vec<(String, String)>> {
    let mut entries: Vec<(String, String)> = Vec::new();
    for source in call.flags.list("from-file") {
        let (key, path) = source
            .split_once('=')
            .unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
        let text = contents(call, path).await?;
        entries.push((key.into(), text.to_string()));
    }
    for literal in call.flags.all("from-literal") {
        let Some((key, value)) = literal.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            fail!("invalid literal source {literal}, expected key=value")
        };
        entries.push((key.into(), value.into()));
    }
    for path in call.flags.list("from-env-file") {
        let text = contents(call, path).await?;
        let lines = text
            .lines()
            .map(str::trim_start)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        entries.extend(
            lines
                .map(|line| line.split_once('=').unwrap_or((line, "")))
                .map(|(key, value)| (key.into(), value.into())),
        );
    }
    Ok(entries)
}

async fn data_for(call: &Call<'_>, object: &Object) -> Fallible<Value> {
    let mut data = Value::empty_map();
    for (key, value) in entries(call).await? {
        if let Some(fault) = config_key_faults(&key).first() {
            fail!(
                "{key:?} is not a valid key name for a {}: {fault}",
                object.kind
            );
        } else if data[key.as_str()].exists() {
            fail!(
                "cannot add key {key:?}, another key by that name already exists in Data for {} {:?}",
                object.kind,
                object.name()
            );
        }
        data.set(
            &key,
            if object.kind == Kind::SECRET {
                STANDARD.encode(value)
            } else {
                value
            },
        );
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
    submit(
        call,
        secret
            .with("data", data)
            .with("type", call.flags.get("type")),
        "secret",
        "created",
    )
    .await
}
