use super::{Pod, view};
use crate::base::{Value, list};
use crate::object::{Kind, Object, Selector, share_of};

view!(Deployment);
view!(
    /// A ReplicaSet or a ReplicationController.
    ReplicaSet
);
view!(StatefulSet);

/// What every owner of Pods has in common.
pub trait Workload {
    fn replicas(&self) -> i64;
    fn min_ready_seconds(&self) -> i64;
    fn template(&self) -> &Value;
    /// What a Deployment and its ReplicaSet have in common.
    fn template_without_hash(&self) -> Value;
    fn selector(&self) -> Selector;
    /// A number from the status, such as `readyReplicas`.
    fn count(&self, field: &str) -> i64;
    fn is_observed(&self) -> bool;
    /// A Pod made from a template, with a name still to be generated.
    fn new_pod(&self, template: &Value) -> Pod;
}

impl Workload for Object {
    fn replicas(&self) -> i64 {
        self.spec()["replicas"].int()
    }

    fn min_ready_seconds(&self) -> i64 {
        self.spec()["minReadySeconds"].int()
    }

    fn template(&self) -> &Value {
        &self.spec()["template"]
    }

    fn template_without_hash(&self) -> Value {
        let mut template = self.template().clone();
        template
            .at_mut("metadata.labels")
            .remove(Deployment::TEMPLATE_HASH);
        template
    }

    fn selector(&self) -> Selector {
        match self.kind {
            Kind::REPLICATION_CONTROLLER | Kind::SERVICE => {
                Selector::from_map(&self.spec()["selector"])
            }
            _ => Selector::from_spec(&self.spec()["selector"]),
        }
    }

    fn count(&self, field: &str) -> i64 {
        self.status()[field].int()
    }

    fn is_observed(&self) -> bool {
        self.count("observedGeneration") >= self.generation()
    }

    fn new_pod(&self, template: &Value) -> Pod {
        let mut pod = Object::new(&self.sibling(Kind::POD, "")).with("spec", &template["spec"]);
        let metadata = &mut pod["metadata"];
        for field in ["labels", "annotations", "finalizers"] {
            metadata.set(field, &template["metadata"][field]);
        }
        metadata.set("generateName", format!("{}-", self.name()));
        metadata.set("ownerReferences", list![self.as_controller()]);
        Pod(pod)
    }
}

impl Deployment {
    pub const REVISION: &str = "deployment.kubernetes.io/revision";
    pub const REVISION_HISTORY: &str = "deployment.kubernetes.io/revision-history";
    pub const DESIRED_REPLICAS: &str = "deployment.kubernetes.io/desired-replicas";
    pub const MAX_REPLICAS: &str = "deployment.kubernetes.io/max-replicas";
    pub const TEMPLATE_HASH: &str = "pod-template-hash";

    /// Annotations that are not copied between a Deployment and its ReplicaSets.
    pub const OWN_ANNOTATIONS: [&str; 6] = [
        crate::object::LAST_APPLIED,
        Self::REVISION,
        Self::REVISION_HISTORY,
        Self::DESIRED_REPLICAS,
        Self::MAX_REPLICAS,
        "deprecated.deployment.rollback.to",
    ];

    pub fn is_paused(&self) -> bool {
        self.spec()["paused"].is_true()
    }

    pub fn is_rolling(&self) -> bool {
        self.spec().at("strategy.type").str() == "RollingUpdate"
    }

    pub fn rolling_limit(&self, field: &str) -> &Value {
        &self.spec().at("strategy.rollingUpdate")[field]
    }

    /// Rounds up: 25% of 3 is 1.
    pub fn max_surge(&self) -> i64 {
        (share_of(self.rolling_limit("maxSurge"), self.replicas()) + 99) / 100
    }

    /// Rounds down: 25% of 3 is 0. If that leaves no way to move, it is 1.
    pub fn max_unavailable(&self) -> i64 {
        let rounded = share_of(self.rolling_limit("maxUnavailable"), self.replicas()) / 100;
        let stuck = self.is_rolling() && rounded == 0 && self.max_surge() == 0;
        (if stuck { 1 } else { rounded }).min(self.replicas())
    }

    pub fn progress_deadline(&self) -> Option<i64> {
        self.spec()["progressDeadlineSeconds"]
            .as_int()
            .filter(|seconds| *seconds != i64::from(i32::MAX))
    }
}

impl ReplicaSet {
    /// The condition that tells of a refused Pod. A Deployment copies it.
    pub const FAILURE: &str = "ReplicaFailure";

    pub fn number(&self, annotation: &str) -> Option<i64> {
        self.annotation(annotation)?
            .parse::<i32>()
            .ok()
            .map(i64::from)
    }

    pub fn revision(&self) -> i64 {
        self.number(Deployment::REVISION).unwrap_or_default()
    }

    pub fn available(&self) -> i64 {
        self.count("availableReplicas")
    }
}

impl StatefulSet {
    pub const REVISION_LABEL: &str = "controller-revision-hash";

    pub fn ordinals(&self) -> std::ops::Range<i64> {
        let start = self.spec().at("ordinals.start").int();
        start..start + self.replicas()
    }

    pub fn pod_name(&self, ordinal: i64) -> String {
        format!("{}-{ordinal}", self.name())
    }

    /// The ordinal in a Pod's name, if the name is one of this set's.
    pub fn ordinal_of(&self, pod: &Object) -> Option<i64> {
        self.ordinal_in(pod.name())
    }

    pub fn ordinal_in(&self, name: &str) -> Option<i64> {
        let digits = name.strip_prefix(self.name())?.strip_prefix('-')?;
        digits.parse::<u32>().ok().map(i64::from)
    }

    pub fn is_ordered(&self) -> bool {
        self.spec()["podManagementPolicy"].str() != "Parallel"
    }

    pub fn is_rolling(&self) -> bool {
        self.spec().at("updateStrategy.type").str() == "RollingUpdate"
    }

    pub fn partition(&self) -> Option<i64> {
        self.spec()
            .at("updateStrategy.rollingUpdate.partition")
            .as_int()
    }

    pub fn claim_templates(&self) -> &[Value] {
        self.spec()["volumeClaimTemplates"].items()
    }

    /// `when` is `whenScaled` or `whenDeleted`.
    pub fn deletes_claims(&self, when: &str) -> bool {
        self.spec()["persistentVolumeClaimRetentionPolicy"][when].str() == "Delete"
    }
}
