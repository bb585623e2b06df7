//! Which writes are worth a row of the story.

use super::fold::BURST_GAP;
use crate::object::{Kind, Object, Volume};
use crate::trace::{
    Actor, ChangeId, Effect, EntryId, Request, Subresource, Trace, Why, endpoint_counts,
};

pub fn includes(trace: &Trace, id: EntryId, request: &Request) -> bool {
    let Some(change_id) = request.changes.clone().last() else {
        return false;
    };
    let (change, actor) = (&trace.changes[change_id], trace.entries[id].actor);
    let object = &change.object;
    match (actor, trace.effect(change_id)) {
        (Actor::Kubectl, _) => true,
        (Actor::ServiceAccount | Actor::RootCertificate, _) => false,
        (Actor::Namespace, _)
            if request
                .changes
                .clone()
                .all(|it| is_namespace_default(trace, it)) =>
        {
            false
        }
        (Actor::Scheduler, Effect::Terminating | Effect::Removed) => true,
        (Actor::Scheduler, _) => object.kind == Kind::CLAIM && is_own_storage(trace, object),
        // Counts only echo the kubelet, except where a Pod becomes available later than Ready.
        (
            Actor::Deployment,
            Effect::Counts {
                ready, available, ..
            },
        ) => {
            let had = |field| trace.before(change).map_or(0, |it| it.count(field));
            object.spec()["minReadySeconds"].int() > 0
                && (ready > had("readyReplicas") || available > had("availableReplicas"))
        }
        (Actor::Kubelet, Effect::State(state)) => {
            // The kubelet's own decisions tell how far the init containers are.
            let is_starting = matches!(&*state, "ContainerCreating" | "PodInitializing")
                || state.starts_with("Init:") && state.contains('/');
            !object.is_terminating() && !is_starting
        }
        (Actor::Kubelet, effect) => !matches!(effect, Effect::StatusChanged | Effect::Changed),
        (Actor::EndpointSlice, Effect::Endpoints { ready, .. }) => trace
            .before(change)
            .is_some_and(|it| endpoint_counts(it).0 != ready),
        // An empty slice says nothing yet.
        (Actor::EndpointSlice, effect) => {
            effect == Effect::Created && endpoint_counts(object).0 > 0
        }
        (Actor::VolumeBinder, Effect::State(state)) if object.kind == Kind::CLAIM => {
            is_own_storage(trace, object) || &*state == "Lost"
        }
        (Actor::VolumeBinder, Effect::State(state)) => matches!(&*state, "Released" | "Failed"),
        (Actor::VolumeBinder, effect) => {
            effect != Effect::Changed && effect != Effect::StatusChanged
        }
        (Actor::Provisioner, Effect::Created) => is_own_storage(trace, object),
        // Each Pod of a Job loses the tracking finalizer once it is counted.
        (Actor::Job, Effect::FinalizerLost(_)) => false,
        // These only restate that the node is cordoned or lost.
        (Actor::NodeLifecycle, Effect::TaintGained(taint) | Effect::TaintLost(taint)) => !matches!(
            taint.strip_suffix(":NoSchedule"),
            Some("unschedulable" | "unreachable" | "not-ready")
        ),
        (_, Effect::Condition { .. }) => !is_flicker(trace, change_id),
        (_, Effect::Changed) => {
            request.subresource != Subresource::Status
                && trace
                    .reason_for(id)
                    .is_some_and(|why| !matches!(why, Why::Proportional { .. }))
        }
        (_, effect) => !matches!(
            effect,
            Effect::StatusChanged | Effect::Counts { .. } | Effect::State(_)
        ),
    }
}

/// Whether the change is to one of the objects that every namespace is given.
fn is_namespace_default(trace: &Trace, change: ChangeId) -> bool {
    matches!(
        trace.creator(&trace.changes[change].object.uid()),
        Some(Actor::ServiceAccount | Actor::RootCertificate)
    )
}

/// Whether a condition is overturned at once, or only overturns such a one.
fn is_flicker(trace: &Trace, change: ChangeId) -> bool {
    let at = |change: ChangeId| trace.entries[trace.changes[change].entry].at;
    let is_condition =
        |change: &&ChangeId| matches!(trace.effect(**change), Effect::Condition { .. });
    let history = trace.history(&trace.changes[change].object.uid());
    let (earlier, rest) = history.split_at(history.partition_point(|other| *other < change));
    let mut soon = rest[1..]
        .iter()
        .take_while(|later| at(**later).since(at(change)) < BURST_GAP);
    let (settled, recent) =
        earlier.split_at(earlier.partition_point(|it| at(change).since(at(*it)) >= BURST_GAP));
    soon.any(|later| is_condition(&later))
        || recent.iter().any(|it| is_condition(&it))
            && settled
                .iter()
                .rfind(is_condition)
                .is_some_and(|it| trace.effect(*it) == trace.effect(change))
}

/// Storage for a claim that a controller made is routine; for one that the reader wrote, it is the subject.
pub fn is_own_storage(trace: &Trace, object: &Object) -> bool {
    let claim =
        Volume::of(object).map_or_else(|| object.uid(), |volume| volume.claim_ref()["uid"].text());
    trace
        .creator(&claim)
        .is_none_or(|creator| creator == Actor::Kubectl)
}
