//! A StatefulSet that is short of its spec.

use super::finding::Finding;
use super::scene::Scene;
use super::{Cause, Cure, creation, remedy, sets};
use crate::base::Value;
use crate::object::{Key, Kind, Object, StatefulSet};
use crate::trace::{Actor, Health};

const ACTOR: Actor = Actor::StatefulSet;

pub fn examine<'a>(scene: Scene<'a>, set: &'a Object) -> Option<Finding<'a>> {
    let set = &StatefulSet::of(set)?;
    let wanted = set.replicas();
    if scene.is_partial(set) {
        return sets::by_its_status(scene, set, set.ready(), wanted, ACTOR);
    }
    let count = sets::pod_counts(scene, set);
    let ready = count(Health::Fine);
    let unsettled = count(Health::Unready) + count(Health::Ended) + count(Health::Terminating);
    if ready != wanted || unsettled > 0 {
        return Some(ordinals(scene, set, ready));
    }
    sets::warming_up(set, set.available(), wanted, ACTOR).or_else(|| update(set))
}

/// For a set whose Pods are all there and Ready.
fn update<'a>(set: &StatefulSet) -> Option<Finding<'a>> {
    let (outdated, partition) = (set.replicas() - set.updated(), set.partition().unwrap_or(0));
    if !set.is_observed() {
        Some(Finding::awaiting(set, ACTOR))
    } else if outdated <= 0 || set.current_revision() == set.update_revision() {
        None
    } else if !set.is_rolling() {
        Some(sets::held_by_on_delete(set, outdated))
    } else if outdated <= partition {
        let lower = Cure::LowerPartition.by(remedy::patch(
            set,
            "spec.updateStrategy.rollingUpdate.partition",
            0,
        ));
        Some(
            Finding::of(
                set,
                Cause::Partition {
                    partition,
                    outdated,
                },
            )
            .stuck()
            .cured(lower),
        )
    } else {
        Some(Finding::awaiting(set, ACTOR))
    }
}

/// Under OrderedReady, the lowest ordinal that is not in order holds up all the others.
fn ordinals<'a>(scene: Scene<'a>, set: &StatefulSet, ready: i64) -> Finding<'a> {
    let range = set.ordinals();
    let mut present = vec![false; set.replicas() as usize];
    let mut lowest_unsettled = None::<(i64, &Object)>;
    for (pod, health) in scene.dependents(set, Kind::POD) {
        let Some(ordinal) = set.ordinal_of(pod) else {
            continue;
        };
        if range.contains(&ordinal) {
            present[(ordinal - range.start) as usize] = true;
        }
        if health != Health::Fine && lowest_unsettled.is_none_or(|(known, _)| ordinal < known) {
            lowest_unsettled = Some((ordinal, pod));
        }
    }
    let gap = present
        .iter()
        .position(|is_there| !is_there)
        .map(|gap| range.start + gap as i64);
    let missing = present.iter().filter(|is_there| !**is_there).count() as i64;
    let short = Finding::of(
        set,
        Cause::Short {
            ready,
            wanted: set.replicas(),
        },
    )
    .by(ACTOR);
    match (lowest_unsettled, gap) {
        (Some((ordinal, pod)), gap) if set.is_ordered() && gap.is_none_or(|gap| ordinal < gap) => {
            Finding::of(
                set,
                Cause::Ordinal {
                    pod: pod.key().name,
                },
            )
            .after([pod])
            .by(ACTOR)
        }
        (_, Some(gap)) => in_the_way(scene, short, set, &set.pod_name(gap))
            .unwrap_or_else(|| creation::examine(scene, set, missing, ACTOR)),
        (Some(_), None) => short
            .after(scene.pods(set, Health::Unready))
            .after(scene.pods(set, Health::Terminating)),
        (None, None) => Finding::awaiting(set, ACTOR),
    }
}

/// What has the name of a missing Pod, or of one of its claims.
fn in_the_way<'a>(
    scene: Scene<'a>,
    short: Finding<'a>,
    set: &StatefulSet,
    pod: &str,
) -> Option<Finding<'a>> {
    let Some(other) = scene.get(&set.sibling(Kind::POD, pod)) else {
        let leaving = claims_for(set, pod)
            .filter_map(|key| scene.get(&key))
            .filter(|claim| claim.is_terminating());
        return Some(short.after(leaving)).filter(Finding::waits);
    };
    let will_be_adopted = other.controller().is_none() && set.selector().matches(other.labels());
    Some(if other.is_terminating() {
        short.after([other])
    } else if will_be_adopted {
        short
    } else {
        short
            .then(other, Cause::NameTaken)
            .stuck()
            .cured(Cure::FreeName.by(remedy::delete(other)))
    })
}

/// The claims that a workload makes for the Pod of that name. Only a StatefulSet makes any.
pub fn claims_for(set: &Object, pod: &str) -> impl Iterator<Item = Key> {
    let claim = move |template: &Value| {
        set.sibling(
            Kind::CLAIM,
            &format!("{}-{pod}", template.at("metadata.name").str()),
        )
    };
    let claims =
        StatefulSet::of(set).map(|set| set.claim_templates().iter().map(claim).collect::<Vec<_>>());
    claims.into_iter().flatten()
}
