//! A Pod that has no node. The scheduler's own message says why; the nodes say which one would do.

use super::finding::Finding;
use super::node::{self};
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure, Remedy, deployment, pod, stateful, undo};
use crate::base::{Text, Value};
use crate::object::{
    Event, Kind, Node, OUT_OF_SERVICE, Object, Pod, Workload, condition, is_cordoned, node_name_of,
};
use crate::syntax::{namespace_flag, quoted};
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

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object, pod: &Pod) -> Finding<'a> {
    if !pod.scheduling_gates().is_empty() {
        let gates: Vec<&str> = pod
            .scheduling_gates()
            .iter()
            .map(|gate| gate["name"].str())
            .collect();
        let is_in_template =
            scene
                .workload_of(pod)
                .and_then(Workload::of)
                .is_some_and(|workload| {
                    !workload
                        .new_pod(workload.template())
                        .scheduling_gates()
                        .is_empty()
                });
        let mut ungated = Value::empty_map();
        ungated["schedulingGates"] = Value::Null;
        let of_template =
            pod::template_patch(scene, pod, Cure::Ungate, ungated).filter(|_| is_in_template);
        let ungate = of_template.unwrap_or_else(|| {
            Cure::Ungate.by(remedy::patch(object, "spec.schedulingGates", Value::Null))
        });
        return Finding::of(
            object,
            Cause::Gated {
                gates: gates.join(", ").into(),
            },
        )
        .stuck()
        .cured(ungate);
    } else if pod.scheduler_name() != "default-scheduler" && !pod.is_unschedulable() {
        let name = pod.scheduler_name().into();
        return Finding::of(object, Cause::OtherScheduler { name })
            .stuck()
            .cured_by(undo::way_back(scene, object));
    }
    let message = condition::find(pod.status(), "PodScheduled")["message"].str();
    if !pod.is_unschedulable() {
        return claims(scene, pod).unwrap_or_else(|| Finding::awaiting(object, Actor::Scheduler));
    } else if STORAGE_WORDS.iter().any(|word| message.contains(word))
        && let Some(finding) = claims(scene, pod)
    {
        return finding;
    }
    // What follows the first sentence is about preemption.
    fits_nowhere(
        scene,
        pod,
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
    if !pod.nominated_node().is_empty() {
        let node: Text = pod.nominated_node().into();
        let victims = scene.members(
            Relation::OnNode(node.clone()),
            Kind::POD,
            Health::Terminating,
        );
        return Finding::of(pod, Cause::Nominated { node })
            .after(victims)
            .by(Actor::Scheduler);
    } else if is_crowded && let Some(other) = leaving_sibling(scene, pod) {
        return finding.after([other]).by(Actor::Scheduler);
    } else if is_crowded
        && scene
            .workload_of(pod)
            .is_some_and(|owner| deployment::is_making_way(scene, owner))
    {
        return finding.by(Actor::Deployment);
    } else if scene.is_unplaceable(pod)
        && (is_crowded && scene.has_freed_room() || has_new_volume(scene, pod))
    {
        // The scheduler's message is out of date, and no new one will come.
        return Finding::of(pod, Cause::NodesUnknown).by(Actor::Scheduler);
    }
    let finding = if is_crowded {
        with_preemption(scene, finding, pod)
    } else {
        finding
    };
    open_a_node(scene, finding.stuck(), pod, reasons)
        .cured_by(if is_crowded {
            make_room(scene, pod, reasons)
        } else {
            Vec::new()
        })
        .cured_by(undo::way_back(scene, pod))
}

/// Adds the Pod that took the room of this one's predecessor.
fn with_preemption<'a>(scene: Scene<'a>, finding: Finding<'a>, pod: &Pod) -> Finding<'a> {
    let prefix = pod.name_prefix().unwrap_or(pod.name());
    let mut events = scene
        .related(Relation::Preemptions(pod.key().namespace))
        .map(|(event, _)| Event(event));
    let Some(event) = events.find(|event| event.subject_name().starts_with(prefix)) else {
        return finding;
    };
    // "Preempted by pod UID on node NAME"
    let message = event.message();
    match message
        .split(' ')
        .nth(3)
        .and_then(|uid| scene.with_uid(uid))
        .and_then(Pod::of)
    {
        Some(other) => finding.then(
            &other,
            Cause::Preempts {
                victim: event.subject_name().into(),
                priority: other.priority(),
            },
        ),
        None => finding.quoting(message),
    }
}

/// Of a deleted Pod. One that has stopped and has no finalizer is all but gone, and that news is still on its way.
pub fn takes_room(pod: &Object) -> bool {
    !node_name_of(pod).is_empty()
        && (Pod::of(pod).is_some_and(|pod| !pod.is_finished()) || pod.finalizers().is_empty())
}

/// A Pod of the same workload that is about to free its room.
fn leaving_sibling<'a>(scene: Scene<'a>, pod: &Object) -> Option<&'a Object> {
    let workload = scene.workload_of(pod)?;
    let sets = |health| scene.members(Relation::OwnedBy(workload.uid()), Kind::REPLICA_SET, health);
    let owners = [workload]
        .into_iter()
        .chain(sets(Health::Fine))
        .chain(sets(Health::Terminating));
    owners
        .flat_map(|owner| scene.pods(owner, Health::Terminating))
        .find(|other| takes_room(other))
}

