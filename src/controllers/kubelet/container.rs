//! One container of a Pod, and its runs. Nothing really runs: its image says how it behaves.

use std::rc::Rc;
use std::time::Duration;

use super::probe::Probers;
use crate::base::text::shared;
use crate::base::time::seconds;
use crate::base::{Text, Time, Value};
use crate::controllers::{Exit, Image};
use crate::object::Pod;

const FIRST_BACK_OFF: i64 = 10;
const LONGEST_BACK_OFF: i64 = 300;
/// After this long without a failure, the next one is a first one.
const FORGIVEN_AFTER: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Init,
    /// An init container with `restartPolicy: Always`.
    Sidecar,
    Main,
}

pub struct Container {
    pub name: Text,
    pub role: Role,
    /// Its position among the Pod's init containers, or among the others.
    position: usize,
    /// The latest run, once there has been one.
    pub run: Option<Run>,
    /// The run before that.
    pub earlier: Option<Ended>,
    pub restarts: i64,
    /// Why the last try to start it failed.
    pub fault: Option<Fault>,
    pub crash_back_off: BackOff,
    pub pull_back_off: BackOff,
    /// When it first crashed, was killed by a probe or could not be pulled, with its present image.
    pub troubled_since: Option<Time>,
    /// Whether its status has since told of that in a way that lasts.
    pub has_shown_trouble: bool,
    /// The image that the back-offs are for.
    pub image: Text,
}

pub struct Run {
    pub image: Text,
    pub acts: Rc<Image>,
    pub started: Time,
    /// When and how it ends, if that is settled. The time may lie ahead.
    pub end: Option<(Time, Exit)>,
    /// Whether the kubelet has seen it end.
    pub is_over: bool,
    /// The grace period that it was given, if it was told to stop.
    pub grace: Option<i64>,
    pub probers: Probers,
}

#[derive(Clone, Copy)]
pub struct Ended {
    pub started: Time,
    pub at: Time,
    pub exit: Exit,
}

/// The reason and the message of a waiting container.
#[derive(Clone)]
pub struct Fault {
    pub reason: &'static str,
    pub message: Text,
}

impl Fault {
    pub const CRASH_LOOP: &str = "CrashLoopBackOff";
    pub const PULL_BACK_OFF: &str = "ImagePullBackOff";
    pub const CONFIGURATION: &str = "CreateContainerConfigError";
}

/// 10 seconds, and twice as long after each further failure.
#[derive(Clone, Copy, Default)]
pub struct BackOff {
    pub seconds: i64,
    pub updated: Time,
}

impl BackOff {
    fn has_expired(self, failed: Time) -> bool {
        failed.since(self.updated) > FORGIVEN_AFTER
    }

    pub fn holds(self, failed: Time, now: Time) -> bool {
        !self.has_expired(failed) && now.since(failed) < seconds(self.seconds)
    }

    pub fn lengthen(&mut self, failed: Time, now: Time) {
        self.seconds = if self.has_expired(failed) {
            FIRST_BACK_OFF
        } else {
            (self.seconds * 2).clamp(FIRST_BACK_OFF, LONGEST_BACK_OFF)
        };
        self.updated = now;
    }
}

impl Run {
    pub fn ended(&self) -> Option<Ended> {
        let (at, exit) = self.end.filter(|_| self.is_over)?;
        Some(Ended {
            started: self.started,
            at,
            exit,
        })
    }

    /// Whether it would answer a probe or a hook.
    pub fn is_healthy(&self, time: Time) -> bool {
        let age = time.since(self.started);
        self.acts.warm_up <= age && age < self.acts.fails_after
    }
}

impl Container {
    /// The init containers come first.
    pub fn all_of(pod: &Pod) -> Vec<Self> {
        let mut containers =
            Vec::with_capacity(pod.init_containers().len() + pod.containers().len());
        for (position, spec) in pod.init_containers().iter().enumerate() {
            let role = if Pod::is_sidecar(spec) {
                Role::Sidecar
            } else {
                Role::Init
            };
            containers.push(Self::new(spec, role, position));
        }
        for (position, spec) in pod.containers().iter().enumerate() {
            containers.push(Self::new(spec, Role::Main, position));
        }
        containers
    }

    fn new(spec: &Value, role: Role, position: usize) -> Self {
        Self {
            name: spec["name"].text(),
            role,
            position,
            run: None,
            earlier: None,
            restarts: 0,
            fault: None,
            crash_back_off: BackOff::default(),
            pull_back_off: BackOff::default(),
            troubled_since: None,
            has_shown_trouble: false,
            image: spec["image"].text(),
        }
    }

    pub fn spec<'a>(&self, pod: &'a Pod) -> &'a Value {
        let list = if self.role == Role::Main {
            pod.containers()
        } else {
            pod.init_containers()
        };
        list.get(self.position).unwrap_or(&Value::Null)
    }

    /// As an Event names it.
    pub fn field_path(&self) -> Text {
        let list = if self.role == Role::Main {
            "containers"
        } else {
            "initContainers"
        };
        shared(&format!("spec.{list}{{{}}}", self.name))
    }

    /// A new image starts with a clean record.
    pub fn follow_image(&mut self, pod: &Pod) {
        let image = self.spec(pod)["image"].text();
        if image != self.image {
            self.image = image;
            self.crash_back_off = BackOff::default();
            self.pull_back_off = BackOff::default();
            self.troubled_since = None;
            self.has_shown_trouble = false;
        }
    }

    pub fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| !run.is_over)
    }

    pub fn ended(&self) -> Option<Ended> {
        self.run.as_ref()?.ended()
    }

    pub fn has_succeeded(&self) -> bool {
        self.ended().is_some_and(|ended| ended.exit.code() == 0)
    }

    /// Running, and past its startup probe.
    pub fn has_started(&self) -> bool {
        self.running().is_some_and(|run| run.probers.has_started())
    }

    pub fn is_restarted_after(&self, exit: Exit, pod: &Pod) -> bool {
        match (self.role, pod.restart_policy()) {
            (Role::Sidecar, _) | (Role::Main, "Always") => true,
            (_, "Never") => false,
            _ => exit.code() != 0,
        }
    }

    /// It has ended, and will not run again.
    pub fn is_finished(&self, pod: &Pod) -> bool {
        self.ended()
            .is_some_and(|ended| !self.is_restarted_after(ended.exit, pod))
    }

    pub fn fail(&mut self, reason: &'static str, message: String) {
        self.fault = Some(Fault {
            reason,
            message: message.into(),
        });
    }

    pub fn has_fault(&self, reason: &str) -> bool {
        self.fault
            .as_ref()
            .is_some_and(|fault| fault.reason == reason)
    }
}
