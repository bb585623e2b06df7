//! Who acts. The order is that of a diagram's lanes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    Kubectl,
    ApiServer,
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
    VolumeBinder,
    Provisioner,
    EphemeralVolume,
    ClaimProtection,
    VolumeProtection,
    Scheduler,
    Kubelet,
}

impl Actor {
    /// As a real cluster's audit log spells it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Kubectl => "kubectl",
            Self::ApiServer => "kube-apiserver",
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
