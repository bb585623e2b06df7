//! The store holds a HorizontalPodAutoscaler as autoscaling/v2 only.

use crate::base::{Value, list, map};
use crate::object::Kind;

/// Version 1 has a single target, the CPU's, which version 2 lists among its metrics.
pub fn upgrade(autoscaler: &mut Value) {
    if autoscaler["apiVersion"].str() != "autoscaling/v1" {
        return;
    }
    autoscaler.set("apiVersion", Kind::AUTOSCALER.api_version());
    autoscaler.remove("status");
    autoscaler.edit("spec", |spec| {
        let percent = spec.remove("targetCPUUtilizationPercentage");
        if percent.exists() {
            let target = map! { "type" => "Utilization", "averageUtilization" => percent };
            let resource = map! { "name" => "cpu", "target" => target };
            spec.set(
                "metrics",
                list![map! { "type" => "Resource", "resource" => resource }],
            );
        }
    });
}
