//! The kubelets: they start and stop the Pods that are bound to their nodes, and report on them.

mod sandbox;
mod status;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use sandbox::{Sandbox, Stage};
use status::{report_return, status_at};

use super::{Behaviour, Machines};
use crate::apiserver::{ApiResult, DeleteOptions, Patch};
use crate::base::time::millis;
use crate::base::{Table, Time, map};
use crate::object::{Key, Kind, Lookup, Object, Pod, Uid};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, ChangeKind, Part};

const REACTION: Duration = millis(10);
/// Real Pods do not start or stop in the same instant, and controllers see them one by one.
const STAGGER: Duration = millis(8);
const MOST_STAGGERED: u32 = 8;
/// Between reporting that a Pod has stopped and deleting it.
const CLEAN_UP: Duration = millis(4);

pub struct Kubelet {
    machines: Rc<RefCell<Machines>>,
    sandboxes: Table<Uid, Sandbox>,
    addresses_given: usize,
    /// When it last heard of a Pod, and of how many it had heard just before.
    burst: (Time, u32),
}

impl Controller for Kubelet {
    fn actor(&self) -> Actor {
        Actor::Kubelet
    }

    fn works_alone(&self) -> bool {
        false
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::POD if seen.is_removal() => drop(self.sandboxes.swap_remove(&object.uid())),
            Kind::POD if object.spec()["nodeName"].exists() && has_new_orders(seen) => {
                let (last, count) = self.burst;
                // A burst lasts until its last Pod's turn, so that a later order does not overtake it.
                self.burst = (
                    seen.now,
                    if seen.now.since(last) < STAGGER * (count + 1) {
                        (count + 1) % MOST_STAGGERED
                    } else {
                        0
                    },
                );
                seen.queue_after(object.key(), REACTION + STAGGER * self.burst.1);
            }
            Kind::NODE if seen.change == ChangeKind::Added => {
                seen.queue_all(
                    seen.cache
                        .lookup(&Lookup::PodsOnNode(object.name().into()))
                        .map(Object::key),
                );
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let pod = match cx.cache.get(key) {
            Some(node) if node.kind == Kind::NODE => return report_return(cx, node),
            Some(pod) => Pod::from(pod),
            None => return Ok(()),
        };
        let machines = self.machines.borrow();
        if machines.stopped_nodes.contains_key(pod.node())
            || cx
                .cache
                .get(&Key::new(Kind::NODE, "", pod.node()))
                .is_none()
        {
            return Ok(());
        }
        let fresh = || Sandbox::new(cx.now, machines.found_pods.get(&pod.uid()));
        let sandbox = self.sandboxes.entry(pod.uid()).or_insert_with(fresh);
        let stage = sandbox.stage(cx, &pod, &machines);
        let is_ready = stage == Stage::Behaves(Behaviour::Runs);
        if sandbox.reported.replace(stage) == Some(stage)
            && (pod.is_ready() == is_ready || pod.is_terminating())
        {
            return if stage == Stage::Stopped {
                remove(cx, &pod)
            } else {
                Ok(())
            };
        }
        if stage != Stage::Creating && sandbox.address.is_none() {
            let host = self.addresses_given % 60_000;
            sandbox.address = Some(format!("10.244.{}.{}", host / 250, host % 250 + 2).into());
            self.addresses_given += 1;
        }
        if !pod.is_finished() {
            let status = status_at(stage, &pod, sandbox.address.as_ref(), cx.now);
            let patch = Patch::Strategic(
                map! { "metadata" => map! { "uid" => pod.uid() }, "status" => status },
            );
            Context::unless_gone(cx.api().patch(key, &patch, Part::Status))?;
        }
        if stage == Stage::Stopped {
            cx.again_after(CLEAN_UP);
        }
        Ok(())
    }
}

fn has_new_orders(seen: &Seen<'_>) -> bool {
    let is_own_deletion = seen
        .old
        .is_some_and(|old| old.is_terminating() && Pod::from(old).is_finished());
    !is_own_deletion
        && (seen.touches(Object::spec)
            || seen.touches(|pod| &pod.meta()["deletionGracePeriodSeconds"]))
}

fn remove(cx: &mut Context<'_>, pod: &Pod) -> ApiResult<()> {
    if pod.meta()["deletionGracePeriodSeconds"].int() == 0 {
        return Ok(());
    }
    let at_once = DeleteOptions {
        propagation: None,
        grace_seconds: Some(0),
        uid: Some(pod.uid()),
    };
    Context::unless_gone(cx.api().delete(&pod.key(), &at_once))
}

impl Kubelet {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            sandboxes: Table::default(),
            addresses_given: 0,
            burst: (Time::default(), 0),
        }
    }
}
