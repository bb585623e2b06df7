//! Where each moment stands. Time is to scale, but what happens within milliseconds is spread out, to show its order.

use std::time::Duration;

use crate::base::Sort;
use crate::base::time::millis;
use crate::trace::{EntryId, Trace, What};

/// The least room between two things that happen, if there is room for it.
const WIDEST_STRETCH: f32 = 22.0;
/// Stretching never takes more of the axis than this.
const STRETCHED_SHARE: f32 = 0.6;
/// After the last thing that happens, to show how the run ends.
const TAIL_SHARE: f32 = 0.14;
/// In seconds. The pause that the runner leaves after a step is drawn no wider than a stretch.
const PAUSE: std::ops::Range<f32> = 1.9..2.1;
const LEAST_TICK_GAP: f32 = 62.0;
/// In milliseconds.
const TICK_STEPS: [u64; 12] = [
    100,
    500,
    1000,
    2000,
    5000,
    10_000,
    30_000,
    60_000,
    300_000,
    1_800_000,
    21_600_000,
    432_000_000,
];

/// An entry at which something that is drawn begins.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    entry: EntryId,
    seconds: f32,
    x: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    stops: Vec<Stop>,
    pixels_per_second: f32,
    right: f32,
}

impl Axis {
    /// `entries` has the first and the last entry of the picture, and any in between, in any order.
    pub fn new(trace: &Trace, mut entries: Vec<EntryId>, left: f32, end: f32) -> Self {
        let right = end - TAIL_SHARE * (end - left);
        entries.order();
        entries.dedup();
        let seconds = |entry: EntryId| trace.time_between(entries[0], entry).as_secs_f32();
        let gap = |pair: &[EntryId]| {
            let gap = seconds(pair[1]) - seconds(pair[0]);
            let is_pause =
                PAUSE.contains(&gap) && matches!(trace.entries[pair[1]].what, What::Command(_));
            if is_pause { 0.0 } else { gap }
        };
        let gaps: Vec<f32> = entries.windows(2).map(gap).collect();
        let least =
            ((right - left) * STRETCHED_SHARE / gaps.len().max(1) as f32).min(WIDEST_STRETCH);
        let width_at = |scale: f32| gaps.iter().map(|gap| (gap * scale).max(least)).sum::<f32>();
        let (mut scale, mut too_large) =
            (0.0, (right - left) / gaps.iter().sum::<f32>().max(0.001));
        for _ in 0..20 {
            let middle = (scale + too_large) / 2.0;
            if width_at(middle) > right - left {
                too_large = middle;
            } else {
                scale = middle;
            }
        }
        let mut stops = vec![Stop {
            entry: entries[0],
            seconds: 0.0,
            x: left,
        }];
        for (gap, &entry) in gaps.iter().zip(&entries[1..]) {
            let x = stops[stops.len() - 1].x + (gap * scale).max(least);
            stops.push(Stop {
                entry,
                seconds: seconds(entry),
                x,
            });
        }
        Self {
            stops,
            pixels_per_second: scale,
            right: end,
        }
    }

    pub fn right(&self) -> f32 {
        self.right
    }

    fn is_stretched(&self, from: Stop, to: Stop) -> bool {
        let to_scale = (to.seconds - from.seconds) * self.pixels_per_second;
        !(0.5 * to_scale..2.0 * to_scale).contains(&(to.x - from.x))
    }

    pub fn x_of(&self, trace: &Trace, entry: EntryId) -> f32 {
        let next = self.stops.partition_point(|stop| stop.entry <= entry);
        let from = self.stops[next.saturating_sub(1)];
        let Some(&to) = self.stops.get(next).filter(|_| next > 0) else {
            return from.x;
        };
        let share = if self.is_stretched(from, to) {
            (entry - from.entry) as f32 / (to.entry - from.entry) as f32
        } else {
            trace.time_between(from.entry, entry).as_secs_f32() / (to.seconds - from.seconds)
        };
        from.x + share * (to.x - from.x)
    }

    /// The spans that are drawn at more than twice the scale of the rest, or less than half.
    pub fn stretches(&self) -> Vec<(f32, f32)> {
        let mut spans: Vec<(f32, f32)> = Vec::new();
        for pair in self
            .stops
            .windows(2)
            .filter(|pair| self.is_stretched(pair[0], pair[1]))
        {
            match spans.last_mut().filter(|span| span.1 == pair[0].x) {
                Some(span) => span.1 = pair[1].x,
                None => spans.push((pair[0].x, pair[1].x)),
            }
        }
        spans
    }

    /// Round times, and where they fall.
    pub fn ticks(&self) -> Vec<(f32, Duration)> {
        let (first, last) = (self.stops[0], self.stops[self.stops.len() - 1]);
        let most = (last.x - first.x) / LEAST_TICK_GAP;
        let step = TICK_STEPS
            .into_iter()
            .find(|step| last.seconds * 1000.0 / *step as f32 <= most)
            .unwrap_or((last.seconds * 500.0) as u64 + 1);
        let mut ticks = vec![(first.x, Duration::ZERO)];
        for number in 1..=(last.seconds * 1000.0) as u64 / step {
            let time = millis(number * step);
            let next = self
                .stops
                .partition_point(|stop| stop.seconds < time.as_secs_f32());
            let Some([from, to]) = self.stops.get(next - 1..=next) else {
                break;
            };
            let x = from.x
                + (to.x - from.x) * (time.as_secs_f32() - from.seconds)
                    / (to.seconds - from.seconds);
            if x - ticks[ticks.len() - 1].0 > 0.6 * LEAST_TICK_GAP {
                ticks.push((x, time));
            }
        }
        ticks
    }
}
