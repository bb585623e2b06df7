//! Claims that find no volume, and claims and volumes that cannot go.

use super::chain::Finding;
use super::remedy::{self, namespace_flag};
use super::scene::Scene;
use super::{Cause, Cure, Remedy};
use crate::base::{Value, map};
use crate::kubectl::quoted;
use crate::object::{Claim, Key, Kind, Object, PROVISIONER, Volume};
use crate::trace::{Actor, Relation};

/// So that a command stays readable. Running it brings up the rest.
const MOST_NAMED: usize = 10;

pub fn claim_in_use<'a>(scene: Scene<'a>, claim: &'a Object) -> Option<Finding<'a>> {
    let has_let_go = |pod: &Object| claim.is_controlled_by(pod) && pod.meta()["deletionGracePeriodSeconds"] == 0.into();
    let users = scene.related(Relation::UsesClaim(claim.key())).map(|(pod, _)| pod);
    let users: Vec<_> = users.filter(|pod| pod.spec()["nodeName"].exists() && !has_let_go(pod)).collect();
    let finding = Finding::of(claim, Cause::InUse { pods: users.len() });
    let staying: Vec<_> = users.iter().filter(|pod| !scene.is_doomed(pod)).take(MOST_NAMED).collect();
    if let Some(first) = staying.first() {
        let names: Vec<_> = staying.iter().map(|pod| quoted(&format!("pod/{}", pod.name()))).collect();
        let delete = format!("kubectl delete {}{} --wait=false", names.join(" "), namespace_flag(claim.namespace()));
        return Some(
            finding.then(first, Cause::Uses { claim: claim.key() }).stuck().cured(Cure::DeleteUsers.by(delete)),
        );
    } else if !users.is_empty() {
        return Some(finding.after(users.into_iter().filter(|pod| pod.is_terminating())).by(Actor::ClaimProtection));
    }
    let had_users =
        scene.trace.related(&Relation::UsesClaim(claim.key()), scene.trace.snapshot.loaded.end).next().is_some();
    let look = Cure::Inspect.template(remedy::kubectl("describe", claim));
    (scene.is_as_loaded(claim) && !had_users).then(|| Finding::of(claim, Cause::UsersUnknown).stuck().cured(look))
}

pub fn volume_in_use<'a>(scene: Scene<'a>, volume: &'a Object) -> Option<Finding<'a>> {
    let key = Volume::from(volume).claim().filter(|_| volume.phase() == "Bound")?;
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
    let claim = Claim::from(object);
    match claim.phase() {
        "Bound" => return None,
        "Lost" => {
            return Some(
                Finding::of(object, Cause::VolumeLost).stuck().cured(Cure::Withdraw.by(remedy::delete(object))),
            );
        }
        _ => {}
    }
    let volumes = || scene.all(Kind::VOLUME).map(Volume::from);
    let is_named = |volume: &Volume| claim.volume().is_none_or(|named| named == volume.key());
    let has_volume = volumes().any(|volume| is_named(&volume) && (volume.is_for(&claim) || volume.is_free_for(&claim)));
    let class = scene.get(&claim.class_key());
    let provisioner =
        class.map_or(claim.annotation(Claim::PROVISIONER).unwrap_or_default(), |it| it["provisioner"].str());
    let mut users = scene.related(Relation::UsesClaim(claim.key()));
    let is_deferred = class.is_some_and(|class| class["volumeBindingMode"].str() == "WaitForFirstConsumer")
        && claim.volume().is_none()
        && claim.annotation(Claim::SELECTED_NODE).is_none();
    let is_static = ["", "kubernetes.io/no-provisioner"].contains(&provisioner) || claim.volume().is_some();
    let finding = if is_deferred && (has_volume || !is_static || users.next().is_none()) {
        return Some(Finding::of(object, Cause::NoConsumer));
    } else if has_volume || provisioner == PROVISIONER && !is_static {
        return Some(Finding::awaiting(object, Actor::VolumeBinder));
    } else if !is_static {
        Finding::of(object, Cause::NoProvisioner { name: provisioner.into() })
    } else if class.is_none() && scene.is_partial(object) && scene.warning(object, None).is_none() {
        let look = Cure::Inspect.template(remedy::kubectl("describe", object));
        return Some(Finding::awaiting(object, Actor::VolumeBinder).cured(look));
    } else {
        Finding::of(object, Cause::NoVolume)
    };
    let finding = finding.quoting(scene.warning(object, None).map_or("", |event| event["message"].str())).stuck();
    let released = volumes().find(|it| is_named(it) && it.phase() == "Released" && it.mismatch(&claim).is_none());
    Some(match released {
        Some(volume) => {
            let reserve = remedy::patch(&volume, "spec.claimRef", reference_to(&claim));
            finding.then(&volume, Cause::Released).cured(Cure::ReuseVolume.by(reserve))
        }
        None if class.is_none() && !claim.class().is_empty() && !scene.has_snapshot() => {
            finding.then_absent(claim.class_key(), Cause::Missing).cured_by(create_volume(scene, &claim))
        }
        None => finding.cured_by(create_volume(scene, &claim)),
    })
}

/// With the UID, the binder acts at once and not at its next round.
fn reference_to(claim: &Claim) -> Value {
    map! { "namespace" => claim.namespace(), "name" => claim.name(), "uid" => claim.uid() }
}

fn create_volume(scene: Scene<'_>, claim: &Claim) -> Option<Remedy> {
    let key = claim
        .volume()
        .unwrap_or_else(|| Key::new(Kind::VOLUME, "", &format!("{}-{}", claim.namespace(), claim.name())));
    let spec = map! {
        "accessModes" => &claim.spec()["accessModes"], "capacity" => map! { "storage" => claim.requested() },
        "claimRef" => reference_to(claim), "hostPath" => map! { "path" => format!("/mnt/{}", key.name) },
        "storageClassName" => Some(claim.class()).filter(|class| !class.is_empty()),
        "volumeMode" => Some(&claim.spec()["volumeMode"]).filter(|mode| mode.str() == "Block"),
    };
    let manifest = quoted(&Object::new(&key).with("spec", spec).to_json());
    scene.get(&key).is_none().then(|| Cure::CreateVolume.by(format!("echo {manifest} | kubectl create -f -")))
}
