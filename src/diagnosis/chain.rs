//! One chain of a search, as a diagnosis.

use super::scene::Scene;
use super::search::{Search, Standing, Visit};
use super::{Aside, Cause, Cure, Diagnosis, Link, Remedy, timing};
use crate::object::Kind;

/// A longer chain keeps its two ends.
const MOST_LINKS: usize = 12;

pub fn diagnosis(search: &Search<'_>, top: usize) -> Diagnosis {
    let path: Vec<&Visit<'_>> = search
        .path_from(top)
        .map(|position| &search.visits[position])
        .collect();
    let links = path
        .iter()
        .flat_map(|visit| &visit.finding.links)
        .cloned()
        .collect();
    Diagnosis {
        links: shortened(links),
        remedies: remedies(search, &path),
        is_stuck: path[0].standing == Standing::Stuck,
        is_undated: path[0].standing == Standing::Undated,
        folded: 0,
    }
}

/// The way out at the root, and the way round at the top.
fn remedies(search: &Search<'_>, path: &[&Visit<'_>]) -> Vec<Remedy> {
    let Some((root, above)) = path.split_last() else {
        return Vec::new();
    };
    let scene = search.scene;
    let mut remedies = root.finding.remedies.clone();
    if let Some(top) = above.first().filter(|top| top.standing == Standing::Stuck) {
        for remedy in &top.finding.remedies {
            if remedies.iter().all(|known| known.command != remedy.command) {
                remedies.push(remedy.clone());
            }
        }
    }
    // Whatever changes something may destroy the evidence.
    let (mut remedies, changes): (Vec<_>, Vec<_>) = remedies
        .into_iter()
        .partition(|remedy| remedy.cure == Cure::Inspect);
    remedies.extend(changes);
    for remedy in &mut remedies {
        remedy.seconds_to_act = timing::seconds_to_act(scene, path, remedy.cure);
        if let Some(obstacle) = obstacle(scene, path, remedy.cure) {
            remedy.is_runnable = false;
            remedy.aside = Some(obstacle);
        }
    }
    remedies
}

/// Why a remedy would seem not to work: a controller leaves an object of the chain alone, for what a snapshot lacks.
fn obstacle(scene: Scene<'_>, path: &[&Visit<'_>], cure: Cure) -> Option<Aside> {
    if matches!(
        cure,
        Cure::Inspect | Cure::Withdraw | Cure::StopWaiting | Cure::StartProcess
    ) {
        return None;
    }
    let root = path.last()?.object;
    let links = path.iter().flat_map(|visit| &visit.finding.links);
    for object in links.filter_map(|link| scene.with_uid(link.uid.as_ref()?)) {
        if object.is_terminating() || !scene.is_partial(object) {
            continue;
        }
        // The other remedies for a Pod that fits nowhere do away with it.
        let is_to_be_placed = object.uid() != root.uid() || cure == Cure::AllowUnavailable;
        match object.kind {
            Kind::POD if is_to_be_placed => return Some(Aside::NeedsNodes),
            Kind::POD => {}
            kind => return Some(Aside::LeftAlone(kind)),
        }
    }
    // A rollout ends only if the old ReplicaSets shrink, and they are not on the chain.
    let rollouts = path
        .iter()
        .filter(|visit| visit.object.kind == Kind::DEPLOYMENT && !visit.object.is_terminating());
    let mut sets = rollouts.flat_map(|visit| scene.dependents(visit.object, Kind::REPLICA_SET));
    if cure != Cure::Undo && sets.any(|(set, _)| scene.is_partial(set)) {
        return Some(Aside::LeftAlone(Kind::REPLICA_SET));
    }
    None
}

fn shortened(mut links: Vec<Link>) -> Vec<Link> {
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
    links
}
