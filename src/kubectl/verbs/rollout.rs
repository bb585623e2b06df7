//! `kubectl rollout`: pause, resume and restart.

use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail, not_built_in};
use crate::object::{Kind, Object};

pub async fn targets(call: &Call<'_>) -> Fallible<Vec<Object>> {
    if call.arguments().is_empty() && !call.has_files() {
        fail!("required resource not specified");
    }
    let objects = call.objects(call.arguments()).await?;
    if let Some(custom) = objects.iter().find(|object| object.kind.is_custom()) {
        return Err(not_built_in(custom.kind));
    }
    if objects.is_empty()
        && !call.has_failed()
        && matches!(call.verb, "rollout status" | "rollout restart")
    {
        call.say_none_found(true);
    }
    Ok(objects)
}

/// `edit` returns the objection, if it has one.
async fn edit_each(
    call: &Call<'_>,
    done: &str,
    edit: &dyn Fn(&mut Object) -> Option<&'static str>,
) -> Fallible {
    for object in targets(call).await? {
        let mut edited = object.clone();
        let sent = match edit(&mut edited) {
            Some(objection) => Err(format!(
                "error: {} {:?} {objection}",
                object.kind.resource(),
                object.name()
            )),
            None if edited == object => Err(format!(
                "failed to create patch for {}: if restart has already been triggered within the past second, \
                 please wait before attempting to trigger another",
                object.name()
            )),
            None => call
                .change(&object, &edited)
                .await
                .map_err(|error| format!("failed to patch: {error}")),
        };
        match sent {
            Ok(changed) => call.report(&changed, done)?,
            Err(message) => call.defer(Failure::Client(message)),
        }
    }
    Ok(())
}

pub async fn pause(call: &Call<'_>) -> Fallible {
    let edit = |object: &mut Object| match object.kind {
        Kind::DEPLOYMENT if object.spec()["paused"].is_true() => Some("is already paused"),
        Kind::DEPLOYMENT => {
            object["spec"].set("paused", true);
            None
        }
        _ => Some("pausing is not supported"),
    };
    edit_each(call, "paused", &edit).await
}

pub async fn resume(call: &Call<'_>) -> Fallible {
    let edit = |object: &mut Object| match object.kind {
        Kind::DEPLOYMENT => (!object["spec"].remove("paused").is_true()).then_some("is not paused"),
        _ => Some("resuming is not supported"),
    };
    edit_each(call, "resumed", &edit).await
}

pub async fn restart(call: &Call<'_>) -> Fallible {
    let edit = |object: &mut Object| match object.kind {
        _ if object.spec()["paused"].is_true() => {
            Some("can't restart paused deployment (run rollout resume first)")
        }
        Kind::DEPLOYMENT | Kind::STATEFUL_SET | Kind::DAEMON_SET => {
            object
                .at_mut("spec.template.metadata.annotations")
                .set("kubectl.kubernetes.io/restartedAt", call.now());
            None
        }
        _ => Some("restarting is not supported"),
    };
    edit_each(call, "restarted", &edit).await
}
