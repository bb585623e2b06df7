//! What a kubelet answers when it is asked for a container's log.

use crate::apiserver::{ApiError, ApiResult, Reason};
use crate::base::Value;
use crate::controllers::{Images, declared_image};
use crate::object::Pod;

/// None if the image declares no logs.
pub fn of(
    images: &Images,
    pod: &Pod,
    container: &str,
    is_previous: bool,
) -> ApiResult<Option<String>> {
    let refuse = |message: String| Err(ApiError::new(Reason::BadRequest, message));
    let named = format!("container {container:?} in pod {:?}", pod.name());
    let status = pod
        .all_container_statuses()
        .find(|status| status["name"].str() == container)
        .unwrap_or(&Value::Null);
    let (state, last) = (&status["state"], status.at("lastState.terminated"));
    let ended = match state.at("waiting.reason").str() {
        _ if status.is_null() => return refuse(format!("{named} is not available")),
        _ if is_previous && last.is_null() => {
            return refuse(format!("previous terminated {named} not found"));
        }
        _ if is_previous || state["waiting"].exists() && last.exists() => last,
        "" => &state["terminated"],
        "ErrImagePull" => {
            return refuse(format!(
                "{named} is waiting to start: image can't be pulled"
            ));
        }
        "ImagePullBackOff" => {
            return refuse(format!(
                "{named} is waiting to start: trying and failing to pull image"
            ));
        }
        reason => return refuse(format!("{named} is waiting to start: {reason}")),
    };
    let Some(image) = declared_image(images, status["image"].str())
        .filter(|image| image.logs.is_some() || image.logs_at_exit.is_some())
    else {
        return Ok(None);
    };
    let has_ended_by_itself =
        image.runs_for.is_some() && ended["exitCode"].as_int() == Some(image.exit.code());
    let parts = [
        image.logs.as_ref(),
        image.logs_at_exit.as_ref().filter(|_| has_ended_by_itself),
    ];
    Ok(Some(
        parts
            .into_iter()
            .flatten()
            .flat_map(|text| text.lines())
            .flat_map(|line| [line, "\n"])
            .collect(),
    ))
}
