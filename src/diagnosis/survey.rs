//! Everything that is held up at one moment, each told once, from the top.

use std::mem::discriminant;

use super::scene::Scene;
use super::{Diagnosis, chain};
use crate::base::{SortedMap, SortedSet, Text};
use crate::object::{Kind, Object, Uid};
use crate::scenario::Played;
use crate::trace::{Actor, Health, Relation};

const MOST_DIAGNOSES: usize = 20;
const MOST_EXAMINED: usize = 5000;
/// Of one controller's dependents of one health. The others are most likely in the same trouble.
const MOST_ALIKE: usize = 3;
/// How far down an earlier chain to look for an object's kin, since a chain can be thousands long.
const MOST_LINKS_COMPARED: usize = 8;

/// The top-most objects that will not move by themselves.
pub fn diagnoses(played: &Played, changes: usize) -> Vec<Diagnosis> {
    survey(played, changes, None, &|diagnosis| {
        diagnosis.is_stuck || diagnosis.is_undated
    })
}

/// The top-most objects, in one namespace or anywhere, whose diagnosis is `wanted`. Those that are stuck come first.
pub fn survey(
    played: &Played,
    changes: usize,
    namespace: Option<&str>,
    wanted: &dyn Fn(&Diagnosis) -> bool,
) -> Vec<Diagnosis> {
    let scene = Scene {
        trace: &played.trace,
        changes,
    };
    let mut found: Vec<Diagnosis> = Vec::new();
    let mut told: SortedSet<Uid> = SortedSet::new();
    let is_in_scope = |object: &Object| {
        namespace.is_none_or(|name| {
            object.namespace() == name || object.kind == Kind::NAMESPACE && object.name() == name
        })
    };
    for (object, alike) in suspects(scene)
        .into_iter()
        .filter(|(object, _)| is_in_scope(object))
        .take(MOST_EXAMINED)
    {
        if told.contains(&object.uid()) {
            continue;
        }
        let Some(mut diagnosis) = chain::follow(scene, object) else {
            continue;
        };
        let members = || diagnosis.links.iter().filter_map(|link| link.uid.clone());
        told.extend(members());
        let is_repeat = found
            .iter()
            .any(|earlier| repeats(scene, earlier, object, &diagnosis));
        if is_repeat || !wanted(&diagnosis) {
            continue;
        }
        // An earlier chain that begins inside this one is told by it, unless only the earlier one is stuck.
        let is_covered =
            |earlier: &Diagnosis| members().any(|uid| Some(uid) == earlier.links[0].uid);
        found.retain(|earlier| !is_covered(earlier) || earlier.is_stuck && !diagnosis.is_stuck);
        diagnosis.folded = if object.kind == Kind::POD { alike } else { 0 };
        let place = if diagnosis.is_stuck {
            found.partition_point(|earlier| earlier.is_stuck)
        } else {
            found.len()
        };
        found.insert(place, diagnosis);
        found.truncate(MOST_DIAGNOSES);
        if found.len() == MOST_DIAGNOSES && found.iter().all(|diagnosis| diagnosis.is_stuck) {
            break;
        }
    }
    found.into_iter().map(chain::shortened).collect()
}

/// Whether an earlier chain has the same kind of root, and passes through the object's controller, or a sibling.
fn repeats(scene: Scene<'_>, earlier: &Diagnosis, object: &Object, diagnosis: &Diagnosis) -> bool {
    let root = |diagnosis: &Diagnosis| {
        diagnosis
            .links
            .iter()
            .rfind(|it| it.uid.is_some())
            .map(|it| discriminant(&it.cause))
    };
    let Some(controller) = object.controller().map(|owner| owner.uid()) else {
        return false;
    };
    let is_kin = |uid: &Uid| {
        *uid == controller
            || scene
                .with_uid(uid)
                .and_then(Object::controller)
                .is_some_and(|it| it.uid() == controller)
    };
    root(earlier) == root(diagnosis)
        && earlier
            .links
            .iter()
            .take(MOST_LINKS_COMPARED)
            .filter_map(|link| link.uid.as_ref())
            .any(is_kin)
}

/// Objects that may be held up, those without a live owner first. Each comes with the number of its siblings that are
/// of the same health.
fn suspects(scene: Scene<'_>) -> Vec<(&Object, usize)> {
    let is_uncollected = scene.stopped_process(Actor::Collector).is_some();
    let has_rule = |kind: Kind| {
        kind.makes_pods() || kind.is_custom() || matches!(kind, Kind::CLAIM | Kind::NODE)
    };
    let namespaces = scene
        .all(Kind::NAMESPACE)
        .map(|namespace| namespace.key().name);
    let everything = [Text::default()]
        .into_iter()
        .chain(namespaces)
        .flat_map(|it| scene.related(Relation::InNamespace(it)));
    let mut counts: SortedMap<Uid, [usize; 4]> = SortedMap::new();
    let (mut tops, mut owned) = (Vec::new(), Vec::new());
    for (object, health) in everything {
        let is_calm = matches!(health, Health::Fine | Health::Ended) && !has_rule(object.kind);
        if is_calm && !(is_uncollected && object.owners().next().is_some()) {
            continue;
        }
        if let Some(controller) = object.controller().filter(|_| !has_rule(object.kind)) {
            let count = &mut counts.entry(controller.uid()).or_default()[health as usize];
            *count += 1;
            if *count > MOST_ALIKE {
                continue;
            }
        }
        let is_owned = object
            .owners()
            .any(|owner| scene.with_uid(&owner.uid()).is_some());
        let group = if is_owned { &mut owned } else { &mut tops };
        group.push((object, health));
    }
    let siblings = |(object, health): (&Object, Health)| {
        object
            .controller()
            .and_then(|it| counts.get(&it.uid()))
            .map_or(0, |counts| counts[health as usize].max(1) - 1)
    };
    tops.into_iter()
        .chain(owned)
        .map(|suspect| (suspect.0, siblings(suspect)))
        .collect()
}
