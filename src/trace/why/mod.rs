//! The reasons for decisions, with their numbers. They are typed so that a missing translation fails to compile.

mod families;
mod kubelet;

use serde::{Deserialize, Serialize};

pub use families::{BatchWhy, DaemonWhy, ElectionWhy, NodeWhy, OperatorWhy, PolicyWhy};
pub use kubelet::{Hook, KubeletWhy, Probe};

use crate::base::Text;
use crate::object::Key;

/// Why an owner reference leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    NotFound,
    /// The name is taken by an object with another UID.
    OtherUid,
    OtherNamespace,
}

/// What a StatefulSet waits for a Pod to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Awaited {
    Ready,
    Available,
    Gone,
}

/// The subject is the object being reconciled, which the trace entry names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    // Any controller with a selector.
    Adopt {
        orphan: Key,
    },
    Release {
        dependent: Key,
    },

    // Deployment.
    NoReplicaSetForTemplate {
        replicas: i64,
    },
    TemplateSeenBefore {
        set: Text,
        revision: i64,
    },
    HashCollision {
        name: Text,
    },
    FollowReplicas {
        have: i64,
        want: i64,
    },
    Proportional {
        total: i64,
        allowed: i64,
    },
    RoomToSurge {
        total: i64,
        allowed: i64,
        added: i64,
    },
    MayScaleDown {
        available: i64,
        required: i64,
    },
    DropUnavailable {
        set: Text,
        count: i64,
    },
    RolloutHeld {
        available: i64,
        required: i64,
        total: i64,
        allowed: i64,
    },
    RecreateStopsOld {
        replicas: i64,
    },
    RecreateWaits,
    Paused,
    DeadlineExceeded {
        seconds: i64,
    },
    HistoryLimit {
        kept: i64,
        limit: i64,
    },

    // ReplicaSet.
    PodCount {
        active: i64,
        desired: i64,
    },
    CacheBehind,

    // StatefulSet.
    NewRevision {
        revision: i64,
    },
    RevisionSeenBefore {
        name: Text,
        revision: i64,
    },
    OrdinalMissing {
        pod: Text,
        have: i64,
        want: i64,
    },
    OrdinalSurplus {
        pod: Text,
        have: i64,
        want: i64,
    },
    Outdated {
        pod: Text,
        updated: i64,
        want: i64,
    },
    PodEnded {
        pod: Text,
    },
    WaitsFor {
        pod: Text,
        state: Awaited,
    },
    PartitionHolds {
        partition: i64,
    },
    OnDeleteHolds {
        outdated: i64,
    },
    ClaimRetention {
        claim: Text,
    },

    // Garbage collector.
    OwnerAbsent {
        owner: Key,
        absence: Absence,
    },
    OwnerWaiting {
        owner: Key,
    },
    StillOwned {
        owners: i64,
    },
    OwnerUnresolvable {
        owner: Text,
    },
    Blocked {
        by: Key,
        count: i64,
    },
    Unblocked,
    Orphaning {
        dependents: i64,
    },
    PossibleCycle,

    // Scheduler.
    NodeChosen {
        node: Text,
        fitting: i64,
        nodes: i64,
    },
    NoNodeFits {
        nodes: i64,
        reasons: Text,
    },
    VolumesFirst {
        node: Text,
    },
    Preempts {
        node: Text,
        victims: i64,
        priority: i64,
        highest: i64,
    },

    // Volumes.
    WaitsForConsumer,
    NoVolumeFits,
    AskProvisioner {
        provisioner: Text,
    },
    Provision {
        size: Text,
    },
    VolumeMatches {
        volume: Text,
    },
    ClaimGone {
        policy: Text,
    },
    ClaimInUse {
        pod: Text,
    },
    EphemeralVolume {
        volume: Text,
    },
    VolumeInUse,
    NoLongerInUse,
    AttachedElsewhere {
        node: Text,
        pod: Text,
    },

    // Services and namespaces.
    Endpoints {
        ready: i64,
        total: i64,
    },
    NamespaceNeeds {
        object: Key,
    },
    NamespaceContent {
        remaining: i64,
    },
    NamespaceWaits {
        remaining: i64,
    },
    NamespaceEmpty,
    Undiscovered {
        groups: Text,
    },
    Mirrors {
        addresses: i64,
    },

    // The other controllers, by family.
    Daemon(DaemonWhy),
    Batch(BatchWhy),
    Node(NodeWhy),
    Policy(PolicyWhy),
    Operator(OperatorWhy),
    Election(ElectionWhy),
    Kubelet(KubeletWhy),
}

impl Why {
    /// A decision to do nothing for now, which is news only if it lasts.
    pub fn is_hold(&self) -> bool {
        matches!(
            self,
            Self::RolloutHeld { .. }
                | Self::RecreateWaits
                | Self::Paused
                | Self::DeadlineExceeded { .. }
                | Self::WaitsFor { .. }
                | Self::PartitionHolds { .. }
                | Self::OnDeleteHolds { .. }
                | Self::OwnerUnresolvable { .. }
                | Self::Blocked { .. }
                | Self::NoNodeFits { .. }
                | Self::WaitsForConsumer
                | Self::NoVolumeFits
                | Self::ClaimInUse { .. }
                | Self::VolumeInUse
                | Self::AttachedElsewhere { .. }
                | Self::Undiscovered { .. }
                | Self::NamespaceWaits { .. }
                | Self::Daemon(DaemonWhy::Held { .. })
                | Self::Batch(
                    BatchWhy::BackingOff { .. }
                        | BatchWhy::AwaitsTermination { .. }
                        | BatchWhy::Suspended
                )
                | Self::Batch(BatchWhy::StillRunning { .. } | BatchWhy::Missed { .. })
                | Self::Node(NodeWhy::TooManyDown { .. } | NodeWhy::Tolerated { .. })
                | Self::Policy(
                    PolicyWhy::Stabilizing { .. } | PolicyWhy::NoMetrics | PolicyWhy::Rivals { .. }
                )
                | Self::Operator(
                    OperatorWhy::NotOurs { .. }
                        | OperatorWhy::ReferenceMissing { .. }
                        | OperatorWhy::SlowCleanUp { .. }
                )
                | Self::Election(
                    ElectionWhy::StandBy { .. }
                        | ElectionWhy::NotRenewed { .. }
                        | ElectionWhy::Deposed { .. }
                )
        )
    }
}
