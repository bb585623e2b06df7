//! What each Pod uses: its share of a `sim load`, or what a PodMetrics object says.

use crate::base::{Time, Value};
use crate::object::{Collection, Kind, Object, Pod, Quantity, condition};

pub enum Source {
    None,
    /// The CPU of all the Pods, which the Ready ones share evenly.
    Load(Quantity),
    /// A custom kind that takes the place of the metrics server.
    Objects(Kind),
}

pub enum Usage {
    /// In thousandths.
    Measured(i128),
    /// It is still starting.
    Unready,
    Missing,
}

pub fn metrics_kind(cache: &Collection) -> Option<Kind> {
    cache.kind_of("metrics.k8s.io/v1beta1", "PodMetrics")
}

impl Source {
    /// For each Pod in turn. None if nothing serves that resource.
    pub fn usage(&self, cache: &Collection, pods: &[Pod], resource: &str) -> Option<Vec<Usage>> {
        match self {
            Self::Load(load) if resource == "cpu" => Some(shares(load.millis(), pods)),
            Self::Objects(kind) => Some(
                pods.iter()
                    .map(|pod| told(cache.get(&pod.sibling(*kind, pod.name())), pod, resource))
                    .collect(),
            ),
            _ => None,
        }
    }
}

fn shares(load: i128, pods: &[Pod]) -> Vec<Usage> {
    let (mut left, mut ready) = (
        load,
        pods.iter().filter(|pod| pod.is_ready()).count() as i128,
    );
    let mut usage = Vec::new();
    for pod in pods {
        if pod.is_ready() {
            let share = left / ready;
            left -= share;
            ready -= 1;
            usage.push(Usage::Measured(share));
        } else {
            usage.push(Usage::Unready);
        }
    }
    usage
}

fn told(metrics: Option<&Object>, pod: &Pod, resource: &str) -> Usage {
    let Some(metrics) = metrics.filter(|_| pod.phase() != "Pending") else {
        return if pod.phase() == "Pending" {
            Usage::Unready
        } else {
            Usage::Missing
        };
    };
    // CPU that was measured before the Pod was Ready is that of its start.
    let is_early = Time::of(&metrics["timestamp"])
        < Time::of(&condition::find(pod.status(), "Ready")["lastTransitionTime"]);
    if resource == "cpu" && (!pod.is_ready() || is_early) {
        return Usage::Unready;
    }
    let used = |container: &Value| Quantity::of(&container["usage"][resource]).millis();
    Usage::Measured(metrics["containers"].items().iter().map(used).sum())
}
