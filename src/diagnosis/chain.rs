//! What a rule finds, and the search that joins findings into a chain.

use super::scene::Scene;
use super::{Cause, Cure, Diagnosis, Link, Remedy, batch, custom, deletion, deployment, node, pod, sets, storage};
use crate::base::SortedSet;
use crate::object::{Key, Kind, Object};
use crate::trace::{Actor, Health};

/// Of the objects that one waits for, only so many are looked into. This keeps a wide graph cheap.
const MOST_SIBLINGS: usize = 32;
/// After so many findings that lead to nothing stuck, it all counts as under way.
const MOST_DEAD_ENDS: usize = 128;
/// A longer chain keeps its two ends.
const MOST_LINKS: usize = 12;

/// What holds one object up.
#[derive(Default)]
pub struct Finding<'a> {
    links: Vec<Link>,
    remedies: Vec<Remedy>,
    /// The objects that it waits for.
    next: Vec<&'a Object>,
    /// Who moves it on, once those are out of the way.
    actor: Option<Actor>,
    is_stuck: bool,
}

impl<'a> Finding<'a> {
    pub fn of(object: &Object, cause: Cause) -> Self {
        Self::default().then(object, cause)
    }

    /// Nothing but its turn with a controller.
    pub fn awaiting(object: &Object, actor: Actor) -> Self {
        Self::of(object, Cause::Awaits { actor }).by(actor)
    }

    pub fn then(mut self, object: &Object, cause: Cause) -> Self {
        let uid = (!object.is_stand_in()).then(|| object.uid());
        self.links.push(Link { uid, key: object.key(), cause });
        self
    }

    /// A link for something that is not in the store.
    pub fn then_absent(mut self, key: Key, cause: Cause) -> Self {
        self.links.push(Link { uid: None, key, cause });
        self
    }

    /// Adds the cluster's own words, if there are any.
    pub fn quoting(self, message: &str) -> Self {
        match self.links.last().map(|last| last.key.clone()).filter(|_| !message.is_empty()) {
            Some(key) => self.then_absent(key, Cause::Reported { message: message.into() }),
            None => self,
        }
    }

    pub fn stuck(self) -> Self {
        self.stuck_if(true)
    }

    pub fn stuck_if(self, is_stuck: bool) -> Self {
        Self { is_stuck, ..self }
    }

    pub fn by(self, actor: Actor) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub fn after(mut self, objects: impl IntoIterator<Item = &'a Object>) -> Self {
        self.next.extend(objects.into_iter().take(MOST_SIBLINGS));
        self
    }

    pub fn cured(self, remedy: Remedy) -> Self {
        self.cured_by([remedy])
    }

    pub fn cured_by(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }
}

/// Picks the objects of one health from a relation's.
pub fn that_are<'a>(health: Health) -> impl Fn((&'a Object, Health)) -> Option<&'a Object> + Clone {
    move |(object, found)| (found == health).then_some(object)
}

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    if object.is_terminating() {
        return Some(deletion::examine(scene, object));
    } else if object.owners().next().is_some() && object.owners().all(|owner| scene.is_gone(owner)) {
        return Some(Finding::of(object, Cause::OwnersGone).by(Actor::Collector));
    }
    match object.kind {
        Kind::POD => pod::examine(scene, object),
        Kind::DEPLOYMENT => deployment::examine(scene, object),
        Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER => sets::replica_set(scene, object),
        Kind::STATEFUL_SET => sets::stateful_set(scene, object),
        Kind::DAEMON_SET => sets::daemon_set(scene, object),
        Kind::JOB => batch::job(scene, object),
        Kind::CRON_JOB => batch::cron_job(scene, object),
        Kind::CLAIM => storage::claim(scene, object),
        Kind::NODE => node::examine(scene, object),
        Kind::DISRUPTION_BUDGET => node::budget(scene, object),
        kind if kind.is_custom() => custom::examine(scene, object),
        _ => None,
    }
}

struct Visit<'a> {
    object: &'a Object,
    finding: Finding<'a>,
    /// How many of the objects that it waits for have been looked into.
    tried: usize,
}

/// Depth first, to the first root that is stuck; failing that, to the first that is under way. A chain of owners can
/// be thousands long, so this does not recurse.
pub fn follow<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Diagnosis> {
    let mut path = vec![Visit { object, finding: examine(scene, object)?, tried: 0 }];
    let mut seen = SortedSet::from_iter([object.uid()]);
    let (mut under_way, mut dead_ends) = (None, 0);
    while let Some(visit) = path.last_mut() {
        if visit.finding.is_stuck {
            return Some(told(&path, true));
        }
        if let Some(&next) = visit.finding.next.get(visit.tried).filter(|_| dead_ends < MOST_DEAD_ENDS) {
            visit.tried += 1;
            if seen.insert(next.uid()) {
                path.extend(examine(scene, next).map(|finding| Visit { object: next, finding, tried: 0 }));
            } else if next.is_deleting_dependents() && path.iter().any(|visit| visit.object.uid() == next.uid()) {
                path.push(Visit { object: next, finding: Finding::of(next, Cause::Cycle).stuck(), tried: 0 });
            }
            continue;
        }
        if let Some((actor, process)) = visit.finding.actor.and_then(|it| Some((it, scene.stopped_process(it)?))) {
            let finding = std::mem::take(&mut visit.finding);
            visit.finding = finding.then_absent(visit.object.key(), Cause::Stopped { actor }).stuck();
            visit.finding.remedies.insert(0, Cure::StartProcess.by(format!("sim start {process}")));
            continue;
        }
        under_way.get_or_insert_with(|| unfinished(scene, &path));
        dead_ends += 1;
        path.pop();
    }
    under_way
}

fn told(path: &[Visit<'_>], is_stuck: bool) -> Diagnosis {
    let links = path.iter().flat_map(|visit| &visit.finding.links).cloned().collect();
    // The way out at the root, and the way round at the top.
    let ends = path.last().into_iter().chain(path.first().filter(|_| is_stuck && path.len() > 1));
    let mut remedies: Vec<Remedy> = Vec::new();
    for remedy in ends.flat_map(|visit| &visit.finding.remedies) {
        if remedies.iter().all(|known| known.command != remedy.command) {
            remedies.push(remedy.clone());
        }
    }
    Diagnosis { links, remedies, is_stuck, is_undated: false, folded: 0 }
}

fn unfinished(scene: Scene<'_>, path: &[Visit<'_>]) -> Diagnosis {
    let mut diagnosis = told(path, false);
    if let Some(root) = path.last().filter(|root| scene.is_as_loaded(root.object))
        && let Some(actor) = root.finding.actor
    {
        diagnosis.links.push(Link { uid: None, key: root.object.key(), cause: Cause::Undated { actor } });
        diagnosis.is_undated = true;
    }
    diagnosis
}

pub fn shortened(mut diagnosis: Diagnosis) -> Diagnosis {
    let links = &mut diagnosis.links;
    if links.len() > MOST_LINKS {
        let middle = MOST_LINKS / 2 - 1..links.len() - MOST_LINKS / 2;
        let skipped =
            Link { uid: None, key: links[middle.start].key.clone(), cause: Cause::Skipped { count: middle.len() } };
        links.splice(middle, [skipped]);
    }
    diagnosis
}
