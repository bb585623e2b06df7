//! `kubectl rollout history` and `undo`.

use super::rollout::targets;
use crate::apiserver::Patch;
use crate::base::{SortedMap, Value, list, map};
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::describe::template_text;
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::print::{Format, align, spell};
use crate::object::{ControllerRevision, Deployment, Kind, Object, ReplicaSet, Workload};
use crate::trace::Subresource;

const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

/// A workload's ReplicaSets or ControllerRevisions, by number. `role` and `helper` name what other kinds lack.
fn revisions_of(
    call: &Call<'_>,
    owner: &Object,
    role: &str,
    helper: &str,
) -> Fallible<SortedMap<i64, Object>> {
    let kind = match owner.kind {
        Kind::DEPLOYMENT => Kind::REPLICA_SET,
        Kind::STATEFUL_SET | Kind::DAEMON_SET => Kind::CONTROLLER_REVISION,
        kind @ (Kind::POD
        | Kind::REPLICA_SET
        | Kind::REPLICATION_CONTROLLER
        | Kind::JOB
        | Kind::CRON_JOB) => {
            fail!(
                "no {helper} has been implemented for {:?}",
                kind.in_group(kind.name())
            )
        }
        kind => {
            fail!(
                "error retrieving {role} for {:?}, no visitor method exists for {{{} {kind}}}",
                kind.in_group(kind.name()),
                kind.group()
            )
        }
    };
    let number = |revision: &Object| {
        ReplicaSet::of(revision).map_or(revision["revision"].int(), |set| set.revision())
    };
    let selector = Workload::of(owner)
        .map(|owner| owner.selector())
        .unwrap_or_default();
    let listed = call.request(|client| client.list(&owner.sibling(kind, ""), &selector));
    Ok(listed
        .into_iter()
        .filter(|revision| revision.is_controlled_by(owner))
        .map(|revision| (number(&revision), revision))
        .collect())
}

fn template_of(revision: &Object) -> Value {
    match ControllerRevision::of(revision) {
        Some(revision) => revision.template(),
        None => revision.spec()["template"].clone(),
    }
}

pub async fn history(call: &Call<'_>) -> Fallible {
    let chosen = call.flags.number("revision").unwrap_or(0);
    if chosen < 0 {
        fail!("revision must be a positive integer: {chosen}");
    }
    for object in targets(call).await? {
        let Some(revisions) = call.go_on(revisions_of(call, &object, "history", "history viewer"))
        else {
            continue;
        };
        let revision = revisions.get(&chosen).filter(|_| chosen > 0);
        let print = |revision: &Object| match revision.kind {
            Kind::REPLICA_SET => call.report(revision, ""),
            _ => call.report(
                &object.clone().with("spec.template", template_of(revision)),
                "",
            ),
        };
        match (revision, &call.format) {
            (None, Format::Plain) if chosen > 0 && revisions.is_empty() => call.report(
                &object,
                &format!("with revision #{chosen}{}", history_text(&revisions)),
            )?,
            (None, _) if chosen > 0 => fail!("unable to find the specified revision"),
            (Some(revision), Format::Plain) => call.report(
                &object,
                &format!("with revision #{chosen}\n{}", revision_text(revision)),
            )?,
            (None, Format::Plain) => call.report(&object, &history_text(&revisions))?,
            (Some(revision), _) => print(revision)?,
            (None, _) => revisions.values().try_for_each(print)?,
        }
    }
    Ok(())
}

fn revision_text(revision: &Object) -> String {
    let mut template = template_of(revision);
    if let Some(cause) = revision
        .annotation(CHANGE_CAUSE)
        .filter(|_| revision.kind == Kind::REPLICA_SET)
    {
        template
            .at_mut("metadata.annotations")
            .set(CHANGE_CAUSE, cause);
    }
    template_text(&template)
}

fn history_text(revisions: &SortedMap<i64, Object>) -> String {
    if revisions.is_empty() {
        return "\nNo rollout history found.".into();
    }
    let row = |(number, revision): (&i64, &Object)| {
        format!(
            "{number}\t{}\n",
            revision.annotations()[CHANGE_CAUSE].str_or(spell::NONE)
        )
    };
    align(
        &format!(
            "\nREVISION\tCHANGE-CAUSE\n{}",
            revisions.iter().map(row).collect::<String>()
        ),
        0,
        2,
    )
}

pub async fn undo(call: &Call<'_>) -> Fallible {
    for object in targets(call).await? {
        call.go_on(undo_one(call, &object).await);
    }
    Ok(())
}

async fn undo_one(call: &Call<'_>, object: &Object) -> Fallible {
    let revisions = revisions_of(call, object, "rollbacker", "rollbacker")?;
    let is_deployment = object.kind == Kind::DEPLOYMENT;
    let chosen = call.flags.number("to-revision").unwrap_or(0);
    let previous = revisions
        .len()
        .checked_sub(2)
        .and_then(|position| revisions.values().nth(position));
    let revision = match if chosen == 0 {
        previous
    } else {
        revisions.get(&chosen)
    } {
        Some(revision) => revision,
        None if chosen != 0 => fail!("unable to find specified revision {chosen} in history"),
        None if is_deployment => fail!(
            "no rollout history found for deployment {:?}",
            object.name()
        ),
        None => fail!("no last revision to roll back to"),
    };
    if call.dry_run == DryRun::Client {
        let preface = if is_deployment {
            ""
        } else {
            "will roll back to "
        };
        return call.report(
            object,
            &format!("{preface}{}", template_text(&template_of(revision))),
        );
    } else if object.spec()["paused"].is_true() {
        fail!(
            "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again"
        );
    }
    let template = ReplicaSet::of(revision)
        .map_or_else(|| template_of(revision), |set| set.template_without_hash());
    if template == object.spec()["template"] {
        return call.report(
            object,
            &format!("skipped rollback (current template already matches revision {chosen})"),
        );
    }
    let patch = if is_deployment {
        restoring(object, revision, template)
    } else {
        Patch::Strategic(revision["data"].clone())
    };
    match call.patch(object, &patch, Subresource::None).await {
        Ok(_) => call.report(object, "rolled back"),
        Err(error) => fail!("failed restoring revision {chosen}: {error}"),
    }
}

/// A Deployment gets back the annotations that it had then, such as the change cause, but keeps its bookkeeping.
fn restoring(deployment: &Object, set: &Object, template: Value) -> Patch {
    let is_own = |key: &str| Deployment::OWN_ANNOTATIONS.contains(&key);
    let kept = deployment
        .annotations()
        .entries()
        .iter()
        .filter(|(key, _)| is_own(key));
    let restored = set
        .annotations()
        .entries()
        .iter()
        .filter(|(key, _)| !is_own(key));
    let put = |path: &str, value: Value| map! { "op" => "add", "path" => path, "value" => value };
    Patch::Json(list![
        put("/spec/template", template),
        put(
            "/metadata/annotations",
            kept.chain(restored).cloned().collect()
        )
    ])
}
