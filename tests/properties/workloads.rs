//! The bounds of a rollout, and the order of a StatefulSet.

use kubereel::internals::{Actor, ChangeKind, Object, Verb};

use crate::Outcome;
use crate::history::{History, is_ready, replicas};

/// The most Pods that a rolling Deployment may ask for, and the fewest that it must keep.
fn bounds(deployment: &Object) -> Option<(i64, i64)> {
    let (limits, wanted) = (
        deployment.at("spec.strategy.rollingUpdate"),
        replicas(deployment),
    );
    let hundredths = |field: &str| match limits[field].str().strip_suffix('%') {
        Some(percent) => percent.parse::<i64>().unwrap() * wanted,
        None => limits[field].int() * 100,
    };
    let (surge, unavailable) = (
        (hundredths("maxSurge") + 99) / 100,
        hundredths("maxUnavailable") / 100,
    );
    limits.exists().then_some((
        wanted + surge,
        wanted - unavailable.max(i64::from(surge == 0)),
    ))
}

/// A ReplicaSet grows only as far as the Deployment and its other ReplicaSets, as a cache can show them, leave room.
pub fn surge(history: &History) -> Outcome {
    let mut growths = 0;
    for write in history
        .writes()
        .filter(|it| it.actor == Actor::Deployment && it.after.kind.name() == "ReplicaSet")
    {
        let had_room = |moment: usize| {
            let Some(deployment) = history.controller_of(moment, write.after) else {
                return true;
            };
            let sets = history.controlled(moment, deployment, "ReplicaSet");
            let others: i64 = sets
                .into_iter()
                .filter(|set| set.uid() != write.after.uid())
                .map(replicas)
                .sum();
            bounds(deployment).is_none_or(|(most, _)| others + replicas(write.after) <= most)
        };
        if replicas(write.after) > write.before.map_or(0, replicas) {
            if !history.within_lag(write.id).any(had_room) {
                return Err(history.fault(&write, "there was no room to surge"));
            }
            growths += 1;
        }
    }
    Ok(growths)
}

/// In a step that only changes a template, a Ready Pod is deleted only if enough others are Ready.
pub fn availability(history: &History) -> Outcome {
    let (played, mut deletions) = (&history.played, 0);
    for write in history
        .writes()
        .filter(|write| write.actor == Actor::ReplicaSet && write.verb == Verb::Delete)
    {
        let entry = history.trace().changes[write.id].entry;
        let command = &played.scenario.steps[played
            .steps
            .partition_point(|step| step.entries.end <= entry)]
        .run;
        let set = history.controller_of(write.id, write.after);
        let Some(deployment) = set.and_then(|set| history.controller_of(write.id, set)) else {
            continue;
        };
        let Some((_, fewest)) = bounds(deployment) else {
            continue;
        };
        let is_rollout = command.starts_with(&format!(
            "kubectl set image deployment/{} ",
            deployment.name()
        ));
        if !is_rollout || command.contains(';') || !is_ready(write.after) {
            continue;
        }
        let sets = history.controlled(write.id + 1, deployment, "ReplicaSet");
        let pods = sets
            .into_iter()
            .flat_map(|set| history.controlled(write.id + 1, set, "Pod"));
        let ready = pods
            .filter(|pod| is_ready(pod) && !pod.is_terminating())
            .count() as i64;
        if ready < fewest {
            return Err(history.fault(
                &write,
                &format!("that left {ready} Ready Pods, and {fewest} are required"),
            ));
        }
        deletions += 1;
    }
    Ok(deletions)
}

fn ordinal(pod: &Object) -> i64 {
    pod.name().rsplit('-').next().unwrap().parse().unwrap()
}

/// Under OrderedReady, a Pod is created once all below it are Ready, and a surplus one deleted once all above it are gone.
pub fn ordinals(history: &History) -> Outcome {
    let mut moves = 0;
    for write in history
        .writes()
        .filter(|write| write.actor == Actor::StatefulSet && write.after.kind.name() == "Pod")
    {
        let own = ordinal(write.after);
        let was_in_order = |moment: usize| {
            let Some(set) = history.controller_of(moment, write.after) else {
                return false;
            };
            // Those that it adopts in the same reconcile count too.
            let is_member =
                |pod: &&Object| pod.kind.name() == "Pod" && pod.labels()["app"].str() == set.name();
            let mut pods = history.store(moment).filter(is_member);
            match write.kind {
                _ if set.spec()["podManagementPolicy"].str() == "Parallel" => true,
                ChangeKind::Added => {
                    pods.filter(|pod| ordinal(pod) < own && is_ready(pod) && !pod.is_terminating())
                        .count() as i64
                        == own
                }
                _ => {
                    own < replicas(set)
                        || !pods.any(|pod| ordinal(pod) > own && pod.is_controlled_by(set))
                }
            }
        };
        if write.kind == ChangeKind::Added
            || write.verb == Verb::Delete && write.after.controller().is_some()
        {
            if !history.within_lag(write.id).any(was_in_order) {
                return Err(history.fault(&write, "it was another Pod's turn"));
            }
            moves += 1;
        }
    }
    Ok(moves)
}
