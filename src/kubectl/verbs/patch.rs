//! `kubectl patch`.

use crate::apiserver::{ApiError, Patch, Reason};
use crate::base::{Value, yaml};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::manifest::read_file;
use crate::kubectl::manifest::syntax::{json_fault, yaml_fault};
use crate::trace::{Gap, Subresource};

async fn body(call: &Call<'_>) -> Fallible<Value> {
    let text = match (call.flags.text("patch"), call.flags.text("patch-file")) {
        ("", "") => {
            fail!("must specify --patch or --patch-file containing the contents of the patch")
        }
        (text, "") => text.into(),
        ("", file) => read_file(call, file).await?,
        _ => fail!("cannot specify --patch and --patch-file together"),
    };
    if text.trim_start().starts_with('{') {
        // What starts like JSON is sent as it is, and it is the server that refuses it.
        let Some((_, why)) = json_fault(&text) else {
            return Ok(Value::from_json(&text).unwrap_or_default());
        };
        let stage = if matches!(call.flags.get("type"), None | Some("strategic")) {
            ""
        } else {
            "error decoding patch: "
        };
        return Err(ApiError::new(Reason::BadRequest, format!("{stage}{why}")).into());
    }
    let stream = yaml::read(&text);
    if let Some(error) = &stream.error {
        fail!("unable to parse {text:?}: {}", yaml_fault(&text, error));
    }
    Ok(stream
        .documents
        .into_iter()
        .next()
        .map(|document| document.value)
        .unwrap_or_default())
}

pub async fn patch(call: &Call<'_>) -> Fallible {
    let patch = match call
        .flags
        .get("type")
        .unwrap_or("strategic")
        .to_ascii_lowercase()
        .as_str()
    {
        "strategic" => Patch::Strategic(body(call).await?),
        "merge" => Patch::Merge(body(call).await?),
        "json" => Patch::Json(body(call).await?),
        other => fail!("--type must be one of [json merge strategic], not {other:?}"),
    };
    let subresource = match call.flags.text("subresource") {
        "" => Subresource::None,
        "status" => Subresource::Status,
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
        if let Some(patched) = call.go_on(
            call.patch(&object, &patch, subresource)
                .await
                .map_err(Failure::from),
        ) {
            call.report(
                &patched,
                if patched == object {
                    "patched (no change)"
                } else {
                    "patched"
                },
            )?;
        }
    }
    Ok(())
}
