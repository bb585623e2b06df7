//! What one link of a chain says of its object. Typed, so that a missing translation fails to compile.

use crate::base::Text;
use crate::object::Key;
use crate::trace::{Actor, Probe};

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerName {
    pub name: Text,
    pub is_init: bool,
}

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
    Webhook {
        name: Text,
    },
    Enforces {
        level: Text,
    },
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
    NodesUnknown,
    Starting,
    BadImage {
        image: Text,
        reason: Text,
    },
    Crashes {
        container: ContainerName,
        exit: Option<i64>,
        reason: Text,
    },
    /// The limit is empty if it has none.
    OutOfMemory {
        container: ContainerName,
        limit: Text,
    },
    /// It has `seconds` to answer.
    KilledByProbe {
        container: ContainerName,
        probe: Probe,
        seconds: i64,
    },
    ExitsCleanly {
        container: ContainerName,
    },
    CannotStart {
        container: ContainerName,
        reason: Text,
    },
    NeedsConfiguration,
    LacksKey {
        key: Text,
    },
    Initializes {
        container: Text,
    },
    /// None where it has no probe that could be the reason.
    NotReady {
        container: ContainerName,
        probe: Option<Probe>,
    },
    WarmsUp {
        container: ContainerName,
        probe: Probe,
    },
    UndeclaredPort {
        port: Text,
        declared: Text,
    },
    KeptOpen {
        done: Text,
        running: Text,
    },
    ReadinessGate {
        gate: Text,
    },
    Restarting {
        pods: usize,
    },
    Rejected {
        reason: Text,
    },
    Failed {
        reason: Text,
    },
    Nominated {
        node: Text,
    },
    Preempts {
        victim: Text,
        priority: i64,
    },
    MountsClaim,
    AttachedElsewhere {
        claim: Key,
        node: Text,
    },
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
    ManagedTaint {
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
    Bypassed {
        pod: Text,
    },
    NoClass,
    NoVolume,
    NoProvisioner {
        name: Text,
    },
    VolumeLost,
    Released,

    // Services, and what else calls on Pods.
    NoEndpoints,
    SelectsNothing {
        selector: Text,
    },
    NearestLabels {
        labels: Text,
    },
    UnknownPortName {
        name: Text,
        declared: Text,
    },
    NoAddress,
    CannotScale {
        reason: Text,
    },
    ApiDown {
        reason: Text,
    },
    Undiscoverable,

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
