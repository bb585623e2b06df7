//! What one link of a chain says of its object. Typed, so that a missing translation fails to compile.

use crate::base::Text;
use crate::object::Key;
use crate::trace::Actor;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    // Deletion.
    Finalizer {
        name: Text,
    },
    CleansUp {
        name: Text,
        actor: Actor,
    },
    Dependents {
        count: usize,
    },
    DependentsUnknown,
    OwnersGone,
    Cycle,
    Content {
        count: usize,
    },
    Instances {
        count: usize,
    },
    InUse {
        pods: usize,
    },
    UsersUnknown,
    Uses {
        claim: Key,
    },
    Bound {
        claim: Key,
    },
    Grace {
        seconds: i64,
    },
    Unconfirmed {
        deadline: Text,
    },

    // Workloads.
    Short {
        ready: i64,
        wanted: i64,
    },
    Rollout {
        updated: i64,
        wanted: i64,
        is_overdue: bool,
    },
    Recreates,
    Paused,
    MinReady {
        seconds: i64,
    },
    PodsUnknown,
    Ordinal {
        pod: Text,
    },
    NameTaken,
    Partition {
        partition: i64,
        outdated: i64,
    },
    OnDelete {
        outdated: i64,
    },
    Suspended,
    NoParallelism,
    Works {
        succeeded: i64,
        active: i64,
    },
    BacksOff {
        failed: i64,
        limit: i64,
    },
    GaveUp {
        reason: Text,
    },
    ManagedElsewhere {
        manager: Text,
    },
    Forbidden,

    // Creation.
    Lacks {
        missing: i64,
    },
    Refused {
        missing: i64,
    },
    Retries {
        missing: i64,
    },
    QuotaFull {
        usage: Text,
    },
    QuotaWantsAmounts,
    QuotaUnknown,
    Missing,

    // Pods.
    Gated {
        gates: Text,
    },
    OtherScheduler {
        name: Text,
    },
    NeedsClaim,
    NoNode {
        reasons: Text,
    },
    Starting,
    BadImage {
        image: Text,
        reason: Text,
    },
    Crashes {
        container: Text,
        exit: Option<i64>,
        reason: Text,
    },
    CannotStart {
        container: Text,
        reason: Text,
    },
    NotReady,
    ReadinessGate,
    OnNode {
        node: Text,
    },

    // Nodes.
    Lost,
    Silent,
    NodeGone,
    Cordoned,
    Tainted {
        taint: Text,
    },
    Draining {
        pods: usize,
    },
    Protected,
    Budget {
        healthy: i64,
        required: i64,
    },

    // Storage.
    NoConsumer,
    NoVolume,
    NoProvisioner {
        name: Text,
    },
    VolumeLost,
    Released,

    // Anything.
    Condition {
        kind: Text,
        reason: Text,
    },
    NotOurs,
    /// A message from the cluster, in its own words.
    Reported {
        message: Text,
    },
    Awaits {
        actor: Actor,
    },
    Stopped {
        actor: Actor,
    },
    Undated {
        actor: Actor,
    },
    /// Stands for the middle of a long chain.
    Skipped {
        count: usize,
    },
}
