//! Claims that find no volume, and claims and volumes that cannot go.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, Remedy, pod, undo};
use crate::base::{Value, map};
use crate::object::{
    Claim, Deployment, Event, Key, Kind, Object, PROVISIONER, Pod, Volume, node_name_of,
};
use crate::syntax::{namespace_flag, quoted};
use crate::trace::{Actor, Relation};

/// So that a command stays readable. Running it brings up the rest.
const MOST_NAMED: usize = 10;

pub fn claim_in_use<'a>(scene: Scene<'a>, claim: &'a Object) -> Option<Finding<'a>> {
    let has_let_go =
        |pod: &Object| claim.is_controlled_by(pod) && pod.deletion_grace_seconds() == Some(0);
    let users = scene
        .related(Relation::UsesClaim(claim.key()))
        .map(|(pod, _)| pod);
    let users: Vec<_> = users
        .filter(|pod| !node_name_of(pod).is_empty() && !has_let_go(pod))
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
    let look = remedy::describe(claim);
    (scene.is_as_loaded(claim) && !had_users)
        .then(|| Finding::of(claim, Cause::UsersUnknown).stuck().cured(look))
}

pub fn volume_in_use<'a>(scene: Scene<'a>, volume: &'a Object) -> Option<Finding<'a>> {
    let key = Volume::of(volume)?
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
        _ => Some(unbound(scene, &Claim::of(object)?)),
    }
}

/// The volume that a claim names, or those that it could get if it names none.
fn candidates(scene: Scene<'_>, claim: &Claim) -> impl Iterator<Item = Volume> {
    let (named, spare) = match claim.volume() {
        Some(key) => (scene.get(&key), &[][..]),
        None => (None, scene.spare_volumes()),
    };
    named
        .into_iter()
        .chain(spare.iter().copied())
        .filter_map(Volume::of)
}

fn unbound<'a>(scene: Scene<'a>, claim: &Claim) -> Finding<'a> {
    let has_volume =
        candidates(scene, claim).any(|volume| volume.is_for(claim) || volume.is_free_for(claim));
    let mut users = scene
        .related(Relation::UsesClaim(claim.key()))
        .filter_map(|(pod, _)| Pod::of(pod));
    let has_user = users.clone().next().is_some();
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

    if is_deferred
        && let Some(pinned) = users.find(|pod| !pod.node().is_empty() && !pod.is_finished())
    {
        let selector = map! { "kubernetes.io/hostname" => pinned.node() };
        let mut choice = map! { "nodeSelector" => selector };
        choice["nodeName"] = Value::Null;
        let mend = pod::template_patch(scene, &pinned, Cure::ChooseNode, choice)
            .or_else(|| undo::way_back(scene, &pinned));
        Finding::of(
            claim,
            Cause::Bypassed {
                pod: pinned.name().into(),
            },
        )
        .stuck()
        .cured_by(mend)
    } else if is_deferred && (has_volume || !is_static || !has_user) {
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
    } else if claim.class_name().is_none() && claim.class().is_empty() && claim.volume().is_none() {
        without_volume(scene, claim, Cause::NoClass)
    } else if class.is_none() && scene.is_partial(claim) && scene.warning(claim, None).is_none() {
        let look = remedy::describe(claim);
        Finding::awaiting(claim, Actor::VolumeBinder).cured(look)
    } else {
        without_volume(scene, claim, Cause::NoVolume)
    }
}

/// For a claim that gets no volume unless someone provides one.
fn without_volume<'a>(scene: Scene<'a>, claim: &Claim, cause: Cause) -> Finding<'a> {
    let warning = scene.warning(claim, None).map_or("", Event::message);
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
        "accessModes" => claim.access_modes(), "capacity" => map! { "storage" => claim.requested() },
        "claimRef" => reference_to(claim), "hostPath" => map! { "path" => format!("/mnt/{}", key.name) },
        "storageClassName" => Some(claim.class()).filter(|class| !class.is_empty()),
        "volumeMode" => Some(claim.volume_mode()).filter(|mode| *mode == "Block"),
    };
    let manifest = quoted(&Object::new(&key).with("spec", spec).to_json());
    scene
        .get(&key)
        .is_none()
        .then(|| Cure::CreateVolume.by(format!("echo {manifest} | kubectl create -f -")))
}

/// For a Pod that has a node, and a claim that it cannot mount there.
pub fn mount<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    if pod.phase() != "Pending" || !pod.ip().is_empty() {
        return None;
    }
    let finding = || Finding::of(pod, Cause::MountsClaim);
    let was_refused = scene.warning(pod, Some("FailedMount")).is_some();
    pod.mounted_claims().find_map(|key| match scene.get(&key) {
        None if was_refused => Some(
            finding()
                .then_absent(key, Cause::Missing)
                .stuck()
                .cured(remedy::describe(pod)),
        ),
        Some(claim) if claim.phase() != "Bound" => {
            Some(finding().after([claim]).by(Actor::Kubelet))
        }
        _ => attached_elsewhere(scene, pod, key),
    })
}

fn attached_elsewhere<'a>(scene: Scene<'a>, pod: &Pod, claim: Key) -> Option<Finding<'a>> {
    let is_refused = scene
        .warning(pod, Some("FailedAttachVolume"))
        .is_some_and(|event| event.message().starts_with("Multi-Attach"));
    let is_for_one_node = || {
        scene
            .get(&claim)
            .and_then(Claim::of)
            .is_some_and(|claim| claim.access_modes().strings().eq(["ReadWriteOnce"]))
    };
    if !(is_refused || scene.has_lasted(pod, pod.created()) && is_for_one_node()) {
        return None;
    }
    let mut users = scene
        .related(Relation::UsesClaim(claim.clone()))
        .map(|(other, _)| other);
    let holder =
        users.find(|other| other.phase() == "Running" && node_name_of(other) != pod.node())?;
    let cause = Cause::AttachedElsewhere {
        claim,
        node: node_name_of(holder).into(),
    };
    let finding = Finding::of(pod, Cause::MountsClaim).then(holder, cause);
    if holder.is_terminating() {
        return Some(finding.after([holder]).by(Actor::AttachDetach));
    }
    let is_rolling_alone = |deployment: &Deployment| {
        deployment.is_rolling()
            && deployment.replicas() == 1
            && scene
                .workload_of(holder)
                .is_some_and(|it| it.uid() == deployment.uid())
    };
    let recreate = scene
        .workload_of(pod)
        .and_then(Deployment::of)
        .filter(is_rolling_alone)
        .map(|deployment| {
            Cure::Recreate.by(remedy::replace(
                &deployment,
                "/spec/strategy",
                map! { "type" => "Recreate" },
            ))
        });
    Some(
        finding
            .stuck()
            .cured(recreate.unwrap_or_else(|| remedy::describe(pod))),
    )
}
