//! Stopping one container, or a whole Pod: the preStop hook, the signal, and the end of the grace period.

use std::time::Duration;

use super::container::{Role, Run};
use super::worker::Worker;
use super::{CLEAN_UP, STAGE, Turn};
use crate::apiserver::ApiResult;
use crate::base::Time;
use crate::base::time::seconds;
use crate::controllers::Exit;
use crate::object::Pod;
use crate::trace::{Hook, KubeletWhy, Probe};

/// What a container has after the signal, however long its hook took.
const LEAST_GRACE: Duration = Duration::from_secs(2);
pub const OVERDUE: &str = "Pod was active on the node longer than the specified deadline";

/// Why one container is stopped while its Pod goes on.
#[derive(Clone, Copy)]
pub enum Motive {
    Probe(Probe),
    NewImage,
    FailedHook,
}

/// The Pod is being stopped for good.
pub struct Ending {
    /// When its last container has stopped.
    pub at: Time,
    grace: i64,
    pub is_overdue: bool,
}

impl Run {
    /// The signal comes at `signal`, or at the end of the grace period if that is earlier. Returns when it ends.
    fn stop(&mut self, now: Time, signal: Time, grace: i64) -> Time {
        let deadline = now + seconds(grace);
        let signal = signal.min(deadline);
        let (willing, killed) = (
            signal + self.acts.stops_in,
            deadline.max(signal + LEAST_GRACE),
        );
        let end = if willing <= killed {
            (willing, Exit::Code(0))
        } else {
            (killed, Exit::Killed)
        };
        self.grace = Some(grace);
        self.end
            .insert(
                self.end
                    .filter(|(earlier, _)| *earlier <= end.0)
                    .unwrap_or(end),
            )
            .0
    }
}

impl Worker {
    /// The sync waits for it.
    pub(super) fn kill(&mut self, turn: &mut Turn<'_, '_>, position: usize, motive: Motive) {
        self.tell_motive(turn, position, motive);
        let container = &self.containers[position];
        let name = &container.name;
        let (message, own_grace) = match motive {
            Motive::Probe(probe) => (
                format!(
                    "Container {name} failed {} probe, will be restarted",
                    probe.name()
                ),
                container.spec(turn.pod)[probe.field()]["terminationGracePeriodSeconds"].as_int(),
            ),
            Motive::NewImage => (
                format!("Container {name} definition changed, will be restarted"),
                None,
            ),
            Motive::FailedHook => ("FailedPostStartHook".into(), None),
        };
        let grace = own_grace.unwrap_or(turn.pod.grace_period_seconds());
        let end = self.signal(turn, position, message, turn.now, grace);
        self.busy_until = Some(end);
        self.sync_by(end);
        if let (Motive::FailedHook, true) = (motive, turn.pod.restart_policy() != "Never") {
            self.containers[position].fail("PostStartHookError", "PostStartHook failed".into());
        }
    }

    fn tell_motive(&mut self, turn: &mut Turn<'_, '_>, position: usize, motive: Motive) {
        let container = &mut self.containers[position];
        let name = container.name.clone();
        match motive {
            Motive::NewImage => {
                return turn.decide(KubeletWhy::NewImage {
                    container: name,
                    image: container.image.clone(),
                });
            }
            Motive::Probe(probe) => {
                let failures = container.spec(turn.pod)[probe.field()]["failureThreshold"].int();
                turn.decide(KubeletWhy::ProbeFailed {
                    container: name,
                    probe,
                    failures,
                });
                container.has_shown_trouble = true;
            }
            Motive::FailedHook => {}
        }
        container.troubled_since.get_or_insert(turn.now);
    }

    /// The hook runs at once, and the signal follows it, though not before `not_before`. Returns when it ends.
    fn signal(
        &mut self,
        turn: &mut Turn<'_, '_>,
        position: usize,
        message: String,
        not_before: Time,
        grace: i64,
    ) -> Time {
        let container = &self.containers[position];
        let Some(run) = container.running() else {
            return turn.now;
        };
        let mut hook = Duration::ZERO;
        if run.grace.is_none() {
            turn.tell(container, "Normal", "Killing", message);
            if grace > 0 {
                hook = self
                    .run_hook(turn, position, Hook::PreStop)
                    .unwrap_or_default();
            }
        }
        let run = self.containers[position].run.as_mut();
        run.map_or(turn.now, |run| {
            run.stop(turn.now, not_before.max(turn.now + hook), grace)
        })
    }

