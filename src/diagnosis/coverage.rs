//! Which objects the rules can judge, and which they cannot. What has no rule must not pass for fine.

use super::scene::Scene;
use super::{autoscaler, custom, service};
use crate::base::SortedMap;
use crate::object::{Key, Kind, Object, Service};
use crate::trace::Health;

/// Objects are counted by kind. Stand-ins, and what every cluster starts with, are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    pub judged: Vec<(Kind, usize)>,
    /// These can be in trouble in a way that no rule knows.
    pub unjudged: Vec<(Kind, usize)>,
    /// There is no object in scope at all, or none has been loaded or written yet.
    pub is_empty: bool,
    pub is_of_snapshot: bool,
}

enum Judgement {
    Judged,
    Unjudged,
    /// It has no state to be in. Its deletion is judged like any other.
    PlainData,
}

const PLAIN_DATA: [Kind; 20] = [
    Kind::LIMIT_RANGE,
    Kind::CLUSTER_ROLE,
    Kind::CLUSTER_ROLE_BINDING,
    Kind::CONFIG_MAP,
    Kind::CONTROLLER_REVISION,
    Kind::CRD,
    Kind::ENDPOINTS,
    Kind::ENDPOINT_SLICE,
    Kind::EVENT,
    Kind::LEASE,
    Kind::NAMESPACE,
    Kind::POD_TEMPLATE,
    Kind::PRIORITY_CLASS,
    Kind::RESOURCE_QUOTA,
    Kind::ROLE,
    Kind::ROLE_BINDING,
    Kind::RUNTIME_CLASS,
    Kind::SECRET,
    Kind::SERVICE_ACCOUNT,
    Kind::STORAGE_CLASS,
];

impl Coverage {
    pub(super) fn of(scene: Scene<'_>, objects: &[(&Object, Health)]) -> Self {
        let mut judged = SortedMap::new();
        let mut unjudged = SortedMap::new();
        let mut has_objects = false;
        let mut pods = 0;
        for &(object, health) in objects {
            // Nearly all of a large cluster, and there is no need to read them.
            if object.kind == Kind::POD && health != Health::Ended {
                pods += 1;
                continue;
            } else if object.is_stand_in() {
                continue;
            }
            has_objects = true;
            match judgement(scene, object, health) {
                Judgement::Judged => *judged.entry(object.kind).or_insert(0) += 1,
                Judgement::Unjudged => *unjudged.entry(object.kind).or_insert(0) += 1,
                Judgement::PlainData => {}
            }
        }
        if pods > 0 {
            has_objects = true;
            *judged.entry(Kind::POD).or_insert(0) += pods;
        }
        let is_untouched = !scene.has_snapshot()
            && scene.changes <= scene.trace.changes_before(scene.played.start());
        let listed = |counts: SortedMap<Kind, usize>| {
            counts.iter().map(|(kind, count)| (*kind, *count)).collect()
        };
        Self {
            judged: listed(judged),
            unjudged: listed(unjudged),
            is_empty: !has_objects || is_untouched,
            is_of_snapshot: scene.has_snapshot(),
        }
    }
}

fn judgement(scene: Scene<'_>, object: &Object, health: Health) -> Judgement {
    let is_judged = match object.kind {
        _ if health == Health::Terminating => true,
        kind if PLAIN_DATA.contains(&kind) => return Judgement::PlainData,
        Kind::SERVICE if object.key() == Key::new(Kind::SERVICE, "default", "kubernetes") => {
            return Judgement::PlainData;
        }
        // A Job answers for its own failures.
        Kind::POD => {
            object.phase() != "Failed"
                || object.controller().is_none()
                || scene
                    .controller(object)
                    .is_some_and(|it| it.kind == Kind::JOB)
        }
        Kind::NODE => !reports_trouble(object),
        Kind::VOLUME => object.phase() != "Failed",
        Kind::CRON_JOB => false,
        Kind::SERVICE => Service::of(object).is_some_and(|it| service::can_judge(scene, &it)),
        Kind::AUTOSCALER => autoscaler::can_judge(scene, object),
        Kind::API_SERVICE => !object.conditions().is_empty(),
        Kind::CLAIM => true,
        Kind::DISRUPTION_BUDGET => scene
            .all(Kind::NODE)
            .next()
            .is_some_and(|node| !node.is_stand_in()),
        kind if kind.is_custom() => custom::can_judge(scene, object),
        kind => kind.makes_pods(),
    };
    if is_judged {
        Judgement::Judged
    } else {
        Judgement::Unjudged
    }
}

/// Such as `DiskPressure`. The rule for nodes reads only `Ready`.
fn reports_trouble(node: &Object) -> bool {
    node.conditions().items().iter().any(|condition| {
        let kind = condition["type"].str();
        condition["status"].str() == "True"
            && (kind.ends_with("Pressure") || kind == "NetworkUnavailable")
    })
}
