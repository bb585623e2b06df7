//! The page's colours. `tests/palette.rs` holds them to `web/css/theme.css`.

use crate::trace::Actor;

/// `0xrrggbb`, in the light theme and in the dark one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32, pub u32);

pub const PANEL: Colour = Colour(0xffffff, 0x141b2a);
pub const SUNKEN: Colour = Colour(0xf6f8fb, 0x0f1522);
pub const LINE: Colour = Colour(0xdfe5ee, 0x29334a);
pub const EDGE: Colour = Colour(0x8d9bb1, 0x65738e);
pub const TEXT: Colour = Colour(0x111a2c, 0xe6ebf4);
pub const MUTED: Colour = Colour(0x5a687f, 0x9aa8bf);
pub const ACCENT: Colour = Colour(0x1d56d8, 0x7fb0ff);
pub const HALO: Colour = Colour(0xfcd34d, 0xb8922a);
pub const GOOD: Colour = Colour(0x13773a, 0x62d68f);
pub const GOOD_SOFT: Colour = Colour(0xebfaf0, 0x14301f);
pub const BUSY: Colour = Colour(0x98560a, 0xf2b857);
pub const BUSY_SOFT: Colour = Colour(0xfff8ea, 0x322713);
pub const DANGER: Colour = Colour(0xc0222a, 0xff8f94);
pub const DANGER_SOFT: Colour = Colour(0xfdeeee, 0x3a1c22);
pub const TERMINAL: Colour = Colour(0x111a2c, 0x2a3651);
pub const ON_TERMINAL: Colour = Colour(0xf2f5fa, 0xf2f5fa);

/// Revisions take these in turn. None is red or green, which mean something else.
pub const REVISIONS: [Colour; 4] = [
    Colour(0x1d5fe0, 0x74a9ff),
    Colour(0xa84d08, 0xf7a94f),
    Colour(0x9326c9, 0xd69bff),
    Colour(0x0b7285, 0x4fd0e3),
];

pub fn revision_slot(revision: i64) -> usize {
    (revision.max(1) - 1) as usize % REVISIONS.len()
}

pub fn revision_colour(revision: i64) -> Colour {
    REVISIONS[revision_slot(revision)]
}

pub fn revision_class(revision: i64) -> &'static str {
    ["rev-1", "rev-2", "rev-3", "rev-4"][revision_slot(revision)]
}

pub const OTHER_ACTOR: Colour = Colour(0x7a5a12, 0xd9bd78);
/// By the names that the style sheet puts after `by-`.
pub const ACTORS: [(&str, Colour); 20] = [
    ("kubectl", Colour(0x526079, 0xaab6ca)),
    ("kube-apiserver", ACCENT),
    ("deployment-controller", Colour(0x7432e0, 0xbfa0ff)),
    ("replicaset-controller", Colour(0x0a756c, 0x4fd6c6)),
    ("replication-controller", Colour(0x0a756c, 0x4fd6c6)),
    ("statefulset-controller", Colour(0xa21caf, 0xee9bf7)),
    ("garbage-collector", Colour(0xb8400c, 0xffa371)),
    ("namespace-controller", Colour(0x4338ca, 0xa9b1ff)),
    ("endpointslice-controller", Colour(0x086a9e, 0x67cbf7)),
    ("endpoint-controller", Colour(0x086a9e, 0x67cbf7)),
    ("operator", Colour(0xa21caf, 0xee9bf7)),
    ("daemon-set-controller", Colour(0x0e6f86, 0x5fd3ee)),
    ("job-controller", Colour(0x0e6f86, 0x5fd3ee)),
    ("cronjob-controller", Colour(0x945a06, 0xf5c15c)),
    ("horizontal-pod-autoscaler", Colour(0x945a06, 0xf5c15c)),
    ("node-controller", Colour(0xb3261e, 0xff9d94)),
    ("disruption-controller", Colour(0x4338ca, 0xa9b1ff)),
    ("resourcequota-controller", Colour(0x4338ca, 0xa9b1ff)),
    ("scheduler", Colour(0xb81860, 0xff97c2)),
    ("kubelet", Colour(0x47730e, 0xa9db5c)),
];

impl Colour {
    pub fn of(actor: Actor) -> Self {
        let name = if matches!(actor, Actor::Operator(_)) {
            "operator"
        } else {
            actor.id()
        };
        ACTORS
            .iter()
            .find(|(known, _)| *known == name)
            .map_or(OTHER_ACTOR, |(_, colour)| *colour)
    }

    /// So many percent of this colour, and the rest of the panel's.
    pub fn tint(self, percent: u32) -> Self {
        let mix = |ink: u32, ground: u32| {
            let channel = |at: u32| {
                ((ink >> at & 255) * percent + (ground >> at & 255) * (100 - percent) + 50) / 100
            };
            channel(16) << 16 | channel(8) << 8 | channel(0)
        };
        Self(mix(self.0, PANEL.0), mix(self.1, PANEL.1))
    }
}
