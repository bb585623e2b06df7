//! From use to a number of replicas: `ceil(pods × use / target)`, unless use is within a tenth of the target.

use super::usage::{Source, Usage};
use crate::base::{Value, map};
use crate::object::{Collection, Pod, Quantity};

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
    pub name: String,
}

/// The Pods that count so far, in thousandths.
#[derive(Default)]
struct Total {
    pods: i128,
    used: i128,
    requested: i128,
}

impl Total {
    fn add(&mut self, used: i128, requested: i128) {
        self.pods += 1;
        self.used = self.used.saturating_add(used);
        self.requested = self.requested.saturating_add(requested);
    }

    /// The use per Pod, or as a whole percentage of the Pods' requests.
    fn level(&self, is_percentage: bool) -> i128 {
        if is_percentage {
            self.used.saturating_mul(100) / self.requested.max(1)
        } else {
            self.used / self.pods
        }
    }
}

pub fn read(
    cache: &Collection,
    metric: &Value,
    pods: &[Pod],
    source: &Source,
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
    let is_percentage = percent.is_some();
    let failure = |why: &str| {
        format!(
            "failed to get {resource} {}: {why}",
            if is_percentage {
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
    let usage = source
        .usage(cache, pods, resource)
        .ok_or_else(|| unavailable(NO_METRICS_API))?;
    if !usage
        .iter()
        .any(|usage| matches!(usage, Usage::Measured(_)))
    {
        return Err(unavailable("no metrics returned from resource metrics API"));
    }
    let request = |pod: &Pod| {
        if is_percentage {
            requested(pod, resource).map_err(|why| failure(&why))
        } else {
            Ok(0)
        }
    };
    let requests = pods
        .iter()
        .map(request)
        .collect::<Result<Vec<i128>, String>>()?;

    let mut total = Total::default();
    for (usage, request) in usage.iter().zip(&requests) {
        if let Usage::Measured(used) = usage {
            total.add(*used, *request);
        }
    }
    let goal = percent
        .map_or(Quantity::of(&target["averageValue"]).millis(), i128::from)
        .max(1);
    let (used, average, measured) = (total.level(is_percentage), total.level(false), total.pods);
    // The others are counted in so as to damp the change: as idle before growing, and as busy before shrinking.
    for (usage, request) in usage.iter().zip(&requests) {
        match usage {
            Usage::Unready | Usage::Missing if used > goal => total.add(0, *request),
            Usage::Missing if used < goal => {
                total.add(
                    if is_percentage {
                        request.saturating_mul(goal.max(100)) / 100
                    } else {
                        goal
                    },
                    *request,
                );
            }
            _ => {}
        }
    }
    let ratio = total.level(is_percentage) as f64 / goal as f64;
    let proposed = (ratio * total.pods as f64).ceil().min(f64::from(i32::MAX)) as i64;
    let is_close = (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio);
    let is_reversal = total.pods > measured
        && if used > goal {
            ratio < 1.0 || proposed < current
        } else {
            ratio > 1.0 || proposed > current
        };

    let amount = |millis: i128| Quantity::of(&Value::Null).with_millis(millis).to_string();
    let spell = |level: i128| {
        if is_percentage {
            format!("{level}%")
        } else {
            amount(level)
        }
    };
    let current_value = map! {
        "averageValue" => amount(average),
        "averageUtilization" => percent.map(|_| used.min(i32::MAX.into()) as i64),
    };
    Ok(Reading {
        replicas: if is_close || is_reversal {
            current
        } else {
            proposed
        },
        status: map! { "type" => "Resource", "resource" => map! { "name" => resource, "current" => current_value } },
        usage: spell(used),
        target: spell(goal),
        name: format!(
            "{resource} resource{}",
            if is_percentage {
                " utilization (percentage of request)"
            } else {
                ""
            }
        ),
    })
}

fn requested(pod: &Pod, resource: &str) -> Result<i128, String> {
    let sidecars = pod
        .init_containers()
        .iter()
        .filter(|container| Pod::is_sidecar(container));
    let request = |container: &Value| match &container.at("resources.requests")[resource] {
        Value::Null => Err(format!(
            "missing request for {resource} in container {} of Pod {}",
            container["name"].str(),
            pod.name()
        )),
        request => Ok(Quantity::of(request).millis()),
    };
    pod.containers().iter().chain(sidecars).map(request).sum()
}
