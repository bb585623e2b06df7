//! The sentence for each link of a chain.

use crate::base::Language;
use crate::diagnosis::{Cause, ContainerName, Link};
use crate::explain::actors::subject;
use crate::explain::families::probe_name;
use crate::explain::gist::glossed;
use crate::explain::{counted, polish, tr};
use crate::trace::Actor;

impl ContainerName {
    fn phrase(&self, l: Language) -> String {
        let name = &self.name;
        match self.is_init {
            true => tr!(l, "init container {name}", "Init 容器 {name}"),
            false => tr!(l, "container {name}", "容器 {name}"),
        }
    }
}

fn or_none(l: Language, list: &str) -> String {
    if list.is_empty() {
        tr!(l, "none", "无")
    } else {
        list.into()
    }
}

impl Link {
    pub fn sentence(&self, language: Language) -> String {
        match &self.cause {
            // Its own spacing stays as it is.
            Cause::Reported { message } => {
                let message = glossed(language, message);
                tr!(
                    language,
                    "The cluster says: {message}",
                    "集群给出的信息：{message}"
                )
            }
            _ => polish(&self.draft(language)),
        }
    }

    fn draft(&self, l: Language) -> String {
        let (it, who) = (&self.key, |actor: &Actor| subject(l, *actor));
        let many = |count: &usize, noun: &str| counted(*count as i64, noun);
        match &self.cause {
            Cause::Finalizer { name } => tr!(
                l,
                "{it} is being deleted, but still has the finalizer {name}. Only the controller that put it there takes it off, and none has.",
                "{it} 正在删除，但仍带着 finalizer {name}。它只能由当初添加它的控制器移除，而至今没有谁来移除。"
            ),
            Cause::CleansUp { name, actor } => {
                let who = who(actor);
                tr!(
                    l,
                    "{it} is being deleted, and stays until {who} takes off the finalizer {name}.",
                    "{it} 正在删除，要等{who}移除 finalizer {name} 后才会消失。"
                )
            }
            Cause::Dependents { count } => {
                let dependents = many(count, "blocking dependent");
                tr!(
                    l,
                    "{it} is being deleted in the foreground, so it waits for {dependents} to go first.",
                    "{it} 正在前台删除，要先等 {count} 个阻塞它的附属对象消失。"
                )
            }
            Cause::DependentsUnknown => tr!(
                l,
                "{it} is being deleted in the foreground, so it waits for its dependents. The snapshot holds none of them.",
                "{it} 正在前台删除，要先等它的附属对象消失，但快照里没有这些对象。"
            ),
            Cause::OwnersGone => tr!(
                l,
                "{it} has no owner left, and waits for the garbage collector.",
                "{it} 的所有者都已不在，正等待垃圾回收器回收。"
            ),
            Cause::Cycle => tr!(
                l,
                "That leads back to {it}: ownership runs in a circle, and each waits for the next.",
                "这又回到了 {it}：所有者关系成了环，每个对象都在等下一个。"
            ),
            Cause::Content { count } => {
                let objects = many(count, "object");
                tr!(
                    l,
                    "{it} is being deleted, and goes only when it is empty. It still holds {objects}.",
                    "{it} 正在删除，清空之后才会消失。里面还有 {count} 个对象。"
                )
            }
            Cause::Instances { count } => {
                let objects = many(count, "object");
                tr!(
                    l,
                    "{it} is being deleted, and waits for {objects} of its kind.",
                    "{it} 正在删除，要等该类型的 {count} 个对象先消失。"
                )
            }
            Cause::InUse { pods } => {
                let users = many(pods, "Pod");
                tr!(
                    l,
                    "{it} is being deleted, but is protected while it is in use by {users}.",
                    "{it} 正在删除，但还有 {pods} 个 Pod 在使用它，因此受到保护。"
                )
            }
            Cause::UsersUnknown => tr!(
                l,
                "{it} is being deleted, but is protected while a Pod uses it. The snapshot holds no such Pod.",
                "{it} 正在删除，但只要还有 Pod 在使用就受到保护。快照里没有这样的 Pod。"
            ),
            Cause::Uses { claim } => {
                tr!(
                    l,
                    "{it} mounts {claim}, and nobody has deleted it.",
                    "{it} 挂载着 {claim}，而且没有人删除它。"
                )
            }
            Cause::Bound { claim } => tr!(
                l,
                "{it} is being deleted, but is protected while it is bound to {claim}.",
                "{it} 正在删除，但仍绑定着 {claim}，因此受到保护。"
            ),
            Cause::Grace { seconds } => tr!(
                l,
                "{it} is shutting down, and has a grace period of {seconds} s for that.",
                "{it} 正在停止，宽限期为 {seconds} 秒。"
            ),
            Cause::Unconfirmed { deadline } => tr!(
                l,
                "{it} was told to stop by {deadline}, and stays until its kubelet confirms that it has.",
                "{it} 应在 {deadline} 之前停止，要等它的 kubelet 确认后才会消失。"
            ),

            Cause::Short { ready, wanted } => {
                tr!(
                    l,
                    "{it} has {ready} of {wanted} Pods Ready.",
                    "{it} 需要 {wanted} 个 Pod，目前就绪 {ready} 个。"
                )
            }
            Cause::Rollout {
                updated,
                wanted,
                is_overdue: false,
            } => tr!(
                l,
                "{it} is rolling out, and has made {updated} of {wanted} new Pods. It goes on only as they become available.",
                "{it} 正在发布，{wanted} 个新 Pod 已创建 {updated} 个。要等它们可用之后才会继续。"
            ),
            Cause::Rollout {
                updated,
                wanted,
                is_overdue: true,
            } => tr!(
                l,
                "{it} is past its progress deadline, having made {updated} of {wanted} new Pods. Nothing rolls it back by itself.",
                "{it} 已超过进度期限，{wanted} 个新 Pod 已创建 {updated} 个。它不会自动回滚。"
            ),
            Cause::Recreates => tr!(
                l,
                "{it} has the Recreate strategy, so it starts no new Pod until every old one has stopped.",
                "{it} 使用 Recreate 策略，旧 Pod 全部停止之前不会启动新 Pod。"
            ),
            Cause::Paused => {
                tr!(
                    l,
                    "{it} is paused, so its new template is not rolled out.",
                    "{it} 已暂停，新模板不会继续发布。"
                )
            }
            Cause::MinReady { seconds } => tr!(
                l,
                "{it} counts a Pod as available only once it has been Ready for {seconds} s.",
                "{it} 要求 Pod 持续就绪 {seconds} 秒才算可用。"
            ),
            Cause::PodsUnknown => tr!(
                l,
                "the snapshot lacks the Pods of {it} that would say why.",
                "快照里缺少能说明原因的那些 {it} 的 Pod。"
            ),
            Cause::Ordinal { pod } => tr!(
                l,
                "{it} takes its Pods strictly in order, and does nothing more until {pod} is settled.",
                "{it} 严格按序号处理 Pod，{pod} 没有就位之前不会做别的事。"
            ),
            Cause::NameTaken => tr!(
                l,
                "{it} has the name that the next ordinal needs, and is not the StatefulSet's own.",
                "{it} 占用了下一个序号要用的名称，却不属于这个 StatefulSet。"
            ),
            Cause::Partition {
                partition,
                outdated,
            } => {
                let pods = counted(*outdated, "Pod");
                tr!(
                    l,
                    "{it} has partition {partition}, which keeps {pods} below it on the old template.",
                    "{it} 的 partition 是 {partition}，序号更小的 {outdated} 个 Pod 保持旧模板。"
                )
            }
            Cause::OnDelete { outdated } => {
                let pods = counted(*outdated, "Pod");
                tr!(
                    l,
                    "{it} has the OnDelete strategy, which leaves {pods} on the old template until someone deletes them.",
                    "{it} 使用 OnDelete 策略，{outdated} 个 Pod 在被手动删除之前一直保持旧模板。"
                )
            }
            Cause::Suspended => tr!(
                l,
                "{it} is suspended, so it runs no Pod.",
                "{it} 已挂起，不会运行任何 Pod。"
            ),
            Cause::NoParallelism => {
                tr!(
                    l,
                    "{it} has parallelism 0, so it runs no Pod.",
                    "{it} 的 parallelism 为 0，不会运行任何 Pod。"
                )
            }
            Cause::Works { succeeded, active } => tr!(
                l,
                "{it} has not finished: {succeeded} succeeded, {active} active.",
                "{it} 尚未完成：已成功 {succeeded} 个，活动中 {active} 个。"
            ),
            Cause::BacksOff { failed, limit } => {
                let failures = counted(*failed, "failure");
                tr!(
                    l,
                    "{it} backs off after {failures}, twice as long each time. It gives up after more than {limit}.",
                    "{it} 已失败 {failed} 次，正在退避，每次等待时间加倍。失败超过 {limit} 次就会放弃。"
                )
            }
            Cause::GaveUp { reason } => tr!(
                l,
                "{it} has failed for good ({reason}), and starts no more Pods.",
                "{it} 已彻底失败（{reason}），不会再启动 Pod。"
            ),
            Cause::ManagedElsewhere { manager } => tr!(
                l,
                "{it} is left to {manager}, so the Job controller does nothing for it.",
                "{it} 交由 {manager} 管理，Job 控制器不会处理它。"
            ),
            Cause::Forbidden => tr!(
                l,
                "{it} forbids overlaps, so it starts no Job while the last one runs.",
                "{it} 禁止并发，上一个 Job 结束之前不会启动新的。"
            ),

            Cause::Lacks { missing } => {
                let pods = counted(*missing, "Pod");
                tr!(
                    l,
                    "{it} lacks {pods}, which its controller has yet to create.",
                    "{it} 还缺 {missing} 个 Pod，控制器尚未创建。"
                )
            }
            Cause::Refused { missing } => {
                let pods = counted(*missing, "Pod");
                tr!(
                    l,
                    "{it} lacks {pods}, and the API server refuses what its controller tries to create.",
                    "{it} 还缺 {missing} 个 Pod，但控制器的创建请求被 API Server 拒绝了。"
                )
            }
            Cause::Retries { missing } => {
                let pods = counted(*missing, "Pod");
                tr!(
                    l,
                    "{it} lacks {pods}. The reason for the last refusal is gone, and its controller tries again after a backoff.",
                    "{it} 还缺 {missing} 个 Pod。上次被拒绝的原因已经消除，控制器退避之后会重试。"
                )
            }
            Cause::QuotaFull { usage } => {
                tr!(
                    l,
                    "{it} has no room for one more: {usage}.",
                    "{it} 的配额已不够再加一个：{usage}。"
                )
            }
            Cause::QuotaWantsAmounts => tr!(
                l,
                "{it} limits CPU or memory, so every container must say how much it takes.",
                "{it} 限制了 CPU 或内存，因此每个容器都必须写明用量。"
            ),
            Cause::QuotaUnknown => {
                tr!(
                    l,
                    "{it} is what refuses them. It is not in the snapshot.",
                    "拒绝它们的是 {it}，但它不在快照里。"
                )
            }
            Cause::Webhook { name } => tr!(
                l,
                "{it} has the webhook {name}, which must be asked and cannot be reached.",
                "{it} 里的 webhook {name} 必须调用，却连不上。"
            ),
            Cause::Enforces { level } => tr!(
                l,
                "{it} enforces the Pod Security level {level}, which the template does not meet.",
                "{it} 强制执行 {level} 级别的 Pod 安全标准，而模板不符合。"
            ),
            Cause::Missing => tr!(
                l,
                "{it} is needed for that, and does not exist.",
                "这需要 {it}，而它不存在。"
            ),

            Cause::Gated { gates } => tr!(
                l,
                "{it} has scheduling gates, so the scheduler does not look at it: {gates}.",
                "{it} 带有调度门控，调度器不会考虑它：{gates}。"
            ),
            Cause::OtherScheduler { name } => tr!(
                l,
                "{it} asks for the scheduler {name}, which has not placed it.",
                "{it} 指定了调度器 {name}，而该调度器一直没有调度它。"
            ),
            Cause::NeedsClaim => {
                tr!(
                    l,
                    "{it} gets no node until its claims are bound.",
                    "{it} 的 PVC 绑定之前，它不会被调度。"
                )
            }
            Cause::NoNode { reasons } => {
                let reasons = glossed(l, reasons);
                tr!(
                    l,
                    "{it} fits on no node. {reasons}.",
                    "没有节点放得下 {it}：{reasons}。"
                )
            }
            Cause::NodesUnknown => tr!(
                l,
                "{it} may fit by now. The snapshot has no nodes, so kubereel cannot tell, and leaves it Pending.",
                "{it} 现在也许已经放得下了。快照里没有节点，kubereel 无法判断，只能让它保持 Pending。"
            ),
            Cause::Starting => tr!(
                l,
                "{it} has a node, and its containers have not started yet.",
                "{it} 已分配到节点，容器还没有启动。"
            ),
            Cause::BadImage { image, reason } => {
                tr!(
                    l,
                    "{it} cannot get the image {image} ({reason}).",
                    "{it} 拉取不到镜像 {image}（{reason}）。"
                )
            }
            Cause::Crashes {
                container,
                exit: Some(code),
                reason,
            } => {
                let container = container.phrase(l);
                tr!(
                    l,
                    "{it} is in a crash loop: its {container} last ended with exit status {code} ({reason}).",
                    "{it} 反复崩溃：{container} 上一次的退出码是 {code}（{reason}）。"
                )
            }
            Cause::Crashes { container, .. } => {
                let container = container.phrase(l);
                tr!(
                    l,
                    "{it} is in a crash loop: its {container} ends each time it starts.",
                    "{it} 反复崩溃：{container} 每次启动后都会退出。"
                )
            }
            Cause::OutOfMemory { container, limit } => {
                let container = container.phrase(l);
                match limit.is_empty() {
                    true => tr!(
                        l,
                        "{it} ran out of memory (OOMKilled). Its {container} has no limit, so the node itself was short.",
                        "{it} 内存耗尽（OOMKilled）。{container} 没有设置上限，所以是节点本身内存不足。"
                    ),
                    false => tr!(
                        l,
                        "{it} ran out of memory (OOMKilled): its {container} has a limit of {limit}.",
                        "{it} 内存耗尽（OOMKilled）：{container} 的上限是 {limit}。"
                    ),
                }
            }
            Cause::KilledByProbe {
                container,
                probe,
                seconds,
            } => {
                let (container, probe) = (container.phrase(l), probe_name(l, *probe));
                tr!(
                    l,
                    "{it} is restarted by its kubelet: its {container} fails its {probe} probe, which allows it {seconds} s.",
                    "{it} 被 kubelet 重启：{container} 没有通过{probe}探针，而探针只给它 {seconds} 秒。"
                )
            }
            Cause::ExitsCleanly { container } => {
                let container = container.phrase(l);
                tr!(
                    l,
                    "{it} is in a restart loop: its {container} ends with exit status 0, and restartPolicy Always starts it again. Work that ends belongs in a Job.",
                    "{it} 反复重启：{container} 以退出码 0 结束，而 restartPolicy Always 又会启动它。会结束的任务应该放进 Job。"
                )
            }
            Cause::CannotStart { container, reason } => {
                let container = container.phrase(l);
                tr!(
                    l,
                    "{it} cannot start its {container} ({reason}).",
                    "{it} 无法启动{container}（{reason}）。"
                )
            }
            Cause::NeedsConfiguration => tr!(
                l,
                "{it} cannot start without its configuration.",
                "{it} 缺少配置，无法启动。"
            ),
            Cause::LacksKey { key } => tr!(l, "{it} has no key {key}.", "{it} 没有 {key} 这个键。"),
            Cause::Initializes { container } => tr!(
                l,
                "{it} waits for its init container {container} to end.",
                "{it} 在等 Init 容器 {container} 结束。"
            ),
            Cause::NotReady {
                container,
                probe: Some(probe),
            } => {
                let (container, probe) = (container.phrase(l), probe_name(l, *probe));
                tr!(
                    l,
                    "{it} runs, but its {container} does not pass its {probe} probe.",
                    "{it} 在运行，但{container} 的{probe}探针没有通过。"
                )
            }
            Cause::NotReady {
                container,
                probe: None,
            } => {
                let container = container.phrase(l);
                tr!(
                    l,
                    "{it} runs, but its {container} is not ready.",
                    "{it} 在运行，但{container} 没有就绪。"
                )
            }
            Cause::WarmsUp { container, probe } => {
                let (container, probe) = (container.phrase(l), probe_name(l, *probe));
                tr!(
                    l,
                    "{it} runs, and its {container} has yet to pass its {probe} probe.",
                    "{it} 在运行，{container} 的{probe}探针还没有通过。"
                )
            }
            Cause::UndeclaredPort { port, declared } => {
                let declared = or_none(l, declared);
                tr!(
                    l,
                    "the probe calls port {port}. The container declares: {declared}.",
                    "该探针访问的是端口 {port}，而容器声明的端口是：{declared}。"
                )
            }
            Cause::KeptOpen { done, running } => tr!(
                l,
                "{it} finishes only when all its containers have. Its container {done} has ended, and {running} runs on.",
                "{it} 要等所有容器都结束才算完成。容器 {done} 已结束，{running} 仍在运行。"
            ),
            Cause::ReadinessGate { gate } => tr!(
                l,
                "{it} has Ready containers, but nobody has set its readiness gate {gate}.",
                "{it} 的容器已就绪，但还没有人把就绪门控 {gate} 置为 True。"
            ),
            Cause::Restarting { pods } => {
                let some = many(pods, "Pod");
                tr!(
                    l,
                    "{it} has {some} that will not stay up.",
                    "{it} 有 {pods} 个 Pod 在反复重启。"
                )
            }
            Cause::Rejected { reason } => tr!(
                l,
                "{it} was rejected by its kubelet ({reason}). A Pod with a nodeName bypasses the scheduler, which would have checked that.",
                "{it} 被 kubelet 拒绝了（{reason}）。写了 nodeName 的 Pod 会绕过调度器，也就没有人事先检查。"
            ),
            Cause::Failed { reason } => tr!(
                l,
                "{it} has failed ({reason}), and has no controller to replace it.",
                "{it} 已失败（{reason}），也没有控制器来替换它。"
            ),
            Cause::Nominated { node } => tr!(
                l,
                "{it} has preempted Pods on {node}, and waits for them to stop.",
                "{it} 已抢占 {node} 上的 Pod，正等它们停止。"
            ),
            Cause::Preempts { victim, priority } => tr!(
                l,
                "{it} has the room: with priority {priority}, it preempted {victim}.",
                "位置被 {it} 占了：它的优先级是 {priority}，抢占了 {victim}。"
            ),
            Cause::MountsClaim => tr!(
                l,
                "{it} has a node, and cannot mount its volume there.",
                "{it} 已分配到节点，但无法在那里挂载卷。"
            ),
            Cause::AttachedElsewhere { claim, node } => tr!(
                l,
                "{it} uses {claim} on {node}, and a ReadWriteOnce volume is on one node at a time.",
                "{it} 正在 {node} 上使用 {claim}，而 ReadWriteOnce 卷同一时间只能挂在一个节点上。"
            ),
            Cause::OnNode { node } => tr!(
                l,
                "{it} is not Ready, and only the kubelet on {node} can change that.",
                "{it} 未就绪，只有 {node} 上的 kubelet 能改变这一点。"
            ),

            Cause::Lost => tr!(
                l,
                "{it} is not Ready, and nobody can tell whether its Pods still run.",
                "{it} 未就绪，无法得知上面的 Pod 是否还在运行。"
            ),
            Cause::Silent => tr!(
                l,
                "the kubelet of {it} is stopped. The control plane has not noticed yet.",
                "{it} 的 kubelet 已停止，控制平面还没有察觉。"
            ),
            Cause::NodeGone => tr!(
                l,
                "{it} no longer exists. The Pod collector removes its Pods within about a minute.",
                "{it} 已不存在。Pod 回收器会在大约一分钟内清除它的 Pod。"
            ),
            Cause::Cordoned => tr!(
                l,
                "{it} would suit it, but is cordoned.",
                "{it} 本来合适，但已被封锁（cordon）。"
            ),
            Cause::Tainted { taint } => tr!(
                l,
                "{it} would suit it, but has a taint that it does not tolerate: {taint}.",
                "{it} 本来合适，但带有它不能容忍的污点：{taint}。"
            ),
            Cause::ManagedTaint { taint } => tr!(
                l,
                "{it} would suit it, but has the taint {taint}. That follows the node's state, and comes back if it is removed.",
                "{it} 本来合适，但带有污点 {taint}。它反映的是节点的状态，手动去掉还会回来。"
            ),
            Cause::Draining { pods } => {
                let left = many(pods, "Pod");
                tr!(
                    l,
                    "{it} is cordoned, and a drain has {left} still to remove.",
                    "{it} 已封锁，排空还需要移走 {pods} 个 Pod。"
                )
            }
            Cause::Protected => tr!(
                l,
                "{it} may be evicted only if its disruption budget allows that.",
                "只有干扰预算允许，{it} 才能被驱逐。"
            ),
            Cause::Budget { healthy, required } => tr!(
                l,
                "{it} allows no eviction: {healthy} healthy, {required} required.",
                "{it} 不允许任何驱逐：健康 {healthy} 个，至少需要 {required} 个。"
            ),

            Cause::NoConsumer => tr!(
                l,
                "{it} is bound only once a Pod that uses it has a node, as its StorageClass asks.",
                "按照 StorageClass 的设置，{it} 要等使用它的 Pod 选定节点后才会绑定。"
            ),
            Cause::Bypassed { pod } => tr!(
                l,
                "{it} is bound only once the scheduler has picked a node, and {pod} bypasses the scheduler with a nodeName.",
                "{it} 要等调度器选定节点后才会绑定，而 {pod} 用 nodeName 绕过了调度器。"
            ),
            Cause::NoClass => tr!(
                l,
                "{it} has no StorageClass, by name or by default, so nothing provisions a volume for it.",
                "{it} 没有指定 StorageClass，也没有得到默认的，所以没有谁为它制备卷。"
            ),
            Cause::NoVolume => tr!(
                l,
                "{it} finds no free volume that fits, and nothing provisions one.",
                "{it} 找不到合适的空闲卷，也没有谁来制备。"
            ),
            Cause::NoProvisioner { name } => tr!(
                l,
                "{it} waits for the provisioner {name}, which has made no volume.",
                "{it} 在等待制备器 {name}，而它一直没有创建卷。"
            ),
            Cause::VolumeLost => {
                tr!(
                    l,
                    "{it} has lost the volume that it was bound to.",
                    "{it} 原先绑定的卷已经丢失。"
                )
            }
            Cause::Released => tr!(
                l,
                "{it} would fit, but is Released: it still names an earlier claim.",
                "{it} 本来合适，但处于 Released 状态：它还记着以前的 PVC。"
            ),

            Cause::NoEndpoints => tr!(
                l,
                "{it} has no endpoints, since no Pod that it selects is Ready.",
                "{it} 没有端点，因为它选中的 Pod 没有一个就绪。"
            ),
            Cause::SelectsNothing { selector } => tr!(
                l,
                "{it} has no endpoints: its selector {selector} matches no Pod.",
                "{it} 没有端点：选择器 {selector} 没有匹配到任何 Pod。"
            ),
            Cause::NearestLabels { labels } => tr!(
                l,
                "{it} comes nearest, with {labels}.",
                "最接近的是 {it}，它的标签是 {labels}。"
            ),
            Cause::UnknownPortName { name, declared } => {
                let declared = or_none(l, declared);
                tr!(
                    l,
                    "{it} has the targetPort {name}, and its Pods have no port of that name. They name: {declared}.",
                    "{it} 的 targetPort 是 {name}，但它的 Pod 没有这个名称的端口。已命名的端口：{declared}。"
                )
            }
            Cause::NoAddress => tr!(
                l,
                "{it} has the type LoadBalancer, and no address. That takes a cloud's controller, or one such as MetalLB.",
                "{it} 的类型是 LoadBalancer，但没有地址。地址要由云厂商的控制器或 MetalLB 之类的组件分配。"
            ),
            Cause::CannotScale { reason } => tr!(
                l,
                "{it} cannot scale its workload ({reason}).",
                "{it} 无法伸缩它的工作负载（{reason}）。"
            ),
            Cause::ApiDown { reason } => tr!(
                l,
                "{it} is not available ({reason}). Until it is, no namespace can finish being deleted.",
                "{it} 不可用（{reason}）。在它恢复之前，任何命名空间都删不掉。"
            ),
            Cause::Undiscoverable => tr!(
                l,
                "{it} is being deleted, and its controller cannot ask every API what is left in it.",
                "{it} 正在删除，但控制器无法向所有 API 查询里面还剩什么。"
            ),

            Cause::Condition { kind, reason } => tr!(
                l,
                "{it} is not {kind}, by its operator's account ({reason}).",
                "据 Operator 报告，{it} 尚未 {kind}（{reason}）。"
            ),
            Cause::NotOurs => tr!(
                l,
                "{it} has the name that the operator needs, and is someone else's.",
                "{it} 占用了 Operator 需要的名称，却不归它管。"
            ),
            Cause::Reported { message } => message.to_string(),
            Cause::Awaits { actor } => {
                let who = who(actor);
                tr!(
                    l,
                    "{it} waits for {who} to act on it.",
                    "{it} 正等待{who}处理。"
                )
            }
            Cause::Stopped {
                actor: actor @ Actor::Operator(_),
            } => {
                let who = who(actor);
                tr!(l, "{who} is stopped.", "{who}已停止运行。")
            }
            Cause::Stopped { actor } => {
                let who = who(actor);
                tr!(
                    l,
                    "{who} runs in the controller manager, which is stopped.",
                    "{who}运行在 controller manager 里，而后者已停止。"
                )
            }
            Cause::Undated { actor } => {
                let who = who(actor);
                tr!(
                    l,
                    "the snapshot does not tell how long this has lasted. If it goes on, look at {who}.",
                    "快照看不出这种状态持续了多久。如果一直如此，请检查{who}。"
                )
            }
            Cause::Skipped { count } => {
                tr!(
                    l,
                    "… and so on, through {count} more objects.",
                    "……依此类推，中间还有 {count} 个对象。"
                )
            }
        }
    }
}
