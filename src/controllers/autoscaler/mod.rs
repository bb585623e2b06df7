//! The HorizontalPodAutoscaler controller. It acts on a beat, and skips the beats on which nothing has changed.

mod behavior;
mod metrics;
mod round;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use behavior::Memory;
use round::Round;

use super::Machines;
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, Time};
use crate::object::{Key, Kind, Object};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::Actor;

const BEAT: Duration = Duration::from_secs(15);

pub struct Autoscaler {
    machines: Rc<RefCell<Machines>>,
    /// Each autoscaler's next beat, which lies in the past if beats were skipped, and its memory.
    known: SortedMap<Key, (Time, Memory)>,
}

impl Autoscaler {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            known: SortedMap::new(),
        }
    }
}

fn target_of(autoscaler: &Object) -> Option<Key> {
    let target = &autoscaler.spec()["scaleTargetRef"];
    let kind =
        Kind::all().find(|kind| kind.is_scalable() && kind.name() == target["kind"].str())?;
    Some(autoscaler.sibling(kind, target["name"].str()))
}

impl Controller for Autoscaler {
    fn actor(&self) -> Actor {
        Actor::Autoscaler
    }

    fn takes_stock(&self) -> bool {
        true
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let (cache, object) = (seen.cache, seen.object);
        if object.kind == Kind::AUTOSCALER && seen.is_removal() {
            self.known.remove(&object.key());
        } else if object.kind == Kind::AUTOSCALER && seen.touches(Object::spec) {
            self.known
                .entry(object.key())
                .or_insert_with(|| (seen.now + BEAT, Memory::default()));
            seen.queue(object.key());
        } else if object.kind.is_scalable() {
            // The target's status tells of every change among its Pods that matters here.
            let aims_at_it = |autoscaler: &&Object| target_of(autoscaler) == Some(object.key());
            seen.queue_all(
                cache
                    .list(Kind::AUTOSCALER, object.namespace())
                    .filter(aims_at_it)
                    .map(Object::key),
            );
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let (Some(autoscaler), Some((beat, memory))) = (cx.cache.get(key), self.known.get_mut(key))
        else {
            return Ok(());
        };
        // Autoscalers on the same beat take their turns, so a beat lasts a moment.
        let late = cx.now.since(*beat);
        if late > Duration::from_secs(1) {
            *beat =
                *beat + Duration::from_secs((late.as_secs() / BEAT.as_secs() + 1) * BEAT.as_secs());
        }
        if cx.now < *beat {
            cx.again_at(*beat);
            return Ok(());
        }
        let now = std::mem::replace(beat, *beat + BEAT);
        memory.repeat_proposal(now.earlier_by(BEAT));

        let target = target_of(autoscaler).and_then(|key| cx.cache.get(&key));
        let load =
            target.and_then(|target| self.machines.borrow().loads.get(&target.key()).copied());
        let mut round = Round {
            autoscaler,
            status: autoscaler.status().clone(),
            memory,
            now,
            is_settled: true,
        };
        let outcome = round.run(cx, target, load);
        if !round.is_settled {
            cx.again_at(*beat);
        }
        cx.carry_on();
        cx.update_status(autoscaler, round.status)?;
        outcome
    }
}
