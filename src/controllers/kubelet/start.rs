//! Starting a container: its image, its environment, and its postStart hook.

use std::time::Duration;

use super::container::{Ended, Fault, Role, Run};
use super::probe::Probers;
use super::stop::Motive;
use super::worker::{RETRY, Task, Worker};
use super::{Turn, image_name};
use crate::base::time::{seconds, spelled};
use crate::base::{Time, Value};
use crate::controllers::Machines;
use crate::object::configuration::{self, Lack};
use crate::object::{Collection, Key, Pod};
use crate::trace::{Gap, Hook, KubeletWhy};

/// The first ConfigMap, Secret or key that a container's environment needs in vain.
pub fn missing_from_environment<'a>(
    cache: &Collection,
    machines: &Machines,
    pod: &Pod,
    spec: &'a Value,
) -> Option<(Key, Lack<'a>)> {
    configuration::in_environment(spec)
        .iter()
        .find_map(|reference| machines.lack_of(cache, pod, reference))
}

impl Worker {
    pub(super) fn pull(&mut self, turn: &mut Turn<'_, '_>, position: usize) {
        let container = &mut self.containers[position];
        let (image, policy) = (
            container.image.clone(),
            container.spec(turn.pod)["imagePullPolicy"].str(),
        );
        let store = turn
            .machines
            .image_stores
            .entry(turn.pod.node_name())
            .or_default();
        if let Some(fault) = image_name::fault_of(&image) {
            let message = format!(
                "Failed to apply default image tag {image:?}: couldn't parse image name {image:?}: {fault}"
            );
            self.refuse_image(
                turn,
                position,
                ["InspectFailed", "InvalidImageName"],
                message,
            );
        } else if policy != "Always" && store.has(&image, turn.now) {
            turn.tell(
                container,
                "Normal",
                "Pulled",
                format!("Container image {image:?} already present on machine"),
            );
            self.tasks.push_front(Task::Create(position));
        } else if policy == "Never" {
            let message =
                format!("Container image {image:?} is not present with pull policy of Never");
            self.refuse_image(turn, position, ["ErrImageNeverPull"; 2], message);
        } else if container
            .pull_back_off
            .holds(container.pull_back_off.updated, turn.now)
        {
            let message = format!("Back-off pulling image {image:?}");
            turn.tell(container, "Normal", "BackOff", message.clone());
            let message = format!("{message}: ErrImagePull: {}", pull_error(&image));
            self.fail_to_start(turn, position, Fault::PULL_BACK_OFF, message);
        } else {
            let takes = turn.machines.image(&image, true).pull.unwrap_or_default();
            let store = turn
                .machines
                .image_stores
                .entry(turn.pod.node_name())
                .or_default();
            let done = store.take_turn(takes, turn.now);
            if turn.now < done {
                turn.decide(KubeletWhy::Pulls {
                    image: image.clone(),
                    seconds: whole_seconds(done.since(turn.now)),
                });
            }
            turn.tell(
                container,
                "Normal",
                "Pulling",
                format!("Pulling image {image:?}"),
            );
            self.busy_until = Some(done);
            self.tasks
                .push_front(Task::FinishPull(position, takes, done.since(turn.now)));
        }
    }

    pub(super) fn finish_pull(
        &mut self,
        turn: &mut Turn<'_, '_>,
        position: usize,
        took: Duration,
        in_all: Duration,
    ) {
        let container = &mut self.containers[position];
        let image = container.image.clone();
        if turn.machines.image(&image, true).pull.is_some() {
            let store = turn
                .machines
                .image_stores
                .entry(turn.pod.node_name())
                .or_default();
            store.keep(&image, turn.now);
            let (took, in_all) = (spelled(took), spelled(in_all));
            let message = format!(
                "Successfully pulled image {image:?} in {took} ({in_all} including waiting)"
            );
            turn.tell(container, "Normal", "Pulled", message);
            self.tasks.push_front(Task::Create(position));
            return;
        }
        container.pull_back_off.lengthen(turn.now, turn.now);
        container.troubled_since.get_or_insert(turn.now);
        container.has_shown_trouble |= container.has_fault(Fault::PULL_BACK_OFF);
        turn.decide(KubeletWhy::PullFailed {
            image: image.clone(),
            seconds: container.pull_back_off.seconds,
        });
        let error = pull_error(&image);
        turn.tell(
            container,
            "Warning",
            "Failed",
            format!("Failed to pull image {image:?}: {error}"),
        );
        self.fail_to_start(turn, position, "ErrImagePull", error);
    }

