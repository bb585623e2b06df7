//! Keeping as many of a Job's Pods running as its parallelism and its remaining work call for.

use std::cmp::Reverse;

use super::failures::{self, Action, INDEX_FAILURES, INDEX_IGNORED_FAILURES, Streak};
use super::tally::{INDEX, Tally, index_of, is_tracked};
use super::untrack;
use crate::apiserver::ApiResult;
use crate::base::{Sort, SortedSet, map};
use crate::object::{Job, Pod};
use crate::runtime::{Context, Expectations};
use crate::trace::{BatchWhy, Why};

/// The most Pods that one reconcile creates.
const BURST: i64 = 500;
const INDEX_VARIABLE: &str = "JOB_COMPLETION_INDEX";

impl<'a> Tally<'a> {
    /// Returns how many Pods it created.
    pub fn scale(
        &mut self,
        cx: &mut Context<'_>,
        streak: Streak,
        expected: &mut Expectations,
    ) -> ApiResult<i64> {
        let (job, active) = (self.job, self.active.len() as i64);
        let parallelism = job.parallelism();
        let wanted = match job.completions() {
            _ if job.is_suspended() => 0,
            Some(completions) => (completions - self.succeeded).min(parallelism).max(0),
            None if self.succeeded > 0 => active,
            None => parallelism,
        };
        let surplus = self.surplus(wanted as usize);
        if job.is_suspended() || !surplus.is_empty() {
            cx.decide(Why::Batch(if job.is_suspended() {
                BatchWhy::Suspended
            } else {
                BatchWhy::Surplus { active, wanted }
            }));
            // Without the finalizer, they never count as failed.
            surplus.iter().try_for_each(|pod| untrack(cx, pod))?;
            self.delete(cx, &surplus, expected);
            return Ok(0);
        }

        let held = if job.awaits_termination() {
            self.terminating
        } else {
            0
        };
        let missing = (wanted - active - held).min(BURST);
        if missing <= 0 && wanted > active {
            cx.decide(Why::Batch(BatchWhy::AwaitsTermination {
                terminating: held,
            }));
        }
        if missing <= 0 || job.backoff_limit_per_index().is_none() && backs_off(cx, streak) {
            return Ok(0);
        }
        let new_pods = self.new_pods(cx, missing as usize);
        if !new_pods.is_empty() {
            cx.decide(Why::Batch(BatchWhy::Start {
                active,
                wanted,
                succeeded: self.succeeded,
            }));
        }
        for pod in &new_pods {
            let created = cx.api().create(pod).inspect_err(|error| {
                if !error.is_namespace_terminating() {
                    cx.warn(job, "FailedCreate", format!("Error creating: {error}"));
                }
            })?;
            expected.expect_creation(job, cx.now);
            cx.report(
                job,
                "SuccessfulCreate",
                format!("Created pod: {}", created.name()),
            );
        }
        Ok(new_pods.len() as i64)
    }

    pub fn delete(&mut self, cx: &mut Context<'_>, doomed: &[&Pod], expected: &mut Expectations) {
        for pod in doomed {
            if cx.delete(pod).is_ok() {
                expected.expect_deletion(self.job, pod, cx.now);
                cx.report(
                    self.job,
                    "SuccessfulDelete",
                    format!("Deleted pod: {}", pod.name()),
                );
                self.terminating += 1;
            }
        }
        let deleted: SortedSet<_> = doomed.iter().map(|pod| pod.uid()).collect();
        self.active.retain(|pod| !deleted.contains(&pod.uid()));
    }

    /// Pods without an index of their own, and then those that have got least far.
    fn surplus(&self, wanted: usize) -> Vec<&'a Pod> {
        let mut ranked = self.active.clone();
        ranked.order_by_key(|pod| {
            (
                Reverse((
                    !pod.node().is_empty(),
                    pod.phase() != "Pending",
                    pod.is_ready(),
                )),
                pod.ready_since(),
                pod.created(),
            )
        });
        let mut taken = SortedSet::new();
        let has_place = |pod: &&Pod| {
            !self.job.is_indexed() || index_of(self.job, pod).is_some_and(|it| taken.insert(it))
        };
        let (placed, mut surplus): (Vec<_>, Vec<_>) = ranked.into_iter().partition(has_place);
        surplus.extend(placed.into_iter().skip(wanted));
        surplus
    }

    fn new_pods(&self, cx: &mut Context<'_>, count: usize) -> Vec<Pod> {
        let job = self.job;
        let mut model = job.new_pod(job.template());
        if !is_tracked(&model) {
            model["metadata"]["finalizers"].push(Job::TRACKING);
        }
        if !job.is_indexed() {
            return vec![model; count];
        }
        let mut taken = self.succeeded_indexes.clone();
        taken.merge(&self.failed_indexes);
        let holders = self
            .pods
            .iter()
            .filter(|pod| pod.is_active() || job.awaits_termination() && !pod.is_finished());
        holders
            .filter_map(|pod| index_of(job, pod))
            .for_each(|index| taken.add(index, index));
        let is_due = |index: &i64| {
            self.predecessors
                .get(index)
                .is_none_or(|pod| !backs_off(cx, Streak::of_index(pod)))
        };
        let pending = taken.gaps(job.completions().unwrap_or(0)).take(count);
        pending
            .filter(is_due)
            .map(|index| self.with_index(model.clone(), index))
            .collect()
    }

    fn with_index(&self, mut pod: Pod, index: i64) -> Pod {
        let (name, suffix) = (self.job.name(), format!("-{index}-"));
        pod.annotate(INDEX, index.to_string());
        pod.at_mut("metadata.labels").set(INDEX, index.to_string());
        // A generated name is cut at 58 characters, which must not cost it the index.
        pod["metadata"].set(
            "generateName",
            name.chars().take(58 - suffix.len()).collect::<String>() + &suffix,
        );
        pod["spec"].set("hostname", format!("{name}-{index}"));
        let source =
            map! { "fieldRef" => map! { "fieldPath" => format!("metadata.labels['{INDEX}']") } };
        for list in ["initContainers", "containers"] {
            pod["spec"].edit_each(list, |container| {
                if container["env"].find("name", INDEX_VARIABLE).is_null() {
                    container["env"]
                        .push(map! { "name" => INDEX_VARIABLE, "valueFrom" => &source });
                }
            });
        }
        if self.job.backoff_limit_per_index().is_some() {
            let [counted, ignored] = self.predecessors.get(&index).map_or([0, 0], |failed| {
                let is_ignored = failures::action_for(self.job, failed) == Action::Ignore;
                [
                    (INDEX_FAILURES, !is_ignored),
                    (INDEX_IGNORED_FAILURES, is_ignored),
                ]
                .map(|(count, grows)| {
                    failures::annotated_number(failed, count).unwrap_or(0) + i64::from(grows)
                })
            });
            pod.annotate(INDEX_FAILURES, counted.to_string());
            pod.annotate(
                INDEX_IGNORED_FAILURES,
                (ignored > 0).then(|| ignored.to_string()),
            );
        }
        pod
    }
}

/// Whether the next try must wait. If so, it says why and sets a timer.
fn backs_off(cx: &mut Context<'_>, streak: Streak) -> bool {
    let waits = cx.now < streak.retry_at();
    if waits {
        cx.decide(Why::Batch(BatchWhy::BackingOff {
            failures: streak.failures,
            seconds: streak.delay(),
        }));
        cx.requeue_at(streak.retry_at());
    }
    waits
}
