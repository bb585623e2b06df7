//! The search that joins findings into a chain.

use super::finding::Finding;
use super::scene::Scene;
use super::{Cause, Cure, Diagnosis, Link, Remedy};
use super::{batch, custom, deletion, deployment, drain, node, pod, sets, stateful, storage};
use crate::base::SortedSet;
use crate::object::{Kind, Object};
use crate::trace::Actor;

/// After so many findings that lead to nothing stuck, it all counts as under way.
const MOST_DEAD_ENDS: usize = 128;
/// A longer chain keeps its two ends.
const MOST_LINKS: usize = 12;

/// The rule for the object's state and kind. None if nothing holds it up.
pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    if object.is_terminating() {
        return Some(deletion::examine(scene, object));
    } else if object.owners().next().is_some() && object.owners().all(|owner| scene.is_gone(owner))
    {
        return Some(Finding::of(object, Cause::OwnersGone).by(Actor::Collector));
    }
    match object.kind {
        Kind::POD => pod::examine(scene, object),
        Kind::DEPLOYMENT => deployment::examine(scene, object),
        Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER => sets::replica_set(scene, object),
        Kind::STATEFUL_SET => stateful::examine(scene, object),
        Kind::DAEMON_SET => sets::daemon_set(scene, object),
        Kind::JOB => batch::job(scene, object),
        Kind::CRON_JOB => batch::cron_job(scene, object),
        Kind::CLAIM => storage::claim(scene, object),
        Kind::NODE if node::is_out(scene, object) => {
            Some(node::blame(scene, Finding::default(), object))
        }
        Kind::NODE => drain::node(scene, object),
        Kind::DISRUPTION_BUDGET => drain::budget(scene, object),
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
    let mut path = vec![Visit {
        object,
        finding: examine(scene, object)?,
        tried: 0,
    }];
    let mut seen = SortedSet::from_iter([object.uid()]);
    let (mut under_way, mut dead_ends) = (None, 0);
    while let Some(visit) = path.last_mut() {
        if visit.finding.is_stuck {
            return Some(told(&path, true));
        }
        if let Some(&next) = visit
            .finding
            .next
            .get(visit.tried)
            .filter(|_| dead_ends < MOST_DEAD_ENDS)
        {
            visit.tried += 1;
            if seen.insert(next.uid()) {
                path.extend(examine(scene, next).map(|finding| Visit {
                    object: next,
                    finding,
                    tried: 0,
                }));
            } else if next.is_deleting_dependents()
                && path.iter().any(|visit| visit.object.uid() == next.uid())
            {
                path.push(Visit {
                    object: next,
                    finding: Finding::of(next, Cause::Cycle).stuck(),
                    tried: 0,
                });
            }
            continue;
        }
        if let Some(actor) = visit.finding.actor
            && let Some(process) = scene.stopped_process(actor)
        {
            let finding = std::mem::take(&mut visit.finding);
            visit.finding = finding
                .then_absent(visit.object.key(), Cause::Stopped { actor })
                .stuck();
            visit
                .finding
                .remedies
                .insert(0, Cure::StartProcess.by(format!("sim start {process}")));
            continue;
        }
        under_way.get_or_insert_with(|| unfinished(scene, &path));
        dead_ends += 1;
        path.pop();
    }
    under_way
}

fn told(path: &[Visit<'_>], is_stuck: bool) -> Diagnosis {
    let links = path
        .iter()
        .flat_map(|visit| &visit.finding.links)
        .cloned()
        .collect();
    // The way out at the root, and the way round at the top.
    let ends = path
        .last()
        .into_iter()
        .chain(path.first().filter(|_| is_stuck && path.len() > 1));
    let mut remedies: Vec<Remedy> = Vec::new();
    for remedy in ends.flat_map(|visit| &visit.finding.remedies) {
        if remedies.iter().all(|known| known.command != remedy.command) {
            remedies.push(remedy.clone());
        }
    }
    Diagnosis {
        links,
        remedies,
        is_stuck,
        is_undated: false,
        folded: 0,
    }
}

fn unfinished(scene: Scene<'_>, path: &[Visit<'_>]) -> Diagnosis {
    let mut diagnosis = told(path, false);
    if let Some(root) = path.last().filter(|root| scene.is_as_loaded(root.object))
        && let Some(actor) = root.finding.actor
    {
        diagnosis.links.push(Link {
            uid: None,
            key: root.object.key(),
            cause: Cause::Undated { actor },
        });
        diagnosis.is_undated = true;
    }
    diagnosis
}

pub fn shortened(mut diagnosis: Diagnosis) -> Diagnosis {
    let links = &mut diagnosis.links;
    if links.len() > MOST_LINKS {
        let middle = MOST_LINKS / 2 - 1..links.len() - MOST_LINKS / 2;
        let skipped = Link {
            uid: None,
            key: links[middle.start].key.clone(),
            cause: Cause::Skipped {
                count: middle.len(),
            },
        };
        links.splice(middle, [skipped]);
    }
    diagnosis
}
