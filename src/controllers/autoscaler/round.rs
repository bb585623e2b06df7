//! One beat of one autoscaler: the bounds first, then the metrics.

use std::cmp::Ordering;

use super::behavior::{self, Memory};
use super::metrics::{self, Reading};
use super::usage::Source;
use crate::apiserver::{ApiResult, Scale};
use crate::base::{SortedMap, Time, Value, map};
use crate::object::{Autoscaler, Key, Kind, Pod, Selector, Workload, condition};
use crate::runtime::Context;
use crate::trace::{PolicyWhy, Why};

pub struct Round<'a> {
    pub autoscaler: &'a Autoscaler,
    pub status: Value,
    pub memory: &'a mut Memory,
    pub selectors: &'a mut SortedMap<Key, Selector>,
    pub now: Time,
    /// Whether the next beat would do the same, unless something else changes.
    pub is_settled: bool,
}

impl Round<'_> {
    fn set_condition(&mut self, kind: &str, holds: bool, reason: &str, message: &str) {
        condition::set(
            &mut self.status,
            condition::new(kind, condition::spelled(holds), reason, message, self.now),
        );
    }

    fn bounds(&self) -> [i64; 2] {
        [
            self.autoscaler.min_replicas(),
            self.autoscaler.max_replicas(),
        ]
    }

    pub fn run(&mut self, cx: &mut Context<'_>, source: &Source) -> ApiResult<()> {
        let scale = self
            .autoscaler
            .target()
            .and_then(|key| cx.api().get_scale(&key).ok());
        let Some(scale) = scale else {
            self.miss_target(cx);
            return Ok(());
        };
        self.set_condition(
            "AbleToScale",
            true,
            "SucceededGetScale",
            "the HPA controller was able to get the target's current scale",
        );
        let (current, [least, most]) = (scale.replicas, self.bounds());
        self.memory.begin(current, self.now);
        self.status
            .set("currentReplicas", (current > 0).then_some(current));

        let (desired, reason) = if current == 0 {
            self.set_condition(
                "ScalingActive",
                false,
                "ScalingDisabled",
                "scaling is disabled since the replica count of the target is zero",
            );
            (0, String::new())
        } else if current > most || current < least {
            let (bound, side) = if current > most {
                (most, "above Spec.Max")
            } else {
                (least, "below Spec.Min")
            };
            cx.decide(Why::Policy(PolicyWhy::OutOfBounds { current, bound }));
            (bound, format!("Current number of replicas {side}Replicas"))
        } else {
            let Some(reading) = self.measure(cx, &scale, source) else {
                return Ok(());
            };
            let desired = self.temper(cx, current, &reading);
            let grows = desired > current;
            (
                desired,
                if grows {
                    format!("{} above target", reading.name)
                } else {
                    "All metrics below target".into()
                },
            )
        };
        self.status.set("desiredReplicas", desired);
        if desired != current {
            self.rescale(cx, scale, desired, &reason)?;
        }
        self.is_settled &= !self
            .memory
            .has_recent_changes(self.autoscaler.behavior(), self.now);
        Ok(())
    }

    fn rescale(
        &mut self,
        cx: &mut Context<'_>,
        scale: Scale,
        desired: i64,
        reason: &str,
    ) -> ApiResult<()> {
        self.is_settled = false;
        let current = scale.replicas;
        cx.api().update_scale(&Scale {
            replicas: desired,
            ..scale
        })?;
        self.memory.note_change(desired - current, self.now);
        self.status.set("lastScaleTime", self.now);
        let message =
            format!("the HPA controller was able to update the target scale to {desired}");
        self.set_condition("AbleToScale", true, "SucceededRescale", &message);
        cx.report(
            self.autoscaler,
            "SuccessfulRescale",
            format!("New size: {desired}; reason: {reason}"),
        );
        Ok(())
    }

    fn miss_target(&mut self, cx: &mut Context<'_>) {
        let why = match self.autoscaler.target() {
            Some(key) => {
                format!(
                    "{} {:?} not found",
                    key.kind.in_group(&format!("{}/scale", key.kind.plural())),
                    key.name
                )
            }
            None => "the server could not find the requested resource".into(),
        };
        let message =
            format!("the HPA controller was unable to get the target's current scale: {why}");
        self.set_condition("AbleToScale", false, "FailedGetScale", &message);
        cx.warn(self.autoscaler, "FailedGetScale", why);
    }

    /// The metric that asks for most. While any metric is missing, the others may only grow the target.
    fn measure(&mut self, cx: &mut Context<'_>, scale: &Scale, source: &Source) -> Option<Reading> {
        let selector = cx.cache.get(&scale.key).and_then(Workload::of)?.selector();
        let selected = cx.cache.select(Kind::POD, &scale.key.namespace, &selector);
        let pods: Vec<Pod> = selected
            .into_iter()
            .filter_map(Pod::of)
            .filter(Pod::is_active)
            .collect();
        if self.has_rivals(cx, selector, &pods) {
            return None;
        }
        let read = |metric| metrics::read(cx.cache, metric, &pods, source, scale.replicas);
        let readings: Vec<_> = self.autoscaler.metrics().iter().map(read).collect();
        let statuses = readings.iter().map(|it| {
            it.as_ref()
                .map_or(map! { "type" => "" }, |it| it.status.clone())
        });
        self.status
            .set("currentMetrics", statuses.collect::<Value>());

        let invalid = readings.iter().filter(|reading| reading.is_err()).count();
        let failure = readings
            .iter()
            .find_map(|reading| reading.as_ref().err().cloned());
        let highest = readings
            .into_iter()
            .flatten()
            .max_by_key(|reading| reading.replicas);
        let usable =
            highest.filter(|reading| failure.is_none() || reading.replicas >= scale.replicas);
        if let Some(reading) = &usable {
            let message = format!(
                "the HPA was able to successfully calculate a replica count from {}",
                reading.name
            );
            self.set_condition("ScalingActive", true, "ValidMetricFound", &message);
        } else if let Some(why) = failure {
            cx.decide(Why::Policy(PolicyWhy::NoMetrics));
            let message = format!("the HPA was unable to compute the replica count: {why}");
            self.set_condition("ScalingActive", false, "FailedGetResourceMetric", &message);
            cx.warn(self.autoscaler, "FailedGetResourceMetric", why.clone());
            let metrics = self.autoscaler.metrics();
            let resource = metrics
                .iter()
                .find_map(|metric| metric.at("resource.name").as_str())
                .unwrap_or_default();
            let message = format!(
                "invalid metrics ({invalid} invalid out of {}), first error is: failed to get {resource} resource metric value: {why}",
                metrics.len()
            );
            cx.warn(self.autoscaler, "FailedComputeMetricsReplicas", message);
        }
        usable
    }

    /// Whether another autoscaler has been aimed at any of the same Pods. Then each stands down.
    fn has_rivals(&mut self, cx: &mut Context<'_>, selector: Selector, pods: &[Pod]) -> bool {
        let (own, spelled) = (self.autoscaler.key(), selector.to_string());
        let is_news = self.selectors.insert(own.clone(), selector.clone()) != Some(selector);
        let mut all = Vec::new();
        for (key, selector) in self
            .selectors
            .iter()
            .filter(|(key, _)| key.namespace == own.namespace)
        {
            if pods.iter().any(|pod| selector.matches(pod.labels())) {
                all.push(format!("{}/{}", key.namespace, key.name));
                if is_news && *key != own {
                    cx.queue(key.clone());
                }
            }
        }
        if all.len() < 2 {
            return false;
        }
        cx.decide(Why::Policy(PolicyWhy::Rivals {
            autoscalers: all.len() as i64,
        }));
        let message = format!(
            "pods by selector {spelled} are controlled by multiple HPAs: [{}]",
            all.join(" ")
        );
        self.set_condition("ScalingActive", false, "AmbiguousSelector", &message);
        cx.warn(self.autoscaler, "AmbiguousSelector", message.clone());
        cx.warn(self.autoscaler, "FailedComputeMetricsReplicas", message);
        true
    }

    /// Takes a proposal through the stabilisation window, the rate limit and the bounds.
    fn temper(&mut self, cx: &mut Context<'_>, current: i64, reading: &Reading) -> i64 {
        let (behavior, proposed, [least, most]) =
            (self.autoscaler.behavior(), reading.replicas, self.bounds());
        let stable = self.memory.stabilize(behavior, current, proposed, self.now);
        self.is_settled &= stable == proposed;
        let (reason, message) = match stable.cmp(&proposed) {
            Ordering::Equal => ("ReadyForNewScale", "recommended size matches current size"),
            Ordering::Greater => (
                "ScaleDownStabilized",
                "recent recommendations were higher than current one, applying the highest recent recommendation",
            ),
            Ordering::Less => (
                "ScaleUpStabilized",
                "recent recommendations were lower than current one, applying the lowest recent recommendation",
            ),
        };
        self.set_condition("AbleToScale", true, reason, message);

        let [lowest, highest] =
            [false, true].map(|grows| self.memory.reach(behavior, current, grows, self.now));
        let desired = stable.min(highest.min(most)).max(lowest.max(least));
        let (reason, state) = match desired {
            _ if desired == stable => {
                ("DesiredWithinRange", "count is within the acceptable range")
            }
            _ if desired < stable && desired == most => (
                "TooManyReplicas",
                "replica count is more than the maximum replica count",
            ),
            _ if desired < stable => (
                "ScaleUpLimit",
                "replica count is increasing faster than the maximum scale rate",
            ),
            _ if desired == least => (
                "TooFewReplicas",
                "replica count is less than the minimum replica count",
            ),
            _ => (
                "ScaleDownLimit",
                "replica count is decreasing faster than the maximum scale rate",
            ),
        };
        self.set_condition(
            "ScalingLimited",
            desired != stable,
            reason,
            &format!("the desired {state}"),
        );

        if desired != current {
            let (usage, target) = (
                reading.usage.as_str().into(),
                reading.target.as_str().into(),
            );
            cx.decide(Why::Policy(PolicyWhy::Load {
                usage,
                target,
                current,
                proposed,
                desired,
            }));
        } else if proposed.min(most).max(least) != current && stable != proposed {
            let seconds = behavior::window(behavior, proposed > current);
            cx.decide(Why::Policy(PolicyWhy::Stabilizing {
                current,
                proposed,
                seconds,
            }));
        }
        desired
    }
}
