//! Claims and volumes: binding, provisioning, reclaiming and the two protection finalizers.

mod attachment;
mod binder;
mod ephemeral;
mod protection;
mod provisioner;
mod reclaim;

pub use attachment::AttachDetach;
pub use binder::{Binder, best_match, class_of, reserved_for, waits_for_consumer};
pub use ephemeral::EphemeralClaims;
pub use protection::{ClaimProtection, VolumeProtection};
pub use provisioner::Provisioner;
