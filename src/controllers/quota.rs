//! The quota controller: counts what a namespace uses. Admission only ever adds to that count.

use crate::apiserver::ApiResult;
use crate::base::map;
use crate::object::{Key, Kind, Object, Quota};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, PolicyWhy, Why};

pub struct QuotaController;

impl Controller for QuotaController {
    fn actor(&self) -> Actor {
        Actor::Quota
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        if object.kind == Kind::RESOURCE_QUOTA && event.touches(Object::spec) {
            event.queue(object.key());
        }
        if !object.kind.is_namespaced() {
            return;
        }
        for quota in event
            .cache
            .list(Kind::RESOURCE_QUOTA, object.namespace())
            .filter_map(Quota::of)
        {
            let amounts = |object: &Object| {
                let usage = Quota::usage_of(object);
                quota
                    .hard()
                    .keys()
                    .filter_map(|name| Some(usage.get(name)?.millis()))
                    .collect::<Vec<_>>()
            };
            if event
                .old
                .filter(|_| !event.is_removal())
                .map(amounts)
                .unwrap_or_default()
                != amounts(object)
            {
                event.queue(quota.key());
            }
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(quota) = cx.cache.get(key).and_then(Quota::of) else {
            return Ok(());
        };
        let (hard, mut used) = (quota.hard(), quota.usage_in(cx.cache));
        cx.unseen().add_usage(&quota, &mut used);
        let status = map! { "hard" => hard, "used" => &used };
        if status != *quota.status() {
            let usage = used
                .keys()
                .map(|name| format!("{name} {}/{}", used[name].str(), hard[name].str()));
            cx.decide(Why::Policy(PolicyWhy::QuotaUsage {
                usage: usage.collect::<Vec<_>>().join(", ").into(),
            }));
        }
        cx.update_status(&quota, status).map(drop)
    }
}
