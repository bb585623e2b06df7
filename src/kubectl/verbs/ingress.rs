//! `kubectl create ingress`.

use super::draft::{named, submit};
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::Kind;

/// `host/path=service:port[,tls[=secret]]`
struct Rule<'a> {
    host: &'a str,
    path: &'a str,
    backend: Value,
    /// The name of a Secret, which may be empty.
    tls: Option<&'a str>,
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-".contains(character)
}

impl<'a> Rule<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (route, tls) = match text.split_once(',') {
            Some((route, tls)) => (
                route,
                Some(tls.split_once('=').map_or("", |(_, name)| name)),
            ),
            None => (text, None),
        };
        let (place, service) = route.split_once('=')?;
        let (host, path) = place.split_at(place.find('/')?);
        let (name, port) = service.split_once(':')?;
        let is_valid = host
            .chars()
            .all(|it| is_name_character(it) || "*.".contains(it))
            && !name.is_empty()
            && name.chars().all(is_name_character)
            && port.starts_with(is_name_character);
        is_valid.then(|| Self {
            host,
            path,
            backend: backend(name, port),
            tls,
        })
    }

    fn as_path(&self) -> Value {
        let (path, path_type) = match self.path.strip_suffix('*') {
            Some(prefix) => (prefix, "Prefix"),
            None => (self.path, "Exact"),
        };
        map! { "path" => path, "pathType" => path_type, "backend" => &self.backend }
    }
}

fn backend(service: &str, port: &str) -> Value {
    let port = match port.parse::<i32>() {
        Ok(number) => map! { "number" => number },
        Err(_) => map! { "name" => port },
    };
    map! { "service" => map! { "name" => service, "port" => port } }
}

/// One entry for each host.
fn by_host(rules: &[Rule<'_>]) -> Value {
    let mut entries: Vec<Value> = Vec::new();
    for rule in rules {
        match entries
            .iter_mut()
            .find(|entry| entry["host"].str() == rule.host)
        {
            Some(entry) => entry.at_mut("http.paths").push(rule.as_path()),
            None => entries.push(
                map! { "host" => rule.host, "http" => map! { "paths" => list![rule.as_path()] } },
            ),
        }
    }
    entries.into()
}

/// One entry for each Secret. Only a host's first rule with `tls` counts.
fn by_secret(rules: &[Rule<'_>]) -> Value {
    let mut entries: Vec<Value> = Vec::new();
    let mut seen = Vec::new();
    for rule in rules {
        let Some(secret) = rule.tls.filter(|_| !seen.contains(&rule.host)) else {
            continue;
        };
        seen.push(rule.host);
        match entries
            .iter_mut()
            .find(|entry| entry["secretName"].str() == secret)
        {
            Some(_) if rule.host.is_empty() => {}
            Some(entry) => entry["hosts"].push(rule.host),
            None if !rule.host.is_empty() => {
                entries.push(map! { "secretName" => secret, "hosts" => list![rule.host] })
            }
            None if !secret.is_empty() => entries.push(map! { "secretName" => secret }),
            None => {}
        }
    }
    entries.into()
}

pub async fn ingress(call: &Call<'_>) -> Fallible {
    let (mut ingress, _) = named(call, Kind::INGRESS)?;
    let default_backend = call.flags.text("default-backend");
    if default_backend.is_empty() && call.flags.get("rule").is_none() {
        fail!(
            "not enough information provided: every ingress has to either specify a default-backend (which catches all \
             traffic) or a list of rules (which catch specific paths)"
        );
    }
    let mut rules = Vec::new();
    for text in call.flags.all("rule") {
        let Some(rule) = Rule::parse(text) else {
            fail!(
                "rule {text} is invalid and should be in format host/path=svcname:svcport[,tls[=secret]]"
            )
        };
        rules.push(rule);
    }
    for text in call.flags.all("annotation") {
        let Some((key, value)) = text.split_once('=') else {
            fail!("annotation {text} is invalid and should be in format key=[value]")
        };
        ingress.annotate(key, value);
    }
    let default_backend = match default_backend.split(':').collect::<Vec<_>>()[..] {
        [""] => Value::Null,
        [service, port] => backend(service, port),
        _ => fail!("default-backend should be in format servicename:serviceport"),
    };
    let spec = map! {
        "ingressClassName" => call.flags.get("class").filter(|class| !class.is_empty()),
        "defaultBackend" => default_backend,
        "rules" => by_host(&rules),
        "tls" => by_secret(&rules),
    };
    submit(call, ingress.with("spec", spec), "ingress", "created").await
}
