//! A ResourceQuota that refuses a workload's Pods.

use super::creation::and_retry;
use super::finding::Finding;
use super::placement::takes_room;
use super::remedy::{self, kubectl};
use super::scene::Scene;
use super::{Cause, Cure, deployment};
use crate::base::Value;
use crate::object::{Kind, Object, Quantity, Quota, Workload};
use crate::trace::{Actor, Health};

pub fn wants_amounts<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    workload: &Object,
    quota: &Object,
) -> Finding<'a> {
    let editable = scene
        .controller(workload)
        .filter(|owner| owner.kind == Kind::DEPLOYMENT)
        .unwrap_or(workload);
    let set = kubectl("set resources", editable)
        + " --requests=cpu=AMOUNT,memory=AMOUNT --limits=cpu=AMOUNT,memory=AMOUNT";
    finding
        .then(quota, Cause::QuotaWantsAmounts)
        .stuck()
        .cured(Cure::StateAmounts.template(set))
}

/// None if there is room by now. `requested` is what one Pod takes, such as `pods=1,requests.cpu=500m`.
pub fn exceeded<'a>(
    scene: Scene<'a>,
    finding: Finding<'a>,
    workload: &Object,
    missing: i64,
    quota: &Object,
    requested: &str,
) -> Option<Finding<'a>> {
    let quota = &Quota::of(quota)?;
    let (mut usage, mut raised) = (Vec::new(), Value::Null);
    for (resource, amount) in requested.split(',').filter_map(|pair| pair.split_once('=')) {
        let (hard, used) = (
            &quota.hard()[resource],
            Quantity::of(&quota.used()[resource]),
        );
        let amount = Quantity::of(&amount.into());
        if hard.exists() && used.millis() + amount.millis() > Quantity::of(hard).millis() {
            usage.push(format!("{resource} {used}/{}", hard.str()));
            let needed = used
                .millis()
                .saturating_add(amount.millis().saturating_mul(missing.into()));
            raised.set(resource, amount.with_millis(needed).to_string());
        }
    }
    if usage.is_empty() {
        return None;
    }
    let finding = finding.then(
        quota,
        Cause::QuotaFull {
            usage: usage.join(", ").into(),
        },
    );
    // Admission goes by the status, which the quota controller must write first.
    let raise = Cure::RaiseQuota
        .by(remedy::patch(quota, "spec.hard", raised) + " && sleep 1" + &and_retry(workload));
    // A Pod holds its share until it has stopped, and the quota controller has heard of that.
    let leaving = scene
        .beside(quota, Kind::POD, Health::Terminating)
        .filter(|pod| takes_room(pod));
    let finding = finding.after(leaving);
    if finding.waits() {
        return Some(finding);
    }
    let maker = Workload::of(workload)?;
    let pod = maker.new_pod(maker.template());
    let owner = scene.workload_of(&pod);
    if owner.is_some_and(|owner| deployment::is_making_way(scene, owner)) {
        return Some(finding.by(Actor::Deployment));
    }
    let make_way = owner.and_then(|owner| deployment::allow_unavailable(scene, owner, &pod));
    Some(finding.stuck().cured(raise).cured_by(make_way))
}
