//! `kubectl scale`.

use crate::apiserver::{Patch, Scale};
use crate::base::map;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail, together};
use crate::object::{Key, Object};

pub async fn scale(call: &Call<'_>) -> Fallible {
    call.flags.required("replicas")?;
    let Some(replicas) = call
        .flags
        .number("replicas")
        .filter(|replicas| *replicas >= 0)
    else {
        fail!("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
    };
    if call
        .flags
        .number("current-replicas")
        .is_some_and(|expected| expected < -1)
    {
        fail!("The --current-replicas must specify an integer of -1 or greater");
    }
    let objects = call.objects(call.arguments()).await?;
    if objects.is_empty() {
        let message = format!(
            "no objects passed to scale {}",
            together(&call.take_failures())
        );
        fail!("{}", message.trim_end());
    } else if objects.len() > 1 && !call.flags.text("resource-version").is_empty() {
        fail!("cannot use --resource-version with multiple resources");
    }
    for object in objects {
        if call.dry_run == DryRun::Client {
            call.report(&object, "scaled")?;
            continue;
        }
        call.pace().await;
        set_replicas(call, &object.key(), replicas)?;
        if let Some(deadline) = call.deadline().filter(|_| call.dry_run == DryRun::No) {
            let has_settled = |stored: &Object| stored.count("replicas") == replicas;
            if !call
                .watch(&object.key(), Some(deadline), &mut |stored| {
                    stored.is_none_or(has_settled)
                })
                .await
            {
                fail!("timed out waiting for {:?} to be synced", object.name());
            }
        }
        // The reply is a Scale, so what is printed is the object as it was read.
        call.report(&object, "scaled")?;
    }
    Ok(())
}

/// A patch, unless there is a precondition. Then the Scale is read, checked and written back.
fn set_replicas(call: &Call<'_>, key: &Key, replicas: i64) -> Fallible {
    let current = call
        .flags
        .number("current-replicas")
        .filter(|expected| *expected >= 0);
    let version = call
        .flags
        .get("resource-version")
        .filter(|expected| !expected.is_empty());
    if current.is_none() && version.is_none() {
        let patch = Patch::Merge(map! { "spec" => map! { "replicas" => replicas } });
        call.request(|client| client.patch_scale(key, &patch))?;
        return Ok(());
    }
    let scale = call.request(|client| client.get_scale(key))?;
    if let Some(expected) = current.filter(|expected| *expected != scale.replicas) {
        fail!("Expected replicas to be {expected}, was {}", scale.replicas);
    }
    if let Some(expected) = version.filter(|expected| *expected != scale.resource_version) {
        fail!(
            "Expected resource version to be {expected}, was {}",
            scale.resource_version
        );
    }
    call.request(|client| client.update_scale(&Scale { replicas, ..scale }))?;
    Ok(())
}
