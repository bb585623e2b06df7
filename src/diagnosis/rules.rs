//! Which rule looks at which object.

use super::finding::Finding;
use super::scene::Scene;
use super::{
    Cause, autoscaler, batch, crashes, custom, deletion, deployment, drain, extension, node, pod,
    service, sets, stateful, storage,
};
use crate::object::{Kind, Object};
use crate::trace::Actor;

/// The rule for the object's state and kind. None if nothing holds it up.
pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    if object.is_terminating() {
        return Some(deletion::examine(scene, object));
    } else if object.owners().next().is_some() && object.owners().all(|owner| scene.is_gone(owner))
    {
        return Some(Finding::of(object, Cause::OwnersGone).by(Actor::Collector));
    }
    let finding = match object.kind {
        Kind::SERVICE => service::examine(scene, object),
        Kind::AUTOSCALER => autoscaler::examine(scene, object),
        Kind::API_SERVICE => extension::api_service(scene, object),
        Kind::POD => pod::examine(scene, object),
        Kind::DEPLOYMENT => deployment::examine(scene, object),
        Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER => sets::replica_set(scene, object),
        Kind::STATEFUL_SET => stateful::examine(scene, object),
        Kind::DAEMON_SET => sets::daemon_set(scene, object),
        Kind::JOB => batch::job(scene, object),
        Kind::CRON_JOB => batch::cron_job(scene, object),
        Kind::CLAIM => storage::claim(scene, object),
        Kind::NODE if node::is_out(scene, object) => {
            Some(node::blame(scene, Finding::default(), object))
        }
        Kind::NODE => drain::node(scene, object),
        Kind::DISRUPTION_BUDGET => drain::budget(scene, object),
        kind if kind.is_custom() => custom::examine(scene, object),
        _ => None,
    };
    finding.or_else(|| crashes::of_controller(scene, object))
}
