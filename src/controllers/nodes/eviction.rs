//! The taint eviction controller: deletes the Pods that do not tolerate their node's NoExecute taints, or no longer.

use super::{disrupted, pods_on};
use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{SortedMap, SortedSet, Time, Value};
use crate::object::{Collection, Key, Kind, Object, Pod, Uid};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, NodeWhy, Why};

const REASON: &str = "DeletionByTaintManager";
const EVENT: &str = "TaintManagerEviction";

#[derive(Default)]
pub struct TaintEviction {
    /// When each Pod's countdown began. It begins again with the controller.
    since: SortedMap<Uid, Time>,
    /// Left alone until their tolerations or their node's taints change. Being terminating spares a Pod nothing.
    evicted: SortedSet<Uid>,
}

fn evicting_taints(node: &Object) -> Vec<&Value> {
    node.spec()["taints"]
        .items()
        .iter()
        .filter(|taint| taint["effect"].str() == "NoExecute")
        .collect()
}

fn taints_under<'a>(cache: &'a Collection, pod: &Pod) -> Vec<&'a Value> {
    cache
        .get(&Key::new(Kind::NODE, "", pod.node()))
        .map(evicting_taints)
        .unwrap_or_default()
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
    pod.spec()["tolerations"]
        .items()
        .iter()
        .find(fits)
        .map_or(Some(0), |it| it["tolerationSeconds"].as_int())
}

impl Controller for TaintEviction {
    fn actor(&self) -> Actor {
        Actor::TaintEviction
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        match object.kind {
            Kind::POD if seen.is_removal() => {
                self.since.remove(&object.uid());
                self.evicted.remove(&object.uid());
            }
            Kind::POD
                if seen.touches(Object::spec)
                    && !taints_under(seen.cache, &object.into()).is_empty() =>
            {
                self.evicted.remove(&object.uid());
                seen.queue(object.key());
            }
            Kind::NODE
                if seen.old.map(evicting_taints).unwrap_or_default() != evicting_taints(object) =>
            {
                for pod in pods_on(seen.cache, object) {
                    self.evicted.remove(&pod.uid());
                    seen.queue(pod.key());
                }
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = cx.cache.get(key).map(Pod::from) else {
            return Ok(());
        };
        if self.evicted.contains(&pod.uid()) {
            return Ok(());
        }
        let named = format!("Pod {}/{}", pod.namespace(), pod.name());
        let limits = taints_under(cx.cache, &pod)
            .into_iter()
            .filter_map(|taint| Some((patience(&pod, taint)?, taint)));
        let Some((limit, taint)) = limits.min_by_key(|(limit, _)| *limit) else {
            if self.since.remove(&pod.uid()).is_some() {
                cx.report(&pod, EVENT, format!("Cancelling deletion of {named}"));
            }
            return Ok(());
        };

        let (due, taint) = (
            *self.since.entry(pod.uid()).or_insert(cx.now) + seconds(limit),
            taint["key"].text(),
        );
        if cx.now < due {
            cx.decide(Why::Node(NodeWhy::Tolerated {
                taint,
                seconds: limit,
            }));
            cx.again_at(due);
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
        let Ok(live) = cx.api().get(key).map(Pod) else {
            return Ok(());
        };
        cx.update_status(
            &live,
            disrupted(
                &live,
                REASON,
                "Taint manager: deleting due to NoExecute taint",
                cx.now,
            ),
        )?;
        Context::unless_gone(cx.delete(&pod))?;
        self.since.remove(&pod.uid());
        self.evicted.insert(pod.uid());
        Ok(())
    }
}
