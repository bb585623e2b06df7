//! What a snapshot tells of its nodes and images, so that nothing is healed merely by being loaded.

use std::rc::Rc;

use crate::base::{SortedMap, SortedSet, Text, Time};
use crate::controllers::{Behaviour, Exit, Image, Machines};
use crate::object::{Key, Kind, Object, Pod, Uid, condition, configuration};

pub fn learn(machines: &mut Machines, objects: &[Object]) {
    let pods = || objects.iter().filter_map(Pod::of);
    let mut working: SortedSet<Text> = SortedSet::new();
    for pod in pods().filter(Pod::is_ready) {
        working.extend(
            pod.containers()
                .iter()
                .map(|container| container["image"].text()),
        );
    }
    for pod in pods().filter(|pod| !pod.node().is_empty()) {
        let behaviour = Behaviour::shown_by(&pod);
        if behaviour == Some(Behaviour::NeverReady) {
            machines.unready_pods.insert(pod.uid());
        }
        // A replacement fails as this Pod does, unless the same image works elsewhere.
        let troubled = pod.status()["containerStatuses"]
            .items()
            .iter()
            .find(|it| it.at("state.waiting").exists());
        let image = troubled
            .map(|it| pod.spec()["containers"].find("name", it["name"].str())["image"].text());
        if let Some(behaviour @ (Behaviour::PullFails | Behaviour::Crashes)) = behaviour
            && let Some(image) = image.filter(|image| !working.contains(image))
        {
            let mut acts = Image::from(behaviour);
            if let Some(ended) = troubled
                .map(|it| it.at("lastState.terminated"))
                .filter(|ended| ended.exists())
            {
                let is_out_of_memory = ended["reason"].str() == "OOMKilled";
                acts.exit = if is_out_of_memory {
                    Exit::OutOfMemory
                } else {
                    Exit::Code(ended["exitCode"].int())
                };
            }
            machines
                .images
                .entry(image)
                .or_insert_with(|| Rc::new(acts));
        }
        machines.found_pods.insert(pod.uid(), pod);
    }
    learn_configuration(machines, objects);
    for node in objects.iter().filter(|object| object.kind == Kind::NODE) {
        let ready = condition::find(node.status(), "Ready");
        if ready["status"].str() == "Unknown" {
            machines.stopped_nodes.insert(
                node.name().into(),
                Time::of(&ready["lastHeartbeatTime"]).unwrap_or_default(),
            );
        }
    }
}

/// What the objects name and the snapshot lacks exists, unless a kubelet has said otherwise.
fn learn_configuration(machines: &mut Machines, objects: &[Object]) {
    let mut failed_mounts: SortedMap<Uid, Vec<&str>> = SortedMap::new();
    for event in objects
        .iter()
        .filter(|object| object.kind == Kind::EVENT && object["reason"].str() == "FailedMount")
    {
        failed_mounts
            .entry(event.at("involvedObject.uid").text())
            .or_default()
            .push(event["message"].str());
    }
    let mut absent: SortedSet<Key> = SortedSet::new();
    for pod in objects
        .iter()
        .filter_map(Pod::of)
        .filter(|pod| !pod.is_ready() && !pod.is_finished())
    {
        let mounts = failed_mounts
            .get(&pod.uid())
            .filter(|_| pod.ip().is_empty())
            .into_iter()
            .flatten()
            .copied();
        for message in mounts.chain([pod.waiting_container().at("state.waiting.message").str()]) {
            if let Some((key, _)) = configuration::lack_told_of(&pod, message) {
                absent.insert(key.clone());
                machines
                    .found_pods_waiting_for
                    .entry(key)
                    .or_default()
                    .push(pod.clone());
            }
        }
    }
    for object in objects {
        let Some(spec) = object.kind.pod_spec_path().map(|path| object.at(path)) else {
            continue;
        };
        let references = configuration::in_pod(spec);
        let named = references
            .iter()
            .map(|reference| object.sibling(reference.kind, reference.name));
        let pull_secrets = spec["imagePullSecrets"]
            .items()
            .iter()
            .map(|secret| object.sibling(Kind::SECRET, secret["name"].str()));
        machines.unseen_configuration.extend(
            named
                .chain(pull_secrets)
                .filter(|key| !absent.contains(key)),
        );
    }
}
