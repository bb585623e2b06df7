//! A StatefulSet's Pods, in order of ordinal.

use std::cell::Cell;

use crate::base::{SortedMap, Text, Time, Value, bisect};
use crate::controllers::pod_index::PodIndex;
use crate::object::{Key, Pod, StatefulSet};

pub struct Member {
    pub ordinal: i64,
    pub pod: Pod,
    pub revision: Text,
    pub is_terminating: bool,
    pub is_ready: bool,
    /// None if it is not Ready.
    pub available_at: Option<Time>,
    /// A reconcile has found nothing to do for it, which holds until it, its claims or the set changes.
    pub is_sound: Cell<bool>,
}

/// The Pods of one revision.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub all: i64,
    pub staying: i64,
}

#[derive(Default)]
pub struct PodsByOrdinal {
    pub members: Vec<Member>,
    pub ready: i64,
    pub revisions: SortedMap<Text, Tally>,
}

impl Member {
    fn new(set: &StatefulSet, pod: Pod, ordinal: i64) -> Self {
        let available_at = match set.min_ready_seconds() {
            0 => pod.is_ready().then(Time::default),
            seconds => pod.available_at(seconds),
        };
        Self {
            ordinal,
            revision: pod.labels()[StatefulSet::REVISION_LABEL].text(),
            is_terminating: pod.is_terminating(),
            is_ready: pod.is_ready(),
            available_at,
            is_sound: Cell::new(false),
            pod,
        }
    }

    pub fn is_available(&self, now: Time) -> bool {
        self.available_at.is_some_and(|at| at <= now)
    }
}

impl PodIndex for PodsByOrdinal {
    type Owner = StatefulSet;

    fn basis(set: &StatefulSet) -> Value {
        set.spec().clone()
    }

    fn add(&mut self, set: &StatefulSet, pod: Pod) {
        if let Some(ordinal) = set.ordinal_of(&pod)
            && let Err(gap) = self.position_of(ordinal, pod.name())
        {
            let member = Member::new(set, pod, ordinal);
            self.count(&member, 1);
            self.members.insert(gap, member);
        }
    }

    fn remove(&mut self, set: &StatefulSet, pod: &Key) {
        if let Some(ordinal) = set.ordinal_in(&pod.name)
            && let Ok(position) = self.position_of(ordinal, &pod.name)
        {
            let member = self.members.remove(position);
            self.count(&member, -1);
        }
    }
}

impl PodsByOrdinal {
    pub fn get(&self, ordinal: i64) -> Option<&Member> {
        Some(
            &self.members[bisect(self.members.len(), &|at| {
                self.members[at].ordinal.cmp(&ordinal)
            })
            .ok()?],
        )
    }

    /// `web-1` and `web-01` have one ordinal, so the name counts too.
    fn position_of(&self, ordinal: i64, name: &str) -> Result<usize, usize> {
        let order = |member: &Member| {
            member
                .ordinal
                .cmp(&ordinal)
                .then_with(|| member.pod.name().cmp(name))
        };
        bisect(self.members.len(), &|position| {
            order(&self.members[position])
        })
    }

    fn count(&mut self, member: &Member, sign: i64) {
        self.ready += sign * i64::from(member.is_ready);
        let tally = self.revisions.entry(member.revision.clone()).or_default();
        tally.all += sign;
        tally.staying += sign * i64::from(!member.is_terminating);
        if tally.all == 0 {
            self.revisions.remove(&member.revision);
        }
    }
}
