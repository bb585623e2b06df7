//! `kubectl drain`: cordon a node, then evict its Pods and wait for them to go.

use super::node;
use crate::apiserver::{DeleteOptions, Reason, Version};
use crate::base::time::seconds;
use crate::base::{SortedMap, Time};
use crate::kubectl::Progress;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Failure, Fallible, together};
use crate::object::{Key, Kind, Object, Pod, Selector};

const RETRY_SECONDS: i64 = 5;
const POLL_SECONDS: i64 = 1;
/// With more time left than this, retries that must fail again are skipped.
const LONGEST_POLLING: i64 = 600;

type PodsByReason = SortedMap<&'static str, Vec<String>>;

enum Ruling {
    Remove { warning: Option<&'static str> },
    Leave { warning: Option<&'static str> },
    Refuse(&'static str),
}

pub async fn drain(call: &Call<'_>) -> Fallible {
    let selector = Selector::parse(call.flags.text("pod-selector")).map_err(|_| {
        Failure::Client("--pod-selector=<pod_selector> must be a valid label selector".into())
    })?;
    let (mut pending, mut failures) = (Vec::new(), Vec::new());
    for node in node::set_schedulable(call, false).await? {
        let faults = empty(call, &node, &selector).await;
        if faults.is_empty() {
            call.report(&node, "drained")?;
        } else {
            let (name, why) = (node.name(), together(&faults));
            call.complain(&format!(
                "error: unable to drain node {name:?} due to error: {why}, continuing command..."
            ));
            pending.push(format!(" {name}"));
            failures.extend(faults);
        }
    }
    if !pending.is_empty() {
        call.complain(&format!(
            "There are pending nodes to be drained:\n{}",
            pending.join("\n")
        ));
    }
    failures.into_iter().for_each(|failure| call.defer(failure));
    Ok(())
}

fn rule_on(call: &Call<'_>, pod: &Pod) -> Ruling {
    let has_scratch = pod.spec()["volumes"]
        .items()
        .iter()
        .any(|volume| volume["emptyDir"].exists());
    let is_daemon = pod.controller_key(Kind::DAEMON_SET).is_some();
    if is_overdue(call, pod) {
        Ruling::Leave { warning: None }
    } else if pod.is_finished() {
        Ruling::Remove { warning: None }
    } else if is_daemon && call.flags.is_on("ignore-daemonsets") {
        Ruling::Leave {
            warning: Some("ignoring DaemonSet-managed Pods"),
        }
    } else if is_daemon {
        Ruling::Refuse("DaemonSet-managed Pods (use --ignore-daemonsets to ignore)")
    } else if pod.annotation("kubernetes.io/config.mirror").is_some() {
        Ruling::Leave { warning: None }
    } else if has_scratch && !call.flags.is_on("delete-emptydir-data") {
        Ruling::Refuse("Pods with local storage (use --delete-emptydir-data to override)")
    } else if pod.controller().is_some() {
        Ruling::Remove { warning: None }
    } else if call.flags.is_on("force") {
        Ruling::Remove {
            warning: Some("deleting Pods that declare no controller"),
        }
    } else {
        Ruling::Refuse("cannot delete Pods that declare no controller (use --force to override)")
    }
}

/// Terminating for longer than the command was told to care about.
fn is_overdue(call: &Call<'_>, pod: &Pod) -> bool {
    let limit = call
        .flags
        .number("skip-wait-for-delete-timeout")
        .filter(|seconds| *seconds > 0);
    let deleted = Time::of(&pod.meta()["deletionTimestamp"]);
    deleted
        .zip(limit)
        .is_some_and(|(at, limit)| call.now() > at + seconds(limit))
}

/// One objection keeps every Pod where it is.
async fn empty(call: &Call<'_>, node: &Object, selector: &Selector) -> Vec<Failure> {
    let pods = call.request(|client| client.list(&Key::new(Kind::POD, "", ""), selector));
    let mut doomed = Vec::new();
    let (mut warnings, mut refusals) = (PodsByReason::new(), PodsByReason::new());
    for pod in pods
        .iter()
        .filter_map(Pod::of)
        .filter(|pod| pod.node() == node.name())
    {
        let (ruling, name) = (
            rule_on(call, &pod),
            format!("{}/{}", pod.namespace(), pod.name()),
        );
        match ruling {
            Ruling::Refuse(why) => refusals.entry(why).or_default().push(name),
            Ruling::Remove { warning: Some(why) } | Ruling::Leave { warning: Some(why) } => {
                warnings.entry(why).or_default().push(name)
            }
            _ => {}
        }
        if matches!(ruling, Ruling::Remove { .. }) {
            doomed.push(pod);
        }
    }
    let spell = |(why, names): (&str, Vec<String>)| format!("{why}: {}", names.join(", "));
    if !refusals.is_empty() {
        return refusals
            .into_iter()
            .map(|it| Failure::Verbatim(format!("cannot delete {}", spell(it))))
            .collect();
    } else if !warnings.is_empty() {
        call.warn(
            &warnings
                .into_iter()
                .map(spell)
                .collect::<Vec<_>>()
                .join("; "),
        );
    }
    remove(call, doomed).await
}

/// A Pod on its way out. Until its eviction is granted, it has a time for the next try.
struct Leaver {
    pod: Pod,
    retry_at: Option<Time>,
    /// The cluster's version at the last refusal.
    refused_after: Version,
}

async fn remove(call: &Call<'_>, pods: Vec<Pod>) -> Vec<Failure> {
    let (deadline, mut failures) = (call.deadline(), Vec::new());
    let done = if call.flags.is_on("disable-eviction") {
        "deleted"
    } else {
        "evicted"
    };
    let mut leavers: Vec<_> = pods
        .into_iter()
        .map(|pod| Leaver {
            pod,
            retry_at: Some(call.now()),
            refused_after: 0,
        })
        .collect();
    call.pace().await;
    loop {
        leavers.retain_mut(|leaver| {
            if leaver.retry_at.is_some_and(|at| at <= call.now()) {
                match ask(call, &leaver.pod) {
                    Ok(retry_at) => {
                        (leaver.retry_at, leaver.refused_after) = (retry_at, call.version())
                    }
                    Err(failure) => {
                        failures.push(failure);
                        return false;
                    }
                }
            }
            let is_there = call
                .peek(|client| client.get(&leaver.pod.key()))
                .is_ok_and(|it| it.uid() == leaver.pod.uid());
            if !is_there {
                call.say(&format!("pod/{} {done}", leaver.pod.name()));
            }
            is_there && call.dry_run == DryRun::No
        });
        if leavers.is_empty() {
            return failures;
        } else if deadline.is_some_and(|deadline| deadline <= call.now()) {
            failures.extend(leavers.iter().map(|leaver| timed_out(call, leaver)));
            return failures;
        }
        // Waiting for a change, and not for the clock, lets a drain that can never end be found out.
        let is_stuck = leavers
            .iter()
            .all(|leaver| leaver.retry_at.is_none() || leaver.refused_after == call.version());
        if is_stuck
            && deadline.is_none_or(|deadline| deadline > call.now() + seconds(LONGEST_POLLING))
        {
            call.pause(Progress::AnyChange { deadline }).await;
        }
        call.sleep(seconds(POLL_SECONDS)).await;
    }
}

/// Returns when to try again, if a budget stands in the way.
fn ask(call: &Call<'_>, pod: &Pod) -> Fallible<Option<Time>> {
    let evicts = !call.flags.is_on("disable-eviction");
    if evicts || call.dry_run == DryRun::Client {
        call.say(&format!(
            "evicting pod {}/{}{}",
            pod.namespace(),
            pod.name(),
            call.dry_run_suffix()
        ));
    }
    if call.dry_run == DryRun::Client {
        return Ok(None);
    }
    let grace_seconds = call
        .flags
        .number("grace-period")
        .filter(|seconds| *seconds >= 0);
    let options = DeleteOptions {
        grace_seconds,
        ..DeleteOptions::default()
    };
    let key = pod.key();
    match call.request(|client| {
        if evicts {
            client.evict(&key, &options)
        } else {
            client.delete(&key, &options)
        }
    }) {
        Err(error) if error.reason == Reason::TooManyRequests => {
            call.complain(&format!(
                "{} (will retry after {RETRY_SECONDS}s): {error}",
                blame(pod)
            ));
            Ok(Some(call.now() + seconds(RETRY_SECONDS)))
        }
        Err(error) if error.reason != Reason::NotFound => {
            Err(Failure::Verbatim(format!("{}: {error}", blame(pod))))
        }
        _ => Ok(None),
    }
}

fn blame(pod: &Pod) -> String {
    format!(
        "error when evicting pods/{:?} -n {:?}",
        pod.name(),
        pod.namespace()
    )
}

fn timed_out(call: &Call<'_>, leaver: &Leaver) -> Failure {
    let pod = &leaver.pod;
    Failure::Verbatim(match leaver.retry_at {
        Some(_) => format!(
            "{}: global timeout reached: {}",
            blame(pod),
            call.flags.text("timeout")
        ),
        None => format!(
            "error when waiting for pod {:?} in namespace {:?} to terminate: context deadline exceeded",
            pod.name(),
            pod.namespace()
        ),
    })
}
