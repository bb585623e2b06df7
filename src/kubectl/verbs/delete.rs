//! `kubectl delete`.

use super::wait::timed_out;
use crate::apiserver::{ApiResult, DeleteOptions, Propagation, Reason};
use crate::base::Time;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::flags::truth;
use crate::kubectl::print::{Format, name_of};
use crate::kubectl::selection::Wanted;
use crate::object::{Key, Object};

pub fn options(call: &Call<'_>) -> Fallible<DeleteOptions> {
    let propagation = match call.flags.get("cascade").unwrap_or("background") {
        "background" => Propagation::Background,
        "foreground" => Propagation::Foreground,
        "orphan" => Propagation::Orphan,
        other => {
            let Some(cascades) = truth(other) else {
                fail!(
                    "invalid cascade value ({other}). Must be \"background\", \"foreground\", or \"orphan\""
                )
            };
            let (name, policy) = if cascades {
                ("background", Propagation::Background)
            } else {
                ("orphan", Propagation::Orphan)
            };
            call.complain(&format!(
                "warning: --cascade={other} is deprecated (boolean value) and can be replaced with --cascade={name}."
            ));
            policy
        }
    };
    let is_forced = call.flags.is_on("force") && call.verb == "delete";
    let grace_seconds = match call
        .flags
        .number("grace-period")
        .filter(|seconds| *seconds >= 0)
    {
        Some(_) if call.flags.is_on("now") => {
            fail!("--now and --grace-period cannot be specified together")
        }
        None if call.flags.is_on("now") => Some(1),
        Some(0) if !call.flags.is_on("force") => Some(1),
        None if is_forced => Some(0),
        asked => asked,
    };
    if is_forced && grace_seconds > Some(0) {
        fail!("--force and --grace-period greater than 0 cannot be specified together");
    }
    Ok(DeleteOptions {
        propagation: Some(propagation),
        grace_seconds,
        uid: None,
    })
}

pub async fn delete(call: &Call<'_>) -> Fallible {
    if let Some(path) = call.flags.get("raw") {
        return super::raw::delete(call, path);
    }
    let options = options(call)?;
    let wanted = call.wanted(call.arguments()).await?;
    if call.flags.is_on("force") && options.grace_seconds == Some(0) {
        call.warn(
            "Immediate deletion does not wait for confirmation that the running resource has been terminated. \
             The resource may continue to run on the cluster indefinitely.",
        );
    }
    let (mut found_any, mut deleted) = (false, Vec::new());
    for wanted in wanted {
        let (keys, source, ignores_missing) = match wanted {
            Wanted::Named(key, source) => (vec![key], source, call.flags.is_on("ignore-not-found")),
            Wanted::Every(kind) => (
                call.list(kind)?.iter().map(Object::key).collect(),
                None,
                true,
            ),
        };
        for key in keys {
            found_any = true;
            if source.as_ref().is_some_and(|source| {
                call.go_on(source.require_name("deleting", &key.name))
                    .is_none()
            }) {
                continue;
            }
            match (delete_one(call, &key, &options).await, &source) {
                (Ok(object), _) => deleted.push(object),
                (Err(error), _) if error.reason == Reason::NotFound && ignores_missing => {}
                (Err(error), Some(source)) => {
                    call.defer(source.blame(call, "deleting", error).into())
                }
                (Err(error), None) => call.defer(error.into()),
            }
        }
    }
    if call.has_failed() {
        return Ok(());
    } else if !found_any {
        call.say("No resources found");
    }
    if call.dry_run == DryRun::No && !call.flags.is_off("wait") {
        let deadline = call.deadline();
        for object in &deleted {
            await_removal(call, object, deadline).await?;
        }
    }
    Ok(())
}

pub async fn delete_one(call: &Call<'_>, key: &Key, options: &DeleteOptions) -> ApiResult<Object> {
    if !key.kind.is_namespaced() && call.given_namespace().is_some() {
        call.warn("deleting cluster-scoped resources, not scoped to the provided namespace");
    }
    call.pace().await;
    let object = match call.dry_run {
        DryRun::Client => Object::new(key),
        _ => call.request(|client| client.delete(key, options))?,
    };
    let force = if options.grace_seconds == Some(0) {
        "force "
    } else {
        ""
    };
    let place = if key.namespace.is_empty() {
        String::new()
    } else {
        format!(" from {} namespace", key.namespace)
    };
    call.say(&match call.format {
        Format::Name => name_of(&object),
        _ => format!(
            "{} \"{}\" {force}deleted{place}{}",
            key.kind.singular(),
            key.name,
            call.dry_run_suffix()
        ),
    });
    Ok(object)
}

/// A new object of the same name does not keep it waiting.
pub async fn await_removal(call: &Call<'_>, object: &Object, deadline: Option<Time>) -> Fallible {
    let (key, uid) = (object.key(), object.uid());
    let is_gone = call
        .watch(&key, deadline, &mut |stored| {
            stored.is_none_or(|stored| stored.uid() != uid)
        })
        .await;
    if is_gone {
        Ok(())
    } else {
        Err(timed_out(call, &key))
    }
}
