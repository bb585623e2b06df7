//! How an image behaves, as a scenario declares it.

use std::time::Duration;

use crate::base::time::millis;
use crate::base::{Text, Value};
use crate::object::{Pod, condition};

/// Longer than any run.
pub const NEVER: Duration = Duration::from_secs(1 << 31);
const BRIEFLY: Duration = millis(500);

/// The words that stand for an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Runs,
    Succeeds,
    Fails,
    NeverReady,
    PullFails,
    Crashes,
    SlowToStop,
}

impl Behaviour {
    pub const NAMED: [(&str, Self); 7] = [
        ("runs", Self::Runs),
        ("succeeds", Self::Succeeds),
        ("fails", Self::Fails),
        ("never-ready", Self::NeverReady),
        ("pull-fails", Self::PullFails),
        ("crashes", Self::Crashes),
        ("slow-to-stop", Self::SlowToStop),
    ];

    /// As a Pod's status tells it. None if its containers have not started.
    pub fn shown_by(pod: &Pod) -> Option<Self> {
        match (
            pod.phase(),
            pod.waiting_container().at("state.waiting.reason").str(),
        ) {
            ("Succeeded", _) => Some(Self::Succeeds),
            ("Failed", _) => Some(Self::Fails),
            _ if pod.is_ready() => Some(Self::Runs),
            (_, reason) if Pod::PULL_FAILURES.contains(&reason) => Some(Self::PullFails),
            (_, "CrashLoopBackOff") => Some(Self::Crashes),
            // The node controller takes readiness from the Pods of a lost node, and leaves their containers' alone.
            ("Running", _) if condition::holds(pod.status(), "ContainersReady") => Some(Self::Runs),
            ("Running", _) => Some(Self::NeverReady),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i64),
    OutOfMemory,
    /// At the end of a grace period.
    Killed,
}

impl Exit {
    pub fn code(self) -> i64 {
        match self {
            Self::Code(code) => code,
            Self::OutOfMemory | Self::Killed => 137,
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Code(0) => "Completed",
            Self::OutOfMemory => "OOMKilled",
            Self::Code(_) | Self::Killed => "Error",
        }
    }
}

/// All times but `pull` and `stops_in` count from each start.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// None if it cannot be pulled.
    pub pull: Option<Duration>,
    pub warm_up: Duration,
    pub fails_after: Duration,
    pub runs_for: Option<Duration>,
    pub exit: Exit,
    pub stops_in: Duration,
    /// None if any port answers.
    pub ports: Option<Vec<i64>>,
    /// What it prints as it starts, and as it ends by itself.
    pub logs: Option<Text>,
    pub logs_at_exit: Option<Text>,
    /// The word or the map that it was read from.
    pub declared: Value,
}

impl From<Behaviour> for Image {
    fn from(word: Behaviour) -> Self {
        let mut image = Self {
            pull: Some(Duration::ZERO),
            warm_up: Duration::ZERO,
            fails_after: NEVER,
            runs_for: None,
            exit: Exit::Code(0),
            stops_in: BRIEFLY,
            ports: None,
            logs: None,
            logs_at_exit: None,
            declared: Behaviour::NAMED
                .iter()
                .find(|(_, known)| *known == word)
                .map(|(name, _)| *name)
                .into(),
        };
        match word {
            Behaviour::Runs => {}
            Behaviour::Succeeds => image.runs_for = Some(BRIEFLY),
            Behaviour::Fails | Behaviour::Crashes => {
                image.runs_for = Some(BRIEFLY);
                image.exit = Exit::Code(1);
            }
            Behaviour::NeverReady => image.warm_up = NEVER,
            Behaviour::PullFails => image.pull = None,
            Behaviour::SlowToStop => image.stops_in = NEVER,
        }
        image
    }
}

impl Image {
    pub fn word(&self) -> Option<Behaviour> {
        Behaviour::NAMED
            .iter()
            .find(|(name, _)| *name == self.declared.str())
            .map(|(_, word)| *word)
    }

    /// For the simple kubelet, which knows only the words.
    pub fn nearest_word(&self) -> Behaviour {
        self.word()
            .unwrap_or(match (self.pull, self.runs_for, self.exit) {
                (None, ..) => Behaviour::PullFails,
                (_, None, _) => Behaviour::Runs,
                (_, _, Exit::Code(0)) => Behaviour::Succeeds,
                _ => Behaviour::Fails,
            })
    }

    /// `never-ready` keeps its word even in a container that has nothing to fail.
    pub fn is_never_ready_without_probe(&self, container: &Value) -> bool {
        const CHECKS: [&str; 4] = [
            "readinessProbe",
            "livenessProbe",
            "startupProbe",
            "lifecycle",
        ];
        self.warm_up == NEVER
            && self.word().is_some()
            && CHECKS.iter().all(|field| container[*field].is_null())
    }
}
