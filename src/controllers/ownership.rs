//! Adoption and release: a controller owns what its selector matches, unless another controller does.

use crate::apiserver::{ApiError, ApiResult, Reason};
use crate::base::{Time, list, map};
use crate::object::{Collection, Key, Kind, Lookup, Object, Uid, Workload};
use crate::runtime::{Context, WatchEvent};
use crate::trace::Why;

/// The objects of a kind that name `owner` as their controller.
pub fn controlled<'a>(
    cache: &'a Collection,
    owner: &Object,
    kind: Kind,
) -> impl Iterator<Item = &'a Object> + use<'a> {
    let namespace = owner.key().namespace;
    cache
        .lookup(&Lookup::Controller(kind, owner.uid()))
        .filter(move |object| object.namespace() == &*namespace)
}

/// The cached controller of an object, if it is of that kind and still has the UID that the reference names.
pub fn controller_of<'a>(cache: &'a Collection, object: &Object, kind: Kind) -> Option<&'a Object> {
    cache
        .get(&object.controller_key(kind)?)
        .filter(|owner| object.is_controlled_by(owner))
}

/// Queues the controllers of a changed dependent, before and after, or every one that might adopt it.
pub fn queue_controllers(event: &mut WatchEvent<'_>, kind: Kind) {
    let (cache, object) = (event.cache, event.object);
    if !cache.has_held(kind) {
        return;
    }
    let is_reowned = event.touches(Object::owner_references);
    let versions = event.old.filter(|_| is_reowned).into_iter().chain([object]);
    event.queue_all(
        versions
            .filter_map(|version| controller_of(cache, version, kind))
            .map(Object::key),
    );
    if !event.is_removal()
        && (is_reowned || event.touches(Object::labels))
        && object.controller().is_none()
    {
        let suitors = cache
            .list(kind, object.namespace())
            .filter_map(Workload::of)
            .filter(|owner| owner.selector().matches(object.labels()));
        event.queue_all(suitors.map(|owner| owner.key()));
    }
}

/// What a controller looks at and what it may own, beyond its selector.
pub struct Scope<'a> {
    pub kind: Kind,
    /// Anything else is left as it is, owned or not.
    pub considers: &'a dyn Fn(&Object) -> bool,
    /// Anything else is released.
    pub fits: &'a dyn Fn(&Object) -> bool,
}

impl Scope<'_> {
    pub fn every(kind: Kind) -> Self {
        Scope {
            kind,
            considers: &|_| true,
            fits: &|_| true,
        }
    }
}

/// Adopts and releases, and returns what `owner` controls afterwards.
pub fn claim(cx: &mut Context<'_>, owner: &Workload, scope: &Scope<'_>) -> ApiResult<Vec<Object>> {
    claim_among(
        cx,
        owner,
        scope,
        &mut controlled(cx.cache, owner, scope.kind),
    )
}

/// The same for some of the objects that name `owner` as their controller. Any orphan may be adopted.
pub fn claim_among(
    cx: &mut Context<'_>,
    owner: &Workload,
    scope: &Scope<'_>,
    controlled: &mut dyn Iterator<Item = &Object>,
) -> ApiResult<Vec<Object>> {
    let (cache, selector) = (cx.cache, owner.selector());
    let belongs = |object: &Object| selector.matches(object.labels()) && (scope.fits)(object);
    let mut owned = Vec::new();
    for object in controlled.filter(|object| (scope.considers)(object)) {
        if belongs(object) {
            owned.push(object.clone());
        } else if !owner.is_terminating() {
            cx.decide(Why::Release {
                dependent: object.key(),
            });
            disown(cx, object, &[owner.uid()])?;
        }
    }
    let free = cache.lookup(&Lookup::Uncontrolled(scope.kind, owner.namespace().into()));
    let orphans: Vec<_> = free
        .filter(|object| !object.is_terminating() && (scope.considers)(object) && belongs(object))
        .collect();
    if !orphans.is_empty() && !owner.is_terminating() {
        confirm_alive(cx, &owner.key(), &owner.uid())?;
        for orphan in orphans {
            cx.decide(Why::Adopt {
                orphan: orphan.key(),
            });
            match cx.patch_metadata(
                orphan,
                map! { "ownerReferences" => list![owner.as_controller()] },
            ) {
                Ok(adopted) => owned.push(adopted),
                gone_or_refused => Context::unless_gone(gone_or_refused)?,
            }
        }
    }
    cx.carry_on();
    Ok(owned)
}

/// The cache may not know yet that the owner was deleted, and adopting then would undo an orphaning.
fn confirm_alive(cx: &mut Context<'_>, key: &Key, uid: &Uid) -> ApiResult<()> {
    let live = cx.api().get(key)?;
    match live.uid() == *uid && !live.is_terminating() {
        true => Ok(()),
        false => Err(ApiError::new(
            Reason::Conflict,
            format!("{key} has just been deleted"),
        )),
    }
}

/// Removes the references to these owners.
pub fn disown(cx: &mut Context<'_>, dependent: &Object, owners: &[Uid]) -> ApiResult<()> {
    let removals: Vec<_> = owners
        .iter()
        .map(|uid| map! { "$patch" => "delete", "uid" => uid })
        .collect();
    Context::unless_gone(cx.patch_metadata(dependent, map! { "ownerReferences" => removals }))
}

/// No event tells that a Pod has been Ready for `minReadySeconds`, so its owner sets a timer.
pub fn await_availability(
    cx: &mut Context<'_>,
    owner: &Workload,
    availabilities: impl Iterator<Item = Time>,
) {
    if owner.min_ready_seconds() > 0
        && let Some(due) = availabilities.filter(|due| *due > cx.now).min()
    {
        cx.requeue_at(due);
    }
}
