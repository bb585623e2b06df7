//! What a kubelet reports of its node.

use crate::apiserver::ApiResult;
use crate::object::{Object, condition};
use crate::runtime::Context;

/// A kubelet that is back answers the conditions that the node controller set to Unknown.
pub fn report_return(cx: &mut Context<'_>, node: &Object) -> ApiResult<()> {
    let mut status = node.status().clone();
    for unknown in node
        .conditions()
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
