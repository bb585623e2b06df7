//! `kubectl scale`.

use crate::apiserver::{ApiError, Patch};
use crate::base::map;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail, together};
use crate::object::{Object, Workload};
use crate::trace::Part;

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
        check_scalable(call, &object)?;
        let patch = Patch::Merge(map! { "spec" => map! { "replicas" => replicas } });
        call.patch(&object, &patch, Part::Scale).await?;
        if let Some(deadline) = call.deadline().filter(|_| call.dry_run == DryRun::No) {
            let key = object.key();
            let has_settled = |stored: &Object| stored.count("replicas") == replicas;
            if !call
                .watch(Some(deadline), &mut |store| {
                    store.get(&key).is_none_or(has_settled)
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

fn check_scalable(call: &Call<'_>, object: &Object) -> Fallible {
    if object.kind.is_custom() {
        return Err(ApiError::not_found(&object.key()).into());
    } else if !object.kind.is_scalable() {
        return Err(ApiError::no_such_resource().into());
    }
    match (
        call.flags.number("current-replicas"),
        call.flags.get("resource-version"),
    ) {
        (Some(expected @ 0..), _) if expected != object.replicas() => {
            fail!(
                "Expected replicas to be {expected}, was {}",
                object.replicas()
            )
        }
        (_, Some(expected)) if expected != object.resource_version() => {
            fail!(
                "Expected resource version to be {expected}, was {}",
                object.resource_version()
            )
        }
        _ => Ok(()),
    }
}
