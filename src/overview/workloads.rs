//! The workloads of a run, each with its Pods.

use super::window::Window;
use crate::base::Table;
use crate::object::{Job, Key, Kind, Object, Pod, Workload};
use crate::played::overview::Pods;
use crate::trace::is_rolled_out;

/// A Pod, its Job, and the CronJob above that.
const DEEPEST: usize = 3;

pub struct Member<'a> {
    /// Its last version.
    pub object: &'a Object,
    pub pods: Vec<&'a Object>,
}

fn is_top(object: &Object) -> bool {
    let has_maker = object
        .controller()
        .and_then(|owner| owner.kind())
        .is_some_and(Kind::makes_pods);
    (object.kind.makes_pods() || object.kind == Kind::POD) && !has_maker
}

pub fn top_of(window: &Window<'_>, pod: &Object) -> Option<Key> {
    let above = |object: &&Object| {
        Some(
            &window
                .trace
                .version_at(&object.controller()?.uid(), usize::MAX)?
                .object,
        )
    };
    std::iter::successors(Some(pod), above)
        .take(DEEPEST)
        .find(|object| is_top(object))
        .map(Object::key)
}

pub fn in_window<'a>(window: &Window<'a>) -> Table<Key, Member<'a>> {
    let mut members = Table::default();
    for &object in window.objects.iter().filter(|object| is_top(object)) {
        members.insert(
            object.key(),
            Member {
                object,
                pods: Vec::new(),
            },
        );
    }
    for &pod in window
        .objects
        .iter()
        .filter(|object| object.kind == Kind::POD)
    {
        if let Some(member) = top_of(window, pod).and_then(|key| members.get_mut(&key)) {
            member.pods.push(pod);
        }
    }
    members
}

/// Whether its Pods are meant to stay up.
pub fn is_long_running(object: &Object) -> bool {
    match Pod::of(object) {
        Some(pod) => pod.restart_policy() == "Always",
        None => ![Kind::JOB, Kind::CRON_JOB].contains(&object.kind),
    }
}

pub fn has_finished(object: &Object) -> bool {
    match object.kind {
        Kind::CRON_JOB => true,
        Kind::JOB => Job::of(object).is_some_and(|job| {
            job.ending()
                .is_some_and(|it| it["type"].str() == "Complete")
        }),
        Kind::POD => {
            object.phase() == "Succeeded"
                || is_long_running(object) && Pod::of(object).is_some_and(|pod| pod.is_ready())
        }
        Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER => {
            Workload::of(object).is_some_and(|set| set.ready() >= set.replicas())
        }
        _ => is_rolled_out(object),
    }
}

impl Member<'_> {
    /// The time from which on it has been rolled out.
    pub fn finished_at(&self, window: &Window<'_>) -> Option<u64> {
        let versions = window
            .versions(self.object)
            .iter()
            .map(|id| &window.trace.changes[*id]);
        let first = versions
            .rev()
            .take_while(|change| has_finished(&change.object))
            .last()?;
        Some(window.millis_at(first))
    }

    pub fn was_in_trouble(&self, window: &Window<'_>) -> bool {
        let had_restarted = |pod: &&Object| {
            let before = window.trace.version_at(&pod.uid(), window.earlier);
            before
                .and_then(|change| Pod::of(&change.object))
                .is_some_and(|pod| pod.restarts() > 0)
        };
        window
            .before(&self.object.key())
            .is_some_and(|before| !has_finished(before))
            || self.pods.iter().any(had_restarted)
    }

    pub fn pods_at_the_end(&self, window: &Window<'_>) -> Pods {
        let mut pods = Pods::default();
        for pod in self
            .pods
            .iter()
            .filter(|pod| !window.is_gone(pod))
            .filter_map(|pod| Pod::of(pod))
        {
            if !pod.is_ready() && pod.phase() != "Succeeded" {
                pods.unready += 1;
            } else if window.is_old(&pod) {
                pods.old += 1;
            } else {
                pods.new += 1;
            }
        }
        pods
    }
}
