use std::cmp::Reverse;

use super::view;
use crate::base::Value;
use crate::object::{Collection, Key, Kind, Object, Quantity, Selector};

/// The only one that runs in a simulated cluster.
pub const PROVISIONER: &str = "kubereel.example/disk";

view!(Claim);
view!(Volume);

fn class_of(object: &Object) -> &str {
    object
        .annotation(Claim::BETA_CLASS)
        .unwrap_or(object.spec()["storageClassName"].str())
}

impl Claim {
    pub const PROTECTION: &str = "kubernetes.io/pvc-protection";
    pub const BETA_CLASS: &str = "volume.beta.kubernetes.io/storage-class";
    pub const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
    pub const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
    pub const PROVISIONER: &str = "volume.kubernetes.io/storage-provisioner";

    pub fn class(&self) -> &str {
        class_of(self)
    }

    pub fn class_key(&self) -> Key {
        Key::new(Kind::STORAGE_CLASS, "", self.class())
    }

    pub fn volume(&self) -> Option<Key> {
        self.spec()["volumeName"]
            .as_str()
            .map(|name| Key::new(Kind::VOLUME, "", name))
    }

    pub fn is_bound(&self) -> bool {
        self.volume().is_some() && self.annotation(Self::BIND_COMPLETED).is_some()
    }

    pub fn requested(&self) -> &Value {
        self.spec().at("resources.requests.storage")
    }
}

impl Volume {
    pub const PROTECTION: &str = "kubernetes.io/pv-protection";
    pub const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
    pub const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

    pub fn class(&self) -> &str {
        class_of(self)
    }

    pub fn claim_ref(&self) -> &Value {
        &self.spec()["claimRef"]
    }

    pub fn claim(&self) -> Option<Key> {
        let reference = self.claim_ref();
        reference.exists().then(|| {
            Key::new(
                Kind::CLAIM,
                reference["namespace"].str(),
                reference["name"].str(),
            )
        })
    }

    /// Bound to that claim, or reserved for its name.
    pub fn is_for(&self, claim: &Claim) -> bool {
        let uid = self.claim_ref()["uid"].text();
        self.claim() == Some(claim.key()) && (uid.is_empty() || uid == claim.uid())
    }

    pub fn size(&self) -> i128 {
        Quantity::of(self.spec().at("capacity.storage")).millis()
    }

    pub fn reclaim_policy(&self) -> &str {
        self.spec()["persistentVolumeReclaimPolicy"].str()
    }

    /// Why it cannot serve the claim, in the words of the VolumeMismatch Event.
    pub fn mismatch(&self, claim: &Claim) -> Option<String> {
        let lacks_a_mode = claim.spec()["accessModes"]
            .strings()
            .any(|mode| !self.spec()["accessModes"].contains(mode));
        let reason = match () {
            () if self.is_terminating() => {
                return Some(format!(
                    "the volume is marked for deletion \"{}\"",
                    self.name()
                ));
            }
            () if self.size() < Quantity::of(claim.requested()).millis() => {
                "requested PV is too small"
            }
            () if self.class() != claim.class() => "storageClassName does not match",
            () if self.spec()["volumeMode"] != claim.spec()["volumeMode"] => {
                "incompatible volumeMode"
            }
            () if lacks_a_mode => "incompatible accessMode",
            () => return None,
        };
        Some(reason.into())
    }

    /// All that is asked of a volume that was reserved for the claim.
    pub fn could_hold(&self, claim: &Claim) -> bool {
        let is_large_enough = self.size() >= Quantity::of(claim.requested()).millis();
        is_large_enough
            && !self.is_terminating()
            && self.spec()["volumeMode"] == claim.spec()["volumeMode"]
    }

    /// Free, and of the class, size, modes and labels that the claim asks for.
    pub fn is_free_for(&self, claim: &Claim) -> bool {
        self.claim_ref().is_null()
            && self.phase() == "Available"
            && self.mismatch(claim).is_none()
            && Selector::from_spec(&claim.spec()["selector"]).matches(self.labels())
    }
}

pub const DEFAULT_CLASS: &str = "storageclass.kubernetes.io/is-default-class";

/// Of a StorageClass or an IngressClass.
pub fn is_default_class(class: &Object) -> bool {
    let marks: &[&str] = match class.kind {
        Kind::INGRESS_CLASS => &["ingressclass.kubernetes.io/is-default-class"],
        _ => &[
            DEFAULT_CLASS,
            "storageclass.beta.kubernetes.io/is-default-class",
        ],
    };
    marks
        .iter()
        .any(|mark| class.annotation(mark) == Some("true"))
}

/// Of several, the newest, and then the first by name.
pub fn default_class(objects: &Collection, kind: Kind) -> Option<&Object> {
    objects
        .list(kind, "")
        .filter(|class| is_default_class(class))
        .min_by_key(|class| Reverse(class.created()))
}
