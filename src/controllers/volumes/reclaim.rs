//! The binder's work on a volume: its phase, and what happens to it once its claim is gone.

use crate::apiserver::ApiResult;
use crate::base::{Value, map};
use crate::object::{Claim, Volume};
use crate::runtime::Context;
use crate::trace::{Gap, Why};

pub fn enter_phase(
    cx: &mut Context<'_>,
    volume: &Volume,
    phase: &str,
    message: Option<&str>,
) -> ApiResult<Volume> {
    if volume.phase() == phase {
        return Ok(volume.clone());
    }
    cx.update_status(
        volume,
        map! { "phase" => phase, "message" => message, "lastPhaseTransitionTime" => cx.now },
    )
}

pub fn sync_volume(cx: &mut Context<'_>, volume: &Volume) -> ApiResult<()> {
    let Some(key) = volume
        .claim()
        .filter(|_| !volume.claim_ref()["uid"].is_empty())
    else {
        return enter_phase(cx, volume, "Available", None).map(drop);
    };
    let is_released = matches!(volume.phase(), "Released" | "Failed");
    // Data is at stake, so a claim that the cache lacks is looked for on the server too.
    let claim = cx.cache.get(&key).cloned().or_else(|| {
        if is_released {
            None
        } else {
            cx.api().get(&key).ok()
        }
    });
    let Some(claim) = claim
        .as_ref()
        .and_then(Claim::of)
        .filter(|claim| volume.is_for(claim))
    else {
        return reclaim(cx, volume);
    };
    let is_provisioned = volume.annotation(Volume::PROVISIONED_BY).is_some();
    match claim.volume() {
        None => {
            cx.queue(key);
            Ok(())
        }
        Some(chosen) if chosen == volume.key() => enter_phase(cx, volume, "Bound", None).map(drop),
        Some(_) if is_provisioned && volume.reclaim_policy() == "Delete" => reclaim(cx, volume),
        Some(_) => unbind(cx, volume),
    }
}

/// The claim took another volume. A reservation that a person made stays, by name.
fn unbind(cx: &mut Context<'_>, volume: &Volume) -> ApiResult<()> {
    let mut freed = volume.clone();
    if volume.annotation(Volume::BOUND_BY_CONTROLLER).is_some() {
        freed["spec"].remove("claimRef");
        freed.annotate(Volume::BOUND_BY_CONTROLLER, Value::Null);
    } else {
        freed.at_mut("spec.claimRef").remove("uid");
    }
    cx.update(&freed).map(drop)
}

fn reclaim(cx: &mut Context<'_>, volume: &Volume) -> ApiResult<()> {
    if volume.phase() == "Failed" {
        return Ok(());
    } else if volume.phase() != "Released" {
        cx.decide(Why::ClaimGone {
            policy: volume.reclaim_policy().into(),
        });
    }
    let volume = enter_phase(cx, volume, "Released", None)?;
    let is_external = volume.annotation(Volume::PROVISIONED_BY).is_some() || volume.csi().exists();
    match volume.reclaim_policy() {
        "Recycle" => {
            cx.note_unmodelled(Gap::Field("persistentVolumeReclaimPolicy: Recycle".into()))
        }
        "Delete" if !is_external && !volume.is_terminating() => return delete_in_tree(cx, &volume),
        _ => {}
    }
    Ok(())
}

/// With no provisioner to do it, only a hostPath under /tmp can be deleted.
fn delete_in_tree(cx: &mut Context<'_>, volume: &Volume) -> ApiResult<()> {
    let message = match volume.host_path() {
        Some(path) if path.contains("/tmp/") => return Context::unless_gone(cx.delete(volume)),
        Some(path) => {
            format!("host_path deleter only supports /tmp/.+ but received provided {path}")
        }
        None => format!(
            "error getting deleter volume plugin for volume {:?}: no deletable volume plugin matched",
            volume.name()
        ),
    };
    enter_phase(cx, volume, "Failed", Some(&message))?;
    cx.warn(volume, "VolumeFailedDelete", message);
    Ok(())
}
