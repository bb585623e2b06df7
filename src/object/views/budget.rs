use super::view;
use crate::base::{Time, Value};
use crate::object::{Collection, Kind, Object, Workload, condition};

view!(
    /// A PodDisruptionBudget.
    Budget
);

impl Budget {
    /// A budget without a selector covers nothing; one with an empty selector, its whole namespace.
    pub fn covering<'a>(
        objects: &'a Collection,
        pod: &'a Object,
    ) -> impl Iterator<Item = &'a Object> {
        let budgets = objects.list(Kind::DISRUPTION_BUDGET, pod.namespace());
        budgets.filter(|budget| {
            budget.spec()["selector"].exists() && budget.selector().matches(pod.labels())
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
