//! The HorizontalPodAutoscaler controller. It acts on a beat, and skips the beats on which nothing has changed.

mod behavior;
mod metrics;
mod round;
mod usage;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use behavior::Memory;
use round::Round;
use usage::Source;

use super::Machines;
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, Time};
use crate::object::{Autoscaler, Key, Kind, Object, Selector};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::Actor;

const BEAT: Duration = Duration::from_secs(15);

pub struct AutoscalerController {
    machines: Rc<RefCell<Machines>>,
    /// Each autoscaler's next beat, which lies in the past if beats were skipped, and its memory.
    known: SortedMap<Key, (Time, Memory)>,
    /// Of the Pods that each was aimed at, at its last beat.
    selectors: SortedMap<Key, Selector>,
}

impl AutoscalerController {
    pub fn new(machines: &Rc<RefCell<Machines>>) -> Self {
        Self {
            machines: machines.clone(),
            known: SortedMap::new(),
            selectors: SortedMap::new(),
        }
    }
}

impl Controller for AutoscalerController {
    fn actor(&self) -> Actor {
        Actor::Autoscaler
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn polls(&self, kind: Kind) -> bool {
        kind != Kind::AUTOSCALER
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (cache, object) = (event.cache, event.object);
        if object.kind == Kind::AUTOSCALER && event.is_removal() {
            self.known.remove(&object.key());
            self.selectors.remove(&object.key());
            event.queue_all(
                cache
                    .list(Kind::AUTOSCALER, object.namespace())
                    .map(Object::key),
            );
        } else if object.kind.is_custom() && usage::metrics_kind(cache) == Some(object.kind) {
            event.queue_all(
                cache
                    .list(Kind::AUTOSCALER, object.namespace())
                    .map(Object::key),
            );
        } else if object.kind == Kind::AUTOSCALER && event.touches(Object::spec) {
            self.known
                .entry(object.key())
                .or_insert_with(|| (event.now + BEAT, Memory::default()));
            event.queue(object.key());
        } else if object.kind.is_scalable() {
            // The target's status tells of every change among its Pods that matters here.
            let aims_at_it = |autoscaler: &Autoscaler| autoscaler.target() == Some(object.key());
            let autoscalers = cache
                .list(Kind::AUTOSCALER, object.namespace())
                .filter_map(Autoscaler::of);
            event.queue_all(
                autoscalers
                    .filter(aims_at_it)
                    .map(|autoscaler| autoscaler.key()),
            );
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(autoscaler) = &cx.cache.get(key).and_then(Autoscaler::of) else {
            return Ok(());
        };
        let Some((beat, memory)) = self.known.get_mut(key) else {
            return Ok(());
        };
        // Autoscalers on the same beat take their turns, so a beat lasts a moment.
        let late = cx.now.since(*beat);
        if late > Duration::from_secs(1) {
            *beat =
                *beat + Duration::from_secs((late.as_secs() / BEAT.as_secs() + 1) * BEAT.as_secs());
        }
        if cx.now < *beat {
            cx.requeue_at(*beat);
            return Ok(());
        }
        let now = std::mem::replace(beat, *beat + BEAT);
        memory.repeat_proposal(now.earlier_by(BEAT));

        let load = autoscaler
            .target()
            .and_then(|target| self.machines.borrow().loads.get(&target).copied());
        let source = load
            .map(Source::Load)
            .or_else(|| usage::metrics_kind(cx.cache).map(Source::Objects));
        let mut round = Round {
            autoscaler,
            status: autoscaler.status().clone(),
            memory,
            selectors: &mut self.selectors,
            now,
            is_settled: true,
        };
        let outcome = round.run(cx, &source.unwrap_or(Source::None));
        if !round.is_settled {
            cx.requeue_at(*beat);
        }
        cx.carry_on();
        cx.update_status(autoscaler, round.status)?;
        outcome
    }
}
