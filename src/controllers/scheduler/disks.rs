//! What keeps a volume from a node, apart from binding: its zone, the node's limit, and another user of the disk.

use super::nodes::NodeInfo;
use crate::base::{SortedSet, Value};
use crate::object::{Claim, Collection, Key, Kind, Pod, Volume};

/// Each label with its older spelling.
const ZONE_LABELS: [[&str; 2]; 2] = [
    [
        "topology.kubernetes.io/zone",
        "failure-domain.beta.kubernetes.io/zone",
    ],
    [
        "topology.kubernetes.io/region",
        "failure-domain.beta.kubernetes.io/region",
    ],
];
/// The sources of which a node can have one writer, with the field that names the disk.
const DISKS: [(&str, &str); 4] = [
    ("gcePersistentDisk", "pdName"),
    ("awsElasticBlockStore", "volumeID"),
    ("iscsi", "iqn"),
    ("rbd", "image"),
];

/// A node without any such label is in no zone, and takes every volume. `a__b` is two zones.
pub fn is_in_zone_of(volume: &Volume, node: NodeInfo<'_>) -> bool {
    let agrees = |[current, older]: [&str; 2], label: &str| {
        let own = node
            .label(label)
            .or(node.label(current).filter(|_| label == older));
        volume.labels()[label]
            .as_str()
            .is_none_or(|zones| zones.split("__").any(|zone| Some(zone) == own))
    };
    ZONE_LABELS
        .as_flattened()
        .iter()
        .all(|label| node.label(label).is_none())
        || ZONE_LABELS
            .into_iter()
            .all(|labels| labels.iter().all(|label| agrees(labels, label)))
}

pub fn is_disk(volume: &Value) -> bool {
    DISKS.iter().any(|(source, _)| volume[*source].exists())
}

pub fn is_in_use_on(disk: &Value, node: NodeInfo<'_>) -> bool {
    let clash = |other: &Value| {
        DISKS.iter().any(|(source, name)| {
            let (ours, theirs) = (&disk[*source], &other[*source]);
            let may_share = *source != "awsElasticBlockStore"
                && ours["readOnly"].is_true()
                && theirs["readOnly"].is_true();
            ours.exists() && ours[*name] == theirs[*name] && !may_share
        })
    };
    node.pods().flat_map(Pod::volumes).any(clash)
}

/// Each claim with the CSI driver that serves it, or will.
fn drivers_of<'a>(cache: &'a Collection, pod: &'a Pod) -> impl Iterator<Item = (&'a str, Key)> {
    pod.claims().filter_map(|key| {
        let claim = cache.get(&key).and_then(Claim::of)?;
        let driver = match claim.volume().and_then(|volume| cache.get(&volume)) {
            Some(volume) => volume.at("spec.csi.driver"),
            None => &cache.get(&claim.class_key())?["provisioner"],
        };
        Some((driver.as_str()?, key))
    })
}

/// By the counts in its CSINode.
pub fn exceeds_limit(cache: &Collection, pod: &Pod, node: NodeInfo<'_>) -> bool {
    let Some(limits) = cache.get(&Key::new(Kind::CSI_NODE, "", node.object.name())) else {
        return false;
    };
    let attached: SortedSet<(&str, Key)> = node
        .pods()
        .flat_map(|other| drivers_of(cache, other))
        .collect();
    let wanted: Vec<(&str, Key)> = drivers_of(cache, pod)
        .filter(|volume| !attached.contains(volume))
        .collect();
    wanted.iter().any(|(driver, _)| {
        let count = attached
            .iter()
            .chain(&wanted)
            .filter(|(other, _)| other == driver)
            .count() as i64;
        limits
            .at("spec.drivers")
            .find("name", driver)
            .at("allocatable.count")
            .as_int()
            .is_some_and(|most| count > most)
    })
}
