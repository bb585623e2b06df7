//! Watches: the changes after a resourceVersion, for as long as the server keeps them.

use super::{ApiError, ApiResult, ApiServer, Reason};
use crate::base::Time;
use crate::object::Object;
use crate::trace::ChangeKind;

/// A resourceVersion.
pub type Version = u64;

/// Oldest first.
pub type Watch<'a> = std::collections::vec_deque::Iter<'a, Commit>;

/// One change to the store.
#[derive(Clone, Debug)]
pub struct Commit {
    pub version: Version,
    pub at: Time,
    pub kind: ChangeKind,
    /// The object afterwards, or its last state.
    pub object: Object,
}

impl ApiServer {
    /// The changes so far that came after `from`. A client that is refused must list again.
    pub fn watch(&self, from: Version) -> ApiResult<Watch<'_>> {
        let compacted = self.version() - self.recent.len() as Version;
        if from < compacted {
            return Err(ApiError::new(
                Reason::Expired,
                format!("too old resource version: {from} ({compacted})"),
            ));
        }
        let seen = from.min(self.version()) - compacted;
        Ok(self.recent.range(seen as usize..))
    }

    /// Forgets the changes up to this version, and who wrote the objects that they removed.
    pub fn compact(&mut self, version: Version) {
        while self
            .recent
            .front()
            .is_some_and(|commit| commit.version <= version)
            && let Some(commit) = self.recent.pop_front()
        {
            if commit.kind == ChangeKind::Deleted {
                self.authors.forget(&commit.object);
            }
        }
    }
}
