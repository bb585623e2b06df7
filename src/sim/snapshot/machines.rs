//! What a snapshot tells of its nodes and images, so that nothing is healed merely by being loaded.

use crate::base::{SortedSet, Text, Time};
use crate::controllers::{Behaviour, Machines};
use crate::object::{Kind, Object, Pod, condition};

pub fn learn(machines: &mut Machines, objects: &[Object]) {
    let pods = || {
        objects
            .iter()
            .filter(|object| object.kind == Kind::POD)
            .map(Pod::from)
    };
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
            machines.images.entry(image).or_insert(behaviour);
        }
        machines.found_pods.insert(pod.uid(), pod);
    }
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
