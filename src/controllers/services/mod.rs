//! What stands behind a Service: its EndpointSlices, and the older Endpoints object.

mod endpoints;
mod slices;

pub use endpoints::EndpointsController;
pub use slices::SliceController;

use crate::base::{Value, map};
use crate::object::{Collection, Kind, Object, Pod, Workload};
use crate::runtime::Seen;

const HEADLESS: &str = "service.kubernetes.io/headless";

fn selects_pods(service: &Object) -> bool {
    service.spec()["selector"].exists() && service.spec()["type"].str() != "ExternalName"
}

fn is_headless(service: &Object) -> bool {
    service.spec()["clusterIP"].str() == "None"
}

fn has_address(pod: &Pod) -> bool {
    !pod.ip().is_empty() && !pod.is_finished()
}

/// Queues a changed Service, and the Services of a Pod whose address, readiness or labels changed.
fn queue_services(seen: &mut Seen<'_>) {
    let (object, cache) = (seen.object, seen.cache);
    if object.kind == Kind::SERVICE {
        seen.queue(object.key());
    } else if object.kind == Kind::POD {
        let outlook = |pod: &Object| {
            let pod = Pod::from(pod);
            has_address(&pod).then(|| (pod.is_ready(), pod.is_terminating(), pod.labels().clone()))
        };
        if seen.old.and_then(outlook) != outlook(object).filter(|_| !seen.is_removal()) {
            let versions = [seen.old.unwrap_or(object), object];
            let selects = |service: &&Object| {
                selects_pods(service)
                    && versions
                        .iter()
                        .any(|pod| service.selector().matches(pod.labels()))
            };
            seen.queue_all(
                cache
                    .list(Kind::SERVICE, object.namespace())
                    .filter(selects)
                    .map(Object::key),
            );
        }
    }
}

/// The selected Pods that have an address, grouped by the ports that they serve.
fn backends(cache: &Collection, service: &Object) -> Vec<(Value, Vec<Pod>)> {
    let mut groups: Vec<(Value, Vec<Pod>)> = Vec::new();
    let selected = cache.select(Kind::POD, service.namespace(), &service.selector());
    for pod in selected.into_iter().map(Pod::from).filter(has_address) {
        let ports = service.spec()["ports"]
            .items()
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
    let sidecars = pod.spec()["initContainers"]
        .items()
        .iter()
        .filter(|container| container["restartPolicy"].exists());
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
fn target(pod: &Pod, service: &Object) -> Value {
    map! {
        "targetRef" => map! { "kind" => "Pod", "namespace" => pod.namespace(), "name" => pod.name(), "uid" => pod.uid() },
        "nodeName" => pod.node(),
        "hostname" => Some(&pod.spec()["hostname"]).filter(|_| pod.spec()["subdomain"].str() == service.name()),
    }
}

fn labels_from(service: &Object) -> Value {
    service
        .labels()
        .clone()
        .with(HEADLESS, is_headless(service).then_some(""))
}
