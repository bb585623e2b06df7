use std::cmp::Reverse;

use super::view;
use crate::base::Value;
use crate::object::{Collection, Key, Kind, Object, Quantity, Selector};

/// The only one that runs in a simulated cluster.
pub const PROVISIONER: &str = "kubereel.example/disk";

view! {
    /// A PersistentVolumeClaim.
    Claim: Object for CLAIM {
        access_modes: &Value = spec.accessModes,
        requested: &Value = spec.resources.requests.storage,
        /// None is not the same as an empty one, which asks for no class.
        class_name: Option<&str> = spec.storageClassName,
        volume_name: Option<&str> = spec.volumeName,
        volume_mode: &str = spec.volumeMode,
    }
}

view! {
    /// A PersistentVolume.
    Volume: Object for VOLUME {
        access_modes: &Value = spec.accessModes,
        capacity: &Value = spec.capacity,
        claim_ref: &Value = spec.claimRef,
        reclaim_policy: &str = spec.persistentVolumeReclaimPolicy,
        required_nodes: &Value = spec.nodeAffinity.required,
        csi: &Value = spec.csi,
        host_path: Option<&str> = spec.hostPath.path,
    }
}

view! {
    StorageClass: Object for STORAGE_CLASS {
        provisioner: &str = provisioner,
        reclaim_policy: &Value = reclaimPolicy,
        binding_mode: &str = volumeBindingMode,
        allowed_topologies: &[Value] = allowedTopologies,
        allows_expansion: bool = allowVolumeExpansion,
    }
}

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
        self.volume_name()
            .map(|name| Key::new(Kind::VOLUME, "", name))
    }

    pub fn is_bound(&self) -> bool {
        self.volume().is_some() && self.annotation(Self::BIND_COMPLETED).is_some()
    }
}

impl Volume {
    pub const PROTECTION: &str = "kubernetes.io/pv-protection";
    pub const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
    pub const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

    pub fn class(&self) -> &str {
        class_of(self)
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

    /// A disk that is ReadWriteOnce. A folder or a share of files is attached to no node.
    pub fn is_attached_to_one_node(&self, objects: &Collection) -> bool {
        let driver = objects.get(&Key::new(Kind::CSI_DRIVER, "", self.csi()["driver"].str()));
        let is_disk = self.annotation(Self::PROVISIONED_BY) == Some(PROVISIONER)
            || self.is_stand_in()
            || self.csi().exists()
                && driver.is_none_or(|driver| driver.spec()["attachRequired"].is_true());
        is_disk
            && self
                .access_modes()
                .strings()
                .all(|mode| mode.starts_with("ReadWriteOnce"))
    }

    pub fn size(&self) -> i128 {
        Quantity::of(&self.capacity()["storage"]).millis()
    }

    /// Why it cannot serve the claim, in the words of the VolumeMismatch Event.
    pub fn mismatch(&self, claim: &Claim) -> Option<String> {
        let lacks_a_mode = claim
            .access_modes()
            .strings()
            .any(|mode| !self.access_modes().contains(mode));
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
