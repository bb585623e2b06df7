//! A deleted claim stays while a Pod uses it, and a deleted volume while it is bound.

use crate::apiserver::ApiResult;
use crate::object::{Claim, Key, Kind, Lookup, Object, Pod, Volume};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

pub struct ClaimProtection;
pub struct VolumeProtection;

/// Whether it is deleted and still has the finalizer, or live and lacks it.
fn needs_attention(object: &Object, finalizer: &str) -> bool {
    object.is_terminating() == object.finalizers().contains(finalizer)
}

/// Removes the finalizer unless something `holds` it. Someone who took it off a live object sees it come back.
fn guard(
    cx: &mut Context<'_>,
    object: &Object,
    finalizer: &str,
    holds: Option<Why>,
) -> ApiResult<()> {
    if !needs_attention(object, finalizer) {
        Ok(())
    } else if !object.is_terminating() {
        let mut protected = object.clone();
        protected["metadata"]["finalizers"].push(finalizer);
        cx.update(&protected).map(drop)
    } else if let Some(why) = holds {
        cx.decide(why);
        Ok(())
    } else {
        cx.decide(Why::NoLongerInUse);
        let released = object
            .clone()
            .with("metadata.finalizers", object.finalizers_without(finalizer));
        Context::unless_gone(cx.update(&released))
    }
}

impl Controller for ClaimProtection {
    fn actor(&self) -> Actor {
        Actor::ClaimProtection
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (object, cache) = (event.object, event.cache);
        if object.kind == Kind::CLAIM
            && !event.is_removal()
            && needs_attention(object, Claim::PROTECTION)
        {
            event.queue(object.key());
        } else if let Some(pod) = Pod::of(object)
            && (event.is_removal() || pod.is_terminating())
        {
            let is_held = |claim: &Object| {
                claim.is_terminating() && claim.finalizers().contains(Claim::PROTECTION)
            };
            event.queue_all(
                pod.claims()
                    .filter(|key| cache.get(key).is_some_and(is_held)),
            );
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(claim) = cx.cache.get(key) else {
            return Ok(());
        };
        // A Pod that owns the claim and has shut down would otherwise wait for it in turn.
        let has_let_go =
            |pod: &Pod| claim.is_controlled_by(pod) && pod.deletion_grace_seconds() == Some(0);
        let mut users = cx
            .cache
            .lookup(&Lookup::PodsUsingClaim(key.clone()))
            .filter_map(Pod::of);
        let user = users.find(|pod| !pod.node().is_empty() && !has_let_go(pod));
        guard(
            cx,
            claim,
            Claim::PROTECTION,
            user.map(|pod| Why::ClaimInUse {
                pod: pod.name().into(),
            }),
        )
    }
}

impl Controller for VolumeProtection {
    fn actor(&self) -> Actor {
        Actor::VolumeProtection
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == Kind::VOLUME
            && !event.is_removal()
            && needs_attention(event.object, Volume::PROTECTION)
        {
            event.queue(event.object.key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(volume) = cx.cache.get(key) else {
            return Ok(());
        };
        guard(
            cx,
            volume,
            Volume::PROTECTION,
            (volume.phase() == "Bound").then_some(Why::VolumeInUse),
        )
    }
}
