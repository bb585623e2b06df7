//! Quota admission: a write is refused if it would take a namespace over a limit, and is charged otherwise.

use super::{ApiError, ApiResult, Client};
use crate::base::Sort;
use crate::object::{Kind, Object, Quantity, Quota};
use crate::trace::ChangeKind;

/// Under a quota on one of these, every container must state its share.
const MUST_BE_STATED: [&str; 6] = [
    "cpu",
    "limits.cpu",
    "limits.memory",
    "memory",
    "requests.cpu",
    "requests.memory",
];

impl Client<'_> {
    /// The quotas as the write would leave them.
    pub(super) fn check_quotas(
        &self,
        object: &Object,
        old: Option<&Object>,
    ) -> ApiResult<Vec<Object>> {
        let quotas = self
            .api
            .store()
            .list(Kind::RESOURCE_QUOTA, object.namespace())
            .filter_map(Quota::of);
        let refuse = |why: String| ApiError::forbidden(&object.key(), &why).about("metadata.name");
        let mut charged = Vec::new();
        for quota in quotas.filter(|quota| object.kind.is_namespaced() && quota.covers(object)) {
            if object.kind == Kind::POD && old.is_none() {
                check_stated(&quota, object).map_err(refuse)?;
            }
            charged.extend(charge(quota, object, old).map_err(refuse)?);
        }
        Ok(charged)
    }

    pub(super) fn commit_quotas(&mut self, charged: Vec<Object>) {
        for quota in charged {
            self.commit(ChangeKind::Modified, quota);
        }
    }
}

fn check_stated(quota: &Quota, pod: &Object) -> Result<(), String> {
    let mut lacks = Vec::new();
    for resource in MUST_BE_STATED
        .into_iter()
        .filter(|resource| quota.status()["hard"][*resource].exists())
    {
        let (side, name) = resource.split_once('.').unwrap_or(("requests", resource));
        let containers = ["containers", "initContainers"]
            .into_iter()
            .flat_map(|list| pod.spec()[list].items());
        let mut silent: Vec<&str> = containers
            .filter(|it| it["resources"][side][name].is_null())
            .map(|it| it["name"].str())
            .collect();
        silent.order();
        if !silent.is_empty() && pod.spec()["resources"].is_empty() {
            lacks.push(format!("{resource} for: {}", silent.join(",")));
        }
    }
    if lacks.is_empty() {
        Ok(())
    } else {
        Err(format!(
            "failed quota: {}: must specify {}",
            quota.name(),
            lacks.join("; ")
        ))
    }
}

/// Goes by the status, so a quota binds only once its controller has counted.
fn charge(quota: Quota, object: &Object, old: Option<&Object>) -> Result<Option<Object>, String> {
    let before = old.map(Quota::usage_of).unwrap_or_default();
    let mut charged = quota.clone();
    let mut exceeded = [Vec::new(), Vec::new(), Vec::new()];
    for (name, amount) in Quota::usage_of(object) {
        let added = amount
            .with_millis(amount.millis() - before.get(&name).map_or(0, |earlier| earlier.millis()));
        let [hard, used] = ["hard", "used"].map(|part| &quota.status()[part][name.as_str()]);
        if hard.is_null() || added.millis() <= 0 {
            continue;
        }
        let (hard, used) = (Quantity::of(hard), Quantity::of(used));
        charged
            .at_mut("status.used")
            .set(&name, used.plus(added).to_string());
        if used.plus(added).millis() > hard.millis() {
            for (list, amount) in exceeded.iter_mut().zip([added, used, hard]) {
                list.push(format!("{name}={amount}"));
            }
        }
    }
    match exceeded.map(|list| list.join(",")) {
        [requested, ..] if requested.is_empty() => Ok((charged != quota).then(|| charged.into())),
        [requested, used, limited] => Err(format!(
            "exceeded quota: {}, requested: {requested}, used: {used}, limited: {limited}",
            quota.name()
        )),
    }
}
