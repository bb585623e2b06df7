//! The objects worth looking at for a picture: all of them, apart from the Pods of a crowd, of which a few will do.

use super::layout::MOST_CHIPS;
use crate::base::Sort;
use crate::object::{Kind, Uid};
use crate::trace::{ChangeId, ChangeKind, Trace};

/// An owner that has had more Pods than this has a crowd.
const FEW: usize = 64;

pub struct Sample {
    /// In order.
    pub births: Vec<ChangeId>,
    /// For each crowd: its first Pod in the sample, and how many of those that exist are not in it.
    pub unseen: Vec<(ChangeId, usize)>,
}

impl Sample {
    pub fn at(trace: &Trace, changes: usize, focus: Option<&Uid>) -> Self {
        let population = &trace.population;
        let mut births = population.others
            [..population.others.partition_point(|birth| *birth < changes)]
            .to_vec();
        let focused = focus.and_then(|uid| {
            Some((
                *trace.history(uid).first()?,
                trace.version_at(uid, changes)?,
            ))
        });
        let focused = focused.filter(|(_, version)| version.object.kind == Kind::POD);
        let mut unseen = Vec::new();
        for (owner, crowd) in population.pods_by_owner.iter() {
            if crowd.so_far(changes).len() <= FEW || population.pods_own {
                births.extend(crowd.so_far(changes));
                continue;
            }
            let mut shown: Vec<ChangeId> = crowd.present(changes).take(MOST_CHIPS).collect();
            let own_focus = focused.filter(|(birth, version)| {
                let is_own = version.object.meta()["ownerReferences"][0]["uid"].str() == &**owner;
                is_own && version.kind != ChangeKind::Deleted && !shown.contains(birth)
            });
            shown.extend(own_focus.map(|(birth, _)| birth));
            unseen.extend(
                shown
                    .first()
                    .map(|first| (*first, crowd.count(changes) - shown.len())),
            );
            births.extend(shown);
        }
        births.extend(focused.map(|(birth, _)| birth));
        births.order();
        births.dedup();
        Self { births, unseen }
    }
}
