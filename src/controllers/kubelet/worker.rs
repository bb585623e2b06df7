//! One Pod's worker. Each sync reports the Pod's status, and then decides what to stop and start.
//!
//! So a failure to start shows only at the next sync, as on a real node.

use std::collections::VecDeque;
use std::time::Duration;

use super::container::{Container, Fault, Role, Run};
use super::stop::{Ending, Motive};
use super::{STAGE, Turn, admission};
use crate::apiserver::ApiResult;
use crate::base::time::{millis, spelled};
use crate::base::{Text, Time};
use crate::controllers::Exit;
use crate::object::Pod;
use crate::trace::{KubeletWhy, Probe};

/// A real kubelet syncs again 10 to 15 seconds after a sync that failed.
pub const RETRY: Duration = millis(12_500);

/// The parts of a sync, which follow one another. The numbers are positions among the containers.
#[derive(Clone, Copy)]
pub enum Task {
    Pause(Duration),
    /// With how many tries have failed.
    Mount(u32),
    Kill(usize, Motive),
    Pull(usize),
    /// With how long the pull took, and how long with its wait in line.
    FinishPull(usize, Duration, Duration),
    Create(usize),
    PostStart(usize),
}

pub struct Worker {
    pub(super) containers: Vec<Container>,
    pub(super) admitted: Time,
    pub(super) tasks: VecDeque<Task>,
    /// Until when the task before keeps it waiting. None while it waits for a volume that another node has.
    pub(super) busy_until: Option<Time>,
    pub(super) next_sync: Option<Time>,
    /// Given with the sandbox, once the volumes are mounted.
    pub(super) address: Option<Text>,
    pub(super) is_initialized: bool,
    pub(super) ending: Option<Ending>,
    /// Its last status has been reported.
    pub(super) is_done: bool,
}

impl Worker {
    pub(super) fn admit(turn: &mut Turn<'_, '_>) -> ApiResult<Self> {
        Ok(Self {
            containers: Container::all_of(turn.pod),
            admitted: turn.now,
            tasks: VecDeque::new(),
            busy_until: Some(turn.now),
            next_sync: Some(turn.now),
            address: None,
            is_initialized: false,
            ending: None,
            is_done: turn.pod.is_finished() || !admission::admits(turn)?,
        })
    }

    /// At its next turn.
    pub fn ask_for_sync(&mut self) {
        self.next_sync = Some(Time::default());
        self.busy_until.get_or_insert_default();
    }

    pub(super) fn sync_by(&mut self, time: Time) {
        self.next_sync = Some(self.next_sync.map_or(time, |known| known.min(time)));
    }

    /// Does all that is due, and sets a timer for what comes next.
    pub(super) fn advance(&mut self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        loop {
            if self.is_done {
                return super::remove(turn.cx, turn.pod);
            }
            self.end_if_told(turn)?;
            if self.ending.is_some() {
                return self.wind_down(turn);
            }
            let is_busy = self.busy_until.is_none_or(|until| turn.now < until);
            if self.run_probes(turn) && is_busy {
                self.report(turn)?;
            }
            if is_busy {
                break;
            } else if let Some(task) = self.tasks.pop_front() {
                self.carry_out(turn, task);
            } else if self.sync_due().is_some_and(|due| due <= turn.now) {
                self.sync(turn)?;
            } else {
                break;
            }
        }
        let own = match self.busy_until {
            Some(until) if until <= turn.now => self.sync_due(),
            until => until,
        };
        let probes = self.containers.iter().filter_map(Container::next_probe);
        if let Some(next) = probes.chain(own).chain(self.deadline(turn.pod)).min() {
            turn.cx.requeue_at(next);
        }
        Ok(())
    }

    /// A container's end brings a sync.
    fn sync_due(&self) -> Option<Time> {
        let ends = self
            .containers
            .iter()
            .filter_map(|container| Some(container.running()?.end?.0));
        ends.chain(self.next_sync).min()
    }

    fn carry_out(&mut self, turn: &mut Turn<'_, '_>, task: Task) {
        match task {
            Task::Pause(span) => {
                self.notice_kills(turn);
                self.busy_until = Some(turn.now + span);
            }
            Task::Mount(failures) => self.mount(turn, failures),
            Task::Kill(position, motive) => self.kill(turn, position, motive),
            Task::Pull(position) => self.pull(turn, position),
            Task::FinishPull(position, took, in_all) => {
                self.finish_pull(turn, position, took, in_all)
            }
            Task::Create(position) => self.create(turn, position),
            Task::PostStart(position) => self.post_start(turn, position),
        }
    }

    fn sync(&mut self, turn: &mut Turn<'_, '_>) -> ApiResult<()> {
        self.next_sync = None;
        self.notice_ends(turn);
        for container in &mut self.containers {
            container.follow_image(turn.pod);
        }
        let was_initialized = self.is_initialized;
        self.is_initialized |= self.containers.iter().all(Container::lets_the_next_start);
        if self.is_over(turn.pod) {
            return self.end_by_itself(turn);
        }
        self.hurry_readiness_probes(turn);
        self.report(turn)?;
        self.plan(turn, was_initialized);
        Ok(())
    }

    pub(super) fn notice_ends(&mut self, turn: &mut Turn<'_, '_>) {
        self.notice(turn, |_| true);
    }

    fn notice_kills(&mut self, turn: &mut Turn<'_, '_>) {
        self.notice(turn, |run| run.grace.is_some());
    }

