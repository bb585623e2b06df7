//! The controllers, one module each. They decide from a cache and act through the API server.

mod collector;
mod deployment;
mod kubelet;
mod namespace;
mod namespace_defaults;
mod ownership;
mod replicaset;
mod revisions;
mod scheduler;
mod services;
mod statefulset;
mod volumes;

use std::cell::RefCell;
use std::rc::Rc;

pub use kubelet::{Behaviour, Machines};
pub use volumes::PROVISIONER;

use crate::object::Kind;
use crate::runtime::Controller;

pub type Controllers = Vec<Box<dyn Controller>>;

/// What runs in kube-controller-manager.
pub fn controller_manager() -> Controllers {
    vec![
        Box::new(deployment::DeploymentController),
        Box::new(replicaset::ReplicaSetController::new(Kind::REPLICA_SET)),
        Box::new(replicaset::ReplicaSetController::new(Kind::REPLICATION_CONTROLLER)),
        Box::new(statefulset::StatefulSetController),
        Box::new(collector::Collector::default()),
        Box::new(namespace::NamespaceController),
        Box::new(namespace_defaults::NamespaceDefault::ServiceAccount),
        Box::new(namespace_defaults::NamespaceDefault::RootCertificate),
        Box::new(services::SliceController),
        Box::new(services::EndpointsController),
        Box::new(volumes::Binder),
        Box::new(volumes::EphemeralClaims),
        Box::new(volumes::ClaimProtection),
        Box::new(volumes::VolumeProtection),
    ]
}

pub fn scheduler() -> Controllers {
    vec![Box::new(scheduler::Scheduler::default())]
}

/// What runs on the nodes: their kubelets, and the storage driver's provisioner.
pub fn node_agents(machines: &Rc<RefCell<Machines>>) -> Controllers {
    vec![Box::new(kubelet::Kubelet::new(machines)), Box::new(volumes::Provisioner::default())]
}
