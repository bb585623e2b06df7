//! What a change did: in a few words, and as a sentence about its author.

use super::tr;
use crate::base::Language;
use crate::object::{Kind, Object};
use crate::trace::{Actor, Effect, endpoint_counts};

/// To follow the object's name. Empty where the name says it all.
pub fn in_brief(language: Language, effect: &Effect) -> String {
    let l = language;
    match effect {
        Effect::Created => tr!(l, "added", "已新增"),
        Effect::Removed => tr!(l, "gone", "已消失"),
        Effect::Terminating => "Terminating".into(),
        Effect::Scaled { from, to } => format!("{from} → {to}"),
        Effect::TemplateChanged => tr!(l, "new template", "新模板"),
        Effect::Renumbered(number) => tr!(l, "revision {number}", "版本 {number}"),
        Effect::OwnerGained(_) => tr!(l, "+ owner", "+ 所有者"),
        Effect::OwnerLost(_) => tr!(l, "− owner", "− 所有者"),
        Effect::FinalizerGained(_) => "+ finalizer".into(),
        Effect::FinalizerLost(_) => "− finalizer".into(),
        Effect::Scheduled { node } => tr!(l, "on {node}", "调度到 {node}"),
        Effect::Ready => tr!(l, "Ready", "就绪"),
        Effect::Unready => tr!(l, "not Ready", "未就绪"),
        Effect::Restarted(count) => tr!(l, "restart {count}", "第 {count} 次重启"),
        Effect::State(state) | Effect::Finished(state) => state.to_string(),
        Effect::TaintGained(_) => tr!(l, "+ taint", "+ 污点"),
        Effect::TaintLost(_) => tr!(l, "− taint", "− 污点"),
        Effect::Cordoned(true) => tr!(l, "cordoned", "已封锁"),
        Effect::Cordoned(false) => tr!(l, "uncordoned", "已解除封锁"),
        Effect::Counts {
            available, total, ..
        } => {
            tr!(
                l,
                "{available} of {total} available",
                "{available}/{total} 可用"
            )
        }
        Effect::Endpoints { ready, total } => {
            tr!(l, "{ready} of {total} ready", "{ready}/{total} 就绪")
        }
        Effect::Condition { name, status, .. } if &**status == "True" => name.to_string(),
        Effect::Condition {
            name,
            status,
            reason,
        } if reason.is_empty() => format!("{name}={status}"),
        Effect::Condition { reason, .. } => reason.to_string(),
        Effect::Allows(count) => tr!(l, "{count} may go", "可驱逐 {count} 个"),
        Effect::HeldBy(_) => tr!(l, "new holder", "更换持有者"),
        Effect::StatusChanged => tr!(l, "new status", "状态更新"),
        Effect::Changed => tr!(l, "changed", "已变更"),
    }
}

