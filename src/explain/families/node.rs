//! The decisions of the controllers that watch over nodes.

use super::{Words, words};
use crate::base::Language;
use crate::trace::NodeWhy;

pub fn node(l: Language, who: &str, name: &str, why: &NodeWhy) -> Words {
    match why {
        NodeWhy::Silent { seconds } => words!(
            l,
            "no heartbeat for {seconds} s",
            "{seconds} 秒没有心跳",
            "{name} has sent no heartbeat for {seconds} seconds, so {who} sets its Ready condition to Unknown.",
            "{name} 已有 {seconds} 秒没有心跳，于是{who}把它的 Ready 状况设为 Unknown。"
        ),
        NodeWhy::PodsUnready { pods } => words!(
            l,
            "node not Ready, with {pods} Ready on it",
            "节点未就绪，其上 {pods} 个 Pod 仍就绪",
            "{name} is not Ready, so {who} marks the Pods on it as not Ready too ({pods} in all).",
            "{name} 未就绪，于是{who}把它上面的 {pods} 个 Pod 也标记为未就绪。"
        ),
        NodeWhy::Taint { taint } => words!(
            l,
            "needs {taint}",
            "需要污点 {taint}",
            "The state of {name} calls for the taint {taint}, so {who} adds it.",
            "{name} 的状态对应污点 {taint}，于是{who}加上它。"
        ),
        NodeWhy::Untaint { taint } => words!(
            l,
            "{taint} no longer applies",
            "{taint} 不再适用",
            "The taint {taint} no longer applies to {name}, so {who} removes it.",
            "污点 {taint} 对 {name} 不再适用，于是{who}移除它。"
        ),
        NodeWhy::TooManyDown { down, nodes } => words!(
            l,
            "{down} of {nodes} nodes down: no eviction",
            "{nodes} 个节点中 {down} 个失联，暂停驱逐",
            "With {down} of {nodes} nodes down, the fault may be the network's, so {who} evicts nothing from {name}.",
            "{nodes} 个节点中有 {down} 个失联，可能是网络故障，于是{who}不驱逐 {name} 上的 Pod。"
        ),
        NodeWhy::NotTolerated { taint } => words!(
            l,
            "does not tolerate {taint}",
            "不容忍 {taint}",
            "{name} does not tolerate its node's NoExecute taint {taint}, so {who} deletes it.",
            "{name} 不容忍所在节点的 NoExecute 污点 {taint}，于是{who}删除它。"
        ),
        NodeWhy::Tolerated { taint, seconds } => words!(
            l,
            "tolerates the taint for {seconds} s",
            "容忍污点 {seconds} 秒",
            "{name} tolerates the taint {taint} for {seconds} seconds, so {who} waits that long.",
            "{name} 可容忍污点 {taint} {seconds} 秒，于是{who}等到那时。"
        ),
        NodeWhy::TolerationOver { taint, seconds } => words!(
            l,
            "its {seconds} s are over",
            "{seconds} 秒容忍期已过",
            "{name} has tolerated the taint {taint} for its {seconds} seconds, so {who} deletes it.",
            "{name} 对污点 {taint} 的 {seconds} 秒容忍期已过，于是{who}删除它。"
        ),
        NodeWhy::NodeGone { node } => words!(
            l,
            "{node} does not exist",
            "{node} 不存在",
            "{name} is bound to {node}, which does not exist, so {who} deletes it without waiting for a kubelet.",
            "{name} 绑定的节点 {node} 不存在，于是{who}不等 kubelet，直接删除它。"
        ),
        NodeWhy::NobodyToStopIt => words!(
            l,
            "no kubelet will stop it",
            "没有 kubelet 来停止它",
            "{name} is terminating on no node, or on one that is out of service, so {who} ends it.",
            "{name} 正在终止，但它没有节点或节点已停用，于是{who}直接结束它。"
        ),
    }
}
