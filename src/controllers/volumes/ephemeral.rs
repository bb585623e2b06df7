//! Generic ephemeral volumes: a claim that is made for one Pod, and owned by it.

use crate::apiserver::ApiResult;
use crate::base::{Value, list};
use crate::object::{Key, Kind, Lookup, Object, Pod};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, ChangeKind, Why};

pub struct EphemeralClaims;

fn ephemeral_volumes(pod: &Pod) -> impl Iterator<Item = &Value> {
    pod.volumes()
        .iter()
        .filter(|volume| volume["ephemeral"].exists() && !pod.is_terminating())
}

impl Controller for EphemeralClaims {
    fn actor(&self) -> Actor {
        Actor::EphemeralVolume
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let pods = match (event.object.kind, event.change) {
            (Kind::POD, ChangeKind::Added) => vec![event.object],
            (Kind::CLAIM, ChangeKind::Deleted) => event
                .cache
                .lookup(&Lookup::PodsUsingClaim(event.object.key()))
                .collect(),
            _ => return,
        };
        event.queue_all(
            pods.into_iter()
                .filter_map(Pod::of)
                .filter(|pod| ephemeral_volumes(pod).next().is_some())
                .map(|pod| pod.key()),
        );
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(pod) = &cx.cache.get(key).and_then(Pod::of) else {
            return Ok(());
        };
        for volume in ephemeral_volumes(pod) {
            let key = pod.sibling(
                Kind::CLAIM,
                &format!("{}-{}", pod.name(), volume["name"].str()),
            );
            if cx.cache.get(&key).is_some() {
                continue;
            }
            let template = volume.at("ephemeral.volumeClaimTemplate");
            let mut claim = Object::new(&key).with("spec", &template["spec"]);
            claim["metadata"].set("ownerReferences", list![pod.as_controller()]);
            for field in ["labels", "annotations"] {
                claim["metadata"].set(field, &template["metadata"][field]);
            }
            cx.decide(Why::EphemeralVolume {
                volume: volume["name"].text(),
            });
            cx.api().create(&claim)?;
        }
        Ok(())
    }
}
