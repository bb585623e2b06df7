//! The Pod garbage collector: ends the Pods that no kubelet ever will.

use super::{disrupted, node_of, pods_on};
use crate::apiserver::{ApiResult, DeleteOptions};
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time};
use crate::object::{Collection, Key, Kind, Node, OUT_OF_SERVICE, Object, Pod};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, NodeWhy, Why};

const ROUND_SECONDS: i64 = 20;
/// A missing node gets this long to register.
const QUARANTINE_SECONDS: i64 = 40;

#[derive(Default)]
pub struct PodCollector {
    missing_since: SortedMap<Text, Time>,
}

fn fault_of(cache: &Collection, pod: &Pod) -> Option<NodeWhy> {
    if pod.is_finished() && pod.is_terminating() && pod.deletion_grace_seconds().unwrap_or(0) == 0 {
        return None;
    }
    let is_retired = |node: Node| {
        node.is_down()
            && node
                .taints()
                .iter()
                .any(|taint| taint["key"].str() == OUT_OF_SERVICE)
    };
    match node_of(cache, pod) {
        None if !pod.node().is_empty() => Some(NodeWhy::NodeGone {
            node: pod.node().into(),
        }),
        node => {
            (pod.is_terminating() && node.is_none_or(is_retired)).then_some(NodeWhy::NobodyToStopIt)
        }
    }
}

impl Controller for PodCollector {
    fn actor(&self) -> Actor {
        Actor::PodCollector
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (cache, object) = (event.cache, event.object);
        let pods = match object.kind {
            Kind::POD
                if !event.is_removal()
                    && (event.touches(Object::spec) || object.is_terminating()) =>
            {
                vec![object]
            }
            Kind::NODE => {
                self.missing_since.remove(object.name());
                pods_on(cache, object).collect()
            }
            _ => return,
        };
        for pod in pods
            .into_iter()
            .filter_map(Pod::of)
            .filter(|pod| fault_of(cache, pod).is_some())
        {
            let elapsed = event.now.since(Time::default());
            let next_round = (elapsed.as_secs() as i64 / ROUND_SECONDS + 1) * ROUND_SECONDS;
            event.queue_after(pod.key(), seconds(next_round).saturating_sub(elapsed));
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx.cache.get(key).and_then(Pod::of) else {
            return Ok(());
        };
        let Some(why) = fault_of(cx.cache, &pod) else {
            return Ok(());
        };
        let mut status = pod.status().clone();
        if let NodeWhy::NodeGone { node } = &why {
            let due = *self.missing_since.entry(node.clone()).or_insert(cx.now)
                + seconds(QUARANTINE_SECONDS);
            if cx.now < due {
                cx.requeue_at(due);
                return Ok(());
            }
            status = disrupted(
                &pod,
                "DeletionByPodGC",
                "PodGC: node no longer exists",
                cx.now,
            );
        }
        cx.decide(Why::Node(why));
        if !pod.is_finished() {
            cx.patch_status(&pod, status.with("phase", "Failed"))?;
            // The deletion follows a round trip later, in which the Pod's owner may act first.
            cx.queue(key.clone());
            return Ok(());
        }
        let at_once = DeleteOptions {
            propagation: None,
            grace_seconds: Some(0),
            uid: Some(pod.uid()),
        };
        Context::unless_gone(cx.api().delete(key, &at_once))
    }
}
