//! `kubelet: simple`, and a snapshot's Pods: the Pod as a whole behaves as its image's word says.

use super::{CLEAN_UP, STAGE, remove};
use crate::apiserver::{ApiResult, Patch};
use crate::base::time::seconds;
use crate::base::{Text, Time, Value, list, map};
use crate::controllers::{Behaviour, Machines};
use crate::object::{Pod, condition};
use crate::runtime::Context;
use crate::trace::Subresource;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Creating,
    Behaves(Behaviour),
    Stopped,
}

impl Stage {
    fn shown_by(pod: &Pod) -> Self {
        Behaviour::shown_by(pod).map_or(Self::Creating, Self::Behaves)
    }
}

pub struct Sandbox {
    started: Time,
    told_to_stop: Option<Time>,
    reported: Option<Stage>,
    address: Option<Text>,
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

    pub fn advance(
        &mut self,
        cx: &mut Context<'_>,
        pod: &Pod,
        machines: &mut Machines,
    ) -> ApiResult<()> {
        let stage = self.stage(cx, pod, machines);
        let is_ready = stage == Stage::Behaves(Behaviour::Runs);
        if self.reported.replace(stage) == Some(stage)
            && (pod.is_ready() == is_ready || pod.is_terminating())
        {
            return if stage == Stage::Stopped {
                remove(cx, pod)
            } else {
                Ok(())
            };
        }
        if stage != Stage::Creating && self.address.is_none() {
            self.address = Some(machines.new_address());
        }
        if !pod.is_finished() {
            let status = status_at(stage, pod, self.address.as_ref(), cx.now);
            let patch = Patch::Strategic(
                map! { "metadata" => map! { "uid" => pod.uid() }, "status" => status },
            );
            Context::unless_gone(cx.api().patch(&pod.key(), &patch, Subresource::Status))?;
        }
        if stage == Stage::Stopped {
            cx.requeue_after(CLEAN_UP);
        }
        Ok(())
    }

    /// Where the Pod is now. Sets a timer for the next stage.
    fn stage(&mut self, cx: &mut Context<'_>, pod: &Pod, machines: &Machines) -> Stage {
        use Behaviour::{Crashes, Fails, NeverReady, Runs, SlowToStop, Succeeds};
        let restarts = pod.restart_policy();
        let named = pod
            .containers()
            .iter()
            .find_map(|container| machines.images.get(container["image"].str()));
        let behaviour = named
            .map(|image| image.nearest_word())
            .unwrap_or(if restarts == "Always" { Runs } else { Succeeds });
        let now = cx.now;
        let mut is_before = |moment: Time| {
            if now < moment {
                cx.requeue_at(moment);
            }
            now < moment
        };
        if pod.is_terminating() {
            let needed = if behaviour == SlowToStop {
                seconds(pod.deletion_grace_seconds().unwrap_or(0))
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
            .filter(|found| found.images().eq(pod.images()))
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

fn status_at(stage: Stage, pod: &Pod, address: Option<&Text>, now: Time) -> Value {
    let waiting = |reason: &str| map! { "waiting" => map! { "reason" => reason } };
    let ended = |code: i64, reason: &str| {
        map! { "terminated" => map! { "exitCode" => code, "reason" => reason, "startedAt" => now, "finishedAt" => now } }
    };
    let (phase, state) = match stage {
        Stage::Creating => ("Pending", waiting("ContainerCreating")),
        Stage::Behaves(Behaviour::PullFails) => ("Pending", waiting("ImagePullBackOff")),
        Stage::Behaves(Behaviour::Crashes) => ("Running", waiting("CrashLoopBackOff")),
        Stage::Behaves(Behaviour::Succeeds) => ("Succeeded", ended(0, "Completed")),
        Stage::Stopped if pod.restart_policy() == "Always" => ("Succeeded", ended(0, "Completed")),
        Stage::Behaves(Behaviour::Fails) | Stage::Stopped => ("Failed", ended(1, "Error")),
        Stage::Behaves(_) => ("Running", map! { "running" => map! { "startedAt" => now } }),
    };
    let ready = stage == Stage::Behaves(Behaviour::Runs);
    let container = |container: &Value| {
        map! {
            "name" => &container["name"], "image" => &container["image"], "imageID" => "",
            "ready" => ready, "restartCount" => 0, "state" => &state,
        }
    };
    let conditions = ["Ready", "ContainersReady"]
        .map(|kind| condition::new(kind, condition::spelled(ready), "", "", now));
    map! {
        "phase" => phase,
        "startTime" => pod.started().unwrap_or(now),
        "conditions" => conditions.to_vec(),
        "containerStatuses" => pod.containers().iter().map(container).collect::<Value>(),
        "podIP" => address,
        "podIPs" => address.map(|address| list![map! { "ip" => address }]),
    }
}
