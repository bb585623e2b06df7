//! `kubectl create -f` and `kubectl replace`.

use super::apply::with_record;
use super::delete;
use crate::apiserver::ApiResult;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::manifest::{self, Loaded};
use crate::object::{LAST_APPLIED, Object};
use crate::trace::Subresource;

async fn load(call: &Call<'_>) -> Fallible<Vec<Loaded>> {
    if !call.arguments().is_empty() && call.verb == "create" {
        return Err(call.misuse(&format!(
            "Unexpected args: [{}]",
            call.arguments().join(" ")
        )));
    } else if !call.has_files() {
        fail!("must specify one of -f and -k");
    }
    let loaded = manifest::load(call).await?;
    if loaded.is_empty() {
        fail!("no objects passed to {}", call.verb);
    }
    Ok(loaded)
}

/// A record for `kubectl apply` is made on request, and kept up to date where there is one.
pub fn as_sent(call: &Call<'_>, object: Object) -> Object {
    if call.flags.is_on("save-config") || object.annotation(LAST_APPLIED).is_some() {
        with_record(&object)
    } else {
        object
    }
}

async fn create_one(call: &Call<'_>, loaded: Loaded, done: &str) -> Fallible {
    let (object, source) = loaded?;
    let mut object = manifest::with_owner_uids(call, object);
    object["metadata"].remove("resourceVersion");
    let created = call.create(&as_sent(call, object)).await;
    call.report(
        &created.map_err(|error| source.blame(call, "creating", error))?,
        done,
    )
}

pub async fn create(call: &Call<'_>) -> Fallible {
    for loaded in load(call).await? {
        call.go_on(create_one(call, loaded, "created").await);
    }
    Ok(())
}

pub async fn replace(call: &Call<'_>) -> Fallible {
    let loaded = load(call).await?;
    if call.flags.is_on("force") {
        return recreate(call, loaded).await;
    }
    if let Some(flag) = ["grace-period", "timeout"]
        .into_iter()
        .find(|flag| call.flags.get(flag).is_some())
    {
        fail!("--{flag} must have --force specified");
    }
    for (object, source) in loaded.into_iter().filter_map(|loaded| call.go_on(loaded)) {
        if call
            .go_on(source.require_name("replacing", object.name()))
            .is_none()
        {
            continue;
        }
        match replace_one(call, as_sent(call, manifest::with_owner_uids(call, object))).await {
            Ok(replaced) => call.report(&replaced, "replaced")?,
            Err(error) => call.defer(source.blame(call, "replacing", error).into()),
        }
    }
    Ok(())
}

/// A manifest without a version replaces whichever is stored.
async fn replace_one(call: &Call<'_>, mut object: Object) -> ApiResult<Object> {
    if call.dry_run == DryRun::Client {
        return Ok(object);
    }
    call.pace().await;
    if object.resource_version().is_empty()
        && let Ok(live) = call.get(&object.key())
    {
        object["metadata"].set("resourceVersion", live.resource_version());
    }
    call.request_for(&object, |client| client.update(&object, Subresource::None))
}

async fn recreate(call: &Call<'_>, loaded: Vec<Loaded>) -> Fallible {
    if call.dry_run != DryRun::No {
        fail!("--dry-run can not be used when --force is set");
    }
    let (options, deadline) = (delete::options(call)?, call.deadline());
    let mut deleted = Vec::new();
    for (object, source) in loaded.iter().flatten() {
        source.require_name("deleting", object.name())?;
        deleted.extend(delete::delete_one(call, &object.key(), &options).await.ok());
    }
    for object in &deleted {
        if delete::await_removal(call, object, deadline).await.is_err() {
            fail!("context deadline exceeded");
        }
    }
    for loaded in loaded {
        call.go_on(create_one(call, loaded, "replaced").await);
    }
    Ok(())
}
