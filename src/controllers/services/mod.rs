//! What stands behind a Service: its EndpointSlices, and the older Endpoints object.

mod endpoints;
mod mirroring;
mod selectors;
mod slices;

pub use endpoints::EndpointsController;
pub use mirroring::MirroringController;
pub use slices::SliceController;

use crate::base::{Value, map};
use crate::object::{Collection, Kind, Pod, Service};

const MANAGED_BY: &str = "endpointslice.kubernetes.io/managed-by";
const HEADLESS: &str = "service.kubernetes.io/headless";

fn has_address(pod: &Pod) -> bool {
    !pod.ip().is_empty() && !pod.is_finished()
}

/// The selected Pods that have an address, grouped by the ports that they serve.
fn backends(cache: &Collection, service: &Service) -> Vec<(Value, Vec<Pod>)> {
    let mut groups: Vec<(Value, Vec<Pod>)> = Vec::new();
    let selected = cache.select(Kind::POD, service.namespace(), &service.selector());
    for pod in selected.into_iter().filter_map(Pod::of).filter(has_address) {
        let ports = service
            .ports()
            .iter()
            .filter_map(|port| served_port(port, &pod))
            .collect();
        match groups.iter_mut().find(|(known, _)| *known == ports) {
            Some((_, pods)) => pods.push(pod),
            None => groups.push((ports, vec![pod])),
        }
    }
    groups
}

/// A named targetPort is looked up in each Pod, which may lack it.
fn served_port(port: &Value, pod: &Pod) -> Option<Value> {
    let target = &port["targetPort"];
    let sidecars = pod
        .init_containers()
        .iter()
        .filter(|container| Pod::is_sidecar(container));
    let mut declared = pod
        .containers()
        .iter()
        .chain(sidecars)
        .flat_map(|container| container["ports"].items());
    let number = match target.as_int() {
        Some(number) => number,
        None => declared.find(|it| it["name"] == *target && it["protocol"] == port["protocol"])?["containerPort"].int(),
    };
    Some(map! {
        "name" => port["name"].str(), "port" => number,
        "protocol" => &port["protocol"], "appProtocol" => &port["appProtocol"],
    })
}

/// What both kinds say of a Pod. The hostname gives it a DNS name of its own, under the Service's.
fn target(pod: &Pod, service: &Service) -> Value {
    map! {
        "targetRef" => map! { "kind" => "Pod", "namespace" => pod.namespace(), "name" => pod.name(), "uid" => pod.uid() },
        "nodeName" => pod.node(),
        "hostname" => pod.hostname().filter(|_| pod.subdomain() == service.name()),
    }
}

fn labels_from(service: &Service) -> Value {
    service
        .labels()
        .clone()
        .with(HEADLESS, service.is_headless().then_some(""))
}
