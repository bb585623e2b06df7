//! Whether a Pod's claims can be served on a node, and the writes that set that in motion.

use super::filters::Rejection;
use super::nodes::{Node, Nodes};
use crate::base::Value;
use crate::controllers::volumes::{best_match, reserved_for, waits_for_consumer};
use crate::object::{Claim, Collection, Lookup, Object, Pod, Volume, node_matches};

pub struct Storage<'a> {
    cache: &'a Collection,
    bound: Vec<Option<&'a Object>>,
    /// Claims that are bound only once the node is known.
    deferred: Vec<Claim>,
    is_taken: bool,
}

fn reaches(volume: &Object, node: Node<'_>) -> bool {
    node_matches(volume.spec().at("nodeAffinity.required"), node.object)
}

impl<'a> Storage<'a> {
    pub fn of(cache: &'a Collection, nodes: &Nodes, pod: &Pod) -> Result<Self, String> {
        let mut storage = Self {
            cache,
            bound: Vec::new(),
            deferred: Vec::new(),
            is_taken: false,
        };
        let mut has_unbound = false;
        for key in pod.claims() {
            let name = &key.name;
            let is_named =
                |volume: &Value| volume.at("persistentVolumeClaim.claimName").str() == &**name;
            let claim = match cache.get(&key).map(Claim::from) {
                None if pod.spec()["volumes"].items().iter().any(is_named) => {
                    return Err(format!("persistentvolumeclaim {name:?} not found"));
                }
                None => {
                    return Err(format!(
                        "waiting for ephemeral volume controller to create the persistentvolumeclaim {name:?}"
                    ));
                }
                Some(claim) if claim.phase() == "Lost" => {
                    let volume = claim.spec()["volumeName"].str();
                    return Err(format!(
                        "persistentvolumeclaim {name:?} bound to non-existent persistentvolume {volume:?}"
                    ));
                }
                Some(claim) if claim.is_terminating() => {
                    return Err(format!("persistentvolumeclaim {name:?} is being deleted"));
                }
                Some(claim) => claim,
            };
            storage.is_taken |= claim.spec()["accessModes"].contains("ReadWriteOncePod")
                && cache
                    .lookup(&Lookup::PodsUsingClaim(key))
                    .any(|other| nodes.holds(&other.key()));
            match claim.volume() {
                Some(volume) if claim.is_bound() => storage.bound.push(cache.get(&volume)),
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

    /// The updates that reserve a volume for each deferred claim, or ask for one on this node.
    pub fn plan(&self, node: Node<'_>) -> Result<Vec<Object>, Rejection> {
        if self.is_taken {
            return Err(Rejection::by_other_pods(
                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
            ));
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
                Some(volume) => reserved_for(&volume, claim),
                None if self.can_provision(claim, node) => {
                    let mut claim = claim.0.clone();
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
        Ok(writes)
    }

    fn can_provision(&self, claim: &Claim, node: Node<'_>) -> bool {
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
            && self.cache.get(&claim.class_key()).is_some_and(|class| {
                let topologies = class["allowedTopologies"].items();
                class["provisioner"].str() != "kubernetes.io/no-provisioner"
                    && (topologies.is_empty() || topologies.iter().any(allows))
            })
    }
}
