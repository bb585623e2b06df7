//! Who acts. The order is that of a diagram's lanes.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

pub const MANAGERS: [&str; 5] = [
    "controller-manager-1",
    "controller-manager-2",
    "controller-manager-3",
    "controller-manager-4",
    "controller-manager-5",
];

thread_local! {
    // Each name is kept once and for good, so that an actor stays `Copy`.
    static OPERATOR_NAMES: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

type KeptName = &'static str;

fn kept<'de, D: serde::Deserializer<'de>>(from: D) -> Result<KeptName, D::Error> {
    String::deserialize(from).map(|name| Actor::operator(&name).id())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Actor {
    Kubectl,
    ApiServer,
    /// One of several controller managers, counted from 0, as it stands for election.
    Manager(u8),
    /// One that a scenario declares.
    Operator(#[serde(deserialize_with = "kept")] KeptName),
    Autoscaler,
    Deployment,
    ReplicaSet,
    ReplicationController,
    StatefulSet,
    DaemonSet,
    CronJob,
    Job,
    JobTtl,
    NodeLifecycle,
    TaintEviction,
    PodCollector,
    Disruption,
    Quota,
    Collector,
    Namespace,
    ServiceAccount,
    RootCertificate,
    EndpointSlice,
    Endpoints,
    Mirroring,
    VolumeBinder,
    AttachDetach,
    Provisioner,
    EphemeralVolume,
    ClaimProtection,
    VolumeProtection,
    Scheduler,
    Kubelet,
}

impl Actor {
    pub fn operator(name: &str) -> Self {
        OPERATOR_NAMES.with_borrow_mut(|names| {
            let kept = names
                .iter()
                .position(|known| *known == name)
                .unwrap_or_else(|| {
                    names.push(String::from(name).leak());
                    names.len() - 1
                });
            Self::Operator(names[kept])
        })
    }

    /// As a real cluster's audit log spells it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Kubectl => "kubectl",
            Self::ApiServer => "kube-apiserver",
            Self::Manager(position) => MANAGERS[usize::from(position)],
            Self::Operator(name) => name,
            Self::Deployment => "deployment-controller",
            Self::ReplicaSet => "replicaset-controller",
            Self::ReplicationController => "replication-controller",
            Self::StatefulSet => "statefulset-controller",
            Self::Autoscaler => "horizontal-pod-autoscaler",
            Self::DaemonSet => "daemon-set-controller",
            Self::CronJob => "cronjob-controller",
            Self::Job => "job-controller",
            Self::JobTtl => "ttl-after-finished-controller",
            Self::PodCollector => "pod-garbage-collector",
            Self::Disruption => "disruption-controller",
            Self::Quota => "resourcequota-controller",
            // The two share a service account.
            Self::NodeLifecycle | Self::TaintEviction => "node-controller",
            Self::Collector => "garbage-collector",
            Self::Namespace => "namespace-controller",
            Self::ServiceAccount => "service-account-controller",
            Self::RootCertificate => "root-ca-cert-publisher",
            Self::EndpointSlice => "endpointslice-controller",
            Self::Endpoints => "endpoint-controller",
            Self::Mirroring => "endpointslicemirroring-controller",
            Self::AttachDetach => "attachdetach-controller",
            Self::VolumeBinder => "persistent-volume-binder",
            Self::Provisioner => "provisioner",
            Self::EphemeralVolume => "ephemeral-volume-controller",
            Self::ClaimProtection => "pvc-protection-controller",
            Self::VolumeProtection => "pv-protection-controller",
            Self::Scheduler => "scheduler",
            Self::Kubelet => "kubelet",
        }
    }

    /// As its Events spell it.
    pub fn event_source(self) -> &'static str {
        match self {
            Self::Collector => "garbage-collector-controller",
            Self::VolumeBinder => "persistentvolume-controller",
            Self::DaemonSet => "daemonset-controller",
            Self::TaintEviction => "taint-eviction-controller",
            Self::Scheduler => "default-scheduler",
            other => other.id(),
        }
    }
}
