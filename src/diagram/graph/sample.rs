//! The objects worth looking at for a picture: all of them, apart from the many Pods of one owner, of which a few will
//! do, and the Pods of owners that the picture has no room for.

use super::Lens;
use super::layout::MOST_STACKED;
use crate::base::Sort;
use crate::object::{Kind, Uid};
use crate::trace::{Change, ChangeId, ChangeKind, Group, Relation, Trace};

/// Of an owner that has had more Pods than this, only the first few are read.
const FEW_PODS: usize = 64;
/// With more owners of Pods than this, not all of them are drawn.
const FEW_OWNERS: usize = 100;

#[derive(Default)]
pub struct Sample {
    /// In order.
    pub births: Vec<ChangeId>,
    /// For each owner of many Pods: the first in the sample, and how many of those that exist are not in it.
    pub unseen: Vec<(ChangeId, usize)>,
}

/// One owner's Pods, which are read only if their tree is drawn.
pub struct Deferred<'a> {
    /// An object of the sample in that tree: the owner, or the first of the Pods if the owner does not exist.
    pub beside: Uid,
    pub owner: &'a Uid,
    pub pods: &'a Group,
}

impl Sample {
    pub fn at<'a>(
        trace: &'a Trace,
        changes: usize,
        wanted: &[Uid],
        lens: &Lens,
    ) -> (Self, Vec<Deferred<'a>>) {
        let mut sample = Self::default();
        let mut owners = 0;
        for (relation, group) in trace.groups() {
            match relation {
                Relation::OfKind(kind) if *kind != Kind::POD => {
                    sample.add_all(trace, group, changes)
                }
                Relation::PodOf(_) if group.count(changes) > 0 => owners += 1,
                _ => {}
            }
        }
        // Any Pod may then have cards under it.
        let needs_all_pods = trace.has_pod_owners();
        let wanted = wanted
            .iter()
            .filter_map(|uid| trace.version_at(uid, changes));
        let wanted: Vec<&Change> = wanted.filter(|it| it.object.kind == Kind::POD).collect();
        let mut deferred = Vec::new();
        for (relation, pods) in trace.groups() {
            let Relation::PodOf(owner) = relation else {
                continue;
            };
            let mut own = wanted.clone();
            own.retain(|it| it.object.owner_references()[0]["uid"].str() == &**owner);
            let may_wait = owners > FEW_OWNERS && !owner.is_empty() && own.is_empty();
            if needs_all_pods {
                sample.add_all(trace, pods, changes);
            } else if may_wait && let Some(first) = pods.present(changes).next() {
                let mut beside = owner.clone();
                if trace
                    .version_at(owner, changes)
                    .is_none_or(|it| it.kind == ChangeKind::Deleted)
                {
                    let birth = trace.creation_of(first);
                    sample.births.push(birth);
                    beside = trace.changes[birth].object.uid();
                }
                deferred.push(Deferred {
                    beside,
                    owner,
                    pods,
                });
            } else {
                sample.add_pods(trace, pods, changes, &own, lens.more_of(owner));
            }
        }
        sample.put_in_order();
        (sample, deferred)
    }

    pub fn put_in_order(&mut self) {
        self.births.order();
        self.births.dedup();
    }

    fn add_all(&mut self, trace: &Trace, group: &Group, changes: usize) {
        for number in group.so_far(changes) {
            self.births.push(trace.creation_of(number));
        }
    }

    /// `wanted` has the latest versions of some of these Pods.
    pub fn add_pods(
        &mut self,
        trace: &Trace,
        pods: &Group,
        changes: usize,
        wanted: &[&Change],
        more: usize,
    ) {
        if pods.so_far(changes).len() <= FEW_PODS {
            return self.add_all(trace, pods, changes);
        }
        let mut shown = Vec::new();
        for number in pods.present(changes).take(MOST_STACKED + more) {
            shown.push(trace.creation_of(number));
        }
        for pod in wanted {
            let birth = trace.history(&pod.object.uid())[0];
            if pod.kind == ChangeKind::Deleted {
                self.births.push(birth);
            } else if !shown.contains(&birth) {
                shown.push(birth);
            }
        }
        if let Some(first) = shown.first() {
            self.unseen
                .push((*first, pods.count(changes) - shown.len()));
        }
        self.births.append(&mut shown);
    }
}
