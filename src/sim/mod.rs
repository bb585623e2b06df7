//! A whole cluster on a virtual clock, which jumps from one due moment to the next.

mod faults;
mod footprint;
mod host;
mod limits;
mod logs;
mod managers;
mod plane;
mod snapshot;
mod world;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub use limits::{MAX_BYTES, MAX_OBJECTS};
use managers::Managers;
pub use plane::ControlPlane;
pub use snapshot::{Dump, definition_for};
pub use world::{NodeSpec, World};

use crate::apiserver::{ApiError, Connection};
use crate::base::Time;
use crate::controllers::operator::Operator;
use crate::controllers::{self, Machines};
use crate::runtime::{Environment, Process};
use crate::trace::{Actor, EntryId, Gap, Limit, Operated, Trace, What};

pub use crate::apiserver::{as_held, to_storage};
pub use crate::controllers::operator::{Child, Declaration, FieldPath, Lifecycle};
pub use crate::controllers::{Behaviour, Exit, Image, Images, KubeletMode, NEVER};

/// The store, and the caches of the built-in controllers, the scheduler and the nodes.
const FIXED_COLLECTIONS: usize = 4;

pub struct Cluster {
    plane: Rc<RefCell<ControlPlane>>,
    machines: Rc<RefCell<Machines>>,
    managers: Managers,
    /// Each with its process, unless it is stopped.
    operators: Vec<(Declaration, Option<Process>)>,
    scheduler: Process,
    node_agents: Process,
    /// While a round is unfinished, how many processes have had their turn in it.
    round: Option<usize>,
}

/// Why a cluster did not start.
pub enum StartError {
    /// The API server refused the node with this position.
    Node(usize, Box<ApiError>),
    Limit(Limit),
}

fn start_operator(
    declaration: &Declaration,
    plane: &mut ControlPlane,
    cause: Option<EntryId>,
) -> Process {
    Process::start(vec![Box::new(Operator::new(declaration))], plane, cause)
}

impl Cluster {
    /// A cluster at rest, whose run may hold `max_bytes` of memory.
    pub fn start(
        world: &World,
        operators: &[Declaration],
        dump: Option<&Dump>,
        max_bytes: usize,
    ) -> Result<Self, StartError> {
        let mut plane = ControlPlane::new(world, max_bytes);
        plane.host.images = world.images.clone();
        plane.host.limits.footprint.collections =
            FIXED_COLLECTIONS + world.controller_managers + operators.len();
        if let Some(dump) = dump {
            dump.restore(&mut plane);
        }
        let populated = world.populate(&mut plane);
        plane.check_limits()?;
        populated.map_err(|(node, error)| StartError::Node(node, error))?;
        let machines = Rc::new(RefCell::new(Machines::new(
            world.kubelet,
            world.images.clone(),
        )));
        if let Some(dump) = dump {
            dump.complete(&mut plane, &mut machines.borrow_mut());
        }
        plane.check_limits()?;
        let operated = |it: &Declaration| Operated {
            operator: it.name.clone(),
            kind: it.kind.clone(),
            finalizer: it.finalizer.clone(),
            condition: it.condition.clone(),
        };
        plane.host.trace.operated = operators.iter().map(operated).collect();
        let mut cluster = Self {
            managers: Managers::new(world.controller_managers, &machines, &mut plane),
            operators: operators
                .iter()
                .map(|it| (it.clone(), Some(start_operator(it, &mut plane, None))))
                .collect(),
            scheduler: Process::start(controllers::scheduler_and_api_server(), &mut plane, None),
            node_agents: Process::start(controllers::node_agents(&machines), &mut plane, None),
            plane: Rc::new(RefCell::new(plane)),
            round: None,
            machines,
        };
        while let Some(due) = cluster.due() {
            cluster.advance_to(due);
            cluster.plane().check_limits()?;
        }
        cluster.plane.borrow_mut().host.begin_counting();
        Ok(cluster)
    }

    /// For kubectl.
    pub fn connection(&self) -> Rc<RefCell<dyn Connection>> {
        self.plane.clone()
    }

    pub fn plane(&self) -> Ref<'_, ControlPlane> {
        self.plane.borrow()
    }

    pub fn now(&self) -> Time {
        self.plane().now()
    }

    /// The limit that ends the run, if it has reached one.
    pub fn exceeded(&self) -> Option<Limit> {
        self.plane().host.exceeded()
    }

    /// Whether any Pod is on its way to Ready or to its end, or into trouble that began after `since`.
    pub fn has_pod_under_way(&self, since: Time) -> bool {
        self.machines
            .borrow()
            .has_pod_under_way(self.plane().store(), since)
    }

    /// Counts memory that the run holds outside the cluster.
    pub fn hold(&mut self, bytes: usize) {
        self.plane.borrow_mut().host.limits.footprint.add(bytes);
    }

    /// Records what happens at the terminal.
    pub fn record(&mut self, cause: Option<EntryId>, what: What) -> EntryId {
        self.plane.borrow_mut().record(Actor::Kubectl, cause, what)
    }

    /// What the controllers have met since the last call, and a real cluster would act on.
    pub fn take_gaps(&mut self) -> Vec<Gap> {
        std::mem::take(&mut self.plane.borrow_mut().gaps)
    }

    pub fn into_trace(self) -> Trace {
        std::mem::take(&mut self.plane.borrow_mut().host.trace)
    }

    /// Lets `look` use the cluster and move its clock, and leaves no mark of that, unless it wrote something.
    pub fn off_the_record<T>(&mut self, look: impl FnOnce(&dyn Fn(Time)) -> T) -> T {
        let now = self.now();
        let before = self.plane().activity();
        let seen = look(&|time| self.plane.borrow_mut().host.now = time);
        let mut plane = self.plane.borrow_mut();
        if plane.activity().writes == before.writes {
            plane.host.trace.entries.truncate(before.entries);
            plane.host.now = now;
        }
        seen
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        let operators = self
            .operators
            .iter()
            .filter_map(|(_, process)| process.as_ref());
        self.managers
            .processes()
            .chain(operators)
            .chain([&self.scheduler, &self.node_agents])
    }

    /// When something happens next; never, if the cluster is at rest.
    pub fn due(&self) -> Option<Time> {
        let plane = self.plane();
        let earliest = self
            .processes()
            .filter_map(|process| process.due(&*plane))
            .min()?;
        Some(earliest.max(plane.now()))
    }

    /// Moves the clock, which must not pass `due`, and does one round of the work that is due then.
    pub fn advance_to(&mut self, time: Time) {
        self.begin_round(time);
        while self.continue_round() {}
    }

    /// The same, but a large round is left for `continue_round` to finish. Nothing else may happen before it has.
    pub fn begin_round(&mut self, time: Time) {
        let seen_by_all = self
            .processes()
            .map(Process::version)
            .min()
            .unwrap_or_default();
        {
            let mut plane = self.plane.borrow_mut();
            plane.api.compact(seen_by_all);
            plane.host.now = plane.now().max(time);
        }
        self.round = Some(0);
        self.continue_round();
    }

    /// False if there was nothing left to do.
    pub fn continue_round(&mut self) -> bool {
        let Some(done) = self.round.take() else {
            return false;
        };
        let plane = &mut *self.plane.borrow_mut();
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
            if !process.work(plane) {
                self.round = Some(position);
                return true;
            }
        }
        self.managers.follow_lease(plane);
        true
    }
}
