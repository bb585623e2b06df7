//! What a real cluster did when one set of manifests was applied over another.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::json::{is_set, items, text};
use crate::object::Object;
use crate::rollout;
use crate::run::{Change, Run, Step, Write};
use crate::store::Store;

/// The `real.json` of an upgrade. `docs/testing.md` defines each field.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Upgrade {
    pub kubernetes: String,
    pub refused: Vec<String>,
    pub pruned: Vec<String>,
    pub removed_volumes: usize,
    pub services: BTreeMap<String, Service>,
    pub workloads: BTreeMap<String, Workload>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Service {
    pub before: usize,
    pub fewest: usize,
    pub after: usize,
    pub gap_seconds: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Workload {
    pub replaced: usize,
    pub done: bool,
    pub seconds: Option<f64>,
}

impl Upgrade {
    /// From a real run whose last step is the upgrade. `applied` names each object of that step, as `Kind/name`.
    pub fn of(kubernetes: &str, applied: &[String], run_json: &str) -> Result<Self, Error> {
        let run = Run::read(run_json).map_err(Error::Run)?;
        let Some((upgrade, earlier)) = run.steps.split_last() else {
            return Err(Error::Run(serde::de::Error::custom("it has no steps")));
        };
        let mut before = Store::default();
        for write in earlier.iter().flat_map(|step| &step.writes) {
            before.apply(write);
        }
        let mut after = before.clone();
        for write in &upgrade.writes {
            after.apply(write);
        }

        let mut services = BTreeMap::new();
        let mut workloads = BTreeMap::new();
        for object in after.objects() {
            if object.kind() == "Service" {
                let service = Service::of(object, &before, &upgrade.writes);
                services.insert(object.name().to_owned(), service);
            } else if let Some(done) = rollout::is_done(object) {
                let workload = Workload {
                    replaced: replaced_pods(object, &before, &after),
                    done,
                    seconds: done.then(|| seconds_to_roll_out(object, &upgrade.writes)),
                };
                workloads.insert(label(object), workload);
            }
        }

        // kubectl words its refusals in several ways, but it acknowledges everything else in one.
        let mut refused = applied.to_vec();
        refused.retain(|label| verb_for(label, upgrade).is_none());
        let mut pruned: Vec<_> = before.objects().map(label).collect();
        pruned.retain(|label| verb_for(label, upgrade) == Some("pruned"));
        pruned.sort();
        let removes_volume = |write: &&Write| {
            write.change == Change::Deleted && write.object.kind() == "PersistentVolume"
        };
        Ok(Self {
            kubernetes: kubernetes.to_owned(),
            refused,
            pruned,
            removed_volumes: upgrade.writes.iter().filter(removes_volume).count(),
            services,
            workloads,
        })
    }
}

impl Service {
    fn of<'a>(service: &Object, before: &Store<'a>, writes: &'a [Write]) -> Self {
        let mut store = before.clone();
        let first = ready_endpoints(service, &store);
        let (mut ready, mut fewest) = (first, first);
        let mut gap_began = None;
        let mut gaps = 0.0;
        for write in writes {
            store.apply(write);
            let now = ready_endpoints(service, &store);
            if now == 0 && ready > 0 {
                gap_began = Some(write.at);
            }
            if now > 0
                && let Some(began) = gap_began.take()
            {
                gaps += write.at - began;
            }
            ready = now;
            fewest = fewest.min(now);
        }
        Self {
            before: first,
            fewest,
            after: ready,
            gap_seconds: (ready > 0).then_some(to_tenths(gaps)),
        }
    }
}

fn ready_endpoints(service: &Object, store: &Store) -> usize {
    let needs_port = is_set(&service["spec"]["ports"]);
    // An endpoint that moves between slices is in both for a moment.
    let mut addresses = BTreeSet::new();
    for slice in store.objects() {
        if slice.kind() != "EndpointSlice"
            || slice.controller()["uid"] != service.uid()
            || (needs_port && !is_set(&slice["ports"]))
        {
            continue;
        }
        for endpoint in items(&slice["endpoints"]) {
            if endpoint["conditions"]["ready"] == true {
                addresses.insert(text(&endpoint["addresses"][0]));
            }
        }
    }
    addresses.len()
}

fn replaced_pods(workload: &Object, before: &Store, after: &Store) -> usize {
    before
        .objects()
        .filter(|object| object.kind() == "Pod")
        .filter(|pod| before.workload_of(pod).map(Object::uid) == Some(workload.uid()))
        .filter(|pod| after.live(pod.uid()).is_none_or(Object::is_terminating))
        .count()
}

/// For a workload that is done at the end.
fn seconds_to_roll_out(workload: &Object, writes: &[Write]) -> f64 {
    let since_apply: Vec<_> = writes
        .iter()
        .filter(|write| write.object.uid() == workload.uid())
        .skip_while(|write| write.actor != "kubectl")
        .collect();
    let done_for_good = since_apply
        .iter()
        .rev()
        .take_while(|write| rollout::is_done(&write.object) == Some(true))
        .last();
    match (since_apply.first(), done_for_good) {
        (Some(apply), Some(done)) => to_tenths(done.at - apply.at),
        _ => 0.0,
    }
}

fn label(object: &Object) -> String {
    format!("{}/{}", object.kind(), object.name())
}

/// For `Deployment/web`, the last word of `deployment.apps/web configured`.
fn verb_for<'a>(label: &str, step: &'a Step) -> Option<&'a str> {
    step.stdout.lines().find_map(|line| {
        let (object, verb) = line.split_once(' ')?;
        let (resource, name) = object.split_once('/')?;
        let kind = resource.split('.').next()?;
        let is_named = label.eq_ignore_ascii_case(&format!("{kind}/{name}"));
        is_named.then_some(verb)
    })
}

fn to_tenths(seconds: f64) -> f64 {
    (seconds * 10.0).round() / 10.0
}
