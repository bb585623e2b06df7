use super::view;
use crate::object::share_of;

view!(DaemonSet);

impl DaemonSet {
    pub const HASH_LABEL: &str = "controller-revision-hash";
    pub const GENERATION_LABEL: &str = "pod-template-generation";
    pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

    pub fn is_rolling(&self) -> bool {
        self.spec().at("updateStrategy.type").str() == "RollingUpdate"
    }

    /// `maxSurge` or `maxUnavailable`, as a number of nodes. Both round up.
    pub fn rolling_limit(&self, field: &str, nodes: i64) -> i64 {
        let limit = &self.spec().at("updateStrategy.rollingUpdate")[field];
        if self.is_rolling() {
            (share_of(limit, nodes) + 99) / 100
        } else {
            0
        }
    }
}
