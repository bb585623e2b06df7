//! The ConfigMaps and Secrets that a Pod names, and cannot start without.

use super::{Key, Kind, Object};
use crate::base::Value;

/// Admission gives every Pod this volume, and every namespace has the ConfigMap in it.
pub const TOKEN_VOLUME: &str = "kube-api-access-";

pub struct Reference<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// Those that it must have.
    pub keys: Vec<&'a str>,
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack<'a> {
    Object,
    Key(&'a str),
}

impl<'a> Lack<'a> {
    pub fn key(self) -> Option<&'a str> {
        match self {
            Self::Object => None,
            Self::Key(key) => Some(key),
        }
    }
}

impl<'a> Reference<'a> {
    /// None for a source that is absent.
    fn of(kind: Kind, source: &'a Value) -> Option<Self> {
        let items = source["items"].items().iter().chain([source]);
        source.exists().then(|| Self {
            kind,
            is_optional: source["optional"].is_true(),
            name: source["name"].str_or(source["secretName"].str()),
            keys: items.filter_map(|item| item["key"].as_str()).collect(),
        })
    }

    pub fn lack_in(&self, found: Option<&Object>) -> Option<Lack<'a>> {
        let Some(found) = found else {
            return Some(Lack::Object);
        };
        let is_missing = |key: &&&str| {
            ["data", "binaryData"]
                .iter()
                .all(|field| found[*field].get(key).is_none())
        };
        self.keys.iter().find(is_missing).map(|key| Lack::Key(key))
    }
}

/// As the kubelet says it.
pub fn not_found(key: &Key) -> String {
    format!(
        "{} {:?} not found",
        key.kind.name().to_ascii_lowercase(),
        key.name
    )
}

/// In the order in which the kubelet reads them.
pub fn in_environment(container: &Value) -> Vec<Reference<'_>> {
    required(named_in_environment(container))
}

pub fn in_volume(volume: &Value) -> Vec<Reference<'_>> {
    required(named_in_volume(volume))
}

fn required(mut references: Vec<Reference<'_>>) -> Vec<Reference<'_>> {
    references.retain(|reference| !reference.is_optional);
    references
}

fn named_in_environment(container: &Value) -> Vec<Reference<'_>> {
    let mut references = Vec::new();
    for source in container["envFrom"].items() {
        references.extend(Reference::of(Kind::CONFIG_MAP, &source["configMapRef"]));
        references.extend(Reference::of(Kind::SECRET, &source["secretRef"]));
    }
    for variable in container["env"].items() {
        references.extend(Reference::of(
            Kind::CONFIG_MAP,
            variable.at("valueFrom.configMapKeyRef"),
        ));
        references.extend(Reference::of(
            Kind::SECRET,
            variable.at("valueFrom.secretKeyRef"),
        ));
    }
    references
}

fn named_in_volume(volume: &Value) -> Vec<Reference<'_>> {
    let mut references = Vec::new();
    for source in volume
        .at("projected.sources")
        .items()
        .iter()
        .chain([volume])
    {
        references.extend(Reference::of(Kind::CONFIG_MAP, &source["configMap"]));
        references.extend(Reference::of(Kind::SECRET, &source["secret"]));
    }
    references
}

pub fn containers_in(spec: &Value) -> impl Iterator<Item = &Value> {
    spec["initContainers"]
        .items()
        .iter()
        .chain(spec["containers"].items())
}

/// The kubelet leaves a volume alone that no container uses.
pub fn mounted_volumes(spec: &Value) -> impl Iterator<Item = &Value> {
    spec["volumes"].items().iter().filter(|volume| {
        let name = volume["name"].str();
        let uses = |container: &Value| {
            ["volumeMounts", "volumeDevices"]
                .iter()
                .any(|list| container[*list].find("name", name).exists())
        };
        !name.starts_with(TOKEN_VOLUME) && containers_in(spec).any(uses)
    })
}

/// Of a Pod's spec: its volumes first.
pub fn in_pod(spec: &Value) -> Vec<Reference<'_>> {
    let volumes = mounted_volumes(spec).flat_map(in_volume);
    volumes
        .chain(containers_in(spec).flat_map(in_environment))
        .collect()
}

/// Reads back what the kubelet has said that a Pod lacks: the kind, the name if it is told, and the key.
fn lack_told_in(message: &str) -> Option<(Kind, Option<&str>, Lack<'_>)> {
    let word_after = |lead: &str| message.split_once(lead)?.1.split([' ', ',', ']']).next();
    for kind in [Kind::CONFIG_MAP, Kind::SECRET] {
        if let Some((_, rest)) =
            message.split_once(&format!("{} \"", kind.name().to_ascii_lowercase()))
            && let Some((name, _)) = rest.split_once("\" not found")
        {
            return Some((kind, Some(name), Lack::Object));
        } else if let (Some(key), Some(place)) = (
            word_after("couldn't find key "),
            word_after(&format!(" in {kind} ")),
        ) {
            return Some((kind, place.rsplit('/').next(), Lack::Key(key)));
        }
    }
    let map_key =
        word_after("non-existent config key: ").map(|key| (Kind::CONFIG_MAP, None, Lack::Key(key)));
    map_key.or_else(|| {
        word_after("non-existent secret key: ").map(|key| (Kind::SECRET, None, Lack::Key(key)))
    })
}

/// The same, with the object found among those that the Pod names.
pub fn lack_told_of<'a>(pod: &Object, message: &'a str) -> Option<(Key, Lack<'a>)> {
    let (kind, name, lack) = lack_told_in(message)?;
    let references = in_pod(pod.spec());
    let has_the_key = |reference: &&Reference<'_>| {
        reference.kind == kind && lack.key().is_some_and(|key| reference.keys.contains(&key))
    };
    let name = name.or_else(|| {
        references
            .iter()
            .find(has_the_key)
            .map(|reference| reference.name)
    })?;
    Some((pod.sibling(kind, name), lack))
}

/// How a change of a ConfigMap or a Secret reaches a running container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Delivery {
    /// Never: it is read at the start.
    Environment,
    /// Never: the file is bound at the start.
    SubPath,
    /// The kubelet rewrites the files.
    Volume,
}

/// All that a Pod reads, be it optional or not.
pub fn read_by(spec: &Value) -> Vec<(Reference<'_>, Delivery)> {
    let mut read = Vec::new();
    for container in containers_in(spec) {
        read.extend(
            named_in_environment(container)
                .into_iter()
                .map(|it| (it, Delivery::Environment)),
        );
    }
    for volume in mounted_volumes(spec) {
        let mut mounts =
            containers_in(spec).flat_map(|container| container["volumeMounts"].items());
        let is_bound =
            mounts.any(|mount| mount["name"] == volume["name"] && mount["subPath"].exists());
        let delivery = if is_bound {
            Delivery::SubPath
        } else {
            Delivery::Volume
        };
        read.extend(named_in_volume(volume).into_iter().map(|it| (it, delivery)));
    }
    read
}
