//! A whole cluster on a virtual clock, which jumps from one due moment to the next.

mod faults;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

pub use world::{NodeSpec, World};

use crate::apiserver::{ApiError, ApiServer};
use crate::base::Time;
use crate::controllers::{self, Machines};
use crate::runtime::Process;
use crate::trace::Gap;

pub use crate::controllers::Behaviour;

pub struct Cluster {
    pub api: Rc<RefCell<ApiServer>>,
    /// What the controllers have met that a real cluster would act on.
    pub gaps: Vec<Gap>,
    machines: Rc<RefCell<Machines>>,
    /// None while it is stopped.
    controller_manager: Option<Process>,
    scheduler: Process,
    node_agents: Process,
}

impl Cluster {
    /// A cluster at rest. The error is the position of a node that the API server refused, and why.
    pub fn start(world: &World) -> Result<Self, (usize, Box<ApiError>)> {
        let mut api = ApiServer::new(world.seed);
        world.populate(&mut api)?;
        let machines = Rc::new(RefCell::new(Machines { images: world.images.clone(), ..Machines::default() }));
        let mut cluster = Self {
            controller_manager: Some(Process::start(controllers::controller_manager(&machines), &api, None)),
            scheduler: Process::start(controllers::scheduler(), &api, None),
            node_agents: Process::start(controllers::node_agents(&machines), &api, None),
            api: Rc::new(RefCell::new(api)),
            gaps: Vec::new(),
            machines,
        };
        while let Some(due) = cluster.due() {
            cluster.advance_to(due);
        }
        Ok(cluster)
    }

    pub fn now(&self) -> Time {
        self.api.borrow().now
    }

    /// When something happens next; never, if the cluster is at rest.
    pub fn due(&self) -> Option<Time> {
        let api = self.api.borrow();
        let processes = self.controller_manager.iter().chain([&self.scheduler, &self.node_agents]);
        processes.filter_map(|process| process.due(&api)).min().map(|due| due.max(api.now))
    }

    /// Moves the clock, which must not pass `due`, and does one round of the work that is due then.
    pub fn advance_to(&mut self, time: Time) {
        let mut api = self.api.borrow_mut();
        api.now = api.now.max(time);
        for process in self.controller_manager.iter_mut().chain([&mut self.scheduler, &mut self.node_agents]) {
            process.work(&mut api, &mut self.gaps);
        }
    }
}
