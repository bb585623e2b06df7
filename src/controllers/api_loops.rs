//! The API server's own loops: it keeps its Service and its namespaces there, and checks on each APIService.

use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{list, map};
use crate::object::{ApiService, Key, Kind, Object, Service, Unreachable, condition, reach};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::Actor;

const SERVICE_ROUND: i64 = 10;
const NAMESPACE_ROUND: i64 = 60;

pub struct ApiServerLoops;

pub fn kubernetes_service() -> Object {
    Object::new(&Key::new(Kind::SERVICE, "default", "kubernetes"))
        .with(
            "metadata.labels",
            map! { "component" => "apiserver", "provider" => "kubernetes" },
        )
        .with("spec.clusterIP", "10.96.0.1")
        .with(
            "spec.ports",
            list![map! { "name" => "https", "port" => 443, "targetPort" => 6443 }],
        )
}

impl Controller for ApiServerLoops {
    fn actor(&self) -> Actor {
        Actor::ApiServer
    }

    fn polls(&self, _: Kind) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (cache, object) = (event.cache, event.object);
        let service = match object.kind {
            Kind::API_SERVICE if event.touches(Object::spec) => return event.queue(object.key()),
            Kind::NAMESPACE if event.is_removal() && object.name() == "kube-node-lease" => {
                return event.queue_after(object.key(), seconds(NAMESPACE_ROUND));
            }
            Kind::SERVICE => object.key(),
            Kind::ENDPOINT_SLICE => {
                object.sibling(Kind::SERVICE, object.labels()[Service::NAME_LABEL].str())
            }
            _ => return,
        };
        if event.is_removal() && object.key() == kubernetes_service().key() {
            event.queue_after(object.key(), seconds(SERVICE_ROUND));
        }
        let served = cache.list(Kind::API_SERVICE, "").filter_map(ApiService::of);
        event.queue_all(
            served
                .filter(|api| Service::key_in(api.service()) == service)
                .map(|api| api.key()),
        );
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        match (key.kind, cx.cache.get(key)) {
            (Kind::SERVICE, None) => cx.create(&kubernetes_service()).map(drop),
            (Kind::NAMESPACE, None) => cx.create(&Object::new(key)).map(drop),
            (_, found) => found
                .and_then(ApiService::of)
                .map_or(Ok(()), |api| check(cx, &api)),
        }
    }
}

fn check(cx: &mut Context<'_>, api: &ApiService) -> ApiResult<()> {
    let service = api.service();
    let named = format!(
        "service/{} in {:?}",
        service["name"].str(),
        service["namespace"].str()
    );
    let outcome = reach(cx.cache, service);
    let (reason, message) = match &outcome {
        Ok(()) if service.is_null() => ("Local", "Local APIServices are always available".into()),
        Ok(()) => ("Passed", "all checks passed".into()),
        Err(Unreachable::Missing) => ("ServiceNotFound", format!("{named} is not present")),
        Err(Unreachable::LacksPort) => (
            "ServicePortError",
            format!("{named} is not listening on port {}", service["port"].int()),
        ),
        Err(Unreachable::NoEndpoints { port_name, .. }) => (
            "MissingEndpoints",
            format!("endpointslices for {named} have no addresses with port name {port_name:?}"),
        ),
    };
    let mut status = api.status().clone();
    condition::set(
        &mut status,
        condition::new(
            "Available",
            condition::spelled(outcome.is_ok()),
            reason,
            &message,
            cx.now,
        ),
    );
    cx.update_status(api, status).map(drop)
}
