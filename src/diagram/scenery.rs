//! Which objects a picture of the cluster leaves out, since they are there in any cluster.

use super::story::is_own_storage;
use crate::object::{Kind, Object};
use crate::played::Played;
use crate::trace::{Actor, ChangeId, Trace};

/// Definitions, what every namespace has, Endpoints, and the volumes of claims that a controller made.
fn is_scenery(trace: &Trace, object: &Object, creator: Actor) -> bool {
    object.kind == Kind::CRD && !object.is_terminating()
        || matches!(
            creator,
            Actor::ServiceAccount | Actor::RootCertificate | Actor::Endpoints
        )
        || creator == Actor::Provisioner
            && !is_own_storage(trace, object)
            && (object.phase() != "Released"
                || object.spec()["persistentVolumeReclaimPolicy"].str() == "Delete")
}

/// What a snapshot holds of the things that a cluster of kubereel's own has from the start, or draws elsewhere.
fn is_backdrop(object: &Object) -> bool {
    match object.kind {
        _ if object.is_terminating() => false,
        Kind::NAMESPACE | Kind::NODE | Kind::ENDPOINTS | Kind::STORAGE_CLASS => true,
        Kind::SERVICE_ACCOUNT => object.name() == "default",
        Kind::CONFIG_MAP => object.name() == "kube-root-ca.crt",
        Kind::VOLUME => object.phase() == "Bound",
        _ => false,
    }
}

/// `latest` is the version of the object that `birth` created, at the moment that is drawn.
pub fn is_in_the_picture(played: &Played, birth: ChangeId, latest: &Object) -> bool {
    let (trace, born) = (&played.trace, &played.trace.changes[birth]);
    let is_shown = born.entry >= played.start()
        || born.object.kind == Kind::LEASE
        || trace.snapshot.loaded.contains(&birth) && !is_backdrop(latest);
    is_shown && !is_scenery(trace, latest, trace.author(born))
}
