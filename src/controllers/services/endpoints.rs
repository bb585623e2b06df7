//! The Endpoints controller. Its object has the Service's name, and no owner reference.

use super::selectors::Selectors;
use super::{backends, labels_from, target};
use crate::apiserver::ApiResult;
use crate::base::{Value, map};
use crate::object::{Key, Kind, Object, Pod, Service};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::Actor;

const MANAGED_BY: &str = "endpoints.kubernetes.io/managed-by";
const CAPACITY: usize = 1000;

#[derive(Default)]
pub struct EndpointsController {
    selectors: Selectors,
}

impl Controller for EndpointsController {
    fn actor(&self) -> Actor {
        Actor::Endpoints
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == Kind::ENDPOINTS && event.is_removal() {
            event.queue(event.object.sibling(Kind::SERVICE, event.object.name()));
        }
        self.selectors.observe(event);
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let own_key = key.sibling(Kind::ENDPOINTS, &key.name);
        let existing = cx.cache.get(&own_key);
        let service = &match cx.cache.get(key).and_then(Service::of) {
            Some(service) if service.selects_pods() => service,
            Some(_) => return Ok(()),
            None => {
                return existing.map_or(Ok(()), |endpoints| {
                    Context::unless_gone(cx.delete(endpoints))
                });
            }
        };
        let subsets: Vec<Value> = backends(cx.cache, service)
            .iter()
            .filter_map(|(ports, pods)| subset(service, ports, pods))
            .collect();
        let mut endpoints = existing.cloned().unwrap_or_else(|| Object::new(&own_key));
        endpoints["metadata"].set(
            "labels",
            labels_from(service).with(MANAGED_BY, self.actor().id()),
        );
        endpoints.set(
            "subsets",
            Some(subsets).filter(|subsets| !subsets.is_empty()),
        );
        let reply = match existing {
            Some(existing) if *existing == endpoints => return Ok(()),
            Some(_) => cx.update(&endpoints),
            None => cx.api().create(&endpoints),
        };
        reply.map(drop).or_else(|error| {
            if error.is_namespace_terminating() {
                Ok(())
            } else {
                Err(error)
            }
        })
    }
}

fn subset(service: &Service, ports: &Value, pods: &[Pod]) -> Option<Value> {
    let publishes_all = service.publishes_not_ready();
    let mut subset = map! {};
    for pod in pods
        .iter()
        .filter(|pod| publishes_all || !pod.is_terminating())
        .take(CAPACITY)
    {
        let list = if publishes_all || pod.is_ready() {
            "addresses"
        } else {
            "notReadyAddresses"
        };
        subset[list].push(target(pod, service).with("ip", pod.ip()));
    }
    let is_served = !subset.is_empty() && (!ports.is_empty() || service.is_headless());
    for port in ports.items() {
        subset["ports"].push(
            port.clone()
                .with("name", Some(&port["name"]).filter(|name| !name.is_empty())),
        );
    }
    is_served.then_some(subset)
}
