//! The garbage collector: deletes what has no owner left, and carries out foreground and orphan deletion.

mod graph;
mod owners;

use graph::OwnerGraph;

use super::ownership;
use crate::apiserver::{ApiResult, Reason};
use crate::base::{SortedMap, SortedSet};
use crate::object::{Definition, FOREGROUND_DELETION, Key, Kind, ORPHAN, Object, OwnerRef, Uid};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Absence, Actor, Why};

#[derive(Default)]
pub struct Collector {
    graph: OwnerGraph,
    /// Owners known not to exist, so that their dependents need not each ask.
    absent: SortedMap<(Key, Uid), Absence>,
    /// Dependents and the owners in other namespaces that they have been warned of.
    warned: SortedSet<(Uid, Uid)>,
    /// Objects that have begun to wait for their dependents. The mark outlasts the finalizer.
    have_waited: SortedSet<Uid>,
    /// Kinds whose definitions are gone. What their objects owned is still to be collected.
    former_kinds: Vec<Kind>,
}

impl Controller for Collector {
    fn actor(&self) -> Actor {
        Actor::Collector
    }

    fn keeps_observed_state(&self) -> bool {
        true
    }

    fn workers(&self) -> u32 {
        20
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        if event.touches(Object::owner_references) {
            self.relink(event);
            self.queue_relieved_owners(event);
        }
        if object.kind == Kind::CRD {
            self.learn_kind(event);
        }
        let begins = |state: fn(&Object) -> bool| {
            !event.is_removal() && state(object) && !event.old.is_some_and(state)
        };
        let (orphans, waits) = (
            begins(Object::is_orphaning_dependents),
            begins(Object::is_deleting_dependents),
        );
        if event.is_removal() || waits {
            let dependents = self.graph.dependents(&object.uid());
            if event.is_removal() && !dependents.is_empty() {
                self.absent
                    .insert((object.key(), object.uid()), Absence::NotFound);
            }
            event.queue_all(dependents.into_iter().map(|(key, _)| key));
        }
        if waits {
            self.have_waited.insert(object.uid());
        } else if event.is_removal() {
            self.have_waited.remove(&object.uid());
        }
        if orphans || waits {
            event.queue(object.key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(cached) = cx.cache.get(key) else {
            return Ok(());
        };
        if cached.is_terminating()
            && !cached.is_deleting_dependents()
            && !cached.is_orphaning_dependents()
        {
            return Ok(());
        }
        // The graph only says where to look. What is deleted is decided from the live object.
        let object = match cx.api().get(key) {
            Ok(live) if live.uid() == cached.uid() => live,
            Err(error) if error.reason != Reason::NotFound => return Err(error),
            _ => return Ok(()),
        };
        if object.is_orphaning_dependents() {
            self.orphan_dependents(cx, &object)
        } else if object.is_deleting_dependents() {
            self.await_dependents(cx, &object)
        } else if object.is_terminating() {
            Ok(())
        } else {
            self.judge(cx, &object)
        }
    }
}

impl Collector {
    fn learn_kind(&mut self, event: &mut WatchEvent<'_>) {
        let Some(kind) = Definition(event.object).kind() else {
            return;
        };
        if event.is_removal() {
            self.former_kinds.push(kind);
        } else if event.old.is_none() {
            // References that could not be looked up until now.
            let dependents = event
                .cache
                .iter()
                .filter(|it| it.owners().any(|owner| owner.kind_name() == kind.name()));
            event.queue_all(dependents.map(Object::key));
        }
    }

    fn relink(&mut self, event: &mut WatchEvent<'_>) {
        let (object, cache) = (event.object, event.cache);
        if event.is_removal() {
            self.graph.remove(object.uid());
        } else {
            self.graph.insert(object);
            let is_known = |owner: OwnerRef<'_>| {
                self.owner_key(cache, object, owner)
                    .and_then(|key| cache.get(&key))
                    .is_some_and(|found| found.uid() == owner.uid())
            };
            if !object.owners().all(is_known) {
                event.queue(object.key());
            }
        }
    }

    /// An owner that waits is looked at again when a dependent is removed or stops blocking it, and not when one arrives.
    fn queue_relieved_owners(&self, event: &mut WatchEvent<'_>) {
        let (object, cache, is_removal) = (event.object, event.cache, event.is_removal());
        let still_blocks = |uid: Uid| {
            object
                .owners()
                .any(|owner| owner.uid() == uid && owner.blocks_deletion())
        };
        let former = event.old.into_iter().flat_map(Object::owners);
        let relieved = former
            .filter(|owner| is_removal || owner.blocks_deletion() && !still_blocks(owner.uid()));
        let keys = relieved.filter_map(|owner| self.graph.key_of(&owner.uid()));
        event.queue_all(
            keys.filter(|key| cache.get(key).is_some_and(Object::is_deleting_dependents))
                .cloned(),
        );
    }

    fn orphan_dependents(&self, cx: &mut Context<'_>, owner: &Object) -> ApiResult<()> {
        let (cache, dependents) = (cx.cache, self.graph.dependents(&owner.uid()));
        cx.decide(Why::Orphaning {
            dependents: dependents.len() as i64,
        });
        for dependent in dependents.iter().filter_map(|(key, _)| cache.get(key)) {
            ownership::disown(cx, dependent, &[owner.uid()])?;
        }
        cx.remove_finalizer(owner, ORPHAN)
    }

    fn await_dependents(&self, cx: &mut Context<'_>, owner: &Object) -> ApiResult<()> {
        let dependents = self.graph.dependents(&owner.uid());
        cx.inspected(dependents.len());
        let blockers: Vec<Key> = dependents
            .into_iter()
            .filter(|(_, blocks)| *blocks)
            .map(|(key, _)| key)
            .collect();
        let Some(first) = blockers.first() else {
            cx.decide(Why::Unblocked);
            return cx.remove_finalizer(owner, FOREGROUND_DELETION);
        };
        cx.decide(Why::Blocked {
            by: first.clone(),
            count: blockers.len() as i64,
        });
        for key in blockers {
            if cx
                .cache
                .get(&key)
                .is_some_and(|blocker| !blocker.is_terminating())
            {
                cx.queue(key);
            }
        }
        Ok(())
    }
}
