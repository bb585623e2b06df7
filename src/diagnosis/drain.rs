//! Drains that wait for a Pod to stop, or that a disruption budget refuses.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::{Scene, that_are};
use super::{Cause, Cure};
use crate::object::{Budget, Kind, Object, Workload, is_cordoned, node_name_of};
use crate::syntax::quoted;
use crate::trace::{Actor, Health, Relation};

pub fn node<'a>(scene: Scene<'a>, node: &'a Object) -> Option<Finding<'a>> {
    if !is_cordoned(node) {
        return None;
    }
    let pods = scene.related(Relation::OnNode(node.key().name));
    let pods = pods.filter(|(pod, health)| {
        *health != Health::Ended && pod.controller_key(Kind::DAEMON_SET).is_none()
    });
    let finding = Finding::of(
        node,
        Cause::Draining {
            pods: pods.clone().count(),
        },
    );
    let protected = pods
        .clone()
        .filter_map(that_are(Health::Fine))
        .find_map(|pod| {
            let mut budgets = scene
                .beside(pod, Kind::DISRUPTION_BUDGET, Health::Fine)
                .filter_map(Budget::of);
            Some((
                budgets.find(|budget| allows_none(budget) && covers(budget, pod))?,
                pod,
            ))
        });
    match protected {
        Some((budget, pod)) => Some(refusal(
            scene,
            finding.then(pod, Cause::Protected),
            &budget,
            pod,
        )),
        None => Some(finding.after(pods.filter_map(that_are(Health::Terminating))))
            .filter(Finding::waits),
    }
}

fn allows_none(budget: &Budget) -> bool {
    budget.disruptions_allowed() == 0 && budget.selector_spec().exists()
}

fn covers(budget: &Budget, pod: &Object) -> bool {
    pod.namespace() == budget.namespace() && budget.selector().matches(pod.labels())
}

/// A budget that allows nothing is in the way only while one of its Pods is on a cordoned node.
pub fn budget<'a>(scene: Scene<'a>, budget: &'a Object) -> Option<Finding<'a>> {
    let budget = &Budget::of(budget)?;
    let cordoned = scene
        .all(Kind::NODE)
        .filter(|node| allows_none(budget) && is_cordoned(node));
    let pods = cordoned.flat_map(|node| scene.related(Relation::OnNode(node.key().name)));
    let pod = pods
        .filter_map(that_are(Health::Fine))
        .find(|pod| covers(budget, pod))?;
    Some(refusal(scene, Finding::default(), budget, pod))
}

fn refusal<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    budget: &Budget,
    pod: &Object,
) -> Finding<'a> {
    let (healthy, required) = (budget.current_healthy(), budget.desired_healthy());
    let finding = finding
        .then(budget, Cause::Budget { healthy, required })
        .by(Actor::Disruption);
    let drain = format!(
        " && kubectl drain {} --ignore-daemonsets",
        quoted(node_name_of(pod))
    );
    let workload = scene
        .workload_of(pod)
        .filter(|workload| workload.kind.is_scalable());
    let replicas = workload
        .and_then(Workload::of)
        .map_or(0, |workload| workload.replicas());
    let loosen = match budget.min_available().exists() {
        true => remedy::patch(budget, "spec.minAvailable", (healthy - 1).max(0)),
        false => remedy::patch(
            budget,
            "spec.maxUnavailable",
            budget.expected_pods() - healthy + 1,
        ),
    };
    let loosen = Cure::LoosenBudget.by(loosen + &drain);
    // With every Pod healthy the budget would allow one, so the root is what keeps the others from being so.
    let expected = budget.expected_pods().max(replicas);
    if expected > required {
        return finding
            .after(scene.selected_by(budget, &budget.selector(), Health::Unready))
            .after(workload)
            .cured(loosen);
    }
    let scale = |workload: &Object| {
        let replicas = replicas + required - healthy + 1;
        Cure::ScaleUpAndDrain.by(format!(
            "{} --replicas={replicas}{drain}",
            kubectl("scale", workload)
        ))
    };
    finding
        .stuck()
        .cured_by(
            workload
                .filter(|_| budget.min_available().as_int().is_some())
                .map(scale),
        )
        .cured(loosen)
}
