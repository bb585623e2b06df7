//! `kubectl rollout status`.

use super::rollout::targets;
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Deployment, Kind, Object, StatefulSet, condition};

enum Stage {
    Waiting(String),
    Complete(String),
}

pub async fn status(call: &Call<'_>) -> Fallible {
    for object in targets(call).await? {
        let (key, deadline) = (object.key(), call.deadline());
        let (mut outcome, mut said) = (Ok(()), String::new());
        let mut is_over = |stored: Option<&Object>| {
            let stage = stored.map_or_else(
                || fail!("object has been deleted"),
                |stored| stage_of(call, stored),
            );
            match stage {
                Ok(Stage::Waiting(line)) => {
                    if line != said {
                        call.say(&line);
                        said = line;
                    }
                    return call.flags.is_off("watch");
                }
                Ok(Stage::Complete(line)) => call.say(&line),
                Err(failure) => outcome = Err(failure),
            }
            true
        };
        if !call.watch(&key, deadline, &mut is_over).await {
            fail!("timed out waiting for the condition");
        }
        call.go_on(outcome);
    }
    Ok(())
}

fn stage_of(call: &Call<'_>, object: &Object) -> Fallible<Stage> {
    let kind = object.kind;
    if let Some(deployment) = Deployment::of(object) {
        of_deployment(&deployment, call.flags.number("revision").unwrap_or(0))
    } else if !matches!(kind, Kind::STATEFUL_SET | Kind::DAEMON_SET) {
        fail!(
            "no status viewer has been implemented for {}",
            kind.in_group(kind.name())
        )
    } else if object.spec().at("updateStrategy.type").str() != "RollingUpdate" {
        fail!("rollout status is only available for RollingUpdate strategy type")
    } else if let Some(set) = StatefulSet::of(object) {
        Ok(of_stateful_set(&set))
    } else {
        Ok(of_daemon_set(object))
    }
}

fn of_deployment(deployment: &Deployment, revision: i64) -> Fallible<Stage> {
    let (name, wanted) = (deployment.name(), deployment.replicas());
    let [total, updated, available] =
        ["replicas", "updatedReplicas", "availableReplicas"].map(|field| deployment.count(field));
    let running = deployment.annotation(Deployment::REVISION).unwrap_or("0");
    let pending = if revision > 0 && running != revision.to_string() {
        fail!("desired revision ({revision}) is different from the running revision ({running})")
    } else if !deployment.is_observed() {
        return Ok(Stage::Waiting(
            "Waiting for deployment spec update to be observed...".into(),
        ));
    } else if condition::find(deployment.status(), "Progressing")["reason"].str()
        == "ProgressDeadlineExceeded"
    {
        fail!("deployment {name:?} exceeded its progress deadline")
    } else if updated < wanted {
        format!("{updated} out of {wanted} new replicas have been updated")
    } else if total > updated {
        format!("{} old replicas are pending termination", total - updated)
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Ok(Stage::Complete(format!(
            "deployment {name:?} successfully rolled out"
        )));
    };
    Ok(Stage::Waiting(format!(
        "Waiting for deployment {name:?} rollout to finish: {pending}..."
    )))
}

fn of_stateful_set(set: &StatefulSet) -> Stage {
    let (wanted, ready, updated) = (
        set.replicas(),
        set.count("readyReplicas"),
        set.count("updatedReplicas"),
    );
    let (current, target) = (
        set.status()["currentRevision"].str(),
        set.status()["updateRevision"].str(),
    );
    match set.partition() {
        _ if !set.is_observed() => {
            Stage::Waiting("Waiting for statefulset spec update to be observed...".into())
        }
        _ if ready < wanted => Stage::Waiting(format!(
            "Waiting for {} pods to be ready...",
            wanted - ready
        )),
        Some(partition) if updated < wanted - partition => Stage::Waiting(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {} new pods have been updated...",
            wanted - partition
        )),
        Some(_) => Stage::Complete(format!(
            "partitioned roll out complete: {updated} new pods have been updated..."
        )),
        None if current != target => Stage::Waiting(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {target}..."
        )),
        None => Stage::Complete(format!(
            "statefulset rolling update complete {} pods at revision {current}...",
            set.count("currentReplicas")
        )),
    }
}

fn of_daemon_set(set: &Object) -> Stage {
    let [wanted, updated, available] = [
        "desiredNumberScheduled",
        "updatedNumberScheduled",
        "numberAvailable",
    ]
    .map(|field| set.count(field));
    let pending = if !set.is_observed() {
        return Stage::Waiting("Waiting for daemon set spec update to be observed...".into());
    } else if updated < wanted {
        format!("{updated} out of {wanted} new pods have been updated")
    } else if available < wanted {
        format!("{available} of {wanted} updated pods are available")
    } else {
        return Stage::Complete(format!(
            "daemon set {:?} successfully rolled out",
            set.name()
        ));
    };
    Stage::Waiting(format!(
        "Waiting for daemon set {:?} rollout to finish: {pending}...",
        set.name()
    ))
}
