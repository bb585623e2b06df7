//! The decisions of the controllers for budgets, quotas and autoscalers.

use super::{Words, words};
use crate::base::Language;
use crate::trace::PolicyWhy;

pub fn policy(l: Language, who: &str, name: &str, why: &PolicyWhy) -> Words {
    match why {
        PolicyWhy::Budget {
            healthy,
            required,
            allowed,
        } => words!(
            l,
            "{healthy} healthy, {required} required",
            "健康 {healthy}，至少 {required}",
            "Of the Pods under {name}, {who} counts {healthy} healthy against a minimum of {required}, which leaves {allowed} to spare.",
            "{name} 保护的 Pod 中有 {healthy} 个健康，至少需要 {required} 个，{who}算出余量为 {allowed}。"
        ),
        PolicyWhy::QuotaUsage { usage } => words!(
            l,
            "recounts the usage",
            "重新统计用量",
            "For {name}, {who} counts what the namespace uses: {usage}.",
            "{who}为 {name} 统计命名空间的用量：{usage}。"
        ),
        PolicyWhy::OutOfBounds { current, bound } if current < bound => words!(
            l,
            "{current} is below the minimum of {bound}",
            "{current} 低于下限 {bound}",
            "The replica count of {current} is below the minimum, so {who} raises it to {bound}, whatever the load.",
            "副本数 {current} 低于下限，于是{who}不论负载，直接把它调到 {bound}。"
        ),
        PolicyWhy::OutOfBounds { current, bound } => words!(
            l,
            "{current} is above the maximum of {bound}",
            "{current} 高于上限 {bound}",
            "The replica count of {current} is above the maximum, so {who} lowers it to {bound}, whatever the load.",
            "副本数 {current} 高于上限，于是{who}不论负载，直接把它调到 {bound}。"
        ),
        PolicyWhy::Load {
            usage,
            target,
            current,
            proposed,
            desired,
        } => words!(
            l,
            "CPU {usage} of {target}: {current} → {desired}",
            "CPU {usage}/{target}：{current} → {desired}",
            "CPU use of {usage} against a target of {target} calls for {proposed}. Within its limits, {who} goes from {current} to {desired}.",
            "CPU 用量为 {usage}，目标为 {target}，需要 {proposed} 个副本；{who}在限制范围内把副本数从 {current} 调到 {desired}。"
        ),
        PolicyWhy::Stabilizing {
            current,
            proposed,
            seconds,
        } => words!(
            l,
            "wants {proposed}, holds at {current}",
            "需要 {proposed}，暂保持 {current}",
            "The load calls for a count of {proposed}, but has not done so for {seconds} seconds yet, so {who} stays at {current}.",
            "按负载应有 {proposed} 个副本，但这种情况还没持续 {seconds} 秒，于是{who}保持 {current} 个。"
        ),
        PolicyWhy::Rivals { autoscalers } => words!(
            l,
            "{autoscalers} autoscalers: stand down",
            "{autoscalers} 个 HPA：都停手",
            "{autoscalers} autoscalers aim at the same Pods, so {who} lets {name} do nothing.",
            "有 {autoscalers} 个 HPA 指向同一批 Pod，{who}不让 {name} 做任何事。"
        ),
        PolicyWhy::NoMetrics => words!(
            l,
            "no usable metrics",
            "没有可用的指标",
            "{name} has no metrics to go by, so {who} only keeps the replicas within its bounds.",
            "{name} 没有可用的指标，{who}只保证副本数不超出范围。"
        ),
    }
}
