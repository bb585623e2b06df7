use super::{Pod, view};
use crate::base::{Value, list};
use crate::object::{Kind, Object, Quantity, Selector, share_of};

view! {
    /// What makes Pods from a template. A count that its kind does not have is 0.
    Workload: Object for DEPLOYMENT | REPLICA_SET | REPLICATION_CONTROLLER | STATEFUL_SET | DAEMON_SET | JOB {
        replicas: i64 = spec.replicas,
        min_ready_seconds: i64 = spec.minReadySeconds,
        revision_history_limit: i64 = spec.revisionHistoryLimit,
        template: &Value = spec.template,
        template_labels: &Value = spec.template.metadata.labels,
        selector_spec: &Value = spec.selector,
        /// How many Pods it has, where `replicas` is how many it wants.
        actual_replicas: i64 = status.replicas,
        ready: i64 = status.readyReplicas,
        available: i64 = status.availableReplicas,
        updated: i64 = status.updatedReplicas,
        unavailable: i64 = status.unavailableReplicas,
        collision_count: Option<i64> = status.collisionCount,
    }
}

view! {
    Deployment: Workload for DEPLOYMENT {
        is_paused: bool = spec.paused,
        strategy: &str = spec.strategy.type,
        /// A number or a percentage.
        surge_limit: &Value = spec.strategy.rollingUpdate.maxSurge,
        unavailable_limit: &Value = spec.strategy.rollingUpdate.maxUnavailable,
        progress_deadline_seconds: Option<i64> = spec.progressDeadlineSeconds,
    }
}

view! {
    /// A ReplicaSet or a ReplicationController.
    ReplicaSet: Workload for REPLICA_SET | REPLICATION_CONTROLLER {}
}

view! {
    StatefulSet: Workload for STATEFUL_SET {
        service_name: &str = spec.serviceName,
        first_ordinal: i64 = spec.ordinals.start,
        management_policy: &str = spec.podManagementPolicy,
        strategy: &str = spec.updateStrategy.type,
        partition: Option<i64> = spec.updateStrategy.rollingUpdate.partition,
        claim_templates: &[Value] = spec.volumeClaimTemplates,
        claims_when_scaled: &str = spec.persistentVolumeClaimRetentionPolicy.whenScaled,
        claims_when_deleted: &str = spec.persistentVolumeClaimRetentionPolicy.whenDeleted,
        current_revision: &str = status.currentRevision,
        update_revision: &str = status.updateRevision,
        /// How many Pods are at the current revision.
        current_replicas: i64 = status.currentReplicas,
    }
}

view! {
    ControllerRevision: Object for CONTROLLER_REVISION {
        number: i64 = revision,
        data: &Value = data,
    }
}

impl Workload {
    /// What a Deployment and its ReplicaSet have in common.
    pub fn template_without_hash(&self) -> Value {
        let mut template = self.template().clone();
        template
            .at_mut("metadata.labels")
            .remove(Deployment::TEMPLATE_HASH);
        template
    }

    /// Whether the two would make the same Pods, however they spell an amount.
    pub fn has_template_of(&self, other: &Self) -> bool {
        let (own, others) = (self.template_without_hash(), other.template_without_hash());
        own == others
            || own["metadata"] == others["metadata"]
                && in_one_notation(own) == in_one_notation(others)
    }

    pub fn selector(&self) -> Selector {
        match self.kind {
            Kind::REPLICATION_CONTROLLER => Selector::from_map(self.selector_spec()),
            _ => Selector::from_spec(self.selector_spec()),
        }
    }

    /// A Pod made from a template, with a name still to be generated.
    pub fn new_pod(&self, template: &Value) -> Pod {
        let mut pod = Pod::named(self, "");
        pod["spec"] = template["spec"].clone();
        let metadata = &mut pod["metadata"];
        for field in ["labels", "annotations", "finalizers"] {
            metadata.set(field, &template["metadata"][field]);
        }
        metadata.set("generateName", format!("{}-", self.name()));
        metadata.set("ownerReferences", list![self.as_controller()]);
        pod
    }
}

fn in_one_notation(mut template: Value) -> Value {
    let respell = |amounts: &mut Value| {
        let number = |(name, amount): &(_, Value)| {
            (
                Clone::clone(name),
                Quantity::of(amount).millis().to_string().into(),
            )
        };
        *amounts = amounts.entries().iter().map(number).collect();
    };
    for list in ["containers", "initContainers"] {
        template["spec"].edit_each(list, |container| {
            container["resources"].edit("requests", respell);
            container["resources"].edit("limits", respell);
        });
    }
    template
}

impl ControllerRevision {
    /// An empty one, in the namespace of `beside`.
    pub fn named(beside: &Object, name: &str) -> Self {
        Self(Object::new(
            &beside.sibling(Kind::CONTROLLER_REVISION, name),
        ))
    }

    pub fn template(&self) -> Value {
        self.data()
            .at("spec.template")
            .clone()
            .with("$patch", Value::Null)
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

    pub fn is_rolling(&self) -> bool {
        self.strategy() == "RollingUpdate"
    }

    /// Rounds up: 25% of 3 is 1.
    pub fn max_surge(&self) -> i64 {
        (share_of(self.surge_limit(), self.replicas()) + 99) / 100
    }

    /// Rounds down: 25% of 3 is 0. If that leaves no way to move, it is 1.
    pub fn max_unavailable(&self) -> i64 {
        let rounded = share_of(self.unavailable_limit(), self.replicas()) / 100;
        let stuck = self.is_rolling() && rounded == 0 && self.max_surge() == 0;
        (if stuck { 1 } else { rounded }).min(self.replicas())
    }

    pub fn progress_deadline(&self) -> Option<i64> {
        self.progress_deadline_seconds()
            .filter(|seconds| *seconds != i64::from(i32::MAX))
    }
}

impl ReplicaSet {
    /// The condition that tells of a refused Pod. A Deployment copies it.
    pub const FAILURE: &str = "ReplicaFailure";

    /// An empty one, in the namespace of `beside`.
    pub fn named(beside: &Object, name: &str) -> Self {
        Self(Workload(Object::new(
            &beside.sibling(Kind::REPLICA_SET, name),
        )))
    }

    pub fn number(&self, annotation: &str) -> Option<i64> {
        self.annotation(annotation)?
            .parse::<i32>()
            .ok()
            .map(i64::from)
    }

    pub fn revision(&self) -> i64 {
        self.number(Deployment::REVISION).unwrap_or_default()
    }
}

impl StatefulSet {
    pub const NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
    pub const INDEX_LABEL: &str = "apps.kubernetes.io/pod-index";
    pub const REVISION_LABEL: &str = "controller-revision-hash";

    pub fn ordinals(&self) -> std::ops::Range<i64> {
        let start = self.first_ordinal();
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
        self.management_policy() != "Parallel"
    }

    pub fn is_rolling(&self) -> bool {
        self.strategy() == "RollingUpdate"
    }

    pub fn deletes_claims_when_scaled(&self) -> bool {
        self.claims_when_scaled() == "Delete"
    }

    pub fn deletes_claims_when_deleted(&self) -> bool {
        self.claims_when_deleted() == "Delete"
    }
}
