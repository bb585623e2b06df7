//! A Service that has nowhere to send traffic, or no address to get it at.

use super::finding::Finding;
use super::remedy::{self, describe};
use super::scene::Scene;
use super::{Cause, Cure};
use crate::base::suggest::closest;
use crate::base::{Text, Value};
use crate::object::{Event, Kind, Object, Service, StatefulSet, Workload, configuration};
use crate::trace::Health;

/// So that many broken Services in a large namespace take linear time.
const MOST_COMPARED: usize = 200;
const WORKLOADS: [Kind; 6] = [
    Kind::JOB,
    Kind::DEPLOYMENT,
    Kind::STATEFUL_SET,
    Kind::DAEMON_SET,
    Kind::REPLICA_SET,
    Kind::REPLICATION_CONTROLLER,
];

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let service = &Service::of(object).filter(|service| !service.is_stand_in())?;
    let finding = endpoints(scene, service);
    if !awaits_balancer(service) || !scene.is_as_loaded(service) {
        return finding;
    }
    // What it waits for is told by itself, and would hide this.
    let finding = finding
        .filter(|finding| !finding.waits())
        .unwrap_or_default();
    let warning = scene.warning(service, None);
    let is_stuck =
        finding.is_stuck || warning.is_some() || scene.has_lasted(service, service.created());
    let finding = finding
        .then(service, Cause::NoAddress)
        .quoting(warning.map_or("", Event::message));
    Some(finding.stuck_if(is_stuck).cured(describe(service)))
}

/// Without Pods there is nothing to hold a selector against, and no load balancer is simulated.
pub fn can_judge(scene: Scene<'_>, service: &Service) -> bool {
    let has_pods = [Health::Fine, Health::Unready]
        .iter()
        .any(|health| scene.beside(service, Kind::POD, *health).next().is_some());
    service.selects_pods() && has_pods && (!awaits_balancer(service) || scene.is_as_loaded(service))
}

fn awaits_balancer(service: &Service) -> bool {
    service.service_type() == "LoadBalancer" && service.balancer_addresses().is_empty()
}

fn has_endpoints(scene: Scene<'_>, service: &Service) -> bool {
    scene
        .dependents(service, Kind::ENDPOINT_SLICE)
        .any(|(slice, _)| {
            slice["ports"].items().len() >= service.ports().len()
                && slice["endpoints"]
                    .items()
                    .iter()
                    .any(|it| it.at("conditions.ready").is_true())
        })
}

fn endpoints<'a>(scene: Scene<'a>, service: &Service) -> Option<Finding<'a>> {
    if !service.selects_pods() || has_endpoints(scene, service) {
        return None;
    }
    let selector = service.selector();
    let [ready, unready, stopping] = [Health::Fine, Health::Unready, Health::Terminating]
        .map(|health| scene.selected_by(service, &selector, health));
    let waits = || Finding::of(service, Cause::NoEndpoints);
    if !ready.is_empty() {
        return port_name(scene, service, &ready);
    } else if !unready.is_empty() || !stopping.is_empty() {
        return (!service.publishes_not_ready()).then(|| waits().after(unready).after(stopping));
    }
    let mut workloads = WORKLOADS
        .iter()
        .flat_map(|kind| scene.beside(service, *kind, Health::Fine));
    match workloads.find(|workload| would_serve(workload, service)) {
        Some(workload) => {
            let wants_none = workload.kind.is_scalable()
                && Workload::of(workload).is_some_and(|it| it.replicas() == 0);
            Some(waits().after([workload]).stuck_if(wants_none))
        }
        // Its workload may be further down in the same manifest.
        None if scene
            .after_step()
            .is_some_and(|later| has_endpoints(later, service)) =>
        {
            None
        }
        None => selects_nothing(scene, service),
    }
}

/// Whether the Service would select a Pod that the workload has yet to make.
fn would_serve(workload: &Object, service: &Service) -> bool {
    let labels = Workload::of(workload)
        .map(|it| it.template_labels().clone())
        .unwrap_or_default();
    service
        .selected_labels()
        .entries()
        .iter()
        .all(|(key, value)| {
            let ordinal = |set: &StatefulSet| match &**key {
                StatefulSet::NAME_LABEL => set.ordinal_in(value.str()),
                StatefulSet::INDEX_LABEL => value.str().parse().ok(),
                _ => None,
            };
            labels[&**key] == *value
                || StatefulSet::of(workload)
                    .is_some_and(|set| ordinal(&set).is_some_and(|it| set.ordinals().contains(&it)))
        })
}

