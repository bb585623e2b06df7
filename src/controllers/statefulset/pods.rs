//! A StatefulSet's Pods: their identity, and the requests and Events for them.

use super::claims;
use crate::apiserver::{ApiResult, Reason};
use crate::base::{Value, map};
use crate::object::{ControllerRevision, Pod, StatefulSet};
use crate::runtime::Context;

pub fn new_pod(set: &StatefulSet, revision: &ControllerRevision, ordinal: i64) -> Pod {
    let mut pod = set.new_pod(&revision.template());
    pod["metadata"].set("name", set.pod_name(ordinal));
    pod.at_mut("metadata.labels")
        .set(StatefulSet::REVISION_LABEL, revision.name());
    pod["spec"].set("hostname", set.pod_name(ordinal));
    pod["spec"].set(
        "subdomain",
        Some(set.service_name()).filter(|name| !name.is_empty()),
    );
    label(&mut pod, set, ordinal);
    mount_claims(&mut pod, set);
    pod
}

fn label(pod: &mut Pod, set: &StatefulSet, ordinal: i64) {
    pod.at_mut("metadata.labels")
        .extend(&map! { StatefulSet::NAME_LABEL => set.pod_name(ordinal), StatefulSet::INDEX_LABEL => ordinal.to_string() });
}

/// A claim template takes the place of a volume with its name.
fn mount_claims(pod: &mut Pod, set: &StatefulSet) {
    let volume = |template: &Value| {
        let source = map! { "claimName" => claims::key_of(template, pod).name };
        map! { "name" => template.at("metadata.name"), "persistentVolumeClaim" => source }
    };
    let claimed: Vec<Value> = set.claim_templates().iter().map(volume).collect();
    let own = pod.volumes().to_vec();
    if claimed.iter().any(|volume| !own.contains(volume)) {
        let others = own
            .iter()
            .filter(|volume| claimed.iter().all(|taken| taken["name"] != volume["name"]));
        pod["spec"].set(
            "volumes",
            claimed.iter().chain(others).cloned().collect::<Value>(),
        );
    }
}

pub fn create(cx: &mut Context<'_>, set: &StatefulSet, pod: &Pod) -> ApiResult<()> {
    match claims::create_missing(cx, set, pod).and_then(|()| cx.create(pod)) {
        Err(error) if error.reason == Reason::AlreadyExists => Err(error),
        reply => report(cx, set, pod, "Create", reply),
    }
}

pub fn delete(cx: &mut Context<'_>, set: &StatefulSet, pod: &Pod) -> ApiResult<()> {
    let reply = cx.delete(pod);
    report(cx, set, pod, "Delete", reply)
}

/// Puts back the labels and volumes that go with the ordinal, and the claims' owners. Says whether it had to.
pub fn mend(cx: &mut Context<'_>, set: &StatefulSet, pod: &Pod, ordinal: i64) -> ApiResult<bool> {
    let mut mended = pod.clone();
    if pod.labels()[StatefulSet::NAME_LABEL].str() != pod.name() {
        label(&mut mended, set, ordinal);
    }
    mount_claims(&mut mended, set);
    if mended.spec() != pod.spec() {
        claims::create_missing(cx, set, pod)?;
    }
    if !claims::apply_retention(cx, set, pod)? && mended == *pod {
        return Ok(false);
    }
    let reply = cx.update(&mended);
    report(cx, set, pod, "Update", reply).map(|()| true)
}

fn report<T>(
    cx: &mut Context<'_>,
    set: &StatefulSet,
    pod: &Pod,
    verb: &str,
    reply: ApiResult<T>,
) -> ApiResult<()> {
    let act = format!(
        "{} Pod {} in StatefulSet {}",
        verb.to_lowercase(),
        pod.name(),
        set.name()
    );
    match &reply {
        Ok(_) => cx.report(
            set,
            &format!("Successful{verb}"),
            format!("{act} successful"),
        ),
        Err(error) => cx.warn(
            set,
            &format!("Failed{verb}"),
            format!("{act} failed error: {error}"),
        ),
    }
    reply.map(drop)
}
