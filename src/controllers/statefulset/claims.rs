//! A StatefulSet's claims. It never deletes one: it names an owner, and the garbage collector does the rest.

use crate::apiserver::{ApiError, ApiResult, Reason};
use crate::base::Value;
use crate::object::{Collection, Key, Kind, Object, OwnerRef, Pod, StatefulSet};
use crate::runtime::Context;
use crate::trace::Why;

pub fn key_of(template: &Value, pod: &Pod) -> Key {
    pod.sibling(
        Kind::CLAIM,
        &format!("{}-{}", template.at("metadata.name").str(), pod.name()),
    )
}

fn existing<'a>(cache: &'a Collection, set: &StatefulSet, pod: &Pod) -> Vec<&'a Object> {
    set.claim_templates()
        .iter()
        .filter_map(|template| cache.get(&key_of(template, pod)))
        .collect()
}

pub fn create_missing(cx: &mut Context<'_>, set: &StatefulSet, pod: &Pod) -> ApiResult<()> {
    for template in set.claim_templates() {
        let key = key_of(template, pod);
        match cx.cache.get(&key) {
            Some(claim) if claim.is_terminating() => {
                return Err(ApiError::new(
                    Reason::Conflict,
                    format!("pvc {} is being deleted", key.name),
                ));
            }
            Some(_) => {}
            None => create(cx, set, pod, &key, template)?,
        }
    }
    Ok(())
}

fn create(
    cx: &mut Context<'_>,
    set: &StatefulSet,
    pod: &Pod,
    key: &Key,
    template: &Value,
) -> ApiResult<()> {
    let mut claim = Object::new(key).with("spec", &template["spec"]);
    for field in ["labels", "annotations", "finalizers", "ownerReferences"] {
        claim["metadata"].set(field, &template["metadata"][field]);
    }
    claim
        .at_mut("metadata.labels")
        .extend(&set.selector_spec()["matchLabels"]);
    let (name, place) = (
        &key.name,
        format!("Pod {} in StatefulSet {}", pod.name(), set.name()),
    );
    let Err(error) = cx.api().create(&claim) else {
        cx.report(
            set,
            "SuccessfulCreate",
            format!("create Claim {name} {place} success"),
        );
        return Ok(());
    };
    if error.reason != Reason::AlreadyExists {
        cx.warn(
            set,
            "FailedCreate",
            format!("create Claim {name} for {place} failed error: {error}"),
        );
    }
    Err(ApiError::new(
        Reason::Unknown,
        format!("failed to create PVC {name}: {error}"),
    ))
}

fn names(reference: OwnerRef<'_>, object: &Object) -> bool {
    reference.kind_name() == object.kind.name() && reference.name() == object.name()
}

fn has_former_owner(claim: &Object, owner: &Object) -> bool {
    claim
        .owners()
        .any(|reference| names(reference, owner) && reference.uid() != owner.uid())
}

/// Whether a claim still belongs to an earlier Pod of this name, and is about to be collected.
pub fn are_being_collected(cache: &Collection, set: &StatefulSet, pod: &Pod) -> bool {
    set.deletes_claims_when_scaled()
        && existing(cache, set, pod)
            .into_iter()
            .any(|claim| has_former_owner(claim, pod))
}

/// Gives each claim the owner that the retention policy calls for, and says whether any needed it.
pub fn apply_retention(cx: &mut Context<'_>, set: &StatefulSet, pod: &Pod) -> ApiResult<bool> {
    let is_surplus = set
        .ordinal_of(pod)
        .is_some_and(|ordinal| !set.ordinals().contains(&ordinal));
    let owner: Option<&Object> = match () {
        () if is_surplus && set.deletes_claims_when_scaled() => Some(pod),
        () => set.deletes_claims_when_deleted().then_some(set),
    };
    let mut changed = false;
    for claim in existing(cx.cache, set, pod) {
        if has_former_owner(claim, set) || has_former_owner(claim, pod) {
            continue;
        }
        let (ours, others): (Vec<_>, Vec<_>) = claim
            .owners()
            .partition(|it| names(*it, set) || names(*it, pod));
        let wanted = owner
            .filter(|_| !others.iter().any(|other| other.is_controller()))
            .map(Object::as_controller);
        if !ours.iter().map(|reference| reference.0).eq(wanted.iter()) {
            let owners: Value = others
                .iter()
                .map(|reference| reference.0.clone())
                .chain(wanted)
                .collect();
            cx.decide(Why::ClaimRetention {
                claim: claim.name().into(),
            });
            cx.update(&claim.clone().with("metadata.ownerReferences", owners))?;
            changed = true;
        }
    }
    Ok(changed)
}
