//! What keeps an autoscaler from flapping: stabilisation windows, and limits on the rate of change.

use crate::base::time::seconds;
use crate::base::{Time, Value};

const DOWN_WINDOW: i64 = 300;

/// What an autoscaler remembers, and forgets when the controller manager restarts.
#[derive(Default)]
pub struct Memory {
    proposals: Vec<(Time, i64)>,
    /// Each change that it made to the replicas.
    changes: Vec<(Time, i64)>,
}

/// The seconds for which a proposal to go that way must have stood.
pub fn window(behavior: &Value, grows: bool) -> i64 {
    let (direction, default) = if grows {
        ("scaleUp", 0)
    } else {
        ("scaleDown", DOWN_WINDOW)
    };
    behavior[direction]["stabilizationWindowSeconds"]
        .as_int()
        .unwrap_or(default)
}

impl Memory {
    /// The first count seen stands for a proposal, so that a new autoscaler never shrinks at once.
    pub fn begin(&mut self, current: i64, now: Time) {
        if self.proposals.is_empty() {
            self.proposals.push((now, current));
        }
    }

    /// The beats that were skipped because nothing had changed would each have repeated the last proposal.
    pub fn repeat_proposal(&mut self, last_beat: Time) {
        if let Some((at, _)) = self.proposals.last_mut() {
            *at = last_beat.max(*at);
        }
    }

    pub fn note_change(&mut self, change: i64, now: Time) {
        self.changes.push((now, change));
    }

    /// Whether a rate limit may still loosen by itself.
    pub fn has_recent_changes(&mut self, behavior: &Value, now: Time) -> bool {
        let policies = behavior
            .entries()
            .iter()
            .flat_map(|(_, rules)| rules["policies"].items());
        let longest = policies
            .map(|policy| policy["periodSeconds"].int())
            .max()
            .unwrap_or(0);
        self.changes
            .retain(|(at, _)| now.since(*at) < seconds(longest));
        !self.changes.is_empty()
    }

    /// Grows to the lowest recent proposal, and shrinks to the highest.
    pub fn stabilize(&mut self, behavior: &Value, current: i64, proposed: i64, now: Time) -> i64 {
        let (up, down) = (window(behavior, true), window(behavior, false));
        self.proposals
            .retain(|(at, _)| now.since(*at) < seconds(up.max(down)));
        let within = |window: i64| {
            let recent = self
                .proposals
                .iter()
                .filter(move |(at, _)| now.since(*at) < seconds(window));
            recent.map(|(_, replicas)| *replicas)
        };
        let (floor, ceiling) = (
            within(up).fold(proposed, i64::min),
            within(down).fold(proposed, i64::max),
        );
        self.proposals.push((now, proposed));
        if behavior.exists() {
            current.max(floor).min(ceiling)
        } else {
            ceiling
        }
    }

    /// The furthest that one beat may go. Without a `behavior`, that is up to double, or 4, and down to anything.
    pub fn reach(&self, behavior: &Value, current: i64, grows: bool, now: Time) -> i64 {
        if behavior.is_null() {
            return if grows { (current * 2).max(4) } else { 0 };
        }
        let (rules, sign) = if grows {
            (&behavior["scaleUp"], 1)
        } else {
            (&behavior["scaleDown"], -1)
        };
        let steps = rules["policies"].items().iter().map(|policy| {
            let recent = self
                .changes
                .iter()
                .filter(|(at, _)| now.since(*at) < seconds(policy["periodSeconds"].int()));
            let start = current - recent.map(|(_, change)| change).sum::<i64>();
            let value = policy["value"].int();
            // In floating point, as upstream: 20% of 10 comes to 1.99…, which leaves 1.
            let share = start as f64 * (1.0 + (sign * value) as f64 / 100.0);
            let allowed = match policy["type"].str() {
                "Pods" => value,
                _ if grows => share.ceil() as i64 - start,
                _ => start - share as i64,
            };
            (allowed - sign * (current - start)).max(0)
        });
        let step = match rules["selectPolicy"].str() {
            "Disabled" => None,
            "Min" => steps.min(),
            _ => steps.max(),
        };
        current + sign * step.unwrap_or(0)
    }
}
