//! How many Pods serve through the window. They are counted by the EndpointSlice controller's rule, and not read from its
//! slices, which a snapshot seldom holds.

use super::window::Window;
use crate::base::{Sort, Table, Text, Value};
use crate::object::{Kind, Object, Pod, Service, configuration};
use crate::played::overview::Level;
use crate::trace::{ChangeId, ChangeKind};

/// A level, with the change that led to it.
#[derive(Clone, Copy)]
pub struct Step {
    pub level: Level,
    pub cause: ChangeId,
}

pub fn is_ready(pod: &Object) -> bool {
    !pod.is_terminating() && Pod::of(pod).is_some_and(|pod| pod.is_ready())
}

pub fn selects(service: &Object, pod: &Object) -> bool {
    Service::of(service).is_some_and(|service| {
        let mut wanted = service.selected_labels().entries().iter();
        service.selects_pods() && wanted.all(|(key, value)| pod.labels()[&**key] == *value)
    })
}

pub fn ports_of(service: &Object) -> &[Value] {
    service.spec()["ports"].items()
}

pub fn container_ports(pod_spec: &Value) -> impl Iterator<Item = &Value> {
    configuration::containers_in(pod_spec).flat_map(|container| container["ports"].items())
}

/// A number always leads somewhere, and a name only if the Pod has it.
pub fn leads_to(port: &Value, pod: &Object) -> bool {
    port["targetPort"]
        .as_str()
        .is_none_or(|name| container_ports(pod.spec()).any(|it| it["name"].str() == name))
}

/// On the port with this number, or else on any.
pub fn serves(service: &Object, pod: &Object, number: Option<i64>) -> bool {
    let ports = ports_of(service);
    let mut meant = ports
        .iter()
        .filter(|port| number.is_none_or(|number| port["port"].int() == number));
    is_ready(pod)
        && selects(service, pod)
        && (ports.is_empty() || meant.any(|port| leads_to(port, pod)))
}

/// `counts` is given the Service's version of that moment, if there is one, and a Pod's.
pub fn tally(
    window: &Window<'_>,
    pods: &[&Object],
    service_versions: &[ChangeId],
    counts: &dyn Fn(Option<&Object>, &Object) -> bool,
) -> Vec<Step> {
    let mut events: Vec<(ChangeId, Option<usize>)> =
        service_versions.iter().map(|id| (*id, None)).collect();
    for (position, pod) in pods.iter().enumerate() {
        events.extend(window.versions(pod).iter().map(|id| (*id, Some(position))));
    }
    events.order();
    let mut service = None;
    let mut states: Vec<(Option<&Object>, bool)> = vec![(None, false); pods.len()];
    let mut steps = vec![Step {
        level: Level::default(),
        cause: 0,
    }];
    let mut level = Level::default();
    for (id, position) in events {
        let change = &window.trace.changes[id];
        let version = (change.kind != ChangeKind::Deleted).then_some(&change.object);
        match position {
            Some(position) => states[position].0 = version,
            None => service = version,
        }
        for position in position.map_or(0..pods.len(), |position| position..position + 1) {
            let (version, counted) = &mut states[position];
            let counts_now = version.is_some_and(|pod| counts(service, pod));
            if counts_now != std::mem::replace(counted, counts_now) {
                let count = if window.is_old(pods[position]) {
                    &mut level.old
                } else {
                    &mut level.new
                };
                *count = if counts_now { *count + 1 } else { *count - 1 };
            }
        }
        let last = steps[steps.len() - 1].level;
        if id < window.earlier {
            steps[0].level = level;
        } else if (level.old, level.new) != (last.old, last.new) {
            steps.push(Step {
                level: Level {
                    at: window.millis_at(change),
                    ..level
                },
                cause: id,
            });
        }
    }
    steps
}

/// Few enough to draw. The lowest of each stretch stays, so no dip is lost.
pub fn levels_of(steps: &[Step]) -> Vec<Level> {
    const MOST_STRETCHES: usize = 40;
    let mut levels = vec![steps[0].level];
    for stretch in steps[1..].chunks(steps.len().div_ceil(MOST_STRETCHES)) {
        levels.extend(
            stretch
                .iter()
                .map(|step| step.level)
                .min_by_key(Level::total),
        );
        levels.extend(stretch.last().map(|step| step.level));
    }
    levels.dedup();
    levels
}

/// The Pods by each of their labels, so that a Service looks at few of them.
pub struct PodsByLabel<'a>(Table<[Text; 3], Vec<&'a Object>>);

impl<'a> PodsByLabel<'a> {
    pub fn of(window: &Window<'a>) -> Self {
        let mut index: Table<[Text; 3], Vec<&Object>> = Table::default();
        for &pod in window
            .objects
            .iter()
            .filter(|object| object.kind == Kind::POD)
        {
            let first = &window.trace.changes[window.versions(pod)[0]].object;
            let added = pod
                .labels()
                .entries()
                .iter()
                .filter(|(key, value)| first.labels()[&**key] != *value);
            for (key, value) in first.labels().entries().iter().chain(added) {
                index
                    .entry([pod.key().namespace, key.clone(), value.text()])
                    .or_default()
                    .push(pod);
            }
        }
        Self(index)
    }

    /// Those that any version of a Service may select.
    pub fn near(&self, versions: impl Iterator<Item = &'a Object>) -> Vec<&'a Object> {
        let mut pods = Table::default();
        for service in versions {
            let with_label = |(key, value): &(Text, Value)| {
                self.0
                    .get(&[service.key().namespace, key.clone(), value.text()])
                    .map_or(&[][..], Vec::as_slice)
            };
            let fewest = service.spec()["selector"]
                .entries()
                .iter()
                .map(with_label)
                .min_by_key(|pods| pods.len());
            pods.extend(
                fewest
                    .unwrap_or_default()
                    .iter()
                    .map(|pod| (pod.uid(), *pod)),
            );
        }
        pods.into_values().collect()
    }
}
