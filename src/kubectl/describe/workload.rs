//! What manages Pods.

use super::pod::template;
use super::sheet::{Sheet, bracketed};
use crate::base::{Sort, Time, Value};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{
    Collection, Deployment, Kind, Lookup, Object, ReplicaSet, Selector, StatefulSet, Workload,
    condition,
};

const CONDITION_FIELDS: &[&str] = &["type", "status", "reason"];

fn selector(sheet: &mut Sheet, object: &Workload) {
    sheet.field("Selector", spell::or(object.selector().to_string(), NONE));
}

fn pod_phases(sheet: &mut Sheet, owner: &Object, related: &Collection) {
    let pods = Lookup::Controller(Kind::POD, owner.uid());
    let [running, waiting, succeeded, failed] =
        ["Running", "Pending", "Succeeded", "Failed"].map(|phase| {
            related
                .lookup(&pods)
                .filter(|pod| pod.phase() == phase)
                .count()
        });
    sheet.field(
        "Pods Status",
        format!("{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"),
    );
}

pub fn deployment(sheet: &mut Sheet, object: &Object, related: &Collection) {
    let Some(object) = &Deployment::of(object) else {
        return;
    };
    sheet.identity(object);
    sheet.date("CreationTimestamp", &object.meta()["creationTimestamp"]);
    sheet.labels_and_annotations(object.meta());
    selector(sheet, object);
    let [updated, total, available, unavailable] = [
        "updatedReplicas",
        "replicas",
        "availableReplicas",
        "unavailableReplicas",
    ]
    .map(|field| object.count(field));
    let wanted = object.replicas();
    sheet.field(
        "Replicas",
        format!(
            "{wanted} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable"
        ),
    );
    sheet.value("StrategyType", object.at("spec.strategy.type"));
    sheet.field("MinReadySeconds", object.min_ready_seconds().to_string());
    if object.is_rolling() {
        let [unavailable, surge] = [object.unavailable_limit(), object.surge_limit()].map(shown);
        sheet.field(
            "RollingUpdateStrategy",
            format!("{unavailable} max unavailable, {surge} max surge"),
        );
    }
    template(sheet, object.template());
    sheet.conditions(object, CONDITION_FIELDS);
    let mut sets: Vec<ReplicaSet> = related
        .lookup(&Lookup::Controller(Kind::REPLICA_SET, object.uid()))
        .filter_map(ReplicaSet::of)
        .collect();
    if sets.is_empty() {
        return;
    }
    sets.order_by_key(|set| set.created());
    for (title, is_new) in [("OldReplicaSets", false), ("NewReplicaSet", true)] {
        let chosen = sets
            .iter()
            .filter(|set| (set.template_without_hash() == *object.template()) == is_new);
        let listed = chosen.map(|set| {
            format!(
                "{} ({}/{} replicas created)",
                set.name(),
                set.count("replicas"),
                set.replicas()
            )
        });
        sheet.field(title, spell::or(spell::joined(listed, ", "), NONE));
    }
}

/// Or a ReplicationController.
pub fn replica_set(sheet: &mut Sheet, set: &Object, related: &Collection) {
    let Some(set) = &Workload::of(set) else {
        return;
    };
    sheet.identity(set);
    selector(sheet, set);
    sheet.labels_and_annotations(set.meta());
    sheet.controller(set);
    sheet.field(
        "Replicas",
        format!(
            "{} current / {} desired",
            set.count("replicas"),
            set.replicas()
        ),
    );
    pod_phases(sheet, set, related);
    template(sheet, set.template());
    sheet.conditions(set, CONDITION_FIELDS);
}

pub fn stateful_set(sheet: &mut Sheet, object: &Object, related: &Collection) {
    let Some(set) = StatefulSet::of(object) else {
        return;
    };
    sheet.identity(object);
    sheet.date("CreationTimestamp", &object.meta()["creationTimestamp"]);
    selector(sheet, &set);
    sheet.labels_and_annotations(object.meta());
    sheet.field(
        "Replicas",
        format!(
            "{} desired | {} total",
            set.replicas(),
            set.count("replicas")
        ),
    );
    sheet.value("Update Strategy", object.at("spec.updateStrategy.type"));
    sheet.indented(2, |sheet| {
        sheet.optional("Partition", &set.partition().into())
    });
    pod_phases(sheet, object, related);
    template(sheet, set.template());
    if set.claim_templates().is_empty() {
        return sheet.field("Volume Claims", NONE);
    }
    sheet.section("Volume Claims", |sheet| {
        for claim in set.claim_templates() {
            sheet.value("Name", claim.at("metadata.name"));
            sheet.value("StorageClass", claim.at("spec.storageClassName"));
            sheet.list("Labels", &spell::pairs(claim.at("metadata.labels")));
            sheet.list(
                "Annotations",
                &spell::pairs(claim.at("metadata.annotations")),
            );
            sheet.value("Capacity", claim.at("spec.resources.requests.storage"));
            sheet.field("Access Modes", bracketed(claim.at("spec.accessModes")));
        }
    });
}

