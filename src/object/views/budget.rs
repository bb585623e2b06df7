use super::view;
use crate::base::{Time, Value};
use crate::object::{Collection, Kind, Object, Selector, condition};

view! {
    /// A PodDisruptionBudget.
    Budget: Object for DISRUPTION_BUDGET {
        selector_spec: &Value = spec.selector,
        min_available: &Value = spec.minAvailable,
        max_unavailable: &Value = spec.maxUnavailable,
        unhealthy_eviction_policy: &str = spec.unhealthyPodEvictionPolicy,
        current_healthy: i64 = status.currentHealthy,
        desired_healthy: i64 = status.desiredHealthy,
        expected_pods: i64 = status.expectedPods,
        disruptions_allowed: i64 = status.disruptionsAllowed,
        /// By name, when each eviction was granted.
        disrupted_pods: &Value = status.disruptedPods,
    }
}

impl Budget {
    pub fn selector(&self) -> Selector {
        Selector::from_spec(self.selector_spec())
    }

    /// A budget without a selector covers nothing; one with an empty selector, its whole namespace.
    pub fn covering<'a>(objects: &'a Collection, pod: &'a Object) -> impl Iterator<Item = Self> {
        let budgets = objects
            .list(Kind::DISRUPTION_BUDGET, pod.namespace())
            .filter_map(Self::of);
        budgets.filter(|budget| {
            budget.selector_spec().exists() && budget.selector().matches(pod.labels())
        })
    }

    /// Sets the number of evictions allowed in a status, and the condition that goes with it.
    pub fn allow(&self, status: &mut Value, allowed: i64, now: Time) {
        let reason = if allowed > 0 {
            "SufficientPods"
        } else {
            "InsufficientPods"
        };
        let verdict = condition::new(
            "DisruptionAllowed",
            condition::spelled(allowed > 0),
            reason,
            "",
            now,
        );
        condition::set(
            status,
            verdict
                .with("message", "")
                .with("observedGeneration", self.generation()),
        );
        status.set("disruptionsAllowed", allowed);
    }
}