    /// Sidecars stop after the others, the last of them first.
    fn stop_all(&mut self, turn: &mut Turn<'_, '_>, grace: i64) -> &mut Ending {
        self.notice_ends(turn);
        self.tasks.clear();
        let (sidecars, others): (Vec<usize>, Vec<usize>) = (0..self.containers.len())
            .partition(|position| self.containers[*position].role == Role::Sidecar);
        let has_running = |positions: &[usize]| {
            positions
                .iter()
                .any(|position| self.containers[*position].running().is_some())
        };
        if self.ending.is_none() && has_running(&sidecars) && has_running(&others) {
            turn.decide(KubeletWhy::SidecarsLast);
        }
        let mut at = turn.now;
        for position in others.into_iter().chain(sidecars.into_iter().rev()) {
            let container = &self.containers[position];
            if container.running().is_some() {
                let not_before = if container.role == Role::Sidecar {
                    at
                } else {
                    turn.now
                };
                let message = format!("Stopping container {}", container.name);
                at = at.max(self.signal(turn, position, message, not_before, grace));
            }
        }
        let is_overdue = self.ending.as_ref().is_some_and(|ending| ending.is_overdue);
        self.ending.insert(Ending {
            at,
            grace,
            is_overdue,
        })
    }

    pub(super) fn deadline(&self, pod: &Pod) -> Option<Time> {
        Some(self.admitted + seconds(pod.active_deadline_seconds()?))
    }

    /// If the Pod is deleted, or past its deadline. A second deletion may shorten the grace period.
    pub(super) fn end_if_told(&mut self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        let now = turn.now;
        if let Some(grace) = turn.pod.deletion_grace_seconds() {
            if self
                .ending
                .as_ref()
                .is_none_or(|ending| grace < ending.grace)
            {
                let ending = self.stop_all(turn, grace);
                if ending.at == now {
                    ending.at = now + STAGE;
                }
            }
        } else if self.ending.is_none()
            && self
                .deadline(turn.pod)
                .is_some_and(|deadline| deadline <= now)
        {
            turn.decide(KubeletWhy::Overdue {
                seconds: turn.pod.active_deadline_seconds().unwrap_or_default(),
            });
            turn.cx.report(turn.pod, "DeadlineExceeded", OVERDUE.into());
            let ending = self.stop_all(turn, turn.pod.grace_period_seconds());
            ending.is_overdue = true;
            if now < ending.at {
                self.report(turn)?;
            }
        }
        Ok(())
    }

    /// Its containers have done what they will. Only sidecars may be left to stop.
    pub(super) fn end_by_itself(&mut self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        let sidecars = self
            .containers
            .iter()
            .filter(|container| container.running().is_some())
            .count();
        if sidecars > 0 {
            self.report(turn)?;
            turn.decide(KubeletWhy::OnlySidecarsLeft {
                sidecars: sidecars as i64,
            });
        }
        self.stop_all(turn, turn.pod.grace_period_seconds());
        Ok(())
    }

    /// The last container that runs has failed a probe, and may not be restarted.
    pub(super) fn end_for(&mut self, turn: &mut Turn<'_, '_>, position: usize, motive: Motive) {
        self.tell_motive(turn, position, motive);
        self.stop_all(turn, turn.pod.grace_period_seconds());
    }

    pub(super) fn wind_down(&mut self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        if let Some(ending) = self.ending.as_ref().filter(|ending| turn.now < ending.at) {
            turn.cx.requeue_at(ending.at);
            return Ok(());
        }
        self.notice_ends(turn);
        self.is_done = true;
        if turn.pod.is_terminating() {
            turn.cx.requeue_after(CLEAN_UP);
        }
        self.report(turn)
    }
}
