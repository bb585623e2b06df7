//! The reasons of the controllers for DaemonSets, Jobs, nodes and policies, of operators, and of leader election.

use serde::{Deserialize, Serialize};

use crate::base::Text;
use crate::object::Key;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DaemonWhy {
    NodesLackPod {
        lacking: i64,
        eligible: i64,
    },
    NodeIneligible {
        node: Text,
    },
    Duplicate {
        node: Text,
    },
    Ended {
        node: Text,
    },
    Replace {
        outdated: i64,
        unavailable: i64,
        limit: i64,
    },
    Surge {
        outdated: i64,
        surging: i64,
        limit: i64,
    },
    Superseded {
        node: Text,
    },
    Held {
        outdated: i64,
        busy: i64,
        limit: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BatchWhy {
    // Job.
    Start {
        active: i64,
        wanted: i64,
        succeeded: i64,
    },
    Surplus {
        active: i64,
        wanted: i64,
    },
    BackingOff {
        failures: i64,
        seconds: i64,
    },
    AwaitsTermination {
        terminating: i64,
    },
    Suspended,
    Count {
        succeeded: i64,
        failed: i64,
    },
    Untracked,
    Succeeded {
        succeeded: i64,
    },
    TooManyFailures {
        failed: i64,
        limit: i64,
    },
    TooManyRestarts {
        restarts: i64,
        limit: i64,
    },
    Overdue {
        seconds: i64,
    },
    FailureRule,
    FailedIndexes {
        failed: i64,
    },
    Expired {
        seconds: i64,
    },
    // CronJob.
    Due {
        at: Text,
    },
    StillRunning {
        active: i64,
    },
    ReplaceRunning {
        active: i64,
    },
    Missed {
        seconds: i64,
    },

    OldJobs {
        kept: i64,
        limit: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeWhy {
    Silent { seconds: i64 },
    PodsUnready { pods: i64 },
    Taint { taint: Text },
    Untaint { taint: Text },
    TooManyDown { down: i64, nodes: i64 },
    NotTolerated { taint: Text },
    Tolerated { taint: Text, seconds: i64 },
    TolerationOver { taint: Text, seconds: i64 },
    NodeGone { node: Text },
    NobodyToStopIt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PolicyWhy {
    Budget {
        healthy: i64,
        required: i64,
        allowed: i64,
    },
    QuotaUsage {
        usage: Text,
    },
    OutOfBounds {
        current: i64,
        bound: i64,
    },
    Load {
        usage: Text,
        target: Text,
        current: i64,
        proposed: i64,
        desired: i64,
    },
    Stabilizing {
        current: i64,
        proposed: i64,
        seconds: i64,
    },
    NoMetrics,
    Rivals {
        autoscalers: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OperatorWhy {
    NeedsFinalizer,
    Missing { child: Key, is_owned: bool },
    Drifted { child: Key, fields: Text },
    NotOurs { child: Key },
    TakeOver { child: Key },
    ReferenceMissing { child: Key },
    CleanUp { child: Key },
    SlowCleanUp { child: Key, seconds: i64 },
    CleanUpEnds { parent: Key },
    Finalized,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ElectionWhy {
    Vacant,
    StandBy { holder: Text },
    NotRenewed { holder: Text, seconds: i64 },
    Expired { holder: Text, seconds: i64 },
    Deposed { holder: Text, seconds: i64 },
}
