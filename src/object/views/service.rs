use super::view;
use crate::base::{Text, Value};
use crate::object::{Collection, Key, Kind, Lookup, Object, Selector, condition};

view! {
    Service: Object for SERVICE {
        service_type: &str = spec.type,
        cluster_ip: &str = spec.clusterIP,
        ports: &[Value] = spec.ports,
        selected_labels: &Value = spec.selector,
        publishes_not_ready: bool = spec.publishNotReadyAddresses,
balancer_addresses: &[Value] = status.loadBalancer.ingress,
    }
}

view! {
    ApiService: Object for API_SERVICE {
        /// Null for one that the API server serves itself.
        service: &Value = spec.service,
        group: &str = spec.group,
        version: &str = spec.version,
    }
}

impl ApiService {
    /// Its condition, if that says that it is not available.
    pub fn outage(&self) -> Option<&Value> {
        Some(condition::find(self.status(), "Available")).filter(|it| it["status"].str() == "False")
    }
}

pub enum Unreachable {
    Missing,
    LacksPort,
    NoEndpoints { address: Text, port_name: Text },
}

/// Whether the API server can call the Service that a webhook or an APIService names. What is not known counts as yes.
pub fn reach(objects: &Collection, reference: &Value) -> Result<(), Unreachable> {
    if reference.is_null() {
        return Ok(());
    }
    let service = objects
        .get(&Service::key_in(reference))
        .and_then(Service::of)
        .ok_or(Unreachable::Missing)?;
    if service.is_stand_in() || service.service_type() == "ExternalName" {
        return Ok(());
    }
    let port = service
        .ports()
        .iter()
        .find(|port| port["port"] == reference["port"])
        .ok_or(Unreachable::LacksPort)?;
    let slices: Vec<&Object> = Service::slices(objects, &service.key()).collect();
    let mut endpoints = slices.iter().flat_map(|slice| slice["endpoints"].items());
    if slices.is_empty() && service.selects_pods()
        || endpoints.any(|it| *it.at("conditions.ready") != Value::Bool(false))
    {
        return Ok(());
    }
    Err(Unreachable::NoEndpoints {
        address: service.cluster_ip().into(),
        port_name: port["name"].text(),
    })
}

impl Service {
    /// The label by which an EndpointSlice belongs to a Service.
    pub const NAME_LABEL: &str = "kubernetes.io/service-name";

    /// Of a reference with a `namespace` and a `name`.
    pub fn key_in(reference: &Value) -> Key {
        Key::new(
            Kind::SERVICE,
            reference["namespace"].str(),
            reference["name"].str(),
        )
    }

    /// Whoever manages them.
    pub fn slices<'a>(
        objects: &'a Collection,
        service: &Key,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        let labelled = Lookup::Label {
            kind: Kind::ENDPOINT_SLICE,
            key: Self::NAME_LABEL.into(),
            value: service.name.clone(),
        };
        let namespace = service.namespace.clone();
        objects
            .lookup(&labelled)
            .filter(move |slice| *slice.namespace() == *namespace)
    }

    pub fn selector(&self) -> Selector {
        Selector::from_map(self.selected_labels())
    }

    pub fn selects_pods(&self) -> bool {
        self.selected_labels().exists() && self.service_type() != "ExternalName"
    }

    pub fn is_headless(&self) -> bool {
        self.cluster_ip() == "None"
    }
}
