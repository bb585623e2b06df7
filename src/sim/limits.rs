//! How large a run may grow.

use super::footprint::Footprint;
use crate::apiserver::{ApiError, ApiResult};
use crate::object::{Kind, Object, Workload};
use crate::trace::{Change, ChangeKind, Limit, Note, Trace};

/// Neither Events count, nor what the cluster makes for itself as it starts.
pub const MAX_OBJECTS: usize = 30_000;
/// By the estimate. The rest of 500 MB is for the input, and for showing the run.
pub const MAX_BYTES: usize = 450_000_000;
const MAX_ENTRIES: usize = 2_000_000;

pub struct Limits {
    pub footprint: Footprint,
    max_bytes: usize,
    objects: usize,
    /// None while the cluster starts.
    max_objects: Option<usize>,
    /// The limit that a request ran into.
    refused: Option<Limit>,
}

/// A count that could only end at the limit, after a long wait.
pub fn wants_too_many_pods(object: &Object) -> bool {
    Workload::of(object).is_some_and(|workload| workload.replicas() > MAX_OBJECTS as i64)
}

impl Limits {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            footprint: Footprint::default(),
            max_bytes,
            objects: 0,
            max_objects: None,
            refused: None,
        }
    }

    /// The cluster has started. Of its objects only a snapshot's count: the reader never asked for the others.
    pub fn begin_counting(&mut self, trace: &Trace) {
        let loaded = &trace.changes[trace.snapshot.loaded.clone()];
        let given = loaded
            .iter()
            .filter(|change| change.object.kind != Kind::EVENT)
            .count();
        self.max_objects = Some(self.objects + MAX_OBJECTS.saturating_sub(given));
    }

    /// The limit that ends the run, if it has reached one.
    pub fn exceeded(&self, trace: &Trace) -> Option<Limit> {
        if self.refused.is_some() {
            self.refused
        } else if self.footprint.bytes(trace) > self.max_bytes {
            Some(Limit::MemoryBytes(self.max_bytes))
        } else if trace.entries.len() > MAX_ENTRIES {
            Some(Limit::TraceEntries(MAX_ENTRIES))
        } else {
            None
        }
    }

    pub fn count(&mut self, change: &Change, trace: &Trace) {
        self.footprint.add_change(change, trace);
        match change.kind {
            _ if change.object.kind == Kind::EVENT => {}
            ChangeKind::Added => self.objects += 1,
            ChangeKind::Modified => {}
            ChangeKind::Deleted => self.objects -= 1,
        }
    }

    /// A run ends only between reconciles, and one of them can write hundreds of objects. So writes are refused too.
    pub fn admit(&mut self, object: &Object, is_new: bool, trace: &Trace) -> ApiResult<()> {
        let is_full = self.max_objects.is_some_and(|most| self.objects >= most);
        let (limit, most) =
            if wants_too_many_pods(object) || is_full && is_new && object.kind != Kind::EVENT {
                (
                    Limit::Objects(MAX_OBJECTS),
                    format!("{MAX_OBJECTS} objects"),
                )
            } else if self.footprint.bytes(trace) > self.max_bytes {
                (
                    Limit::MemoryBytes(self.max_bytes),
                    format!("{} MB of a run", self.max_bytes / 1_000_000),
                )
            } else {
                return Ok(());
            };
        self.refused.get_or_insert(limit);
        let mut error =
            ApiError::forbidden(&object.key(), &format!("kubereel holds at most {most}"));
        error
            .hints
            .push(("spec.replicas".into(), Note::Limit(limit)));
        Err(error)
    }
}
