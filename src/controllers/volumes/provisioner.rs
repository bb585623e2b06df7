//! The provisioner of the StorageClass `standard`: a volume for each claim that asks, deleted once released.

use std::time::Duration;

use crate::apiserver::ApiResult;
use crate::base::time::millis;
use crate::base::{SortedSet, Value, map};
use crate::object::{Claim, Key, Kind, Object, PROVISIONER, Uid, Volume};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, Why};

const REACTION: Duration = millis(25);

#[derive(Default)]
pub struct Provisioner {
    served: SortedSet<Uid>,
}

impl Provisioner {
    fn has_work_in(&self, object: &Object) -> bool {
        let is_due = match object.kind {
            Kind::CLAIM => {
                object.annotation(Claim::PROVISIONER) == Some(PROVISIONER)
                    && Claim::from(object).volume().is_none()
            }
            Kind::VOLUME => {
                let is_ours = object.annotation(Volume::PROVISIONED_BY) == Some(PROVISIONER);
                is_ours
                    && object.phase() == "Released"
                    && Volume::from(object).reclaim_policy() == "Delete"
            }
            _ => false,
        };
        is_due && !self.served.contains(&object.uid())
    }
}

impl Controller for Provisioner {
    fn actor(&self) -> Actor {
        Actor::Provisioner
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if !seen.is_removal() && self.has_work_in(seen.object) {
            seen.queue_after(seen.object.key(), REACTION);
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(object) = cx.cache.get(key).filter(|object| self.has_work_in(object)) else {
            return Ok(());
        };
        self.served.insert(object.uid());
        if object.kind == Kind::VOLUME {
            return Context::unless_gone(cx.delete(object));
        }
        let claim = Claim::from(object);
        let Some(class) = cx.cache.get(&claim.class_key()) else {
            return Ok(());
        };
        let name = format!("pvc-{}", claim.uid());
        let spec = map! {
            "capacity" => map! { "storage" => claim.requested() },
            "accessModes" => &claim.spec()["accessModes"],
            "storageClassName" => claim.class(),
            "persistentVolumeReclaimPolicy" => &class["reclaimPolicy"],
            "hostPath" => map! { "path" => format!("/volumes/{name}") },
            "claimRef" => claim.reference().with("resourceVersion", Value::Null),
        };
        let mut volume = Object::new(&Key::new(Kind::VOLUME, "", &name)).with("spec", spec);
        volume.annotate(Volume::PROVISIONED_BY, PROVISIONER);
        cx.decide(Why::Provision {
            size: claim.requested().text(),
        });
        cx.api().create(&volume).map(drop)
    }
}
