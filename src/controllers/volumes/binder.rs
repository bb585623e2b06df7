//! The persistent volume binder: pairs each claim with a volume, or asks for one.

use std::time::Duration;

use super::reclaim;
use crate::apiserver::ApiResult;
use crate::base::{Time, Value, map};
use crate::object::{Claim, Collection, Key, Kind, Object, StorageClass, Volume, default_class};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

/// A claim that found nothing looks again only on this beat, not when a volume appears.
const RESYNC_MICROS: u128 = 15_000_000;
const BETA_PROVISIONER: &str = "volume.beta.kubernetes.io/storage-provisioner";
/// The built-in provisioners whose work has moved to a CSI driver.
const MIGRATED: [(&str, &str); 7] = [
    ("kubernetes.io/aws-ebs", "ebs.csi.aws.com"),
    ("kubernetes.io/azure-disk", "disk.csi.azure.com"),
    ("kubernetes.io/azure-file", "file.csi.azure.com"),
    ("kubernetes.io/cinder", "cinder.csi.openstack.org"),
    ("kubernetes.io/gce-pd", "pd.csi.storage.gke.io"),
    ("kubernetes.io/portworx-volume", "pxd.portworx.com"),
    ("kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com"),
];

pub struct Binder;

impl Controller for Binder {
    fn actor(&self) -> Actor {
        Actor::VolumeBinder
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        match object.kind {
            Kind::CLAIM if event.is_removal() => {
                event.queue_all(Claim::of(object).and_then(|claim| claim.volume()))
            }
            Kind::VOLUME if event.is_removal() => {
                event.queue_all(Volume::of(object).and_then(|volume| volume.claim()))
            }
            Kind::CLAIM | Kind::VOLUME => event.queue(object.key()),
            _ => {}
        }
        if object.kind == Kind::STORAGE_CLASS
            || object.kind == Kind::VOLUME && object.phase() == "Available"
        {
            let until_resync =
                RESYNC_MICROS - event.now.since(Time::default()).as_micros() % RESYNC_MICROS;
            for claim in event
                .cache
                .list(Kind::CLAIM, "")
                .filter(|claim| claim.phase() != "Bound")
            {
                event.queue_after(claim.key(), Duration::from_micros(until_resync as u64));
            }
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(object) = cx.cache.get(key) else {
            return Ok(());
        };
        if let Some(volume) = Volume::of(object) {
            return reclaim::sync_volume(cx, &volume);
        }
        let Some(claim) = Claim::of(object) else {
            return Ok(());
        };
        match claim
            .volume()
            .map(|key| cx.cache.get(&key).and_then(Volume::of))
        {
            None => find_volume(cx, &claim),
            Some(Some(volume)) if volume.is_for(&claim) => bind(cx, &claim, &volume),
            Some(Some(volume)) if claim.is_bound() && volume.claim_ref().is_null() => {
                bind(cx, &claim, &volume)
            }
            Some(volume) if claim.is_bound() => lose(cx, &claim, volume.is_some()),
            Some(Some(volume)) => bind_by_name(cx, &claim, &volume),
            Some(None) => {
                cx.decide(Why::NoVolumeFits);
                Ok(())
            }
        }
    }
}

pub fn class_of(cache: &Collection, claim: &Claim) -> Option<StorageClass> {
    cache.get(&claim.class_key()).and_then(StorageClass::of)
}

pub fn waits_for_consumer(cache: &Collection, claim: &Claim) -> bool {
    class_of(cache, claim).is_some_and(|class| class.binding_mode() == "WaitForFirstConsumer")
}

/// A volume reserved for the claim, or else the smallest free one that is `usable`.
pub fn best_match(
    cache: &Collection,
    claim: &Claim,
    usable: impl Fn(&Volume) -> bool,
) -> Option<Volume> {
    // A provisioned volume is named after its claim, which saves looking through them all.
    let provisioned = cache
        .get(&Key::new(Kind::VOLUME, "", &format!("pvc-{}", claim.uid())))
        .and_then(Volume::of);
    provisioned
        .filter(|volume| volume.is_for(claim))
        .or_else(|| {
            let volumes = cache.list(Kind::VOLUME, "").filter_map(Volume::of);
            let fitting = volumes.filter(|it| {
                it.is_for(claim) && it.could_hold(claim) || it.is_free_for(claim) && usable(it)
            });
            fitting.min_by_key(|volume| {
                (
                    !volume.is_for(claim),
                    volume.access_modes().items().len(),
                    volume.size(),
                )
            })
        })
}

fn find_volume(cx: &mut Context<'_>, claim: &Claim) -> ApiResult<()> {
    let waits = waits_for_consumer(cx.cache, claim);
    if let Some(volume) = best_match(cx.cache, claim, |_| !waits) {
        return bind(cx, claim, &volume);
    }
    let is_classless = claim.class_name().is_none() && claim.class().is_empty();
    if let Some(class) = default_class(cx.cache, Kind::STORAGE_CLASS).filter(|_| is_classless) {
        return cx
            .update(&Object::clone(claim).with("spec.storageClassName", class.name()))
            .map(drop);
    }
    if waits && claim.annotation(Claim::SELECTED_NODE).is_none() {
        cx.decide(Why::WaitsForConsumer);
        cx.report(
            claim,
            "WaitForFirstConsumer",
            "waiting for first consumer to be created before binding".into(),
        );
    } else if claim.class().is_empty() {
        cx.decide(Why::NoVolumeFits);
        cx.report(
            claim,
            "FailedBinding",
            "no persistent volumes available for this claim and no storage class is set".into(),
        );
    } else {
        return ask_provisioner(cx, claim);
    }
    Ok(())
}

fn ask_provisioner(cx: &mut Context<'_>, claim: &Claim) -> ApiResult<()> {
    let class = class_of(cx.cache, claim);
    let named = class.as_ref().map(StorageClass::provisioner);
    let driver = MIGRATED
        .iter()
        .find(|(built_in, _)| Some(*built_in) == named)
        .map(|(_, driver)| *driver);
    let Some(provisioner) = driver
        .or(named)
        .filter(|name| !name.starts_with("kubernetes.io/"))
    else {
        cx.decide(Why::NoVolumeFits);
        let message = match named {
            Some(name) => format!("no volume plugin matched name: {name}"),
            None => format!("storageclass.storage.k8s.io {:?} not found", claim.class()),
        };
        cx.warn(claim, "ProvisioningFailed", message);
        return Ok(());
    };
    let mut asked = claim.clone();
    asked.annotate(Claim::PROVISIONER, provisioner);
    asked.annotate(BETA_PROVISIONER, provisioner);
    if asked != *claim {
        cx.decide(Why::AskProvisioner {
            provisioner: provisioner.into(),
        });
        cx.update(&asked)?;
        let message = format!(
            "Waiting for a volume to be created either by the external provisioner '{provisioner}' or manually by the system \
             administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered."
        );
        cx.report(claim, "ExternalProvisioning", message);
    }
    Ok(())
}

fn bind_by_name(cx: &mut Context<'_>, claim: &Claim, volume: &Volume) -> ApiResult<()> {
    let (reason, message) = match volume.mismatch(claim) {
        _ if volume.claim_ref().exists() => (
            "FailedBinding",
            format!(
                "volume {:?} already bound to a different claim.",
                volume.name()
            ),
        ),
        Some(why) => (
            "VolumeMismatch",
            format!("Cannot bind to requested volume {:?}: {why}", volume.name()),
        ),
        None => return bind(cx, claim, volume),
    };
    cx.decide(Why::NoVolumeFits);
    cx.warn(claim, reason, message);
    Ok(())
}

/// The volume, pointing at the claim.
pub fn reserved_for(volume: &Volume, claim: &Claim) -> Volume {
    let mut reserved = volume.clone();
    if !volume.is_for(claim) {
        reserved.annotate(Volume::BOUND_BY_CONTROLLER, "yes");
    }
    if volume.claim_ref()["uid"].text() != claim.uid() {
        reserved["spec"].set("claimRef", claim.reference());
    }
    reserved
}

/// Four writes, each skipped if it is done: the volume's spec and status, then the claim's.
fn bind(cx: &mut Context<'_>, claim: &Claim, volume: &Volume) -> ApiResult<()> {
    if !claim.is_bound() {
        cx.decide(Why::VolumeMatches {
            volume: volume.name().into(),
        });
    }
    let reserved = reserved_for(volume, claim);
    let volume = if reserved == *volume {
        reserved
    } else {
        cx.update(&reserved)?
    };
    reclaim::enter_phase(cx, &volume, "Bound", None)?;
    let mut bound = claim.clone();
    bound["spec"].set("volumeName", volume.name());
    if claim.volume().is_none() {
        bound.annotate(Volume::BOUND_BY_CONTROLLER, "yes");
    }
    bound.annotate(Claim::BIND_COMPLETED, "yes");
    let bound = if bound == *claim {
        bound
    } else {
        cx.update(&bound)?
    };
    let mut status: Value = bound
        .status()
        .clone()
        .with("accessModes", volume.access_modes());
    if bound.phase() != "Bound" {
        status.extend(&map! { "phase" => "Bound", "capacity" => volume.capacity() });
    }
    cx.update_status(&bound, status).map(drop)
}

fn lose(cx: &mut Context<'_>, claim: &Claim, volume_exists: bool) -> ApiResult<()> {
    if claim.phase() != "Lost" {
        cx.update_status(claim, map! { "phase" => "Lost" })?;
        let (reason, message) = match volume_exists {
            true => (
                "ClaimMisbound",
                "Two claims are bound to the same volume, this one is bound incorrectly",
            ),
            false => (
                "ClaimLost",
                "Bound claim has lost its PersistentVolume. Data on the volume is lost!",
            ),
        };
        cx.warn(claim, reason, message.into());
    }
    Ok(())
}
