//! The Endpoints controller. Its object has the Service's name, and no owner reference.

use super::{backends, is_headless, labels_from, queue_services, selects_pods, target};
use crate::apiserver::ApiResult;
use crate::base::{Value, map};
use crate::object::{Key, Kind, Object, Pod};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::Actor;

const MANAGED_BY: &str = "endpoints.kubernetes.io/managed-by";
const CAPACITY: usize = 1000;

pub struct EndpointsController;

impl Controller for EndpointsController {
    fn actor(&self) -> Actor {
        Actor::Endpoints
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if seen.object.kind == Kind::ENDPOINTS && seen.is_removal() {
            seen.queue(seen.object.sibling(Kind::SERVICE, seen.object.name()));
        }
        queue_services(seen);
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let own_key = key.sibling(Kind::ENDPOINTS, &key.name);
        let existing = cx.cache.get(&own_key);
        let service = match cx.cache.get(key) {
            Some(service) if selects_pods(service) => service,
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

fn subset(service: &Object, ports: &Value, pods: &[Pod]) -> Option<Value> {
    let publishes_all = service.spec()["publishNotReadyAddresses"].is_true();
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
    let is_served = !subset.is_empty() && (!ports.is_empty() || is_headless(service));
    for port in ports.items() {
        subset["ports"].push(
            port.clone()
                .with("name", Some(&port["name"]).filter(|name| !name.is_empty())),
        );
    }
    is_served.then_some(subset)
}
