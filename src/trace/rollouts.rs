//! When each change of a workload's Pod template began, and when it had been carried out.

use serde::{Deserialize, Serialize};

use super::{ChangeKind, EntryId, Trace};
use crate::object::{DaemonSet, Deployment, Key, Object, StatefulSet, Workload};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rollout {
    pub begun: EntryId,
    /// None if the run ended first, or the template changed again.
    pub finished: Option<EntryId>,
}

/// What `kubectl rollout status` waits for.
pub fn is_rolled_out(object: &Object) -> bool {
    let is_complete = if let Some(deployment) = Deployment::of(object) {
        [
            deployment.updated(),
            deployment.actual_replicas(),
            deployment.available(),
        ] == [deployment.replicas(); 3]
    } else if let Some(set) = StatefulSet::of(object) {
        set.ready() >= set.replicas()
            && set.updated() >= set.replicas() - set.partition().unwrap_or(0)
    } else {
        DaemonSet::of(object)
            .is_some_and(|set| set.updated_nodes().min(set.available_nodes()) >= set.wanted_nodes())
    };
    is_complete && object.is_observed()
}

impl Trace {
    /// Of the latest workload with this name.
    pub fn rollouts(&self, workload: &Key) -> Vec<Rollout> {
        let mut rollouts: Vec<Rollout> = Vec::new();
        let Some(birth) = self.latest_named(workload, usize::MAX) else {
            return rollouts;
        };
        let template = |object: &Object| Some(Workload::of(object)?.template().clone());
        for &id in self.history(&self.changes[birth].object.uid()) {
            let change = &self.changes[id];
            if change.kind != ChangeKind::Modified {
                continue;
            }
            if self.before(change).and_then(template) != template(&change.object) {
                rollouts.push(Rollout {
                    begun: change.entry,
                    finished: None,
                });
            } else if let Some(rollout) = rollouts.last_mut()
                && rollout.finished.is_none()
                && is_rolled_out(&change.object)
            {
                rollout.finished = Some(change.entry);
            }
        }
        rollouts
    }
}