    /// `reasons` are those of the Event and of the status.
    fn refuse_image(
        &mut self,
        turn: &mut Turn<'_, '_>,
        position: usize,
        [event, reason]: [&'static str; 2],
        message: String,
    ) {
        let container = &self.containers[position];
        if !container.has_fault(reason) {
            turn.decide(KubeletWhy::ImageRefused {
                image: container.image.clone(),
                reason: reason.into(),
            });
        }
        turn.tell(container, "Warning", event, message.clone());
        self.fail_to_start(turn, position, reason, message);
    }

    fn fail_to_start(
        &mut self,
        turn: &mut Turn<'_, '_>,
        position: usize,
        reason: &'static str,
        message: String,
    ) {
        let container = &mut self.containers[position];
        let error = if reason == Fault::CONFIGURATION {
            &message
        } else {
            reason
        };
        turn.tell(container, "Warning", "Failed", format!("Error: {error}"));
        container.fail(reason, message);
        self.sync_by(turn.now + RETRY);
    }

    pub(super) fn create(&mut self, turn: &mut Turn<'_, '_>, position: usize) {
        let container = &mut self.containers[position];
        let (name, spec) = (container.name.clone(), container.spec(turn.pod));
        if let Some((object, lack)) =
            missing_from_environment(turn.cx.cache, turn.machines, turn.pod, spec)
        {
            let message = match lack {
                Lack::Object => configuration::not_found(&object),
                Lack::Key(key) => format!(
                    "couldn't find key {key} in {} {}/{}",
                    object.kind, object.namespace, object.name
                ),
            };
            if container
                .fault
                .as_ref()
                .is_none_or(|fault| *fault.message != *message)
            {
                turn.decide(KubeletWhy::Lacks {
                    object,
                    key: lack.key().map(Into::into),
                });
            }
            return self.fail_to_start(turn, position, Fault::CONFIGURATION, message);
        }
        let lasts = container.role == Role::Sidecar
            || container.role == Role::Main && turn.pod.restart_policy() == "Always";
        let acts = turn.machines.image(&container.image, lasts);
        if acts.is_never_ready_without_probe(spec) {
            turn.cx
                .note_unmodelled(Gap::UnprobedImage(container.image.clone()));
        }
        if let Some(run) = container.run.take() {
            container.earlier = run.end.map(|(at, exit)| Ended {
                started: run.started,
                at,
                exit,
            });
            container.restarts += 1;
        }
        container.fault = None;
        container.run = Some(Run {
            image: container.image.clone(),
            started: turn.now,
            end: acts.runs_for.map(|span| (turn.now + span, acts.exit)),
            is_over: false,
            grace: None,
            probers: Probers::new(spec, self.admitted, turn.now),
            acts,
        });
        turn.tell(
            container,
            "Normal",
            "Created",
            format!("Created container: {name}"),
        );
        turn.tell(
            container,
            "Normal",
            "Started",
            format!("Started container {name}"),
        );
        if spec.at("lifecycle.postStart").exists() {
            self.tasks.push_front(Task::PostStart(position));
        }
        self.sync_by(turn.now);
    }

    pub(super) fn post_start(&mut self, turn: &mut Turn<'_, '_>, position: usize) {
        match self.run_hook(turn, position, Hook::PostStart) {
            Some(span) => {
                self.busy_until = Some(turn.now + span);
                self.hold_probes(position, turn.now + span);
            }
            None => self
                .tasks
                .push_front(Task::Kill(position, Motive::FailedHook)),
        }
    }

    fn hold_probes(&mut self, position: usize, until: Time) {
        if let Some(run) = &mut self.containers[position].run {
            run.probers.hold(until);
        }
    }

    /// How long the hook takes. None if it fails.
    pub(super) fn run_hook(
        &self,
        turn: &mut Turn<'_, '_>,
        position: usize,
        hook: Hook,
    ) -> Option<Duration> {
        let container = &self.containers[position];
        let (spec, name) = (container.spec(turn.pod), container.name.clone());
        let handler = &spec["lifecycle"][hook.field()];
        if let Some(count) = handler.at("sleep.seconds").as_int() {
            turn.decide(KubeletWhy::HookSleeps {
                container: name,
                hook,
                seconds: count,
            });
            return Some(seconds(count));
        } else if handler.is_null()
            || container
                .run
                .as_ref()
                .is_some_and(|run| run.answers(handler, spec, turn.now))
        {
            return Some(Duration::ZERO);
        }
        turn.decide(KubeletWhy::HookFailed {
            container: name,
            hook,
        });
        let (reason, message) = match hook {
            Hook::PostStart => ("FailedPostStartHook", "PostStartHook failed"),
            Hook::PreStop => ("FailedPreStopHook", "PreStopHook failed"),
        };
        turn.tell(container, "Warning", reason, message.into());
        None
    }
}

fn pull_error(image: &str) -> String {
    let image = image_name::with_tag(image);
    format!(
        "rpc error: code = NotFound desc = failed to pull and unpack image {image:?}: not found"
    )
}

pub fn whole_seconds(span: Duration) -> i64 {
    (span + Duration::from_millis(500)).as_secs() as i64
}
