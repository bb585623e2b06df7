//! A Pod that has no node. The scheduler's own message says why; the nodes say which one would do.

use super::finding::Finding;
use super::node::{self};
use super::remedy::{self, kubectl};
use super::scene::{Scene, that_are};
use super::{Cause, Cure, Remedy, deployment, pod, stateful};
use crate::base::Value;
use crate::kubectl::{namespace_flag, quoted};
use crate::object::{Kind, Object, Pod, Workload, condition, is_cordoned};
use crate::trace::{Actor, Health, Relation};

const CORDON: &str = "node.kubernetes.io/unschedulable";
/// Words in the scheduler's message that point to a claim, and to other Pods.
const STORAGE_WORDS: [&str; 3] = [
    "persistentvolumeclaim",
    "PersistentVolumeClaim",
    "persistent volumes",
];
const CROWDING_WORDS: [&str; 5] = [
    "Insufficient",
    "Too many pods",
    "free ports",
    "anti-affinity",
    "spread",
];

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Finding<'a> {
    let (pod, spec) = (Pod::from(object), object.spec());
    if !spec["schedulingGates"].is_empty() {
        let gates: Vec<&str> = spec["schedulingGates"]
            .items()
            .iter()
            .map(|gate| gate["name"].str())
            .collect();
        let ungate = Cure::Ungate.by(remedy::patch(object, "spec.schedulingGates", Value::Null));
        return Finding::of(
            object,
            Cause::Gated {
                gates: gates.join(", ").into(),
            },
        )
        .stuck()
        .cured(ungate);
    } else if spec["schedulerName"].str() != "default-scheduler" && !pod.is_unschedulable() {
        let name = spec["schedulerName"].text();
        return Finding::of(object, Cause::OtherScheduler { name })
            .stuck()
            .cured_by(pod::way_back(scene, object));
    }
    let message = condition::find(pod.status(), "PodScheduled")["message"].str();
    if !pod.is_unschedulable() {
        return claims(scene, &pod).unwrap_or_else(|| Finding::awaiting(object, Actor::Scheduler));
    } else if STORAGE_WORDS.iter().any(|word| message.contains(word))
        && let Some(finding) = claims(scene, &pod)
    {
        return finding;
    }
    // What follows the first sentence is about preemption.
    fits_nowhere(
        scene,
        &pod,
        message
            .split(". ")
            .next()
            .unwrap_or_default()
            .trim_end_matches('.'),
    )
}

fn fits_nowhere<'a>(scene: Scene<'a>, pod: &Pod, reasons: &str) -> Finding<'a> {
    let finding = Finding::of(
        pod,
        Cause::NoNode {
            reasons: reasons.into(),
        },
    );
    let is_crowded = CROWDING_WORDS.iter().any(|word| reasons.contains(word));
    let mut leaving = scene
        .related(Relation::OfKind(Kind::POD))
        .filter_map(that_are(Health::Terminating));
    if is_crowded
        && let Some(other) = leaving.find(|it| takes_room(it) && same_workload(scene, it, pod))
    {
        return finding.after([other]).by(Actor::Scheduler);
    } else if is_crowded
        && scene
            .workload_of(pod)
            .is_some_and(|owner| deployment::is_making_way(scene, owner))
    {
        return finding.by(Actor::Deployment);
    }
    open_a_node(scene, finding.stuck(), pod, reasons)
        .cured_by(if is_crowded {
            make_room(scene, pod, reasons)
        } else {
            Vec::new()
        })
        .cured_by(pod::way_back(scene, pod))
}

/// Of a deleted Pod. One that has stopped and has no finalizer is all but gone, and that news is still on its way.
pub fn takes_room(pod: &Object) -> bool {
    pod.spec()["nodeName"].exists()
        && (!Pod::from(pod).is_finished() || pod.finalizers().is_empty())
}

fn same_workload(scene: Scene<'_>, one: &Object, other: &Object) -> bool {
    let [one, other] = [one, other].map(|pod| scene.workload_of(pod).map(Object::uid));
    one.is_some() && one == other
}

fn claims<'a>(scene: Scene<'a>, pod: &Pod) -> Option<Finding<'a>> {
    let finding = || Finding::of(pod, Cause::NeedsClaim);
    pod.claims().find_map(|key| match scene.get(&key) {
        Some(claim) if claim.is_terminating() || claim.phase() != "Bound" => {
            Some(finding().after([claim]).by(Actor::Scheduler))
        }
        Some(_) => None,
        None if is_ephemeral(pod, &key.name) => Some(finding().by(Actor::EphemeralVolume)),
        None if scene
            .workload_of(pod)
            .is_some_and(|set| stateful::claims_for(set, pod.name()).any(|it| it == key)) =>
        {
            Some(finding().by(Actor::StatefulSet))
        }
        None => {
            let create = format!(
                "kubectl apply -f CLAIM.yaml{}",
                namespace_flag(pod.namespace())
            );
            let finding = finding().then_absent(key, Cause::Missing).stuck();
            Some(
                finding
                    .cured(Cure::CreateMissing.template(create))
                    .cured_by(pod::way_back(scene, pod)),
            )
        }
    })
}

/// No volume of the Pod names the claim itself.
fn is_ephemeral(pod: &Pod, claim: &str) -> bool {
    pod.spec()["volumes"]
        .items()
        .iter()
        .all(|it| it.at("persistentVolumeClaim.claimName").str() != claim)
}

