//! The provisioner of the StorageClass `standard`: a volume for each claim that asks, deleted once released.

use std::time::Duration;

use super::class_of;
use crate::apiserver::ApiResult;
use crate::base::time::millis;
use crate::base::{SortedSet, Value, map};
use crate::object::{Claim, Key, Kind, Object, PROVISIONER, Uid, Volume};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

const REACTION: Duration = millis(25);

#[derive(Default)]
pub struct Provisioner {
    served: SortedSet<Uid>,
}

impl Provisioner {
    fn has_work_in(&self, object: &Object) -> bool {
        let is_due = if let Some(claim) = Claim::of(object) {
            claim.annotation(Claim::PROVISIONER) == Some(PROVISIONER) && claim.volume().is_none()
        } else if let Some(volume) = Volume::of(object) {
            let is_ours = volume.annotation(Volume::PROVISIONED_BY) == Some(PROVISIONER);
            is_ours && volume.phase() == "Released" && volume.reclaim_policy() == "Delete"
        } else {
            false
        };
        is_due && !self.served.contains(&object.uid())
    }
}

impl Controller for Provisioner {
    fn actor(&self) -> Actor {
        Actor::Provisioner
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if !event.is_removal() && self.has_work_in(event.object) {
            event.queue_after(event.object.key(), REACTION);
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
        let Some(claim) = Claim::of(object) else {
            return Ok(());
        };
        let Some(class) = class_of(cx.cache, &claim) else {
            return Ok(());
        };
        let name = format!("pvc-{}", claim.uid());
        let spec = map! {
            "capacity" => map! { "storage" => claim.requested() },
            "accessModes" => claim.access_modes(),
            "storageClassName" => claim.class(),
            "persistentVolumeReclaimPolicy" => class.reclaim_policy(),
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
