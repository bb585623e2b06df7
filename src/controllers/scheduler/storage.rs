//! Whether a Pod's claims can be served on a node, and the writes that set that in motion.

use super::disks;
use super::filters::Rejection;
use super::nodes::{NodeInfo, Nodes};
use crate::base::Value;
use crate::controllers::volumes::{best_match, class_of, reserved_for, waits_for_consumer};
use crate::object::{Claim, Collection, Lookup, Object, Pod, Volume, node_matches};

pub struct Storage<'a> {
    cache: &'a Collection,
    pod: &'a Pod,
    bound: Vec<Option<Volume>>,
    /// Claims that are bound only once the node is known.
    deferred: Vec<Claim>,
    is_taken: bool,
}

fn reaches(volume: &Volume, node: NodeInfo<'_>) -> bool {
    node_matches(volume.required_nodes(), node.object)
}

impl<'a> Storage<'a> {
    pub fn of(cache: &'a Collection, nodes: &Nodes, pod: &'a Pod) -> Result<Self, String> {
        let mut storage = Self {
            cache,
            pod,
            bound: Vec::new(),
            deferred: Vec::new(),
            is_taken: false,
        };
        let mut has_unbound = false;
        for key in pod.claims() {
            let name = &key.name;
            let is_named =
                |volume: &Value| volume.at("persistentVolumeClaim.claimName").str() == &**name;
            let claim = match cache.get(&key).and_then(Claim::of) {
                None if pod.volumes().iter().any(is_named) => {
                    return Err(format!("persistentvolumeclaim {name:?} not found"));
                }
                None => {
                    return Err(format!(
                        "waiting for ephemeral volume controller to create the persistentvolumeclaim {name:?}"
                    ));
                }
                Some(claim) if claim.phase() == "Lost" => {
                    let volume = claim.volume_name().unwrap_or_default();
                    return Err(format!(
                        "persistentvolumeclaim {name:?} bound to non-existent persistentvolume {volume:?}"
                    ));
                }
                Some(claim) if claim.is_terminating() => {
                    return Err(format!("persistentvolumeclaim {name:?} is being deleted"));
                }
                Some(claim)
                    if !pod.volumes().iter().any(is_named)
                        && !claim.is_controlled_by(pod)
                        && !claim.is_stand_in() =>
                {
                    let (namespace, pod) = (pod.namespace(), pod.name());
                    return Err(format!(
                        "PVC {namespace}/{name} was not created for pod {namespace}/{pod} (pod is not owner)"
                    ));
                }
                Some(claim) => claim,
            };
            storage.is_taken |= claim.access_modes().contains("ReadWriteOncePod")
                && cache
                    .lookup(&Lookup::PodsUsingClaim(key))
                    .any(|other| nodes.holds(&other.key()));
            match claim.volume() {
                Some(volume) if claim.is_bound() => {
                    storage.bound.push(cache.get(&volume).and_then(Volume::of))
                }
                None if waits_for_consumer(cache, &claim) => storage.deferred.push(claim),
                _ => has_unbound = true,
            }
        }
        if has_unbound {
            Err("pod has unbound immediate PersistentVolumeClaims".into())
        } else {
            Ok(storage)
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bound.is_empty()
            && self.deferred.is_empty()
            && !self.pod.volumes().iter().any(disks::is_disk)
    }

    /// The updates that reserve a volume for each deferred claim, or ask for one on this node.
    pub fn plan(&self, node: NodeInfo<'_>) -> Result<Vec<Object>, Rejection> {
        if self.is_empty() {
            return Ok(Vec::new());
        } else if self
            .pod
            .volumes()
            .iter()
            .any(|volume| disks::is_disk(volume) && disks::is_in_use_on(volume, node))
        {
            return Err(Rejection::by_other_pods("node(s) had no available disk"));
        } else if self.is_taken {
            return Err(Rejection::by_other_pods(
                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
            ));
        } else if disks::exceeds_limit(self.cache, self.pod, node) {
            return Err(Rejection::by_other_pods("node(s) exceed max volume count"));
        } else if self.bound.contains(&None) {
            return Err(Rejection::lasting(
                "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
            ));
        } else if !self
            .bound
            .iter()
            .flatten()
            .all(|volume| reaches(volume, node))
        {
            return Err(Rejection::lasting(
                "node(s) didn't match PersistentVolume's node affinity",
            ));
        }
        let mut writes: Vec<Object> = Vec::new();
        for claim in &self.deferred {
            let usable = |volume: &Volume| {
                reaches(volume, node) && writes.iter().all(|taken| taken.key() != volume.key())
            };
            let write = match best_match(self.cache, claim, usable).filter(usable) {
                Some(volume) => Object::clone(&reserved_for(&volume, claim)),
                None if self.can_provision(claim, node) => {
                    let mut claim = Object::clone(claim);
                    claim.annotate(Claim::SELECTED_NODE, node.name());
                    claim
                }
                None => {
                    return Err(Rejection::lasting(
                        "node(s) didn't find available persistent volumes to bind",
                    ));
                }
            };
            writes.push(write);
        }
        if !self
            .bound
            .iter()
            .flatten()
            .all(|volume| disks::is_in_zone_of(volume, node))
        {
            return Err(Rejection::lasting("node(s) had no available volume zone"));
        }
        Ok(writes)
    }

    fn can_provision(&self, claim: &Claim, node: NodeInfo<'_>) -> bool {
        let allows = |term: &Value| {
            let holds = |rule: &Value| {
                node.label(rule["key"].str())
                    .is_some_and(|value| rule["values"].contains(value))
            };
            term["matchLabelExpressions"].items().iter().all(holds)
        };
        claim
            .annotation(Claim::SELECTED_NODE)
            .is_none_or(|selected| *selected == *node.name())
            && class_of(self.cache, claim).is_some_and(|class| {
                let topologies = class.allowed_topologies();
                class.provisioner() != "kubernetes.io/no-provisioner"
                    && (topologies.is_empty() || topologies.iter().any(allows))
            })
    }
}
