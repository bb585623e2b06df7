//! The variants of a scenario under one transport.

use std::rc::Rc;

use super::Reel;

/// Messages this close together, in milliseconds, are one burst, through which the variants advance in lockstep.
const BURST: u128 = 250;

/// A list of moments, each with a position in every reel. Steps begin together, and within a step no variant runs
/// ahead of another by more than a burst of cluster time.
#[derive(Debug)]
pub struct Lockstep {
    pub reels: Vec<Rc<Reel>>,
    /// The moment at which each message of each reel appears. A lone reel needs none.
    moments: Vec<Vec<usize>>,
    length: usize,
}

impl Lockstep {
    pub fn new(reels: Vec<Rc<Reel>>) -> Self {
        if let [reel] = &reels[..] {
            return Self {
                length: reel.messages.len(),
                moments: Vec::new(),
                reels,
            };
        }
        let (mut moments, mut length) = (vec![Vec::new(); reels.len()], 0);
        let next = |reel: &Reel, shown: &[usize]| {
            let message = *reel.messages.get(shown.len())?;
            let (step, entries) = (reel.step_of(message), &reel.played.trace.entries);
            let begun = entries[reel.played.steps[step].entries.start].at;
            Some((
                step,
                entries[message.entry].at.since(begun).as_millis() / BURST,
            ))
        };
        while let Some(earliest) = reels
            .iter()
            .zip(&moments)
            .filter_map(|(reel, shown)| next(reel, shown))
            .min()
        {
            for (reel, shown) in reels.iter().zip(&mut moments) {
                if next(reel, shown) == Some(earliest) {
                    shown.push(length);
                }
            }
            length += 1;
        }
        Self {
            reels,
            moments,
            length,
        }
    }

    /// Never 0, since a scenario always has a step.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The position in one reel at a moment.
    pub fn position(&self, reel: usize, moment: usize) -> usize {
        self.moments.get(reel).map_or(moment, |shown| {
            shown.partition_point(|at| *at <= moment).saturating_sub(1)
        })
    }

    /// The moment at which one reel reaches a position.
    pub fn moment(&self, reel: usize, position: usize) -> usize {
        self.moments
            .get(reel)
            .map_or(position, |shown| shown[position.min(shown.len() - 1)])
    }
}