/// Whether one of its claims has been bound since the snapshot.
fn has_new_volume(scene: Scene<'_>, pod: &Pod) -> bool {
    let mut claims = pod.claims().filter_map(|key| scene.get(&key));
    claims
        .any(|claim| claim.phase() == "Bound" && !claim.is_stand_in() && !scene.is_as_loaded(claim))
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
                    .cured_by(undo::way_back(scene, pod)),
            )
        }
    })
}

/// No volume of the Pod names the claim itself.
fn is_ephemeral(pod: &Pod, claim: &str) -> bool {
    pod.volumes()
        .iter()
        .all(|it| it.at("persistentVolumeClaim.claimName").str() != claim)
}

/// The taints that keep a Pod off a node, apart from a cordon's.
fn repelling(pod: &Pod, node: &Object) -> Vec<Value> {
    let node = Node::of(node);
    let taints = node
        .iter()
        .flat_map(Node::taints)
        .filter(|taint| taint["key"].str() != CORDON);
    taints
        .filter(|taint| taint["effect"].str() != "PreferNoSchedule" && !pod.tolerates(taint))
        .cloned()
        .collect()
}

/// A controller keeps it in step with a condition of the node, and would put it back.
fn is_managed(taint: &Value) -> bool {
    let key = taint["key"].str();
    key != OUT_OF_SERVICE
        && (key.starts_with("node.kubernetes.io/")
            || key.starts_with("node.cloudprovider.kubernetes.io/"))
}

/// Names a node that only one thing keeps the Pod from, and the command that ends that.
fn open_a_node<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    pod: &Pod,
    reasons: &str,
) -> Finding<'a> {
    let selected = || {
        scene
            .closed_nodes()
            .iter()
            .copied()
            .filter(|node| !node.is_stand_in() && pod.selects(node))
    };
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
        .min_by_key(|node| {
            (
                is_reserved(node),
                repelling(pod, node).iter().any(is_managed),
            )
        })
    {
        let spelled = |taint: &Value| format!("{}:{}", taint["key"].str(), taint["effect"].str());
        let taints: Vec<String> = repelling(pod, node).iter().map(spelled).collect();
        if repelling(pod, node).iter().any(is_managed) {
            return finding
                .then(
                    node,
                    Cause::ManagedTaint {
                        taint: taints.join(", ").into(),
                    },
                )
                .cured(remedy::describe(node));
        }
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
    let nodes = || scene.all(Kind::NODE).filter(|node| !node.is_stand_in());
    if nodes().any(|node| pod.selects(node)) {
        return finding;
    }
    let mut open = nodes().filter(|node| !is_cordoned(node) && repelling(pod, node).is_empty());
    finding.cured_by(open.find_map(|node| label(pod, node)))
}

/// Gives a node the labels that the Pod asks for, if that is enough.
fn label(pod: &Pod, node: &Object) -> Option<Remedy> {
    let mut wanted = pod.node_selector().clone();
    let terms = &pod.required_nodes()["nodeSelectorTerms"];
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
    let placed = scene
        .controller(pod)
        .map_or(0, |owner| scene.pods(owner, Health::Fine).len() as i64);
    let replicas = |owner: &Object| Workload::of(owner).map_or(0, |owner| owner.replicas());
    let is_whole = scene
        .controller(pod)
        .is_some_and(|owner| replicas(owner) == replicas(workload));
    if workload.kind.is_scalable() && is_whole && (1..replicas(workload)).contains(&placed) {
        remedies.push(Cure::ScaleDown.by(format!(
            "{} --replicas={placed}",
            kubectl("scale", workload)
        )));
    }
    remedies.extend(request_less(scene, workload, pod, reasons));
    remedies
}

fn request_less(scene: Scene<'_>, workload: &Object, pod: &Pod, reasons: &str) -> Option<Remedy> {
    let mut requests = Vec::new();
    let mut limits = Vec::new();
    for resource in reasons
        .split("Insufficient ")
        .skip(1)
        .filter_map(|rest| rest.split(',').next())
    {
        // A device, such as a GPU, comes whole, and its limit must equal its request.
        let is_device = resource.contains('/');
        if is_device
            && pod
                .requests()
                .get(resource)
                .is_none_or(|millis| *millis <= 1000)
        {
            return None;
        }
        requests.push(format!("{resource}=AMOUNT"));
        if is_device || resource.starts_with("hugepages-") {
            limits.push(format!("{resource}=AMOUNT"));
        }
    }
    if requests.is_empty() {
        return None;
    }
    let mut edit = format!(
        "{} --requests={}",
        kubectl("set resources", workload),
        quoted(&requests.join(","))
    );
    if !limits.is_empty() {
        edit += &format!(" --limits={}", quoted(&limits.join(",")));
    }
    pod::template_edit(scene, pod, Cure::LowerRequests, &edit)
}
