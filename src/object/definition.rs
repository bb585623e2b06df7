//! Custom kinds. One is served in a run for as long as that run's store holds its definition.

use super::{Collection, Key, Kind, Object, condition};
use crate::base::Value;

/// A CustomResourceDefinition.
#[derive(Clone, Copy)]
pub struct Definition<'a>(pub &'a Object);

impl<'a> Definition<'a> {
    /// Keeps a definition until the objects of its kind are gone.
    pub const CLEANUP: &'static str = "customresourcecleanup.apiextensions.k8s.io";

    pub fn names(self) -> &'a Value {
        &self.0.spec()["names"]
    }

    /// The version that was stored first, in which kubereel holds every object of the kind.
    pub fn version(self) -> &'a Value {
        self.0.spec()["versions"].find("name", self.0.status()["storedVersions"][0].str())
    }

    pub fn schema(self) -> &'a Value {
        self.version().at("schema.openAPIV3Schema")
    }

    pub fn has_status(self) -> bool {
        self.version().at("subresources.status").exists()
    }

    pub fn kind(self) -> Option<Kind> {
        let (spec, names) = (self.0.spec(), self.names());
        let api_version = format!(
            "{}/{}",
            spec["group"].str(),
            self.version()["name"].as_str()?
        );
        condition::holds(self.0.status(), "Established").then(|| {
            Kind::custom(
                &api_version,
                names["kind"].str(),
                names["plural"].str(),
                spec["scope"].str() == "Namespaced",
            )
        })
    }

    fn serves(self, api_version: &str, kind: &str) -> bool {
        let (spec, (group, version)) = (
            self.0.spec(),
            api_version.split_once('/').unwrap_or_default(),
        );
        self.names()["kind"].str() == kind
            && spec["group"].str() == group
            && spec["versions"].find("name", version)["served"].is_true()
    }
}

impl Collection {
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.list(Kind::CRD, "").map(Definition)
    }

    pub fn definition_of(&self, kind: Kind) -> Option<Definition<'_>> {
        kind.is_custom().then(|| {
            self.get(&Key::new(Kind::CRD, "", &kind.resource()))
                .map(Definition)
        })?
    }

    /// The built-in kinds, and then the custom ones.
    pub fn kinds(&self) -> Vec<Kind> {
        Kind::all()
            .chain(self.definitions().filter_map(Definition::kind))
            .collect()
    }

    pub fn kind_of(&self, api_version: &str, name: &str) -> Option<Kind> {
        let custom = || {
            self.definitions()
                .filter(|it| it.serves(api_version, name))
                .find_map(Definition::kind)
        };
        Kind::of(api_version, name).or_else(custom)
    }

    pub fn short_names(&self, kind: Kind) -> Vec<&str> {
        match self.definition_of(kind) {
            Some(definition) => definition.names()["shortNames"].strings().collect(),
            None => kind.short_names().collect(),
        }
    }

    /// As typed after `kubectl get`: `deploy`, `Deployment`, `deployments.apps` or `deployments.v1.apps`.
    pub fn kind_typed(&self, typed: &str) -> Option<Kind> {
        let typed = typed.to_ascii_lowercase();
        let (name, qualifier) = typed.split_once('.').unwrap_or((&typed, ""));
        self.kinds().into_iter().find(|kind| {
            let group = qualifier
                .strip_prefix(kind.version())
                .map_or(qualifier, |rest| rest.trim_start_matches('.'));
            let is_named = name == kind.plural()
                || name.eq_ignore_ascii_case(kind.name())
                || self.short_names(*kind).contains(&name)
                || self
                    .definition_of(*kind)
                    .is_some_and(|it| it.names()["singular"].str() == name);
            is_named && kind.group().starts_with(group)
        })
    }

    /// The custom kinds that have put themselves in a category, such as `all`.
    pub fn kinds_in(&self, category: &str) -> Vec<Kind> {
        self.definitions()
            .filter(|it| it.names()["categories"].contains(category))
            .filter_map(Definition::kind)
            .collect()
    }
}
