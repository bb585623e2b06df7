use super::view;
use crate::base::{Text, Value};
use crate::object::{Kind, Object};

view! {
    Lease: Object for LEASE {
        holder: Text = spec.holderIdentity,
        duration_seconds: i64 = spec.leaseDurationSeconds,
        transitions: i64 = spec.leaseTransitions,
    }
}

view! {
    Namespace: Object for NAMESPACE {
        /// Those that wait for its content, which are not the ones in its metadata.
        content_finalizers: &Value = spec.finalizers,
    }
}
