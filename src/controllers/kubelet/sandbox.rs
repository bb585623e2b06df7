//! One Pod's life on its node. No container runs: its image says how it behaves, and each stage takes half a second.

use std::time::Duration;

use crate::base::time::{millis, seconds};
use crate::base::{Text, Time, Value};
use crate::controllers::{Behaviour, Machines};
use crate::object::Pod;
use crate::runtime::Context;

const STAGE: Duration = millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Creating,
    Behaves(Behaviour),
    Stopped,
}

impl Stage {
    fn shown_by(pod: &Pod) -> Self {
        Behaviour::shown_by(pod).map_or(Self::Creating, Self::Behaves)
    }
}

fn images_of(pod: &Pod) -> impl Iterator<Item = &Value> {
    pod.spec()["initContainers"]
        .items()
        .iter()
        .chain(pod.containers())
        .map(|container| &container["image"])
}

pub struct Sandbox {
    started: Time,
    told_to_stop: Option<Time>,
    pub reported: Option<Stage>,
    pub address: Option<Text>,
}

impl Sandbox {
    /// `found` is the Pod as a snapshot had it.
    pub fn new(now: Time, found: Option<&Pod>) -> Self {
        let address = found
            .map(|found| Text::from(found.ip()))
            .filter(|address| !address.is_empty());
        Self {
            started: now,
            told_to_stop: None,
            reported: found.map(Stage::shown_by),
            address,
        }
    }

    /// Where the Pod is now. Sets a timer for the next stage.
    pub fn stage(&mut self, cx: &mut Context<'_>, pod: &Pod, machines: &Machines) -> Stage {
        use Behaviour::{Crashes, Fails, NeverReady, Runs, SlowToStop, Succeeds};
        let restarts = pod.spec()["restartPolicy"].str();
        let named = pod
            .containers()
            .iter()
            .find_map(|container| machines.images.get(container["image"].str()));
        let behaviour =
            named
                .copied()
                .unwrap_or(if restarts == "Always" { Runs } else { Succeeds });
        let now = cx.now;
        let mut is_before = |moment: Time| {
            if now < moment {
                cx.again_at(moment);
            }
            now < moment
        };
        if pod.is_terminating() {
            let needed = if behaviour == SlowToStop {
                seconds(pod.meta()["deletionGracePeriodSeconds"].int())
            } else {
                STAGE
            };
            if !is_before(*self.told_to_stop.get_or_insert(now) + needed) {
                return Stage::Stopped;
            }
        }
        if let Some(found) = machines
            .found_pods
            .get(&pod.uid())
            .filter(|found| images_of(found).eq(images_of(pod)))
        {
            return match Stage::shown_by(found) {
                Stage::Behaves(Runs | NeverReady) if machines.unready_pods.contains(&pod.uid()) => {
                    Stage::Behaves(NeverReady)
                }
                Stage::Behaves(NeverReady) => Stage::Behaves(Runs),
                other => other,
            };
        }
        Stage::Behaves(match behaviour {
            _ if is_before(self.started + STAGE) => return Stage::Creating,
            Succeeds | Fails if is_before(self.started + STAGE * 2) => Runs,
            Fails if restarts != "Never" => Crashes,
            Succeeds if restarts == "Always" => Crashes,
            Runs | SlowToStop if machines.unready_pods.contains(&pod.uid()) => NeverReady,
            SlowToStop => Runs,
            other => other,
        })
    }
}
