//! Judging a dependent by the state of its owners.

use super::Collector;
use crate::apiserver::{ApiResult, DeleteOptions, Propagation, Reason};
use crate::base::map;
use crate::controllers::ownership;
use crate::object::{Collection, FOREGROUND_DELETION, Key, Kind, ORPHAN, Object, OwnerRef};
use crate::runtime::Context;
use crate::trace::{Absence, Why};

enum Standing {
    Alive,
    /// Deleted in the foreground, and waiting for its dependents.
    Waiting(Key),
    Absent(Key, Absence),
    /// Nothing can be looked up by this reference, so the dependent is never collected.
    Unresolvable,
}

impl Collector {
    /// A reference has no namespace: the owner is in the dependent's own, or in none.
    pub(super) fn owner_key(
        &self,
        cache: &Collection,
        dependent: &Object,
        owner: OwnerRef<'_>,
    ) -> Option<Key> {
        let (version, name) = (
            owner.api_version().trim_start_matches('/'),
            owner.kind_name(),
        );
        let is_named = |kind: &Kind| kind.api_version() == version && owner.names_kind(*kind);
        let kind = cache.kind_of(version, name).or_else(|| {
            self.former_kinds
                .iter()
                .copied()
                .chain(cache.kinds())
                .rfind(is_named)
        })?;
        (dependent.kind.is_namespaced() || !kind.is_namespaced())
            .then(|| dependent.sibling(kind, owner.name()))
    }

    pub(super) fn judge(&mut self, cx: &mut Context<'_>, object: &Object) -> ApiResult<()> {
        object
            .owners()
            .for_each(|owner| self.warn_of_other_namespace(cx, object, owner));
        let (mut alive, mut lost, mut waiting, mut absent) = (0, Vec::new(), None, None);
        for reference in object.owners() {
            match self.standing(cx, object, reference)? {
                Standing::Alive => {
                    alive += 1;
                    continue;
                }
                Standing::Waiting(owner) => waiting = Some(Why::OwnerWaiting { owner }),
                Standing::Absent(owner, absence) => {
                    absent = Some(Why::OwnerAbsent { owner, absence })
                }
                Standing::Unresolvable => {
                    cx.decide(Why::OwnerUnresolvable {
                        owner: format!("{} {}", reference.kind_name(), reference.name()).into(),
                    });
                    return Ok(());
                }
            }
            lost.push(reference.uid());
        }
        let dependents = self.graph.dependents(&object.uid());
        let passes_the_wait_on = waiting.is_some() && !dependents.is_empty();
        let Some(why) = waiting.or(absent) else {
            return Ok(());
        };
        if alive > 0 {
            cx.decide(Why::StillOwned { owners: alive });
            return ownership::disown(cx, object, &lost);
        }
        let has_waited = |key: &Key| {
            cx.cache
                .get(key)
                .is_some_and(|it| self.have_waited.contains(&it.uid()))
        };
        if passes_the_wait_on && dependents.iter().any(|(key, _)| has_waited(key)) {
            stop_blocking(cx, object)?;
        }
        let propagation = match () {
            () if passes_the_wait_on => Propagation::Foreground,
            () if object.finalizers().contains(ORPHAN) => Propagation::Orphan,
            () if object.finalizers().contains(FOREGROUND_DELETION) => Propagation::Foreground,
            () => Propagation::Background,
        };
        cx.decide(why);
        let options = DeleteOptions {
            propagation: Some(propagation),
            grace_seconds: None,
            uid: Some(object.uid()),
        };
        Context::unless_gone(cx.api().delete(&object.key(), &options))
    }

    fn standing(
        &mut self,
        cx: &mut Context<'_>,
        dependent: &Object,
        owner: OwnerRef<'_>,
    ) -> ApiResult<Standing> {
        if cx.unseen().has_owner(owner) {
            return Ok(Standing::Alive);
        }
        let Some(key) = self.owner_key(cx.cache, dependent, owner) else {
            return Ok(Standing::Unresolvable);
        };
        let identity = (key.clone(), owner.uid());
        if let Some(absence) = self.absent.get(&identity) {
            return Ok(Standing::Absent(key, *absence));
        }
        let absence = match cx.api().get(&key) {
            Ok(live) if live.uid() == owner.uid() => {
                return Ok(if live.is_deleting_dependents() {
                    Standing::Waiting(key)
                } else {
                    Standing::Alive
                });
            }
            Err(error) if error.reason != Reason::NotFound => return Err(error),
            _ if self.is_elsewhere(dependent, owner) => Absence::OtherNamespace,
            Ok(_) => Absence::OtherUid,
            Err(_) => Absence::NotFound,
        };
        self.absent.insert(identity, absence);
        Ok(Standing::Absent(key, absence))
    }

    fn is_elsewhere(&self, dependent: &Object, owner: OwnerRef<'_>) -> bool {
        self.graph.key_of(&owner.uid()).is_some_and(|key| {
            !key.namespace.is_empty() && *key.namespace != *dependent.namespace()
        })
    }

    fn warn_of_other_namespace(
        &mut self,
        cx: &mut Context<'_>,
        dependent: &Object,
        owner: OwnerRef<'_>,
    ) {
        if self.is_elsewhere(dependent, owner) && self.warned.insert((dependent.uid(), owner.uid()))
        {
            let (namespace, name, uid) = (dependent.namespace(), owner.name(), owner.uid());
            let named = format!(
                "{}/{}, namespace: {namespace}, name: {name}, uid: {uid}",
                owner.api_version(),
                owner.kind_name()
            );
            let message = format!("ownerRef [{named}] does not exist in namespace {namespace:?}");
            cx.warn(dependent, "OwnerRefInvalidNamespace", message);
        }
    }
}

/// An object whose owner and dependent both wait may be part of a cycle, in which each would wait for the next.
fn stop_blocking(cx: &mut Context<'_>, object: &Object) -> ApiResult<()> {
    let unblock =
        |owner: OwnerRef<'_>| map! { "uid" => owner.uid(), "blockOwnerDeletion" => false };
    let references: Vec<_> = object
        .owners()
        .filter(|owner| owner.blocks_deletion())
        .map(unblock)
        .collect();
    if references.is_empty() {
        return Ok(());
    }
    cx.decide(Why::PossibleCycle);
    cx.patch_metadata(object, map! { "ownerReferences" => references })
        .map(drop)
}
