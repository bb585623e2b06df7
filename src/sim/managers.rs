//! The controller managers. A single one simply runs; of several, only the holder of the Lease runs its controllers.

use std::cell::RefCell;
use std::rc::Rc;

use super::ControlPlane;
use crate::apiserver::Connection;
use crate::base::Text;
use crate::controllers::election::{Alive, Elector, lease_key};
use crate::controllers::{self, Machines};
use crate::object::Lease;
use crate::runtime::{Environment, Process};
use crate::trace::{Actor, EntryId};

struct Candidate {
    identity: Text,
    elector: Process,
}

pub struct Managers {
    /// The built-in controllers, while anyone runs them.
    pub controllers: Option<Process>,
    /// Empty without an election. None for one that is stopped.
    candidates: Vec<Option<Candidate>>,
    leader: Option<usize>,
    alive: Alive,
    machines: Rc<RefCell<Machines>>,
}

impl Managers {
    pub fn new(count: usize, machines: &Rc<RefCell<Machines>>, plane: &mut ControlPlane) -> Self {
        let candidates = (0..count).filter(|_| count > 1).map(|_| None).collect();
        let mut managers = Self {
            controllers: None,
            candidates,
            leader: None,
            alive: Alive::default(),
            machines: machines.clone(),
        };
        managers.start(None, plane, None);
        managers
    }

    pub fn has(&self, position: usize) -> bool {
        position < self.candidates.len().max(1)
    }

    pub fn processes(&self) -> impl Iterator<Item = &Process> {
        self.controllers.iter().chain(
            self.candidates
                .iter()
                .flatten()
                .map(|candidate| &candidate.elector),
        )
    }

    pub fn processes_mut(&mut self) -> impl Iterator<Item = &mut Process> {
        self.controllers.iter_mut().chain(
            self.candidates
                .iter_mut()
                .flatten()
                .map(|candidate| &mut candidate.elector),
        )
    }

    fn run_controllers(&mut self, plane: &mut ControlPlane, cause: Option<EntryId>) {
        self.controllers.get_or_insert_with(|| {
            Process::start(
                controllers::controller_manager(&self.machines),
                plane,
                cause,
            )
        });
    }

    /// Starts that one, or else all that are stopped. Each start is a new identity, which must wait like any other.
    pub fn start(
        &mut self,
        which: Option<usize>,
        plane: &mut ControlPlane,
        cause: Option<EntryId>,
    ) {
        if self.candidates.is_empty() {
            return self.run_controllers(plane, cause);
        }
        for (position, slot) in self.candidates.iter_mut().enumerate() {
            if slot.is_none() && which.is_none_or(|which| which == position) {
                let actor = Actor::Manager(position as u8);
                let identity: Text =
                    format!("{}_{}", actor.id(), plane.random(actor).name_suffix()).into();
                self.alive.borrow_mut().insert(identity.clone());
                let mut elector = Process::start(
                    vec![Box::new(Elector::new(
                        actor,
                        identity.clone(),
                        &self.alive,
                        plane.now(),
                    ))],
                    plane,
                    cause,
                );
                elector.poke(&lease_key(), cause);
                *slot = Some(Candidate { identity, elector });
            }
        }
    }

    /// Stops that one, or else the one that runs the controllers.
    pub fn stop(&mut self, which: Option<usize>, cause: Option<EntryId>) {
        let which = which.or(self.leader);
        if which == self.leader || self.candidates.is_empty() {
            (self.controllers, self.leader) = (None, None);
        }
        if let Some(stopped) = which.and_then(|position| self.candidates.get_mut(position)?.take())
        {
            self.alive.borrow_mut().remove(&stopped.identity);
            self.candidates
                .iter_mut()
                .flatten()
                .for_each(|other| other.elector.poke(&lease_key(), cause));
        }
    }

    /// A new holder starts the controllers with empty caches. A leader that has lost the Lease runs on until it exits.
    pub fn follow_lease(&mut self, plane: &mut ControlPlane) {
        let Some(lease) = (!self.candidates.is_empty())
            .then(|| plane.store().get(&lease_key()))
            .flatten()
            .and_then(Lease::of)
        else {
            return;
        };
        let cause = plane
            .trace()
            .history(&lease.uid())
            .last()
            .map(|change| plane.trace().changes[*change].entry);
        let leader = self
            .leader
            .and_then(|position| self.candidates[position].as_ref());
        if leader.is_some_and(|leader| !self.alive.borrow().contains(&leader.identity)) {
            self.stop(None, cause);
        }
        if self.leader.is_none() {
            self.leader = self.candidates.iter().position(|slot| {
                slot.as_ref()
                    .is_some_and(|it| it.identity == lease.holder())
            });
            if self.leader.is_some() {
                self.run_controllers(plane, cause);
            }
        }
    }
}
