//! The quota controller: counts what a namespace uses. Admission only ever adds to that count.

use crate::apiserver::ApiResult;
use crate::base::{Value, map};
use crate::object::{Key, Kind, Object, Quantity, Quota};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, PolicyWhy, Why};

pub struct QuotaController;

impl Controller for QuotaController {
    fn actor(&self) -> Actor {
        Actor::Quota
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        let object = seen.object;
        if object.kind == Kind::RESOURCE_QUOTA && seen.touches(Object::spec) {
            seen.queue(object.key());
        }
        if !object.kind.is_namespaced() {
            return;
        }
        for quota in seen.cache.list(Kind::RESOURCE_QUOTA, object.namespace()) {
            let amounts = |object: &Object| {
                let usage = Quota::usage_of(object);
                quota.spec()["hard"]
                    .keys()
                    .filter_map(|name| Some(usage.get(name)?.millis()))
                    .collect::<Vec<_>>()
            };
            if seen
                .old
                .filter(|_| !seen.is_removal())
                .map(amounts)
                .unwrap_or_default()
                != amounts(object)
            {
                seen.queue(quota.key());
            }
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(quota) = cx.cache.get(key).map(Quota::from) else {
            return Ok(());
        };
        let (hard, mut used) = (&quota.spec()["hard"], quota.usage_in(cx.cache));
        for (resource, unseen) in cx
            .snapshot()
            .unseen_usage
            .get(&quota.uid())
            .into_iter()
            .flat_map(Value::entries)
        {
            used.edit(resource, |seen| {
                *seen = Quantity::of(unseen)
                    .plus(Quantity::of(seen))
                    .to_string()
                    .into()
            });
        }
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
