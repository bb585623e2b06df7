//! Ownership and garbage collection.

use kubereel::internals::{Actor, ChangeKind, Object, Verb};

use crate::Outcome;
use crate::history::{History, is_owned_by};

/// Nor does one take an object straight from another. Only a StatefulSet hands its claims to its Pods and back.
pub fn one_controller(history: &History) -> Outcome {
    let mut owned = 0;
    for write in history
        .writes()
        .filter(|write| write.after.controller().is_some())
    {
        let before = write
            .before
            .filter(|before| before.kind.name() != "PersistentVolumeClaim");
        let mut controllers: Vec<_> = before
            .into_iter()
            .chain([write.after])
            .flat_map(Object::owners)
            .collect();
        controllers.retain(|owner| owner.is_controller());
        if controllers
            .iter()
            .any(|owner| owner.uid() != controllers[0].uid())
        {
            return Err(history.fault(&write, "it had another controller"));
        }
        owned += 1;
    }
    Ok(owned)
}

fn has_live_owner(history: &History, moment: usize, object: &Object) -> bool {
    object
        .owners()
        .filter_map(|owner| history.find(moment, &owner.uid()))
        .any(|owner| !owner.is_deleting_dependents())
}

pub fn spares_the_owned(history: &History) -> Outcome {
    let mut collected = 0;
    for write in history
        .writes()
        .filter(|write| write.actor == Actor::Collector && write.verb == Verb::Delete)
    {
        if write.after.owners().next().is_none() || has_live_owner(history, write.id, write.after) {
            return Err(history.fault(&write, "it had a live owner, or none to lose"));
        }
        collected += 1;
    }
    Ok(collected)
}

/// What gains an owner that already waits is not collected for that, as the recording `gc-late-dependent` shows.
fn came_late(history: &History, dependent: &Object) -> bool {
    let trace = history.trace();
    dependent
        .owners()
        .filter_map(|owner| history.find(history.end(), &owner.uid()))
        .any(|owner| {
            let newest_first = trace.history(&owner.uid()).iter().rev();
            let wait_began = newest_first
                .take_while(|change| trace.changes[**change].object.is_deleting_dependents())
                .last();
            wait_began.is_some_and(|began| {
                history
                    .find(*began, &dependent.uid())
                    .is_none_or(|it| !is_owned_by(it, owner))
            })
        })
}

pub fn leaves_no_garbage(history: &History) -> Outcome {
    let is_dependent =
        |object: &&Object| object.owners().next().is_some() && !object.is_terminating();
    let dependents: Vec<_> = history.store(history.end()).filter(is_dependent).collect();
    match dependents.iter().find(|object| {
        !has_live_owner(history, history.end(), object) && !came_late(history, object)
    }) {
        Some(garbage) => Err(format!("{} is left without an owner", garbage.key())),
        None => Ok(dependents.len()),
    }
}

/// A dependent so new that the collector cannot have heard of it does not count, in Kubernetes either.
pub fn dependents_go_first(history: &History) -> Outcome {
    let mut released = 0;
    for write in history
        .writes()
        .filter(|write| write.actor == Actor::Collector && write.verb != Verb::Delete)
    {
        let Some(owner) = write
            .before
            .filter(|before| before.is_deleting_dependents())
        else {
            continue;
        };
        if write.kind != ChangeKind::Deleted && write.after.is_deleting_dependents() {
            continue;
        }
        let blocks = |it: &Object| {
            it.owners()
                .any(|to| to.uid() == owner.uid() && to.blocks_deletion())
        };
        let has_long_blocked = |dependent: &&Object| {
            history
                .within_lag(write.id)
                .all(|moment| history.find(moment, &dependent.uid()).is_some_and(blocks))
        };
        if let Some(blocker) = history
            .store(write.id)
            .filter(|it| is_owned_by(it, owner))
            .find(has_long_blocked)
        {
            return Err(history.fault(&write, &format!("{} blocked it", blocker.key())));
        }
        released += 1;
    }
    Ok(released)
}