pub fn job(sheet: &mut Sheet, job: &Object) {
    let Some(job) = &Workload::of(job) else {
        return;
    };
    let (spec, status) = (job.spec(), job.status());
    sheet.identity(job);
    selector(sheet, job);
    sheet.labels_and_annotations(job.meta());
    sheet.controller(job);
    sheet.value("Parallelism", &spec["parallelism"]);
    sheet.field(
        "Completions",
        spell::or(shown(&spec["completions"]), "<unset>"),
    );
    sheet.optional("Completion Mode", &spec["completionMode"]);
    sheet.optional("Suspend", &spec["suspend"]);
    sheet.optional("Backoff Limit", &spec["backoffLimit"]);
    sheet.optional(
        "TTL Seconds After Finished",
        &spec["ttlSecondsAfterFinished"],
    );
    sheet.date("Start Time", &status["startTime"]);
    sheet.date("Completed At", &status["completionTime"]);
    if let Some(end) = Time::of(&status["completionTime"]) {
        sheet.field("Duration", spell::age(&status["startTime"], end));
    }
    let [active, ready, succeeded, failed] =
        ["active", "ready", "succeeded", "failed"].map(|field| job.count(field));
    sheet.field(
        "Pods Statuses",
        format!("{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"),
    );
    template(sheet, job.template());
}

pub fn daemon_set(sheet: &mut Sheet, set: &Object, related: &Collection) {
    let Some(set) = &Workload::of(set) else {
        return;
    };
    sheet.identity(set);
    selector(sheet, set);
    sheet.field(
        "Node-Selector",
        spell::labels(set.template().at("spec.nodeSelector")),
    );
    sheet.labels_and_annotations(set.meta());
    for (title, field) in [
        (
            "Desired Number of Nodes Scheduled",
            "desiredNumberScheduled",
        ),
        (
            "Current Number of Nodes Scheduled",
            "currentNumberScheduled",
        ),
        (
            "Number of Nodes Scheduled with Up-to-date Pods",
            "updatedNumberScheduled",
        ),
        (
            "Number of Nodes Scheduled with Available Pods",
            "numberAvailable",
        ),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ] {
        sheet.line(&format!("{title}: {}", set.count(field)));
    }
    pod_phases(sheet, set, related);
    template(sheet, set.template());
}

pub fn cron_job(sheet: &mut Sheet, cron: &Object) {
    let (spec, job) = (cron.spec(), cron.at("spec.jobTemplate.spec"));
    let or_unset = |value: &Value, unit: &str| {
        if value.exists() {
            shown(value) + unit
        } else {
            "<unset>".into()
        }
    };
    sheet.heading(cron);
    sheet.value("Schedule", &spec["schedule"]);
    sheet.value("Concurrency Policy", &spec["concurrencyPolicy"]);
    sheet.field("Suspend", condition::spelled(spec["suspend"].is_true()));
    sheet.value(
        "Successful Job History Limit",
        &spec["successfulJobsHistoryLimit"],
    );
    sheet.value("Failed Job History Limit", &spec["failedJobsHistoryLimit"]);
    sheet.field(
        "Starting Deadline Seconds",
        or_unset(&spec["startingDeadlineSeconds"], "s"),
    );
    sheet.field(
        "Selector",
        spell::or(Selector::from_spec(&job["selector"]).to_string(), "<unset>"),
    );
    sheet.field("Parallelism", or_unset(&job["parallelism"], ""));
    sheet.field("Completions", or_unset(&job["completions"], ""));
    template(sheet, &job["template"]);
    match cron.at("status.lastScheduleTime") {
        Value::Null => sheet.field("Last Schedule Time", "<unset>"),
        last => sheet.date("Last Schedule Time", last),
    }
    let active = cron
        .at("status.active")
        .items()
        .iter()
        .map(|job| job["name"].str());
    sheet.field("Active Jobs", spell::or(spell::joined(active, ", "), NONE));
}
