//! One beat of one autoscaler: the bounds first, then the metrics.

use std::cmp::Ordering;

use super::behavior::{self, Memory};
use super::metrics::{self, Reading};
use crate::apiserver::{ApiResult, Patch};
use crate::base::{Time, Value, map};
use crate::object::{Kind, Object, Pod, Quantity, Workload, condition};
use crate::runtime::Context;
use crate::trace::{Part, PolicyWhy, Why};

pub struct Round<'a> {
    pub autoscaler: &'a Object,
    pub status: Value,
    pub memory: &'a mut Memory,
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
        ["minReplicas", "maxReplicas"].map(|bound| self.autoscaler.spec()[bound].int())
    }

    pub fn run(
        &mut self,
        cx: &mut Context<'_>,
        target: Option<&Object>,
        load: Option<Quantity>,
    ) -> ApiResult<()> {
        let Some(target) = target else {
            self.miss_target(cx);
            return Ok(());
        };
        self.set_condition(
            "AbleToScale",
            true,
            "SucceededGetScale",
            "the HPA controller was able to get the target's current scale",
        );
        let (current, [least, most]) = (target.replicas(), self.bounds());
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
            let Some(reading) = self.measure(cx, target, load) else {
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
            self.rescale(cx, target, desired, &reason)?;
        }
        self.is_settled &= !self
            .memory
            .has_recent_changes(&self.autoscaler.spec()["behavior"], self.now);
        Ok(())
    }

    fn rescale(
        &mut self,
        cx: &mut Context<'_>,
        target: &Object,
        desired: i64,
        reason: &str,
    ) -> ApiResult<()> {
        self.is_settled = false;
        let patch = Patch::Merge(map! { "spec" => map! { "replicas" => desired } });
        cx.api().patch(&target.key(), &patch, Part::Scale)?;
        self.memory
            .note_change(desired - target.replicas(), self.now);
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
        let why = match super::target_of(self.autoscaler) {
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
    fn measure(
        &mut self,
        cx: &mut Context<'_>,
        target: &Object,
        load: Option<Quantity>,
    ) -> Option<Reading> {
        let selected = cx
            .cache
            .select(Kind::POD, target.namespace(), &target.selector());
        let pods: Vec<Pod> = selected
            .into_iter()
            .map(Pod::from)
            .filter(Pod::is_active)
            .collect();
        let read = |metric| metrics::read(metric, &pods, load, target.replicas());
        let readings: Vec<_> = self.autoscaler.spec()["metrics"]
            .items()
            .iter()
            .map(read)
            .collect();
        let statuses = readings.iter().map(|it| {
            it.as_ref()
                .map_or(map! { "type" => "" }, |it| it.status.clone())
        });
        self.status
            .set("currentMetrics", statuses.collect::<Value>());

        let failure = readings
            .iter()
            .find_map(|reading| reading.as_ref().err().cloned());
        let highest = readings
            .into_iter()
            .flatten()
            .max_by_key(|reading| reading.replicas);
        let usable =
            highest.filter(|reading| failure.is_none() || reading.replicas >= target.replicas());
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
            cx.warn(self.autoscaler, "FailedGetResourceMetric", why);
        }
        usable
    }

    /// Takes a proposal through the stabilisation window, the rate limit and the bounds.
    fn temper(&mut self, cx: &mut Context<'_>, current: i64, reading: &Reading) -> i64 {
        let (behavior, proposed, [least, most]) = (
            &self.autoscaler.spec()["behavior"],
            reading.replicas,
            self.bounds(),
        );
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
