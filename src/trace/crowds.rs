//! Pods by owner or by node, so that a picture of ten thousand reads only the few that it shows.

use super::ChangeId;
use crate::base::{SortedMap, Text};
use crate::object::{Kind, Object};

const STILL_THERE: ChangeId = ChangeId::MAX;
const BLOCK: usize = 64;

#[derive(Debug)]
struct Stay {
    birth: ChangeId,
    from: ChangeId,
    until: ChangeId,
}

/// The Pods that ever had one owner, or were on one node, in the order in which they came.
#[derive(Debug, Default)]
pub struct Crowd {
    stays: Vec<Stay>,
    departures: Vec<ChangeId>,
    /// For each block of stays, the latest end among them.
    latest_ends: Vec<ChangeId>,
}

/// Each question is about the moment after the first `changes`, and a Pod is named by its creation.
impl Crowd {
    fn arrived(&self, changes: usize) -> &[Stay] {
        &self.stays[..self.stays.partition_point(|stay| stay.from < changes)]
    }

    /// Those that have left included.
    pub fn so_far(&self, changes: usize) -> impl ExactSizeIterator<Item = ChangeId> {
        self.arrived(changes).iter().map(|stay| stay.birth)
    }

    pub fn count(&self, changes: usize) -> usize {
        self.arrived(changes).len()
            - self
                .departures
                .partition_point(|departure| *departure < changes)
    }

    pub fn present(&self, changes: usize) -> impl Iterator<Item = ChangeId> {
        let blocks = self
            .arrived(changes)
            .chunks(BLOCK)
            .zip(&self.latest_ends)
            .filter(move |(_, end)| **end >= changes);
        blocks
            .flat_map(|(stays, _)| stays)
            .filter(move |stay| stay.until >= changes)
            .map(|stay| stay.birth)
    }
}

#[derive(Debug, Default)]
pub struct Crowds {
    crowds: Vec<(Text, Crowd)>,
    positions: SortedMap<Text, usize>,
    /// By Pod, counted in the order of their births: its crowd and its stay.
    places: Vec<(usize, usize)>,
}

impl Crowds {
    pub fn iter(&self) -> impl Iterator<Item = (&Text, &Crowd)> {
        self.crowds.iter().map(|(name, crowd)| (name, crowd))
    }

    pub fn get(&self, name: &str) -> Option<&Crowd> {
        self.positions
            .get(name)
            .map(|position| &self.crowds[*position].1)
    }

    /// At the change `now`, a Pod is in the crowd of this name, or has gone.
    pub(super) fn place(&mut self, pod: usize, birth: ChangeId, now: ChangeId, name: Option<&str>) {
        if let Some(&(crowd, stay)) = self.places.get(pod) {
            let (known, crowd) = &mut self.crowds[crowd];
            if name == Some(known) {
                return;
            }
            crowd.stays[stay].until = now;
            crowd.departures.push(now);
            let ends = crowd.stays[stay - stay % BLOCK..]
                .iter()
                .take(BLOCK)
                .map(|stay| stay.until);
            crowd.latest_ends[stay / BLOCK] = ends.max().unwrap_or(now);
        }
        let Some(name) = name else { return };
        let position = self.positions.get(name).copied().unwrap_or_else(|| {
            self.positions.insert(name.into(), self.crowds.len());
            self.crowds.push((name.into(), Crowd::default()));
            self.crowds.len() - 1
        });
        let crowd = &mut self.crowds[position].1;
        let place = (position, crowd.stays.len());
        crowd.stays.push(Stay {
            birth,
            from: now,
            until: STILL_THERE,
        });
        crowd.latest_ends.truncate(place.1 / BLOCK);
        crowd.latest_ends.push(STILL_THERE);
        self.places.resize(self.places.len().max(pod + 1), place);
        self.places[pod] = place;
    }
}

/// Every object but the Events, for a picture.
#[derive(Debug, Default)]
pub struct Population {
    /// By the UID of their first owner, which is empty for those that have none.
    pub pods_by_owner: Crowds,
    pub pods_by_node: Crowds,
    /// The creations of all that is not a Pod.
    pub others: Vec<ChangeId>,
    /// Whether a Pod has ever been named as an owner.
    pub pods_own: bool,
    pod_births: Vec<ChangeId>,
}

impl Population {
    pub(super) fn record(
        &mut self,
        now: ChangeId,
        birth: ChangeId,
        object: &Object,
        is_gone: bool,
    ) {
        if object.kind == Kind::EVENT {
            return;
        }
        let owners = &object.meta()["ownerReferences"];
        self.pods_own |= owners.find("kind", "Pod").exists();
        let is_pod = object.kind == Kind::POD;
        if now == birth {
            if is_pod {
                &mut self.pod_births
            } else {
                &mut self.others
            }
            .push(birth);
        }
        if is_pod {
            let pod = self.pod_births.partition_point(|earlier| *earlier < birth);
            self.pods_by_owner
                .place(pod, birth, now, (!is_gone).then(|| owners[0]["uid"].str()));
            self.pods_by_node.place(
                pod,
                birth,
                now,
                (!is_gone).then(|| object.spec()["nodeName"].str()),
            );
        }
    }
}
