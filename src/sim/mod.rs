//! A whole cluster on a virtual clock, which jumps from one due moment to the next.

mod faults;
mod managers;
mod snapshot;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use managers::Managers;
pub use snapshot::{Dump, definition_for};
pub use world::{NodeSpec, World};

use crate::apiserver::{ApiError, ApiServer};
use crate::base::Time;
use crate::base::time::millis;
use crate::controllers::operator::Operator;
use crate::controllers::{self, Machines};
use crate::runtime::Process;
use crate::trace::{EntryId, Gap, Operated};

pub use crate::apiserver::{MAX_OBJECTS, as_held};
pub use crate::controllers::Behaviour;
pub use crate::controllers::operator::{Child, Declaration, FieldPath, Lifecycle};

pub struct Cluster {
    pub api: Rc<RefCell<ApiServer>>,
    /// What the controllers have met that a real cluster would act on.
    pub gaps: Vec<Gap>,
    machines: Rc<RefCell<Machines>>,
    managers: Managers,
    /// Each with its process, unless it is stopped.
    operators: Vec<(Declaration, Option<Process>)>,
    scheduler: Process,
    node_agents: Process,
    /// While a round is unfinished, how many processes have had their turn in it.
    round: Option<usize>,
}

fn start_operator(declaration: &Declaration, api: &ApiServer, cause: Option<EntryId>) -> Process {
    Process::start(vec![Box::new(Operator::new(declaration))], api, cause)
}

impl Cluster {
    /// A cluster at rest. The error is the position of a node that the API server refused, and why.
    pub fn start(
        world: &World,
        operators: &[Declaration],
        dump: Option<&Dump>,
    ) -> Result<Self, (usize, Box<ApiError>)> {
        let mut api = ApiServer::new(world.seed);
        api.watch_lag = world.watch_lag.map_or(api.watch_lag, millis);
        dump.inspect(|dump| dump.restore(&mut api));
        world.populate(&mut api)?;
        let machines = Rc::new(RefCell::new(Machines {
            images: world.images.clone(),
            ..Machines::default()
        }));
        dump.inspect(|dump| dump.complete(&mut api, &mut machines.borrow_mut()));
        let operated = |it: &Declaration| Operated {
            operator: it.name.clone(),
            kind: it.kind.clone(),
            finalizer: it.finalizer.clone(),
            condition: it.condition.clone(),
        };
        api.trace.operated = operators.iter().map(operated).collect();
        let mut cluster = Self {
            managers: Managers::new(world.controller_managers, &machines, &mut api),
            operators: operators
                .iter()
                .map(|it| (it.clone(), Some(start_operator(it, &api, None))))
                .collect(),
            scheduler: Process::start(controllers::scheduler(), &api, None),
            node_agents: Process::start(controllers::node_agents(&machines), &api, None),
            api: Rc::new(RefCell::new(api)),
            gaps: Vec::new(),
            round: None,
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
        let operators = self
            .operators
            .iter()
            .filter_map(|(_, process)| process.as_ref());
        let processes = self
            .managers
            .processes()
            .chain(operators)
            .chain([&self.scheduler, &self.node_agents]);
        processes
            .filter_map(|process| process.due(&api))
            .min()
            .map(|due| due.max(api.now))
    }

    /// Moves the clock, which must not pass `due`, and does one round of the work that is due then.
    pub fn advance_to(&mut self, time: Time) {
        self.begin_round(time);
        while self.continue_round() {}
    }

    /// The same, but a large round is left for `continue_round` to finish. Nothing else may happen before it has.
    pub fn begin_round(&mut self, time: Time) {
        let now = self.now().max(time);
        (self.api.borrow_mut().now, self.round) = (now, Some(0));
        self.continue_round();
    }

    /// False if there was nothing left to do.
    pub fn continue_round(&mut self) -> bool {
        let Some(done) = self.round.take() else {
            return false;
        };
        let mut api = self.api.borrow_mut();
        let operators = self
            .operators
            .iter_mut()
            .filter_map(|(_, process)| process.as_mut());
        let all = self
            .managers
            .processes_mut()
            .chain(operators)
            .chain([&mut self.scheduler, &mut self.node_agents]);
        for (position, process) in all.enumerate().skip(done) {
            if !process.work(&mut api, &mut self.gaps) {
                self.round = Some(position);
                return true;
            }
        }
        self.managers.follow_lease(&api);
        true
    }
}
