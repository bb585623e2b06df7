//! The sentence for each decision.

use super::awaited;
use crate::base::Language;
use crate::explain::{actors, counted, families, polish, tr};
use crate::object::Key;
use crate::trace::{Absence, Actor, Why};

/// `key` is the object that `actor` was reconciling.
pub fn decision_sentence(language: Language, actor: Actor, key: &Key, why: &Why) -> String {
    let (l, who, name) = (language, actors::subject(language, actor), &key.name);
    let pods = |count: &i64| {
        if l == Language::English {
            counted(*count, "Pod")
        } else {
            format!("{count} 个 Pod")
        }
    };
    polish(&match why {
        Why::Daemon(why) => families::daemon(l, &who, name, why).sentence,
        Why::Operator(why) => families::operator(l, &who, &key.to_string(), why).sentence,
        Why::Election(why) => families::election(l, &who, why).sentence,
        Why::Kubelet(why) => families::kubelet(l, &who, name, why).sentence,
        Why::AttachedElsewhere { node, pod } => tr!(
            l,
            "{name} needs a ReadWriteOnce disk that {pod} uses on {node}, so {who} cannot attach it.",
            "{name} 需要的 ReadWriteOnce 磁盘正被 {node} 上的 {pod} 使用，{who}无法挂接。"
        ),
        Why::Preempts {
            node,
            victims,
            priority,
            highest,
        } => {
            let pods = counted(*victims, "Pod");
            tr!(
                l,
                "{name} fits nowhere and has priority {priority}, so {who} deletes {pods} of priority {highest} or less on {node}.",
                "{name} 无处可放，而它的优先级是 {priority}，于是{who}删除 {node} 上 {victims} 个优先级不高于 {highest} 的 Pod。"
            )
        }
        Why::Undiscovered { groups } => tr!(
            l,
            "{groups} does not answer, so {who} cannot be sure that {name} is empty, and keeps it.",
            "{groups} 没有响应，{who}无法确认 {name} 已清空，只好保留它。"
        ),
        Why::Mirrors { addresses } => tr!(
            l,
            "The Service {name} has no selector, so {who} copies its Endpoints into slices ({addresses} in all).",
            "Service {name} 没有选择器，{who}把它的 Endpoints 复制到 EndpointSlice（共 {addresses} 个地址）。"
        ),
        Why::Batch(why) => families::batch(l, &who, name, why).sentence,
        Why::Node(why) => families::node(l, &who, name, why).sentence,
        Why::Policy(why) => families::policy(l, &who, &key.to_string(), why).sentence,

        Why::Adopt { orphan } => tr!(
            l,
            "{orphan} matches the selector of {key} and has no controller, so {who} adopts it.",
            "{orphan} 匹配 {key} 的选择器且不归任何控制器管，于是{who}接管它。"
        ),
        Why::Release { dependent } => tr!(
            l,
            "{dependent} no longer matches {key}, so {who} lets it go without deleting it.",
            "{dependent} 不再匹配 {key}，{who}放开它，但不删除它。"
        ),
        Why::NoReplicaSetForTemplate { replicas } => {
            let pods = pods(replicas);
            tr!(
                l,
                "No ReplicaSet of {name} has this Pod template, so {who} will create one, for {pods}.",
                "{name} 还没有使用这个 Pod 模板的 ReplicaSet，{who}将创建一个，起初包含 {pods}。"
            )
        }
        Why::TemplateSeenBefore { set, revision } => tr!(
            l,
            "{set} already has this template, so {who} uses it again, as revision {revision}.",
            "{set} 用的正是这个模板，{who}直接复用它，记为版本 {revision}。"
        ),
        Why::HashCollision { name } => tr!(
            l,
            "Another ReplicaSet is called {name}, so {who} counts a collision, which changes the hash.",
            "另一个 ReplicaSet 已叫 {name}，{who}记一次冲突，从而换一个哈希。"
        ),
        Why::FollowReplicas { have, want } => {
            let pods = pods(want);
            tr!(
                l,
                "{name} wants {pods} and its ReplicaSet asks for {have}, so {who} resizes the ReplicaSet.",
                "{name} 期望 {pods}，而它的 ReplicaSet 副本数是 {have}，{who}于是调整 ReplicaSet。"
            )
        }
        Why::Proportional { total, allowed } => tr!(
            l,
            "{name} was scaled in mid-rollout, so {who} takes its ReplicaSets from {total} to {allowed} in proportion.",
            "{name} 在更新途中被扩缩容，{who}按比例把各 ReplicaSet 的总数从 {total} 调到 {allowed}。"
        ),
        Why::RoomToSurge {
            total,
            allowed,
            added,
        } => tr!(
            l,
            "With maxSurge, the total may rise from {total} to {allowed}, so {who} grows the new ReplicaSet by {added}.",
            "算上 maxSurge 最多可有 {allowed} 个 Pod，现有 {total} 个，{who}给新 ReplicaSet 增加 {added} 个。"
        ),
        Why::MayScaleDown {
            available,
            required,
        } => {
            let pods = pods(available);
            tr!(
                l,
                "With {pods} available against a minimum of {required}, {who} can shrink the old ReplicaSet.",
                "有 {pods} 可用，而至少只需 {required} 个，{who}可以缩小旧 ReplicaSet。"
            )
        }
        Why::DropUnavailable { set, count } => {
            let pods = pods(count);
            tr!(
                l,
                "{set} has {pods} serving nobody, which {who} can drop at no cost.",
                "{set} 有 {pods} 本就不可用，{who}去掉它们不影响可用性。"
            )
        }
        Why::RolloutHeld {
            available,
            required,
            total,
            allowed,
        } => tr!(
            l,
            "With {total} of at most {allowed} Pods, and {available} available against a minimum of {required}, {who} can only wait.",
            "Pod 已有 {total} 个（上限 {allowed}），可用 {available} 个（至少 {required}），{who}只能等待。"
        ),
        Why::RecreateStopsOld { replicas } => {
            let pods = pods(replicas);
            tr!(
                l,
                "The strategy is Recreate, so {who} stops {pods} before it starts any new one.",
                "策略是 Recreate，{who}先停掉旧的 {pods}，再创建新的。"
            )
        }
        Why::RecreateWaits => tr!(
            l,
            "Old Pods of {name} still run, and under Recreate {who} waits for the last of them.",
            "{name} 的旧 Pod 还在运行，Recreate 策略下{who}要等它们全部结束。"
        ),
        Why::Paused => tr!(
            l,
            "{name} is paused, so {who} follows its replica count but does not roll out its template.",
            "{name} 已暂停，{who}只跟随副本数，不推进模板更新。"
        ),
        Why::DeadlineExceeded { seconds } => tr!(
            l,
            "{name} has made no progress for {seconds} seconds: {who} reports that, and rolls nothing back.",
            "{name} 已有 {seconds} 秒没有进展：{who}只是报告，并不回滚。"
        ),
        Why::HistoryLimit { kept, limit } => tr!(
            l,
            "{name} keeps {kept} old revisions where the limit is {limit}, so {who} deletes the oldest.",
            "{name} 留有 {kept} 个旧版本，上限是 {limit}，{who}删除最旧的。"
        ),
        Why::PodCount { active, desired } if active < desired => {
            let (missing, active) = (pods(&(desired - active)), pods(active));
            tr!(
                l,
                "{name} has {active} and wants {desired}, so {who} will create {missing}.",
                "{name} 有 {active}，期望 {desired} 个，{who}将创建 {missing}。"
            )
        }
        Why::PodCount { active, desired } => {
            let (surplus, active) = (pods(&(active - desired)), pods(active));
            tr!(
                l,
                "{name} has {active} and wants {desired}, so {who} will delete {surplus}.",
                "{name} 有 {active}，期望 {desired} 个，{who}将删除 {surplus}。"
            )
        }
        Why::CacheBehind => tr!(
            l,
            "Its cache does not show its own last writes yet, so {who} does not trust the count for {name}.",
            "缓存里还没有自己刚才的写入，{who}暂不相信 {name} 的计数。"
        ),
        Why::NewRevision { revision } => tr!(
            l,
            "No revision of {name} holds this template, so {who} stores it as revision {revision}.",
            "{name} 还没有保存过这个模板，{who}把它存为版本 {revision}。"
        ),
        Why::RevisionSeenBefore { name, revision } => tr!(
            l,
            "{name} already holds this template, so {who} renumbers it as revision {revision}.",
            "{name} 保存的正是这个模板，{who}把它改记为版本 {revision}。"
        ),
        Why::OrdinalMissing { pod, .. } => tr!(
            l,
            "Of the missing Pods, {pod} has the lowest ordinal, so {who} creates it next.",
            "缺失的 Pod 中 {pod} 序号最小，{who}接下来创建它。"
        ),
        Why::OrdinalSurplus { pod, want, .. } => {
            let pods = pods(want);
            tr!(
                l,
                "{name} wants {pods}, and {who} removes the rest from the top: now {pod}.",
                "{name} 期望 {pods}，{who}从最大序号起删除多余的：现在是 {pod}。"
            )
        }
        Why::Outdated { pod, .. } => tr!(
            l,
            "Of the Pods with an old template, {pod} has the highest ordinal, so {who} deletes it, to create it again.",
            "仍用旧模板的 Pod 中 {pod} 序号最大，{who}删除它，再重新创建。"
        ),
        Why::PodEnded { pod } => tr!(
            l,
            "{pod} has ended, so {who} deletes it, to create it again under the same name.",
            "{pod} 已结束，{who}删除它，再用同一名称重建。"
        ),
        Why::WaitsFor { pod, state } => {
            let state = awaited(l, *state);
            tr!(
                l,
                "Until {pod} is {state}, {who} goes no further.",
                "在 {pod} {state}之前，{who}不再往下走。"
            )
        }
        Why::PartitionHolds { partition } => tr!(
            l,
            "The partition is {partition}, so {who} leaves the Pods below it on the old template.",
            "分区是 {partition}，{who}让更小序号的 Pod 继续使用旧模板。"
        ),
        Why::OnDeleteHolds { outdated } => {
            let pods = pods(outdated);
            tr!(
                l,
                "The strategy is OnDelete, so {who} leaves {pods} on the old template until someone deletes them.",
                "策略是 OnDelete，{who}让 {pods} 保持旧模板，直到有人删除它们。"
            )
        }
        Why::ClaimRetention { claim } => tr!(
            l,
            "To carry out the retention policy, {who} changes who owns {claim}.",
            "为执行保留策略，{who}修改 {claim} 的所有者。"
        ),
        Why::OwnerAbsent { owner, absence } => match absence {
            Absence::NotFound => tr!(
                l,
                "Its owner, {owner}, does not exist, so {key} is garbage, and {who} collects it.",
                "所有者 {owner} 不存在，{key} 成了垃圾，{who}于是回收它。"
            ),
            Absence::OtherUid => tr!(
                l,
                "{owner} exists, but not with the UID that {key} names, so {who} collects the dependent.",
                "{owner} 虽然存在，UID 却与 {key} 引用的不同，{who}于是回收这个附属对象。"
            ),
            Absence::OtherNamespace => tr!(
                l,
                "{owner} is in another namespace, where a reference cannot reach, so {who} collects {key}.",
                "{owner} 在另一个命名空间，而引用不能跨命名空间，{who}于是回收 {key}。"
            ),
        },
        Why::OwnerWaiting { owner } => tr!(
            l,
            "{owner} is being deleted in the foreground, so {who} deletes its dependent, {key}.",
            "{owner} 正在前台删除，{who}于是删除它的附属对象 {key}。"
        ),
        Why::StillOwned { .. } => tr!(
            l,
            "{key} still has an owner, so {who} only removes the reference to the one it lost.",
            "{key} 还有别的所有者，{who}只去掉失效的那条引用。"
        ),
        Why::OwnerUnresolvable { owner } => tr!(
            l,
            "The reference to {owner} has an unknown kind or the wrong scope, so {who} will never collect {key}.",
            "对 {owner} 的引用类型未知或作用域不对，{who}永远不会回收 {key}。"
        ),
        Why::Blocked { by, .. } => tr!(
            l,
            "{by} still exists and has blockOwnerDeletion, so {who} keeps {key} waiting.",
            "{by} 还在，且设置了 blockOwnerDeletion，{who}让 {key} 继续等待。"
        ),
        Why::Unblocked => tr!(
            l,
            "No blocking dependent of {key} is left, so {who} can take its finalizer off.",
            "{key} 已没有阻塞它的附属对象，{who}可以移除它的 finalizer 了。"
        ),
        Why::Orphaning { .. } => tr!(
            l,
            "{key} has the orphan finalizer, so {who} first takes it out of its dependents' references.",
            "{key} 带有 orphan finalizer，{who}先从各附属对象上去掉对它的引用。"
        ),
        Why::PossibleCycle => tr!(
            l,
            "Both an owner and a dependent of {key} are waiting, so {who} breaks what may be a cycle.",
            "{key} 的所有者和附属对象都在等待，可能成环，{who}先解除它的阻塞。"
        ),
        Why::NodeChosen {
            node,
            fitting,
            nodes,
        } => tr!(
            l,
            "{name} fits on {fitting} of {nodes} nodes, and {who} picks {node}.",
            "{nodes} 个节点中有 {fitting} 个放得下 {name}，{who}选中 {node}。"
        ),
        Why::NoNodeFits { nodes: 0, .. } => tr!(
            l,
            "There are no nodes, so {who} leaves {name} Pending.",
            "集群没有节点，{who}只能让 {name} 保持 Pending。"
        ),
        Why::NoNodeFits { reasons, .. } => {
            let reasons = crate::explain::gist::glossed(l, reasons);
            tr!(
                l,
                "{who} finds no node for {name}: {reasons}.",
                "{who}找不到放得下 {name} 的节点：{reasons}。"
            )
        }
        Why::VolumesFirst { node } => tr!(
            l,
            "{who} picks {node} for {name}, and binds the Pod once its claims are bound.",
            "{who}为 {name} 选中 {node}，等它的 PVC 绑定后再绑定 Pod。"
        ),
        Why::WaitsForConsumer => tr!(
            l,
            "The class of {key} is WaitForFirstConsumer, so {who} waits until a Pod that uses it has a node.",
            "{key} 的存储类是 WaitForFirstConsumer，{who}要等使用它的 Pod 选好节点。"
        ),
        Why::NoVolumeFits => tr!(
            l,
            "{who} finds no volume for {key}, and cannot have one made.",
            "{who}找不到适合 {key} 的卷，也无法制备。"
        ),
        Why::AskProvisioner { provisioner } => tr!(
            l,
            "No volume fits {name}, so {who} leaves a note on it for {provisioner}.",
            "没有卷适合 {name}，{who}加上注解，请 {provisioner} 制备。"
        ),
        Why::Provision { size } => tr!(
            l,
            "{name} asks for {size}, and {who} makes a volume for it.",
            "{name} 申请 {size}，{who}为它制备一个卷。"
        ),
        Why::VolumeMatches { volume } => {
            tr!(
                l,
                "The volume {volume} suits the claim {name}, so {who} binds the two together.",
                "卷 {volume} 符合 PVC {name} 的要求，{who}把两者绑定。"
            )
        }
        Why::ClaimGone { policy } => tr!(
            l,
            "The claim that {name} served is gone, so {who} releases the volume to its reclaim policy, {policy}.",
            "{name} 的 PVC 已删除，{who}释放它，按回收策略 {policy} 处理。"
        ),
        Why::ClaimInUse { pod } => tr!(
            l,
            "Pod {pod} still uses {key}, so {who} keeps its finalizer on.",
            "Pod {pod} 还在使用 {key}，{who}保留 finalizer。"
        ),
        Why::EphemeralVolume { volume } => tr!(
            l,
            "The volume {volume} of {name} is ephemeral, so {who} makes a claim that the Pod owns.",
            "{name} 的卷 {volume} 是临时卷，{who}创建一个归该 Pod 所有的 PVC。"
        ),
        Why::VolumeInUse => {
            tr!(
                l,
                "{name} is still bound, so {who} keeps its finalizer on.",
                "{name} 仍被绑定，{who}保留 finalizer。"
            )
        }
        Why::NoLongerInUse => tr!(
            l,
            "Nothing uses {key} any more, so {who} takes its finalizer off.",
            "{key} 已无人使用，{who}移除 finalizer。"
        ),
        Why::Endpoints { ready, total } => tr!(
            l,
            "{who} counts {ready} ready among the {total} with an address that {name} selects.",
            "{name} 选中且有地址的 Pod 共 {total} 个，{who}数出其中 {ready} 个就绪。"
        ),
        Why::NamespaceNeeds { object } => tr!(
            l,
            "Every namespace has {object}, so {who} provides it in {name}.",
            "每个命名空间都应有 {object}，{who}在 {name} 里补上它。"
        ),
        Why::NamespaceContent { remaining } => tr!(
            l,
            "{key} is being deleted, so {who} deletes what is in it ({remaining} now), Pods first and the default objects too.",
            "{key} 正在删除，{who}删除其中的对象（这次 {remaining} 个），Pod 优先，自动生成的也不例外。"
        ),
        Why::NamespaceWaits { remaining } => tr!(
            l,
            "{key} is not empty yet ({remaining} left), so {who} will look again later.",
            "{key} 里还剩 {remaining} 个对象，{who}稍后再来查看。"
        ),
        Why::NamespaceEmpty => tr!(
            l,
            "{key} is empty, so {who} lets it go.",
            "{key} 已清空，{who}放行它的删除。"
        ),
    })
}
