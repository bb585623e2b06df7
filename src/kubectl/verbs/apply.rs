//! `kubectl apply`, client-side and server-side.

use super::{delete, prune};
use crate::apiserver::patch::three_way;
use crate::apiserver::{Patch, Reason};
use crate::base::Value;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Failure, Fallible, fail, together};
use crate::kubectl::manifest::{self, Source};
use crate::object::schema::Shape;
use crate::object::{LAST_APPLIED, Object};
use crate::trace::Subresource;

type Applied = Fallible<(Object, &'static str)>;

pub async fn apply(call: &Call<'_>) -> Fallible {
    check_flags(call)?;
    let pruned_kinds = prune::kinds(call)?;
    let loaded = manifest::load_readable(call).await?;
    apply_all(call, &loaded).await?;
    if let Some(kinds) = pruned_kinds.filter(|_| !call.has_failed()) {
        let kept = loaded.iter().map(|(object, _)| object.key()).collect();
        prune::prune(call, &kinds, &kept).await?;
    }
    Ok(())
}

/// Those of `diff` too.
pub fn check_flags(call: &Call<'_>) -> Fallible {
    let server_side = call.flags.is_on("server-side");
    if !call.has_files() {
        fail!("must specify one of -f and -k");
    } else if !call.arguments().is_empty() {
        return Err(call.misuse(&format!(
            "Unexpected args: [{}]",
            call.arguments().join(" ")
        )));
    } else if call.flags.is_on("force-conflicts") && !server_side {
        fail!("--force-conflicts only works with --server-side");
    } else if server_side && call.dry_run == DryRun::Client {
        fail!(
            "--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)"
        );
    } else if server_side && call.flags.is_on("force") {
        fail!("--force cannot be used with --server-side");
    } else if call.dry_run == DryRun::Server && call.flags.is_on("force") {
        fail!("--dry-run=server cannot be used with --force");
    } else if call.flags.is_on("all") && call.has_selector() {
        fail!("cannot set --all and --selector at the same time");
    }
    Ok(())
}

async fn apply_all(call: &Call<'_>, loaded: &[(Object, Source)]) -> Fallible {
    if loaded.is_empty() && !call.has_failed() {
        fail!("no objects passed to apply");
    }
    let unreadable = call.take_failures();
    let mut applied = Vec::new();
    for (object, source) in loaded {
        let object = &manifest::with_owner_uids(call, object.clone());
        let result = if object.name().is_empty() {
            Err(nameless(object, source))
        } else if call.flags.is_on("server-side") {
            on_the_server(call, object, source).await
        } else {
            on_the_client(call, object, source).await
        };
        match call.go_on(result) {
            Some((object, _)) if call.format.is_structured() => applied.push(object),
            Some((object, done)) => call.report(&object, done)?,
            None => {}
        }
    }
    // Beside the server's refusals, all that could not be read counts as one failure.
    let refusals = call.take_failures();
    let unreadable = if refusals.is_empty() || unreadable.len() < 2 {
        unreadable
    } else {
        vec![Failure::Client(together(&unreadable))]
    };
    unreadable
        .into_iter()
        .chain(refusals)
        .for_each(|failure| call.defer(failure));
    match applied.as_slice() {
        [] => Ok(()),
        [only] => call.report(only, ""),
        several => call.print_list(several),
    }
}

fn nameless(object: &Object, source: &Source) -> Failure {
    Failure::Client(match object.meta()["generateName"].str() {
        "" => format!(
            "error when retrieving current configuration of:\n{}\nfrom server for: {:?}: resource name may not be empty",
            identity(object),
            source.name
        ),
        prefix => format!("from {prefix}: cannot use generate name with apply"),
    })
}

fn identity(object: &Object) -> String {
    let (kind, version) = (
        object.kind,
        format!("{}/{}", object.kind.group(), object.kind.version()),
    );
    format!(
        "Resource: \"{version}, Resource={}\", GroupVersionKind: \"{version}, Kind={kind}\"\nName: {:?}, Namespace: {:?}",
        kind.plural(),
        object.name(),
        object.namespace()
    )
}

/// The object with a record of itself, from which the next apply learns what has been removed.
pub fn with_record(object: &Object) -> Object {
    let mut recorded = object.clone();
    recorded["metadata"].default_to("annotations", Value::empty_map());
    recorded.at_mut("metadata.annotations").remove(LAST_APPLIED);
    let record = recorded.to_json() + "\n";
    recorded.annotate(LAST_APPLIED, record);
    recorded
}

/// A custom kind has no merge keys, so its lists are replaced whole.
pub fn merge_shape(object: &Object) -> Shape {
    if object.kind.is_custom() {
        Shape::Any
    } else {
        Shape::of(object)
    }
}

pub fn as_patch(object: &Object, body: Value) -> Patch {
    if object.kind.is_custom() {
        Patch::Merge(body)
    } else {
        Patch::Strategic(body)
    }
}

/// Sets what is wanted, and removes what the last apply set and this one does not.
pub fn patch_towards(wanted: &Object, live: &Object) -> Value {
    let last = live
        .annotation(LAST_APPLIED)
        .and_then(|record| Value::from_json(record).ok())
        .unwrap_or_default();
    three_way(&last, wanted, live, merge_shape(live))
}

fn warn_if_terminating(call: &Call<'_>, object: &Object) {
    if object.is_terminating() {
        call.warn(&format!(
            "Detected changes to resource {} which is currently being deleted.",
            object.name()
        ));
    }
}

async fn on_the_server(call: &Call<'_>, object: &Object, source: &Source) -> Applied {
    call.pace().await;
    let reply = call.request_for(object, |client| {
        client.apply(object, call.flags.is_on("force-conflicts"))
    });
    let applied = reply.map_err(|error| match source.explain(call, error) {
        error if error.reason == Reason::Conflict => Failure::Client(error.message),
        error => Failure::Server(error),
    })?;
    if call.dry_run == DryRun::Server && &*call.manager() == "kubectl" {
        warn_if_record_is_held(call, &applied);
    }
    warn_if_terminating(call, &applied);
    Ok((applied, "serverside-applied"))
}

/// kubectl hands the record of the last apply to a manager of its own. After a dry run the stored one is still the old
/// one, so that conflicts.
fn warn_if_record_is_held(call: &Call<'_>, applied: &Object) {
    let Some(record) = applied.annotation(LAST_APPLIED) else {
        return;
    };
    let mut claim = Object::new(&applied.key());
    claim.annotate(LAST_APPLIED, record);
    let reply = call.request(|client| {
        client.manager = Some("kubectl-last-applied".into());
        client.apply(&claim, false)
    });
    if let Err(error) = reply
        && error.reason == Reason::Conflict
    {
        call.warn(&format!(
            "failed to migrate {LAST_APPLIED} for Server-Side Apply. This is non-fatal and will be retried next time you \
             apply. Error: {}", error.message
        ));
    }
}

async fn on_the_client(call: &Call<'_>, object: &Object, source: &Source) -> Applied {
    let wanted = with_record(object);
    let create = async || {
        call.create(&wanted)
            .await
            .map_err(|error| source.blame(call, "creating", error))
    };
    let Ok(live) = call.request_for(object, |client| client.get(&object.key())) else {
        return Ok((create().await?, "created"));
    };
    if live.annotation(LAST_APPLIED).is_none() {
        call.warn(&format!(
            "resource {}/{} is missing the {LAST_APPLIED} annotation which is required by kubectl apply. kubectl apply \
             should only be used on resources created declaratively by either kubectl create --save-config or kubectl \
             apply. The missing annotation will be patched automatically.",
            live.kind.plural(),
            live.name()
        ));
    }
    let patch = patch_towards(&wanted, &live);
    warn_if_terminating(call, &live);
    if call.dry_run == DryRun::Client {
        return Ok((live, "configured"));
    } else if patch.is_empty() {
        return Ok((live, "unchanged"));
    }
    match call
        .patch(&live, &as_patch(&live, patch.clone()), Subresource::None)
        .await
    {
        Ok(patched) => Ok((patched, "configured")),
        Err(error)
            if call.flags.is_on("force")
                && matches!(error.reason, Reason::Invalid | Reason::Conflict) =>
        {
            call.request(|client| {
                client
                    .delete(&live.key(), &delete::options(call)?)
                    .map_err(Failure::from)
            })?;
            delete::await_removal(call, &live, call.deadline()).await?;
            Ok((create().await?, "configured"))
        }
        Err(error) => {
            let mut error = source.blame(call, "patching", error);
            let (patch, identity) = (patch.to_json(), identity(object));
            error.message = format!(
                "error when applying patch:\n{patch}\nto:\n{identity}\nfor: {:?}: {error}",
                source.name
            );
            Err(error.into())
        }
    }
}
