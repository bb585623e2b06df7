use super::{Workload, view};
use crate::base::Value;
use crate::object::{Kind, Object, share_of};

view! {
    DaemonSet: Workload for DAEMON_SET {
        strategy: &str = spec.updateStrategy.type,
        max_surge: &Value = spec.updateStrategy.rollingUpdate.maxSurge,
        max_unavailable: &Value = spec.updateStrategy.rollingUpdate.maxUnavailable,
        wanted_nodes: i64 = status.desiredNumberScheduled,
        ready_nodes: i64 = status.numberReady,
        available_nodes: i64 = status.numberAvailable,
        updated_nodes: i64 = status.updatedNumberScheduled,
    }
}

impl DaemonSet {
    pub const HASH_LABEL: &str = "controller-revision-hash";
    pub const GENERATION_LABEL: &str = "pod-template-generation";
    pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

    pub fn is_rolling(&self) -> bool {
        self.strategy() == "RollingUpdate"
    }

    /// `max_surge` or `max_unavailable`, as a number of nodes. Both round up.
    pub fn rolling_limit(&self, limit: &Value, nodes: i64) -> i64 {
        if self.is_rolling() {
            (share_of(limit, nodes) + 99) / 100
        } else {
            0
        }
    }
}
