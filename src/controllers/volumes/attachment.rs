//! The attach-detach controller, as far as it can be seen to refuse: a disk is on one node at a time.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::apiserver::ApiResult;
use crate::base::time::millis;
use crate::controllers::kubelet::held_elsewhere;
use crate::controllers::{KubeletMode, Machines};
use crate::object::{Key, Lookup, Object, Pod};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

/// By then it is settled which of two new Pods has got the volume.
const REACTION: Duration = millis(700);

pub struct AttachDetach {
    machines: Rc<RefCell<Machines>>,
}

impl AttachDetach {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
        }
    }
}

impl Controller for AttachDetach {
    fn actor(&self) -> Actor {
        Actor::AttachDetach
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let Some(pod) =
            Pod::of(event.object).filter(|pod| pod.phase() == "Pending" && !pod.node().is_empty())
        else {
            return;
        };
        let is_shared = |claim: Key| event.cache.count(&Lookup::PodsUsingClaim(claim)) > 1;
        if event.touches(Object::spec)
            && pod.claims().any(is_shared)
            && self.machines.borrow().kubelet == KubeletMode::Full
        {
            event.queue_after(pod.key(), REACTION);
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx
            .cache
            .get(key)
            .and_then(Pod::of)
            .filter(|pod| pod.phase() == "Pending")
        else {
            return Ok(());
        };
        let Some((volume, holders)) = held_elsewhere(cx.cache, &self.machines.borrow(), &pod)
        else {
            return Ok(());
        };
        cx.decide(Why::AttachedElsewhere {
            node: holders[0].node_name(),
            pod: holders[0].name().into(),
        });
        let names: Vec<&str> = holders.iter().map(|holder| holder.name()).collect();
        let message = format!(
            "Multi-Attach error for volume {:?} Volume is already used by pod(s) {}",
            volume.name(),
            names.join(", ")
        );
        cx.warn(&pod, "FailedAttachVolume", message);
        Ok(())
    }
}
