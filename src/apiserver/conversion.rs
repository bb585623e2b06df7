//! The store holds each kind in one version. A client may write and read it in any other that is served.

use crate::base::{Value, list, map};
use crate::object::{Kind, Object};

const AUTOSCALING_V1: &str = "autoscaling/v1";
/// Version 1 has this single target, which version 2 lists among its metrics.
const CPU_TARGET: &str = "targetCPUUtilizationPercentage";

pub fn to_storage(mut object: Object) -> Object {
    if object.kind == Kind::AUTOSCALER && object["apiVersion"].str() == AUTOSCALING_V1 {
        object.remove("status");
        object.edit("spec", list_cpu_target);
    }
    // The versions of a custom kind differ in name only.
    object.value.set("apiVersion", object.kind.api_version());
    object
}

/// `object` is as the store holds it.
pub fn to_version(mut object: Object, api_version: &str) -> Object {
    if object.kind == Kind::AUTOSCALER && api_version == AUTOSCALING_V1 {
        object.edit("spec", |spec| {
            let percent = utilization(&spec.remove("metrics"), "target");
            spec.set(CPU_TARGET, percent);
            spec.remove("behavior");
        });
        object.edit("status", |status| {
            let percent = utilization(&status.remove("currentMetrics"), "current");
            status.set("currentCPUUtilizationPercentage", percent);
            status.default_to("currentReplicas", 0);
            status.remove("conditions");
        });
    }
    object.set("apiVersion", api_version);
    object
}

/// Like `to_storage`, for a patched object: what its version cannot show stays as it is stored.
pub fn to_storage_over(patched: Object, stored: &Object) -> Object {
    let is_older =
        patched.kind == Kind::AUTOSCALER && patched["apiVersion"].str() == AUTOSCALING_V1;
    let mut object = to_storage(patched);
    if is_older {
        let others = stored.spec()["metrics"]
            .items()
            .iter()
            .filter(|metric| cpu_percent(metric, "target").is_null());
        let metrics: Value = others
            .chain(object.spec()["metrics"].items())
            .cloned()
            .collect();
        if !metrics.is_empty() {
            object["spec"].set("metrics", metrics);
        }
        object["spec"].set("behavior", &stored.spec()["behavior"]);
    }
    object
}

fn list_cpu_target(spec: &mut Value) {
    let percent = spec.remove(CPU_TARGET);
    if percent.exists() {
        let target = map! { "type" => "Utilization", "averageUtilization" => percent };
        let resource = map! { "name" => "cpu", "target" => target };
        spec.set(
            "metrics",
            list![map! { "type" => "Resource", "resource" => resource }],
        );
    }
}

/// Null for any other metric. `side` is `target` or `current`.
fn cpu_percent<'a>(metric: &'a Value, side: &str) -> &'a Value {
    if metric.at("resource.name").str() == "cpu" {
        &metric["resource"][side]["averageUtilization"]
    } else {
        &Value::Null
    }
}

fn utilization(metrics: &Value, side: &str) -> Value {
    let mut percents = metrics
        .items()
        .iter()
        .map(|metric| cpu_percent(metric, side));
    percents
        .find(|percent| percent.exists())
        .cloned()
        .unwrap_or_default()
}
