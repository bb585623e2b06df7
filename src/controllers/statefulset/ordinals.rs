//! The order of a StatefulSet's work: fill the ordinals, remove the surplus, then update.

use std::ops::ControlFlow;

use super::{Members, claims, pods, revision_of};
use crate::apiserver::ApiResult;
use crate::base::Time;
use crate::object::{Object, Pod, Workload};
use crate::runtime::Context;
use crate::trace::{Awaited, Why};

const GO_ON: ApiResult<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl Members<'_> {
    pub(super) fn step(&self, cx: &mut Context<'_>) -> ApiResult<()> {
        for ordinal in self.set.ordinals() {
            if self.fill(cx, ordinal)?.is_break() {
                return Ok(());
            }
        }
        if self.remove_surplus(cx)?.is_break() { Ok(()) } else { self.update_next(cx) }
    }

    /// Under OrderedReady one unfinished Pod ends the reconcile; under Parallel the others go on.
    fn pause(&self) -> ApiResult<ControlFlow<()>> {
        if self.set.is_ordered() { Ok(ControlFlow::Break(())) } else { GO_ON }
    }

    fn lacks(&self, pod: &Pod, now: Time) -> Option<Awaited> {
        match () {
            () if pod.is_terminating() => Some(Awaited::Gone),
            () if !pod.is_ready() => Some(Awaited::Ready),
            () => (!pod.is_available(self.set.min_ready_seconds(), now)).then_some(Awaited::Available),
        }
    }

    fn wait_for(&self, cx: &mut Context<'_>, pod: &Pod, state: Awaited) -> ApiResult<ControlFlow<()>> {
        if self.set.is_ordered() {
            cx.decide(Why::WaitsFor { pod: pod.name().into(), state });
        }
        self.pause()
    }

    fn fill(&self, cx: &mut Context<'_>, ordinal: i64) -> ApiResult<ControlFlow<()>> {
        let set = self.set;
        let Some(pod) = self.pods.get(&ordinal) else {
            let pod = pods::new_pod(set, self.revision_for(ordinal), ordinal);
            if !claims::await_collection(cx.cache, set, &pod) {
                cx.decide(Why::OrdinalMissing {
                    pod: pod.name().into(),
                    have: self.pods.len() as i64,
                    want: set.replicas(),
                });
                pods::create(cx, set, &pod)?;
            }
            return self.pause();
        };
        if pod.is_finished() && !pod.is_terminating() {
            cx.decide(Why::PodEnded { pod: pod.name().into() });
            pods::delete(cx, set, pod)?;
            return self.pause();
        }
        if pod.phase() == "Pending" {
            claims::create_missing(cx, set, pod)?;
            claims::apply_retention(cx, set, pod)?;
        }
        if let Some(state) = self.lacks(pod, cx.now).filter(|_| set.is_ordered() || pod.is_finished()) {
            return self.wait_for(cx, pod, state);
        }
        pods::mend(cx, set, pod, ordinal)?;
        GO_ON
    }

    /// Below the partition, even a Pod that is created anew gets the old template.
    fn revision_for(&self, ordinal: i64) -> &Object {
        let held_back = self.set.partition().unwrap_or(self.set.count("currentReplicas"));
        if self.set.is_rolling() && ordinal < self.set.ordinals().start + held_back {
            self.current
        } else {
            self.update
        }
    }

    fn remove_surplus(&self, cx: &mut Context<'_>) -> ApiResult<ControlFlow<()>> {
        let (set, wanted, now) = (self.set, self.set.ordinals(), cx.now);
        let surplus: Vec<&Pod> =
            self.pods.iter().filter(|(ordinal, _)| !wanted.contains(ordinal)).map(|(_, pod)| *pod).collect();
        for pod in surplus.iter().rev() {
            claims::apply_retention(cx, set, pod)?;
        }
        let lowest_unhealthy = surplus.iter().find(|pod| self.lacks(pod, now).is_some());
        for pod in surplus.iter().rev() {
            let flow = match self.lacks(pod, now) {
                Some(Awaited::Gone) => self.wait_for(cx, pod, Awaited::Gone)?,
                // An unhealthy Pod may go only if every Pod below it is healthy.
                Some(state) if set.is_ordered() && Some(pod) != lowest_unhealthy => self.wait_for(cx, pod, state)?,
                _ => {
                    cx.decide(Why::OrdinalSurplus {
                        pod: pod.name().into(),
                        have: self.pods.len() as i64,
                        want: set.replicas(),
                    });
                    pods::delete(cx, set, pod)?;
                    self.pause()?
                }
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        GO_ON
    }

    /// One Pod at a time from the top, under either policy. It is only deleted here: `fill` creates it again.
    fn update_next(&self, cx: &mut Context<'_>) -> ApiResult<()> {
        let (set, ordinals) = (self.set, self.set.ordinals());
        let is_outdated = |pod: &Pod| revision_of(pod) != self.update.name() && !pod.is_terminating();
        let outdated = self.pods.range(ordinals.clone()).filter(|(_, pod)| is_outdated(pod)).count() as i64;
        if outdated == 0 {
            return Ok(());
        } else if !set.is_rolling() {
            cx.decide(Why::OnDeleteHolds { outdated });
            return Ok(());
        }
        let partition = set.partition().unwrap_or(0);
        for ordinal in (ordinals.start + partition..ordinals.end).rev() {
            let Some(pod) = self.pods.get(&ordinal) else { return Ok(()) };
            if is_outdated(pod) {
                cx.decide(Why::Outdated {
                    pod: pod.name().into(),
                    updated: self.count_at(self.update),
                    want: set.replicas(),
                });
                return pods::delete(cx, set, pod);
            } else if let Some(state) = self.lacks(pod, cx.now) {
                cx.decide(Why::WaitsFor { pod: pod.name().into(), state });
                return Ok(());
            }
        }
        cx.decide(Why::PartitionHolds { partition });
        Ok(())
    }
}
