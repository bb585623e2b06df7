//! A StatefulSet's Pods, kept from one reconcile to the next.
//!
//! Every Pod brings several reconciles. If each looked at all the Pods again, the cost would grow with their square.

use std::cell::Cell;

use crate::apiserver::ApiResult;
use crate::base::{SortedMap, SortedSet, Text, Time, bisect};
use crate::controllers::ownership::{self, Scope};
use crate::object::{Key, Kind, Object, Pod, StatefulSet, Workload};
use crate::runtime::Context;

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
pub struct Roster {
    /// That of the set when the Pods were looked at.
    generation: Option<i64>,
    /// In order of ordinal.
    pub members: Vec<Member>,
    pub ready: i64,
    pub revisions: SortedMap<Text, Tally>,
    /// Pods to look at again.
    pub stale: SortedSet<Key>,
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

impl Roster {
    /// Catches up with the cache, adopting and releasing on the way.
    pub fn refreshed(mut self, cx: &mut Context<'_>, set: &StatefulSet) -> ApiResult<Self> {
        let (cache, stale) = (cx.cache, std::mem::take(&mut self.stale));
        let mut changed: Vec<&Object> = Vec::new();
        if self.generation == Some(set.generation()) {
            for key in stale.iter().filter(|key| *key.namespace == *set.namespace()) {
                self.remove(set, &key.name);
                changed.extend(cache.get(key).filter(|pod| pod.is_controlled_by(set)));
            }
            // The real controller does read them all, and takes that long.
            cx.inspected(self.members.len() + changed.len());
        } else {
            self = Self { generation: Some(set.generation()), ..Self::default() };
            changed.extend(ownership::controlled(cache, set, Kind::POD));
        }
        // Those that are released or adopted now stay stale, since the cache does not show that yet.
        self.stale = changed.iter().map(|pod| pod.key()).collect();
        let named_for_it = Scope { fits: &|pod| set.ordinal_of(pod).is_some(), ..Scope::every(Kind::POD) };
        for pod in ownership::claim_among(cx, set, &named_for_it, &mut changed.into_iter())? {
            if !self.stale.remove(&pod.key()) {
                self.stale.insert(pod.key());
            }
            self.add(set, Pod(pod));
        }
        Ok(self)
    }

    pub fn get(&self, ordinal: i64) -> Option<&Member> {
        Some(&self.members[bisect(self.members.len(), &|at| self.members[at].ordinal.cmp(&ordinal)).ok()?])
    }

    /// `web-1` and `web-01` have one ordinal, so the name counts too.
    fn position_of(&self, ordinal: i64, name: &str) -> Result<usize, usize> {
        let order = |member: &Member| member.ordinal.cmp(&ordinal).then_with(|| member.pod.name().cmp(name));
        bisect(self.members.len(), &|position| order(&self.members[position]))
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

    fn remove(&mut self, set: &StatefulSet, name: &str) {
        if let Some(position) = set.ordinal_in(name).and_then(|ordinal| self.position_of(ordinal, name).ok()) {
            let member = self.members.remove(position);
            self.count(&member, -1);
        }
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
