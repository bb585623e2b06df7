//! What a controller knows of each owner's Pods, kept from one reconcile to the next.
//!
//! Every Pod brings several reconciles. If each looked at all the Pods again, the cost would grow with their square.

use std::ops::Deref;

use super::ownership::{self, Scope};
use crate::apiserver::ApiResult;
use crate::base::{SortedMap, SortedSet, Value};
use crate::object::{Key, Kind, Lookup, Object, Pod, Uid, Workload};
use crate::runtime::{Context, WatchEvent};

/// One owner's Pods, in the form that its controller needs.
pub trait PodIndex: Default {
    type Owner: Deref<Target = Workload>;

    /// What of the owner it depends on. When that changes, it is made anew.
    fn basis(owner: &Self::Owner) -> Value;
    fn add(&mut self, owner: &Self::Owner, pod: Pod);
    /// The Pod may not be there.
    fn remove(&mut self, owner: &Self::Owner, pod: &Key);
}

#[derive(Default)]
struct Kept<I> {
    basis: Value,
    /// Pods to look at again.
    stale: SortedSet<Key>,
    index: I,
}

#[derive(Default)]
pub struct PodIndexes<I>(SortedMap<Uid, Kept<I>>);

impl<I: PodIndex> PodIndexes<I> {
    /// Takes in an event about a Pod or an owner.
    pub fn observe(&mut self, event: &WatchEvent<'_>) {
        if event.object.kind == Kind::POD {
            event
                .old
                .into_iter()
                .chain([event.object])
                .for_each(|pod| self.mark_stale(pod));
        } else if event.is_removal() {
            self.0.remove(&event.object.uid());
        }
    }

    pub fn mark_stale(&mut self, pod: &Object) {
        if !self.0.is_empty()
            && let Some(kept) = pod
                .controller()
                .and_then(|owner| self.0.get_mut(&owner.uid()))
        {
            kept.stale.insert(pod.key());
        }
    }

    /// An index as it was last refreshed, and the Pods of which it may be wrong by now.
    pub fn last_seen(&self, owner: &Object) -> Option<(&I, &SortedSet<Key>)> {
        self.0
            .get(&owner.uid())
            .map(|kept| (&kept.index, &kept.stale))
    }

    /// Catches up with the cache, adopting and releasing on the way.
    pub fn refresh(
        &mut self,
        cx: &mut Context<'_>,
        owner: &I::Owner,
        scope: &Scope<'_>,
    ) -> ApiResult<&mut I> {
        let (cache, basis) = (cx.cache, I::basis(owner));
        let mut changed: Vec<&Object> = Vec::new();
        let mut index = I::default();
        if let Some(kept) = self
            .0
            .remove(&owner.uid())
            .filter(|kept| kept.basis == basis)
        {
            index = kept.index;
            for key in kept
                .stale
                .iter()
                .filter(|key| *key.namespace == *owner.namespace())
            {
                index.remove(owner, key);
                changed.extend(cache.get(key).filter(|pod| pod.is_controlled_by(owner)));
            }
            // The real controller does read them all, and takes that long.
            cx.inspected(cache.count(&Lookup::Controller(Kind::POD, owner.uid())));
        } else {
            changed.extend(ownership::controlled(cache, owner, Kind::POD));
        }
        changed.retain(|pod| (scope.considers)(pod));
        // Those that are released or adopted now stay stale, since the cache does not show that yet.
        let mut stale: SortedSet<Key> = changed.iter().map(|pod| pod.key()).collect();
        for pod in ownership::claim_among(cx, owner, scope, &mut changed.into_iter())?
            .iter()
            .filter_map(Pod::of)
        {
            if !stale.remove(&pod.key()) {
                stale.insert(pod.key());
            }
            index.add(owner, pod);
        }
        Ok(&mut self
            .0
            .entry(owner.uid())
            .or_insert(Kept {
                basis,
                stale,
                index,
            })
            .index)
    }
}
