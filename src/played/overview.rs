//! A run told app by app: what its last change did to each. The engine works it out, and puts it into words.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::base::Text;
use crate::object::Key;

/// The id of the step that applies an upgrade.
pub const UPGRADE: &str = "upgrade";

/// Times are in milliseconds since the change began.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Overview {
    /// False for a snapshot that has only been looked at.
    pub has_change: bool,
    pub is_upgrade: bool,
    /// When the last app came to rest.
    pub length: u64,
    /// Trouble first.
    pub apps: Vec<App>,
    /// Those that belong to no app.
    pub findings: Vec<Finding>,
    /// What kubectl wrote, and is no part of an app.
    pub also_changed: Vec<Key>,
    pub left_behind: Vec<Key>,
    pub removed: Vec<Key>,
    pub assumptions: Vec<Prose>,
    /// Such as `2 outages, 1 stuck rollout`, and `9 apps changed, 3 untouched`.
    pub headline: Prose,
    pub tally: Prose,
}

/// A workload, with the Services that select its Pods.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct App {
    pub key: Key,
    /// With its kind or its namespace, if another app has the same name.
    pub name: Text,
    /// Each with how many Pods served it before, at the worst, and at the end.
    pub services: Vec<(Key, [usize; 3])>,
    pub verdict: Verdict,
    /// The change has added it. The verdict does not tell, if it is in trouble.
    pub is_new: bool,
    pub changes: Vec<Edit>,
    /// The names of the Pods that it had before, and has no more.
    pub replaced: Vec<Text>,
    pub pods: Pods,
    /// From its first write until it had rolled out. None if it never did.
    pub took: Option<u64>,
    /// The first is from before the change. Empty for what is not meant to serve, such as a Job.
    pub levels: Vec<Level>,
    pub outages: Vec<Outage>,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// What became of it, unless a finding tells that.
    pub result: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Outage,
    Refused,
    Stuck,
    RolledOut,
    /// With no Pod replaced.
    Changed,
    Added,
    Removed,
    Untouched,
}

impl Verdict {
    pub fn is_trouble(self) -> bool {
        self <= Self::Stuck
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Outage => "outage",
            Self::Refused => "refused",
            Self::Stuck => "stuck",
            Self::RolledOut => "rolled-out",
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Untouched => "untouched",
        }
    }
}

/// A field, in the API's own word. Both values are empty unless they are short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub field: Text,
    pub from: Text,
    pub to: Text,
}

/// At the end. Those that are Ready or have succeeded count as old or new.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pods {
    pub old: usize,
    pub new: usize,
    pub unready: usize,
}

/// So many Pods from before the change, and from after it, serve from this time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub at: u64,
    pub old: usize,
    pub new: usize,
}

impl Level {
    pub fn total(&self) -> usize {
        self.old + self.new
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outage {
    pub service: Key,
    /// None if it is all of them.
    pub port: Option<i64>,
    pub from: u64,
    /// None if it does not end.
    pub lasts: Option<u64>,
    pub cause: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub concern: Concern,
    pub text: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Concern {
    Outage,
    Refused,
    Stuck,
    DataLoss,
    /// It has changed, and no Pod is restarted for that.
    Configuration,
    Note,
}

impl Concern {
    /// None for a warning, which fails no upgrade.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Outage => Some(Verdict::Outage),
            Self::Refused => Some(Verdict::Refused),
            Self::Stuck => Some(Verdict::Stuck),
            Self::DataLoss | Self::Configuration | Self::Note => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Outage => "outage",
            Self::Refused => "refused",
            Self::Stuck => "stuck",
            Self::DataLoss => "data-loss",
            Self::Configuration => "restarts-nothing",
            Self::Note => "note",
        }
    }
}

impl App {
    /// How many served before, at the worst, and at the end.
    pub fn serving(&self) -> Option<[usize; 3]> {
        let fewest = self.levels.iter().map(Level::total).min()?;
        Some([
            self.levels.first()?.total(),
            fewest,
            self.levels.last()?.total(),
        ])
    }
}

impl Overview {
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.apps
            .iter()
            .flat_map(|app| &app.findings)
            .chain(&self.findings)
    }

    pub fn has_trouble(&self) -> bool {
        self.all_findings()
            .any(|finding| finding.concern.verdict().is_some())
    }
}

/// An overview as bytes, so that an embedded player, which never shows it, needs no code to read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

impl Packed {
    pub fn of(overview: &Overview) -> Self {
        Self(postcard::to_allocvec(overview).expect("every part has a known length"))
    }

    /// None if the run has no overview.
    pub fn unpack(&self) -> Option<Overview> {
        postcard::from_bytes(&self.0).ok()
    }
}
