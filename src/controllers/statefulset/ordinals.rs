//! The order of a StatefulSet's work: fill the ordinals, remove the surplus, then update.

use std::ops::ControlFlow;

use super::{Member, Members, claims, pods};
use crate::apiserver::ApiResult;
use crate::base::Time;
use crate::object::{ControllerRevision, Pod};
use crate::runtime::Context;
use crate::trace::{Awaited, Why};

const GO_ON: ApiResult<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl Members<'_> {
    pub(super) fn step(&self, cx: &mut Context<'_>) -> ApiResult<()> {
        let mut ordinals = self.set.ordinals();
        for member in self.wanted() {
            if member.ordinal != ordinals.start || !member.is_sound.get() {
                break;
            }
            ordinals.start += 1;
        }
        let (first, mut failure) = (self.set.ordinals().start, Ok(()));
        for ordinal in ordinals {
            // Under Parallel the ordinals go in batches of 1, 2, 4 and so on. A failure ends the work after its batch.
            let begins_batch = ((ordinal - first + 1) as u64).is_power_of_two();
            if failure.is_err() && (begins_batch || self.set.is_ordered()) {
                break;
            }
            match self.fill(cx, ordinal) {
                Ok(flow) if flow.is_break() => return Ok(()),
                outcome => failure = failure.and(outcome.map(drop)),
            }
        }
        failure?;
        if self.remove_surplus(cx)?.is_break() {
            Ok(())
        } else {
            self.update_next(cx)
        }
    }

    /// The members below the set's ordinals, among them, and above them.
    fn split(&self) -> [&[Member]; 3] {
        let (members, ordinals) = (&self.index.members, self.set.ordinals());
        let [start, end] = [ordinals.start, ordinals.end]
            .map(|bound| members.partition_point(|it| it.ordinal < bound));
        [&members[..start], &members[start..end], &members[end..]]
    }

    fn wanted(&self) -> &[Member] {
        self.split()[1]
    }

    /// Under OrderedReady one unfinished Pod ends the reconcile; under Parallel the others go on.
    fn pause(&self) -> ApiResult<ControlFlow<()>> {
        if self.set.is_ordered() {
            Ok(ControlFlow::Break(()))
        } else {
            GO_ON
        }
    }

    fn lacks(&self, member: &Member, now: Time) -> Option<Awaited> {
        match () {
            () if member.is_terminating => Some(Awaited::Gone),
            () if !member.is_ready => Some(Awaited::Ready),
            () => (!member.is_available(now)).then_some(Awaited::Available),
        }
    }

    fn wait_for(
        &self,
        cx: &mut Context<'_>,
        pod: &Pod,
        state: Awaited,
    ) -> ApiResult<ControlFlow<()>> {
        if self.set.is_ordered() {
            cx.decide(Why::WaitsFor {
                pod: pod.name().into(),
                state,
            });
        }
        self.pause()
    }

    fn fill(&self, cx: &mut Context<'_>, ordinal: i64) -> ApiResult<ControlFlow<()>> {
        let set = self.set;
        let Some(member) = self.index.get(ordinal) else {
            let pod = pods::new_pod(set, self.revision_for(ordinal), ordinal);
            if !claims::are_being_collected(cx.cache, set, &pod) {
                cx.decide(Why::OrdinalMissing {
                    pod: pod.name().into(),
                    have: self.count(),
                    want: set.replicas(),
                });
                pods::create(cx, set, &pod)?;
            }
            return self.pause();
        };
        let pod = &member.pod;
        if member.is_sound.get() {
            return GO_ON;
        } else if pod.is_finished() && !pod.is_terminating() {
            cx.decide(Why::PodEnded {
                pod: pod.name().into(),
            });
            pods::delete(cx, set, pod)?;
            return self.pause();
        }
        if pod.phase() == "Pending" {
            claims::create_missing(cx, set, pod)?;
            claims::apply_retention(cx, set, pod)?;
        }
        if let Some(state) = self
            .lacks(member, cx.now)
            .filter(|_| set.is_ordered() || pod.is_finished())
        {
            return self.wait_for(cx, pod, state);
        }
        member
            .is_sound
            .set(!pods::mend(cx, set, pod, ordinal)? && pod.phase() != "Pending");
        GO_ON
    }

    /// Below the partition, even a Pod that is created anew gets the old template.
    fn revision_for(&self, ordinal: i64) -> &ControllerRevision {
        let held_back = self.set.partition().unwrap_or(self.set.current_replicas());
        if self.set.is_rolling() && ordinal < self.set.ordinals().start + held_back {
            self.current
        } else {
            self.update
        }
    }

    fn remove_surplus(&self, cx: &mut Context<'_>) -> ApiResult<ControlFlow<()>> {
        let (set, [below, _, above], now) = (self.set, self.split(), cx.now);
        let surplus = || below.iter().chain(above);
        for member in surplus().rev().filter(|member| !member.is_sound.get()) {
            member
                .is_sound
                .set(!claims::apply_retention(cx, set, &member.pod)?);
        }
        let lowest_unhealthy = surplus()
            .find(|member| self.lacks(member, now).is_some())
            .map(|member| &member.pod);
        for member in surplus().rev() {
            let pod = &member.pod;
            let flow = match self.lacks(member, now) {
                Some(Awaited::Gone) => self.wait_for(cx, pod, Awaited::Gone)?,
                // An unhealthy Pod may go only if every Pod below it is healthy.
                Some(state) if set.is_ordered() && Some(pod) != lowest_unhealthy => {
                    self.wait_for(cx, pod, state)?
                }
                _ => {
                    cx.decide(Why::OrdinalSurplus {
                        pod: pod.name().into(),
                        have: self.count(),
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
        let update = self.update.name();
        let is_outdated = |member: &Member| &*member.revision != update && !member.is_terminating;
        let outdated = self
            .wanted()
            .iter()
            .filter(|member| is_outdated(member))
            .count() as i64;
        if outdated == 0 {
            return Ok(());
        } else if !set.is_rolling() {
            cx.decide(Why::OnDeleteHolds { outdated });
            return Ok(());
        }
        let partition = set.partition().unwrap_or(0);
        let mut from_the_top = self.wanted().iter().rev();
        for ordinal in (ordinals.start + partition..ordinals.end).rev() {
            let next = from_the_top.find(|member| member.ordinal <= ordinal);
            let Some(member) = next.filter(|member| member.ordinal == ordinal) else {
                return Ok(());
            };
            let pod = &member.pod;
            if is_outdated(member) {
                cx.decide(Why::Outdated {
                    pod: pod.name().into(),
                    updated: self.count_at(self.update),
                    want: set.replicas(),
                });
                return pods::delete(cx, set, pod);
            } else if let Some(state) = self.lacks(member, cx.now) {
                cx.decide(Why::WaitsFor {
                    pod: pod.name().into(),
                    state,
                });
                return Ok(());
            }
        }
        cx.decide(Why::PartitionHolds { partition });
        Ok(())
    }
}
