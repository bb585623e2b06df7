//! The mirroring controller: EndpointSlices for the Endpoints of a Service that has no selector.

use super::MANAGED_BY;
use crate::apiserver::ApiResult;
use crate::base::{Value, list, map};
use crate::object::{Key, Kind, LAST_APPLIED, Object, Service};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

const MANAGER: &str = "endpointslicemirroring-controller.k8s.io";
const SKIP: &str = "endpointslice.kubernetes.io/skip-mirror";
const CAPACITY: usize = 1000;

pub struct MirroringController;

fn is_ours(slice: &&Object) -> bool {
    slice.labels()[MANAGED_BY].str() == MANAGER
}

impl Controller for MirroringController {
    fn actor(&self) -> Actor {
        Actor::Mirroring
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (cache, object) = (event.cache, event.object);
        let service = match object.kind {
            Kind::SERVICE | Kind::ENDPOINTS => object.sibling(Kind::SERVICE, object.name()),
            Kind::ENDPOINT_SLICE if is_ours(&object) && event.old.is_some() => {
                object.sibling(Kind::SERVICE, object.labels()[Service::NAME_LABEL].str())
            }
            _ => return,
        };
        let lacks_selector = cache
            .get(&service)
            .and_then(Service::of)
            .is_some_and(|it| it.selected_labels().is_null());
        if lacks_selector || Service::slices(cache, &service).any(|slice| is_ours(&slice)) {
            event.queue(service.sibling(Kind::ENDPOINTS, &service.name));
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let service = key.sibling(Kind::SERVICE, &key.name);
        let mut spare: Vec<&Object> = Service::slices(cx.cache, &service)
            .filter(is_ours)
            .collect();
        let lacks_selector = cx
            .cache
            .get(&service)
            .and_then(Service::of)
            .is_some_and(|it| it.selected_labels().is_null());
        let source = cx.cache.get(key).filter(|it| {
            lacks_selector && it.labels()[SKIP].str() != "true" && !it.is_terminating()
        });
        for mut slice in source.map(slices_of).unwrap_or_default() {
            let is_alike = |it: &&Object| {
                it["ports"].items() == slice["ports"].items()
                    && it["addressType"] == slice["addressType"]
            };
            let existing = spare
                .iter()
                .position(is_alike)
                .map(|position| spare.remove(position));
            let is_current = |it: &Object| {
                it["endpoints"] == slice["endpoints"]
                    && it.labels() == slice.labels()
                    && it.annotations() == slice.annotations()
            };
            if existing.is_some_and(is_current) {
                continue;
            }
            cx.decide(Why::Mirrors {
                addresses: slice["endpoints"].items().len() as i64,
            });
            match existing {
                Some(existing) => {
                    slice["metadata"].remove("generateName");
                    cx.update(&slice.with("metadata.name", existing.name()))?
                }
                None => cx.create(&slice)?,
            };
        }
        spare
            .into_iter()
            .try_for_each(|slice| Context::unless_gone(cx.delete(slice)))
    }
}

/// One for each set of ports and family of addresses.
fn slices_of(endpoints: &Object) -> Vec<Object> {
    let mut slices: Vec<Object> = Vec::new();
    for subset in endpoints["subsets"].items() {
        let ports: Value = subset["ports"]
            .items()
            .iter()
            .map(|port| port.clone().with("name", port["name"].str()))
            .collect();
        let with_readiness = |list: &'static str| {
            subset[list]
                .items()
                .iter()
                .map(move |address| (address, list == "addresses"))
        };
        for (address, is_ready) in with_readiness("addresses")
            .chain(with_readiness("notReadyAddresses"))
            .take(CAPACITY)
        {
            let family = if address["ip"].str().contains(':') {
                "IPv6"
            } else {
                "IPv4"
            };
            let known = slices
                .iter()
                .position(|it| it["ports"] == ports && it["addressType"].str() == family);
            let position = known.unwrap_or_else(|| {
                slices.push(
                    empty_slice(endpoints)
                        .with("addressType", family)
                        .with("ports", &ports),
                );
                slices.len() - 1
            });
            slices[position]["endpoints"].push(map! {
                "addresses" => list![&address["ip"]], "conditions" => map! { "ready" => is_ready },
                "hostname" => &address["hostname"], "nodeName" => &address["nodeName"], "targetRef" => &address["targetRef"],
            });
        }
    }
    slices
}

fn empty_slice(endpoints: &Object) -> Object {
    let labels = endpoints
        .labels()
        .clone()
        .with(Service::NAME_LABEL, endpoints.name())
        .with(MANAGED_BY, MANAGER);
    let annotations = endpoints
        .annotations()
        .clone()
        .with(LAST_APPLIED, Value::Null);
    let mut slice = Object::new(&endpoints.sibling(Kind::ENDPOINT_SLICE, ""))
        .with("metadata.generateName", format!("{}-", endpoints.name()))
        .with("metadata.ownerReferences", list![endpoints.as_controller()])
        .with("metadata.labels", labels);
    slice["metadata"].set("annotations", Some(annotations).filter(|it| !it.is_empty()));
    slice
}
