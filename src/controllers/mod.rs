//! The controllers, one module each. They decide from a cache and act through the API server.

mod api_loops;
mod autoscaler;
mod collector;
mod cronjob;
mod daemonset;
mod deployment;
mod disruption;
pub mod election;
mod image;
mod job;
mod job_ttl;
mod kubelet;
mod machines;
mod namespace;
mod namespace_defaults;
mod nodes;
pub mod operator;
mod ownership;
mod pod_index;
mod quota;
mod replicaset;
mod revisions;
mod scheduler;
mod services;
mod statefulset;
mod volumes;

use std::cell::RefCell;
use std::rc::Rc;

pub use api_loops::kubernetes_service;
pub use image::{Behaviour, Exit, Image, NEVER};
pub use machines::{Images, KubeletMode, Machines, declared_image};

use crate::object::Kind;
use crate::runtime::Controller;

pub type Controllers = Vec<Box<dyn Controller>>;

/// What runs in kube-controller-manager.
pub fn controller_manager(machines: &Rc<RefCell<Machines>>) -> Controllers {
    vec![
        Box::new(deployment::DeploymentController),
        Box::new(replicaset::ReplicaSetController::new(Kind::REPLICA_SET)),
        Box::new(replicaset::ReplicaSetController::new(
            Kind::REPLICATION_CONTROLLER,
        )),
        Box::new(statefulset::StatefulSetController::default()),
        Box::new(job::JobController::default()),
        Box::new(daemonset::DaemonSetController::default()),
        // After the workloads: it confirms what it has heard with a request, so they act on the same news first.
        Box::new(collector::Collector::default()),
        Box::new(namespace::NamespaceController),
        Box::new(namespace_defaults::NamespaceDefault::ServiceAccount),
        Box::new(namespace_defaults::NamespaceDefault::RootCertificate),
        Box::new(services::SliceController::default()),
        Box::new(services::EndpointsController::default()),
        Box::new(services::MirroringController),
        Box::new(volumes::Binder),
        Box::new(volumes::AttachDetach::new(machines)),
        Box::new(volumes::EphemeralClaims),
        Box::new(volumes::ClaimProtection),
        Box::new(volumes::VolumeProtection),
        Box::new(job_ttl::JobTtl),
        Box::new(cronjob::CronJobController),
        Box::new(nodes::NodeLifecycle::new(machines)),
        Box::new(nodes::TaintEviction::default()),
        Box::new(nodes::PodCollector::default()),
        Box::new(disruption::DisruptionController),
        Box::new(quota::QuotaController),
        Box::new(autoscaler::AutoscalerController::new(machines)),
    ]
}

/// What no step can stop. The two share a cache only to save memory.
pub fn scheduler_and_api_server() -> Controllers {
    vec![
        Box::new(scheduler::Scheduler::default()),
        Box::new(api_loops::ApiServerLoops),
    ]
}

/// What runs on the nodes: their kubelets, and the storage driver's provisioner.
pub fn node_agents(machines: &Rc<RefCell<Machines>>) -> Controllers {
    vec![
        Box::new(kubelet::Kubelet::new(machines)),
        Box::new(volumes::Provisioner::default()),
    ]
}

/// A status leaves out most counts that are zero.
fn positive(count: i64) -> Option<i64> {
    (count > 0).then_some(count)
}
