//! Jobs and CronJobs.

use super::cursor::as_go_struct;
use super::{Cursor, pod};
use crate::base::Value;
use crate::object::Schedule;

/// What may change in the template of a Job that is suspended and has never started.
const SCHEDULING_DIRECTIVES: [&str; 6] = [
    "metadata.labels",
    "metadata.annotations",
    "spec.nodeSelector",
    "spec.tolerations",
    "spec.schedulingGates",
    "spec.affinity.nodeAffinity",
];

pub fn job(job: &Cursor<'_>) {
    job_spec(&job.at("spec"));
    let (Some(old), template) = (job.old, job.at("spec.template")) else {
        return;
    };
    let is_unstarted = old.at("spec.suspend").is_true() && old.at("status.startTime").is_null();
    let without_directives = |template: &Value| {
        let mut rest = template.clone();
        SCHEDULING_DIRECTIVES
            .into_iter()
            .for_each(|path| *rest.at_mut(path) = Value::empty_map());
        rest
    };
    if !is_unstarted || without_directives(old.at("spec.template")) != without_directives(&template)
    {
        template.immutable();
    }
}

fn job_spec(spec: &Cursor<'_>) {
    for field in [
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
    ] {
        spec.at(field).non_negative();
    }
    let is_indexed = spec["completionMode"].str() == "Indexed";
    if is_indexed && spec["completions"].is_null() {
        spec.at("completions")
            .missing("when completion mode is Indexed");
    } else if !is_indexed && spec["selector"].exists() {
        spec.at("completions").immutable();
    } else if spec["selector"].exists()
        && spec.at("completions").changed()
        && spec["completions"] != spec["parallelism"]
    {
        spec.at("completions")
            .invalid("can only be modified in tandem with spec.parallelism");
    }
    let most_failed = spec.at("maxFailedIndexes");
    if most_failed.exists() && spec["backoffLimitPerIndex"].is_null() {
        spec.at("backoffLimitPerIndex")
            .missing("when maxFailedIndexes is specified");
    }
    if is_indexed
        && spec["completions"]
            .as_int()
            .is_some_and(|completions| most_failed.exists() && most_failed.int() > completions)
    {
        most_failed.invalid("must be less than or equal to completions");
    }
    for field in ["backoffLimitPerIndex", "maxFailedIndexes"] {
        spec.at(field).non_negative();
        if !is_indexed && spec[field].exists() {
            spec.at(field).invalid("requires indexed completion mode");
        }
    }
    policies(spec, is_indexed);
    if spec["podFailurePolicy"].exists()
        && spec["template"]["spec"]["restartPolicy"].str() == "OnFailure"
    {
        spec.at("template.spec.restartPolicy")
            .invalid("only \"Never\" is supported when podFailurePolicy is specified");
    }
    if spec["selector"].exists() {
        ["completionMode", "backoffLimitPerIndex", "managedBy"]
            .into_iter()
            .for_each(|field| spec.at(field).immutable());
    }
    let is_generated = |key: &str| key.ends_with("controller-uid") || key.ends_with("job-name");
    if !spec["manualSelector"].is_true()
        && !spec["selector"]["matchLabels"].keys().all(is_generated)
    {
        spec.at("selector").invalid("`selector` not auto-generated");
    }
    pod::check_template(&spec.at("template"));
    match spec.at("template.spec.restartPolicy") {
        policy if policy.str() == "Always" => {
            policy.missing("valid values: \"OnFailure\", \"Never\"")
        }
        policy => policy.one_of(&["OnFailure", "Never"]),
    }
}

pub fn cron_job(spec: &Cursor<'_>) {
    let schedule = spec.at("schedule");
    if schedule.required() && schedule.str().contains("TZ") {
        schedule.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    } else if !schedule.is_empty()
        && !schedule.str().starts_with(Schedule::INTERVAL)
        && let Err(fault) = Schedule::parse(schedule.str())
    {
        schedule.invalid(&fault);
    }
    for field in [
        "startingDeadlineSeconds",
        "successfulJobsHistoryLimit",
        "failedJobsHistoryLimit",
    ] {
        spec.at(field).non_negative();
    }
    spec.at("concurrencyPolicy")
        .one_of(&["Allow", "Forbid", "Replace"]);
    job_spec(&spec.at("jobTemplate.spec"));
}

fn failure_rule(rule: &Cursor<'_>, spec: &Value) {
    if rule["action"].str() == "FailIndex" && spec["backoffLimitPerIndex"].is_null() {
        rule.at("action")
            .invalid("requires the backoffLimitPerIndex to be set");
    }
    let (codes, pod) = (rule.at("onExitCodes"), spec.at("template.spec"));
    let name = codes.at("containerName");
    if name.exists()
        && ["containers", "initContainers"]
            .iter()
            .all(|list| pod[*list].find("name", name.str()).is_null())
    {
        name.invalid("must be one of the container or initContainer names in the pod template");
    }
    for code in codes
        .at("values")
        .items()
        .filter(|code| code.int() == 0 && codes["operator"].str() == "In")
    {
        code.invalid("must not be 0 for the In operator");
    }
    match (codes.exists(), !rule["onPodConditions"].is_empty()) {
        (true, true) => rule.report(
            "Invalid value: specifying both OnExitCodes and OnPodConditions is not supported"
                .into(),
        ),
        (false, false) => rule.report(
            "Invalid value: specifying one of OnExitCodes and OnPodConditions is required".into(),
        ),
        _ => {}
    }
}

fn policies(spec: &Cursor<'_>, is_indexed: bool) {
    spec.at("podFailurePolicy.rules")
        .items()
        .for_each(|rule| failure_rule(&rule, spec));
    let success = spec.at("successPolicy");
    if success.exists() && !is_indexed {
        let rules = success["rules"]
            .items()
            .iter()
            .map(|rule| as_go_struct(rule, &["succeededIndexes", "succeededCount"]));
        let shown = format!("{{\"Rules\":[{}]}}", rules.collect::<Vec<_>>().join(","));
        success.invalid_as(&shown, "requires indexed completion mode");
    }
    if spec["podFailurePolicy"].exists() {
        spec.at("podReplacementPolicy").one_of(&["Failed"]);
    }
}
