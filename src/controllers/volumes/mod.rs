//! Claims and volumes: binding, provisioning, reclaiming and the two protection finalizers.

mod binder;
mod ephemeral;
mod protection;
mod provisioner;
mod reclaim;

pub use binder::{Binder, best_match, reserved_for, waits_for_consumer};
pub use ephemeral::EphemeralClaims;
pub use protection::{ClaimProtection, VolumeProtection};
pub use provisioner::Provisioner;
