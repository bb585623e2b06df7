//! How a run ends.

use kubereel::internals::{Actor, Note, Object, What};
use kubereel_conformance::generate::HOLD;

use crate::Outcome;
use crate::history::{History, is_ready, replicas};

/// Whether that controller's last look at the object ended in a decision to wait, which the page then explains.
fn is_held(history: &History, actor: Actor, object: &Object) -> bool {
    let own = history
        .trace()
        .entries
        .iter()
        .rev()
        .filter(|entry| entry.actor == actor);
    let mut last_word = own.filter_map(|entry| match &entry.what {
        What::Decision { key, why } if *key == object.key() => Some(why.is_hold()),
        What::Reconcile { key, .. } if *key == object.key() => Some(false),
        _ => None,
    });
    last_word.next() == Some(true)
}

/// Whether that controller's last request about a Pod was refused, which leaves it backing off with the reason in the trace.
fn is_refused(history: &History, actor: Actor) -> bool {
    let own = history
        .trace()
        .entries
        .iter()
        .rev()
        .filter(|entry| entry.actor == actor);
    let mut refusals = own.filter_map(|entry| match &entry.what {
        What::Request(request) if request.key.kind.name() == "Pod" => Some(request.error.is_some()),
        _ => None,
    });
    refusals.next() == Some(true)
}

fn is_explained(history: &History, object: &Object) -> bool {
    let (end, wanted) = (history.end(), replicas(object));
    if object.is_terminating() {
        return object.finalizers().contains(HOLD)
            || [Actor::Collector, Actor::ClaimProtection]
                .iter()
                .any(|actor| is_held(history, *actor, object));
    }
    let mut pods = history.controlled(end, object, "Pod");
    pods.retain(|pod| !pod.is_terminating());
    let count = |field: &str| object.status()[field].int();
    let is_true_to_its_pods = count("replicas") == pods.len() as i64
        && count("readyReplicas") == pods.iter().filter(|pod| is_ready(pod)).count() as i64;
    let is_observed = count("observedGeneration") == object.generation();
    let is_done = count("replicas") == wanted && count("updatedReplicas") == wanted;
    match object.kind.name() {
        "ReplicaSet" => is_observed && is_true_to_its_pods && count("replicas") == wanted,
        "Deployment" => is_observed && (is_done || is_held(history, Actor::Deployment, object)),
        "StatefulSet" => {
            let waits = is_held(history, Actor::StatefulSet, object)
                || is_refused(history, Actor::StatefulSet);
            is_observed && is_true_to_its_pods && (is_done || waits)
        }
        _ => true,
    }
}

pub fn settles_or_says_why(history: &History) -> Outcome {
    let played = &history.played;
    let mut notices = played
        .steps
        .last()
        .into_iter()
        .flat_map(|step| &step.outcome.notices);
    if played.exceeded.is_some()
        || notices.any(|notice| matches!(notice.note, Note::NeverSettles { .. }))
    {
        return Err("the cluster never comes to rest".into());
    }
    match history
        .store(history.end())
        .find(|object| !is_explained(history, object))
    {
        Some(stuck) => Err(format!(
            "{} is stuck, and nothing says why: {}",
            stuck.key(),
            stuck.status().to_json()
        )),
        None => Ok(1),
    }
}

pub fn conflicts_change_nothing(history: &History) -> Outcome {
    let mut conflicts = 0;
    for entry in &history.trace().entries {
        if let What::Request(request) = &entry.what
            && request.code == 409
        {
            if !request.changes.is_empty() {
                return Err(format!("a refused write of {} was stored", request.key));
            }
            conflicts += 1;
        }
    }
    Ok(conflicts)
}
