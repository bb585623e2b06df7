//! Claims that find no volume, and claims and volumes that cannot go.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, Remedy};
use crate::base::{Value, map};
use crate::kubectl::{namespace_flag, quoted};
use crate::object::{Claim, Key, Kind, Object, PROVISIONER, Volume};
use crate::trace::{Actor, Relation};

/// So that a command stays readable. Running it brings up the rest.
const MOST_NAMED: usize = 10;

pub fn claim_in_use<'a>(scene: Scene<'a>, claim: &'a Object) -> Option<Finding<'a>> {
    let has_let_go = |pod: &Object| {
        claim.is_controlled_by(pod) && pod.meta()["deletionGracePeriodSeconds"] == 0.into()
    };
    let users = scene
        .related(Relation::UsesClaim(claim.key()))
        .map(|(pod, _)| pod);
    let users: Vec<_> = users
        .filter(|pod| pod.spec()["nodeName"].exists() && !has_let_go(pod))
        .collect();
    let finding = Finding::of(claim, Cause::InUse { pods: users.len() });
    let staying: Vec<_> = users
        .iter()
        .filter(|pod| !scene.is_doomed(pod))
        .take(MOST_NAMED)
        .collect();
    if let Some(first) = staying.first() {
        let names: Vec<_> = staying
            .iter()
            .map(|pod| quoted(&format!("pod/{}", pod.name())))
            .collect();
        let delete = format!(
            "kubectl delete {}{} --wait=false",
            names.join(" "),
            namespace_flag(claim.namespace())
        );
        return Some(
            finding
                .then(first, Cause::Uses { claim: claim.key() })
                .stuck()
                .cured(Cure::DeleteUsers.by(delete)),
        );
    } else if !users.is_empty() {
        return Some(
            finding
                .after(users.into_iter().filter(|pod| pod.is_terminating()))
                .by(Actor::ClaimProtection),
        );
    }
    let had_users = scene.was_loaded_with(Relation::UsesClaim(claim.key()));
    let look = Cure::Inspect.template(remedy::kubectl("describe", claim));
    (scene.is_as_loaded(claim) && !had_users)
        .then(|| Finding::of(claim, Cause::UsersUnknown).stuck().cured(look))
}

pub fn volume_in_use<'a>(scene: Scene<'a>, volume: &'a Object) -> Option<Finding<'a>> {
    let key = Volume::from(volume)
        .claim()
        .filter(|_| volume.phase() == "Bound")?;
    let finding = Finding::of(volume, Cause::Bound { claim: key.clone() });
    let delete = format!("kubectl delete {} --wait=false", remedy::target(&key));
    Some(match scene.get(&key) {
        Some(claim) if claim.is_terminating() => finding.after([claim]).by(Actor::VolumeProtection),
        Some(claim) if !claim.is_stand_in() => finding.stuck().cured(Cure::DeleteClaim.by(delete)),
        _ if scene.is_partial(volume) => finding.stuck().cured(Cure::DeleteClaim.template(delete)),
        _ => finding.by(Actor::VolumeBinder),
    })
}

pub fn claim<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    match object.phase() {
        "Bound" => None,
        "Lost" => Some(
            Finding::of(object, Cause::VolumeLost)
                .stuck()
                .cured(Cure::Withdraw.by(remedy::delete(object))),
        ),
        _ => Some(unbound(scene, &Claim::from(object))),
    }
}

/// The volume that a claim names, or all of them if it names none.
fn candidates(scene: Scene<'_>, claim: &Claim) -> impl Iterator<Item = Volume> {
    let named = claim.volume();
    scene
        .all(Kind::VOLUME)
        .filter(move |it| named.as_ref().is_none_or(|named| *named == it.key()))
        .map(Volume::from)
}

fn unbound<'a>(scene: Scene<'a>, claim: &Claim) -> Finding<'a> {
    let has_volume =
        candidates(scene, claim).any(|volume| volume.is_for(claim) || volume.is_free_for(claim));
    let has_user = scene
        .related(Relation::UsesClaim(claim.key()))
        .next()
        .is_some();
    let class = scene.get(&claim.class_key());
    let provisioner = class.map_or(
        claim.annotation(Claim::PROVISIONER).unwrap_or_default(),
        |it| it["provisioner"].str(),
    );
    let is_deferred = class
        .is_some_and(|class| class["volumeBindingMode"].str() == "WaitForFirstConsumer")
        && claim.volume().is_none()
        && claim.annotation(Claim::SELECTED_NODE).is_none();
    let is_static =
        ["", "kubernetes.io/no-provisioner"].contains(&provisioner) || claim.volume().is_some();
    if is_deferred && (has_volume || !is_static || !has_user) {
        Finding::of(claim, Cause::NoConsumer)
    } else if has_volume || provisioner == PROVISIONER && !is_static {
        Finding::awaiting(claim, Actor::VolumeBinder)
    } else if !is_static {
        without_volume(
            scene,
            claim,
            Cause::NoProvisioner {
                name: provisioner.into(),
            },
        )
    } else if class.is_none() && scene.is_partial(claim) && scene.warning(claim, None).is_none() {
        let look = Cure::Inspect.template(remedy::kubectl("describe", claim));
        Finding::awaiting(claim, Actor::VolumeBinder).cured(look)
    } else {
        without_volume(scene, claim, Cause::NoVolume)
    }
}

/// For a claim that gets no volume unless someone provides one.
fn without_volume<'a>(scene: Scene<'a>, claim: &Claim, cause: Cause) -> Finding<'a> {
    let warning = scene
        .warning(claim, None)
        .map_or("", |event| event["message"].str());
    let finding = Finding::of(claim, cause).quoting(warning).stuck();
    let lacks_class = !claim.class().is_empty()
        && scene.get(&claim.class_key()).is_none()
        && !scene.has_snapshot();
    match candidates(scene, claim)
        .find(|it| it.phase() == "Released" && it.mismatch(claim).is_none())
    {
        Some(volume) => {
            let reserve = remedy::patch(&volume, "spec.claimRef", reference_to(claim));
            finding
                .then(&volume, Cause::Released)
                .cured(Cure::ReuseVolume.by(reserve))
        }
        None if lacks_class => finding
            .then_absent(claim.class_key(), Cause::Missing)
            .cured_by(create_volume(scene, claim)),
        None => finding.cured_by(create_volume(scene, claim)),
    }
}

/// With the UID, the binder acts at once and not at its next round.
fn reference_to(claim: &Claim) -> Value {
    map! { "namespace" => claim.namespace(), "name" => claim.name(), "uid" => claim.uid() }
}

fn create_volume(scene: Scene<'_>, claim: &Claim) -> Option<Remedy> {
    let key = claim.volume().unwrap_or_else(|| {
        Key::new(
            Kind::VOLUME,
            "",
            &format!("{}-{}", claim.namespace(), claim.name()),
        )
    });
    let spec = map! {
        "accessModes" => &claim.spec()["accessModes"], "capacity" => map! { "storage" => claim.requested() },
        "claimRef" => reference_to(claim), "hostPath" => map! { "path" => format!("/mnt/{}", key.name) },
        "storageClassName" => Some(claim.class()).filter(|class| !class.is_empty()),
        "volumeMode" => Some(&claim.spec()["volumeMode"]).filter(|mode| mode.str() == "Block"),
    };
    let manifest = quoted(&Object::new(&key).with("spec", spec).to_json());
    scene
        .get(&key)
        .is_none()
        .then(|| Cure::CreateVolume.by(format!("echo {manifest} | kubectl create -f -")))
}
