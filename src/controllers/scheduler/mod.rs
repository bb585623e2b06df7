//! The scheduler: rules out nodes, scores the rest, and binds the Pod to the best.

mod disks;
mod filters;
mod nodes;
mod pod_rules;
mod preemption;
mod scores;
mod storage;
mod topology;

use std::cmp::Reverse;

use filters::{Candidate, Rejection};
use nodes::{NodeInfo, Nodes};

use crate::apiserver::{ApiResult, Patch};
use crate::base::time::seconds;
use crate::base::{Sort, SortedMap, SortedSet, Text, Time, map};
use crate::object::{Claim, Key, Kind, Lookup, Node, Object, Pod, condition};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Subresource, Why};

#[derive(Default)]
pub struct Scheduler {
    nodes: Nodes,
    /// Pods that fitted nowhere, until the cluster changes.
    parked: SortedMap<Key, Obstacle>,
    /// Those of them that another Pod's arrival can help.
    awaiting_company: SortedSet<Key>,
    /// Pods that have a node and wait for their volumes, which are first looked at again at that time.
    reserved: SortedMap<Key, (Text, Time)>,
    /// Pods for which room is being made on a node. No less important one may take it.
    nominated: SortedMap<Key, (Pod, Text)>,
}

/// A change to claims or volumes wakes only the Pods that storage kept from some node.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Storage,
    Other,
}

fn is_ours(pod: &Pod) -> bool {
    let is_gated = !pod.scheduling_gates().is_empty();
    pod.node().is_empty()
        && pod.is_active()
        && !is_gated
        && pod.scheduler_name() == "default-scheduler"
}

impl Controller for Scheduler {
    fn actor(&self) -> Actor {
        Actor::Scheduler
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        if let Some(pod) = Pod::of(object) {
            self.observe_pod(event, &pod);
        } else if let Some(node) = Node::of(object) {
            self.observe_node(event, &node);
        }
        match object.kind {
            Kind::CLAIM => {
                let users = event
                    .cache
                    .lookup(&Lookup::PodsUsingClaim(object.key()))
                    .map(Object::key);
                event.queue_all(users.filter(|pod| match self.parked.get(pod) {
                    Some(Obstacle::Storage) => self.parked.remove(pod).is_some(),
                    _ => self.reserved.contains_key(pod),
                }));
            }
            Kind::VOLUME | Kind::STORAGE_CLASS => {
                self.unpark(event, |obstacle| obstacle == Obstacle::Storage)
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx.cache.get(key).and_then(Pod::of).filter(is_ours) else {
            return Ok(());
        };
        if self.reserved.contains_key(key) {
            return self.bind_once_volumes_are(cx, &pod);
        } else if self.nodes.holds(key) {
            return Ok(());
        }
        let is_ahead =
            |(other, _): &&(Pod, Text)| other.priority() >= pod.priority() && other.key() != *key;
        let ahead: Vec<(Pod, Text)> = self.nominated.values().filter(is_ahead).cloned().collect();
        for (other, node) in &ahead {
            self.nodes.place(other, node);
        }
        let outcome = self.schedule(cx, &pod);
        for (other, _) in &ahead {
            self.nodes.release(&other.key());
        }
        outcome
    }
}

impl Scheduler {
    fn schedule(&mut self, cx: &mut Context<'_>, pod: &Pod) -> ApiResult<()> {
        let candidate = match Candidate::new(cx.cache, &self.nodes, pod) {
            Ok(candidate) => candidate,
            Err(reason) => {
                return self.park(cx, pod, Obstacle::Storage, reason, "not found".into());
            }
        };
        let fits = |node: &NodeInfo<'_>| candidate.rejection(*node).is_none();
        let fitting: Vec<NodeInfo<'_>> = match (
            self.nodes.get(pod.nominated_node()).filter(fits),
            filters::named_nodes(pod),
        ) {
            (Some(nominated), _) => vec![nominated],
            (None, Some(names)) => names
                .into_iter()
                .filter_map(|name| self.nodes.get(name))
                .filter(fits)
                .collect(),
            (None, None) => self.nodes.iter().filter(fits).collect(),
        };
        let Some(node) = scores::best(&candidate, &fitting, cx.random()) else {
            let rejected = |node: NodeInfo<'_>| Some((node.name(), candidate.rejection(node)?));
            let rejections: Vec<_> = self.nodes.iter().filter_map(rejected).collect();
            return self.preempt_or_park(cx, pod, &rejections);
        };
        let (name, plan) = (
            node.name(),
            candidate.storage.plan(node).unwrap_or_default(),
        );
        let why = Why::NodeChosen {
            node: name.clone(),
            fitting: fitting.len() as i64,
            nodes: self.nodes.count(),
        };
        self.nominated.remove(&pod.key());
        if plan.is_empty() {
            cx.decide(why);
            return self.bind(cx, pod, &name);
        }
        cx.decide(Why::VolumesFirst { node: name.clone() });
        plan.iter()
            .try_for_each(|object| cx.update(object).map(drop))?;
        self.nodes.place(pod, &name);
        self.reserved.insert(pod.key(), (name, cx.now + seconds(1)));
        Ok(())
    }

    fn observe_node(&mut self, event: &mut WatchEvent<'_>, node: &Node) {
        self.nodes.update(node, event.is_removal());
        let allocatable = |object: &Object| Node::of(object).map(|node| node.allocatable().clone());
        if event.touches(Object::spec)
            || event.touches(Object::labels)
            || event.changes(allocatable)
        {
            self.unpark(event, |_| true);
        }
    }

    fn observe_pod(&mut self, event: &mut WatchEvent<'_>, pod: &Pod) {
        let key = pod.key();
        if event.is_removal() || pod.is_finished() {
            self.parked.remove(&key);
            self.awaiting_company.remove(&key);
            self.reserved.remove(&key);
            if self.nodes.release(&key) | self.nominated.remove(&key).is_some() {
                self.unpark(event, |_| true);
            }
        } else if event.touches(Object::spec)
            || event.touches(Object::labels)
            || event.changes(Object::deletion_deadline)
        {
            if !pod.node().is_empty() {
                self.nominated.remove(&key);
                self.nodes.place(pod, pod.node());
                let company = std::mem::take(&mut self.awaiting_company);
                event.queue_all(
                    company
                        .into_iter()
                        .filter(|key| self.parked.remove(key).is_some()),
                );
            } else if is_ours(pod) {
                // One that a snapshot found without a node is tried again when a real scheduler would.
                if event.old.is_none() && pod.is_unschedulable() {
                    let obstacle = if pod.claims().next().is_some() {
                        Obstacle::Storage
                    } else {
                        Obstacle::Other
                    };
                    self.parked.insert(key.clone(), obstacle);
                }
                event.queue(key);
            }
        }
    }

    fn unpark(&mut self, event: &mut WatchEvent<'_>, may_be_gone: fn(Obstacle) -> bool) {
        let mut due = Vec::new();
        self.parked.retain(|key, obstacle| {
            if may_be_gone(*obstacle) {
                due.push(key.clone());
            }
            !may_be_gone(*obstacle)
        });
        let priority = |key: &Key| {
            event
                .cache
                .get(key)
                .and_then(Pod::of)
                .map(|pod| pod.priority())
        };
        let mut ranked: Vec<_> = due
            .into_iter()
            .map(|key| (Reverse(priority(&key)), key))
            .collect();
        ranked.order();
        event.queue_all(ranked.into_iter().map(|(_, key)| key));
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
            cx.requeue_at(first_look);
        } else if pod.claims().all(|key| {
            cx.cache
                .get(&key)
                .is_some_and(|claim| Claim::of(claim).is_some_and(|claim| claim.is_bound()))
        }) {
            self.reserved.remove(&pod.key());
            return self.bind(cx, pod, &node);
        }
        Ok(())
    }