    fn notice(&mut self, turn: &mut Turn<'_, '_>, is_looked_at: fn(&Run) -> bool) {
        for container in &mut self.containers {
            let Some(run) = container
                .run
                .as_mut()
                .filter(|run| !run.is_over && is_looked_at(run))
            else {
                continue;
            };
            let Some((_, exit)) = run.end.filter(|(at, _)| *at <= turn.now) else {
                continue;
            };
            run.is_over = true;
            if let (Exit::Killed, Some(seconds)) = (exit, run.grace) {
                turn.decide(KubeletWhy::GraceOver {
                    container: container.name.clone(),
                    seconds,
                });
            }
        }
    }

    /// Whether nothing but sidecars will ever run again.
    fn is_over(&self, pod: &Pod) -> bool {
        let with_role = |role| {
            self.containers
                .iter()
                .filter(move |container| container.role == role)
        };
        with_role(Role::Init).any(|init| init.is_finished(pod) && !init.has_succeeded())
            || with_role(Role::Main).all(|main| main.is_finished(pod))
    }

    fn plan(&mut self, turn: &mut Turn<'_, '_>, was_initialized: bool) {
        let mut starts = Vec::new();
        let last_begun = self
            .containers
            .iter()
            .rposition(|container| container.run.is_some());
        for position in 0..self.containers.len() {
            let motive = self.containers[position].motive_to_kill();
            let container = &self.containers[position];
            let is_wanted = match motive {
                Some(Motive::Probe(_)) => container.is_restarted_after(Exit::Killed, turn.pod),
                Some(_) => true,
                None => container.running().is_none() && !container.is_finished(turn.pod),
            };
            if let Some(motive) = motive {
                if !is_wanted && self.is_last_to_run(position) {
                    return self.end_for(turn, position, motive);
                }
                self.tasks.push_back(Task::Kill(position, motive));
            }
            if is_wanted && self.may_start(turn, position) {
                starts.push(position);
            }
            let is_latest = last_begun.is_none_or(|last| last <= position);
            if !self.is_initialized && is_latest && !self.containers[position].lets_the_next_start()
            {
                break;
            }
        }
        let Some(&first) = starts.first() else {
            return;
        };
        if !was_initialized {
            self.tell_progress(turn, first);
        }
        self.tasks.push_back(Task::Pause(STAGE));
        if self.address.is_none() {
            self.tasks.push_back(Task::Mount(0));
        }
        self.tasks.extend(starts.into_iter().map(Task::Pull));
    }

    fn is_last_to_run(&self, position: usize) -> bool {
        let mut others = self
            .containers
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != position);
        others.all(|(_, other)| other.role != Role::Main || other.ended().is_some())
    }

    /// Says how far the init containers have come, as the next container starts for the first time.
    fn tell_progress(&self, turn: &mut Turn<'_, '_>, next: usize) {
        let (container, total) = (&self.containers[next], turn.pod.init_containers().len());
        if total > 0 && container.run.is_none() && container.fault.is_none() {
            turn.decide(KubeletWhy::NextInLine {
                container: container.name.clone(),
                done: next.min(total) as i64,
                total: total as i64,
            });
        }
    }

    /// False while it backs off. The first restart comes at once.
    fn may_start(&mut self, turn: &mut Turn<'_, '_>, position: usize) -> bool {
        let container = &mut self.containers[position];
        let Some(last) = container.ended().or(container.earlier) else {
            return true;
        };
        let name = container.name.clone();
        let has_just_crashed = container.fault.is_none()
            && container
                .run
                .as_ref()
                .is_some_and(|run| run.is_over && run.grace.is_none());
        if has_just_crashed {
            container.troubled_since.get_or_insert(turn.now);
            if last.exit == Exit::OutOfMemory {
                let limit = container
                    .spec(turn.pod)
                    .at("resources.limits.memory")
                    .text();
                turn.decide(KubeletWhy::OutOfMemory {
                    container: name.clone(),
                    limit,
                });
            }
        }
        if !container.crash_back_off.holds(last.at, turn.now) {
            if has_just_crashed && last.exit != Exit::OutOfMemory {
                let policy = if container.role == Role::Sidecar {
                    "Always"
                } else {
                    turn.pod.restart_policy()
                };
                turn.decide(KubeletWhy::Exited {
                    container: name,
                    code: last.exit.code(),
                    policy: policy.into(),
                });
            }
            container.crash_back_off.lengthen(last.at, turn.now);
            return true;
        }
        let seconds = container.crash_back_off.seconds;
        if container.has_fault(Fault::CRASH_LOOP) {
            container.has_shown_trouble = true;
        } else {
            turn.decide(KubeletWhy::BackOff {
                container: name.clone(),
                seconds,
                restarts: container.restarts,
            });
        }
        let pod = format!(
            "{}_{}({})",
            turn.pod.name(),
            turn.pod.namespace(),
            turn.pod.uid()
        );
        let event = format!("Back-off restarting failed container {name} in pod {pod}");
        turn.tell(container, "Warning", "BackOff", event);
        let delay = spelled(Duration::from_secs(seconds as u64));
        container.fail(
            Fault::CRASH_LOOP,
            format!("back-off {delay} restarting failed container={name} pod={pod}"),
        );
        self.sync_by(turn.now + RETRY);
        false
    }
}

impl Container {
    fn lets_the_next_start(&self) -> bool {
        match self.role {
            Role::Init => self.has_succeeded(),
            Role::Sidecar => self.has_started(),
            Role::Main => true,
        }
    }

    fn motive_to_kill(&self) -> Option<Motive> {
        let run = self.running().filter(|_| self.role != Role::Init)?;
        if run.image != self.image {
            return Some(Motive::NewImage);
        }
        [Probe::Liveness, Probe::Startup]
            .into_iter()
            .find(|probe| run.probers.has_failed(*probe))
            .map(Motive::Probe)
    }
}
