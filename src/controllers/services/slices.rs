//! The EndpointSlice controller.

use super::selectors::Selectors;
use super::{MANAGED_BY, backends, labels_from, target};
use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{SortedMap, Value, list, map};

use crate::object::{Collection, Key, Kind, Object, Pod, Service, Uid};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

const MANAGER: &str = "endpointslice-controller.k8s.io";
const CAPACITY: usize = 100;

#[derive(Default)]
pub struct SliceController {
    selectors: Selectors,
}

/// A slice as it should be, and the existing one that it is made from.
struct Draft<'a> {
    existing: Option<&'a Object>,
    ports: Value,
    endpoints: Vec<Value>,
}

impl Controller for SliceController {
    fn actor(&self) -> Actor {
        Actor::EndpointSlice
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let slice = event.object;
        if slice.kind == Kind::ENDPOINT_SLICE
            && slice.labels()[MANAGED_BY].str() == MANAGER
            && event.old.is_some()
        {
            let service = slice.sibling(Kind::SERVICE, slice.labels()[Service::NAME_LABEL].str());
            if event.cache.get(&service).is_some() {
                event.queue_after(service, seconds(1));
            }
        }
        self.selectors.observe(event);
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(service) = &cx
            .cache
            .get(key)
            .and_then(Service::of)
            .filter(Service::selects_pods)
        else {
            return Ok(());
        };
        let is_ours = |slice: &&Object| {
            slice.labels()[MANAGED_BY].str() == MANAGER && !slice.is_terminating()
        };
        // What an earlier Service of this name has left is deleted, and not used again.
        let (mut spare, foreign): (Vec<&Object>, Vec<&Object>) = Service::slices(cx.cache, key)
            .filter(is_ours)
            .partition(|slice| slice.is_controlled_by(service));
        let drafts = drafts_for(cx.cache, service, &mut spare);
        let all = || drafts.iter().flat_map(|draft| &draft.endpoints);
        let ready = all()
            .filter(|endpoint| endpoint.at("conditions.ready").is_true())
            .count() as i64;
        let mut why = Some(Why::Endpoints {
            ready,
            total: all().count() as i64,
        });
        for draft in drafts {
            let existing = draft.existing.or_else(|| spare.pop());
            let slice = draft.written_over(existing, service);
            if existing == Some(&slice) || existing.is_none() && service.is_terminating() {
                continue;
            }
            if let Some(why) = why.take() {
                cx.decide(why);
            }
            match if existing.is_some() {
                cx.update(&slice)
            } else {
                cx.api().create(&slice)
            } {
                Err(error) if !error.is_namespace_terminating() => return Err(error),
                _ => {}
            }
        }
        spare
            .into_iter()
            .chain(foreign)
            .try_for_each(|slice| Context::unless_gone(cx.delete(slice)))
    }
}

/// Takes the slices it uses out of `spare`.
fn drafts_for<'a>(
    cache: &Collection,
    service: &Service,
    spare: &mut Vec<&'a Object>,
) -> Vec<Draft<'a>> {
    let mut drafts = Vec::new();
    for (ports, pods) in backends(cache, service) {
        let endpoints = pods
            .iter()
            .filter_map(|pod| Some((pod.uid(), endpoint(cache, pod, service)?)))
            .collect();
        drafts.extend(distribute(ports, endpoints, spare));
    }
    // A Service with nothing behind it keeps one empty slice, to tell it from one not yet looked at.
    if drafts.is_empty() {
        drafts.push(Draft {
            existing: None,
            ports: Value::Null,
            endpoints: Vec::new(),
        });
    }
    drafts
}

fn endpoint(cache: &Collection, pod: &Pod, service: &Service) -> Option<Value> {
    let publishes_all = service.publishes_not_ready();
    let node = cache.get(&Key::new(Kind::NODE, "", pod.node()));
    let conditions = map! {
        "ready" => publishes_all || pod.is_ready() && !pod.is_terminating(),
        "serving" => pod.is_ready(),
        "terminating" => pod.is_terminating(),
    };
    let zone = node.map(|node| &node.labels()["topology.kubernetes.io/zone"]);
    let endpoint = target(pod, service)
        .with("addresses", list![pod.ip()])
        .with("conditions", conditions)
        .with("zone", zone);
    (node.is_some() || publishes_all).then_some(endpoint)
}

/// An endpoint stays in the slice that holds it, and new ones fill the gaps.
fn distribute<'a>(
    ports: Value,
    mut endpoints: SortedMap<Uid, Value>,
    spare: &mut Vec<&'a Object>,
) -> Vec<Draft<'a>> {
    let mut drafts = Vec::new();
    spare.retain(|slice| {
        let held = if slice["ports"].items() == ports.items() {
            slice["endpoints"].items()
        } else {
            &[]
        };
        let kept: Vec<Value> = held
            .iter()
            .filter_map(|it| endpoints.remove(it.at("targetRef.uid").str()))
            .collect();
        let is_spare = kept.is_empty();
        drafts.extend((!is_spare).then(|| Draft {
            existing: Some(*slice),
            ports: ports.clone(),
            endpoints: kept,
        }));
        is_spare
    });
    let mut unplaced = endpoints.into_values().peekable();
    for draft in &mut drafts {
        draft.endpoints.extend(
            unplaced
                .by_ref()
                .take(CAPACITY.saturating_sub(draft.endpoints.len())),
        );
    }
    while unplaced.peek().is_some() {
        drafts.push(Draft {
            existing: None,
            ports: ports.clone(),
            endpoints: unplaced.by_ref().take(CAPACITY).collect(),
        });
    }
    drafts
}

impl Draft<'_> {
    fn written_over(self, existing: Option<&Object>, service: &Service) -> Object {
        let mut slice = existing.cloned().unwrap_or_else(|| {
            Object::new(&service.sibling(Kind::ENDPOINT_SLICE, ""))
                .with("metadata.generateName", format!("{}-", service.name()))
                .with("metadata.ownerReferences", list![service.as_controller()])
                .with("addressType", "IPv4")
        });
        slice["metadata"].set(
            "labels",
            labels_from(service)
                .with(Service::NAME_LABEL, service.name())
                .with(MANAGED_BY, MANAGER),
        );
        for (field, list) in [("ports", self.ports), ("endpoints", self.endpoints.into())] {
            if slice[field].items() != list.items() {
                slice.set(field, list);
            }
        }
        slice
    }
}
