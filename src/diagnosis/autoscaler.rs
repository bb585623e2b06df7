//! An autoscaler, by its own conditions.

use super::Cause;
use super::finding::Finding;
use super::remedy::describe;
use super::scene::Scene;
use crate::base::Value;
use crate::object::{Object, condition};

pub fn examine<'a>(scene: Scene<'a>, autoscaler: &Object) -> Option<Finding<'a>> {
    let fault = fault(autoscaler).filter(|_| can_judge(scene, autoscaler))?;
    let finding = Finding::of(
        autoscaler,
        Cause::CannotScale {
            reason: fault["reason"].text(),
        },
    );
    Some(
        finding
            .quoting(fault["message"].str())
            .stuck()
            .cured(describe(autoscaler)),
    )
}

/// In a scenario, metrics are missing wherever no load is declared. That says nothing of a real cluster.
pub fn can_judge(scene: Scene<'_>, autoscaler: &Object) -> bool {
    let lacks_a_load = |fault: &Value| {
        fault["reason"].str().ends_with("Metric")
            && !fault["message"].str().contains("missing request")
    };
    !autoscaler.conditions().is_empty()
        && (scene.is_as_loaded(autoscaler) || !fault(autoscaler).is_some_and(lacks_a_load))
}

/// Scaling is disabled, on purpose, while the workload has no replicas.
fn fault(autoscaler: &Object) -> Option<&Value> {
    let mut conditions = ["AbleToScale", "ScalingActive"]
        .into_iter()
        .map(|kind| condition::find(autoscaler.status(), kind));
    conditions.find(|it| it["status"].str() == "False" && it["reason"].str() != "ScalingDisabled")
}
