//! Typed views: an object of a known kind, with names for the fields that controllers read.

mod budget;
mod daemonset;
mod job;
mod node;
mod pod;
mod quota;
mod storage;
mod workload;

pub use budget::Budget;
pub use daemonset::DaemonSet;
pub use job::Job;
pub use node::{OUT_OF_SERVICE, is_cordoned, node_matches, taint_in_brief, term_matches};
pub use pod::{Pod, Resources};
pub use quota::Quota;
pub use storage::{Claim, DEFAULT_CLASS, PROVISIONER, Volume, default_class, is_default_class};
pub use workload::{Deployment, ReplicaSet, StatefulSet, Workload};

macro_rules! view {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(pub $crate::object::Object);

        impl std::ops::Deref for $name {
            type Target = $crate::object::Object;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl From<&$crate::object::Object> for $name {
            fn from(object: &$crate::object::Object) -> Self {
                Self(object.clone())
            }
        }
    };
}

use view;