/// `who` is the author as a sentence's subject, and `object` the version that the change left.
pub fn in_full(
    language: Language,
    who: &str,
    actor: Actor,
    effect: &Effect,
    object: &Object,
) -> String {
    let (l, it) = (language, object.key());
    match effect {
        Effect::Created if it.kind == Kind::EVENT => {
            let message = super::gist::glossed(l, object["message"].str());
            tr!(
                l,
                "{who} records an Event: {message}",
                "{who}记录一条 Event：{message}"
            )
        }
        Effect::Created if it.kind == Kind::ENDPOINT_SLICE => {
            let (ready, total) = endpoint_counts(object);
            tr!(
                l,
                "{who} creates {it}, with {ready} of {total} endpoints ready.",
                "{who}创建 {it}，{total} 个端点中有 {ready} 个就绪。"
            )
        }
        Effect::Created => creation(l, who, object),
        Effect::Removed if actor == Actor::Kubelet => tr!(
            l,
            "Its containers have stopped, so {who} removes {it} for good.",
            "容器已停止，{who}把 {it} 彻底删除。"
        ),
        Effect::Removed => tr!(
            l,
            "{who} deletes {it}, and it is gone at once.",
            "{who}删除 {it}，它随即消失。"
        ),
        Effect::Terminating => termination(l, who, object),
        Effect::Scaled { from, to } => {
            tr!(
                l,
                "{who} scales {it} from {from} to {to}.",
                "{who}把 {it} 的副本数从 {from} 调到 {to}。"
            )
        }
        Effect::TemplateChanged => tr!(
            l,
            "{who} changes the Pod template of {it}.",
            "{who}修改了 {it} 的 Pod 模板。"
        ),
        Effect::Renumbered(number) => {
            tr!(
                l,
                "{who} marks {it} as revision {number}.",
                "{who}把 {it} 标为版本 {number}。"
            )
        }
        Effect::OwnerGained(owner) => {
            tr!(
                l,
                "{who} makes {owner} an owner of {it}.",
                "{who}把 {owner} 设为 {it} 的所有者。"
            )
        }
        Effect::OwnerLost(owner) => {
            tr!(
                l,
                "{who} removes {owner} from the owners of {it}.",
                "{who}把 {owner} 从 {it} 的所有者中去掉。"
            )
        }
        Effect::FinalizerGained(name) => {
            tr!(
                l,
                "{who} adds the finalizer {name} to {it}.",
                "{who}给 {it} 加上 finalizer {name}。"
            )
        }
        Effect::FinalizerLost(name) => {
            tr!(
                l,
                "{who} takes the finalizer {name} off {it}.",
                "{who}移除 {it} 的 finalizer {name}。"
            )
        }
        Effect::Scheduled { node } => {
            tr!(
                l,
                "{who} binds {it} to the node {node}.",
                "{who}把 {it} 绑定到节点 {node}。"
            )
        }
        Effect::TaintGained(taint) => tr!(
            l,
            "{who} taints {it} with {taint}.",
            "{who}给 {it} 加上污点 {taint}。"
        ),
        Effect::TaintLost(taint) => {
            tr!(
                l,
                "{who} takes the taint {taint} off {it}.",
                "{who}移除 {it} 的污点 {taint}。"
            )
        }
        Effect::Cordoned(true) => tr!(
            l,
            "{who} marks {it} unschedulable.",
            "{who}把 {it} 标记为不可调度。"
        ),
        Effect::Cordoned(false) => tr!(
            l,
            "{who} makes {it} schedulable again.",
            "{who}让 {it} 恢复可调度。"
        ),
        Effect::Finished(state) => tr!(
            l,
            "{who} marks {it} as {state}.",
            "{who}把 {it} 标记为 {state}。"
        ),
        Effect::Ready if it.kind == Kind::NODE => {
            tr!(
                l,
                "{who} reports that {it} is Ready.",
                "{who}报告 {it} 已就绪。"
            )
        }
        Effect::Ready => tr!(
            l,
            "{who} reports that {it} runs and is Ready.",
            "{who}报告 {it} 已运行并就绪。"
        ),
        Effect::Unready => tr!(
            l,
            "{who} reports that {it} is no longer Ready.",
            "{who}报告 {it} 不再就绪。"
        ),
        Effect::Restarted(count) => tr!(
            l,
            "{who} reports that {it} runs again, after restart number {count}.",
            "{who}报告 {it} 已重新运行，这是第 {count} 次重启。"
        ),
        Effect::State(state) => tr!(
            l,
            "{who} reports {it} as {state}.",
            "{who}报告 {it} 的状态为 {state}。"
        ),
        Effect::Counts {
            ready,
            available,
            total,
        } => tr!(
            l,
            "{who} writes the counts of {it}: {total} in all, {ready} ready, {available} available.",
            "{who}写入 {it} 的计数：共 {total} 个，就绪 {ready} 个，可用 {available} 个。"
        ),
        Effect::Endpoints { ready, total } => match dns_names(object).last() {
            Some(name) => tr!(
                l,
                "{who} lists {ready} of {total} endpoints as ready, each with a DNS name such as {name}.",
                "{who}列出 {total} 个端点，其中 {ready} 个就绪，各有 DNS 名称，如 {name}。"
            ),
            None => tr!(
                l,
                "{who} lists {ready} of {total} endpoints as ready in {it}.",
                "{who}在 {it} 中列出 {total} 个端点，其中 {ready} 个就绪。"
            ),
        },
        Effect::Condition {
            name,
            status,
            reason,
        } if reason.is_empty() => {
            tr!(
                l,
                "{who} reports {name}={status} on {it}.",
                "{who}在 {it} 上报告 {name}={status}。"
            )
        }
        Effect::Condition {
            name,
            status,
            reason,
        } => tr!(
            l,
            "{who} reports {name}={status} on {it}, with the reason {reason}.",
            "{who}在 {it} 上报告 {name}={status}，原因是 {reason}。"
        ),
        Effect::Allows(count) => {
            let evictions = super::counted(*count, "eviction");
            tr!(
                l,
                "{who} records that {it} allows {evictions}.",
                "{who}记下：{it} 允许驱逐 {count} 个 Pod。"
            )
        }
        Effect::HeldBy(holder) => {
            tr!(
                l,
                "{who} takes over {it}: its holder is now {holder}.",
                "{who}接手 {it}，持有者变为 {holder}。"
            )
        }
        Effect::StatusChanged => tr!(
            l,
            "{who} updates the status of {it}.",
            "{who}更新 {it} 的状态。"
        ),
        Effect::Changed => tr!(l, "{who} updates {it}.", "{who}更新 {it}。"),
    }
}