/// The taints that keep a Pod off a node, apart from a cordon's.
fn repelling<'n>(pod: &Pod, node: &'n Object) -> Vec<&'n Value> {
    let taints = node.spec()["taints"]
        .items()
        .iter()
        .filter(|taint| taint["key"].str() != CORDON);
    taints
        .filter(|taint| taint["effect"].str() != "PreferNoSchedule" && !pod.tolerates(taint))
        .collect()
}

/// Names a node that only one thing keeps the Pod from, and the command that ends that.
fn open_a_node<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    pod: &Pod,
    reasons: &str,
) -> Finding<'a> {
    let nodes = || scene.all(Kind::NODE).filter(|node| !node.is_stand_in());
    let selected = || nodes().filter(|node| pod.selects(node));
    if let Some(node) = selected().find(|node| is_cordoned(node) && repelling(pod, node).is_empty())
    {
        return finding
            .then(node, Cause::Cordoned)
            .cured(Cure::Uncordon.by(format!("kubectl uncordon {}", quoted(node.name()))));
    } else if let Some(node) =
        selected().find(|node| node::is_out(scene, node) && !repelling(pod, node).is_empty())
    {
        return node::blame(scene, finding, node);
    }
    // A control-plane node is tainted for good reason, so it is the last resort.
    let is_reserved = |node: &&Object| {
        node.labels()
            .get("node-role.kubernetes.io/control-plane")
            .is_some()
    };
    let tainted = selected().filter(|node| !is_cordoned(node) && !repelling(pod, node).is_empty());
    let is_sole_reason = !reasons.contains(", ");
    if let Some(node) = tainted
        .filter(|node| is_sole_reason || !is_reserved(node))
        .min_by_key(is_reserved)
    {
        let spelled = |taint: &&Value| format!("{}:{}", taint["key"].str(), taint["effect"].str());
        let taints: Vec<String> = repelling(pod, node).iter().map(spelled).collect();
        let removals: Vec<String> = taints
            .iter()
            .map(|taint| quoted(&format!("{taint}-")))
            .collect();
        let untaint = format!(
            "kubectl taint node {} {}",
            quoted(node.name()),
            removals.join(" ")
        );
        return finding
            .then(
                node,
                Cause::Tainted {
                    taint: taints.join(", ").into(),
                },
            )
            .cured(Cure::Untaint.by(untaint));
    }
    let mut open = nodes()
        .filter(|node| !is_cordoned(node) && repelling(pod, node).is_empty() && !pod.selects(node));
    finding.cured_by(
        open.find_map(|node| label(pod, node))
            .filter(|_| selected().next().is_none()),
    )
}

/// Gives a node the labels that the Pod asks for, if that is enough.
fn label(pod: &Pod, node: &Object) -> Option<Remedy> {
    let mut wanted = pod.spec()["nodeSelector"].clone();
    let terms = pod.spec().at(
        "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms",
    );
    let rules = terms[0]["matchExpressions"].items().iter();
    for rule in rules.filter(|rule| matches!(rule["operator"].str(), "In" | "Exists")) {
        wanted.set(rule["key"].str(), rule["values"][0].str());
    }
    let mut labelled = node.clone();
    labelled.at_mut("metadata.labels").extend(&wanted);
    let lacking = wanted
        .entries()
        .iter()
        .filter(|(key, value)| node.labels()[&**key] != *value);
    let labels: Vec<String> = lacking
        .map(|(key, value)| quoted(&format!("{key}={}", value.str())))
        .collect();
    pod.selects(&labelled).then(|| {
        Cure::LabelNode.by(format!(
            "{} {} --overwrite",
            kubectl("label", node),
            labels.join(" ")
        ))
    })
}

fn make_room(scene: Scene<'_>, pod: &Pod, reasons: &str) -> Vec<Remedy> {
    let Some(workload) = scene.workload_of(pod) else {
        return Vec::new();
    };
    let mut remedies: Vec<Remedy> = deployment::allow_unavailable(scene, workload, pod)
        .into_iter()
        .collect();
    let siblings = pod
        .controller()
        .into_iter()
        .flat_map(|owner| scene.related(Relation::OwnedBy(owner.uid())));
    let placed = siblings
        .filter_map(that_are(Health::Fine))
        .filter(|it| it.kind == Kind::POD)
        .count() as i64;
    let is_whole = scene
        .controller(pod)
        .is_some_and(|owner| owner.replicas() == workload.replicas());
    if workload.kind.is_scalable() && is_whole && (1..workload.replicas()).contains(&placed) {
        remedies.push(Cure::ScaleDown.by(format!(
            "{} --replicas={placed}",
            kubectl("scale", workload)
        )));
    }
    let lacking = reasons
        .split("Insufficient ")
        .skip(1)
        .filter_map(|rest| rest.split(',').next());
    let requests: Vec<String> = lacking
        .map(|resource| format!("{resource}=AMOUNT"))
        .collect();
    if !requests.is_empty() && workload.kind != Kind::JOB {
        let lower = format!(
            "{} --requests={}",
            kubectl("set resources", workload),
            quoted(&requests.join(","))
        );
        remedies.push(Cure::LowerRequests.template(lower));
    }
    remedies
}
