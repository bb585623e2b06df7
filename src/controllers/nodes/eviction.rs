//! The taint eviction controller: deletes the Pods that do not tolerate their node's NoExecute taints, or no longer.

use super::{disrupted, node_of, pods_on};
use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{SortedMap, SortedSet, Time, Value};
use crate::object::{Collection, Key, Kind, Node, Object, Pod, Uid};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, NodeWhy, Why};

const REASON: &str = "DeletionByTaintManager";
const EVENT: &str = "TaintManagerEviction";

#[derive(Default)]
pub struct TaintEviction {
    /// When each Pod's countdown ends, and its length. No later taint changes it. It begins again with the controller.
    countdowns: SortedMap<Uid, (Time, i64)>,
    /// Left alone until their tolerations or their node's taints change. Being terminating spares a Pod nothing.
    evicted: SortedSet<Uid>,
}

/// None of them for a node that is not there.
fn evicting_taints(node: Option<Node>) -> Vec<Value> {
    let Some(node) = node else { return Vec::new() };
    node.taints()
        .iter()
        .filter(|taint| taint["effect"].str() == "NoExecute")
        .cloned()
        .collect()
}

fn taints_under(cache: &Collection, pod: &Pod) -> Vec<Value> {
    evicting_taints(node_of(cache, pod))
}

/// The seconds for which a Pod bears a taint; none if it does for ever. The first toleration that fits decides.
fn patience(pod: &Pod, taint: &Value) -> Option<i64> {
    let fits = |toleration: &&Value| {
        let covers =
            |field: &str| toleration[field].is_empty() || toleration[field] == taint[field];
        covers("effect")
            && covers("key")
            && (toleration["operator"].str() == "Exists" || toleration["value"] == taint["value"])
    };
    pod.tolerations()
        .iter()
        .find(fits)
        .map_or(Some(0), |it| it["tolerationSeconds"].as_int())
}

impl Controller for TaintEviction {
    fn actor(&self) -> Actor {
        Actor::TaintEviction
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        match object.kind {
            Kind::POD if event.is_removal() => {
                self.countdowns.remove(&object.uid());
                self.evicted.remove(&object.uid());
            }
            Kind::POD
                if event.touches(Object::spec)
                    && Pod::of(object)
                        .is_some_and(|pod| !taints_under(event.cache, &pod).is_empty()) =>
            {
                self.evicted.remove(&object.uid());
                event.queue(object.key());
            }
            Kind::NODE
                if evicting_taints(event.old.and_then(Node::of))
                    != evicting_taints(Node::of(object)) =>
            {
                for pod in pods_on(event.cache, object) {
                    self.evicted.remove(&pod.uid());
                    event.queue(pod.key());
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx.cache.get(key).and_then(Pod::of) else {
            return Ok(());
        };
        if self.evicted.contains(&pod.uid()) {
            return Ok(());
        }
        let named = format!("Pod {}/{}", pod.namespace(), pod.name());
        let limits = taints_under(cx.cache, &pod)
            .into_iter()
            .filter_map(|taint| Some((patience(&pod, &taint)?, taint)));
        let Some((limit, taint)) = limits.min_by_key(|(limit, _)| *limit) else {
            if self.countdowns.remove(&pod.uid()).is_some() {
                cx.report(&pod, EVENT, format!("Cancelling deletion of {named}"));
            }
            return Ok(());
        };

        let is_tolerated = taints_under(cx.cache, &pod)
            .iter()
            .all(|taint| pod.tolerates(taint));
        let (due, limit) = if is_tolerated {
            *self
                .countdowns
                .entry(pod.uid())
                .or_insert((cx.now + seconds(limit), limit))
        } else {
            (cx.now, 0)
        };
        let taint = taint["key"].text();
        if cx.now < due {
            cx.decide(Why::Node(NodeWhy::Tolerated {
                taint,
                seconds: limit,
            }));
            cx.requeue_at(due);
            return Ok(());
        }
        cx.decide(Why::Node(match limit {
            ..=0 => NodeWhy::NotTolerated { taint },
            _ => NodeWhy::TolerationOver {
                taint,
                seconds: limit,
            },
        }));
        cx.report(&pod, EVENT, format!("Marking for deletion {named}"));
        let Ok(live) = cx.get_live::<Pod>(key) else {
            return Ok(());
        };
        cx.patch_status(
            &live,
            disrupted(
                &live,
                REASON,
                "Taint manager: deleting due to NoExecute taint",
                cx.now,
            ),
        )?;
        Context::unless_gone(cx.delete(&pod))?;
        self.countdowns.remove(&pod.uid());
        self.evicted.insert(pod.uid());
        Ok(())
    }
}
