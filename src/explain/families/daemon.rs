//! The decisions of the DaemonSet controller.

use super::{Words, words};
use crate::base::Language;
use crate::trace::DaemonWhy;

pub fn daemon(l: Language, who: &str, name: &str, why: &DaemonWhy) -> Words {
    match why {
        DaemonWhy::NodesLackPod { lacking, eligible } => words!(
            l,
            "no Pod on {lacking} of {eligible} nodes",
            "{eligible} 个节点中 {lacking} 个没有 Pod",
            "{name} has no Pod on {lacking} of its {eligible} eligible nodes, so {who} creates one for each.",
            "{name} 的 {eligible} 个合适节点中有 {lacking} 个没有 Pod，于是{who}为它们各创建一个。"
        ),
        DaemonWhy::NodeIneligible { node } => words!(
            l,
            "{node} no longer qualifies",
            "{node} 不再合适",
            "The node {node} is gone or no longer suits {name}, so {who} deletes the Pod meant for it.",
            "节点 {node} 已消失或不再适合 {name}，于是{who}删除该节点的 Pod。"
        ),
        DaemonWhy::Duplicate { node } => words!(
            l,
            "one Pod too many on {node}",
            "{node} 上多了一个 Pod",
            "{name} has more Pods on {node} than it needs, so {who} keeps the oldest.",
            "{name} 在 {node} 上的 Pod 多于所需，于是{who}只保留最早的一个。"
        ),
        DaemonWhy::Ended { node } => words!(
            l,
            "the Pod on {node} has ended",
            "{node} 上的 Pod 已结束",
            "The Pod of {name} on {node} has ended, so {who} deletes it to make way for another.",
            "{name} 在 {node} 上的 Pod 已结束，于是{who}删除它，以便重建。"
        ),
        DaemonWhy::Replace {
            outdated,
            unavailable,
            limit,
        } => words!(
            l,
            "{outdated} outdated, {unavailable} of {limit} unavailable",
            "{outdated} 个过时，不可用 {unavailable}/{limit}",
            "{name} has {outdated} outdated and {unavailable} unavailable, with maxUnavailable at {limit}, so {who} deletes an old Pod before creating its successor.",
            "{name} 有 {outdated} 个 Pod 过时、{unavailable} 个不可用，maxUnavailable 为 {limit}，于是{who}先删除旧 Pod，再创建新的。"
        ),
        DaemonWhy::Surge {
            outdated,
            surging,
            limit,
        } => words!(
            l,
            "{outdated} outdated, {surging} of {limit} surging",
            "{outdated} 个过时，超额 {surging}/{limit}",
            "{name} has {outdated} outdated and {surging} extra, with maxSurge at {limit}, so {who} starts a new Pod beside an old one.",
            "{name} 有 {outdated} 个 Pod 过时、{surging} 个超额，maxSurge 为 {limit}，于是{who}在旧 Pod 旁启动新 Pod。"
        ),
        DaemonWhy::Superseded { node } => words!(
            l,
            "the old Pod on {node} can go",
            "{node} 上的旧 Pod 可以删除",
            "On {node} the new Pod of {name} is available, or the old one is not Ready, so {who} deletes the old one.",
            "在 {node} 上，{name} 的新 Pod 已可用或旧 Pod 未就绪，于是{who}删除旧 Pod。"
        ),
        DaemonWhy::Held {
            outdated,
            busy,
            limit,
        } => words!(
            l,
            "waits: {busy} of {limit} in progress",
            "等待：进行中 {busy}/{limit}",
            "{name} still has {outdated} outdated, but may update {limit} at a time and has {busy} in progress, so {who} waits.",
            "{name} 还有 {outdated} 个 Pod 过时，但同时最多更新 {limit} 个，已有 {busy} 个在进行，于是{who}等待。"
        ),
    }
}
