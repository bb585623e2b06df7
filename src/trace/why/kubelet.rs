//! The kubelet's reasons.

use serde::{Deserialize, Serialize};

use crate::base::Text;
use crate::object::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Probe {
    Startup,
    Readiness,
    Liveness,
}

impl Probe {
    /// Its field in a container, its name, and that name at the head of an Event.
    fn spellings(self) -> [&'static str; 3] {
        match self {
            Self::Startup => ["startupProbe", "startup", "Startup"],
            Self::Readiness => ["readinessProbe", "readiness", "Readiness"],
            Self::Liveness => ["livenessProbe", "liveness", "Liveness"],
        }
    }

    pub fn field(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn name(self) -> &'static str {
        self.spellings()[1]
    }

    pub fn title(self) -> &'static str {
        self.spellings()[2]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    PostStart,
    PreStop,
}

impl Hook {
    pub fn field(self) -> &'static str {
        match self {
            Self::PostStart => "postStart",
            Self::PreStop => "preStop",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KubeletWhy {
    // Starting.
    Rejected {
        reason: Text,
    },
    Lacks {
        object: Key,
        key: Option<Text>,
    },
    Unbound {
        claim: Key,
    },
    Pulls {
        image: Text,
        seconds: i64,
    },
    PullFailed {
        image: Text,
        seconds: i64,
    },
    ImageRefused {
        image: Text,
        reason: Text,
    },
    /// `done` of the `total` init containers are out of the way.
    NextInLine {
        container: Text,
        done: i64,
        total: i64,
    },
    HookSleeps {
        container: Text,
        hook: Hook,
        seconds: i64,
    },
    HookFailed {
        container: Text,
        hook: Hook,
    },

    // Running.
    ProbePassed {
        container: Text,
        probe: Probe,
        seconds: i64,
    },
    ProbeFailed {
        container: Text,
        probe: Probe,
        failures: i64,
    },
    Exited {
        container: Text,
        code: i64,
        policy: Text,
    },
    /// The limit is empty if it has none.
    OutOfMemory {
        container: Text,
        limit: Text,
    },
    BackOff {
        container: Text,
        seconds: i64,
        restarts: i64,
    },
    NewImage {
        container: Text,
        image: Text,
    },

    // Stopping.
    Overdue {
        seconds: i64,
    },
    SidecarsLast,
    OnlySidecarsLeft {
        sidecars: i64,
    },
    GraceOver {
        container: Text,
        seconds: i64,
    },
}
