//! From CPU use to a number of replicas: `ceil(pods × use / target)`, unless use is within a tenth of the target.

use crate::base::{Value, map};
use crate::object::{Pod, Quantity};

const TOLERANCE: f64 = 0.1;
const NO_METRICS_API: &str = "unable to fetch metrics from resource metrics API: \
    the server could not find the requested resource (get pods.metrics.k8s.io)";

pub struct Reading {
    pub replicas: i64,
    /// The metric's entry in the status.
    pub status: Value,
    pub usage: String,
    pub target: String,
    /// As the conditions name the metric.
    pub name: &'static str,
}

/// `load` is the CPU use of all the Pods, which the Ready ones share evenly.
pub fn read(
    metric: &Value,
    pods: &[Pod],
    load: Option<Quantity>,
    current: i64,
) -> Result<Reading, String> {
    let (resource, target) = (
        metric.at("resource.name").str(),
        metric.at("resource.target"),
    );
    if metric["type"].str() != "Resource" {
        return Err(format!(
            "no metrics of type {} are served",
            metric["type"].str()
        ));
    }
    let percent = target["averageUtilization"].as_int();
    let failure = |why: &str| {
        format!(
            "failed to get {resource} {}: {why}",
            if percent.is_some() {
                "utilization"
            } else {
                "usage"
            }
        )
    };
    let unavailable = |why: &str| {
        failure(&format!(
            "unable to get metrics for resource {resource}: {why}"
        ))
    };
    let load = load
        .filter(|_| resource == "cpu")
        .ok_or_else(|| unavailable(NO_METRICS_API))?;
    let ready: Vec<&Pod> = pods.iter().filter(|pod| pod.is_ready()).collect();
    if ready.is_empty() {
        return Err(unavailable("no metrics returned from resource metrics API"));
    }

    // The use per Pod, or as a whole percentage of the Pods' requests.
    let level = |pods: &[&Pod]| -> Result<i128, String> {
        match percent {
            Some(_) => {
                Ok(load.millis() * 100 / requested(pods).map_err(|why| failure(&why))?.max(1))
            }
            None => Ok(load.millis() / pods.len() as i128),
        }
    };
    let goal = percent
        .map_or(Quantity::of(&target["averageValue"]).millis(), i128::from)
        .max(1);
    let used = level(&ready)?;
    // Before growing, Pods that are still starting are counted in as idle: they will take their share.
    let counted = if used > goal {
        pods.iter().collect()
    } else {
        ready.clone()
    };
    let ratio = level(&counted)? as f64 / goal as f64;
    let proposed = (ratio * counted.len() as f64)
        .ceil()
        .min(f64::from(i32::MAX)) as i64;
    let is_close = (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio);
    let is_reversal = counted.len() > ready.len() && (ratio < 1.0 || proposed < current);

    let spell = |level: i128| {
        if percent.is_some() {
            format!("{level}%")
        } else {
            load.with_millis(level).to_string()
        }
    };
    let measured = map! {
        "averageValue" => load.with_millis(load.millis() / ready.len() as i128).to_string(),
        "averageUtilization" => percent.map(|_| used.min(i32::MAX.into()) as i64),
    };
    Ok(Reading {
        replicas: if is_close || is_reversal {
            current
        } else {
            proposed
        },
        status: map! { "type" => "Resource", "resource" => map! { "name" => resource, "current" => measured } },
        usage: spell(used),
        target: spell(goal),
        name: if percent.is_some() {
            "cpu resource utilization (percentage of request)"
        } else {
            "cpu resource"
        },
    })
}

fn requested(pods: &[&Pod]) -> Result<i128, String> {
    let containers = pods.iter().flat_map(|pod| {
        pod.containers()
            .iter()
            .map(move |container| (pod, container))
    });
    containers
        .map(
            |(pod, container)| match container.at("resources.requests.cpu") {
                Value::Null => Err(format!(
                    "missing request for cpu in container {} of Pod {}",
                    container["name"].str(),
                    pod.name()
                )),
                request => Ok(Quantity::of(request).millis()),
            },
        )
        .sum()
}
