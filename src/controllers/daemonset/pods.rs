//! Making and deleting a DaemonSet's Pods. The scheduler places them, led by an affinity for one node.

use super::{DaemonPods, Move};
use crate::apiserver::ApiResult;
use crate::base::{list, map};
use crate::object::{DaemonSet, Pod};
use crate::runtime::{Context, Expectations};

const NODE_TERMS: &str =
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";
/// A node's own agents are needed most when it is in trouble.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];

pub fn model(set: &DaemonSet, hash: &str) -> Pod {
    let mut pod = set.new_pod(set.template());
    let labels = pod.at_mut("metadata.labels");
    labels.set(DaemonSet::HASH_LABEL, hash);
    labels.set(
        DaemonSet::GENERATION_LABEL,
        set.annotation(DaemonSet::TEMPLATE_GENERATION),
    );

    let network = pod
        .uses_host_network()
        .then_some(("network-unavailable", "NoSchedule"));
    let tolerations = pod.at_mut("spec.tolerations").items_mut();
    for (name, effect) in TOLERATED.into_iter().chain(network) {
        let wanted = map! { "key" => format!("node.kubernetes.io/{name}"), "operator" => "Exists", "effect" => effect };
        match tolerations
            .iter_mut()
            .find(|own| wanted.keys().all(|field| own[field] == wanted[field]))
        {
            Some(own) => *own = wanted,
            None => tolerations.push(wanted),
        }
    }
    pod
}

/// The node that a Pod is on, or is meant for.
pub fn target_of(pod: &Pod) -> Option<&str> {
    let mut named = pod.required_nodes()["nodeSelectorTerms"]
        .items()
        .iter()
        .map(|term| term["matchFields"].find("key", "metadata.name"));
    Some(pod.node())
        .filter(|node| !node.is_empty())
        .or_else(|| named.find_map(|field| field["values"][0].as_str()))
}

impl DaemonPods<'_> {
    pub(super) fn carry_out(
        &self,
        cx: &mut Context<'_>,
        step: Move<'_>,
        expected: &mut Expectations,
    ) -> ApiResult<()> {
        cx.decide(step.why);
        for node in step.create_on {
            let field =
                map! { "key" => "metadata.name", "operator" => "In", "values" => list![node] };
            let mut pod = self.model.clone();
            *pod.at_mut(NODE_TERMS) = list![map! { "matchFields" => list![field] }];
            match cx.api().create(&pod) {
                Ok(created) => {
                    expected.expect_creation(self.set, cx.now);
                    cx.report(
                        self.set,
                        "SuccessfulCreate",
                        format!("Created pod: {}", created.name()),
                    );
                }
                Err(error) if error.is_namespace_terminating() => return Ok(()),
                Err(error) => {
                    cx.warn(self.set, "FailedCreate", format!("Error creating: {error}"));
                    return Err(error);
                }
            }
        }
        for pod in step.delete {
            if cx.delete(pod).is_ok() {
                expected.expect_deletion(self.set, pod, cx.now);
                cx.report(
                    self.set,
                    "SuccessfulDelete",
                    format!("Deleted pod: {}", pod.name()),
                );
            }
        }
        Ok(())
    }
}
