//! The columns that the API server gives each kind, after NAME.

mod cluster;
mod network;
mod workload;

use super::jsonpath::Path;
use super::spell::{self, NONE};
use crate::base::{Time, Value};
use crate::object::{Definition, Kind, Object};

pub struct Row<'a> {
    object: &'a Object,
    now: Time,
    is_wide: bool,
    pub cells: Vec<(String, String)>,
}

impl<'a> Row<'a> {
    pub fn new(object: &'a Object, now: Time, is_wide: bool) -> Self {
        Self {
            object,
            now,
            is_wide,
            cells: Vec::new(),
        }
    }

    pub fn add(&mut self, header: &str, value: impl Into<String>) {
        self.cells.push((header.into(), value.into()));
    }

    fn at(&self, path: &str) -> &'a Value {
        self.object.at(path)
    }

    fn field(&mut self, header: &str, path: &str, fallback: &str) {
        self.add(header, spell::or(spell::shown(self.at(path)), fallback));
    }

    fn count(&mut self, header: &str, path: &str) {
        self.field(header, path, "0");
    }

    /// How many items or entries lie at these paths together.
    fn size(&mut self, header: &str, paths: &[&str]) {
        let sizes = paths
            .iter()
            .map(|path| self.at(path).items().len() + self.at(path).entries().len());
        self.add(header, sizes.sum::<usize>().to_string());
    }

    fn age(&mut self) {
        self.add(
            "AGE",
            spell::age(self.at("metadata.creationTimestamp"), self.now),
        );
    }
}

/// A definition that names columns gets no AGE unless it names that too.
pub fn custom_columns(row: &mut Row<'_>, definition: Definition<'_>) {
    let columns = definition.version()["additionalPrinterColumns"].items();
    if columns.is_empty() {
        row.age();
    }
    let (object, is_wide) = (row.object, row.is_wide);
    for column in columns
        .iter()
        .filter(|column| is_wide || column["priority"].int() == 0)
    {
        let found = Path::relaxed(column["jsonPath"].str())
            .ok()
            .and_then(|path| path.find(object).ok()?.first().copied());
        let cell = match found {
            Some(stamp) if column["type"].str() == "date" => spell::age(stamp, row.now),
            other => other.map(spell::shown).unwrap_or_default(),
        };
        row.add(&column["name"].str().to_uppercase(), cell);
    }
}

/// An arm that returns has placed AGE itself, or has none.
pub fn columns_of(row: &mut Row<'_>) {
    match row.object.kind {
        Kind::POD => return workload::pod(row),
        Kind::DEPLOYMENT
        | Kind::REPLICA_SET
        | Kind::REPLICATION_CONTROLLER
        | Kind::STATEFUL_SET
        | Kind::DAEMON_SET
        | Kind::JOB
        | Kind::CRON_JOB => return workload::controller(row),
        Kind::SERVICE => return network::service(row),
        Kind::NODE => return cluster::node(row),
        Kind::EVENT => return cluster::event(row),
        Kind::CLAIM => return cluster::claim(row),
        Kind::VOLUME => return cluster::volume(row),
        Kind::ROLE_BINDING | Kind::CLUSTER_ROLE_BINDING => return cluster::binding(row),
        Kind::PRIORITY_CLASS => return cluster::priority_class(row),
        Kind::AUTOSCALER => workload::autoscaler(row),
        Kind::CONTROLLER_REVISION => workload::revision(row),
        Kind::ENDPOINTS => network::endpoints(row),
        Kind::ENDPOINT_SLICE => network::endpoint_slice(row),
        Kind::INGRESS => network::ingress(row),
        Kind::NETWORK_POLICY => row.add(
            "POD-SELECTOR",
            network::selector(row.at("spec.podSelector")),
        ),
        Kind::STORAGE_CLASS => cluster::storage_class(row),
        Kind::RESOURCE_QUOTA => cluster::quota(row),
        Kind::NAMESPACE => row.field("STATUS", "status.phase", ""),
        Kind::CONFIG_MAP => row.size("DATA", &["data", "binaryData"]),
        Kind::SERVICE_ACCOUNT => row.size("SECRETS", &["secrets"]),
        Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS => row.size("WEBHOOKS", &["webhooks"]),
        Kind::API_SERVICE => cluster::api_service(row),
        Kind::LEASE => row.field("HOLDER", "spec.holderIdentity", ""),
        Kind::RUNTIME_CLASS => row.field("HANDLER", "handler", ""),
        Kind::SECRET => {
            row.field("TYPE", "type", "");
            row.size("DATA", &["data"]);
        }
        Kind::INGRESS_CLASS => {
            row.field("CONTROLLER", "spec.controller", "");
            row.field("PARAMETERS", "spec.parameters.name", NONE);
        }
        Kind::DISRUPTION_BUDGET => {
            row.field("MIN AVAILABLE", "spec.minAvailable", "N/A");
            row.field("MAX UNAVAILABLE", "spec.maxUnavailable", "N/A");
            row.count("ALLOWED DISRUPTIONS", "status.disruptionsAllowed");
        }
        Kind::ROLE | Kind::CLUSTER_ROLE | Kind::LIMIT_RANGE | Kind::CRD => {
            return row.field("CREATED AT", "metadata.creationTimestamp", "");
        }
        _ => {}
    }
    row.age();
}
