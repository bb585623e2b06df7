//! The eviction subresource: a deletion that a disruption budget may refuse.

use super::{ApiError, ApiResult, Client, DeleteOptions, Reason};
use crate::object::{Budget, Key, Object, Pod, condition};
use crate::trace::ChangeKind;

impl Client<'_> {
    pub(super) fn evict_stored(&mut self, key: &Key, options: &DeleteOptions) -> ApiResult<Object> {
        let mut pod = self.stored_as::<Pod>(key)?;
        self.call_all_webhooks("CREATE", &pod)?;
        if pod.is_active() && pod.phase() != "Pending" {
            self.spend_budget(&pod)?;
        }
        if !condition::holds(pod.status(), "DisruptionTarget") {
            let evicted = condition::new(
                "DisruptionTarget",
                "True",
                "EvictionByEvictionAPI",
                "Eviction API: evicting",
                self.now,
            );
            condition::set(&mut pod["status"], evicted);
            self.commit(ChangeKind::Modified, pod.into());
        }
        self.delete_stored(key, options)
    }

    fn spend_budget(&mut self, pod: &Pod) -> ApiResult<()> {
        let budget = match &Budget::covering(self.api.store(), pod).collect::<Vec<_>>()[..] {
            [] => return Ok(()),
            [only] => only.clone(),
            _ => {
                let message = "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(ApiError::new(Reason::Unknown, message.into()));
            }
        };
        // A Pod that is not Ready was never counted, so losing it costs nothing.
        let is_met = (1..=budget.current_healthy()).contains(&budget.desired_healthy());
        if !pod.is_ready() && (is_met || budget.unhealthy_eviction_policy() == "AlwaysAllow") {
            return Ok(());
        }
        let allowed = budget.disruptions_allowed();
        if allowed <= 0 || !budget.is_observed() {
            let message = "Cannot evict pod as it would violate the pod's disruption budget.";
            return Err(ApiError::new(Reason::TooManyRequests, message.into()));
        }
        let mut status = budget.status().clone();
        budget.allow(&mut status, allowed - 1, self.now);
        status["disruptedPods"].set(pod.name(), self.now);
        self.commit(
            ChangeKind::Modified,
            Object::from(budget).with("status", status),
        );
        Ok(())
    }
}