fn creation(l: Language, who: &str, object: &Object) -> String {
    let (it, namespace) = (object.key(), object.namespace());
    let place = match namespace {
        "" | "default" => String::new(),
        _ => tr!(
            l,
            " in the namespace {namespace}",
            "在命名空间 {namespace} 里"
        ),
    };
    let owners: Vec<String> = object
        .owners()
        .map(|owner| format!("{} {}", owner.kind_name(), owner.name()))
        .collect();
    match owners.join(&tr!(l, " and ", " 和 ")).as_str() {
        "" => tr!(l, "{who} creates {it}{place}.", "{who}{place}创建 {it}。"),
        owners => tr!(
            l,
            "{who} creates {it}{place}, owned by {owners}.",
            "{who}{place}创建 {it}，所有者是 {owners}。"
        ),
    }
}

fn termination(l: Language, who: &str, object: &Object) -> String {
    let it = object.key();
    match (
        object.finalizers()[0].as_str(),
        object.meta()["deletionGracePeriodSeconds"].int(),
    ) {
        (Some(finalizer), _) => tr!(
            l,
            "{who} deletes {it}, but the finalizer {finalizer} keeps it, marked Terminating.",
            "{who}删除 {it}，但因为有 finalizer {finalizer}，它只是被标记为 Terminating。"
        ),
        (None, 0) => tr!(
            l,
            "{who} deletes {it}, which stays Terminating until it is empty.",
            "{who}删除 {it}，它在清空之前保持 Terminating。"
        ),
        (None, grace) => tr!(
            l,
            "{who} deletes {it}, which now has up to {grace} seconds to stop.",
            "{who}删除 {it}，它最多有 {grace} 秒用来停止。"
        ),
    }
}

fn dns_names(slice: &Object) -> Vec<String> {
    let service = slice.labels()["kubernetes.io/service-name"].str();
    let ready = slice["endpoints"]
        .items()
        .iter()
        .filter(|endpoint| endpoint.at("conditions.ready").is_true());
    ready
        .filter_map(|endpoint| endpoint["hostname"].as_str())
        .map(|host| format!("{host}.{service}.{}.svc", slice.namespace()))
        .collect()
}
