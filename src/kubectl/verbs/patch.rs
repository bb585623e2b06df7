//! `kubectl patch` and `kubectl scale`.

use crate::apiserver::{ApiError, Patch, Reason};
use crate::base::{Value, map, yaml};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail, together};
use crate::kubectl::manifest::read_file;
use crate::kubectl::manifest::syntax::{json_fault, yaml_fault};
use crate::object::{Object, Workload};
use crate::trace::{Gap, Part};

async fn body(call: &Call<'_>) -> Fallible<Value> {
    let text = match (call.flags.text("patch"), call.flags.text("patch-file")) {
        ("", "") => fail!("must specify --patch or --patch-file containing the contents of the patch"),
        (text, "") => text.into(),
        ("", file) => read_file(call, file).await?,
        _ => fail!("cannot specify --patch and --patch-file together"),
    };
    let stream = yaml::read(&text);
    if text.trim_start().starts_with('{') {
        // What starts like JSON is sent as it is, and it is the server that refuses it.
        let Some((_, why)) = json_fault(&text) else { return Ok(Value::from_json(&text).unwrap_or_default()) };
        let stage = if call.flags.text("type") == "strategic" || call.flags.get("type").is_none() {
            ""
        } else {
            "error decoding patch: "
        };
        return Err(ApiError::new(Reason::BadRequest, format!("{stage}{why}")).into());
    } else if let Some(error) = &stream.error {
        fail!("unable to parse {text:?}: {}", yaml_fault(&text, error));
    }
    Ok(stream.documents.into_iter().next().map(|document| document.value).unwrap_or_default())
}

pub async fn patch(call: &Call<'_>) -> Fallible {
    let patch = match call.flags.get("type").unwrap_or("strategic").to_ascii_lowercase().as_str() {
        "strategic" => Patch::Strategic(body(call).await?),
        "merge" => Patch::Merge(body(call).await?),
        "json" => Patch::Json(body(call).await?),
        other => fail!("--type must be one of [json merge strategic], not {other:?}"),
    };
    let part = match call.flags.text("subresource") {
        "" => Part::Whole,
        "status" => Part::Status,
        other => return Err(Gap::Flag(format!("--subresource={other}").into()).into()),
    };
    for object in call.objects(call.arguments()).await? {
        if object.kind.is_custom() && matches!(patch, Patch::Strategic(_)) {
            fail!(
                "application/strategic-merge-patch+json is not supported by {}, Kind={}: the body of the request was \
                 in an unknown format - accepted media types include: application/json-patch+json, \
                 application/merge-patch+json, application/apply-patch+yaml",
                object.kind.api_version(),
                object.kind
            );
        }
        if let Some(patched) = call.go_on(call.patch(&object, &patch, part).await.map_err(Failure::from)) {
            call.report(&patched, if patched == object { "patched (no change)" } else { "patched" })?;
        }
    }
    Ok(())
}

pub async fn scale(call: &Call<'_>) -> Fallible {
    call.flags.required("replicas")?;
    let Some(replicas) = call.flags.number("replicas").filter(|replicas| *replicas >= 0) else {
        fail!("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
    };
    let objects = call.objects(call.arguments()).await?;
    if objects.is_empty() {
        let message = format!("no objects passed to scale {}", together(&call.take_failures()));
        fail!("{}", message.trim_end());
    }
    for object in objects {
        check_scalable(call, &object)?;
        let patch = Patch::Merge(map! { "spec" => map! { "replicas" => replicas } });
        let scaled = call.patch(&object, &patch, Part::Scale).await?;
        if let Some(deadline) = call.deadline() {
            let key = object.key();
            let has_settled = |stored: &Object| stored.count("replicas") == replicas;
            if !call.watch(Some(deadline), &mut |store| store.get(&key).is_none_or(has_settled)).await {
                fail!("timed out waiting for {:?} to be synced", object.name());
            }
        }
        call.report(&scaled, "scaled")?;
    }
    Ok(())
}

fn check_scalable(call: &Call<'_>, object: &Object) -> Fallible {
    if object.kind.is_custom() {
        return Err(ApiError::not_found(&object.key()).into());
    } else if !object.kind.is_scalable() {
        return Err(ApiError::no_such_resource().into());
    }
    match (call.flags.number("current-replicas"), call.flags.get("resource-version")) {
        (Some(expected @ 0..), _) if expected != object.replicas() => {
            fail!("Expected replicas to be {expected}, was {}", object.replicas())
        }
        (_, Some(expected)) if expected != object.resource_version() => {
            fail!("Expected resource version to be {expected}, was {}", object.resource_version())
        }
        _ => Ok(()),
    }
}
