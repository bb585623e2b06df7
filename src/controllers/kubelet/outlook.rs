//! Whether a Pod is on its way to Ready or to its end, for which a step waits even if nothing is written meanwhile.

use super::container::{Container, Fault, Role};
use super::worker::{Task, Worker};
use super::{mounts, start};
use crate::base::Time;
use crate::controllers::{Machines, NEVER};
use crate::object::{Collection, Pod};
use crate::trace::Probe;

impl Worker {
    /// Trouble that began after `since` counts until the status shows what it comes to.
    pub fn is_under_way(
        &self,
        pod: &Pod,
        objects: &Collection,
        machines: &Machines,
        since: Time,
    ) -> bool {
        if self.is_done || machines.stopped_nodes.contains_key(pod.node()) {
            return false;
        } else if self.ending.is_some() {
            // One that ignores the signal is not stopping. It waits to be killed.
            return self
                .containers
                .iter()
                .filter_map(Container::running)
                .all(|run| run.acts.stops_in < NEVER);
        }
        match self.tasks.front() {
            Some(Task::Mount(1..)) => mounts::obstacle(objects, machines, pod).is_none(),
            Some(_) => true,
            None if self.busy_until > Some(since)
                && self.next_sync.is_some()
                && self.containers.iter().all(|it| it.fault.is_none()) =>
            {
                true
            }
            None => self
                .containers
                .iter()
                .any(|container| container.is_under_way(pod, objects, machines, since)),
        }
    }
}

impl Container {
    fn is_under_way(
        &self,
        pod: &Pod,
        objects: &Collection,
        machines: &Machines,
        since: Time,
    ) -> bool {
        let spec = self.spec(pod);
        if self.has_fault(Fault::CONFIGURATION) {
            return start::missing_from_environment(objects, machines, pod, spec).is_none();
        } else if let Some(began) = self.troubled_since {
            return began >= since && !self.has_shown_trouble;
        }
        let Some(run) = self.running() else {
            return false;
        };
        let ends_its_work = run.end.is_some()
            && (self.role == Role::Init
                || self.role == Role::Main && pod.restart_policy() != "Always");
        let readiness = &spec[Probe::Readiness.field()];
        let gets_ready = !run.probers.is_ready()
            && (!run.probers.has_run(Probe::Readiness)
                || run.will_answer(readiness, spec, since.max(run.started)));
        ends_its_work || !run.probers.has_started() || gets_ready
    }
}
