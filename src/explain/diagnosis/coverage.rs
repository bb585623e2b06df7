//! What was looked at and what was not, in words.

use super::Remark;
use crate::base::Language;
use crate::diagnosis::Coverage;
use crate::explain::tr;
use crate::object::Kind;

/// The kind's name for so many objects: `Ingress`, `Ingresses`.
pub fn noun(kind: Kind, count: usize) -> String {
    let (name, plural) = (kind.name(), kind.plural());
    if count == 1 {
        return name.into();
    }
    let shared = name
        .chars()
        .zip(plural.chars())
        .take_while(|(own, other)| own.eq_ignore_ascii_case(other))
        .count();
    name.chars()
        .take(shared)
        .chain(plural.chars().skip(shared))
        .collect()
}

fn so_many(l: Language, kind: Kind, count: usize) -> String {
    let noun = noun(kind, count);
    tr!(l, "{count} {noun}", "{count} 个 {kind}")
}

pub fn listed(l: Language, items: &[String]) -> String {
    items.join(&tr!(l, ", ", "、"))
}

/// What no rule asks of an object. It is worded as a question, so that nobody takes it for a finding.
pub fn blind_spot(l: Language, kind: Kind) -> String {
    match kind {
        Kind::SERVICE => tr!(
            l,
            "whether traffic arrives, where there is no selector, no Pod or no load balancer to go by",
            "没有选择器、Pod 或负载均衡器可供判断时，流量能否到达"
        ),
        Kind::AUTOSCALER => tr!(
            l,
            "whether metrics arrive and scaling works",
            "能否取到指标，能否伸缩"
        ),
        Kind::API_SERVICE => tr!(l, "whether the API is available", "API 是否可用"),
        Kind::INGRESS => tr!(
            l,
            "whether there is an address and a backend",
            "是否有地址和后端"
        ),
        Kind::CRON_JOB => tr!(l, "whether Jobs start on schedule", "Job 是否按计划启动"),
        Kind::DISRUPTION_BUDGET => {
            tr!(
                l,
                "whether a drain is refused, which only the nodes can tell",
                "是否有排空被拒（需要节点才能判断）"
            )
        }
        Kind::NODE => {
            tr!(
                l,
                "what the reported pressure or network fault holds up",
                "报告的资源压力或网络故障有何影响"
            )
        }
        Kind::POD | Kind::VOLUME => tr!(
            l,
            "what led to the phase Failed",
            "为什么进入了 Failed 阶段"
        ),
        _ if kind.is_custom() => tr!(
            l,
            "what a status means without Ready, Available or Synced",
            "没有 Ready、Available 或 Synced 结论的状态意味着什么"
        ),
        _ => tr!(
            l,
            "whether anything but a deletion is held up",
            "除删除之外是否有别的问题"
        ),
    }
}

impl Coverage {
    pub(super) fn looked_at(&self, l: Language) -> String {
        let counts: Vec<String> = self
            .judged
            .iter()
            .map(|(kind, count)| so_many(l, *kind, *count))
            .collect();
        if counts.is_empty() {
            return tr!(
                l,
                "Looked only at what is being deleted.",
                "只检查了正在删除的对象。"
            );
        }
        let counts = listed(l, &counts);
        tr!(
            l,
            "Looked at {counts}, and whatever is being deleted.",
            "检查了 {counts}，以及所有正在删除的对象。"
        )
    }

    /// What it means that a Pod is fine, if there are any.
    pub(super) fn of_pods(&self, l: Language) -> Option<String> {
        self.judged
            .iter()
            .find(|(kind, _)| kind.pod_spec_path().is_some())?;
        Some(if self.is_of_snapshot {
            tr!(
                l,
                "A Pod that is Ready counts as fine, unless it is in a restart loop. Logs are not read.",
                "Pod 只要就绪且没有反复重启，就视为正常；不看日志。"
            )
        } else {
            tr!(
                l,
                "No container really runs: an image starts and passes its probes, unless the scenario declares otherwise.",
                "容器并没有真正运行：除非场景另有声明，镜像都能启动并通过探针。"
            )
        })
    }

    pub(super) fn not_looked_at(&self, l: Language) -> Option<Remark> {
        if self.unjudged.is_empty() {
            return None;
        }
        let line = |(kind, count): &(Kind, usize)| {
            let (objects, trouble) = (so_many(l, *kind, *count), blind_spot(l, *kind));
            tr!(l, "{objects}: {trouble}", "{objects}：{trouble}")
        };
        let heading = tr!(
            l,
            "Not looked at, since kubereel has no rule for it:",
            "kubereel 没有相应规则，因此未检查："
        );
        Some(Remark::new(
            l,
            heading,
            self.unjudged.iter().map(line).collect(),
        ))
    }
}
