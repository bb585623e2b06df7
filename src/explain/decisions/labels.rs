//! The short label for each decision, with its numbers.

use super::awaited;
use crate::base::Language;
use crate::explain::{counted, families, polish, tr};
use crate::object::Key;
use crate::trace::{Absence, Why};

pub fn decision_label(language: Language, why: &Why) -> String {
    let l = language;
    let label = match why {
        Why::Daemon(why) => families::daemon(l, "", "", why).label,
        Why::Batch(why) => families::batch(l, "", "", why).label,
        Why::Node(why) => families::node(l, "", "", why).label,
        Why::Operator(why) => families::operator(l, "", "", why).label,
        Why::Election(why) => families::election(l, "", why).label,
        Why::Kubelet(why) => families::kubelet(l, "", "", why).label,
        Why::AttachedElsewhere { node, .. } => tr!(l, "disk is on {node}", "磁盘在 {node} 上"),
        Why::Preempts { node, victims, .. } => tr!(
            l,
            "preempt {victims} on {node}",
            "抢占 {node} 上的 {victims} 个"
        ),
        Why::Undiscovered { groups } => tr!(l, "cannot list {groups}", "无法列出 {groups}"),
        Why::Mirrors { addresses } => tr!(
            l,
            "no selector: mirror {addresses}",
            "无选择器：镜像 {addresses} 个地址"
        ),
        Why::Policy(why) => families::policy(l, "", "", why).label,

        Why::Adopt {
            orphan: Key { name, .. },
        } => {
            tr!(
                l,
                "{name} matches and has no controller",
                "{name} 标签匹配且无主"
            )
        }
        Why::Release {
            dependent: Key { name, .. },
        } => tr!(l, "{name} no longer matches", "{name} 不再匹配"),
        Why::NoReplicaSetForTemplate { .. } => tr!(
            l,
            "no ReplicaSet has this template",
            "没有 ReplicaSet 使用此模板"
        ),
        Why::TemplateSeenBefore { set, .. } => {
            tr!(l, "{set} has this template", "{set} 使用的正是此模板")
        }
        Why::HashCollision { name } => tr!(l, "the name {name} is taken", "名称 {name} 已被占用"),
        Why::FollowReplicas { have, want } => {
            tr!(
                l,
                "{want} desired, ReplicaSet has {have}",
                "期望 {want}，ReplicaSet 为 {have}"
            )
        }
        Why::Proportional { total, allowed } => {
            tr!(
                l,
                "share out {total} → {allowed}",
                "按比例分配 {total} → {allowed}"
            )
        }
        Why::RoomToSurge {
            total,
            allowed,
            added,
        } if allowed - total == *added => {
            tr!(
                l,
                "{allowed} allowed − {total} = {added} may start",
                "上限 {allowed} − 现有 {total} = 可增 {added}"
            )
        }
        Why::RoomToSurge { added, .. } => {
            tr!(l, "room for the last {added}", "最后 {added} 个可以创建")
        }
        Why::MayScaleDown {
            available,
            required,
        } => {
            let spare = available - required;
            tr!(
                l,
                "{available} available − {required} required = {spare} may go",
                "可用 {available} − 至少 {required} = 可减 {spare}"
            )
        }
        Why::DropUnavailable { count, .. } => {
            tr!(
                l,
                "{count} old and unavailable: may go",
                "{count} 个旧 Pod 不可用，可删"
            )
        }
        Why::RolloutHeld {
            available,
            required,
            ..
        } => {
            tr!(
                l,
                "{available} available, {required} required: wait",
                "可用 {available}，至少 {required}：等待"
            )
        }
        Why::RecreateStopsOld { .. } => {
            tr!(l, "Recreate: old Pods go first", "Recreate：先删旧 Pod")
        }
        Why::RecreateWaits => tr!(l, "old Pods still run: wait", "旧 Pod 仍在运行：等待"),
        Why::Paused => tr!(l, "paused: no rollout", "已暂停：不推进更新"),
        Why::DeadlineExceeded { seconds } => {
            tr!(l, "no progress for {seconds} s", "{seconds} 秒没有进展")
        }
        Why::HistoryLimit { kept, limit } => {
            tr!(
                l,
                "{kept} old revisions, limit {limit}",
                "旧版本 {kept} 个，上限 {limit}"
            )
        }
        Why::PodCount { active, desired } => {
            let difference = signed(active - desired);
            tr!(
                l,
                "{active} active − {desired} desired = {difference}",
                "活跃 {active} − 期望 {desired} = {difference}"
            )
        }
        Why::CacheBehind => tr!(l, "own writes not seen yet", "还没看到自己的写入"),
        Why::NewRevision { revision } => tr!(
            l,
            "new template: revision {revision}",
            "新模板：版本 {revision}"
        ),
        Why::RevisionSeenBefore { revision, .. } => {
            tr!(
                l,
                "known template: now revision {revision}",
                "已有模板：改为版本 {revision}"
            )
        }
        Why::OrdinalMissing { pod, have, want } => {
            tr!(
                l,
                "{have} of {want}: {pod} is missing",
                "{have}/{want}：缺少 {pod}"
            )
        }
        Why::OrdinalSurplus { pod, have, want } => {
            tr!(
                l,
                "{want} desired, not {have}: {pod} goes",
                "现有 {have}，期望 {want}：删除 {pod}"
            )
        }
        Why::Outdated { pod, updated, want } => {
            tr!(
                l,
                "{updated} of {want} updated: {pod} is next",
                "已更新 {updated}/{want}：轮到 {pod}"
            )
        }
        Why::PodEnded { pod } => tr!(l, "{pod} has ended", "{pod} 已结束"),
        Why::WaitsFor { pod, state } => {
            let state = awaited(l, *state);
            tr!(l, "wait until {pod} is {state}", "等待 {pod} {state}")
        }
        Why::PartitionHolds { partition } => {
            tr!(l, "stop at partition {partition}", "停在分区 {partition}")
        }
        Why::OnDeleteHolds { outdated } => {
            tr!(
                l,
                "OnDelete: {outdated} left as they are",
                "OnDelete：{outdated} 个保持原样"
            )
        }
        Why::ClaimRetention { claim } => tr!(
            l,
            "retention policy applies to {claim}",
            "对 {claim} 应用保留策略"
        ),
        Why::OwnerAbsent {
            owner: Key { name, .. },
            absence,
        } => match absence {
            Absence::NotFound => tr!(l, "owner {name} does not exist", "所有者 {name} 不存在"),
            Absence::OtherUid => tr!(
                l,
                "{name} exists, with another UID",
                "{name} 存在，但 UID 不同"
            ),
            Absence::OtherNamespace => tr!(
                l,
                "owner {name} is not in this namespace",
                "所有者 {name} 不在本命名空间"
            ),
        },
        Why::OwnerWaiting {
            owner: Key { name, .. },
        } => {
            tr!(l, "owner {name} is being deleted", "所有者 {name} 正在删除")
        }
        Why::StillOwned { owners } => {
            let phrase = counted(*owners, "owner");
            tr!(l, "{phrase} left: keep", "还有 {owners} 个所有者：保留")
        }
        Why::OwnerUnresolvable { owner } => {
            tr!(l, "{owner} cannot be looked up", "无法查询 {owner}")
        }
        Why::Blocked {
            by: Key { name, .. },
            count: 1,
        } => tr!(l, "blocked by {name}", "被 {name} 阻塞"),
        Why::Blocked { count, .. } => tr!(
            l,
            "blocked by {count} dependents",
            "被 {count} 个附属对象阻塞"
        ),
        Why::Unblocked => tr!(l, "0 blocking dependents left", "阻塞的附属对象还剩 0 个"),
        Why::Orphaning { dependents } => {
            let phrase = counted(*dependents, "dependent");
            tr!(
                l,
                "orphan: let go of {phrase}",
                "orphan：放开 {dependents} 个附属对象"
            )
        }
        Why::PossibleCycle => tr!(l, "possible cycle: stop blocking", "可能成环：解除阻塞"),
        Why::NodeChosen {
            node,
            fitting,
            nodes,
        } => {
            tr!(
                l,
                "{fitting} of {nodes} nodes fit: {node}",
                "{fitting}/{nodes} 个节点合适：{node}"
            )
        }
        Why::NoNodeFits { nodes, .. } => tr!(l, "0 of {nodes} nodes fit", "0/{nodes} 个节点合适"),
        Why::VolumesFirst { node } => tr!(l, "{node} fits: volumes first", "{node} 合适：先准备卷"),
        Why::WaitsForConsumer => tr!(l, "wait for a Pod to use it", "等待 Pod 使用"),
        Why::NoVolumeFits => tr!(l, "no volume fits", "没有合适的卷"),
        Why::AskProvisioner { .. } => tr!(l, "no volume yet: ask for one", "还没有卷：请求制备"),
        Why::Provision { size } => tr!(l, "provision {size}", "制备 {size}"),
        Why::VolumeMatches { .. } => tr!(l, "a volume matches", "找到匹配的卷"),
        Why::ClaimGone { policy } => tr!(
            l,
            "claim gone, policy {policy}",
            "PVC 已删除，策略 {policy}"
        ),
        Why::ClaimInUse { pod } => tr!(l, "in use by {pod}", "{pod} 正在使用"),
        Why::EphemeralVolume { volume } => {
            tr!(l, "volume {volume} needs a claim", "卷 {volume} 需要 PVC")
        }
        Why::VolumeInUse => tr!(l, "still bound", "仍处于绑定状态"),
        Why::NoLongerInUse => tr!(l, "no longer in use", "不再被使用"),
        Why::Endpoints { ready, total } => tr!(
            l,
            "{ready} of {total} endpoints ready",
            "{ready}/{total} 个端点就绪"
        ),
        Why::NamespaceNeeds {
            object: Key { name, .. },
        } => {
            tr!(l, "every namespace has {name}", "每个命名空间都有 {name}")
        }
        Why::NamespaceContent { .. } => tr!(l, "empty the namespace", "清空命名空间"),
        Why::NamespaceWaits { remaining } => tr!(
            l,
            "{remaining} still there: wait",
            "还剩 {remaining} 个：等待"
        ),
        Why::NamespaceEmpty => tr!(l, "the namespace is empty", "命名空间已清空"),
    };
    if language == Language::Chinese {
        polish(&label)
    } else {
        label
    }
}

/// With a real minus sign.
fn signed(number: i64) -> String {
    number.to_string().replace('-', "−")
}
