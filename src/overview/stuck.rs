//! Which diagnoses count against a change.

use super::window::Window;
use super::words::{finding, root_of};
use super::workloads::{Member, is_long_running};
use crate::diagnosis::{Cause, Diagnosis};
use crate::explain::tr;
use crate::object::{Kind, Object};
use crate::played::overview::{App, Concern, Finding};

/// Its author has asked it to wait.
fn is_deliberate(diagnosis: &Diagnosis) -> bool {
    diagnosis.links.last().is_some_and(|link| {
        matches!(
            link.cause,
            Cause::Paused
                | Cause::Partition { .. }
                | Cause::OnDelete { .. }
                | Cause::Suspended
                | Cause::NoParallelism
        )
    })
}

pub fn of_app(
    window: &Window<'_>,
    member: &Member<'_>,
    app: &App,
    diagnosis: Option<&Diagnosis>,
) -> Option<Finding> {
    let is_written = window.writes.contains_key(&app.key);
    let is_unfinished =
        app.took.is_none() && is_long_running(member.object) && window.keeps(&app.key);
    let Some(diagnosis) = diagnosis else {
        let concern = if window.is_upgrade && is_written {
            Concern::Stuck
        } else {
            Concern::Note
        };
        return is_unfinished.then(|| {
            finding(concern, |l| {
                tr!(l, "Its rollout has not ended.", "它的发布没有结束。")
            })
        });
    };
    let say = |concern, lead: fn(_) -> String| {
        Some(finding(concern, |l| lead(l) + &root_of(l, diagnosis)))
    };
    let is_old_trouble = window.is_upgrade && member.was_in_trouble(window);
    if is_deliberate(diagnosis) {
        say(Concern::Note, |_| String::new())
            .filter(|_| is_written && app.key.kind != Kind::CRON_JOB)
    } else if !diagnosis.is_stuck && !is_unfinished {
        None
    } else if is_old_trouble && !is_written {
        say(Concern::Note, |l| {
            tr!(l, "Stuck before the upgrade too: ", "升级之前就已卡住：")
        })
    } else if is_old_trouble {
        say(Concern::Stuck, |l| {
            tr!(
                l,
                "Stuck, and in trouble before the upgrade too: ",
                "卡住了，而且升级之前就有问题："
            )
        })
    } else if !diagnosis.is_stuck {
        let concern = if window.is_upgrade {
            Concern::Stuck
        } else {
            Concern::Note
        };
        say(concern, |l| tr!(l, "Not finished: ", "尚未完成："))
    } else if is_written
        && app.levels.last().is_some_and(|level| level.old > 0)
        && app.outages.is_empty()
    {
        say(Concern::Stuck, |l| {
            tr!(
                l,
                "Stuck, and old Pods still serve: ",
                "卡住了，旧 Pod 仍在服务："
            )
        })
    } else {
        say(Concern::Stuck, |l| tr!(l, "Stuck: ", "卡住了："))
    }
}

/// Whether something that is no workload is worth a diagnosis.
pub fn is_suspect(window: &Window<'_>, object: &Object) -> bool {
    let key = object.key();
    let is_in_question = !window.is_upgrade || window.writes.contains_key(&key);
    let was_served = || window.is_upgrade && window.before(&key).is_some();
    let is_workload = object.kind.makes_pods() || object.kind == Kind::POD;
    is_in_question
        && !is_workload
        && (object.is_terminating() || object.kind == Kind::SERVICE && !was_served())
}

/// A Service that only waits for its Pods would tell their trouble a second time.
pub fn of_other(object: &Object, diagnosis: &Diagnosis, has_operators: bool) -> Option<Finding> {
    let cause = &diagnosis.links[0].cause;
    let is_own_fault = matches!(
        cause,
        Cause::SelectsNothing { .. } | Cause::UnknownPortName { .. }
    );
    if !diagnosis.is_stuck || !object.is_terminating() && !is_own_fault {
        return None;
    }
    let key = object.key();
    Some(match cause {
        Cause::SelectsNothing { .. } if has_operators => finding(Concern::Note, |l| {
            root_of(l, diagnosis)
                + &tr!(
                    l,
                    " An operator may make its Pods.",
                    "它的 Pod 也可能由某个 operator 创建。"
                )
        }),
        _ if is_own_fault => finding(Concern::Stuck, |l| root_of(l, diagnosis)),
        _ => finding(Concern::Stuck, |l| {
            tr!(
                l,
                "The deletion of {key} is stuck: ",
                "{key} 的删除卡住了："
            ) + &root_of(l, diagnosis)
        }),
    })
}
