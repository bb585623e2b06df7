//! A Pod's volumes. Nothing starts until all that its containers mount is there.

use std::time::Duration;

use super::worker::{RETRY, Task, Worker};
use super::{REACTION, Turn};
use crate::base::time::millis;
use crate::base::{Sort, Value};
use crate::controllers::Machines;
use crate::object::configuration::{self, Lack};
use crate::object::{Claim, Collection, Key, Kind, Lookup, Pod, Volume};
use crate::runtime::WatchEvent;
use crate::trace::KubeletWhy;

const FIRST_RETRY: Duration = millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(122);

pub enum Obstacle<'a> {
    /// By volume, what is not there.
    Configuration(Vec<(&'a str, Vec<(Key, Lack<'a>)>)>),
    /// A volume's name, its claim, and whether that exists, though unbound.
    Claim(&'a str, Key, bool),
    /// It is attached to another node.
    Attachment,
}

pub fn obstacle<'a>(cache: &Collection, machines: &Machines, pod: &'a Pod) -> Option<Obstacle<'a>> {
    let mut lacking = Vec::new();
    for volume in configuration::mounted_volumes(pod.spec()) {
        let name = volume["name"].str();
        if let Some(key) = pod.claim_for(volume) {
            match cache.get(&key) {
                Some(claim) if claim.phase() == "Bound" => {}
                found => return Some(Obstacle::Claim(name, key, found.is_some())),
            }
        }
        let references = configuration::in_volume(volume);
        let lacks: Vec<_> = references
            .iter()
            .filter_map(|it| machines.lack_of(cache, pod, it))
            .collect();
        if !lacks.is_empty() {
            lacking.push((name, lacks));
        }
    }
    if !lacking.is_empty() {
        return Some(Obstacle::Configuration(lacking));
    }
    held_elsewhere(cache, machines, pod).map(|_| Obstacle::Attachment)
}

/// A volume of this Pod that only one node can have, and the Pods that use it on another.
pub fn held_elsewhere(
    cache: &Collection,
    machines: &Machines,
    pod: &Pod,
) -> Option<(Volume, Vec<Pod>)> {
    let has_mounted = |other: &Pod| match machines.workers.get(&other.uid()) {
        Some(worker) => worker.address.is_some() && !worker.is_done,
        None => machines.found_pods.contains_key(&other.uid()) && other.phase() == "Running",
    };
    for key in pod.mounted_claims() {
        let Some(claim) = cache
            .get(&key)
            .and_then(Claim::of)
            .filter(|claim| !claim.is_stand_in())
        else {
            continue;
        };
        let volume = claim
            .volume()
            .and_then(|key| cache.get(&key))
            .and_then(Volume::of);
        let Some(volume) = volume.filter(|volume| volume.is_attached_to_one_node(cache)) else {
            continue;
        };
        let users = cache
            .lookup(&Lookup::PodsUsingClaim(key))
            .filter_map(Pod::of);
        let holders: Vec<Pod> = users
            .filter(|other| other.node() != pod.node() && has_mounted(other))
            .collect();
        if !holders.is_empty() {
            return Some((volume, holders));
        }
    }
    None
}

/// A Pod has stopped or is gone, so its volumes can move.
pub fn wake_those_waiting(event: &mut WatchEvent<'_>, machines: &mut Machines, pod: &Pod) {
    for claim in pod.claims() {
        for other in event.cache.lookup(&Lookup::PodsUsingClaim(claim)) {
            if let Some(worker) = machines
                .workers
                .get_mut(&other.uid())
                .filter(|worker| worker.busy_until.is_none())
            {
                worker.ask_for_sync();
                event.queue_after(other.key(), REACTION);
            }
        }
    }
}

fn wording(object: &Key, lack: Lack<'_>) -> String {
    match (lack, object.kind) {
        (Lack::Object, _) => configuration::not_found(object),
        (Lack::Key(key), Kind::SECRET) => format!("references non-existent secret key: {key}"),
        (Lack::Key(key), _) => format!("configmap references non-existent config key: {key}"),
    }
}

impl Worker {
    pub(super) fn mount(&mut self, turn: &mut Turn<'_, '_>, failures: u32) {
        let pod = turn.pod;
        let Some(obstacle) = obstacle(turn.cx.cache, turn.machines, pod) else {
            self.address = Some(turn.machines.new_address());
            warn_of_pull_secrets(turn);
            return self.sync_by(turn.now);
        };
        self.tasks.push_front(Task::Mount(failures + 1));
        self.busy_until = match obstacle {
            Obstacle::Configuration(volumes) => {
                for (name, lacks) in volumes {
                    if failures == 0 {
                        let (object, lack) = &lacks[0];
                        turn.decide(KubeletWhy::Lacks {
                            object: object.clone(),
                            key: lack.key().map(Into::into),
                        });
                    }
                    let all: Vec<String> = lacks
                        .iter()
                        .map(|(object, lack)| wording(object, *lack))
                        .collect();
                    let error = if all.len() > 1 {
                        format!("[{}]", all.join(", "))
                    } else {
                        all.concat()
                    };
                    turn.cx.warn(
                        pod,
                        "FailedMount",
                        format!("MountVolume.SetUp failed for volume {name:?} : {error}"),
                    );
                }
                Some(turn.now + (FIRST_RETRY * (1 << failures.min(10))).min(LONGEST_RETRY))
            }
            Obstacle::Claim(name, claim, exists) => {
                let error = if exists {
                    "PVC is not bound".into()
                } else {
                    format!(
                        "failed to fetch PVC from API server: persistentvolumeclaims {:?} not found",
                        claim.name
                    )
                };
                let message = format!(
                    "Unable to attach or mount volumes: unmounted volumes=[{name}], unattached volumes=[], \
                     failed to process volumes=[{name}]: error processing PVC {}/{}: {error}",
                    claim.namespace, claim.name
                );
                if failures == 0 {
                    turn.decide(if exists {
                        KubeletWhy::Unbound { claim }
                    } else {
                        KubeletWhy::Lacks {
                            object: claim,
                            key: None,
                        }
                    });
                }
                turn.cx.warn(pod, "FailedMount", message);
                Some(turn.now + RETRY)
            }
            Obstacle::Attachment => None,
        };
    }
}

fn warn_of_pull_secrets(turn: &mut Turn<'_, '_>) {
    let is_missing = |name: &&str| {
        let key = turn.pod.sibling(Kind::SECRET, name);
        turn.cx.cache.get(&key).is_none() && !turn.machines.unseen_configuration.contains(&key)
    };
    let names = turn
        .pod
        .pull_secrets()
        .iter()
        .map(|secret: &Value| secret["name"].str());
    let mut missing: Vec<&str> = names
        .filter(|name| !name.is_empty())
        .filter(is_missing)
        .collect();
    if !missing.is_empty() {
        missing.order();
        let message = format!(
            "Unable to retrieve some image pull secrets ({}); attempting to pull the image may not succeed.",
            missing.join(", ")
        );
        turn.cx
            .warn(turn.pod, "FailedToRetrieveImagePullSecret", message);
    }
}
