//! What the API server calls on, and does not reach: an APIService, or a webhook.

use super::finding::Finding;
use super::remedy::{self, describe};
use super::scene::Scene;
use super::{Cause, Cure, creation};
use crate::object::{ApiService, Key, Kind, Object, Service};
use crate::trace::Actor;

pub fn api_service<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let api = ApiService::of(object)?;
    let outage = api.outage()?;
    let finding = Finding::of(
        object,
        Cause::ApiDown {
            reason: outage["reason"].text(),
        },
    )
    .quoting(outage["message"].str());
    let finding = finding
        .cured(describe(object))
        .cured(Cure::Unregister.by(remedy::delete(object)));
    Some(behind(scene, finding, &Service::key_in(api.service())))
}

/// Those that keep the namespace controller from finding out what a namespace holds.
pub fn unavailable_apis<'a>(scene: Scene<'a>) -> impl Iterator<Item = &'a Object> {
    scene
        .all(Kind::API_SERVICE)
        .filter(|api| ApiService::of(api).is_some_and(|api| api.outage().is_some()))
}

/// Goes on from a workload's refusal. None if the webhook has been removed since.
pub fn webhook<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    workload: &Object,
    name: &str,
    service: Option<Key>,
) -> Option<Finding<'a>> {
    let mut configurations = [Kind::MUTATING_WEBHOOKS, Kind::VALIDATING_WEBHOOKS]
        .into_iter()
        .flat_map(|kind| scene.all(kind));
    let Some(configuration) = configurations.find(|it| it["webhooks"].find("name", name).exists())
    else {
        let look = Cure::Inspect.template(
            "kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations".into(),
        );
        return scene
            .is_as_loaded(workload)
            .then(|| finding.stuck().cured(look));
    };
    let remove =
        Cure::RemoveWebhook.by(remedy::delete(configuration) + &creation::and_retry(workload));
    let finding = finding
        .then(configuration, Cause::Webhook { name: name.into() })
        .cured(remove);
    Some(match service {
        Some(service) => behind(scene, finding, &service),
        None => finding.stuck(),
    })
}

/// Goes on to the Service that should answer. A snapshot may just be without it.
fn behind<'a>(scene: Scene<'a>, finding: Finding<'a>, service: &Key) -> Finding<'a> {
    match scene.get(service) {
        Some(service) if super::service::examine(scene, service).is_some() => {
            finding.after([service]).by(Actor::ApiServer)
        }
        None if !scene.has_snapshot() => {
            finding.then_absent(service.clone(), Cause::Missing).stuck()
        }
        _ => finding.stuck(),
    }
}
