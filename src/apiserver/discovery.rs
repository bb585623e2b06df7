//! What the server tells of the kinds that it serves.

use crate::object::{ApiService, Collection, Definition, Kind};

#[derive(Clone, Copy)]
pub struct Discovery<'a>(pub(super) &'a Collection);

impl<'a> Discovery<'a> {
    /// The built-in kinds, and then the custom ones.
    pub fn kinds(self) -> Vec<Kind> {
        self.0.kinds()
    }

    pub fn kind_of(self, api_version: &str, name: &str) -> Option<Kind> {
        self.0.kind_of(api_version, name)
    }

    /// By any of its names, such as `deploy` or `deployments.v1.apps`.
    pub fn kind_typed(self, typed: &str) -> Option<Kind> {
        self.0.kind_typed(typed)
    }

    pub fn kinds_in(self, category: &str) -> Vec<Kind> {
        self.0.kinds_in(category)
    }

    pub fn short_names(self, kind: Kind) -> Vec<&'a str> {
        self.0.short_names(kind)
    }

    /// The group versions that another server should tell of, and does not.
    pub fn failing(self) -> Vec<String> {
        let services = self
            .0
            .list(Kind::API_SERVICE, "")
            .filter_map(ApiService::of);
        services
            .filter(|it| it.outage().is_some())
            .map(|it| format!("{}/{}", it.group(), it.version()))
            .collect()
    }

    /// Whether the kind has a status subresource.
    pub fn has_status(self, kind: Kind) -> bool {
        kind.has_status()
            || self
                .0
                .definition_of(kind)
                .is_some_and(Definition::has_status)
    }
}