    fn preempt_or_park(
        &mut self,
        cx: &mut Context<'_>,
        pod: &Pod,
        rejections: &[(Text, Rejection)],
    ) -> ApiResult<()> {
        cx.inspected(rejections.len());
        let all = || rejections.iter().map(|(_, rejection)| rejection);
        let mut afterword = "no new claims to deallocate".to_owned();
        if let Some(ineligibility) = preemption::ineligibility(&self.nodes, pod) {
            afterword += &format!(", preemption: {ineligibility}");
        } else {
            let hopeful = rejections
                .iter()
                .filter(|(_, rejection)| rejection.eviction_helps);
            let hopeful: Vec<Text> = hopeful.map(|(node, _)| node.clone()).collect();
            self.nominated.remove(&pod.key());
            if let Some(plan) = preemption::best_plan(cx.cache, &mut self.nodes, pod, &hopeful) {
                preemption::carry_out(cx, pod, &plan)?;
                self.nominated.insert(pod.key(), (pod.clone(), plan.node));
                afterword.clear();
            } else {
                let outlooks = tally(all().map(|rejection| match rejection.eviction_helps {
                    true => "No preemption victims found for incoming pod",
                    false => "Preemption is not helpful for scheduling",
                }));
                afterword += &format!(
                    ", preemption: 0/{} nodes are available: {outlooks}.",
                    rejections.len()
                );
            }
        }
        let obstacle = if all().any(|it| it.is_about_storage) {
            Obstacle::Storage
        } else {
            Obstacle::Other
        };
        self.park(
            cx,
            pod,
            obstacle,
            tally(all().flat_map(Rejection::reasons)),
            afterword,
        )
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
            _ => format!("0/{nodes} nodes are available: {reasons}. {afterword}")
                .trim_end()
                .to_owned(),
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
        status.set(
            "nominatedNodeName",
            self.nominated.get(&pod.key()).map(|(_, node)| node),
        );
        if status != *pod.status() {
            let mut changes = map! { "conditions" => &status["conditions"] };
            changes["nominatedNodeName"] = status["nominatedNodeName"].clone();
            let patch = Patch::Strategic(map! { "status" => changes });
            Context::unless_gone(cx.api().patch(&pod.key(), &patch, Subresource::Status))?;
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
