//! Drains that wait for a Pod to stop, or that a disruption budget refuses.

use super::finding::Finding;
use super::remedy::{self, kubectl};
use super::scene::{Scene, that_are};
use super::{Cause, Cure};
use crate::kubectl::quoted;
use crate::object::{Kind, Object, Workload, is_cordoned};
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
    let mut budgets = scene
        .all(Kind::DISRUPTION_BUDGET)
        .filter(|budget| allows_none(budget));
    let protected = budgets.find_map(|budget| {
        let mut ready = pods.clone().filter_map(that_are(Health::Fine));
        Some((budget, ready.find(|pod| covers(budget, pod))?))
    });
    match protected {
        Some((budget, pod)) => Some(refusal(
            scene,
            finding.then(pod, Cause::Protected),
            budget,
            pod,
        )),
        None => Some(finding.after(pods.filter_map(that_are(Health::Terminating))))
            .filter(Finding::waits),
    }
}

fn allows_none(budget: &Object) -> bool {
    budget.count("disruptionsAllowed") == 0 && budget.spec()["selector"].exists()
}

fn covers(budget: &Object, pod: &Object) -> bool {
    pod.namespace() == budget.namespace() && budget.selector().matches(pod.labels())
}

/// A budget that allows nothing is in the way only while one of its Pods is on a cordoned node.
pub fn budget<'a>(scene: Scene<'a>, budget: &'a Object) -> Option<Finding<'a>> {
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
    budget: &'a Object,
    pod: &Object,
) -> Finding<'a> {
    let [healthy, required] = ["currentHealthy", "desiredHealthy"].map(|field| budget.count(field));
    let finding = finding
        .then(budget, Cause::Budget { healthy, required })
        .by(Actor::Disruption);
    let drain = format!(
        " && kubectl drain {} --ignore-daemonsets",
        quoted(pod.spec()["nodeName"].str())
    );
    let workload = scene
        .workload_of(pod)
        .filter(|workload| workload.kind.is_scalable());
    let loosen = match budget.spec()["minAvailable"].exists() {
        true => remedy::patch(budget, "spec.minAvailable", (healthy - 1).max(0)),
        false => remedy::patch(
            budget,
            "spec.maxUnavailable",
            budget.count("expectedPods") - healthy + 1,
        ),
    };
    let loosen = Cure::LoosenBudget.by(loosen + &drain);
    // With every Pod healthy the budget would allow one, so the root is what keeps the others from being so.
    let expected = budget
        .count("expectedPods")
        .max(workload.map_or(0, |workload| workload.replicas()));
    if expected > required {
        let unready = scene
            .beside(budget, Health::Unready)
            .filter(|pod| covers(budget, pod));
        return finding.after(unready).after(workload).cured(loosen);
    }
    let scale = |workload: &Object| {
        let replicas = workload.replicas() + required - healthy + 1;
        Cure::ScaleUpAndDrain.by(format!(
            "{} --replicas={replicas}{drain}",
            kubectl("scale", workload)
        ))
    };
    finding
        .stuck()
        .cured_by(
            workload
                .filter(|_| budget.spec()["minAvailable"].as_int().is_some())
                .map(scale),
        )
        .cured(loosen)
}
