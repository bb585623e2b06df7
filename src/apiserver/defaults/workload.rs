//! Defaults of the kinds that own Pods, and of autoscalers.

use super::{default_claim, fill};
use crate::base::{Value, list, map};
use crate::object::{Kind, Object};

pub fn apply(object: &mut Object) {
    if [Kind::REPLICATION_CONTROLLER, Kind::JOB].contains(&object.kind) {
        let labels = object.at("spec.template.metadata.labels").clone();
        object["metadata"].default_to("labels", labels);
    }
    let default_spec: fn(&mut Value) = match object.kind {
        Kind::DEPLOYMENT => deployment,
        Kind::REPLICA_SET => |spec| spec.default_to("replicas", 1),
        Kind::REPLICATION_CONTROLLER => {
            |spec| spec.default_to("selector", spec.at("template.metadata.labels").clone())
        }
        Kind::STATEFUL_SET => stateful_set,
        Kind::DAEMON_SET => daemon_set,
        Kind::JOB => job,
        Kind::CRON_JOB => |spec| {
            fill(
                spec,
                &map! { "concurrencyPolicy" => "Allow", "suspend" => false, "successfulJobsHistoryLimit" => 3, "failedJobsHistoryLimit" => 1 },
            );
        },
        Kind::AUTOSCALER => autoscaler,
        _ => return,
    };
    default_spec(&mut object["spec"]);
}

fn roll_by_default(strategy: &mut Value, limits: &Value) {
    strategy.default_to("type", "RollingUpdate");
    if strategy["type"].str() == "RollingUpdate" {
        fill(&mut strategy["rollingUpdate"], limits);
    }
}

fn deployment(spec: &mut Value) {
    fill(
        spec,
        &map! { "replicas" => 1, "revisionHistoryLimit" => 10, "progressDeadlineSeconds" => 600 },
    );
    roll_by_default(
        &mut spec["strategy"],
        &map! { "maxSurge" => "25%", "maxUnavailable" => "25%" },
    );
}

fn daemon_set(spec: &mut Value) {
    spec.default_to("revisionHistoryLimit", 10);
    roll_by_default(
        &mut spec["updateStrategy"],
        &map! { "maxSurge" => 0, "maxUnavailable" => 1 },
    );
}

fn stateful_set(spec: &mut Value) {
    fill(
        spec,
        &map! { "replicas" => 1, "revisionHistoryLimit" => 10, "podManagementPolicy" => "OrderedReady" },
    );
    fill(
        &mut spec["persistentVolumeClaimRetentionPolicy"],
        &map! { "whenDeleted" => "Retain", "whenScaled" => "Retain" },
    );
    let strategy = &mut spec["updateStrategy"];
    // Naming the type without `rollingUpdate` leaves the partition unset, which the controller treats differently.
    if strategy["type"].is_null() {
        fill(
            strategy,
            &map! { "type" => "RollingUpdate", "rollingUpdate" => map! {} },
        );
    }
    let partition = (strategy["type"].str() == "RollingUpdate").then_some(0);
    strategy.edit("rollingUpdate", |rolling| {
        rolling.default_to("partition", partition);
        // Its feature gate is off in 1.34, so the server drops it.
        rolling.remove("maxUnavailable");
    });
    spec.edit_each("volumeClaimTemplates", |claim| {
        claim.extend(&map! { "apiVersion" => "v1", "kind" => Kind::CLAIM.name() });
        default_claim(claim);
    });
}

fn job(spec: &mut Value) {
    if spec["parallelism"].is_null() {
        spec.default_to("completions", 1);
    }
    let backoff = if spec["backoffLimitPerIndex"].exists() {
        i32::MAX
    } else {
        6
    };
    let replacement = if spec["podFailurePolicy"].exists() {
        "Failed"
    } else {
        "TerminatingOrFailed"
    };
    fill(
        spec,
        &map! {
            "parallelism" => 1, "backoffLimit" => backoff, "completionMode" => "NonIndexed", "suspend" => false,
            "manualSelector" => false, "podReplacementPolicy" => replacement,
        },
    );
    spec.edit("podFailurePolicy", |policy| {
        policy.edit_each("rules", |rule| {
            rule.edit_each("onPodConditions", |pattern| {
                pattern.default_to("status", "True")
            })
        });
    });
}

pub fn generate_job_selector(job: &mut Object, has_own_labels: bool) {
    if job.spec()["manualSelector"].is_true() {
        return;
    }
    let by_uid = map! { "batch.kubernetes.io/controller-uid" => job.uid() };
    let mut labels = map! { "controller-uid" => job.uid(), "job-name" => job.name(), "batch.kubernetes.io/job-name" => job.name() };
    labels.extend(&by_uid);

    fill(job.at_mut("spec.template.metadata.labels"), &labels);
    fill(job.at_mut("spec.selector.matchLabels"), &by_uid);
    // A Job without labels of its own shares its template's.
    if !has_own_labels {
        fill(job.at_mut("metadata.labels"), &labels);
    }
}

fn autoscaler(spec: &mut Value) {
    let cpu = map! { "name" => "cpu", "target" => map! { "type" => "Utilization", "averageUtilization" => 80 } };
    fill(
        spec,
        &map! { "minReplicas" => 1, "metrics" => list![map! { "type" => "Resource", "resource" => cpu }] },
    );
    let policy =
        |kind: &str, value: i32| map! { "type" => kind, "value" => value, "periodSeconds" => 15 };
    spec.edit("behavior", |behavior| {
        let growth = list![policy("Pods", 4), policy("Percent", 100)];
        fill(
            &mut behavior["scaleUp"],
            &map! { "selectPolicy" => "Max", "stabilizationWindowSeconds" => 0, "policies" => growth },
        );
        fill(
            &mut behavior["scaleDown"],
            &map! { "selectPolicy" => "Max", "policies" => list![policy("Percent", 100)] },
        );
    });
}
