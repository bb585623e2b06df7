//! Nodes that are lost, and drains that a disruption budget refuses.

use super::chain::{Finding, that_are};
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure};
use crate::kubectl::quoted;
use crate::object::{Kind, Object, Workload, condition};
use crate::trace::{Actor, Halted, Health, Relation};

const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

fn is_down(node: &Object) -> bool {
    matches!(condition::find(node.status(), "Ready")["status"].str(), "False" | "Unknown")
}

/// Down, or silent and not yet found to be.
pub fn is_out(scene: Scene<'_>, node: &Object) -> bool {
    is_down(node) || scene.is_halted(Halted::Kubelet(node.key().name))
}

/// Someone has vouched that it is off, so its Pods are removed without their kubelet.
pub fn is_retired(node: &Object) -> bool {
    is_down(node) && node.spec()["taints"].find("key", OUT_OF_SERVICE).exists()
}

/// Ends a finding at a node that is out.
pub fn blame<'a>(scene: Scene<'a>, finding: Finding<'a>, node: &Object) -> Finding<'a> {
    let name = quoted(node.name());
    let is_stopped = scene.is_halted(Halted::Kubelet(node.key().name));
    // In a scenario, a node that is down and not stopped has just been started.
    let is_returning = !is_stopped && !scene.has_snapshot();
    let start = is_stopped.then(|| Cure::StartNode.by(format!("sim start node/{name}")));
    let retire = format!("kubectl taint node {name} {OUT_OF_SERVICE}=nodeshutdown:NoExecute");
    let retire = (is_down(node) && !is_retired(node) && !is_returning).then(|| Cure::OutOfService.by(retire));
    let finding = match is_down(node) {
        true => finding.then(node, Cause::Lost).quoting(condition::find(node.status(), "Ready")["message"].str()),
        false => finding.then(node, Cause::Silent),
    };
    finding.stuck_if(!is_returning).cured_by(start).cured_by(retire)
}

pub fn examine<'a>(scene: Scene<'a>, node: &'a Object) -> Option<Finding<'a>> {
    if is_out(scene, node) {
        return Some(blame(scene, Finding::default(), node));
    } else if !node.spec()["unschedulable"].is_true() {
        return None;
    }
    let pods = scene.related(Relation::OnNode(node.key().name));
    let pods = pods.filter(|(pod, health)| *health != Health::Ended && pod.controller_key(Kind::DAEMON_SET).is_none());
    let finding = Finding::of(node, Cause::Draining { pods: pods.clone().count() });
    let mut budgets = scene.all(Kind::DISRUPTION_BUDGET).filter(|budget| allows_none(budget));
    let protected = budgets.find_map(|budget| {
        let mut ready = pods.clone().filter_map(that_are(Health::Fine));
        Some((budget, ready.find(|pod| covers(budget, pod))?))
    });
    match protected {
        Some((budget, pod)) => Some(refusal(scene, finding.then(pod, Cause::Protected), budget, pod)),
        None => {
            let mut leaving = pods.filter_map(that_are(Health::Terminating)).peekable();
            leaving.peek().is_some().then(|| finding.after(leaving))
        }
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
    let cordoned = scene.all(Kind::NODE).filter(|node| allows_none(budget) && node.spec()["unschedulable"].is_true());
    let pods = cordoned.flat_map(|node| scene.related(Relation::OnNode(node.key().name)));
    let pod = pods.filter_map(that_are(Health::Fine)).find(|pod| covers(budget, pod))?;
    Some(refusal(scene, Finding::default(), budget, pod))
}

fn refusal<'a>(scene: Scene<'a>, finding: Finding<'a>, budget: &'a Object, pod: &Object) -> Finding<'a> {
    let [healthy, required] = ["currentHealthy", "desiredHealthy"].map(|field| budget.count(field));
    let finding = finding.then(budget, Cause::Budget { healthy, required }).by(Actor::Disruption);
    let drain = format!(" && kubectl drain {} --ignore-daemonsets", quoted(pod.spec()["nodeName"].str()));
    let workload = scene.workload_of(pod).filter(|workload| workload.kind.is_scalable());
    let loosen = match budget.spec()["minAvailable"].exists() {
        true => remedy::patch(budget, "spec.minAvailable", (healthy - 1).max(0)),
        false => remedy::patch(budget, "spec.maxUnavailable", budget.count("expectedPods") - healthy + 1),
    };
    let loosen = Cure::LoosenBudget.by(loosen + &drain);
    // With every Pod healthy the budget would allow one, so the root is what keeps the others from being so.
    let expected = budget.count("expectedPods").max(workload.map_or(0, |workload| workload.replicas()));
    if expected > required {
        let unready =
            scene.related(Relation::InNamespace(budget.key().namespace)).filter_map(that_are(Health::Unready));
        return finding.after(unready.filter(|pod| covers(budget, pod))).after(workload).cured(loosen);
    }
    let scale = |workload: &Object| {
        let replicas = workload.replicas() + required - healthy + 1;
        Cure::ScaleUpAndDrain.by(format!("{} --replicas={replicas}{drain}", kubectl("scale", workload)))
    };
    finding
        .stuck()
        .cured_by(workload.filter(|_| budget.spec()["minAvailable"].as_int().is_some()).map(scale))
        .cured(loosen)
}
