//! The rules of `kubectl rollout status`, so that any state of a run can be judged afterwards.

use serde_json::Value;

use crate::object::Object;

/// Whether the command would succeed at once. `None` for a kind that has no rollout.
pub fn is_done(object: &Object) -> Option<bool> {
    let (spec, status) = (&object["spec"], &object["status"]);
    let count = |field: &str| number(&status[field]);
    let strategy = &spec["updateStrategy"];
    let is_rolled_out = match object.kind() {
        "Deployment" => {
            object.condition("Progressing")["reason"] != "ProgressDeadlineExceeded"
                && count("updatedReplicas") >= number(&spec["replicas"])
                && count("updatedReplicas") >= count("replicas")
                && count("availableReplicas") >= count("updatedReplicas")
        }
        "DaemonSet" => {
            strategy["type"] == "RollingUpdate"
                && count("updatedNumberScheduled") >= count("desiredNumberScheduled")
                && count("numberAvailable") >= count("desiredNumberScheduled")
        }
        "StatefulSet" => {
            let replicas = number(&spec["replicas"]);
            let is_updated = match strategy["rollingUpdate"]["partition"].as_i64() {
                Some(partition) => count("updatedReplicas") >= replicas - partition,
                None => status["updateRevision"] == status["currentRevision"],
            };
            strategy["type"] == "RollingUpdate" && count("readyReplicas") >= replicas && is_updated
        }
        _ => return None,
    };
    Some(is_rolled_out && count("observedGeneration") >= number(&object["metadata"]["generation"]))
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_default()
}