fn port_name<'a>(scene: Scene<'a>, service: &Service, pods: &[&'a Object]) -> Option<Finding<'a>> {
    let names_in = |pod: &'a Object| {
        configuration::containers_in(pod.spec())
            .flat_map(|container| container["ports"].items())
            .filter_map(|port| port["name"].as_str())
    };
    let is_unknown = |name: &&str| {
        !pods
            .iter()
            .any(|pod| names_in(pod).any(|known| known == *name))
    };
    let mut targets = service.ports().iter().enumerate();
    let (position, name) = targets.find_map(|(position, port)| {
        Some((position, port["targetPort"].as_str().filter(is_unknown)?))
    })?;
    let declared: Vec<&str> = names_in(pods[0]).collect();
    let meant = closest(name, declared.iter().copied())
        .or(declared.first().copied().filter(|_| declared.len() == 1));
    let pointer = format!("/spec/ports/{position}/targetPort");
    let mend = meant
        .map(|meant| Cure::MendTargetPort.by(remedy::replace(service, &pointer, meant.into())));
    let is_loaded = scene.is_as_loaded(service);
    let finding = Finding::of(
        service,
        Cause::UnknownPortName {
            name: name.into(),
            declared: declared.join(", ").into(),
        },
    );
    Some(
        finding
            .stuck()
            .cured_by((is_loaded || mend.is_none()).then(|| describe(service)))
            .cured_by(mend),
    )
}

/// A Pod's own label for each of the selector's, or for a slip of it, and how close they come in all.
fn counterparts(selector: &Value, pod: &Object) -> (usize, Value) {
    let labels = pod.labels();
    let (mut likeness, mut found) = (0, Value::empty_map());
    for (key, wanted) in selector.entries() {
        let own_keys = labels.entries().iter().map(|(key, _)| &**key);
        let with_the_value = || {
            labels
                .entries()
                .iter()
                .find(|(_, value)| value == wanted)
                .map(|(key, _)| &**key)
        };
        let Some(key) = labels
            .get(key)
            .map(|_| &**key)
            .or_else(with_the_value)
            .or_else(|| closest(key, own_keys))
        else {
            continue;
        };
        let is_slip = closest(wanted.str(), [labels[key].str()]).is_some();
        likeness += if labels[key] == *wanted {
            4
        } else if is_slip {
            3
        } else {
            1
        };
        found.set(key, &labels[key]);
    }
    (likeness, found)
}

fn spelled(labels: &Value) -> Text {
    let pairs: Vec<String> = labels
        .entries()
        .iter()
        .map(|(key, value)| format!("{key}={}", value.str()))
        .collect();
    pairs.join(",").into()
}

/// None in a namespace without Pods.
fn selects_nothing<'a>(scene: Scene<'a>, service: &Service) -> Option<Finding<'a>> {
    let wanted = service.selected_labels();
    let mut last_owner = None;
    let pods = [Health::Fine, Health::Unready]
        .into_iter()
        .flat_map(|health| scene.beside(service, Kind::POD, health));
    let one_of_each = pods.filter(|pod| {
        let owner = pod.controller().map(|owner| owner.uid());
        std::mem::replace(&mut last_owner, owner.clone()) != owner || owner.is_none()
    });
    let compared = one_of_each
        .take(MOST_COMPARED)
        .map(|pod| (counterparts(wanted, pod), pod));
    let ((likeness, labels), pod) = compared.max_by_key(|((likeness, _), _)| *likeness)?;
    let finding = Finding::of(
        service,
        Cause::SelectsNothing {
            selector: spelled(wanted),
        },
    )
    .stuck();
    if likeness == 0 {
        return Some(finding.cured(describe(service)));
    }
    let finding = finding.then(
        pod,
        Cause::NearestLabels {
            labels: spelled(&labels),
        },
    );
    if likeness < 3 {
        return Some(finding.cured(describe(service)));
    }
    Some(finding.cured(Cure::MendSelector.by(remedy::replace(service, "/spec/selector", labels))))
}
