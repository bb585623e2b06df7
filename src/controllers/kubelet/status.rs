//! What a kubelet reports of its Pods and its node.

use super::sandbox::Stage;
use crate::apiserver::ApiResult;
use crate::base::{Text, Time, Value, list, map};
use crate::controllers::Behaviour;
use crate::object::{Object, Pod, condition};
use crate::runtime::Context;

/// A kubelet that is back answers the conditions that the node controller set to Unknown.
pub fn report_return(cx: &mut Context<'_>, node: &Object) -> ApiResult<()> {
    let mut status = node.status().clone();
    for unknown in node.status()["conditions"]
        .items()
        .iter()
        .filter(|it| it["status"].str() == "Unknown")
    {
        let (state, reason) = match unknown["type"].str() {
            "Ready" => ("True", "KubeletReady"),
            "MemoryPressure" => ("False", "KubeletHasSufficientMemory"),
            "DiskPressure" => ("False", "KubeletHasNoDiskPressure"),
            "PIDPressure" => ("False", "KubeletHasSufficientPID"),
            _ => continue,
        };
        let answer = condition::new(unknown["type"].str(), state, reason, "", cx.now);
        condition::set(&mut status, answer.with("lastHeartbeatTime", cx.now));
    }
    cx.update_status(node, status).map(drop)
}

pub fn status_at(stage: Stage, pod: &Pod, address: Option<&Text>, now: Time) -> Value {
    let waiting = |reason: &str| map! { "waiting" => map! { "reason" => reason } };
    let ended = |code: i64, reason: &str| {
        map! { "terminated" => map! { "exitCode" => code, "reason" => reason, "startedAt" => now, "finishedAt" => now } }
    };
    let (phase, state) = match stage {
        Stage::Creating => ("Pending", waiting("ContainerCreating")),
        Stage::Behaves(Behaviour::PullFails) => ("Pending", waiting("ImagePullBackOff")),
        Stage::Behaves(Behaviour::Crashes) => ("Running", waiting("CrashLoopBackOff")),
        Stage::Behaves(Behaviour::Succeeds) => ("Succeeded", ended(0, "Completed")),
        Stage::Stopped if pod.spec()["restartPolicy"].str() == "Always" => {
            ("Succeeded", ended(0, "Completed"))
        }
        Stage::Behaves(Behaviour::Fails) | Stage::Stopped => ("Failed", ended(1, "Error")),
        Stage::Behaves(_) => ("Running", map! { "running" => map! { "startedAt" => now } }),
    };
    let ready = stage == Stage::Behaves(Behaviour::Runs);
    let container = |container: &Value| {
        map! {
            "name" => &container["name"], "image" => &container["image"], "imageID" => "",
            "ready" => ready, "restartCount" => 0, "state" => &state,
        }
    };
    let conditions = ["Ready", "ContainersReady"]
        .map(|kind| condition::new(kind, condition::spelled(ready), "", "", now));
    map! {
        "phase" => phase,
        "startTime" => Time::of(&pod.status()["startTime"]).unwrap_or(now),
        "conditions" => conditions.to_vec(),
        "containerStatuses" => pod.containers().iter().map(container).collect::<Value>(),
        "podIP" => address,
        "podIPs" => address.map(|address| list![map! { "ip" => address }]),
    }
}
