//! The kubelets: they start and stop the Pods that are bound to their nodes, and report on them.

mod admission;
mod container;
mod image_name;
mod mounts;
mod node;
mod outlook;
mod probe;
mod pulls;
mod simple;
mod start;
mod status;
mod stop;
mod worker;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

pub use mounts::held_elsewhere;
pub use pulls::ImageStore;
use simple::Sandbox;
pub use worker::Worker;

use super::{KubeletMode, Machines};
use crate::apiserver::{ApiResult, DeleteOptions};
use crate::base::time::millis;
use crate::base::{Table, Time};
use crate::object::{Key, Kind, Lookup, Object, Pod, Uid};
use crate::runtime::{Context, Controller, Report, WatchEvent};
use crate::trace::{Actor, ChangeKind, KubeletWhy, Why};

const REACTION: Duration = millis(10);
/// Real Pods do not start or stop in the same instant, and controllers see them one by one.
const STAGGER: Duration = millis(8);
const MOST_STAGGERED: u32 = 8;
/// What it takes to start a container, or to tear down a Pod in which nothing runs.
const STAGE: Duration = millis(500);
/// Between reporting that a Pod has stopped and deleting it.
const CLEAN_UP: Duration = millis(4);

pub struct Kubelet {
    machines: Rc<RefCell<Machines>>,
    /// The Pods that are not played container by container.
    sandboxes: Table<Uid, Sandbox>,
    /// When it last heard of a Pod, and of how many it had heard just before.
    burst: (Time, u32),
}

/// One Pod's turn with its kubelet.
struct Turn<'a, 'b> {
    cx: &'a mut Context<'b>,
    pod: &'a Pod,
    machines: &'a mut Machines,
    now: Time,
}

impl Turn<'_, '_> {
    fn decide(&mut self, why: KubeletWhy) {
        self.cx.decide(Why::Kubelet(why));
    }

    /// An Event about one container. False if it was one too many, and was dropped.
    fn tell(
        &mut self,
        container: &container::Container,
        level: &'static str,
        reason: &str,
        text: String,
    ) -> bool {
        self.cx.record_event(Report {
            field_path: Some(container.field_path()),
            ..Report::new(self.pod, level, reason, text)
        })
    }
}

impl Controller for Kubelet {
    fn actor(&self) -> Actor {
        Actor::Kubelet
    }

    fn is_one_process(&self) -> bool {
        false
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        match object.kind {
            Kind::POD => self.observe_pod(event),
            Kind::NODE if event.change == ChangeKind::Added => {
                let pods = event
                    .cache
                    .lookup(&Lookup::PodsOnNode(object.name().into()));
                event.queue_all(pods.map(Object::key));
            }
            Kind::CONFIG_MAP | Kind::SECRET if event.is_removal() => {
                self.machines
                    .borrow_mut()
                    .unseen_configuration
                    .remove(&object.key());
            }
            Kind::CONFIG_MAP | Kind::SECRET => {
                let waiting = self
                    .machines
                    .borrow_mut()
                    .found_pods_waiting_for
                    .remove(&object.key());
                for pod in waiting.unwrap_or_default() {
                    self.machines.borrow_mut().found_pods.remove(&pod.uid());
                    event.queue_after(pod.key(), REACTION);
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(object) = cx.cache.get(key) else {
            return Ok(());
        };
        if object.kind == Kind::NODE {
            return node::report_return(cx, object);
        }
        let Some(pod) = &Pod::of(object) else {
            return Ok(());
        };
        let machines = &mut *self.machines.borrow_mut();
        let node = Key::new(Kind::NODE, "", pod.node());
        if machines.stopped_nodes.contains_key(pod.node()) || cx.cache.get(&node).is_none() {
            return Ok(());
        }
        let (uid, now) = (pod.uid(), cx.now);
        let found = machines.found_pods.get(&uid);
        let is_as_found = found.is_some_and(|found| found.images().eq(pod.images()));
        if machines.kubelet == KubeletMode::Simple
            || is_as_found && !machines.workers.contains_key(&uid)
        {
            let sandbox = self
                .sandboxes
                .entry(uid)
                .or_insert_with(|| Sandbox::new(now, found));
            return sandbox.advance(cx, pod, machines);
        }
        let worker = machines.workers.swap_remove(&uid);
        let mut turn = Turn {
            cx,
            pod,
            machines,
            now,
        };
        let mut worker = match worker {
            Some(worker) => worker,
            None => Box::new(Worker::admit(&mut turn)?),
        };
        let outcome = worker.advance(&mut turn);
        machines.workers.insert(uid, worker);
        outcome
    }
}

impl Kubelet {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            sandboxes: Table::default(),
            burst: (Time::default(), 0),
        }
    }

    fn observe_pod(&mut self, event: &mut WatchEvent<'_>) {
        let Some(pod) = Pod::of(event.object).filter(|pod| !pod.node().is_empty()) else {
            return;
        };
        let machines = &mut *self.machines.borrow_mut();
        if event.is_removal() || pod.is_finished() {
            mounts::wake_those_waiting(event, machines, &pod);
        }
        if event.is_removal() {
            self.sandboxes.swap_remove(&pod.uid());
            machines.workers.swap_remove(&pod.uid());
        } else if has_new_orders(event, &pod) {
            let (last, count) = self.burst;
            // A burst lasts until its last Pod's turn, so that a later order does not overtake it.
            let is_in_burst = event.now.since(last) < STAGGER * (count + 1);
            let place = if is_in_burst {
                (count + 1) % MOST_STAGGERED
            } else {
                0
            };
            self.burst = (event.now, place);
            machines.ask_for_sync(&pod.uid());
            event.queue_after(pod.key(), REACTION + STAGGER * place);
        }
    }
}

fn has_new_orders(event: &WatchEvent<'_>, pod: &Pod) -> bool {
    let Some(old) = event.old.and_then(Pod::of) else {
        return true;
    };
    let is_own_deletion = old.is_terminating() && old.is_finished();
    !is_own_deletion
        && (event.touches(Object::spec)
            || event.changes(Object::deletion_grace_seconds)
            || !old.closed_gates().eq(pod.closed_gates()))
}

fn remove(cx: &mut Context<'_>, pod: &Pod) -> ApiResult<()> {
    if pod.deletion_grace_seconds().unwrap_or(0) == 0 {
        return Ok(());
    }
    let at_once = DeleteOptions {
        propagation: None,
        grace_seconds: Some(0),
        uid: Some(pod.uid()),
    };
    Context::unless_gone(cx.api().delete(&pod.key(), &at_once))
}
