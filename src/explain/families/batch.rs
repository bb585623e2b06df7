//! The decisions of the Job, CronJob and TTL controllers.

use super::{Words, words};
use crate::base::Language;
use crate::trace::BatchWhy;

pub fn batch(l: Language, who: &str, name: &str, why: &BatchWhy) -> Words {
    match why {
        BatchWhy::Start {
            active,
            wanted,
            succeeded,
        } => words!(
            l,
            "{active} active, {wanted} wanted",
            "活跃 {active}，需要 {wanted}",
            "With {succeeded} succeeded, {name} should have {wanted} running and has {active}, so {who} makes up the difference.",
            "{name} 已成功 {succeeded} 个，应有 {wanted} 个 Pod 在运行，现有 {active} 个，于是{who}补足差额。"
        ),
        BatchWhy::Surplus { active, wanted } => words!(
            l,
            "{active} active, {wanted} wanted",
            "活跃 {active}，需要 {wanted}",
            "{name} should have {wanted} running and has {active}, so {who} deletes the surplus, which does not count as failed.",
            "{name} 应有 {wanted} 个 Pod 在运行，现有 {active} 个，于是{who}删除多余的，且不计为失败。"
        ),
        BatchWhy::BackingOff { failures, seconds } => words!(
            l,
            "backs off for {seconds} s",
            "退避 {seconds} 秒",
            "That was failure number {failures}, so {who} waits {seconds} seconds before it tries {name} again.",
            "连续失败 {failures} 次后，{who}等待 {seconds} 秒再重试 {name}。"
        ),
        BatchWhy::AwaitsTermination { terminating } => words!(
            l,
            "waits for {terminating} terminating",
            "等待 {terminating} 个 Pod 终止",
            "{name} replaces a Pod only once it has ended, and has {terminating} still terminating, so {who} waits.",
            "{name} 只在 Pod 完全结束后才替换它，现有 {terminating} 个仍在终止，于是{who}等待。"
        ),
        BatchWhy::Suspended => words!(
            l,
            "suspended",
            "已挂起",
            "{name} is suspended, so {who} runs nothing for it.",
            "{name} 已挂起，{who}不为它运行任何任务。"
        ),
        BatchWhy::Count { succeeded, failed } => words!(
            l,
            "{succeeded} succeeded, {failed} failed",
            "成功 {succeeded}，失败 {failed}",
            "The status of {name} now accounts for these Pods, with {succeeded} succeeded and {failed} failed, so {who} takes its finalizer off them.",
            "这些 Pod 已计入 {name} 的状态（成功 {succeeded} 个，失败 {failed} 个），于是{who}移除它们的 finalizer。"
        ),
        BatchWhy::Untracked => words!(
            l,
            "no Job counts it",
            "没有 Job 需要统计它",
            "No running Job is left to count {name}, so {who} takes its finalizer off.",
            "已没有运行中的 Job 需要统计 {name}，于是{who}移除它的 finalizer。"
        ),
        BatchWhy::Succeeded { succeeded } => words!(
            l,
            "{succeeded} succeeded: enough",
            "成功 {succeeded} 个，已达标",
            "With {succeeded} succeeded, {name} has done its work, so {who} completes it.",
            "{name} 已成功 {succeeded} 个，达到要求，于是{who}将它标记为完成。"
        ),
        BatchWhy::TooManyFailures { failed, limit } => words!(
            l,
            "{failed} failed, backoffLimit {limit}",
            "失败 {failed}，backoffLimit 为 {limit}",
            "{name} has {failed} failed and a backoffLimit of {limit}, so {who} gives it up.",
            "{name} 已失败 {failed} 次，而 backoffLimit 为 {limit}，于是{who}判定它失败。"
        ),
        BatchWhy::TooManyRestarts { restarts, limit } => words!(
            l,
            "{restarts} restarts, limit {limit}",
            "重启 {restarts} 次，上限 {limit}",
            "The restarts of {name} come to {restarts}, and its backoffLimit is {limit}, so {who} gives up.",
            "{name} 已重启 {restarts} 次，而 backoffLimit 是 {limit}，{who}放弃。"
        ),
        BatchWhy::Overdue { seconds } => words!(
            l,
            "past its {seconds} s deadline",
            "超过 {seconds} 秒期限",
            "{name} has been active for its {seconds} seconds, so {who} stops its Pods and fails it.",
            "{name} 已用完 {seconds} 秒的运行期限，于是{who}停止它的 Pod 并判定它失败。"
        ),
        BatchWhy::FailureRule => words!(
            l,
            "a FailJob rule matches",
            "命中 FailJob 规则",
            "A failed Pod matches a FailJob rule of {name}, so {who} fails it without a retry.",
            "有失败的 Pod 命中了 {name} 的 FailJob 规则，于是{who}不再重试，直接判定失败。"
        ),
        BatchWhy::FailedIndexes { failed } => words!(
            l,
            "failed indexes: {failed}",
            "{failed} 个索引失败",
            "{name} has given up on {failed} of its indexes, so {who} fails it.",
            "{name} 有 {failed} 个索引不再重试，于是{who}判定它失败。"
        ),
        BatchWhy::Expired { seconds } => words!(
            l,
            "finished {seconds} s ago",
            "已结束 {seconds} 秒",
            "{name} has been finished for its ttlSecondsAfterFinished of {seconds}, so {who} deletes it with its Pods.",
            "{name} 结束已满 ttlSecondsAfterFinished 规定的 {seconds} 秒，于是{who}把它连同 Pod 一起删除。"
        ),
        BatchWhy::Due { at } => words!(
            l,
            "due at {at}",
            "计划时间 {at}",
            "The schedule of {name} names {at}, so {who} creates a Job for that time.",
            "{name} 的计划时间 {at} 已到，于是{who}为它创建一个 Job。"
        ),
        BatchWhy::StillRunning { active } => words!(
            l,
            "Forbid: {active} still running",
            "Forbid：{active} 个仍在运行",
            "{name} is due, but has {active} still running and forbids overlap, so {who} waits.",
            "{name} 的计划时间已到，但仍有 {active} 个 Job 在运行且禁止并发，于是{who}等待。"
        ),
        BatchWhy::ReplaceRunning { active } => words!(
            l,
            "Replace: {active} still running",
            "Replace：{active} 个仍在运行",
            "{name} is due with {active} still running, and its policy is Replace, so {who} deletes the old Job first.",
            "{name} 的计划时间已到，仍有 {active} 个 Job 在运行，策略为 Replace，于是{who}先删除旧 Job。"
        ),
        BatchWhy::Missed { seconds } => words!(
            l,
            "over {seconds} s late",
            "迟到超过 {seconds} 秒",
            "The last run of {name} is later than its startingDeadlineSeconds of {seconds}, so {who} skips it.",
            "{name} 最近一次运行已晚于 startingDeadlineSeconds 规定的 {seconds} 秒，于是{who}跳过它。"
        ),
        BatchWhy::OldJobs { kept, limit } => words!(
            l,
            "{kept} finished, limit {limit}",
            "已结束 {kept} 个，上限 {limit}",
            "{name} has {kept} Jobs that ended this way and keeps {limit}, so {who} deletes the oldest.",
            "{name} 有 {kept} 个同样结局的 Job，只保留 {limit} 个，于是{who}删除最早的。"
        ),
    }
}
