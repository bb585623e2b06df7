//! The scheduler: rules out nodes, scores the rest, and binds the Pod to the best.

mod filters;
mod nodes;
mod scores;
mod storage;
mod topology;

use filters::{Candidate, Rejection};
use nodes::Nodes;

use crate::apiserver::{ApiResult, Patch};
use crate::base::time::seconds;
use crate::base::{Sort, SortedMap, SortedSet, Text, Time, map};
use crate::object::{Claim, Key, Kind, Lookup, Object, Pod, condition};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, Gap, Part, Why};

#[derive(Default)]
pub struct Scheduler {
    nodes: Nodes,
    /// Pods that fitted nowhere, until the cluster changes.
    parked: SortedMap<Key, Obstacle>,
    /// Those of them that another Pod's arrival can help.
    awaiting_company: SortedSet<Key>,
    /// Pods that have a node and wait for their volumes, which are first looked at again at that time.
    reserved: SortedMap<Key, (Text, Time)>,
}

/// A change to claims or volumes wakes only the Pods that storage kept from some node.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Storage,
    Other,
}

fn is_ours(pod: &Pod) -> bool {
    let is_gated = !pod.spec()["schedulingGates"].is_empty();
    pod.node().is_empty()
        && pod.is_active()
        && !is_gated
        && pod.spec()["schedulerName"].str() == "default-scheduler"
}

impl Controller for Scheduler {
    fn actor(&self) -> Actor {
        Actor::Scheduler
    }

    fn takes_stock(&self) -> bool {
        true
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::POD => self.observe_pod(seen, &Pod::from(object)),
            Kind::NODE => {
                self.nodes.update(object, seen.is_removal());
                if seen.touches(Object::spec)
                    || seen.touches(Object::labels)
                    || seen.touches(|node| &node.status()["allocatable"])
                {
                    self.unpark(seen, |_| true);
                }
            }
            Kind::CLAIM => {
                let users = seen
                    .cache
                    .lookup(&Lookup::PodsUsingClaim(object.key()))
                    .map(Object::key);
                seen.queue_all(users.filter(|pod| match self.parked.get(pod) {
                    Some(Obstacle::Storage) => self.parked.remove(pod).is_some(),
                    _ => self.reserved.contains_key(pod),
                }));
            }
            Kind::VOLUME | Kind::STORAGE_CLASS => {
                self.unpark(seen, |obstacle| obstacle == Obstacle::Storage)
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx.cache.get(key).map(Pod::from).filter(is_ours) else {
            return Ok(());
        };
        if self.reserved.contains_key(key) {
            return self.bind_once_volumes_are(cx, &pod);
        } else if self.nodes.holds(key) {
            return Ok(());
        }
        let candidate = match Candidate::new(cx.cache, &self.nodes, &pod) {
            Ok(candidate) => candidate,
            Err(reason) => {
                return self.park(cx, &pod, Obstacle::Storage, reason, "not found".into());
            }
        };
        let (mut fitting, mut rejections) =
            (Vec::with_capacity(self.nodes.count() as usize), Vec::new());
        for node in self.nodes.iter() {
            match candidate.rejection(node) {
                None => fitting.push(node),
                Some(rejection) => rejections.push(rejection),
            }
        }
        let Some(node) = scores::best(&candidate, &fitting, cx.random()) else {
            return self.explain(cx, &pod, &rejections);
        };
        let (name, plan) = (
            node.name(),
            candidate.storage.plan(node).unwrap_or_default(),
        );
        if plan.is_empty() {
            cx.decide(Why::NodeChosen {
                node: name.clone(),
                fitting: fitting.len() as i64,
                nodes: self.nodes.count(),
            });
            return self.bind(cx, &pod, &name);
        }
        cx.decide(Why::VolumesFirst { node: name.clone() });
        plan.iter()
            .try_for_each(|object| cx.update(object).map(drop))?;
        self.nodes.place(&pod, &name);
        self.reserved
            .insert(key.clone(), (name, cx.now + seconds(1)));
        Ok(())
    }
}

impl Scheduler {
    fn observe_pod(&mut self, seen: &mut Seen<'_>, pod: &Pod) {
        let key = pod.key();
        if seen.is_removal() || pod.is_finished() {
            self.parked.remove(&key);
            self.awaiting_company.remove(&key);
            self.reserved.remove(&key);
            if self.nodes.release(&key) {
                self.unpark(seen, |_| true);
            }
        } else if seen.touches(Object::spec)
            || seen.touches(Object::labels)
            || seen.touches(|pod| &pod.meta()["deletionTimestamp"])
        {
            if !pod.node().is_empty() {
                self.nodes.place(pod, pod.node());
                let company = std::mem::take(&mut self.awaiting_company);
                seen.queue_all(
                    company
                        .into_iter()
                        .filter(|key| self.parked.remove(key).is_some()),
                );
            } else if is_ours(pod) {
                // One that a snapshot found without a node is tried again when a real scheduler would.
                if seen.old.is_none() && pod.is_unschedulable() {
                    let obstacle = if pod.claims().next().is_some() {
                        Obstacle::Storage
                    } else {
                        Obstacle::Other
                    };
                    self.parked.insert(key.clone(), obstacle);
                }
                seen.queue(key);
            }
        }
    }

