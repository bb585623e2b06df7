//! How many Pods serve, through a whole run: the ready endpoints of each Service, and the Ready Pods of each workload.

use super::{Change, ChangeKind, EntryId, Trace};
use crate::base::Table;
use crate::object::{Key, Kind, Object, Pod, Service, Uid};

/// From this entry on, so many more Pods of one revision serve.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub entry: EntryId,
    pub revision: i64,
    pub by: i64,
}

#[derive(Debug, Default)]
pub struct Serving {
    pub shifts: Vec<Shift>,
    /// Of a Service: the workloads whose Pods have served it.
    pub workloads: Vec<Key>,
}

impl Serving {
    /// The number that serve after each entry that changed it.
    pub fn counts(&self) -> impl Iterator<Item = (EntryId, i64)> {
        let mut count = 0;
        self.shifts
            .chunk_by(|a, b| a.entry == b.entry)
            .map(move |shifts| {
                count += shifts.iter().map(|shift| shift.by).sum::<i64>();
                (shifts[0].entry, count)
            })
    }

    /// The least number that serve from one entry until another.
    pub fn fewest(&self, from: EntryId, until: EntryId) -> i64 {
        let mut fewest = 0;
        for (entry, count) in self.counts().take_while(|(entry, _)| *entry < until) {
            fewest = if entry < from {
                count
            } else {
                fewest.min(count)
            };
        }
        fewest
    }

    fn shift(&mut self, entry: EntryId, revision: i64, by: i64) {
        let mut of_entry = self
            .shifts
            .iter_mut()
            .rev()
            .take_while(|it| it.entry == entry);
        match of_entry.find(|it| it.revision == revision) {
            Some(shift) => shift.by += by,
            None => self.shifts.push(Shift {
                entry,
                revision,
                by,
            }),
        }
    }
}

/// The Pods that a slice lists as ready. Of a Service with two address families only the first counts.
pub fn ready_endpoints<'a>(
    slice: &'a Object,
    service: &Object,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let family = service.spec()["ipFamilies"][0].str_or("IPv4");
    let endpoints = if slice["addressType"].str() == family {
        slice["endpoints"].items()
    } else {
        &[]
    };
    endpoints
        .iter()
        .filter(|endpoint| endpoint["conditions"]["ready"].is_true())
        .map(|endpoint| endpoint["targetRef"]["uid"].str())
}

fn is_serving(object: &Object) -> bool {
    !object.is_terminating() && Pod::of(object).is_some_and(|pod| pod.is_ready())
}

struct Tally<'a> {
    trace: &'a Trace,
    all: Table<Key, Serving>,
    /// The workload and the revision of each Pod, which a slice would otherwise look up at each of its changes.
    lineages: Table<Uid, (Option<Key>, i64)>,
}

impl Tally<'_> {
    fn lineage(&mut self, uid: &str) -> (Option<Key>, i64) {
        if let Some(known) = self.lineages.get(uid) {
            return known.clone();
        }
        let trace = self.trace;
        let pod = trace.version_at(uid, usize::MAX).map(|it| &it.object);
        let lineage = (
            pod.and_then(|pod| trace.workload_of(pod)).map(Object::key),
            pod.and_then(|pod| trace.first_revision_of(pod))
                .unwrap_or(1),
        );
        self.lineages.insert(uid.into(), lineage.clone());
        lineage
    }

    fn pod(&mut self, change: &Change) {
        let served = self.trace.before(change).is_some_and(is_serving);
        let serves = change.kind != ChangeKind::Deleted && is_serving(&change.object);
        if served != serves
            && let (Some(workload), revision) = self.lineage(&change.object.uid())
        {
            let by = if serves { 1 } else { -1 };
            self.all
                .entry(workload)
                .or_default()
                .shift(change.entry, revision, by);
        }
    }

    fn slice(&mut self, change: &Change) {
        let (trace, slice) = (self.trace, &change.object);
        let key = slice.sibling(Kind::SERVICE, slice.labels()[Service::NAME_LABEL].str());
        let Some(birth) = trace.latest_named(&key, usize::MAX) else {
            return;
        };
        let after = Some(slice).filter(|_| change.kind != ChangeKind::Deleted);
        let mut serving = std::mem::take(self.all.entry(key.clone()).or_default());
        for (version, by) in [(trace.before(change), -1), (after, 1)] {
            let service = &trace.changes[birth].object;
            for pod in version
                .into_iter()
                .flat_map(|it| ready_endpoints(it, service))
            {
                let (workload, revision) = self.lineage(pod);
                serving.shift(change.entry, revision, by);
                if let Some(workload) = workload.filter(|it| !serving.workloads.contains(it)) {
                    serving.workloads.push(workload);
                }
            }
        }
        self.all.insert(key, serving);
    }
}

impl Trace {
    /// By the name of the Service or the workload, so one that is deleted and made again has a gap.
    pub fn serving(&self) -> Table<Key, Serving> {
        let mut tally = Tally {
            trace: self,
            all: Table::default(),
            lineages: Table::default(),
        };
        for change in &self.changes {
            match change.object.kind {
                Kind::POD => tally.pod(change),
                Kind::ENDPOINT_SLICE => tally.slice(change),
                _ => {}
            }
        }
        tally.all
    }
}