    fn unpark(&mut self, seen: &mut Seen<'_>, may_be_gone: fn(Obstacle) -> bool) {
        self.parked.retain(|key, obstacle| {
            let is_due = may_be_gone(*obstacle);
            seen.queue_all(is_due.then(|| key.clone()));
            !is_due
        });
    }

    fn bind(&mut self, cx: &mut Context<'_>, pod: &Pod, node: &str) -> ApiResult<()> {
        self.nodes.release(&pod.key());
        cx.api().bind(pod, node)?;
        self.nodes.place(pod, node);
        cx.report(
            pod,
            "Scheduled",
            format!(
                "Successfully assigned {}/{} to {node}",
                pod.namespace(),
                pod.name()
            ),
        );
        Ok(())
    }

    fn bind_once_volumes_are(&mut self, cx: &mut Context<'_>, pod: &Pod) -> ApiResult<()> {
        let Some((node, first_look)) = self.reserved.get(&pod.key()).cloned() else {
            return Ok(());
        };
        if cx.now < first_look {
            cx.again_at(first_look);
        } else if pod.claims().all(|key| {
            cx.cache
                .get(&key)
                .is_some_and(|claim| Claim::from(claim).is_bound())
        }) {
            self.reserved.remove(&pod.key());
            return self.bind(cx, pod, &node);
        }
        Ok(())
    }

    fn explain(
        &mut self,
        cx: &mut Context<'_>,
        pod: &Pod,
        rejections: &[Rejection],
    ) -> ApiResult<()> {
        cx.inspected(rejections.len());
        let priority = pod.spec()["priority"].int();
        let may_preempt = pod.spec()["preemptionPolicy"].str() != "Never"
            && rejections.iter().any(|it| it.eviction_helps);
        if may_preempt
            && self
                .nodes
                .lowest_priority()
                .is_some_and(|lowest| lowest < priority)
        {
            cx.admit(Gap::Preemption);
        }
        let preemption = tally(
            rejections
                .iter()
                .map(|rejection| match rejection.eviction_helps {
                    true => "No preemption victims found for incoming pod",
                    false => "Preemption is not helpful for scheduling",
                }),
        );
        let reasons = tally(
            rejections
                .iter()
                .flat_map(|rejection| &rejection.reasons)
                .map(|reason| &**reason),
        );
        let afterword = format!(
            "no new claims to deallocate, preemption: 0/{} nodes are available: {preemption}.",
            rejections.len()
        );
        let obstacle = if rejections.iter().any(|it| it.is_about_storage) {
            Obstacle::Storage
        } else {
            Obstacle::Other
        };
        self.park(cx, pod, obstacle, reasons, afterword)
    }

    fn park(
        &mut self,
        cx: &mut Context<'_>,
        pod: &Pod,
        obstacle: Obstacle,
        reasons: String,
        afterword: String,
    ) -> ApiResult<()> {
        self.parked.insert(pod.key(), obstacle);
        self.awaiting_company
            .extend(topology::minds_other_pods(pod).then(|| pod.key()));
        let nodes = self.nodes.count();
        let message = match nodes {
            0 => "no nodes available to schedule pods".into(),
            _ => format!("0/{nodes} nodes are available: {reasons}. {afterword}"),
        };
        cx.decide(Why::NoNodeFits {
            nodes,
            reasons: reasons.into(),
        });
        let mut status = pod.status().clone();
        condition::set(
            &mut status,
            condition::new("PodScheduled", "False", "Unschedulable", &message, cx.now),
        );
        if status != *pod.status() {
            let patch = Patch::Strategic(
                map! { "status" => map! { "conditions" => &status["conditions"] } },
            );
            Context::unless_gone(cx.api().patch(&pod.key(), &patch, Part::Status))?;
            cx.warn(pod, "FailedScheduling", message);
        }
        Ok(())
    }
}

/// `1 Insufficient memory, 2 Insufficient cpu`: sorted as text, counts included.
fn tally<'a>(reasons: impl Iterator<Item = &'a str>) -> String {
    let mut counts = SortedMap::new();
    reasons.for_each(|reason| *counts.entry(reason).or_insert(0_i64) += 1);
    let mut counted: Vec<String> = counts
        .iter()
        .map(|(reason, count)| format!("{count} {reason}"))
        .collect();
    counted.order();
    counted.join(", ")
}
